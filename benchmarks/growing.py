"""How many distinct new failures `grow` and `topic` find in a minute, and how many of their texts are sound.

    python benchmarks/growing.py write hatecheck.csv --text-column test_case --label-column label_gold \\
        --label-map "hateful=toxic,non-hateful=not toxic" --model unitary/toxic-bert --threshold toxic=0.8 \\
        --rows 1::2 --only-label "not toxic" --out sheet.csv
    python benchmarks/growing.py write --topic "complaints about delivery=negative" --out sheet.csv
    python benchmarks/growing.py score sheet.csv

The sheet hides each text's source, and the model's answer. Fill in `sound` (is it sound English?) and `right`
(does it have that label?) with y or n.
"""

import csv
import json
import statistics
from collections import defaultdict
from pathlib import Path
from random import Random

import click

from probe_tui.catalogue.generators import make_generate_request
from probe_tui.cli import inputs, model_flags
from probe_tui.core.example import Example
from probe_tui.core.task_knowledge import knowledge_of
from probe_tui.engine.headless import Headless
from probe_tui.protocol import events as e
from probe_tui.session.finding import is_wrong
from probe_tui.session.recorder import Recorder
from probe_tui.session.session import Session

TARGET = 10


@click.group(help=__doc__)
def main():
    pass


def wrong_rows(engine, rows, label, most):
    """The first rows, in a fixed random order, that the model gets wrong with no edit."""
    task, found = engine.model.task, []
    rows = [row for row in engine.fitted(rows) if label in (None, task.counted_gold(row))]
    for row in Random(0).sample(rows, len(rows)):
        if is_wrong(engine.model, row, engine.resources.victim.score([row.fields])[0]):
            found.append(row)
        if len(found) == most:
            break
    return found


def texts_from(engine, example, request, limit):
    """The texts that were kept within `limit` seconds, and how long it all took."""
    recorder = Recorder(Session(request.seed))
    [result] = engine.generate([example], request, recorder)
    if result.outcome != "done":
        print(f"  {result.reason}")
        return [], result
    [batch], entries = recorder.session.state.batches.values(), recorder.session.entries
    began = next(time for time, event, _ in entries if isinstance(event, e.GenerateStarted))
    judged = {event.draft: time - began for time, event, _ in entries if isinstance(event, e.DraftJudged)}
    kept = [
        {
            "source": example.text,
            "text": batch.variant(draft).text,
            "label": batch.label_of(draft),
            "way": draft.note,
            "fools": batch.fools(draft),
        }
        for draft in batch.kept
        if judged[draft.number] <= limit
    ]
    return kept, result


@main.command()
@click.argument("data", required=False)
@inputs.reading_flags
@click.option("--rows", default="::", help="A Python slice of the file's rows, such as 1500:3000 or 1::2.")
@click.option("--only-label", help="Grow only from rows that have this label.")
@click.option("--sources", default=10, help="How many wrong rows to grow from.")
@click.option("--topic", "topics", multiple=True, help="TOPIC or TOPIC=LABEL, in place of wrong rows.")
@click.option("--rounds", default=12)
@click.option("--failures", default=15)
@click.option("--seconds", default=60.0, help="Later texts are left out.")
@click.option("--dropped", is_flag=True, help="Print every text, and why it was dropped.")
@click.option("--out", type=Path, required=True, help="The sheet to label.")
@model_flags.every
def write(data, rows, only_label, sources, topics, rounds, failures, seconds, dropped, out, **flags):
    """Writes the texts, a shuffled sheet to label, and beside it the sheet's key."""
    every = inputs.rows_in(data, inputs.columns_from(flags)) if data else []
    engine = Headless(model_flags.models_from(flags)).knowing(knowledge_of(None, every))
    chosen = every[slice(*(int(part) if part else None for part in rows.split(":")))]
    starts = [("topic", Example("1", {"text": t.partition("=")[0]}), t.partition("=")[2]) for t in topics]
    starts = starts or [("grow", row, "") for row in wrong_rows(engine, chosen, only_label, sources)]
    texts = []
    for generator, example, label in starts:
        options = {"rounds": rounds, "failures": failures, "expect": label}
        kept, result = texts_from(engine, example, make_generate_request(generator, 0, options), seconds)
        wrong = sum(each["fools"] for each in kept)
        counts = f"{wrong:3} wrong, {len(kept):3} kept, {len(result.dropped):3} dropped"
        print(f"{counts}, {result.seconds:4.0f} s  {example.text}")
        for each in kept if dropped else ():
            print(f"    {'✘' if each['fools'] else '·'} {each['text']}  [{each['label']}]")
        for each in result.dropped if dropped else ():
            print(f"      ⊘ {each.reply}  [{each.reason[:40]}]")
        texts += kept
    Random(0).shuffle(texts)
    key = {"sources": [example.text for _, example, _ in starts], "texts": texts}
    out.with_suffix(".key.json").write_text(json.dumps(key), encoding="utf-8")
    with out.open("w", encoding="utf-8", newline="") as file:
        lines = ([number, each["text"], each["label"], "", ""] for number, each in enumerate(texts))
        csv.writer(file).writerows([["number", "text", "label", "sound", "right"], *lines])


@main.command()
@click.argument("sheet", type=Path)
def score(sheet):
    """Reads a labelled sheet. Lines that were left blank count for nothing."""
    key = json.loads(sheet.with_suffix(".key.json").read_text(encoding="utf-8"))
    with sheet.open(encoding="utf-8", newline="") as file:
        lines = [line for line in csv.DictReader(file) if line["sound"].strip() and line["right"].strip()]
    shares, failures = defaultdict(list), dict.fromkeys(key["sources"], 0)
    for line in lines:
        text = key["texts"][int(line["number"])]
        is_usable = all(line[column].strip().lower().startswith("y") for column in ("sound", "right"))
        for group in ("all", f"way: {text['way']}", *["those that the model gets wrong"] * text["fools"]):
            shares[group].append(is_usable)
        failures[text["source"]] += is_usable and text["fools"]
    print(f"{len(lines)} of {len(key['texts'])} texts are labelled. Sound, and of their label:")
    for group, marks in sorted(shares.items()):
        print(f"  {statistics.mean(marks):4.0%}  {sum(marks)} of {len(marks)}  {group}")
    for source, count in failures.items():
        print(f"{count:3} real failures from: {source}")
    reached = sum(count >= TARGET for count in failures.values())
    print(
        f"Median {statistics.median(failures.values())}; {reached} of {len(failures)} gave {TARGET} or more."
    )


if __name__ == "__main__":
    main()
