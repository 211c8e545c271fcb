"""compare catches the solutions that people really get wrong, each on a minimal board."""

import itertools
import zlib

import pytest

from boardcheck import (
    compare,
    count_sudoku_solutions,
    is_valid_sudoku,
    num_rook_captures,
    valid_tic_tac_toe,
)
from boardcheck._compare.problems import problem_of

NINE = range(9)
ROWS = [[(row, column) for column in NINE] for row in NINE]
COLUMNS = [[(row, column) for row in NINE] for column in NINE]
BOXES = [[(box // 3 * 3 + at // 3, box % 3 * 3 + at % 3) for at in NINE] for box in NINE]
WINDOWS = [[(row + at // 3, at % 3) for at in NINE] for row in range(7)]


def are_distinct(digits):
    return len(set(digits)) == len(digits)


def sudoku(units=ROWS + COLUMNS + BOXES, is_fine=are_distinct, skipped="."):
    def solution(board):
        cells = ([board[row][column] for row, column in unit] for unit in units)
        return all(is_fine([cell for cell in unit if cell not in skipped]) for unit in cells)

    return solution


LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def is_reached(lead, x_lines, o_lines):
    return lead in (0, 1) and not (x_lines and lead == 0) and not (o_lines and lead == 1)


def tic_tac_toe(judge=is_reached, lines=LINES, marks="XO"):
    def solution(board):
        cells = "".join(board)
        wins = (sum(all(cells[at] == mark for at in line) for line in lines) for mark in marks)
        return judge(cells.count(marks[0]) - cells.count(marks[1]), *wins)

    return solution


STRAIGHT = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def rook(
    ways=STRAIGHT, steps=range(1, 8), inside=range(8), stoppers="pB", prey="p", homes=range(8)
):
    def solution(board):
        [(row, column)] = [(r, c) for r in homes for c in homes if board[r][c] == "R"]
        count = 0
        for down, across in ways:
            ray = ((row + step * down, column + step * across) for step in steps)
            for r, c in itertools.takewhile(lambda at: at[0] in inside and at[1] in inside, ray):
                count += board[r][c] in prey
                if board[r][c] in stoppers:
                    break
        return count

    return solution


RIGHT = {is_valid_sudoku: sudoku(), valid_tic_tac_toe: tic_tac_toe(), num_rook_captures: rook()}
WRONG = {
    is_valid_sudoku: {
        "no boxes": sudoku(ROWS + COLUMNS),
        "no columns": sudoku(ROWS + BOXES),
        "the last box is missed": sudoku(ROWS + COLUMNS + BOXES[:8]),
        "only the boxes on the diagonal": sudoku(ROWS + COLUMNS + BOXES[::4]),
        "every 3x3 is a box": sudoku(ROWS + COLUMNS + BOXES + WINDOWS),
        "a diagonal counts": sudoku([*ROWS, *COLUMNS, *BOXES, [(at, at) for at in NINE]]),
        "dots repeat": sudoku(skipped=""),
        "9 is forgotten": sudoku(skipped=".9"),
        "only neighbours": sudoku(is_fine=lambda unit: all(map(str.__ne__, unit, unit[1:]))),
        "a full unit is summed": sudoku(
            is_fine=lambda u: are_distinct(u) or sum(map(int, u)) == 45
        ),
        "eight places for nine digits": sudoku(is_fine=lambda u: are_distinct(u) and len(u) < 9),
        "it must be solvable": lambda board: count_sudoku_solutions(board, limit=1) == 1,
    },
    valid_tic_tac_toe: {
        "only turns": tic_tac_toe(lambda lead, x, o: lead in (0, 1)),
        "only two winners": tic_tac_toe(lambda lead, x, o: lead in (0, 1) and not (x and o)),
        "either may lead": tic_tac_toe(lambda lead, x, o: is_reached(abs(lead), x, o)),
        "O plays on": tic_tac_toe(lambda lead, x, o: is_reached(lead, 0, o)),
        "X plays on": tic_tac_toe(lambda lead, x, o: is_reached(lead, x, 0)),
        "the first winner counts": tic_tac_toe(lambda lead, x, o: is_reached(lead, x, o and not x)),
        "one line at most": tic_tac_toe(lambda lead, x, o: is_reached(lead, x, o) and x < 2),
        "a win ends nothing": tic_tac_toe(lambda lead, x, o: lead in (0, 1) and not x + o),
        "no rising diagonal": tic_tac_toe(lines=LINES[:7]),
        "no columns": tic_tac_toe(lines=LINES[:3] + LINES[6:]),
        "O starts": tic_tac_toe(marks="OX"),
        "None for False": lambda board: tic_tac_toe()(board) or None,
    },
    num_rook_captures: {
        "no pawn on the first edge": rook(inside=range(1, 8)),
        "no pawn on the last edge": rook(inside=range(7)),
        "round the edge": rook(inside=range(-8, 8)),
        "off the edge": rook(inside=range(9)),
        "six steps": rook(steps=range(1, 7)),
        "not next door": rook(steps=range(2, 8)),
        "through bishops": rook(stoppers="p"),
        "through pawns": rook(stoppers="B"),
        "takes bishops": rook(prey="pB"),
        "three ways": rook(ways=STRAIGHT[:3]),
        "a diagonal": rook(ways=[*STRAIGHT, (1, 1)]),
        "no rook on the last edge": rook(homes=range(7)),
    },
}


def outcome(function, board):
    try:
        return function(board)
    except Exception as error:
        return type(error)


def with_one_cell_emptied(board):
    for r, c in itertools.product(range(len(board)), repeat=2):
        if board[r][c] not in ". R":
            rows = [list(row) for row in board]
            rows[r][c] = " " if isinstance(board[r], str) else "."
            yield ["".join(row) for row in rows] if isinstance(board[r], str) else rows


@pytest.mark.parametrize("problem", RIGHT)
def test_a_right_solution_agrees(problem):
    found = compare(RIGHT[problem], problem)
    assert (bool(found), found.board, found.report) == (True, None, None)
    assert found.tried > 15_000
    assert list(found.groups.values()) == [True] * len(problem_of(problem).groups)


@pytest.mark.parametrize(("problem", "name"), [(p, name) for p in WRONG for name in WRONG[p]])
def test_a_wrong_solution_is_caught_on_a_minimal_board(problem, name):
    found = compare(wrong := WRONG[problem][name], problem)
    assert not found
    assert found.expected == problem(found.board) != outcome(wrong, found.board)
    assert all(outcome(wrong, it) == problem(it) for it in with_one_cell_emptied(found.board))


@pytest.mark.parametrize(
    ("problem", "name", "failed"),
    [
        (is_valid_sudoku, "no boxes", ["box"]),
        (is_valid_sudoku, "no columns", ["column"]),
        (is_valid_sudoku, "a diagonal counts", ["valid"]),
        (valid_tic_tac_toe, "only two winners", ["move_after_win"]),
        (num_rook_captures, "through bishops", ["blocked", "several_directions"]),
    ],
)
def test_the_groups_that_fail_point_to_the_mistake(problem, name, failed):
    groups = compare(WRONG[problem][name], problem).groups
    assert tuple(groups) == problem_of(problem).groups
    assert [group for group, passed in groups.items() if not passed] == failed


@pytest.mark.parametrize(
    ("problem", "checksum"), [(is_valid_sudoku, 2546749190), (num_rook_captures, 1860472355)]
)
def test_each_board_is_fresh_and_depends_only_on_the_seed(problem, checksum):
    def seen(seed):
        boards = []

        def spoiling(board):
            boards.append("".join(map("".join, board)))
            board.clear()
            return problem(boards[-1])

        assert compare(spoiling, problem, seed=seed)
        return zlib.crc32("".join(boards).encode())

    assert seen(0) == checksum != seen(1)
