"""Writes predictions down as they come, so that an interrupted run need not ask for them again.

The file's first line names the model. Each later one is a text's hash and its prediction, as JSON.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import msgspec

from probe_tui.core.errors import ProbeError, first_line
from probe_tui.core.files import writing_to
from probe_tui.core.prediction import Prediction
from probe_tui.engine.wire import encode
from probe_tui.models.memo import key_of
from probe_tui.models.victim import Fields, Victim
from probe_tui.session.recorder import claim, release

_START_AFRESH = "Leave --resume out to start afresh."


class JournalledVictim:
    def __init__(self, victim: Victim, path: Path, file: IO[bytes], known: dict[str, Prediction]) -> None:
        self.info, self.fingerprint = victim.info, getattr(victim, "fingerprint", victim.info.revision)
        self.recalled = 0
        """How many predictions came from an earlier run."""
        self._victim, self._path, self._file, self._known = victim, path, file, known

    @property
    def batch_tokens(self) -> int:
        return self._victim.batch_tokens

    def score(self, texts: Sequence[Fields]) -> list[Prediction]:
        keys = [key_of(fields).hex() for fields in texts]
        new = {key: fields for key, fields in zip(keys, texts, strict=True) if key not in self._known}
        scored = dict(zip(new, self._victim.score(list(new.values())), strict=True)) if new else {}
        with writing_to(self._path):
            self._file.write(b"".join(map(encode, scored.items())))
            self._file.flush()
        self.recalled += sum(key in self._known for key in keys)
        return [scored.get(key) or self._known[key] for key in keys]


@contextmanager
def journalled(victim: Victim, path: Path, resume: bool) -> Iterator[JournalledVictim]:
    """The file stays only if the run fails after scoring something."""
    lock, heading = claim(path), encode({"predictions of": victim.info.key})
    try:
        known, end = _read(path, heading) if resume and path.exists() else ({}, 0)
        with writing_to(path):
            file = path.open("ab")
        is_needed = True
        try:
            with writing_to(path):
                file.truncate(end)
                file.write(b"" if end else heading)
            yield JournalledVictim(victim, path, file, known)
            is_needed = False
        finally:
            with suppress(OSError):
                file.close()
                if not is_needed or path.stat().st_size <= len(heading):
                    path.unlink()
    finally:
        release(lock)


def _read(path: Path, heading: bytes) -> tuple[dict[str, Prediction], int]:
    """The predictions, and where the last whole line ends."""
    try:
        content = path.read_bytes()
        whole = content[: content.rfind(b"\n") + 1]
        if whole and not whole.startswith(heading):
            raise ProbeError(f"{path} holds another model's predictions.", _START_AFRESH)
        lines = (json.loads(line) for line in whole.splitlines()[1:])
        return dict(msgspec.convert(line, tuple[str, Prediction]) for line in lines), len(whole)
    except (OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
        raise ProbeError(f"Cannot read {path}: {first_line(error)}.", _START_AFRESH) from error
