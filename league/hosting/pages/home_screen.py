"""What a phone needs to put the admin on its home screen."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from league.models import Club


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    described = {
        "name": Club.current().name or "Newmarket League",
        "start_url": reverse("admin:index"),
        "scope": "/",
        "display": "minimal-ui",  # printed pages and downloads need a way back
        "theme_color": "#0d4029",
        "background_color": "#faf7ee",
        "icons": [
            {"src": static(f"hosting/icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
            for size in (192, 512)
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")
