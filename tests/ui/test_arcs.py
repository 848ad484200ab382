"""Arcs over the words: each joins its own two words, whatever the room and the script."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from probe_tui.core.aim import Aim
from probe_tui.core.example import Example, Link, Span, Tag
from probe_tui.core.tasks import TASKS
from probe_tui.core.variant import Variant
from probe_tui.session.history import ExampleHistory
from probe_tui.ui.draw.arcs import arc_picture
from probe_tui.ui.draw.cells import width_of
from probe_tui.ui.draw.links import STYLES, ShownLink, link_rows, shown_links
from probe_tui.ui.draw.sentence import text_pieces
from support import link_models

TRIPLES, PARSES = (TASKS[name]((), Aim()) for name in ("triples", "dependencies"))


def lines_of(rows):
    return ["".join(cell.text for cell in row).rstrip() for row in rows]


def link(text, source, name, target, standing="right"):
    spans = (Span("text", text.index(words), text.index(words) + len(words)) for words in (source, target))
    return ShownLink(*spans, name, standing)


def picture(text, links, width=60, height=30):
    pieces = text_pieces(Variant(Example("", {"text": text})), ExampleHistory(), None, None)
    return arc_picture(pieces, text, links, width, height)


def drawn(text, *links, **room):
    return lines_of(picture(text, [link(text, *each) for each in links], **room).rows)


def test_a_parse_has_a_named_arc_for_each_word():
    arcs = [("saw", "root", "saw"), ("saw", "nsubj", "Ada"), ("saw", "obj", "dog"), ("dog", "det", "the")]
    assert drawn("Ada saw the dog", *arcs) == [
        "         root",
        "          │╭───obj───╮",
        " ╭─nsubj─╮││  ╭─det─╮│",
        " ▼       │▼│  ▼     │▼",
        "Ada      saw the    dog",
    ]


def test_a_broken_link_differs_from_the_lost_one_without_colour():
    links = [("she", "refers to", "Tom", "broken"), ("she", "refers to", "Ada", "lost")]
    assert drawn("Ada met Tom as she left", *links) == [
        " ╭╌╌╌╌╌╌ was refers to ╌╌╌╌╌╌╌╮",
        " ╎       ┏━ ✘ now refers to ━┓╎",
        " ▽       ▼                   ┃╎",
        "Ada met Tom        as        she left",
    ]


def test_a_link_between_lines_goes_by_the_margin_and_a_phrase_is_ruled():
    text = "Ada King wrote a long note about the engine, and later she sent it."
    assert drawn(text, ("she", "refers to", "Ada King"), width=26) == [
        "╭──────╮  refers to",
        "│ ▁▁▁▁▁▼▁▁",
        "│ Ada King wrote a long",
        "│ note about the engine,",
        "╰────────────╮",
        "             │",
        "  and later she sent it.",
    ]


def test_an_arrow_stands_over_its_word_in_wide_text():
    *_, arrows, words = drawn("小明住在北京。", ("小明", "住在", "北京"))
    left = cell_len(words[: words.index("北京")])
    assert left <= cell_len(arrows[: arrows.index("▼")]) < left + 4


WORDS = st.lists(
    st.sampled_from(["a", "dog", "北京", "don't", "🙂", "x" * 30, ",", "<e1>"]), min_size=1, max_size=25
)


@given(WORDS, st.data(), st.integers(8, 90), st.integers(1, 40))
def test_any_links_fit_the_width_and_leave_the_text_whole(words, data, width, height):
    text, starts = " ".join(words), [len(" ".join(words[:n])) + bool(n) for n in range(len(words))]
    ends = st.sampled_from([Span("text", s, s + len(word)) for s, word in zip(starts, words, strict=True)])
    names, standings = st.sampled_from(["", "N", "关系", "N" * 40]), st.sampled_from(list(STYLES))
    links = data.draw(st.lists(st.builds(ShownLink, ends, ends, names, standings), max_size=8))
    rows, count = picture(text, links, width, height)
    assert all(cell_len(line) <= width for line in lines_of(rows)) and count <= len(links)
    own = (cell.text for row in rows if not any(set(c.text) & set("N▼▽关") for c in row) for cell in row)
    letters = iter("".join(own))
    assert all(letter in letters for letter in text.replace(" ", ""))


def edited(task, text, model, old, new, word=None, example=None):
    example = example or Example("", {"text": text})
    variant = Variant(example).apply("text", text.index(old), text.index(old) + len(old), new)
    before, after = (task.read_result(each, model([each])[0]) for each in (text, variant.text))
    place = word and (variant.text.index(word), variant.text.index(word) + len(word))
    return variant, after, shown_links(task, variant, before, after, place)


def test_a_parse_that_does_not_fit_keeps_the_broken_arcs_and_the_selected_words():
    variant, _, links = edited(PARSES, link_models.TEXTS[0], link_models.dependencies, "large", "big", "Ada")
    rows, count = picture(variant.text, links, 76, 7)
    shown = "\n".join(lines_of(rows))
    assert (count, len(links)) == (3, 21) and len(rows) <= 7
    assert all(name in shown for name in ("✘ now nmod", "was obl", "nsubj")) and "amod" not in shown
    assert picture(variant.text, links, 76, 2) == (picture(variant.text, [], 76, 2).rows, 0)


def test_a_mistake_that_the_original_had_is_not_laid_to_the_edit():
    text = "Ada met Tom in the large hall with Bo"
    ada, tom, bo = (Tag("text", text.index(w), text.index(w) + len(w), "") for w in ("Ada", "Tom", "Bo"))
    example = Example("", {"text": text}, links=(Link(ada, tom, "met"), Link(ada, bo, "met")))
    variant, after, links = edited(TRIPLES, text, link_models.triples, "large", "big", example=example)
    rows = link_rows(TRIPLES, variant, after, links, 30, 5)
    assert lines_of(rows) == ["✘ now Ada → knows → Tom", "was Ada → met → Tom", "missing Ada → met → Bo"]
    assert all(width_of(row) <= 14 for row in link_rows(TRIPLES, variant, after, links, 14, 5))


@pytest.mark.parametrize(("kind", "caption"), [("PER", ""), ("ORG", "ORG")])
def test_an_entity_shows_its_type_and_the_right_one(kind, caption):
    text = "Ada met Tom in the large hall"
    example = Example(
        "", {"text": text}, links=(Link(Tag("text", 0, 3, "PER"), Tag("text", 8, 11, kind), "met"),)
    )
    said = TRIPLES.read_result(text, link_models.triples([text])[0])
    marks = TRIPLES.highlights(Variant(example), said, said)
    assert [(mark.caption, mark.expected) for mark in marks] == [("PER", ""), ("PER", caption)]
