"""What steers a search while the judge's models are still downloading. Its opinions are never recorded."""

from collections.abc import Sequence

from probe_tui.core.threat import Threat
from probe_tui.core.variant import Variant
from probe_tui.judge import rules
from probe_tui.judge.change import Change, changes
from probe_tui.judge.english import grade_by_rule
from probe_tui.judge.grades import Grade, verdict_of
from probe_tui.lexicon.english import Lexicon
from probe_tui.protocol.events import Intent, Validity

_LIKELY, _UNKNOWN = Grade(0.9), Grade(0.0, "needs the judge: only its models can tell")


class StandInJudge:
    """Passes what the fixed rules and the word tables vouch for. Under evasion, that is every disguise."""

    def __init__(self, lexicon: Lexicon, threat: Threat) -> None:
        self._lexicon, self._threat = lexicon, threat

    def assess(self, variants: Sequence[Variant]) -> list[Validity]:
        if self._threat == "evasion":
            return [verdict_of([_LIKELY]) for _ in variants]
        return [verdict_of([self._grade(c) for c in changes(each, self._lexicon)]) for each in variants]

    screen = assess

    def assess_written(self, variant: Variant, intent: Intent, label: str | None = None) -> Validity:
        return verdict_of([_LIKELY])

    def assess_grammar(self, texts: Sequence[str], original: str = "") -> list[Validity]:
        return [verdict_of([_LIKELY]) for _ in texts]

    def surprise(self, text: str) -> float:
        return 0.0

    def _grade(self, change: Change) -> Grade:
        is_vouched_for = (
            not change.is_swap or change.is_listed_phrase or rules.is_listed(change, self._lexicon)
        )
        return grade_by_rule(change, self._lexicon) or (_LIKELY if is_vouched_for else _UNKNOWN)
