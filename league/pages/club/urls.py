from django.urls import path

from league.pages.club import backups, entrance, history, home

urlpatterns = [
    path("", entrance.front_door, name="front-door"),
    path("healthz", entrance.health),
    path("admin/", home.home),
    path("admin/backups/", backups.backups_page, name="backups"),
    path("admin/history/", history.history_page, name="history"),
]
