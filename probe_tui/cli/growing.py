"""The flags with which `generate` writes new texts."""

from typing import NamedTuple

from probe_tui.cli import inputs, model_flags, options
from probe_tui.config.model_config import ModelConfig
from probe_tui.session import library
from probe_tui.session.growing import Origin, origin_named
from probe_tui.session.recorded_models import recorded_models
from probe_tui.util.errors import ProbeError

growing_flags = options.together(
    options.flag("--topic", metavar="WORDS", help="Write new texts on this topic. It needs no input."),
    options.flag(
        "--grow",
        metavar="ID",
        help="Write new texts like this finding or weakness of the session that is given as INPUT.",
    ),
)


class Grown(NamedTuple):
    """What --grow found in the session."""

    origin: Origin
    models: ModelConfig


def as_generator_flags(source: str | None, flags: options.Flags) -> options.Flags:
    """The flags with --topic and --grow spelt out as a generator, its text and its options."""
    given = [name for name in ("topic", "grow") if flags[name] is not None]
    if not given:
        return flags
    if len(given) > 1 or flags["generator"] not in (None, given[0]):
        raise ProbeError("--topic, --grow and --generator each choose the generator.", "Give one of them.")
    if flags["text"] is not None or (given == ["topic"] and source is not None):
        step = "To grow a text, give --generator grow with --text and --label."
        raise ProbeError(f"--{given[0]} takes no text to start from.", step)
    expected = flags["label"] if flags["expect"] is None else flags["expect"]
    return {**flags, "generator": given[0], "text": flags["topic"], "label": None, "expect": expected}


def grown_from(source: str | None, flags: options.Flags) -> Grown | None:
    """The model is the session's, unless the flags name another."""
    if flags["grow"] is None:
        return None
    if source is None:
        raise ProbeError("--grow names a finding or a weakness of a session.", "Give the session as INPUT.")
    state = inputs.load_session(library.find(source)).state
    models = model_flags.models_from(flags, recorded_models(state, model_flags.models_from(flags)))
    return Grown(origin_named(state, flags["grow"]), models)
