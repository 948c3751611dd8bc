"""Numbers that a reading leaves unused. If they could be chips, and would change the result, the organiser is asked."""

from itertools import combinations, product

from django.utils.translation import gettext as _

from league.sheets import fit
from league.sheets.cells import is_nil
from league.sheets.columns import Column, Kind
from league.sheets.headings import ADDED, COUNTS, KEYWORD, STAKES, Role, is_bookkeeping, role_added, speaks_of
from league.sheets.shapes.proposal import Reading, Sample, TrialTable, varies

Group = list[Column]  # one column, or one for each seat of a row

_MOST_TRIED = 24  # groups
_MOST_PAIRED = 4


def account_for_numbers(sample: Sample, reading: Reading, groups: list[Group] | None = None) -> None:
    """Each is tried as the stake, as more of the stake or of the final count, and in place of the results."""
    free = [column for column in sample.free(reading, *Kind) if not speaks_of(column.text, "left over")]
    groups = [group for group in groups or () if set(group) <= set(free)]
    groups += [[column] for column in free if not any(column in group for group in groups)]
    groups = [group for group in groups if any(each.kind == Kind.NUMBERS or role_added(each.text) for each in group)]
    if not groups or sample.fit(reading) <= 0.25:  # until there are tables, that is what is wrong
        return
    trial = _Trial(sample, reading.copy())
    groups = sorted(groups, key=lambda group: not trial.is_sparse(group))[:_MOST_TRIED]
    doubts = [(group, roles) for group in groups if (roles := trial.likely_roles(group))] or trial.likely_pair(groups)
    for group, (role, *_others) in doubts:
        if role in STAKES and not reading.having(*STAKES):
            reading.roles |= dict.fromkeys(group, role)
            if _is_headed_as(group[0], role):
                account_for_numbers(sample, reading, groups)
                return
    question = _("“%s” may hold chips, and would then change the results. What is it?")
    for group, roles in doubts:
        offered = dict.fromkeys(
            [*roles, *(ADDED if trial.is_sparse(group) else ())]
        )  # a second column may hide which it is
        options = [(group[0], role) for role in offered if trial.tables_with(dict.fromkeys(group, role))]
        reading.offer(question % group[0].heading, *options, (group[0], Role.IGNORED))


def _is_headed_as(column: Column, role: Role) -> bool:
    if role in STAKES:
        return column.hint.role in STAKES or (role == Role.STARTING_CHIPS and speaks_of(column.text, "start"))
    return role == role_added(column.text) or (role == column.hint.role and column.hint.rank < KEYWORD)


class _Trial:
    def __init__(self, sample: Sample, reading: Reading) -> None:
        self._sample, self._reading, self._tables = sample, reading, sample.tables(reading)

    def tables_with(self, roles: dict[Column, Role]) -> list[TrialTable]:
        """These stand in for any other stakes or results. There are none if the sheet's shape has no room for them."""
        rivals = next((family for family in (STAKES, COUNTS) if set(roles.values()) <= set(family)), ())
        reading = self._reading.copy(dict.fromkeys(self._reading.having(*rivals), Role.IGNORED) | roles)
        return [] if self._sample.layout(reading).fault else self._sample.tables(reading)

    def is_sparse(self, group: Group) -> bool:
        """Whether some players have nothing in it."""
        return any(
            sum(map(bool, table.numbers(*group))) < min(len(table.seats), len(table.rows) * len(group))
            for table in self._tables
        )

    def likely_roles(self, group: Group) -> list[Role]:
        column, reading = group[0], self._reading
        uneven, sparse, plain = varies(self._tables, *group), self.is_sparse(group), not is_bookkeeping(column.text)
        gains = [table.gains for table in self._tables]
        as_results = (self.tables_with(dict.fromkeys(group, role)) for role in COUNTS)
        if uneven and any(gains == [table.gains for table in tables] for tables in as_results):
            return []  # it only says the results again
        roles = [*ADDED] if sparse or (plain and set(column.values) != {"1"}) else []
        if plain or speaks_of(column.text, "start"):
            roles = [*roles, Role.BUY_IN] if sparse else [Role.BUY_IN if uneven else Role.STARTING_CHIPS, *roles]
        if fit.share(varies([table], *group) for table in self._tables) > 0.5 and (plain or column.hint.role in COUNTS):
            roles += COUNTS
        likely = self._fitting(group, roles)
        # A heading is reason enough, unless the results are gains already, or the column is one price for all.
        texts = (row.cells.get(each.index, "") for row in self._sample.rows for each in group)
        matters = reading.having(Role.OWN_CHIPS, Role.NIGHT_CHIPS) or (
            reading.having(Role.CHIPS) and (uneven or sparse)
        )
        if (added := role_added(column.text)) and matters and not all(map(is_nil, texts)):
            return [added, *likely] if sparse else [*likely, added]
        return likely

    def likely_pair(self, groups: list[Group]) -> list[tuple[Group, list[Role]]]:
        """Where some bought chips and others took them off, the tables balance only with both columns."""
        sparse = [group for group in groups if self.is_sparse(group)][:_MOST_PAIRED]
        for (one, other), (role, its) in product(combinations(sparse, 2), product(ADDED, ADDED)):
            if self._fits(one + other, role, self.tables_with(dict.fromkeys(one, role) | dict.fromkeys(other, its))):
                return [(one, [role]), (other, [its])]
        return []

    def _fitting(self, group: Group, roles: list[Role]) -> list[Role]:
        """Stakes or results that the organiser chose are not doubted."""
        said = {role for column, role in self._reading.roles.items() if column.heading in self._sample.said}
        settled = [role for family in (STAKES, COUNTS) if said & {*family} for role in family]
        trials = ((role, self.tables_with(dict.fromkeys(group, role))) for role in roles if role not in settled)
        return [role for role, tables in trials if self._fits(group, role, tables)]

    def _fits(self, group: Group, role: Role, tables: list[TrialTable]) -> bool:
        """Judged at the tables whose results it would change."""
        headed = _is_headed_as(group[0], role)
        pairs = zip(self._tables, tables, strict=False)
        changed = [(old, new) for old, new in pairs if old.gains != new.gains or (headed and not old.is_sound)]
        if fit.share(new.is_sound and len(new.gains) >= len(old.gains) > 0 for old, new in changed) < fit.MOST:
            return False
        before, after = (sum(abs(sum(table.gains)) for table in side) for side in zip(*changed, strict=True))
        if role in COUNTS:
            return fit.share(table.is_sound for table in tables) >= fit.MOST and (headed or after <= before)
        mended = fit.share(not old.is_sound for old, _new in changed) > (0 if role == Role.STARTING_CHIPS else 0.5)
        exact = fit.share(not sum(new.gains) for _old, new in changed) >= fit.MOST
        amounts = any(abs(number) > 1 for table in self._tables for number in table.numbers(*group))  # not ticks
        return mended or exact or (after * 2 <= before and (headed or (amounts and self.is_sparse(group))))
