"""The awards, the honours board, and what of a season goes home in its file and its export."""

import datetime

import pytest
from django.urls import reverse

from league.pages.standings.site import season_site
from league.seasons.awards import awards_of
from league.seasons.calendar import describe_night, set_cancelled
from league.seasons.current import club_today
from league.seasons.managing import close_season, set_published
from league.seasons.members import MemberChange, set_members
from league.sheets.exporting import export_file
from tests.club import WORKED, a_counted_table, a_night, a_table, play, players, settle
from tests.league.tournaments.playing import a_tournament, count, knockout, seat_next

pytestmark = pytest.mark.django_db


def day(number):
    return datetime.date(2026, 10, number)


def given(season):
    season.refresh_from_db()
    return [(award.title, "".join(award.winners)) for award in awards_of(season)]


def a_cup(night, title, chips, **more):
    describe_night(night.pk, "ann", title=title)
    a_tournament(night, chips, knockout(), **more)
    seat_next(night)
    count(night, **chips)


def group(season, **groups):
    changes = {player: MemberChange(group=name) for name, names in groups.items() for player in players(*names)}
    set_members(season.pk, changes, "ann")


def test_every_award_in_order_ending_on_the_champion():
    a_counted_table(a_night(date=datetime.date(2026, 3, 1), name="Spring"), D=16, C=12, B=8, A=4)
    season = (first := a_night()).season
    play(a_table(first, *"ABC", rounds=2).match, *WORKED)
    settle()
    a_counted_table(a_night(season, day(9)), A=16, B=12, N=8, D=4)
    a_cup(a_night(season, day(16)), "Harvest Cup", {"B": 15, "A": 10, "D": 5})
    group(season, Upper="AC", Lower="BD")
    close_season(season.pk, "ann")
    assert given(season) == [
        ("Biggest pot", "C"),
        ("Most improved", "A"),
        ("Best attendance", "AB"),
        ("Most wins", "A"),
        ("Harvest Cup", "B"),
        ("Upper", "A"),
        ("Lower", "B"),
        ("Champion", "A"),
    ]
    assert awards_of(season)[1].detail == "Up 3 places since Spring"


def test_an_award_with_no_data_is_left_out_and_everyone_who_shares_one_has_a_certificate(admin_client):
    season = (night := a_night()).season
    assert given(season) == []
    a_counted_table(night, A=12, B=12, C=6)
    assert given(season) == [("Best attendance", "ABC"), ("Most wins", "AB")]
    close_season(season.pk, "ann")
    assert given(season)[-1] == ("Joint champions", "AB")
    assert admin_client.get(reverse("awards-certificates", args=[season.pk])).text.count('class="certificate"') == 7


def test_a_play_off_makes_the_champion_and_is_no_cup_besides():
    season = (night := a_night()).season
    a_counted_table(night, A=15, B=10, C=5)
    a_cup(a_night(season, day(9)), "Play-off", {"C": 15, "A": 10, "B": 5}, decides_title=True)
    assert given(season)[-2:] == [("Most wins", "AC"), ("Champion", "C")]


def test_the_honours_board_is_public_where_the_season_is(admin_client, client):
    private, public = a_night(date=day(1), name="Private"), a_night(name="Public")
    a_counted_table(private, Secret=15, B=10, C=5)
    a_cup(public, "Harvest Cup", {"Winner": 15, "B": 10, "C": 5})
    close_season(private.season_id, "ann")
    assert client.get(reverse("public:honours")).status_code == 404
    set_published(public.season, True, "ann")
    for shown in (client.get(reverse("public:honours")).text, season_site(public.season).decode()):
        board = shown.partition('id="honours"')[2]
        assert "Harvest Cup" in board and "Winner" in board and "Secret" not in shown
    assert "Secret" in admin_client.get(reverse("standings:honours")).text


def test_the_season_file_has_the_odds_and_the_cancelled_nights():
    today, week = club_today(), datetime.timedelta(weeks=1)
    season = (played := a_night(date=today - 2 * week)).season
    a_counted_table(played, A=15, B=10, C=5)
    a_night(season, today + 2 * week)
    for date, why in ((today - week, "Snow"), (today + week, "Hall booked")):
        describe_night((night := a_night(season, date)).pk, "ann", note=why)
        set_cancelled(night.pk, True, "ann")
    file = season_site(season).decode()
    assert "Chance of the title" in file and "simulating the 1 night" in file
    assert "Snow" in file and "Hall booked" in file and file.count("Cancelled") == 2


def test_the_standings_export_adds_groups_after_its_columns():
    season = (night := a_night()).season
    a_counted_table(night, A=15, B=10, C=5)
    plain = export_file(season, "standings", "csv").decode("utf-8-sig").split()
    assert plain[0] == "rank,player,points,matches,wins,net_chips"
    group(season, Lower="BC")
    added = [",group,group_rank", ",,", ",Lower,1", ",Lower,2"]
    assert export_file(season, "standings", "csv").decode("utf-8-sig").split() == list(map(str.__add__, plain, added))
