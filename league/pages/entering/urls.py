from django.urls import path

from league.pages.entering import correcting, views

urlpatterns = [
    path("admin/results/", views.results_page, name="enter-results"),
    path("admin/results/name/", views.about_name, name="results-name"),
    path("admin/nights/<int:night_id>/counts/", views.results_page, name="night-counts"),
    path("admin/matches/<int:match_id>/counts/", correcting.correction_page, name="match-counts"),
]
