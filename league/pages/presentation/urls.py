from django.urls import path

from league.pages.presentation.views import awards_page

urlpatterns = [
    path(f"admin/seasons/<int:season_id>/awards/{route}", awards_page, {"template": template}, name)
    for route, template, name in (
        ("", "league/presentation/sheet.html", "awards"),
        ("wall/", "league/presentation/wall.html", "awards-wall"),
        ("certificates/", "league/presentation/certificates.html", "awards-certificates"),
    )
]
