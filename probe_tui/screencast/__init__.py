"""Casts, GIFs and stills: a session played through the real screen, headless."""
