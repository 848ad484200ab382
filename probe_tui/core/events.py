"""Everything that happens in a session. The screen, the file and all output fold this one stream.

These structs are the session file's schema: a field may be added with a default, never renamed.
"""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from probe_tui.core import board
from probe_tui.core.attempt import Attempt, Challenge, Vote
from probe_tui.core.battery import Battery
from probe_tui.core.blueprint import Blueprint
from probe_tui.core.chat import Chat
from probe_tui.core.dynascore import MOST_WEIGHT
from probe_tui.core.example import Example, Span
from probe_tui.core.explanation import Lens
from probe_tui.core.figures import Figure
from probe_tui.core.model_info import ModelInfo
from probe_tui.core.options import OptionValue
from probe_tui.core.prediction import Prediction
from probe_tui.core.rule import Rule
from probe_tui.core.sheet import Sheet, SheetKind
from probe_tui.core.template import Template
from probe_tui.core.variant import Edit

Outcome = Literal[
    "flipped",
    "already_wrong",
    "nothing_to_edit",
    "exhausted",
    "out_of_queries",
    "out_of_time",
    "cancelled",
    "error",
    "reduced",
]
Space = Literal["semantic", "synonym", "victim"]
SPACES: tuple[Space, ...] = get_args(Space)
Count = Annotated[int, Meta(ge=0)]


class Plan(Struct, frozen=True, omit_defaults=True):
    """An attack's settings with every default filled in: enough to run it again."""

    recipe: str
    options: dict[str, OptionValue]
    max_queries: int
    max_seconds: float
    max_change: float
    seed: int
    strict: bool = False
    fast: bool = False
    blueprint: Blueprint | None = None
    """Of a recipe that the user composed."""


class Commission(Struct, frozen=True, omit_defaults=True):
    """A generator's settings with every default filled in."""

    generator: str
    options: dict[str, OptionValue]
    seed: int
    template: Template | None = None
    span: Span | None = None

    @property
    def name(self) -> str:
        return self.template.name if self.template else self.generator


Intent = Literal["keep", "change", "unknown", "novel"]
"""What a variant is meant to do to the label. If that is unknown, the model labels it."""
Order = Literal["written", "fooling", "uncertain", "natural"]
ORDERS: tuple[Order, ...] = get_args(Order)


class Candidate(Struct, frozen=True, omit_defaults=True):
    word: str
    fit: float | None = None
    change: float | None = None
    """What it did to the margin; None if it was never scored."""
    rejected: str | None = None
    estimate: bool = False
    """Its change comes from the cheaper copy of the model."""


class Neighbour(Struct, frozen=True, omit_defaults=True):
    word: str
    similarity: float
    antonym: bool = False
    prediction: Prediction | None = None
    change: float | None = None


Verdict = Literal["valid", "doubtful", "invalid"]


class Validity(Struct, frozen=True):
    """The judge's view of whether a changed text still says what the original did."""

    verdict: Verdict
    score: float
    reasons: tuple[str, ...]
    """Each begins with its kind, such as `antonym: …`."""


class Alternative(Struct, frozen=True, omit_defaults=True):
    """A further flip that a search came across."""

    edits: tuple[Edit, ...]
    prediction: Prediction
    validity: Validity | None = None


Opinion = Literal["valid", "invalid", "unsure"]
Rating = Annotated[int, Meta(ge=1, le=5)]


class Review(Struct, frozen=True, omit_defaults=True):
    """What someone makes of a finding."""

    verdict: Opinion | None = None
    author: str | None = None
    scripted: bool = False
    """Given by a demo script. It never counts as a person's."""
    label: str | None = None
    """The right class for the changed text, if that is not the original's."""
    plausibility: Rating | None = None
    grammar: Rating | None = None
    note: str = ""
    tags: tuple[str, ...] = ()
    wording: Alternative | None = None
    """The text as a person mended it. It takes the place of the one that was found."""


class BaseEvent(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    pass


class ModelLoaded(BaseEvent, frozen=True, tag="model"):
    role: str
    """`victim`, or the part that a helper model plays."""
    model: ModelInfo


class FileOpened(BaseEvent, frozen=True, tag="file"):
    """A data file, by reference. Its rows are recorded only once they are touched."""

    path: str
    sha256: str
    rows: int
    id_prefix: str = ""
    columns: dict[str, str] = {}


class Planned(BaseEvent, frozen=True, tag="planned"):
    """What a headless run set out to do, so that it can be resumed."""

    plan: Plan
    rows: int
    lock: tuple[str, ...] = ()
    trace: bool = False


class Trigger(BaseEvent, frozen=True, tag="trigger"):
    """A universal trigger was fitted. The ids are of rows, which need not have been added."""

    words: str
    label: str
    """The class whose rows it is meant to break."""
    fitted_on: tuple[str, ...]
    held_out: tuple[str, ...]


class Judged(BaseEvent, frozen=True, tag="judged"):
    finding: str
    validity: Validity


class Reviewed(BaseEvent, frozen=True, tag="reviewed"):
    """The finding's review is now this one, whole."""

    finding: str
    review: Review
    by: str | None = None
    """Who made this change, if not the review's author."""


class Viewed(BaseEvent, frozen=True, tag="viewed"):
    """The Review screen shows this finding. Without one, the Probe screen is back."""

    finding: str | None = None


class Typed(BaseEvent, frozen=True, tag="typed"):
    """The input line kept its first `keep` characters and gained `add`."""

    keep: int
    add: str = ""
    line: int = 0


class Previewed(BaseEvent, frozen=True, tag="previewed"):
    draft: int
    prediction: Prediction


class Added(BaseEvent, frozen=True, tag="added"):
    example: Example


class Captioned(BaseEvent, frozen=True, tag="caption"):
    text: str


class Waited(BaseEvent, frozen=True, tag="waited"):
    """A pause that a script asked for. Replay shortens any other long delay, but not this one's."""


class SentenceEvent(BaseEvent, frozen=True):
    example: str
    """The id of an example that was added earlier."""


class Selected(SentenceEvent, frozen=True, tag="selected"):
    word: int | None = None
    """Where the word starts in the original text."""


class Locked(SentenceEvent, frozen=True, tag="locked"):
    spans: tuple[Span, ...]


class Scored(SentenceEvent, frozen=True, tag="scored"):
    """The model's view of the unedited example."""

    prediction: Prediction
    margin: float


class Stepped(SentenceEvent, frozen=True, tag="stepped"):
    """The example now has these edits, all of them, in the original's coordinates."""

    edits: tuple[Edit, ...]
    prediction: Prediction
    margin: float
    run: str | None = None
    """The run whose search took the step; None for a step by hand."""


BY_RULE = "rule"


class Found(SentenceEvent, frozen=True, tag="found"):
    """A flip that becomes a finding without becoming the example's current text."""

    edits: tuple[Edit, ...]
    prediction: Prediction
    source: str
    """The recipe, or BY_RULE."""


class RuleTried(SentenceEvent, frozen=True, tag="rule"):
    """One of the example's edits was tried on other sentences. Those that broke came before, as Found."""

    edits: tuple[Edit, ...]
    rule: Rule
    rows: Count
    seen: Count = 0
    """Fewer than `rows` if it was stopped."""
    applied: Count = 0
    already_wrong: Count = 0
    broken: Count = 0


class Rewound(SentenceEvent, frozen=True, tag="rewound"):
    """Undo or redo: the example is back at this step, where 0 is the original."""

    step: int


class LookedUp(BaseEvent, frozen=True, tag="neighbours"):
    word: str
    space: Space
    neighbours: tuple[Neighbour, ...]
    example: str | None = None
    start: int | None = None
    edits: tuple[Edit, ...] = ()
    """The variant in which the neighbours were tried."""


class Looked(BaseEvent, frozen=True, tag="looked"):
    """The Explain screen shows this view of the selected text. Without one, the Probe screen is back."""

    lens: Lens | None = None


class Explained(SentenceEvent, frozen=True, tag="explained"):
    """What a view draws for the example and these edits, or why it cannot."""

    lens: Lens
    edits: tuple[Edit, ...] = ()
    figures: tuple[Figure, ...] = ()
    problem: str = ""


class SuiteStarted(BaseEvent, frozen=True, tag="suite"):
    name: str


class Tested(BaseEvent, frozen=True, tag="tested"):
    number: Count
    verdict: board.Verdict


class StressStarted(BaseEvent, frozen=True, tag="stress"):
    battery: Battery
    subject: str
    measure: str
    rows: Count
    labelled: Count


class Stressed(BaseEvent, frozen=True, tag="stressed"):
    line: board.Line


class BoardViewed(BaseEvent, frozen=True, tag="board_viewed"):
    """The Tests screen shows this cell or line. Without a page, the Probe screen is back."""

    page: board.Page | None = None
    row: Count = 0
    column: Count = 0
    failure: Count | None = None
    """The selected one, while the cell is open."""


class Evaluated(BaseEvent, frozen=True, tag="evaluated"):
    sheet: Sheet


class SheetViewed(BaseEvent, frozen=True, tag="sheet_viewed"):
    """The Evaluate screen shows this item. Without a page, the Probe screen is back."""

    page: SheetKind | None = None
    section: Count = 0
    item: Count = 0


class Weighed(BaseEvent, frozen=True, tag="weighed"):
    """The user has moved the Dynascore weights."""

    weights: dict[str, Annotated[float, Meta(ge=0, le=MOST_WEIGHT)]]


class Pinned(BaseEvent, frozen=True, tag="pinned"):
    """A second model is shown beside the victim, or no longer."""

    model: ModelInfo | None = None


class PinnedScored(BaseEvent, frozen=True, tag="pinned_scored"):
    """Of the text that was on screen: a sentence with these edits or, without one, the draft."""

    prediction: Prediction
    example: str | None = None
    edits: tuple[Edit, ...] = ()


class Attempted(BaseEvent, frozen=True, tag="attempted"):
    attempt: Attempt


class Voted(BaseEvent, frozen=True, tag="voted"):
    vote: Vote


RoundPage = Literal["write", "validate"]


class RoundViewed(BaseEvent, frozen=True, tag="round_viewed"):
    """The Challenge screen shows this. Without a page, the Probe screen is back."""

    page: RoundPage | None = None
    person: str = ""
    challenge: Challenge | None = None
    attempt: str | None = None


class RunEvent(SentenceEvent, frozen=True):
    run: str


class Started(RunEvent, frozen=True, tag="started"):
    plan: Plan


class Paused(RunEvent, frozen=True, tag="paused"):
    paused: bool


class Queried(RunEvent, frozen=True, tag="queried"):
    """One text that a search had scored. Recorded only under `--trace`."""

    edits: tuple[Edit, ...]
    prediction: Prediction
    estimate: bool = False


class CostedEvent(RunEvent, frozen=True):
    queries: int
    seconds: float


class Ranked(CostedEvent, frozen=True, tag="ranked"):
    importance: tuple[tuple[int, float], ...]
    """For each word, its start in the original and how much the margin depends on it."""


class Tried(CostedEvent, frozen=True, tag="tried"):
    start: int
    candidates: tuple[Candidate, ...]
    left_out: int = 0


class Finished(CostedEvent, frozen=True, tag="finished"):
    outcome: Outcome
    reason: str
    alternatives: tuple[Alternative, ...] = ()
    timed_out: bool = False
    """It ended on a flip that it had put by, because its time ran out."""
    estimates: int = 0
    """How many of its queries went to the cheaper copy of the model."""


class Lane(Struct, frozen=True, omit_defaults=True):
    """Where one recipe of a race stands."""

    recipe: str
    edits: tuple[Edit, ...] = ()
    prediction: Prediction | None = None
    queries: int = 0
    seconds: float = 0.0
    outcome: Outcome | None = None
    reason: str = ""
    validity: Validity | None = None


class RaceStarted(SentenceEvent, frozen=True, tag="race"):
    plans: Annotated[tuple[Plan, ...], Meta(min_length=1)]


class LaneMoved(SentenceEvent, frozen=True, tag="lane"):
    number: Count
    lane: Lane


class RaceViewed(BaseEvent, frozen=True, tag="race_viewed"):
    """The race is on screen with this lane selected. Without one, the Probe screen is back."""

    lane: Count | None = None
    is_new: bool = False
    """The race before is no longer shown."""


class BatchEvent(BaseEvent, frozen=True):
    batch: str
    """The id of one request for variants."""


class Commissioned(BatchEvent, frozen=True, tag="generating"):
    example: str
    commission: Commission
    label: str
    """The example's class, by the model's name for it."""


class Prompted(BatchEvent, frozen=True, tag="prompt"):
    drafts: tuple[Count, ...]
    chat: Chat


class Wrote(BatchEvent, frozen=True, tag="wrote"):
    """A reply kept its first `keep` characters and gained `add`."""

    draft: Count
    keep: Count
    add: str = ""


class Dropped(BatchEvent, frozen=True, tag="dropped"):
    draft: Count
    reply: str
    reason: str
    note: str = ""


class Drafted(BatchEvent, frozen=True, tag="draft"):
    draft: Count
    edits: tuple[Edit, ...]
    prediction: Prediction
    intent: Intent = "keep"
    label: str | None = None
    """The class that it was written for, if not the original's."""
    note: str = ""
    by_hand: bool = False
    """The user's rewording, which takes the draft's place."""


class Appraised(BatchEvent, frozen=True, tag="appraised"):
    draft: Count
    validity: Validity
    surprise: float
    """In nats a word. The lower, the more natural."""


class Decided(BatchEvent, frozen=True, tag="decided"):
    """Accepted is `valid`, and rejected `invalid`. For a finding it is the review too."""

    draft: Count
    review: Review


class Generated(BatchEvent, frozen=True, tag="generated"):
    outcome: Literal["done", "cancelled", "error"]
    seconds: float
    reason: str = ""
    best: Count | None = None


class Browsed(BaseEvent, frozen=True, tag="browsed"):
    """The Generate screen shows this. Without a batch, the Probe screen is back."""

    batch: str | None = None
    """Empty for a sentence that has none yet."""
    draft: Count | None = None
    order: Order = "written"


Event = (
    ModelLoaded
    | FileOpened
    | Planned
    | Trigger
    | Judged
    | Found
    | Reviewed
    | Viewed
    | RuleTried
    | Typed
    | Previewed
    | Added
    | Captioned
    | Waited
    | Selected
    | Locked
    | Scored
    | Stepped
    | Rewound
    | LookedUp
    | Started
    | Paused
    | Queried
    | Ranked
    | Tried
    | Finished
    | RaceStarted
    | LaneMoved
    | RaceViewed
    | Commissioned
    | Prompted
    | Wrote
    | Dropped
    | Drafted
    | Appraised
    | Decided
    | Generated
    | Browsed
    | Looked
    | Explained
    | SuiteStarted
    | Tested
    | StressStarted
    | Stressed
    | BoardViewed
    | Evaluated
    | SheetViewed
    | Weighed
    | Pinned
    | PinnedScored
    | Attempted
    | Voted
    | RoundViewed
)
