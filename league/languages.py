"""The languages of the screens. docs/languages.md says how to mend a translation, or add one."""

from django.conf.locale import LANG_INFO

ENGLISH = "en-gb"
CODES = (ENGLISH, "hy", "ru")

# Each by its own name, so that its reader can find it on a page in any other.
LANGUAGES = [(code, LANG_INFO[code.partition("-")[0]]["name_local"].capitalize()) for code in CODES]
