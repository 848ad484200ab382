"""The Scan screen: runs a scan, and follows up the weaknesses that it finds."""

from functools import partial

from probe_tui.protocol.events import Opinion
from probe_tui.ui import keys
from probe_tui.ui.dialogs.save import training_rows_form
from probe_tui.ui.dialogs.scan import scan_form
from probe_tui.ui.keys import key
from probe_tui.ui.screens import status
from probe_tui.ui.screens.growing import GROW_KEYS, GrowingScreen
from probe_tui.ui.screens.workbench import WorkbenchScreen
from probe_tui.ui.views.scan import ScanView
from probe_tui.ui.widgets.choice_list import ChoiceList
from probe_tui.util.numbers import counted


class ScanScreen(GrowingScreen):
    VIEW = ScanView
    view: ScanView
    KEYS = [
        key("enter", "start", "scan", "Scan the sentences for weaknesses", "scan_start"),
        key("s,ctrl+c", "cancel", "stop", "Stop the scan", "scan_stop"),
        key("r", "resume", "resume", "Go on with the scan from where it ended", "scan_resume"),
        key("o", "options", "new scan", "Choose the budget and the threat, and start again", "scan_options"),
        key("up,k", "move(-1)", "move", "Go to the previous weakness, or example", "scan_up"),
        key("down,j", "move(1)", "move", "Go to the next weakness, or example", "scan_down"),
        key("home", "move(-1000000000)", "first", "Go to the first of them", "scan_first"),
        key("end", "move(1000000000)", "last", "Go to the last of them", "scan_last"),
        key("enter", "open_examples", "examples", "Go through the weakness's examples", "scan_examples"),
        key("escape", "close_examples", "close", "Go back to the weaknesses", "scan_close"),
        key("p", "take('Probe')", "probe it", "Take the example to the Probe screen", "scan_probe"),
        key("e", "take('Explain')", "explain it", "Take the example to the Explain screen", "scan_explain"),
        key("v", "settle('valid')", "real", "Mark the weakness as real, with its examples", "scan_real"),
        key(
            "x", "settle('invalid')", "not a bug", "Mark it as not a bug, with its examples", "scan_not_a_bug"
        ),
        *keys.VERDICTS,
        key(
            "u,ctrl+z",
            "take_back",
            "undo",
            "Take the weakness's verdict back, or undo an example's",
            "scan_undo",
        ),
        key("T", "keep", "make test", "Add the weakness's examples to your own suite", "scan_keep"),
        *GROW_KEYS,
        key("w", "write_rows", "training rows", "Export its examples as training rows", "scan_rows"),
        key("pageup", "scroll(-1)", "scroll", "Scroll the details back", "scan_scroll_back"),
        key("pagedown", "scroll(1)", "scroll", "Scroll the details on", "scan_scroll_on"),
        key("y", "copy", "copy", "Copy the weakness, or the open example's text", "scan_copy"),
        key("escape", "back", "back", "Go back to the Probe screen", "scan_back"),
    ]
    FOOTER = (
        "scan_stop", "scan_start", "scan_examples", "scan_close", "scan_probe", "scan_real", "scan_not_a_bug",
        "valid", "invalid", "scan_undo", "scan_keep", "export", "grow", "scan_explain", "scan_rows",
        "scan_resume", "scan_options", "scan_copy", "scan_back",
    )  # fmt: skip

    def __init__(self, home: WorkbenchScreen) -> None:
        super().__init__(home)
        self.controller = self.scanner = self.bench.scanner

    def footer(self) -> tuple[str, ...]:
        if self.state.scan is not None:
            return self.FOOTER
        return tuple(name for name in (*self.FOOTER, "open") if name != "export")

    def draw_view(self) -> None:
        self.view.draw(self.state, self._empty(), self._hint())

    def _empty(self) -> str:
        bench, scanner = self.bench, self.scanner
        if scanner.is_running:
            return status.activity(bench) or "Weaknesses appear here as they are found. Press s to stop."
        if bench.sync.model_problem is not None:
            return f"{bench.sync.model_problem} Press f2 to choose a model."
        if not scanner.has_rows:
            return "Open a file of texts with ctrl+o, and then press enter to scan the model on them."
        if scanner.can_resume:
            return "Press r to go on, or o for a new scan."
        rows, source = scanner.source()
        return (
            f"Press enter to scan the model on {counted(len(rows), 'row')} of {source}, for up to "
            f"{scanner.config.max_seconds:,g} s. Press o for options."
        )

    def _hint(self) -> str:
        scan, scanner = self.state.scan, self.scanner
        if scan is None or scan.end is None or scanner.is_running:
            return ""
        if not scanner.is_of_this_model:
            return "This scan is of another model or goal. Press o to scan this one."
        if scan.end.outcome == "done":
            return ""
        return "There may be more to find. Press r to go on."

    def can(self, action: str, parameters: tuple[object, ...]) -> bool:
        state, scanner = self.state, self.scanner
        weakness, example = state.shown_weakness, state.shown_scan_example
        is_open = state.scan_view.example is not None and example is not None
        match action:
            case "cancel":
                return scanner.is_running
            case "start":
                return weakness is None and scanner.can_start and not scanner.can_resume
            case "options":
                return scanner.can_start
            case "resume":
                return scanner.can_resume
            case "move":
                return weakness is not None
            case "open_examples":
                return example is not None and not is_open
            case "close_examples":
                return is_open
            case "back":
                return not is_open
            case "take" | "grow":
                return example is not None
            case "keep" | "write_rows":
                return scanner.has_real_examples
            case "settle":
                is_claimed = weakness is not None and weakness.status != "held"
                return is_claimed and not is_open and scanner.verdict != parameters[0]
            case "verdict":
                return is_open
            case "take_back" if is_open and example is not None:
                return self.bench.reviewer.last_changed() == example.id and not example.review.for_group
            case "take_back":
                return scanner.verdict is not None
        return True

    def action_start(self) -> None:
        self.act(self.scanner.start)

    def action_cancel(self) -> None:
        self.act(self.bench.stop_scan)

    def action_resume(self) -> None:
        self.act(self.scanner.resume)

    def action_options(self) -> None:
        self.app.push_screen(scan_form(self.scanner))

    def action_move(self, lines: int) -> None:
        self.act(self.scanner.move, lines)

    def action_open_examples(self) -> None:
        self.act(self.scanner.point_at_example, 0)

    def action_close_examples(self) -> None:
        self.act(self.scanner.point_at_example, None)

    def action_take(self, screen: str) -> None:
        if self.act(self.scanner.take_example):
            self.home.call_later(self.home.focus_sentence)
            super().action_go_to(screen)

    def action_go_to(self, name: str) -> None:
        """Review opens at the weakness."""
        if name == "Review" and self.is_active and (example := self.state.shown_scan_example) is not None:
            self.bench.reviewer.show(example.id)
        super().action_go_to(name)

    def action_settle(self, verdict: Opinion) -> None:
        self.act(self.scanner.give_verdict, verdict)

    def action_verdict(self, verdict: Opinion) -> None:
        if (example := self.state.shown_scan_example) is not None:
            self.act(partial(self.bench.reviewer.amend, example.id, verdict=verdict))

    def action_take_back(self) -> None:
        if self.state.scan_view.example is None:
            self.act(self.scanner.give_verdict, None)
        else:
            self.act(self.bench.reviewer.undo)

    def action_keep(self) -> None:
        self.act(self.bench.tester.keep_weakness, self.state.shown_weakness)

    def action_grow(self) -> None:
        """From the open example, or else from all those of the weakness."""
        state = self.state
        examples = state.scan_examples if state.scan_view.example is None else [state.shown_scan_example]
        self.start_writing(self.bench.grower.grow_findings, examples)

    def action_write_rows(self) -> None:
        if (weakness := self.state.shown_weakness) is not None:
            self.app.push_screen(training_rows_form(self.app, self.bench, weakness))

    def on_choice_list_moved(self, message: ChoiceList.Moved) -> None:
        is_example = message.source is self.view.examples
        self.act(self.scanner.point_at_example if is_example else self.scanner.point_at, message.index)

    def on_choice_list_chosen(self, message: ChoiceList.Chosen) -> None:
        self.action_take("Probe") if message.source is self.view.examples else self.action_open_examples()
