import datetime
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.utils.translation import gettext as _
from tqdm import tqdm

from engine.errors import Refusal
from engine.rules import MAX_CHIPS
from league.names import name_key
from league.players.lookup import find_member
from league.seasons.starting import find_season
from league.sheets.answers import Answers
from league.sheets.grid import MAX_FILE_BYTES
from league.sheets.headings import Role
from league.sheets.importing import ImportRefused, import_results, summary
from league.sheets.planning import Plan, plan_import, read_file
from league.sheets.results import Found

_MOST_SUGGESTIONS = 200


class Command(BaseCommand):
    help = "Import a results sheet (CSV or XLSX) or match records into a season."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path)
        add("--season", required=True, help="its name; it is made if there is none")
        add("--dry-run", action="store_true", help="check the file and store nothing")
        order = parser.add_mutually_exclusive_group()
        order.add_argument("--dayfirst", action="store_true", help="03/04/2026 is the 3rd of April")
        order.add_argument("--monthfirst", action="store_true", help="03/04/2026 is the 4th of March")
        order.add_argument("--yearfirst", action="store_true", help="26-03-06 is the 6th of March 2026")
        add("--column", action="append", metavar="HEADING=ROLE", help=f"what a column is: {', '.join(Role.values)}")
        add("--date", type=_date, help="the date of a sheet that has none, such as 2026-01-16")
        add("--chips", type=_chips, metavar="N", help="the starting chips of tables that give none")
        add("--encoding", default="", metavar="NAME", help="the file's, such as cp1250, if names look wrong")
        add("--repeats", choices=["skip", "keep"], help="for a table that is stored under another date or number")
        add("--missing", choices=["replace", "keep"], help="for a stored table that the sheet no longer has")
        add("--keep-miscounts", action="store_true", help="store counts that don't add up as they are written")
        add("--player", action="append", metavar="NAME=MEMBER", help="the member, by name or ID, whom a name means")
        add("--leave-out", action="append", metavar="WHAT", help="a worksheet, or rows: 7, 7-10 or April!7")
        add("--skip-faulty", action="store_true", help="leave out every table that has a problem")

    def handle(self, *, file: Path, season: str, dry_run: bool, **options: Any) -> None:
        with Path(file).open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
        existing, answers = find_season(season), _answers(options)
        found = read_file(data, existing, answers=answers, name=Path(file).name.encode(errors="replace").decode())
        _check_headings(answers, found)
        choices = _choices(options["player"] or (), found)
        if dry_run:
            plan = plan_import(found, existing, choices)
            if plan.problems:
                raise ImportRefused(plan.problems)
        else:
            bar = partial(tqdm, desc=_("Importing"), bar_format="{l_bar}{bar}| {remaining}", delay=1, leave=False)
            plan = import_results(found, season, "import_results", choices, progress=bar)[1]
        for line in (*_notes(found, plan), summary(plan), *([_("A dry run: nothing was stored.")] * dry_run)):
            self.stderr.write(line, style_func=str)


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError("write it like 2026-01-16") from None


def _chips(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text[:20]) <= MAX_CHIPS:
        raise ArgumentTypeError(f"give a whole number from 1 to {MAX_CHIPS}")
    return int(text)


def _answers(options: dict[str, Any]) -> Answers:
    roles = {}
    for text in options["column"] or ():
        heading, _equals, role = text.rpartition("=")
        if not heading or (role := role.strip().lower().replace("-", "_")) not in Role.values:
            message = _("--column “%(text)s” must be HEADING=ROLE, where the role is one of: %(roles)s.")
            raise Refusal(message, text=text, roles=", ".join(Role.values))
        roles[" ".join(heading.split())] = Role(role)
    return Answers(
        roles=roles,
        order=next((order for order in ("day", "month", "year") if options[f"{order}first"]), ""),
        date=_date(str(options["date"])) if options["date"] else None,
        chips=options["chips"],
        encoding=options["encoding"],
        repeats=options["repeats"] or "",
        missing=options["missing"] or "",
        keep_miscounts=options["keep_miscounts"],
        left_out=tuple(options["leave_out"] or ()),
        skip_faulty=options["skip_faulty"],
    )


def _check_headings(answers: Answers, found: Found) -> None:
    known = set(map(name_key, found.headings))
    for heading in answers.roles:
        if found.header and name_key(heading) not in known:
            message = _("No column is headed “%(heading)s”. The sheet has: %(known)s.")
            raise Refusal(message, heading=heading, known=", ".join(sorted(found.header)[:30]))


def _choices(pairs: list[str] | tuple[()], found: Found) -> dict[str, int]:
    choices = {}
    for pair in pairs:
        name, _equals, member = pair.rpartition("=")
        known = any(seat.identity[0] == name_key(name) for table in found.tables for seat in table.seats)
        if not known and not found.problems:
            raise Refusal(_("--player “%(pair)s” must be NAME=MEMBER, with a name that is in the file."), pair=pair)
        choices[name_key(name)] = find_member(member).pk
    return choices


def _notes(found: Found, plan: Plan) -> Iterator[str]:
    if unused := [f"{column.heading} ({column.reason})" for column in found.columns if column.role == Role.IGNORED]:
        yield _("Columns not used: %s.") % ", ".join(unused)
    if found.skipped_pages:
        yield _("Worksheets with no results: %s.") % ", ".join(found.skipped_pages)
    yield from (*found.notes, *plan.notes)
    if found.encoding.startswith("cp") and not found.answers.encoding:
        yield _("Read as %s. If names look wrong, undo the import and give --encoding.") % found.encoding
    for problem in plan.left_out:
        yield _("Left out: %s") % str(problem._replace(flags=()))
    for person in plan.people.new[:_MOST_SUGGESTIONS]:
        if similar := plan.people.suggestions(person):
            names = {"new": person.name, "old": similar[0].label}
            yield _("%(new)s is a new player. If that is %(old)s, merge the two in the admin.") % names
    for warning in plan.warnings:
        yield _("Warning: %s") % str(warning)
    if dates := [table.date for table in found.tables]:
        yield _("Dates: %(first)s to %(last)s.") % {"first": min(dates), "last": max(dates)}
    if plan.number:
        yield _("This is import %(number)d. To take it back: undo_import %(number)d") % {"number": plan.number}
