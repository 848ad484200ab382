"""Turns commands into events, in this process or behind a pipe."""
