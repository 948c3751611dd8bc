import pytest
from django.urls import reverse

from league.models import Player
from league.nights.attendance import check_in, check_out, reply
from league.nights.room import Room
from league.players.roster import add_player
from tables import matches
from tests.club import a_table, audit_problems, players, settle
from tests.league.nights.steps import arrive, here, start

NAMES = ["Mary Kay", "Martin Fox", "Zoë O'Neil", "Ann", "Anna", "王小明"]


@pytest.fixture
def door(night, helper_client):
    players(*NAMES)
    return lambda **data: helper_client.post(reverse("night-door", args=[night.pk]), data)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("mary", 0), ("ma k", 0), ("FOX", 1), ("zoe", 2), ("oneil", 2), ("ann", 3), ("anna", 4), ("小明", 5)],
)
def test_a_few_letters_check_a_player_in(night, door, typed, meant):
    assert "is checked in" in door(name=typed).text
    assert here(night) == [NAMES[meant]]


def test_letters_that_fit_two_people_ask_which_until_one_is_here(night, door):
    assert "Which one?" in door(name="mar").text
    assert here(night) == []
    door(name="mary")
    door(name="mar")
    assert here(night) == ["Martin Fox", "Mary Kay"]


def test_suggestions_check_nobody_in(night, door, helper_client):
    assert "Mary Kay" in helper_client.get(reverse("night-door", args=[night.pk]), {"name": "mary"}).text
    assert here(night) == []


def test_a_newcomer_with_a_name_close_to_a_members_is_warned_of_and_added_only_on_request(night, door):
    answer = door(name="Martin Foxx").text
    assert "close to a name" in answer
    assert "> Martin Fox </button>" in " ".join(answer.split())
    assert Player.objects.count() == len(NAMES)
    door(name="Martin Foxx", new="")
    assert here(night) == ["Martin Foxx"]


def test_namesakes_are_told_apart_and_never_guessed_between(night, door):
    door(name="Ann", new="", tag="junior")
    assert here(night) == ["Ann (junior)"]
    assert "Which one?" in door(name="ann").text
    assert here(night) == ["Ann (junior)"]


@pytest.mark.parametrize(("typed", "cause"), [("a\x00b", "control character"), ("x" * 81, "80 char"), (" ", "empty")])
def test_a_name_that_cannot_be_stored_is_refused_with_its_cause(door, typed, cause):
    answer = door(name=typed, new="")
    assert (answer.status_code, cause in answer.text) == (400, True)
    assert Player.objects.count() == len(NAMES)


def test_markup_in_a_name_stays_text(door):
    assert "<script>" not in door(name='"><script>x</script>').text + door(name="<script>", new="").text


@pytest.mark.parametrize("player", ["", "x", "-1", "9" * 30, "²", "999"])
def test_an_unknown_player_is_not_found(door, player):
    assert door(player=player).status_code == 404


def test_replies_show_until_people_check_in(night):
    yes, no = players("Yes", "No")
    reply(night.pk, yes, True)
    reply(night.pk, no, False)
    assert (Room(night).expected, Room(night).declined, here(night)) == ([yes], [no], [])
    check_in(night.pk, yes)
    assert Room(night).expected == []


def test_sitting_at_a_table_counts_as_checking_in(night):
    a_table(night, "A", "B", "C")
    check_out(night.pk, *players("B"))
    assert here(night) == ["A", "C"]


def test_someone_who_leaves_their_match_has_gone_until_they_check_in_again(night):
    arrive(night, "ABCD")
    table = a_table(night, *"ABCD")
    matches.leave(table.match_id, 1, "ann")
    assert here(night) == ["A", "C", "D"]
    arrive(night, "B")
    assert here(night) == ["A", "B", "C", "D"]


@pytest.mark.parametrize(("when", "seated", "chips"), [("now", "BCD", 30), ("after", "ABCD", 40), ("E", "BCDE", 40)])
def test_a_player_leaves_now_or_later_or_is_replaced(night, helper_client, when, seated, chips):
    leaver, *_ = arrive(night, "ABCD")
    start(night)
    (spare,) = arrive(night, "E")
    helper_client.post(reverse("night-leave", args=[night.pk, leaver.pk]), {"when": spare.pk if when == "E" else when})
    room = Room(night)
    assert "".join(sorted(player.name for player in room.seated)) == seated
    assert sum(room.playing[0].match.state.chips) == chips
    assert here(night) == list("BCDE")
    settle()
    assert audit_problems() == []


def test_a_latecomer_is_offered_the_smallest_table(night, helper_client):
    arrive(night, "ABCDEFG")
    start(night)
    late = add_player("Late", "ann")
    check_in(night.pk, late)
    table = helper_client.get(night.get_absolute_url()).context["table_with_room"]
    helper_client.post(reverse("night-join", args=[night.pk, late.pk]), {"table": table.pk})
    place = Room(night).seated[late]
    assert (place.table.number, place.seat) == (2, 3)
    assert helper_client.get(night.get_absolute_url()).context["waiting"] == []
