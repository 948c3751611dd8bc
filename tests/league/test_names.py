import pytest

from engine.errors import Refusal
from league.names import MAX_NAME_LENGTH, checked_name, name_key, near_matches


def test_a_name_is_stored_composed_and_with_plain_spacing():
    assert checked_name(" Zoe\u0308\u00a0 \tMarsh\u200b\n") == "Zoë Marsh"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), (" \u200b", "empty"), ("a\0b", "control"), ("a\nb", "line break"), ("a\ud800", "control")],
)
def test_a_name_that_cannot_be_shown_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        checked_name(text)


def test_a_name_may_be_as_long_as_the_limit_and_no_longer():
    assert checked_name("x" * MAX_NAME_LENGTH) == "x" * MAX_NAME_LENGTH
    with pytest.raises(Refusal, match="81"):
        checked_name("x" * (MAX_NAME_LENGTH + 1))


@pytest.mark.parametrize(
    ("one", "other"),
    [("Zoë Marsh", " ZOE\u0308  marsh"), ("Seán O'Dea", "seán o’ dea"), ("Ｍｅｉ", "Mei"), ("Արամ", "ԱՐԱՄ")],
)
def test_case_spacing_and_unicode_form_do_not_make_another_person(one, other):
    assert name_key(one) == name_key(other)


def test_an_accent_makes_another_name():
    assert name_key("Zoë") != name_key("Zoe")


@pytest.mark.parametrize("typed", ["Zoe Marsh", "Marsh, Zoë", "Zoë Mrash", "Zoë M.", "Zoë"])
def test_a_slip_or_a_short_form_suggests_the_player(typed):
    assert near_matches(typed, ["Kofi Adu", "Zoë Marsh", "Tom Reed"]) == ["Zoë Marsh"]


def test_a_shared_first_name_suggests_nobody():
    assert near_matches("Tom Baker", ["Tom Reed", "!!"]) == []
