"""Bring the translations' .po files up to date with the source, compile them, and say what is missing or broken.

    .venv/bin/python -m scripts.catalogues

It needs no gettext. The compiled files are kept in the repository, so that installing needs none either.
"""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import read_po, write_po
from django.utils.translation.template import templatize

from league.languages import CODES, ENGLISH

ROOT = Path(__file__).resolve().parents[1]
TRANSLATED = [code for code in CODES if code != ENGLISH]
DOMAINS = {"django": (".py", ".html"), "djangojs": (".js",)}

_IN_CONTEXT = ((1, "c"), 2)
_KEYWORDS: dict = {
    **dict.fromkeys(("_", "gettext", "gettext_lazy", "gettext_noop")),
    **dict.fromkeys(("ngettext", "ngettext_lazy", "ngettext_noop"), (1, 2)),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), _IN_CONTEXT),
    **dict.fromkeys(("npgettext", "npgettext_lazy"), (*_IN_CONTEXT, 3)),
}
_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sdr%]?|\{\w*\}")
_TAG = re.compile(r"</?[a-z]+[^>]*>")
_TWO_WAYS = "two-ways"

_COUNTED = (
    "antes|bets|bots|cards|chips|clubs|columns|days|evenings|guests|horses|hours|levels|matches|members|minutes|names"
    "|nights|payments|people|places|players|prizes|results|rounds|rows|seasons|seats|sittings|stages|tables|titles|wins"
)
_COUNT = re.compile(rf"(?<!more than )%(?:\((\w+)\))?[sd] (?!has )(?:[a-z]+ )?(?:{_COUNTED})\b|^(?:chips|cards)$")
# A fixed limit, whose translation sets the number apart; a fraction, whose unit is abbreviated; and people's names.
_NEEDS_NO_PLURAL = {"most", "hours", "each", "name", "names", "other"}

# What a translation must not do beside a person's name, which can be given neither an ending nor a gender.
_NAME = r"%\((?:name|player|account|substitute)\)s(?:</b>)?"
_BESIDE_A_NAME = {
    "hy": ("a mark cuts the name from its verb", re.compile(rf"^(?:<b>)?{_NAME}[․՝] (?!%)")),
    "ru": (
        "a past tense gives the name a gender",
        re.compile(rf"{_NAME},? (?:не |уже )?\w+(?:[аеёиыя]л|[аеиышя]ла|лся|лась)\b"),
    ),
}


def path_of(language: str, domain: str) -> Path:
    return ROOT / "league" / "locale" / language / "LC_MESSAGES" / f"{domain}.po"


def extracted(domain: str) -> Catalog:
    found = Catalog()
    for folder in ("engine", "tables", "league", "templates"):
        for path in sorted(path for path in (ROOT / folder).rglob("*") if path.suffix in DOMAINS[domain]):
            text, method = path.read_text("utf-8"), "javascript" if path.suffix == ".js" else "python"
            if path.suffix == ".html":
                text = re.sub(r"(?m)^[ \t]+", "", templatize(text, origin=str(path)))
            place, options = path.relative_to(ROOT).as_posix(), {"parse_template_string": True, "jsx": False}
            for _line, message, comments, context in extract(
                method, io.BytesIO(text.encode()), _KEYWORDS, ["Translators"], options
            ):
                add_use(found, Message(message, "", [(place, 0)], (), comments, context=context))
    return found


def add_use(source: Catalog, use: Message) -> None:
    """A catalogue keeps one entry for both a phrase and its plural, in which an early Python 3.11 misses the phrase."""
    earlier = source.get(use.id, use.context)
    if earlier and earlier.id != use.id:
        use.flags.add(_TWO_WAYS)
    source[use.id] = use


def stored(language: str, domain: str) -> Catalog:
    path = path_of(language, domain)
    return read_po(io.BytesIO(path.read_bytes()), language) if path.exists() else Catalog(language, fuzzy=False)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(out := io.BytesIO(), catalogue)
    return out.getvalue()


def same_words(mo: bytes, catalogue: Catalog) -> bool:
    """Whether that is this catalogue, compiled. Its header says when, so the bytes differ."""

    def words(data: bytes) -> dict[object, object]:
        return {(each.context, str(each.id)): each.string for each in read_mo(io.BytesIO(data)) if each.id}

    return words(mo) == words(compiled(catalogue))


def problems(catalogue: Catalog, source: Catalog) -> Iterator[str]:
    for wanted in (message for message in source if message.id):
        message = catalogue.get(wanted.id, wanted.context)
        if _TWO_WAYS in wanted.flags:
            yield f"every use needs the same plural: {wanted.id!r}"
        elif _counts_without_a_plural(wanted):
            yield f"a count needs a plural form: {wanted.id!r}"
        elif not message or message.fuzzy or not all(_forms(message.string)) or message.id != wanted.id:
            yield f"not translated: {wanted.id!r}"
        elif fault := _fault(message, catalogue.num_plurals) or _fault_beside_a_name(message, str(catalogue.locale)):
            yield f"{fault}: {wanted.id!r}"


def _counts_without_a_plural(message: Message) -> bool:
    counts = _COUNT.finditer(message.id) if isinstance(message.id, str) else ()
    return any(count[1] not in _NEEDS_NO_PLURAL for count in counts)


def _fault_beside_a_name(message: Message, language: str) -> str:
    fault, pattern = _BESIDE_A_NAME.get(language, ("", None))
    return fault if pattern and any(map(pattern.search, _forms(message.string))) else ""


def _forms(text: object) -> list[str]:
    return [str(each) for each in text] if isinstance(text, list | tuple) else [str(text or "")]


def _fault(message: Message, plurals: int) -> str:
    """A plural's forms may differ in English, as "one round" has no number. Each of ours needs the last one's."""
    english, forms = _forms(message.id)[-1], _forms(message.string)
    if message.pluralizable and len(forms) != plurals:
        return f"needs {plurals} forms"
    if any(set(_PLACEHOLDER.findall(form)) != set(_PLACEHOLDER.findall(english)) for form in forms):
        return "its placeholders differ"
    if any(sorted(_TAG.findall(form)) != sorted(_TAG.findall(english)) for form in forms):
        return "its markup differs"
    return (
        "a straight quote would end an attribute"
        if any(form.count('"') != english.count('"') for form in forms)
        else ""
    )


def write(catalogue: Catalog, path: Path) -> None:
    write_po(out := io.BytesIO(), catalogue, width=120, ignore_obsolete=True, include_lineno=False)
    # Without the dates and addresses of a header, so that a file changes only when a translation does.
    text = re.sub(
        r'(?m)^"(Project-Id|Report-Msgid|POT-|PO-|Last-Tr|Language-Team|Generated-By).*\n', "", out.getvalue().decode()
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8", newline="\n")
    mo, written = path.with_suffix(".mo"), read_po(io.StringIO(text))
    if not mo.exists() or not same_words(mo.read_bytes(), written):
        mo.write_bytes(compiled(written))


def main(languages: list[str]) -> int:
    found = 0
    for domain in DOMAINS:
        source = extracted(domain)
        for language in languages or TRANSLATED:
            catalogue = stored(language, domain)
            catalogue.header_comment = "# Written by a language model, and not yet checked by a native speaker."
            catalogue.update(source, no_fuzzy_matching=True)
            write(catalogue, path_of(language, domain))
            for problem in problems(catalogue, source):
                found += 1
                print(f"{language} {domain}: {problem}")
    return min(found, 1)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
