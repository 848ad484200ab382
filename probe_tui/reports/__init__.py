"""Files made from a session, for people and for other programs."""
