"""Rows as sparse matrices of the words that they hold."""

from collections.abc import Iterable, Sequence
from typing import Any

from sklearn.preprocessing import MultiLabelBinarizer

Matrix = Any
"""A row for each text: SciPy's sparse kind, or NumPy's."""


def presence(texts: Iterable[Iterable[str]]) -> tuple[Matrix, Sequence[str]]:
    """A 1 where a text has a term, and the terms in the columns' order. There may be none."""
    binarizer = MultiLabelBinarizer(sparse_output=True)
    return binarizer.fit_transform(texts).astype(float), binarizer.classes_
