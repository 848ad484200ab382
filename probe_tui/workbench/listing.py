"""The sentences that the list shows: all of them, or those that a search and its filters leave."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from probe_tui.core.example import Example
from probe_tui.core.tasks.flagging import flagged_classes
from probe_tui.data.row_store import RowStore
from probe_tui.session.finding import FALSE_ALARM, MISS
from probe_tui.session.state import SessionState
from probe_tui.util.errors import ProbeError, suggest

NO_USABLE_LABEL = "?"
MISTAKES = ("wrong", MISS, FALSE_ALARM)
"""The outcomes that a row has as soon as the model has read it."""
OUTCOMES: dict[str, Callable[[SessionState, str], bool]] = {
    "flipped": lambda state, row: state.flip(row) is not None,
    "valid": lambda state, row: (found := state.flip(row)) is not None and found.judged_valid,
    "confirmed": lambda state, row: (found := state.finding(row)) is not None and found.confirmed,
    "held": lambda state, row: state.history(row).outcome in ("exhausted", "nothing_to_edit"),
    "wrong": lambda state, row: _mistake_of(state, row) is not None,
    MISS: lambda state, row: _mistake_of(state, row) == MISS,
    FALSE_ALARM: lambda state, row: _mistake_of(state, row) == FALSE_ALARM,
    "budget": lambda state, row: state.history(row).outcome in ("out_of_queries", "out_of_time"),
    "error": lambda state, row: state.history(row).outcome == "error",
    "new": lambda state, row: not state.history(row).ran_its_course and state.finding(row) is None,
}


def _mistake_of(state: SessionState, example_id: str) -> str | None:
    return row.cause if (row := state.wrong_row(example_id)) else None


class Query(NamedTuple):
    words: str = ""
    outcome: str = ""
    label: str = ""


class Listing:
    """The listed rows. A query is answered once, so that a row does not vanish while it is worked on."""

    def __init__(self, row_store: RowStore) -> None:
        self._row_store = row_store
        self.clear()

    def clear(self) -> None:
        self.query = Query()
        self.caption = ""
        """What the rows were narrowed by."""
        self._rows: list[Example] | None = None
        self._places: dict[str, int] = {}

    @property
    def rows(self) -> Sequence[Example]:
        return self._row_store.rows if self._rows is None else self._rows

    @property
    def all_rows(self) -> Sequence[Example]:
        return self._row_store.rows

    def place(self, example_id: str | None) -> int | None:
        return (self._row_store.places if self._rows is None else self._places).get(example_id or "")

    def narrow(self, query: Query, state: SessionState) -> None:
        if not any(query):
            self.clear()
            return
        if not (rows := self.matching(query, state)):
            raise ProbeError("No sentence matches.", "Ask for less, or empty the fields to list them all.")
        self.show_only(rows, " ⌕ ".join(filter(None, query)))
        self.query = query

    def matching(self, query: Query, state: SessionState) -> list[Example]:
        rows = self._row_store.rows
        if query.outcome:
            rows = _with_outcome(rows, query.outcome.casefold(), state)
        if query.label:
            rows = _with_label(rows, query.label, state)
        if words := query.words.casefold():
            rows = [
                row for row in rows if words in "\n".join(row.fields.values()).casefold() or words == row.id
            ]
        return rows

    def show_only(self, rows: list[Example], name: str) -> None:
        self.query, self.caption = Query(), f"⌕ {name}"
        self._rows, self._places = rows, {row.id: n for n, row in enumerate(rows)}


def _with_outcome(rows: list[Example], outcome: str, state: SessionState) -> list[Example]:
    if outcome not in OUTCOMES:
        raise ProbeError(f"There is no outcome '{outcome}'.", suggest(outcome, OUTCOMES))
    if outcome in (MISS, FALSE_ALARM) and state.victim is not None and not flagged_classes(state.victim.task):
        raise ProbeError(f"A {outcome} needs a threshold.", "Set one with G, or ask for 'wrong'.")
    touched = {name: OUTCOMES[outcome](state, name) for name in state.histories}
    return [row for row in rows if touched.get(row.id, outcome == "new")]


def _with_label(rows: list[Example], label: str, state: SessionState) -> list[Example]:
    """The rows with that label, in the file's word for it or the model's."""
    victim, wanted = state.victim, label.casefold()
    verdicts: dict[str | None, bool] = {}

    def matches(row: Example) -> bool:
        if wanted == NO_USABLE_LABEL:
            return not row.has_gold or bool(victim and victim.task.label_problem(row))
        gold = victim.task.shown_gold(row) if victim else None
        names = [row.label or "", gold or "", *(gold or "").split(", ")]
        names += [part for tag in row.tags for part in (tag.name, tag.name.partition("-")[2])]
        names += [*(link.name for link in row.links or ()), *(end.name for end in row.link_ends)]
        return wanted in map(str.casefold, names)

    def remembered(row: Example) -> bool:
        if row.label not in verdicts:
            verdicts[row.label] = matches(row)
        return verdicts[row.label]

    is_per_row = victim is not None and not victim.task.scores_labels
    return [row for row in rows if (matches if is_per_row or row.label is None else remembered)(row)]
