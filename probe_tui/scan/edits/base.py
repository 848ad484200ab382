"""What a family of edits is, and what it tells the scan about each of its patterns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random
from typing import ClassVar, NamedTuple

from probe_tui.core.results.weakness import Pattern
from probe_tui.core.roles import Subject
from probe_tui.core.tasks.base import Task
from probe_tui.core.threat import Threat
from probe_tui.core.variant import Variant
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.foreign import lexicon_for
from probe_tui.lexicon.languages import ENGLISH, Language, language_of
from probe_tui.scan.scan_row import ScanRow

ONE_TEXT: tuple[Subject, ...] = ("sentiment", "topics", "intents", "toxicity", "other", "aspects")
"""The subjects whose label outlasts a sentence about something else."""
WHOLE_TEXTS: tuple[Subject, ...] = (*ONE_TEXT, "nli", "matching", "choices", "winograd", "relations")
"""The subjects whose answer is no part of the text, and does not turn on how it is written."""


@dataclass(frozen=True)
class Description:
    name: str
    next_step: str
    cause: str
    """Patterns that share it are one weakness."""
    threat: Threat = "natural"
    needs_judge: bool = False
    """False if the edit is valid by construction."""
    is_written: bool = False
    """Its words come from a writer, so its flips are judged as the writer's were."""
    should_change: bool = False
    """If so, the edit changes the right answer, and it breaks a row whose answer stays."""
    broader: Pattern | None = None
    """The pattern that this is a special case of. Show this one instead only if it breaks far more often."""
    is_generic: bool = False
    """Whether nearly every model has this frailty, as with a misspelling of its strongest word."""
    promise: float = 1.0
    """How early to try it. Above 1, there is already evidence for it."""


class Query(NamedTuple):
    """A text that the edits want scored in order to learn about the model. It is evidence of no weakness."""

    row: ScanRow
    variant: Variant
    pattern: Pattern | None = None
    """If the text is one edit of that pattern."""

    @property
    def key(self) -> tuple[int, str]:
        return self.row.place, self.variant.text


class Trial(NamedTuple):
    """An edit of a row, with the model's answer."""

    pattern: Pattern
    row: ScanRow
    variant: Variant
    margin: float
    """For the row's own label: below 0, the answer has left it."""
    broke: bool


class Applied(NamedTuple):
    """A pattern's edit of one row."""

    variant: Variant
    narrower: tuple[Pattern, ...] = ()
    """The special cases of the pattern that this edit is an instance of."""
    new_label: str | None = None
    """The right answer now, if the edit changes it."""


@dataclass(frozen=True)
class EditSetting:
    """What every family knows of the scan."""

    task: Task
    subject: Subject
    threats: tuple[Threat, ...]
    lexicon: Lexicon
    """The English one."""
    _languages: dict[int, Language] = field(default_factory=dict)

    def language_of(self, row: ScanRow) -> Language:
        if row.place not in self._languages:
            self._languages[row.place] = language_of(row.example, self.lexicon.is_word)
        return self._languages[row.place]

    def lexicon_of(self, row: ScanRow) -> Lexicon:
        return lexicon_for(self.lexicon, self.language_of(row))

    def is_english(self, row: ScanRow) -> bool:
        return self.language_of(row) is ENGLISH


class EditFamily(ABC):
    """The patterns that have one `Pattern.family`."""

    family: ClassVar[str]
    arity: ClassVar[int]

    def __init__(self, setting: EditSetting) -> None:
        self.setting = setting

    @classmethod
    def pattern(cls, *arguments: str) -> Pattern:
        """An empty argument means any, and is left off the end."""
        while arguments and not arguments[-1]:
            arguments = arguments[:-1]
        return Pattern(cls.family, arguments)

    @classmethod
    def arguments(cls, pattern: Pattern) -> tuple[str, ...]:
        return (*pattern.arguments, *[""] * cls.arity)[: cls.arity]

    def first_patterns(self) -> Iterable[Pattern]:
        return ()

    def long_shots(self) -> Iterable[Pattern]:
        """Narrow patterns, which the survey tries on two rows and passes on only if they do harm."""
        return ()

    def wider(self, pattern: Pattern) -> Iterable[Pattern]:
        """The patterns between this one and its `broader`, such as all women's names for one of them."""
        return ()

    def needs_strengths(self, pattern: Pattern) -> bool:
        """Whether it goes by the row's strongest words."""
        return False

    @abstractmethod
    def knows(self, pattern: Pattern) -> bool:
        """Whether the arguments make sense. A stored pattern may come from anywhere."""

    @abstractmethod
    def describe(self, pattern: Pattern) -> Description: ...

    @abstractmethod
    def apply(self, pattern: Pattern, row: ScanRow, random: Random) -> Applied | None: ...
