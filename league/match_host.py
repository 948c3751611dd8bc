"""What a match needs to know because it is a table at a night. See `tables.host`."""

from django.db.models import Exists, OuterRef, Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext as _

from league.models import Participation, Table
from league.nights.room import Room
from league.tournaments.room import TournamentRoom
from tables.host import Link, MatchLinks
from tables.models import Match


def links_of(match: Match) -> MatchLinks:
    table = Table.objects.select_related("night").filter(match=match).first()
    if not table:
        return MatchLinks()
    counts = match.status != Match.Status.VOID
    in_play = counts and not match.state.play_over
    offers = [
        (in_play and not match.dealt, _("Didn't play"), "match-absent"),
        (in_play and not match.dealt, _("Someone arrives"), "match-join"),
        (in_play, _("Someone takes over"), "match-substitute"),
        (counts, _("A name is wrong"), "match-swap"),
        (not table.replaced, _("Void and replay") if counts else _("Replay"), "match-replay"),
    ]
    return MatchLinks(
        Link(str(table.night), table.night.get_absolute_url()),
        [
            Link(text, reverse(page, args=[match.pk]), page == "match-replay")
            for offered, text, page in offers
            if offered
        ],
        reverse("match-counts", args=[match.pk]),
        warning=_cut_in_doubt(table),
    )


def _cut_in_doubt(table: Table) -> Link | None:
    cup = table.stage is not None and not table.replaced and TournamentRoom.find(Room(table.night))
    for upset in cup.upsets if cup else ():
        if (upset.sitting.stage or 0) > (table.stage or 0):
            told = _("%(stage)s: a correction has changed who should be through. See who, and decide what to do.")
            return Link(told % {"stage": upset.sitting.stage_title}, reverse("night", args=[upset.sitting.night_id]))
    return None


def is_friendly(match: Match) -> bool:
    return Table.objects.filter(match=match, night__weight=0).exists()


def seated_since(match: Match) -> set[int]:
    later = Participation.objects.filter(
        Q(player=OuterRef("person")) | Q(substitute=OuterRef("person")),
        Q(pk__gt=OuterRef("pk")) | Q(substitute=OuterRef("person"), table__sitting__gte=OuterRef("table__sitting")),
        table__night=OuterRef("table__night"),
    ).exclude(Q(table__match__status=Match.Status.VOID) | Q(table__match=match))
    seats = Participation.objects.filter(table__match=match).annotate(person=Coalesce("substitute", "player"))
    return set(seats.filter(Exists(later)).values_list("seat__number", flat=True))
