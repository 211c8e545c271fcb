"""How read_boards finds boards in text."""

import io
import json
import random

import pytest

import boardcheck
from boardcheck import BoardError, read_boards
from tests.support import seeded
from tests.support.boards import ANSWER, GRID, PUZZLE, ROWS, ZEROS, put
from tests.support.grids import GRIDS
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
        if set(board) == {"."}:
            continue  # In many layouts, what is left of it is a frame.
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
    for sample in json.loads((shared / "samples/expected.json").read_text("utf-8")):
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


SHORT = "\n".join(ROWS[:8])


@pytest.mark.parametrize(
    "text",
    [
        f"n,Puzzle,Solution\n1,{PUZZLE},{ANSWER}",
        f"n Puzzle Solution\n1 {PUZZLE} {ANSWER}",
        json.dumps([{"n": 1, "Puzzle": PUZZLE, "Solution": ANSWER}]),
        json.dumps({"n": 1, "Puzzle": ROWS, "Solution": ANSWER}),
    ],
)
def test_choosing_a_column(text):
    assert found(text) == found(text, column=1) == found(text, column="Puzzle") == [PUZZLE]
    assert found(text, column=2) == found(text, column="solution") == [ANSWER]
    for column, words in (("key", "has 'n', 'Puzzle', 'Solution'"), (3, "has 3 columns")):
        with pytest.raises(BoardError, match=words):
            found(text, column=column)


def test_a_lost_row_is_not_taken_for_another_size():
    assert complaint(SHORT) == "board has 8 rows; expected 9 (line 1)"


def test_a_puzzle_that_a_spreadsheet_rounded():
    for text in ("5.3E+80", f"puzzle;solution\n5,3E+80;{ANSWER}"):
        assert "format the column as text" in complaint(text)


@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}")])
def test_json_nested_nearly_to_the_limit(opening, closing):
    inner = json.dumps({"numbers": list(range(5000)), "board": PUZZLE})
    assert found(opening * 190 + inner + closing * 190) == [PUZZLE]


EXPLAIN = {
    "sudoku": boardcheck.explain_sudoku,
    "tic-tac-toe": lambda board, **shape: boardcheck.explain_tic_tac_toe(board, k=3, **shape),
    "rook": boardcheck.explain_rook_captures,
}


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


def test_a_title_does_not_count_in_comparisons():
    (entry,) = read_boards(io.StringIO(f"Dawn\n{GRID}"), "sudoku")
    assert (entry.title, entry) == ("Dawn", boardcheck.Entry(2, ROWS[0], PUZZLE, None))


@pytest.mark.parametrize("empty", [{"value": None}, "00"], ids=str)
def test_other_empty_cells_in_json(empty):
    rows = [[empty if cell == "." else int(cell) for cell in row] for row in ROWS]
    assert found(json.dumps({"puzzle": rows})) == [PUZZLE]


@pytest.mark.parametrize("empty", ["-1", "-1.0", "-1.000000000000000000e+00"])
def test_minus_one_for_empty_as_numpy_saves_it(empty):
    assert found("\n".join(" ".join(row).replace(".", empty) for row in ROWS)) == [PUZZLE]


@pytest.mark.parametrize("comment", ["# ", "// "])
def test_only_a_comment_is_passed_over_in_json_lines(comment):
    line = json.dumps({"grid": PUZZLE})
    assert found(f"{line}\n{line}\n{comment}{line}\n/{line[1:]}\n") == [PUZZLE, PUZZLE, 4]
