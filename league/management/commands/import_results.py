from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.utils.translation import gettext as _
from tqdm import tqdm

from league.seasons.starting import find_season
from league.sheets.columns import Role
from league.sheets.grid import MAX_FILE_BYTES
from league.sheets.importing import ImportRefused, import_results, summary
from league.sheets.planning import Plan, plan_import, read_file
from league.sheets.results import Found

_MOST_SUGGESTIONS = 200


class Command(BaseCommand):
    help = "Import a results sheet (CSV or XLSX) or match records into a season."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--season", required=True, help="its name; it is made if there is none")
        parser.add_argument("--dry-run", action="store_true", help="check the file and store nothing")
        order = parser.add_mutually_exclusive_group()
        order.add_argument("--dayfirst", action="store_true", help="03/04/2026 is the 3rd of April")
        order.add_argument("--monthfirst", action="store_true", help="03/04/2026 is the 4th of March")

    def handle(
        self, *, file: Path, season: str, dry_run: bool, dayfirst: bool, monthfirst: bool, **options: Any
    ) -> None:
        with file.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
        existing = find_season(season)
        found = read_file(data, existing, dayfirst if dayfirst or monthfirst else None)
        if dry_run:
            plan = plan_import(found, existing, {})
            if plan.problems:
                raise ImportRefused(plan.problems)
        else:
            bar = partial(tqdm, desc=_("Importing"), bar_format="{l_bar}{bar}| {remaining}", delay=1, leave=False)
            plan = import_results(found, season, "import_results", progress=bar)[1]
        for line in (*_notes(found, plan), summary(plan), *([_("A dry run: nothing was stored.")] * dry_run)):
            self.stderr.write(line, style_func=str)


def _notes(found: Found, plan: Plan) -> Iterator[str]:
    if unused := [column.heading for column in found.columns if column.role == Role.IGNORED]:
        yield _("Columns not used: %s.") % ", ".join(unused)
    if found.skipped_pages:
        yield _("Worksheets with no results: %s.") % ", ".join(found.skipped_pages)
    for person in plan.people.new[:_MOST_SUGGESTIONS]:
        if similar := plan.people.suggestions(person):
            names = {"new": person.name, "old": similar[0].label}
            yield _("%(new)s is a new player. If that is %(old)s, merge the two in the admin.") % names
