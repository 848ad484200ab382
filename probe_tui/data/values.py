"""One value of a table, as a text or as the list or object that it holds."""

import ast
import json
import math
import re
import warnings
from contextlib import suppress

# NumPy prints arrays without commas, and Python would read ['a' 'b'] as ['ab'].
_STRING = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ITEM_OR_ARRAY = re.compile(
    rf"({_STRING}|-?\d[\d.]*+)(\s+(?=['\"\d-]))?|array\(|(?:,\s*dtype=[\w<'\"]+)?\)", re.DOTALL
)


def as_text(value: object) -> str | None:
    """None for a list, an object or binary data."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):  # pandas writes whole numbers as 1.0, and gaps as NaN
        return "" if math.isnan(value) else str(int(value) if value.is_integer() else value)
    if isinstance(value, bytes):
        with suppress(UnicodeDecodeError):
            return value.decode()
    if isinstance(value, list | tuple | dict | bytes):
        return None
    try:
        return "" if value is None else str(value)
    except ValueError:  # a number of thousands of digits
        return None


def unpacked(value: object) -> object:
    """A list or an object that was written into a cell as JSON or by Python. Anything else is as it was."""
    if not isinstance(value, str) or (text := value.strip())[:1] + text[-1:] not in ("[]", "{}"):
        return value
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        parsed = ast.literal_eval(_ITEM_OR_ARRAY.sub(lambda m: (m[1] or "") + ("," if m[2] else ""), text))
        if isinstance(parsed, dict) or (isinstance(parsed, list) and ... not in parsed):
            return parsed
    return value


def as_texts(value: object) -> list[str] | None:
    """None unless it is a list of single values."""
    if not isinstance(items := unpacked(value), list):
        return None
    texts = [text for item in items if (text := as_text(item)) is not None]
    return texts if len(texts) == len(items) else None
