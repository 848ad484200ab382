"""Runs a program in a pseudo-terminal and times what appears on its screen."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable

import psutil
import pyte

PROBE_TUI = [sys.executable, "-m", "probe_tui"]
BARE_TEXTUAL = [
    sys.executable,
    "-c",
    "from textual.app import App\n"
    "from textual.widgets import Static\n"
    "class Bare(App):\n"
    "    def compose(self): yield Static('first frame')\n"
    "Bare().run()",
]
COLUMNS, LINES = 100, 30


class Terminal:
    def __init__(self, command: list[str]) -> None:
        self._screen = pyte.Screen(COLUMNS, LINES)
        self._stream = pyte.ByteStream(self._screen)
        self._home = tempfile.TemporaryDirectory()
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", LINES, COLUMNS, 0, 0))
        folders = {"XDG_DATA_HOME": self._home.name, "XDG_CONFIG_HOME": self._home.name}
        env = {**os.environ, **folders, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        env.pop(
            "PYTHONDONTWRITEBYTECODE", None
        )  # an installed package has its bytecode, as Textual does here
        self.started = time.perf_counter()
        self._process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=env)
        os.close(slave)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._master)
        self._home.cleanup()

    def line(self, number: int) -> str:
        row = self._screen.buffer[number % LINES]
        return "".join(row[column].data for column in range(COLUMNS))

    @property
    def text(self) -> str:
        return "\n".join(map(self.line, range(LINES)))

    def send(self, keys: str) -> float:
        sent = time.perf_counter()
        os.write(self._master, keys.encode())
        return sent

    def wait(self, wanted: str | Callable[[], bool], patience: float = 300) -> float:
        """When the bytes that made it true arrived. The time spent parsing them is not counted."""
        is_there = wanted if callable(wanted) else lambda: wanted in self.text
        arrived = time.perf_counter()
        deadline = arrived + patience
        while not is_there():
            if time.perf_counter() > deadline:
                raise TimeoutError(f"{wanted} never appeared:\n{self.text}")
            arrived = self._read() or arrived
        return arrived

    def idle(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        while time.perf_counter() < deadline:
            self._read()

    def _read(self) -> float | None:
        if not select.select([self._master], [], [], 0.01)[0]:
            return None
        chunk = os.read(self._master, 1 << 16)
        arrived = time.perf_counter()
        self._stream.feed(chunk)
        return arrived

    def peak_megabytes(self) -> float:
        """The sum of each process's own peak, which is at least the peak of their sum. Linux only."""
        total = 0
        for process in (app := psutil.Process(self._process.pid), *app.children(recursive=True)):
            with open(f"/proc/{process.pid}/status") as status:  # noqa: PTH123
                total += next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
        return total * 1024 / 1e6


def seconds_until(command: list[str], wanted: str) -> float:
    with Terminal(command) as terminal:
        return terminal.wait(wanted) - terminal.started
