"""Taking one person's names out of text, and nobody else's. Needs no database."""

import calendar
import re
from collections.abc import Iterable, Iterator, Sequence

from league.names import name_key

_WIDE = "\u2e80-\ud7af"  # scripts that put no spaces round a name
_TOKEN = re.compile(rf"[^\W{_WIDE}]+|\S")
_DATE_WORDS = {word.casefold() for word in (*calendar.month_name, *calendar.month_abbr, *calendar.day_name)}
_DATE_BEFORE = re.compile(r"(\d(st|nd|rd|th)?( of)?|\b(in|on|since|until|last|next|early|late))\s+$", re.IGNORECASE)
_DATE_AFTER = re.compile(r"\s+\d")
_SHORTEST_CONTACT = 5


class Redactor:
    """Give it History's lines newest first. It follows the renames back, to know what they were called at each."""

    def __init__(
        self,
        label: str,
        theirs: Iterable[str],
        others: Iterable[str],
        contact: str,
        new_name: str,
    ) -> None:
        self.new_name, self._label, self._contact = new_name, label, contact
        self._others = set(map(name_key, others))
        self._only_theirs = set(map(name_key, theirs)) - self._others
        self._at_the_time = {name_key(label)}  # whoever else has had the name before or since

    def is_theirs(self, name: str) -> bool:
        return name_key(name) in self._at_the_time or name_key(name) in self._only_theirs

    def was_called(self, name: str, instead_of: str = "") -> None:
        self._at_the_time = self._at_the_time - {name_key(instead_of)} | {name_key(name)} - {""}

    def had_not_joined(self) -> None:
        self._at_the_time = set()

    def free_text(self, text: str, sat_with: Sequence[str] | None = None) -> str:
        """`sat_with` is the rest of the table, if the text is about a match of theirs. There a first name is enough."""
        if len(self._contact) >= _SHORTEST_CONTACT:
            text = re.sub(re.escape(self._contact), "…", text, flags=re.IGNORECASE)
        keys = self._at_the_time | self._only_theirs
        if sat_with is not None:
            keys |= _words(self._label) - {word for name in sat_with for word in _words(name)} - self._others
        if not any(key in name_key(text) for key in keys):
            return text
        pieces = [token.span() for token in _TOKEN.finditer(text)]
        named = self._longest_names(text, pieces, keys)
        return self._replaced(text, [span for span in named if self._looks_like_a_name(text, *span)])

    def _longest_names(self, text: str, pieces: list[tuple[int, int]], keys: set[str]) -> Iterator[tuple[int, int]]:
        """The runs of pieces that spell one of `keys`, unless they are part of somebody else's name."""
        known, reached = keys | self._others, 0
        longest = max(map(len, known), default=0)
        for index, (start, _end) in enumerate(pieces):
            if start >= reached:
                ends = [end for _start, end in pieces[index : index + longest] if name_key(text[start:end]) in known]
                reached = max(ends, default=0)
                if ends and name_key(text[start:reached]) in keys:
                    yield start, reached

    def _looks_like_a_name(self, text: str, start: int, end: int) -> bool:
        """A single word may be an ordinary one ("may"), a month ("1 May"), or a stranger's first name ("Tom Jones")."""
        word = text[start:end]
        if " " in word:
            return True
        if word.casefold() in _DATE_WORDS and (_DATE_BEFORE.search(text, 0, start) or _DATE_AFTER.match(text, end)):
            return False
        following = re.match(r"[ -](\w\w)", text[end:])
        return not (word.islower() and word != self._label) and not (following and following[1].istitle())

    def _replaced(self, text: str, spans: Iterable[tuple[int, int]]) -> str:
        for start, end in sorted(spans, reverse=True):
            text = text[:start] + self.new_name + text[end:]
        return text


def _words(name: str) -> set[str]:
    return {name_key(word) for word in name.partition(" (")[0].split() if len(word) > 2}
