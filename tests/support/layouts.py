"""Ways to write boards to a file. Each takes flat boards and their width, and gives the text."""

import json

from tests.support import seeded
from tests.support.grids import GRIDS

LAYOUTS = {}


def rows(board, width):
    """A cell too many stays in the last row."""
    cut = seeded.rows(board, width)
    return [*cut[: width - 1], "".join(cut[width - 1 :])] if len(cut) > width else cut


def lined(name, line, header=None):
    def write(boards, width):
        lines = [line(board, 1 + at, width) for at, board in enumerate(boards)]
        return "\n".join([*([header(width)] if header else []), *lines]) + "\n"

    LAYOUTS[name] = write


def gridded(name, grid, between="\n\n"):
    def write(boards, width):
        grids = (grid(rows(board, width), 1 + at) for at, board in enumerate(boards))
        return between.join("\n".join(lines) for lines in grids) + "\n"

    LAYOUTS[name] = write


def jsoned(name, value):
    def values(boards, width):
        return [value(board, width) for board in boards]

    def records(*arguments):
        return [
            {"id": at, "board": each, "tags": ["a"]} for at, each in enumerate(values(*arguments))
        ]

    LAYOUTS[f"{name} in a list"] = lambda *a: json.dumps(values(*a))
    LAYOUTS[f"{name} in records"] = lambda *a: json.dumps({"n": 1, "all": records(*a)}, indent=1)
    LAYOUTS[f"{name} in lines"] = lambda *a: "\n".join(map(json.dumps, records(*a)))
    LAYOUTS[f"{name} by id"] = lambda *a: json.dumps(dict(enumerate(values(*a))), indent=2)


def framed(lines, _):
    rule = "+" + "-" * (2 * len(lines) + 1) + "+"
    drawn = [f"| {' '.join(line)} |" for line in lines]
    return [rule, *drawn[:2], rule, *drawn[2:], rule]


lined("bare", lambda board, *_: board)
lined("commented", lambda board, n, _: f"{board}  # number {n}, 2026")
lined("id and rating", lambda board, n, _: f"{n * 1234567:012x} {board}  7.{n}")
lined("titled", lambda board, n, _: f"{'very ' * (n % 3)}hard: {board}")
lined("hash id", lambda board, n, _: f"#{n} {board}")
lined("starred", lambda board, *_: board.replace(".", "*") if board.count(".") > 1 else board)
for cut in ",;\t|:":
    lined(
        f"{cut!r} fields", lambda board, n, _, cut=cut: cut.join([str(n), "A. Setter", board, "3"])
    )
lined("board and name", lambda board, n, _: f"{board}\tName {n}", lambda _: "board\tname")
lined("slashes", lambda board, _, width: "/".join(rows(board, width)))
lined("quoted", lambda board, n, _: f'"Club, ""{n}""","{board}"', lambda _: '"name","board"')
lined("notes", lambda board, n, _: f'{n},{board},"two\nlines"', lambda _: "id,board,note")
lined("markdown", lambda board, n, _: f"| {n} | {board} |", lambda _: "| n | board |\n|---|---|")
lined("cells", lambda board, *_: ",".join(board))
lined("spaced cells", lambda board, *_: " ".join(board))
lined("cells and label", lambda board, *_: ",".join([*board, "yes"]))
lined(
    "cells and id",
    lambda board, n, _: ";".join([str(n), *board]),
    lambda width: ";".join(["id", *(f"c{at}" for at in range(width * width))]),
)
lined("rows in a line", lambda board, _, width: " ".join(rows(board, width)))
lined(
    "a field for each row",
    lambda board, n, width: ",".join([f"entry {n}", *rows(board, width)]),
    lambda width: ",".join(["name", *(f"row {at + 1}" for at in range(width))]),
)
lined("keyed", lambda board, n, _: f'easy_{n}: "{board}"')

gridded("grids", lambda lines, _: lines)
gridded("titled grids", lambda lines, n: [f"Grid {n:02}", *lines], "\n")
gridded("sized grids", lambda lines, _: [f"{len(lines)}x{len(lines)}", *map(" ".join, lines)], "\n")
gridded("indented grids", lambda lines, _: [f"\t  {line}" for line in lines])
gridded("sheets", lambda lines, _: [",".join(line) for line in lines])
gridded("framed grids", framed)
gridded("framed, no gap", framed, "\n")
gridded("comments inside", lambda lines, n: [f"# {n}", *lines[:2], "# 123456789", *lines[2:]])
gridded("bars", lambda lines, _: [" | ".join(line).replace(".", " ") for line in lines])
for name in ("R1:", "numbered rows and columns", "markdown with labels", "lists in code", "YAML"):
    gridded(name, lambda lines, n, name=name: [f"Week {n}", *GRIDS[name](lines)])
for name in ("strings in code", "fenced", "mail", "middle dots", "full width"):
    gridded(name, lambda lines, _, name=name: GRIDS[name](lines))

jsoned("strings", lambda board, _: board)
jsoned("rows", rows)
jsoned("cells", lambda board, _: [None if cell == "." else cell for cell in board])
jsoned("rows of cells", lambda board, width: [list(row) for row in rows(board, width)])
jsoned("pasted", lambda board, width: "\n".join(rows(board, width)))
