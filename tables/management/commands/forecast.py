import json
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from engine.forecast import LONGEST, forecast
from tables.management.rules_option import add_table_options, read_rules

_BAR_WIDTH = 40


class Command(BaseCommand):
    help = "Say how many rounds a match will take under some rules."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        add_table_options(parser)
        parser.add_argument("--format", choices=["text", "json"], default="text")

    def handle(self, *args: Any, **options: Any) -> None:
        outlook, say = forecast(read_rules(options["rules"]), options["players"]), self.stdout.write
        if options["format"] == "json":
            say(json.dumps(outlook.to_json()))
            return
        say(f"Median: {_rounds(outlook.median)}. 90th percentile: {_rounds(outlook.p90)}.")
        if outlook.first_out:
            say(
                f"Someone is out early in {outlook.out_early:.0%} of matches, usually after round {outlook.first_out}, "
                f"and then sits out about {_rounds(outlook.idle)}."
            )
        say(f"The biggest pot is usually {outlook.biggest_pot:,} chips.\n\n")
        rows = [(f"{bar.first}–{bar.last}" if bar.first < bar.last else bar.last, bar.share) for bar in outlook.chart]
        for label, share in [*rows, ("longer", outlook.longer)]:
            say(f"{label:>9} {share:>4.0%} {'#' * round(share * _BAR_WIDTH)}".rstrip())


def _rounds(count: int | None) -> str:
    return f"more than {LONGEST:,} rounds" if count is None else f"{count:,} round{'s' * (count != 1)}"
