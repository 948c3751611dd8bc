from django.urls import path

from league.pages.club import backups, entrance, habit, history, home, restoring, settings

urlpatterns = [
    path("", entrance.front_door, name="front-door"),
    path("healthz", entrance.health),
    path("recover/<slug:key>/", restoring.recover, name="recover"),
    path("admin/", home.home),
    path("admin/backups/", backups.backups_page, name="backups"),
    path("admin/backups/restore/", backups.restore_page, name="restore"),
    path("admin/settings/", settings.settings_page, name="settings"),
    path("admin/settings/how-we-play/", habit.habit_page, name="habit"),
    path("admin/club/", settings.club_page, name="club"),
    path("admin/history/", history.history_page, name="history"),
]
