from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from probe_tui.catalogue.transformations import TRANSFORMATIONS
from probe_tui.core.aim import Aim
from probe_tui.core.example import Example
from probe_tui.core.markers import marked_entities
from probe_tui.core.tasks import TASKS
from probe_tui.core.triple_forms import read_triples
from probe_tui.lexicon.english import load_lexicon
from probe_tui.perturb.transformations.base import TransformContext
from probe_tui.perturb.transformations.loading import load_transform

SWAPS = ("same-type-entity", "rarer-entity", "longer-entity")


def marked(text):
    return TASKS["relations"]((), Aim()).fit(Example("1", {"text": text}, "Content-Container(e1,e2)"))


def linked(text, *triples):
    return Example("1", {"text": text}, links=tuple(each.link for each in read_triples(text, triples)))


def works(text, person, company):
    return linked(text, ((person, "PER"), "works_for", (company, "ORG")))


def outputs(name, row, peers=(), seeds=range(12)):
    subject, change = "triples" if row.links else "relations", load_transform(TRANSFORMATIONS[name])
    contexts = (TransformContext(subject, load_lexicon(), {}, [row, *peers], None, Random(n)) for n in seeds)
    return [changed for context in contexts if (changed := change(row, context))]


def entities(row):
    return [row.text[each.start : each.end] for each in marked_entities(row.text) or row.link_ends]


def test_a_noun_gives_way_to_one_of_its_kind_with_its_number_and_article():
    row = marked("An <e1>apple</e1> was in the <e2>boxes</e2>.")
    assert {each.text for each in outputs("same-type-entity", row)} == {
        "A <e1>pear</e1> was in the <e2>boxes</e2>.",
        "An <e1>apple</e1> was in the <e2>crates</e2>.",
        "An <e1>apple</e1> was in the <e2>cartons</e2>.",
    }


@pytest.mark.parametrize("name", SWAPS)
def test_a_compound_and_a_locked_word_stay(name):
    assert not outputs(name, marked("Some <e1>wire</e1> was in the fuse <e2>box</e2>."))
    assert not outputs(name, marked("Some <e1>wire</e1> was in the <e2>box</e2>.").locking(["box"]))
    assert outputs(name, marked("Some <e1>wire</e1> was in the <e2>box</e2>."))


def test_a_name_comes_from_the_same_role_and_changes_at_every_mention():
    row = works("Tom Hill works for Acme, and Acme pays well.", "Tom Hill", "Acme")
    peers = [
        works("Ann Lee joined Nokia.", "Ann Lee", "Nokia"),
        linked("Bo left Oslo.", ("Bo", "left", "Oslo")),
    ]
    assert {each.text for each in outputs("same-type-entity", row, peers)} == {
        "Ann Lee works for Acme, and Acme pays well.",
        "Tom Hill works for Nokia, and Nokia pays well.",
    }


def test_a_name_that_comes_again_in_part_stays():
    row = works("Tom Hill works for Acme, as Hill says.", "Tom Hill", "Acme")
    assert {entities(each)[0] for name in SWAPS for each in outputs(name, row)} == {"Tom Hill"}


def test_a_clause_goes_between_the_subject_and_its_verb_or_nowhere():
    [changed] = outputs("clause-between", marked("The <e1>tea</e1> was in a <e2>cup</e2>."), seeds=[0])
    assert changed.text.startswith("The <e1>tea</e1>, a") and changed.text.endswith(
        ", was in a <e2>cup</e2>."
    )
    assert not outputs("clause-between", marked("The <e1>claw</e1> of a <e2>bird</e2> is sharp."))


@pytest.mark.parametrize(
    ("subject", "name"),
    [
        (subject, entry.name)
        for subject in ("relations", "triples")
        for entry in TRANSFORMATIONS.values()
        if entry.effect_on(subject) and not entry.needs
    ],
)
@settings(max_examples=12, deadline=None)
@given(
    frame=st.sampled_from(
        [
            "{} has never worked for {}",
            "It's said that {} doesn't really like the big {}, at 10 o'clock.",
            "Yesterday the {}'s friend quickly visited {} .",
            "The {} is carefully hidden in a {}!",
        ]
    ),
    ends=st.permutations(["Ada Lee", "Zoë", "bottle", "Bank of York", "old car"]),
    seed=st.integers(0, 999),
)
def test_the_entities_survive_every_transformation(subject, name, frame, ends, seed):
    if subject == "relations":
        row = marked(frame.format(f"<e1>{ends[0]}</e1>", f"<e2>{ends[1]}</e2>"))
    else:
        row = works(frame.format(*ends), *ends[:2])
    for changed in outputs(name, row, seeds=[seed]):
        now = entities(changed)
        kept = [new.casefold() == old.casefold() for new, old in zip(now, ends[:2], strict=True)]
        assert sum(kept) == 2 - (name in SWAPS)
        if name in SWAPS:  # the new entity is all that changed, but for an article
            plain = frame.format(*now) if subject == "triples" else None
            assert plain is None or changed.text.replace(" an ", " a ") == plain
        locks = [changed.text_at(lock) for lock in changed.locked]
        assert locks == [f"<e{n}>{each}</e{n}>" for n, each in enumerate(now, 1) if subject == "relations"]
