from django.urls import include, path

from tables.pages import between_rounds, corrections, grid, ledger, match, phone
from tables.rules import pages as rules

_match = [
    path("", match.match_page, name="match"),
    path("rules/", rules.match_sheet, name="match-rules"),
    path("ledger/", ledger.ledger_page, name="match-ledger"),
    path("score/", match.score_page, name="match-score"),
    path("entries/<int:entry_id>/correct/", match.correct_page, name="match-correct"),
    path("entries/<int:entry_id>/undo/", corrections.undo, name="match-undo"),
    path("recount/", corrections.recount, name="match-recount"),
    path("rules/correct/", corrections.rules, name="match-rules-correct"),
    path("leave/", between_rounds.leave, name="match-leave"),
    path("time/", between_rounds.call_time, name="match-time"),
    path("grid/", grid.grid_page, name="match-grid"),
    path("between/<slug:which>/", between_rounds.change, name="match-between"),
    path("sheet-to-come/", between_rounds.sheet_to_come, name="match-sheet-to-come"),
    path("kept/", between_rounds.decide, name="match-kept"),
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
