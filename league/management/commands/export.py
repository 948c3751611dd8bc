from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from engine.errors import Refusal
from league.pages.standings.site import season_site
from league.seasons.starting import season_called
from league.sheets.exporting import FORMATS, export_file


class Command(BaseCommand):
    help = "Write a season's results or standings as CSV or XLSX, its matches as records, or all of it as one page."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("what", choices=[*FORMATS, "site"])
        parser.add_argument("file", type=Path, help="ends in .csv or .xlsx; for matches, in .jsonl; for site, in .html")
        parser.add_argument("--season", required=True, help="its name")

    def handle(self, *, what: str, file: Path, season: str, **options: Any) -> None:
        extension = file.suffix.lower().removeprefix(".")
        if what != "site":
            file.write_bytes(export_file(season_called(season), what, extension))
        elif extension in ("html", "htm"):
            file.write_bytes(season_site(season_called(season)))
        else:
            raise Refusal("To export site, name a file that ends in .html.")
