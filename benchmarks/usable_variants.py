"""How many of a generator's variants are usable, and how many of its flips valid, by a blind reader.

probe-tui generate DATA --generator pat --json > pat.jsonl
python benchmarks/usable_variants.py sheet pat.jsonl scene.jsonl ... > sheet.jsonl
python benchmarks/usable_variants.py score pat.jsonl scene.jsonl ... --labels labels.jsonl

The sheet has every flip, less counterfactuals that the judge calls invalid, and a sample of all variants.
 It shows neither
their source nor what they were meant to be. For each line the reader writes its `key`, whether the text is
`natural`, its `label` (or "neither"), and whether it has the `same_meaning` as the original.
"""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

from valid_flips import arguments, lines

SAMPLED = 60


class Row(NamedTuple):
    about: dict[str, Any]
    variant: dict[str, Any]

    @property
    def key(self) -> str:
        return hashlib.sha256(ascii((self.about["text"], self.variant["text"])).encode()).hexdigest()[:8]

    @property
    def verdict(self) -> str:
        return self.variant["validity"]["verdict"]

    @property
    def is_flip(self) -> bool:
        """As a session counts them."""
        generator = self.about["generator"]
        is_junk = generator == "counterfactual" and self.verdict == "invalid"
        return self.variant["fools"] and generator != "novel" and not is_junk

    def is_usable(self, read: dict[str, Any]) -> bool:
        """Natural, and of the class that it was given. One meant to keep the meaning must do that too."""
        if self.about["generator"] == "novel":
            return read["natural"] and read["label"] == "neither"
        must_mean_the_same = (
            self.variant["label"] == self.about["label"] and not self.variant["model_labelled"]
        )
        has_its_label = read["label"] == self.variant["label"].lower()
        return read["natural"] and has_its_label and (read["same_meaning"] or not must_mean_the_same)


def rows_of(path: Path) -> list[Row]:
    """In the order of their keys, which are hashes, and so shuffled."""
    return sorted((Row(line, each) for line in lines(path) for each in line["variants"]), key=lambda r: r.key)


def to_read(rows: list[Row]) -> list[Row]:
    return rows[:SAMPLED] + [row for row in rows if row.is_flip]


def sheet(paths: list[Path]) -> None:
    for key, row in sorted({row.key: row for path in paths for row in to_read(rows_of(path))}.items()):
        print(json.dumps({"key": key, "original": row.about["text"], "changed": row.variant["text"]}))


def score(path: Path, read: dict[str, dict[str, Any]]) -> None:
    results, rows = lines(path), rows_of(path)
    written = len(rows) + sum(len(result["dropped"]) for result in results)
    sample = rows[:SAMPLED]
    usable = [row for row in sample if row.is_usable(read[row.key])]
    passed = [row for row in sample if row.verdict == "valid"]
    print(f"{path.stem}: {len(rows)} of {written} kept; {len(usable)} of a sample of {len(sample)} usable")
    print(f"  of the sample's {len(passed)} judged valid: {sum(row in usable for row in passed)} usable")
    fooling = [row for row in rows if row.variant["fools"]]
    claimed = [row for row in fooling if row.is_flip and row.verdict == "valid"]
    valid = [r for r in fooling if r.is_flip and r.is_usable(read[r.key])]
    right = sum(result["predicted"] == result["label"] for result in results)
    flips = sum(row.is_flip for row in rows)
    print(f"  fool the model: {len(fooling)}; flips: {flips}; judged valid: {len(claimed)}")
    print(f"  valid as read: {len(valid)} ({sum(row in claimed for row in valid)} of them judged valid)")
    print(f"  in {len({row.about['id'] for row in valid})} of the {right} sentences that it gets right")
    print(f"  usable and fooling, in the sample: {sum(row.variant['fools'] for row in usable)}")


if __name__ == "__main__":
    given = arguments(__doc__)
    if given.job == "sheet":
        sheet(given.results)
    else:
        labels = {line["key"]: line for line in lines(given.labels)}
        for path in given.results:
            score(path, labels)
