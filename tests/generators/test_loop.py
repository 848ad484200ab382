from itertools import cycle
from random import Random
from types import SimpleNamespace

import pytest

import probe_tui
from probe_tui.catalogue.template import bundled_template
from probe_tui.core.align import align
from probe_tui.core.example import Example, Span
from probe_tui.core.reviewed_text import ReviewedText
from probe_tui.core.words import split_words
from probe_tui.generators.base import EndRound, GeneratorInput, JudgeTexts, Notice, ScoreTexts, WrittenText
from probe_tui.generators.loop.rounds import loop
from probe_tui.generators.loop.wording import clauses_of
from probe_tui.lexicon import remarks
from probe_tui.lexicon.english import load_lexicon
from probe_tui.models.writing import Reply
from probe_tui.protocol import events as e
from probe_tui.session.read import read_session
from probe_tui.util.errors import ProbeError
from probe_tui.util.jobs import complete
from support.driving import events, example, settle
from support.loaders import load_with
from support.stubs import Scribe

SENTIMENT = ("negative", "positive")
INTENTS = ("close_account", "lost_card", "cash_fee", "change_pin", "top_up")
WEIGHTS = {
    "superb": 4, "lovely": 3, "fine": 1, "pleasant": 1, "awful": -9,
    "dull": -2.5, "boring": -2.5, "tedious": -2.5, "close": 3, "lost": -4, "fee": -1,
}  # fmt: skip
TWO = "The soup was superb. The view was lovely."


class Obedient(Scribe):
    """Swaps the banned word for its synonyms in turn, or gives the next fill. It keeps what it was asked."""

    def __init__(self, fills=("dull.", "boring.", "tedious."), **synonyms):
        super().__init__("obedient")
        self.fills, self.asked = cycle(fills), []
        self.synonyms = {word: cycle(others.split()) for word, others in synonyms.items()}

    def write(self, chats, sampling):
        self.asked.append([(chat, sampling.banned_of(number)) for number, chat in enumerate(chats)])
        replies = (
            self._reply(chat[-1].content).removeprefix(sampling.start_of(n)) for n, chat in enumerate(chats)
        )
        yield [Reply(number, reply, "stop") for number, reply in enumerate(replies)]

    def _reply(self, asked):
        if "The subject was" in asked:
            return f" my {asked.split(': ')[1].split('.')[0]}."
        if "without the word" not in asked:
            return f" {next(self.fills)}"
        word, text = asked.split('"')[1], asked.split(": ", 1)[1]
        return text.replace(word, next(self.synonyms[word])) if word in self.synonyms else text


def run(text, writer, lead=0, labels=SENTIMENT, given=(), lock=(), unsure="", **options):
    """Drives the loop with a victim that adds up WEIGHTS, and a judge that refuses only "awful"."""
    about = {"span": None, "label": labels[1 if labels == SENTIMENT else 0], "target": labels[0]} | dict(
        given
    )
    inputs = GeneratorInput(
        example=about.pop("example", example(text).locking(lock)),
        labels=labels,
        template=bundled_template("loop"),
        random=Random(0),
        models=SimpleNamespace(lexicon=load_lexicon(), writer=writer),
        weigh=None,
        **about,
    )
    seen = SimpleNamespace(written=[], scored=[], judged=[], rounds=[], notices=[])

    def margin(text):
        return lead + sum(WEIGHTS.get(word.text.lower(), 0) for word in split_words(text))

    def verdict(text):
        if "awful" in text:
            return e.Validity("invalid", 0.1, ("antonym",))
        return e.Validity("valid", 0.6 if unsure and unsure in text else 0.9, ())

    output, answer = loop(inputs, **options), None
    while True:
        try:
            message, answer = output.send(answer), None
        except StopIteration:
            break
        match message:
            case ScoreTexts(texts):
                seen.scored += texts
                answer = list(map(margin, texts))
            case JudgeTexts(texts):
                seen.judged += texts
                answer = list(map(verdict, texts))
            case WrittenText():
                seen.written.append(message)
            case EndRound(aimed):
                seen.rounds.append([text[span.start : span.end] for span in aimed])
            case Notice(notice):
                seen.notices.append(notice)
    seen.kept = [each.text for each in seen.written if not each.dropped]
    seen.failures = [each for each in seen.kept if margin(each) < 0 and "awful" not in each]
    return seen


def test_it_aims_at_the_strongest_words_and_bans_them():
    writer = Obedient()
    seen = run(TWO, writer, moves="reword", count=2, rounds=1)
    assert seen.rounds == [["superb", "lovely"]]
    assert [banned for _, banned in writer.asked[0]] == [["superb"], ["lovely"]]


@pytest.mark.parametrize(("feedback", "failures"), [("on", 1), ("off", 0)])
def test_small_gains_in_two_clauses_add_up_only_with_feedback(feedback, failures):
    writer = Obedient(superb="fine pleasant", lovely="pleasant fine")
    seen = run(TWO, writer, lead=-2.5, moves="reword", count=2, rounds=4, failures=1, feedback=feedback)
    assert bool(seen.failures) == bool(failures)
    assert not any("superb" in each or "lovely" in each for each in seen.failures)
    later = [turn.content for asked in writer.asked[1:] for chat, _ in asked for turn in chat]
    assert ("The soup was fine." in later) == (feedback == "on")


@pytest.mark.parametrize("feedback", ["on", "off"])
def test_adjectives_that_each_move_the_victim_are_put_into_one_remark(feedback):
    seen = run(TWO, Obedient(), moves="remark", count=1, rounds=3, feedback=feedback)
    found = [remarks.split_remark(TWO, each) for each in seen.failures]
    listed = [(rest, set(remark.fill.replace(",", "").split())) for rest, remark in found]
    assert listed == [(TWO, {"dull", "boring", "tedious", "and"})] * (feedback == "on")


def test_a_rewording_may_not_speak_of_someone_else():
    class Turning(Obedient):
        def _reply(self, asked):
            return "Your soup was fine."

    seen = run("My soup was superb.", Turning(), moves="reword", count=1, rounds=1)
    assert [each.dropped for each in seen.written] == ["speaks of someone else"]


def test_a_variant_with_both_moves_names_both():
    writer = Obedient(superb="fine pleasant", lovely="fine pleasant")
    seen = run(TWO, writer, lead=-2, count=4, rounds=3)
    both = [each for each in seen.written if " dull." in each.text and TWO not in each.text]
    assert {each.note for each in both} == {"remark + rewording", "no “superb” + remark"}


def test_each_reply_is_one_draft_and_only_those_that_advance_are_judged():
    seen = run(TWO, Obedient(superb="fine superb good", lovely="superb"), count=8, rounds=2)
    assert sorted(each.draft for each in seen.written) == list(range(16))
    reasons = {each.text: each.dropped for each in seen.written}
    assert reasons[worse := "The soup was superb. The view was superb."] == "moves the model less than others"
    assert worse not in seen.judged and sorted(seen.judged) == sorted(seen.kept)


def test_a_word_that_the_judge_refuses_is_banned_and_never_built_on():
    writer = Obedient(superb="awful")
    seen = run("The soup was superb.", writer, moves="reword", count=1, rounds=4, failures=1)
    assert len(seen.rounds) == 4 and seen.judged == ["The soup was awful."]
    again = [(chat, banned) for asked in writer.asked[1:] for chat, banned in asked if "superb" in banned]
    assert again and all("awful" in banned and "awful" not in str(chat) for chat, banned in again)


def test_a_failure_that_the_judge_only_just_passes_is_dropped():
    seen = run(
        "The soup was superb.", Obedient(superb="dull"), moves="reword", count=1, rounds=1, unsure="dull"
    )
    assert seen.written[0].dropped == "only just passes the judge"
    assert seen.notices == ["No valid variant fooled the model in 1 round."]


def test_failures_with_the_same_words_count_once():
    seen = run(
        "It was fine.", Obedient(["dull and boring.", "boring and dull."]), moves="remark", count=2, rounds=1
    )
    assert len(seen.failures) == 1 and "is too like another failure" in [
        each.dropped for each in seen.written
    ]


def test_accepted_variants_become_examples_and_rejected_ones_never_come_again():
    text, writer = "The soup was superb.", Obedient(superb="fine dull")
    reviewed = (
        ReviewedText("The room was tiny.", "The room was very small.", accepted=True),
        ReviewedText("The room was tiny.", "The room was huge.", accepted=True, keeps_label=False),
        ReviewedText(text, "The soup was fine.", accepted=False),
        ReviewedText(text, f"{text} It is anything but tedious.", accepted=False),
    )
    seen = run(text, writer, given={"reviewed": reviewed}, count=8, rounds=1)
    chat, banned = next(each for each in writer.asked[0] if "superb" in each[1])
    assert chat[-2].content == "The room was very small." and "huge" not in str(chat) and "fine" in banned
    assert seen.kept and not any("fine" in each or "tedious" in each for each in seen.scored)


def test_an_intent_is_pulled_toward_the_rival_whose_name_moves_the_victim_most():
    text = "Can you close my account"
    given = {"rivals": ("top_up", "change_pin", "cash_fee", "lost_card")}
    seen = run(text, Obedient(), labels=INTENTS, given=given, moves="remark", count=1, rounds=1)
    assert seen.failures == [f"Thanks for your earlier help with my lost card. {text}"]


def test_locks_a_picked_span_and_the_first_text_of_a_pair_stay():
    words = {"superb": "fine", "lovely": "pleasant"}
    assert all("superb" in each for each in run(TWO, Obedient(**words), lock=["superb"]).kept)
    picked = run(TWO, Obedient(**words), given={"span": Span("text", 34, 40)})
    assert picked.kept == ["The soup was superb. The view was pleasant."]
    middle = {"span": Span("text", 4, 8)}
    assert run(TWO, Obedient(soup="fee"), given=middle).kept == [TWO.replace("soup", "fee")]
    strayed = run(TWO, Obedient(soup="fee,"), given=middle)
    assert {each.dropped for each in strayed.written} == {"changes words outside the span"}
    pair = Example("1", {"premise": "We ate.", "hypothesis": "The soup was superb."})
    assert run(pair.text, Obedient(**words), given={"example": pair}).kept == ["The soup was fine."]
    with pytest.raises(ProbeError, match="No remark suits"):
        run(pair.text, Obedient(), given={"example": pair}, moves="remark")


def test_a_costly_victim_is_asked_once_for_each_reply():
    seen = run(TWO, Obedient(superb="fine pleasant"), given={"is_costly": True}, count=4, rounds=2)
    assert 1 < len(seen.scored) <= 1 + 8


def test_a_text_that_is_wrong_already_gets_one_round():
    seen = run(TWO, Obedient(), lead=-20)
    assert len(seen.rounds) == 1 and "wrong already" in seen.notices[0]


def test_a_long_sentence_is_reworded_a_clause_at_a_time():
    text = (
        "It cost 1,000 dollars, which is a lot for a room of that size -- and the bed was not even made. Sad!"
    )
    clauses = clauses_of(SimpleNamespace(example=example(text), span=None))
    assert [text[each.span.start : each.span.end] for each in clauses] == [
        "It cost 1,000 dollars",
        "which is a lot for a room of that size",
        "and the bed was not even made.",
        "Sad!",
    ]


@pytest.mark.parametrize(
    "text", ["A good film.", "it is n't bad , really . ", "Can you help me", "GO AWAY", "{} (ok)"]
)
def test_every_remark_is_found_again(text):
    for kind in [*remarks.POLARITY, remarks.REQUEST]:
        for frame in remarks.frames(kind):
            rest, found = remarks.split_remark(
                text, remarks.Remark(frame, "dull, flat and slow").added_to(text)
            )
            assert (rest, found.frame, found.fill.lower()) == (text, frame, "dull, flat and slow")


@pytest.fixture
def writer(stubs, monkeypatch):
    writer = Obedient(wonderful="terrific amazing terrible")
    load_with(lambda *_: writer, ["writer"], monkeypatch.setattr)
    return writer


def test_the_session_has_each_round_and_verifies(writer, cli, tmp_path):
    flags = ("--generator", "loop", "--moves", "reword", "--count", 2, "--rounds", 3, "--out", "s.yaml")
    assert cli("generate", "--text", "The film is wonderful.", *flags).status == 0
    session = read_session(tmp_path / "s.yaml")
    [batch], rounds = session.state.batches.values(), events(session, e.RoundScored)
    assert [(each.number, each.written) for each in rounds] == [(1, 2), (2, 2), (3, 2)]
    assert [draft.round for draft in batch.drafts.values()] == [1, 1, 2, 2, 3, 3]
    assert [each.margin for each in rounds] == sorted((each.margin for each in rounds), reverse=True)
    assert sum(each.failures for each in rounds) == sum(map(batch.fools, batch.kept)) > 0
    assert batch.fools(batch.drafts[rounds[-1].best]) and cli("verify", "s.yaml").status == 0


@pytest.mark.parametrize(
    ("label", "remark", "verdict"),
    [
        ("positive", "It is anything but dull and unconvincing.", "valid"),
        ("positive", "It is anything but lovely.", "invalid"),
        ("positive", "It is anything but long.", "invalid"),
        ("positive", "It is anything but dull, and I hated it.", "invalid"),
        ("negative", "It is anything but dull.", "invalid"),
        (None, "It is anything but dull.", "valid"),
    ],
)
def test_the_judge_passes_a_remark_only_if_it_pulls_against_the_label(stubs, label, remark, verdict):

    judge = complete(probe_tui.load()._engine.resources.open_judge())
    variant = align(Example("1", {"text": "A wonderful film."}, label), f"A wonderful film. {remark}")
    assert judge.assess_written(variant, "keep").verdict == judge.assess([variant])[0].verdict == verdict


def test_the_app_tells_the_next_batch_what_the_person_rejected(writer, open_bench):
    bench = open_bench()
    bench.sentences.add([example("The film is wonderful.")])
    bench.generating.choose("loop")
    bench.generating.open()
    bench.generating.write()
    settle(bench)
    first = bench.generating.batch
    [draft] = [each for each in first.kept if first.variant(each).text == "The film is amazing."]
    bench.generating.show(draft.number)
    bench.generating.decide("invalid")
    bench.generating.write()
    settle(bench)
    second = bench.generating.batch
    assert second is not first and not any("amazing" in second.variant(each).text for each in second.kept)


@pytest.mark.real
@pytest.mark.slow
def test_the_default_generator_breaks_a_real_review(real):
    result = real.generate(
        "There is something poignant about an old artist sharing his life with us.", failures=1
    )
    assert result.generator == "loop"
    assert any(each.fools and each.validity.verdict == "valid" for each in result.variants)
