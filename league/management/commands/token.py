from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from league.accounts import api_token


class Command(BaseCommand):
    help = "Print an API token for that organiser, making the account if need be."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(api_token(options["name"]))
