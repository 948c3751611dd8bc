from django.urls import path

from league.admin import home, tables

urlpatterns = [
    path("", home.home),
    path("nights/<int:night_id>/", home.night_page, name="night"),
    path("nights/<int:night_id>/open-table/", tables.open_table_page, name="open-table"),
    path("matches/<int:match_id>/join/", tables.join, name="match-join"),
    path("matches/<int:match_id>/substitute/", tables.substitute, name="match-substitute"),
    path("matches/<int:match_id>/swap/", tables.swap, name="match-swap"),
    path("matches/<int:match_id>/replay/", tables.replay, name="match-replay"),
]
