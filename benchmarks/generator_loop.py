"""How many of the rows that `probe` leaves unbroken the loop breaks, with feedback and without.

probe-tui attack DATA --limit 60 --json > probe.jsonl
python benchmarks/generator_loop.py run DATA --probe probe.jsonl --folder runs
python benchmarks/generator_loop.py sheet runs > sheet.jsonl
python benchmarks/generator_loop.py score runs --labels labels.jsonl

`run` takes the model, data and writer flags of `probe-tui generate`, and goes on where it was stopped.
The sheet is shuffled, and shows neither a text's source nor its verdict. It has up to three of the failures
that each arm kept for a row. For each line the reader writes its `key`, whether the changed text is
`natural`, and whether it has the original's label (`label_kept`). Without labels, `score` believes the judge.
"""

import hashlib
import json
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

import click
from valid_flips import lines

from probe_tui.catalogue.generators import make_generate_request
from probe_tui.cli import inputs, model_flags, options
from probe_tui.cli.engines import open_engine
from probe_tui.core.task_knowledge import TaskKnowledge
from probe_tui.session.recorder import Recorder
from probe_tui.session.session import Session

ARMS = {
    "loop": ("loop", {}),
    "no-feedback": ("loop", {"feedback": "off"}),
    "reword-only": ("loop", {"moves": "reword"}),
    "paraphrase": ("paraphrase", {"count": 32}),
}
READ_FOR_A_ROW = 3
Line = dict[str, Any]


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@inputs.source_argument
@inputs.input_flags
@model_flags.every
@options.description_flag
@click.option("--probe", type=Path, required=True, help="What `probe-tui attack DATA --json` printed.")
@click.option("--folder", type=Path, required=True)
@click.option("--arms", default="loop,no-feedback", help=f"Any of {', '.join(ARMS)}.")
@click.option("--most", type=int, help="Take only this many of the unbroken rows.")
def run(source: str, probe: Path, folder: Path, arms: str, most: int | None, **flags: Any) -> None:
    held = {
        (row["id"], row["text"]) for row in lines(probe) if row["outcome"] in ("exhausted", "out_of_queries")
    }
    texts = inputs.input_from(source, flags)
    engine = open_engine(flags).knowing(TaskKnowledge(flags["task_description"] or "", texts.known))
    examples = [each for each in engine.fitted(texts.examples) if (each.id, each.text) in held][:most]
    if not examples:
        raise click.UsageError(f"{probe} has no unbroken row of {source}.")
    folder.mkdir(parents=True, exist_ok=True)
    for arm in arms.split(","):
        path, (generator, given) = folder / f"{arm}.jsonl", ARMS[arm]
        done = {row["id"] for row in lines(path)} if path.exists() else set()
        request = make_generate_request(generator, flags.get("seed") or 0, given)
        waiting = [each for each in examples if each.id not in done]
        for result in engine.generate(waiting, request, Recorder(Session(0))):
            with path.open("a") as file:
                print(json.dumps(result.to_dict()), file=file)


def key_of(row: Line, variant: Line) -> str:
    return hashlib.sha256(ascii((row["text"], variant["text"])).encode()).hexdigest()[:8]


def failures(row: Line) -> list[Line]:
    """In the order of their keys, which are hashes, and so shuffled."""
    return sorted((each for each in row["variants"] if each["fools"]), key=lambda each: key_of(row, each))


@main.command()
@click.argument("folders", type=Path, nargs=-1)
def sheet(folders: list[Path]) -> None:
    asked = {
        key_of(row, each): {"label": row["label"], "original": row["fields"], "changed": each["text"]}
        for folder in folders
        for path in folder.glob("*.jsonl")
        for row in lines(path)
        for each in failures(row)[:READ_FOR_A_ROW]
    }
    for key in sorted(asked):
        print(json.dumps({"key": key} | asked[key]))


@main.command()
@click.argument("folder", type=Path)
@click.option("--labels", type=Path)
def score(folder: Path, labels: Path | None) -> None:
    read = labels and {row["key"]: row["label_kept"] and row["natural"] for row in lines(labels)}
    rates = {}
    for path in sorted(folder.glob("*.jsonl")):
        rows, valid, broken, sampled, passed = lines(path), 0.0, Counter[str](), 0, 0
        for row in rows:
            sample = failures(row)[:READ_FOR_A_ROW]
            good = [each for each in sample if read is None or read[key_of(row, each)]]
            valid += len(failures(row)) * len(good) / max(1, len(sample))  # the sample stands for the rest
            sampled, passed = sampled + len(sample), passed + len(good)
            kinds = {"a remark" if "remark" in each["note"] else "a rewording" for each in good}
            broken.update([*kinds, "any"] if good else [])
        written = sum(len(row["variants"]) + len(row["dropped"]) for row in rows)
        rates[path.stem] = valid / written
        print(f"{path.stem}: {broken['any']} of {len(rows)} rows broken ({broken['any'] / len(rows):.0%})")
        print(f"  with a remark: {broken['a remark']}; by rewording alone: {broken['a rewording']}")
        print(f"  {valid:.0f} valid failures in {written} written texts, or {valid / written:.3f} a text")
        print(f"  {passed} of {sampled} kept failures valid as read" if read else "  as the judge has it")
        print(f"  {median(row['seconds'] for row in rows):.1f} s a row at the median")
    for arm, rate in rates.items():
        if arm != "loop" and "loop" in rates:
            ratio = f"{rates['loop'] / rate:.1f} times those of" if rate else "against none of"
            print(f"Valid failures a written text: {ratio} {arm}")


if __name__ == "__main__":
    main()
