"""Relation classification: the model picks the relation between two entities that the text marks."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from probe_tui.core.example import Example, Span
from probe_tui.core.markers import marked_entities
from probe_tui.core.prediction import Excerpt, Prediction
from probe_tui.core.relation_names import is_reversed, means_no_relation, undirected
from probe_tui.core.roles import Subject
from probe_tui.core.tasks.classes import Classes
from probe_tui.core.tasks.values import Arc, MacroRule
from probe_tui.core.variant import Variant
from probe_tui.core.words import split_words

_NEAR = 3
_MACRO_F1 = (
    "As SemEval-2010 task 8 scores it: the mean F1 of the relations, less the class for no relation. A "
    "relation's two directions are one class, and a wrong direction is a mistake."
)


class Relations(Classes):
    description = "picks the relation between two marked entities"
    trial_texts = (
        "The <e1>fire</e1> was caused by a <e2>spark</e2>.",
        "She poured the <e1>milk</e1> into a <e2>jug</e2>.",
        "<e1>Ada Lovelace</e1> was born in <e2>London</e2>.",
        "A <e2>swarm</e2> of <e1>bees</e1> flew past.",
        "The <e1>report</e1> is about <e2>housing</e2>.",
        "<e1>Tom</e1> works for <e2>Acme</e2>.",
        "I saw a <e1>dog</e1> and a <e2>cloud</e2>.",
    )

    def fit(self, example: Example) -> Example:
        """Locks the entities with their markers."""
        marked = marked_entities(example.text) or ()
        locks = (Span(example.edited_field, *entity.outer) for entity in marked)
        return replace(example, locked=tuple(dict.fromkeys((*example.locked, *locks))))

    def can_read(self, example: Example) -> bool:
        return not self.unreadable(example.fields)

    def unreadable(self, fields: Mapping[str, str]) -> str:
        if any(map(marked_entities, fields.values())):
            return ""
        return "The text does not mark two entities. Mark each once: <e1>tea</e1> in a <e2>cup</e2>."

    def subject(self, example: Example) -> Subject:
        return "relations"

    @property
    def macro_rule(self) -> MacroRule:
        names = map(undirected, self.labels)
        return MacroRule(tuple(None if means_no_relation(name) else name for name in names), _MACRO_F1)

    def slice_columns(self, example: Example) -> Mapping[str, str]:
        if (marked := marked_entities(example.text)) is None:
            return {"entities": "unmarked"}
        first, second = sorted(marked)
        between = len(split_words(example.text[first.end : second.start]))
        if between > _NEAR:
            return {"entities": f"over {_NEAR} words apart"}
        return {"entities": f"1 to {_NEAR} words apart" if between else "side by side"}

    def arcs(self, variant: Variant, original: Prediction, now: Prediction) -> list[Arc]:
        if (marked := marked_entities(variant.text)) is None:
            return []
        ends = [Span(variant.example.edited_field, entity.start, entity.end) for entity in marked]

        def directed(label: str) -> tuple[Span, Span, str]:
            source, target = reversed(ends) if is_reversed(label) else ends
            return source, target, undirected(label)

        said, gold = self.answer(now), self.gold(self.resolved(variant.example, original))
        if gold in (said, None):
            return [Arc(*directed(said), "right")]
        return [Arc(*directed(said), "wrong"), Arc(*directed(gold or ""), "missing")]

    def gold_details(self, example: Example, variant: Variant) -> dict[str, Any]:
        marked = marked_entities(text := variant.text) or ()
        return {
            "gold_details": {"entities": [Excerpt(e.start, e.end, text[e.start : e.end]) for e in marked]}
        }
