from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.urls import reverse
from django.utils import timezone

from league.accounts import first_invitation
from league.hosting import housekeeping, limits
from league.hosting.clubs import club_called, new_club, remove_club
from league.hosting.entering import inside
from league.hosting.login_links import reset_link
from league.hosting.models import Mark, Tenant
from league.hosting.releases import this_release
from league.hosting.signing_up import invite_a_club
from league.hosting.sweeping import note_changes


class Command(BaseCommand):
    help = "Add, list, invite, back up or remove the clubs of this host, or let someone back into one."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
        actions.add_parser("list", help="each club, with its size and last use")
        actions.add_parser("invite", help="print a link at which one club can be started")
        actions.add_parser("backup", help="make the nightly backups now")
        for action, does in (("add", "make an empty club, and print its welcome link"), ("remove", "save it first")):
            actions.add_parser(action, help=does).add_argument("name", metavar="NAME")
        reset = actions.add_parser("reset", help="print a link at which someone sets a new password")
        reset.add_argument("name", metavar="NAME")
        reset.add_argument("login", metavar="LOGIN", nargs="?", help="leave it out if the club has no organiser yet")

    def handle(self, *args: Any, **options: Any) -> None:
        getattr(self, f"_{options['action']}")(**options)

    def _add(self, name: str, **_options: Any) -> None:
        with new_club(name) as tenant:
            welcome = first_invitation()
        self.stdout.write(f"{tenant.url}{welcome}")

    def _invite(self, **_options: Any) -> None:
        path = reverse("start", "league.hosting.pages.front_urls", args=[invite_a_club()])
        self.stdout.write(settings.PUBLIC_URL + path)

    def _list(self, **_options: Any) -> None:
        _note_unswept_changes()
        housekeeping.measure_changed_clubs()
        tenants = list(Tenant.objects.all())
        width = max((len(tenant.name) for tenant in tenants), default=0)
        for tenant in tenants:
            used = f"last used {timezone.localtime(tenant.used_at):%Y-%m-%d %H:%M}" if tenant.used_at else "never used"
            line = f"{tenant.name:<{width}}  {tenant.size / 1e6:6.1f} MB  {used}"
            self.stdout.write("; ".join([line, *_troubles(tenant)]))

    def _remove(self, name: str, **_options: Any) -> None:
        self.stderr.write(f"Removed {name}. It is saved in {remove_club(club_called(name))}.", style_func=str)

    def _backup(self, **_options: Any) -> None:
        _note_unswept_changes()
        results = list(housekeeping.back_up_clubs(changed_before=timezone.now()))
        failures = [f"{tenant.name}: {failure}" for tenant, failure in results if failure]
        self.stderr.write(f"Clubs that had changed, and are saved: {len(results) - len(failures)}.", style_func=str)
        if failures:
            raise CommandError("\n".join(failures))

    def _reset(self, name: str, login: str | None, **_options: Any) -> None:
        with inside(tenant := club_called(name)):
            accounts = {user.username: user for user in User.objects.filter(is_active=True, is_staff=True)}
            if login in accounts:
                self.stdout.write(reset_link(accounts[login], by=None))
            elif not login and (welcome := first_invitation()):
                self.stdout.write(tenant.url + welcome)
            else:
                raise CommandError(f"Name one of the logins of {name}: {', '.join(sorted(accounts)) or 'it has none'}.")


def _note_unswept_changes() -> None:
    note_changes(list(Mark.objects.values_list("club", flat=True).distinct()))


def _troubles(tenant: Tenant) -> list[str]:
    upgrade = f"its upgrade failed: {tenant.upgrade_failure}" if tenant.upgrade_failure else "waiting to be upgraded"
    found = {"full": limits.is_full(tenant), "owed a backup": tenant.backup_is_owed}
    return [trouble for trouble, has in (found | {upgrade: tenant.release != this_release()}).items() if has]
