"""The `loop` generator, which writes in rounds and learns from the victim, the judge and the person."""
