from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from league.tournaments.audit import audit_tournaments
from tables.audit import audit_matches
from tables.models import Match


class Command(BaseCommand):
    help = "Check that every ledger balances and equals a replay of its match, and that freeze-outs carry every chip."

    def handle(self, *args: Any, **options: Any) -> None:
        checked = wrong = waiting = 0
        for match, problems in tqdm(audit_matches(), total=Match.objects.count(), unit="match", delay=1, leave=False):
            checked += 1
            wrong += bool(problems)
            waiting += not match.settled
            for problem in problems:
                self.stdout.write(f"Match {match.pk} ({match.title}): {problem}")
        broken = set()
        for tournament, problem in audit_tournaments():
            broken.add(tournament)
            self.stdout.write(f"The tournament of {tournament.night.date}: {problem}")
        if wrong:
            raise CommandError(f"{wrong} of {checked} matches differ from their replay.")
        if broken:
            raise CommandError(f"Tournaments whose chips were not carried over as they should be: {len(broken)}.")
        still = f" {waiting} of them are still being settled." if waiting else ""
        self.stdout.write(f"All {checked} matches balance and equal their replay.{still}")
