from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from probe_tui.cli import options, output, sanity
from probe_tui.core.errors import ProbeError
from probe_tui.core.visible import counted
from probe_tui.session.results import AttackResult


@click.command()
@click.argument("source", metavar="[INPUT]", required=False)
@options.input_flags
@options.search_flags
@options.model_flags
@options.json_flag
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="FILE", help="Record the session in this .yaml file."
)
def attack(source: str | None, as_json: bool, out: Path | None, **flags: Any) -> None:
    """Search for small edits that change the model's answer.

    INPUT is a file, or - for standard input.
    """
    from probe_tui.engine.headless import Headless
    from probe_tui.session import library
    from probe_tui.session.read import SUFFIXES
    from probe_tui.session.recorder import Recorder, keep_backup
    from probe_tui.session.session import Session

    plan, given = options.plan_from(flags), options.input_from(source, flags)
    if out is not None and out.suffix.lower() not in SUFFIXES:
        raise ProbeError(f"Cannot write {out.suffix} files.", "Give --out a .yaml file.")
    examples = [example.locking(flags["lock"]) for example in given.examples]
    engine = Headless(options.models_from(flags), output.ProgressLine())
    sanity.check_labels(engine.model, examples, must_be_usable=True)
    recorder = Recorder(Session(plan.seed))
    if out is not None:
        if (backup := keep_backup(out)) is not None:
            output.warn(f"{out} existed. What it held is now in {backup}.")
        recorder.record_to(out)
        library.remember(out)
    if given.file is not None:
        recorder.record(given.file)
    watchdog, outcomes = sanity.Watchdog(engine.model), Counter[str]()
    try:
        with closing(engine.attack(examples, plan, recorder, flags["trace"])) as results:
            for example, result in zip(examples, results, strict=True):
                output.say_json(result.to_dict()) if as_json else _say_result(result)
                outcomes[result.outcome] += 1
                if result.logits_before is not None:
                    watchdog.see(example, result.logits_before)
                output.status(f"{outcomes.total():,} of {len(examples):,} · {outcomes['flipped']:,} flipped")
    finally:
        recorder.finish()
    counts = ", ".join(f"{count:,} {outcome.replace('_', ' ')}" for outcome, count in outcomes.most_common())
    output.tell(f"{counted(len(examples), 'text')}: {counts}.")
    watchdog.report()


def _say_result(result: AttackResult) -> None:
    cost = f"{counted(result.queries, 'query', 'queries')}, {result.seconds:.1f} s"
    change = f"{result.label} → {result.predicted}" if result.adversarial else result.reason
    output.say(f"{result.id}  {result.outcome.replace('_', ' ')}: {change} ({cost})")
    output.say(f"   {'  ›  '.join(result.fields.values())}")
    if result.adversarial is not None:
        output.say(f" → {result.adversarial}")
        output.say(f"   {', '.join(f'{edit.old} → {edit.new}' for edit in result.edits)}")
    elif result.edits:
        output.say(f"   best attempt: {', '.join(f'{edit.old} → {edit.new}' for edit in result.edits)}")
    if result.truncated:
        output.warn(f"Row {result.id} is longer than the model reads, so only its start was attacked.")
