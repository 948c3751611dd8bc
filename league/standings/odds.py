"""Each player's chance of the title, if the planned nights are played."""

import uuid
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Count, Max, Q
from django.utils import timezone

from league.models import Night, Participation, Programme, Season, Tournament
from league.names import sort_key
from league.standings.outcomes import player_labels, read_decisions, read_outcomes, until_results_change
from league.standings.prospects import Coming, Prospects
from league.standings.rows import season_scope, season_standings
from league.standings.titles import play_off_winners, titles_in
from tables.models import Match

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


@until_results_change
def title_odds(season_id: int) -> Odds:
    season = Season.objects.get(pk=season_id)
    scope, rows = season_scope(season), season_standings(season)
    prospects = Prospects(read_outcomes(scope.tables), scope.scoring, read_decisions(season_id), season.rules.chips)
    winners = [row.player_id for row in play_off_winners(season, rows)]
    decided = bool(winners) or season.closed
    prospects.coming = [] if decided else list(_coming(season, prospects))
    if prospects.tallies and prospects.coming:
        certain = prospects.certainties()
        shares = chances_of(prospects, certain)
    else:
        winners = winners or [each.player for each in prospects.standings if each.rank == 1]
        shares = {player: (player in winners) / len(winners) for player in prospects.tallies}
        certain = {player: player in winners for player in shares} if decided else {}
    labels, ranks = player_labels(), {each.player: each.rank for each in prospects.standings}
    chances = [Chance(labels[player], player, share, certain.get(player)) for player, share in shares.items()]
    chances.sort(key=lambda each: (-each.chance, ranks[each.player_id], sort_key(each.player)))
    most = max((night.most_matches for night in prospects.coming), default=0)
    return Odds(chances, len(prospects.coming), most, any(each.decides_title for each in prospects.coming), decided)


def chances_of(prospects: Prospects, certain: dict[int, bool]) -> dict[int, float]:
    """They add up to 1, and only what is certain is 0 or 1."""
    from league.standings.simulation import title_shares  # noqa: PLC0415  (NumPy is slow to load, and large)

    shares = title_shares(prospects)
    own = {player: 0 if certain.get(player) is False else shares[player] + _NEVER_SEEN for player in prospects.tallies}
    total = sum(own.values())
    return {player: share / total for player, share in own.items()}


def _coming(season: Season, prospects: Prospects) -> Iterator[Coming]:
    """What is left of the open nights. One that is past, unplayed and overtaken by a later one will never be held."""
    counting = Q(tables__match__status__in=[Match.Status.PLAYING, Match.Status.FINISHED])
    playing = Count("tables", filter=Q(tables__match__status=Match.Status.PLAYING))
    nights = list(
        season.nights.annotate(last=Max("tables__sitting", filter=counting), playing=playing).order_by("date")
    )
    latest = max((at for at, night in enumerate(nights) if night.last), default=0)
    formats = {each.night_id: each.format for each in Tournament.objects.filter(night__season=season)}
    programmes = Programme.objects.filter(night__season=season).annotate(seated=Count("night__sittings"))
    planned = {each.night_id: each for each in programmes}
    finished = {title.night.pk for title in titles_in((season.pk,))}
    for at, night in enumerate(nights):
        form, programme = formats.get(night.pk), planned.get(night.pk)
        if night.status != Night.Status.OPEN or night.pk in finished:
            continue
        if at < latest and not night.playing and not (form and night.last) and night.date < timezone.localdate():
            continue
        most = max(prospects.most_matches, programme.sittings if programme else 0)
        sittings: list[frozenset[int] | None] = [None] * (1 if form else prospects.usual_matches)
        if night.last:
            more = programme.sittings - night.last if programme and programme.seated else 0
            sittings = _under_way(night, more, bool(form), bool(form and form.decides_title))
        if sittings and (night.weight or (form and form.decides_title)):
            coming = Coming(night.pk, sittings, max(most, len(sittings)), Fraction(night.weight), night.rules.chips)
            if form:
                seats = form.stages[0].players if form.seeding else None
                coming = coming._replace(most_matches=1, tournament=True, decides_title=form.decides_title, seats=seats)
            yield coming


def _under_way(night: Night, more: int, tournament: bool, play_off: bool) -> list[frozenset[int] | None]:
    """Who is in each sitting that has yet to count."""
    seats = Participation.objects.filter(table__night=night).exclude(table__match__status=Match.Status.VOID)
    rows = list(seats.values_list("player", "table__sitting", "table__stage", "seat__place"))
    everyone = frozenset(row[0] for row in rows)
    if play_off:
        reached = max((stage or 0 for _player, _sitting, stage, _place in rows), default=0)
        return [frozenset(player for player, _sitting, stage, _place in rows if stage == reached)]
    if tournament:
        return [everyone]
    playing = defaultdict(set)
    for player, sitting, _stage, place in rows:
        if not place:
            playing[sitting].add(player)
    return [*map(frozenset, playing.values()), *[everyone] * more]
