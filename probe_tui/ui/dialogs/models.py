"""Dialogs for choosing a model: the one under test, a second beside it, and the one that writes."""

from msgspec.structs import replace

from probe_tui.config.model_choice import (
    THE_WRITERS,
    choose_victim,
    name_to_offer,
    read_server,
    with_judge_server,
    with_writer_server,
)
from probe_tui.config.model_config import NO_ADDRESS, ModelConfig
from probe_tui.config.settings import load_settings, save_settings
from probe_tui.core.numbering import split_labels
from probe_tui.ui.dialogs.base import FormDialog, question
from probe_tui.util.errors import ProbeError
from probe_tui.workbench.workbench import Workbench


def model_form(bench: Workbench) -> FormDialog:
    models = bench.sync.last_requested
    fields = {
        "Hub id, folder, FILE.py:NAME or address": name_to_offer(models),
        "Device: auto, cpu, cuda, cuda:N or mps": models.device,
    }
    note = (
        "Such as cross-encoder/nli-MiniLM2-L6-H768 for pairs, or dslim/bert-base-NER. "
        "For a language model, press M on the Probe screen."
    )
    return FormDialog(
        "Model", fields, lambda given: bench.switch_model(*map(str.strip, given.values())), note
    )


def prompt_form(bench: Workbench) -> FormDialog:
    models = bench.sync.last_requested
    old = models.prompt
    shown = old.template.replace("\n", "\\n") if old else "Is this review positive or negative?\\n{text}"
    classes = ", ".join(old.classes) if old else "negative, positive"

    def accept(answers: dict[str, str]) -> None:
        name, prompt, labels, pattern, server = (answer.strip() for answer in answers.values())
        if not prompt:
            raise ProbeError("The prompt is empty.", "Write one, or press m for an ordinary classifier.")
        names = split_labels(labels) if labels else []
        zero_shot = "{label}" in prompt and "{text}" not in prompt
        chosen = choose_victim(models, name or None, names, prompt, pattern, zero_shot, server)
        new = chosen.prompt
        if old and new and "{" in prompt and (old.kind, old.classes) == (new.kind, new.classes):
            # What a file gave, and the form cannot show, stays.
            kept = replace(new, words=old.words, system=old.system, examples=old.examples)
            chosen = replace(chosen, prompt=kept)
        bench.switch_models(chosen)

    fields = {
        "Hub id, folder, or a server's name for it; empty for the default": models.victim if old else "",
        "A prompt with {text}, a .yaml file, or a zero-shot hypothesis with {label}": shown,
        "Label words, with commas between": classes,
        "Or a pattern that a free reply should match": old.pattern if old else "",
        "Server, if any": models.server.replace(NO_ADDRESS, ""),
    }
    return FormDialog("A prompted model", fields, accept, "A server's key is read from PROBE_TUI_SERVER_KEY.")


def pin_form(bench: Workbench) -> FormDialog:
    note = "A Hub id, a folder, FILE.py:NAME or an address. Leave it empty to unpin."
    return question("Pin a second model", lambda name: bench.pin(name.strip()), note=note)


def writer_form(bench: Workbench) -> FormDialog:
    models, usual = bench.sync.last_requested, ModelConfig().writer
    shown = "" if models.writer == usual else models.writer
    was_judge = bool(models.judge_server) and models.judge_server == models.writer_server

    def accept(answers: dict[str, str]) -> None:
        name, server, judges, keep = (answer.strip() for answer in answers.values())
        is_judge, is_kept = _is_yes(judges) and bool(server or not was_judge), _is_yes(keep)
        address, own = read_server(server, "writer")
        if name == shown and models.writer_server != NO_ADDRESS and (own or address != models.writer_server):
            name = ""  # the old name means nothing in the new place
        chosen = with_writer_server(replace(models, writer=usual), server, name)
        if is_judge or was_judge:
            chosen = with_judge_server(chosen, THE_WRITERS * is_judge, most=models.max_judge_requests)
        if is_kept:
            _save_writer(chosen, is_judge)
        if chosen != models or not is_kept:
            bench.switch_models(chosen)

    fields = {
        "Hub id, folder, or a server's name for it; empty for the default": shown,
        "Server, if any: ollama, llama.cpp or an address": models.writer_server.replace(NO_ADDRESS, ""),
        "Let that server judge too? yes or no": "yes" if was_judge else "no",
        "Save this in your settings? yes or no": "no",
    }
    note = "Texts are sent to the server that you name. Its key is read from PROBE_TUI_WRITER_KEY."
    return FormDialog("The model that writes", fields, accept, note)


def _save_writer(models: ModelConfig, is_judge: bool) -> None:
    name, address = None if models.writer == ModelConfig().writer else models.writer, models.writer_server
    changes: dict[str, str | None] = {"writer": name, "writer_server": None}
    if address:
        changes = {"writer": None, "writer_server": f"{address}#{name}" if name else address}
    if is_judge or load_settings().judge_server == THE_WRITERS:
        changes |= {"judge_server": THE_WRITERS if is_judge else None, "judge_model": None}
    save_settings(changes)


def _is_yes(answer: str) -> bool:
    if answer.casefold() not in ("yes", "y", "no", "n", ""):
        raise ProbeError(f"'{answer}' is neither yes nor no.", "Type one of them.")
    return answer.casefold().startswith("y")


def judge_form(bench: Workbench) -> FormDialog:
    models = bench.sync.last_requested

    def accept(answers: dict[str, str]) -> None:
        address, name, most = (answer.strip() for answer in answers.values())
        if not (most.isdecimal() and len(most) < 10):
            raise ProbeError(f"'{most}' is not a number of requests.", "Give a whole number, such as 500.")
        if (chosen := with_judge_server(models, address, name if address else "", int(most))) != models:
            bench.switch_models(chosen)

    fields = {
        "Server, or 'writer' for the writer's; empty for the local judge alone": models.judge_server,
        "Its name for the model, if it has several": models.judge,
        "Most requests": str(models.max_judge_requests),
    }
    note = "New flips are sent to it for their verdicts. Its key is read from PROBE_TUI_JUDGE_KEY."
    return FormDialog("A judge server", fields, accept, note)
