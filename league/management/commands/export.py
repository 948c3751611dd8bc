from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from league.seasons.starting import season_called
from league.sheets.exporting import FORMATS, export_file


class Command(BaseCommand):
    help = "Write a season's results or standings as CSV or XLSX, or its matches as records."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("what", choices=FORMATS)
        parser.add_argument("file", type=Path, help="ends in .csv or .xlsx; for matches, in .jsonl")
        parser.add_argument("--season", required=True, help="its name")

    def handle(self, *, what: str, file: Path, season: str, **options: Any) -> None:
        file.write_bytes(export_file(season_called(season), what, file.suffix.lower().removeprefix(".")))
