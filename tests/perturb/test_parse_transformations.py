"""Transformations for parsers, and the gold arcs that they leave."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from probe_tui.catalogue.transformations import TRANSFORMATIONS
from probe_tui.core.aim import Aim
from probe_tui.core.parses import check_heads
from probe_tui.core.tasks import TASKS
from probe_tui.data.read import read_file
from probe_tui.lexicon.english import load_lexicon
from probe_tui.perturb.transformations.base import TransformContext
from probe_tui.perturb.transformations.loading import load_transform
from probe_tui.perturb.transformations.spans.parse_tree import ParseTree
from support.parsing import SENTENCES, conllu

TASK = TASKS["dependencies"]((), Aim())
OFFERED = [name for name, entry in TRANSFORMATIONS.items() if entry.effect_on("parsing") and not entry.needs]
CLEAR_NLP = (
    "If/SCONJ/3/mark it/PRON/3/nsubj rains/VERB/6/advcl ~,/PUNCT/6/punct we/PRON/6/nsubj stay/VERB/0/root "
    "at/ADP/6/prep home/NOUN/7/pobj",
    "We/PRON/2/nsubj like/VERB/0/root it/PRON/2/dobj",
    "The/DET/2/det plan/NOUN/3/nsubj works/VERB/0/root",
)


def treebank(*sentences):
    Path("bank.conllu").write_text(conllu(*sentences))
    return [TASK.spelt_out(row) for row in read_file(Path("bank.conllu")).examples]


@pytest.fixture
def rows():
    return treebank()


def apply(name, row, peers, seed=0):
    context = TransformContext("parsing", load_lexicon(), {}, peers, None, Random(seed))
    return load_transform(TRANSFORMATIONS[name])(row, context)


def outcomes(name, row, peers):
    return {each.text: each for seed in range(60) if (each := apply(name, row, peers, seed))}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=400)
@given(st.sampled_from(OFFERED), st.integers(0, len(SENTENCES) - 1), st.integers(0, 99))
def test_gold_arcs_move_exactly(rows, name, place, seed):
    if (changed := apply(name, rows[place], rows, seed)) is None:
        return
    old, new = ParseTree(rows[place]), ParseTree(changed)
    assert all(form and form == form.strip() for form in new.forms)
    assert set(new.words) <= set(changed.tags)
    if "clause" not in name:
        assert (new.heads, new.relations) == (old.heads, old.relations)
        assert new.is_whole or name == "adverbs"
        return
    assert new.is_whole and len(new.roots) == 1
    check_heads([0 if head == n else head + 1 for n, head in enumerate(new.heads)])
    before, after = (
        Counter((tree.form(head), tree.relations[n], tree.form(n)) for n, head in enumerate(tree.heads))
        for tree in (old, new)
    )
    assert before < after if name == "add-clause" else after < before


def test_clauses_go_with_their_commas(rows):
    assert [list(outcomes("delete-clause", row, rows)) for row in rows] == [
        [],
        ["We stay in the house."],
        ["We don't know the lawyer."],
        ["Mary has bought 12 excellent books in London."],
        ["She is happy."],
    ]


def test_a_clause_is_added_where_it_has_one_possible_head(rows):
    changed = outcomes("add-clause", rows[0], rows)["The old doctor that you mentioned signed a letter."]
    assert "obj(mentioned, that); nsubj(mentioned, you); acl:relcl(doctor, mentioned)" in TASK.gold(changed)
    changed = outcomes("add-clause", rows[2], rows)["If you ask me, we don't know the lawyer who called."]
    assert "advcl(know, ask); obj(ask, me); punct(ask, ,); nsubj(know, we)" in TASK.gold(changed)
    assert all(", Mary," in text for text in outcomes("add-clause", rows[3], rows))
    assert not outcomes("add-clause", rows[1], rows)


def test_an_added_clause_follows_the_rows_scheme():
    rows = treebank(*CLEAR_NLP)
    changed = outcomes("add-clause", rows[1], rows)["If you ask me, we like it"]
    assert "dobj(ask, me); punct(like, ,)" in TASK.gold(changed)
    changed = outcomes("add-clause", rows[2], rows)["The plan that you mentioned works"]
    assert "; relcl(plan, mentioned)" in TASK.gold(changed)
    assert list(outcomes("delete-clause", rows[0], rows)) == ["We stay at home"]
    [unknown] = treebank("The/DET/2/nk plan/NOUN/3/sb works/VERB/0/root")
    assert not outcomes("add-clause", unknown, [unknown])


def test_words_are_swapped_within_their_class(rows):
    assert set(outcomes("same-class-words", rows[0], rows)) == {
        "The excellent doctor signed a letter.",
        "The old teacher signed a letter.",
    }


def test_locked_words_stay(rows):
    assert not outcomes("delete-clause", rows[4].locking(["teacher"]), rows)
    assert not outcomes("same-class-words", rows[0].locking(["old doctor"]), rows)
    assert not outcomes("add-clause", rows[2].locking(["we"]), rows)
