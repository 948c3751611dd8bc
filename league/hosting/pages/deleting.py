"""An organiser deletes their club, once they have downloaded it."""

import datetime

from django import forms
from django.contrib.auth import logout
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from league.hosting.clubs import delete_this_club
from league.hosting.entering import this_tenant
from league.pages.club.backups import download
from tables.models import Change
from tables.web.forms import posted
from tables.web.staff import organiser_page, render_admin, showing_refusals

_HELP = "handing-on.md#on-a-host"
_FRESH = datetime.timedelta(hours=1)


class _DeleteForm(forms.Form):
    name = forms.CharField(widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off"}))

    def clean(self) -> None:
        downloads = Change.objects.filter(what_fact__kind="backup_downloaded", at__gt=timezone.now() - _FRESH)
        if not downloads.exists():
            self.add_error(None, _("Download the club first. Nothing was deleted."))
        if self.cleaned_data.get("name", this_tenant().name).lower() != this_tenant().name:
            self.add_error("name", _("That is not this club's address. Nothing was deleted."))


@organiser_page
def delete_page(request: HttpRequest) -> HttpResponseBase:
    if "download" in request.POST:
        with showing_refusals(request):
            return download(request)
    form = _DeleteForm(None if "download" in request.POST else posted(request))
    form.fields["name"].label = _("To confirm, type %(name)s") % {"name": this_tenant().name}
    if form.is_valid():
        with showing_refusals(form):
            delete_this_club(last=lambda: logout(request))
            sentence = _("The club is deleted. The file that you downloaded can start it again, here or on a laptop.")
            return render(request, "hosting/notice.html", {"sentence": sentence})
    return render_admin(request, "hosting/delete.html", _("Delete the club"), form=form, help_topic=_HELP)
