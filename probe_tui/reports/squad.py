"""Written questions as a file in the layout of SQuAD 1.1."""

import json
from typing import Any


def to_squad(rows: list[dict[str, Any]]) -> str:
    """`rows` are exported variants that have `answers`. Each passage is an article, titled by its id."""
    articles: dict[str, dict[str, Any]] = {}
    for row in rows:
        paragraph = {"context": row["context"], "qas": []}
        article = articles.setdefault(row["context"], {"title": row["group"], "paragraphs": [paragraph]})
        pairs = zip(row["answers"]["text"], row["answers"]["answer_start"], strict=True)
        answers = [{"text": text, "answer_start": start} for text, start in pairs]
        article["paragraphs"][0]["qas"].append(
            {
                "id": row["id"],
                "question": row["question"],
                "answers": answers,
                "is_impossible": not answers,
                **{key: row[key] for key in ("labelled_by", "predicted", "fools")},
            }
        )
    has_unanswerable = not all(row["answers"]["text"] for row in rows)
    version = "v2.0" if has_unanswerable else "1.1"
    document = {"written_by": "probe-tui", "version": version, "data": list(articles.values())}
    return json.dumps(document, indent=1) + "\n"
