"""The flips of one run: which of them it ends on, and how the others are reported."""

from collections.abc import Iterator, Mapping, Sequence

from probe_tui.attacks.requests import Offer
from probe_tui.attacks.toolbox import Toolbox
from probe_tui.core.commands import Attack
from probe_tui.core.events import Alternative, Event, Found, Judged, Validity
from probe_tui.core.prediction import Prediction
from probe_tui.core.variant import Edit, Variant
from probe_tui.session.state import finding_id

MAX_ALTERNATIVES = 3


class Haul:
    def __init__(self, order: Attack, start: Variant, toolbox: Toolbox, is_vetted: bool) -> None:
        self._start = start
        self._order, self._toolbox, self._is_vetted = order, toolbox, is_vetted
        self._wanted = int(order.plan.options.get("flips", 1))
        self._offers: dict[tuple[Edit, ...], Offer] = {}

    def add(self, offer: Offer) -> None:
        self._offers[offer.variant.edits] = offer

    def best(self, unseen: Sequence[Variant]) -> Variant | None:
        """Valid before doubtful, then the smallest. `unseen` are flips that the search had no time for."""
        unseen = [] if self._valid() else [flip for flip in unseen if flip.edits not in self._offers]
        flips = sorted(unseen, key=lambda flip: flip.words_changed)[:MAX_ALTERNATIVES]
        for flip, validity in zip(flips, self._toolbox.judge.assess(flips), strict=True):
            if validity.verdict != "invalid":
                self.add(Offer(flip, validity))
        return min(self._offers.values(), key=_rank).variant if self._offers else None

    def _valid(self) -> list[Offer]:
        """The best, as many as are wanted, no two sharing an edit."""
        kept: list[Offer] = []
        for offer in sorted(self._offers.values(), key=_rank):
            edits = set(offer.variant.edits) - set(self._start.edits)
            if offer.validity.verdict == "valid" and all(edits.isdisjoint(o.variant.edits) for o in kept):
                kept.append(offer)
        return kept[: self._wanted]

    def salvage(self, predictions: Mapping[tuple[Edit, ...], Prediction]) -> Iterator[Event]:
        """Makes findings of the valid flips of a search that the user has stopped or turned."""
        for offer in self._valid():
            yield from self._finding(offer.variant, predictions[offer.variant.edits], offer.validity)

    def caveat(self, flip: Variant) -> str:
        offer = self._offers.get(flip.edits)
        verdict = offer.validity.verdict if offer else "valid"
        if verdict != "valid":
            return f" That is all it found, and it is {verdict}."
        found = len(self._valid())
        return f" It found {found} of the {self._wanted} flips wanted." if 0 < found < self._wanted else ""

    def report(
        self, chosen: Variant, seen: Sequence[Variant], predictions: Mapping[tuple[Edit, ...], Prediction]
    ) -> tuple[list[Event], tuple[Alternative, ...]]:
        """The verdicts, if this run is to give them, and the further flips."""
        if self._is_vetted:
            seen = [offer.variant for offer in self._valid()]
        others = [flip for flip in seen if flip.edits != chosen.edits]
        others = others if self._is_vetted else others[:MAX_ALTERNATIVES]
        if not (self._is_vetted or self._order.judge):
            return [], tuple(Alternative(flip.edits, predictions[flip.edits]) for flip in others)
        own, *verdicts = self._verdicts([chosen, *others])
        alternatives = [
            Alternative(flip.edits, predictions[flip.edits], validity)
            for flip, validity in zip(others, verdicts, strict=True)
        ]
        events: list[Event] = [self._judged(chosen, own)]
        if self._is_vetted:  # these were asked for, so each is a finding of its own
            for flip, validity in zip(others, verdicts, strict=True):
                events += self._finding(flip, predictions[flip.edits], validity)
        return events, tuple(alternatives)

    def _verdicts(self, flips: list[Variant]) -> list[Validity]:
        """An offer keeps the verdict that it was made on."""
        unjudged = [flip for flip in flips if flip.edits not in self._offers]
        fresh = iter(self._toolbox.judge.assess(unjudged))
        return [offer.validity if (offer := self._offers.get(flip.edits)) else next(fresh) for flip in flips]

    def _finding(self, flip: Variant, prediction: Prediction, validity: Validity) -> Iterator[Event]:
        yield Found(
            example=flip.example.id, edits=flip.edits, prediction=prediction, source=self._order.plan.recipe
        )
        yield self._judged(flip, validity)

    def _judged(self, flip: Variant, validity: Validity) -> Judged:
        return Judged(finding=finding_id(self._toolbox.victim.info, flip), validity=validity)


def _rank(offer: Offer) -> tuple[bool, int, float]:
    return offer.validity.verdict != "valid", offer.variant.words_changed, -offer.validity.score
