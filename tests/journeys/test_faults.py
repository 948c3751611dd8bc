import signal

import pytest

from tests.club import WORKED
from tests.faults import FaultRun


def test_a_laptop_loses_nothing(laptop_club):
    assert FaultRun(laptop_club, seed=1).run(8)["rounds"] > 0


def test_a_server_loses_nothing(server_club, postgres, redis):
    assert FaultRun(server_club, 2, postgres, redis).run(9)["rounds"] > 0


def test_the_run_fails_without_the_sweep(server_club, postgres, redis):
    with pytest.raises(TimeoutError, match="to settle"):
        FaultRun(server_club, 3, postgres, redis, sweep=False).run(0, patience=8)


def test_a_round_is_taken_while_redis_is_frozen_and_settled_when_it_thaws(server_club, redis):
    server_club.serve()
    server_club.worker()
    match = server_club.open_table("ABC")
    redis.process.send_signal(signal.SIGSTOP)
    assert server_club.api("PUT", f"matches/{match}/rounds/1/", WORKED[0])["settled"] is False
    redis.process.send_signal(signal.SIGCONT)
    assert server_club.settled(match)["chips"] == [9, 11, 8]
