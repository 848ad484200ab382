"""The engine's process: commands on standard input, events on standard output."""

import os
import sys
import threading
from contextlib import suppress

from probe_tui.engine import wire
from probe_tui.engine.engine import Engine


def main() -> None:
    # Libraries print. They get standard error, and the protocol keeps the real output to itself.
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(AttributeError, OSError):
        os.nice(10)  # on a small machine, the screen comes first
    writing = threading.Lock()

    def emit(reply: wire.Reply) -> None:
        with writing:
            output.write(wire.encode(reply))
            output.flush()

    engine = Engine(emit)

    def listen() -> None:
        try:
            for line in sys.stdin.buffer:
                engine.submit(*wire.decode_command(line))
        finally:
            os._exit(0)  # the app has gone, however it went: do not wait for a forward pass

    threading.Thread(target=listen, daemon=True).start()
    while True:
        engine.scheduler.turn()


if __name__ == "__main__":
    main()
