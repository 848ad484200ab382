"""Labelled pairs of texts for the judge of written texts. A hash of the source puts each in one half."""

import csv
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from labelled_edits import is_held_out
from msgspec.structs import replace
from sklearn.feature_extraction.text import TfidfVectorizer

from probe_tui.core.align import align
from probe_tui.core.example import Example
from probe_tui.core.variant import Variant
from probe_tui.core.words import split_words
from probe_tui.lexicon.english import Lexicon
from probe_tui.lexicon.stopwords import is_stop_word

FAULTS = ("wrong form", "doubled word", "missing word", "wrong word class", "cut off", "swapped words")


class Case(NamedTuple):
    old: str
    new: str
    label: str = ""
    """The new text's. Among Banking77's, the original's."""


class Halves:
    """The cases of one half, with at most `size` of a kind."""

    def __init__(self, folder: Path, held_out: bool, size: int) -> None:
        self._folder, self._held_out, self._size = folder, held_out, size

    def rows(self, name: str) -> list[dict[str, str]]:
        quoting = csv.QUOTE_NONE if name.startswith(("paws", "sst2")) else csv.QUOTE_MINIMAL
        with (self._folder / name).open(encoding="utf-8", newline="") as file:
            return list(
                csv.DictReader(file, delimiter="," if name.endswith("csv") else "\t", quoting=quoting)
            )

    def _sample(self, cases: list[Case]) -> list[Case]:
        return random.Random(0).sample(cases, len(cases))[: self._size]

    def _own(self, text: str) -> bool:
        return is_held_out(text) == self._held_out

    def paws(self, label: str) -> list[Case]:
        rows = (row for row in self.rows("paws-dev-2000.tsv") if row["label"] == label)
        cases = (Case(row["sentence1"], row["sentence2"]) for row in rows)
        return self._sample([case for case in cases if self._own(case.old) and case.old != case.new])

    def hypotheses(self) -> list[Case]:
        old, new = self.rows("cad-nli-dev-original.tsv"), self.rows("cad-nli-dev-revised-hypothesis.tsv")
        cases = (Case(old[n // 2]["sentence2"], row["sentence2"]) for n, row in enumerate(new))
        return self._sample([case for case in cases if self._own(case.old) and case.old != case.new])

    def _reviews(self) -> Iterator[tuple[list[Case], list[str]]]:
        """Of each review, the sentences that its editor changed, and those that could stay."""
        rows = self.rows("cad-imdb-dev-paired.tsv")
        for one, other in zip(rows[::2], rows[1::2], strict=True):
            if self._own(one["Text"]):
                old, new = _sentences(one["Text"]), _sentences(other["Text"])
                changed, kept = [], []
                for kind, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
                    if kind == "equal":
                        kept += old[a:b]
                    elif b - a == d - c:
                        changed += [
                            Case(*each, other["Sentiment"]) for each in zip(old[a:b], new[c:d], strict=True)
                        ]
                yield [case for case in changed if _is_short(case.old)], list(filter(_is_short, kept))

    def reviews(self) -> list[Case]:
        return self._sample([case for changed, _ in self._reviews() for case in changed])

    def emptied(self) -> list[Case]:
        """Sentences that have lost what bore their label, and gained nothing for it."""
        cases = []
        for old, new, _ in self.reviews():
            variant = align(Example("1", {"text": old}), new)
            if 0 < len(variant.edits) <= 2 and all(edit.old.strip() for edit in variant.edits):
                cuts = tuple(replace(edit, new="") for edit in variant.edits)
                cases.append(Case(old, " ".join(Variant(variant.example, cuts).text.split())))
        return cases

    def additions(self) -> dict[str, list[Case]]:
        """A sentence that bears the label, and another of the same review or of its opposite."""
        found = defaultdict(list)
        for changed, kept in self._reviews():
            if len(changed) > 1 and kept:
                first, last = changed[0], changed[-1]
                found["neutral"].append(Case(first.old, kept[len(kept) // 2]))
                found["same label"].append(Case(first.old, last.old))
                found["other label"] += [Case(first.old, last.new), Case(first.new, last.old)]
        return {name: self._sample(cases) for name, cases in found.items()}

    def intents(self, is_same: bool) -> list[Case]:
        """Questions to a bank, each with the one most like it in words, of its own intent or of another."""
        rows = self.rows("banking77-train.csv")
        cases = self._sample([Case(r["text"], "", r["category"]) for r in rows if self._own(r["text"])])
        words = TfidfVectorizer(sublinear_tf=True).fit([row["text"] for row in rows])
        likeness = (
            words.transform([case.old for case in cases]) @ words.transform([r["text"] for r in rows]).T
        )
        found = []
        for case, scores in zip(cases, likeness.toarray(), strict=True):
            # A near copy is no loose rewording.
            others = (rows[n] for n in scores.argsort()[::-1] if scores[n] < 0.7)
            text = next(row["text"] for row in others if (row["category"] == case.label) == is_same)
            found.append(case._replace(new=text))
        return found

    def sound(self) -> dict[str, list[Case]]:
        """People's texts, taken to be sound: new ones have no original."""

        def alone(texts: list[str]) -> list[Case]:
            return self._sample([Case("", text) for text in texts if self._own(text) and _is_short(text)])

        templates = {row["templ_id"]: row for row in self.rows("hatecheck-dev.csv")[::2]}
        spelt = [
            row["test_case"] for row in templates.values() if not row["functionality"].startswith("spell")
        ]
        return {
            "SST-2": alone([row["sentence"] for row in self.rows("sst2-train.tsv")[:1500]]),
            "HateCheck": alone(spelt),
            "Banking77": alone([row["text"] for row in self.rows("banking77-train.csv")]),
            "edited reviews": self.reviews(),
            "reworded questions": self.intents(is_same=True),
        }


def _sentences(review: str) -> list[str]:
    return [each.strip() for each in re.split(r"(?:<br />)+|(?<=[.!?])\s+", review) if each.strip()]


def _is_short(text: str) -> bool:
    return 4 <= len(text.split()) <= 28


def damaged(text: str, fault: str, lexicon: Lexicon) -> str | None:
    """The text with one fault of a kind that small writers make. By chance, a few results are still sound."""
    words, tags, options = split_words(text), lexicon.tags(text), []
    for word, after in pairwise(words):
        left, right, tag = text[: word.start], text[word.end :], tags[word.start]
        if not word.text.isalpha() or text[word.end : after.start] != " ":
            continue
        if fault == "wrong form":
            forms = {"VBZ": "VB", "VBP": "VBZ", "VB": "VBG", "VBG": "VB", "VBN": "VB"}
            lemma = next((each.lemma for each in lexicon.readings(word.text) if each.part == "verb"), None)
            if lemma and tag in forms and (form := lexicon.inflect(lemma, forms[tag])):
                options.append(left + form + right)
        elif fault == "doubled word":
            options += [f"{left}{word.text} {after.text} {word.text.lower()}{right}"]
            options += [f"{left}{word.text} {word.text.lower()}{right}"]
        elif fault == "missing word" and left and is_stop_word(word.text) and tag[:2] in ("IN", "TO", "VB"):
            options.append(left + right[1:])
        elif fault == "wrong word class" and tag[:2] in ("NN", "JJ", "VB"):
            others = ["happiness", "badly", "wonderful", "failure"] if tag[0] == "V" else ["enjoys", "badly"]
            options += [
                left + other + right for other in [*others, "disappoint" if tag[0] != "V" else "poor"]
            ]
        elif (
            fault == "cut off"
            and word.start > len(text) / 3
            and tag in ("DT", "IN", "TO", "CC", "MD", "PRP$")
        ):
            options.append(left + word.text)
        elif (
            fault == "swapped words"
            and left
            and tag[:2] != tags[after.start][:2]
            and "RB" not in (tag, tags[after.start])
        ):
            options.append(f"{left}{after.text} {word.text}{text[after.end :]}")
    options = [each for each in options if each.lower() != text.lower()]
    return random.Random(text).choice(options) if options else None
