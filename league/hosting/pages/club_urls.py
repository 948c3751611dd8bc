from django.urls import include, path

from league.hosting.pages import deleting, home_screen, passwords

urlpatterns = [
    path("login-link/<slug:key>/", passwords.follow_link, name="login-link"),
    path("admin/recovery-link/", passwords.recovery_page, name="recovery-link"),
    path("admin/accounts/<int:user_id>/password-link/", passwords.password_link_page, name="password-link"),
    path("admin/delete-club/", deleting.delete_page, name="delete-club"),
    path("admin.webmanifest", home_screen.manifest, name="manifest"),
    path("", include("league.project.urls")),
]
