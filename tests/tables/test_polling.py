import pytest
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpResponse
from django.utils import timezone

from tables.models import Match
from tables.web.polling import polled
from tests.club import WORKED, a_match, play


def page(watched):
    return polled(watched)(lambda request, stamp, **route: HttpResponse(stamp))


def test_each_address_watches_its_own_rows(db, rf):
    one, other = a_match(), a_match()
    view = page(lambda pk: [Match.objects.filter(pk=pk, status=Match.Status.PLAYING).values_list("version")])
    stamps = {match: view(rf.get("/"), pk=match.pk).text for match in (one, other)}
    play(other, WORKED[0])
    assert [view(rf.get("/", {"since": stamp}), pk=match.pk).status_code for match, stamp in stamps.items()] == [
        204,
        200,
    ]


@pytest.mark.parametrize("passing", [{"opened_at__lt": timezone.now()}, {"pk": 7}, {"title": "tonight's"}])
def test_a_value_that_would_freeze_is_an_error(db, rf, passing):
    with pytest.raises(ImproperlyConfigured, match="would never change"):
        page(lambda: [Match.objects.filter(**passing)])(rf.get("/"))
