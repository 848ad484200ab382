"""A long sitting: the workbench runs attack after attack in a real pseudo-terminal.

It reports memory after each tenth of the attacks, and how quick the keys are late against early. Linux only.

usage: python benchmarks/sitting.py DATA_FILE [--attacks 1000] [--recipe NAME] [--model NAME] [--words 10]
"""

import argparse
import json
import random
import re
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import psutil
from report import percentile
from terminal import PROBE_TUI, Terminal

from probe_tui.data.read import read_file

UP, DOWN = "\x1b[A", "\x1b[B"
SPARE_ROWS = 50
"""So that a search is still running when the last key is timed."""
ROWS_WALKED = 60
"""Enough that no one sentence, dear or cheap to draw, decides the figure."""
PATIENCE = 180


class Reading(NamedTuple):
    attacks: int
    app: float
    engine: float
    """Resident megabytes."""
    engine_heap: float
    """Leaves out mapped files, such as weights, whose pages come in as they are first used."""


class Sitting:
    """It counts attacks in the session's file, and times keys on the screen."""

    def __init__(self, terminal: Terminal, folder: Path) -> None:
        self._terminal, self._folder = terminal, folder
        self._read = 0
        self._pauses = random.Random(0)
        self.kinds, self.outcomes = Counter[str](), Counter[str]()

    @property
    def attacks(self) -> int:
        return self.outcomes.total() - self.outcomes["cancelled"]

    def _catch_up(self) -> None:
        for path in self._folder.rglob("sessions/*.yaml"):
            with path.open("rb") as file:
                file.seek(self._read)
                new = file.read().rpartition(b"\n")[0]
            self._read += len(new)
            self.kinds.update(map(bytes.decode, re.findall(rb'\n- \{"kind": "(\w+)"', new)))
            ends = re.findall(rb'\n- \{"kind": "finished".*?"outcome": "(\w+)"', new)
            self.outcomes.update(map(bytes.decode, ends))

    def until(
        self, has_happened: Callable[[], object], meanwhile: Callable[[], object] | None = None
    ) -> None:
        attacks, since = self.attacks, time.perf_counter()
        while not has_happened():
            self._terminal.idle(self._pauses.uniform(0.05, 0.15))
            if meanwhile:
                meanwhile()
            self._catch_up()
            if self.attacks > attacks:
                attacks, since = self.attacks, time.perf_counter()
            elif time.perf_counter() - since > PATIENCE:
                raise TimeoutError(f"Nothing has happened for {PATIENCE} s:\n{self._terminal.text}")

    def attack_all(self) -> None:
        """The selection follows the search from here on."""
        self._terminal.send("A")

    def timed_keys(self, until_attacks: int) -> list[float]:
        """Walks up and down the sentences behind the search, where only these keys move the selection."""
        terminal, delays = self._terminal, list[float]()

        def place() -> list[str]:
            return re.findall(r"([\d,]+)/[\d,]+", terminal.line(1))[:1]

        def press() -> None:
            before = place()
            sent = terminal.send(next(keys))
            delays.append(terminal.wait(lambda: place() not in (before, []), PATIENCE) - sent)

        terminal.send(UP * 2)
        terminal.idle(0.5)
        terminal.wait(place, PATIENCE)
        rows = min(ROWS_WALKED, int(place()[0].replace(",", "")) - 1)
        keys = cycle([UP] * rows + [DOWN] * rows or [DOWN, UP])
        self.until(lambda: self.attacks >= until_attacks and delays, press)
        return delays

    def follow_again(self) -> None:
        self._terminal.send("s")
        self._terminal.wait(lambda: "queued" not in self._terminal.text, PATIENCE)
        self._terminal.idle(0.5)
        self.attack_all()

    def memory(self) -> Reading:
        [app] = psutil.Process().children()
        engine = app.children()[0].memory_info()
        sizes = app.memory_info().rss, engine.rss, engine.rss - engine.shared
        return Reading(self.attacks, *(size / 1e6 for size in sizes))


def write_rows(source: Path, target: Path, count: int, most_words: int) -> None:
    rows = [row for row in read_file(source).examples if len(row.text.split()) <= most_words][:count]
    if len(rows) < count:
        raise SystemExit(
            f"{source} has {len(rows):,} rows of up to {most_words} words; {count:,} are needed."
        )
    target.write_text("".join(json.dumps({**row.fields, "label": row.label}) + "\n" for row in rows))


def sit(sitting: Sitting, attacks: int) -> None:
    sitting.until(lambda: sitting.kinds["scored"])
    began, readings, keys = time.perf_counter(), list[Reading](), list[list[float]]()
    sitting.attack_all()
    print("attacks  seconds  app MB  engine MB  of which heap")
    for tenth in range(1, 11):
        goal = attacks * tenth // 10
        if tenth in (2, 10):  # in the first, helper models are still loading
            keys.append(sitting.timed_keys(goal))
        else:
            sitting.until(lambda: sitting.attacks >= goal)  # noqa: B023
        readings.append(now := sitting.memory())
        seconds = time.perf_counter() - began
        print(f"{now.attacks:7,}  {seconds:7.0f}  {now.app:6,.0f}  {now.engine:9,.0f}", end="")
        print(f"  {now.engine_heap:13,.0f}", flush=True)
        if tenth == 2:
            sitting.follow_again()
    print("outcomes:", ", ".join(f"{count:,} {name}" for name, count in sitting.outcomes.most_common()))
    report_memory(readings[4], readings[-1])
    report_keys(*keys)


def report_memory(middle: Reading, last: Reading) -> None:
    for name, then, now in zip(("app", "engine", "engine's heap"), middle[1:], last[1:], strict=True):
        each = 1000 * (now - then) / max(1, last.attacks - middle.attacks)
        print(f"memory, {name}: at the end {now / then:.2f}x that at half-way, {each:+.0f} kB an attack")


def report_keys(early: list[float], late: list[float]) -> None:
    for name, share in (("median", 0.5), ("95th percentile", 0.95)):
        then, now = (1000 * percentile(delays, share) for delays in (early, late))
        print(f"key, {name}: {now:.0f} ms late against {then:.0f} ms early = {now / then:.2f}x")
    print(f"keys timed: {len(early)} in the second tenth, {len(late)} in the last")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--attacks", type=int, default=1000, help="50 or more")
    parser.add_argument("--recipe", default="pwws")
    parser.add_argument("--model")
    parser.add_argument("--words", type=int, default=10, help="longer rows are left out, to save time")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_rows(given.data, folder / "rows.jsonl", given.attacks + SPARE_ROWS, given.words)
        (folder / "probe-tui").mkdir()
        (folder / "probe-tui" / "config.yaml").write_text("speed: full\n")
        homes = ["env", f"XDG_DATA_HOME={folder}", f"XDG_CONFIG_HOME={folder}"]
        flags = ["--recipe", given.recipe, *(["--model", given.model] if given.model else [])]
        with Terminal([*homes, *PROBE_TUI, str(folder / "rows.jsonl"), *flags]) as terminal:
            sit(Sitting(terminal, folder), given.attacks)


if __name__ == "__main__":
    main()
