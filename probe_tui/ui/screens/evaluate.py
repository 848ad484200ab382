"""The Evaluate screen: evaluates a model, compares two, or audits the data."""

from functools import partial
from pathlib import Path

from probe_tui.ui import keys
from probe_tui.ui.dialogs.base import Choice, ChoiceOption, FormDialog
from probe_tui.ui.dialogs.open_data import OpenData
from probe_tui.ui.keys import key
from probe_tui.ui.screens.workbench import SecondaryScreen, WorkbenchScreen
from probe_tui.ui.views.evaluate import EvaluateView
from probe_tui.ui.widgets.choice_list import ChoiceList
from probe_tui.ui.widgets.panel import Panel

_HINTS = {
    "evaluate": "Press enter to score the model on the labelled rows. Each file that you open is shown "
    "beside the first.",
    "compare": "Pin a second model with P, then press enter to compare the two on the labelled rows.",
    "audit": "Press enter to look for duplicates, conflicting labels and words that give the label away.",
}


class EvaluateScreen(SecondaryScreen):
    VIEW = EvaluateView
    view: EvaluateView
    KEYS = [
        key("enter", "start", "run", "Evaluate, compare or audit, on the open files", "evaluate_start"),
        key("r", "run", "run again", "Run it again", "evaluate_run"),
        key("s,ctrl+c", "cancel", "stop", "Stop it", "evaluate_stop"),
        key("up,k", "move(-1, 0)", "line", "Go up a line", "evaluate_up"),
        key("down,j", "move(1, 0)", "line", "Go down a line", "evaluate_down"),
        key("left", "move(0, -1)", "section", "Go to the previous cell or section", "evaluate_left"),
        key("right", "move(0, 1)", "section", "Go to the next cell or section", "evaluate_right"),
        key("enter,p", "open_rows", "its rows", "List its rows on the Probe screen"),
        key("plus,equals_sign", "weigh(1)", "heavier", "Give the metric more weight in Dynascore", "heavier"),
        key("minus", "weigh(-1)", "lighter", "Give the metric less weight in Dynascore", "lighter"),
        key("w", "page", "switch", "Switch between evaluate, compare and audit", "evaluate_page"),
        key("o,c", "options", "options", "Give training data, or metrics of your own", "evaluate_options"),
        key("b", "slice", "slice by", "Give the figures for each value of a column", "evaluate_slice"),
        key("l", "labels", "map labels", "Map a file's labels to the model's classes", "evaluate_labels"),
        keys.PIN,
        key("pageup", "scroll(-1)", "scroll", "Scroll the details back", "evaluate_scroll_back"),
        key("pagedown", "scroll(1)", "scroll", "Scroll the details on", "evaluate_scroll_on"),
        key("y", "copy", "copy", "Copy the table, for a spreadsheet", "evaluate_copy"),
        key("escape", "back", "back", "Go back to the Probe screen", "evaluate_back"),
    ]
    FOOTER = (
        "evaluate_stop", "evaluate_labels", "evaluate_start", "open_rows", "heavier", "lighter",
        "evaluate_right", "evaluate_slice", "evaluate_page", "evaluate_back", "evaluate_run",
        "evaluate_options", "export", "pin", "evaluate_copy", "open", "save",
    )  # fmt: skip

    def __init__(self, home: WorkbenchScreen) -> None:
        super().__init__(home)
        self.controller = self.evaluator = self.bench.evaluator

    def footer(self) -> tuple[str, ...]:
        is_first_run = self.can("start", ())
        return tuple(name for name in self.FOOTER if not (is_first_run and name == "evaluate_run"))

    def draw_view(self) -> None:
        hint = _HINTS.get(self.evaluator.view.page or "", "")
        if self.evaluator.is_running:
            hint = str(self.bench.sync.progress.get("evaluate") or "Starting…")
        elif not self.bench.row_store.rows:
            hint = "Open a labelled file with ctrl+o. It needs a column of texts and a column of labels."
        elif (unusable := self.evaluator.unusable) is not None:
            example = f", as in {unusable.label_map}" * bool(unusable.label_map)
            hint = f"{unusable.cause} Press l to pick the column of labels, or to map them{example}."
        elif self.can("slice", ()):
            hint += " Press b to slice the figures by a column."
        self.view.draw(self.state, hint)

    def can(self, action: str, parameters: tuple[object, ...]) -> bool:
        state = self.state
        match action:
            case "cancel":
                return self.evaluator.is_running
            case "start":
                return not self.evaluator.is_running and state.section is None and not self.evaluator.unusable
            case "labels":
                return self.evaluator.unusable is not None
            case "slice":
                is_ready = not self.evaluator.is_running and not self.evaluator.unusable
                return is_ready and self.evaluator.view.page == "evaluate" and bool(self.evaluator.columns)
            case "run":
                return not self.evaluator.is_running
            case "open_rows":
                return bool(state.item and state.item.ids)
            case "weigh":
                return self.evaluator.weighed_metric is not None
            case "move":
                return state.report is not None
        return True

    def action_run(self) -> None:
        self.act(self.evaluator.run)

    action_start = action_run

    def action_page(self) -> None:
        self.act(self.evaluator.turn_page)

    def action_move(self, lines: int, across: int) -> None:
        self.act(self.evaluator.move, lines, across)

    def action_weigh(self, change: int) -> None:
        self.act(self.evaluator.weigh, change)

    def action_open_rows(self) -> None:
        if self.check_action("open_rows", ()) and self.act(self.bench.sentences.list_report_item):
            self.action_back()

    def action_slice(self) -> None:
        evaluator = self.evaluator
        options: list[ChoiceOption] = [
            (f"{'✔' if name in evaluator.slices else ' '} {name}", "", partial(evaluator.toggle_slice, name))
            for name in dict.fromkeys([*evaluator.columns, *evaluator.slices])
        ]
        self.app.push_screen(Choice("Slice by a column, or stop doing so", options))

    def action_labels(self) -> None:
        if (unusable := self.evaluator.unusable) is not None:
            choices = unusable.file.columns | (
                {"label_map": unusable.label_map} if unusable.label_map else {}
            )
            add = partial(self.act, self.bench.sentences.add_file)
            self.app.push_screen(OpenData(Path(unusable.file.path), add, choices))

    def action_options(self) -> None:
        setup = self.bench.setup
        fields = {
            "The model's training data": setup.files.get("--train", ""),
            "Your own metrics, as FILE.py:NAME or FOLDER, with commas between": ", ".join(setup.metrics),
        }

        def accept(answers: dict[str, str]) -> None:
            self.evaluator.set_up(*(answer.strip() for answer in answers.values()))
            self.evaluator.run()

        self.app.push_screen(FormDialog("Evaluate", fields, accept))

    def on_choice_list_moved(self, message: ChoiceList.Moved) -> None:
        section, view = self.state.section, self.evaluator.view
        if message.source is self.view.table and section is not None and not section.across:
            self.act(self.evaluator.point_at, view.section, message.index)

    def on_choice_list_chosen(self) -> None:
        self.action_open_rows()

    def on_panel_clicked(self, message: Panel.Clicked) -> None:
        if message.panel in (self.view.sections, self.view.table):
            self.act(self.evaluator.point_at, *map(int, str(message.target).split(",")))
