"""The real settings, with Russian replaced by a pseudo-language in which no Latin letter is left. Whatever then
shows in Latin letters was never marked for translation."""

import re
from string import ascii_letters

from babel.messages import Catalog

from league.project.settings import *  # noqa: F403
from league.project.settings import DATA_DIR
from scripts import catalogues

_LOOKALIKES = str.maketrans(ascii_letters, "αвсδεфγһιјκλмηορզгѕτυνωχуζ" * 2)
_KEPT = re.compile(r"(%\(\w+\)[sdr]|%[sd%]|\{\w*\}|<[^>]+>|&\w+;)")

LOCALE_PATHS = [DATA_DIR / "pseudo"]


def _pseudo(text):
    return "".join(part if at % 2 else part.translate(_LOOKALIKES) for at, part in enumerate(_KEPT.split(text)))


for _domain in catalogues.DOMAINS:
    _path = LOCALE_PATHS[0] / "ru" / "LC_MESSAGES" / f"{_domain}.mo"
    if not _path.exists():
        _catalogue = Catalog("ru")
        for _each in filter(lambda each: each.id, catalogues.extracted(_domain)):
            _words = (_pseudo(_each.id[1]),) * 3 if _each.pluralizable else _pseudo(_each.id)
            _catalogue.add(_each.id, _words, context=_each.context)
        _path.parent.mkdir(parents=True, exist_ok=True)
        _path.write_bytes(catalogues.compiled(_catalogue))
