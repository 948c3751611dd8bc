import json
import unicodedata
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from league.seasons.starting import season_called
from league.sheets.exporting import standings_rows
from league.sheets.writing import Rows, csv_text
from league.standings.rows import season_standings


class Command(BaseCommand):
    help = "Print a season's standings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--season", required=True, help="its name")
        parser.add_argument("--format", choices=["table", "csv", "json"], default="table")

    def handle(self, **options: Any) -> None:
        season = season_called(options["season"])
        if options["format"] == "json":
            rows = [row.to_json() for row in season_standings(season)]
            self.stdout.write(json.dumps(rows, ensure_ascii=False, indent=2))
        else:
            write = csv_text if options["format"] == "csv" else _aligned
            self.stdout.write(write(standings_rows(season)))


def _aligned(rows: Rows) -> str:
    texts = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*texts, strict=True)]
    lines = []
    for row in texts:
        gaps = [" " * (width - _width(text)) for text, width in zip(row, widths, strict=True)]
        lines.append("  ".join(text + gaps[at] if at == 1 else gaps[at] + text for at, text in enumerate(row)))
    return "\n".join(lines)


def _width(text: str) -> int:
    """Chinese characters take two of a terminal's columns."""
    return len(text) + sum(unicodedata.east_asian_width(char) in "WF" for char in text)
