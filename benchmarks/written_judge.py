"""Fits the judge of written texts on one half of people's labels, and scores it on the other half.

Usage: python benchmarks/written_judge.py FOLDER [--fit] [--cache FILE]

FOLDER holds paws-dev-2000.tsv, the cad-* files, banking77-train.csv, sst2-train.tsv, hatecheck-dev.csv and
aeon-dev.csv. `--fit` rewrites probe_tui/judge/written_weights.json instead.
"""

import argparse
import json
import shelve
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from contextlib import nullcontext
from itertools import cycle
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import numpy as np
from labelled_edits import aeon_flips, open_judge
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from written_pairs import FAULTS, Case, Halves, damaged

from probe_tui.core.align import align
from probe_tui.core.example import Example
from probe_tui.core.task_knowledge import TaskKnowledge, known_rows
from probe_tui.core.variant import Variant
from probe_tui.judge.base import Judge
from probe_tui.judge.english import EnglishJudge
from probe_tui.judge.grades import VALID
from probe_tui.judge.signals import Signals
from probe_tui.judge.task_layer import TaskLayer, class_signals, is_open_to_rows
from probe_tui.judge.written import meaning
from probe_tui.judge.written.passages import plain
from probe_tui.judge.written.slips import slips
from probe_tui.judge.written.weights import WEIGHTS, Question, written_weights
from probe_tui.models.helpers.token_fits import TokenReadings


class Group(NamedTuple):
    """Cases of one kind. In a fit, each group counts as much as its weight, whatever its size."""

    name: str
    cases: list[Case]
    should_pass: bool
    weight: float = 1.0


def groups(half: Halves, judge: EnglishJudge) -> dict[Question, list[Group]]:
    same, other, reviews, kept = half.intents(True), half.intents(False), half.reviews(), half.paws("1")
    moved = half.paws("0")
    sound, added, faults = half.sound(), half.additions(), cycle(FAULTS)
    broken: dict[str, list[Case]] = {fault: [] for fault in FAULTS}
    for case in (case for cases in sound.values() for case in cases):
        if text := damaged(case.new, fault := next(faults), judge.models.lexicon):
            broken[fault].append(case._replace(new=text))
    return {
        "grammar": [Group(name, cases, True) for name, cases in sound.items()]
        + [Group(name, cases, False) for name, cases in broken.items()],
        "rewrite": [
            Group("PAWS, same meaning", kept, True),
            Group("Banking77, same intent", same, True),
            Group("PAWS, other meaning", moved, False, 0.5),
            Group("Banking77, other intent", other, False),
            Group("CAD reviews", reviews, False),
            Group("CAD reviews, less the words that were changed", half.emptied(), False, 0.5),
            Group("CAD hypotheses", half.hypotheses(), False, 0.5),
        ],
        "reordering": [Group("PAWS, same meaning", kept, True), Group("PAWS, other meaning", moved, False)],
        "addition": [Group(name, cases, name != "other label") for name, cases in added.items()],
        "contrast": [
            Group("CAD reviews", reviews, True),
            Group("PAWS, same meaning", kept, False, 0.5),
            Group("Banking77, same intent", same, False, 0.5),
        ],
        "label": [
            Group("CAD reviews", reviews, True),
            Group("the same, undone", [Case(c.new, c.old, c.label) for c in reviews], False),
        ],
        "class": [Group("same intent", same, True), Group("other intent", other, False)],
    }


def variant_of(case: Case) -> Variant:
    return align(Example("1", {"text": case.old}, case.label or None), case.new)


def with_bank_rows(half: Halves, judge: EnglishJudge, cases: Sequence[Case]) -> TaskLayer:
    """The judge knows none of the rewordings as a row."""
    hidden = {case.new for case in cases}
    rows = [row for row in half.rows("banking77-train.csv") if row["text"] not in hidden]
    examples = [Example(str(n), {"text": row["text"]}, row["category"]) for n, row in enumerate(rows)]
    knowledge = TaskKnowledge("", known_rows(examples), tuple(sorted({row["category"] for row in rows})))
    return TaskLayer(judge, knowledge, judge.models.lexicon, judge.models.encoder)


def signals_of(question: Question, cases: list[Case], judge: EnglishJudge, bank: TaskLayer) -> list[Signals]:
    """Of the cases that reach the regression."""
    models, pairs = judge.models, [(plain(case.old), plain(case.new)) for case in cases]
    match question:
        case "grammar":
            return judge.written.grammar.signals([p for p in pairs if not slips(p[1], p[0], models.lexicon)])
        case "addition":
            return meaning.beside(models, pairs)
        case "reordering":
            return list(filter(meaning.is_reordering, meaning.compared(models, pairs)))
        case "label":
            return meaning.towards(models, pairs, [case.label for case in cases])
        case "class":
            found = ((judge.assess_written(v, "keep"), bank.placing(v)) for v in map(variant_of, cases))
            return [
                class_signals(verdict, placed)
                for verdict, placed in found
                if placed and is_open_to_rows(verdict)
            ]
    return meaning.compared(models, pairs)


# The share of the good cases that pass, where the two kinds of mistake do not cost the same.
RECALL: dict[Question, float] = {"grammar": 0.88, "addition": 0.65}
# Three questions share their signals. Those left out only tell the sources apart, or add nothing.
_ENTAILMENT = ["entails", "entailed", "contradiction"]
CHOSEN: dict[Question, list[str]] = {
    "rewrite": [*_ENTAILMENT, "cosine", "tone_shift", "polarity_lost", "only_drops", "shared_words"],
    "reordering": [*_ENTAILMENT, "reordered"],
    "contrast": ["entails", "contradiction", "tone_shift", "reversed", "polarity_shift"],
}


def fitted(question: Question, found: list[tuple[Group, list[Signals]]]) -> Signals:
    names = CHOSEN.get(question) or list(found[0][1][0])
    table = np.array([[row[name] for name in names] for _, rows in found for row in rows])
    good = np.array([group.should_pass for group, rows in found for _ in rows])
    shares = np.array([group.weight / len(rows) for group, rows in found for _ in rows])
    for side in (good, ~good):
        shares[side] *= len(good) / 2 / shares[side].sum()
    spread = table.std(0) + 1e-9
    model = LogisticRegression(C=0.3, max_iter=5000).fit(table / spread, good, sample_weight=shares)
    weights, [bias] = model.coef_[0] / spread, model.intercept_
    if question in RECALL:
        bias = -np.quantile(table[good] @ weights, 1 - RECALL[question])
    return {
        name: round(float(each), 3) for name, each in zip([*names, "bias"], [*weights, bias], strict=True)
    }


def fit(half: Halves, judge: EnglishJudge) -> None:
    """In order, since the last question rests on the verdicts of the first."""
    questions, weights = groups(half, judge), {}
    bank = with_bank_rows(half, judge, [case for group in questions["class"] for case in group.cases])
    for question, own in questions.items():
        weights[question] = fitted(question, [(g, signals_of(question, g.cases, judge, bank)) for g in own])
        WEIGHTS.write_text(json.dumps(written_weights() | weights, indent=2) + "\n")
        written_weights.cache_clear()


def scores_of(question: Question, cases: list[Case], judge: Judge) -> Iterator[float]:
    """The scores of whole verdicts, with the rules and the check of grammar."""
    for case in cases:
        if question == "grammar":
            yield judge.assess_grammar([case.new], case.old)[0].score
        elif question == "addition":
            yield judge.assess_written(variant_of(Case(case.old, f"{case.old} {case.new}")), "keep").score
        elif question in ("contrast", "label"):
            yield judge.assess_written(
                variant_of(case), "change", case.label if question == "label" else None
            ).score
        else:
            yield judge.assess_written(variant_of(case), "keep").score


def report(question: Question, own: list[Group], judge: Judge) -> None:
    scores = [list(scores_of(question, group.cases, judge)) for group in own]
    rows = [(g.should_pass, score) for g, each in zip(own, scores, strict=True) for score in each]
    print(f"{question}: AUC {roc_auc_score(*zip(*rows, strict=True)):.3f}")
    for group, each in zip(own, scores, strict=True):
        passed = mean(score >= VALID for score in each)
        print(
            f"  {'good' if group.should_pass else 'bad ':4} {passed:4.0%} of {len(each):3} pass: {group.name}"
        )


def report_fluency(path: Path, judge: Judge) -> None:
    """No weight was fitted on these votes. Only single, short texts count."""
    pairs = (
        (flip, old, new)
        for flip in aeon_flips(path)
        for old, new in zip(flip.texts.example.fields.values(), flip.texts.changed.values(), strict=True)
    )
    rows = [
        (flip.fluency > 3, judge.assess_grammar([new], old)[0].score)
        for flip, old, new in pairs
        if old != new and len(new) <= 300
    ]
    print(f"AEON, fluency over 3: AUC {roc_auc_score(*zip(*rows, strict=True)):.3f} on {len(rows)} texts")


def remember(
    store: MutableMapping[str, Any], name: str, ask: Callable[..., Any], items: Sequence[Any]
) -> list:
    keys = [f"{name} {item!a}" for item in items]
    if new := {key: item for key, item in zip(keys, items, strict=True) if key not in store}:
        store.update(zip(new, ask(list(new.values())), strict=True))
    return [store[key] for key in keys]


def keep_outputs(judge: EnglishJudge, store: MutableMapping[str, Any]) -> None:
    """Stores what the models say, so that a change to a signal can be tried without them."""
    nli, encoder, fits = judge.models.nli, judge.models.encoder, TokenReadings.fits
    relations, vectors = nli.relations, encoder.word_vectors
    nli.relations = lambda pairs: remember(store, "nli", relations, pairs)
    encoder.word_vectors = lambda texts: np.stack(remember(store, "encoder", vectors, texts))
    TokenReadings.fits = lambda self, texts: remember(
        store, f"fits {self._is_causal}", lambda new: fits(self, new), texts
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fit", action="store_true", help="fit the weights, and score nothing")
    parser.add_argument("--cache", help="a file of your own that keeps the models' outputs")
    parser.add_argument("--size", type=int, default=120, help="cases of each kind in each half")
    given = parser.parse_args()
    judge = open_judge()
    with shelve.open(given.cache) if given.cache else nullcontext({}) as store:
        keep_outputs(judge, store)
        half = Halves(given.folder, held_out=not given.fit, size=given.size)
        if given.fit:
            fit(half, judge)
            return
        questions = groups(half, judge)
        bank = with_bank_rows(half, judge, [case for group in questions["class"] for case in group.cases])
        for question, own in questions.items():
            report(question, own, bank if question == "class" else judge)
        report_fluency(given.folder / "aeon-dev.csv", judge)


if __name__ == "__main__":
    main()
