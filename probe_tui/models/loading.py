"""Finds and builds the model for a role. Slow imports come last, so that a mistyped name fails at once."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from msgspec.structs import replace

from probe_tui.core.commands import NO_ADDRESS, Models, News, Progress, Spent, Warned
from probe_tui.core.errors import ProbeError
from probe_tui.core.prompt import Prompt

Notify = Callable[[News], None]

_CLASSES = {
    "victim": "classifier:Classifier",
    "masked_lm": "masked_lm:MaskedLM",
    "encoder": "encoder:Encoder",
    "nli": "entailment:Entailment",
    "causal_lm": "causal_lm:CausalLM",
    "writer": "language_model:LocalWriter",
}


def imported(target: str) -> Any:
    module, _, name = target.partition(":")
    return getattr(import_module(module), name)


def _class(name: str) -> Any:
    return imported(f"probe_tui.models.{name}")


def load_model(role: str, models: Models, notify: Notify) -> Any:
    try:
        if role == "victim" and models.server and models.prompt is None:
            raise ProbeError("A served model needs a prompt.", "Add --prompt, and --labels or --pattern.")
        if role == "victim" and models.prompt is not None:
            return _prompted(models, models.prompt, notify)
        if role == "writer" and models.writer_server:
            return _served(role, models, notify)
        extras = {"labels": models.labels} if role == "victim" else {}
        return _local(role, _CLASSES[role], models, notify, **extras)
    finally:
        notify(Progress(role, None))


def pending_download(name: str) -> str | None:
    """What loading this model would fetch, in words."""
    size = _class("hub:download_size")(name)
    amount = f"{size / 1e6:,.0f} MB" if size else "size unknown"
    return None if size is None else f"{name} ({amount})"


def _local(role: str, kind: str, models: Models, notify: Notify, **extras: Any) -> Any:
    def report(text: str, share: float | None) -> None:
        notify(Progress(role, text, share))

    name = getattr(models, role)
    if kind.startswith("language_model") and (download := pending_download(name)):
        notify(Warned(f"About to download {download}. In memory it takes up to twice that."))
    checkpoint = _class("hub:locate")(name, report)
    report(f"Loading {checkpoint.name.rpartition('/')[2]}", None)
    return _class(kind)(checkpoint, _class("device:pick_device")(models.device), **extras)


def _served(role: str, models: Models, notify: Notify) -> Any:
    from probe_tui.models.meter import meter_for
    from probe_tui.models.remote import RemoteModel
    from probe_tui.models.server import Server

    address, variable, flag = {
        "victim": (models.server, "PROBE_TUI_SERVER_KEY", "--model"),
        "writer": (models.writer_server, "PROBE_TUI_WRITER_KEY", "--writer"),
    }[role]
    if address == NO_ADDRESS:
        raise ProbeError(
            f"'{getattr(models, role)}' was behind a server, and sessions hold no address.",
            f"Give it with {'--server' if role == 'victim' else '--writer-server'}.",
        )
    notify(Progress(role, "Asking the server"))
    meter = meter_for(models.requests)
    meter.on_spend = lambda spent: notify(Spent(spent))
    server, name = Server(role, address, variable, models.requests, meter), getattr(models, role)
    return RemoteModel(server, server.only_model(flag) if name == getattr(Models(), role) else name)


def _prompted(models: Models, prompt: Prompt, notify: Notify) -> Any:
    prompt.check()  # it may have come from a session
    plain = replace(prompt, rows=())
    if prompt.kind == "zero_shot":
        if models.server:
            raise ProbeError("A zero-shot model runs on this machine.", "Leave --server or --zero-shot out.")
        victim = _class("zero_shot:ZeroShot")(_local("victim", _CLASSES["nli"], models, notify), plain)
    elif not models.server:
        model = _local("victim", "language_model:LanguageModel", models, notify)
        victim = _class("replies:Replying" if prompt.pattern else "label_words:LabelWords")(model, plain)
    else:
        model = _served("victim", models, notify)
        wants_scores = not prompt.pattern and not (models.aim and models.aim.label_only)
        has_scores = wants_scores and model.gives_logprobs()
        if wants_scores and not has_scores:
            notify(Warned("The server gives no log-probabilities, so searches see only the label."))
        victim = _class("served_labels:ServedLabels" if has_scores else "replies:Replying")(model, plain)
    return _class("instruction:Instruction")(victim, prompt) if prompt.rows else victim
