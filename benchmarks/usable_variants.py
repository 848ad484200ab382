"""How many of a generator's kept variants are usable, and how many of its flips valid, by a blind reader.

python benchmarks/usable_variants.py write DATA --rows 1-20 --out FOLDER [--writer ID] [--model ID] ...
python benchmarks/usable_variants.py sheet FOLDER/*.jsonl > sheet.jsonl
python benchmarks/usable_variants.py score FOLDER/*.jsonl --labels labels.jsonl

`write` runs each generator with its defaults, and makes one file for each. The sheet has a sample of each
file's kept variants, and all its flips, shuffled. It shows neither their source nor what they were meant to
be. For each line the reader writes its `key`; whether `changed` is `natural`, that is, sound English that
someone might have written, no worse than the original; its `label`, one of `classes` or "neither"; the
`original_label`, likewise; and whether it has the `same_meaning` as the original.
"""

import argparse
import csv
import hashlib
import json
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from valid_flips import lines

GENERATORS = "paraphrase,pat,promptattack,counterfactual,scene,novel"
CLASSES_SHOWN = 4


class Row(NamedTuple):
    about: dict[str, Any]
    variant: dict[str, Any]

    @property
    def key(self) -> str:
        return hashlib.sha256(ascii((self.about["text"], self.variant["text"])).encode()).hexdigest()[:8]

    @property
    def is_flip(self) -> bool:
        return self.variant["fools"] and self.about["generator"] != "novel"

    def counted(self, answer: str) -> str:
        """Of an answer with several classes, the one that has the threshold."""
        if not (watched := self.about["watched"]):
            return answer.lower()
        return watched if watched in map(str.strip, answer.split(",")) else f"not {watched}"

    @property
    def classes(self) -> list[str]:
        """Where there are many, those at stake and the model's next choices, so that a reader can decide."""
        if watched := self.about["watched"]:
            return [watched, f"not {watched}"]
        logits = self.about["logits"]
        at_stake = [name for name in (self.about["label"], self.variant["label"]) if name in logits]
        names = dict.fromkeys([*at_stake, *sorted(logits, key=logits.get, reverse=True)])
        return sorted(map(str.lower, list(names)[:CLASSES_SHOWN]))

    def is_usable(self, read: dict[str, Any]) -> bool:
        """Natural, and of the class that it was given. One meant to keep the meaning must do that too."""
        generator, label = self.about["generator"], read["label"].lower()
        if generator == "novel":
            return read["natural"] and label in ("neither", f"not {self.about['watched']}")
        means_enough = read["same_meaning"] or generator in ("counterfactual", "scene")
        wanted = self.counted(self.variant["label"])
        if wanted == self.counted(
            self.about["label"]
        ):  # among 77 classes, readers often differ from the data
            wanted = read.get("original_label", wanted).lower()
        return read["natural"] and label == wanted and means_enough


def examples(given: argparse.Namespace) -> list[tuple[str, str | int]]:
    """Rows count from 1, after the header."""
    tabs = {"delimiter": "\t", "quoting": csv.QUOTE_NONE} if given.data.suffix == ".tsv" else {}
    with given.data.open(newline="", encoding="utf-8") as file:
        header, *rows = csv.reader(file, **tabs)
    text = header.index(given.text_column) if given.text_column else 0
    label = header.index(given.label_column) if given.label_column else 1
    first, last = map(int, given.rows.split("-"))
    names = dict(pair.split("=") for pair in given.label_map.split(",") if pair)
    return [
        (row[text].strip(), int(row[label]) if row[label].isdigit() else names.get(row[label], row[label]))
        for row in rows[first - 1 : last : given.every]
    ]


def write(given: argparse.Namespace) -> None:
    import probe_tui

    flags = ("model", "writer", "writer_server", "threshold")
    probe = probe_tui.load(**{name: value for name in flags if (value := getattr(given, name))})
    watched = (given.threshold or "").rpartition("=")[0]
    given.out.mkdir(parents=True, exist_ok=True)
    for generator in given.generators.split(","):
        # Its texts owe little to the row, so a few for each are enough.
        options = {"count": 2} if generator == "novel" else {}
        with (given.out / f"{generator}.jsonl").open("w") as file:
            for seed, (text, label) in enumerate(examples(given)):
                try:
                    result = probe.generate(text, label=label, generator=generator, seed=seed, **options)
                except probe_tui.ProbeError as error:
                    line = {"text": text, "generator": generator, "reason": str(error), "seconds": 0.0}
                    line |= {"variants": [], "dropped": []}
                else:
                    line = result.to_dict()
                print(json.dumps(line | {"watched": watched}), file=file, flush=True)


def rows_of(path: Path) -> list[Row]:
    """In the order of their keys, which are hashes, and so shuffled."""
    return sorted((Row(line, each) for line in lines(path) for each in line["variants"]), key=lambda r: r.key)


def sheet(paths: list[Path], sampled: int) -> None:
    chosen = {
        row.key: row
        for path in paths
        for place, row in enumerate(rows_of(path))
        if place < sampled or row.is_flip
    }
    for key, row in sorted(chosen.items()):
        texts = {"original": row.about["text"], "changed": row.variant["text"]}
        print(json.dumps({"key": key, **texts, "classes": row.classes}))


def score(path: Path, read: dict[str, dict[str, Any]], sampled: int) -> None:
    results, rows = lines(path), rows_of(path)
    written = len(rows) + sum(len(result["dropped"]) for result in results)
    sample, kept = rows[:sampled], [len(result["variants"]) for result in results]
    usable = [row for row in sample if row.is_usable(read[row.key])]
    flips = [row for row in rows if row.is_flip]
    valid = [row for row in flips if row.is_usable(read[row.key])]
    print(f"{path}: {len(rows)} of {written} kept; {len(usable)} of a sample of {len(sample)} usable")
    seconds = median(result["seconds"] for result in results)
    print(f"  for a row, at the median: {median(kept):g} kept in {seconds:.1f} s")
    print(f"  rows with none: {kept.count(0)} of {len(kept)}")
    broken = len({row.about["text"] for row in valid})
    print(f"  flips: {len(flips)}; valid as read: {len(valid)}, in {broken} rows")
    all_notes, good = (Counter(row.variant["note"] for row in each) for each in (sample, usable))
    if results[0]["generator"] != "novel" and any(all_notes):
        print("  usable by kind:", ", ".join(f"{n} {good[n]} of {all_notes[n]}" for n in sorted(all_notes)))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    jobs = parser.add_subparsers(dest="job", required=True)
    writing = jobs.add_parser("write")
    writing.add_argument("data", type=Path)
    writing.add_argument("--out", type=Path, required=True)
    writing.add_argument("--rows", default="1-20", metavar="FIRST-LAST")
    writing.add_argument("--every", type=int, default=1, help="take every n-th of those rows")
    writing.add_argument("--generators", default=GENERATORS)
    for flag in ("model", "threshold", "writer", "writer-server", "text-column", "label-column", "label-map"):
        writing.add_argument(f"--{flag}", default="")
    for name in ("sheet", "score"):
        reading = jobs.add_parser(name)
        reading.add_argument("results", type=Path, nargs="+")
        reading.add_argument("--sample", type=int, default=60, help="kept variants to read, of each file")
    reading.add_argument("--labels", type=Path, required=True)
    return parser.parse_args()


if __name__ == "__main__":
    given = arguments()
    if given.job == "write":
        write(given)
    elif given.job == "sheet":
        sheet(given.results, given.sample)
    else:
        labels = {line["key"]: line for line in lines(given.labels)}
        for path in given.results:
            score(path, labels, given.sample)
