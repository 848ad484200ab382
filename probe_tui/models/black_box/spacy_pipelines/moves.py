"""Scores for spaCy's parser and entity recognizer, which keep none: it follows them move by move."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

RULED_OUT = 30.0
"""How far below the best a move scores that is not allowed."""

Row = NDArray[np.float64]


class _Move(NamedTuple):
    doc: int
    state: Any
    """As it is before the move."""
    scores: Row
    best: int
    rival: int
    """The best two that are allowed. If only one is, the other is any that was ruled out."""


def move_names(pipe: Any) -> list[str]:
    return [pipe.moves.get_class_name(n) for n in range(pipe.moves.n_moves)]


def entity_scores(pipe: Any, docs: Sequence[Any]) -> list[dict[int, Row]]:
    """Each move tags one token. The scores go by where that starts."""
    found: list[dict[int, Row]] = [{} for _ in docs]
    for move in _greedy_moves(pipe, docs):
        found[move.doc][docs[move.doc][move.state.B(0)].idx] = move.scores
    return found


def arc_leads(pipe: Any, docs: Sequence[Any]) -> list[dict[int, float]]:
    """For each token, by where it starts, the least lead of a move that bore on its head."""
    names = move_names(pipe)
    found: list[dict[int, float]] = [{} for _ in docs]
    for doc, state, scores, best, rival in _greedy_moves(pipe, docs):
        # A left arc attaches the word on the stack. Any other move is about the next word.
        arcs = [names[each][0] for each in (best, rival) if names[each][0] in "LR"]
        token = state.S(0) if arcs[:1] == ["L"] or state.B(0) < 0 else state.B(0)
        if token >= 0:
            start, lead = docs[doc][token].idx, float(scores[best] - scores[rival])
            found[doc][start] = min(lead, found[doc].get(start, lead))
    return found


def _greedy_moves(pipe: Any, docs: Sequence[Any]) -> Iterator[_Move]:
    if not any(map(len, docs)):
        return
    names, model = move_names(pipe), pipe.model.predict(list(docs))
    states = [(n, state) for n, state in enumerate(pipe.moves.init_batch(docs)) if not state.is_final()]
    while states:
        batch = [state for _, state in states]
        raw = np.ascontiguousarray(pipe.model.ops.to_numpy(model.predict(batch))[:, : len(names)])
        for (doc, state), scores, order in zip(states, raw.astype(float), np.argsort(-raw), strict=True):
            # Asking about every move would cost more than the model, so only those ahead of the rival are.
            allowed, passed = list[int](), list[int]()
            for move in order.tolist():
                (allowed if pipe.moves.is_valid(state, names[move]) else passed).append(move)
                if len(allowed) == 2:
                    break
            if allowed and len(order) > 1:
                scores[passed] = min(scores[allowed[0]] - RULED_OUT, scores[allowed[-1]])
                yield _Move(doc, state, scores, *[*allowed, *passed][:2])
        pipe.transition_states(batch, raw)
        states = [(n, state) for n, state in states if not state.is_final()]
    model.clear_memory()
