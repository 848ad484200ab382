"""Transformations that put another entity in a relation, which still holds (after Wang et al. 2021)."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

from probe_tui.core.example import Example
from probe_tui.core.markers import blanked
from probe_tui.core.words import split_words
from probe_tui.lexicon.names import gender_in
from probe_tui.perturb.transformations.base import TransformContext
from probe_tui.perturb.transformations.relations import nouns
from probe_tui.perturb.transformations.relations.arguments import (
    Argument,
    related_pairs,
    replaced,
    words_by_role,
)
from probe_tui.perturb.transformations.sentence import Sentence
from probe_tui.perturb.transformations.spans.entity_names import NameStyle, new_name

_GENDERED = re.compile(r"\b(?:s?he|hi[ms]|hers?|himself|herself|mrs?|ms)\b", re.IGNORECASE)


class _Entity:
    """One entity of a row, with what could take its place."""

    def __init__(self, argument: Argument, sentence: Sentence, context: TransformContext) -> None:
        self.argument, self.sentence, self.context = argument, sentence, context
        self.peers = context.from_peers(words_by_role).get(argument.role, Counter())

    @cached_property
    def is_name(self) -> bool:
        """Not if it comes again in part, as "Booth" does after "John Booth": that tie would be lost."""
        text, words = self.sentence.text, self.argument.words
        if not words[:1].isupper():
            return False
        is_proper = self.argument.role.type or not self.context.lexicon.is_common_word(
            text, self.argument.start
        )
        rest = {word.text for word in split_words(text.replace(words, " "))}
        return bool(is_proper) and not any(w.text.istitle() and w.text in rest for w in split_words(words))

    def peer_names(self) -> list[str]:
        if not self.is_name:
            return []
        text, words = self.sentence.text, self.argument.words
        names = [name for name in self.peers if name[0].isupper() and (name[-1] == ".") == (words[-1] == ".")]
        if not _GENDERED.search(text):
            return names
        gender = gender_in(text, words.split())
        return [name for name in names if gender_in("", name.split()) == gender]

    def made_name(self, style: NameStyle) -> list[str]:
        role, words = self.argument.role, self.argument.words
        if not self.is_name or role.has_determiner or not words[-1].isalnum():
            return []
        name = new_name(role.type, words.split(), self.sentence.text, style, self.context.random)
        return [name] if name else []


def _swapped(
    example: Example, context: TransformContext, *sources: Callable[[_Entity], Sequence[str]]
) -> Example | None:
    """One entity gets new words, from the first of the sources that has any that the text lacks."""
    sentence = Sentence(blanked(example.text), context.lexicon)
    arguments = list(dict.fromkeys(each for pair in related_pairs(example) for each in pair))
    for argument in context.random.sample(arguments, len(arguments)):
        entity, known = _Entity(argument, sentence, context), example.text.casefold()
        for source in sources:
            fresh = [words for words in source(entity) if words.casefold() not in known]
            if fresh and (changed := replaced(example, argument, context.random.choice(fresh))):
                return changed
    return None


def same_type_entity(example: Example, context: TransformContext) -> Example | None:
    return _swapped(
        example,
        context,
        lambda each: each.peer_names(),
        lambda each: each.made_name("everyday"),
        lambda each: nouns.of_its_kind(each.argument, each.sentence),
    )


def rarer_entity(example: Example, context: TransformContext) -> Example | None:
    return _swapped(
        example,
        context,
        lambda each: each.made_name("unseen"),
        lambda each: [n for n in each.peer_names() if each.peers[n] == 1 < each.peers[each.argument.words]],
        lambda each: nouns.of_its_kind(each.argument, each.sentence, rare=True),
    )


def longer_entity(example: Example, context: TransformContext) -> Example | None:
    return _swapped(
        example,
        context,
        lambda each: [n for n in each.peer_names() if n.count(" ") > each.argument.words.count(" ") + 1],
        lambda each: each.made_name("longer"),
        lambda each: nouns.with_modifiers(each.argument, each.sentence),
    )
