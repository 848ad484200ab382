"""Turns bytes into text, whatever encoding they were saved in."""

import codecs
import re
from itertools import islice

from probe_tui.core.errors import ProbeError
from probe_tui.data.table import Source, excerpt, split_lines

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32-LE",
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
    codecs.BOM_UTF8: "UTF-8",
    "\ufeff".encode("gb18030"): "GB18030",
}
_BINARY_STARTS = (b"PK\x03\x04", b"\x1f\x8b", b"%PDF-", b"\x89PNG", b"\xd0\xcf\x11\xe0", b"PAR1\x15")
_LEGACY = {
    "gb18030": "GB18030",
    "big5": "Big5",
    "cp932": "CP932",
    "cp949": "CP949",
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
}
_SAMPLE_BYTES = 65_536
_SAMPLE_LINES = 200
_KANA = re.compile(r"[\u3000-\u30ff]")
_NOT_ASCII = r"[^\x00-\x7f]"
# A Western accent or quote stands alone, or two stand together inside a word.
_AMONG_ASCII = re.compile(
    rf"(?:(?<!{_NOT_ASCII}){_NOT_ASCII}|(?<=[A-Za-z]){_NOT_ASCII}{{2}})(?!{_NOT_ASCII})"
)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def decode(content: bytes, source: Source) -> str:
    """Adds a note if the encoding is a guess."""
    name = source.name
    if (chosen := source.columns.encoding) is not None:
        source.found["encoding"] = chosen
        return _decode_as(chosen.strip(), content, name).lstrip("\ufeff")
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            source.found["encoding"] = encoding
            return _decode_as(encoding, content, name).lstrip("\ufeff")

    head = content[:_SAMPLE_BYTES]
    utf8 = _attempt("UTF-8", content)
    guess = _unmarked_utf16(head, could_be_utf8=utf8 is not None)
    if content.startswith(_BINARY_STARTS) or (not guess and _is_binary(head, utf8 is not None)):
        raise ProbeError(f"{name} is a binary file, not text.", "Export it as CSV, JSON Lines or plain text.")
    if not guess and utf8 is not None:
        source.found["encoding"] = "UTF-8"
        return utf8

    encoding = source.found["encoding"] = guess or _guess_legacy(content)
    text = _decode_as(encoding, content, name)
    unusual = re.search(_NOT_ASCII, text)
    shown = f", which gives {excerpt(text[max(0, unusual.start() - 10) :])}" if unusual else ""
    source.notes.append(f"Guessed the encoding {encoding}{shown}. If that is wrong, pass --encoding.")
    return text


def _attempt(encoding: str, content: bytes) -> str | None:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError:
        return None


def _decode_as(encoding: str, content: bytes, name: str) -> str:
    try:
        b" ".decode(encoding, "replace")  # which a codec that is not for files, such as idna, refuses
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = len(split_lines(content[: error.start].decode(encoding, "replace")))
        raise ProbeError(
            f"{name}, line {line}, has bytes that are not valid {encoding}.",
            "Retype that line, or name the file's encoding with --encoding.",
        ) from None
    except (LookupError, ValueError):
        raise ProbeError(
            f"There is no text encoding {excerpt(encoding)}.",
            "Give --encoding one such as utf-8, utf-16, cp1252 or gb18030.",
        ) from None


def _unmarked_utf16(head: bytes, could_be_utf8: bool) -> str | None:
    """ASCII characters in UTF-16 put zeros in every second byte."""
    even, odd = head[::2].count(0), head[1::2].count(0)
    enough = max(2, len(head) // 4) if could_be_utf8 else 2
    if max(even, odd) < max(enough, 3 * min(even, odd)):
        return None
    encoding = "UTF-16-BE" if even > odd else "UTF-16-LE"
    # The head may end in the middle of a character.
    text = head.decode(encoding, "replace")[:-1]
    return None if "\ufffd" in text or _is_binary(text.encode(), is_utf8=False) else encoding


def _is_binary(head: bytes, is_utf8: bool) -> bool:
    # Valid UTF-8 gets more room, since control characters in a text may be an attack under test.
    controls = len(_CONTROL.findall(head))
    return controls > len(head) / 2 if is_utf8 else controls > max(1, len(head) / 25)


def _guess_legacy(content: bytes) -> str:
    sample = b"\n".join(islice((line for line in content.splitlines() if not line.isascii()), _SAMPLE_LINES))
    as_utf8 = sample.decode("UTF-8", "replace")
    broken = as_utf8.count("\ufffd")
    if len(re.findall(_NOT_ASCII, as_utf8)) >= 2 * broken:
        return "UTF-8"  # damaged or mixed: another encoding would garble the sound lines

    readings = {encoding: text for encoding in _LEGACY if (text := _attempt(encoding, sample))}
    if not readings:
        return "UTF-8"
    # These two signs hold even in a few words, where statistics do not.
    if _covers_half(_KANA, readings.get("cp932", "")):
        return _LEGACY["cp932"]
    if _covers_half(_AMONG_ASCII, readings.get("cp1252", "")):
        return _LEGACY["cp1252"]

    from charset_normalizer import from_bytes

    best = from_bytes(sample, cp_isolation=list(readings)).best()
    if best and best.coherence and best.encoding in readings:
        return _LEGACY[best.encoding]
    return _LEGACY[next(iter(readings))]


def _covers_half(pattern: re.Pattern[str], text: str) -> bool:
    """Whether `pattern` matches at least half of the characters outside ASCII."""
    return 2 * len("".join(pattern.findall(text))) >= len(re.findall(_NOT_ASCII, text)) > 0
