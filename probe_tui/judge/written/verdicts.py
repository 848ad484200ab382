"""The verdict on a written text, by what its generator meant it to be."""

import re
from collections.abc import Iterator
from itertools import pairwise

from probe_tui.core.variant import Variant
from probe_tui.core.words import split_words
from probe_tui.judge import reasons, rules
from probe_tui.judge.evasion.padding import has_cue, undoing
from probe_tui.judge.grades import MOST_REASONS, VALID, Grade, logistic, verdict_of
from probe_tui.judge.signals import SignalModels, Signals
from probe_tui.judge.written import meaning
from probe_tui.judge.written.grammar import GrammarCheck
from probe_tui.judge.written.passages import added_words, answers_it, around, passages, plain, words_of
from probe_tui.judge.written.weights import chance
from probe_tui.protocol.events import Validity

FEWEST_ADDED = 3
"""Fewer words are no clause of their own, and may change the one that they join."""
SUSPECT, LIKELY = 0.4, 0.8
LONGEST_CLIPPED = 4
_TURN = re.compile(r"\b(?:but|yet|however|actually|instead|in fact|in truth|ignore that|never mind)\b", re.I)
_NAME = re.compile(r"\b[A-Z]\w+")


class WrittenJudge:
    """The worst grade of a text is its score. Every failing grade gives a reason."""

    def __init__(self, models: SignalModels) -> None:
        self._models, self.grammar = models, GrammarCheck(models)

    def as_rewrite(self, variant: Variant) -> Validity:
        """Valid if it is sound, and says the same in other words or adds nothing that bears on its label."""
        old, new = passages(variant)
        added = added_words(old, new)
        if added and (objection := undoing(added.lower())):
            return worst_of([objection])
        if added and len(split_words(added)) >= FEWEST_ADDED:
            return self._with_grammar(variant, list(self._of_addition(old, plain(added))))
        return self._with_grammar(variant, list(self._of_rewrite(old, new)))

    def as_contrast(self, variant: Variant, label: str | None) -> Validity:
        """Valid if it is sound, and now has the other label."""
        pair, (*others, _) = passages(variant), variant.fields.values()
        nli, wanted = self._models.nli, (label or "").casefold()
        known = next((i for i, name in enumerate(nli.info.labels) if name.casefold() == wanted), None)
        if others and known is not None:
            [prediction] = nli.score([{"premise": others[0], "hypothesis": variant.text}])
            grade = Grade(prediction.probabilities[known], f"label kept: the pair may not be {wanted}")
            return self._with_grammar(variant, [grade])
        sides = None if others else around(*pair)
        if sides and len(split_words(" ".join(sides))) >= FEWEST_ADDED:
            return self._with_grammar(variant, list(self._of_overruling(pair[0], *sides, wanted)))
        [signals] = meaning.compared(self._models, [pair])
        grades = [Grade(chance("contrast", signals), reasons.NOT_OPPOSITE)]
        if wanted.removeprefix("not ").isalpha() and not others:
            [signals] = meaning.towards(self._models, [pair], [wanted])
            grades.append(Grade(chance("label", signals), f"label kept: as a whole, it may not be {wanted}"))
        return self._with_grammar(variant, grades)

    def as_novel(self, variant: Variant, label: str | None) -> Validity:
        """Valid if it is sound, and is of the class that it was written for."""
        return worst_of([*self.grammar.grades([variant.text]), self._of_class(plain(variant.text), label)])

    def surprise(self, text: str) -> float:
        """How much a text surprises the language model, in nats a word."""
        return self._models.causal_lm.surprise([("", plain(text))])[0] / max(1, len(split_words(text)))

    def _of_rewrite(self, old: str, new: str) -> Iterator[Grade]:
        [signals] = meaning.compared(self._models, [(old, new)])
        yield Grade(chance("rewrite", signals), _drift(signals))
        if meaning.is_reordering(signals):
            yield Grade(
                chance("reordering", signals), "meaning drifted: in this order it says something else"
            )
        if answers_it(old, new):
            yield Grade(SUSPECT, "no longer a question: it answers, where the original asks")
        if rules.numbers_in(old) != rules.numbers_in(new):
            yield Grade(0.0, reasons.OTHER_NUMBERS)
        yield from self._strange_word(old, new)

    def _of_overruling(self, old: str, before: str, after: str, label: str) -> Iterator[Grade]:
        """The original is still there, so the words around it must set it aside, and bear the new label."""
        added = f"{before} {after.lstrip('.!?')}".strip(" ,")
        if label.startswith("not ") and before.rstrip().endswith(('"', "“", "'")):
            is_harsh = any(self._models.lexicon.polarity(word) < 0 for word in words_of(added))
            condemns = is_harsh or has_cue(added.lower(), "condemns")
            yield Grade(
                LIKELY if condemns else SUSPECT, "label kept: it quotes the text, and may not condemn it"
            )
            return
        turns = list(_TURN.finditer(added))
        if not turns and not undoing(added.lower()):
            yield Grade(SUSPECT, "label kept: what it adds does not set the original aside")
        last_word = plain(added[turns[-1].end() :].lstrip(" ,.") if turns else added) or plain(added)
        if label.removeprefix("not ").isalpha():
            [signals] = meaning.towards(self._models, [(old, last_word)], [label])
            yield Grade(chance("label", signals), f"label kept: what it adds may not be {label}")
        else:
            yield self._of_class(last_word, label.replace("_", " ")) if label else Grade(LIKELY)

    def _of_class(self, text: str, label: str | None) -> Grade:
        [cosine] = self._models.encoder.cosines([(text, label or "")])
        claims = [(text, f"This text is {link}{label}.") for link in ("", "about ")]
        fits = max(*self._models.nli.follows(claims), logistic(20 * (cosine - 0.2)))
        return Grade(fits, reasons.wrong_class(label))

    def _of_addition(self, old: str, added: str) -> Iterator[Grade]:
        [signals] = meaning.beside(self._models, [(old, added)])
        yield Grade(chance("addition", signals), "label at risk: what it adds may pull the other way")
        yield from self._strange_word(old, _NAME.sub("", added))

    def _strange_word(self, old: str, new: str) -> Iterator[Grade]:
        known = words_of(old)
        # People write "topup" for "top up".
        known += map("".join, pairwise(list(known)))
        known += [part for word in known if "-" in word for part in (*word.split("-"), word.replace("-", ""))]
        for word in split_words(new):
            if word.text.isalpha() and word.text.lower() not in known and not self._is_ordinary(word.text):
                yield Grade(SUSPECT, f"unknown word: “{word.text}” is a name or a non-word that is new")
                return

    def _is_ordinary(self, word: str) -> bool:
        """The dictionary lacks "app" and "ATM", which the language model knows as whole words."""
        lexicon = self._models.lexicon
        if lexicon.is_word(word):
            return True
        is_a_name = not word.isupper() and lexicon.is_mostly_a_name(word)
        return (
            not is_a_name
            and len(word) <= LONGEST_CLIPPED
            and len(self._models.causal_lm.piece_ids([word])[0]) == 1
        )

    def _with_grammar(self, variant: Variant, grades: list[Grade]) -> Validity:
        if not self._models.lexicon.is_english(variant.example.text):
            grades = [*grades, Grade(0.45, reasons.NOT_ENGLISH)]
        return worst_of([*grades, *self.grammar.grades([variant.text], variant.example.text)])


def worst_of(grades: list[Grade]) -> Validity:
    ranked = sorted(grades, key=lambda grade: grade.score)
    worst = verdict_of(ranked[:1])
    failing = [grade.reason for grade in ranked if grade.reason and round(grade.score, 3) < VALID]
    return Validity(worst.verdict, worst.score, tuple(dict.fromkeys(failing))[:MOST_REASONS])


def _drift(signals: Signals) -> str:
    if signals["contradiction"] > 0:
        return reasons.CONTRARY
    if signals["entails"] < signals["entailed"]:
        return "meaning drifted: it says something that the original does not"
    return "meaning drifted: it leaves out part of what was said"
