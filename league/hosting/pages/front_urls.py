"""At the host's own address, where there is no club."""

from django.urls import path

from league.hosting.pages import front

urlpatterns = [
    path("", front.start, name="front-door"),
    path("start/<slug:key>/", front.start, name="start"),
    path("move/", front.move, name="move"),
    path("move/<slug:key>/", front.move, name="move"),
    path("healthz", front.health),
]
