from typing import Any

import click

from probe_tui.cli import options, output, sanity


@click.command()
@click.argument("source", metavar="[INPUT]", required=False)
@options.input_flags
@options.model_flags
@options.json_flag
def predict(source: str | None, as_json: bool, **flags: Any) -> None:
    """Print each text's class and logits.

    INPUT is a file, or - for standard input.
    """
    from probe_tui.engine.headless import Headless, check_not_empty

    examples = options.input_from(source, flags).examples
    check_not_empty(examples)
    engine = Headless(options.models_from(flags), output.ProgressLine())
    sanity.check_labels(engine.model, examples, must_be_usable=False)
    watchdog = sanity.Watchdog(engine.model)
    for example, result in zip(examples, engine.predict(examples), strict=True):
        watchdog.see(example, result.logits)
        if as_json:
            output.say_json(result.to_dict())
        else:
            highest = sorted(result.logits, key=lambda name: -result.logits[name])[:5]
            logits = " ".join(
                f"{name} {value:+.2f}" for name, value in result.logits.items() if name in highest
            )
            logits = logits if result.reply is None else f"it said “{result.reply}”"
            text = "  ›  ".join(result.fields.values())
            sure = f"  p {result.probabilities[result.predicted]:.3f}" if result.reply is None else ""
            output.say(f"{result.predicted}{sure}  ({logits})  {text}")
        for name, start in result.cut.items():
            output.warn(
                f"Row {result.id}: the model reads the {name} only to character {start:,}, "
                f"after “…{result.fields[name][max(0, start - 30) : start]}”. Shorten or split it."
            )
    watchdog.report()
