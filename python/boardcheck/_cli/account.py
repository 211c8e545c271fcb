"""The account of a file: what was passed over, and anything else that the user should know."""

import itertools
from collections.abc import Iterator

from .._types import Account
from .._words import counted

_MOST_RANGES = 12


def account_lines(file: str, account: Account) -> Iterator[str]:
    """The remarks, a line on what was not checked, and those lines themselves if they were kept."""
    for name in account["chosen_full_grids"]:
        yield (
            f"{file}: checked {name}, which holds only full grids; "
            "if you meant other boards, name them with --column"
        )
    if account["solutions_out_of_order"]:
        yield f"{file}: the solutions are out of order: they do not follow the order of the puzzles"
    parts = [*_ranges(account), *(f"sheet {name!r}" for name in account["sheets"])]
    if columns := account["columns"]:
        parts.append(f"{', '.join(f'column {name[:40]!r}' for name in columns)} (see --column)")
    if account["boards_in_comments"]:
        parts.append(f"{counted(account['boards_in_comments'], 'board')} in comments")
    if parts:
        yield f"{file}: not checked: {'; '.join(parts)}"
    for sheet, first, _, texts in account["runs"]:
        for line, text in enumerate(texts, first):
            yield f"{file}:{line}: not checked: {text}" + (f" [{sheet}]" if sheet else "")


def unread_in_archive(file: str, count: int, first_lines: list[int]) -> str:
    lines = ", ".join(map(str, first_lines)) + (" and later" if count > len(first_lines) else "")
    return (
        f"{file}: {counted(count, 'board')} in the archive could not be read, so a copy would "
        f"not be noticed; see {'line' if count == 1 else 'lines'} {lines}"
    )


def _ranges(account: Account) -> Iterator[str]:
    """Such as "lines 1-3, 9", with a piece for each sheet."""
    listed, unlisted = account["runs"][:_MOST_RANGES], account["runs"][_MOST_RANGES:]
    for sheet, runs in itertools.groupby(listed, key=lambda run: run[0]):
        ranges = [f"{first}-{last}" if last > first else str(first) for _, first, last, _ in runs]
        noun = "line" if len(ranges) == 1 and ranges[0].isdigit() else "lines"
        yield f"{noun} {', '.join(ranges)}" + (f" of sheet {sheet!r}" if sheet else "")
    if more := account["more_lines"] + sum(last + 1 - first for _, first, last, _ in unlisted):
        yield counted(more, "more line")
