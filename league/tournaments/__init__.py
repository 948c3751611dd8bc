"""Running a night as a tournament. Its order is worked out in `league.standings.stages`, since seasons count it."""
