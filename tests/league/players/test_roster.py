import pytest

from engine.errors import Refusal
from league.models import Player
from league.players.lookup import find_player
from league.players.roster import add_player, add_players
from tables.models import Change
from tests.club import a_night, a_table, players

pytestmark = pytest.mark.django_db


def test_a_pasted_list_adds_only_those_who_are_new():
    add_player("Zoë Marsh", "ann")
    added, known = add_players("zoë  marsh\r\n\n Kofi Adu\nKOFI ADU\n", "ann")
    assert ([player.name for player in added], known) == (["Kofi Adu"], ["zoë marsh", "KOFI ADU"])


def test_one_bad_line_is_named_and_nobody_is_added():
    with pytest.raises(Refusal, match="Line 2: A name can have 80"):
        add_players("Kofi\n" + "x" * 81, "ann")
    assert not Player.objects.exists()


def test_a_player_is_found_by_a_part_that_only_they_have():
    club = players("Tom", "Tom Reed", "Tom Read")
    assert [find_player(typed, club).name for typed in ("tom", "reed")] == ["Tom", "Tom Reed"]
    with pytest.raises(Refusal, match="could be Tom Reed, Tom Read"):
        find_player("tom re", club)


def test_renaming_in_the_admin_relabels_seats_and_goes_into_the_history(admin_client):
    match = a_table(a_night(), *"ABC").match
    url = f"/admin/league/player/{players('A')[0].pk}/change/"
    assert "how to tell the two apart" in admin_client.post(url, {"name": "b"}).text
    admin_client.post(url, {"name": "B", "tag": "senior"})
    assert match.labels == ["B (senior)", "B", "C"]
    assert "Renamed A to B (senior)" in [change.what for change in Change.objects.filter(by="admin")]


def test_a_tag_is_refused_past_its_limit():
    with pytest.raises(Refusal, match="40 characters at most"):
        add_player("Tom", "ann", "x" * 41)
