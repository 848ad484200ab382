"""The `loop` generator, which writes in rounds and learns from the victim, the judge and the person."""

from probe_tui.generators.loop.rounds import loop

__all__ = ["loop"]
