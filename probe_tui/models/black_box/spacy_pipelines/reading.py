"""Runs a spaCy pipeline for one task. Its Docs give the answers, and one component gives the scores."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from probe_tui.core.prediction import DECIMALS, Excerpt, Prediction
from probe_tui.core.tasks import Kind
from probe_tui.core.tasks.entities import OUTSIDE
from probe_tui.core.tasks.parser_results import read_doc
from probe_tui.models.black_box.interpreter import LEAST_PROBABILITY, OutputHints
from probe_tui.models.black_box.outputs import OutputRow, Text
from probe_tui.models.black_box.spacy_pipelines import moves
from probe_tui.util.errors import ProbeError

_FACTORIES: dict[Kind, tuple[str, ...]] = {
    "classes": ("textcat",),
    "multi-label": ("textcat_multilabel",),
    "entities": ("ner", "beam_ner", "entity_ruler", "future_entity_ruler"),
    "dependencies": ("parser", "beam_parser"),
    "tags": ("tagger", "morphologizer"),
}
"""The components that serve each task. Without --task, the first task that a pipeline has is tested."""
_NOT_READ = ("lemmatizer", "trainable_lemmatizer", "senter", "sentencizer", "entity_linker", "spancat")
_BY_RULE = 10.0
"""The lead of a tag that a rule gave, and not the network."""

Scorer = Callable[[Sequence[Any]], Sequence[Any]]


class Reading(NamedTuple):
    function: Callable[[list[Text]], list[Any]]
    hints: OutputHints
    note: str
    """Says which task was chosen, if the user did not choose and there are others."""


def read_pipeline(nlp: Any, who: str, wanted: Kind | None) -> Reading:
    factories = {name: nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}
    offered = {
        kind: names
        for kind, known in _FACTORIES.items()
        if (names := [name for each in known for name in factories if factories[name] == each])
    }
    if not offered:
        raise ProbeError(
            f"{who} has no component that gives categories, entities, tags or parses.",
            "If one of your own does, give a function that returns its results.",
        )
    kind = wanted or next(iter(offered))
    part = "entities" if kind == "tags" and kind not in offered else kind
    if part not in offered:
        raise ProbeError(
            f"{who} has no component for --task {kind}. It has: {', '.join(factories)}.",
            f"Give --task {' or '.join(offered)}.",
        )
    names, others = offered[part], " or ".join(each for each in offered if each != kind)
    note = f"{who} is tested with --task {kind}. It also takes --task {others}." if others else ""
    pipe = nlp.get_pipe(names[0])
    labels = tuple(dict.fromkeys(label for name in names for label in nlp.get_pipe(name).labels))
    scorer: Scorer | None
    read: Callable[[Any, Any], Any]
    if part == "dependencies":
        scorer, read, hints = partial(moves.arc_leads, pipe), read_doc, OutputHints(kind=kind, classes=labels)
    elif part == "entities":
        tags = (OUTSIDE, *(f"{prefix}-{label}" for label in labels for prefix in "BILU"))
        own = moves.move_names(pipe) if hasattr(pipe, "moves") else []
        scorer = partial(moves.entity_scores, pipe) if own else None
        read, hints = _WordReader(tags, own, _entity_tags), OutputHints(kind=kind, classes=tags)
    elif part == "tags":
        is_fine = factories[names[0]] == "tagger"
        own = list(pipe.labels) if is_fine else list(map(_part_of_speech, pipe.labels))
        tags = tuple(dict.fromkeys(own))
        scorer = partial(_tag_scores, pipe)
        read = _WordReader(tags, own, lambda doc: [each.tag_ if is_fine else each.pos_ for each in doc])
        hints = OutputHints(kind=kind, classes=tags)
    else:
        scorer, hints = None, OutputHints(kind=kind, outputs="probabilities", classes=tuple(pipe.labels))
        read = partial(_categories, hints.classes)
    steps = list(nlp.pipeline)
    idle = {*_NOT_READ, *(each for other, own_ in _FACTORIES.items() if other != part for each in own_)}
    while factories[steps[-1][0]] in idle:  # nothing that comes last can change what is read
        steps.pop()

    def run(texts: list[Text]) -> list[Any]:
        if not all(isinstance(text, str) for text in texts):
            raise ProbeError(f"{who} reads one text, not a pair.", "Give it one, or use --text-column.")
        docs = [nlp.make_doc(text) for text in texts]
        scores: Sequence[Any] = [{}] * len(docs)
        for name, step in steps:
            if name == names[0] and scorer:
                scores = scorer(docs)
            docs = list(step.pipe(docs) if hasattr(step, "pipe") else map(step, docs))
        if [doc.text for doc in docs] != texts:
            raise ProbeError(f"{who} changes its text.", "Give it a tokenizer that keeps the text as it is.")
        results = map(read, docs, scores)
        return [OutputRow.of(each) if isinstance(each, Prediction) else each for each in results]

    return Reading(run, hints, "" if wanted else note)


def _categories(labels: Sequence[str], doc: Any, _: Any) -> list[float] | OutputRow:
    """A text without tokens gets no answer, since spaCy's scores for it depend on the rest of the batch."""
    if not len(doc):
        return OutputRow(problem=ProbeError("The text is empty.", "Give it some words."))
    return [float(doc.cats[label]) for label in labels]


def _part_of_speech(features: str) -> str:
    return next((each[4:] for each in features.split("|") if each.startswith("POS=")), "X")


def _tag_scores(pipe: Any, docs: Sequence[Any]) -> list[dict[int, moves.Row]]:
    if not any(map(len, docs)):
        return [{} for _ in docs]
    found = []
    for doc, own in zip(docs, pipe.model.predict(list(docs)), strict=True):
        rows = pipe.model.ops.to_numpy(own).astype(float)
        if (rows >= 0).all() and np.allclose(
            rows.sum(axis=1), 1, atol=1e-3
        ):  # older taggers end in a softmax
            rows = np.log(np.maximum(rows, LEAST_PROBABILITY))
        found.append(dict(zip((token.idx for token in doc), rows, strict=True)))
    return found


def _entity_tags(doc: Any) -> list[str]:
    tags = [OUTSIDE] * len(doc)
    for entity in doc.ents:
        if words := [token.i for token in entity if not token.is_space]:
            for place, prefix in zip(words, f"B{'I' * (len(words) - 2)}L" if words[1:] else "U", strict=True):
                tags[place] = f"{prefix}-{entity.label_}"
    return tags


class _WordReader:
    """Makes a prediction of tags. `scored` names the tag of each of the component's outputs."""

    def __init__(
        self, tags: Sequence[str], scored: Sequence[str], tags_of: Callable[[Any], list[str]]
    ) -> None:
        self._places = {tag: place for place, tag in enumerate(tags)}
        self._outputs = [n for n, tag in enumerate(scored) if tag in self._places]
        self._targets = [self._places[scored[n]] for n in self._outputs]
        self._tags_of = tags_of

    def __call__(self, doc: Any, scores: dict[int, moves.Row]) -> Prediction:
        words = list(self._words(doc, scores)) or [(Excerpt(0, 0, ""), self._logits(None, OUTSIDE))]
        logits = np.concatenate([own for _, own in words]).round(DECIMALS)
        return Prediction(tuple(logits.tolist()), excerpts=tuple(word for word, _ in words))

    def _words(self, doc: Any, scores: dict[int, moves.Row]) -> Iterator[tuple[Excerpt, moves.Row]]:
        for token, tag in zip(doc, self._tags_of(doc), strict=True):
            if not token.is_space:
                word = Excerpt(token.idx, token.idx + len(token), token.text)
                yield word, self._logits(scores.get(token.idx), tag)

    def _logits(self, scores: moves.Row | None, tag: str) -> moves.Row:
        """Where a rule has overruled the network, its tag is put ahead."""
        logits = np.zeros(len(self._places))
        if scores is not None:
            logits += scores.min()
            np.maximum.at(logits, self._targets, scores[self._outputs])
        if (place := self._places.get(tag)) is not None and (scores is None or logits.argmax() != place):
            logits[place] = logits.max() + _BY_RULE
        return logits
