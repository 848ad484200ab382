"""Turns session state into rows of styled text. No Textual here, so it is quick and easy to test."""
