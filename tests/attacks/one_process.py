"""Runs several commands, on stub models, in one fresh process. Starting one costs more than most commands."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace


def run_commands(commands, first_on_path=(), **environment):
    path = [*first_on_path, Path(__file__).parent.parent, *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = {**os.environ, **environment, "PYTHONPATH": os.pathsep.join(map(str, path))}
    done = subprocess.run(
        [sys.executable, __file__, json.dumps(commands)], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return [SimpleNamespace(**outcome) for outcome in json.loads(done.stdout)]


def _outcome(arguments):
    from probe_tui.cli import main

    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        status = main.run(arguments)
    return {"status": status, "out": out.buffer.getvalue().decode(), "err": err.buffer.getvalue().decode()}


if __name__ == "__main__":
    import support.stub_engine  # noqa: F401 (it puts the stubs in)

    print(json.dumps([_outcome(command) for command in json.loads(sys.argv[1])]))
