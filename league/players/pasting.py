"""Reading a pasted roster: a name on each line, with or without a way to reach them. Needs no database."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from engine.errors import Refusal
from league.names import checked_name

MAX_PASTED = 1000
MAX_CONTACT_LENGTH = 200

_EMAIL = r"[^\s<>(),;\"]+@[^\s<>(),;\"]+\.[^\s<>(),;\"]+"
_PHONE = r"(?<![\w+])\+?\(?\d(?:[ ().\-/]{0,2}\d){5,}"
_CONTACT = re.compile(rf"{_EMAIL}|{_PHONE}")
_LONGEST_LINE = 1000
_HEADINGS = {"name", "names", "player", "players", "member", "members", "first", "last", "full", "surname"}
_CONTACT_HEADING = re.compile(r"(e-?mail( address)?|contact|(tele)?phone( number)?|tel\.?|mobile)", re.IGNORECASE)


class Pasted(NamedTuple):
    name: str
    contact: str


def read_roster(text: str) -> list[Pasted]:
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    if len(lines) > MAX_PASTED:
        raise Refusal(_("Paste %(most)s names at most at a time."), most=MAX_PASTED)
    rows = [(number, line[:_LONGEST_LINE].split("\t")) for number, line in lines]
    # A spreadsheet's column is one of contacts as a whole, also where it says "ask her brother".
    columns = {at for _number, cells in rows for at, cell in enumerate(cells) if _is_contact(cell) and len(cells) > 1}
    if rows and (headed := _contact_headings(rows[0][1])):
        columns |= headed if len(rows[0][1]) > 1 else set()
        rows = rows[1:]
    return list(_read_rows(rows, columns))


def _read_rows(rows: list[tuple[int, list[str]]], columns: set[int]) -> Iterator[Pasted]:
    for number, cells in rows:
        apart = columns if len(cells) > 1 else set()
        name = " ".join(cell for at, cell in enumerate(cells) if at not in apart)
        contacts = [cell.strip() for at, cell in enumerate(cells) if at in apart and cell.strip()]
        if found := _CONTACT.findall(name):
            name = re.sub(r"<\s*>|\(\s*\)", "", _CONTACT.sub("", name)).strip(' ,;:"-–')
        try:
            contact = ", ".join(contacts + found)
            yield Pasted(checked_name(name), contact and checked_name(contact, MAX_CONTACT_LENGTH))
        except Refusal as refusal:
            raise refusal.at(_("Line %(number)s") % {"number": number}) from None


def _is_contact(cell: str) -> bool:
    return bool(_CONTACT.search(cell)) and not any(map(str.isalpha, _CONTACT.sub("", cell)))


def _contact_headings(cells: list[str]) -> set[int]:
    """If this is a row of headings, those that are of contacts."""
    cells = cells if len(cells) > 1 else re.split("[,;]", cells[0])
    contacts = {at for at, cell in enumerate(cells) if _CONTACT_HEADING.fullmatch(cell.strip())}
    return contacts if any(set(cell.casefold().split()) & _HEADINGS for cell in cells) else set()
