"""The admin's forms for opening a table, and for changing who sits at one."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from engine.errors import Refusal
from engine.rules import MAX_SEATS, Rules
from league.models import Night, Player, Table
from league.names import plain_words
from league.nights import reseating
from league.nights.absences import later_seats, take_off_from, take_off_table
from league.nights.opening import Bot, open_table, seated_now
from league.players.lookup import find_player
from tables.dealt.bot_names import BOT_CHOICES
from tables.pages.between_rounds import after_field, when
from tables.pages.corrections import ReasonForm, match_form_page, seat_field
from tables.rules.form import RulesForm
from tables.rules.pages import OutlookForm
from tables.web.forms import posted
from tables.web.staff import actor, is_organiser, render_admin, showing_refusals, staff_page


class PlayerField(forms.CharField):
    """A player, picked by typing enough of their name."""

    def __init__(self, players: list[Player], **options: Any) -> None:
        super().__init__(widget=forms.TextInput({"list": "players", "autocomplete": "off"}), max_length=200, **options)
        self.players = players

    def clean(self, value: Any) -> Player | None:
        typed = super().clean(value)
        try:
            return find_player(typed, self.players) if typed else None
        except Refusal as refusal:
            raise ValidationError(refusal.explain()) from None


class _OpenTableForm(forms.Form):
    first_dealer = forms.IntegerField(min_value=0, max_value=MAX_SEATS - 1, initial=0)
    dealt = forms.BooleanField(
        label=gettext_lazy("The server deals"),
        help_text=gettext_lazy("People play on their phones, with no cards or chips."),
        required=False,
    )
    bots = forms.IntegerField(label=gettext_lazy("Bots to add"), min_value=0, max_value=MAX_SEATS, required=False)
    bot = forms.ChoiceField(label=gettext_lazy("Their play"), choices=BOT_CHOICES, initial="simple", required=False)

    def __init__(self, request: HttpRequest, players: list[Player]) -> None:
        super().__init__(posted(request))
        for seat in range(MAX_SEATS):
            label = _("Seat %(number)s") % {"number": seat + 1}
            self.fields[f"seat{seat}"] = PlayerField(players, label=label, required=False)
        self.fields["seat0"].widget.attrs["autofocus"] = True

    def seats(self) -> list[forms.BoundField]:
        return [self[f"seat{seat}"] for seat in range(MAX_SEATS)]

    def carry_out(self, night: Night, rules: Rules, by: str) -> Table:
        taken = {seat: player for seat in range(MAX_SEATS) if (player := self.cleaned_data[f"seat{seat}"])}
        dealer = self.cleaned_data["first_dealer"]
        if taken and dealer not in taken:
            raise Refusal(_("Seat %(number)s is empty, so it can't deal first."), number=dealer + 1)
        bots = [Bot(self.cleaned_data["bot"] or "simple")] * (self.cleaned_data["bots"] or 0)
        dealt = self.cleaned_data["dealt"] or bool(bots)
        first_dealer = None if dealt else sum(seat < dealer for seat in taken)  # the server draws for the deal
        return open_table(night.pk, [*taken.values(), *bots], by, rules=rules, first_dealer=first_dealer, dealt=dealt)


@staff_page
def open_table_page(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    players = _active_players()
    form = _OpenTableForm(request, players)
    own_rules = is_organiser(request) and "own_rules" in request.POST
    rules_form = RulesForm(request.POST if own_rules else None, night.rules)
    if form.is_valid() and (not own_rules or rules_form.is_valid()):
        with showing_refusals(form):
            match = form.carry_out(night, rules_form.rules, actor(request)).match
            return redirect("match-seats" if match.dealt else "match-score", match.pk)
    busy = seated_now(night)
    choices = _datalist([player for player in players if player.pk not in busy])
    shown = {"form": form, "choices": choices, "rules_form": rules_form, "outlook_form": OutlookForm()}
    return render_admin(request, "league/nights/open_table.html", night, night=night, **shown)


@staff_page
def join(request: HttpRequest, match_id: int) -> HttpResponse:
    about = _("They take a new seat after the last one, with the starting chips.")
    return _reseat(request, match_id, reseating.add_latecomer, _("Seat a latecomer"), about, _("Who has arrived?"))


@staff_page
def absent(request: HttpRequest, match_id: int) -> HttpResponse:
    """Seats are named by their ids, so that a second click can't take off whoever has moved up."""
    table = get_object_or_404(Table, match=match_id)
    seats = table.participations.select_related("seat").order_by("seat__number")
    form = forms.Form(posted(request))
    choices = [(each.pk, each.seat.label) for each in seats]
    form.fields["seat"] = forms.ChoiceField(label=_("Who didn't play?"), choices=choices, widget=forms.RadioSelect)
    if later_seats(table).exists():
        label = _("They have gone home: take them off their later tables too")
        form.fields["later"] = forms.BooleanField(label=label, required=False, initial=True)

    def carry_out(data: dict[str, Any]) -> None:
        sat = get_object_or_404(seats, pk=data["seat"])
        if data.get("later"):
            take_off_from(sat, actor(request))
        else:
            take_off_table(table, sat.seat.number, actor(request))

    about = _("They get no chips and no place here, and are nobody's opponent.")
    return match_form_page(request, table.match, form, _("Take them off the table"), about, carry_out)


@staff_page
def substitute(request: HttpRequest, match_id: int) -> HttpResponse:
    about = _("The seat keeps its chips, and still scores for whoever started in it.")
    questions = _("Who takes over?"), _("Whose seat?")
    return _reseat(request, match_id, reseating.substitute, _("Seat a substitute"), about, *questions)


@staff_page
def swap(request: HttpRequest, match_id: int) -> HttpResponse:
    about = _(
        "The scores stay and go to the right person. If they are down for another seat, the two change places. "
        "Otherwise, unless they have played tonight, the person who was down for it is no longer checked in."
    )
    questions = _("Who really sat there?"), _("Which name is wrong?")
    return _reseat(request, match_id, reseating.swap_player, _("Correct the name"), about, *questions)


@staff_page
def replay(request: HttpRequest, match_id: int) -> HttpResponse:
    table = get_object_or_404(Table, match=match_id)
    return match_form_page(
        request,
        table.match,
        ReasonForm(request, needs_reason=True),
        _("Void and replay"),
        _("The same players start again at this table. Only the replay counts."),
        lambda data: reseating.replay_table(table, actor(request), data["reason"]).match,
        for_good=True,
    )


def _reseat(
    request: HttpRequest, match_id: int, change: Callable[..., None], action: str, about: str, who: str, seat: str = ""
) -> HttpResponse:
    table = get_object_or_404(Table, match=match_id)
    players = _active_players()
    fields = {"seat": seat_field(table.match, seat)} if seat else {}
    fields["player"] = PlayerField(players, label=who, help_text=_datalist(players))
    if change is reseating.add_latecomer:
        fields["after"] = after_field(table.match)
    form = ReasonForm(request, needs_reason=change is reseating.swap_player, **fields)

    def carry_out(data: dict[str, Any]) -> None:
        timing = when(form) if "after" in data else {}
        change(table, by=actor(request), **{name: value for name, value in data.items() if name != "after"}, **timing)

    return match_form_page(request, table.match, form, action, about, carry_out)


def _active_players() -> list[Player]:
    return list(Player.objects.filter(retired=False))


def _datalist(players: list[Player]) -> SafeString:
    spellings = ((player.label, " ".join(plain_words(player.label))) for player in players)
    options = format_html_join("", '<option value="{}" data-plain="{}"></option>', spellings)
    return format_html('<datalist id="players">{}</datalist>', options)
