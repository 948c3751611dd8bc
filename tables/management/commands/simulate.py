import os
import secrets
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from engine import fields
from engine.bots import BOTS
from engine.rules import check_table_size
from engine.simulation import Simulation
from tables.management.rules_option import add_table_options, read_rules

_MOST_MATCHES = 10_000_000


class Command(BaseCommand):
    help = "Let bots play matches, and sum up how they went."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        add_table_options(parser)
        parser.add_argument("--matches", type=int, default=100, metavar="M")
        parser.add_argument("--bots", metavar="A,B,…", help=f"one for each seat, of {', '.join(BOTS)}")
        parser.add_argument("--seed", type=int, metavar="S", help="the same seed gives the same matches")
        parser.add_argument("--jobs", type=int, default=1, metavar="J", help="processes to share the work")
        parser.add_argument("--log", type=Path, metavar="FILE", help="write the match records here")

    def handle(self, *args: Any, **options: Any) -> None:
        seats, log = options["players"], options["log"]
        check_table_size(seats)
        bots = [bot.strip() for bot in options["bots"].split(",")] if options["bots"] else ["random"] * seats
        if len(bots) != seats:
            raise CommandError(f"--bots must name one bot for each of the {seats} seats, not {len(bots)}.")
        matches = fields.whole(options["matches"], "--matches", 1, _MOST_MATCHES)
        jobs = min(fields.whole(options["jobs"], "--jobs", 1), os.cpu_count() or 1)
        seed = secrets.randbelow(10**9) if options["seed"] is None else options["seed"]
        simulation = Simulation(read_rules(options["rules"]), bots, seed, keep_records=bool(log))

        lengths: Counter[int] = Counter()
        wins, chips = [0] * seats, [0] * seats
        with log.open("w", encoding="utf-8", newline="\n") if log else nullcontext() as records:
            for result in tqdm(simulation.run(matches, jobs), total=matches, unit="match", delay=1, leave=False):
                lengths[result.rounds] += 1
                for seat in range(seats):
                    wins[seat] += result.places[seat] == 1
                    chips[seat] += result.chips[seat]
                if records:
                    records.write(result.record + "\n")

        ordered = sorted(lengths.elements())
        self.stdout.write(f"Matches: {matches:,}. Rounds: {sum(ordered):,}. Seed: {seed}.")
        self.stdout.write(
            f"Rounds in a match: median {ordered[matches // 2]:,}, "
            f"90th percentile {ordered[matches * 9 // 10]:,}, longest {ordered[-1]:,}."
        )
        self.stdout.write(f"\n{'seat':<6}{'bot':<8}{'wins':>8}{'mean net chips':>16}")
        for seat, bot in enumerate(bots):
            net = chips[seat] / matches - simulation.rules.chips
            self.stdout.write(f"{seat:<6}{bot:<8}{wins[seat] / matches:>8.1%}{net:>+16.2f}")
