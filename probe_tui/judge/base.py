"""What every judge can do, and the base of the layers that revise another judge's verdicts."""

from collections.abc import Sequence
from typing import Protocol

from probe_tui.core.variant import Variant
from probe_tui.protocol.events import Intent, Validity


class Judge(Protocol):
    def screen(self, variants: Sequence[Variant]) -> list[Validity]:
        """A quick first opinion of each variant."""

    def assess(self, variants: Sequence[Variant]) -> list[Validity]:
        """The full verdict on each variant."""

    def assess_written(self, variant: Variant, intent: Intent, label: str | None = None) -> Validity:
        """Whether a generator's variant is what it was meant to be: of the class `label`, or the same."""

    def assess_grammar(self, texts: Sequence[str], original: str = "") -> list[Validity]:
        """Whether each text is sound language. Edits of an `original` are not blamed for its faults."""

    def surprise(self, text: str) -> float:
        """In nats a word. The lower, the more natural."""


class JudgeLayer:
    """A judge that asks another, and revises its verdicts on texts that should keep their label."""

    def __init__(self, under: Judge) -> None:
        self.under = under

    def revise(self, variants: Sequence[Variant], verdicts: list[Validity], is_quick: bool) -> list[Validity]:
        return verdicts

    def screen(self, variants: Sequence[Variant]) -> list[Validity]:
        return self.revise(variants, self.under.screen(variants), is_quick=True)

    def assess(self, variants: Sequence[Variant]) -> list[Validity]:
        return self.revise(variants, self.under.assess(variants), is_quick=False)

    def assess_written(self, variant: Variant, intent: Intent, label: str | None = None) -> Validity:
        verdict = self.under.assess_written(variant, intent, label)
        return self.revise([variant], [verdict], is_quick=False)[0] if intent == "keep" else verdict

    def assess_grammar(self, texts: Sequence[str], original: str = "") -> list[Validity]:
        return self.under.assess_grammar(texts, original)

    def surprise(self, text: str) -> float:
        return self.under.surprise(text)
