"""Adds or deletes a subordinate clause, with the exact parse of the new text (Gui et al. 2021).

They know two schemes: Universal Dependencies, and ClearNLP's, which spaCy's English pipelines give.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from probe_tui.core.example import Example, Link, Tag
from probe_tui.core.parses import scheme_of
from probe_tui.core.units import unit_spans
from probe_tui.lexicon import tables
from probe_tui.lexicon.english import Lexicon
from probe_tui.perturb.transformations.base import TransformContext
from probe_tui.perturb.transformations.draft import Draft
from probe_tui.perturb.transformations.spans.parse_tree import ParseTree

_TABLE = "transformations/clauses"
_CLEAR_NLP = {"obj": "dobj", "acl:relcl": "relcl"}
_SUBJECTS = ("nsubj", "nsubjpass", "expl")
_CLAUSES = ("advcl", "ccomp", "parataxis", "csubj", "conj")
_PAIRED_MARKS = re.compile(r"[\"“”()\[\]{}<>]")


class _Conventions(NamedTuple):
    renamed: dict[str, str]
    """The scheme's names for the universal relations, where they differ."""
    clause_has_comma: bool
    """Whether the comma after an opening clause depends on that clause, and not on the main one."""


def _conventions(rows: Sequence[Example]) -> _Conventions | None:
    relations = [link.name for row in rows for link in row.links or ()]
    is_clear = not {"dobj", "pobj", "prep", "attr", "acomp"}.isdisjoint(relations)
    if (scheme := scheme_of(relations)) != "universal" and not (scheme and is_clear):
        return None
    commas = Counter[bool]()
    for tree in map(ParseTree, rows):
        for clause in (each for root in tree.roots for each in tree.dependents(root, "advcl") if each < root):
            last = tree.below(clause)[-1]
            commas[tree.form(last) == ","] += "," in (tree.form(last), tree.form(last + 1))
    if scheme == "universal":
        return _Conventions({}, commas[True] >= commas[False])
    return _Conventions(_CLEAR_NLP, commas[True] > commas[False])


def add_clause(example: Example, context: TransformContext) -> Example | None:
    """Only where the clause has one possible head: after a plain subject, or before a single main clause."""
    tree, draft, conventions = ParseTree(example), Draft(example, context), context.from_peers(_conventions)
    if conventions is None or not tree.is_whole or example.text.isupper():
        return None
    places = [(noun, tree.words[noun].end) for noun in _plain_subjects(tree)]
    if not places and _takes_an_opening(tree):
        places = [(tree.roots[0], tree.words[0].start)]
    if not (places := [(head, at) for head, at in places if draft.is_free(max(0, at - 1), at + 1)]):
        return None
    head, at = context.random.choice(places)
    is_opening = at == tree.words[0].start
    line = context.random.choice(tables.lines(_TABLE, "opening" if is_opening else "relative"))
    words = [word.split("/") for word in line.split()]
    clause = " ".join(form for form, *_ in words)
    if is_opening:
        is_capital = tree.forms[0][0].isupper()
        draft.put(at, at, f"{clause[0].upper() if is_capital else clause[0]}{clause[1:]}, ")
        if is_capital and _is_capital_by_place(tree, context.lexicon):
            draft.put(at, at + 1, tree.form(0)[0])
    else:
        draft.put(at, at, f" {clause}")
    changed, start = draft.variant.as_example(), at + (not is_opening)
    [outer] = draft.variant.move_tags([tree.words[head]])
    spans = unit_spans(f"{clause},")
    kinds = [*(kind for _, kind, *_ in words), "PUNCT"]
    new = [Tag(draft.field, start + a, start + b, kind) for (a, b), kind in zip(spans, kinds, strict=True)]
    ends = [outer, *new]
    links = [
        Link(ends[int(number)], word, conventions.renamed.get(name, name))
        for word, (*_, number, name) in zip(new, words, strict=False)
    ]
    if is_opening:
        verb = next(link.target for link in links if link.source == outer)
        links.append(Link(verb if conventions.clause_has_comma else outer, new[-1], "punct"))
    links = sorted([*(changed.links or ()), *links], key=lambda link: link.target.start)
    return replace(changed, links=tuple(links), tags=tuple(link.target for link in links))


def _plain_subjects(tree: ParseTree) -> Iterator[int]:
    """Such as `the old plan`, with nothing after the noun that the new clause could take in."""
    for noun, word in enumerate(tree.words):
        head, phrase = tree.heads[noun], tree.below(noun)
        if (
            tree.relations[noun] in _SUBJECTS
            and word.name in ("NOUN", "")
            and tree.forms[noun].islower()
            and phrase[-1] == noun
            and tree.form(phrase[0]) == "the"
            and head is not None
            and noun < head
            and tree.text[word.end : word.end + 1] == " "
            and tree.relations[noun + 1] not in ("advmod", "punct")
            and tree.form(noun + 1).isalpha()
            and not {"that", "only"} & {tree.form(each) for each in (phrase[0] - 1, *phrase)}
        ):
            yield noun


def _takes_an_opening(tree: ParseTree) -> bool:
    root = tree.roots[0]
    subject = next(tree.dependents(root, *_SUBJECTS), root)
    return (
        len(tree.roots) == 1
        and subject < root
        and tree.below(subject)[0] == 0
        and tree.forms[0].isalpha()
        and "?" not in tree.text
        and not any(each < root for each in tree.dependents(root, *_CLAUSES, "mark"))
        and (tree.words[root].name in ("VERB", "AUX", "") or any(tree.dependents(root, "cop")))
        and not (tree.form(root).endswith("ing") and not any(tree.dependents(root, "aux", "cop")))
    )


def _is_capital_by_place(tree: ParseTree, lexicon: Lexicon) -> bool:
    word, kind = tree.forms[0], tree.words[0].name
    if word == "I" or (word[1:] and not word[1:].islower()) or kind == "PROPN":
        return False
    is_in_a_name = tree.relations[0] in ("compound", "amod") and tree.forms[1].istitle()
    return kind in ("PRON", "DET") or (not is_in_a_name and not lexicon.is_mostly_a_name(word))


def delete_clause(example: Example, context: TransformContext) -> Example | None:
    tree = ParseTree(example)
    if not tree.is_whole:
        return None
    clauses = [place for place in range(len(tree.words)) if _is_optional(tree, place)]
    context.random.shuffle(clauses)
    for clause in clauses:
        if (gone := _with_its_commas(tree, tree.below(clause))) is None:
            continue
        draft, first, last = Draft(example, context), gone[0], gone[-1]
        start = tree.words[first - 1].end if first else tree.words[0].start
        end = tree.words[last].end if first else tree.words[last + 1].start
        if not draft.is_free(start, end + (not first)) or _PAIRED_MARKS.search(tree.text, start, end):
            continue
        is_joined = first and tree.text[end : end + 1].isalnum()
        draft.put(start, end, " " if is_joined else "")
        if not first and tree.forms[0][0].isupper() and tree.text[end].islower():
            draft.put(end, end + 1, tree.text[end].upper())
        changed = draft.variant.as_example()
        return replace(changed, tags=tuple(link.target for link in changed.links or ()))
    return None


def _is_optional(tree: ParseTree, clause: int) -> bool:
    """A relative clause on a noun, or an adverbial one that no other word calls for."""
    head = tree.heads[clause]
    if head is None or not any(tree.dependents(clause, *_SUBJECTS)):
        return False
    if tree.links[clause].name in ("acl:relcl", "relcl"):
        is_noun = tree.words[head].name in ("NOUN", "PROPN", "")
        return is_noun and tree.form(head) not in tables.word_set(_TABLE, "need their clause")
    marks = {tree.form(each) for each in tree.dependents(clause, "mark", "advmod") if each < clause}
    outside = {tree.form(each) for each in tree.children[head]}
    return (
        tree.relations[clause] == "advcl"
        and not marks.isdisjoint(tables.word_set(_TABLE, "conjunctions"))
        and marks.isdisjoint(("as", "than"))
        and outside.isdisjoint(("then", "only"))
    )


def _with_its_commas(tree: ParseTree, words: list[int]) -> range | None:
    """The words that go, if they stand together, leave a sentence, and are no other word's heads."""
    first, last = words[0], words[-1]
    if last - first + 1 != len(words) or tree.form(last) in (".", "!", "?"):
        return None
    first -= tree.form(first - 1) == ","
    if tree.form(last + 1) == "," and (first == 0 or tree.form(first) == "," or words[-1] < tree.roots[0]):
        last += 1
    gone = range(first, last + 1)
    is_a_head = any(head in gone for place, head in enumerate(tree.heads) if place not in gone)
    if is_a_head or any(root in gone for root in tree.roots) or tree.form(last + 1)[:1] in ("'", "’"):
        return None
    return gone if first or tree.form(last + 1)[:1].isalnum() else None
