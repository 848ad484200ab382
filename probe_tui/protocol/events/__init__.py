"""The events that a session is made of. The screen, replay and reports all fold the same list of them.

These structs are the session file's schema: a key may be added with a default, but never renamed.
Only a ViewEvent may change freely. To add an event, import it here and list it in `Event`.
"""

# mypy: implicit-reexport
# ruff: noqa: F401, I001
# fmt: off
from probe_tui.protocol.events.base import BaseEvent, SentenceEvent, ViewEvent
from probe_tui.protocol.events.batches import (
    BatchEvent, BatchViewed, DraftReviewed, DraftJudged, Drafted, Dropped, GenerateStarted, Generated,
    Intent, ORDERS, Order, Prompted, ReplyGrew, RoundScored, Surroundings,
)
from probe_tui.protocol.events.measurements import (
    ResultsViewed, Evaluated, ReportViewed, StressStarted, Stressed, SuiteStarted, Tested, WeightsChanged,
)
from probe_tui.protocol.events.context import (
    Captioned, FileOpened, ModelLoaded, Pinned, PinnedScored, ScreenViewed, ScriptPaused, TaskDescribed,
)
from probe_tui.protocol.events.findings import (
    Alternative, BY_PERSON, BY_RULE, Found, Judged, Opinion, Rating, Review, Reviewed, RuleTried, Validity,
    Verdict, FindingViewed,
)
from probe_tui.protocol.events.rounds import Attempted, RoundPage, RoundViewed, Voted
from probe_tui.protocol.events.scans import (
    ScanEnded, ScanEvent, ScanMarked, ScanOutcome, ScanProgressed, ScanStarted, ScanViewed, TrialPlaces,
    WeaknessMeasured, WeaknessReviewed, WeaknessStruck,
)
from probe_tui.protocol.events.searches import (
    Candidate, CostedEvent, Finished, Lane, LaneMoved, Outcome, Paused, Planned, Queried,
    RaceStarted, RaceViewed, Ranked, RunEvent, Started, Tried, Trigger,
)
from probe_tui.protocol.events.sentences import (
    Added, Explained, Locked, ExplanationViewed, LookedUp, Neighbour, Previewed, Rewound, Scored, Selected,
    Stepped, Typed,
)

Event = (
    ModelLoaded | FileOpened | Pinned | PinnedScored | ScreenViewed | Captioned | ScriptPaused
    | TaskDescribed
    | Typed | Previewed | Added | Selected | Locked | Scored | Stepped | Rewound | LookedUp
    | ExplanationViewed | Explained
    | Found | RuleTried | Judged | Reviewed | FindingViewed
    | Planned | Trigger | Started | Paused | Queried | Ranked | Tried | Finished | RaceStarted
    | LaneMoved | RaceViewed
    | GenerateStarted | Prompted | ReplyGrew | Dropped | Drafted | DraftJudged | DraftReviewed | Generated
    | RoundScored | BatchViewed
    | SuiteStarted | Tested | StressStarted | Stressed | ResultsViewed | Evaluated | ReportViewed
    | WeightsChanged
    | ScanStarted | ScanProgressed | WeaknessMeasured | WeaknessStruck | ScanEnded | WeaknessReviewed
    | ScanViewed | ScanMarked
    | Attempted | Voted | RoundViewed
)
