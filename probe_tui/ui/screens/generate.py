"""The Generate screen: a language model writes variants of a sentence, and the user decides on them."""

from collections.abc import Callable
from functools import partial

from probe_tui.catalogue.generators import GENERATORS, QUESTIONS
from probe_tui.core.example import Example
from probe_tui.protocol.events import Opinion
from probe_tui.ui.dialogs import generators as dialogs
from probe_tui.ui.dialogs.base import question
from probe_tui.ui.dialogs.labels import class_dialog, label_dialog
from probe_tui.ui.dialogs.models import writer_form
from probe_tui.ui.draw.status import true_label
from probe_tui.ui.draw.variants import DROPPED
from probe_tui.ui.keys import key
from probe_tui.ui.screens.growing import GROW_KEYS, GrowingScreen
from probe_tui.ui.screens.workbench import WorkbenchScreen
from probe_tui.ui.views.generate import GenerateHints, GenerateView
from probe_tui.ui.widgets.choice_list import ChoiceList
from probe_tui.ui.widgets.panel import Panel


class GenerateScreen(GrowingScreen):
    VIEW = GenerateView
    view: GenerateView
    KEYS = [
        key("enter,r", "write", "write", "Write variants of the sentence, or of the picked span"),
        key("s,ctrl+c", "cancel", "stop", "Stop writing", "generate_stop"),
        key("g", "generator", "generator", "Choose the generator"),
        key(
            "o,c", "options", "options", "Set the generator's options and control codes", "generator_options"
        ),
        key("t", "template", "prompt", "Edit the prompt template, or the trigger"),
        *GROW_KEYS,
        key("m", "writer", "writer", "Choose the model that writes"),
        key("left", "span(-1)", "span", "Pick the previous word as the span", "previous_span"),
        key("right", "span(1)", "span", "Pick the next word; past the last, the whole sentence", "next_span"),
        key("shift+left,less_than_sign", "span(-1, True)", "widen", "Move the span's end left", "span_left"),
        key("shift+right,greater_than_sign", "span(1, True)", "widen",
            "Move the span's end right", "span_right"),
        key("up,k", "move(-1)", "variant", "Go to the previous variant", "previous_variant"),
        key("down,j", "move(1)", "variant", "Go to the next variant", "next_variant"),
        key("O", "order", "order", "Order by most fooling, most uncertain or most natural"),
        key("d", "dropped", "dropped", "List the dropped texts too; again to fold them", "dropped_texts"),
        key("v", "decide('valid')", "accept", "Accept the variant with its label; again to undo", "accept"),
        key("x", "decide('invalid')", "reject", "Reject the variant; again to undo", "reject"),
        key("e", "reword", "edit", "Edit the variant"),
        key("l", "relabel", "label", "Correct the variant's label"),
        key("p", "take", "take it",
            "Take the variant to the Probe screen, or to the challenge", "take_variant"),
        key("left_square_bracket", "turn(-1)", "earlier",
            "Show the sentence's earlier variants", "earlier_batch"),
        key("right_square_bracket", "turn(1)", "later", "Show the sentence's later variants", "later_batch"),
        key("N", "sentence(-1)", "sentence", "Go to the previous sentence", "generate_previous"),
        key("n", "sentence(1)", "sentence", "Go to the next sentence", "generate_next"),
        key("pageup", "scroll(-1)", "prompt", "Scroll the prompt back", "prompt_back"),
        key("pagedown", "scroll(1)", "prompt", "Scroll the prompt on", "prompt_on"),
        key("y", "copy", "copy", "Copy the variant"),
        key("escape", "back", "back", "Go back to the Probe screen", "generate_back"),
    ]  # fmt: skip
    FOOTER = (
        "generate_stop", "write", "accept", "reject", "reword", "order", "generator", "generate_back",
        "grow", "topic", "template", "next_span", "generator_options", "relabel", "take_variant",
        "writer", "copy", "save",
    )  # fmt: skip

    def __init__(self, home: WorkbenchScreen, take: Callable[[str, str], None] | None = None) -> None:
        """`take` gets a variant's text and its generator's name, in place of the Probe screen."""
        super().__init__(home)
        self._take = take
        self.controller = self.generating = self.bench.generating

    def draw_view(self) -> None:
        bench, generating = self.bench, self.generating
        if self.is_active and (download := generating.download) is not None:
            generating.download = None
            self.app.push_screen(dialogs.download_choice(bench, download))
        request, entry = generating.request, GENERATORS[generating.request.generator]
        writer = bench.setup.models.writer.rpartition("/")[2]
        by = " · server" if bench.setup.models.writer_server else f" · {writer}"
        about = (request.template and request.template.description) or entry.description
        hints = GenerateHints(
            generating.span,
            f"{'▶' if generating.is_writing else 'next:'} {request.name}{by * ('writer' in entry.needs)}",
            "Getting ready…"
            if generating.is_writing
            else f"{request.name}: {about}. Press enter to write, g for another generator, "
            "or ← → to change only a part of the sentence.",
            "The prompt appears here as it is sent. Press t to edit it.",
            "d lists them",
            " · ".join(f"{role}: {usage}" for role, usage in sorted(bench.sync.usage.items(), reverse=True)),
        )
        self.view.draw(bench.state, hints)

    def can(self, action: str, parameters: tuple[object, ...]) -> bool:
        draft = self.generating.draft
        match action:
            case "decide" | "reword" | "relabel" | "take":
                return draft is not None and draft.scored is not None
            case "order" | "move":
                return draft is not None
            case "dropped":
                return self.generating.batch is not None and bool(self.generating.batch.dropped)
            case "cancel":
                return self.bench.is_busy
            case "write" | "grow" | "topic":
                return not self.generating.is_writing
        return True

    # Moving about

    def action_move(self, places: int) -> None:
        self.act(self.generating.move, places)

    def action_span(self, direction: int, extend: bool = False) -> None:
        self.act(self.generating.move_span, direction, extend)

    def action_order(self) -> None:
        self.act(self.generating.reorder)

    def action_dropped(self) -> None:
        self.act(self.generating.toggle_dropped)

    def action_turn(self, direction: int) -> None:
        self.act(self.generating.turn, direction)

    def action_sentence(self, direction: int) -> None:
        self.bench.sentences.move_sentence(direction)
        self.act(self.generating.open)

    def on_choice_list_moved(self, message: ChoiceList.Moved) -> None:
        if message.source is self.view.variants and message.index < len(drafts := self.state.listed_drafts):
            self.act(self.generating.show, drafts[message.index].number)

    def on_panel_clicked(self, message: Panel.Clicked) -> None:
        if message.panel is self.view.texts and isinstance(message.target, int):
            self.act(self.generating.click, message.target)
        elif message.target == DROPPED:
            self.action_dropped()

    # Writing

    def action_write(self) -> None:
        """A row of plain text becomes a passage first, which `grow_shown` sees to."""
        is_for_questions = (
            self.generating.request.generator == QUESTIONS and self.bench.grower.writes_questions
        )
        self.act(self.bench.grower.grow_shown if is_for_questions else self.generating.write)

    def action_grow(self) -> None:
        """A sentence that has no label is first asked for one."""
        example, victim, draft = self.generating.example, self.state.victim, self.generating.draft
        grow = partial(self.start_writing, self.bench.grower.grow_shown)
        has_label = true_label(self.state, example)[-1:] not in ("", "?")
        if has_label or (draft and draft.is_kept) or victim is None or not victim.task.has_classes:
            grow()
        else:
            self.app.push_screen(class_dialog("The sentence's right label", victim.task, "", grow))

    def action_generator(self) -> None:
        self.app.push_screen(dialogs.generator_choice(self.generating))

    def action_options(self) -> None:
        self.app.push_screen(dialogs.generator_form(self.generating))

    def action_template(self) -> None:
        """A generator that fills masks has no template, and its trigger is among its options."""
        if template := self.generating.request.template:
            self.app.push_screen(dialogs.TemplateEditor(self.generating, template))
        else:
            self.action_options()

    def action_writer(self) -> None:
        self.app.push_screen(writer_form(self.bench))

    # Deciding

    def action_decide(self, verdict: Opinion) -> None:
        self.act(self.generating.decide, verdict)

    def action_reword(self) -> None:
        if (batch := self.generating.batch) and (draft := self.generating.draft):
            self.generating.show(draft.number)  # so that a later variant cannot take its place
            note = "It is scored and judged again."
            note += " The old wording stays on the Review screen." * bool(draft.finding)
            form = question(
                "Edit the variant", self.generating.reword, batch.variant(draft).text, note, select=False
            )
            self.app.push_screen(form.add_class("-low"))

    def action_relabel(self) -> None:
        self.act(self._ask_for_a_label)

    def _ask_for_a_label(self) -> None:
        if (batch := self.generating.batch) and (draft := self.generating.draft):
            self.generating.show(draft.number)
            title, task = "The variant's right label", batch.model.task
            if batch.is_of_questions and draft.scored:
                about = batch.row(draft), draft.scored.prediction
                dialog = label_dialog("The question's right answer", task, *about, self.generating.relabel)
            else:
                dialog = class_dialog(title, task, batch.label_of(draft), self.generating.relabel)
            self.app.push_screen(dialog.add_class("-low"))

    def action_take(self) -> None:
        if self._take and (batch := self.generating.batch) and (draft := self.generating.draft):
            self._take(batch.variant(draft).text, batch.request.name)
            self.action_back()
        elif (batch := self.generating.batch) and batch.is_of_new_texts and (draft := self.generating.draft):
            label = None if batch.is_model_labelled(draft) else batch.label_of(draft)
            if self.act(self.bench.sentences.add_or_select, Example("", batch.variant(draft).fields, label)):
                self.action_back()
        elif self.act(self.generating.take):
            self.action_back()
