"""Whole numbers below ten thousand, in digits and in Chinese numerals."""

from functools import cache

_DIGITS = "零一二三四五六七八九"
_UNITS = ("千", "百", "十", "")
# Before these a number says which one, so two is 二 and not 两.
_ORDINAL = ("月", "日", "号", "楼", "年级", "世纪")
_FIRST_YEAR = 1000


def in_numerals(number: int, following: str = "") -> str | None:
    """A year is read digit by digit. None where the digits have two readings, as 20年 has."""
    if following.startswith("年") and number >= 10:
        is_year = number >= _FIRST_YEAR and number % 1000
        return "".join(_DIGITS[int(digit)] for digit in str(number)).replace("零", "〇") if is_year else None
    if number == 2 and following.startswith("层"):
        return None  # the second floor, or two floors
    if number == 2:
        return "二" if following.startswith(_ORDINAL) else "两"
    places = zip(f"{number:04}", _UNITS, strict=True)
    spelt = "".join(_DIGITS[int(digit)] + unit * (digit != "0") for digit, unit in places).strip("零")
    spelt = spelt.replace("零零", "零")
    return spelt[1:] if spelt.startswith("一十") else spelt


def in_digits(numeral: str) -> str | None:
    """None for a rough amount, such as 三四."""
    return _values().get(numeral.replace("两", "二"))


@cache
def _values() -> dict[str, str]:
    return {(in_numerals(number, "号") or ""): str(number) for number in range(2, 10_000)}
