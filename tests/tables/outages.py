"""The law of outages at one table: whenever its phone is offline, the stacks come out as if it never had been."""

import datetime

import time_machine
from django.utils import timezone

from engine.events import Join, Leave, TimeCalled
from engine.match import judge
from engine.state import MatchState
from tables import matches
from tables.kept import report_or_keep
from tables.models import Match
from tests.club import random_round


def an_evening(dice, rules, seats):
    """What happens at a table, in order, and where that ends. A departure, say, comes while a round is being played."""
    state, happenings = MatchState.start(rules, seats), []
    while not state.play_over:
        meanwhile = []
        if state.seats < 8 and state.rounds_played + 1 != rules.rounds and dice.random() < 0.15:
            meanwhile.append(Join())
        if dice.random() < 0.2:
            meanwhile.append(Leave(dice.choice(state.order)))
        if dice.random() < 0.1:
            meanwhile.append(TimeCalled())
        happenings += [*meanwhile, report := random_round(state, dice)]
        for event in (report, *meanwhile):
            state = state if state.play_over else judge(state, event).after
    return happenings, state


class ScoringPhone:
    """Saves rounds, and sends them when it is online, as the scorer's outbox does."""

    def __init__(self, match_id):
        self.match_id, self.online, self.saved, self.unsent = match_id, True, 0, []

    def save(self, report):
        self.saved += 1
        self.unsent.append((self.saved, report, None if self.online else timezone.now()))
        self.set_online(self.online)

    def set_online(self, online):
        self.online = online
        while online and self.unsent:
            number, report, saved_at = self.unsent.pop(0)
            report_or_keep(self.match_id, number, report, "the table", saved_at=saved_at)


def record(match_id, event):
    """As the organiser does who leaves the round as the form offers it."""
    offered = {"after": Match.objects.get(pk=match_id).state.rounds_played + 1, "assumed": True}
    if isinstance(event, Join):
        matches.join(match_id, "Latecomer", "ann", **offered)
    elif isinstance(event, Leave):
        matches.leave(match_id, event.seat, "ann", **offered)
    else:
        matches.call_time(match_id, "ann", **offered)


def live_through(match_id, happenings, is_online):
    """A minute apart. `is_online()` is asked before each. Returns where the match ends."""
    phone = ScoringPhone(match_id)
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for event in happenings:
            clock.shift(datetime.timedelta(minutes=1))
            phone.set_online(is_online())
            if isinstance(event, Join | Leave | TimeCalled):
                record(match_id, event)
            else:
                phone.save(event)
        phone.set_online(True)
    return Match.objects.get(pk=match_id).state
