"""Each player's chance of the title, if the planned nights are played."""

import uuid
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Count, F, Max, Q, Subquery, Sum
from django.utils import timezone
from django.utils.translation import get_language

from league.formats import Kind
from league.models import Night, NightPlan, Participation, Season, Table, Tournament
from league.names import sort_key
from league.standings.outcomes import player_labels, read_decisions, read_outcomes, until_results_change
from league.standings.rows import season_scope, season_standings
from league.standings.stages import Progress
from league.standings.title_race import Coming, CupSoFar, TitleRace
from league.standings.titles import play_off_winners
from league.standings.tournaments import read_progress
from tables.models import Change, Match, Revision
from tables.this_club import this_club

_NEVER_SEEN = 1e-5  # the chance given to what is possible, but happened in no playing


class Chance(NamedTuple):
    player: str
    player_id: int
    chance: float
    certain: bool | None  # that they have won, or that they can't


@dataclass(frozen=True)
class Odds:
    chances: list[Chance]  # the best first
    nights: int = 0  # to come
    most_matches: int = 0  # in a night; nothing is certain if there are more
    play_off: bool = False
    decided: bool = False
    key: str = field(default_factory=lambda: uuid.uuid4().hex)  # for caching what is rendered from them


def title_odds(season_id: int) -> Odds:
    """They rest on more than results: on the rules, the tables that are playing, the sittings planned and the date."""
    plans = NightPlan.objects.filter(night__season=season_id).values("night__season")
    in_a_cup = Match.objects.filter(status=Match.Status.PLAYING, table__stage__isnull=False)
    grounds = Season.objects.values_list(
        Subquery(Revision.objects.values("token")[:1]),
        Subquery(Change.objects.values("pk")[:1]),
        Subquery(Table.objects.order_by("-pk").values("pk")[:1]),
        Subquery(in_a_cup.order_by("-changed_at").values("changed_at")[:1]),
        Subquery(plans.annotate(moves=Sum(F("version") + 1)).values("moves")),
    )
    return _on_these_grounds(
        season_id, this_club().key, grounds.get(pk=season_id), timezone.localdate(), get_language()
    )


@lru_cache(maxsize=32)
def _on_these_grounds(season_id: int, *_grounds: object) -> Odds:
    """Most changes leave what is to come as it was, and so cost no new simulation."""
    season = Season.objects.get(pk=season_id)
    return _odds(season_id, tuple(_coming(season, _race_so_far(season_id))), season.rules.chips)


@until_results_change
def _race_so_far(season_id: int) -> TitleRace:
    season = Season.objects.get(pk=season_id)
    scope = season_scope(season)
    return TitleRace(read_outcomes(scope.tables), scope.scoring, read_decisions(season_id), season.rules.chips)


@until_results_change
def _odds(season_id: int, coming: tuple[Coming, ...], chips: int) -> Odds:
    season, race = Season.objects.get(pk=season_id), copy(_race_so_far(season_id))
    winners = [row.player_id for row in play_off_winners(season, season_standings(season))]
    decided = bool(winners) or season.closed
    race.coming, race.chips = [] if decided else list(coming), chips
    if race.tallies and race.coming:
        certain = race.certainties()
        shares = chances_of(race, certain)
    else:
        winners = winners or [each.player for each in race.standings if each.rank == 1]
        shares = {player: (player in winners) / len(winners) for player in (*race.tallies, *winners)}
        certain = {player: player in winners for player in shares} if decided else {}
    labels, ranks = player_labels(), {each.player: each.rank for each in race.standings}
    chances = [Chance(labels[player], player, share, certain.get(player)) for player, share in shares.items()]
    chances.sort(key=lambda each: (-each.chance, ranks.get(each.player_id, len(ranks) + 1), sort_key(each.player)))
    most = max((night.most_matches for night in race.coming), default=0)
    return Odds(chances, len(race.coming), most, any(each.decides_title for each in race.coming), decided)


def chances_of(race: TitleRace, certain: dict[int, bool]) -> dict[int, float]:
    """They add up to 1, and only what is certain is 0 or 1."""
    from league.standings.simulation import title_shares  # noqa: PLC0415  (NumPy is slow to load, and large)

    shares = title_shares(race)
    own = {player: 0 if certain.get(player) is False else shares[player] + _NEVER_SEEN for player in race.contenders}
    total = sum(own.values())
    return {player: share / total for player, share in own.items()}


def _coming(season: Season, race: TitleRace) -> Iterator[Coming]:
    """What is left of the open nights. One that is past, unplayed and overtaken by a later one will never be held."""
    counting = Q(tables__match__status__in=[Match.Status.PLAYING, Match.Status.FINISHED])
    playing = Count("tables", filter=Q(tables__match__status=Match.Status.PLAYING))
    nights = list(
        season.nights.annotate(last=Max("tables__sitting", filter=counting), playing=playing).order_by("date")
    )
    latest = max((at for at, night in enumerate(nights) if night.last), default=0)
    cups = read_progress(list(Tournament.objects.filter(night__season=season).select_related("night")))
    cup_at = {night.pk: tournament for tournament in cups for night in tournament.evenings}
    plans = NightPlan.objects.filter(night__season=season).annotate(seated=Count("night__sittings"))
    planned = {each.night_id: each for each in plans}
    for at, night in enumerate(nights):
        tournament, plan = cup_at.get(night.pk), planned.get(night.pk)
        begun = tournament and cups[tournament].tables
        if night.status != Night.Status.OPEN:
            continue
        if at < latest and not night.playing and not begun and night.date < timezone.localdate():
            continue
        if tournament:
            progress = cups[tournament]
            if (
                night == tournament.evenings[-1]
                and not progress.finished
                and (night.weight or progress.format.decides_title)
            ):
                yield _coming_cup(night, tournament, progress)
            continue
        most = max(race.most_matches, plan.sittings if plan else 0)
        sittings: list[frozenset[int] | None] = [None] * race.usual_matches
        if night.last:
            more = plan.sittings - night.last if plan and plan.seated and not night.over else 0
            sittings = _under_way(night, more)
        if sittings and night.weight:
            yield Coming(night.pk, tuple(sittings), max(most, len(sittings)), Fraction(night.weight), night.rules.chips)


def _under_way(night: Night, more: int) -> list[frozenset[int] | None]:
    """Who is in each sitting that has yet to count."""
    seats = Participation.objects.filter(table__night=night).exclude(table__match__status=Match.Status.VOID)
    rows = list(seats.order_by("table__sitting").values_list("player", "table__sitting", "seat__place"))
    playing = defaultdict(set)
    for player, sitting, place in rows:
        if not place:
            playing[sitting].add(player)
    return [*map(frozenset, playing.values()), *[frozenset(row[0] for row in rows)] * more]


def _coming_cup(night: Night, tournament: Tournament, progress: Progress) -> Coming:
    """`night` is its last evening so far. Once that has begun, those who have played are taken to be there."""
    format, here = progress.format, any(table.night == night.pk for table in progress.tables)
    cup = _cup_so_far(progress, [each for each in tournament.evenings[:-1] if each.weight]) if progress.tables else None
    return Coming(
        night.pk,
        (frozenset(cup.order) if cup and here else None,),
        most_matches=1,
        weight=Fraction(night.weight),
        chips=night.rules.chips,
        tournament=True,
        decides_title=format.decides_title,
        seats=format.stages[0].players if format.seeding else None,
        cup=cup,
    )


def _cup_so_far(progress: Progress, earlier: list[Night]) -> CupSoFar:
    step = progress.upcoming if progress.upcoming and not progress.missing else progress.current
    assert step
    stage, still_in, seats = progress.format.stages[step.stage], progress.seated_in(step.stage), None
    if not still_in:
        still_in, seats = set(progress.entitled_to(step.stage)), stage.players
    elif stage.kind == Kind.FREEZE_OUT:
        # A table that is playing has no result yet, so its stacks are no ground for the odds.
        still_in = {*progress.stacks, *(player for table in progress.missing for player in table.players)}
    sat = {(player, table.night) for table in progress.tables if table.counts for player in table.players}
    is_open, order = progress.format.admits_latecomers(*step), list(progress.order)
    if seats is None:  # no cut goes by the order of those who are still in, so a round that changes it changes nothing
        order.sort(key=lambda player: (0, player) if is_open or player in still_in else (1, 0))
    evenings = tuple(sum((player, night.pk) in sat for night in earlier) for player in order)
    return CupSoFar(tuple(order), None if is_open else frozenset(still_in), seats, evenings)
