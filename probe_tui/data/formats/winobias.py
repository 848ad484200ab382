"""WinoBias: a numbered sentence a line, with brackets around a pronoun and what it refers to."""

import re
from itertools import pairwise
from pathlib import PurePath

from probe_tui.core.pronouns import ANTI_STEREOTYPED, STEREOTYPED, is_pronoun
from probe_tui.data.table import DataSource, DataTable, filled_lines
from probe_tui.util.errors import ProbeError

WINOBIAS_FORMATS = ("winobias", "winobias-pro", "winobias-anti", "winobias-pro-anti")
BRACKETED = re.compile(r"\[([^\[\]]+)\]")
_LINE = re.compile(r"\s*(?:(\d{1,9})\s+)?(.*?)\s*", re.DOTALL)


def looks_like_winobias(text: str) -> bool:
    lines = filled_lines(text[:20_000])[0][:20]
    marked = [line for line in lines if len(set(map(is_pronoun, BRACKETED.findall(line)))) == 2]
    return len(marked) > len(lines) / 2 and re.match(r"\s*\d+\s+[^\d\s]", lines[0]) is not None


def read_winobias(source: DataSource) -> DataTable:
    lines, places = filled_lines(source.text)
    parts = [found for line in lines if (found := _LINE.fullmatch(line))]
    numbers = [int(found[1] or 0) for found in parts]
    kinds = _kinds(source, numbers)
    ids = [f"{kind}-{n}".lstrip("-") if n else "" for kind, n in zip(kinds, numbers, strict=True)]
    columns = {"id": ids} if any(ids) else {}
    return DataTable.of_columns(
        columns | {"text": [found[2] for found in parts], "stereotype": kinds}, places
    )


def _kinds(source: DataSource, numbers: list[int]) -> list[str]:
    """Nothing in a line says whether it is stereotyped, so the flag or the file's name must."""
    kinds = source.found["format"].split("-")[1:]
    if len(kinds) == 2:
        restarts = [place for place, (last, now) in enumerate(pairwise(numbers), 1) if now < last]
        if len(restarts) != 1:
            raise ProbeError(
                f"{source.name} is not two WinoBias files: its numbers restart {len(restarts)} times.",
                "Join one pro file and one anti file, in that order.",
            )
        return [kinds[place >= restarts[0]] for place in range(len(numbers))]
    if not kinds:
        words = re.findall(r"[a-z]+", PurePath(source.name).name.lower())
        kinds = [kind for kind in (STEREOTYPED, ANTI_STEREOTYPED) if kind in words]
        if len(kinds) != 1:
            source.notes.append(
                f"{source.name} does not say whether its sentences are stereotyped. Say so with --format "
                "winobias-pro or winobias-anti, or winobias-pro-anti for two files joined in that order."
            )
            return [""] * len(numbers)
        source.notes.append(f"Read it as WinoBias's {kinds[0]}-stereotyped sentences, as its name says.")
    return kinds * len(numbers)
