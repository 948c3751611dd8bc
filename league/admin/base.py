from typing import Any

from django.http import HttpRequest
from unfold.admin import ModelAdmin

from tables.staff import is_organiser


class ClubAdmin(ModelAdmin):
    """Goes by role, not by Django's permissions. Results are protected from deletion by their foreign keys."""

    helpers_may_edit = False
    actions = None
    list_per_page = 100

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_change_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_organiser(request) or (self.helpers_may_edit and request.user.is_staff)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return is_organiser(request)
