"""The project's table of near-equivalent words, which is far tighter than WordNet's synsets.

A line is `word, word > extra, extra`: any word on the left may become any other item on the line.
"""

from collections import defaultdict
from importlib.resources import files

from probe_tui.lexicon.morphology import PART_OF_TAG, TAGS, Morphology

_BASE_TAGS = ("JJ", "RB", "NN", "VB")
_BE = {
    "VBP": None,
    "VBZ": "is",
    "VBD": None,
    "VBN": "been",
    "VBG": "being",
}  # None where it depends on the subject


class Equivalents:
    def __init__(self, morphology: Morphology) -> None:
        self._morphology = morphology
        self._table: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        for part in TAGS:
            text = (files("probe_tui.lexicon") / "data" / "equivalents" / f"{part}s.txt").read_text("utf-8")
            for line in text.splitlines():
                sources, _, extras = line.partition(">")
                for source in _items(sources):
                    self._table[source, part] += _items(f"{sources},{extras}")

    def of(self, word: str, tag: str) -> list[str]:
        forms: list[str | None] = []
        if part := PART_OF_TAG.get(tag):
            lemmas = [reading.lemma for reading in self._morphology.readings(word) if reading.tag == tag]
            for lemma in lemmas or [word] * (tag in _BASE_TAGS):
                forms += [self.inflect(other, tag) for other in self._table.get((lemma, part), ())]
        # The tagger often takes a participle, or an adjective that it has not met, for something else.
        if not forms and (tag in ("VBG", "VBN") or not self._morphology.readings(word)):
            forms += self._table.get((word, "adjective"), ())
        return [form for form in dict.fromkeys(forms) if form and form != word]

    def inflect(self, lemma: str, tag: str) -> str | None:
        words = lemma.split()
        if tag in _BASE_TAGS or tag not in PART_OF_TAG or not words:
            return lemma
        if len(words) > 1 and tag[0] in "JR":
            return None
        head = 0 if tag[0] == "V" else max(0, words.index("of") - 1) if "of" in words else -1
        form = _BE.get(tag) if words[head] == "be" else self._morphology.inflect(words[head], tag)
        if form is None:
            return None
        words[head] = form
        return " ".join(words)


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]
