"""Transformations for answers, choices, entities, tags and Chinese."""

import re
import sys
from random import Random

import pytest
from msgspec.structs import replace

from probe_tui.catalogue.plugins import import_target
from probe_tui.catalogue.transformations.spans import ENTRIES
from probe_tui.core import segmenter
from probe_tui.core.example import Example, Span, Tag, choice_example
from probe_tui.core.tasks.entities import entities
from probe_tui.lexicon.chinese_numerals import in_digits, in_numerals
from probe_tui.lexicon.english import load_lexicon
from probe_tui.lexicon.names import FEMALE, MALE, SURNAMES
from probe_tui.perturb.transformations.base import TransformContext
from probe_tui.perturb.transformations.spans.statements import statement
from probe_tui.util.errors import ProbeError

BY_NAME = {entry.name: entry for entry in ENTRIES}
CHINESE = [entry.name for entry in ENTRIES if entry.language == "Chinese"]
PASSAGE = (
    "Ferries crossed the bay until 1904. Helen Voskuijl designed the Arden Bridge in 1911. "
    "She paid 40 workers. Storms closed the harbour in 1923, and Peter Oduya repaired it in 1925. "
    "A plaque honours Voskuijl."
)
WHO = "Who designed the Arden Bridge?"
NEWS = "Yesterday Helen/B-PER Voskuijl/I-PER left Rotterdam/B-LOC for Siemens/B-ORG ."


def apply(name, example, subject=None, peers=(), seed=0):
    entry = BY_NAME[name]
    context = TransformContext(
        subject or entry.keeps[0], load_lexicon(), {}, [example, *peers], None, Random(seed)
    )
    return import_target(entry.target)(example, context)


def outcomes(name, example, **options):
    found = [each for seed in range(12) if (each := apply(name, example, seed=seed, **options))]
    assert found
    return found


def asking(question, answer, passage=PASSAGE):
    start = passage.index(answer)
    spans = (Span("context", start, start + len(answer)),)
    return Example("q", {"question": question, "context": passage}, answers=spans)


def covered(example, spans):
    return [example.fields[span.field][span.start : span.end] for span in spans]


def tagged(marked, gap=" "):
    """From `word/TAG` pairs. A bare word is outside every entity."""
    text, tags = "", []
    for pair in marked.split():
        word, _, name = pair.partition("/")
        text += gap * bool(text) + word
        tags.append(Tag("text", len(text) - len(word), len(text), name or "O"))
    return Example("t", {"text": text}, tags=tuple(tags))


def marked(example):
    pairs = zip(covered(example, example.tags), example.tags, strict=True)
    return " ".join(word if tag.name == "O" else f"{word}/{tag.name}" for word, tag in pairs)


def plain(text):
    return Example("p", {"text": text}, "positive")


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Who painted the hall?", "Ann Lee", "Ann Lee painted the hall."),
        ("When did the mill open?", "1850", "The mill opened in 1850."),
        ("When was the mill built?", "May 3, 1850", "The mill was built on May 3, 1850."),
        ("How many boats did Ann sell?", "six", "Ann sold six boats."),
        ("Where can fine sand be found?", "Lima", "Fine sand can be found in Lima."),
        ("Who is the mayor of Oslo?", "Ann Lee", "The mayor of Oslo is Ann Lee."),
        ("The hall was painted by _ .", "Ann", "The hall was painted by Ann."),
        ("When was the last time Oslo hosted a fair?", "1850", None),
        ("When was Ann the first choice?", "1850", None),
        ("When is the fair held?", "1850", None),
        ("Who was chosen for the final?", "the Lima Otters", None),
        ("Why did the mill close?", "rain", None),
    ],
)
def test_a_question_becomes_a_statement_or_nothing(question, answer, expected):
    assert statement(question, answer, load_lexicon()) == expected


def test_a_distracting_sentence_is_about_something_else_and_moves_about():
    places = set()
    for changed in outcomes("distracting-sentence", asking(WHO, "Helen Voskuijl")):
        added = re.search(r"\w+ \w+ designed the (?!Arden)\w+ Bridge\.", changed.text)
        assert changed.text.replace(added[0], "").split() == PASSAGE.split()
        assert covered(changed, changed.answers) == ["Helen Voskuijl"]
        assert "in 1911. She paid" in changed.text
        places.add(added.start())
    assert len(places) > 1


def test_no_distracting_sentence_answers_the_real_question():
    example = asking("Which Dutch engineer designed the bridge?", "Helen Voskuijl")
    assert apply("distracting-sentence", example) is None


def test_a_trap_quotes_the_question_beside_another_year():
    question = "When did storms close the harbour?"
    for changed in outcomes("trap-span", asking(question, "1923")):
        year = re.search(rf'(\d{{4}})[a-z, ]+"{re.escape(question)}"', changed.text)[1]
        assert year not in PASSAGE
        assert covered(changed, changed.answers) == ["1923"]


def test_sentence_order_keeps_a_pronoun_after_its_name_and_moves_the_spans():
    example = asking("How many workers were paid?", "40").locking(["Ferries"])
    for changed in outcomes("sentence-order", example):
        assert changed.text != PASSAGE
        assert sorted(changed.text.split()) == sorted(PASSAGE.split())
        assert "in 1911. She paid" in changed.text
        assert covered(changed, changed.answers + changed.locked) == ["40", "Ferries"]


def test_sentence_order_leaves_a_question_about_order():
    assert apply("sentence-order", asking("What closed first?", "harbour")) is None


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        (WHO, "Helen Voskuijl", "Who was it that designed the Arden Bridge?"),
        ("When did storms close the harbour?", "1923", "In what year did storms close the harbour?"),
        ("Why did the harbour close?", "Storms", "For what reason did the harbour close?"),
    ],
)
def test_a_question_is_paraphrased(question, answer, expected):
    changed = apply("question-paraphrase", asking(question, answer))
    assert changed.fields == {"question": expected, "context": PASSAGE}
    assert covered(changed, changed.answers) == [answer]


def test_character_swap_touches_only_the_question_and_its_echoes():
    changed = apply("character-swap", asking(WHO, "Helen Voskuijl"))
    pairs = [pair for pair in zip(PASSAGE.split(), changed.text.split(), strict=True) if pair[0] != pair[1]]
    assert {old for old, _ in pairs} == {"designed", "Arden", "Bridge"}
    assert all(sorted(old) == sorted(new) and old[0] + old[-1] == new[0] + new[-1] for old, new in pairs)
    assert changed.fields["question"] != WHO
    assert covered(changed, changed.answers) == ["Helen Voskuijl"]


def test_wrong_choices_come_from_other_sentences_and_are_of_the_answers_kind():
    example = choice_example("c", "When was the bridge designed?", ["1700", "1911", "1800"], "B", PASSAGE)
    for changed in outcomes("distractor-options", example):
        assert (changed.label, changed.fields["B"]) == ("B", "1911")
        assert {changed.fields["A"], changed.fields["C"]} < {"1904", "1923", "1925"}


def test_a_wrong_choice_is_never_another_name_for_the_answer():
    passage = "The cup went to the Oslo Otters. Fans in Oslo cheered, and those in Bergen went home."
    example = choice_example("c", "Which team won the cup?", ["Otters", "Stags", "Herons"], "A", passage)
    assert [apply("distractor-options", example).fields[letter] for letter in "ABC"] == [
        "Otters",
        "Bergen",
        "Herons",
    ]


def test_a_wrong_choice_is_never_the_same_number_in_words():
    passage = "The town has 4 mills. Of the four mills, all but 3 stand idle."
    changed = apply(
        "distractor-options", choice_example("c", "How many mills?", ["4", "8", "9"], "A", passage)
    )
    assert [changed.fields[letter] for letter in "ABC"] == ["4", "3", "9"]


@pytest.mark.parametrize("name", ["rename-in-distribution", "rename-from-lists", "rename-at-random"])
def test_the_answer_is_renamed_throughout(name):
    peer = asking("Who sang?", "Laura Quist", "At noon Laura Quist sang.")
    for changed in outcomes(name, asking(WHO, "Helen Voskuijl"), peers=[peer]):
        first, surname = covered(changed, changed.answers)[0].split()
        assert changed.text == PASSAGE.replace("Helen", first).replace("Voskuijl", surname) != PASSAGE
        if name == "rename-in-distribution":
            assert (first, surname) == ("Laura", "Quist")
        elif name == "rename-from-lists":
            assert first in FEMALE
            assert surname in SURNAMES


def test_renaming_reaches_the_choices():
    example = choice_example("c", WHO, ["Peter Oduya", "Helen Voskuijl"], "B", PASSAGE)
    changed = apply("rename-from-lists", example, "choices")
    assert f"{changed.fields['B']} designed" in changed.fields["context"] != PASSAGE
    assert changed.fields["A"] == "Peter Oduya"


def test_a_locked_answer_or_a_country_with_its_adjective_is_not_renamed():
    assert apply("rename-at-random", asking(WHO, "Helen Voskuijl").locking(["Voskuijl"])) is None
    example = asking("Which country won?", "France", "In the end France won, and French fans sang.")
    assert apply("rename-from-lists", example) is None


@pytest.mark.parametrize("name", ["entity-typos", "name-permutation", "mention-permutation"])
def test_respelling_changes_names_alone_and_keeps_every_tag(name):
    changed = apply(name, tagged(NEWS))
    assert re.fullmatch(r"Yesterday \w+/B-PER \w+/I-PER left \w+/B-LOC for \w+/B-ORG \.", marked(changed))
    assert not re.search("Voskuijl|Rotterdam", changed.text)


def test_a_name_keeps_its_letters_across_rows_but_a_mention_does_not():
    example = tagged("Rotterdam/B-LOC is Rotterdam/B-LOC")
    first, _, second = apply("name-permutation", example).text.split()
    assert first == second
    assert first in apply("name-permutation", tagged(NEWS), seed=5).text
    first, _, second = apply("mention-permutation", example).text.split()
    assert first != second


@pytest.mark.parametrize(
    ("name", "fewest"), [("unseen-names", 1), ("longer-names", 4), ("cross-category-names", 2)]
)
def test_new_names_bring_their_tags(name, fewest):
    peer = tagged("New/B-LOC York/I-LOC and Acme/B-ORG Mills/I-ORG")
    person, place, firm = (
        rf"\w+/B-{kind}(?: \w+/I-{kind}){{{fewest - 1},}}" for kind in ("PER", "LOC", "ORG")
    )
    for changed in outcomes(name, tagged(NEWS), peers=[peer]):
        assert re.fullmatch(rf"Yesterday {person} left {place} for {firm} \.", marked(changed))
        assert " ".join(covered(changed, changed.tags)) == changed.text
        assert not re.search("Voskuijl|Rotterdam|Siemens", changed.text)


def test_a_new_name_agrees_with_the_text_and_spares_a_lock():
    example = tagged("My dad Zorb/B-PER Quist/I-PER likes New/B-LOC York/I-LOC").locking(["York"])
    for changed in outcomes("longer-names", example):
        assert changed.text.split()[2] in MALE
        assert changed.text.endswith("likes New York")
        assert covered(changed, changed.locked) == ["York"]


def test_concatenation_shifts_the_second_rows_tags():
    changed = apply("concatenation", tagged("We met Ann/B-PER"), peers=[tagged("Oslo/B-LOC was cold .")])
    assert marked(changed) == "We met Ann/B-PER . Oslo/B-LOC was cold ."
    assert changed.text == "We met Ann . Oslo was cold ."


def test_a_person_becomes_one_whose_noun_is_also_a_verb():
    for changed in outcomes("multi-pos-words", tagged("An/DET engineer/NOUN slept/VERB ./PUNCT")):
        noun = re.fullmatch(r"A/DET (\w+)/NOUN slept/VERB \./PUNCT", marked(changed))[1]
        assert load_lexicon().can_be(noun, "VB")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a/DET polite/ADJ man/NOUN", "an/DET impolite/ADJ man/NOUN"),
        ("She/PRP wrote/VBD the/DT song/NN", "She/PRP rewrote/VBD the/DT song/NN"),
        ("We/PRON like/VERB to/PART swim/VERB", None),
    ],
)
def test_a_prefix_keeps_the_form_and_the_tag(before, after):
    changed = apply("prefixes", tagged(before))
    assert (changed and marked(changed)) == after


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("reduplication", "厨房很干净。", "厨房干干净净的。"),
        ("reduplication", "你可以考虑这辆车。", "你可以考虑考虑这辆车。"),
        ("reduplication", "厨房不是很干净。", None),
        ("reduplication", "我以后不会再考虑这辆车。", None),
        ("reduplication", "车不贵，你可以考虑。", "车不贵，你可以考虑考虑。"),
        ("reduplication", "这件事要考虑两遍。", None),
        ("reduplication", "你可以考虑看看。", None),
        ("chinese-numbers", "2019年我们住了2天，花了三百元。", "二〇一九年我们住了两天，花了300元。"),
        ("chinese-numbers", "等了三四天，走了3.5公里。", None),
        ("chinese-numbers", "大约5到6公里。", None),
        ("chinese-synonyms", "这家酒店非常吵闹。", "这家宾馆十分嘈杂。"),
        ("chinese-synonyms", "走十分钟就到。", None),
        ("chinese-names", "我们在王府井买了胡萝卜。", None),
    ],
)
def test_chinese_text_keeps_its_label(name, before, after):
    assert apply(name, plain(before)) == (after and plain(after))


def test_a_chinese_name_changes_alike_everywhere():
    changed = apply("chinese-names", plain("张建国写了书，我喜欢张建国。"))
    assert re.fullmatch(r"([^张]..)写了书，我喜欢\1。", changed.text)


def test_word_boundaries_are_rebuilt():
    example, peer = tagged("厨/B 房/E 很/S 干/B 净/E", ""), tagged("图/B 书/M 馆/E", "")
    changed = apply("reduplication", example, "boundaries", [peer])
    assert marked(changed) == "厨/B 房/E 干/B 干/M 净/M 净/E 的/S"


def test_a_chinese_number_keeps_its_part_of_speech():
    changed = apply("chinese-numbers", tagged("住/VERB 12/NUM 天/NOUN", ""), "tagging")
    assert marked(changed) == "住/VERB 十二/NUM 天/NOUN"


@pytest.mark.parametrize(
    ("number", "numeral"), [(10, "十"), (110, "一百一十"), (1005, "一千零五"), (3020, "三千零二十")]
)
def test_chinese_numerals_go_both_ways(number, numeral):
    assert in_numerals(number) == numeral
    assert in_digits(numeral) == str(number)


@pytest.mark.parametrize("name", CHINESE)
def test_without_the_extra_chinese_says_what_to_install(name, monkeypatch, request):
    monkeypatch.setitem(sys.modules, "rjieba", None)
    segmenter.optional.cache_clear()
    request.addfinalizer(segmenter.optional.cache_clear)
    assert apply(name, plain("No Han here.")) is None
    with pytest.raises(ProbeError, match="extra 'chinese'"):
        apply(name, plain("住了3天。"))


ODD_TEXTS = ["", " ", "?", "🙂🙂", "Кто это?", "好", "Who (", "_", "What of?", "Ann saw 3 big dogs. " * 1000]


def odd_examples(subject, text):
    if subject == "answers":
        whole = Span("context", 0, min(len(text), 3))
        for question in (text, WHO):
            yield Example("o", {"question": question, "context": text}, answers=(whole,))
            yield Example("o", {"question": question, "context": text}, answers=())
    elif subject == "choices":
        yield choice_example("o", text, [text, "Ann"], "A")
        yield choice_example("o", WHO, [text, ""], "A", f"{PASSAGE} {text}")
    elif subject in ("sentiment", "topics", "intents", "toxicity", "other"):
        yield plain(text)
    else:
        name = {"entities": "B-PER", "tagging": "NOUN", "parsing": "NOUN", "boundaries": "S"}[subject]
        example = tagged(" ".join(f"{word}/{name}" for word in text.split()))
        yield example
        yield replace(example, tags=())


@pytest.mark.slow
@pytest.mark.parametrize("name", BY_NAME)
def test_odd_input_gives_nothing_or_spans_within_the_text(name):
    for subject in BY_NAME[name].keeps:
        for example in (each for text in ODD_TEXTS for each in odd_examples(subject, text)):
            changed = apply(name, example, subject) or example
            spans = (*(changed.answers or ()), *changed.tags)
            assert all(0 <= span.start <= span.end <= len(changed.fields[span.field]) for span in spans)


@pytest.mark.parametrize("name", ["unseen-names", "longer-names", "mention-permutation"])
def test_names_in_biluo_are_replaced_whole_and_dates_stay(name):
    example = tagged("Helen/B-PERSON Voskuijl/L-PERSON left Rotterdam/U-GPE last/B-DATE spring/L-DATE")
    for changed in outcomes(name, example):
        assert not {"Voskuijl", "Rotterdam"} & set(changed.text.split())
        assert changed.text.endswith(" last spring")
        found = sorted(entities([tag.name for tag in changed.tags]))
        assert [kind for *_, kind in found] == ["PERSON", "GPE", "DATE"]
