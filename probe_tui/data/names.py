"""The column names that data sets commonly use, best first, in the form that `fold` gives."""

import re

TEXT = ("text", "sentence", "review", "content", "texta", "reviewtext", "comment", "commenttext", "tweet")
PAIRS = (
    ("premise", "hypothesis"),
    ("sentence1", "sentence2"),
    ("question1", "question2"),
    ("texta", "textb"),
    ("text", "textpair"),
    ("text1", "text2"),
    ("sentencea", "sentenceb"),
    ("question", "sentence"),
)
LABEL = (
    "label",
    "goldlabel",
    "labels",
    "sentiment",
    "class",
    "target",
    "polarity",
    "category",
    "isduplicate",
)
ID = ("id", "idx", "pairid", "textid", "guid", "uid")

ANY_TEXT = frozenset(TEXT).union(*PAIRS)
KNOWN = ANY_TEXT.union(LABEL, ID)


def fold(name: str) -> str:
    """`Gold Label`, `gold_label` and `goldLabel` are one name."""
    return re.sub(r"[\s_\-\u200b\ufeff]", "", name).casefold()
