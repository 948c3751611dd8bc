"""Numbers as people and spreadsheets spell them."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

NOTHING = {"-", "–", "—", "x", "X", "n/a", "N/A", "NA"}  # written for someone who did not play

_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(?P<mark>[., '’])\d{3}(?:(?P=mark)\d{3})*(?P<rest>[.,]0+)?")
_NUMBER = re.compile(r"[+-]?\d{1,12}(?:\.\d{0,20})?(?:e[+-]?\d)?")
_ORDINAL = re.compile(r"(?:=|t-?|#|joint |tied |equal )?(\d{1,9})(?:[.,]0*|st|nd|rd|th)?(?: ?=| place)?")
_SHARED_PLACE = re.compile(r"[1-7][.,]50*")
_LABEL_WORD = re.compile(r"^(?:(?:table|tbl|sitting|session|round|game|match|no|nr|[tsgm#])[ .:-]*)+(?=\d)")


def plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip("'\u200b\u200e\u200f ")


@lru_cache(maxsize=4096)
def whole_number(text: str) -> int | None:
    """12 from "12", "12.0", "12,0" or "12 chips"; None if it is no whole number."""
    text = re.sub(r"^[−–]", "-", plain(text).lower()).removesuffix("chips").removesuffix("chip").strip()
    text = re.sub(r"[£$€₽֏]", "", text).strip()  # buy-ins are often written as money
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
    found = _ORDINAL.fullmatch(_LABEL_WORD.sub("", plain(text).lower()))
    return int(found[1]) if found else whole_number(text)


def place_number(text: str) -> float | None:
    """Also 2.5, which is how spreadsheets rank two who share second and third."""
    return float(text.replace(",", ".")) if _SHARED_PLACE.fullmatch(text) else ordinal(text)


def numbers_in(texts: Iterable[str | None]) -> list[int]:
    """Whatever among these cells could be a count or a place."""
    return [int(number) for text in texts if text and (number := place_number(text)) is not None]


def is_nil(text: str) -> bool:
    return text in NOTHING or text.lower() in {"", "no", "n", "false"} or whole_number(text) == 0
