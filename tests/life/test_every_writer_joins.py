from importlib import import_module

from tests.life.writers import action_modules, reached_from, writers

# A function, or a whole package. A module of actions may have an EXCUSED of its own.
EXCUSED = {
    "league.accounts": "logins are no part of any result; tests/league/test_accounts.py",
    "tables.facts.register": "it updates a dict",
    "tables.records.store_records": "an import takes its two steps apart, and is in the model",
    "league.demo": "it only calls what the model calls",
    "league.seasons.club.set_club": "the club's name, language and time zone are in no result",
}


def test_every_function_that_writes_is_in_the_model_or_excused():
    modules = [*action_modules(), *(import_module(f"tests.life.{name}") for name in ("laws", "test_a_clubs_life"))]
    excused = EXCUSED | {name: why for module in modules for name, why in getattr(module, "EXCUSED", {}).items()}
    left_out = set(writers()) - reached_from(modules)
    unexcused = [name for name in left_out if not f"{name}.".startswith(tuple(f"{each}." for each in excused))]
    assert not unexcused, ", ".join(sorted(unexcused))
    assert [each for each in excused if not any(f"{name}.".startswith(f"{each}.") for name in left_out)] == []


def test_a_writer_that_no_action_names_is_found():
    without_seasons = [module for module in action_modules() if module.__name__.endswith(".tables")]
    left_out = set(writers()) - reached_from(without_seasons)
    assert "league.seasons.managing.close_season" in left_out and "tables.matches.void" not in left_out
