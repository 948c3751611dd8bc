from django.urls import path

from league.nights.pages import console, door, draft, paper, wall

urlpatterns = [
    path("", console.console, name="night"),
    path("door/", door.door, name="night-door"),
    path("players/<int:player_id>/join/", door.join, name="night-join"),
    path("players/<int:player_id>/leave/", door.leave, name="night-leave"),
    path("draft/", draft.seat, name="night-seat"),
    path("draft/change/", draft.change, name="night-draft-change"),
    path("draft/discard/", draft.discard, name="night-draft-discard"),
    path("draft/start/", draft.start, name="night-start"),
    path("clock/", console.clock, name="night-clock"),
    path("sittings/<int:number>/time/", console.call_time, name="night-time"),
    path("close/", console.close, name="night-close"),
    path("reopen/", console.reopen, name="night-reopen"),
    path("wall/", wall.wall, name="night-wall"),
    path("seating/", paper.seating, name="night-seating"),
    path("score-sheets/", paper.score_sheets, name="night-sheets"),
    path("cards/", paper.cards, name="night-cards"),
    path("cards/<int:number>/renew/", paper.renew, name="night-card-renew"),
]
