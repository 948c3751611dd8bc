from tests import released
from tests.interface import interface


def test_every_released_route_operation_command_flag_and_task_is_still_there(db):
    promised = (released.FOLDER / "interface.txt").read_text().splitlines()
    assert len(promised) > 300
    assert sorted(set(promised) - set(interface())) == []


def test_an_answer_may_gain_keys_but_not_lose_or_change_any():
    old = {"results": [{"id": 1}]}
    assert released.differences(old, {"results": [{"id": 1, "more": 2}], "next": None}) == []
    for new in ({"results": [{"id": 2}]}, {"results": [{}]}, {"results": []}, {"results": [{"id": 1}] * 2}):
        assert released.differences(old, new)
