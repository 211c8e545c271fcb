"""Boards in .xlsx, .xls and .ods workbooks, through `read_boards` and the command."""

import csv
import datetime
import gzip
import io
import json
import random
from html.parser import HTMLParser

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference

from boardcheck import read_boards
from tests.support import seeded, workbooks
from tests.support.boards import ANSWER, POSITION, PUZZLE, ROWS, put
from tests.support.processes import run
from tests.support.workbooks import grid, placed, xlsx

OTHER = seeded.erased(random.Random(1), ANSWER, 0.4)
REPEAT = put(PUZZLE, 0, "4")
DATE = datetime.date(2024, 3, 1)


@pytest.fixture(params=[workbooks.xlsx, workbooks.xls, workbooks.ods])
def write(request):
    return request.param


def entries(book, game="sudoku", **options):
    return list(read_boards(io.BytesIO(book), game, **options))


def found(book, game="sudoku", **options):
    """The line and the board of each entry. An error has no board."""
    return [(entry.line, entry.board) for entry in entries(book, game, **options)]


def vet(folder, book, *options):
    (folder / "book").write_bytes(book)
    return run("sudoku", "book", *options, cwd=folder)


@pytest.mark.parametrize(("top", "left"), [(1, 1), (2, 2), (1, 12), (40, 1), (65_000, 240)])
def test_a_grid_may_start_at_any_cell(write, top, left):
    assert found(write({"Sheet": grid(PUZZLE, top, left)})) == [(top, PUZZLE)]


@pytest.mark.parametrize("write", [workbooks.xlsx, workbooks.ods])
def test_a_grid_in_the_last_corner_of_the_sheet(write):
    top, left = 2**20 - 8, 2**14 - 8
    assert found(write({"Sheet": grid(PUZZLE, top, left)})) == [(top, PUZZLE)]


def test_an_empty_row_and_column_within_a_grid_are_part_of_it(write):
    board = "".join("." if 4 in divmod(at, 9) else cell for at, cell in enumerate(ANSWER))
    assert found(write({"Sheet": grid(board, 3, 2)})) == [(3, board)]


@pytest.mark.parametrize("empty", [range(9), range(72, 81), range(0, 81, 9), range(8, 81, 9)])
def test_a_grid_with_an_empty_edge_is_never_shifted(write, empty):
    board = "".join("." if at in empty else cell for at, cell in enumerate(ANSWER))
    [(_, read)] = found(write({"Sheet": grid(board, 5, 5)}))
    assert read in (board, None)


@pytest.mark.parametrize("gap", [1, 2, 30])
def test_grids_below_each_other(write, gap):
    book = write({"Sheet": grid(PUZZLE, 2, 2) | grid(OTHER, 11 + gap, 2)})
    assert found(book) == [(2, PUZZLE), (11 + gap, OTHER)]


def test_grids_side_by_side_are_not_lost(write):
    boards = [board for _, board in found(write({"Sheet": grid(PUZZLE) | grid(OTHER, 1, 11)}))]
    assert boards in ([PUZZLE, OTHER], [None], [None, None])


def test_digits_may_be_text_and_empty_cells_may_be_marked(write):
    as_text, with_zeros = placed(ROWS), grid(PUZZLE.replace(".", "0"))
    assert found(write({"Text": as_text, "Zeros": with_zeros})) == [(1, PUZZLE)] * 2


def test_a_cell_may_hold_a_row_or_a_whole_grid(write):
    sheets = {"Rows": placed([[row] for row in ROWS], 2, 3), "Whole": {(4, 2): "\n".join(ROWS)}}
    assert found(write(sheets)) == [(2, PUZZLE), (4, PUZZLE)]


def test_the_other_games(write):
    game = write({"Game": grid("XO..X...O", 2, 2, side=3)})
    assert found(game, "tic-tac-toe") == [(2, "XO..X...O")]
    assert found(write({"Rook": placed(seeded.rows(POSITION, 8), 3)}), "rook") == [(3, POSITION)]


def test_every_sheet_is_read_in_order_and_starts_its_titles(write):
    sheets = {
        "Week 2": {(2, 2): "Monday"} | grid(PUZZLE, 3, 2),
        "Blank": {},
        "Notes": {(1, 1): "Bring a pencil."},
        "Week 1": grid(OTHER),
        "List": placed([["name", "puzzle"], ["Tuesday", PUZZLE]]),
    }
    read = entries(write(sheets))
    assert [(entry.line, entry.board) for entry in read] == [(3, PUZZLE), (1, OTHER), (2, PUZZLE)]
    titled, untitled, listed = (entry.title for entry in read)
    assert (titled[:6], titled[-6:], untitled) == ("Week 2", "Monday", "Week 1")
    assert (listed[:4], listed[-7:]) == ("List", "Tuesday")


def test_a_grid_does_not_run_on_into_the_next_sheet(write):
    sheets = {"Top": grid(ANSWER[:45]), "Bottom": grid(ANSWER[45:], 6)}
    assert {board for _, board in found(write(sheets))} == {None}


def test_hidden_sheets_are_read_and_charts_are_passed_over():
    book = openpyxl.Workbook()
    book.active["A1"] = PUZZLE
    chart = BarChart()
    chart.add_data(Reference(book.active, 1, 1))
    book.create_chartsheet().add_chart(chart)
    hidden = book.create_sheet()
    hidden["A2"], hidden.sheet_state = OTHER, "hidden"
    assert found(workbooks.saved(book)) == [(1, PUZZLE), (2, OTHER)]


def test_a_table_and_its_columns(write):
    rows = [
        ["id", "set on", "puzzle", "solution", "checked"],
        [1, DATE, PUZZLE, ANSWER, True],
        [],
        [2, DATE, OTHER, ANSWER],
    ]
    book = write({"Sheet": placed(rows, 4, 3)})
    assert found(book) == [(5, PUZZLE), (7, OTHER)]
    assert found(book, column="solution") == [(5, ANSWER), (7, ANSWER)]


def test_each_sheet_has_its_own_header(write):
    first = placed([["puzzle", "solution"], [PUZZLE, ANSWER]])
    second = placed([["id", "solution", "puzzle"], [7, ANSWER, OTHER]])
    assert found(write({"A": first, "B": second}), column="puzzle") == [(2, PUZZLE), (2, OTHER)]


def test_a_table_with_a_field_for_each_cell(write):
    header = placed([["id", *(f"r{r}c{c}" for r in range(1, 10) for c in range(1, 10))]])
    cells = header | {(2, 1): "a", (3, 1): "b"} | grid(PUZZLE + OTHER, 2, 2, side=81)
    assert found(write({"Sheet": cells})) == [(2, PUZZLE), (3, OTHER)]


# 5 January 1900 is stored as the number 5.
@pytest.mark.parametrize("value", [DATE, datetime.date(1900, 1, 5), True, 2.5, 12, -3])
@pytest.mark.parametrize("place", [(1, 1), (5, 5), (9, 9)])
def test_what_is_no_digit_spoils_its_grid_alone(write, value, place):
    cells = grid(PUZZLE) | {place: value} | grid(OTHER, 11)
    assert found(write({"Sheet": cells})) == [(1, None), (11, OTHER)]


@pytest.mark.parametrize("value", ["=1+1", "#DIV/0!", datetime.time(1, 2)])
def test_a_formula_without_a_value_an_error_or_a_time_is_no_empty_cell(value):
    assert found(xlsx({"Sheet": grid(PUZZLE) | {(5, 5): value}})) == [(1, None)]


def test_a_formula_is_read_as_its_value():
    book = xlsx({"Sheet": grid(PUZZLE) | {(1, 3): "=2+2"}})
    parts = workbooks.unzipped(book)
    sheet = "xl/worksheets/sheet1.xml"
    start, _, rest = parts[sheet].partition("</f>")
    parts[sheet] = f"{start}</f><v>4</v>{rest[rest.index('</c>') :]}"
    assert found(workbooks.zipped(parts)) == [(1, PUZZLE)]


def test_a_date_in_a_column_of_boards_is_an_error(write):
    rows = [["id", "puzzle"], [1, PUZZLE], [2, DATE], [3, OTHER]]
    assert found(write({"Sheet": placed(rows)})) == [(2, PUZZLE), (3, None), (4, OTHER)]


def test_a_puzzle_that_the_spreadsheet_rounded_is_an_error(write):
    rows = [["id", "puzzle"], [1, PUZZLE], [2, float(ANSWER)], [3, OTHER]]
    book = write({"Sheet": placed(rows)})
    assert found(book) == [(2, PUZZLE), (3, None), (4, OTHER)]
    assert "text" in str(entries(book)[1].error)


def test_a_sheet_of_nothing_but_rounded_puzzles(write):
    rounded = placed([[float(ANSWER)], [float(PUZZLE.replace(".", "0"))]])
    book = write({"Sound": {(1, 1): PUZZLE}, "Rounded": rounded})
    assert found(book) == [(1, PUZZLE), (1, None), (2, None)]


def test_a_small_board_whose_last_digit_was_rounded_to_zero_is_an_error(write):
    book = write({"Sheet": placed([["1234341221434321"], [1234341221434320.0]])})
    assert found(book, box=(2, 2)) == [(1, "1234341221434321"), (2, None)]


def test_the_format_is_told_by_content(write, tmp_path):
    book = write({"Sheet": grid(PUZZLE)})
    for name, content in {"a.csv": book, "b.xls": book, "c.gz": gzip.compress(book)}.items():
        (tmp_path / name).write_bytes(content)
        assert [entry.board for entry in read_boards(tmp_path / name, "sudoku")] == [PUZZLE]


def test_text_that_is_named_like_a_workbook_is_text(tmp_path):
    (tmp_path / "a.xlsx").write_text(PUZZLE, encoding="utf-8")
    assert [entry.board for entry in read_boards(tmp_path / "a.xlsx", "sudoku")] == [PUZZLE]


def test_the_command_names_the_row_and_the_sheet(write, tmp_path):
    book = write({"Fine": grid(PUZZLE), "Week 2": grid(REPEAT, 4, 2)})
    status, output, _ = vet(tmp_path, book)
    assert status == 1
    assert output.startswith("book:4: 4 appears twice in row 1: r1c1, r1c3")
    assert "Week 2" in output.splitlines()[0]
    assert output.endswith("2 boards: 1 fine, 1 invalid\n")


def test_the_command_checks_answers_against_their_givens(write, tmp_path):
    other_answer = ANSWER.translate(str.maketrans("12", "21"))
    rows = [["puzzle", "answer"], [PUZZLE, ANSWER], [PUZZLE, other_answer]]
    options = ("--givens", "puzzle", "--format", "jsonl")
    _, output, _ = vet(tmp_path, write({"Sheet": placed(rows)}), *options)
    records = [json.loads(line) for line in output.splitlines()]
    assert [(record["line"], record["valid"]) for record in records] == [(2, True), (3, False)]


class PageContent(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_a_sheet_name_stays_text_in_a_page(write, tmp_path):
    name = "<marquee>&amp;"
    page = PageContent(vet(tmp_path, write({name: grid(REPEAT)}), "--format", "html")[1])
    assert (name in page.text, "marquee" in page.tags) == (True, False)


@pytest.mark.parametrize("name", ["=1+1", "+1+1", "-1+1", "@SUM(1)"])
def test_a_sheet_name_is_no_formula_in_csv(write, tmp_path, name):
    output = vet(tmp_path, write({name: grid(REPEAT)}), "--format", "csv")[1]
    [record] = csv.DictReader(io.StringIO(output))
    assert (record["title"].endswith(name), record["title"].startswith(name)) == (True, False)


def test_a_sheet_name_cannot_steer_a_terminal(tmp_path):
    book = workbooks.ods({"red\x1b[31m\x9b\nline": grid(REPEAT)})
    output = vet(tmp_path, book)[1]
    assert "red" in output
    assert not {"\x1b", "\x9b"} & set(output)
    assert "\nline" not in output


@pytest.mark.parametrize(("early", "late"), [(5, 1), (1, 3), (100, 98), (1, 700)])
def test_a_grid_in_other_columns_far_down_the_sheet_is_not_squeezed(early, late):
    cells = grid(PUZZLE, 1305, late)
    for top in range(1, 1300, 10):
        cells |= grid(ANSWER, top, early)
    *above, (_, last) = found(workbooks.ods({"Sheet": cells}))
    assert (len(above), last in (PUZZLE, None)) == (130, True)


def test_a_grid_with_empty_rows_is_not_read_as_two(write):
    board = "...7...6...4.....1.....17..783.................6......4......1..........8.79....5"
    assert [read for _, read in found(write({"Sheet": grid(board, 3)}))] in ([board], [None])


def test_a_date_in_a_list_of_boards_is_an_error(write):
    book = write({"Sheet": placed([[PUZZLE], [DATE], [OTHER]])})
    assert found(book) == [(1, PUZZLE), (2, None), (3, OTHER)]


def test_a_number_format_keeps_the_leading_zeros_of_a_row_in_an_ods():
    rows = [row.replace(".", "0") for row in ROWS]
    cells = [workbooks.ods_cell(int(row)).replace(f">{int(row)}<", f">{row}<") for row in rows]
    table = "".join(map(workbooks.ods_row, cells))
    book = workbooks.ods_of_tables(f'<table:table table:name="Rows">{table}</table:table>')
    assert found(book) == [(1, PUZZLE)]


@pytest.mark.parametrize("number_format", ["00", "000"])
def test_a_short_number_format_only_pads_single_cells(number_format):
    book = openpyxl.Workbook()
    for (row, column), value in grid(PUZZLE).items():
        book.active.cell(row, column, value).number_format = number_format
    assert found(workbooks.saved(book)) == [(1, PUZZLE)]
