from django.urls import path

from league.pages.players import export, identities, links, personal, practice

urlpatterns = [
    path("me/<slug:key>/", personal.own_page, name="personal"),
    path("me/<slug:key>/practice/", practice.practice, name="practice"),
    path("me/<slug:key>/practice/<int:practice_id>/end/", practice.end_practice, name="practice-end"),
    path("admin/players/roster.<slug:extension>", export.roster, name="roster-export"),
    path("admin/players/links/", links.all_links, name="player-links"),
    path("admin/players/<int:player_id>/link/", links.link, name="player-link"),
    path("admin/players/<int:player_id>/merge/", identities.merge, name="player-merge"),
    path("admin/players/<int:player_id>/anonymise/", identities.anonymise, name="player-anonymise"),
]
