import dataclasses
import json
import math
import pickle
import random
from xml.etree import ElementTree

import chess
import numpy as np
import pytest

import boardcheck
from boardcheck import explain_rook_captures, explain_sudoku, explain_tic_tac_toe
from tests.reference import sudoku, tic_tac_toe
from tests.support import seeded
from tests.support.boards import POSITION, PUZZLE, every_board, put
from tests.support.errors import refusal


def findings(report):
    return [(violation.rule, violation.cells) for violation in report.violations]


@pytest.mark.parametrize("box", [(3, 3), (2, 2), (2, 3), (3, 2), (4, 4)])
def test_sudoku_violations_match_a_plain_finder(box):
    rng, side = random.Random(1), math.prod(box)
    for _ in range(60):
        board = seeded.rows(seeded.sudoku(rng, box), side)
        report = explain_sudoku(board, box=box)
        assert report.valid == boardcheck.is_valid_sudoku(board, box=box)
        assert findings(report) == sudoku.violations(board, None, box)
        board, givens = (seeded.rows(flat, side) for flat in seeded.graded(rng, box))
        report = explain_sudoku(board, givens=givens, box=box)
        assert findings(report) == sudoku.violations(board, givens, box)


@pytest.mark.parametrize("first", "XO")
@pytest.mark.parametrize("rules", ["standard", "misere", "wild"])
def test_winner_and_turn_match_playing_every_game(first, rules):
    played = tic_tac_toe.play_every_game(first=first, rules=rules)
    for board in every_board(9):
        report = explain_tic_tac_toe(board, first=first, rules=rules)
        assert report.valid == (board in played) == (not report.violations)
        assert (report.winner, report.to_move) == played.get(board, (None, None))


@pytest.mark.parametrize(("shape", "k"), [((3, 3), 3), ((4, 5), 3), ((2, 3, 4), 2), ((2, 2), 1)])
def test_tic_tac_toe_violations_match_a_plain_finder(shape, k):
    rng = random.Random(1)
    for _ in range(500):
        board = seeded.changed(rng, seeded.played(rng, shape, k), "XO.")
        lined = sorted({cell for line in tic_tac_toe.completed(board, shape, k) for cell in line})
        cells = tuple(tuple(map(int, np.unravel_index(cell, shape))) for cell in lined)
        expected = [] if board.count("X") - board.count("O") in (0, 1) else [("turn_order", ())]
        if len({board[cell] for cell in lined}) == 2:
            expected.append(("two_winners", cells))
        elif not expected and not tic_tac_toe.is_reachable(board, shape, k):
            expected.append(("move_after_win", cells))
        assert findings(explain_tic_tac_toe(board, shape=shape, k=k)) == expected


@pytest.mark.parametrize("colour", chess.COLORS)
def test_rook_reports_match_python_chess(colour):
    for board in seeded.chess_game(random.Random(1), 200):
        rooks = board.pieces(chess.ROOK, colour)
        met = {end for rook in rooks for end in board.attacks(rook) if board.piece_at(end)}
        pawns = met & set(board.pieces(chess.PAWN, not colour))
        names = [tuple(sorted(map(chess.square_name, s))) for s in (rooks, pawns, met - pawns)]
        report = explain_rook_captures(board, rook=chess.COLOR_NAMES[colour])
        assert [report.rooks, report.captures, report.blockers] == names
        assert report.count == len(pawns)


@pytest.mark.parametrize(
    ("report", "message"),
    [
        (explain_sudoku("..4.....4" + "." * 72), "4 appears twice in row 1: r1c3, r1c9"),
        (
            explain_sudoku("." * 15 + "1......1" + "." * 13, box=(2, 3)),
            "1 appears twice in box 4: r3c4, r4c5",
        ),
        (explain_sudoku(put(PUZZLE, 2, "."), givens=PUZZLE), "the given 4 at r1c3 was erased"),
        (explain_sudoku(put(PUZZLE, 2, "5"), givens=PUZZLE), "4 at r1c3 was changed to 5"),
        (explain_tic_tac_toe("OO..X...."), "O has 2 marks and X has 1, but X moves first"),
        (explain_tic_tac_toe("XX......."), "X has 2 marks and O has 0, but the players take turns"),
        (explain_tic_tac_toe("XXXOOO..."), "X and O both have a line"),
        (explain_tic_tac_toe("XXXOO..O."), "shows that O moved after it"),
        (explain_tic_tac_toe("OXXXXXXOO.OO", shape=(3, 4), k=3), "no single move completes"),
    ],
)
def test_messages(report, message):
    (violation,) = report.violations
    assert message in violation.message
    assert violation.message[1:] in str(report)


@pytest.mark.parametrize(
    ("plain", "explain", "boards"),
    [
        (boardcheck.is_valid_sudoku, explain_sudoku, [PUZZLE[1:], put(PUZZLE, 5, "?"), [[1]] * 9]),
        (boardcheck.valid_tic_tac_toe, explain_tic_tac_toe, ["XO", ["XOX", "O", "..?"]]),
        (boardcheck.num_rook_captures, explain_rook_captures, ["." * 64, "9/8/8/8/8/8/8/8"]),
    ],
)
def test_malformed_boards_raise_as_in_the_plain_functions(plain, explain, boards):
    for board in boards:
        expected, found = refusal(plain, board), refusal(explain, board)
        assert (str(found), vars(found)) == (str(expected), vars(expected))
    with pytest.raises(TypeError, match=r"^board is"):
        explain(None)


def every_kind_of_report():
    rng = random.Random(1)
    for box in ((3, 3), (2, 2), (1, 4), (3, 2), (5, 5)):
        yield explain_sudoku(seeded.sudoku(rng, box), box=box)
        answer, givens = seeded.graded(rng, box)
        yield explain_sudoku(answer, givens=givens, box=box)
    yield explain_sudoku("1" * 81, givens="2" * 81)
    for puzzle in (PUZZLE, seeded.IMPOSSIBLE, seeded.minimal_puzzle(rng)):
        yield explain_sudoku(puzzle, unique=True)
    yield from map(explain_tic_tac_toe, [".........", "XXXOOO...", "XO.OX...X", "XOXXOOOXX"])
    for shape, k in (((1, 1), 1), ((1, 120), 3), ((15, 15), 5), ((4, 4, 4), 4), ((16, 16, 16), 2)):
        yield explain_tic_tac_toe(rng.choices("XO.", k=math.prod(shape)), shape=shape, k=k)
    yield explain_rook_captures(POSITION)
    yield explain_rook_captures(POSITION, rook="black")
    yield explain_rook_captures(chess.Board(), rook="black")


@pytest.mark.parametrize("report", list(every_kind_of_report()), ids=lambda r: type(r).__name__)
def test_reports_are_values_that_draw_themselves(report):
    copy = pickle.loads(pickle.dumps(report))
    assert (copy, hash(copy), str(copy)) == (report, hash(report), str(report))
    assert json.loads(json.dumps(report.to_dict())) == report.to_dict()
    assert not any(name.startswith("_") for name in report.to_dict())
    with pytest.raises(dataclasses.FrozenInstanceError):
        report.valid = True
    with pytest.raises(TypeError, match=r"test one of its fields: \.(valid|count)"):
        bool(report)

    picture = ElementTree.fromstring(report.to_svg())
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"
    assert not any("id" in part.attrib or part.tag.endswith("style") for part in picture.iter())
    verdict = picture[0].text.partition(".")[0]
    assert f"\n\n{verdict}" in str(report)
    assert (str(report) + report.to_svg()).isascii()


def test_text_marks_what_was_found():
    assert (
        str(explain_sudoku("1..1" + "." * 12, box=(2, 2))).splitlines()[2] == " 1 |[1] . | . [1]|"
    )
    assert str(explain_tic_tac_toe("XXXOO....")).splitlines()[1] == "1 [X][X][X]"
    assert str(explain_rook_captures(POSITION)).splitlines()[3] == "5 [p]------<R>---(B) p  ."


def test_to_dict():
    assert explain_sudoku("1..1" + "." * 12, box=(2, 2)).to_dict() == {
        "valid": False,
        "solved": False,
        "violations": [
            {
                "rule": "row",
                "cells": [[0, 0], [0, 3]],
                "message": "1 appears twice in row 1: r1c1, r1c4",
            }
        ],
        "solutions": [],
    }
