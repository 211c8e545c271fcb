import itertools
import json
import random

import chess
import numpy as np
import pytest

from boardcheck import batch, num_rook_captures
from tests.reference import rook
from tests.support import seeded
from tests.support.boards import POSITION, put
from tests.support.errors import refusal, where


def test_every_square_with_pawns_and_bishops_along_its_rays():
    boards = []
    for home in range(64):
        lines = [s for s in range(64) if s != home and (s // 8 == home // 8 or s % 8 == home % 8)]
        for (a, b), (first, second) in itertools.product(
            itertools.combinations(lines, 2), ["pp", "pB", "Bp"]
        ):
            boards.append(put(put(put("." * 64, home, "R"), a, first), b, second))
        boards.append(put("p" * 64, home, "R"))
    rows = [seeded.rows(board, 8) for board in boards]
    expected = [rook.captures(board) for board in rows]
    assert set(expected) == {0, 1, 2, 3, 4}
    assert [num_rook_captures(board) for board in rows] == expected
    assert batch.num_rook_captures(np.array(boards, "S64")).tolist() == expected


def attacked(board, squares):
    prey = {
        target
        for square in squares
        for target in board.attacks(square)
        if board.piece_at(target) == chess.Piece(chess.PAWN, not board.color_at(square))
    }
    return len(prey)


def test_random_games_agree_with_python_chess():
    rng = random.Random(1)
    positions = [board for _ in range(15) for board in seeded.chess_game(rng)]
    for name, colour in [("white", chess.WHITE), ("black", chess.BLACK)]:
        expected = [attacked(board, board.pieces(chess.ROOK, colour)) for board in positions]
        assert max(expected) > 1
        for spell in (chess.Board.fen, chess.Board.epd, str, lambda board: board):
            boards = [spell(board) for board in positions]
            assert [num_rook_captures(board, rook=name) for board in boards] == expected
            assert batch.num_rook_captures(boards, rook=name).tolist() == expected
        for board in positions:
            for square in board.pieces(chess.ROOK, colour):
                found = num_rook_captures(board, rook=chess.square_name(square))
                assert found == attacked(board, [square])


def test_a_subclass_of_a_chess_board_is_read_by_its_own_fen():
    class Foggy(chess.BaseBoard):
        def board_fen(self):
            return super().board_fen().replace("p", "1")

    class Plain(chess.BaseBoard):
        pass

    assert num_rook_captures(Plain("8/8/8/8/pN6/8/8/RpN5")) == 2
    assert num_rook_captures(Foggy("8/8/8/8/pN6/8/8/RpN5")) == 0


def test_sample_positions_agree_with_python_chess(shared):
    samples = json.loads((shared / "samples/expected.json").read_text("utf-8"))
    for sample in (sample for sample in samples if sample["game"] == "rook"):
        lines = [
            x
            for x in (shared / "samples" / sample["file"]).read_text("utf-8").split("\n")
            if "/" in x
        ]
        boards = [chess.BaseBoard(line.split()[0]) for line in lines]
        found = [num_rook_captures(line, rook="white") for line in lines]
        assert found == [attacked(board, board.pieces(chess.ROOK, chess.WHITE)) for board in boards]
        assert (len(found), sum(found)) == (sample["boards"], sample["captures"])


def test_a_pawn_that_two_rooks_attack_counts_once():
    assert num_rook_captures("R2p3R/8/8/8/8/8/8/8", rook="white") == 1
    assert num_rook_captures("R2p3R/8/8/8/8/8/8/8", rook="black") == 0


@pytest.mark.parametrize("board", ["." * 64, put(POSITION, 0, "R"), chess.STARTING_FEN])
def test_no_rook_or_two_names_the_option(board):
    error = refusal(num_rook_captures, board)
    assert (error.code, error.position) == ("rook", ())
    assert "rook='white'" in str(error)


def test_the_named_square_must_hold_a_rook():
    assert where(num_rook_captures, POSITION, rook="a5") == ("rook", (3, 0))


@pytest.mark.parametrize("rank", ["R6", "R8", "R15p", "44", "9", "", "R0p6", "pppppppp1"])
@pytest.mark.parametrize("row", [0, 2, 7])
def test_a_bad_rank_is_named(rank, row):
    ranks = ["8"] * 8
    ranks[row] = rank
    error = refusal(num_rook_captures, "/".join(ranks) + " w - - 0 1", rook="white")
    assert (error.code, error.position) == ("shape", (row,))
    assert f"rank {8 - row}" in str(error)


@pytest.mark.parametrize(
    ("fen", "expected"),
    [
        ("R7/8/8/8/8/8/8", ("shape", ())),
        ("R7/8/8/8/8/8/8/8//", ("shape", ())),
        ("R7//8/8/8/8/8/8/8", ("shape", ())),
        ("R6/p8/8/8/8/8/8/8", ("shape", (0,))),
        ("R7/8/8/8/8/8/8/8 w\nR7/8/8/8/8/8/8/8 w", ("shape", ())),
        ("R7/3x4/8/8/8/8/8/8", ("cell", (1, 3))),
        ("R7/3.4/8/8/8/8/8/8", ("cell", (1, 3))),
        ("R7/3♟4/8/8/8/8/8/8", ("cell", (1, 3))),
    ],
)
def test_fen_is_read_strictly(fen, expected):
    assert where(num_rook_captures, fen) == expected


def test_space_around_a_fen_is_ignored():
    assert num_rook_captures("  Rp6/8/8/8/8/8/8/8\tw - -\r\n") == 1
