"""Dealt tables in a test. No worker runs here, so `work()` does what the tasks would."""

from rest_framework.test import APIClient

from engine.bots import BOTS
from engine.rules import Rules
from tables.dealt import dealing
from tables.matches import NewSeat, open_match
from tables.models import Match, SeatLink
from tests.seat_moves import any_move


def a_dealt_match(*seats, **rules):
    """A seat is a bot's name, or a person's."""
    seated = [NewSeat(name, name if name in BOTS else "") for name in seats]
    return open_match("Table 1", Rules.from_json(rules), seated, "ann", first_dealer=0, dealt=True)


def work(match):
    version = Match.objects.get(pk=match.pk).version
    while version := dealing.play_slice(match.pk, version):
        pass
    match.refresh_from_db()


class Phone:
    """A device with the link to a seat, or with no seat to the spectators' view."""

    def __init__(self, match, seat=None, claim=True):
        self.link = SeatLink.objects.get(table=match.pk, seat__number=seat)
        self.client, self.url = APIClient(), f"/api/v1/seats/{self.link.key}/"
        if claim and seat is not None:
            assert self.claim().status_code == 200

    def claim(self, **body):
        answer = self.post("claim/", body)
        self.client.credentials(HTTP_X_SEAT_DEVICE=answer.json().get("device", ""))
        return answer

    def get(self, path=""):
        return self.client.get(self.url + path)

    def post(self, path, body):
        return self.client.post(self.url + path, body)

    def set_away(self, away):
        assert self.client.put(self.url + "away/", {"away": away}).status_code == 200

    @property
    def view(self):
        return self.get().json()

    def move(self):
        answer = self.post("moves/", any_move(self.view))
        assert answer.status_code == 200, answer.json()


def play_until(match, phones, done):
    """Make any legal moves until `done()`, which is asked before each."""
    work(match)
    while not done():
        next(phone for phone in phones if phone.view["decision"]).move()
        work(match)
