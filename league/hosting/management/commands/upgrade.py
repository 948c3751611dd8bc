from typing import Any

from django.core.management.base import BaseCommand, CommandError

from league.hosting.releases import upgrade_every_club, upgrade_this_club
from tables.this_club import club_key


class Command(BaseCommand):
    help = "Save each club, and bring it up to this release. It can be stopped, and run again to go on."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if club_key():
            upgrade_this_club()
            return
        failed = []
        for tenant, failure in upgrade_every_club():
            outcome = f"was not upgraded: {failure}" if failure else "is saved and upgraded."
            self.stderr.write(f"The club {tenant.name} {outcome}", style_func=str)
            failed += [tenant.name] if failure else []
        if failed:
            raise CommandError(f"These clubs stay closed until they are upgraded: {', '.join(failed)}.")
        self.stderr.write("Every club is up to date.", style_func=str)
