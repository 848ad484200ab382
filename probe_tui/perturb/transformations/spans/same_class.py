"""Swaps words for others that stand in the same place in other rows' parses, so the parse stays."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from probe_tui.core.example import Example
from probe_tui.core.words import Word
from probe_tui.lexicon.english import Lexicon, load_lexicon
from probe_tui.lexicon.noun_classes import nearest_class
from probe_tui.lexicon.stopwords import is_stop_word
from probe_tui.perturb.transformations.base import TransformContext
from probe_tui.perturb.transformations.draft import Draft
from probe_tui.perturb.transformations.spans.parse_tree import ParseTree

_SHARE_OF_WORDS = 0.15
_ARGUMENTS = ("nsubj", "nsubjpass", "obj", "dobj", "pobj", "obl", "nmod")
_NOUN_CLASSES = ("person", "animal", "social_group", "location", "structure", "food", "artifact")
_PLAIN_ADJECTIVES = ("big", "small", "large", "new", "old", "local", "modern", "huge", "recent", "typical")
_PLAIN_DEPENDENTS = ("det", "amod", "poss", "nmod", "nummod", "case")


def same_class_words(example: Example, context: TransformContext) -> Example | None:
    draft, known = Draft(example, context), context.from_peers(_words_by_use)
    uses = dict(_uses(ParseTree(example), context.lexicon))
    present = {word.text.lower() for word in draft.words}

    def other(word: Word) -> str | None:
        others = [each for each in known.get(uses[word], ()) if each not in present]
        return context.random.choice(others) if others else None

    return draft.change_some(uses, _SHARE_OF_WORDS, other)


def _words_by_use(rows: Sequence[Example]) -> dict[Hashable, list[str]]:
    found = defaultdict[Hashable, set[str]](set)
    for row in rows:
        for word, use in _uses(ParseTree(row), load_lexicon()):
            found[use].add(word.text)
    return {use: sorted(words) for use, words in found.items()}


def _uses(tree: ParseTree, lexicon: Lexicon) -> Iterator[tuple[Word, Hashable]]:
    """Nouns and adjectives that no other word's head depends on, each with what a replacement must share.

    Verbs stay, since each takes its own complements.
    """
    tags = lexicon.tags(tree.text)
    for place, (word, form) in enumerate(zip(tree.words, tree.forms, strict=True)):
        tag, relation, children = tags.get(word.start), tree.relations[place], tree.children[place]
        is_plain = form.isalpha() and form.islower() and lexicon.is_word(form) and not is_stop_word(form)
        if not is_plain or "-" in tree.text[max(0, word.start - 1) : word.end + 1]:
            continue
        if tag == "JJ" and word.name in ("ADJ", "") and relation == "amod" and not children:
            if tree.heads[place] == place + 1 and _is_gradable(form, lexicon):
                yield Word(form, word.start, word.end), "adjective"
        elif (
            tag in ("NN", "NNS")
            and word.name in ("NOUN", "")
            and relation in _ARGUMENTS
            and all(each < place and tree.relations[each] in _PLAIN_DEPENDENTS for each in children)
            and (kind := nearest_class(form, _NOUN_CLASSES, lexicon))
        ):
            # A singular after `a` can be counted, and one without an article cannot.
            article = next((tree.form(each) for each in tree.dependents(place, "det")), "")
            counted = "" if tag == "NNS" else {"an": "a"}.get(article, article or len(children))
            yield Word(form, word.start, word.end), (kind, tag, counted)


def _is_gradable(adjective: str, lexicon: Lexicon) -> bool:
    """Those such as `last` and `other` have a place of their own in a phrase."""
    return adjective not in ("first", "last", "next", "little", "whole", "much") and (
        lexicon.has_sentiment(adjective) or adjective in _PLAIN_ADJECTIVES
    )
