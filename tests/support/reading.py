"""Reading boards with read_boards, which must account for every line, and kinds of board."""

import io
import re
import warnings

import openpyxl

from boardcheck import _native, read_boards
from boardcheck._source import IN_PYTHON, utf8_chunks
from tests.support import seeded

KINDS = {
    "9x9": ("sudoku", {}, 9, seeded.sudoku),
    "4x4": ("sudoku", {"box": (2, 2)}, 4, lambda rng: seeded.sudoku(rng, (2, 2))),
    "16x16": ("sudoku", {"box": (4, 4)}, 16, lambda rng: seeded.sudoku(rng, (4, 4))),
    "3x3": ("tic-tac-toe", {}, 3, seeded.played),
    "5x5": ("tic-tac-toe", {"shape": (5, 5)}, 5, lambda rng: seeded.played(rng, (5, 5), 4)),
    "chess": ("rook", {}, 8, seeded.rook),
}


def each_entry(content, game="sudoku", **options):
    """The entries of some text or bytes. After the last, the account of the lines is checked."""
    data, lines = content.encode() if isinstance(content, str) else content, []
    for entry in read_boards(io.BytesIO(data), game, **options):
        lines.append(entry.line)
        yield entry
    check_the_account(data, lines, game, options)


def native_entries(data, game, options):
    """The native reader behind read_boards, which has some methods for tests."""
    chunks = utf8_chunks(io.BytesIO(data), None, IN_PYTHON)
    columns = (options.get("column"), options.get("title"))
    rules = (options.get("box", (3, 3)), options.get("variant"), options.get("regions"))
    shape, symbols = options.get("shape", (3, 3)), options.get("symbols")
    return _native.file_entries(chunks, game, columns, rules, shape, symbols)


def check_the_account(data, lines_of_entries, game, options):
    chunks = list(utf8_chunks(io.BytesIO(data), None, IN_PYTHON))
    runs = native_entries(data, game, options).fates()
    fates = [(sheet, line, fate) for sheet, a, b, fate in runs for line in range(a, b + 1)]
    assert len({(sheet, line) for sheet, line, _ in fates}) == len(fates), "a line has two fates"
    if data.startswith((b"PK", b"\xd0\xcf")):
        if b"xl/workbook.xml" in data:
            sheets = {sheet for sheet, _, _ in fates}
            written = {(sheet, line) for sheet, line in rows_with_cells(data) if sheet in sheets}
            assert written <= {(sheet, line) for sheet, line, fate in fates if fate != "Blank"}
        return
    text, fate_of = b"".join(chunks).decode(), {line: fate for _, line, fate in fates}
    is_one_value = len(runs) == 1 and runs[0][3] == "Frame" and lines_of_entries
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        fate = fate_of.get(number, "Blank")
        if fate == "Blank":
            assert not re.search(r"[^\s,;\0]", line), f"line {number} is not accounted for"
        elif fate == "Frame" and not is_one_value:
            cells = re.sub(
                r"`{3,}\w*|(?i:layer).*|.*=[\s\"'\[{(]+$|\bdtype=\w+|\w+\(\[+$", "", line
            )
            assert not re.search("[0-9A-Za-z]", cells), f"line {number} is no frame"
    taken = [line for line, fate in fate_of.items() if fate in ("Board", "Error")]
    assert not taken or min(lines_of_entries, default=0) <= taken[0], "a board came to nothing"


def rows_with_cells(xlsx):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It minds a workbook without a default style.
        book = openpyxl.load_workbook(io.BytesIO(xlsx))
    for sheet in book:
        yield from ((sheet.title, at[0]) for at, cell in sheet._cells.items() if cell.value)


def entries(content, game="sudoku", **options):
    return list(each_entry(content, game, **options))


def found(text, game="sudoku", **options):
    """Each board, or the line of each error."""
    return [entry.board or entry.line for entry in entries(text, game, **options)]


def complaint(text, game="sudoku", **options):
    (error,) = [entry.error for entry in entries(text, game, **options) if entry.error]
    return str(error)
