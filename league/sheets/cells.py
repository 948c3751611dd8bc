"""Numbers and dates as people and spreadsheets spell them."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from dateutil import parser
from django.utils.translation import gettext as _

_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[., '’])\d{3}(?:(?P=mark)\d{3})*(?P<rest>[.,]0+)?")
_NUMBER = re.compile(r"[+-]?\d{1,12}(?:\.\d{0,20})?(?:e[+-]?\d)?")
_ORDINAL = re.compile(r"(?:=|t-?|#|joint |tied |equal )?(\d{1,9})(?:[.,]0*|st|nd|rd|th)?(?: ?=| place)?")
_LABEL_WORD = re.compile(r"^(?:(?:table|tbl|sitting|session|round|game|match|no|nr|[tsgm#])[ .:-]*)+(?=\d)")

_TIME = re.compile(r"(?:,? (?:at )?|T)\d{1,2}:\d\d.*$")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* ", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/. 年] ?(\d\d?)[-/. 月] ?(\d\d?)[.日]?|(\d\d)(\d\d))")
_YEAR_LAST = re.compile(r"(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d)\.?")
_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")
_EXCEL_EPOCH = datetime.date(1899, 12, 30)
_YEARS = range(1900, 2200)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip("'\u200b\u200e\u200f ")


@lru_cache(maxsize=4096)
def whole_number(text: str) -> int | None:
    """12 from "12", "12.0", "12,0" or "12 chips"; None if it is no whole number."""
    text = re.sub(r"^[−–]", "-", _plain(text).lower()).removesuffix("chips").removesuffix("chip").strip()
    text = re.sub(r"^\((.*)\)$|^(.*)-$", r"-\1\2", text)  # accountants' negatives
    # Chips are whole, so 1.200 is 1200. Were 6.000 meant as six, its table would be refused for too many chips.
    if grouped := _THOUSANDS.fullmatch(text):
        text = text.removesuffix(grouped["rest"] or "").replace(grouped["mark"], "")
    text = re.sub(r"e([+-]?)0+(?=\d)", r"e\1", text.replace(",", "."))
    if not _NUMBER.fullmatch(text):
        return None
    number = Decimal(text)
    return int(number) if number == int(number) else None


@lru_cache(maxsize=4096)
def ordinal(text: str) -> int | None:
    """2 from a place or a label such as "2", "2nd", "=2" or "Table 2"."""
    found = _ORDINAL.fullmatch(_LABEL_WORD.sub("", _plain(text).lower()))
    return int(found[1]) if found else whole_number(text)


class Dates:
    """Reads one file's dates. A single 16/01/2026 among them settles what 03/04/2026 means."""

    def __init__(self, texts: Iterable[str], dayfirst: bool | None) -> None:
        pairs = [(int(found[1]), int(found[2])) for text in set(texts) if (found := _YEAR_LAST.fullmatch(_bare(text)))]
        orders = {first > 12 for first, second in pairs if min(first, second) <= 12 < max(first, second)}
        self._dayfirst = orders.pop() if dayfirst is None and len(orders) == 1 else dayfirst
        self._known: dict[str, datetime.date] = {}

    def read(self, text: str) -> datetime.date:
        """Raises ValueError with a sentence."""
        if text not in self._known:
            date = self._parse(_bare(text))
            if date is None or date.year not in _YEARS:
                raise ValueError(_("“%s” is not a date. Write it like 2026-01-16.") % text)
            self._known[text] = date
        return self._known[text]

    def _parse(self, text: str) -> datetime.date | None:
        if found := _YEAR_FIRST.fullmatch(text):
            return _date(*(int(part) for part in found.groups() if part))
        if found := _SERIAL.fullmatch(text):
            return _EXCEL_EPOCH + datetime.timedelta(int(found[1]))
        if found := _YEAR_LAST.fullmatch(text):
            first, second, year = map(int, found.groups())
            year = parser.parserinfo().convertyear(year, century_specified=len(found[3]) == 4)
            day_first, month_first = _date(year, second, first), _date(year, first, second)
            if self._dayfirst is None and day_first != month_first:
                raise AmbiguousDate(
                    _(
                        "The date %s could be day first or month first. Say which: choose it in the preview, "
                        "or give --dayfirst or --monthfirst."
                    )
                    % text
                )
            return day_first if self._dayfirst else month_first
        return _spelled_out(text)


class AmbiguousDate(ValueError):
    """Only whoever wrote the sheet can say which number is the day."""


def _bare(text: str) -> str:
    return _WEEKDAY.sub("", _TIME.sub("", _plain(text)))


def _date(year: int, month: int, day: int) -> datetime.date | None:
    with suppress(ValueError):
        return datetime.date(year, month, day)
    return None


def _spelled_out(text: str) -> datetime.date | None:
    if len(text) > 40 or not re.search(r"[A-Za-z]{3}", text):
        return None
    # dateutil fills in what is missing from its default, so a whole date is one that two defaults agree on.
    with suppress(ValueError, ArithmeticError):
        one, other = (
            parser.parse(text, default=default, dayfirst=True, ignoretz=True).date()
            for default in (datetime.datetime(year, month, month) for year, month in ((2000, 1), (2004, 3)))  # noqa: DTZ001
        )
        return one if one == other else None
    return None
