"""The engine's answers that need no search: scoring a variant, and trying a word's neighbours."""

from collections.abc import Sequence

from msgspec.structs import replace

from probe_tui.attacks.goals import Goal, any_other_class, margin
from probe_tui.attacks.toolbox import Toolbox
from probe_tui.core.commands import LookUp
from probe_tui.core.errors import ProbeError
from probe_tui.core.events import LookedUp, Neighbour, Scored, Stepped
from probe_tui.core.example import Example
from probe_tui.core.jobs import Job
from probe_tui.core.prediction import Prediction
from probe_tui.core.variant import Variant
from probe_tui.lexicon.surface import match_case
from probe_tui.models.victim import Victim
from probe_tui.perturb.substitute import substitute


def _goal(victim: Victim, example: Example) -> tuple[Goal, Prediction]:
    """A label that the model lacks stops an attack, but the text can still be looked at."""
    [original] = victim.score([example.fields])
    if victim.info.find_class(example.label) is None:
        example = replace(example, label=None)
    return any_other_class(victim.info, example, original), original


def score_original(victim: Victim, example: Example) -> Scored:
    goal, original = _goal(victim, example)
    return Scored(example=example.id, prediction=original, margin=margin(goal, Variant(example), original))


def score_step(victim: Victim, variant: Variant) -> Stepped:
    goal, _ = _goal(victim, variant.example)
    [prediction] = victim.score([variant.fields])
    lead = margin(goal, variant, prediction)
    return Stepped(example=variant.example.id, edits=variant.edits, prediction=prediction, margin=lead)


def look_up(toolbox: Toolbox, order: LookUp, words: Sequence[str] | None = None) -> Job[LookedUp]:
    """Given `words`, it tries those in place of the nearest."""
    if not order.word.strip():
        raise ProbeError("There is no word to look up.", "Give one word.")
    index = yield from toolbox.open_index(order.space)
    asked = order.word.strip()
    found = index.nearest(asked, order.count) if words is None else index.similarities(asked, words)
    neighbours = [
        Neighbour(word, similarity, toolbox.lexicon.are_antonyms(asked, word)) for word, similarity in found
    ]
    base = Variant(order.example, order.edits) if order.example else None
    slot = base.slot_at(order.start) if base else None
    if base is None or slot is None:
        return LookedUp(word=order.word, space=order.space, neighbours=tuple(neighbours))

    victim = toolbox.victim
    goal, _ = _goal(victim, base.example)
    before = score_step(victim, base).margin
    words = [match_case(slot.text, neighbour.word) for neighbour in neighbours]
    variants = [substitute(base, slot, word) for word in words]
    predictions: list[Prediction] = []
    at_once = max(1, victim.batch_tokens // base.estimated_tokens)
    for first in range(0, len(variants), at_once):
        yield None
        predictions += victim.score([variant.fields for variant in variants[first : first + at_once]])
    tried = tuple(
        replace(
            neighbour, word=word, prediction=after, change=round(margin(goal, variant, after) - before, 3)
        )
        for neighbour, word, variant, after in zip(neighbours, words, variants, predictions, strict=True)
    )
    return LookedUp(
        word=order.word,
        space=order.space,
        neighbours=tried,
        example=base.example.id,
        start=order.start,
        edits=order.edits,
    )
