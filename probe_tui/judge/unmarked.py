"""The layer that takes entity markers out of a text, so that the judge reads it as a person would."""

from collections.abc import Sequence

from msgspec.structs import replace

from probe_tui.core.align import align
from probe_tui.core.markers import MARKER, has_markers, marked_entities, without_markers
from probe_tui.core.variant import Edit, Variant
from probe_tui.judge.base import JudgeLayer
from probe_tui.judge.grades import Grade, verdict_of
from probe_tui.protocol.events import Intent, Validity

_LOST = Grade(0.0, "entity markers: the text no longer marks two entities")


def unmarked(variant: Variant) -> Variant:
    """The same edits of the text without its markers."""
    example = variant.example
    if not (has_markers(example.text) or has_markers(variant.text)):
        return variant
    field, markers = example.edited_field, [found.span() for found in MARKER.finditer(example.text)]
    text = without_markers(example.text)

    def moved(place: int) -> int:
        return place - sum(min(place, end) - start for start, end in markers if start < place)

    def plain(edit: Edit) -> Edit:
        if edit.field != field:
            return edit
        start, end = moved(edit.start), moved(edit.end)
        return Edit(field, start, end, text[start:end], without_markers(edit.new))

    edits = tuple(edit for edit in map(plain, variant.edits) if edit.old != edit.new)
    bare, changed = (
        replace(example, fields=example.fields | {field: text}, locked=()),
        without_markers(variant.text),
    )
    # An edit may cut through a marker.
    return Variant(bare, edits) if Variant(bare, edits).text == changed else align(bare, changed)


def _loses_its_entities(variant: Variant) -> bool:
    return bool(marked_entities(variant.example.text)) and not marked_entities(variant.text)


class UnmarkedJudge(JudgeLayer):
    def revise(self, variants: Sequence[Variant], verdicts: list[Validity], is_quick: bool) -> list[Validity]:
        pairs = zip(variants, verdicts, strict=True)
        return [verdict_of([_LOST]) if _loses_its_entities(each) else verdict for each, verdict in pairs]

    def screen(self, variants: Sequence[Variant]) -> list[Validity]:
        return self.revise(variants, self.under.screen(list(map(unmarked, variants))), is_quick=True)

    def assess(self, variants: Sequence[Variant]) -> list[Validity]:
        return self.revise(variants, self.under.assess(list(map(unmarked, variants))), is_quick=False)

    def assess_written(self, variant: Variant, intent: Intent, label: str | None = None) -> Validity:
        verdict = self.under.assess_written(unmarked(variant), intent, label)
        return self.revise([variant], [verdict], is_quick=False)[0]

    def assess_grammar(self, texts: Sequence[str], original: str = "") -> list[Validity]:
        return self.under.assess_grammar(list(map(without_markers, texts)), without_markers(original))

    def surprise(self, text: str) -> float:
        return self.under.surprise(without_markers(text))
