"""The organiser's answers in the preview of an import."""

import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from engine.errors import Refusal
from engine.rules import MAX_CHIPS
from league.players.lookup import find_member
from league.sheets.answers import Answers
from league.sheets.headings import Role

_ENCODINGS = [
    ("", _("Work it out")),
    ("utf_8", _("Unicode (UTF-8)")),
    ("cp1252", _("Western European (Windows-1252)")),
    ("cp1250", _("Central European (Windows-1250)")),
    ("cp1251", _("Cyrillic (Windows-1251)")),
    ("koi8_r", _("Cyrillic (KOI8-R)")),
    ("cp1253", _("Greek (Windows-1253)")),
    ("cp1254", _("Turkish (Windows-1254)")),
    ("cp1257", _("Baltic (Windows-1257)")),
    ("mac_roman", _("Western European (old Mac)")),
    ("cp850", _("Western European (DOS)")),
    ("cp932", _("Japanese (Shift JIS)")),
    ("gb18030", _("Chinese (GB 18030)")),
]
_ORDERS = [
    ("", _("Clear from the dates")),
    ("day", _("Day, month, year")),
    ("month", _("Month, day, year")),
    ("year", _("Year, month, day")),
]
_REPEATS = [("", _("Ask")), ("skip", _("Pass it over")), ("keep", _("Add it as another table"))]
_MISSING = [("", _("Ask")), ("replace", _("Void it")), ("keep", _("Keep it"))]


class AnswersForm(forms.Form):
    """Besides these fields, it reads "role:HEADING", "person:KEY", "member:KEY" and "leave_out"."""

    order = forms.ChoiceField(label=_("Order of a date's numbers"), choices=_ORDERS, required=False)
    date = forms.DateField(
        label=_("Date"),
        required=False,
        widget=forms.DateInput({"type": "date"}),
        help_text=_("For a sheet that has none. If its dates have no year, give the first."),
    )
    chips = forms.IntegerField(
        label=_("Starting chips"),
        required=False,
        min_value=1,
        max_value=MAX_CHIPS,
        help_text=_("For tables that give none, if not the season's."),
    )
    encoding = forms.ChoiceField(
        label=_("Encoding"), choices=_ENCODINGS, required=False, help_text=_("Try another if the names look wrong.")
    )
    repeats = forms.ChoiceField(
        label=_("A table that is stored under another date or number"), choices=_REPEATS, required=False
    )
    missing = forms.ChoiceField(
        label=_("A stored table that the sheet no longer has"), choices=_MISSING, required=False
    )
    keep_miscounts = forms.BooleanField(label=_("Keep them as they are written"), required=False)
    skip_faulty = forms.BooleanField(label=_("Leave out every table that has a problem"), required=False)

    def __init__(self, posted: QueryDict) -> None:
        """The button that answers a question sets one field."""
        self.posted = posted.copy()
        if answer := posted.get("answer"):
            name, _equals, value = answer.rpartition("=")
            self.posted[name] = value
        self.unknown_members: list[str] = []
        super().__init__(self.posted)
        self.is_valid()

    @property
    def answers(self) -> Answers:
        # Only what the organiser changed is passed on, so that the other columns are worked out afresh around it.
        roles = {heading: Role(role) for heading, role in self.prefixed("role:").items() if role in Role.values}
        fields: dict[str, Any] = self.cleaned_data
        return Answers(roles=roles, left_out=tuple(dict.fromkeys(self.posted.getlist("leave_out"))), **fields)

    def choices(self) -> dict[str, int]:
        """A member's id by the key of a name in the file. A typed name goes before a ticked one."""
        chosen = {key: int(pk) for key, pk in self.prefixed("person:").items() if re.fullmatch("[0-9]{1,18}", pk)}
        for key, typed in self.prefixed("member:").items():
            try:
                chosen |= {key: find_member(typed).pk} if typed.strip() else {}
            except Refusal as refusal:
                self.unknown_members.append(str(refusal))
        return chosen

    def prefixed(self, prefix: str) -> dict[str, str]:
        return {name.removeprefix(prefix): str(self.posted[name]) for name in self.posted if name.startswith(prefix)}
