from django.core.management.base import CommandParser

from engine.errors import Refusal
from engine.fields import parse_json
from engine.rules import PRESETS, Rules


def add_table_options(parser: CommandParser) -> None:
    parser.add_argument("--players", type=int, required=True, metavar="N", help="from 3 to 8")
    parser.add_argument(
        "--rules", default="{}", metavar="JSON", help=f"""such as '{{"rounds": null}}', or {", ".join(PRESETS)}"""
    )


def read_rules(text: str) -> Rules:
    try:
        return PRESETS.get(text.title()) or Rules.from_json(parse_json(text))
    except Refusal as refusal:
        raise refusal.at("--rules") from None
