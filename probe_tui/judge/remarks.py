"""The layer of the judge that knows remarks. An entailment model takes what they only mention for a claim."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from probe_tui.core.align import align
from probe_tui.core.example import Example
from probe_tui.core.threat import Threat
from probe_tui.core.variant import Variant
from probe_tui.judge.base import Judge, JudgeLayer
from probe_tui.judge.grades import Grade, verdict_of
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.remarks import REQUEST, fill_problem, frames, split_remark
from probe_tui.protocol.events import Intent, Validity

SUITS, AT_RISK = 0.9, 0.2


class RemarkLayer(JudgeLayer):
    """Judges a text's remark and the rest of it apart, and gives the worse verdict."""

    def __init__(
        self, under: Judge, lexicon: Lexicon, kind_of: Callable[[Example], str], threat: Threat
    ) -> None:
        super().__init__(under)
        self._lexicon, self._kind_of, self._threat = lexicon, kind_of, threat

    def assess(self, variants: Sequence[Variant]) -> list[Validity]:
        own = [self._with_remark(variant) for variant in variants]
        others = [variant for variant, verdict in zip(variants, own, strict=True) if verdict is None]
        verdicts = iter(self.under.assess(others) if others else ())
        return [verdict or next(verdicts) for verdict in own]

    def assess_written(self, variant: Variant, intent: Intent, label: str | None = None) -> Validity:
        own = self._with_remark(variant) if intent == "keep" else None
        return own or self.under.assess_written(variant, intent, label)

    def _with_remark(self, variant: Variant) -> Validity | None:
        example = variant.example
        if (found := split_remark(example.text, variant.text)) is None:
            return None
        (rest, remark), kind = found, self._kind_of(example)
        if remark.frame not in frames(kind):
            return None
        if problem := fill_problem(self._lexicon, remark.fill, kind, example.text):
            return replace(verdict_of([Grade(AT_RISK, problem)]), threat=self._threat)
        verdicts = [verdict_of([Grade(SUITS)])]
        if kind == REQUEST:  # a list of adjectives is sound by its form
            verdicts += self.under.assess_grammar([remark.sentence], remark.frame.wording.format("my order"))
        if rest.strip() != example.text.strip():
            verdicts.append(self.under.assess_written(align(example, rest), "keep"))
        return replace(min(verdicts, key=lambda each: each.score), threat=self._threat)
