"""Ways to write a sudoku to a file. Each turns a flat board and its number into lines."""

import json
from collections.abc import Callable

from tests.support import seeded

Layout = Callable[[str, int], list[str]]

TITLES = [
    "Puzzle {} (easy)",
    "Grid {}",
    "# {} - Sunday special",
    "No. {}, by A. Setter",
    "=== Week {} ===",
    "Rätsel Nr. {}",
    "Level 3: board {} [rated 7.2]",
]
_RULE = "+-------+-------+-------+"


def _rows(flat: str) -> list[str]:
    return list(seeded.rows(flat, 9))


def _title(number: int) -> str:
    return TITLES[number % len(TITLES)].format(number)


def _framed(flat: str) -> list[str]:
    rows = ["| {} {} {} | {} {} {} | {} {} {} |".format(*row) for row in _rows(flat)]
    return [_RULE, *rows[:3], _RULE, *rows[3:6], _RULE, *rows[6:], _RULE]


def _in_bands(flat: str) -> list[str]:
    rows = ["{}{}{}|{}{}{}|{}{}{}".format(*row) for row in _rows(flat)]
    return [*rows[:3], "---+---+---", *rows[3:6], "---+---+---", *rows[6:]]


def _on_a_sheet(flat: str, number: int) -> list[str]:
    rows = [",".join(["", *row.replace(".", "0"), ""]) for row in _rows(flat)]
    return [f",Puzzle {number}" + "," * 9, *rows]


def _with_blank_fields(flat: str, number: int) -> list[str]:
    return [f"Puzzle {number}", *(",".join(row).replace(".", "") for row in _rows(flat)), ""]


def _with_labels(flat: str, _: int) -> list[str]:
    return [*(f"R{at}: {' '.join(row)}" for at, row in enumerate(_rows(flat), 1)), ""]


def numbers(flat: str) -> list[list[int]]:
    return [[int(cell) for cell in row] for row in _rows(flat.replace(".", "0"))]


GRIDS: dict[str, Layout] = {
    "titled grids": lambda flat, n: [_title(n), *_rows(flat), ""],
    "titled grids with no blank line": lambda flat, n: [_title(n), *_rows(flat.replace(".", "0"))],
    "untitled grids": lambda flat, _: [*_rows(flat), ""],
    "spaced grids": lambda flat, n: [_title(n), *map(" ".join, _rows(flat)), ""],
    "framed grids": lambda flat, _: [*_framed(flat), ""],
    "grids in bands": lambda flat, n: [_title(n), *_in_bands(flat), ""],
    "grids in CSV": lambda flat, _: [*map(",".join, _rows(flat.replace(".", "0"))), ""],
}
OTHERS: dict[str, Layout] = {
    "one board a line": lambda flat, _: [flat],
    "a board and a title on each line": lambda flat, n: [f"{flat} {_title(n)}"],
    "rows of `id,puzzle,rating`": lambda flat, n: [f"{n},{flat},3.5"],
    "a field for each cell": lambda flat, _: [",".join(flat.replace(".", "0"))],
    "grids with labelled rows": _with_labels,
    "grids in CSV with blank fields": _with_blank_fields,
    "titled grids on a sheet": _on_a_sheet,
    "JSON Lines of strings": lambda flat, n: [json.dumps({"id": n, "puzzle": flat})],
    "JSON Lines of numbers": lambda flat, n: [json.dumps({"id": n, "puzzle": numbers(flat)})],
}


def text_of(layout: Layout, boards: list[str]) -> str:
    return "".join("\n".join(layout(flat, n)) + "\n" for n, flat in enumerate(boards, 1))
