from django.urls import path
from django.views.generic import RedirectView

from league.pages.help import views

urlpatterns = [
    path("help/", RedirectView.as_view(url="start.md", http_method_names=["get", "head"]), name="help"),
    path("help/<slug:page>.md", views.page, name="help-page"),
    path("help/images/<slug:picture>.png", views.picture),
]
