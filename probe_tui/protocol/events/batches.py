"""Events for generators. One request makes a batch, and each variant in it is a numbered draft."""

from typing import Literal, get_args

from msgspec import Struct, field

from probe_tui.catalogue.plans import GenerateRequest
from probe_tui.core.chat import Chat
from probe_tui.core.example import Span
from probe_tui.core.prediction import Prediction
from probe_tui.core.results.cases import Count
from probe_tui.core.variant import Edit
from probe_tui.protocol.events.base import BaseEvent, ViewEvent
from probe_tui.protocol.events.findings import Review, Validity

Intent = Literal["keep", "change", "unknown", "novel", "new"]
"""What a variant is meant to do to the label. If that is unknown, the model labels it.

A `new` text has a label of its own, and one edit that replaces the whole original.
"""
Order = Literal["written", "fooling", "uncertain", "natural"]
ORDERS: tuple[Order, ...] = get_args(Order)


class BatchEvent(BaseEvent, frozen=True):
    batch: str
    """The id of one request for variants."""


class GenerateStarted(BatchEvent, frozen=True, tag="generating"):
    example: str
    request: GenerateRequest = field(name="commission")
    label: str
    """The example's class, by the model's name for it."""


class Surroundings(Struct, frozen=True, omit_defaults=True):
    """The fixed text on either side of a reply that is only a part of its variant."""

    before: str = ""
    after: str = ""
    aimed: Span | None = None
    """The words of the original that the reply is to do without. It is empty where words are added."""


class Prompted(BatchEvent, frozen=True, tag="prompt"):
    """This chat was sent to the writing model, to get these drafts."""

    drafts: tuple[Count, ...]
    chat: Chat
    """Empty for drafts that were put together from earlier replies."""
    around: Surroundings | None = None


class ReplyGrew(BatchEvent, frozen=True, tag="wrote"):
    """A reply streamed in further: it kept its first `keep` characters and gained `add`."""

    draft: Count
    keep: Count
    add: str = ""


class Dropped(BatchEvent, frozen=True, tag="dropped"):
    """A reply was of no use, or the judge did not pass a draft that had been scored."""

    draft: Count
    reply: str
    reason: str
    note: str = ""


class Drafted(BatchEvent, frozen=True, tag="draft"):
    """A draft was kept, and the victim scored it."""

    draft: Count
    edits: tuple[Edit, ...]
    prediction: Prediction
    intent: Intent = "keep"
    label: str | None = None
    """The class that it was written for, if not the original's."""
    note: str = ""
    by_hand: bool = False
    """The user's rewording, which takes the draft's place."""
    answers: tuple[Span, ...] | None = None
    """Where the context has `label`, and any other wording of it, if the draft is a new question."""


class DraftJudged(BatchEvent, frozen=True, tag="appraised"):
    draft: Count
    validity: Validity
    surprise: float
    """In nats a word. The lower, the more natural."""


class DraftReviewed(BatchEvent, frozen=True, tag="decided"):
    """The user accepted (`valid`) or rejected (`invalid`) a draft. That also reviews its finding."""

    draft: Count
    review: Review


class RoundScored(BatchEvent, frozen=True, tag="looped"):
    """A generator that works in rounds ended one. The counts are of this round alone."""

    number: Count
    """From 1."""
    margin: float
    """The lowest so far of a variant that the judge passed, or else the original's."""
    best: Count | None = None
    """That variant."""
    aimed: tuple[Span, ...] = ()
    """The parts of the original that the round reworded."""
    written: Count = 0
    queries: Count = 0
    """The texts that the victim scored, among them combinations that never became drafts."""
    kept: Count = 0
    failures: Count = 0
    """The kept variants that fool the victim."""


class Generated(BatchEvent, frozen=True, tag="generated"):
    outcome: Literal["done", "cancelled", "error"]
    seconds: float
    reason: str = ""
    best: Count | None = None


class BatchViewed(ViewEvent, frozen=True, tag="browsed"):
    """The Generate screen shows this. Without a batch, the Probe screen is back."""

    batch: str | None = None
    """Empty for a sentence that has none yet."""
    draft: Count | None = None
    order: Order = "written"
    dropped: bool = False
    """Whether the dropped drafts are listed too."""
