"""Reading the manual's Markdown. It is served under its files' own names, so that its links work as they are."""

from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.text import slugify

# The organiser's pages, in the order of the contents. The others are served too, since these link to them.
CONTENTS = (
    *("start", "night", "points", "players", "tournaments", "money", "presentation"),
    *("rules", "dealt", "importing", "safety", "handing-on", "languages"),
)

_package = Path(__file__).resolve().parents[2]
FOLDER = _package / "project/docs" if (_package / "project/docs").is_dir() else _package.parent / "docs"


class Heading(NamedTuple):
    level: int
    anchor: str
    text: str


class Page(NamedTuple):
    name: str
    headings: list[Heading]
    html: SafeString

    @property
    def title(self) -> str:
        return self.headings[0].text


def page_names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.md"))


@cache
def read_page(name: str) -> Page:
    """Its first heading is left out of the HTML, since the frame shows it."""
    from markdown_it import MarkdownIt  # noqa: PLC0415  (slow to load, and seldom needed)

    markdown = MarkdownIt("js-default")  # with tables, and with any HTML escaped
    tokens, headings = markdown.parse((FOLDER / f"{name}.md").read_text("utf-8")), []
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            headings.append(Heading(int(token.tag[1]), slugify(following.content), following.content))
            token.attrSet("id", headings[-1].anchor)
        elif token.type in ("table_open", "fence"):
            token.attrSet("tabindex", 0)  # it may have to scroll
    return Page(name, headings, SafeString(markdown.renderer.render(tokens[3:], markdown.options, {})))
