"""The form of a scan's options."""

from probe_tui.catalogue.scan_config import make_scan_config
from probe_tui.ui.dialogs.base import FormDialog
from probe_tui.util.errors import ProbeError
from probe_tui.util.numbers import counted
from probe_tui.workbench.controllers.scan import ScanController


def scan_form(scanner: ScanController) -> FormDialog:
    now, (rows, source) = scanner.config, scanner.source()

    def accept(answers: dict[str, str]) -> None:
        seconds, queries, threat, judge, subject, seed, loop = map(str.strip, answers.values())
        try:
            most_seconds, most_queries, number = float(seconds), int(queries) if queries else None, int(seed)
        except ValueError as error:
            raise ProbeError("A limit or the seed is not a number.", "Write it in digits.") from error
        if judge.lower() not in ("yes", "no"):
            raise ProbeError("The judge is either asked or not.", "Write yes or no.")
        if loop.lower() not in ("yes", "no"):
            raise ProbeError("The loop is either used or not.", "Write yes or no.")
        judges, loops = judge.lower() == "yes", loop.lower() == "yes"
        scanner.config = make_scan_config(
            most_seconds, most_queries, threat or None, judges, subject or None, number, loops
        )
        scanner.start()

    fields = {
        "Most seconds": f"{now.max_seconds:g}",
        "Most queries, or empty for no limit": str(now.max_queries or ""),
        "The threat: natural or evasion. If empty, a filter gets both": now.threat or "",
        "Count only the flips that the judge calls valid: yes or no": "yes" if now.judge else "no",
        "The task, such as topics, if the model's classes do not say": now.subject or "",
        "Seed": str(now.seed),
        "Have a language model reword the rows that hold: yes or no": "yes" if now.loop else "no",
    }
    note = "It takes the place of any scan on screen, whose examples and verdicts stay."
    return FormDialog(f"Scan {counted(len(rows), 'row')} of {source}", fields, accept, note)
