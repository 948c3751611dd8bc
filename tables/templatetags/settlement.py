"""The admin's warning that settlement is falling behind."""

from django import template
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from kombu.exceptions import OperationalError

from tables.settlement import overdue
from tables.tasks import sweep

register = template.Library()


@register.simple_tag
def settlement_delay() -> str:
    late = overdue().count()
    if not late:
        return ""
    waiting = ngettext("%d match is waiting to be settled.", "%d matches are waiting to be settled.", late) % late
    return " ".join([waiting, _why(), _("No result is lost: the standings will catch up by themselves.")])


def _why() -> str:
    if settings.INNER_WORKER:
        return _("The worker is busy or failing. The server's window says which; starting it again is safe.")
    try:
        sweep.delay()
    except OperationalError:
        return _("Redis can't be reached.")
    return _("Redis answers, so no worker is running, or the workers are failing or overloaded.")
