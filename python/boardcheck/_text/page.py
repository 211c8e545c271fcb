"""A board with its key and its caption under it."""

from collections.abc import Iterable

from .._scenes import Caption, Key, in_use


def page(board: Iterable[str], caption: Caption, key: Key) -> str:
    legend = "   ".join(in_use(key))
    lines = [*board, *filter(None, [legend]), "", caption.verdict, *caption.findings]
    for listing in caption.listings:
        lines += ["", f"{listing.heading}:", *listing.lines]
    return "\n".join(line.rstrip() for line in lines)
