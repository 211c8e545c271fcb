"""Grids that lie anywhere on a sheet, in a workbook or in CSV saved from one."""

import csv
import io
import itertools
import random

import openpyxl
import pytest
import xlwt
from openpyxl.styles import Border, Side

from tests.support import seeded, workbooks
from tests.support.boards import ANSWER, PUZZLE
from tests.support.reading import entries
from tests.support.workbooks import edited, grid, ods, ods_cell, placed, xls, xlsx

OTHER = seeded.erased(random.Random(1), ANSWER, 0.4)
KINDS = {
    "9x9": ("sudoku", {}, 9, 9, lambda rng: seeded.erased(rng, seeded.solved_sudoku(rng), 0.68)),
    "4x4": ("sudoku", {"box": (2, 2)}, 4, 4, lambda rng: seeded.minimal_puzzle(rng, (2, 2))),
    "3x3": ("tic-tac-toe", {}, 3, 3, seeded.played),
    "6x7": ("tic-tac-toe", {"shape": (6, 7)}, 6, 7, lambda rng: seeded.played(rng, (6, 7), 4)),
    "chess": ("rook", {}, 8, 8, seeded.rook),
}


def found(data, game="sudoku", **options):
    return [entry.board for entry in entries(data, game, **options)]


def as_csv(sheets):
    """As a spreadsheet saves it: from A1 to the last row and column that have anything."""
    (cells,), text = sheets.values(), io.StringIO()
    rows, columns = (range(1, max(places) + 1) for places in zip(*cells, strict=True))
    csv.writer(text).writerows([cells.get((r, c), "") for c in columns] for r in rows)
    return text.getvalue().encode()


def ruled(cells, corners, height=9, width=9, pen="each cell"):
    """An .xlsx with borders, drawn by each cell, by the outer ones, or by those outside."""
    book, line = openpyxl.Workbook(), Side("thin")
    for (row, column), value in cells.items():
        book.active.cell(row, column, value)
    sides = {}
    for (top, left), down, across in itertools.product(corners, range(height), range(width)):
        row, column = top + down, left + across
        for side, opposite, is_outer, beyond in [
            ("top", "bottom", down == 0, (row - 1, column)),
            ("bottom", "top", down == height - 1, (row + 1, column)),
            ("left", "right", across == 0, (row, column - 1)),
            ("right", "left", across == width - 1, (row, column + 1)),
        ]:
            if is_outer and pen == "outside" and 0 not in beyond:
                sides.setdefault(beyond, {})[opposite] = line
            elif is_outer or pen == "each cell":
                sides.setdefault((row, column), {})[side] = line
    for place, drawn in sides.items():
        book.active.cell(*place).border = Border(**drawn)
    return workbooks.saved(book)


@pytest.fixture(params=[as_csv, xlsx, xls, ods])
def write(request):
    return lambda cells: request.param({"Sheet": cells})


def has_marks_at_each_edge(board, width):
    edges = [board[:width], board[-width:], board[::width], board[width - 1 :: width]]
    return all(edge.strip(".") for edge in edges)


def random_sheet(rng, kind, is_clear):
    """The cells of a sheet, and its boards by their first cells."""
    _, _, height, width, make = KINDS[kind]
    cells, boards, has_titles = {}, {}, rng.random() < 0.5
    (top, margin, gap, aisle), across = (rng.randint(1, 3) for _ in range(4)), rng.randint(1, 3)
    for down, right in itertools.product(range(rng.randint(1, 3)), range(across)):
        board = make(rng)
        while len(board.replace(".", "")) < 4 or (
            is_clear and not has_marks_at_each_edge(board, width)
        ):
            board = make(rng)
        row = top + has_titles + down * (height + gap + has_titles)
        column = margin + right * (width + aisle)
        boards[row, column] = board
        cells |= grid(board, row, column, width)
        if has_titles:
            cells[row - 1, column] = f"Week {len(boards)}"
    if rng.random() < 0.3:
        cells[row + 1, column + width + rng.randint(0, 1)] = "from the club"
    return cells, boards


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("save", [as_csv, ods])
def test_random_sheets_lose_and_change_no_board(kind, save):
    (game, options, _, width, _), rng = KINDS[kind], random.Random(kind)
    right = 0
    for number in range(150):
        is_clear = number % 3 == 0
        cells, boards = random_sheet(rng, kind, is_clear)
        picture = as_csv({"Sheet": cells}).decode()
        if save is as_csv and not is_clear and picture.splitlines()[0].count(",") <= width:
            continue  # The same file is also that of a grid at the left edge.
        read, left = found(save({"Sheet": cells}), game, **options), iter(boards.values())
        is_reported = None in read and all(board in left for board in read if board)
        assert read == list(boards.values()) or is_reported, picture
        right += read == list(boards.values())
    assert right >= 10


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("pen", ["each cell", "outline", "outside"])
def test_borders_show_where_any_grid_lies(kind, pen):
    (game, options, height, width, _), rng = KINDS[kind], random.Random(kind + pen)
    for _ in range(8):
        cells, boards = random_sheet(rng, kind, is_clear=False)
        read = entries(ruled(cells, boards, height, width, pen), game, **options)
        assert [(e.line, e.board) for e in read] == [(at[0], board) for at, board in boards.items()]


def test_thousands_of_grids():
    corners = itertools.product(range(1, 1000, 10), range(1, 300, 10))
    cells = {p: v for at in corners for p, v in grid(OTHER, *at).items()}
    assert found(as_csv({"Sheet": cells})) == [OTHER] * 3000


def test_titles_notes_and_sums_are_no_part_of_a_grid(write):
    sums = placed([[45]] * 9, 3, 21) | placed([[45] * 9], 12, 12)
    words = {(2, 2): "Puzzle", (2, 12): "Solution", (5, 11): "=>", (14, 2): "Level", (14, 3): 3}
    read = entries(write(grid(PUZZLE, 3, 2) | grid(ANSWER, 3, 12) | sums | words))
    titles = [entry.title.removeprefix("Sheet: ") for entry in read]
    assert ([entry.board for entry in read], titles) == ([PUZZLE, ANSWER], ["Puzzle", "Solution"])


@pytest.mark.parametrize("names", [range(1, 10), "ABCDEFGHI"])
def test_labels_are_no_marks_and_show_where_a_grid_lies(write, names):
    board = "." * 9 + OTHER[9:]
    labels = placed([names], 1, 2) | placed([[row] for row in range(1, 10)], 2, 1)
    assert found(write(labels | grid(board, 2, 2))) == [board]


@pytest.mark.parametrize("names", [range(9), "ABCDEFGHI"])
def test_the_names_of_the_columns_show_blank_edges(write, names):
    board = "." * 9 + "".join("." + row[1:] for row in seeded.rows(ANSWER[9:], 9))
    assert found(write(placed([names], 1, 2) | grid(board, 2, 2))) == [board]


def stack(boards, width, heading=lambda number: [], gap=0, empty=""):
    """CSV of grids one below another, each under its own heading."""
    rows = []
    for number, board in enumerate(boards, 1):
        cells = [[cell.replace(".", empty) for cell in row] for row in seeded.rows(board, width)]
        rows += [[]] * (gap if rows else 0) + [*filter(None, [heading(number)]), *cells]
    return "".join(
        ",".join(map(str, [*row, *[""] * width][:width])) + "\n" for row in rows
    ).encode()


@pytest.mark.parametrize("kind", ["9x9", "4x4"])
def test_grids_with_nothing_between_them(kind):
    (game, options, _, width, make), rng = KINDS[kind], random.Random(kind)
    # A first row with one clue looks like the number of a puzzle.
    first = "2".ljust(width, ".") + seeded.solved_sudoku(rng, options.get("box", (3, 3)))[width:]
    for count in range(1, 12):
        boards = [first, first, *(make(rng) for _ in range(count))]
        assert found(stack(boards, width), game, **options) == boards


def test_a_number_or_a_date_as_a_title_is_no_alarm(write):
    assert found(write({(1, 1): 1} | grid("XO..X.O.X", 2, side=3)), "tic-tac-toe") == ["XO..X.O.X"]
    dates = {(1, 1): "2026-03-01", (1, 11): "2026-03-02"}
    assert found(write(dates | grid(PUZZLE, 2) | grid(OTHER, 2, 11))) == [PUZZLE, OTHER]


@pytest.mark.parametrize("header", [[], [["id", 1, 2, 3, 4]]])
def test_a_table_with_a_field_for_each_row_has_no_grids(write, header):
    boards = ["..13.142.....3.1", ".....3243.1.2.4.", "...3..2..43.321.", "....3.1.4321..4."]
    rows = [[number, *seeded.rows(board, 4)] for number, board in enumerate(boards, 1)]
    assert found(write(placed(header + rows)), box=(2, 2)) == boards


@pytest.mark.parametrize("first", [0, 1])
def test_numbers_may_name_the_columns_of_a_table(write, first):
    rows = [[*(int(cell) if cell != "." else "" for cell in it), 2] for it in (PUZZLE, OTHER)]
    assert found(write(placed([[*range(first, first + 81), "rating"], *rows]))) == [PUZZLE, OTHER]


def test_several_placings_are_an_error_that_names_the_cells(write):
    (entry,) = entries(write(grid(ANSWER[:72], 3, 2)))
    assert (entry.line, "B3:J10" in str(entry.error)) == (3, True)


def test_borders_of_another_size_say_nothing():
    cells = grid(ANSWER[:72], 3, 3)
    assert found(ruled(cells, [(3, 3)], height=12, width=12)) == [None]


def test_a_blank_ruled_grid_is_a_board_only_in_a_game_that_starts_so():
    assert found(ruled(grid(PUZZLE), [(1, 1), (1, 11)])) == [PUZZLE]
    book = ruled({(1, 1): "X"}, [(1, 1), (1, 5)], 3, 3)
    assert found(book, "tic-tac-toe") == ["X........", "........."]


def merged_books():
    book, old = openpyxl.Workbook(), xlwt.Workbook()
    sheet = old.add_sheet("Sheet")
    for (row, column), value in grid(PUZZLE).items():
        book.active.cell(row, column, value)
        sheet.write(row - 1, column - 1, value)
    book.active.merge_cells("C1:D1")
    sheet.merged_ranges.append((0, 0, 2, 3))
    spanned = '<table:table-cell table:number-columns-spanned="2" ' + ods_cell(4).split(" ", 1)[1]
    yield from map(workbooks.saved, (book, old))
    yield edited(ods({"Sheet": grid(PUZZLE)}), "content.xml", ods_cell(4), spanned)


def test_merged_cells_in_a_grid_are_an_error():
    for book in merged_books():
        assert ["merged cells at C1" in str(entry.error) for entry in entries(book)] == [True]


def test_a_formula_without_a_result_is_an_error_in_a_grid_but_not_beside_it():
    sums = placed([["=SUM(A1:I1)"]] * 9, 1, 10) | placed([["=SUM(A1:A9)"] * 9], 10)
    assert found(xlsx({"Sheet": grid(PUZZLE) | sums})) == [PUZZLE]
    unsolved = xlsx({"Sheet": grid(PUZZLE) | {(1, 3): "=2+2"}})
    for book in (
        unsolved,
        edited(unsolved, "xl/worksheets/sheet1.xml", "<v />", "<v>0</v>"),
        xls({"Sheet": grid(PUZZLE) | {(1, 3): xlwt.Formula("2+2")}}),
        in_first_clue('<table:table-cell table:formula="of:=2+2"/>'),
    ):
        assert ["formula in C1" in str(entry.error) for entry in entries(book)] == [True]
    assert found(xlsx({"Sheet": placed([["=A20"] * 9] * 9)})) == [None]


def in_first_clue(cell):
    return edited(ods({"Sheet": grid(PUZZLE)}), "content.xml", ods_cell(4), cell)


@pytest.mark.parametrize(
    ("attributes", "shown", "expected"),
    [
        ("", "4", PUZZLE),
        ('office:value-type="float" office:value="1"', "TRUE", None),
        ('table:formula="of:=&quot;&quot;"', "", PUZZLE.replace("4", ".", 1)),
    ],
)
def test_a_cell_of_an_ods_is_what_it_shows(attributes, shown, expected):
    cell = f"<table:table-cell {attributes}><text:p>{shown}</text:p></table:table-cell>"
    assert found(in_first_clue(cell)) == [expected]


@pytest.mark.parametrize("pen", ["each cell", "outline"])
def test_a_border_may_run_on_round_a_title(pen):
    board = "".join("." + row[1:] for row in seeded.rows(PUZZLE, 9))
    data = ruled({(1, 2): "Winter"} | grid(board, 2, 2), [(2, 2)], pen=pen)
    book = openpyxl.load_workbook(io.BytesIO(data))
    book.active.merge_cells("B1:J1")
    for cell in book.active["B1:J1"][0]:
        cell.border = Border(*[Side("thin")] * 4)
    assert found(workbooks.saved(book)) == [board]


def test_a_grid_of_merged_blocks_is_told_so():
    book = openpyxl.Workbook()
    for (row, column), value in grid(PUZZLE).items():
        book.active.cell(2 * row, column, value)
        book.active.merge_cells(None, 2 * row, column, 2 * row + 1, column)
    assert {"merged cells" in str(it.error) for it in entries(workbooks.saved(book))} == {True}


def test_pieces_with_their_colours_are_reported(write):
    (entry,) = entries(write({(1, 1): "bR", (3, 4): "bP", (5, 2): "wP", (8, 8): "wK"}), "rook")
    assert "is 'bR'" in str(entry.error)


def test_a_box_for_notes_is_no_blank_grid():
    data = ruled(grid("XOX.XOO.X", side=3) | {(1, 6): "Notes"}, [(1, 1), (2, 6)], 3, 3, "outline")
    book, line = openpyxl.load_workbook(io.BytesIO(data)), Side("thin")
    book.active["F1"].border, book.active["H1"].border = Border(left=line), Border(right=line)
    assert found(workbooks.saved(book), "tic-tac-toe") == ["XOX.XOO.X"]
