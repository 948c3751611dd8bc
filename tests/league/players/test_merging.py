import pytest
from django.urls import reverse

from engine.errors import Conflict
from league.models import Player
from league.players.merging import merge_players
from league.players.roster import rename_player
from league.sheets.importing import import_results
from league.sheets.planning import read_file
from league.standings.rows import season_standings
from tables.models import Change, Seat
from tests.club import a_counted_table, a_night, a_table, players

pytestmark = pytest.mark.django_db


@pytest.fixture
def night():
    night = a_night()
    a_counted_table(night, Annie=15, Bo=10, Cy=5)
    a_counted_table(night, Anne=15, Bo=10, Cy=5)
    return night


def test_a_merge_is_previewed_then_joins_the_results_and_remembers_the_spelling(night, admin_client):
    annie, anne = players("Annie", "Anne")
    url = reverse("player-merge", args=[annie.pk])
    assert "Anne will have all 2 matches" in admin_client.post(url, {"kept": anne.pk}).text
    assert len(season_standings(night.season)) == 4
    admin_client.post(url, {"kept": anne.pk, "confirmed": anne.pk})
    assert season_standings(night.season)[0][:4] == (1, "Anne", 20, 2)
    assert not Seat.objects.filter(label="Annie").exists()
    import_results(read_file(b"date,player,chips\n2026-10-09,ANNIE,9\n,Bo,9\n,Cy,9", None), "Autumn", "ann")
    assert (anne.participations.count(), Player.objects.count()) == (3, 3)


def test_two_who_sat_at_one_table_are_two_people(night):
    with pytest.raises(Conflict, match=r"Bo and Cy both sat at one table \(Friday 2 October 2026, Table 1"):
        merge_players(*(player.pk for player in players("Bo", "Cy")), "ann")


def test_two_who_are_both_playing_are_not_merged(night):
    a_table(night, "Annie", "Bo", "Cy"), a_table(night, "Anne", "Di", "Ed")
    with pytest.raises(Conflict, match="both playing"):
        merge_players(*(player.pk for player in players("Annie", "Anne")), "ann")


def test_anonymising_leaves_every_result_and_no_name_old_or_new(night, admin_client):
    [annie] = players("Annie")
    Player.objects.filter(pk=annie.pk).update(contact="555-0100")
    rename_player(annie.pk, "Annie O’Hara", "", "ann")
    rename_player(annie.pk, "Nan Hara", "", "ann")
    before = {row.player_id: (row.rank, row.points) for row in season_standings(night.season)}
    admin_client.post(reverse("player-anonymise", args=[annie.pk]))
    assert {row.player_id: (row.rank, row.points) for row in season_standings(night.season)} == before
    stored = str([list(model.objects.values()) for model in (Player, Seat, Change, annie.aliases.model)]).lower()
    assert [trace for trace in ("annie", "hara", "555-0100", annie.link_key.lower()) if trace in stored] == []
