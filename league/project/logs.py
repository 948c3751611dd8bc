import logging
import re

_SECRET = re.compile(r"(?<=/)[\w-]{22,}(?=/|\s|$)", re.ASCII)


class WithoutLinks(logging.Formatter):
    """Table, seat, personal and invitation links are passwords, so a path that is logged loses its key."""

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def formatMessage(self, record: logging.LogRecord) -> str:
        return _SECRET.sub("…", super().formatMessage(record))
