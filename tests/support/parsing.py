"""A tiny treebank, a parser that knows it by heart, and spaCy's English pipeline where it is installed."""

from importlib.util import find_spec
from pathlib import Path

import pytest

# FORM/UPOS/HEAD/RELATION. A ~ before a word means that no space comes before it.
SENTENCES = [
    "The/DET/3/det old/ADJ/3/amod doctor/NOUN/4/nsubj signed/VERB/0/root a/DET/6/det letter/NOUN/4/obj "
    "~./PUNCT/4/punct",
    "If/SCONJ/3/mark it/PRON/3/nsubj rains/VERB/6/advcl ~,/PUNCT/3/punct we/PRON/6/nsubj stay/VERB/0/root "
    "in/ADP/9/case the/DET/9/det house/NOUN/6/obl ~./PUNCT/6/punct",
    "We/PRON/4/nsubj do/AUX/4/aux ~n't/PART/4/advmod know/VERB/0/root the/DET/6/det lawyer/NOUN/4/obj "
    "who/PRON/8/nsubj called/VERB/6/acl:relcl ~./PUNCT/4/punct",
    "Mary/PROPN/7/nsubj ~,/PUNCT/4/punct who/PRON/4/nsubj sings/VERB/1/acl:relcl ~,/PUNCT/4/punct "
    "has/AUX/7/aux bought/VERB/0/root 12/NUM/10/nummod excellent/ADJ/10/amod books/NOUN/7/obj "
    "in/ADP/12/case London/PROPN/7/obl ~./PUNCT/7/punct",
    "She/PRON/3/nsubj is/AUX/3/cop happy/ADJ/0/root because/SCONJ/7/mark the/DET/6/det teacher/NOUN/7/nsubj "
    "left/VERB/3/advcl ~./PUNCT/3/punct",
]


def conllu(*sentences):
    blocks = []
    for sentence in sentences or SENTENCES:
        words, lines = [word.split("/") for word in sentence.split()], []
        for n, (form, upos, head, relation) in enumerate(words, 1):
            misc = "SpaceAfter=No" if words[n:] and words[n][0][0] == "~" else "_"
            lines.append(f"{n}\t{form.lstrip('~')}\t_\t{upos}\t_\t_\t{head}\t{relation}\t_\t{misc}\n")
        blocks.append("".join(lines) + "\n")
    return "".join(blocks)


def words_of(sentence):
    cells = (word.lstrip("~").split("/") for word in sentence.split())
    return [
        {"text": form, "upos": upos, "head": int(head), "deprel": name} for form, upos, head, name in cells
    ]


def by_heart(texts):
    """Any other text gets a chain, in which each word depends on the one before."""
    known = {"".join(word["text"] for word in words): words for words in map(words_of, SENTENCES)}
    return [
        known.get("".join(text.split()))
        or [{"text": word, "head": n, "deprel": "obj"} for n, word in enumerate(text.split())]
        for text in texts
    ]


def need_english(monkeypatch):
    """The one that `.ci/run` installs, or else any that can be imported."""
    if (own := Path(__file__).parents[2] / ".venv" / "spacy-model").is_dir():
        monkeypatch.syspath_prepend(own)
    if find_spec("en_core_web_sm") is None:
        pytest.skip("en_core_web_sm is not installed; .ci/run installs it with micromamba")
    return "en_core_web_sm"
