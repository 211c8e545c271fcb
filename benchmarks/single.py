"""One call for each board."""

import random

import chess
import cozy_chess

import boardcheck
from benchmarks import boards
from benchmarks.harness import each, faster
from tests import seeded
from tests.reference import rook, sudoku, tic_tac_toe


def classic() -> None:
    for sample, function, target in [
        (boards.sudokus(), boardcheck.is_valid_sudoku, 140),
        (boards.tic_tac_toes(), boardcheck.valid_tic_tac_toe, 90),
        (boards.rooks(), boardcheck.num_rook_captures, 65),
    ]:
        ours = each(f"{sample.name}, row strings", function, sample.rows, sample.answers)
        faster(ours, sample.reference, target)
    for sample, function, reference, target in [
        (boards.sudokus(), boardcheck.is_valid_sudoku, sudoku.is_valid, 60),
        (boards.rooks(), boardcheck.num_rook_captures, rook.captures, 40),
    ]:
        lists = [[list(row) for row in rows] for rows in sample.rows]
        ours = each(f"{sample.name}, list of lists", function, lists, sample.answers)
        faster(ours, each("plain Python", reference, lists, sample.answers), target)


def larger() -> None:
    for sample, function in [
        (
            boards.sample(
                "16x16 sudoku",
                boards.generate(lambda rng: seeded.sudoku(rng, (4, 4)), 1000),
                16,
                lambda rows: sudoku.is_valid(rows, (4, 4)),
            ),
            lambda rows: boardcheck.is_valid_sudoku(rows, box=(4, 4)),
        ),
        (
            boards.sample(
                "15x15 gomoku",
                boards.generate(lambda rng: seeded.played(rng, (15, 15), 5), 1000),
                15,
                lambda rows: tic_tac_toe.is_reachable("".join(rows), (15, 15), 5),
            ),
            lambda rows: boardcheck.valid_tic_tac_toe(rows, shape=(15, 15), k=5),
        ),
    ]:
        ours = each(f"{sample.name}, row strings", function, sample.rows, sample.answers)
        faster(ours, sample.reference, 50)


def with_cozy_chess(fen: str) -> int:
    board = cozy_chess.Board.from_fen(fen)
    occupied = board.occupied()
    reached = cozy_chess.BitBoard.EMPTY
    for square in board.colored_pieces(cozy_chess.Color.White, cozy_chess.Piece.Rook):
        reached |= cozy_chess.get_rook_moves(square, occupied)
    return len(reached & board.colored_pieces(cozy_chess.Color.Black, cozy_chess.Piece.Pawn))


def with_python_chess(fen: str) -> int:
    board = chess.BaseBoard(fen.partition(" ")[0])
    reached = 0
    for square in board.pieces(chess.ROOK, chess.WHITE):
        reached |= board.attacks_mask(square)
    return chess.popcount(reached & board.pieces_mask(chess.PAWN, chess.BLACK))


def fen() -> None:
    rng = random.Random(1)
    positions = [board for _ in range(60) for board in seeded.chess_game(rng, 200)]
    # With one rook the peers do the least work, and boardcheck needs no option.
    fens = [board.fen() for board in positions if len(board.pieces(chess.ROOK, chess.WHITE)) == 1]
    fens = rng.sample(fens, boards.DISTINCT)
    answers = [with_python_chess(fen) for fen in fens]
    ours = each("rook, FEN", boardcheck.num_rook_captures, fens, answers)
    faster(ours, each("cozy-chess-py", with_cozy_chess, fens, answers), 3)
    faster(ours, each("python-chess", with_python_chess, fens, answers))
