from typing import Any, ClassVar

from django import forms
from django.core.exceptions import PermissionDenied
from django.db.models import PROTECT
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.text import capfirst
from django.utils.translation import override
from unfold.admin import ModelAdmin

from tables.facts import Word, fact
from tables.history import keep_name, record_change
from tables.web.forms import form_for
from tables.web.staff import actor, is_organiser, render_admin, showing_refusals


class AddingForm(forms.Form):
    """Adds something to the club, from its list or from the front page's first steps."""

    action: ClassVar[Any]

    def carry_out(self, request: HttpRequest) -> Any:
        """May return where to go next."""
        raise NotImplementedError


class ClubAdmin(ModelAdmin):
    """Goes by role, not by Django's permissions. Results are protected from deletion by their foreign keys."""

    adding_form: type[AddingForm]
    helpers_may_edit = False
    kept_because: Any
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

    def get_urls(self) -> list[URLPattern]:
        return [route for route in super().get_urls() if not str(route.name).endswith("_history")]

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form, back = form_for(request, self.adding_form), reverse(f"admin:league_{self.opts.model_name}_changelist")
        if form.is_valid():
            with showing_refusals(form):
                return redirect(form.carry_out(request) or back)
        title = capfirst(self.opts.verbose_name_plural)
        return render_admin(request, "admin/form.html", title, form=form, action=form.action, back=back)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        context |= {"title": context["subtitle"], "subtitle": None}
        return super().render_change_form(request, context, *args, **kwargs)

    def render_delete_form(self, request: HttpRequest, context: Any) -> HttpResponse:
        return super().render_delete_form(request, context | {"title": context["object"]})

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> forms.Field | None:
        """Plain widgets, which look like those of every other form."""
        return db_field.formfield(**kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Says that there are results, where Django would list every one."""
        for relation in self.opts.related_objects:
            if relation.on_delete is PROTECT and any(getattr(obj, relation.accessor_name).exists() for obj in objs):
                return [], {}, set(), [self.kept_because]
        return super().get_deleted_objects(objs, request)

    # The club has one history, so these write to it and not to Django's log.

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> None:
        if fields := [field for part in message for field in part.get("changed", {}).get("fields", [])]:
            with override(None):  # as Django gives them: in English, with a capital
                names = {capfirst(str(each.verbose_name)): str(each.verbose_name) for each in self.opts.fields}
            record_change(
                actor(request), fact("edited", thing=obj, fields=[Word(names.get(field, field)) for field in fields])
            )

    def log_deletions(self, request: HttpRequest, queryset: Any) -> None:
        for obj in queryset:
            record_change(actor(request), fact("deleted", thing=obj))
            keep_name(obj)
