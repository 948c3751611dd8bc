"""How a season's points are earned and how its title was won, each in one line."""

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from league.models import Season
from league.standings.rows import season_standings
from league.standings.titles import titles_in


def how_points_are_earned(season: Season) -> str:
    if season.scheme == Season.Scheme.BY_PLACE:
        points = " · ".join(floatformat(each, -2) for each in season.place_points)
        sentences = [_("Points by place in each match: %(points)s.") % {"points": points}]
    elif season.scheme == Season.Scheme.NET_CHIPS:
        sentences = [_("A point for each chip gained in a match, and one off for each chip lost.")]
    else:
        sentences = [_("Each match gives up to 10 points, by the share of opponents beaten.")]
    if season.attendance_points:
        points = floatformat(season.attendance_points, -2)
        sentences.append(_("Points for each night played: %(points)s.") % {"points": points})
    if best := season.best_nights:
        counted = ngettext("The best %(count)s night counts.", "The best %(count)s nights count.", best)
        sentences.append(counted % {"count": best})
    return " ".join(sentences)


def how_the_title_was_won(season: Season) -> str:
    """Of a season that has a champion."""
    for title in titles_in((season.pk,)):
        if title.champions:
            told = (
                _("Won the play-off on %(night)s")
                if set(title.champions) <= set(title.winners)
                else _("The best-placed member in the play-off on %(night)s")
            )
            return told % {"night": title.night}
    parted_by = next((row.parted_by for row in season_standings(season)), "")
    return {
        "wins": _("Level on points, with more wins"),
        "chips": _("Level on points and wins, with more chips"),
    }.get(parted_by, _("The most points in the season"))
