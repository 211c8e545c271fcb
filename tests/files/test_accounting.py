"""Every board that a person would see in a file comes out, as that board or as an error."""

import io
import json
import random

import pytest

import boardcheck
from boardcheck import BoardError, read_boards
from tests.support import seeded
from tests.support.boards import ANSWER, GRID, POSITION, PUZZLE, ROWS, ZEROS, put
from tests.support.grids import GRIDS
from tests.support.processes import run
from tests.support.reading import KINDS, complaint, entries, found

OTHER = seeded.erased(random.Random(1), seeded.solved_sudoku(random.Random(2)), 0.5)
FEN = "8/3p4/8/p2R1Bp1/8/3p4/8/8"
BLANK_ROW = ",,,,,,,,"
CELL_NAMES = ",".join(["id", *(f"c{at}" for at in range(81))])
EXPLAIN = {
    "sudoku": boardcheck.explain_sudoku,
    "tic-tac-toe": lambda board, **shape: boardcheck.explain_tic_tac_toe(board, k=3, **shape),
    "rook": boardcheck.explain_rook_captures,
}


def sheet(board):
    return "\n".join(GRIDS["blank fields"](seeded.rows(board, 9)))


def without_row(board, row):
    return board[: 9 * row] + "." * 9 + board[9 * row + 9 :]


@pytest.mark.parametrize("drawing", GRIDS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_file_and_pasted_text_agree(drawing, kind):
    (game, options, width, make), rng = KINDS[kind], random.Random(1)
    for board in (make(rng) for _ in range(25)):
        text = "\n".join(GRIDS[drawing](seeded.rows(board, width)))
        try:
            pasted = EXPLAIN[game](text, **options)._board
        except BoardError:
            pasted = 2
        if set(board) != {"."}:
            assert found(text, game, **options) == [pasted], text


@pytest.mark.parametrize(
    "lines",
    [
        pytest.param([f"{row}  looks fine" for row in ROWS], id="notes beside the rows"),
        pytest.param([f"line {row}" for row in ROWS], id="words before the rows"),
        pytest.param([" ".join(row).replace(".", "258") for row in ROWS], id="pencil marks"),
        pytest.param(
            [row.translate(str.maketrans("123456789", "qrstuvwyz")) for row in ROWS], id="letters"
        ),
        pytest.param([" ".join(row).replace(".", "#") for row in ROWS], id="hashes for empty"),
        pytest.param([" ".join(row).replace(".", "--") for row in ROWS], id="double dashes"),
        pytest.param(
            [f"<tr><td>{'</td><td>'.join(row)}</td></tr>".replace(".", "") for row in ROWS],
            id="HTML",
        ),
        pytest.param([f"we used{PUZZLE}in the final"], id="words touch a flat board"),
        pytest.param(["\0".join(PUZZLE)], id="appended in UTF-16"),
    ],
)
def test_what_looks_like_a_board_is_one_error_at_its_line(lines):
    assert found("\n".join([GRID, "", "Week 2", *lines, "", GRID])) == [PUZZLE, 12, PUZZLE]


def test_an_unread_grid_names_its_lines():
    text = "Week 1\n" + "\n".join(f"{row} ok" for row in ROWS)
    assert "lines 2-10 look like a grid, but were not read" in complaint(text)


@pytest.mark.parametrize("game", ["sudoku", "tic-tac-toe", "rook"])
def test_prose_is_silent(game):
    prose = """Minutes of the meeting, 15 March 2026
        Present: Ann, Bob, Carl, Dora (chair)
        1. The next contest is on 12.4.2026, at 19:30.
        2. Entries cost 2.50, or 10 for 5 rounds.
        3. See https://example.org/club/2026/rules/v2/index.html
        ====================
        Margaret
        Jonathan
        Benedict
        Kathleen
        Nicholas
        Rosalind
        Theodore
        Victoria
        Winifred
        Version 1.2.3
        Contents .......... 7
        Page 2
    """
    assert found(prose, game) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param(f"{PUZZLE}\n{PUZZLE} {OTHER}\n{OTHER}", [PUZZLE, 2, OTHER], id="merged lines"),
        pytest.param(f"{PUZZLE} {OTHER}\n{OTHER}", [1, OTHER], id="merged first lines"),
        pytest.param(f"{PUZZLE} {OTHER}", [1], id="the only two lines merged"),
        pytest.param(f"id,board,by\n1,{PUZZLE},Ann2,{OTHER},Bob", [2], id="merged rows"),
        pytest.param(
            f"{PUZZLE}\n{PUZZLE} {ANSWER}\n{OTHER}", [PUZZLE, PUZZLE, OTHER], id="an extra solution"
        ),
        pytest.param(
            f"id,board,by\n1,{PUZZLE}\n2,{OTHER},Bob,late,",
            [PUZZLE, OTHER],
            id="missing and extra fields",
        ),
        pytest.param(
            f"id,a,b\n1,{PUZZLE},{ANSWER}\n{PUZZLE},{ANSWER},\n3,{OTHER},",
            [PUZZLE, 3, OTHER],
            id="a lost id",
        ),
        pytest.param(
            f"name,puzzle\nAnn,{PUZZLE}\nTotal Eclipse,\nTotal,1",
            [PUZZLE, 3],
            id="a title that starts like a total",
        ),
        pytest.param(
            f"name,puzzle\nAnn,TODO\nBob,{PUZZLE}", [2, PUZZLE], id="a first row without a board"
        ),
        pytest.param(
            f'id,puzzle,note\n1,{PUZZLE},"was:\n{OTHER}"\n2,{OTHER},see {PUZZLE}',
            [PUZZLE, OTHER],
            id="boards in notes",
        ),
        pytest.param(f"{PUZZLE}\n{OTHER}\n..4.6", [PUZZLE, OTHER, 3], id="a list cut short"),
        pytest.param(
            f"{ZEROS}\n00406\n{ZEROS}", [PUZZLE, 2, PUZZLE], id="a line of digits cut short"
        ),
        pytest.param(f"Grid 1\n{GRID}\nGrid 2\n..4.6", [PUZZLE, 12], id="a grid cut short"),
        pytest.param(f"2\n{PUZZLE}\n{OTHER}\n2026\n", [PUZZLE, OTHER], id="a count and a year"),
        pytest.param(
            f"id,puzzle\n#new,{PUZZLE}\n# old,{OTHER}\n#12,{OTHER}",
            [PUZZLE, OTHER],
            id="ids with a hash",
        ),
        pytest.param(
            f"id,puzzle\n#a,{PUZZLE}\n#b,{OTHER}", [PUZZLE, OTHER], id="only ids with a hash"
        ),
        pytest.param(f"puzzle,by\n#{OTHER},Ann\n{PUZZLE},Bob", [PUZZLE], id="a board after a hash"),
        pytest.param(f"# Ours\na_1: {PUZZLE}\n#a_2: {OTHER}", [PUZZLE], id="a key after a hash"),
        pytest.param(f"key,grid\n{ANSWER},{PUZZLE}", [PUZZLE], id="the solution first"),
        pytest.param(
            f'"puzzle","by"\n"1",{PUZZLE},Ann\n"2",{OTHER},Bob',
            [PUZZLE, OTHER],
            id="no name above the ids",
        ),
        pytest.param(
            f"- name: A\n  puzzle: '{PUZZLE}'\n- name: B\n  puzzle: TODO",
            [PUZZLE, 4],
            id="YAML records",
        ),
        pytest.param(f"| n | board |\n|---|---|\n| 1 | `{PUZZLE}` |", [PUZZLE], id="backticks"),
        pytest.param(
            f"easy = {[list(map(int, row)) for row in seeded.rows(ZEROS, 9)]}",
            [PUZZLE],
            id="a list on one line",
        ),
        pytest.param(
            sheet(without_row(ANSWER, 4)),
            [without_row(ANSWER, 4)],
            id="an empty row among full ones",
        ),
        pytest.param(
            f"4,,,,,,,,\n{sheet(PUZZLE[9:])}\n{BLANK_ROW}",
            ["4........" + PUZZLE[9:]],
            id="a first row with one mark",
        ),
        pytest.param(
            f"March{',' * 81}\n{CELL_NAMES}\n1,{','.join(ZEROS)}\nHard{',' * 81}",
            [PUZZLE],
            id="titles in a table of cells",
        ),
        pytest.param(
            f"{CELL_NAMES.rpartition(',')[0]}\n1,{','.join(ZEROS[:80])}",
            [2],
            id="an id is no lost column",
        ),
        pytest.param(":0000:x:" + PUZZLE.replace("4", "+4") + ":::", [PUZZLE], id="placed digits"),
        pytest.param(
            "\n".join(str(list(map(int, row))) for row in seeded.rows(ZEROS, 9)),
            [PUZZLE],
            id="a list for each row",
        ),
        pytest.param(
            "[\n" + "".join(f'  "{row}",\n' for row in ROWS) + "]",
            [PUZZLE],
            id="a comma too many for JSON",
        ),
    ],
)
def test_rows_and_lines(text, expected):
    assert found(text) == expected


@pytest.mark.parametrize("gap", [1, 2, 3])
def test_evenly_spaced_grids_in_a_sheet_may_have_empty_rows_anywhere(gap):
    boards = [without_row(OTHER, row) for row in (0, 8, 4, 8, 0)]
    between = "\n".join(["", *[BLANK_ROW] * gap, ""])
    assert found(between.join(map(sheet, boards))) == boards


def test_the_grids_round_it_show_where_a_grid_with_an_empty_edge_lies():
    boards = [PUZZLE, OTHER, without_row(OTHER, 0), PUZZLE]
    text = f"\n{BLANK_ROW}\n{BLANK_ROW}\n".join(map(sheet, boards))
    assert found(f"{BLANK_ROW}\n{text}\n{BLANK_ROW}") == boards


@pytest.mark.parametrize(
    "lines",
    [
        pytest.param([BLANK_ROW, sheet(without_row(OTHER, 8))], id="an empty row above or below"),
        pytest.param(
            [sheet(OTHER[:72]), BLANK_ROW, "Week 2,,,,,,,,"], id="a lost row or an empty one"
        ),
        pytest.param(
            [sheet(put(without_row(OTHER, 0), 3, "5")), sheet(OTHER[72:])],
            id="a sparse row is no label",
        ),
        pytest.param(
            [sheet(without_row(OTHER, 4)), sheet(PUZZLE[:9])], id="an empty row is no gap"
        ),
        pytest.param(
            [f",{line}," for line in sheet("".join(f".{row[1:]}" for row in ROWS)).split()],
            id="an empty column left or right",
        ),
    ],
)
def test_doubt_about_a_sheet_is_an_error(lines):
    (error,) = found("\n".join(lines))
    assert isinstance(error, int)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param("    XO \n     X \n       ", ["XO..X...."], id="an indent and an empty row"),
        pytest.param(
            "X,,O,,X,,,,\n,X,O,,,,,X,\nO,,,,X,,,,X",
            ["X.O.X....", ".XO....X.", "O...X...X"],
            id="three boards with three marks each",
        ),
        pytest.param("X 0 .\n. O .\n. . X", [1], id="zero for O"),
        pytest.param("X|X|O\nX|X|O\n-+-+-\n |O| \n-+-+-\n | | ", [1], id="a row twice"),
        pytest.param("XO-\nXO-\n-X-\n---", [1], id="a row twice above dashes"),
        pytest.param("  |O O|X\nX | O |O\nX | X |O", [1], id="two in a cell"),
        pytest.param("n,b,by\n1,X...O....,A\n2,XXXXXXXXXAnn", ["X...O....", 3], id="a lost comma"),
        pytest.param(
            "x,b,b,b,o,b,b,b,b,yes\n" * 2 + "x x o b b b b b b yes",
            ["X...O...."] * 2 + [3],
            id="spaces for commas",
        ),
        pytest.param(
            "X........\nX........ XOXOXOOXO\nO........",
            ["X........", 2, "O........"],
            id="a full board is no solution",
        ),
    ],
)
def test_tic_tac_toe(text, expected):
    assert found(text, "tic-tac-toe") == expected


def test_merged_fens_are_an_error_but_the_operations_of_an_epd_are_notes():
    line = f"{FEN} w - - 0 1"
    assert found(f"{line}\n{line} {line}\n{line}{line}\n{line}", "rook") == [
        POSITION,
        2,
        3,
        POSITION,
    ]
    noted = f'{FEN} w - - bm Rd7; c0 "after {line}"; c1 {FEN};'
    assert found(f"{FEN} w - - bm Rd7; id one;\n{noted}", "rook") == [POSITION] * 2


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        pytest.param({"easy": PUZZLE, "unsolved": OTHER}, [PUZZLE, OTHER], id="a part of a word"),
        pytest.param({"easy": PUZZLE, "hard": ROWS[:5]}, [PUZZLE, 1], id="too few rows"),
        pytest.param(
            {"easy": PUZZLE, "more": {"a": f"try {OTHER} too"}},
            [PUZZLE, 1],
            id="words round a board",
        ),
        pytest.param({"puzzle": PUZZLE, "note": f"was {OTHER} once"}, [PUZZLE], id="a note"),
        pytest.param(
            {"puzzle": PUZZLE, "filler": "x" * 500}, [PUZZLE], id="a long run of one letter"
        ),
        pytest.param([{"solution": ANSWER, "x": PUZZLE}], [PUZZLE], id="the solution first"),
        pytest.param(
            [{"bord": OTHER}, {"board": PUZZLE}, {"board": OTHER}],
            [1, PUZZLE, OTHER],
            id="a mistyped key",
        ),
        pytest.param({PUZZLE: ANSWER, OTHER: 7.2}, [PUZZLE, OTHER], id="boards as keys"),
        pytest.param([{"title": "\ud83d", "puzzle": PUZZLE}], [PUZZLE], id="a lone surrogate"),
        pytest.param(
            ["" if at == 2 else cell for at, cell in enumerate(PUZZLE)], [1], id="a lone blank"
        ),
    ],
)
def test_json(value, expected):
    assert found(json.dumps(value)) == expected


def test_a_key_that_comes_twice_is_in_doubt():
    assert "twice" in complaint(f'[{{"board": "{PUZZLE}", "board": "{OTHER}"}}]')


def test_an_ipuz_variant_is_refused_unless_it_was_asked_for():
    def ipuz(kind):
        return json.dumps({"kind": [f"http://ipuz.org/sudoku{kind}#1"], "puzzle": ROWS})

    assert found(ipuz("")) == found(f"ipuz({ipuz('')})") == [PUZZLE]
    assert found(ipuz("/diagonalsudoku"), variant="diagonal") == [PUZZLE]
    for kind, variant, words in [
        ("/diagonalsudoku", None, "pass variant='diagonal'"),
        ("/hypersudoku", "diagonal", "pass variant='windoku'"),
        ("/killersudoku", "diagonal", "declares the variant 'killersudoku'"),
    ]:
        with pytest.raises(BoardError, match=words):
            found(ipuz(kind), variant=variant)


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        pytest.param(
            f"Week 1\n{GRID}\n\n{GRID}\n## Final\n\n{GRID}", ["Week 1", None, "Final"], id="grids"
        ),
        pytest.param(
            f"Notes\n\n\n{GRID}\n\n7,,,,,,,,\n{sheet(OTHER)}",
            [None, "7"],
            id="far off, and a lone field",
        ),
        pytest.param(f'"Week, 1",,,,,,,,\n{BLANK_ROW}\n{sheet(OTHER)}', ["Week, 1"], id="a sheet"),
        pytest.param("\n".join(GRIDS["lists in code"](ROWS)), ["board"], id="code"),
        pytest.param(
            f"7,Dawn,{PUZZLE},easy\n8,,{OTHER},easy\n,,{OTHER},hard",
            ["Dawn", "8", "hard"],
            id="rows",
        ),
        pytest.param(
            f"{PUZZLE},{ANSWER},7.2\n{PUZZLE},{ANSWER},1", [None, None], id="solutions and ratings"
        ),
        pytest.param(
            f"very hard: {PUZZLE}\n{OTHER} # by Ann\n{OTHER} 7.2",
            ["very hard", "by Ann", None],
            id="lines",
        ),
        pytest.param(
            json.dumps([{"id": 1, "grid": PUZZLE, "name": "Dawn"}, {"grid": OTHER}]),
            ["Dawn", None],
            id="records",
        ),
        pytest.param(
            json.dumps([{"name": "Ann", "grid": PUZZLE}, {"name": "Cy"}]),
            ["Ann", "Cy"],
            id="a record without its board",
        ),
        pytest.param(json.dumps({"easy": PUZZLE, "hard": [OTHER]}), ["easy", "hard"], id="keys"),
        pytest.param(json.dumps({"title": "Dawn", "puzzle": ROWS}), ["Dawn"], id="one object"),
        pytest.param(
            json.dumps({"name": ["a", "b"], "puzzle": [PUZZLE] * 2, "solution": [ANSWER] * 2}),
            ["a", "b"],
            id="columns",
        ),
    ],
)
def test_titles(text, titles):
    assert [entry.title for entry in entries(text)] == titles


def test_a_fens_own_fields_are_no_title():
    text = f'{FEN} w KQ e3 0 1\n{FEN} b - - 0 1 Lucena\n{FEN} w - - bm Rd7; id "no. 3";'
    assert [entry.title for entry in entries(text, "rook")] == [None, "Lucena", "no. 3"]


def test_a_title_does_not_count_in_comparisons():
    (entry,) = read_boards(io.StringIO(f"Dawn\n{GRID}"), "sudoku")
    assert (entry.title, entry) == ("Dawn", boardcheck.Entry(2, ROWS[0], PUZZLE, None))


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(f"Al,\nBo,absent\nAnn,{ANSWER}", id="above the first sound row"),
        pytest.param(f"name,answer\nAl\nBo,absent\nAnn,{ANSWER}", id="below a header"),
        pytest.param(json.dumps({"Al": None, "Bo": "absent", "Ann": ANSWER}), id="JSON"),
    ],
)
def test_no_pupil_is_left_out_for_giving_no_answer(text, tmp_path):
    (tmp_path / "puzzle").write_text(PUZZLE)
    _, output, _ = run("sudoku", "--puzzle", "puzzle", "--format=jsonl", text=text, cwd=tmp_path)
    scores = [(score["title"], score["solved"]) for score in map(json.loads, output.splitlines())]
    assert scores == [("Al", False), ("Bo", False), ("Ann", True)]


@pytest.mark.parametrize("board", [PUZZLE, "\n".join(ROWS)])
@pytest.mark.parametrize("count", [1, 3])
def test_a_quote_in_a_comment_hides_no_board(board, count):
    text = "\n\n".join(['# sizes,"9 by 9', *[board] * count, '# or less"'])
    assert found(text) == [PUZZLE] * count


@pytest.mark.parametrize("sign", ["#", "//"])
def test_a_quote_in_a_comment_at_the_end_of_a_line_hides_no_board(sign):
    assert found("\n".join([f'board = [ {sign} sizes,"9 by 9', *ROWS, f'] {sign} or less"'])) == [1]


@pytest.mark.parametrize("quotes", ['"{}"', '"""\n{}\n"""', 'Note,"{}"', '"Try:\n{}\nthanks"'])
@pytest.mark.parametrize("title", ["", "Puzzle 1\n", "# easy\n"])
@pytest.mark.parametrize(
    ("game", "rows"),
    [
        ("sudoku", ROWS),
        ("sudoku", [" ".join(row) for row in ROWS]),
        ("tic-tac-toe", ["XO.", ".X.", "..O"]),
        ("tic-tac-toe", ["|X| | |", "| |O| |", "| | |X|"]),
    ],
)
def test_quotes_round_two_grids_neither_hide_nor_mix_them(quotes, title, game, rows):
    grid = title + "\n".join([*rows[:2], "# checked", *rows[2:]])
    [board] = found("\n".join(rows), game)
    assert found(quotes.format(f"{grid}\n\n{grid}"), game) in ([1], [board, board])


@pytest.mark.parametrize(
    "note", ["Fill in\nthe\nsquares", "Bob\nRob\nTom", "No.\n123\n2026", "Rules\n***\n...\nend"]
)
def test_a_quoted_note_of_several_lines_is_no_error(note):
    assert found(f'"{note}",,\n\nXO.\n.X.\n..O', "tic-tac-toe") == ["XO..X...O"]


@pytest.mark.parametrize("note", ["easy;", "easy\t", "from the\nclub&nbsp;"])
def test_a_note_that_ends_in_another_delimiter_does_not_change_the_delimiter(note):
    grid = "\n".join(ROWS)
    assert found(f'id,note,puzzle\n1,"{note}","{grid}"\n2,"hard","{grid}"') == [PUZZLE] * 2


def test_a_long_comment_makes_no_prose_of_its_board():
    line = "X . . . . . . . . // the commonest opening, which nobody here has lost"
    assert found(line, "tic-tac-toe") == ["X........"]


def test_one_sign_makes_a_comment_of_a_row_with_a_quoted_grid():
    grid = "\n".join(ROWS)
    text = f'id,puzzle\n# 3,"{grid}"\n4,"{grid}"'
    assert found(text) == [PUZZLE]


def test_a_board_in_a_comment_is_counted_though_it_could_be_a_row():
    assert "1 board in" in run("tic-tac-toe", text="# X,,O,,,,,,\nX,O,X,,,,O,,")[1]


def test_the_summary_counts_the_boards_in_comments():
    commented = "\n".join(f"# {row}" for row in ROWS)
    assert (
        "3 boards in comments"
        in run("sudoku", text=f"#{OTHER}\n{commented}\n{PUZZLE} # was {OTHER}")[1]
    )


@pytest.mark.parametrize("box", [(2, 2), (2, 3), (3, 3)])
@pytest.mark.parametrize(
    "spell",
    [str, str.rstrip, "  {}".format, " ".join, lambda row: " ".join(row).rstrip()],
    ids=["bare", "stripped", "indented", "spaced", "spaced and stripped"],
)
def test_a_grid_with_spaces_for_empty_cells_and_no_frame_is_never_lost(spell, box):
    rng = random.Random(1)
    for _ in range(30):
        puzzle = seeded.minimal_puzzle(rng, box)
        rows = seeded.rows(puzzle.replace(".", " "), box[0] * box[1])
        if sum(not row.isspace() for row in rows) <= 3:
            continue  # As the manual says, so few short lines may pass for titles.
        text = "Week 1\n" + "".join(f"{spell(row)}\n" for row in rows)
        boards = {entry.board for entry in read_boards(io.StringIO(text), "sudoku", box=box)}
        assert boards in ({puzzle}, {None}), text


@pytest.mark.parametrize("heading_indent", range(5))
@pytest.mark.parametrize("row_indent", range(5))
def test_a_heading_that_is_out_of_line_moves_no_mark(heading_indent, row_indent):
    rows = [" " * row_indent + " ".join(row) for row in seeded.rows(ANSWER, 9)]
    text = "\n".join([" " * heading_indent + "a b c d e f g h i", *rows])
    assert found(text) == [ANSWER]
    assert boardcheck.explain_sudoku(text) == boardcheck.explain_sudoku(ANSWER)
