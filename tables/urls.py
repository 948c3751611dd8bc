from django.urls import include, path

from tables.pages import corrections, match, phone
from tables.rules import pages as rules

_match = [
    path("", match.match_page, name="match"),
    path("rules/", rules.match_sheet, name="match-rules"),
    path("ledger/", match.ledger_page, name="match-ledger"),
    path("score/", match.score_page, name="match-score"),
    path("entries/<int:entry_id>/correct/", match.correct_page, name="match-correct"),
    path("entries/<int:entry_id>/undo/", corrections.undo, name="match-undo"),
    path("recount/", corrections.recount, name="match-recount"),
    path("leave/", corrections.leave, name="match-leave"),
    path("time/", corrections.call_time, name="match-time"),
    path("void/", corrections.void, name="match-void"),
]
urlpatterns = [
    path("", include("tables.dealt.urls")),
    path("admin/forecast/", rules.forecast_panel, name="forecast"),
    path("admin/matches/<int:match_id>/", include(_match)),
    path("t/", phone.enter_code, name="enter-code"),
    path("t/<slug:key>/", phone.table_link, name="table-link"),
    path("table/<int:code_id>/", phone.table, name="table"),
    path("score/<int:match_id>/", phone.scorer, name="scorer"),
    path("score/<int:match_id>/poll/", phone.scorer_poll, name="scorer-poll"),
]
