from django.urls import include, path

from tables.dealt import api, pages

_seat_api = [
    path("", api.view, name="api-seat"),
    path("claim/", api.claim),
    path("moves/", api.move),
    path("away/", api.away),
    path("hint/", api.hint),
    path("record/", api.record, name="api-seat-record"),
]
urlpatterns = [
    path("api/v1/seats/<slug:key>/", include(_seat_api)),
    path("api/v1/matches/<int:match_id>/seat-links/", api.links),
    path("seat/<slug:key>/", pages.card_table, name="seat"),
    path("seat/<slug:key>/rules/", pages.rules, name="seat-rules"),
    path("seat/<slug:key>/rounds/<int:number>/", pages.replay, name="seat-replay"),
    path("admin/matches/<int:match_id>/seats/", pages.links, name="match-seats"),
    path("admin/matches/<int:match_id>/seats/<int:link_id>/replace/", pages.replace_link, name="match-replace-link"),
]
