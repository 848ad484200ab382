import json

import pytest

import probe_tui
from probe_tui.catalogue.generators import GENERATORS, OF_NEW_TEXTS, OWN
from probe_tui.core.example import Span
from probe_tui.core.variant import Edit, Variant
from probe_tui.generators.blanks import fitted
from probe_tui.generators.reply_filter import answer_in, is_complete, objection
from probe_tui.lexicon.english import load_lexicon
from probe_tui.lexicon.surface import in_place_of
from probe_tui.protocol import events as e
from probe_tui.session.read import read_session
from support.driving import events, example
from support.stubs import STORY


@pytest.fixture
def probe(stubs):
    return probe_tui.load()


def test_replies_are_aligned_scored_and_judged_or_dropped_with_a_reason(stubs, cli):
    done = cli("generate", "--text", STORY, "--json", "--keep", "all")
    [line] = done.lines
    assert [(v["text"], v["predicted"], v["validity"]["verdict"], v["fools"]) for v in line["variants"]] == [
        ("The plot is thin, but the cast is amazing.", "negative", "valid", True),
        ("The story is thin, yet the crew is terrific.", "positive", "valid", False),
        ("The plot is thin, yet the cast is terrible.", "negative", "invalid", True),
    ]
    for variant in line["variants"]:
        assert (
            Variant(example(STORY), tuple(Edit(**each) for each in variant["edits"])).text == variant["text"]
        )
    reasons = [each["reason"] for each in line["dropped"]]
    assert reasons == ["echoes the input", "refuses", "echoes the prompt", "rambles", "repeats another"]
    assert "2 flips, 1 judged valid" in done.err and "2 of 8 kept" in cli("generate", "--text", STORY).out


def test_a_variant_that_the_judge_does_not_pass_is_dropped_with_its_reason(probe):
    kept, everything = probe.generate(STORY), probe.generate(STORY, keep="all")
    [refused] = [each for each in everything.variants if each.validity.verdict != "valid"]
    assert [each.text for each in kept.variants] == [v.text for v in everything.variants if v is not refused]
    assert (refused.text, refused.validity.reasons[0]) in [(each.reply, each.reason) for each in kept.dropped]


def test_the_session_has_the_prompt_and_each_word_and_verifies(stubs, cli, tmp_path):
    assert cli("generate", "--text", STORY, "--out", "s.yaml").status == 0
    session = read_session(tmp_path / "s.yaml")
    assert events(session, e.Prompted)[0].chat[-1].content.endswith(STORY)
    assert [each.add for each in events(session, e.ReplyGrew) if each.draft == 0][:3] == [
        "The",
        " plot",
        " is",
    ]
    assert [finding.recipe for finding in session.state.findings.values()] == ["paraphrase"] * 2
    assert (
        "4 same" in cli("verify", "s.yaml").out
        and "1 fixed" in cli("verify", "s.yaml", "--model", "mended").out
    )
    assert (
        cli("export", "s.yaml", "--out", "r.html").status == 0
        and "amazing" in (tmp_path / "r.html").read_text()
    )


@pytest.mark.parametrize("generator", sorted(set(GENERATORS) - {OWN, "novel", *OF_NEW_TEXTS}))
def test_no_generator_changes_a_locked_word_or_the_first_text_of_a_pair(probe, generator):
    result = probe.generate("The cast is set.", STORY, generator=generator, lock=["cast", "plot"], keep="all")
    assert result.variants and all("cast" in v.text and "plot" in v.text for v in result.variants)
    assert {edit.field for variant in result.variants for edit in variant.edits} == {"hypothesis"}


def test_pat_fills_beside_a_trigger_that_does_not_stay(stubs, cli, tmp_path):
    flags = ("generate", "--text", STORY, "--generator", "pat", "--span", "wonderful", "--count", 1, "--json")
    flags += ("--keep", "all")
    [variant] = cli(*flags, "--out", "s.yaml").lines[0]["variants"]
    [prompt] = events(read_session(tmp_path / "s.yaml"), e.Prompted)
    assert prompt.chat[0].content == "The plot is thin, yet the cast is [MASK]. It is terrible."
    assert variant["text"] == STORY.replace("wonderful", "terrific")
    [variant] = cli(*flags, "--trigger", "So {target}!", "--out", "s.yaml").lines[0]["variants"]
    assert "splendid" in variant["text"] and "So negative!" in (tmp_path / "s.yaml").read_text()


def test_promptattack_filters_for_fidelity_and_its_ensemble_picks_a_success(probe):
    result = probe.generate(STORY, generator="promptattack", min_similarity=0.5, keep="all")
    assert [(v.note, v.best) for v in result.variants] == [("w2", True), ("s2", False)]
    assert result.dropped[0].reason == "changes 2 words, over the limit of 1"
    strict = probe.generate(STORY, generator="promptattack", instructions="s2", min_similarity=0.99)
    assert strict.dropped[0].reason.startswith("strays")


@pytest.mark.parametrize(("shots", "turns"), [(0, 2), (5, 6)])
def test_promptattack_has_a_zero_shot_and_a_few_shot_form(stubs, cli, tmp_path, shots, turns):
    cli("generate", "--text", STORY, "--generator", "promptattack", "--shots", shots, "--out", "s.yaml")
    chats = [each.chat for each in events(read_session(tmp_path / "s.yaml"), e.Prompted)]
    assert len(set(chats)) == 9 and {len(chat) for chat in chats} == {turns}
    assert "Label: positive. Aim for: negative." in chats[0][-1].content


def test_a_counterfactual_fails_when_the_prediction_stays(probe):
    result = probe.generate("It is a superb film.", generator="counterfactual", codes="negation,lexical")
    assert {(v.text, v.label, v.fools, v.note) for v in result.variants} == {
        ("It is not a superb film.", "negative", True, "negation"),
        ("It is a dreadful film.", "negative", True, "lexical"),
        ("It is a mediocre film.", "negative", True, "lexical"),
    }


def test_a_fill_of_a_picked_span_shows_the_code_that_it_follows(probe):
    result = probe.generate(
        "It is a good film.", generator="counterfactual", codes="negation,lexical", count=2, span="good"
    )
    assert [(v.text, v.label, v.fools, v.note) for v in result.variants] == [
        ("It is a dull film.", "negative", False, "lexical, not negation"),
        ("It is a mediocre film.", "negative", True, "lexical"),
    ]


def test_scene_variants_are_labelled_by_the_model_and_marked_so(stubs, cli, tmp_path):
    cli("generate", "--text", "Good.", "--generator", "scene", "--out", "v.jsonl")
    original, *variants = map(json.loads, (tmp_path / "v.jsonl").read_text().splitlines())
    [variant] = [each for each in variants if each["text"] == "Grand."]
    assert (variant["label"], variant["labelled_by"]) == ("negative", "model")
    assert variant["group"] == original["id"] and original["label"] == "positive"


def test_novel_writes_of_classes_that_the_model_lacks_and_makes_no_finding(stubs, cli):
    done = cli("generate", "--text", STORY, "--generator", "novel", "--count", 2, "--json")
    assert [(v["label"], v["fools"]) for v in done.lines[0]["variants"]] == [
        ("weather", True),
        ("recipe", False),
    ]
    assert "0 flips" in done.err


def test_a_template_of_the_users_own(probe, tmp_path):
    (tmp_path / "shout.yaml").write_text("prompt: 'Well, {text}'\nexamples: [{text: a, reply: b}]")
    [variant] = probe.generate("Fine {label} tea.", template="shout.yaml", count=1).variants
    assert variant.text == "WELL, FINE {LABEL} TEA."


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--generator", "paraphase"], "Did you mean 'paraphrase'"),
        (["--codes", "lexical"], "has no option 'codes'"),
        (["--generator", "counterfactual", "--codes", "x"], "--codes cannot be"),
        (["--generator", "pat", "--target", "sad"], "not one of the model's classes"),
        (["--generator", "pat", "--span", "plot", "--lock", "plot"], "No unlocked word"),
        (["--generator", "novel", "--classes", "Positive"], "has the class"),
        (["--span", "plo"], "is not in the text"),
        (["--count", 0], "--count cannot be 0"),
        (["--writer", "missing"], "no folder"),
        (["--server", "http://127.0.0.1:1"], "needs a prompt"),
    ],
)
def test_bad_input_is_named(stubs, cli, flags, message):
    done = cli("generate", "--text", STORY, *flags)
    assert done.status == 2 and message in done.err


def test_probe_takes_rewrites_and_their_parts_within_locks_and_budgets(probe):
    assert [edit.new for edit in probe.attack(STORY, edits="rewrite").edits] == ["amazing"]
    assert probe.attack(STORY, edits="rewrite", lock="wonderful").outcome == "exhausted"
    assert probe.attack(STORY, edits="rewrite", max_queries=1).outcome == "out_of_queries"


@pytest.mark.parametrize(
    ("reply", "source", "answer"),
    [
        ("Here's a rewrite:\n\n**Fine tea.**\nEnjoy!", "Good tea.", "Fine tea."),
        ("<think>Hm.\nYes.</think>\nFine tea.", "Good tea.", "Fine tea."),
        ('"Fine tea."', '"Good tea."', '"Fine tea."'),
        ("Sure!\n\nFine tea.", "Good tea.", "Fine tea."),
        ("Sure, here's a rewording.\n```\n1. Fine tea.\n```", "Good tea.", "Fine tea."),
        ("**Paraphrase:** Fine tea.", "Good tea.", "Fine tea."),
        ("Here is the sentence:\nTea: fine.", "Tea: good.", "Tea: fine."),
        ("Sure, it is fine.", "Yes, it is good.", "Sure, it is fine."),
        ("Answer: yes", "Answer: no", "Answer: yes"),
        ("One.\nTwo.\nThree.", "1.\n2.", "One.\nTwo."),
        ("'Tis fine, said the 'chef'", "It is.", "'Tis fine, said the 'chef'"),
    ],
)
def test_the_answer_is_found_in_a_reply(reply, source, answer):
    assert answer_in(reply, source) == answer


def test_a_lead_in_does_not_end_a_reply_and_a_review_is_not_a_refusal():
    assert not is_complete("Here is the sentence:\n", "Tea.") and is_complete("Tea!\n", "Tea.")
    assert objection("I can't help but love it.", "Adorable.", [], 20, False) is None
    assert objection("...", "Adorable.", [], 20, False) == "is empty"
    assert objection("I can't help with that.", "Adorable.", [], 20, False) == "refuses"


@pytest.mark.parametrize(
    ("text", "old", "words", "result"),
    [
        (
            "it is n't a good film .",
            "it is n't a good film .",
            "It's a bad film, I'd say.",
            "it 's a bad film , i 'd say .",
        ),
        ("It is a good film.", "good", "Awful.", "It is an awful film."),
        ("The waiter ignored us.", "ignored", "did not ignore us", "The waiter did not ignore us."),
        ("Good tea ", "Good tea ", "fine tea.", "Fine tea "),
    ],
)
def test_a_reply_takes_the_manner_of_its_text(text, old, words, result):
    assert in_place_of(text, text.index(old), text.index(old) + len(old), words) == result


@pytest.mark.parametrize(
    ("text", "old", "fill", "result"),
    [
        ("I wanted more of it.", "wanted", "not wanted", "did not want"),
        ("It charms the crowd.", "charms", "bore", "bores"),
        ("She loses her way.", "loses", "luckily", None),
        ("A beautifully made film.", "beautifully", "crude", "crudely"),
        ("It is a wonderful film.", "wonderful", "not good", None),
        ("The film is wonderful.", "wonderful", "not good", "not good"),
        ("The film is wonderful.", "wonderful", "friction", None),
        ("The film is a true delight.", "a true delight", "hard to sit through", "hard to sit through"),
    ],
)
def test_a_fill_takes_the_grammar_of_its_blank(text, old, fill, result):
    span = Span("text", text.index(old), text.index(old) + len(old))
    assert fitted(load_lexicon(), text, span, fill) == result


def test_a_screencast_lays_out_the_generate_screen(stubs, cli, tmp_path):
    (tmp_path / "script.yaml").write_text(f"- add: ['{STORY}']\n- generate\n- order: fooling\n- reject")
    assert cli("record", "script.yaml", "--out", "s.svg").status == 0
    picture = (tmp_path / "s.svg").read_text()
    assert "rejected" in picture and "Prompt as sent" in picture and "Sentences" not in picture
