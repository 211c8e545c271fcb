"""Grids that lie anywhere on a sheet, in a workbook or in CSV saved from one."""

import csv
import io
import itertools
import random

import openpyxl
import pytest
import xlwt
from openpyxl.styles import Border, Side

from boardcheck import read_boards
from tests.support import seeded, workbooks
from tests.support.boards import ANSWER, PUZZLE
from tests.support.workbooks import edited, grid, ods, ods_cell, placed, xls, xlsx

OTHER = seeded.erased(random.Random(1), ANSWER, 0.4)
KINDS = {
    "9x9": ("sudoku", {}, 9, 9, lambda rng: seeded.erased(rng, seeded.solved_sudoku(rng), 0.68)),
    "4x4": ("sudoku", {"box": (2, 2)}, 4, 4, lambda rng: seeded.minimal_puzzle(rng, (2, 2))),
    "3x3": ("tic-tac-toe", {}, 3, 3, seeded.played),
    "6x7": ("tic-tac-toe", {"shape": (6, 7)}, 6, 7, lambda rng: seeded.played(rng, (6, 7), 4)),
    "chess": ("rook", {}, 8, 8, seeded.rook),
}


def entries(data, game="sudoku", **options):
    return list(read_boards(io.BytesIO(data), game, **options))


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
    for number in range(150):
        is_clear = number % 3 == 0
        cells, boards = random_sheet(rng, kind, is_clear)
        picture = as_csv({"Sheet": cells}).decode()
        if save is as_csv and not is_clear and picture.splitlines()[0].count(",") <= width:
            continue  # The same file is also that of a grid at the left edge.
        read, left = found(save({"Sheet": cells}), game, **options), iter(boards.values())
        is_reported = None in read and all(board in left for board in read if board)
        assert read == list(boards.values()) or (is_reported and not is_clear), picture


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("pen", ["each cell", "outline", "outside"])
def test_borders_show_where_any_grid_lies(kind, pen):
    (game, options, height, width, _), rng = KINDS[kind], random.Random(kind + pen)
    for _ in range(8):
        cells, boards = random_sheet(rng, kind, is_clear=False)
        read = entries(ruled(cells, boards, height, width, pen), game, **options)
        assert [(e.line, e.board) for e in read] == [(at[0], board) for at, board in boards.items()]


def test_grids_at_any_distance_from_each_other():
    rng = random.Random(1)
    for _ in range(100):
        boards = {}
        for row, column in ((rng.randint(1, 30), rng.randint(1, 30)) for _ in range(12)):
            board = seeded.erased(rng, ANSWER, 0.6)
            is_apart = all(max(abs(row - r), abs(column - c)) > 9 for r, c in boards)
            if is_apart and has_marks_at_each_edge(board, 9):
                boards[row, column] = board
        cells = {p: v for at, board in boards.items() for p, v in grid(board, *at).items()}
        assert found(as_csv({"Sheet": cells})) == [boards[at] for at in sorted(boards)]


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


@pytest.mark.parametrize("gap", [0, 1])
def test_a_lone_number_is_a_title(write, gap):
    second = 11 + gap
    cells = {(1, 1): 1, (second, 1): 2} | grid(PUZZLE, 2 + gap) | grid(OTHER, second + 1 + gap)
    read = entries(write(cells))
    assert [(entry.board, entry.title[-1]) for entry in read] == [(PUZZLE, "1"), (OTHER, "2")]


@pytest.mark.parametrize("names", [range(1, 10), "ABCDEFGHI"])
def test_labels_are_no_marks_and_show_where_a_grid_lies(write, names):
    board = "." * 9 + OTHER[9:]
    labels = placed([names], 1, 2) | placed([[row] for row in range(1, 10)], 2, 1)
    assert found(write(labels | grid(board, 2, 2))) == [board]


def labelled(board, width, label, top=1, left=1):
    labels = placed([[label(row)] for row in range(1, width + 1)], top, left)
    return labels | grid(board, top, left + 1, width)


@pytest.mark.parametrize("label", ["Row {}".format, "R{}".format])
@pytest.mark.parametrize("board", ["4...1......4...1", "1...2.133..14...", "....3.1....1.3.2"])
def test_what_follows_a_label_is_a_cell(write, label, board):
    cells = labelled(board, 4, label) | placed([["Level", 3]], 5)
    assert found(write(cells), box=(2, 2)) == [board]


def test_numbered_rows_show_a_blank_last_column(write):
    board = "".join(row[:8] + "." for row in seeded.rows(OTHER, 9))
    assert found(write(labelled(board, 9, int, left=3) | {(1, 14): "easy"})) == [board]
    boards = [".4.1..3..2131.42", ".43.321.2.4...2."]
    cells = labelled(boards[0], 4, int) | labelled(boards[1], 4, int, top=7)
    assert found(write(cells), box=(2, 2)) == boards


@pytest.mark.parametrize("names", [range(9), "ABCDEFGHI"])
def test_the_names_of_the_columns_show_blank_edges(write, names):
    board = "." * 9 + "".join("." + row[1:] for row in seeded.rows(ANSWER[9:], 9))
    assert found(write(placed([names], 1, 2) | grid(board, 2, 2))) == [board]


def test_a_blank_row_below_names_parts_no_boxes(write):
    board = "1.43.....1..231."
    assert found(write(placed(["ABCD"], 2) | grid(board, 3, 1, 4)), box=(2, 2)) == [board]


@pytest.mark.parametrize("kind", ["9x9", "4x4"])
def test_right_sums_are_no_cells_however_small(write, kind):
    (game, options, _, width, make), rng = KINDS[kind], random.Random(kind)
    boards = (seeded.erased(rng, make(rng), 0.2 * (width > 4)) for _ in range(60))
    for board in (board for board in boards if has_marks_at_each_edge(board, width)):
        rows = [[int(cell.replace(".", "0")) for cell in row] for row in seeded.rows(board, width)]
        sums = [sum(column) for column in zip(*rows, strict=True)]
        cells = grid(board, side=width) | placed([sums, ["Clues", 30]], width + 1)
        is_as_a_row = sum(sums) <= sum(range(width + 1))
        assert found(write(cells), game, **options) == [board] or is_as_a_row, board


@pytest.mark.parametrize("place", [(4, 1), (6, 1), (1, 5)])
@pytest.mark.parametrize("word", ["Winner", "To move:"])
def test_a_note_may_name_a_player(write, place, word):
    cells = grid("XOX.XOO.X", side=3) | placed([[word, "X"]], *place)
    assert found(write(cells), "tic-tac-toe") == ["XOX.XOO.X"]


def test_grids_may_touch(write):
    assert found(write(grid(PUZZLE) | grid(ANSWER, 1, 10) | grid(OTHER, 10))) == [
        PUZZLE,
        ANSWER,
        OTHER,
    ]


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


@pytest.mark.parametrize("kind", ["9x9", "4x4", "6x7"])
@pytest.mark.parametrize("heading", ["number", "columns"])
@pytest.mark.parametrize("gap", [0, 1, 2])
@pytest.mark.parametrize("empty", ["", "."])
def test_headings_that_come_at_an_even_distance_are_no_rows(kind, heading, gap, empty):
    (game, options, _, width, make), rng = KINDS[kind], random.Random(kind)
    write = (lambda number: [number]) if heading == "number" else (lambda _: range(1, width + 1))
    for count in (2, 4, 9):
        boards = [make(rng) for _ in range(99)]
        clear = [board for board in boards if has_marks_at_each_edge(board, width)]
        boards = [clear[0], *boards[: count - 2], clear[1]]
        assert found(stack(boards, width, write, gap, empty), game, **options) == boards


def test_a_number_or_a_date_as_a_title_is_no_alarm(write):
    assert found(write({(1, 1): 1} | grid("XO..X.O.X", 2, side=3)), "tic-tac-toe") == ["XO..X.O.X"]
    dates = {(1, 1): "2026-03-01", (1, 11): "2026-03-02"}
    assert found(write(dates | grid(PUZZLE, 2) | grid(OTHER, 2, 11))) == [PUZZLE, OTHER]


def test_small_sums_and_a_named_number_are_no_marks(write):
    sums = placed([[sum] for sum in (7, 21, 4, 13, 30, 9, 18, 12, 5)], 1, 10)
    assert found(write(grid(PUZZLE) | sums)) == [PUZZLE]
    assert found(write(grid(PUZZLE) | {(2, 10): "Level", (3, 10): 3})) == [PUZZLE]


def test_a_number_after_a_word_is_no_mark(write):
    notes = placed([["Puzzle", 1]]) | placed([["Page", 1, "of", 2]], 11)
    assert found(write(grid(PUZZLE, 2) | notes)) == [PUZZLE]


def test_numbered_grids_need_no_even_gaps(write):
    cells = {(1, 1): 1, (12, 1): 2, (25, 1): 3, (36, 1): "Good luck!"}
    cells |= grid(ANSWER[:72], 2) | grid(PUZZLE, 13) | grid(OTHER, 26)
    # With its number for a first row, the first grid would have marks at each edge.
    assert found(write(cells)) == [ANSWER[:72] + "." * 9, PUZZLE, OTHER]


def test_a_number_is_a_title_though_a_solution_stands_beside_its_grid(write):
    boards, cells = [ANSWER[:72] + "." * 9, ANSWER, PUZZLE, ANSWER], {}
    for number, (top, puzzle) in enumerate([(1, boards[0]), (12, boards[2])], 1):
        cells |= {(top, 1): number, (top, 11): "Solution"}
        cells |= grid(puzzle, top + 1) | grid(ANSWER, top + 1, 11)
    assert found(write(cells)) == boards


def test_a_number_may_stand_above_the_names_of_the_columns(write):
    assert found(write(placed([[1], range(9)]) | grid(PUZZLE, 3))) == [PUZZLE]


@pytest.mark.parametrize("header", [[], [["id", 1, 2, 3, 4]]])
def test_a_table_with_a_field_for_each_row_has_no_grids(write, header):
    boards = ["..13.142.....3.1", ".....3243.1.2.4.", "...3..2..43.321.", "....3.1.4321..4."]
    rows = [[number, *seeded.rows(board, 4)] for number, board in enumerate(boards, 1)]
    assert found(write(placed(header + rows)), box=(2, 2)) == boards


@pytest.mark.parametrize("first", [0, 1])
def test_numbers_may_name_the_columns_of_a_table(write, first):
    rows = [[*(int(cell) if cell != "." else "" for cell in it), 2] for it in (PUZZLE, OTHER)]
    assert found(write(placed([[*range(first, first + 81), "rating"], *rows]))) == [PUZZLE, OTHER]


def test_small_grids_side_by_side_are_no_table():
    boards, cells = ["1..4.4....4.4..1", ".2..3..22..3..2."], {}
    for left, board in zip((2, 8), boards, strict=True):
        cells |= grid(board, 2, left, 4) | placed(["abcd"], 1, left)
        cells |= placed([[row] for row in range(1, 5)], 2, left - 1)
    assert found(xlsx({"Sheet": cells}), box=(2, 2)) == boards
    sums = placed([[1, 2, 3, 4]], 6, 2)
    book = ruled(grid(boards[0], 2, 2, 4) | grid(boards[1], 2, 9, 4) | sums, [(2, 2), (2, 9)], 4, 4)
    assert found(book, box=(2, 2)) == boards


def test_blank_rows_may_part_the_bands_of_a_sudoku(write):
    bands = [grid(OTHER[27 * band :][:27], 1 + 4 * band) for band in range(3)]
    assert found(write(bands[0] | bands[1] | bands[2])) == [OTHER]


def test_several_placings_are_an_error_that_names_the_cells(write):
    (entry,) = entries(write(grid(ANSWER[:72], 3, 2)))
    assert (entry.line, "B3:J10" in str(entry.error)) == (3, True)


def test_a_title_leaves_one_place_for_a_grid_with_a_blank_edge():
    board = ANSWER[:72] + "." * 9
    assert found(xlsx({"Sheet": {(2, 2): "Winter"} | grid(board, 3, 2)})) == [board]


def test_another_size_and_other_letters_are_named(write):
    small = seeded.solved_sudoku(random.Random(1), (2, 3))
    assert "box=(2, 3)" in str(entries(write(grid(small, side=6)))[0].error)
    (entry,) = entries(write(grid("R.Y.RYRYR", side=3)), "tic-tac-toe")
    assert "is 'R'; expected 'X', 'O'" in str(entry.error)


@pytest.mark.parametrize("box", [(3, 4), (4, 4), (5, 5)])
def test_a_larger_sudoku_in_numbers_is_not_taken_for_sums(write, box):
    side, rng = box[0] * box[1], random.Random(1)
    for share in (0, 0.4, 0.6):
        board = seeded.erased(rng, seeded.solved_sudoku(rng, box), share)
        cells = {divmod(at + side, side): int(c, 36) for at, c in enumerate(board) if c != "."}
        assert set(found(write({(r, c + 1): value for (r, c), value in cells.items()}))) == {None}


@pytest.mark.parametrize("pupils", [9, 20])
def test_a_column_of_scores_is_no_grid(write, pupils):
    scores = placed([[f"Pupil {at}", at * 7 % 10] for at in range(pupils)], 1, 12)
    assert found(write(grid(PUZZLE) | scores)) == [PUZZLE]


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
        assert ["result in C1" in str(entry.error) for entry in entries(book)] == [True]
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


def test_ranks_show_a_chessboard_whose_blank_files_were_not_saved():
    text = b"8,,R\n7,,\n6,,p\n5,,\n4,,\n3,,\n2,,\n1,,\n"
    assert found(text, "rook") == [".R" + "." * 15 + "p" + "." * 46]


def test_a_title_number_is_not_taken_for_the_first_row_of_a_grid_with_a_blank_last_row(write):
    short = PUZZLE[:72] + "." * 9
    cells = {(1, 1): 1, (1, 12): 2} | grid(PUZZLE, 2, 1) | grid(short, 2, 12)
    assert {*found(write(cells))} in ({PUZZLE, short}, {PUZZLE, None})


def test_a_number_in_brackets_leaves_a_title_on_its_sheet():
    text = b"Game (1),,\n,,\n,X,\nO,,\n,,\nGame (2),,\nX,,\n,O,\n,,X\n,,\n"
    assert found(text, "tic-tac-toe") == ["....X.O..", "X...O...X"]


def test_a_title_keeps_its_brackets(write):
    cells = {(1, 1): "Week (1)", (1, 11): "[draft]"} | grid(PUZZLE, 2) | grid(OTHER, 2, 11)
    titles = [entry.title.removeprefix("Sheet: ") for entry in entries(write(cells))]
    assert titles == ["Week (1)", "[draft]"]


def test_a_title_in_csv_may_take_several_fields():
    text = stack([PUZZLE, OTHER], 9, lambda number: ["Puzzle", number])
    assert [entry.title for entry in entries(text)] == ["Puzzle,1", "Puzzle,2"]


def test_the_label_of_a_blank_row_is_no_title():
    text = b",a,b,c\n1,,,\n2,,,X\n3,,,\n,,,\n,a,b,c\n1,O,O,\n2,,,X\n3,X,X,O\n"
    assert [entry.title for entry in entries(text, "tic-tac-toe")] == [None, None]


def test_sparse_grids_may_touch(write):
    rng = random.Random(3)
    boards = (seeded.erased(rng, ANSWER, 0.65) for _ in range(40))
    boards = [it for it in boards if has_marks_at_each_edge(it, 9) and it[1:9].strip(".")]
    for first, second in itertools.pairwise(boards):
        assert found(write(grid(first) | grid(second, 10))) == [first, second]
        assert found(write(grid(first) | grid(second, 1, 10))) == [first, second]


@pytest.mark.parametrize("row", [1, 11])
@pytest.mark.parametrize("note", [["Rating", "", 3], ["by Ann", "", "", "Level:", "", "", 2]])
def test_a_number_may_stand_some_way_after_its_word(write, row, note):
    assert found(write(grid(PUZZLE, 2) | placed([note], row))) == [PUZZLE]


@pytest.mark.parametrize("row", [1, 5])
@pytest.mark.parametrize("note", [["X", "wins"], ["O", "to move"]])
def test_a_player_may_come_before_the_word(write, row, note):
    cells = grid("XOX.XOO.X", 2, side=3) | placed([note], row)
    assert found(write(cells), "tic-tac-toe") == ["XOX.XOO.X"]


def test_a_heading_may_have_a_cell_for_each_letter(write):
    assert found(write(placed(["SUDOKU"]) | grid(PUZZLE, 3))) == [PUZZLE]


def scores(names, columns, top=1):
    rows = [[name, *map(int, ANSWER[at:][: len(columns)])] for at, name in enumerate(names)]
    return placed([["Name", *columns], *rows], top)


@pytest.mark.parametrize("pupils", [2, 8])
@pytest.mark.parametrize("column", ["Wk {}".format, lambda week: "AB" * week])
def test_a_table_that_names_its_rows_and_columns_is_no_grid(write, pupils, column):
    names = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"][:pupils]
    columns = [column(week) for week in range(1, 10)]
    assert found(write(grid(PUZZLE) | scores(names, columns, top=12))) == [PUZZLE]
    assert found(write(scores(names, columns) | grid(PUZZLE, 13))) == [PUZZLE]


@pytest.mark.parametrize("name", ["{}. Zeile", "{}th"])
def test_the_rows_and_columns_of_a_grid_may_be_named_in_words(write, name):
    names = [name.format(at) for at in range(1, 10)]
    cells = placed([names], 1, 2) | placed([[name] for name in names], 2)
    assert found(write(cells | grid(PUZZLE, 2, 2))) == [PUZZLE]


def test_figures_for_pieces_are_reported(write):
    (entry,) = entries(write({(1, 1): "♜", (3, 4): "♟", (5, 2): "♙", (8, 8): "♔"}), "rook")
    assert "is '♜'" in str(entry.error)


def test_columns_of_rows_side_by_side_are_not_interleaved(write):
    rows = zip(seeded.rows(PUZZLE.replace(".", "0"), 9), seeded.rows(ANSWER, 9), strict=True)
    (entry,) = entries(write(placed([[left, "", right] for left, right in rows])))
    assert "side by side" in str(entry.error)


def test_a_sparse_row_is_no_header_to_a_fen_below_its_grid(write):
    board, cells = "r......k" + "." * 16 + "....P..." + "." * 24 + "R......K", {}
    for top in (1, 13):
        cells |= {(top, 1): "Position", (top + 9, 1): "r6k/8/8/4P3/8/8/8/R6K"}
        cells |= grid(board, top + 1, side=8)
    assert found(write(cells), "rook") == [board] * 4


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


@pytest.mark.parametrize("row", [2, 6, 10])
def test_a_whole_board_may_stand_beside_a_row_of_a_grid(write, row):
    read = entries(write({(1, 1): "Dawn"} | grid(PUZZLE, 2) | placed([["Key", OTHER]], row, 10)))
    titles = [entry.title.removeprefix("Sheet: ") for entry in read]
    assert [(entry.line, entry.board) for entry in read] == [(2, PUZZLE), (row, OTHER)]
    assert titles == ["Dawn", "Key"]


@pytest.mark.parametrize("rows", [4, 7, 12])
def test_a_grid_may_stand_beside_a_table(write, rows):
    table = placed([["Name", "Puzzle"], *[["Ann", OTHER]] * rows])
    cells = table | {(1, 4): "Of the week"} | grid(PUZZLE, 2, 4)
    assert found(write(cells)) == [PUZZLE, *[OTHER] * rows]
    assert found(write(cells | {(3, 2): OTHER[1:]}))[:3] == [PUZZLE, OTHER, None]


def test_the_named_numbers_of_a_table_are_no_grid(write):
    header = ["Puzzle", "", *(f"try {at}" for at in range(9))]
    rows = [[OTHER, "", *map(int, row)] for row in seeded.rows(ANSWER, 9)]
    assert found(write(placed([header, *rows]))) == [OTHER] * 9


def test_as_many_grids_side_by_side_as_a_grid_has_rows_are_no_table(write):
    rows = [["XO.", ".O.", "OOX"], [".X.", ".X.", "XO."], ["..O", "X.O", "XXO"]]
    text = "\n".join("     ".join(row) for row in rows).encode()
    for data in (text, write(placed([["Game 1", "Game 2", "Game 3"], *rows]))):
        assert {"side by side" in str(it.error) for it in entries(data, "tic-tac-toe")} == {True}
    table = write(placed([["Row 1", "Row 2", "Row 3"], *rows]))
    assert found(table, "tic-tac-toe") == ["".join(row) for row in rows]


@pytest.mark.parametrize("word", ["Clues", "Givens:"])
def test_a_named_row_of_counts_is_no_row_of_a_grid(write, word):
    counts = placed([[word, 4, 5, 2, 5, 3, 5, 3, 3, 5]], 11)
    assert found(write({(1, 2): "Dawn"} | grid(PUZZLE, 2, 2) | counts)) == [PUZZLE]


def test_such_a_word_beside_a_first_row_is_a_title(write):
    assert found(write({(1, 1): "Givens"} | grid(ANSWER, 1, 2))) == [ANSWER]


def test_a_dash_between_words_is_no_empty_cell(write):
    cells = placed([["Game 1", "-", "easy"]]) | grid("XOX.XOO.X", 2, side=3)
    assert found(write(cells), "tic-tac-toe") == ["XOX.XOO.X"]


def test_a_note_with_a_colon_keeps_a_stack_together():
    boards, cells = [PUZZLE, OTHER, "." * 9 + ANSWER[9:], PUZZLE], {}
    for top, board in zip(range(1, 50, 13), boards, strict=True):
        cells |= {(top, 1): "Puzzle", (top + 11, 1): "Time:"} | grid(board, top + 2, 2)
    assert found(as_csv({"Sheet": cells})) == boards


def test_a_column_of_marks_at_a_blank_edge_may_be_of_the_grid(write):
    rows = ["5....86..", ".....9.2.", "...2.5...", "6.8.2.4..", "3.9....86", "..58...93"]
    cells = grid("".join([*rows, "..63.4...", "1...9....", "....81..2"]), 2, 2)
    assert set(found(write(cells | placed([[3, "stars"]], 2, 11)))) == {None}


def test_pieces_with_their_colours_are_reported(write):
    (entry,) = entries(write({(1, 1): "bR", (3, 4): "bP", (5, 2): "wP", (8, 8): "wK"}), "rook")
    assert "is 'bR'" in str(entry.error)


def test_a_name_in_the_letters_of_the_game_is_a_title():
    (entry,) = entries(b"Bob\nXO.\n.X.\n..O\n", "tic-tac-toe")
    assert (entry.title, entry.board) == ("Bob", "XO..X...O")


@pytest.mark.parametrize("rows", [1, 3, 9, 30])
def test_the_unnamed_columns_of_a_table_are_no_grid(write, rows):
    ratings = [["Ann", OTHER, "", *map(int, ANSWER[at:][:9])] for at in range(rows)]
    assert found(write(placed(ratings))) == [OTHER] * rows
    players = [["X", "O", "", "XOX.O..X."]] * rows
    assert found(write(placed(players)), "tic-tac-toe") == ["XOX.O..X."] * rows


def test_a_column_of_boards_is_no_cell_among_small_numbers(write):
    rows = [["id", "result", "valid", "hints", "board"], [1, 1, 0, 2, "....OXOX."]]
    assert found(write(placed(rows)), "tic-tac-toe") == ["....OXOX."]


@pytest.mark.parametrize("row", [1, 5])
@pytest.mark.parametrize("players", [["X", "Ann", "O", "Bob"], ["Ann", "X", "Bob"]])
def test_a_line_of_players_may_touch_a_grid(write, row, players):
    cells = grid("XOX.XOO.X", 2, side=3) | placed([players], row)
    assert found(write(cells), "tic-tac-toe") == ["XOX.XOO.X"]


@pytest.mark.parametrize("title", [["第", 1, "题"], ["易"], ["Name", "W", "D", "L"], "ЖЗИ"])
def test_a_title_may_be_in_lone_letters(write, title):
    assert found(write(placed([title]) | grid(PUZZLE, 2))) == [PUZZLE]


def test_a_grid_in_the_numerals_of_another_script_is_reported(write):
    cells = {place: "一二三四五六七八九"[int(mark) - 1] for place, mark in grid(PUZZLE).items()}
    assert found(write(cells)) == [None]


def test_stacked_grids_may_have_a_name_in_every_row(write):
    rows = [["puzzle", *(f"col{at}" for at in range(1, 10))]]
    for name, board in [("Dawn", PUZZLE), ("Dusk", OTHER)]:
        rows += [[name, *map(int, row)] for row in seeded.rows(board.replace(".", "0"), 9)]
    assert found(write(placed(rows))) == [PUZZLE, OTHER]


def test_a_box_for_notes_is_no_blank_grid():
    data = ruled(grid("XOX.XOO.X", side=3) | {(1, 6): "Notes"}, [(1, 1), (2, 6)], 3, 3, "outline")
    book, line = openpyxl.load_workbook(io.BytesIO(data)), Side("thin")
    book.active["F1"].border, book.active["H1"].border = Border(left=line), Border(right=line)
    assert found(workbooks.saved(book), "tic-tac-toe") == ["XOX.XOO.X"]


@pytest.mark.parametrize("note", ["✗", "O to play"])
def test_a_note_beside_a_lone_piece_leaves_it_in_its_grid(write, note):
    cells = grid("..XXO.O..", side=3) | {(1, 4): note}
    assert found(write(cells), "tic-tac-toe") == ["..XXO.O.."]


def test_the_next_number_is_not_taken_for_the_last_row_of_a_grid():
    rng = random.Random(1)
    for _ in range(100):
        boards, cells = [seeded.erased(rng, ANSWER, 0.65) for _ in range(4)], {}
        boards[1] = "." * 9 + boards[1][9:]
        for at, board in enumerate(boards):
            top, left = 1 + at // 2 * 10, 1 + at % 2 * 11
            cells |= {(top, left): at + 1} | grid(board, top + 1, left)
        assert set(found(as_csv({"Sheet": cells}))) <= {*boards, None}


def test_spaces_after_the_commas_hide_no_grid_beside_a_table():
    cells = placed([["Name", "Puzzle"], *[["Ann", OTHER]] * 12]) | grid(PUZZLE, 2, 4)
    assert found(as_csv({"Sheet": cells}).replace(b",", b", ")) == [PUZZLE, *[OTHER] * 12]
