from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.utils.translation import gettext as _

from engine.errors import Refusal
from league.models import Import
from league.sheets.undoing import undo_import, undone_message


class Command(BaseCommand):
    help = "Undo the latest import, or an earlier one, by voiding its matches."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", type=int, nargs="?", help="the import's; by default, the latest that stands")
        parser.add_argument("--list", action="store_true", help="list the imports with their numbers, and undo none")

    def handle(self, *, number: int | None, **options: Any) -> None:
        if options["list"]:
            for each in Import.objects.all():
                cells = (each.pk, each.at.date(), each.season_name, each.file_name, len(each.match_ids))
                self.stdout.write("\t".join(map(str, (*cells, *([_("undone")] * bool(each.undone_at))))))
        else:
            self.stderr.write(undone_message(undo_import(_find(number).pk, "undo_import")), style_func=str)


def _find(number: int | None) -> Import:
    """By default, the latest that has not been undone."""
    imports = Import.objects.filter(undone_at=None) if number is None else Import.objects.filter(pk=number)
    if found := imports.first():
        return found
    if number is not None:
        raise Refusal(_("There is no import number %(number)s."), number=number)
    raise Refusal(_("There is no import to undo."))
