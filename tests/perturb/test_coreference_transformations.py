"""Transformations for coreference, and the gold that they leave."""

import re
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from probe_tui.catalogue.transformations import TRANSFORMATIONS
from probe_tui.core.aim import Aim
from probe_tui.core.pronouns import pronouns_in
from probe_tui.core.tasks import TASKS
from probe_tui.data.read import read_bytes
from probe_tui.lexicon.english import load_lexicon
from probe_tui.lexicon.names import gender_of
from probe_tui.perturb.transformations.base import TransformContext
from probe_tui.perturb.transformations.loading import load_transform
from support.pronouns import PASSAGES, gap, winobias

TASK = TASKS["coreference"]((), Aim())
OFFERED = [name for name, each in TRANSFORMATIONS.items() if each.effect_on("coreference") and not each.needs]


def row_of(passage):
    return read_bytes(gap(passage).encode(), "rows.tsv").examples[0]


def apply(name, row, seed=0):
    context = TransformContext("coreference", load_lexicon(), {}, [row], None, Random(seed))
    return load_transform(TRANSFORMATIONS[name])(row, context)


def texts(name, passage):
    return {each.text for seed in range(30) if (each := apply(name, row_of(passage), seed))}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300)
@given(st.sampled_from(OFFERED), st.sampled_from(PASSAGES), st.integers(0, 99))
def test_gold_moves_exactly(name, passage, seed):
    if (changed := apply(name, row := row_of(passage), seed)) is None:
        return

    def which_pronoun(example):
        return [each.start for each in pronouns_in(example.text)].index(example.links[0].source.start)

    assert [link.name for link in changed.links] == [link.name for link in row.links]
    old, new = ([each.text_at(end).lower() for end in each.link_ends] for each in (row, changed))
    if name.startswith("swap-"):
        assert [len(words.split()) for words in new] == [len(words.split()) for words in old]
        assert all(re.search(rf"\b{words}\b", changed.text.lower()) for words in new)
    else:
        assert new == old
    if name.startswith("swap-") or name.endswith("-sentence"):
        assert which_pronoun(changed) == which_pronoun(row)


def test_a_new_name_keeps_its_gender_and_replaces_every_mention():
    for text in texts("swap-names", PASSAGES[3]):
        first, surname, brother = re.match(r"(\w+) (\w+) thanked his brother (\w+)\.", text).groups()
        assert gender_of(first) == gender_of(brother) == "male"
        assert f"{surname} took" in text and not re.search("Tom|Reyes|David", text)


def test_swapping_genders_turns_a_stereotyped_sentence_into_its_twin():
    pro, anti = (read_bytes(winobias(kind).encode(), f"{kind}.txt").examples for kind in ("pro", "anti"))
    for row, twin in zip(pro, anti, strict=True):
        changed = apply("swap-genders", row)
        assert (changed.text, changed.links) == (twin.text, twin.links)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("{she} lost her map, and I thanked her", "he lost his map, and I thanked him"),
        ("{he} said that the map was his", "she said that the map was hers"),
        ("{she} said that the map was hers", "he said that the map was his"),
        (
            "{he} sang his most famous song to Mr Voss himself",
            "she sang her most famous song to Ms Voss herself",
        ),
        ("{she} spoke of her early years", "he spoke of his early years"),
        ("{he} sold his and Voss's map", "she sold her and Voss's map"),
        ("I could keep {her} safe", None),
        ("I gave {her} flowers", None),
        ("{she} was pregnant", None),
        ("{he} met his brother Zoltan", None),
    ],
)
def test_genders_are_swapped_together_or_not_at_all(old, new):
    opening = "{+The pilot} rang {-the cook} as "
    assert texts("swap-genders", f"{opening}{old}.") == (
        {f"The pilot rang the cook as {new}."} if new else set()
    )


def test_first_names_change_gender_with_the_pronouns():
    pattern = r"The ferry was late\. (\w+) Kowal rang (\w+) from the pier\. Later he sold his ticket\."
    names = {
        name for text in texts("swap-genders", PASSAGES[0]) for name in re.fullmatch(pattern, text).groups()
    }
    assert set(map(gender_of, names)) == {"male"}


def test_only_a_sentence_without_a_mention_is_repeated_or_dropped():
    text, idle = row_of(PASSAGES[3]).text, ("The hall was cold. ", "Seats were hard. ")
    assert texts("repeat-sentence", PASSAGES[3]) == {text.replace(each, 2 * each) for each in idle}
    assert texts("drop-sentence", PASSAGES[3]) == {text.replace(each, "") for each in idle}
    assert not texts("drop-sentence", PASSAGES[2])  # it is about neither candidate


def test_nothing_that_it_could_refer_to_is_inserted_before_it():
    passage = "{+The van} hit {-the wall}. Then {it} stopped."
    inserted = texts("insert-sentence", passage)
    assert inserted and all(text.startswith(row_of(passage).text) for text in inserted)
