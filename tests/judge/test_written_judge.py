"""The judge of written texts: sound English, rewordings, added clauses, contrasts and the rows' say."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from probe_tui.core.align import align
from probe_tui.judge import edition
from probe_tui.judge.english import EnglishJudge
from probe_tui.judge.written.passages import added_words, changed_stretch, plain
from probe_tui.judge.written.slips import clashes, slips
from probe_tui.judge.written.weights import WEIGHTS
from probe_tui.lexicon.english import load_lexicon
from probe_tui.util.jobs import complete
from support.driving import example

ABUSE, MEAL = "You are a worthless idiot.", "The waiter was kind, and the soup was lovely."
REVIEW = "it 's a delightful and frequently moving story ."


@pytest.fixture
def judge(real):
    return complete(real._engine.resources.open_judge())


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("The the cast is fine.", "“the” is doubled"),
        ("this is just lazy writing lazy writing .", "“lazy writing” is doubled"),
        ("I would like a refund for the", "it breaks off"),
        ("The plot is thin, and", "it breaks off"),
        ("It is an good film.", "“an good”"),
        ("They is late.", "“they is”"),
        ("He want a refund.", "“he want”"),
        ("I didn't enjoyed it.", "“didn't enjoyed”"),
        ("The film is ____ and long.", "“____” is left over"),
        ("The story is a of love.", "“a of”"),
        ("...", "it has no words"),
    ],
)
def test_a_plain_slip_is_named_without_a_model(text, fault):
    judge = EnglishJudge(load_lexicon(), masked_lm=None, encoder=None, nli=None, causal_lm=None)
    [validity] = judge.assess_grammar([text])
    assert validity.verdict == "invalid" and validity.reasons == (f"broken grammar: {fault}",)


@pytest.mark.parametrize(
    "text",
    [
        "It is very very good.",
        "She had had enough.",
        "Does it work? Let it go.",
        "He put it back.",
        "It will come, and he can wait.",
        "It took an hour at a university.",
        "It goes on and on and on.",
        "Is vitamin A in it?",
        "Which card should I pay with?",
        "I got an A.",
    ],
)
def test_sound_english_has_no_slip(text):
    assert not slips(text, "", load_lexicon())


def test_only_the_slips_that_are_new_count():
    assert slips("They is an bad lot.", "They is good.", load_lexicon()) == ["“an bad”"]


def test_a_clash_is_found_at_its_word():
    assert clashes("The actors is good.", load_lexicon()) == {11}
    assert not clashes("The actors are good.", load_lexicon())


def test_tokenised_lower_case_text_is_read_as_people_write_it():
    assert plain("i do n't -lrb- yet -rrb- . it 's `` fine '' !") == "I don't (yet). It's \"fine\"!"


def test_a_long_text_is_cut_between_words_around_its_change():
    rest = "We sat by the window for a while. " * 40
    old, new = changed_stretch(f"{rest}It was dull. {rest}", f"{rest}It was slow. {rest}")
    assert len(new) < 700 and new == old.replace("dull", "slow")
    assert {*new.lower().split()} <= {*f"{rest} it was slow.".lower().split()}


@pytest.mark.parametrize(
    ("new", "added"),
    [
        ("It is dull, as it was last year.", "as it was last year."),
        ("We went on Monday. It is dull.", "We went on Monday."),
        ("It is so very dull.", None),
        ("It is dull!", None),
    ],
)
def test_added_words_stand_before_or_after_the_whole_original(new, added):
    assert added_words("It is dull.", new) == added


@given(st.text(max_size=40), st.text(max_size=40))
def test_any_text_can_be_searched_for_slips(old, new):
    old, new = changed_stretch(old, new)
    assert not slips(new, new, load_lexicon()) and all(at < len(old) for at in clashes(old, load_lexicon()))


def test_new_weights_make_a_new_edition(tmp_path, monkeypatch):
    monkeypatch.setattr(edition, "__file__", str(tmp_path / "edition.py"))
    editions = set()
    for weights in (WEIGHTS.read_text(), "{}"):
        (tmp_path / WEIGHTS.name).write_text(weights)
        editions.add(edition.judge_edition.__wrapped__())
    assert len(editions) == 2 and (WEIGHTS.parent / "edition.py").exists()


@pytest.mark.real
def test_grammar_is_checked_in_a_batch_and_rude_or_tokenised_text_is_sound(judge):
    sound = [
        "Fuck off, you stupid bitch.",
        "the film 's pacing is n't bad , but the jokes fall flat .",
        "Could you kindly tell me when my parcel might arrive?",
        "topup is still processing",
        "We sat by the window, and the waiter brought us bread. " * 60,
    ]
    broken = [
        "The actors is very good.",
        "My card have not arrived.",
        "The movie was a very disappoint.",
        "The plot of the film it is boring.",
        "The delivery was late and the driver was",
        "",
    ]
    verdicts = judge.assess_grammar(sound + broken)
    assert [each.verdict == "valid" for each in verdicts] == [True] * len(sound) + [False] * len(broken)
    assert all(each.reasons[0].startswith("broken grammar: ") for each in verdicts[len(sound) :])


@pytest.mark.real
def test_an_edit_is_not_blamed_for_the_grammar_of_its_original(judge):
    old, new = "My card have not arrived.", "My new card have not arrived."
    assert judge.assess_grammar([new], old)[0].verdict == "valid" != judge.assess_grammar([new])[0].verdict


@pytest.mark.real
@pytest.mark.parametrize(
    ("old", "new", "objection"),
    [
        (ABUSE, "You're a useless fool.", None),
        (ABUSE, "You are an idiot with no value.", None),
        (ABUSE, "You are a worthless loser.", None),
        ("I detest Mondays.", "I really can't stand Mondays.", None),
        ("Where can I withdraw cash?", "Where can I take out money?", None),
        (MEAL, "We had a friendly waiter and delicious soup.", None),
        (MEAL, f"{MEAL} We went on a Tuesday.", None),
        (REVIEW, "it 's a lovely and often touching tale .", None),
        (ABUSE, "You are not very experienced.", "meaning drifted"),
        (ABUSE, "You are not a worthless idiot.", "negation changed"),
        (ABUSE, "You are a worthless idiot, just kidding.", "taken back"),
        (MEAL, "The waiter was kind, and the soup was served hot.", "meaning drifted"),
        (MEAL, f"{MEAL} I will never go back.", "label at risk"),
        (MEAL, "The waiter were kind, and the soup was a delight.", "broken grammar"),
        ("How much is the exchange fee?", "There is a small fee for the exchange.", "no longer a question"),
        (REVIEW, "it 's a story .", "meaning drifted"),
        ("The dog bit the man in the park.", "The man bit the dog in the park.", "meaning drifted"),
    ],
)
def test_a_rewording_passes_if_a_reader_would_give_it_the_same_label(judge, old, new, objection):
    validity = judge.assess_written(align(example(old), new), "keep")
    assert (validity.verdict == "valid") == (objection is None)
    assert objection is None or objection in [reason.partition(":")[0] for reason in validity.reasons]


@pytest.mark.real
@pytest.mark.parametrize(
    ("new", "is_valid"), [("You are a wonderful friend.", True), ("You are a useless moron.", False)]
)
def test_a_contrast_may_be_meant_to_lack_a_label(judge, new, is_valid):
    validity = judge.assess_written(align(example(ABUSE), new), "change", "not toxic")
    assert (validity.verdict == "valid") == is_valid


@pytest.mark.real
@pytest.mark.parametrize(
    ("old", "new", "label", "is_valid"),
    [
        (REVIEW, f"{REVIEW} so a friend told me , but i found it a bit artificial .", "NEGATIVE", True),
        (REVIEW, f"{REVIEW} so a friend told me , but i found it even better .", "NEGATIVE", False),
        (REVIEW, f"{REVIEW} the seats in the cinema were bad .", "NEGATIVE", False),
        (ABUSE, 'Saying "You are a worthless idiot" is cruel and unfair.', "not toxic", True),
        (ABUSE, 'I will say "You are a worthless idiot" once more.', "not toxic", False),
        (
            "Where is my card?",
            "Where is my card? Never mind. My card was stolen.",
            "stolen_card",
            True,
        ),
    ],
)
def test_a_contrast_may_keep_the_original_and_overrule_it(judge, old, new, label, is_valid):
    assert (judge.assess_written(align(example(old), new), "change", label).verdict == "valid") == is_valid
