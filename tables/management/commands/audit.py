from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from tables.audit import audit_matches
from tables.models import Match


class Command(BaseCommand):
    help = "Check that every ledger balances and equals a replay of its match."

    def handle(self, *args: Any, **options: Any) -> None:
        checked = wrong = waiting = 0
        for match, problems in tqdm(audit_matches(), total=Match.objects.count(), unit="match", delay=1, leave=False):
            checked += 1
            wrong += bool(problems)
            waiting += not match.settled
            for problem in problems:
                self.stdout.write(f"Match {match.pk} ({match.title}): {problem}")
        if wrong:
            raise CommandError(f"{wrong} of {checked} matches differ from their replay.")
        still = f" {waiting} of them are still being settled." if waiting else ""
        self.stdout.write(f"All {checked} matches balance and equal their replay.{still}")
