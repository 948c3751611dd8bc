from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.utils.translation import gettext as _

from league.models import Import
from league.sheets.undoing import find_import, undo_import, undone_message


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
            self.stderr.write(undone_message(undo_import(find_import(number).pk, "undo_import")), style_func=str)
