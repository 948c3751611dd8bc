"""Reading the ids that a night's buttons send. They are never typed, so a wrong one is simply not found."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from league.models import Player
from tables.web.forms import posted_numbers


def posted_number(request: HttpRequest, name: str) -> int:
    for number in posted_numbers(request, name):
        return number
    raise Http404


def posted_player(request: HttpRequest, name: str = "player") -> Player:
    return get_object_or_404(Player, pk=posted_number(request, name))
