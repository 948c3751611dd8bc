import json
import unicodedata
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from league.seasons.starting import season_called
from league.sheets.writing import Rows, csv_text
from league.standings.groups import group_called, group_rows
from league.standings.rows import COLUMNS, season_scope, standings_of


class Command(BaseCommand):
    help = "Print a season's standings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--season", required=True, help="its name")
        parser.add_argument("--group", help="only that group, ranked among themselves")
        parser.add_argument("--format", choices=["table", "csv", "json"], default="table")

    def handle(self, **options: Any) -> None:
        standings, group = standings_of(season_scope(season_called(options["season"]))), options["group"]
        rows = group_rows(standings, group_called(standings, group)) if group else standings.rows
        if options["format"] == "json":
            self.stdout.write(json.dumps([row.to_json() for row in rows], ensure_ascii=False, indent=2))
        else:
            write = csv_text if options["format"] == "csv" else _aligned
            self.stdout.write(write([COLUMNS, *(row[: len(COLUMNS)] for row in rows)]))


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
