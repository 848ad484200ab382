"""How many of a recipe's flips are valid, by a reader who knows neither their source nor their verdict.

probe-tui attack DATA --json > ours.jsonl
python benchmarks/valid_flips.py sheet ours.jsonl other.jsonl ... > sheet.jsonl
python benchmarks/valid_flips.py score ours.jsonl other.jsonl ... --labels labels.jsonl

The reader writes a line for each of the sheet's: its `key`, `label_kept` and `natural`.
Another tool's results need `original`, `adversarial`, `label`, `status` and `seconds`.
"""

import argparse
import hashlib
import json
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from probe_tui.core.align import align
from probe_tui.core.example import Example
from probe_tui.core.rule import rules_of
from probe_tui.core.variant import Edit, Variant
from probe_tui.judge.change import changes
from probe_tui.lexicon.english import load_lexicon


class Row(NamedTuple):
    variant: Variant
    label: str
    claimed: bool
    """A flip that the tool calls valid. A tool without a judge claims them all."""
    seconds: float

    @property
    def key(self) -> str:
        return hashlib.sha256(ascii((self.variant.example.fields, self.variant.text)).encode()).hexdigest()[
            :8
        ]

    @property
    def needs_an_addition(self) -> bool:
        return any(not change.difference[0] for change in changes(self.variant, load_lexicon()))


def lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def attacked_rows(path: Path) -> list[Row]:
    rows = []
    for r in lines(path):
        if "edits" in r and r["outcome"] not in ("already_wrong", "error"):
            variant = Variant(Example("1", r["fields"]), tuple(Edit(**edit) for edit in r["edits"]))
            claimed = r["outcome"] == "flipped" and (r["validity"] or {}).get("verdict", "valid") == "valid"
            rows.append(Row(variant, r["label"].lower(), claimed, r["seconds"]))
        elif r.get("status", "skipped") != "skipped":
            variant = align(Example("1", {"text": r["original"]}), r["adversarial"] or r["original"])
            rows.append(
                Row(variant, ("negative", "positive")[r["label"]], r["status"] == "success", r["seconds"])
            )
    return rows


def sheet(paths: list[Path]) -> None:
    """In the order of the keys, which are hashes, and so shuffled."""
    for key, row in sorted(
        {row.key: row for path in paths for row in attacked_rows(path) if row.claimed}.items()
    ):
        *context, original = row.variant.example.fields.values()
        about = {"key": key, "label": row.label, **({"premise": context[0]} if context else {})}
        print(json.dumps({**about, "original": original, "changed": row.variant.text}, ensure_ascii=False))


def score(path: Path, labels: dict[str, bool] | None) -> None:
    rows = attacked_rows(path)
    claimed = [row for row in rows if row.claimed]
    valid = claimed if labels is None else [row for row in claimed if labels[row.key]]
    seconds = sum(row.seconds for row in rows)
    print(
        f"{path.stem}: {len(rows)} sentences, {seconds / len(rows):.2f} s each, {len(claimed)} called valid"
    )
    if valid:
        causes = Counter(c for row in valid for c in {rule.cause for _, rule in rules_of(row.variant)})
        read = "by its own judge" if labels is None else f"as read ({len(valid) / len(claimed):.0%} of those)"
        rates = f"{len(valid) / len(rows):.0%} of sentences, {len(valid) / seconds * 60:.1f} a minute"
        print(f"  valid {read}: {len(valid)}, {rates}")
        print(f"  need an addition: {sum(row.needs_an_addition for row in valid)}")
        print(f"  commonest edits: {causes.most_common(4)}")


def arguments(description: str) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("job", choices=("sheet", "score"))
    parser.add_argument("results", type=Path, nargs="+")
    parser.add_argument("--labels", type=Path)
    return parser.parse_args()


if __name__ == "__main__":
    given = arguments(__doc__)
    if given.job == "sheet":
        sheet(given.results)
    else:
        read = given.labels and {r["key"]: r["label_kept"] and r["natural"] for r in lines(given.labels)}
        for path in given.results:
            score(path, read)
