from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from league.backups.restoring import restore_backup


class Command(BaseCommand):
    help = "Restore a backup, made on either database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)
        parser.add_argument("--replace", action="store_true", help="replace the club that is here, saving it first")

    def handle(self, *args: Any, **options: Any) -> None:
        if saved := restore_backup(options["file"], options["replace"]):
            self.stderr.write(f"The club that was here is saved in {saved}.", style_func=str)
        self.stderr.write(f"Restored {options['file']}.", style_func=str)
