"""What a person can do with a race in a live session."""

from collections.abc import Sequence

from probe_tui.core import commands as c
from probe_tui.core import events as e
from probe_tui.core.catalogue import with_recipe
from probe_tui.core.errors import ProbeError
from probe_tui.engine.desk import Desk

USUAL_FIELD = ("probe", "textfooler", "bae", "pwws", "deepwordbug")


class Racing:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.field: tuple[str, ...] = USUAL_FIELD

    @property
    def is_running(self) -> bool:
        return self._desk.awaits(c.Race)

    def start(self, recipes: Sequence[str]) -> None:
        """From the selected sentence's original text, with the current budgets and switches."""
        desk = self._desk
        if desk.state.selected is None or desk.model_problem is not None:
            raise ProbeError("A race needs a sentence and a model.", "Select one first.")
        if not (names := tuple(dict.fromkeys(filter(None, map(str.strip, recipes))))):
            raise ProbeError("No recipe is named.", f"Name some, such as {', '.join(USUAL_FIELD[:2])}.")
        plans = tuple(with_recipe(desk.setup.plan, name) for name in names)
        self.field = names
        desk.link.send(c.Race(desk.state.examples[desk.state.selected], plans))
        desk.record(e.RaceViewed(lane=0, is_new=True))

    def show(self, lane: int | None) -> None:
        """None leaves the race."""
        race = self._desk.state.race
        lane = None if lane is None else max(0, min(lane, len(race.lanes) - 1 if race else 0))
        if lane != self._desk.state.lane:
            self._desk.record(e.RaceViewed(lane=lane))

    def use(self) -> None:
        """Makes the selected lane's recipe the current one."""
        if (race := self._desk.state.race) is not None:
            self._desk.setup.plan = race.plans[self._desk.state.lane or 0]
