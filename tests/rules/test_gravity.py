"""Tic-tac-toe with gravity, as in Connect Four."""

import itertools
import math
import random

import numpy as np
import pytest

from boardcheck import batch, explain_tic_tac_toe, valid_tic_tac_toe
from tests.reference import tic_tac_toe
from tests.support import connect_four, seeded
from tests.support.boards import every_board


def violations(rows, k=3, **options):
    options |= {"shape": (len(rows), len(rows[0])), "k": k, "gravity": True}
    report = explain_tic_tac_toe(rows, **options)
    assert valid_tic_tac_toe(rows, **options) is report.valid
    return [(violation.rule, violation.cells) for violation in report.violations]


def stacks_of(marks):
    """Every Connect Four board whose marks rest on one another, with X's share of them right."""
    for columns in itertools.combinations_with_replacement(range(7), marks):
        cells = [(5 - columns[:at].count(column)) * 7 + column for at, column in enumerate(columns)]
        if all(cell >= 0 for cell in cells):
            for crosses in itertools.combinations(cells, (marks + 1) // 2):
                board = ["."] * 42
                for cell in cells:
                    board[cell] = "X" if cell in crosses else "O"
                yield "".join(board)


@pytest.mark.parametrize(
    ("moves", "positions"), list(enumerate([1, 7, 49, 238, 1_120, 4_263, 16_422, 54_859]))
)
def test_the_positions_of_connect_four_after_each_move(moves, positions):
    assert batch.valid_tic_tac_toe(stacks_of(moves), **connect_four.OPTIONS).sum() == positions


@pytest.mark.parametrize("rules", ["standard", "misere", "wild"])
@pytest.mark.parametrize(
    ("shape", "k"),
    [((3, 3), 3), ((3, 3), 2), ((2, 5), 3), ((5, 2), 3), ((1, 7), 3), ((7, 1), 2), ((2, 2), 1)],
    ids=str,
)
def test_small_shapes_match_playing_every_game(shape, k, rules):
    boards = every_board(math.prod(shape))
    for first in "XO":
        reached = tic_tac_toe.play_every_game.__wrapped__(shape, k, first, rules, gravity=True)
        options = {"shape": shape, "k": k, "first": first, "rules": rules, "gravity": True}
        found = batch.valid_tic_tac_toe(boards, **options)
        assert {boards[i] for i in np.flatnonzero(found)} == reached.keys()
        assert [valid_tic_tac_toe(b, **options) for b in boards[::97]] == found[::97].tolist()
        for board in list(reached)[::7]:
            report = explain_tic_tac_toe(board, **options)
            assert (report.valid, report.winner, report.to_move) == (True, *reached[board])


@pytest.mark.parametrize(("shape", "k"), [((6, 7), 4), ((5, 4), 4), ((9, 3), 5)], ids=str)
def test_larger_games_agree_with_the_reference(shape, k):
    rng, options = random.Random(1), {"shape": shape, "k": k, "gravity": True}
    games = [connect_four.played(rng, shape, k) for _ in range(200)]
    assert batch.valid_tic_tac_toe(games, **options).all()

    boards = [connect_four.swapped(rng, game) for game in games]
    boards += [seeded.changed(rng, game, ".XO") for game in games]
    expected = [tic_tac_toe.is_reachable_with_gravity(board, shape, k) for board in boards]
    assert [valid_tic_tac_toe(board, **options) for board in boards] == expected
    cells = seeded.numbers(boards, "XO").reshape(-1, *shape)
    assert batch.valid_tic_tac_toe(cells, symbols=(1, 2, 0), **options).tolist() == expected
    reports = [explain_tic_tac_toe(board, **options) for board in boards]
    assert [report.valid for report in reports] == expected
    assert {"floating", "move_order"} <= {v.rule for report in reports for v in report.violations}


def test_the_hardest_known_position():
    assert not tic_tac_toe.is_reachable_with_gravity(connect_four.HARDEST, (6, 7), 4)
    assert violations(seeded.rows(connect_four.HARDEST, 7), k=4) == [("move_order", ())]


def test_three_by_three_is_judged_with_gravity_too():
    board = "X........"
    assert valid_tic_tac_toe(board)
    assert not valid_tic_tac_toe(board, gravity=True)
    assert not batch.valid_tic_tac_toe([board] * 100, gravity=True).any()


def test_floating_marks_are_all_those_above_a_gap():
    assert violations(["O..", "X..", "..X"]) == [("floating", ((0, 0), (1, 0)))]


def test_a_position_that_no_order_builds_has_no_cells():
    assert violations(["X..", "O.."]) == [("move_order", ())]
    assert violations(["X..", "O.."], first="O") == []
    assert violations(["X..", "O.."], rules="wild") == []


@pytest.mark.parametrize("rules", ["standard", "misere", "wild"])
def test_a_buried_line_cannot_have_ended_the_game(rules):
    assert violations(["OOXO.", "XXXOX"], rules=rules) == [("move_order", ())]


def test_earlier_violations_hide_those_of_gravity():
    for rows, rule in [
        (["O..", "...", "..."], "turn_order"),
        (["XXX", "OOO", "..."], "two_winners"),
        (["XXX", "OO.", "O.."], "move_after_win"),
    ]:
        assert [found for found, _ in violations(rows)] == [rule]


@pytest.mark.parametrize(("shape", "k"), [((7, 9), 9), ((511, 3), 511), ((2048, 2), 2048)], ids=str)
def test_full_boards_of_the_largest_shapes(shape, k):
    height, width = shape
    turns = itertools.cycle("XO")
    columns = ["".join(itertools.islice(turns, height))[::-1] for _ in range(width)]
    board = "".join(map("".join, zip(*columns, strict=True)))
    assert valid_tic_tac_toe(board, shape=shape, k=k, gravity=True)


@pytest.mark.parametrize("shape", [(8, 9), (1, 28), (15, 15), (4, 4, 4), (1, 6, 7)], ids=str)
def test_shapes_that_gravity_does_not_serve_are_refused(shape):
    board = "." * math.prod(shape)
    for function, boards in [
        (valid_tic_tac_toe, board),
        (explain_tic_tac_toe, board),
        (batch.valid_tic_tac_toe, []),
    ]:
        with pytest.raises(ValueError, match=r"^gravity "):
            function(boards, shape=shape, k=4, gravity=True)
