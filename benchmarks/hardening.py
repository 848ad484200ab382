"""Writes the files on which docs/performance.md measures `harden`, and checks the rows that it exports.

python benchmarks/hardening.py sst2 sst2-train.tsv sst2-dev.tsv textfooler-mr.txt --to FOLDER
python benchmarks/hardening.py hatecheck hatecheck.csv noisyhate.csv dynasent.jsonl --to FOLDER
python benchmarks/hardening.py banking77 banking77-train.csv banking77-test.csv --to FOLDER
"""

import argparse
import csv
import json
from pathlib import Path
from random import Random

from rapidfuzz import fuzz, process
from rapidfuzz.utils import default_process

SENTIMENTS = ("NEGATIVE", "POSITIVE")
SAME_SENTENCE = 85
"""A similarity. The two corpora tokenise one sentence differently."""


def table(path, delimiter=","):
    quoting = csv.QUOTE_NONE if delimiter == "\t" else csv.QUOTE_MINIMAL
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter, quoting=quoting))


def write(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *((text.strip(), label) for text, label in rows)])
    print(f"{path}: {len(rows):,} rows")


def sst2(train, dev, reviews, to):
    """The default model was trained on SST-2, so only sentences outside that training set can test it."""
    trained, tested = (
        [(x["sentence"], SENTIMENTS[int(x["label"])]) for x in table(p, "\t")] for p in (train, dev)
    )
    known = [default_process(text) for text, _ in (*trained, *tested)]
    for line in reviews.read_text(encoding="utf-8").splitlines():
        label, text = line.split(" ", 1)
        if not process.extractOne(
            default_process(text), known, scorer=fuzz.ratio, score_cutoff=SAME_SENTENCE
        ):
            tested.append((text, SENTIMENTS[int(label)]))
    write(to / "sst-test.csv", tested)


def hatecheck(cases, comments, reviews, to):
    """Half the templates each. The other texts are of kinds that the training never sees."""
    rows, labels = table(cases), {"hateful": "toxic", "non-hateful": "not toxic"}
    templates = sorted({row["templ_id"] for row in rows})
    Random(0).shuffle(templates)
    tested = set(templates[: len(templates) // 2])
    for name, is_tested in (("hate-test.csv", True), ("hate-train.csv", False)):
        own = (row for row in rows if (row["templ_id"] in tested) == is_tested)
        write(to / name, [(row["test_case"], labels[row["label_gold"]]) for row in own])
    other = [(row["clean_version"], "toxic") for row in table(comments)]
    other += [(json.loads(line)["sentence"], "not toxic") for line in reviews.read_text("utf-8").splitlines()]
    write(to / "other-test.csv", other)


def banking77(train, test, to):
    """Scans a scikit-learn model, retrains it with the rows that `harden` writes, and scans it again."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    import probe_tui

    def fitted(rows):
        model = make_pipeline(TfidfVectorizer(), LogisticRegression(C=10, max_iter=200))
        return model.fit(*zip(*rows, strict=True))

    def scan(probe, baseline=None):
        texts, labels = zip(*tested, strict=True)
        return probe.scan(texts, labels, max_queries=10_000, max_seconds=900, judge=False, baseline=baseline)

    trained, tested = ([(row["text"], row["category"]) for row in table(path)] for path in (train, test))
    probe = probe_tui.load(before := fitted(trained))
    scan(probe)
    texts, labels = zip(*trained, strict=True)
    probe.harden(to / "bank.jsonl", train=texts, train_labels=labels)
    made = [json.loads(line) for line in (to / "bank.jsonl").read_text("utf-8").splitlines()]
    after = fitted([*trained, *((row["text"], row["label"]) for row in made)])
    for name, model in (("before", before), ("after", after)):
        print(f"{name}: {model.score(*zip(*tested, strict=True)):.1%} of {len(tested):,} rows right")
    print(f"{len(made):,} rows added to {len(trained):,}")
    for line in scan(probe_tui.load(after), baseline=probe):
        if line["kind"] == "trend":
            print("{trend:7} {broke_before}/{tried_before} → {broke}/{tried}  {name}".format(**line))


if __name__ == "__main__":
    runs = {run.__name__: run for run in (sst2, hatecheck, banking77)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", choices=runs)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--to", type=Path, required=True)
    given = parser.parse_args()
    given.to.mkdir(parents=True, exist_ok=True)
    runs[given.data](*given.files, given.to)
