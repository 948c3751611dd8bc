from django.urls import include, path

from tables.api import matches

_match = [
    path("", matches.match, name="api-match"),
    path("rounds/<int:number>/", matches.round_),
    path("rounds/<int:number>/corrections/", matches.round_correction),
    path("final-counts/", matches.final_counts),
    path("final-counts/corrections/", matches.final_counts_correction),
    path("rules/corrections/", matches.rules_correction),
    path("deal-off/", matches.deal_off),
    path("leavers/<int:seat>/", matches.leaver),
    path("time-called/", matches.time_called),
    path("sheet-to-come/", matches.sheet_to_come),
    path("kept/<int:kept_id>/", matches.kept_report),
    path("ledger/", matches.Ledger.as_view()),
    path("record/", matches.record, name="api-record"),
]
urlpatterns = [path("matches/<int:match_id>/", include(_match))]
