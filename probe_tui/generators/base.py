"""What a generator is given, and what it yields."""

import re
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from probe_tui.catalogue.template import Template
from probe_tui.core.chat import Chat
from probe_tui.core.example import Example, Span
from probe_tui.core.reviewed_text import ReviewedText
from probe_tui.core.variant import Slot, Variant
from probe_tui.lexicon.english import Lexicon
from probe_tui.models.writing import Writer
from probe_tui.protocol.events import Intent, Surroundings, Validity

if TYPE_CHECKING:
    from probe_tui.models.helpers.encoder import Encoder
    from probe_tui.models.helpers.masked_lm import MaskedLM
    from probe_tui.models.language.language_model import CausalLM


_CLITIC = re.compile(r" '(?:s|re|ve|ll|d|m)\b|. n't")


class GeneratorModels(Protocol):
    """The models that a generator may use. Only those that its entry needs are loaded."""

    @property
    def lexicon(self) -> Lexicon: ...
    @property
    def writer(self) -> Writer: ...
    @property
    def causal_lm(self) -> "CausalLM": ...
    @property
    def masked_lm(self) -> "MaskedLM": ...
    @property
    def encoder(self) -> "Encoder": ...


@dataclass(frozen=True)
class GeneratorInput:
    """The example that a generator varies, with the labels, prompt and models that it works with."""

    example: Example
    span: Span | None
    """The only part that may change, if the user picked one."""
    labels: tuple[str, ...]
    label: str
    target: str
    """The wrong class to steer toward, or the one that a counterfactual should have."""
    template: Template | None
    random: Random
    models: GeneratorModels
    weigh: Callable[[Sequence[Slot]], dict[Slot, float]]
    """How much the victim's answer rests on each word. Empty if asking it would cost too much."""
    reviewed: tuple[ReviewedText, ...] = ()
    """What the person said of earlier variants, of this example and of others."""
    rivals: tuple[str, ...] = ()
    """The wrong classes, nearest first. Without them, `target` is the only one."""
    is_costly: bool = False
    """Whether the victim should be asked as little as can be."""

    @property
    def whole(self) -> Span:
        return self.span or Span(self.example.edited_field, 0, len(self.example.text))

    @property
    def free_words(self) -> list[Slot]:
        """The words that may change: in the span, not locked, and no piece of a tokenised contraction."""
        text = self.example.text
        slots = (
            slot
            for slot in Variant(self.example).slots
            if slot.span.overlaps(self.whole) and not _CLITIC.match(text, max(0, slot.start - 2))
        )
        return [s for s in slots if any(map(str.isalpha, s.text)) and not self.example.is_locked(s.span)]


class PromptSent(NamedTuple):
    """A prompt that went to the model, with the numbers of the drafts that it asks for."""

    chat: Chat
    drafts: tuple[int, ...]
    around: Surroundings | None = None


class PartialText(NamedTuple):
    """As much of a draft as the model has written so far."""

    draft: int
    text: str


class WrittenText(NamedTuple):
    """A finished draft, or the reason why it was dropped."""

    draft: int
    text: str
    """The whole new text or, if it is dropped, what the model said."""
    dropped: str | None = None
    intent: Intent = "keep"
    label: str | None = None
    """The class that it was written for, if not the original's."""
    note: str = ""
    fidelity: float | None = None
    """If given, the most faithful variant that fools the model is the batch's best."""
    validity: Validity | None = None
    """Its verdict, if it is valid by the way that it was made."""
    answers: tuple[Span, ...] | None = None
    """Where the context answers it, if it is a new question."""


class ScoreTexts(NamedTuple):
    """Asks for the margin of each whole text. None of them becomes a draft.

    The margin is NEVER if the text got no answer, or changes words that are the right answer.
    """

    texts: Sequence[str]


class JudgeTexts(NamedTuple):
    """Asks whether each whole text keeps the label. The answer is a Validity, or None without a judge."""

    texts: Sequence[str]


class EndRound(NamedTuple):
    """Ends a round. The answer is a DraftResult for each of the round's texts that was scored."""

    aimed: tuple[Span, ...] = ()


class Sift(NamedTuple):
    """Has the texts so far judged, and is answered as EndRound is, but ends no round."""


class Notice(NamedTuple):
    """A sentence for the user, which is shown with the batch once it has ended."""

    text: str


class DraftResult(NamedTuple):
    draft: int
    text: str
    margin: float
    """Of the original's label."""
    fools: bool
    validity: Validity | None
    kept: bool


Message = PromptSent | PartialText | WrittenText | ScoreTexts | JudgeTexts | EndRound | Sift | Notice | None
Output = Generator[Message, Any, None]
"""None is a place where other work may go first. A question's answer is the value of its `yield`."""


def label_in_words(label: str) -> str:
    """A class name as it would stand in a sentence."""
    return label.replace("_", " ").lower() if label.isupper() or "_" in label else label
