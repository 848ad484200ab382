"""The base of the screens from which new texts are started: Review, Scan and Generate."""

from collections.abc import Callable

from probe_tui.ui.dialogs.base import FormDialog
from probe_tui.ui.keys import key
from probe_tui.ui.screens.workbench import SecondaryScreen

GROW_KEYS = (
    key("ctrl+g", "grow", "grow", "Grow this failure: write new texts of the same kind"),
    key("ctrl+t", "topic", "topic", "Write texts to test on a topic that you type"),
)
_FEW_LABELS = 6


class GrowingScreen(SecondaryScreen):
    def start_writing(self, start: Callable[..., object], *arguments: object) -> None:
        if self.act(start, *arguments):
            self._show_the_texts()

    def _show_the_texts(self) -> None:
        if self.tab == "Generate":
            self.act(self.bench.generating.open)
        else:
            self.action_go_to("Generate")

    def action_topic(self) -> None:
        started: list[bool] = []
        grower = self.bench.grower

        def accept(answers: dict[str, str]) -> None:
            (grower.ask_about if len(answers) == 1 else grower.write_on)(*answers.values())
            started.append(True)

        def closed(_: None) -> None:
            if started:
                self.call_later(self._show_the_texts)

        if grower.writes_questions:
            note = "A second reader checks each answer. They are model-labelled until you accept them."
            self.app.push_screen(
                FormDialog("Write questions on a passage", {"Passage": ""}, accept, note), closed
            )
            return
        fields = {"Topic, such as: complaints about delivery, politely worded": "", self._label_prompt(): ""}
        note = "Without a label, a helper model gives each text one. Either way they are model-labelled."
        form = FormDialog("Write texts on a topic", fields, accept, note)
        self.app.push_screen(form, closed)

    def _label_prompt(self) -> str:
        victim = self.state.victim
        labels = victim.task.possible_labels(self.state.typed()) if victim else ()
        return "Their label, if you know it" + f" ({', '.join(labels)})" * (0 < len(labels) <= _FEW_LABELS)
