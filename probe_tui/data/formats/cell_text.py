"""A spreadsheet's cell as the text that it shows."""

import re
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Context, Decimal

_ESCAPE = re.compile(r"_x(00[01][0-9A-Fa-f])_")
_LITERAL = r'"[^"]*"|\\.|\[[^\]]*\]|[_*].'
_NUMBER = re.compile(rf"((?:{_LITERAL}|[$€£¥ ])*)([#,]*0[0,]*)(?:\.(0*)(#*))?((?:{_LITERAL}|[%$€£¥ ])*)")
_DATE_PART = re.compile(rf"{_LITERAL}|am/pm|y+|m+|d+|h+|s+", re.IGNORECASE)
# Excel shows these in the reader's own order of day and month.
_LOCAL_DATES = ("mm-dd-yy", "m/d/yy h:mm", "General")
_NAMES = {"mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "yy": "%y", "yyyy": "%Y", "am/pm": "%p"}


def as_shown(value: object, number_format: str | None) -> str:
    if isinstance(value, str):
        return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    pattern = (number_format or "General").split(";")[0]
    if isinstance(value, int | float):
        return _number(value, pattern)
    if isinstance(value, date | time):
        return _moment(value, pattern)
    return str(value)


def _number(value: float, pattern: str) -> str:
    plain = str(value) if isinstance(value, int) else f"{value:.15g}"
    if not (match := _NUMBER.fullmatch(pattern)):
        return plain
    before, whole, decimals, optional, after = match.groups("")
    is_percentage = "%" in re.sub(_LITERAL, "", after)
    number = (Decimal(plain) * (100 if is_percentage else 1)).quantize(
        Decimal(10) ** -len(decimals + optional), ROUND_HALF_UP, Context(prec=400)
    )
    digits, _, fraction = format(abs(number), ",f" if "," in whole else "f").partition(".")
    fraction = fraction.rstrip("0").ljust(len(decimals), "0")
    shown = digits.zfill(whole.count("0")) + (f".{fraction}" if fraction else "")
    before, after = (re.sub(_LITERAL, lambda part: _literal(part[0]), side) for side in (before, after))
    return f"{'-' if number < 0 else ''}{before}{shown}{after}".strip()


def _literal(part: str) -> str:
    if part.startswith("[$"):  # a currency sign and a locale
        return part[2:-1].partition("-")[0]
    return part[1:-1] if part[0] == '"' else part[1:] if part[0] == "\\" else ""


def _moment(value: date | time, pattern: str) -> str:
    if not isinstance(value, datetime) or pattern in _LOCAL_DATES:
        if isinstance(value, time):
            return _moment(
                datetime.combine(date(1900, 1, 1), value), pattern if "h" in pattern else "h:mm:ss"
            )
        return str(value).removesuffix(" 00:00:00")
    hour = (value.hour % 12 or 12) if "am/pm" in pattern.lower() else value.hour

    def shown(match: re.Match[str]) -> str:
        part = match[0].lower()
        if not part[0].isalpha():
            return _literal(match[0])
        if part in _NAMES:
            return value.strftime(_NAMES[part])
        is_minutes = pattern[: match.start()].endswith(":") or pattern[match.end() :].startswith(":")
        month = value.minute if is_minutes else value.month
        number = {"y": value.year, "m": month, "d": value.day, "h": hour, "s": value.second}[part[0]]
        return str(number).zfill(min(2, len(part)))

    return _DATE_PART.sub(shown, pattern)
