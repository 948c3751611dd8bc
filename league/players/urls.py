from django.urls import path

from league.players import pages

urlpatterns = [
    path("", pages.own_page, name="personal"),
    path("practice/", pages.practice, name="practice"),
    path("practice/<int:practice_id>/end/", pages.end_practice, name="practice-end"),
]
