"""Decides which columns hold the text, its pair, the label and the id."""

from dataclasses import dataclass

from probe_tui.core.errors import ProbeError
from probe_tui.data import content, names
from probe_tui.data.table import Source, Table, excerpt

_MOST_COLUMNS_TO_GUESS = 200
_MOST_COLUMNS_TO_LIST = 30


@dataclass(frozen=True)
class Roles:
    text: int
    pair: int | None
    label: int | None
    id: int | None


def find_roles(table: Table, source: Source) -> Roles:
    """Flags win over known names, and known names over content."""
    finder = _Finder(table, source)
    text = finder.from_flag(source.columns.text, "--text-column")
    pair = finder.from_flag(source.columns.pair, "--pair-column")
    label = finder.from_flag(source.columns.label, "--label-column")
    if text is None and pair is None:
        text, pair = finder.pair_by_name()
    if text is None:
        text = finder.by_name((*names.TEXT, *(first for first, _ in names.PAIRS)), "--text-column")
    if label is None:
        label = finder.by_name(names.LABEL, "--label-column")
    id_column = finder.id_by_name()
    if text is None:
        text, pair = finder.texts_by_content(pair)
    if label is None:
        label = finder.label_by_content()
    return Roles(text, pair, label, id_column)


class _Finder:
    """Hands out each column at most once."""

    def __init__(self, table: Table, source: Source) -> None:
        self.table = table
        self.source = source
        self.has_header = any(table.names)
        self.free = {column: names.fold(name) for column, name in enumerate(table.names)}

    def from_flag(self, choice: str | None, flag: str) -> int | None:
        if choice is None:
            return None
        titles = self.table.names
        matches = (
            [column for column, name in enumerate(titles) if name and name == choice]
            or [
                column
                for column, name in enumerate(titles)
                if name and names.fold(name) == names.fold(choice)
            ]
            or [column for column in range(len(titles)) if str(column + 1) == choice.strip()]
        )
        if not matches:
            raise self._error(f"has no column {excerpt(choice)}", flag)
        if matches[0] not in self.free:
            raise ProbeError(
                f"Two flags name {self.table.describe(matches[0])} of {self.source.name}.",
                f"Give {flag} a column of its own.",
            )
        return self._take_only(matches, flag)

    def pair_by_name(self) -> tuple[int | None, int | None]:
        for first, second in names.PAIRS:
            if self._named(first) and self._named(second):
                return self.by_name((first,), "--text-column"), self.by_name((second,), "--pair-column")
        return None, None

    def by_name(self, known: tuple[str, ...], flag: str) -> int | None:
        found = [matches for name in dict.fromkeys(known) if (matches := self._named(name))]
        if not found:
            return None
        column = self._take_only(found[0], flag)
        if len(found) > 1:
            used, other = self.table.describe(column), self.table.describe(found[1][0])
            self.source.notes.append(f"Used {used} rather than {other}; {flag} chooses another.")
        return column

    def id_by_name(self) -> int | None:
        column = next((column for name in names.ID for column in self._named(name)), None)
        if column is not None:
            del self.free[column]
        return column

    def texts_by_content(self, pair: int | None) -> tuple[int, int | None]:
        samples = self._samples()
        texts = [column for column, sample in samples.items() if content.holds_sentences(sample)] or [
            column
            for column, sample in samples.items()
            if content.holds_words(sample) and not content.holds_categories(sample)
        ]
        # Two texts and a label with no header is how sentence pairs are usually saved.
        may_pair = pair is None and not self.has_header
        if len(texts) == 2 and may_pair and any(map(content.holds_categories, samples.values())):
            return self._take_guess(texts[0], "text"), self._take_guess(texts[1], "pair")
        if len(texts) == 1:
            return self._take_guess(texts[0], "text"), pair
        if len(self.table.names) == 1 and self.free:
            return self._take_guess(0, "text"), pair
        if texts:
            raise self._error("has several columns of text", "--text-column (and --pair-column for pairs)")
        raise self._error("has no obvious column of text", "--text-column")

    def label_by_content(self) -> int | None:
        samples = self._samples()
        possible = [column for column, sample in samples.items() if content.holds_categories(sample)]
        certain = [column for column in possible if content.holds_class_words(samples[column])]
        # A named column of other categories may as well be a source or a split.
        likely = certain if certain or self.has_header else possible
        if len(likely) == 1:
            return self._take_guess(likely[0], "label")
        if unused := possible or ([] if self.has_header else [c for c in samples if samples[c]]):
            listed = " or ".join(map(self.table.describe, unused[:3]))
            self.source.notes.append(f"Read no labels. If they are in {listed}, pass --label-column.")
        return None

    def _named(self, name: str) -> list[int]:
        return [column for column, folded in self.free.items() if folded == name]

    def _samples(self) -> dict[int, list[str]]:
        if len(self.free) > _MOST_COLUMNS_TO_GUESS:
            return {}
        return {column: content.filled_sample(self.table.preview(column)) for column in self.free}

    def _take_only(self, matches: list[int], flag: str) -> int:
        if len(matches) > 1:
            raise self._error(f"has {len(matches)} columns named {self.table.describe(matches[0])}", flag)
        del self.free[matches[0]]
        return matches[0]

    def _take_guess(self, column: int, role: str) -> int:
        del self.free[column]
        self.source.notes.append(
            f"Took {self.table.describe(column)} as the {role}; --{role}-column chooses another."
        )
        return column

    def _error(self, problem: str, flag: str) -> ProbeError:
        shown = self.table.names[:_MOST_COLUMNS_TO_LIST]
        listed = ", ".join(
            f"{column + 1} {excerpt(name or self.table.preview(column)[0])}"
            for column, name in enumerate(shown)
        )
        more = " and more" if len(shown) < len(self.table.names) else ""
        return ProbeError(
            f"{self.source.name} {problem}. Its columns are: {listed}{more}.",
            f"Choose by name or number with {flag}.",
        )
