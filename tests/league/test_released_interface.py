import json

import pytest

from league.models import Tournament
from league.sheets.exporting import export_file
from league.sheets.importing import import_results
from league.sheets.planning import read_file
from tests import python_surface, released
from tests.club import settle
from tests.interface import interface
from tests.league.tournaments.playing import all_problems


@pytest.mark.parametrize("release", [released.FIRST, released.SECOND], ids=lambda release: release.name)
def test_every_released_route_operation_command_flag_and_task_is_still_there(db, release):
    promised = (release / "interface.txt").read_text().splitlines()
    assert len(promised) > 300
    assert sorted(set(promised) - set(interface())) == []


def test_an_answer_may_gain_keys_but_not_lose_or_change_any():
    old = {"results": [{"id": 1}]}
    assert released.differences(old, {"results": [{"id": 1, "more": 2}], "next": None}) == []
    for new in ({"results": [{"id": 2}]}, {"results": [{}]}, {"results": []}, {"results": [{"id": 1}] * 2}):
        assert released.differences(old, new)


def test_the_engine_the_models_and_the_functions_that_write_keep_their_names_and_arguments():
    promised = json.loads((released.SECOND / "python.json").read_text())
    assert len(promised) > 600
    promised = {name: each for name, each in promised.items() if ".told:" not in name}  # field classes, and no model
    assert list(python_surface.changes(promised)) == []


def test_a_function_may_gain_arguments_that_have_defaults_and_nothing_else():
    old = ["night", "by=", "key:="]
    assert list(python_surface.breaks(old, ["night", "by=", "more=", "key=", "most:="])) == []
    for new in (["night", "who=", "key:="], ["night", "by", "key:="], ["night", "by="], ["by=", "night=", "key:="]):
        assert list(python_surface.breaks(old, new))
    assert list(python_surface.breaks(old, [*old, "more:"]))
    assert list(python_surface.changes({"engine.match:gone": None})) == ["engine.match:gone is gone"]


@pytest.mark.parametrize("name", ["results.csv", "results.xlsx", "matches.jsonl"])
def test_a_released_export_reads_back_with_its_tournaments_and_decisions(db, name):
    season, _plan = import_results(read_file((released.SECOND / name).read_bytes(), None), "Autumn", "ann")
    settle()
    without_groups = [line.rsplit(b",", 2)[0] for line in export_file(season, "standings", "csv").splitlines()]
    assert without_groups == (released.SECOND / "standings.csv").read_bytes().splitlines()
    assert (Tournament.objects.count(), season.adjustments.count(), season.memberships.count()) == (2, 1, 4)
    assert all_problems() == []
