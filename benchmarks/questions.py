"""How many of the questions that `questions` keeps are answerable as labelled.

    python benchmarks/questions.py write squad-dev.json --articles 2: --passages 16 --out sheet.csv
    python benchmarks/questions.py score sheet.csv

The sheet has a random sample of the kept questions, and all that fool the model, shuffled. It hides which are
which. Fill in `right` with y if the passage answers the question and the answer given is a right one, or
else with n. `fooling` then prints the model's answers, to read once the sheet is labelled.
"""

import csv
import json
from collections import Counter
from pathlib import Path
from random import Random

import click

import probe_tui

VICTIM = "distilbert/distilbert-base-cased-distilled-squad"


@click.group(help=__doc__)
def main():
    pass


def key_of(sheet):
    return sheet.with_suffix(".key.json")


@main.command()
@click.argument("data", type=Path)
@click.option("--articles", default=":", help="A Python slice of the SQuAD file's articles, such as 2:.")
@click.option("--passages", default=16, help="How many, drawn at random.")
@click.option("--sample", default=60, help="How many of the kept questions go on the sheet.")
@click.option("--model", default=VICTIM)
@click.option("--writer", help="If not the default.")
@click.option("--out", type=Path, required=True, help="The sheet to label.")
def write(data, articles, passages, sample, model, writer, out):
    """Writes the questions, a shuffled sheet to label, and beside it the sheet's key."""
    random, every = Random(0), json.loads(data.read_text(encoding="utf-8"))["data"]
    chosen = every[slice(*(int(part) if part else None for part in articles.split(":")))]
    texts = [paragraph["context"] for article in chosen for paragraph in article["paragraphs"]]
    probe = probe_tui.load(model, **({"writer": writer} if writer else {}))
    results = probe.write_questions(random.sample(texts, min(passages, len(texts))))
    kept = [
        {
            "passage": result.fields["context"],
            "question": each.text,
            "answer": each.label,
            "predicted": each.predicted,
            "fools": each.fools,
            "way": each.note,
        }
        for result in results
        for each in result.variants
    ]
    for place, each in enumerate(random.sample(kept, len(kept))):
        each["is_sampled"] = place < sample
    listed = [each for each in kept if each["is_sampled"] or each["fools"]]
    random.shuffle(listed)
    key_of(out).write_text(json.dumps(listed), encoding="utf-8")
    with out.open("w", encoding="utf-8", newline="") as file:
        lines = ([n, each["passage"], each["question"], each["answer"], ""] for n, each in enumerate(listed))
        csv.writer(file).writerows([["number", "passage", "question", "answer", "right"], *lines])
    reasons = Counter(each.reason.partition(":")[0] for result in results for each in result.dropped)
    print(
        f"{len(results)} passages in {sum(result.seconds for result in results):.0f} s: "
        f"{len(kept)} of {len(kept) + reasons.total()} questions kept, "
        f"{sum(each['fools'] for each in kept)} fool the model, {len(listed)} on the sheet."
    )
    for reason, count in reasons.most_common():
        print(f"{count:5}  {reason}")


def labelled(sheet):
    """Lines that were left blank count for nothing."""
    key = json.loads(key_of(sheet).read_text(encoding="utf-8"))
    with sheet.open(encoding="utf-8", newline="") as file:
        marks = {int(line["number"]): line["right"].strip().lower() for line in csv.DictReader(file)}
    if odd := [number for number, mark in marks.items() if mark not in ("y", "n", "")]:
        raise click.ClickException(f"Line {odd[0]} has neither y nor n.")
    return [key[number] | {"is_right": mark == "y"} for number, mark in marks.items() if mark]


@main.command()
@click.argument("sheet", type=Path)
def score(sheet):
    """Reads a labelled sheet. The extra questions that fool the model stay out of the sample's figure."""
    lines = labelled(sheet)
    sampled = [each for each in lines if each["is_sampled"]]
    groups = {"the sample of kept questions": sampled, "those that fool": [x for x in lines if x["fools"]]}
    for way in sorted({each["way"] for each in sampled}):
        groups[f"sampled, {way}"] = [each for each in sampled if each["way"] == way]
    print(f"{len(lines)} questions are labelled. Answerable as labelled:")
    for name, group in groups.items():
        if group:
            right = sum(each["is_right"] for each in group)
            print(f"  {right / len(group):4.0%}  {right} of {len(group)}  {name}")


@main.command()
@click.argument("sheet", type=Path)
def fooling(sheet):
    """Prints the labelled questions that fool the model, to see whether its answers are really wrong."""
    for each in (each for each in labelled(sheet) if each["fools"]):
        print(f"{'y' if each['is_right'] else 'n'}  {each['question']}")
        print(f"   {each['answer']} ≠ {each['predicted']}")


if __name__ == "__main__":
    main()
