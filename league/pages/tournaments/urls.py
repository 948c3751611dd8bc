from django.urls import include, path

from league.pages.nights import draft
from league.pages.tournaments import evenings, paper, running, setting_up

_tournament = [
    path("", setting_up.set_up, name="tournament"),
    path("remove/", setting_up.remove, name="tournament-remove"),
    path("seat/", draft.seat, name="tournament-seat"),
    path("start/", draft.start, name="tournament-start"),
    path("sittings/<int:sitting_id>/take-back/", running.take_back, name="tournament-take-back"),
    path("let-stand/", running.let_stand, name="tournament-let-stand"),
    path("time/", running.call_time, name="tournament-time"),
    path("play-on/", running.play_on, name="tournament-play-on"),
    path("winner/", running.name_winner, name="tournament-winner"),
    path("moves/", paper.slips, name="tournament-moves"),
    path("continue/", evenings.continue_later, name="tournament-continue"),
    path("bags/", paper.bags, name="tournament-bags"),
    path("order/", paper.order, name="tournament-order"),
]
urlpatterns = [path("admin/nights/<int:night_id>/tournament/", include(_tournament))]
