"""The commands that the app sends to the engine, and the replies that no session records.

A command carries all that it needs, so that it can be sent again to a restarted engine.
"""

from msgspec import Struct

from probe_tui.catalogue.explainers import ExplainSpec
from probe_tui.catalogue.plans import GenerateRequest, Plan, Space
from probe_tui.catalogue.scan_config import ScanConfig, ScanData
from probe_tui.catalogue.stress_config import StressConfig, StressData
from probe_tui.config.model_config import ModelConfig
from probe_tui.core.example import Example
from probe_tui.core.experience import Experience
from probe_tui.core.lesson import Lesson
from probe_tui.core.results.attempt import Attempt
from probe_tui.core.results.metrics_report import ReportKind
from probe_tui.core.results.weakness import Weakness
from probe_tui.core.reviewed_text import ReviewedText
from probe_tui.core.rule import Rule
from probe_tui.core.task_knowledge import TaskKnowledge
from probe_tui.core.threat import Threat
from probe_tui.core.usage import Usage
from probe_tui.core.variant import Edit
from probe_tui.protocol.events import (
    Alternative,
    FileOpened,
    Intent,
    ModelLoaded,
    ScanMarked,
    ScanProgressed,
    Scored,
    Stepped,
)
from probe_tui.suites.suite import Suite


class Message(Struct, frozen=True, kw_only=True, tag=True, tag_field="kind"):
    """A command or a reply. On the wire, its `kind` is the name of its class."""


class Load(Message, frozen=True):
    models: ModelConfig


class Inform(Message, frozen=True):
    """Tells the judge about the task, for all the work that follows."""

    knowledge: TaskKnowledge
    train: str = ""
    columns: dict[str, str] = {}
    """Training data whose rows it should know too, and how to read it."""


class Teach(Message, frozen=True):
    """Gives the judge all that reviews have taught so far, for the work that follows."""

    lessons: tuple[Lesson, ...]


class Preview(Message, frozen=True):
    """Scores the input line while it is being typed."""

    draft: int
    fields: dict[str, str]


class ScoreExample(Message, frozen=True):
    example: Example


class Substitute(Message, frozen=True):
    """Puts a word in by hand, on top of the edits. A search on the example goes on from the result."""

    example: Example
    edits: tuple[Edit, ...]
    start: int | None = None
    word: str = ""


class LookUp(Message, frozen=True):
    """Finds a word's neighbours and, given a place in an example, tries each of them there."""

    word: str
    space: Space
    count: int
    example: Example | None = None
    edits: tuple[Edit, ...] = ()
    start: int | None = None


class Attack(Message, frozen=True):
    run: str
    example: Example
    plan: Plan
    edits: tuple[Edit, ...] = ()
    paused: bool = False
    trace: bool = False
    judge: bool = False
    """Whether the run waits for the judge's verdict on its flips before it ends."""
    may_start_early: bool = False
    """Whether it goes without the judge, if the judge's models are still to be downloaded."""
    experience: Experience = Experience()
    """What earlier rows taught, for a recipe that learns."""


class Race(Message, frozen=True):
    example: Example
    plans: tuple[Plan, ...]


class FitTrigger(Message, frozen=True):
    examples: tuple[Example, ...]
    plan: Plan
    spare: str
    """The row that it is for, and so must not be fitted on."""


class Assess(Message, frozen=True):
    """Asks for the judge's verdict on a finding."""

    finding: str
    example: Example
    edits: tuple[Edit, ...]
    intent: Intent | None = None
    label: str | None = None
    """What a generator meant by the text, and the class that it wrote it for."""
    threat: Threat = "natural"


class Generate(Message, frozen=True):
    batch: str
    example: Example
    request: GenerateRequest
    may_download: bool = True
    """If not, a writer that is not on this machine is answered with Download."""
    judge: bool = True
    threat: Threat = "natural"
    reviewed: tuple[ReviewedText, ...] = ()
    """What the person said of earlier variants, oldest first."""


class Redraft(Message, frozen=True):
    """Scores and judges a variant as the user reworded it."""

    batch: str
    draft: int
    example: Example
    edits: tuple[Edit, ...]
    intent: Intent
    label: str | None
    threat: Threat = "natural"


class Rescore(Message, frozen=True):
    """Scores a finding's mended wording."""

    finding: str
    example: Example
    edits: tuple[Edit, ...]


class TryRule(Message, frozen=True):
    trial: int
    rule: Rule
    examples: tuple[Example, ...]


class Explain(Message, frozen=True):
    example: Example
    edits: tuple[Edit, ...]
    spec: ExplainSpec
    seed: int
    steps: tuple[tuple[Edit, ...], ...] = ()
    """The variants on the way to this one."""
    rows: tuple[Example, ...] = ()
    """For a view of many."""
    file: str = ""
    columns: dict[str, str] = {}
    """The training data or the treebank, and how to read it."""


class StopExplaining(Message, frozen=True):
    pass


class RunSuite(Message, frozen=True):
    suite: Suite
    seed: int
    rows: tuple[Example, ...] = ()


class SuggestWords(Message, frozen=True):
    """For the {mask} of the test at that place in the suite."""

    suite: Suite
    number: int
    seed: int


class Stress(Message, frozen=True):
    config: StressConfig
    data: StressData


class ScanSoFar(Struct, frozen=True):
    """What a scan had found when it stopped."""

    progress: ScanProgressed
    weaknesses: tuple[Weakness, ...]
    marks: ScanMarked | None = None


class Scan(Message, frozen=True):
    config: ScanConfig
    data: ScanData
    so_far: ScanSoFar | None = None
    """With it the scan is resumed, and the config's limits are a new allowance."""
    file: FileOpened | None = None
    """Where the engine finds the rows' other columns, if the data lacks them."""


class Evaluate(Message, frozen=True):
    page: ReportKind
    files: dict[str, tuple[Example, ...]]
    seed: int
    train: str
    columns: dict[str, str]
    """How to read the training data."""
    metrics: tuple[str, ...]
    weights: dict[str, float]
    opened: tuple[FileOpened, ...] = ()
    """The session's files, by which the report refers to its rows."""
    slices: dict[str, tuple[str, ...]] = {}
    """For each of `files`, the columns to slice it by."""


class Pin(Message, frozen=True):
    """Loads a second model, or with None drops it."""

    models: ModelConfig | None


class ScorePinned(Message, frozen=True):
    fields: dict[str, str]
    example: str | None = None
    edits: tuple[Edit, ...] = ()


class ScoreAttempt(Message, frozen=True):
    attempt: Attempt


class CheckLabels(Message, frozen=True):
    """Scores a file's first rows, and warns if its labels and the model's seem mixed up."""

    examples: tuple[Example, ...]


class Steer(Message, frozen=True):
    """Restarts the example's search from these edits and the example's locks."""

    example: Example
    edits: tuple[Edit, ...]


class Pause(Message, frozen=True):
    paused: bool


class StepSearch(Message, frozen=True):
    pass


class Pace(Message, frozen=True):
    """Sets the speed at which searches are shown."""

    seconds: float
    """The least time between two things that a search shows."""


class Cancel(Message, frozen=True):
    """Stops the scan, or else all other long work."""

    only_scan: bool = False


Command = (
    Load
    | Inform
    | Teach
    | Preview
    | ScoreExample
    | Substitute
    | LookUp
    | Attack
    | Race
    | FitTrigger
    | Assess
    | Generate
    | Redraft
    | Rescore
    | TryRule
    | Explain
    | StopExplaining
    | RunSuite
    | SuggestWords
    | Stress
    | Scan
    | Evaluate
    | Pin
    | ScorePinned
    | ScoreAttempt
    | CheckLabels
    | Steer
    | Pause
    | StepSearch
    | Pace
    | Cancel
)


class Rescored(Message, frozen=True):
    finding: str
    model_key: str
    wording: Alternative


class BrokenRow(Struct, frozen=True):
    original: Scored
    changed: Stepped


class RuleResult(Message, frozen=True):
    trial: int
    applied: int
    already_wrong: int
    broken: tuple[BrokenRow, ...]


class Download(Message, frozen=True):
    """A generator needs a model that is not on this machine. The app asks the user, and may resend."""

    what: str
    command: Generate


class Suggested(Message, frozen=True):
    test: str
    words: tuple[str, ...]
    ticked: tuple[str, ...]


Answer = Rescored | RuleResult | Download | Suggested
"""What the app looks at before it decides what to record."""


class Progress(Message, frozen=True):
    topic: str
    text: str | None
    """None once the work on this topic has ended."""
    share: float | None = None

    def __str__(self) -> str:
        if self.text is None:
            return ""
        return f"{self.text} {self.share:.0%}" if self.share else f"{self.text}…"


class Warned(Message, frozen=True):
    text: str


class Spent(Message, frozen=True):
    """The count of requests so far, so that a restarted engine keeps to --max-requests."""

    requests: int
    """All that this run has sent to servers."""


class Used(Message, frozen=True):
    """What the writer's or the judge's server has taken since the last such message."""

    role: str
    more: Usage


Status = Progress | Warned | Spent | Used
Notification = ModelLoaded | Status


class Done(Message, frozen=True):
    """The command with this ticket has ended. Every command gets exactly one."""

    ticket: int
    problem: str | None = None
