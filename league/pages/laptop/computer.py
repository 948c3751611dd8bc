"""The page "This computer": phones, their address, a trial with one of them, and stopping."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.errors import Refusal
from league.laptop import phones
from league.laptop.awake import night_is_running
from league.laptop.running_program import running_program
from tables.web.addresses import adapters, is_from_this_computer, phone_origin
from tables.web.staff import organiser_page, render_admin, showing_refusals, staff_page


@staff_page
def computer_page(request: HttpRequest) -> HttpResponse:
    if not running_program.controls:
        raise Http404
    if request.method == "POST":
        with showing_refusals(request):
            _change(request)
        return redirect("admin:index" if "tonight" in request.POST else "computer")
    context = {"adapters": adapters(), "chosen": settings.PHONE_ADDRESS, "folder": settings.DATA_DIR}
    return render_admin(request, "league/laptop/computer.html", _("This computer"), **context, **trial_context(request))


def _change(request: HttpRequest) -> None:
    if "address" in request.POST:
        phones.choose_address(request.POST["address"])
    elif request.POST.get("phones") == "on":
        phones.let_in(True)
    elif request.POST.get("phones") == "off":
        if not is_from_this_computer(request):
            raise Refusal(_("That would shut this device out too. Do it at the computer itself."))
        phones.let_in(False)


def trial_context(request: HttpRequest) -> dict[str, Any]:
    origin = phone_origin(request)
    return {
        "on_laptop": bool(running_program.controls),
        "phones_let_in": settings.SERVING_LAN,
        "trial_url": origin and origin + reverse("trial", args=[phones.TRIAL_KEY]),
        "phone_origin": origin,
        "reached": phones.was_reached(origin),
    }


@staff_page
@require_safe
def trial_state(request: HttpRequest) -> HttpResponse:
    return render(request, "league/laptop/_trial.html", trial_context(request))


@never_cache
@require_safe
def trial(request: HttpRequest, key: str) -> HttpResponse:
    if key != phones.TRIAL_KEY:
        raise Http404
    if elsewhere := not is_from_this_computer(request):
        phones.note_reached(f"{request.scheme}://{request.get_host()}")
    return render(request, "league/laptop/trial.html", {"elsewhere": elsewhere})


@organiser_page
def stop_page(request: HttpRequest) -> HttpResponse:
    if not running_program.controls:
        raise Http404
    if request.method == "POST":
        running_program.controls.stop()
        return render(request, "league/laptop/stopped.html")
    about = _("Everything is saved already.")
    if night_is_running():
        about = _("Tonight is still open. Nothing is lost, but phones and the wall wait until you start it again.")
    shown = {"action": _("Stop Newmarket League"), "about": about, "back": reverse("computer")}
    return render_admin(request, "admin/form.html", _("This computer"), **shown)
