"""The judge's knowledge of the task: terms of the trade, the rows' way of writing, and their labels."""

from itertools import product

import numpy as np
import pytest

from probe_tui.core.align import align
from probe_tui.core.task_knowledge import MOST_ROWS, TaskKnowledge, knowledge_of, known_rows
from probe_tui.core.variant import Edit, Variant
from probe_tui.judge.reasons import CONTRARY
from probe_tui.judge.task_layer import TaskLayer
from probe_tui.lexicon.english import load_lexicon
from probe_tui.protocol.events import Validity
from probe_tui.util.errors import ProbeError
from probe_tui.util.jobs import complete
from support.driving import example

ASKED = {
    "exchange_rate": ["the exchange rate", "the current exchange rate"],
    "transfer_fee": ["the transfer fee", "the transfer charge"],
    "pay_in_cash": ["the cash deposit", "my cash"],
    "lost_card": ["my lost card", "my missing card"],
    "receiving_money": ["the money", "my money"],
    "statement": ["my statement", "the monthly statement"],
}
FRAMES = ["Where is {}?", "Can I see {}?", "Who checks {}?", "Please show {}.", "I am asking about {}."]
ROWS = [
    example(frame.format(thing), label=label)
    for label, things in ASKED.items()
    for thing, frame in product(things, FRAMES)
]


class Steady:
    """A judge that gives every variant one score."""

    def __init__(self, score):
        self.verdict = Validity("valid", score, ()) if score >= 0.5 else Validity("invalid", score, ("no",))

    def assess(self, variants):
        return [self.verdict] * len(variants)

    screen = assess

    def assess_written(self, variant, intent, label=None):
        return self.verdict


class Topics:
    """An encoder that knows which words are about one thing."""

    TOPICS = ("lost missing", "statement", "exchange", "transfer", "cash", "money")

    def __init__(self):
        self.seen = []

    def word_vectors(self, texts):
        self.seen += texts
        return np.array(
            [[any(w in text for w in t.split()) for t in self.TOPICS] for text in texts], "float32"
        )


def judge(rows=ROWS, classes=tuple(ASKED), description="", score=0.8, encoder=None):
    knowledge = TaskKnowledge(description, known_rows(rows), classes)
    return TaskLayer(Steady(score), knowledge, load_lexicon(), encoder or Topics())


def opinion(layer, text, changed, label=None):
    return layer.assess([align(example(text, label=label), changed)])[0]


def kinds(validity):
    return [reason.partition(":")[0] for reason in validity.reasons]


@pytest.mark.parametrize(
    ("text", "changed", "kind"),
    [
        ("Where is the transfer fee?", "Where is the transferee fee?", "term of the trade"),
        ("Can I see the exchange rate?", "Can I see the exchange speed?", "term of the trade"),
        ("Where is my statement?", "Where is my declaration?", "term of the trade"),
        ("Who checks my statement?", "Who scrutinises my statement?", "out of place"),
    ],
)
def test_a_wording_that_the_rows_speak_against_is_doubtful(text, changed, kind):
    verdict = opinion(judge(), text, changed)
    assert (verdict.verdict, kinds(verdict)) == ("doubtful", [kind])
    assert opinion(judge(rows=[], classes=()), text, changed) == Steady(0.8).verdict


@pytest.mark.parametrize("changed", ["Where is the transfer charge?", "Where is the trasnfer fee?"])
def test_the_rows_own_synonym_and_a_slip_lose_nothing(changed):
    assert opinion(judge(), "Where is the transfer fee?", changed, "transfer_fee").score == 0.8


def test_a_sure_swap_outlives_an_objection_and_a_refusal_stays_as_it_is():
    pair = "Where is my statement?", "Where is my declaration?"
    assert opinion(judge(score=0.97), *pair).verdict == "valid"
    assert opinion(judge(score=0.1), *pair) == Steady(0.1).verdict


def test_class_names_and_the_description_name_terms_without_any_rows():
    pair = "Is there a charge for my transfer?", "Is there a charge for my transferee?"
    assert kinds(opinion(judge(rows=[]), *pair)) == ["term of the trade"]
    assert opinion(judge([], ("yes", "no")), *pair).verdict == "valid"
    assert opinion(judge([], ("yes", "no"), "Finds questions about transfers."), *pair).verdict == "doubtful"


def test_a_row_does_not_vouch_for_its_own_words():
    text = "Who checks the ledger, who checks my statement?"
    layer, changed = (
        judge([*ROWS, example(text), example(text)]),
        "Who checks the ledger, who checks my ledger?",
    )
    assert opinion(layer, text, changed).verdict == "doubtful"


def test_rows_of_another_kind_have_no_say():
    assert opinion(judge(), "The plot is thin and dull.", "The storyline is thin and dull.").score == 0.8


def test_with_two_classes_a_telling_word_may_be_reworded():
    """These are a filter's real misses, however few of its rows have the new word."""
    insults = [example(f"You {frame} idiot.", label="rude") for frame in ("are an", "big", "utter", "old")]
    layer = judge(
        [*insults, *(example(row.text, label="fine") for row in ROWS)], ("fine", "rude"), score=0.85
    )
    assert opinion(layer, "You are an idiot.", "You are an imbecile.", "rude").verdict == "valid"


def test_the_word_that_sets_a_class_apart_may_not_give_way_to_another_classes():
    verdict = opinion(judge(score=0.95), "Where is my cash?", "Where is my money?", "pay_in_cash")
    assert (verdict.verdict, kinds(verdict)) == ("doubtful", ["wrong class"])


def test_the_labels_give_a_second_opinion_only_in_a_full_verdict():
    rows = [*ROWS, example("Who checks my card statement?", label="statement")]
    rows = [example(row.text, label=row.label and str(list(ASKED).index(row.label))) for row in rows]
    variant = align(example("Who checks my lost card?", label="3"), "Who checks my statement card?")
    layer = judge(rows, score=0.995, encoder=(encoder := Topics()))
    assert layer.screen([variant])[0].verdict == "valid" and not encoder.seen
    [verdict] = layer.assess([variant])
    assert "wrong class: it now reads like your rows of “5”" in verdict.reasons
    assert encoder.seen.count(variant.example.text) == 1 and len(encoder.seen) < len(rows) / 2


@pytest.mark.parametrize(
    ("rows", "classes", "pair"),
    [([example(row.text) for row in ROWS], ("a", "b"), None), (ROWS, (), None), (ROWS, tuple(ASKED), "Why?")],
    ids=["no labels", "no classes", "a pair"],
)
def test_where_labels_say_nothing_the_words_still_count(rows, classes, pair):
    text, encoder = "Can I see the exchange rate?", Topics()
    original = example(*filter(None, (pair, text)), label=rows[0].label)
    layer = judge(rows, classes, encoder=encoder)
    verdicts = layer.assess(
        [align(original, text.replace(*swap)) for swap in (("rate", "pace"), ("the", "my"))]
    )
    assert [each.verdict for each in verdicts] == ["doubtful", "valid"] and not encoder.seen


def test_an_added_phrase_must_suit_the_rows():
    def verdict(layer, phrase):
        original = example("I am asking about my statement.")
        return layer.assess([Variant(original, (Edit("text", 0, 1, "I", f"{phrase}, I"),))])[0].verdict

    statements = judge([example(row.text.replace("?", ".")) for row in ROWS])
    assert [verdict(judge(), each) for each in ("Make no mistake", "Hi there")] == ["doubtful", "valid"]
    assert [verdict(statements, each) for each in ("Make no mistake", "Hi there")] == ["valid", "doubtful"]


def test_few_rows_are_left_out_and_very_many_are_sampled_alike_each_time():
    many = [example(f"Row {number}", label=str(number % 3)) for number in range(MOST_ROWS + 500)]
    assert knowledge_of(None, ROWS[:5]).digest == ""
    assert len(known_rows(many)) == MOST_ROWS and known_rows(many) == known_rows(list(many))
    with pytest.raises(ProbeError, match="limit is 500"):
        knowledge_of("word " * 200)


@pytest.mark.real
def test_the_real_judge_keeps_to_a_banks_terms_unless_the_threat_is_evasion(real):
    resources = real._engine.resources.knowing(knowledge_of("Sorts questions to a bank.", ROWS))
    text = example("Who checks the transfer fee?", label="transfer_fee")
    variants = [align(text, text.text.replace("fee", word)) for word in ("charge", "price")]
    judge = complete(resources.open_judge())
    (plain_charge, plain_price), (charge, price) = (
        resources.language_judge.assess(variants),
        judge.assess(variants),
    )
    assert charge == plain_charge and price.score < plain_price.score and price.verdict != "valid"
    assert "term of the trade" not in kinds(resources.for_threat("evasion").judge.assess(variants)[1])


def written(new, verdict):
    layer = judge()
    layer.under.verdict = verdict
    return layer.assess_written(align(example("Please show my lost card.", label="lost_card"), new), "keep")


def test_a_rewording_may_bring_words_that_no_row_has():
    sure = Validity("valid", 0.7, ())
    assert written("Any news about my missing piece of plastic?", sure) == sure


def test_a_rewording_that_reads_like_another_class_is_doubted():
    validity = written("Who checks the monthly statement?", Validity("valid", 0.9, ()))
    assert validity.verdict == "doubtful" and "“statement”" in validity.reasons[0]


@pytest.mark.parametrize(
    ("reason", "score", "verdict"),
    [
        ("meaning drifted: it leaves out part of what was said", 0.3, "valid"),
        ("meaning drifted: it leaves out part of what was said", 0.05, "invalid"),
        (CONTRARY, 0.3, "doubtful"),
        ("broken grammar: it breaks off", 0.3, "doubtful"),
    ],
)
def test_rows_vouch_for_a_loose_rewording_but_not_for_a_denial_or_bad_grammar(reason, score, verdict):
    doubted = Validity("doubtful" if score > 0.25 else "invalid", score, (reason,))
    assert written("Any news about my missing card?", doubted).verdict == verdict


@pytest.mark.parametrize(("word", "verdict"), [("missing", "valid"), ("lostling", "doubtful")])
def test_rows_vouch_for_a_doubted_word_only_if_its_class_uses_it(word, verdict):
    doubted = Validity("doubtful", 0.4, ("wrong sense: it may not mean the same here",))
    assert written(f"Please show my {word} card.", doubted).verdict == verdict
