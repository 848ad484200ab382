"""Sentences to try when the user has no file at hand."""

from importlib.resources import files

from probe_tui.core.example import Example
from probe_tui.data.read import read_bytes


def sample_examples() -> list[Example]:
    return read_bytes(files("probe_tui.data").joinpath("sample.txt").read_bytes(), "sample.txt").examples
