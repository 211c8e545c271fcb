"""The forms that results are printed in."""

from .base import Format, Text

FORMATS = ("text", "jsonl", "csv", "html")


def format_named(name: str) -> type[Format]:
    """The others are imported only when they are asked for, so that the command starts quickly."""
    if name == "text":
        return Text
    from .data import Csv, JsonLines
    from .page import Html

    formats: dict[str, type[Format]] = {"jsonl": JsonLines, "csv": Csv, "html": Html}
    return formats[name]
