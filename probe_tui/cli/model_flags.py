"""The flags that choose the model to test and its helpers, and the `ModelConfig` that they give."""

from collections import defaultdict
from functools import partial

import click
from msgspec.structs import asdict, replace

from probe_tui.cli.options import Flags, flag, seed_flag, together
from probe_tui.config.model_choice import (
    JUDGE_CAP,
    REQUEST_LIMITS,
    THE_WRITERS,
    check_reply_tokens,
    choose_victim,
    limit_requests,
    read_server,
    with_judge_server,
    with_recorded_reading,
    with_writer_server,
)
from probe_tui.config.model_config import (
    LOCAL_REPLY_TOKENS,
    NO_ADDRESS,
    OUTPUTS,
    SERVED_REPLY_TOKENS,
    ModelConfig,
    check_device,
)
from probe_tui.config.pickle_names import pickle_of
from probe_tui.config.settings import load_settings
from probe_tui.core.aim import DEFAULT_SHIFT, make_aim
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.numbering import split_labels
from probe_tui.core.tasks import KINDS
from probe_tui.session.recorded_models import recorded_models, with_recorded_victim
from probe_tui.session.state import SessionState

_DEFAULT = ModelConfig()
_MODEL, _CHECKPOINT = "ID|FOLDER|FILE.py:NAME|URL", "ID|FOLDER"
_SERVER = "URL[#MODEL]"
_DEVICES = "auto (the default), cpu, cuda, cuda:N or mps."
_JUDGE_SETTINGS = ("judge_server", "judge_model", "max_judge_requests")
_model = partial(flag, section="Model")
_served = partial(flag, section="Language models and servers")
_helper = partial(flag, section="Helper models")

device_flag = _model("--device", metavar="DEVICE", help=_DEVICES)
checkpoint_flags = together(
    _model("--revision", metavar="NAME", help="The model's branch, tag or commit on the Hub."),
    _model("--trust-remote-code", is_flag=True, help="Run the Python code that --model comes with."),
)
_judge_models = together(
    _helper("--masked-lm", metavar=_CHECKPOINT, help="The masked language model that proposes words."),
    _helper("--encoder", metavar=_CHECKPOINT, help="The sentence encoder behind semantic neighbours."),
    _helper("--nli", metavar=_CHECKPOINT, help="The judge's entailment model."),
    _helper("--causal-lm", metavar=_CHECKPOINT, help="The judge's model of fluency."),
)
_judge_server = together(
    _served(
        "--judge-server",
        metavar=_SERVER,
        help=f"An OpenAI-compatible server that gives the verdicts. `{THE_WRITERS}` means the writer's.",
    ),
    _served("--judge-model", metavar="NAME", help="That server's name for its model, if it has several."),
    _served(
        JUDGE_CAP.flag,
        type=int,
        metavar="N",
        help=f"Most to send to it. Then the local judge takes over.  [default: {JUDGE_CAP.default}]",
    ),
)
_writer_server = _served(
    "--writer-server",
    metavar=_SERVER,
    help="An OpenAI-compatible server that writes: ollama, llama.cpp or an address.",
)
server_flags = together(_writer_server, _judge_server)
_limits = together(
    _served(
        "--max-requests", type=click.IntRange(min=1), metavar="N", help="Most to send to servers, in all."
    ),
    _served(
        "--timeout",
        type=float,
        metavar="SECONDS",
        help="Longest wait for a server's whole reply, or for one call of a function.  [default: 60]",
    ),
    _served("--concurrency", type=int, metavar="N", help="Most requests under way at once."),
)
helper_flags = together(
    _judge_models,
    _helper(
        "--writer", metavar=_CHECKPOINT, help=f"The model that writes variants.  [default: {_DEFAULT.writer}]"
    ),
)
_others = together(
    checkpoint_flags,
    device_flag,
    _model(
        "--labels",
        metavar="A,B",
        help="The classes' names, in the model's order; with --prompt, its label words.",
    ),
    _model("--task", type=click.Choice(KINDS), help="What the model's outputs mean, if it does not say."),
    _model("--outputs", type=click.Choice(OUTPUTS), help="What a function or an HTTP classifier returns."),
    _model("--threshold", metavar="CLASS=P", help="The model says CLASS when its probability is P or more."),
    _model(
        "--shift",
        type=float,
        metavar="N",
        help=f"How far a regression must move.  [default: {DEFAULT_SHIFT}]",
    ),
    _model("--label-only", is_flag=True, help="Let searches see the model's answer and no scores."),
    _served(
        "--prompt", metavar="TEXT|FILE", help="Test a language model: a prompt with {text}, or a YAML file."
    ),
    _served("--pattern", metavar="REGEX", help="With --prompt: what a free reply should match."),
    _served(
        "--reply-tokens",
        type=int,
        metavar="N",
        help="With --prompt: the longest reply, thinking included.  "
        f"[default: {SERVED_REPLY_TOKENS} on a server, {LOCAL_REPLY_TOKENS} here]",
    ),
    _served("--zero-shot", is_flag=True, help="Test an NLI model on the classes in --labels."),
    _served("--server", metavar="URL", help="An OpenAI-compatible server that has --model."),
    _writer_server,
    _served("--http-body", metavar="JSON", help='An HTTP classifier\'s request, with "{texts}" or "{text}".'),
    _served("--http-scores", metavar="KEY.KEY", help="Where its reply has the scores."),
    _judge_server,
    _limits,
    helper_flags,
    _helper("--vectors", metavar="FILE", help="Word vectors or neighbour lists, for synonyms."),
    seed_flag,
)
every = together(
    _model("--model", metavar=_MODEL, help=f"The model to test.  [default: {_DEFAULT.victim}]"), _others
)
judge_flags = together(
    flag(
        "--labels", metavar="A,B", section="Input", help="The classes' names, in the order of their numbers."
    ),
    _judge_server,
    _limits,
    _judge_models,
    _helper("--device", metavar="DEVICE", help=_DEVICES),
)
"""For judging without a model to test."""
several = together(
    _model(
        "--model",
        multiple=True,
        metavar=_MODEL,
        help="A model to compare. Give it once for each; the other flags hold for all.",
    ),
    _others,
)


def models_from(flags: Flags, recorded: ModelConfig | None = None) -> ModelConfig:
    """Flags first; then what a session used or, without one, the settings."""
    flags = defaultdict(lambda: None, flags)  # a command need not have them all
    names = {name: name for name in ("device", "vectors", "writer", *ModelConfig.helper_roles())}
    settings = asdict(load_settings())
    usual = choose_victim(_overlay(_DEFAULT, names, settings), settings["model"])
    # A name in the settings may lead to whatever lies in the working folder.
    usual = replace(usual, trusted=usual.trusted and pickle_of(usual.victim) is None)
    usual = with_writer_server(usual, settings["writer_server"])
    models = _overlay(recorded or usual, names, flags)
    if flags["writer_server"] is not None:
        models = _with_given_writer(models, flags)
    if flags["writer"] and models.writer_server == NO_ADDRESS:
        models = replace(models, writer_server="")
    check_device(models.device)
    if recorded is None:
        limits = (settings[name] if flags[name] is None else flags[name] for name in REQUEST_LIMITS)
        models = replace(models, requests=limit_requests(*limits))
        models = with_judge_server(models, *_judge_choices(flags, settings, models))
    if aim := make_aim(flags["goal_class"], flags["threshold"], bool(flags["label_only"]), flags["shift"]):
        models = replace(models, aim=aim)
    labels = split_labels(flags["labels"]) if flags["labels"] else []
    models = choose_victim(
        models,
        flags["model"],
        labels,
        flags["prompt"],
        flags["pattern"],
        bool(flags["zero_shot"]),
        flags["server"],
    )
    is_named = flags["model"] is not None
    is_fast = settings["fast"] if flags["fast"] is None else flags["fast"]
    models = replace(
        models,
        task=flags["task"] or (None if _names_victim(flags) else models.task),
        revision=flags["revision"] or ("" if is_named else models.revision),
        # Never for a model that only a session names.
        trusted=models.trusted or (bool(flags["trust_remote_code"]) and (is_named or recorded is None)),
        outputs=flags["outputs"],
        http_body=flags["http_body"] or "",
        http_scores=flags["http_scores"] or "",
        precision="float32" if is_fast is False else "auto",
        reply_tokens=check_reply_tokens(flags["reply_tokens"]) or models.reply_tokens,
    )
    return models if recorded is None else with_recorded_reading(models, recorded)


def models_like(state: SessionState, flags: Flags, model: ModelInfo) -> ModelConfig:
    """The recorded threshold or target holds for any model, unless a flag gives another."""
    usual = recorded_models(state, models_from(flags))
    models = models_from(flags, with_recorded_victim(usual, model))
    if gives_victim(flags):
        return models
    return replace(with_recorded_victim(models, model), aim=models.aim)


def _with_given_writer(models: ModelConfig, flags: Flags) -> ModelConfig:
    """One server's name for its model means nothing to another, or to the Hub."""
    if models.writer_server not in ("", read_server(flags["writer_server"], "writer")[0]):
        models = replace(models, writer=_DEFAULT.writer)
    return with_writer_server(models, flags["writer_server"], flags["writer"])


def _judge_choices(
    flags: Flags, settings: Flags, models: ModelConfig
) -> tuple[str | None, str | None, int | None]:
    """The model in the settings is on the server in the settings. An empty address turns that off."""
    chosen = {name: settings[name] if flags[name] is None else flags[name] for name in _JUDGE_SETTINGS}
    # The setting consents to the server in the settings, and not to one that a flag gives the writer.
    has_moved = models.writer_server != read_server(settings["writer_server"], "writer")[0]
    if flags["judge_server"] is None and chosen["judge_server"] == THE_WRITERS and has_moved:
        chosen["judge_server"] = ""
    is_usual = chosen["judge_server"] == settings["judge_server"]
    name = chosen["judge_model"] if is_usual else flags["judge_model"]
    return chosen["judge_server"], name, chosen["max_judge_requests"]


def _overlay(models: ModelConfig, names: dict[str, str], values: Flags) -> ModelConfig:
    return replace(models, **{role: values[name] for role, name in names.items() if values[name] is not None})


def gives_victim(flags: Flags) -> bool:
    return _names_victim(flags) or bool(flags["revision"])


def _names_victim(flags: Flags) -> bool:
    return flags["model"] is not None or bool(flags["prompt"] or flags["zero_shot"])
