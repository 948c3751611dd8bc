"""What the organiser says about a file that the file doesn't say itself, and the questions that ask for it."""

import datetime
import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from league.sheets.headings import Role

_ROWS = re.compile(r"(?:(?P<page>.*)!)?(?P<first>\d{1,7})(?:-(?P<last>\d{1,7}))?")


@dataclass(frozen=True)
class Answers:
    roles: Mapping[str, Role] = field(default_factory=dict)  # by heading
    order: str = ""  # of the numbers in a date: one of `dates.ORDERS`
    date: datetime.date | None = None  # where the sheet has none
    chips: int | None = None  # to start with, at tables that don't say
    encoding: str = ""
    repeats: str = ""  # "skip" or "keep" a table that is stored under another date or number
    missing: str = ""  # "replace" or "keep" a stored table that the sheet had, and has no longer
    keep_miscounts: bool = False  # as written, at tables with too many chips or far too few
    left_out: tuple[str, ...] = ()  # worksheets by name, and rows such as "7", "7-10" or "April!7"
    skip_faulty: bool = False  # leave out every table that has a problem
    ids: Mapping[str, str] = field(default_factory=dict)  # of members whom only their exact spelling tells apart

    def leaves_out(self, page: str, row: int) -> bool:
        return any(row in rows for its_page, rows in map(_rows_named, self.left_out) if its_page == page)

    def names_nothing(self, pages: list[str]) -> list[str]:
        """Whatever is to be left out, but is not in a file with these worksheets."""
        return [text for text in self.left_out if text not in pages and _rows_named(text)[0] not in pages]


@lru_cache(maxsize=4096)
def _rows_named(text: str) -> tuple[str, range]:
    if span := _ROWS.fullmatch(text):
        return span["page"] or "", range(int(span["first"]), int(span["last"] or span["first"]) + 1)
    return text, range(0)


class Option(NamedTuple):
    """One way to answer a question: a field of the preview and its value, which a flag of the command also gives."""

    label: str
    field: str
    value: str

    @classmethod
    def role(cls, heading: str, role: Role) -> "Option":
        label = _("“%(heading)s”: %(role)s") % {"heading": heading, "role": role.label}
        return cls(label, f"role:{heading}", role.value)

    @property
    def flag(self) -> str:
        if self.field == "order":
            return f"--{self.value}first"
        if self.field.startswith("role:"):
            return "--column " + shlex.quote(f"{self.field.removeprefix('role:')}={self.value}")
        return f"--{self.field.replace('_', '-')} {shlex.quote(self.value)}"


class Question(NamedTuple):
    """Two readings fit. Until it is answered the first option is followed, so that there is something to show."""

    text: str
    options: tuple[Option, ...]
