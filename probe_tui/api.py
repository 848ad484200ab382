"""The Python API. Everything that it does not export is private."""

import os
from collections.abc import Iterable

from probe_tui.core.catalogue import DEFAULT_RECIPE, make_plan
from probe_tui.core.commands import Models
from probe_tui.core.events import Space
from probe_tui.core.example import Example, text_fields
from probe_tui.session.recorder import Recorder
from probe_tui.session.results import AttackResult, NeighbourResult, PredictResult
from probe_tui.session.session import Session

_DEFAULT = Models()


class Probe:
    """A loaded model. Make one with `load`."""

    def __init__(self, models: Models) -> None:
        from probe_tui.engine.headless import Headless

        self._engine = Headless(models)

    @property
    def labels(self) -> tuple[str, ...]:
        return self._engine.model.labels

    def predict(self, text: str, text_pair: str | None = None) -> PredictResult:
        [result] = self._engine.predict([_example(text, text_pair)])
        return result

    def attack(
        self,
        text: str,
        text_pair: str | None = None,
        *,
        label: str | int | None = None,
        recipe: str = DEFAULT_RECIPE,
        seed: int = 0,
        lock: Iterable[str] = (),
        judge: bool = True,
        **options: float | str,
    ) -> AttackResult:
        """`options` are `max_queries`, `max_seconds`, `max_change` and the recipe's own."""
        plan = make_plan(recipe, seed, options)
        example = _example(text, text_pair, label).locking([lock] if isinstance(lock, str) else lock)
        if example.label is not None and self._engine.model.find_class(example.label) is None:
            raise self._engine.model.unknown_label(example.label)
        [result] = self._engine.attack([example], plan, Recorder(Session(seed)), judge=judge)
        return result

    def neighbours(
        self, word: str, *, context: str | None = None, space: Space = "semantic", limit: int = 10
    ) -> list[NeighbourResult]:
        return self._engine.neighbours(word, space, limit, context)


def load(
    model: str | os.PathLike[str] = _DEFAULT.victim,
    *,
    device: str = _DEFAULT.device,
    labels: Iterable[str] = (),
    masked_lm: str = _DEFAULT.masked_lm,
    encoder: str = _DEFAULT.encoder,
    nli: str = _DEFAULT.nli,
    causal_lm: str = _DEFAULT.causal_lm,
) -> Probe:
    """Loads a Hugging Face sequence classifier by Hub id or folder."""
    return Probe(Models(os.fspath(model), device, tuple(labels), masked_lm, encoder, nli, causal_lm))


def _example(text: str, pair: str | None, label: str | int | None = None) -> Example:
    if not isinstance(text, str) or not isinstance(pair, str | None):
        raise TypeError("give one text as a str; for many, call this once for each")
    return Example("1", text_fields(text, pair), None if label is None else str(label))
