"""How the club plays an ordinary night, which decides what the pages offer first."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q

from league.models import Club, Night, NightPlan, Season, Table
from league.seasons.current import club_today, current_season
from league.seasons.house_rules import set_season_rules
from league.seasons.managing import change_scoring
from league.seasons.starting import free_season_name, start_season
from tables.facts import fact
from tables.history import record_change
from tables.models import Match

_LATELY = 30  # tables; one odd night doesn't change a club's ways


class Habit(NamedTuple):
    one_match: bool  # a night, and not several sittings
    final_chips: bool  # are all that is written down, and not every round


def club_habit() -> Habit:
    """What it said when it was asked. A club that never was does as it has done lately."""
    club = Club.current()
    if club.one_match is not None:
        return Habit(club.one_match, bool(club.final_chips))
    ended = Q(night__date__lt=club_today()) & (Q(night__over=True) | Q(night__status=Night.Status.CLOSED))
    played = Table.objects.filter(ended, stage=None, match__dealt=False, match__status=Match.Status.FINISHED)
    lately = list(played.order_by("-night__date").values_list("sitting", "match__state_json__counted")[:_LATELY])
    if not lately:
        return Habit(one_match=False, final_chips=False)
    return Habit(all(sitting == 1 for sitting, _counted in lately), all(counted for _sitting, counted in lately))


def is_to_be_asked() -> bool:
    return Club.current().one_match is None and not Night.objects.exists()


@transaction.atomic
def set_habit(habit: Habit, chips: int, scheme: str, place_points: list[str], by: str) -> Season:
    """The chips and the points are the current season's. A club that has no season open gets one."""
    Club.objects.update_or_create(pk=1, defaults=habit._asdict())
    season = current_season()
    if not season or season.closed:
        season = start_season(free_season_name(), by, season.rules if season else None)
    if chips != season.rules.chips:
        set_season_rules(season.pk, season.rules.changed({"chips": chips}), by)
    if (scheme, place_points) != (season.scheme, season.place_points):
        season.scheme, season.place_points = scheme, place_points
        change_scoring(season, by)
    unseated = NightPlan.objects.filter(night__sittings=None, night__tables=None)
    if habit.one_match:
        unseated.exclude(sittings=1).update(sittings=1, minutes=0, version=F("version") + 1)
    else:
        unseated.filter(sittings=1).update(sittings=NightPlan().sittings, version=F("version") + 1)
    record_change(by, fact("habit_changed"))
    return season
