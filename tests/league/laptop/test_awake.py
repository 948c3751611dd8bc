from contextlib import contextmanager

from wakepy import keep

from league.laptop import awake
from tests.servers import wait_for


def test_the_system_is_asked_to_stay_awake_for_as_long_as_a_night_runs(monkeypatch):
    running, asked = iter([False, True, True, False, True]), []

    @contextmanager
    def presenting(**options):
        asked.append("awake")
        yield
        asked.append("may sleep")

    monkeypatch.setattr(keep, "presenting", presenting)
    monkeypatch.setattr(awake, "_LOOK_EVERY", 0.001)
    monkeypatch.setattr(awake, "night_is_running", lambda: next(running, True))
    with awake.awake_during_nights():
        wait_for(lambda: len(asked) == 3, "the second night")
    assert asked == ["awake", "may sleep"] * 2
