"""People's names: how they are stored, and when two spellings are one person."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from anyascii import anyascii
from django.utils.translation import gettext as _
from rapidfuzz import fuzz

from engine.errors import Refusal

MAX_NAME_LENGTH = 80
MAX_TAG_LENGTH = 40  # what tells namesakes apart

# Soft hyphens, zero-width spaces and direction marks come along with pasted text, and nobody can see them to mend them.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_NEAR_ENOUGH = 82  # out of 100: a slip or two in a name of usual length


def checked_name(text: str, longest: int = MAX_NAME_LENGTH) -> str:
    """The name as it is stored."""
    if _CONTROL.search(text.strip()):
        raise Refusal(_("A name can't contain a line break or another control character."))
    name = _tidy(text, "NFC")
    if not name:
        raise Refusal(_("A name can't be empty."))
    if len(name) > longest:
        message = _("A name can have %(longest)d characters at most, but this one has %(length)d.")
        raise Refusal(message, longest=longest, length=len(name))
    return name


@lru_cache(maxsize=4096)
def name_key(text: str) -> str:
    """Equal for names that differ only in case, spacing, Unicode form or the curl of an apostrophe."""
    return _tidy(_folded(_tidy(text, "NFKC")), "NFKC").replace(" ", "").replace("’", "'")


@lru_cache(maxsize=4096)
def plain_words(name: str) -> tuple[str, ...]:
    """Without case, accents or apostrophes, which nobody types with a queue waiting: "Løkke" is "lokke"."""
    return tuple("".join(char if char.isalnum() else " " for char in _plain(name, "") if char != "'").split())


@lru_cache(maxsize=4096)
def sort_key(name: str) -> str:
    """Ángel goes among the As. Other alphabets follow in their own order, in which й is a letter and ё is not."""
    return " ".join("".join(char if char.isalnum() else " " for char in _plain(name, "й") if char != "'").split())


def near_matches(name: str, candidates: Iterable[str]) -> list[str]:
    """Up to three candidates that may be the same person, likeliest first. Only ever a suggestion."""
    words = plain_words(name)
    scored = sorted((-_likeness(words, plain_words(candidate)), candidate) for candidate in candidates)
    return [candidate for score, candidate in scored[:3] if -score >= _NEAR_ENOUGH]


def _plain(name: str, kept: str) -> str:
    """Only Latin letters go through anyascii, which would spell the other alphabets in Latin too."""

    def plain(char: str) -> str:
        if char in kept:
            return char
        if char in "’ʼ" or unicodedata.name(char, "").startswith("LATIN"):
            return anyascii(char).lower()
        return "".join(part for part in unicodedata.normalize("NFKD", char) if not unicodedata.combining(part))

    return "".join(map(plain, _folded(unicodedata.normalize("NFKC", name))))


def _folded(text: str) -> str:
    """Armenian's և has no capital, and is written ԵՎ, though Unicode takes it for ե and ւ."""
    return text.casefold().replace("եւ", "եվ")


def _tidy(text: str, form: Literal["NFC", "NFKC"]) -> str:
    return " ".join(unicodedata.normalize(form, _INVISIBLE.sub("", text)).split())


def _likeness(one: tuple[str, ...], other: tuple[str, ...]) -> float:
    if not one or not other:
        return 0
    # "Kofi" and "Kofi A." may both be "Kofi Adu".
    shortened = one[0] == other[0] and all(a.startswith(b) or b.startswith(a) for a, b in zip(one, other, strict=False))
    return max(fuzz.token_sort_ratio(" ".join(one), " ".join(other)), _NEAR_ENOUGH if shortened else 0)
