import json
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from engine.errors import Refusal
from engine.fields import parse_json
from engine.forecast import LONGEST, forecast
from league.formats import Format
from league.tournaments.forecast import forecast_format
from tables.management.rules_option import add_table_options, read_rules

_BAR_WIDTH = 40


class Command(BaseCommand):
    help = "Say how many rounds a match, or a whole tournament, will take."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        add_table_options(parser)
        parser.add_argument("--tournament", metavar="JSON", help="a format; --players is then all who enter")
        parser.add_argument("--format", choices=["text", "json"], default="text")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["tournament"] is not None:
            self._tournament(options)
            return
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

    def _tournament(self, options: dict[str, Any]) -> None:
        try:
            format = Format.from_json(parse_json(options["tournament"]))
        except Refusal as refusal:
            raise refusal.at("--tournament") from None
        outlook, say = forecast_format(format, read_rules(options["rules"]), options["players"]), self.stdout.write
        if options["format"] == "json":
            say(json.dumps(outlook.to_json()))
            return
        say(f"Median: {_rounds(outlook.median)}. 90th percentile: {_rounds(outlook.p90)}.")
        say(f"The first player out has usually played {_rounds(outlook.first_out)}.\n\n")
        for stage, players, rounds in zip(
            format.stages, format.fields_for(options["players"]), outlook.stages, strict=True
        ):
            say(f"{stage.kind:<10} {players:>3} players, {_rounds(rounds)}")


def _rounds(count: int | None) -> str:
    return f"more than {LONGEST:,} rounds" if count is None else f"{count:,} round{'s' * (count != 1)}"
