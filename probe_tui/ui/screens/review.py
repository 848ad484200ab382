"""The Review screen: a person gives each finding a verdict, ratings, a label, a new wording or a note."""

from functools import partial

from probe_tui.core.rule import Rule
from probe_tui.protocol.events import Opinion
from probe_tui.session.finding import Finding, WrittenRow
from probe_tui.ui import keys
from probe_tui.ui.dialogs.base import Choice, Dialog, FormDialog, question
from probe_tui.ui.dialogs.labels import class_dialog, label_dialog
from probe_tui.ui.keys import key
from probe_tui.ui.review_queue import ReviewQueue
from probe_tui.ui.screens import status
from probe_tui.ui.screens.growing import GROW_KEYS, GrowingScreen
from probe_tui.ui.screens.workbench import WorkbenchScreen
from probe_tui.ui.views.review import ReviewView
from probe_tui.ui.widgets.choice_list import ChoiceList
from probe_tui.ui.widgets.panel import Panel
from probe_tui.util.errors import ProbeError

_SCALES = {
    "plausibility": ("Nobody would say it", "Strained", "Possible", "Natural", "As natural as the original"),
    "grammar": ("Unreadable", "Badly broken", "One clear mistake", "A little awkward", "Faultless"),
}


class ReviewScreen(GrowingScreen):
    AUTO_FOCUS = "#difference"
    VIEW = ReviewView
    view: ReviewView
    KEYS = [
        *keys.VERDICTS,
        key("d", "verdict('unsure')", "unsure", "Mark the finding as unsure", "unsure"),
        key("V", "settle('valid')", "all real", "Confirm the whole weakness or cause", "group_valid"),
        key(
            "X", "settle('invalid')", "all no bug", "Call the whole weakness or cause no bug", "group_invalid"
        ),
        key("up,k", "move(-1)", "flip", "Go to the previous finding", "previous_flip"),
        key("down,j", "move(1)", "flip", "Go to the next finding", "next_flip"),
        key("home", "move(-1000000000)", "first", "Go to the first finding", "first_flip"),
        key("end", "move(1000000000)", "last", "Go to the last finding", "last_flip"),
        key("left", "scroll_judge(-3)", "reasons", "Scroll the judge's reasons back", "reasons_back"),
        key("right", "scroll_judge(3)", "reasons", "Scroll the judge's reasons on", "reasons_on"),
        key("p", "rate('plausibility')", "plausibility", "Rate its plausibility from 1 to 5", "plausibility"),
        key("g", "rate('grammar')", "grammar", "Rate its grammar from 1 to 5", "grammar"),
        key("l", "label", "label", "Correct the label"),
        key("e", "mend", "mend", "Mend the wording"),
        key("n,t", "note", "note", "Add a note or tags"),
        key("u,ctrl+z", "undo", "undo", "Undo the last change to a review", "review_undo"),
        key("a", "try_on_all", "try on all", "Try the cause as a rule on every sentence"),
        key("s,ctrl+c", "cancel", "stop", "Stop the attacks, and a rule being tried", "review_cancel"),
        key("y", "copy", "copy", "Copy the changed text"),
        key("enter", "open_sentence", "sentence", "Go to its sentence on the Probe screen"),
        *GROW_KEYS,
        key("T", "keep_findings", "make test", "Add the confirmed findings to your own suite"),
        key("R", "keep_rule", "rule test", "Add the cause, as a rule, to your own suite", "review_keep_rule"),
        key("escape,f4", "back", "back", "Go back to the Probe screen", "review_back"),
    ]
    FOOTER = (
        "review_cancel", "valid", "invalid", "unsure", "group_valid", "group_invalid", "keep_findings",
        "export", "review_undo", "review_back", "grow", "mend", "try_on_all", "next_flip", "open_sentence",
        "copy", "save", "label", "note", "plausibility", "grammar",
    )  # fmt: skip

    def __init__(self, home: WorkbenchScreen) -> None:
        super().__init__(home)
        self.controller = self.reviewer = self.bench.reviewer
        self.view.difference.can_focus = True

    @property
    def queue(self) -> ReviewQueue:
        self.view.queue.update(self.state)
        return self.view.queue

    @property
    def finding(self) -> Finding:
        return self.state.findings[self.state.under_review or ""]

    def footer(self) -> tuple[str, ...]:
        if self.state.under_review is None or self.finding.is_flip:
            return self.FOOTER
        order = dict.fromkeys((*self.FOOTER[:4], "label", *self.FOOTER))
        return tuple(each for each in order if each not in ("mend", "try_on_all"))

    def draw_view(self) -> None:
        if self.state.under_review is None:
            self.reviewer.show(self.queue.first_to_show())
        self.view.draw(self.state, status.unjudged(self.bench), live=True)

    def can(self, action: str, parameters: tuple[object, ...]) -> bool:
        bench = self.bench
        match action:
            case "back" | "topic":
                return True
            case "undo":
                return bench.reviewer.can_undo
            case "cancel":
                return bench.is_busy or bench.scanner.is_running
            case "settle" if bench.state.under_review is not None:
                return bool(self.finding.weakness) or len(self.queue.bug_of(self.finding.id).findings) > 1
        return bench.state.under_review is not None

    def action_go_to(self, name: str) -> None:
        if name == "Explain" and self.state.under_review is not None:
            if not isinstance(self.finding, WrittenRow):
                self.act(self.reviewer.make_current, self.finding.id)
            self._select_sentence()
        super().action_go_to(name)

    def _select_sentence(self) -> None:
        if isinstance(self.finding, WrittenRow):
            self.act(self.bench.grower.open_text, self.finding)
        else:
            self.bench.sentences.select(self.finding.variant.example.id)

    def action_grow(self) -> None:
        self.start_writing(self.bench.grower.grow_findings, [self.finding])

    def action_move(self, places: int) -> None:
        self.act(self.reviewer.show, self.queue.moved(self.finding.id, places))

    def action_scroll_judge(self, lines: int) -> None:
        self.view.judge.scroll_relative(y=lines, animate=False)

    def action_open_sentence(self) -> None:
        self._select_sentence()
        self.action_back()

    def on_choice_list_moved(self, message: ChoiceList.Moved) -> None:
        self.act(self.reviewer.show, self.queue.at_line(message.index))

    def on_choice_list_chosen(self) -> None:
        self.action_open_sentence()

    async def on_panel_clicked(self, message: Panel.Clicked) -> None:  # type: ignore[override]
        if message.panel in (self.view.judge, self.view.review):
            await self.run_action(str(message.target))

    def action_verdict(self, verdict: str) -> None:
        current, reviewer = self.finding.id, self.reviewer
        is_new = self.finding.review.verdict is None
        reviewer.amend(current, verdict=verdict)
        if (following := self.queue.next_without_verdict(current)) is None:
            following = self.queue.moved(current, 1)
            if is_new or following == current:
                tally = self.state.tally
                self.notify(f"Every {'finding' if tally.wrong else 'flip'} has a verdict: {tally}.")
            following = current if is_new else following
        self.act(reviewer.show, following)

    def action_settle(self, verdict: Opinion) -> None:
        current = self.finding.id
        group = [current, *(each.id for each in self.queue.bug_of(current).findings if each.id != current)]
        self.reviewer.settle_group(group, verdict)
        self.act(self.reviewer.show, self.queue.next_without_verdict(current) or current)

    def action_undo(self) -> None:
        self.act(self.reviewer.show, self.reviewer.undo() or self.state.under_review)

    def action_rate(self, scale: str) -> None:
        rate = partial(self.action_set_rating, scale)
        options = [(name, "", partial(rate, rating)) for rating, name in enumerate(_SCALES[scale], 1)]
        options.append(("No rating", "", partial(rate, None)))
        first = (getattr(self.finding.review, scale) or 3) - 1
        self._ask_below(Choice(scale.capitalize(), options, first, digits="123450"))

    def action_set_rating(self, scale: str, rating: int | None) -> None:
        self.act(partial(self.reviewer.amend, self.finding.id, **{scale: rating}))

    def _ask_below(self, dialog: Dialog) -> None:
        """The dialog opens low on the screen, so that the flip stays in sight."""
        self.app.push_screen(dialog.add_class("-low"))

    def action_label(self) -> None:
        finding = self.finding
        if not finding.is_flip:
            self.act(self._ask_for_the_label_of_a_row, finding)
        else:
            self.act(self._ask_for_the_label_of_a_flip, finding)

    def _ask_for_the_label_of_a_flip(self, finding: Finding) -> None:
        remarks = {
            finding.predicted: "The model's answer, so it would be no failure.",
            finding.presumed_label: "What it was written as." if finding.meant else "The original's.",
        }
        correct = partial(self.reviewer.correct_label, finding.id)
        title = "The right label for the changed text"
        self._ask_below(class_dialog(title, finding.model.task, finding.label, correct, remarks))

    def _ask_for_the_label_of_a_row(self, row: Finding) -> None:
        correct = partial(self.reviewer.correct_label, row.id)
        self._ask_below(
            label_dialog("The row's right label", row.model.task, row.labelled, row.after, correct)
        )

    def action_mend(self) -> None:
        finding = self.finding
        if not finding.is_flip:
            self.notify("This row has no edit to mend. To edit it, press enter.", severity="warning")
            return
        mend = partial(self.reviewer.mend, finding.id)
        note = "It is scored and judged again, and takes this flip's place."
        self._ask_below(question("Mend the wording", mend, finding.variant.text, note, select=False))

    def action_note(self) -> None:
        finding = self.finding
        fields = {"Note": finding.review.note, "Tags, with commas between": ", ".join(finding.review.tags)}
        annotate = partial(self.reviewer.annotate, finding.id)
        self._ask_below(
            FormDialog("Note and tags", fields, lambda answers: annotate(*answers.values()), select=False)
        )

    def _cause(self) -> Rule:
        finding = self.finding
        if not finding.is_flip:
            raise ProbeError(
                "This row has no edit to make a rule of.", "To keep it as a test, press v and T."
            )
        if (rule := self.queue.bug_of(finding.id).rule_of(finding)) is None:
            raise ProbeError("This change makes no rule.", "Pick a flip that changes or adds a word.")
        return rule

    def action_try_on_all(self) -> None:
        def try_cause(finding: Finding) -> None:
            self.reviewer.require_its_model(finding)
            self.bench.rules.try_on_all(self._cause(), finding.variant)

        self.act(try_cause, self.finding)

    def action_keep_rule(self) -> None:
        self.act(lambda: self.bench.tester.keep_rule(self._cause(), self.finding.variant.example))
