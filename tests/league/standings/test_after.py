import datetime

import pytest

from league.sheets.importing import import_results
from league.sheets.planning import read_file
from league.standings.rows import season_scope, standings_of
from tests.club import SAMPLES

DAY = datetime.timedelta(days=1)


@pytest.mark.parametrize("scoring", [{}, {"best_nights": 2, "attendance_points": 1}, {"scheme": "net_chips"}])
def test_every_date_gives_what_its_own_reading_would_and_none_reads_the_results_again(
    db, scoring, django_assert_num_queries
):
    season = import_results(read_file((SAMPLES / "season.csv").read_bytes(), None), "Long", "ann")[0]
    vars(season).update(scoring)
    dates = sorted(night.date + step * DAY for night in season.nights.all() for step in (-1, 0))
    standings_of(season_scope(season, dates[0]))
    for date in dates:
        with django_assert_num_queries(1):  # the version of the results
            shared = standings_of(season_scope(season, date)).rows
        assert shared == standings_of(season_scope(season, date)._replace(first=dates[0])).rows
    assert len(shared) > 10
