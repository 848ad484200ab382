"""The engine's answers that need no search: scoring a variant, and trying a word's neighbours."""

from collections.abc import Sequence

from msgspec.structs import replace

from probe_tui.attacks.toolbox import Toolbox
from probe_tui.core.attempt import Attempt
from probe_tui.core.commands import LookUp
from probe_tui.core.errors import ProbeError
from probe_tui.core.events import Attempted, LookedUp, Neighbour, Scored, Stepped
from probe_tui.core.example import Example
from probe_tui.core.jobs import Job
from probe_tui.core.prediction import Prediction
from probe_tui.core.tasks.base import Goal
from probe_tui.core.variant import Slot, Variant
from probe_tui.engine import foreign_words
from probe_tui.lexicon.surface import match_case
from probe_tui.models.victim import Victim
from probe_tui.perturb.substitute import substitute
from probe_tui.session.watchdog import Watchdog


def _goal(victim: Victim, example: Example) -> tuple[Goal, Prediction]:
    [original] = victim.score([example.fields])
    return victim.info.task.lenient_goal(example, original), original


def score_original(victim: Victim, example: Example) -> Scored:
    goal, original = _goal(victim, example)
    return Scored(example=example.id, prediction=original, margin=goal.margin(Variant(example), original))


def score_step(victim: Victim, variant: Variant) -> Stepped:
    goal, _ = _goal(victim, variant.example)
    [prediction] = victim.score([variant.fields])
    lead = goal.margin(variant, prediction)
    return Stepped(example=variant.example.id, edits=variant.edits, prediction=prediction, margin=lead)


def score_attempt(victim: Victim, attempt: Attempt) -> Attempted:
    model, [prediction] = victim.info, victim.score([attempt.example.fields])
    chances = {name: round(p, 5) for name, p in model.task.probabilities(prediction).items()}
    said = {
        "predicted": model.predicted(prediction),
        "probabilities": chances if prediction.reply is None else {},
    }
    return Attempted(attempt=replace(attempt, model=model.name, model_key=model.key, **said))


def survey(victim: Victim, examples: Sequence[Example]) -> Job[list[str]]:
    task, watchdog = victim.info.task, Watchdog(victim.info)
    for example in filter(task.can_read, map(task.fit, examples)):
        yield None
        watchdog.see(example, task.by_name(victim.score([example.fields])[0]))
    return list(watchdog.warnings())


def look_up(toolbox: Toolbox, order: LookUp, words: Sequence[str] | None = None) -> Job[LookedUp]:
    """Given `words`, it tries those in place of the nearest."""
    if not order.word.strip():
        raise ProbeError("There is no word to look up.", "Give one word.")
    asked = order.word.strip()
    base = Variant(order.example, order.edits) if order.example else None
    slot = base.slot_at(order.start) if base else None
    toolbox = yield from toolbox.for_text(base.example.text if base and slot else asked)
    if foreign_words.has_no_index(toolbox, order.space):
        found = yield from foreign_words.nearest(toolbox, order, words)
    else:
        index = yield from toolbox.open_index(order.space)
        found = index.nearest(asked, order.count) if words is None else index.similarities(asked, words)
    neighbours = [
        Neighbour(word, similarity, toolbox.lexicon.are_antonyms(asked, word)) for word, similarity in found
    ]
    if base is None or slot is None:
        return LookedUp(word=order.word, space=order.space, neighbours=tuple(neighbours))

    victim = toolbox.victim
    cased = [replace(each, word=match_case(slot.text, each.word)) for each in neighbours]
    tried = cased if victim.info.is_costly and words is None else (yield from _try(victim, base, slot, cased))
    return LookedUp(
        word=order.word,
        space=order.space,
        neighbours=tuple(tried),
        example=base.example.id,
        start=order.start,
        edits=order.edits,
    )


def _try(victim: Victim, base: Variant, slot: Slot, neighbours: list[Neighbour]) -> Job[list[Neighbour]]:
    goal, _ = _goal(victim, base.example)
    before = score_step(victim, base).margin
    variants = [substitute(base, slot, neighbour.word) for neighbour in neighbours]
    predictions: list[Prediction] = []
    at_once = max(1, victim.batch_tokens // base.estimated_tokens)
    for first in range(0, len(variants), at_once):
        yield None
        predictions += victim.score([variant.fields for variant in variants[first : first + at_once]])
    return [
        replace(neighbour, prediction=after, change=round(goal.margin(variant, after) - before, 3))
        for neighbour, variant, after in zip(neighbours, variants, predictions, strict=True)
    ]
