"""The Generate screen at work: keys pick a span, ask for variants, and decide on them."""

from collections.abc import Callable
from functools import partial

from probe_tui.core.events import Opinion
from probe_tui.core.generation import GENERATORS
from probe_tui.ui import clipboard, keys
from probe_tui.ui.dialogs import generators as dialogs
from probe_tui.ui.dialogs.base import Choice, question
from probe_tui.ui.dialogs.models import writer_form
from probe_tui.ui.screens.bench import BenchScreen
from probe_tui.ui.screens.side import SideScreen
from probe_tui.ui.views.generate import Hints, draw_generate
from probe_tui.ui.widgets.choice_list import ChoiceList
from probe_tui.ui.widgets.panel import Panel


class GenerateScreen(SideScreen):
    KEYS = keys.GENERATE
    BINDINGS = [*keys.listed(KEYS)]
    TAB = "Generate"
    DEFAULT_CLASSES = "-generating"
    FOOTER = (
        "generate_stop", "write", "accept", "reject", "reword", "order", "generator", "generate_back",
        "template", "next_span", "generator_options", "relabel", "take_variant", "writer", "copy", "save",
    )  # fmt: skip

    def __init__(self, home: BenchScreen, take: Callable[[str, str], None] | None = None) -> None:
        """`take` gets a variant's text and its generator's name, in place of the Probe screen."""
        super().__init__(home)
        self._take = take
        self.studio = self.bench.studio
        self.candidates.always_marked = True

    def draw_panels(self) -> None:
        bench, studio = self.bench, self.studio
        if self.is_active and (download := studio.download) is not None:
            studio.download = None
            self.app.push_screen(dialogs.download_choice(self, download))
        commission, entry = studio.commission, GENERATORS[studio.commission.generator]
        writer = bench.setup.models.writer.rpartition("/")[2]
        by = " · server" if bench.setup.models.writer_server else f" · {writer}"
        about = (commission.template and commission.template.description) or entry.description
        hints = Hints(
            studio.span,
            f"{'▶' if studio.is_writing else 'next:'} {commission.name}{by * ('writer' in entry.needs)}",
            "Getting ready…"
            if studio.is_writing
            else f"{commission.name}: {about}. Press enter to write, g for another generator, "
            "or ← → to change only a part of the sentence.",
            "The prompt appears here as it is sent. Press t to edit it.",
        )
        draw_generate(self, bench.state, hints)

    def can(self, action: str, parameters: tuple[object, ...]) -> bool:
        draft = self.studio.draft
        match action:
            case "decide" | "reword" | "relabel" | "take" | "copy":
                return draft is not None and draft.scored is not None
            case "order" | "move":
                return draft is not None
            case "cancel":
                return self.bench.is_busy
            case "write":
                return not self.studio.is_writing
        return True

    # Moving about

    def record_leaving(self) -> None:
        self.studio.close()

    def action_move(self, places: int) -> None:
        self.act(self.studio.move, places)

    def action_span(self, direction: int, extend: bool = False) -> None:
        self.act(self.studio.move_span, direction, extend)

    def action_order(self) -> None:
        self.act(self.studio.reorder)

    def action_turn(self, direction: int) -> None:
        self.act(self.studio.turn, direction)

    def action_sentence(self, direction: int) -> None:
        self.bench.sentences.move_sentence(direction)
        self.act(self.studio.open)

    def action_scroll_prompt(self, pages: int) -> None:
        self.neighbours.scroll_pages(pages)

    def on_choice_list_moved(self, message: ChoiceList.Moved) -> None:
        if message.source is self.candidates and (batch := self.studio.batch) is not None:
            self.act(self.studio.show, batch.ordered(self.bench.state.browsed.order)[message.index].number)

    def on_panel_clicked(self, message: Panel.Clicked) -> None:
        if message.panel is self.sentence and isinstance(message.target, int):
            self.act(self.studio.click, message.target)

    # Writing

    def action_write(self) -> None:
        self.act(self.studio.write)

    def action_generator(self) -> None:
        self.app.push_screen(dialogs.generator_choice(self))

    def action_options(self) -> None:
        self.app.push_screen(dialogs.generator_form(self.studio))

    def action_template(self) -> None:
        """A generator that fills masks has no template, and its trigger is among its options."""
        if template := self.studio.commission.template:
            self.app.push_screen(dialogs.TemplateEditor(self.studio, template))
        else:
            self.action_options()

    def action_writer(self) -> None:
        self.app.push_screen(writer_form(self.bench))

    # Deciding

    def action_decide(self, verdict: Opinion) -> None:
        self.act(self.studio.decide, verdict)

    def action_reword(self) -> None:
        if (batch := self.studio.batch) and (draft := self.studio.draft):
            self.studio.show(draft.number)  # so that a later variant cannot take its place
            note = "It is scored and judged again."
            note += " The old wording stays on the Review screen." * bool(draft.finding)
            form = question(
                "Edit the variant", self.studio.reword, batch.variant(draft).text, note, select=False
            )
            self.app.push_screen(form.add_class("-low"))

    def action_relabel(self) -> None:
        if (batch := self.studio.batch) and (draft := self.studio.draft):
            if not self.act(batch.model.need_classes, "Correcting a label", "Reject the variant with x."):
                return
            self.studio.show(draft.number)
            labels, now = batch.model.labels, batch.label_of(draft)
            options = [(label, "", partial(self.act, self.studio.relabel, label)) for label in labels]
            first = labels.index(now) if now in labels else 0
            self.app.push_screen(
                Choice("The variant's right label", options, first, "123456789").add_class("-low")
            )

    def action_take(self) -> None:
        if self._take and (batch := self.studio.batch) and (draft := self.studio.draft):
            self._take(batch.variant(draft).text, batch.commission.name)
            self.action_back()
        elif self.act(self.studio.take):
            self.action_back()

    def action_copy(self) -> None:
        if (batch := self.studio.batch) and (draft := self.studio.draft):
            clipboard.copy(self.app, batch.variant(draft).text)
