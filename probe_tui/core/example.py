"""An example: the text or texts that a model reads, and what is known about them."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from probe_tui.core.parses import Scheme
from probe_tui.core.words import split_words
from probe_tui.util.errors import ProbeError, suggest

MAX_CHARACTERS = 100_000
LETTERS = tuple("ABCDEFGHIJKLMNOPQRSTUVWXYZ")


class Span(Struct, frozen=True):
    """Characters `start` to `end` of a field's original text."""

    field: str
    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.field == other.field and self.start < other.end and other.start < self.end


class Tag(Span, frozen=True):
    """A word and its gold tag."""

    name: str


class Link(Struct, frozen=True, omit_defaults=True):
    """A named link between two spans, such as a relation or a dependency. An end's name is its type."""

    source: Tag
    target: Tag
    name: str
    by_words: bool = False
    """Only the words of its ends were given, and the text repeats them, so any mention will do."""

    @property
    def ends(self) -> tuple[Tag, Tag]:
        return self.source, self.target


class Numbering(Struct, frozen=True, omit_defaults=True, gc=False):
    """The whole numbers among all the labels of a file. `core/numbering.py` says what they mean."""

    low: int
    high: int
    distinct: int
    column: str = ""
    """Its name, if it holds only 0 and 1."""
    are_lists: bool = False
    """Whether a row may have several."""
    are_indexes: bool = False
    """Whether they are known to count from 0, as when --label-map wrote them."""

    @property
    def is_switch(self) -> bool:
        return self.low >= 0 and self.high <= 1 and not self.are_lists


class Example(Struct, frozen=True, omit_defaults=True, gc=False):
    """One row of data. It holds no cycle, so the garbage collector need not walk a million of them."""

    id: str
    fields: dict[str, str]
    """In the order that the model reads them, such as `text`, or `question` and `context`."""
    label: str | None = None
    """The expected answer as the user wrote it: a class, several with commas between, a number or a text."""
    locked: tuple[Span, ...] = ()
    edited: str | None = None
    """The field that attacks change, if not the last."""
    answers: tuple[Span, ...] | None = None
    """Where the context answers the question. With none, it is unanswerable."""
    tags: tuple[Tag, ...] = ()
    rationale: tuple[Span, ...] = ()
    """What people marked as the evidence for the label."""
    numbering: Numbering | None = None
    """If the label is a number. With it the row means the same under --limit, and in a session."""
    language: str = ""
    """The ISO 639 code of the language that the user said it is in."""
    file_languages: tuple[str, ...] = ()
    """The codes of its file's languages, if the file shows them."""
    links: tuple[Link, ...] | None = None
    """The gold links. With none, the text is known to hold no link."""
    scheme: Scheme = ""
    """Whether its file's parses follow Universal Dependencies."""

    def __post_init__(self) -> None:
        if not self.fields:
            raise ValueError("an example needs a text")
        if self.edited is not None and self.edited not in self.fields:
            raise ValueError("the edited field is not one of the example's")

    @property
    def edited_field(self) -> str:
        """The field that attacks change. The others stay as they are."""
        return self.edited or next(reversed(self.fields))

    @property
    def text(self) -> str:
        return self.fields[self.edited_field]

    @property
    def context(self) -> dict[str, str]:
        """The fields that stay as they are."""
        return {name: text for name, text in self.fields.items() if name != self.edited_field}

    @property
    def has_gold(self) -> bool:
        return self.label is not None or self.answers is not None or self.links is not None or bool(self.tags)

    @property
    def link_ends(self) -> list[Tag]:
        return list(dict.fromkeys(end for link in self.links or () for end in link.ends))

    @property
    def answer_texts(self) -> list[str]:
        return [self.text_at(span) for span in self.answers or ()]

    def editing(self, field: str) -> "Example":
        """This example with another field open to attack, by its name or its number from 1."""
        names = list(self.fields)
        known = {str(n): name for n, name in enumerate(names, 1)} | {name.casefold(): name for name in names}
        if names == ["premise", "hypothesis"]:  # until it is known that the model answers questions
            known |= {"question": "premise", "context": "hypothesis"}
        if (chosen := known.get(field.strip().casefold())) is None:
            raise ProbeError(f"The texts have no field '{field}'.", suggest(field, names))
        return replace(self, edited=None if chosen == names[-1] else chosen)

    def text_at(self, span: Span) -> str:
        return self.fields[span.field][span.start : span.end]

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


def check_not_empty(examples: Iterable[Example]) -> None:
    if not all(any(text.strip() for text in example.fields.values()) for example in examples):
        raise ProbeError("The text is empty.", "Give it some words.")


def check_length(*texts: str) -> None:
    longest = max(map(len, texts))
    if longest > MAX_CHARACTERS:
        raise ProbeError(
            f"A text has {longest:,} characters; the limit is {MAX_CHARACTERS:,}.",
            "Split it into shorter texts.",
        )


def text_fields(text: str, pair: str | None = None) -> dict[str, str]:
    check_length(text, pair or "")
    return {"text": text} if pair is None else {"premise": text, "hypothesis": pair}


def aspect_example(name: str, text: str, aspect: str, label: str | None = None) -> Example:
    """The aspect stays as it is, in its own field and wherever the text mentions it."""
    check_length(text, aspect)
    return Example(name, {"text": text, "aspect": aspect}, label, edited="text").locking([aspect])


def choice_example(
    name: str, question: str, choices: Sequence[str], label: str | None = None, context: str | None = None
) -> Example:
    """The choices' fields are named by their letters."""
    check_length(question, context or "", *choices)
    if not 2 <= len(choices) <= len(LETTERS):
        raise ProbeError(f"A question has {len(choices)} choices.", f"Give it from 2 to {len(LETTERS)}.")
    stem = {"context": context, "question": question} if context else {"question": question}
    return Example(name, stem | dict(zip(LETTERS, choices, strict=False)), label, edited=next(iter(stem)))
