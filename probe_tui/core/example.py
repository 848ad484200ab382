"""An example: the text or texts that a model reads, and what is known about them."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from probe_tui.core.errors import ProbeError
from probe_tui.core.words import split_words

MAX_CHARACTERS = 100_000


class Span(Struct, frozen=True):
    """Characters `start` to `end` of a field's original text."""

    field: str
    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.field == other.field and self.start < other.end and other.start < self.end


class Example(Struct, frozen=True, omit_defaults=True):
    id: str
    fields: dict[str, str]
    """In the order that the model reads them: `text`, or `premise` and `hypothesis`."""
    label: str | None = None
    """The expected answer as the user wrote it: a class name or index."""
    locked: tuple[Span, ...] = ()

    def __post_init__(self) -> None:
        if not self.fields:
            raise ValueError("an example needs a text")

    @property
    def edited_field(self) -> str:
        """The field that attacks change. The others stay as they are."""
        return next(reversed(self.fields))

    @property
    def text(self) -> str:
        return self.fields[self.edited_field]

    def is_locked(self, span: Span) -> bool:
        return span.field != self.edited_field or any(lock.overlaps(span) for lock in self.locked)

    def locking(self, phrases: Iterable[str]) -> "Example":
        """This example with every whole-word match of each phrase locked, in any letter case."""
        words = split_words(self.text)
        folded = [word.text.casefold() for word in words]
        locks = list(self.locked)
        for phrase in phrases:
            wanted = [word.text.casefold() for word in split_words(phrase)]
            for first in range(len(words)):
                if folded[first : first + len(wanted)] == wanted:
                    matched = words[first : first + len(wanted)]
                    locks += [Span(self.edited_field, word.start, word.end) for word in matched]
        return replace(self, locked=tuple(dict.fromkeys(locks)))


def text_fields(text: str, pair: str | None = None) -> dict[str, str]:
    longest = max(len(text), len(pair or ""))
    if longest > MAX_CHARACTERS:
        raise ProbeError(
            f"A text has {longest:,} characters; the limit is {MAX_CHARACTERS:,}.",
            "Split it into shorter texts.",
        )
    return {"text": text} if pair is None else {"premise": text, "hypothesis": pair}
