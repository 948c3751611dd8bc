"""The club's answers about one file, kept with its import for the next file with those headings.

A wide sheet's headings are names, which anonymising must be able to remove, so only digests of headings are stored.
"""

import hashlib
from collections.abc import Iterable, Iterator
from typing import Any

from league.models import Import, Season
from league.sheets.answers import Answers
from league.sheets.headings import NIGHTLY, OWN, Role
from league.sheets.results import Found


def answers_json(
    found: Found, repeats: Iterable[tuple[str, int]], held: Iterable[int] = (), missing: Iterable[int] = ()
) -> dict[str, Any]:
    """`repeats` are the tables that were said to be stored ones, with those tables' ids.

    `held` are the stored matches that the file had too, and `missing` those that it no longer had.
    """
    answers = found.answers
    growing = {*OWN, *NIGHTLY}
    return {
        "headings": sorted(map(_digest, found.header)),
        "may_grow": any(column.role in growing for column in found.columns),
        "roles": {_digest(heading): role.value for heading, role in answers.roles.items()},
        "order": answers.order,
        "chips": answers.chips,
        "season_chips": found.starting_chips,
        "encoding": answers.encoding,
        "left_out": [_digest(page) for page in found.unread_pages],
        "repeats": dict(repeats),
        "held": list(held),
        "missing": list(missing),
    }


def recall(season_chips: int, header: set[str], texts: Iterable[str]) -> Answers:
    """From the latest import with these headings. A sheet with players or dates across may have gained some.

    `texts` are whatever else in the file an answer may have been about: its worksheets' names, and those down its side.
    """
    digests = {_digest(heading): heading for heading in header}
    alike = [
        kept
        for kept in _kept()
        if (theirs := set(kept["headings"]))
        and (theirs == digests.keys() or (kept["may_grow"] and theirs <= digests.keys()))
    ]
    if not alike:
        return Answers()
    kept = alike[0]
    known = digests | ({_digest(text): text for text in texts} if kept["roles"] or kept["left_out"] else {})
    return Answers(
        roles={known[digest]: Role(role) for digest, role in kept["roles"].items() if digest in known},
        # The latest file may not have needed these two.
        order=next((each["order"] for each in alike if each["order"]), ""),
        encoding=next((each["encoding"] for each in alike if each["encoding"]), ""),
        chips=kept["chips"] if kept["season_chips"] == season_chips else None,
        left_out=tuple(known[digest] for digest in kept["left_out"] if digest in known),
    )


def once_in_the_sheet(season: Season, held: list[int]) -> set[int]:
    """The matches of every earlier file that had one of these. Those already known to be missing are left out."""
    matches, missing = set[int](), set[int]()
    for earlier in season.imports.filter(undone_at=None):
        missing.update(earlier.answers_json.get("missing", ()))
        if not (its := {*earlier.match_ids, *earlier.answers_json.get("held", ())}).isdisjoint(held):
            matches |= its
    return matches - missing


def known_repeats() -> set[tuple[str, int]]:
    return {repeat for kept in _kept() for repeat in kept["repeats"].items()}


def _kept() -> Iterator[dict[str, Any]]:
    return Import.objects.filter(undone_at=None).values_list("answers_json", flat=True).iterator()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
