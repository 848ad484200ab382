"""Small modal screens: a form, a choice, and the ones built from them."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Label, OptionList

from probe_tui.core.commands import NO_ADDRESS
from probe_tui.core.errors import ProbeError
from probe_tui.core.model_choice import choose_victim, name_to_offer
from probe_tui.core.options import AnyOption, Option
from probe_tui.core.visible import visible
from probe_tui.engine.workbench import Workbench
from probe_tui.session.keeper import Keeper, session_path
from probe_tui.ui.widgets.text_input import TextInput

MOST_WITHOUT_A_SEARCH = 30
_LINES_A_FIELD, _LINES_AROUND = 3, 6


class Dialog(ModalScreen[None]):
    BINDINGS = [Binding("escape", "close", "close")]

    def frame(self, title: str, hint: str) -> VerticalScroll:
        box = VerticalScroll(classes="dialog", can_focus=False)
        box.border_title, box.border_subtitle = Content(visible(title)), Content(hint)
        return box

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()

    def complain(self, text: str) -> None:
        note = self.query_one("#note", Label)
        note.update(Content(visible(text)))
        note.add_class("problem")
        note.scroll_visible(animate=False)

    def on_click(self) -> None:
        if self.app.mouse_over is self:
            self.action_close()


class Form(Dialog):
    """`accept` gets the answers by label. If it raises ProbeError, the form stays open and says why."""

    def __init__(
        self,
        title: str,
        fields: Mapping[str, str],
        accept: Callable[[dict[str, str]], object],
        note: str = "",
        select: bool = True,
    ) -> None:
        super().__init__()
        self._heading, self._accept, self._note = title, accept, note
        self._inputs = {label: TextInput(value, select=select) for label, value in fields.items()}

    def compose(self) -> ComposeResult:
        is_tall = _LINES_A_FIELD * len(self._inputs) + _LINES_AROUND > self.app.size.height
        with self.frame(self._heading, "enter accept · esc cancel").set_class(is_tall, "tight"):
            for label, field in self._inputs.items():
                if label:
                    yield Label(Content(label), classes="field-label")
                yield field
            yield Label(Content(visible(self._note)), id="note")
            with Horizontal(classes="buttons"):
                yield Button("Cancel", id="cancel", compact=True)
                yield Button("OK", "primary", id="ok", compact=True)

    def on_button_pressed(self, message: Button.Pressed) -> None:
        self.on_input_submitted() if message.button.id == "ok" else self.action_close()

    def on_text_input_pasted_lines(self) -> None:
        self.complain("That paste has several lines. Paste one.")

    def on_input_submitted(self) -> None:
        if not self.is_active:
            return
        try:
            next_dialog = self._accept({label: field.value for label, field in self._inputs.items()})
        except ProbeError as error:
            self.complain(str(error))
            return
        if isinstance(next_dialog, Dialog):
            self.app.switch_screen(next_dialog)
        else:
            self.dismiss()


class Choice(Dialog):
    """Each option is a name, a line about it, and what choosing it does. `digits` are their keys."""

    def __init__(
        self,
        title: str,
        options: Sequence[tuple[str, str, Callable[[], object]]],
        first: int = 0,
        digits: str = "",
        compact: bool = False,
        searchable: bool = False,
    ) -> None:
        super().__init__()
        self._heading, self._options, self._first = title, options, first
        self._column = max(len(name) for name, detail, _ in options if detail) if compact else 0
        """If set, each option takes one line, with the names in a column this wide."""
        self._is_searchable = searchable or len(options) > MOST_WITHOUT_A_SEARCH
        self._digits = "" if self._is_searchable else digits[: len(options)]
        self._listed = list(range(len(options)))

    def _prompts(self) -> list[Content]:
        prompts = [
            Content.assemble(
                f"{digit}  " if digit else "",
                (visible(name).ljust(self._column), "bold"),
                (("  " if self._column else "\n  ") + visible(detail) if detail else "", "not bold"),
            )
            for (name, detail, _), digit in zip(self._options, chain(self._digits, repeat("")), strict=False)
        ]
        return [prompts[index] for index in self._listed]

    def compose(self) -> ComposeResult:
        hint = "type to search · " * self._is_searchable + "enter choose · esc cancel"
        with self.frame(self._heading, hint).set_class(bool(self._column), "wide"):
            if self._is_searchable:
                yield TextInput("")
            yield OptionList(*self._prompts(), compact=True)

    def on_input_changed(self, message: Input.Changed) -> None:
        wanted, listing = message.value.strip().casefold(), self.query_one(OptionList)
        listed = [index for index, (name, *_) in enumerate(self._options) if wanted in name.casefold()]
        if listed != self._listed:
            self._listed = listed
            listing.set_options(self._prompts()).highlighted = 0

    def on_input_submitted(self) -> None:
        self.query_one(OptionList).action_select()

    def on_mount(self) -> None:
        self.query_one(OptionList).highlighted = self._first

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self._choose(self._listed[message.option_index])

    def on_key(self, event: events.Key) -> None:
        moves = {"up": "cursor_up", "down": "cursor_down", "pageup": "page_up", "pagedown": "page_down"}
        if isinstance(self.focused, Input) and event.key in moves:
            getattr(self.query_one(OptionList), f"action_{moves[event.key]}")()
            event.stop()
        elif event.character and event.character in self._digits:
            self._choose(self._digits.index(event.character))

    def _choose(self, index: int) -> None:
        if self.is_active:
            self.app.call_later(self._options[index][2])
            self.dismiss()


def model_form(bench: Workbench) -> Form:
    models, name_label, device_label = (
        bench.desk.last_requested,
        "Hub id, folder, FILE.py:NAME or address",
        "Device: auto, cpu, cuda, cuda:N or mps",
    )
    return Form(
        "Model",
        {name_label: name_to_offer(models), device_label: models.device},
        lambda answers: bench.switch_model(answers[name_label].strip(), answers[device_label].strip()),
        "Such as cross-encoder/nli-MiniLM2-L6-H768 for pairs, or dslim/bert-base-NER. "
        "For a language model, close this and press M.",
    )


def prompt_form(bench: Workbench) -> Form:
    models = bench.desk.last_requested
    old = models.prompt
    shown = old.template.replace("\n", "\\n") if old else "Is this review positive or negative?\\n{text}"
    classes = ", ".join(old.classes) if old else "negative, positive"

    def accept(answers: dict[str, str]) -> None:
        name, prompt, labels, pattern, server = (answer.strip() for answer in answers.values())
        if not prompt:
            raise ProbeError("The prompt is empty.", "Write one, or press m for an ordinary classifier.")
        names = [label.strip() for label in labels.split(",")] if labels else []
        zero_shot = "{label}" in prompt and "{text}" not in prompt
        chosen = choose_victim(models, name or None, names, prompt, pattern, zero_shot, server)
        if (
            old
            and chosen.prompt
            and "{" in prompt
            and (old.kind, old.classes) == (chosen.prompt.kind, chosen.prompt.classes)
        ):
            # What a file gave, and the form cannot show, stays.
            kept = replace(chosen.prompt, words=old.words, system=old.system, examples=old.examples)
            chosen = replace(chosen, prompt=kept)
        bench.switch_models(chosen)

    fields = {
        "Hub id, folder, or a server's name for it; empty for the default": models.victim if old else "",
        "A prompt with {text}, a .yaml file, or a zero-shot hypothesis with {label}": shown,
        "Label words, with commas between": classes,
        "Or a pattern that a free reply should match": old.pattern if old else "",
        "Server, if any": models.server.replace(NO_ADDRESS, ""),
    }
    return Form("A prompted model", fields, accept, "A server's key is read from PROBE_TUI_SERVER_KEY.")


def options_form(
    title: str,
    listed: Sequence[AnyOption],
    values: Mapping[str, object],
    accept: Callable[[dict[str, object]], None],
) -> Form:
    def parse(answers: dict[str, str]) -> None:
        pairs = zip(listed, answers.values(), strict=True)
        accept({option.name: _number(text) if isinstance(option, Option) else text for option, text in pairs})

    return Form(title, {option.description: str(values.get(option.name, "")) for option in listed}, parse)


def _number(text: str) -> object:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return text


def save_form(app: App[Any], keeper: Keeper) -> Form:
    def save(path: Path) -> None:
        keeper.save(path)
        app.notify(f"Saved. Play it with: probe-tui replay {path}")

    def overwrite(path: Path) -> None:
        try:
            save(path)
        except ProbeError as error:
            app.notify(str(error), severity="error")

    def accept(answers: dict[str, str]) -> Dialog | None:
        path = session_path(answers[""])
        if path != keeper.name and _exists(path):
            back = ("Choose another name", "", lambda: app.push_screen(save_form(app, keeper)))
            return Choice(f"{path.name} exists", [back, ("Replace it", "", lambda: overwrite(path))])
        save(path)
        return None

    once = (
        "" if keeper.record_as_it_goes else "Recording is off, so this writes the session once, as it stands."
    )
    return Form("Save the session as", {"": str(keeper.name or "session.yaml")}, accept, once)


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # saving will say what is wrong with the name
        return False
