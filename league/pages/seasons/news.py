"""Telling the members about a night: a text for a chat, a picture and a page to print. All have the same lines."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils import translation
from django.utils.formats import localize, time_format
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from league.models import Club, Night
from league.nights.closing import is_over
from league.nights.room import Room
from league.pages.club_language import in_club_language
from league.seasons.current import club_today
from league.standings.news import News, news_of
from league.standings.rows import Row, decimals
from league.tournaments.interludes import Interlude, interludes_in
from tables.settlement import settle_now
from tables.this_club import this_club
from tables.web.staff import render_admin, staff_page


class _Line(NamedTuple):
    mark: str  # a rank, or an arrow
    name: str
    figure: str


@staff_page
@require_safe
def news_page(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night.objects.select_related("season"), pk=night_id)
    bulletin = _bulletin(night)
    return render_admin(
        request,
        "league/seasons/news.html",
        night,
        night=night,
        is_over=is_over(Room(night)) or night.date < club_today(),
        bulletin=bulletin,
        text=_as_text(bulletin),
        file_name=slugify(f"{night.season} {night.date}", allow_unicode=True),
    )


@staff_page
@require_safe
@in_club_language
def print_news(request: HttpRequest, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night.objects.select_related("season"), pk=night_id)
    return render(request, "league/seasons/print_news.html", {"night": night, "bulletin": _bulletin(night)})


def _bulletin(night: Night) -> dict[str, Any]:
    settle_now(night.tables.filter(match__settled=False).values_list("match", flat=True))  # the last may be seconds old
    club, news, season = Club.current(), news_of(night, club_today()), night.season
    online = this_club().url and season.published
    with translation.override(club.language):
        return {
            "language": club.language,
            "club": club.name,
            "heading": night.title or season.name,
            "date": str(night),
            "sections": [{"title": title, "lines": lines} for title, lines in _sections(night, news) if lines],
            "next": _next_night(news.next_night) if news.next_night else "",
            "link": this_club().url + reverse("public:season", args=[season.pk]) if online else "",
        }


def _sections(night: Night, news: News) -> list[tuple[str, list[_Line]]]:
    def ranked(rows: list[Row]) -> list[_Line]:
        return [_Line(str(row.rank), row.player, floatformat(row.points, decimals(rows))) for row in rows]

    def rank_now(row: Row) -> str:
        return _("now in place %(rank)d") % {"rank": row.rank}

    def led_by(rows: list[Row]) -> str:
        return ", ".join(row.player for row in rows)

    def through(interlude: Interlude) -> list[_Line]:
        lines = [_Line("✓", str(each), str(interlude.stacks.get(each.pk, ""))) for each in interlude.through]
        lines += [_Line("=", str(each), _("tied")) for each in interlude.level]
        return lines or [_Line("→", interlude.who, "")]

    return [
        *((interlude.when, through(interlude)) for interlude in interludes_in(night.season_id)),
        (
            ngettext("Champion", "Joint champions", len(news.champions)),
            [_Line("★", row.player, "") for row in news.champions],
        ),
        (_("Best of the night") if night.weight else _("Best of the night (a friendly)"), ranked(news.best)),
        (_("Leaders of %(season)s") % {"season": night.season}, ranked(news.leaders)),
        (_("Moving up"), [_Line(f"▲{row.movement}", row.player, rank_now(row)) for row in news.movers]),
        (
            _("Groups, and who leads each"),
            [
                _Line(str(each.rank), f"{each.group} ({led_by(top)})", localize(each.points))
                for each, top in news.groups
            ],
        ),
    ]


def _next_night(night: Night) -> str:
    when = f"{night}, {time_format(night.starts_at)}" if night.starts_at else str(night)
    return _("Next night: %(when)s") % {"when": " · ".join(filter(None, [when, night.title, night.venue]))}


def _as_text(bulletin: dict[str, Any]) -> str:
    def told(line: _Line) -> str:
        return f"{line.mark}{'.' * line.mark.isdecimal()} {' – '.join(filter(None, [line.name, line.figure]))}"

    paragraphs = [
        [bulletin["club"], f"{bulletin['heading']} · {bulletin['date']}"],
        *([section["title"], *map(told, section["lines"])] for section in bulletin["sections"]),
        [bulletin["next"], bulletin["link"]],
    ]
    return "\n\n".join("\n".join(filter(None, lines)) for lines in paragraphs if any(lines))
