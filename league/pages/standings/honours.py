"""The honours board: every season's champions and cup winners. The public see those of the published seasons."""

from django.http import HttpRequest, HttpResponse

from league.pages.standings.audience import ALL_TIME, Audience
from league.seasons.awards import honours_of


def honours(request: HttpRequest) -> HttpResponse:
    audience = Audience(request, ALL_TIME)
    return audience.render("league/standings/honours.html", "honours", board=honours_of(audience.seasons))
