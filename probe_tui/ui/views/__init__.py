"""Each view fills a screen's panels from session state, for live work and replay alike."""
