"""Every route and method, as everyone. A new route fails here until it is listed."""

import re

import pytest
from django.db import transaction
from django.test import Client, override_settings

from league.accounts import api_token
from league.laptop.running_program import Controls, running_program
from tables.models import TableCode
from tests.furnished import address, furnish, routes

pytestmark = pytest.mark.thorough

METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"]
STAFF = {"organiser", "helper", "organiser's token", "helper's token"}
EVERYONE = {*STAFF, "code", "another table's code", "personal", "seat", "invitation", "door", "arrival", "public"}
GROUPS = {
    "organisers": {"organiser"},
    "staff": {"organiser", "helper"},
    "scripts": STAFF,
    "organisers' scripts": {"organiser", "organiser's token"},
    "everyone": EVERYONE,
    "nobody": set(),
}

# A heading says who, and the lines under it what. HEAD may go wherever GET does.
ALLOWED = """
everyone:
    GET / /healthz /words.js /api/v1/schema/ /api/v1/docs/
    GET,POST /t/ /admin/login/ /forgotten/
    GET /help/{,<page>.md,images/<picture>.png}
    GET /standings/ /standings/<period>/{,race/,odds/,ratings/,nights/,nights/<night_id>/,calendar.ics}
    GET /standings/<period>/tournaments/<tournament_id>/
    GET /standings/<period>/players/<player_id>/{,sum/}
    GET /standings/<period>/{embed/,standings.json} /standings/honours/
door:
    GET,POST /door/<key>/
arrival:
    GET /arrival/<key>/
invitation:
    GET,POST /welcome/<key>/
personal:
    GET,POST /me/<key>/{,practice/}
    POST /me/<key>/practice/<practice_id>/end/
seat:
    GET /seat/<key>/{,rules/,rounds/<number>/} /api/v1/seats/<key>/{,hint/,record/}
    POST /api/v1/seats/<key>/{claim,moves}/
    PUT /api/v1/seats/<key>/away/
code:
    GET /t/<key>/ /table/<code_id>/
code + staff:
    GET /score/<match_id>/{,poll/}
code + scripts:
    GET /api/v1/matches/<match_id>/
    PUT,DELETE /api/v1/matches/<match_id>/rounds/<number>/
    PUT /api/v1/matches/<match_id>/{final-counts,deal-off}/
    DELETE /api/v1/matches/<match_id>/kept/<kept_id>/
scripts:
    GET /api/v1/{players,seasons,nights}/{,<pk>/} /api/v1/seasons/<season_id>/standings/
    GET /api/v1/matches/<match_id>/{ledger,record,seat-links}/
    POST /api/v1/{players,nights}/ /api/v1/matches/<match_id>/{rounds/<number>,final-counts}/corrections/
    GET,POST /api/v1/nights/<night_id>/tables/
    GET /api/v1/nights/<night_id>/{format,results}/
    POST /api/v1/nights/<night_id>/sittings/
    PUT /api/v1/nights/<night_id>/time-called/
    GET,PUT,DELETE /api/v1/nights/<night_id>/continues/
    PUT,DELETE /api/v1/matches/<match_id>/{leavers/<seat>,time-called,sheet-to-come}/
    POST /api/v1/matches/<match_id>/kept/<kept_id>/ /api/v1/nights/<pk>/close/
    PUT /api/v1/nights/<pk>/attendance/<player_id>/
    PATCH /api/v1/players/<pk>/
    POST /api/v1/seasons/<season_id>/results/
    DELETE /api/v1/matches/<match_id>/seats/<seat>/
    GET /api/v1/seasons/<season_id>/{groups,odds,adjustments}/ /api/v1/ratings/
    GET,PUT /api/v1/seasons/<season_id>/players/<player_id>/
    GET /api/v1/{seasons/<season_id>,nights/<night_id>}/{fees,prizes}/
organisers' scripts:
    PUT /api/v1/{seasons/<season_id>,nights/<night_id>}/fees/
    GET /api/v1/{book,balances,cash}/
    POST /api/v1/book/
    DELETE /api/v1/book/<line_id>/
    PUT /api/v1/nights/<night_id>/format/
    POST /api/v1/matches/<match_id>/rules/corrections/
    POST /api/v1/players/<pk>/{anonymise,merge}/
    POST /api/v1/seasons/ /api/v1/seasons/<season_id>/adjustments/
    DELETE /api/v1/seasons/<season_id>/adjustments/<adjustment_id>/
    PATCH /api/v1/nights/<pk>/
staff:
    GET,POST /admin/ /admin/password_change/ /admin/players/<player_id>/link/
    POST /admin/logout/
    GET,POST /admin/computer/
    GET /admin/computer/trial/ /admin/settings/ /admin/results/name/
    GET,POST /admin/results/ /admin/matches/<match_id>/{counts,absent}/
    GET /admin/forecast/ /admin/players/links/ /admin/password_change/done/ /admin/seasons/<season_id>/rules/sheet/
    GET /admin/jsi18n/ /admin/seasons/<season_id>/site.html /admin/nights/<night_id>/news/{,print/}
    GET,POST /admin/^(?P<app_label>league)/$
    GET /admin/standings/ /admin/standings/<period>/{,race/,odds/,ratings/,nights/,nights/<night_id>/,calendar.ics}
    GET /admin/standings/<period>/tournaments/<tournament_id>/
    GET /admin/standings/<period>/players/<player_id>/{,sum/}
    GET /admin/matches/<match_id>/{,rules/,ledger/,score/,entries/<entry_id>/correct/}
    GET,POST /admin/matches/<match_id>/{seats,entries/<entry_id>/undo,recount,leave,time,void}/
    GET,POST /admin/matches/<match_id>/{join,substitute,swap,replay}/
    GET,POST /admin/matches/<match_id>/{grid,between/<which>}/ /admin/nights/<night_id>/{tick-list,poster,counts}/
    POST /admin/matches/<match_id>/{sheet-to-come,kept}/ /admin/nights/<night_id>/arrivals/
    GET /admin/players/roster.<extension> /admin/nights/<night_id>/attendance.<extension>
    POST /admin/matches/<match_id>/seats/<link_id>/replace/
    GET /admin/nights/<night_id>/{,wall/,seating/,score-sheets/,rules/sheet/}
    GET,POST /admin/nights/<night_id>/{door,players/<player_id>/leave,sittings/<number>/time,close,cards,open-table}/
    POST /admin/nights/<night_id>/{players/<player_id>/join,clock,cards/<number>/renew}/
    POST /admin/nights/<night_id>/draft/{,change/,discard/,start/}
    GET,POST /admin/league/{night,player}/{,add/,<object_id>/change/}
    GET,POST /admin/league/{night,player,season}/<object_id>/
    GET /admin/nights/<night_id>/tournament/{moves,order,bags}/
    GET,POST /admin/nights/<night_id>/tournament/{time,continue,sittings/<sitting_id>/take-back}/
    POST /admin/nights/<night_id>/tournament/{seat,start,let-stand,play-on,winner}/
    GET,POST /admin/nights/<night_id>/money/{,<player_id>/}
    GET /admin/seasons/<season_id>/awards/{,wall/,certificates/} /admin/standings/honours/
organisers:
    GET,POST /admin/seasons/<season_id>/{fees,book,book/add}/ /admin/nights/<night_id>/fees/
    GET /admin/seasons/<season_id>/{report/,report.<extension>,book.<extension>}
    GET,POST /admin/nights/<night_id>/tournament/ /admin/computer/stop/
    POST /admin/nights/<night_id>/tournament/remove/
    GET /admin/{accounts,history}/ /admin/seasons/<season_id>/{,export/<what>.<extension>}
    POST /admin/accounts/{invite,invitations/<invitation_id>/revoke,<user_id>}/
    GET,POST /admin/club/ /admin/seasons/<season_id>/{adjustments,members}/
    POST /admin/seasons/<season_id>/{publish,reopen}/
    GET,POST /admin/{backups,backups/restore,import,import/<key>}/ /admin/players/<player_id>/{merge,anonymise}/
    GET,POST /admin/imports/<import_id>/undo/
    GET,POST /admin/settings/how-we-play/ /admin/matches/<match_id>/rules/correct/
    GET,POST /admin/nights/<night_id>/{reopen,rules,move}/ /admin/seasons/<season_id>/{rules,close,next,points,plan}/
    GET,POST /admin/league/season/{,add/,<object_id>/change/}
    GET,POST /admin/league/{night,player,season}/<object_id>/delete/
nobody:
    GET /recover/<key>/ /reset/<key>/ /try/<key>/
    GET /admin/(?P<url>.*)$
"""


def expanded(pattern):
    """As a shell would: a{b,c} is ab and ac."""
    if not (choice := re.search(r"\{(.*?)\}", pattern)):
        return [pattern]
    return [each for part in choice[1].split(",") for each in expanded(pattern.replace(choice[0], part, 1))]


def allowed():
    table = {}
    for line in ALLOWED.strip().splitlines():
        if not line.startswith(" "):
            roles = set().union(*(GROUPS.get(name, {name}) for name in line.removesuffix(":").split(" + ")))
            continue
        methods, *patterns = line.split()
        for route in (route for pattern in patterns for route in expanded(pattern)):
            table.setdefault(route, set()).update((m, role) for m in methods.split(",") for role in roles)
    return table


@pytest.fixture(scope="module")
def furnished(django_db_setup, django_db_blocker, tmp_path_factory):
    """Made once for all the roles, since furnishing takes longer than most of these tests."""
    with django_db_blocker.unblock(), override_settings(DATA_DIR=tmp_path_factory.mktemp("data")), transaction.atomic():
        yield furnish(past_nights=1)
        transaction.set_rollback(True)


@pytest.fixture
def club(furnished, db, monkeypatch):
    monkeypatch.setattr(running_program, "controls", Controls("", print, print))
    monkeypatch.setattr(running_program, "offer_reset", print)
    return furnished


def client_for(role, club, users, **options):
    client = Client(headers={"X-Seat-Device": club["device"]} if role == "seat" else {}, **options)
    name = role.removesuffix("'s token")
    if role in GROUPS["staff"]:
        client.force_login(users.get(username=name))
    elif role in STAFF:
        client.defaults["HTTP_AUTHORIZATION"] = f"Token {api_token(name)}"
    elif "code" in role:
        own = TableCode.objects.filter(pk=club["code_id"])
        client.get((own if role == "code" else TableCode.objects.exclude(pk__in=own))[0].get_absolute_url())
    return client


def send(client, method, route, club):
    """Without lasting effect. The body has the ids that the night's buttons send."""
    ids = dict.fromkeys(["player", "picked", "with"], club["player_id"])
    form = ids | {"night": club["night_id"], "table": club["table_id"], "draft": club["draft_id"], "sitting": 1}
    path, cookies = address(route, club), client.cookies.copy()
    with transaction.atomic():
        if method == "POST" and not route.startswith("/api/"):
            answer = client.post(path, form)
        else:
            answer = client.generic(method, path, "{}", "application/json")
        transaction.set_rollback(True)
    client.cookies = type(client.cookies)(cookies)
    return answer


def is_let_in(answer):
    assert answer.status_code < 500
    shown_the_door = answer.get("Location", "").startswith("/admin/login/") or answer.get("Location") == "/t/"
    shown_the_door |= answer.request["PATH_INFO"] == "/admin/logout/" and answer.status_code == 302
    return answer.status_code not in (401, 403, 404, 405) and not shown_the_door


def test_every_route_is_listed():
    assert set(routes()) == set(allowed())


@pytest.mark.parametrize("role", sorted(EVERYONE))
def test_each_role_gets_in_exactly_where_it_is_allowed(club, role, django_user_model):
    api_token("organiser")
    client = client_for(role, club, django_user_model.objects)
    guessed = {link: "k" * 22 for link in ("code", "seat", "personal", "invitation", "door", "arrival") if link != role}
    found = {
        (route, "GET" if method == "HEAD" else method)
        for route in set(routes())
        for method in METHODS
        if is_let_in(send(client, method, route, club | guessed))
    }
    expected = {(route, method) for route, pairs in allowed().items() for method, who in pairs if who == role}
    assert {"let in": sorted(found - expected), "shut out": sorted(expected - found)} == {"let in": [], "shut out": []}


@pytest.mark.parametrize("role", ["organiser", "code", "personal", "invitation", "door"])
def test_nothing_is_changed_without_the_csrf_token(club, role, django_user_model):
    """A token or a seat's device secret is a header, which no other site can make a browser send."""
    api_token("organiser")
    client = client_for(role, club, django_user_model.objects, enforce_csrf_checks=True)
    changes = [(r, m) for r, pairs in allowed().items() for m, who in pairs if who == role and m in METHODS[2:6]]
    assert changes
    assert [change for change in changes if send(client, change[1], change[0], club).status_code != 403] == []
