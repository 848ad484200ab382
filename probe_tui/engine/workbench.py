"""Everything that a user can do in a live session. The screen and scripted demos both call it."""

import os
import time
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

from probe_tui.core import commands as c
from probe_tui.core import events as e
from probe_tui.core.errors import ProbeError
from probe_tui.core.example import LETTERS, Example, text_fields
from probe_tui.core.model_choice import with_typed_model
from probe_tui.core.prompt import is_instruction
from probe_tui.core.rule import Rule, rules_of
from probe_tui.core.variant import Variant
from probe_tui.core.visible import counted
from probe_tui.data.read import Columns, Dataset
from probe_tui.engine.challenger import Challenger
from probe_tui.engine.desk import SPEEDS, Desk, Notice, Setup
from probe_tui.engine.evaluator import Evaluator
from probe_tui.engine.explainer import Explainer
from probe_tui.engine.groundwork import Groundwork
from probe_tui.engine.listing import Listing, Query
from probe_tui.engine.racing import Racing
from probe_tui.engine.reviewer import Reviewer
from probe_tui.engine.shelf import Shelf
from probe_tui.engine.studio import Studio
from probe_tui.engine.tester import Tester
from probe_tui.engine.trial import Trial
from probe_tui.session.keeper import Keeper
from probe_tui.session.session import Session
from probe_tui.session.state import SessionState, Work
from probe_tui.session.watchdog import label_note

# Stopping twice restarts the engine, but only this many seconds after the first: a double press is not that.
STUCK_AFTER = 2.0
ROWS_SURVEYED = 32


class Workbench:
    def __init__(self, setup: Setup, session: Session | None = None, path: Path | None = None) -> None:
        self.setup = setup
        self.keeper = Keeper(session or Session(setup.plan.seed), setup.record, path)
        interrupted = [name for name, work in self.keeper.session.state.works.items() if work.running]
        self.desk = Desk(setup, self.keeper)
        self.shelf = Shelf(setup.locked_words)
        self.listing = Listing(self.shelf)
        self.queue = deque(interrupted)
        """The ids of the sentences that wait to be attacked."""
        self.reviewer = Reviewer(self.desk)
        self.studio = Studio(self.desk, self.reviewer)
        self.racing = Racing(self.desk)
        self.explainer = Explainer(self.desk, self.listing)
        self.tester = Tester(self.desk, self.listing)
        self.evaluator = Evaluator(self.desk, self.shelf)
        self.challenger = Challenger(self.desk, self.listing, self.reviewer)
        self.groundwork = Groundwork(self.desk, self.shelf)
        self.trial: Trial | None = None
        self._watching: str | None = None
        self._cancelled_at = 0.0
        self._unsurveyed: Sequence[Example] = ()
        self.closed = False
        if self.keeper.note:
            self.desk.notices.append(Notice("warning", self.keeper.note))
        if self.state.caption:
            self.desk.record(e.Captioned(text=""))
        self.reviewer.show(None)
        self.studio.close()
        self.racing.show(None)
        self.explainer.close()
        self.tester.close()
        self.evaluator.close()
        self.challenger.close()
        if waiting := self.challenger.waiting:
            said = f"{counted(len(waiting), 'example')} by others to validate: press H or f8."
            self.desk.notices.append(Notice("information", said))
        for reference in self.state.files:
            try:
                self.shelf.restore_file(reference)
            except ProbeError as error:
                self.desk.notices.append(Notice("warning", f"Only the recorded rows are listed. {error}"))
        self.shelf.extend(self.state.examples.values())

    @property
    def state(self) -> SessionState:
        return self.desk.state

    @property
    def work(self) -> Work:
        return self.state.work(self.state.selected)

    @property
    def attacked(self) -> str | None:
        return self.desk.order.example.id if self.desk.order else None

    @property
    def paused(self) -> bool:
        run = self.state.work(self.attacked).run
        return run is not None and run.paused

    @property
    def is_busy(self) -> bool:
        """Whether there is anything to stop."""
        return (
            self.attacked is not None
            or bool(self.queue)
            or self.trial is not None
            or self.desk.awaits(c.Generate, c.Race, c.FitTrigger)
            or self.tester.is_running
            or self.evaluator.is_running
        )

    @property
    def would_repeat(self) -> bool:
        """Whether attacking the selected sentence would only find the flip that is on screen."""
        shown, work = self.state.shown, self.work
        same_plan = work.run is not None and work.run.plan == self.setup.plan
        return shown is not None and work.flipped and same_plan and not shown.example.locked

    def update(self) -> None:
        """Call it after any action, and when the link has news."""
        self.desk.receive()
        self._take_answers()
        switching = (self.desk.ready and self.desk.loading) or self.desk.awaits(c.FitTrigger)
        if self.queue and self.desk.order is None and self.desk.model_problem is None and not switching:
            self._begin_next()
        self.desk.ask_for_what_is_missing()
        self.explainer.follow()
        self._survey()

    def _survey(self) -> None:
        """A new file's labels are checked as soon as there is a model to check them against."""
        victim, desk = self.state.victim, self.desk
        if self._unsurveyed and victim is not None and desk.ready and not desk.loading:
            rows, self._unsurveyed = self._unsurveyed, ()
            if note := label_note(victim, rows):
                desk.notices.append(Notice("warning", note))
            if not victim.is_costly and victim.prompt is None:
                desk.link.send(c.Survey(tuple(rows[:ROWS_SURVEYED])))

    def _take_answers(self) -> None:
        while self.desk.answers:
            answer = self.desk.answers.popleft()
            if isinstance(answer, c.Rescored):
                self.reviewer.take(answer)
            elif isinstance(answer, e.Trigger):
                self.groundwork.take(answer)
                self.queue = deque(n for i, n in enumerate(self.queue) if not i or self.groundwork.is_fair(n))
            elif isinstance(answer, c.Download):
                self.studio.download = answer
            elif isinstance(answer, c.Suggested):
                self.tester.suggested = answer
            elif self.trial is not None:
                self.trial.take(answer)
        if self.trial is not None:
            self.trial.end_if_dropped()
            self.trial = None if self.trial.ended else self.trial

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._end_trial()
            self.desk.close()

    # Sentences

    def type(self, line: int, text: str) -> None:
        before = self.state.lines[line]
        text_fields(text)  # refuses a text past the limit
        if text != before or (text and not self.state.drafting):
            keep = len(os.path.commonprefix([before, text]))  # noqa: RUF071 (by character is the point)
            self.desk.record(e.Typed(keep=keep, add=text[keep:], line=line))

    def submit(self, label: str | None = None) -> None:
        """Moves what was typed to the list, and selects it."""
        if not self.state.lines[0].strip():
            raise ProbeError("There is no text yet.", "Type a sentence, or press ctrl+l for the samples.")
        example = self.state.typed(label)
        self.type(1, "")
        self.type(0, "")
        self.add([example])

    def add(self, examples: Iterable[Example]) -> None:
        victim = self.state.victim
        ids = [self.shelf.add_new(victim.task.fit(example) if victim else example) for example in examples]
        self.listing.clear()
        for example_id in ids:
            self._touch(example_id)
        if ids:
            self.select(ids[0])

    def add_file(self, path: Path, dataset: Dataset, columns: Columns) -> None:
        first = len(self.shelf.rows)
        self.listing.clear()
        self.desk.record(self.shelf.add_file(path, dataset, columns))
        self.desk.notices.extend(Notice("warning", note) for note in dataset.notes)
        self.select(self.shelf.rows[first].id)
        self._unsurveyed = dataset.examples

    def select(self, example_id: str, word: int | None = None) -> None:
        state = self.state
        self._touch(example_id)
        self.desk.free_word = None
        if (state.selected, state.word, state.drafting) != (example_id, word, False):
            self.desk.record(e.Selected(example=example_id, word=word))

    def move_sentence(self, direction: int) -> None:
        rows, place = self.listing.rows, self.listing.place(self.state.selected)
        self.select(rows[0 if place is None else max(0, min(place + direction, len(rows) - 1))].id)

    def find(self, query: Query) -> None:
        self.listing.narrow(query, self.state)
        if self.listing.rows and self.listing.place(self.state.selected) is None:
            self.select(self.listing.rows[0].id)

    def switch_field(self) -> None:
        """Selects the sentence's twin, in which the next field is open to attack."""
        if (shown := self.state.shown) is None:
            return
        example = shown.example
        names = [name for name in example.fields if name not in LETTERS]
        place = names.index(example.edited_field) if example.edited_field in names else -1
        twin = example.editing(names[(place + 1) % len(names)])
        others = self.state.examples.values()
        if known := next((e for e in others if (e.fields, e.edited) == (twin.fields, twin.edited)), None):
            self.select(known.id)
        else:  # a short field that the text quotes is an aspect, or the like
            self.add([twin.locking(text for text in twin.context.values() if len(text.split()) <= 4)])

    def move_word(self, direction: int) -> None:
        shown, focus, step = self.state.shown, self.state.focus, self.work.step
        if shown is not None and (slots := shown.slots_read(step.prediction if step else None)):
            # An addition starts where the next word does, and only the first of the two can be selected.
            slots = [b for a, b in pairwise([None, *slots]) if b and not (a and a.span.start == b.span.start)]
            place = slots.index(focus) + direction if focus in slots else min(0, direction)
            self.select(shown.example.id, slots[place % len(slots)].span.start)

    def _touch(self, example_id: str) -> None:
        if example_id not in self.state.examples:
            self.desk.record(e.Added(example=self.shelf.take(example_id)))

    # Attacks

    def attack(self) -> None:
        """Attacks the selected sentence, as soon as the one under way has ended."""
        selected = self.state.selected
        if selected is None or selected == self.attacked:
            return
        if self.would_repeat:
            raise ProbeError(
                "This recipe has flipped it already.", "Undo, lock a word, or press r for another."
            )
        if selected in self.queue:
            self.queue.remove(selected)
        self.queue.appendleft(selected)
        if self.paused:
            self.desk.link.send(c.Cancel())
            self.desk.notices.append(
                Notice("information", "The paused attack was stopped. Its steps are kept.")
            )

    def attack_all(self) -> None:
        """Every listed sentence that has no result from the current recipe."""

        def is_settled(example_id: str) -> bool:
            work, flip = works[example_id], self.state.finding(example_id)
            if flip is not None:  # a rule's junk must not keep the recipe from finding a real failure
                return work.run is not None or flip.recipe != e.BY_RULE or not flip.called_invalid
            return work.ran_its_course and work.run is not None and work.run.plan == self.setup.plan

        works = self.state.works
        unsettled = (
            row.id
            for row in self.listing.rows
            if not is_instruction(row) and (row.id not in works or not is_settled(row.id))
        )
        self.queue = deque(
            example_id
            for example_id in unsettled
            if example_id != self.attacked and self.groundwork.is_fair(example_id)
        )
        if not self.queue and self.attacked is None:
            raise ProbeError("Every sentence has a result already.", "Press r to try another recipe.")
        self._watching = self.attacked or self.state.selected

    def _begin_next(self) -> None:
        match self.groundwork.lay(self.queue[0]):
            case "done":
                self._begin(self.queue.popleft())
            case "failed":
                self.queue.clear()

    def attack_instruction(self) -> None:
        instruction = self.groundwork.instruction()
        if known := next((row for row in self.shelf.rows if row.fields == instruction.fields), None):
            self.select(known.id)
        else:
            self.add([instruction])
        self.attack()

    def _begin(self, example_id: str) -> None:
        self._touch(example_id)
        if self.state.selected in (example_id, self._watching) and not self.state.drafting:
            self.select(example_id)
        self._watching = example_id
        work = self.state.work(example_id)
        at_its_end = work.ran_its_course and work.run is not None and work.run.last_step == work.step
        if work.flipped or (at_its_end and work.position):
            self.desk.record(e.Rewound(example=example_id, step=0))
        self.desk.begin(example_id)

    def toggle_pause(self) -> None:
        if self.paused and self.attacked == self.state.selected and self.attacked is not None:
            self.select(self.attacked)  # follow the search again
        self.desk.link.send(c.Pause(not self.paused))

    def step(self) -> None:
        if self.attacked is None and (selected := self.state.selected) is not None and not self.would_repeat:
            self._begin(selected) if self.groundwork.is_laid(selected) else self.attack()
        if self.attacked is not None:
            self.select(self.attacked)
            self.desk.link.send(c.Step())

    def cancel(self) -> None:
        self.queue.clear()
        self.groundwork.forget()
        self._end_trial()
        if not self.desk.awaits(c.Cancel):
            self._cancelled_at = time.monotonic()
            self.desk.link.send(c.Cancel())
        elif time.monotonic() - self._cancelled_at >= STUCK_AFTER:
            self.desk.recover(self.desk.link.restart("it did not answer"), resume=False)

    def change_speed(self, direction: int) -> None:
        names = list(SPEEDS)
        self.setup.speed = names[max(0, min(names.index(self.setup.speed) + direction, len(names) - 1))]
        self.desk.link.send(c.Pace(SPEEDS[self.setup.speed]))

    # Edits by hand

    def substitute(self, word: str) -> None:
        shown, slot = self.state.shown, self.state.focus
        if shown is None or slot is None:
            raise ProbeError("No word is selected.", "Pick one with ← and →.")
        if shown.example.is_locked(slot.span):
            raise ProbeError(f"'{slot.text}' is locked.", "Press l to unlock it.")
        text_fields(shown.text + word)  # refuses a text past the limit
        self.select(shown.example.id, slot.span.start)
        self.desk.link.send(c.Substitute(shown.example, shown.edits, slot.span.start, word))

    def toggle_lock(self) -> None:
        shown, slot = self.state.shown, self.state.focus
        if shown is None or slot is None:
            return
        others = tuple(span for span in shown.example.locked if not span.overlaps(slot.span))
        spans = others if shown.example.is_locked(slot.span) else (*others, slot.span)
        self.select(shown.example.id, slot.span.start)
        self.desk.record(e.Locked(example=shown.example.id, spans=spans))
        self._steer()

    def rewind(self, direction: int) -> None:
        """Undo with -1, redo with 1."""
        step = self.work.position + direction
        if self.state.selected is None or not 0 <= step < len(self.work.steps):
            return
        if self.attacked == self.state.selected and not self.paused:
            self.desk.link.send(c.Pause(True))  # or the search would take the same step again at once
        self.desk.record(e.Rewound(example=self.state.selected, step=step))
        self._steer()

    def _steer(self) -> None:
        if (shown := self.state.shown) is not None and shown.example.id == self.attacked:
            self.desk.link.send(c.Steer(shown.example, shown.edits))

    # Rules

    def try_edit_on_all(self) -> None:
        self.try_on_all(*self._edit_as_a_rule())

    def keep_edit_as_a_test(self) -> None:
        rule, source = self._edit_as_a_rule()
        self.tester.keep_rule(rule, source.example)

    def _edit_as_a_rule(self) -> tuple[Rule, Variant]:
        """The selected word's edit, or else the last one."""
        shown, focus = self.state.shown, self.state.focus
        if shown is None or not (rules := rules_of(shown)):
            raise ProbeError(
                "There is no edit to make a rule of.", "Attack the sentence, or change a word with e."
            )
        picked = (rule for edit, rule in rules if focus and edit.start == focus.span.start)
        return next(picked, rules[-1][1]), shown

    def try_on_all(self, rule: Rule, source: Variant) -> None:
        if len(self.shelf.rows) < 2:
            raise ProbeError(
                "There is no other sentence to try it on.",
                "Open a file with ctrl+o, or add the samples with ctrl+l.",
            )
        if not self.desk.ready or self.desk.loading:
            raise ProbeError("The model is not loaded yet.", "Try again once it is.")
        self._end_trial()
        self.trial = Trial(self.desk, self.shelf, rule, source)

    def _end_trial(self) -> None:
        if self.trial is not None:
            self.trial.end()
            self.trial = None

    # Models and neighbours

    def look_up(self, word: str) -> None:
        if not word.strip():
            raise ProbeError("There is no word to look up.", "Type one.")
        self.desk.free_word = word.strip()

    def switch_space(self) -> None:
        self.setup.space = e.SPACES[e.SPACES.index(self.setup.space) - 1]

    def switch_model(self, name: str, device: str) -> None:
        self.switch_models(with_typed_model(self.setup.models, name, device))

    def switch_models(self, models: c.Models) -> None:
        self._end_trial()
        self.desk.load(models)

    def pin(self, name: str) -> None:
        """An empty name drops the second model."""
        plain = c.Models(victim="", device=self.setup.models.device, requests=self.setup.models.requests)
        self.desk.link.send(c.Pin(with_typed_model(plain, name, plain.device) if name else None))
