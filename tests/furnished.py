"""A club with one of everything, and an address for every route, for the tests that walk the whole site."""

import datetime
import re
from contextlib import suppress
from decimal import Decimal
from random import Random
from unittest.mock import patch

from django.contrib.auth.models import User
from django.urls import get_resolver

from engine.events import RoundReport
from league.accounts import invite
from league.languages import ENGLISH
from league.models import Import, Invitation
from league.money.book import write_line
from league.money.fees import change_season_fees
from league.nights import arrivals
from league.nights.attendance import reply
from league.nights.opening import Bot, open_table
from league.nights.room import Room
from league.pages.imports import uploads
from league.players.practice import open_practice
from league.seasons.adjusting import add_adjustment
from league.seasons.calendar import describe_night
from league.seasons.club import set_club
from league.seasons.current import club_today
from league.seasons.managing import set_published
from league.seasons.members import MemberChange, set_members
from league.sheets.remembering import answers_json
from league.sheets.results import Found
from league.tournaments.deciding import call_time
from tables import matches
from tables.corrections import correct_round
from tables.dealt import moves, seating
from tables.dealt.game import Game
from tables.dealt.seat_view import seat_view
from tables.kept import Kept, report_or_keep
from tables.models import Match
from tables.reporting import report_round
from tests.club import SAMPLES, a_night, random_round, settle
from tests.league.nights.steps import arrive, draft, start
from tests.league.tournaments.playing import a_tournament, freeze_out, knockout, play_sitting, seat_next
from tests.seat_moves import any_move
from tests.seats import work

NAMES = [
    "Bartholomew Featherstonehaugh-Cholmondeley of Much Wenlock",
    "Արամ Գալստյան-Հովհաննիսյան",
    "欧阳娜娜",
    *("Zoë Marsh", "Kofi Adu", "Tom Reed", "Ida Lund", "Raj Mehta", "Eve Hart", "Omar Said", "Liv Berg", "Max Roth"),
]
_SHARES = (Decimal(60), Decimal(40))


def furnish(names=NAMES, text="Autumn", past_nights=2):
    """Returns the value of each argument that a route can take. `text` names the season and is every reason."""
    with patch("league.nights.draws.lot", dice := Random(1)):
        return _furnish(names, text, past_nights, dice)


def _furnish(names, text, past_nights, dice):
    today = club_today()
    tonight = a_night(date=today, name=text)
    season = tonight.season
    set_published(season, True, "ann")
    funds = {"night_fund": Decimal(1), "season_fund": Decimal(1), "night_shares": _SHARES, "season_shares": _SHARES}
    change_season_fees(season.pk, "ann", table_money=Decimal(2), **funds)
    for weeks in range(1, past_nights + 1):
        past = a_night(season, today - datetime.timedelta(weeks=weeks))
        arrive(past, names)
        start(past)
        for table in Room(past).playing:
            _play(table.match, 10, dice)
    tournament = _a_tournament(a_night(season, today - datetime.timedelta(weeks=20)), names, text, Random(1))
    first, *_others = arrive(tonight, names)
    reply(a_night(season, today + datetime.timedelta(weeks=1)).pk, first, coming=True)
    start(tonight)
    table = Room(tonight).seated[first].table
    for each in Room(tonight).playing:
        _play(each.match, 3 if each == table else 10 if each.number % 2 else 1, dice)
    entry = table.match.sheet.last()
    report = entry.event
    correct_round(table.match_id, 3, RoundReport(report.bets, {}, (report.out + 1) % 4), "ann", text)

    (guest,) = arrive(tonight, ["Dealt Guest"])
    dealt = open_table(tonight.pk, [guest, Bot("simple"), Bot("strong")], "ann").match
    link = dealt.dealing.links.get(seat__number=0)
    device = seating.claim(link, move_here=False)
    while work(dealt) or not dealt.state.rounds_played:
        moves.make_move(dealt.pk, 0, any_move(seat_view(Game(Match.objects.get(pk=dealt.pk)), 0)))
    arrive(tonight, ["Late Comer"])
    matches.call_time(table.match_id, "ann", after=8)
    with suppress(Kept):
        report_or_keep(table.match_id, 5, report, "ann")
    arrivals.set_door_code(tonight.pk, True, "ann")
    settle()
    set_club(text, ENGLISH, "", "ann")
    describe_night(tonight.pk, "ann", weight=Decimal(2), title=text, venue=text, note=text)
    set_members(season.pk, {first: MemberChange(group=text), guest: MemberChange(guest=True)}, "ann")
    write_line("payment", Decimal(2), season, "ann", player=first, night=tonight)
    return {
        "line_id": write_line("expense", Decimal(20), season, "ann", note=text)[0].pk,
        "adjustment_id": add_adjustment(season.pk, first, Decimal(-1), text, "ann", tonight).pk,
        "night_id": tonight.pk,
        "tournament_id": tournament.tournament.pk,
        "tournament_night_id": tournament.pk,
        "sitting_id": Room(tournament).sitting.pk,
        "season_id": season.pk,
        "period": season.pk,
        "player_id": first.pk,
        "match_id": table.match_id,
        "dealt_id": dealt.pk,
        "table_id": table.pk,
        "draft_id": draft(tonight).pk,
        "entry_id": table.match.sheet.last().pk,
        "number": 1,
        "code_id": table.match.code_id,
        "link_id": link.pk,
        "practice_id": open_practice(first.pk, season.rules, ["simple"], guests=1).pk,
        "user_id": User.objects.get_or_create(username="helper", is_staff=True)[0].pk,
        "page": "start",
        "picture": "console",
        "what": "results",
        "extension": "csv",
        "device": device,
        "which": "time_called",
        "kept_id": table.match.kept.get().pk,
        "door": Room(tonight).plan.door_key,
        "arrival": arrivals.arrive(tonight.pk, names[1]).key,
        "code": table.match.code.key,
        "seat": link.key,
        "personal": first.link_key,
        "invitation": invite(False, "ann").split("/")[2],
        "invitation_id": Invitation.objects.latest("pk").pk,
        "import_id": _an_import(text).pk,
        "upload": str(uploads.keep((SAMPLES / "small.csv").read_bytes())),
    }


def _a_tournament(night, names, text, dice):
    """It ended between two levels of its freeze-out."""
    a_tournament(night, names[:9], knockout(rules={"rounds": 1}), freeze_out([4]) | {"players": 7}, prizes=[text])
    with patch("league.nights.draws.lot", dice):
        for _sitting in range(3):
            seat_next(night, draw=True)
            play_sitting(night, dice)
    call_time(night.pk, "ann")
    return night


def _an_import(text):
    made = {kind: [] for kind in ("matches", "nights", "players", "aliases", "seasons")} | {"results": 0}
    answers = answers_json(Found(), [])
    return Import.objects.create(by="ann", file_name=text, season_name=text, made_json=made, answers_json=answers)


def _play(match, rounds, dice):
    while match.state.rounds_played < rounds and not match.state.finished:
        match = report_round(match.pk, match.state.rounds_played + 1, random_round(match.state, dice), "ann").match


def routes(patterns=None, prefix="/"):
    """Every route, with its arguments written as <name>."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(pattern.pattern))
        yield from routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


def address(route, values):
    keys = {
        "/door/": "door",
        "/arrival/": "arrival",
        "/welcome/": "invitation",
        "/t/": "code",
        "/me/": "personal",
        "/admin/import/": "upload",
    }
    own = {"key": values[next((kind for start, kind in keys.items() if route.startswith(start)), "seat")]}
    if model := re.search(r"/(player|season|night)s?/<(?:pk|object_id)>", route):
        own["pk"] = own["object_id"] = values[f"{model[1]}_id"]
    own["seat"] = 1
    if "<match_id>/seat" in route:
        own["match_id"] = values["dealt_id"]
    if "/tournament/" in route or route.endswith(("/format/", "/continues/")):
        own["night_id"] = values["tournament_night_id"]
    route = route.replace("^(?P<app_label>league)/$", "league/").replace("(?P<url>.*)$", "nothing/")
    path = re.sub(r"<(\w+)>", lambda name: str((values | own)[name[1]]), route)
    return f"{path}?season=Small" if route == "/admin/import/<key>/" else path
