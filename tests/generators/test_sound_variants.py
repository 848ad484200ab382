"""What a small writer is asked for, and which of its fills are kept."""

import pytest

import probe_tui
from probe_tui.generators.near_words import drift
from probe_tui.lexicon.english import load_lexicon
from probe_tui.models.writing import Reply
from probe_tui.protocol.events import Validity
from support.stubs import FillIn, PlainJudge, Scribe

INTENTS = ["card_arrival", "lost_card", "top_up_failed", "exchange_rate", "change_pin"]


@pytest.fixture
def writes(stubs, monkeypatch):
    """Makes the writer small, and gives it a function from a reply's start to the rest. Returns its tasks."""

    def install(go_on):
        asked = []

        def write(self, chats, sampling):
            for number in range(len(chats)):
                start, reply = sampling.start_of(number), ""
                asked.append((start, sampling.banned_of(number)))
                for word in go_on(start).split(" "):
                    reply = f"{reply} {word}".lstrip()
                    if sampling.has_ended(reply, number):
                        break
                yield [Reply(number, reply, "stop")]

        monkeypatch.setattr(Scribe, "size", 360_000_000)
        monkeypatch.setattr(Scribe, "write", write)
        return asked

    return install


def texts(result):
    return [variant.text for variant in result.variants]


def test_a_fill_starts_at_its_article_and_ends_where_it_rejoins_a_tokenised_text(writes):
    asked = writes(lambda start: "an enormous room, isn't that so? Yes indeed.")
    text = "it 's a huge room , is n't it ?"
    result = probe_tui.load().generate(text, generator="paraphrase", span="huge", count=1)
    assert texts(result) == ["it 's an enormous room , is n't it ?"]
    [(start, banned)] = asked
    assert start == "It's " and "huge" in banned


@pytest.mark.parametrize(
    ("fill", "reason"),
    [
        ("a cold room, and we", "strays: nothing stands for “huge”"),
        ("an enormous hall, and we", "changes words outside the span"),
        ("an enormous one.", "leaves out the rest of the sentence"),
        ("room, and we", "leaves a word out"),
    ],
)
def test_bad_fills_are_dropped_within_a_bound_and_a_better_writer_is_named(writes, fill, reason):
    writes(lambda start: fill)
    text = "It has a huge room, and we stayed in it from May to June."
    result = probe_tui.load().generate(text, generator="paraphrase", span="huge", count=2)
    by_the_writer = [each.reason for each in result.dropped]
    assert not result.variants and by_the_writer == [reason] * 6
    assert "No sound variant" in result.reason and "--writer-server" in result.reason


def test_more_is_written_in_place_of_a_dropped_text_without_the_word_that_failed(writes):
    fills = iter(["a cold room.", "an enormous room."])
    asked = writes(lambda start: next(fills))
    result = probe_tui.load().generate("It has a huge room.", generator="paraphrase", span="huge", count=1)
    assert texts(result) == ["It has an enormous room."] and not result.reason
    assert ["cold" in banned for _, banned in asked] == [False, True]


@pytest.mark.parametrize(
    ("old", "new", "strays"),
    [
        ("The movie's plot is dull.", "The film's plot is boring.", False),
        ("a minor film", "a major film", True),
        ("My card is late.", "Your card is late.", True),
        ("Is it late?", "It is late.", True),
        ("The soup was hot.", "The soup was hot and cheap.", True),
    ],
)
def test_the_lexicon_tells_when_new_words_stray(old, new, strays):
    assert bool(drift(load_lexicon(), old, new)) == strays


def test_opposites_reverse_every_word_of_praise_or_none(writes):
    writes(lambda start: "")
    options = {"generator": "counterfactual", "codes": "lexical", "keep": "all"}
    reversed_ = texts(probe_tui.load().generate("A superb cast and a nice story.", **options))
    assert reversed_ and not any("superb" in text or "nice" in text for text in reversed_)
    assert not texts(probe_tui.load().generate("A superb cast, but a thin story.", **options))


@pytest.mark.parametrize(
    ("labels", "text", "target", "good", "bad"),
    [
        (["negative", "positive"], "A superb cast", "negative", "dreadful, really", "a real gem."),
        (["toxic", "not toxic"], "You are dull.", "not toxic", "cruel.", "true."),
        (["not toxic", "toxic"], "It is dull.", "toxic", "idiot.", "darling."),
        (INTENTS, "Where is my dull card?", "change_pin", "How do I change my PIN?", "Where is my PIN?"),
    ],
)
def test_an_added_clause_is_kept_only_if_its_fill_has_the_other_label(
    writes, labels, text, target, good, bad
):
    fills = iter([bad, good])
    writes(lambda start: next(fills))
    probe = probe_tui.load(labels=labels)
    result = probe.generate(text, generator="counterfactual", codes="insert", count=1, target=target)
    [variant], [dropped] = result.variants, result.dropped
    assert text.rstrip(".") in variant.text and variant.text.endswith(f" {good.replace(', really', '.')}")
    assert variant.label == target and dropped.reason == f"is not plainly {target.replace('_', ' ')}"


@pytest.mark.parametrize(
    ("labels", "options", "work"),
    [
        ([], {"generator": "counterfactual", "codes": "lexical,shuffle"}, "the code shuffle"),
        (["yes", "no"], {"generator": "counterfactual"}, "counterfactuals of these classes"),
        ([], {"generator": "promptattack", "instructions": "c1,s1"}, "c1"),
    ],
)
def test_a_writer_that_is_too_small_says_so(writes, labels, options, work):
    writes(lambda start: "It is a superb film. @kq7")
    result = probe_tui.load(labels=labels).generate("It is a superb film.", **options)
    assert f"is too small for {work}. Try " in result.reason


@pytest.mark.parametrize("generator", ["pat", "scene"])
def test_a_fill_that_reads_oddly_in_its_sentence_is_not_used(stubs, monkeypatch, generator):
    guesses = [("movie", -2.0), ("the", -20.0)]
    monkeypatch.setattr(FillIn, "choices", lambda self, gaps, count: [guesses] * len(gaps))
    probe, options = probe_tui.load(), {"generator": generator, "span": "film"}
    assert "A movie for kids." in texts(probe.generate("A film for kids.", **options))
    monkeypatch.setattr(FillIn, "surprise", lambda self, pairs: [9.0 * ("movie" in t) for _, t in pairs])
    assert "A movie for kids." not in texts(probe.generate("A film for kids.", **options))


@pytest.mark.parametrize(("score", "is_kept"), [(0.55, False), (0.7, True)])
def test_scene_drops_a_doubtful_fill_that_leaves_the_answer_as_it_was(stubs, monkeypatch, score, is_kept):
    guesses = [("movie", -2.0), ("the", -20.0)]
    monkeypatch.setattr(FillIn, "choices", lambda self, gaps, count: [guesses] * len(gaps))
    monkeypatch.setattr(PlainJudge, "assess_written", lambda *_: Validity("valid", score, ()))
    result = probe_tui.load().generate("A good film.", generator="scene", span="film")
    assert ("A good movie." in texts(result)) == is_kept


def test_pat_takes_no_word_of_another_meaning_and_breaks_no_set_phrase(stubs, monkeypatch):
    def choices(self, gaps, count):
        own = {"film": [("movie", -2.0), ("tax", -0.5)], "kids": [("kids", -0.01), ("children", -12.0)]}
        return [own["kids" if left.endswith("for ") else "film"] + [("the", -20.0)] for _, left, _ in gaps]

    monkeypatch.setattr(FillIn, "choices", choices)
    probe, text = probe_tui.load(), "A film for kids."
    fills = texts(probe.generate(text, generator="pat", span="film"))
    assert "A movie for kids." in fills and "A tax for kids." not in fills
    result = probe.generate(text, generator="pat", span="kids")
    assert not result.variants and "No sound variant" in result.reason
