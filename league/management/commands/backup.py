from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from league.backups.writing import write_backup


class Command(BaseCommand):
    help = "Save the whole club to a file. Safe while a night is running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        write_backup(options["file"])
        self.stderr.write(f"Saved the club to {options['file']}.", style_func=str)
