from django.urls import path

from league.pages.laptop import computer, passwords

urlpatterns = [
    path("admin/computer/", computer.computer_page, name="computer"),
    path("admin/computer/trial/", computer.trial_state, name="trial-state"),
    path("admin/computer/stop/", computer.stop_page, name="stop"),
    path("try/<slug:key>/", computer.trial, name="trial"),
    path("forgotten/", passwords.forgotten, name="forgotten-password"),
    path("reset/<slug:key>/", passwords.reset, name="reset-password"),
]
