"""The user's choices about how a file is read."""

from collections.abc import Mapping
from dataclasses import dataclass

ROLES = ("text", "pair", "label", "aspect", "choices")
EVERY_OTHER = ("\0",)
"""As `others`, it asks for every column that has no role and holds single values."""
FORMATS = (
    "text", "lines", "labelled", "fasttext", "csv", "tsv", "json", "jsonl", "yaml", "conll", "conllu",
    "semeval", "winobias", "winobias-pro", "winobias-anti", "winobias-pro-anti", "parquet", "xlsx",
)  # fmt: skip
"""Those of `formats.READERS`, for the help, which should not have to import the readers."""
FLAGS = {
    "text": "--text-column",
    "pair": "--pair-column",
    "label": "--label-column",
    "aspect": "--aspect-column",
    "choices": "--choice-columns",
    "label_map": "--label-map",
    "edit_field": "--edit-field",
    "format": "--format",
    "encoding": "--encoding",
    "delimiter": "--delimiter",
    "header": "--header",
    "sheet": "--sheet",
    "split": "--split",
    "language": "--language",
}


@dataclass(frozen=True)
class Columns:
    """The data flags, each as the user typed it or None to let the reader decide."""

    text: str | None = None
    pair: str | None = None
    label: str | None = None
    aspect: str | None = None
    choices: str | None = None
    label_map: str | None = None
    edit_field: str | None = None
    format: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    header: str | None = None
    """`yes` or `no`."""
    sheet: str | None = None
    split: str | None = None
    language: str | None = None

    @classmethod
    def from_record(cls, record: Mapping[str, str]) -> "Columns":
        return cls(**{name: value for name, value in record.items() if name in FLAGS})

    def as_record(self) -> dict[str, str]:
        """What a session keeps, so that the same rows can be read again."""
        return {name: value for name, value in vars(self).items() if value is not None}

    @property
    def given(self) -> list[str]:
        """The columns that are named."""
        choices = (choice for role in ROLES if (choice := getattr(self, role)) not in (None, "none"))
        return [name for choice in choices for name in choice.split(",")]
