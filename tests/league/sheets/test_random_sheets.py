from dataclasses import replace
from random import Random

import pytest

from league.sheets.answers import Answers
from league.sheets.headings import Role
from league.sheets.reading import read_sheet
from tests.league.sheets.random_sheets import SHAPES, across, random_sheet, tables_of, wide

pytestmark = pytest.mark.thorough

SHEETS = 200  # of each shape


def can_be_read_right(data, tables, answers, depth=0):
    """At once, or by some answer to each question that is asked."""
    found = read_sheet(data, 10, answers=answers)
    if not found.questions:
        return not found.problems and tables_of(found) == tables
    options = found.questions[0].question.options
    return depth < 6 and any(can_be_read_right(data, tables, answered(answers, each), depth + 1) for each in options)


def answered(answers, option):
    if option.field == "order":
        return replace(answers, order=option.value)
    return replace(answers, roles={**answers.roles, option.field.removeprefix("role:"): Role(option.value)})


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.__name__)
def test_a_random_season_is_read_right_or_asked_about(shape):
    sheets = [random_sheet(Random(seed), shape) for seed in range(SHEETS)]
    assert [seed for seed, sheet in enumerate(sheets) if not can_be_read_right(*sheet, Answers())] == []


@pytest.mark.parametrize("shape", [wide, across], ids=lambda shape: shape.__name__)
def test_a_grid_of_ordinary_names_is_seldom_asked_about(shape):
    sheets = [random_sheet(Random(seed), shape, ["Kofi Adu", "Mei Tan"])[0] for seed in range(100)]
    asked = [problem for data in sheets for problem in read_sheet(data, 10).questions if "a player" in problem.message]
    assert len(asked) <= 5
