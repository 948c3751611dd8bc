from django.urls import include, path

from league.pages.nights import arrivals, console, door, draft, moving, paper, rules, tables, wall

_night = [
    path("", console.console, name="night"),
    path("door/", door.door, name="night-door"),
    path("tick-list/", door.tick_list, name="night-ticks"),
    path("attendance.<slug:extension>", door.export, name="night-attendance"),
    path("poster/", arrivals.poster, name="night-poster"),
    path("arrivals/", arrivals.decide, name="night-arrivals"),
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
    path("open-table/", tables.open_table_page, name="open-table"),
    path("rules/", rules.night_rules, name="night-rules"),
    path("rules/sheet/", rules.night_sheet, name="night-rules-sheet"),
    path("move/", moving.move, name="night-move"),
]
_table = [
    path("join/", tables.join, name="match-join"),
    path("absent/", tables.absent, name="match-absent"),
    path("substitute/", tables.substitute, name="match-substitute"),
    path("swap/", tables.swap, name="match-swap"),
    path("replay/", tables.replay, name="match-replay"),
]
urlpatterns = [
    path("", include("league.pages.entering.urls")),
    path("door/<slug:key>/", arrivals.door, name="door"),
    path("arrival/<slug:key>/", arrivals.arrival, name="arrival"),
    path("admin/nights/<int:night_id>/", include(_night)),
    path("admin/matches/<int:match_id>/", include(_table)),
]
