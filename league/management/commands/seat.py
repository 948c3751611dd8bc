import json
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from league.nights.seating.mix import plan_mix
from league.nights.seating.repeats import repeat_meetings
from league.nights.seating.sizes import table_sizes


class Command(BaseCommand):
    help = "Plan a night's seating so that as few pairs as possible meet twice."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, required=True, help="how many; they are numbered from 0")
        parser.add_argument("--table-size", type=int, required=True)
        parser.add_argument("--sittings", type=int, required=True)
        parser.add_argument("--seed", default="0", help="the same seed gives the same plan")
        parser.add_argument("--format", choices=["table", "json"], default="table")

    def handle(self, *args: Any, players: int, table_size: int, sittings: int, seed: str, **options: Any) -> None:
        table_sizes(players, table_size)  # refuses a count that no range can stand for
        plan = plan_mix(range(players), table_size, sittings, seed=seed)
        if options["format"] == "json":
            self.stdout.write(json.dumps(plan))
            return
        for number, sitting in enumerate(plan, 1):
            self.stdout.write(f"Sitting {number}")
            for table_number, table in enumerate(sitting, 1):
                self.stdout.write(f"  Table {table_number:>2}: {' '.join(f'{player:>3}' for player in table)}")
        self.stdout.write(f"Repeat meetings: {repeat_meetings(plan)}")
