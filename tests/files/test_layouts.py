"""How read_boards finds boards in text."""

import json
import random

import chess
import pytest

from boardcheck import BoardError, explain_tic_tac_toe, read_boards
from tests.support import seeded
from tests.support.boards import ANSWER, GRID, POSITION, PUZZLE, ROWS, ZEROS, put
from tests.support.layouts import LAYOUTS
from tests.support.reading import KINDS, complaint, entries, found


def trials(layout):
    """The same sixty kinds of board, each with its own generator, on every machine."""
    return [(kind, random.Random(f"{layout} {kind} {n}")) for kind in KINDS for n in range(10)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_boards_read_back(layout):
    for kind, rng in trials(layout):
        game, options, width, make = KINDS[kind]
        boards = [make(rng) for _ in range(rng.randint(1, 5))]
        assert found(LAYOUTS[layout](boards, width), game, **options) == boards


@pytest.mark.parametrize("layout", LAYOUTS)
def test_damage_to_one_board_is_reported_and_spares_the_others(layout):
    for kind, rng in trials(layout):
        game, options, width, make = KINDS[kind]
        boards = [make(rng) for _ in range(4)]
        which, at = rng.randrange(4), rng.randrange(width * width)
        board = boards[which]
        damaged = rng.choice(
            [put(board, at, "?"), put(board, at, ""), board + board[at], board[width:]]
        )
        text = LAYOUTS[layout]([*boards[:which], damaged, *boards[which + 1 :]], width)
        read = found(text, game, **options)
        assert [each for each in read if isinstance(each, str)] == boards[:which] + boards[
            which + 1 :
        ]
        assert isinstance(read[which], int)


def test_the_samples(shared):
    for sample in json.loads((shared / "samples/expected.json").read_text()):
        options = {name: value for name, value in sample["options"].items() if name != "rook"}
        read = list(read_boards(shared / "samples" / sample["file"], sample["game"], **options))
        assert [entry.error for entry in read] == [None] * sample["boards"], sample["file"]
        assert (read[0].line, read[0].board) == (sample["first_line"], sample["first_board"])


def test_an_entry_has_its_line_and_text():
    good, bad = entries(f"id,puzzle\n7,{ZEROS}\n\n8,{put(ZEROS, 22, 'q')}\n")
    assert (good.line, good.text, good.board, good.error) == (2, f"7,{ZEROS}", PUZZLE, None)
    assert (bad.line, bad.board, bad.error.code, bad.error.position) == (4, None, "cell", (2, 4))
    (entry,) = entries(json.dumps({"title": "A", "board": ROWS}, indent=1))
    assert (entry.line, entry.text) == (4, f'  "{ROWS[0]}",')


@pytest.mark.parametrize("mark", ["x", "X", "*", "?", "-", "-1", "00", "null", "0", "0.0", "_", ""])
def test_other_marks_for_empty(mark):
    cells = [mark if cell == "." else cell for cell in PUZZLE]
    texts = [",".join(cells), "\n".join(";".join(row) for row in seeded.rows(cells, 9))]
    if mark:
        texts += [" ".join(cells), "\n".join(" ".join(row) for row in seeded.rows(cells, 9))]
    if len(mark) == 1:
        texts += ["".join(cells), json.dumps(seeded.rows("".join(cells), 9))]
    assert [found(text) for text in texts] == [[PUZZLE]] * len(texts)


def test_another_mark_that_is_alone_or_mixed_is_a_slip():
    assert found(put(ANSWER, 5, "x")) == found(PUZZLE.replace(".", "x", 2)) == [1]
    assert found("x,x,o,x,o,x,o,o,b,true", "tic-tac-toe") == ["XXOXOXOO."]


EMPTY_ROW = PUZZLE[:27] + "." * 9 + PUZZLE[36:]
SHEET = "\n".join(",".join(row).replace(".", "") for row in seeded.rows(EMPTY_ROW, 9))
BANDS = "\n\n".join("\n".join(band) for band in seeded.rows(ROWS, 3))
SHORT = "\n".join(ROWS[:8])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(f"{GRID}\n{GRID}", [PUZZLE] * 2, id="two grids without a gap"),
        pytest.param(f"{BANDS}\n\n{BANDS}", [PUZZLE] * 2, id="bands between blank lines"),
        pytest.param(f"{PUZZLE}\n{GRID}\n{ZEROS}", [PUZZLE] * 3, id="lines and a grid mixed"),
        pytest.param(
            f"9 9\n{GRID}\n\n20260115\n{GRID}\n\n15.01.2026\n\n{GRID}",
            [PUZZLE] * 3,
            id="sizes and dates as titles",
        ),
        pytest.param(
            f"No. 123456\n{GRID}\n----- Hard -----\n{GRID}\n[2] 12:30\n{GRID}",
            [PUZZLE] * 3,
            id="titles with digits and dashes",
        ),
        pytest.param(
            f"[Puzzle]\n{GRID}\n# {PUZZLE}\n// {PUZZLE}", [PUZZLE], id="boards in comments"
        ),
        pytest.param(
            "\n".join(f"{list(map(int, row))}," for row in seeded.rows(ZEROS, 9)),
            [PUZZLE],
            id="rows as lists",
        ),
        pytest.param(SHEET, [EMPTY_ROW], id="a sheet with an empty row"),
        pytest.param(
            f"{SHEET}\n,,,,,,,,\n{SHEET}", [EMPTY_ROW] * 2, id="two sheets parted by a blank row"
        ),
        pytest.param(
            f"March,,,,,,,,\n,,,,,,,,\n{SHEET}\n,,,,,,,,\n,,,,,,,,",
            [EMPTY_ROW],
            id="a sheet with a title and spare rows",
        ),
        pytest.param(
            "\n".join(f",{line}," for line in SHEET.split()),
            [EMPTY_ROW],
            id="a sheet with spare columns",
        ),
        pytest.param(
            "\n".join(seeded.rows(EMPTY_ROW.replace(".", "-"), 9)),
            [EMPTY_ROW],
            id="an empty row of dashes",
        ),
        # Nothing marks the end of the damaged grid.
        pytest.param(f"{GRID}\n{SHORT}\n{GRID}", [1], id="a lost row with no gaps"),
        pytest.param(f"{BANDS}\n\n{BANDS[:-10]}\n\n{BANDS}", [1], id="a lost row among bands"),
        pytest.param(
            f"{BANDS}\n\n\n{BANDS[:-10]}\n\n\n{BANDS}",
            [PUZZLE, 14, PUZZLE],
            id="a lost row between wider gaps",
        ),
        pytest.param(
            f"{SHORT}\n\n{SHORT}\n\n{GRID}\n{ROWS[0]}\n\n{GRID}",
            [1, 10, 19, PUZZLE],
            id="short and long grids",
        ),
        pytest.param(f"{GRID.replace(ROWS[4], '..8..')}\n{GRID}", [1, PUZZLE], id="a short row"),
        pytest.param(
            f"{SHORT}\n---------\n\n{GRID}", [1, PUZZLE], id="dashes do not make up for a lost row"
        ),
        pytest.param(
            f"{PUZZLE}\n{PUZZLE[:30]}\n{PUZZLE[:80]} \n{PUZZLE * 2}\nEasy\n{PUZZLE}",
            [PUZZLE, 2, 3, 4, PUZZLE],
            id="scraps and merged lines",
        ),
        pytest.param(
            f"1 {ZEROS[1:]}\n2 {ZEROS}", [1, PUZZLE], id="an id does not make up for a lost cell"
        ),
        pytest.param(PUZZLE.replace(".", " "), [1], id="spaces in a flat board"),
        pytest.param(GRID.replace(".", " "), [PUZZLE], id="spaces in a grid"),
        pytest.param(GRID.replace(".", " ", 5), [1], id="spaces beside dots"),
        pytest.param(f"id,puzzle\n1,{PUZZLE.replace('.', ' ')}", [2], id="spaces in a field"),
        pytest.param(
            f"id,puzzle,solution\n1,{PUZZLE},{ANSWER}\n2,{ANSWER}\n"
            f"{PUZZLE},{ANSWER}\n4,{PUZZLE},{ANSWER}",
            [PUZZLE, 3, 4, PUZZLE],
            id="rows that lack a field",
        ),
        pytest.param(
            f"id,puzzle,solution\n1,{PUZZLE},{ANSWER}\n{PUZZLE},{ANSWER}",
            [PUZZLE, 3],
            id="a last row that lacks its id",
        ),
        pytest.param(f"puzzle,solution\nTODO,{ANSWER}", [2], id="a puzzle still to do"),
        pytest.param(
            f"{PUZZLE.replace('.', '@')},{ANSWER}", [1], id="an unknown sign beside a solution"
        ),
        pytest.param(",".join([*ZEROS, ANSWER]), [PUZZLE], id="cells and then a solution"),
        pytest.param(
            f"name,puzzle\nA,{PUZZLE}\nB,\n#N/A,{PUZZLE}",
            [PUZZLE, 3, PUZZLE],
            id="a blank board and a sheet error",
        ),
        pytest.param(
            f"{GRID}\n\n{GRID.replace('.', 'o')}\n\n{GRID.replace('.', '·')}",
            [PUZZLE, 11, PUZZLE],
            id="other signs for empty",
        ),
        pytest.param(f"1.12.2026\n{SHORT}", [2], id="a date does not make up for a lost row"),
        pytest.param(
            f"2026-12-25\n{GRID}\n20261226\n{GRID}\n27.12.2026\n{GRID}",
            [PUZZLE] * 3,
            id="dates as titles",
        ),
        pytest.param(
            "\n".join(f"Row {at + 1}: {row}" for at, row in enumerate(ROWS)),
            [PUZZLE],
            id="labelled rows",
        ),
        pytest.param(
            ",".join(map(str, range(81))) + "\n" + ",".join(ZEROS),
            [PUZZLE],
            id="a numbered header above cells",
        ),
        pytest.param(
            "0,1,2,3,4,5,6,7,8\n" + "\n".join(map(",".join, ROWS)),
            [PUZZLE],
            id="a numbered header above a grid",
        ),
        pytest.param(
            "1,,,,,,,,\n" + "\n".join(map(",".join, ROWS)),
            [PUZZLE],
            id="a lone number above a sheet",
        ),
        pytest.param(str(seeded.numbers([PUZZLE]).reshape(9, 9)), [PUZZLE], id="printed by NumPy"),
        pytest.param(str([list(row) for row in ROWS]), [PUZZLE], id="printed by Python"),
        pytest.param(
            f'1,"a,{PUZZLE}\n2,b,{PUZZLE}\n3,c",{PUZZLE}', [PUZZLE] * 3, id="stray quotes"
        ),
        pytest.param(
            f'id,grid\n1,"{GRID}"\n2,{PUZZLE}', [PUZZLE] * 2, id="a grid in a quoted field"
        ),
        pytest.param(
            f'id,grid\n1,"{list(map(int, ZEROS))}"', [PUZZLE], id="a list in a quoted field"
        ),
        pytest.param(f'="{ZEROS}",1', [PUZZLE], id="digits kept as text"),
        pytest.param(
            "Notes\n" * 2000 + f"1,,{ANSWER}\n2,{PUZZLE},{ANSWER}",
            [2001, PUZZLE],
            id="a table after many notes",
        ),
        pytest.param(
            f'n,by,puzzle\n1,"A.\nSetter",{PUZZLE}\n2,B,{PUZZLE}\nTotal,2,',
            [PUZZLE] * 2,
            id="a name of two lines and a total",
        ),
        pytest.param(
            f"```json\n{json.dumps({'puzzle': PUZZLE, 'solution': ANSWER}, indent=1)}\n```",
            [PUZZLE],
            id="JSON in a fence",
        ),
        pytest.param("", [], id="nothing"),
    ],
)
def test_sudoku_files(text, expected):
    assert found(text) == expected


@pytest.mark.parametrize("cut", [",", ";", "\t", " "])
@pytest.mark.parametrize("bad", ["", "5.3E+80", "TODO", ZEROS.lstrip("0"), PUZZLE[:20]])
def test_a_bad_puzzle_is_never_replaced_by_its_solution(cut, bad):
    rows = [
        ("id", "puzzle", "solution"),
        ("1", bad, ANSWER),
        ("2", bad, ANSWER),
        ("3", PUZZLE, ANSWER),
    ]
    text = "\n".join(cut.join(row) for row in rows)
    assert found(text) == [2, 3, PUZZLE]
    records = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
    assert found("\n".join(map(json.dumps, records))) == [1, 2, PUZZLE]


def test_a_row_without_any_board_is_reported_but_a_title_is_not():
    text = f"Club puzzles, 2026\nid,puzzle,level\n1,,easy\n2,{PUZZLE},easy\nHard ones,,\n,,\n3,,\n"
    assert found(text + "id,puzzle,level\n4,TODO,hard") == [3, PUZZLE, 7, 9]


@pytest.mark.parametrize(
    "text",
    [
        f"n,Puzzle,Solution\n1,{PUZZLE},{ANSWER}",
        f"# n Puzzle Solution\n1 {PUZZLE} {ANSWER}",
        json.dumps([{"n": 1, "Puzzle": PUZZLE, "Solution": ANSWER}]),
        json.dumps({"n": 1, "Puzzle": ROWS, "Solution": ANSWER}),
        json.dumps({"n": {"0": 1}, "Puzzle": {"0": PUZZLE}, "Solution": {"0": ANSWER}}),
    ],
)
def test_choosing_a_column(text):
    assert found(text) == found(text, column=1) == found(text, column="Puzzle") == [PUZZLE]
    assert found(text, column=2) == found(text, column="solution") == [ANSWER]
    for column, words in (("key", "has 'n', 'Puzzle', 'Solution'"), (3, "only 3")):
        with pytest.raises(BoardError, match=words):
            found(text, column=column)


def test_cells_that_cannot_be_told_from_a_label():
    text = ",".join([*ZEROS, "1"])
    assert "column=" in complaint(text)
    assert found(text, column=0) == [PUZZLE]
    both = ",".join(ZEROS + ANSWER)
    assert (found(both), found(both, column=81)) == ([PUZZLE], [ANSWER])


@pytest.mark.parametrize(
    ("other", "cure"),
    [
        ("12..34.........1", "box=(2, 2)"),
        ("12..\n34..\n....\n...1", "box=(2, 2)"),
        ("\n".join(seeded.rows(seeded.sudoku(random.Random(1), (2, 3)), 6)), "box=(2, 3)"),
        ("\n".join(seeded.rows(seeded.sudoku(random.Random(1), (4, 4)), 16)), "box=(4, 4)"),
        (seeded.sudoku(random.Random(1), (4, 4)), "box=(4, 4)"),
    ],
    ids=["flat 4x4", "4x4", "6x6", "16x16", "flat 16x16"],
)
def test_another_size_names_the_option(other, cure):
    listed = other.split() if "\n" in other else other
    for text in (
        f"{GRID}\n\n{other}\n\n{GRID}",
        f"{PUZZLE}\n{other}",
        other,
        json.dumps([ROWS, listed]),
    ):
        assert cure in complaint(text)


def test_a_lost_row_is_not_taken_for_another_size():
    assert complaint(SHORT) == "board has 8 rows; expected 9 (line 1)"


def test_a_column_that_most_rows_lack():
    assert found(f"{PUZZLE} {ANSWER}\n{PUZZLE}\n{PUZZLE}", column=1) == [ANSWER, 2, 3]


def test_a_puzzle_that_a_spreadsheet_rounded():
    for text in ("5.3E+80", f"puzzle;solution\n5,3E+80;{ANSWER}"):
        assert "format the column as text" in complaint(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(
            "XO \n X \n   \n\nX  \n   \n  O", ["XO..X....", "X.......O"], id="spaces for empty"
        ),
        pytest.param(
            " X | O |  \n---+---+---\n   | X |  \n---+---+---\n   |   |  ",
            ["XO..X...."],
            id="bars and spaces",
        ),
        pytest.param(
            "X | O | .\n---------\n. | X | .\n---------\n. | . | .",
            ["XO..X...."],
            id="bars and dots",
        ),
        pytest.param(
            "XO-\n-X-\n---\n\n---\n---\n---", ["XO..X....", "........."], id="dashes for empty"
        ),
        pytest.param(
            "XO-\n-X-\n--O\n---\nXO-\n-X-\n--O",
            ["XO..X...O"] * 2,
            id="a rule of dashes between grids",
        ),
        pytest.param(
            "1.\nXO.\n.X.\n...\n\n2.\nXO.\n.X.\n...", ["XO..X...."] * 2, id="numbered grids"
        ),
        pytest.param(
            "XO  X    \nX   O   X\n---------", ["XO..X....", "X...O...X"], id="lines with spaces"
        ),
        pytest.param(
            "XO--X----\n---------", ["XO..X....", "........."], id="an empty board of dashes"
        ),
        pytest.param("X O .\nX O\n. . .", [1], id="a lost cell"),
        pytest.param("XO\n X\nO", [1], id="lost spaces"),
        pytest.param("_X_|_O_|___\n___|_X_|___\n   |   | O ", ["XO..X...O"], id="underlined cells"),
        pytest.param("XOX/O O/XOX", ["XOXO.OXOX"], id="rows between slashes"),
        pytest.param("XO.\n...\n...\n\nX0X\n0X0\nX0X", ["XO.......", 5], id="zero for O in a grid"),
        pytest.param("XO.......\nX0X0X0X0X", ["XO.......", 2], id="zero for O in a line"),
        pytest.param(
            "XO  X    \n         ", ["XO..X....", "........."], id="an empty board of spaces"
        ),
        pytest.param("  |   |  \n  |   |  \n? | O |  ", [1], id="a stray between bars"),
        pytest.param("a: XO..X....\nb: XXOXXOXO", ["XO..X....", 2], id="a short line with a title"),
        pytest.param("| X . . |\n| X . . |\n| O X X O |", [1], id="a cell too many"),
        pytest.param(
            "O,.,.,X,.,X,yes\nX,O,.,.,X,.,.,.,.,yes", [1, "XO..X...."], id="a short row of fields"
        ),
        pytest.param("XO..X....\nXO..X... ", ["XO..X....", 2], id="a space beside dots"),
        pytest.param(
            '[["XOX", "O O", "XOX"], ["O  ", " ", " "]]',
            ["XOXO.OXOX", "O........"],
            id="collapsed rows in JSON",
        ),
    ],
)
def test_tic_tac_toe_files(text, expected):
    assert found(text, "tic-tac-toe") == expected


def test_layers():
    for text in (
        "X.\n..\n\n..\n.O",
        "X,.\n.,.\n.,.\n.,O",
        "X......O",
        "Layer 1\nX.\n..\nLayer 2\n..\n.O",
        '[["X.", ".."], ["..", ".O"]]',
    ):
        assert found(text, "tic-tac-toe", shape=(2, 2, 2)) == ["X......O"]


def test_chess_files():
    fen = "8/3p4/8/p2R1Bp1/8/3p4/8/8"
    ranks = [f"{8 - at} {' '.join(row)}" for at, row in enumerate(seeded.rows(POSITION, 8))]
    for text in (
        f'{fen} w - - 0 1\n{fen} w - - bm Rd7; id "a, b";\0',
        f"Id,FEN,Url\n1,{fen} b - - 0 1,https://a.example/b/c/d/e/f\n2,{fen},",
        f"{chess.Board(fen)}\n\n" + "\n".join([*ranks, "  a b c d e f g h"]),
        json.dumps([{"fen": fen}] * 2).replace("/", "\\/"),
    ):
        assert found(text, "rook") == [POSITION] * 2
    assert found(f"{fen}\n{fen[:-2]}\n{fen[:11]}\n{fen}8\n1/2/2026", "rook") == [POSITION, 2, 3, 4]
    noted = f'{fen} w - - c0 "{fen} w";'
    assert found(f"{noted}\n{noted[2:]}", "rook") == [POSITION, 2]
    assert "rank 8 at the top" in complaint("\n".join(ranks[::-1]), "rook")


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        pytest.param(PUZZLE, [PUZZLE], id="a string"),
        pytest.param(GRID, [PUZZLE], id="a pasted grid"),
        pytest.param(ROWS, [PUZZLE], id="rows"),
        pytest.param([int(cell) or float("nan") for cell in ZEROS], [PUZZLE], id="NaN for empty"),
        pytest.param(
            [[int(cell) or -1 for cell in row] for row in seeded.rows(ZEROS, 9)],
            [PUZZLE],
            id="minus one for empty",
        ),
        pytest.param([PUZZLE] * 9, [PUZZLE] * 9, id="as many boards as rows"),
        pytest.param([ROWS] * 81, [PUZZLE] * 81, id="as many boards as cells"),
        pytest.param(
            {"easy": PUZZLE, "hard": [ANSWER], "by": "us"}, [PUZZLE, ANSWER], id="keyed by name"
        ),
        pytest.param(
            {"a1": {"puzzle": PUZZLE, "key": ANSWER}, "b2": {"key": ANSWER}},
            [PUZZLE, 1],
            id="a record that lacks the key",
        ),
        pytest.param(
            [{"in": {"board": ROWS}}, {"in": {"board": None}}],
            [PUZZLE, 1],
            id="a nested record with null",
        ),
        pytest.param(
            [PUZZLE, None, 5, "?", ROWS[:8], [True] * 81],
            [PUZZLE, 1, 1, 1, 1, 1],
            id="a list with things that are no board",
        ),
        pytest.param(
            {"puzzle": None, "solution": ANSWER}, [1], id="a null puzzle beside its solution"
        ),
        pytest.param(
            {"a": {"p": PUZZLE, "s": ANSWER}, "b": {"p": None, "s": ANSWER}},
            [PUZZLE, 1],
            id="a null puzzle under any name",
        ),
        pytest.param(
            {"mon": PUZZLE, "tue": PUZZLE[:40], "wed": "1..." * 4, "on": "2026-01-15"},
            [PUZZLE, 1, 1],
            id="scraps under keys",
        ),
        pytest.param(
            {"ids": list(range(81)), "names": ["a", "b"]}, [], id="lists that are no board"
        ),
    ],
)
def test_json(value, expected):
    assert found(json.dumps(value)) == expected


@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}")])
def test_json_nested_nearly_to_the_limit(opening, closing):
    inner = json.dumps({"numbers": list(range(50_000)), "board": PUZZLE})
    assert found(opening * 190 + inner + closing * 190) == [PUZZLE]


def test_a_json_value_does_not_reach_into_the_next():
    line = json.dumps({"board": PUZZLE})
    assert found(f"{line}\nnull2\n1 {line}") == [PUZZLE, 2, 2, 3, PUZZLE]


def test_a_broken_json_line_spoils_no_other():
    line = json.dumps({"board": PUZZLE})
    assert found(f"{line[:-9]}\n{line}\n\n{line[1:]}\n{line}") == [1, PUZZLE, 4, PUZZLE]
    with pytest.raises(BoardError, match=r"not valid JSON.* line 3"):
        found(f"[\n{line},\n,{line}\n]")


def test_a_header_of_squares_says_where_each_cell_goes():
    text = "a1,a2,a3,b1,b2,b3,c1,c2,c3,result\nx,x,b,b,b,b,b,b,o,open\n"
    assert found(text, "tic-tac-toe") == ["..OX..X.."]


def test_a_fen_may_end_in_a_slash():
    assert found("8/3p4/8/p2R1Bp1/8/3p4/8/8/ w - - 0 1", "rook") == [POSITION]


@pytest.mark.parametrize(
    "text",
    [
        "[['X', ' ', 'O'], [' ', ' ', ' '], [' ', 'X', ' ']]",
        ",0\n0,X.O....X.",
        "  1 2 3\n1 X   O\n2\n3   X",
        "---------\n| X   O |\n|       |\n|   X   |\n---------",
    ],
)
def test_tic_tac_toe_as_programs_print_it(text):
    assert found(text, "tic-tac-toe") == ["X.O....X."]


def test_one_rule_says_which_blank_lines_are_rows():
    text = "\t\t\n- - -\nO\tX\tX\n- - -\nO\tX\tX"
    assert found(text, "tic-tac-toe") == [explain_tic_tac_toe(text)._board] == ["...OXXOXX"]


@pytest.mark.parametrize("first", [PUZZLE, f'"{GRID}"', f'"Here it is:\n{GRID}"'])
def test_the_export_of_a_form(first):
    spaced = "\n".join(map(" ".join, ROWS))
    answers = [first, f'"{spaced}"', f"I think {PUZZLE}", f'"{GRID}"', "no idea"]
    rows = [f"2026/01/0{at + 1} 9:15:00 AM,Pupil {at},{text}" for at, text in enumerate(answers)]
    text = "\n".join(["Timestamp,Your name,Your answer", *rows])
    for read in (entries(text), entries(text, column="Your answer")):
        assert [entry.board for entry in read[1:]] == [PUZZLE] * 3 + [None]


@pytest.mark.parametrize("header", ["", "id,c1,c2,c3,c4,c5,c6,c7,c8,c9,result\n"])
@pytest.mark.parametrize("boards", [["....X...."], ["....X.O..", "XXXOO...."]])
def test_a_row_of_cells_may_have_fewer_marks_than_words(header, boards):
    rows = [f"Game {n},{','.join(board)},open\n" for n, board in enumerate(boards, 1)]
    assert found(header + "".join(rows).replace(".", ""), "tic-tac-toe") == boards


def test_titles_do_not_make_a_short_table_as_tall_as_grids():
    text = "Games\nof 2024\n\n,,X,X,,O,,,,won\n,,,,,,X,,,lost\n"
    assert found(text, "tic-tac-toe") == ["..XX.O...", "......X.."]


def test_a_number_above_a_whole_grid_leaves_no_room_for_a_scrap():
    assert found("001\n0013\n1300\n3200\n0002\n0 0\n", box=(2, 2)) == ["..1313..32.....2"]


def test_a_row_with_spaces_for_empty_cells_may_look_like_something_else():
    assert found("    XXX\n    OO \n    O X\n", "tic-tac-toe") == ["XXXOO.O.X"]
    rows = [*ROWS[:2], ".7.3.8.4.", *ROWS[3:]]
    assert found("\n".join(rows).replace(".", " ")) == ["".join(rows)]
