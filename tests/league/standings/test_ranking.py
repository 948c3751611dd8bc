import datetime
from fractions import Fraction

import pytest

from league.standings.points import Finish, NightKey, Outcome, Scheme, Scoring, score_match, two_decimals
from league.standings.ranking import rank_players, running_points

NET = Scoring(Scheme.NET_CHIPS)


def match(night, *finishes):
    key = NightKey(datetime.date(2026, 1, night), night)
    return Outcome(0, key, 1, 1, [Finish(*finish) for finish in finishes])


def placed(*places):
    return match(1, *((player, place, 0) for player, place in enumerate(places)))


def points(outcome, scoring):
    return [score.points for score in score_match(outcome, scoring)]


def table(outcomes, scoring):
    return {standing.player: standing for standing in rank_players(outcomes, scoring)}


def by_place(*values, **more):
    return Scoring(Scheme.BY_PLACE, tuple(map(Fraction, values)), **more)


def test_the_worked_match_gives_its_two_winners_seven_and_a_half():
    assert points(placed(1, 3, 1), Scoring()) == [7.5, 0, 7.5]


@pytest.mark.parametrize("places", [(1, 2, 3), (1, 2, 2, 4), (1, 1, 1, 1, 1), (1, 2, 3, 4, 5, 6, 6, 6)])
def test_opponents_beaten_averages_five_at_any_table(places):
    assert sum(points(placed(*places), Scoring())) == 5 * len(places)


def test_tied_players_share_the_mean_of_the_places_they_cover_even_past_the_list():
    assert points(placed(1, 1, 3, 4, 4, 4), by_place(7, 5, 3, 1)) == [6, 6, 3, *[Fraction(1, 3)] * 3]


def test_net_chips_are_the_points_and_history_without_chips_earns_none():
    assert points(match(1, (1, 1, 4), (2, 2, -6), (3, 3, None)), NET) == [4, -6, 0]


def test_people_are_placed_among_themselves_and_bots_never_score():
    standings = table([match(1, (1, 2, 0), (2, 4, -5))], Scoring())  # bots came first and third
    assert {player: tuple(row.tally.merit) for player, row in standings.items()} == {1: (10, 1, 0), 2: (0, 0, -5)}


def test_one_person_among_bots_has_not_played_a_night():
    assert table([match(1, (1, 1, 9))], Scoring(attendance=Fraction(2))) == {}


def test_points_that_differ_but_display_alike_are_not_tied():
    standings = table([placed(1, 2, 3)], by_place(2, "1.004", "1.001"))
    assert two_decimals(standings[1].tally.merit.points) == two_decimals(standings[2].tally.merit.points)
    assert (standings[1].rank, standings[2].rank) == (2, 3)


def test_sums_that_would_differ_as_floats_are_tied():
    assert 0.1 + 0.2 != 0.3
    nights = [match(1, (9, 1, 0), (2, 2, 0), (1, 3, 0)), match(2, (9, 1, 0), (8, 2, 0), (7, 3, 0), (1, 4, 0))]
    standings = table(nights, by_place(1, "0.3", "0.2", "0.1"))
    assert standings[1].rank == standings[2].rank


def test_rank_goes_by_points_then_wins_then_net_chips_and_equals_share_it():
    nights = [match(1, (1, 1, 0), (2, 2, 5), (3, 3, 1), (4, 4, 1), (5, 5, 0), (6, 6, 9))]
    standings = rank_players(nights, by_place(1, 1, 1, 1, 1))
    assert [(row.player, row.rank) for row in standings] == [(1, 1), (2, 2), (3, 3), (4, 3), (5, 5), (6, 6)]


def test_best_nights_drops_whole_nights_and_takes_nothing_from_someone_who_missed_some():
    nights = [
        match(1, (1, 1, 9), (2, 2, -9)),
        match(1, (1, 2, -8), (3, 1, 8)),
        match(2, (1, 1, 2), (3, 2, -2)),
        match(3, (1, 1, 3), (2, 2, -3)),
    ]
    standings = table(nights, Scoring(Scheme.NET_CHIPS, attendance=Fraction(1), best_nights=2))
    assert tuple(standings[1].tally.merit) == (2 + 3 + 3, 2, 5)
    assert [night.id for night in standings[1].tally.dropped] == [1]
    assert standings[2].tally.merit.points == -9 - 3 + 2
    assert not standings[2].tally.dropped


def test_of_two_nights_with_equal_points_the_one_with_a_win_is_kept():
    nights = [match(1, (1, 2, 3), (2, 1, 4)), match(2, (1, 1, 3), (2, 2, 0))]
    assert table(nights, Scoring(Scheme.NET_CHIPS, best_nights=1))[1].tally.merit.wins == 1


def test_movement_is_since_the_night_before_and_a_newcomer_has_none():
    nights = [match(2, (3, 1, 9), (4, 2, -9)), match(1, (1, 1, 2), (2, 2, 0), (3, 3, -2))]
    assert {player: row.movement for player, row in table(nights, NET).items()} == {3: 2, 1: -1, 2: -1, 4: None}


def test_running_points_are_the_standings_after_each_night():
    scoring = Scoring(Scheme.NET_CHIPS, attendance=Fraction(1, 2), best_nights=2)
    nights = [match(day, (1, 1, net), (2, 2, -net)) for day, net in enumerate([4, 1, 6, 2], 1)]
    running = [total for _, total in running_points(table(nights, scoring)[1].tally, scoring)]
    assert running == [table(nights[:count], scoring)[1].tally.merit.points for count in range(1, 5)]


@pytest.mark.parametrize(("exact", "shown"), [("1/8", "0.13"), ("-1/8", "-0.13"), ("-1/1000", "0.00"), ("5", "5.00")])
def test_points_are_shown_to_two_decimals(exact, shown):
    assert str(two_decimals(Fraction(exact))) == shown
