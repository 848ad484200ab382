"""What makes two texts the same, wherever duplicates or leaks are looked for."""

from unicodedata import normalize


def folded(text: str) -> str:
    """With letter case, spacing and the way that accents are encoded evened out."""
    return " ".join(normalize("NFC", text).casefold().split())
