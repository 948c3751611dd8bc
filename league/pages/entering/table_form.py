"""One table on the page: a name and chips in each row, and the one question that odd chips raise."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.cards import Card, face
from engine.counting import Tally
from engine.errors import Refusal
from engine.fields import MAX_COUNT
from engine.rules import MAX_SEATS, Rules, check_table_size
from engine.state import MatchState
from league.models import Player, Table
from league.names import checked_name, name_key
from league.nights.entering import WrittenTable
from league.players.lookup import member_called
from tables.models import Seat
from tables.web.staff import showing_refusals

_ROWS_AT_FIRST = 5


class Row(NamedTuple):
    number: int  # from 1
    seat: Seat | None  # at a table that is seated already
    start: int | None  # the chips that the seat began with
    left: bool
    name: forms.BoundField | None
    chips: forms.BoundField
    place: forms.BoundField | None
    never_sat: forms.BoundField | None
    hidden: bool
    similar: list[Player]


class TableForm(forms.Form):
    """It is bound only if something was typed in it. A seated `table` comes with its `state` before the count."""

    answer = forms.CharField(required=False, widget=forms.HiddenInput)  # see `answer_for`
    seats = forms.CharField(required=False, widget=forms.HiddenInput)  # the ids of those that were on the page

    def __init__(
        self,
        data: QueryDict | None,
        prefix: str,
        rules: Rules,
        table: Table | None = None,
        state: MatchState | None = None,
        **options: Any,
    ) -> None:
        unseen = (f"{prefix}-answer", f"{prefix}-seats")
        typed = data and any(
            str(data[name]).strip() for name in data if name.startswith(f"{prefix}-") and name not in unseen
        )
        super().__init__(data if typed else None, prefix=prefix, use_required_attribute=False, **options)
        self.table, self.state, self.rules = table, state, rules
        self.seated: list[Seat] = list(table.match.seats.all())[: state.seats] if table and state else []
        self.can_reseat = not table or (not table.match.state.counted and not (state and state.opening))
        self.initial["seats"] = ",".join(str(seat.pk) for seat in self.seated)
        self.size = MAX_SEATS if self.can_reseat and not (table and table.stage is not None) else len(self.seated)
        self.similar: dict[int, list[Player]] = {}
        self.question = ""
        self.taken: list[int] = []  # the rows that have a player
        self.players: list[Player | str] = []  # of those that are not seated yet
        for row in range(self.size):
            self.fields[f"chips{row}"] = _number()
            if row >= len(self.seated):
                self.fields[f"name{row}"] = forms.CharField(required=False, max_length=200)
            elif self.can_reseat:
                self.fields[f"absent{row}"] = forms.BooleanField(required=False)
            if rules.rounds is None or self.initial.get("place0"):
                self.fields[f"place{row}"] = _number(min_value=1)
        self.horses: Sequence[Card] = list(state.pots) if state and state.opening else []
        for horse in self.horses:
            self.fields[horse] = _number(label=_("On %(horse)s") % {"horse": face(horse)})

    # What the page shows

    def rows(self) -> list[Row]:
        def field(name: str) -> Any:
            return self[name] if name in self.fields else None

        used = [row for row in range(self.size) if self._typed(f"name{row}") or self._typed(f"chips{row}")]
        shown = max(len(self.seated) or _ROWS_AT_FIRST, max(used, default=-1) + (1 if self.table else 2))
        return [
            Row(
                row + 1,
                seat := self.seated[row] if row < len(self.seated) else None,
                self.state.starting_chips(row) if seat and self.state else None,
                bool(self.state and row in self.state.leavers),
                *map(field, (f"name{row}", f"chips{row}", f"place{row}", f"absent{row}")),
                row >= shown,
                self.similar.get(row, []),
            )  # type: ignore[call-arg]
            for row in range(self.size)
        ]

    def pots(self) -> list[forms.BoundField]:
        return [self[horse] for horse in self.horses]

    @property
    def on_horses_at_first(self) -> int:
        return self.state.on_horses if self.state else 0

    def _typed(self, name: str) -> bool:
        return name in self.fields and bool(str(self[name].value() or "").strip())

    # What was typed

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("seats", "") not in ("", self.initial["seats"]):
            self.data = {self.add_prefix("seats"): self.initial["seats"]}
            self.add_error(None, _("The seats of this table have changed meanwhile. Type its chips again."))
            return
        for row in range(self.size):
            name = self.seated[row].label if row < len(self.seated) else data.get(f"name{row}", "")
            if data.get(f"absent{row}") or not (name or self._typed(f"chips{row}")):
                continue
            self.taken.append(row)
            if not name:
                self.add_error(f"name{row}", _("Whose chips are these?"))
            elif row >= len(self.seated):
                self._read_name(row, name)
            if name and data.get(f"chips{row}") is None and f"chips{row}" not in self.errors:
                self.add_error(f"chips{row}", _("How many chips had %(name)s?") % {"name": name})
        places = [data.get(f"place{row}") for row in self.taken]
        if any(places) and not all(places):
            self.add_error(None, _("Give every place, or none"))
        if not self.horses and not self.errors:
            with showing_refusals(self):
                check_table_size(len(self.taken))

    def _read_name(self, row: int, name: str) -> None:
        try:
            who = member_called(checked_name(name)) or checked_name(name)
        except Refusal as refusal:
            self.add_error(f"name{row}", refusal.explain(_))
            return
        if name_key(str(who)) in {name_key(str(each)) for each in (*self.seated, *self.players)}:
            self.add_error(f"name{row}", _("%(name)s is in two seats. Each player sits once.") % {"name": who})
        self.players.append(who)

    def new_names(self) -> dict[int, str]:
        """By row."""
        rows = [row for row in self.taken if row >= len(self.seated)]
        return {row: who for row, who in zip(rows, self.players, strict=True) if isinstance(who, str)}

    @cached_property
    def chips(self) -> list[int]:
        return [self.cleaned_data[f"chips{row}"] for row in self.taken]

    def tally(self, other_chips: int | None) -> Tally:
        """`other_chips` are what each started with, if not the rules'."""
        if self.state and self.horses:
            return Tally(
                [*self.chips, *(self.cleaned_data[horse] or 0 for horse in self.horses)], self.state.handed_out
            )
        return Tally(self.chips, (other_chips or self.rules.chips) * len(self.taken))

    def ask(self, other_chips: int | None) -> bool:
        """Whether the chips raise a question that has not been answered."""
        self.counted = tally = self.tally(other_chips)
        self.sums = answer_for(tally)
        odd = tally.too_many or tally.unlikely or (self.horses and tally.shortfall)
        if odd and self.cleaned_data["answer"] not in (f"keep {self.sums}", f"horses {self.sums}"):
            values = {"counted": sum(tally.chips), "total": tally.handed_out}
            self.question = _("These come to %(counted)s, but the table had %(total)s.") % values
        return bool(self.question)

    def written(self) -> WrittenTable:
        """Call `ask` first."""
        data = self.cleaned_data
        return WrittenTable(
            self.players,
            self.chips,
            miscount=data["answer"] == f"keep {self.sums}",
            places=tuple(place for row in self.taken if (place := data.get(f"place{row}"))) or None,
            seated=self.table,
            never_sat=[seat.pk for row, seat in enumerate(self.seated) if row not in self.taken],
            pots={horse: data[horse] or 0 for horse in self.horses} or None,
        )


def answer_for(tally: Tally) -> str:
    """An answer is "keep" or "horses" and then this, so that it holds only for the sum that was asked about."""
    return f"{sum(tally.chips)}/{tally.handed_out}"


def _number(min_value: int = 0, **options: Any) -> forms.Field:
    return forms.IntegerField(
        required=False,
        min_value=min_value,
        max_value=MAX_COUNT,
        widget=forms.TextInput({"inputmode": "numeric"}),
        error_messages={"invalid": gettext_lazy("Type whole numbers only.")},
        **options,
    )
