"""The roster, and the law that a merge gives what one player would have given."""

from league.models import Participation
from league.nights import attendance, reseating
from league.players import roster
from league.players.anonymising import anonymise_player
from league.players.merging import merge_players
from league.players.practice import open_practice
from league.seasons.members import MemberChange, guests_of, set_members
from league.seasons.merge_effects import merge_effects
from tests.life.actions.tables import correct_a_result
from tests.life.club import BY, action


@action
def add_players(club):
    club.attempt(roster.add_players, f"{club.new_name()}\n{club.player().name}", BY)


@action
def edit_a_player(club):
    club.attempt(roster.edit_player, club.player().pk, BY, name=club.new_name(), retired=club.chance(0.2))
    club.attempt(roster.renew_link, club.player(), BY)


@action
def anonymise(club):
    ranks = sorted(row[0] for rows in club.shown()["standings"].values() for row in rows)
    club.attempt(anonymise_player, club.player().pk, BY)
    assert sorted(row[0] for rows in club.shown()["standings"].values() for row in rows) == ranks


@action
def practise(club):
    before = club.shown()
    club.attempt(open_practice, club.player().pk, club.season.rules, ["simple", "simple"])
    assert club.shown() == before


@action
def merge_any_two(club):
    one, other = club.player(), club.player()
    was_here = bool({one, other} & {*club.room.present})
    club.attempt(merge_effects, one, other)
    club.attempt(merge_players, one.pk, other.pk, BY)
    assert (other in club.room.present) == was_here


@action
def merge_into_a_new_record(club):
    """Only an id changes, so nothing else may: not now, and not after a correction."""
    player = club.pick(club.room.places)

    def renumber():
        kept = roster.add_player("Kept", BY)
        merge_players(player.pk, kept.pk, BY)
        roster.rename_player(kept.pk, player.name, player.tag, BY)

    def seen():
        return club.shown(), [each.label for each in club.room.present]

    assert club.would(renumber, seen) == seen()
    assert club.would(lambda: (renumber(), correct_a_result(club))) == club.would(lambda: correct_a_result(club))
    renumber()


@action
def merge_a_second_record_back(club):
    """One of a player's matches went down to a second record, who checked in, and may have been taken for a guest."""
    sat = club.pick(Participation.objects.filter(table__night=club.night_id, table__match__status="finished"))
    player, before, guests = sat.player, club.shown(), guests_of(club.season.pk)
    with club.aside():
        second = roster.add_player("Second record", BY)
        club.attempt(attendance.check_in, club.night_id, second)
        club.attempt(reseating.swap_player, sat.table, sat.seat.number, second, BY, "Misheard")
        if player.participations.filter(table__night=club.night_id).exists():
            club.attempt(set_members, club.season.pk, {second: MemberChange(guest=True)}, BY)
        was_here = bool({second, player} & {*club.room.present})  # not if that seat had left its match
        club.attempt(merge_players, second.pk, player.pk, BY)
        assert (club.shown(), guests_of(club.season.pk)) == (before, guests)
        assert (player in club.room.present) == was_here
