"""What is not read is an error that names its cause, and what is no board is no alarm."""

import base64
import json
import pprint
import quopri
import random
import textwrap

import numpy as np
import pytest

from boardcheck import BoardError
from tests.support import seeded
from tests.support.boards import ANSWER, GRID, PUZZLE, ROWS, ZEROS
from tests.support.reading import KINDS, complaint, entries, found

DECORATIONS = {
    "LaTeX": lambda row: " & ".join(row) + r" \\ \hline",
    "bold LaTeX": lambda row: " & ".join(c if c == " " else rf"\textbf{{{c}}}" for c in row),
    "brackets": lambda row: "".join(f"[{cell}]" for cell in row),
    "angles": lambda row: "".join(f"«{cell}»" for cell in row),
    "calls": lambda row: " + ".join(f"cell({cell})" for cell in row),
    "BBCode": lambda row: "[tr]" + "".join(f"[td]{cell}[/td]" for cell in row) + "[/tr]",
    "wiki": lambda row: "! " + " !! ".join(row),
    "slashes": lambda row: " / ".join(row),
    "HTML": lambda row: "<tr>" + "".join(f'<td class="c">{c.strip()}</td>' for c in row) + "</tr>",
    "inputs": lambda row: "".join(f'<td><input value="{cell.strip()}"></td>' for cell in row),
    "an element a line": lambda row: "\n".join(f"<c>{cell.strip()}</c>" for cell in row),
}


@pytest.mark.parametrize("decoration", DECORATIONS)
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("empty", ". ")
def test_rows_that_look_alike_are_never_lost(decoration, kind, empty):
    (game, options, width, make), rng = KINDS[kind], random.Random(1)
    for board in (make(rng) for _ in range(10)):
        rows = map(DECORATIONS[decoration], seeded.rows(board.replace(".", empty), width))
        text = "\n".join(["Week 1", *rows, ""])
        read = {entry.board for entry in entries(text, game, **options)}
        assert read in ({board}, {None}) or not board.strip("."), text


SURROUNDINGS = {
    "log": lambda row, at: f"2026-03-02 12:00:{at:02} INFO  {' '.join(row)}",
    "chat": lambda row, at: f"[12:{at:02}] Ann: {row}",
    "code": lambda row, _: f'print("{row}")',
    "attribute": lambda row, at: f'<row n="{at}" cells="{row}"/>',
    "colours": lambda row, _: " ".join(f"\x1b[3{ord(cell) % 5}m{cell}\x1b[0m" for cell in row),
    "Lisp": lambda row, _: f"({' '.join(cell.strip('. ') or 'nil' for cell in row)})",
}


@pytest.mark.parametrize("surrounding", SURROUNDINGS)
@pytest.mark.parametrize("empty", ". ")
@pytest.mark.parametrize(
    ("game", "rows"), [("sudoku", ROWS), ("tic-tac-toe", ["X.O", ".X.", "O.."])]
)
def test_lines_that_differ_only_in_their_cells_are_one_error(surrounding, empty, game, rows):
    lines = [SURROUNDINGS[surrounding](row.replace(".", empty), at) for at, row in enumerate(rows)]
    assert found("\n".join(["Week 1", *lines, "", "Thanks", ""]), game) == [2]


@pytest.mark.parametrize("line", ["Tel: 555-{:03}-{:04}", "Solved in {:03} ms with {:04} guesses"])
def test_lines_that_differ_only_in_a_few_figures_are_no_alarm(line):
    rng = random.Random(1)
    lines = [line.format(rng.randrange(1000), rng.randrange(10000)) for _ in range(20)]
    assert found("\n".join([PUZZLE, *lines, ""])) == [PUZZLE]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (map(DECORATIONS["LaTeX"], ROWS), "a table in LaTeX"),
        (map(DECORATIONS["HTML"], ROWS), "a table in HTML or XML"),
        ([f"{row}   {row}" for row in ROWS], "grids side by side"),
        ([row.replace("4", "z").replace("1", "y").replace("3", "w") for row in ROWS], "is 'z'"),
    ],
)
def test_the_error_names_the_cause(lines, cause):
    assert cause in complaint("\n".join(lines))


def test_a_grid_is_not_cut_from_the_halves_of_two():
    text = "12..\n34..\n\n..12\n..34\n=====\n21..\n43..\n\n..21\n..43"
    assert not any(entry.board for entry in entries(text, box=(2, 2)))


@pytest.mark.parametrize("scrap", ["0.013", "1.5", "2026", "555 123 4567", "0 0", "04.07.2024:"])
@pytest.mark.parametrize("board", [PUZZLE, ZEROS, ANSWER])
def test_a_scrap_that_is_not_written_as_the_boards_is_no_alarm(board, scrap):
    assert found(f"{board}\n{scrap}\n{board}\n{scrap}") == [board.replace("0", ".")] * 2


@pytest.mark.parametrize("note", ["Fill in the digits 1-4.", "Sent by Max on 2024-02-10"])
@pytest.mark.parametrize("ending", ["", "\n"])
def test_a_range_or_a_date_in_a_sentence_is_no_alarm(note, ending):
    board = "1..4.4....4.4..1"
    assert (
        found(f"{board} - easy\n{note}\n{board} - hard\n{note}{ending}", box=(2, 2)) == [board] * 2
    )


@pytest.mark.parametrize("quoting", ["", "> ", "> > ", ">> "])
@pytest.mark.parametrize(
    "grid",
    [
        "| | | |\n| |O|X|\n|X|O| |",
        "---------\n| . . . |\n| . O X |\n| X O . |\n---------",
        "| . | . | . |\n|---|---|---|\n| . | O | X |\n| X | O | . |",
        "Game 1\n======\n|   |   |   |\n|---|---|---|\n|   |   |   |\n|   | O | X |\n| X | O |   |",
        "Rob\n...\n.OX\nXO.",
    ],
)
def test_the_rest_of_a_mail_is_no_board(quoting, grid):
    lines = ["Hi all,", "From the paper:", *grid.splitlines(), "", "Thanks,", "Tom", "555-0122"]
    assert found("".join(f"{quoting}{line}\n" for line in lines), "tic-tac-toe") == ["....OXXO."]


def test_a_line_that_is_a_board_is_no_header():
    assert len(found("x|||||||'|\n|-||||| | | | #|.", "tic-tac-toe")) == 2


def test_quotes_that_are_only_padding_hide_no_board():
    line = "||||||-||x''| |x| //(x ? $ ? / $ · · ·"
    assert found(line, "tic-tac-toe", shape=(2, 2, 3)) in ([1], ["........X.X."])


def test_a_full_row_below_a_puzzle_is_no_checksum():
    boards = [".3.112.42.1331.2", "123443212413.142"]
    grids = ("\n".join(f" | {', '.join(row)}" for row in seeded.rows(it, 4)) for it in boards)
    assert found("".join(f"start = [\n{grid} |];\n\n" for grid in grids), box=(2, 2)) == boards


def test_a_phone_number_below_a_grid_is_no_row():
    assert found("\n".join([*ROWS, "", "Thanks,", "Tom", "555-0194", ""])) == [PUZZLE]


def test_a_mapping_on_one_line_loses_no_board():
    boards = "{a: -O--X----, b: OOXXXOOXX, c: --X-OXO-X}"
    assert found(boards, "tic-tac-toe") == [1]
    assert found(f"- {{grid: {PUZZLE}, solution: '{ANSWER}'}}") in ([1], [PUZZLE])


@pytest.mark.parametrize("empty", ["", None])
def test_python_prints_a_board_on_one_line_or_on_several(empty):
    board = "21..4...324....3"
    rows = [[empty if cell == "." else cell for cell in row] for row in seeded.rows(board, 4)]
    text = str(rows).replace("], ", "],\n ") + "\n"
    assert found(f"{4 * text}{rows}\n", box=(2, 2)) == [board] * 5


def test_ranks_may_stand_on_the_right_of_empty_ones():
    board, rule = "." * 16 + "...R...p" + "." * 40, " +---" + "+---" * 7 + "+\n"
    rows = seeded.rows(board.replace(".", " "), 8)
    lines = [f" | {' | '.join(row)} | {8 - at}\n" for at, row in enumerate(rows)]
    assert found(rule + rule.join(lines) + rule + "   ".join(" abcdefgh")[1:], "rook") == [board]


@pytest.mark.parametrize("line", [str, lambda board: str(seeded.rows(board, 7))])
def test_a_table_of_contents_is_no_alarm(line):
    board, contents = "." * 40 + "XO", "Easy ........ 1\nMedium ...... 12\nHard ........ 23\n\n"
    assert found(contents + f"{line(board)}\n" * 2, "tic-tac-toe", shape=(6, 7)) == [board] * 2


@pytest.mark.parametrize(
    ("text", "game", "options"),
    [
        ("1 4 3 2  1\n2 3 4 1  2\n3 1 2 4  3\n4 2 1 3  4", "sudoku", {"box": (2, 2)}),
        (" | '' |  |  |  |  |  | O       |", "tic-tac-toe", {}),
        ("  | |  |O  |  |O || O | O | O || O |", "tic-tac-toe", {}),
        (" |  ·O | | o   | || |  O | | o |", "tic-tac-toe", {}),
        ("|., X | - | | - | - | X ||  | -", "tic-tac-toe", {}),
    ],
)
def test_text_that_two_readings_fit_is_an_error(text, game, options):
    assert found(text, game, **options) == [1]


@pytest.mark.parametrize("others", [{}, {"index": 0}, {"id": "Dawn", "label": "easy"}])
def test_a_key_for_each_cell_is_reported(others):
    numbers = [int(cell) for cell in ZEROS]
    assert found(json.dumps([others | dict(enumerate(numbers))])) == [1]
    rows = [others | dict(enumerate(row)) for row in seeded.rows(numbers, 9)]
    assert found(json.dumps({"data": rows})) == [1]


@pytest.mark.parametrize("kind", ["9x9", "4x4", "16x16", "3x3", "chess"])
@pytest.mark.parametrize("empty", [".", "' '", "''", '""', "null", "~"])
def test_a_line_for_each_cell_is_reported(kind, empty):
    game, options, width, make = KINDS[kind]
    cells = [empty if cell == "." else cell for cell in make(random.Random(1))]
    yaml = "".join(f"{' ' if at % width else '-'} - {cell}\n" for at, cell in enumerate(cells))
    assert {entry.board for entry in entries(yaml, game, **options)} == {None}


@pytest.mark.parametrize("empty", [".", " ", None])
def test_a_flat_list_as_pprint_writes_it_is_reported(empty):
    cells = [empty if cell == "." else cell for cell in "." + PUZZLE[1:]]
    assert [entry.board for entry in entries(pprint.pformat(cells))] == [None]


PROGRAMS = {
    "YAML": lambda cells, _: "p1:\n" + "".join(f"- {cell or '.'}\n" for cell in cells),
    "nested YAML": lambda cells, width: "".join(
        f"  {' ' if at % width else '-'} - {cell or '.'}\n" for at, cell in enumerate(cells)
    ),
    "spaces": lambda cells, width: f"p = {json.dumps(seeded.rows(cells, width), indent=4)}",
    "tabs": lambda cells, _: "p = " + json.dumps([cells], indent="\t"),
    "pprint": lambda cells, width: pprint.pformat({"p": seeded.rows(cells, width)}, width=9),
    "NumPy": lambda cells, _: str(np.array(cells)),
    "wrapped": lambda cells, _: textwrap.fill(str(cells), 60),
    "R": lambda cells, _: f"m <- matrix(c({json.dumps(cells)[1:-1]}), 9)".replace("null", "NA"),
    "SQL": lambda cells, _: f"INSERT INTO t VALUES {tuple(cells)};".replace("None", "NULL"),
}


@pytest.mark.parametrize("program", PROGRAMS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_list_of_cells_as_programs_write_it_is_never_lost(program, kind):
    (game, options, width, make), rng = KINDS[kind], random.Random(1)
    for board in (make(rng) for _ in range(5)):
        text = PROGRAMS[program]([None if cell == "." else cell for cell in board], width)
        read = {entry.board for entry in entries(text, game, **options)}
        assert read in ({board}, {None}) or len(board.replace(".", "")) < 3, text


def test_the_comma_at_the_break_in_a_list_is_no_empty_cell():
    assert found("p: [X, O, '', X, '', O, X, O,\n  X]", "tic-tac-toe") == [1]


def test_rows_of_sql_are_no_grids_side_by_side():
    boards = ["..X....OX", "O.O...XX.", "OO...XXX."]
    text = "".join(f"INSERT INTO t VALUES {tuple(it.replace('.', ' '))};\n" for it in boards)
    assert found(text, "tic-tac-toe") in (boards, [1, 2, 3])


@pytest.mark.parametrize("title", ["--- {} ---", "=== {} ===", "*** {} ***", "-- 1{} --"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_number_between_two_rules_is_a_title(title, kind):
    (game, options, width, make), rng = KINDS[kind], random.Random(1)
    boards = [make(rng) for _ in range(3)]
    grids = [[title.format(at), *seeded.rows(it, width), ""] for at, it in enumerate(boards, 1)]
    assert found("\n".join(line for grid in grids for line in grid), game, **options) == boards


def test_what_programs_write_round_a_board_is_no_alarm():
    assert found(str([[int(cell) or None for cell in row] for row in seeded.rows(ZEROS, 9)])) == [
        PUZZLE
    ]
    assert found(f'[[puzzle]]\ngrid = "{PUZZLE}"\n') == [PUZZLE]
    assert found(json.dumps({"name": {"0": "Dawn"}, "board": {"0": PUZZLE}})) == [PUZZLE]


def test_notes_in_a_sheet_are_no_alarm():
    assert found("".join(f"Note {at},,,,,,,,\n" for at in range(12))) == []


def mail(encoding, body, kind="text/plain"):
    return f"Content-Type: {kind}\nContent-Transfer-Encoding: {encoding}\n\n{body.decode()}\n"


def test_an_encoded_part_of_a_mail_is_reported():
    assert "base64" in complaint(mail("base64", base64.encodebytes(GRID.encode())))
    for text in (PUZZLE, "\n".join(map("\xa0".join, ROWS))):
        body = quopri.encodestring(text.encode())
        assert "quoted-printable" in complaint(mail("quoted-printable", body))


def test_what_a_mail_leaves_plain_is_read():
    text = mail("quoted-printable", quopri.encodestring(f"Voilà!\n{GRID}".encode()))
    logo = mail("base64", base64.encodebytes(bytes(range(200))), "image/png")
    assert found(f"{text}--part\n{logo}--part\n\n{GRID}") == [PUZZLE] * 2


@pytest.mark.parametrize("labels", ["123456789", "ABCDEFGHI"])
def test_the_map_of_regions_is_no_board(labels):
    regions = [f"{labels[row // 3 * 3 :][:3]}" for row in range(9)]
    regions = ["".join(3 * label for label in row) for row in regions]
    text = "\n".join([GRID, "", "Map", *map(" ".join, regions), "", "".join(regions)])
    assert found(text, regions=regions) == [PUZZLE]


def ipuz(**fields):
    return json.dumps({"kind": ["http://ipuz.org/sudoku#1"], **fields, "puzzle": ROWS})


def test_an_ipuz_file_has_one_board_and_one_title():
    (entry,) = entries(ipuz(author="Club", saved=seeded.rows(ANSWER, 9), title="Dawn", cages=[]))
    assert (entry.board, entry.title) == (PUZZLE, "Dawn")


DIAGONALS = [{"cells": [[at + 1, abs(end - at) + 1] for at in range(9)]} for end in (0, 8)]
ROW_REGIONS = [str(row) * 9 for row in range(1, 10)]


@pytest.mark.parametrize(
    ("fields", "options"),
    [
        ({"zones": DIAGONALS}, {"variant": "diagonal"}),
        ({"zones": [{"rect": [2, 2, 4, 4]}]}, {"variant": "windoku"}),
        ({"boxes": False}, {"regions": ROW_REGIONS}),
        ({"cages": [{"cells": [[1, 1]], "value": 3}]}, None),
        ({"charset": "12345678X"}, None),
    ],
)
def test_other_rules_in_an_ipuz_file_are_refused_unless_they_are_stated(fields, options):
    with pytest.raises(BoardError, match=f"declares the variant '{next(iter(fields))}"):
        found(ipuz(**fields))
    assert options is None or found(ipuz(**fields), **options) == [PUZZLE]


@pytest.mark.parametrize("figures", ["12/03/26", "0.004312", "00:04:31.250"])
def test_a_date_or_a_timing_below_a_grid_is_no_row(figures):
    assert found("\n".join([*ROWS, "", figures, ""])) == [PUZZLE]


def test_a_quoted_board_with_spaces_for_cells_is_never_lost():
    assert found('1. "   OOXX  "\n2. "  XXOO   "\n', "tic-tac-toe") == [1, 2]
