"""Words that go with a class, by normalised pointwise mutual information."""

import numpy as np
from scipy.stats import false_discovery_control, hypergeom

from probe_tui.core.jobs import Job
from probe_tui.core.sheet import Column, Section
from probe_tui.evaluate.audit.corpus import Corpus
from probe_tui.evaluate.audit.features import presence
from probe_tui.evaluate.audit.items import clipped, item_of
from probe_tui.evaluate.audit.shape import LABEL_WIDTH

KIND, TITLE = "give_away", "Give-away words"
FEWEST_ROWS = 10
_WORDS_FOR_A_CLASS, _WORDS_LISTED = 8, 100
_FALSE_DISCOVERIES = 0.05
_COLUMNS = (
    Column("label"),
    Column("word"),
    Column("rows", "count"),
    Column("share", "share"),
    Column("npmi", "number", "nPMI"),
)
_NOTE = "Of the rows with the word, this share has the label. nPMI is 0 for no link and 1 for a perfect one."
_CARD = "A word may rightly decide the label, as “awful” does in a review. Look for those that should not."


def give_away_sections(corpus: Corpus) -> Job[list[Section]]:
    """One for each field, the last first: that is where a pair's cues usually are."""
    if reason := corpus.why_nothing_to_learn:
        return [Section(KIND, TITLE, note=reason)]
    sections = []
    for field in reversed(corpus.fields):
        sections.append((yield from _in_field(corpus, field)))
    return sections


def _in_field(corpus: Corpus, field: str) -> Job[Section]:
    title = TITLE if len(corpus.fields) == 1 else clipped(f"Cues in {field}", 18)
    places = np.array(corpus.labelled)
    has_word, words = presence(corpus.words[place].get(field, ()) for place in corpus.labelled)
    yield None
    has_class, classes = presence([str(corpus.rows[place].label)] for place in corpus.labelled)
    with_word, with_class = (np.asarray(matrix.sum(axis=0)).ravel() for matrix in (has_word, has_class))
    together = (has_word.T @ has_class).tocoo()
    is_common = with_word[together.row] >= FEWEST_ROWS
    if not is_common.any():
        return Section(KIND, title, note=f"Too few rows: no word is in {FEWEST_ROWS} of them.")
    word, label, both = together.row[is_common], together.col[is_common], together.data[is_common]
    total = len(places)
    npmi = np.log(both * total / (with_word[word] * with_class[label])) / -np.log(both / total)
    yield None
    # Among thousands of words, some go with a class by luck.
    chance = false_discovery_control(
        hypergeom.sf(both - 1, total, with_class[label], with_word[word]).clip(0, 1)
    )
    ranked = [pair for pair in np.argsort(-npmi, kind="stable") if chance[pair] <= _FALSE_DISCOVERIES]
    listed: dict[int, list[int]] = {}
    for pair in ranked:
        listed.setdefault(label[pair], []).append(pair)
    items, by_word = [], has_word.tocsc()
    for pair in [pair for pairs in listed.values() for pair in pairs[:_WORDS_FOR_A_CLASS]][:_WORDS_LISTED]:
        name, having = classes[label[pair]], places[by_word[:, word[pair]].indices].tolist()
        items.append(
            item_of(
                corpus,
                sorted(having, key=lambda place: corpus.rows[place].label != name),
                {
                    "field": field,
                    "label": clipped(name, LABEL_WIDTH),
                    "word": clipped(words[word[pair]], 16),
                    "rows": len(having),
                    "share": float(both[pair] / len(having)),
                    "npmi": float(npmi[pair]),
                    "p": float(chance[pair]),
                },
                _CARD,
            )
        )
        yield None
    if not items:
        return Section(KIND, title, note=f"No word of the {field} goes with a class more than luck explains.")
    return Section(KIND, title, _COLUMNS, tuple(items), _NOTE, plotted="npmi")
