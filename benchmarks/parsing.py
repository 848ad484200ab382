"""A spaCy pipeline on a treebank: UAS and LAS beside the official scorer's, and what scores cost.

The scorer is the one in `pip install udtools`. The schemes need not match, as only the counting is checked.
"""

import argparse
import tempfile
import time
from pathlib import Path

import spacy

from probe_tui.core.aim import Aim
from probe_tui.core.tasks import TASKS
from probe_tui.data.read import read_file
from probe_tui.models.black_box.spacy_pipelines.reading import read_pipeline

BATCH = 32


def as_conllu(doc) -> str:
    blocks = []
    for sentence in doc.sents:
        words = [token for token in sentence if not token.is_space]
        numbers = {token.i: number for number, token in enumerate(words, 1)}
        heads = (next((numbers[a.i] for a in token.ancestors if a.i in numbers), 0) for token in words)
        lines = (
            f"{numbers[token.i]}\t{token.text}\t_\t_\t_\t_\t{head}\t{token.dep_.lower()}\t_\t_\n"
            for token, head in zip(words, heads, strict=True)
        )
        blocks.append("".join(lines) + "\n")
    return "".join(blocks)


def timed(function, texts):
    start = time.process_time()
    results = [each for n in range(0, len(texts), BATCH) for each in function(texts[n : n + BATCH])]
    return results, time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--model", default="en_core_web_sm")
    options = parser.parse_args()
    nlp, rows = spacy.load(options.model), read_file(options.treebank).examples
    texts = [row.text for row in rows]
    docs, plain = timed(nlp.pipe, texts)
    print(f"{len(rows):,} sentences; spaCy alone takes {plain:.1f} s")
    found = {}
    for kind in ("entities", "tags", "dependencies"):
        found[kind], seconds = timed(read_pipeline(nlp, options.model, kind).function, texts)
        print(f"{kind}, with scores: {seconds / plain:.2f} times that")

    from udtools import udeval  # no dependency of the project

    task = TASKS["dependencies"]((), Aim())  # without the model's labels, it takes any scheme
    pairs = [(row, each.prediction) for row, each in zip(rows, found["dependencies"], strict=True)]
    with tempfile.TemporaryDirectory() as folder:
        (system := Path(folder, "system.conllu")).write_text("".join(map(as_conllu, docs)), "utf-8")
        theirs = udeval.evaluate(*(udeval.load_conllu_file(str(each)) for each in (options.treebank, system)))
    print(f"Words: F1 {theirs['Words'].f1:.4f}")
    for name, of_row in (("UAS", task.metrics[0].of_row), ("LAS", task.mark)):
        got, out_of = map(sum, zip(*(of_row(*pair) for pair in pairs), strict=True))
        own = theirs[name]
        print(
            f"{name}: {got / out_of:.6f} ({got // 2:,} arcs of {out_of:,} gold and given); "
            f"the scorer {own.f1:.6f} ({own.correct:,} of {own.gold_total + own.system_total:,})"
        )


if __name__ == "__main__":
    main()
