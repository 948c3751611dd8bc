import pytest

from tables.charts import match_charts, thinned
from tests.club import WORKED, a_match, play


@pytest.mark.django_db
def test_the_worked_match_is_charted_from_its_start():
    assert match_charts(a_match()) == []
    stacks, pots = match_charts(play(a_match(), *WORKED))
    assert stacks.rows == [(0, (10, 10, 10)), (1, (9, 11, 8)), (2, (10, 9, 10))]
    assert pots.rows == [(0, [0, 0, 0, 0]), (1, [2, 0, 0, 0]), (2, [0, 1, 0, 0])]


def test_a_long_match_is_thinned_but_keeps_both_ends():
    points = thinned(10_001)
    assert (points[0], points[-1], len(points) <= 121) == (0, 10_000, True)
