"""The whole of Enter results: the date, and every table. It asks about what is odd before anything is stored."""

import datetime
import json
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.counting import other_starting_chips
from engine.errors import Refusal
from engine.rules import MAX_CHIPS
from league.models import Night, Player, Season, Table, Tournament
from league.money.fees import fees_for_an_earlier_date
from league.money.treasury import kept_currency
from league.names import name_key
from league.nights.entering import MOST_TABLES, Entered, TableRefused, enter_results, entered_with
from league.nights.room import Room
from league.pages.entering.table_form import TableForm
from league.pages.fields import date_field
from league.players.lookup import look_up
from league.seasons.current import club_today
from tables.between_rounds import counting_state
from tables.keys import new_key
from tables.models import Match
from tables.web.forms import posted
from tables.web.staff import is_organiser

_FEWEST_BLANK_TABLES, _MOST_BLANK_TABLES = 2, 6


class ResultsForm(forms.Form):
    date = date_field(label=gettext_lazy("Date"))
    chips = forms.IntegerField(label=gettext_lazy("Starting chips"), min_value=1, max_value=MAX_CHIPS, required=False)
    usual_chips = forms.IntegerField(required=False, widget=forms.HiddenInput)  # what that field first showed
    key = forms.CharField(required=False, widget=forms.HiddenInput)  # names this filling in of the page
    paid = forms.BooleanField(required=False)  # by everyone
    free = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest, season: Season, date: datetime.date, fixed: bool) -> None:
        """With `fixed`, the date can't be changed."""
        self.season, self.night = season, season.nights.filter(date=date).first()
        self.room = Room(self.night) if self.night else None
        self.rules = (self.night or season).rules
        initial = {"date": date, "chips": self.rules.chips, "usual_chips": self.rules.chips, "key": new_key()}
        self.sent: QueryDict | None = posted(request)
        super().__init__(self.sent, initial=initial)
        self.is_tournament = bool(self.night and Tournament.objects.at(self.night).exists())
        self.fields["date"].disabled = fixed
        if self.is_tournament or not is_organiser(request):
            del self.fields["chips"]
        self.currency = kept_currency()
        self.fees_for_an_earlier_date = self.currency and fees_for_an_earlier_date(season, date)
        self.seated = self._seated_tables()
        self.typed = [TableForm(self.sent, f"new{index}", self.rules) for index in range(self._typed_tables())]
        self.blank = TableForm(None, "new_", self.rules)  # the page copies it
        self.warned = set(request.POST.getlist("warned"))  # see `_is_first_time`
        self.suggested_chips: int | None = None
        self.entered_before: list[TableForm] = []

    def _seated_tables(self) -> list[TableForm]:
        """Those that wait for their chips, and any that was typed here though it has finished meanwhile."""
        if not self.room:
            return []
        every = (
            TableForm(self.sent, str(each.match_id), each.match.rules, each, counting_state(each.match))
            for each in self.room.tables
            if self.sent or each in self.room.uncounted
        )
        return [form for form in every if form.is_bound or form.table in self.room.uncounted]

    def _typed_tables(self) -> int:
        if sent := [index for index in range(MOST_TABLES) if f"new{index}-name0" in (self.sent or ())]:
            return sent[-1] + 1
        if self.seated or self.is_tournament:
            return 0
        if self.room and self.room.tables:
            return 1
        last = Table.objects.filter(sitting=1, stage=None).order_by("night__date", "number").last()
        return min(max(last.number if last else 0, _FEWEST_BLANK_TABLES), _MOST_BLANK_TABLES)

    @property
    def finished_tables(self) -> list[Table]:
        return [each for each in self.room.tables if each.match.status == Match.Status.FINISHED] if self.room else []

    @property
    def tables_with_rounds(self) -> list[Table]:
        """Unfinished ones, whose result can't come as final chips."""
        waiting = self.room.unfinished if self.room else []
        return [each for each in waiting if not each.match.dealt and each.match.state.rounds_played]

    def clean_date(self) -> datetime.date:
        date = self.cleaned_data["date"]
        if not self.night and date > club_today() + datetime.timedelta(days=1):
            raise forms.ValidationError(_("That date has not come yet."))
        return date

    def save(self, by: str) -> Entered | None:
        """None if something is wrong or must be asked, which the forms then hold."""
        if not self.sent:
            return None
        sent = {name: values for name, values in self.sent.lists() if name != "csrfmiddlewaretoken"}
        key = json.dumps(sent, sort_keys=True) if self.sent.get("key") else ""
        if before := entered_with(self.season, key):
            return before
        tables = [form for form in (*self.seated, *self.typed) if form.is_bound]
        if [form for form in (self, *tables) if not form.is_valid()]:
            return None
        if not tables:
            self.add_error(None, _("Nothing has been typed yet."))
            return None
        chips = self.cleaned_data.get("chips")
        chips = None if chips == (self.cleaned_data["usual_chips"] or self.rules.chips) else chips
        if self._has_questions(tables, chips):
            return entered_with(self.season, key)  # the other tap of a double tap may have been stored this moment
        try:
            written = [form.written() for form in tables]
            date, paid = self.cleaned_data["date"], self.cleaned_data["paid"]
            free = bool(self.fees_for_an_earlier_date and self.cleaned_data["free"])
            return enter_results(self.season.pk, date, written, by, chips=chips, key=key, free=free, paid=paid)
        except Refusal as refusal:
            if isinstance(where := refusal.__cause__, TableRefused):
                tables[where.index].add_error(None, where.explanation)
            else:
                self.add_error(None, refusal.explain(_))
            return None

    def _has_questions(self, tables: list[TableForm], chips: int | None) -> bool:
        members = list(Player.objects.all())
        for form in tables:
            form.ask(chips)
            for row, name in form.new_names().items():
                if (similar := similar_to(name, members)) and self._is_first_time(f"name {name_key(name)}"):
                    form.similar[row] = similar
            if self._is_stored(form) and self._is_first_time(f"again {form.prefix}"):
                self.entered_before.append(form)
        if "chips" in self.fields:
            other = other_starting_chips([form.chips for form in tables], chips or tables[0].rules.chips)
            self.suggested_chips = other if other and self._is_first_time(f"chips {other}") else None
        return bool(
            self.suggested_chips or self.entered_before or any(form.question or form.similar for form in tables)
        )

    def _is_first_time(self, warning: str) -> bool:
        """A warning stops the saving once. The page sends back those that it has shown."""
        self.warned.add(warning)
        return bool(self.sent) and warning not in self.sent.getlist("warned")  # type: ignore[union-attr]

    def _is_stored(self, form: TableForm) -> bool:
        """Whether the night has a table of these very people with these very chips."""
        typed: Any = not form.table and dict(zip(form.players, form.chips, strict=True))
        return any(
            typed == {each.player: table.match.state.chips[each.seat.number] for each in table.participations.all()}
            for table in self.finished_tables
        )

    @property
    def is_closed(self) -> bool:
        return bool(self.night and self.night.status == Night.Status.CLOSED)


def similar_to(name: str, members: list[Player]) -> list[Player]:
    """The members whom a name that none of them has may have been meant for."""
    found = look_up(name, members)
    return (found.matching + found.similar)[:3]
