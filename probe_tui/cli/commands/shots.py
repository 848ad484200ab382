from collections.abc import Sequence
from random import Random
from statistics import fmean, median
from typing import TYPE_CHECKING, Any, cast

import click
from msgspec.structs import replace

from probe_tui.cli import inputs, model_flags, options, output
from probe_tui.core.errors import OutOfRequests, ProbeError
from probe_tui.core.model_choice import labelled_rows
from probe_tui.core.plurals import counted
from probe_tui.core.prompt import Shot

if TYPE_CHECKING:
    from probe_tui.engine.shots import Picks
    from probe_tui.models.victim import Prompted

_ONE_OR_MORE = click.IntRange(1, 1000)
ROWS_AS_POOL = 8


@options.command
@options.argument("source", metavar="INPUT")
@inputs.input_flags
@options.flag(
    "--pool",
    type=_ONE_OR_MORE,
    metavar="N",
    help=f"Take the examples from INPUT's first N rows.  [default: the prompt's own, or else {ROWS_AS_POOL}]",
)
@options.flag(
    "--shots", "size", type=_ONE_OR_MORE, metavar="N", help="Examples in a prompt.  [default: up to 4]"
)
@options.flag(
    "--sets", type=_ONE_OR_MORE, default=8, show_default=True, metavar="N", help="Choices of examples."
)
@options.flag(
    "--orders", type=_ONE_OR_MORE, default=3, show_default=True, metavar="N", help="Orders of each."
)
@model_flags.every
@options.json_flag
def shots(
    source: str, pool: int | None, size: int | None, sets: int, orders: int, as_json: bool, **flags: Any
) -> None:
    """Show how accuracy moves with a prompt's examples and their order.

    INPUT is a file of labelled texts, or - for standard input.
    """
    from probe_tui.engine.headless import Headless
    from probe_tui.engine.shots import accuracies, draw_prompts
    from probe_tui.models.instruction import right_classes

    models = model_flags.models_from(flags)
    if (prompt := models.prompt) is None or prompt.kind != "labels":
        raise ProbeError(
            "Only a language model with label words has examples.", "Give --prompt and --labels."
        )
    rows = labelled_rows(prompt, inputs.input_from(source, flags).examples)
    examples = prompt.examples if pool is None and prompt.examples else rows[: pool or ROWS_AS_POOL]
    shown = [example.fields for example in examples]
    if not (rows := tuple(row for row in rows if row.fields not in shown)):
        raise ProbeError("No row is left to score once the examples are taken out.", "Give more rows.")
    size = size or min(4, max(1, len(examples) - 1))
    drawn = draw_prompts(len(examples), size, sets, orders, Random(options.seed_from(flags)))
    victim = cast("Prompted", Headless(models, output.ProgressLine()).toolbox.victim)
    named = zip(examples, right_classes(victim, examples), strict=True)
    examples = tuple(replace(example, label=prompt.classes[right]) for example, right in named)

    prompts: list[Picks] = [(), *(picks for alike in drawn for picks in alike)]
    measured: dict[Picks, float] = {}
    try:
        for picks, accuracy in zip(prompts, accuracies(victim, examples, rows, prompts), strict=True):
            measured[picks] = accuracy
            output.status(f"{len(measured)} of {len(prompts)} prompts")
            if as_json:
                output.say_json(
                    {"kind": "prompt", "examples": picks, "accuracy": accuracy, "rows": len(rows)}
                )
    except OutOfRequests as error:
        if len(measured) < 2:
            raise
        output.warn(f"{error.cause} Only {len(measured)} of {len(prompts)} prompts were scored.")
    _report(examples, measured, as_json)
    for line in _summary(drawn, measured, len(rows)):
        output.tell(line) if as_json else output.say(line)


def _report(examples: Sequence[Shot], measured: dict["Picks", float], as_json: bool) -> None:
    from probe_tui.engine.shots import worth_of_each

    table = [("example", "CondAcc", "when last", "prompts", "label", "text")]
    for shot, prompts, accuracy, when_last in worth_of_each(examples, measured):
        place, text = examples.index(shot), "  ›  ".join(shot.fields.values())
        if as_json:
            about = {"kind": "example", "example": place, "fields": shot.fields, "label": shot.label}
            output.say_json({**about, "prompts": prompts, "accuracy": accuracy, "when_last": when_last})
        shares = ["–" if share is None else f"{share:.1%}" for share in (accuracy, when_last)]
        table.append((str(place), shares[0], shares[1], str(prompts), shot.label, text[:60]))
    if not as_json:
        output.say_table(table)


def _summary(drawn: list[list["Picks"]], measured: dict["Picks", float], rows: int) -> list[str]:
    few = {picks: accuracy for picks, accuracy in measured.items() if picks}
    sets = [scores for alike in drawn if (scores := [few[picks] for picks in alike if picks in few])]
    worst, best = (pick(few, key=few.__getitem__) for pick in (min, max))
    means, spreads = [fmean(each) for each in sets], [max(each) - min(each) for each in sets]
    return [
        f"On {counted(rows, 'row')}: {measured[()]:.1%} with no examples, and a median of "
        f"{median(few.values()):.1%} over {counted(len(few), 'prompt')}.",
        f"Worst {few[worst]:.1%}, with examples {list(worst)}; best {few[best]:.1%}, with {list(best)}.",
        f"The choice of examples moves it by {100 * (max(means) - min(means)):.1f} points, "
        f"and their order by up to {100 * max(spreads):.1f}.",
    ]
