"""A model of a club's life: evenings take their course while every kind of change is made, and the laws must hold.

LIFE_EXAMPLES=300 makes each seed live that many lives. `tests/life/club.py` says how a feature joins.
"""

import os
import sys
from contextlib import suppress
from random import Random

import pytest
import time_machine
from django.contrib.auth.models import User
from django.core.management import call_command
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import seed as seeded
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from engine.rules import Rules
from league.nights import draws
from league.players.roster import add_player
from league.seasons.managing import set_published
from league.seasons.starting import start_season
from tests.life import laws
from tests.life.club import ACTIONS, BY, DONE, TODAY, Club, Skip
from tests.life.evening import begin_a_night, go_on
from tests.life.writers import action_modules

action_modules()
_SEEDS = st.integers(0, 10**6)


class Life(RuleBasedStateMachine):
    seed = 0

    def __init__(self):
        super().__init__()
        self.done = []

    @initialize(seed=_SEEDS)
    def found_the_club(self, seed):
        call_command("flush", interactive=False, inhibit_post_migrate=True)
        self.club = Club()
        self.seed = self.throw_the_dice(f"{self.seed} {seed}")
        set_published(start_season("Autumn", BY, Rules(rounds=3)), True, BY)
        for _player in range(11):
            add_player(self.club.new_name(), BY)
        self.club.client.force_login(User.objects.create_superuser("organiser"))
        begin_a_night(self.club, TODAY, tournament=self.club.chance(0.7))

    @rule(steps=st.sampled_from([1, 0, 2]), seed=_SEEDS)
    def live(self, steps, seed):
        """The evening goes on a little, and then the first action that can be done is done."""
        club = self.club
        self.seed = self.throw_the_dice(f"{self.seed} {seed}")
        for _step in range(steps):
            with suppress(Skip):
                go_on(club)
        laws.worked_out(club)  # so that it is in the cache
        rarest_first = sorted(club.dice.sample(sorted(ACTIONS), 16), key=self.done.count)
        for name in rarest_first:
            with suppress(Skip):
                note(name)
                ACTIONS[name](club)
                self.done.append(name)
                DONE[name] += 1
                break
        for law in laws.LAWS:
            law(club)
        laws.no_page_fails(
            club.client, club.some(laws.pages(club), 1, 1) + [club.tonight.get_absolute_url()] * club.chance()
        )

    def throw_the_dice(self, seed):
        self.club.dice.seed(seed)
        draws.lot.seed(seed)
        return self.club.dice.random()

    def check_the_whole_club(self, folder):
        laws.everyone_names_the_same_champion(self.club.client)
        laws.no_page_fails(self.club.client, laws.pages(self.club))
        laws.exports_read_back(self.club)
        laws.a_backup_reads_back(self.club, folder)


def live(seed, lives, steps, folder):
    class LifeToItsEnd(Life):
        def teardown(self):
            if self.done and not any(sys.exc_info()):
                self.check_the_whole_club(folder)

    LifeToItsEnd.seed = seed
    options = settings(
        max_examples=int(os.environ.get("LIFE_EXAMPLES", lives)),
        stateful_step_count=steps,
        phases=[Phase.generate],  # a life is too slow to shrink
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    run_state_machine_as_test(seeded(seed)(LifeToItsEnd), settings=options)


@pytest.fixture
def folder(transactional_db, settings, tmp_path, monkeypatch):
    """With all chance seeded, and the clock on the club's first night."""
    settings.DATA_DIR = tmp_path
    lot = Random()
    for name in ("league.nights.draws.lot", "tables.dealt.game._shuffler"):
        monkeypatch.setattr(name, lot)
    monkeypatch.setattr("tables.dealt.game.Random", lambda: lot)
    for name in ("_MOST_PLAYINGS", "_STOCK"):  # the odds need only be the same twice, not accurate
        monkeypatch.setattr(f"league.standings.simulation.{name}", 4)
    with time_machine.travel(f"{TODAY} 19:00 +00:00"):
        yield tmp_path


@pytest.mark.parametrize("seed", range(2))
def test_the_laws_hold_through_a_clubs_life(folder, seed):
    live(seed, 1, 25, folder)


@pytest.mark.slow
def test_they_hold_through_longer_lives_in_which_every_action_is_done(folder):
    seed = int(os.environ.get("LIFE_SEED", 2))
    live(seed, 10, 50, folder)
    for more in range(1, 4):  # ten lives often miss an action or two by chance
        if ACTIONS.keys() - DONE.keys():
            live(seed + 1000 * more, 5, 50, folder)
    assert ", ".join(sorted(ACTIONS.keys() - DONE.keys())) == ""
