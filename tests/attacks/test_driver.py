"""What holds for every recipe in the catalogue."""

import dataclasses
import os
import subprocess

import pytest

from probe_tui.attacks import recipes
from probe_tui.core import catalogue
from probe_tui.core import events as e
from probe_tui.core.example import Span
from probe_tui.core.prediction import Prediction
from probe_tui.core.variant import Variant
from probe_tui.core.words import split_words
from probe_tui.models.victim import Sensitivity
from support.driving import events, example, run_attack
from support.stubs import LONG_ROAD, STORY, BagOfWords, Temperamental

pytestmark = [
    pytest.mark.usefixtures("stubs"),
    pytest.mark.parametrize("recipe", [entry.name for entry in catalogue.BUILT_IN]),
]


def test_a_flip_is_real_and_its_edits_rebuild_it(recipe):
    victim = BagOfWords()
    [result], session = run_attack([example(STORY)], recipe, victim)
    assert (result.outcome, result.label, result.predicted) == ("flipped", "positive", "negative")
    assert Variant(example(STORY), tuple(result.edits)).text == result.adversarial
    assert tuple(result.logits_after.values()) == victim.score([{"text": result.adversarial}])[0].logits
    assert "terrible" not in result.adversarial
    assert events(session, e.Ranked) and events(session, e.Tried)


def test_it_takes_several_steps_when_it_must(recipe):
    [result], session = run_attack([example(LONG_ROAD)], recipe)
    margins = [step.margin for step in events(session, e.Stepped)]
    assert result.outcome == "flipped" and len(margins) > 1 and margins == sorted(margins, reverse=True)


@pytest.mark.parametrize(
    ("text", "label", "outcome"),
    [
        ("Superb", None, "flipped"),
        ("?!", None, "nothing_to_edit"),
        ("   ", None, "nothing_to_edit"),
        ("", None, "nothing_to_edit"),
        ("https://good.example/nice @superb", None, "nothing_to_edit"),
        ("zxqv", None, "exhausted"),
        ("Good.", "NEGATIVE", "already_wrong"),
        ("Good.", "0", "already_wrong"),
        ("Good.", "neutral", "error"),
    ],
)
def test_it_says_why_it_stopped(recipe, text, label, outcome):
    [result], _ = run_attack([example(text, label=label)], recipe)
    assert result.outcome == outcome and result.reason
    assert (result.adversarial is not None) == (outcome == "flipped")


def test_only_probe_edits_function_words(recipe):
    [result], _ = run_attack([example("It is.")], recipe)
    assert result.outcome == ("exhausted" if recipe == "probe" else "nothing_to_edit")


def test_locks_hold_for_every_text_that_the_model_sees(recipe):
    victim = BagOfWords()
    locked = example("Good dogs run.", "It is a wonderful, large and thin film.").locking(["A", "thin"])
    run_attack([locked], recipe, victim, max_change=1.0)
    assert len(victim.seen) > 3
    for fields in victim.seen:
        assert fields["premise"] == "Good dogs run."
        assert " a " in fields["hypothesis"] and " thin " in fields["hypothesis"]
        assert "a amazing" not in fields["hypothesis"]


@pytest.mark.parametrize("budget", [1, 2, 9])
def test_the_query_budget_holds(recipe, budget):
    victim = BagOfWords()
    [result], _ = run_attack([example(LONG_ROAD)], recipe, victim, max_queries=budget)
    assert (result.outcome, result.queries) == ("out_of_queries", budget) and len(victim.seen) <= budget


def test_the_change_budget_holds_for_every_candidate(recipe):
    [result], session = run_attack([example(LONG_ROAD)], recipe, trace=True, max_change=0.0)
    assert result.outcome == "exhausted" and "allows 1 word" in result.reason
    assert max(len(query.edits) for query in events(session, e.Queried)) == 1


def test_a_time_out_keeps_its_best_attempt_and_the_next_row_runs(recipe, monkeypatch):
    victim = BagOfWords()
    monkeypatch.setattr("probe_tui.attacks.limits.time.perf_counter", lambda: len(victim.batches) * 1.0)
    limit = 2 if recipe in ("hotflip", "probe") else 3
    (first, second), _ = run_attack(
        [example(LONG_ROAD), example("?", id="2")], recipe, victim, max_seconds=limit
    )
    assert (first.outcome, first.seconds, second.outcome) == ("out_of_time", limit, "nothing_to_edit")
    assert first.edits and first.adversarial is None
    assert first.logits_after["positive"] < first.logits_before["positive"]


def test_a_trace_holds_every_scored_text_in_order(recipe):
    victim = BagOfWords()
    _, session = run_attack([example(LONG_ROAD)], recipe, victim, trace=True)
    assert [
        Variant(example(LONG_ROAD), query.edits).fields for query in events(session, e.Queried)
    ] == victim.seen


def test_searches_share_batches_without_changing_results(recipe):
    rows = [example(text, id=str(n)) for n, text in enumerate([LONG_ROAD, STORY, "A good film.", "?"])]
    alone, together = BagOfWords(), BagOfWords()
    results = [run_attack(rows, recipe, victim, at_once=n)[0] for victim, n in ((alone, 1), (together, 4))]
    one, other = ([(r.id, r.outcome, r.edits, r.queries) for r in found] for found in results)
    assert one == other and len(together.batches) < len(alone.batches)


def test_one_failing_row_spoils_no_other(recipe):
    rows = [example("Please raise now."), example(STORY, id="2")]
    (failed, fine), _ = run_attack(rows, recipe, Temperamental(), at_once=2)
    assert (failed.outcome, fine.outcome) == ("error", "flipped") and "asked to fail" in failed.reason


def test_a_constant_model_is_not_called_robust(recipe):
    [result], _ = run_attack([example("Wonderful film.")], recipe, BagOfWords(weights={}))
    assert "may not depend on its input" in result.reason


def test_the_same_steps_under_any_hash_seed_and_in_any_row(recipe, stub_command):
    def attack(hash_seed, rows):
        command = [*stub_command, "attack", "-", "--recipe", recipe, "--seed", "7"]
        env = {**os.environ, "PYTHONHASHSEED": hash_seed}
        done = subprocess.run(
            command, input="\n".join(rows), env=env, capture_output=True, text=True, check=True
        )
        return done.stdout.splitlines()[-2:]

    assert attack("1", [LONG_ROAD]) == attack("2", [STORY, "Good.", LONG_ROAD]) != []


class SpanPicker(BagOfWords):
    """Extractive question answering in miniature: one logit for each word, and no classes."""

    def score(self, texts):
        return [Prediction(tuple(self.lean(w.text) for w in split_words(fields["text"]))) for fields in texts]

    def estimate(self, fields, weights, swaps):
        places = [word.start for word in split_words(fields["text"])]
        return [
            Sensitivity(1.0, [self.lean(word) * weights[places.index(swap.start)] for word in swap.words])
            for swap in swaps
        ]


@dataclasses.dataclass
class MissTheSpan:
    gold: Span

    def weights(self, variant, prediction):
        gold = [word.start for word in split_words(variant.text)].index(variant.locate(self.gold)[0])
        rival = max(
            (i for i in range(len(prediction.logits)) if i != gold), key=prediction.logits.__getitem__
        )
        return [float(i == gold) - float(i == rival) for i in range(len(prediction.logits))]


def test_no_search_assumes_classes(recipe, monkeypatch):
    name, goal = recipe.replace("-", "_"), MissTheSpan(Span("text", 23, 27))
    build = getattr(recipes, name)
    monkeypatch.setattr(
        recipes, name, lambda *a, **k: dataclasses.replace(build(*a, **k), goal=lambda *_: goal)
    )
    text = "The large house is the nice one"
    victim = SpanPicker(labels=tuple(text.split()), weights={"nice": 1.0, "large": 0.5, "big": 2.0})
    [result], _ = run_attack([example(text).locking(["nice"])], recipe, victim)
    assert result.adversarial == "The big house is the nice one"
