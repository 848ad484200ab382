"""The transformation that moves two related entities apart, with a clause that says nothing of either."""

from probe_tui.core.example import Example
from probe_tui.core.markers import blanked, marked_entities
from probe_tui.lexicon import tables
from probe_tui.lexicon.surface import in_style_of
from probe_tui.perturb.transformations.base import TransformContext
from probe_tui.perturb.transformations.draft import Draft
from probe_tui.perturb.transformations.relations.arguments import related_pairs
from probe_tui.perturb.transformations.sentence import Sentence, Token

_CLAUSES = tables.lines("transformations/relations", "clauses")
_AUXILIARIES = frozenset(["is", "are", "was", "were", "has", "have", "had"])


def clause_between(example: Example, context: TransformContext) -> Example | None:
    """It goes between a subject and its verb, where a clause in commas changes no attachment."""
    draft, sentence = Draft(example, context), Sentence(blanked(example.text), context.lexicon)
    if "?" in draft.text:
        return None
    gaps = [(min(a.end, b.end), max(a.start, b.start)) for a, b in related_pairs(example)]
    closes = {entity.end: entity.outer[1] for entity in marked_entities(draft.text) or ()}
    ends = (sentence.before(token).word.end for token in sentence if _is_a_main_verb(token, sentence))
    places = [closes.get(end, end) for end in ends if any(left <= end < right for left, right in gaps)]
    if (place := next((each for each in places if draft.is_free(each, each)), None)) is None:
        return None
    draft.put(place, place, in_style_of(draft.text, f"x, {context.random.choice(_CLAUSES)},")[1:])
    return draft.done()


def _is_a_main_verb(token: Token, sentence: Sentence) -> bool:
    subject = sentence.before(token)
    if (
        not subject.tag.startswith("NN")
        or "'" in token.plain + subject.plain
        or sentence.is_subordinate(token)
    ):
        return False
    return token.plain in _AUXILIARIES or (
        token.tag[:2] == "VB" and token.tag not in ("VBG", "VBN", "VB") and sentence.is_surely_finite(token)
    )
