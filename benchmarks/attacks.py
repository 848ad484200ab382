"""Flips, queries and time for each recipe, and `pwws` against tuned TextAttack on the same rows."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from statistics import mean
from typing import Any

from terminal import PROBE_TUI

from probe_tui.core.commands import Models
from probe_tui.data.read import read_file


def measure(name: str, command: list[str], rows: str = "") -> float:
    output = subprocess.run(command, input=rows, capture_output=True, text=True)
    if output.returncode:
        sys.exit(output.stderr)
    results: list[dict[str, Any]] = [json.loads(line) for line in output.stdout.splitlines()]
    attacked = [result for result in results if result["outcome"] != "already_wrong"]
    flips = sum(result["outcome"] == "flipped" for result in attacked)
    queries, seconds = (mean(result[key] for result in attacked) for key in ("queries", "seconds"))
    print(
        f"{name}: {flips}/{len(attacked)} flips, {queries:.0f} queries and {seconds:.2f} s a row", flush=True
    )
    return seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="sentences labelled 0 (negative) or 1 (positive)")
    parser.add_argument("--rows", type=int, default=50)
    parser.add_argument(
        "--textattack", metavar="PYTHON", help="the interpreter of an environment that has it"
    )
    given = parser.parse_args()
    ours = [*PROBE_TUI, "attack", given.data, "--limit", str(given.rows), "--json", "--no-judge", "--recipe"]
    times = {recipe: measure(recipe, [*ours, recipe]) for recipe in ("pwws", "bert-attack", "hotflip")}
    if given.textattack:
        examples = read_file(Path(given.data)).examples[: given.rows]
        rows = json.dumps([(example.text, int(example.label or "")) for example in examples])
        peer = [given.textattack, str(Path(__file__).with_name("textattack_pwws.py")), Models().victim]
        theirs = measure("TextAttack pwws, tuned", peer, rows)
        print(f"pwws takes {times['pwws'] / theirs:.2f}x TextAttack's time (target 1x or less)")
