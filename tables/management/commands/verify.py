import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from engine.errors import Refusal
from engine.fields import parse_json
from engine.records import outcome, read_record

_LONGEST_LINE = 32 * 1024 * 1024  # twice the longest match that can be played


class Command(BaseCommand):
    help = "Replay match records, and print each one's result or what is wrong with it."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="one match record on each line")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        checked = wrong = 0
        size = file.stat().st_size
        with file.open("rb") as lines, tqdm(total=size, unit="B", unit_scale=True, delay=1, leave=False) as progress:
            for number, line in enumerate(iter(lambda: lines.readline(_LONGEST_LINE), b""), 1):
                if len(line) == _LONGEST_LINE:
                    raise CommandError(f"Line {number} is longer than any match record can be.")
                progress.update(len(line))
                if not line.strip():
                    continue
                try:
                    answer = outcome(read_record(parse_json(line))[1])
                except Refusal as refusal:
                    answer = {"error": str(refusal.at(f"Line {number}"))}
                    wrong += 1
                checked += 1
                self.stdout.write(json.dumps(answer))
        if wrong:
            raise CommandError(f"Wrong records: {wrong} of {checked}.")
        if not checked:
            raise CommandError(f"{file} holds no match records.")
