"""The Probe screen at work: keys and clicks become calls on the workbench."""

import re
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.widgets import Input, Label

from probe_tui.core.example import LETTERS, Example, text_fields
from probe_tui.core.visible import counted, visible
from probe_tui.data.read import Columns, Dataset
from probe_tui.data.sample import sample_examples
from probe_tui.engine.workbench import Workbench
from probe_tui.ui import clipboard, keys
from probe_tui.ui.live_view import live_view
from probe_tui.ui.screens import dialogs, list_dialogs, recipe_dialogs
from probe_tui.ui.screens.bench import BenchScreen
from probe_tui.ui.screens.open_data import open_data
from probe_tui.ui.screens.probe import ProbeScreen, View, current_neighbours
from probe_tui.ui.widgets.choice_list import ChoiceList
from probe_tui.ui.widgets.panel import Panel
from probe_tui.ui.widgets.text_input import TextInput

# The engine's news is gathered for this long, so that a fast search cannot crowd out the keys.
NEWS_INTERVAL = 0.03
PAIR_PROMPTS = ("Type the first text (the premise)…", "Type the second text, the one to attack…")


class LiveScreen(ProbeScreen, BenchScreen):
    BINDINGS = keys.LIVE
    AUTO_FOCUS = "#line-0"

    class News(Message):
        pass

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.inputs = [TextInput(text, id=f"line-{line}") for line, text in enumerate(bench.state.lines)]
        self._news_is_due = False
        self._victim_key: str | None = None

    def compose_controls(self) -> ComposeResult:
        for line, field in enumerate(self.inputs):
            yield Horizontal(Label("›"), field, id=f"input-{line}", classes="input-line")

    def on_mount(self) -> None:
        self._show_pair(bool(self.bench.state.lines[1]))
        self.bench.desk.link.on_news = self._wake
        if self.bench.state.selected is not None and not self.bench.state.drafting:
            self.sentence.focus()
        self.update()

    def view(self) -> View:
        return live_view(self.bench, typing=isinstance(self.focused, Input))

    def _wake(self) -> None:
        if not self._news_is_due:
            self._news_is_due = True
            self.post_message(self.News())

    def on_live_screen_news(self) -> None:
        self.set_timer(NEWS_INTERVAL, self.update)

    def update(self) -> None:
        self._news_is_due = False
        if self.bench.closed:
            return
        self.bench.update()
        while self.bench.desk.notices:
            notice = self.bench.desk.notices.popleft()
            self.notify(notice.text, severity=notice.severity)
        if (victim := self.bench.state.victim) is not None and victim.key != self._victim_key:
            if self._victim_key is not None:
                self.app.clear_notifications()
                self.notify("Each model keeps its own results. Switch back to see the earlier ones.")
            self._victim_key = victim.key
            self._show_pair(victim.reads_pairs or bool(self.inputs[1].value))
        in_view = (screen for screen in reversed(self.app.screen_stack) if isinstance(screen, BenchScreen))
        next(in_view, self).redraw_soon()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        bench, state = self.bench, self.bench.state
        selected = state.selected is not None and not state.drafting
        match action:
            case "attack":
                return selected and bench.attacked != state.selected and self._pointed_word() is None
            case "take":
                return self._pointed_word() is not None
            case "attack_all" | "sentence" | "find":
                return bool(bench.shelf.rows)
            case "pause" | "resume":
                return bench.attacked is not None and bench.paused == (action == "resume")
            case "step":
                return selected or bench.attacked is not None
            case "cancel":
                return bench.is_busy
            case "verdict":
                return selected and state.finding(state.selected) is not None
            case "try_on_all" | "keep_rule":
                return selected and bool(bench.work.edits)
            case "generate" | "race" | "explain":
                return selected
            case "field":
                return (
                    selected
                    and len([n for n in state.examples[state.selected or ""].fields if n not in LETTERS]) > 1
                )
            case "classes":
                return selected and bench.work.step is not None
            case "instruction":
                return bench.setup.models.prompt is not None
            case "word" | "copy":
                return state.selected is not None
            case "own_word" | "lock":
                return selected and state.focus is not None
            case "undo":
                return selected and bench.work.position > 0
            case "redo":
                return selected and bench.work.position < len(bench.work.steps) - 1
            case "candidates":
                return bool(self.listed_candidates)
            case "neighbours":
                return (selected or bench.desk.free_word is not None) and not self.neighbours.has_focus
            case "leave":
                return not self.sentence.has_focus
        return True

    # Typing

    def _show_pair(self, shown: bool) -> None:
        self.query_one("#input-1").display = shown
        victim = self.bench.state.victim
        first, second = (victim and victim.task.prompts) or PAIR_PROMPTS
        self.inputs[0].placeholder, self.inputs[1].placeholder = (
            first if shown else "Type a sentence…",
            second,
        )

    def action_pair(self) -> None:
        shown = not self.query_one("#input-1").display
        self._show_pair(shown)
        if not shown:
            self.inputs[1].value = ""
        self.inputs[shown and bool(self.inputs[0].value)].focus()

    def on_input_changed(self, message: Input.Changed) -> None:
        self.act(self.bench.type, self.inputs.index(message.input), message.input.value)  # type: ignore[arg-type]

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, Input):
            self.act(self.bench.type, 0, self.inputs[0].value)  # back to the draft, if there is one

    def on_input_submitted(self, message: Input.Submitted) -> None:
        first, second = self.inputs
        if (
            message.input is first
            and first.value.strip()
            and self.query_one("#input-1").display
            and not second.value
        ):
            second.focus()
        elif self.act(self.bench.submit):
            first.value = second.value = ""
            self.set_focus(self.sentence)
            self.action_attack()

    def on_text_input_pasted_lines(self, message: TextInput.PastedLines | events.Paste) -> None:
        def add() -> None:
            lines = [line for line in re.split(r"\r\n|\r|\n", message.text) if line.strip()]
            pairs = self.query_one("#input-1").display
            self._add([Example("", text_fields(*line.split("\t", 1 if pairs else 0))) for line in lines])

        self.act(add)

    on_paste = on_text_input_pasted_lines

    def action_sample(self) -> None:
        self.act(self._add, sample_examples())

    def _add(self, examples: list[Example]) -> None:
        self.bench.add(examples)
        self.sentence.focus()
        self.notify(f"Added {counted(len(examples), 'sentence')}. Enter attacks one, A attacks all.")

    def open_data(self, path: Path) -> None:
        def add(path: Path, dataset: Dataset, columns: Columns) -> None:
            self.act(self.bench.add_file, path, dataset, columns)
            self.sentence.focus()

        open_data(self.app, path, add)

    def action_find(self) -> None:
        self.app.push_screen(list_dialogs.find_form(self.bench))

    def action_field(self) -> None:
        self.act(self.bench.switch_field)

    def action_classes(self) -> None:
        if self.check_action("classes", ()):
            self.app.push_screen(list_dialogs.class_list(self))

    def action_type(self) -> None:
        self.set_focus(self.inputs[0])

    def action_leave(self) -> None:
        self.set_focus(self.sentence)
        if (selected := self.bench.state.selected) is not None:
            self.act(self.bench.select, selected, self.bench.state.word)

    # Moving about

    def action_word(self, direction: int) -> None:
        self.act(self.bench.move_word, direction)

    def action_sentence(self, direction: int) -> None:
        self.act(self.bench.move_sentence, direction)

    def action_candidates(self) -> None:
        self.set_focus(self.candidates)

    def action_neighbours(self) -> None:
        if self.bench.state.focus is None and self.bench.desk.free_word is None:
            self.action_word(1)
        self.set_focus(self.neighbours)

    def on_choice_list_moved(self, message: ChoiceList.Moved) -> None:
        state = self.bench.state
        if message.source is self.sentences:
            self.act(self.bench.select, self.bench.listing.rows[message.index].id)
        elif state.selected is not None and state.focus is not None and self.bench.desk.free_word is None:
            self.act(
                self.bench.select, state.selected, state.focus.span.start
            )  # the search must not move it now
        self.redraw_soon()

    def on_choice_list_chosen(self, message: ChoiceList.Chosen) -> None:
        self.action_attack() if message.source is self.sentences else self.action_take()

    def on_panel_clicked(self, message: Panel.Clicked) -> None:
        state = self.bench.state
        if message.target == "model":
            self.action_model()
        elif message.target == "Review":
            self.action_review()
        elif message.target == "Explain":
            self.action_explain()
        elif message.target == "Tests":
            self.action_tests()
        elif message.target == "Evaluate":
            self.action_evaluate()
        elif message.target == "classes":
            self.action_classes()
        elif message.target == "save":
            self.action_save()
        elif message.panel is self.sentence and state.selected is not None and not state.drafting:
            self.act(self.bench.select, state.selected, message.target)

    # Attacking and steering

    def action_attack(self) -> None:
        self.act(self.bench.attack)

    def action_attack_all(self) -> None:
        self.act(self.bench.attack_all)

    def action_pause(self) -> None:
        self.act(self.bench.toggle_pause)

    action_resume = action_pause

    def action_step(self) -> None:
        self.act(self.bench.step)

    def action_speed(self, direction: int) -> None:
        self.act(self.bench.change_speed, direction)

    def _pointed_word(self) -> str | None:
        if self.candidates.has_focus and self.listed_candidates:
            return self.listed_candidates[self.candidates.cursor].word
        if (
            self.neighbours.has_focus
            and self.neighbours.count
            and (found := current_neighbours(self.bench.state))
        ):
            return found.neighbours[min(self.neighbours.cursor, len(found.neighbours) - 1)].word
        return None

    def action_take(self) -> None:
        if (word := self._pointed_word()) is not None and self.act(self.bench.substitute, word):
            self.set_focus(self.sentence)

    def action_own_word(self) -> None:
        if (slot := self.bench.state.focus) is not None:
            self.act(self.bench.select, self.bench.state.selected, slot.span.start)
            self._ask(f"Replace “{slot.text}” with", self.bench.substitute, slot.text)

    def action_lock(self) -> None:
        self.act(self.bench.toggle_lock)

    def action_undo(self) -> None:
        self.act(self.bench.rewind, -1)

    def action_redo(self) -> None:
        self.act(self.bench.rewind, 1)

    def action_space(self) -> None:
        self.act(self.bench.switch_space)

    def action_look_up(self) -> None:
        self._ask("Find the neighbours of", self.bench.look_up)

    def action_copy(self) -> None:
        if (shown := self.bench.state.shown) is not None:
            clipboard.copy(self.app, shown.text)

    def action_try_on_all(self) -> None:
        self.act(self.bench.try_edit_on_all)

    def action_keep_rule(self) -> None:
        self.act(self.bench.keep_edit_as_a_test)

    def action_verdict(self, verdict: str) -> None:
        if (finding := self.bench.state.finding(self.bench.state.selected)) is not None:
            self.act(lambda: self.bench.reviewer.amend(finding.id, verdict=verdict))

    # Other screens

    def action_review(self) -> None:
        from probe_tui.ui.screens.review import ReviewScreen

        if self.is_active:
            self.app.push_screen(ReviewScreen(self))

    def action_explain(self) -> None:
        from probe_tui.ui.screens.explain import ExplainScreen

        if self.is_active and self.act(self.bench.explainer.open):
            self.app.push_screen(ExplainScreen(self))

    def action_tests(self) -> None:
        from probe_tui.ui.screens.tests import TestsScreen

        if self.is_active and self.act(self.bench.tester.open):
            self.app.push_screen(TestsScreen(self))

    def action_evaluate(self) -> None:
        from probe_tui.ui.screens.evaluate import EvaluateScreen

        if self.is_active and self.act(self.bench.evaluator.open):
            self.app.push_screen(EvaluateScreen(self))

    def action_challenge(self) -> None:
        from probe_tui.ui.screens.challenge import ChallengeScreen

        if self.is_active and self.act(self.bench.challenger.open):
            self.app.push_screen(ChallengeScreen(self))

    def action_generate(self) -> None:
        from probe_tui.ui.screens.generate import GenerateScreen

        if self.is_active and self.act(self.bench.studio.open):
            self.app.push_screen(GenerateScreen(self))

    def action_race(self) -> None:
        from probe_tui.ui.screens.race import RaceScreen

        def start(answers: dict[str, str]) -> None:
            self.bench.racing.start(answers[""].split(","))
            self.app.call_later(self.app.push_screen, RaceScreen(self))

        field, known = ", ".join(self.bench.racing.field), ", ".join(recipe_dialogs.recipe_names())
        self.app.push_screen(
            dialogs.Form("Race these recipes", {"": field}, start, f"Any of {known}.", False)
        )

    def action_switch(self, name: str) -> None:
        plan = self.bench.setup.plan = replace(
            self.bench.setup.plan, **{name: not getattr(self.bench.setup.plan, name)}
        )
        self.notify(f"The next attack is {'' if getattr(plan, name) else 'not '}{name}.")
        self.update()

    def action_goal(self) -> None:
        self.app.push_screen(recipe_dialogs.goal_form(self.bench))

    def action_instruction(self) -> None:
        self.act(self.bench.attack_instruction)

    def action_prompted_model(self) -> None:
        self.app.push_screen(dialogs.prompt_form(self.bench))

    def _ask(self, question: str, use: Callable[[str], object], value: str = "") -> None:
        self.app.push_screen(dialogs.Form(visible(question), {"": value}, lambda answers: use(answers[""])))

    def action_model(self) -> None:
        self.app.push_screen(dialogs.model_form(self.bench))

    def action_recipe(self) -> None:
        self.app.push_screen(recipe_dialogs.recipe_choice(self))
