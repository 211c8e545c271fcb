"""Other libraries that give the same answers."""

import random
from functools import partial
from typing import Any

import chess
import cozy_chess
import numba
import numpy as np
import pyarrow as pa
import pyspiel
import rustoku
from sudoku import Sudoku

import boardcheck
from benchmarks import arrays, boards
from benchmarks.harness import each, faster, whole, within
from boardcheck import batch
from tests.reference import sudoku, tic_tac_toe
from tests.support import seeded

PACKAGES = ["chess", "cozy-chess-py", "open_spiel", "py-sudoku", "rustoku"]


def peers() -> None:
    sudokus()
    tic_tac_toes()
    fens()


@numba.njit
def with_numba(sudokus: Any) -> Any:
    valid = np.empty(len(sudokus), np.bool_)
    seen = np.zeros(27, np.uint32)
    for index in range(len(sudokus)):
        seen[:] = repeats = 0
        for row in range(9):
            for column in range(9):
                bit, box = (
                    (1 << sudokus[index, 9 * row + column]) >> 1,
                    18 + row // 3 * 3 + column // 3,
                )
                repeats |= (seen[row] | seen[9 + column] | seen[box]) & bit
                seen[row] |= bit
                seen[9 + column] |= bit
                seen[box] |= bit
        valid[index] = repeats == 0
    return valid


def sudokus() -> None:
    sample = boards.sudokus()
    lists = seeded.numbers(sample.flat).reshape(-1, 9, 9).tolist()
    ours = each("sudoku, lists of numbers", boardcheck.is_valid_sudoku, lists, sample.answers)
    faster(
        ours,
        each(
            "py-sudoku",
            lambda rows: Sudoku(3, board=rows, seed=1).validate(),
            lists,
            sample.answers,
        ),
    )

    full = boards.generate(lambda rng: seeded.graded(rng)[0])
    answers = [sudoku.is_solved(seeded.rows(board, 9)) for board in full]
    ours = each("`is_solved_sudoku`, one string", boardcheck.is_solved_sudoku, full, answers)
    faster(ours, each("rustoku", with_rustoku, full, answers))

    array, answers = arrays.sudoku_array()
    ours = arrays.one_thread("4M sudokus, `uint8`", batch.is_valid_sudoku, array, answers)
    faster(ours, whole("numba", lambda: with_numba(array), answers))


def with_rustoku(board: str) -> bool:
    try:
        return rustoku.check(board)
    except ValueError:  # a repeat
        return False


def tic_tac_toes() -> None:
    """OpenSpiel prints an error for each position that it refuses, so only valid ones are timed.
    It must also be told whose turn it is, and that is worked out beforehand."""
    game, played = pyspiel.load_game("tic_tac_toe"), tic_tac_toe.play_every_game()
    valid = [flat for flat in boards.tic_tac_toes().flat if flat in played]
    cells, answers = [list(flat.lower()) for flat in valid], [True] * len(valid)
    turns = [{"X": "x", "O": "o", None: "Terminal"}[played[flat][1]] for flat in valid]
    states = [{"board": b, "current_player": turn} for b, turn in zip(cells, turns, strict=True)]
    ours = each("tic-tac-toe, valid lists of cells", boardcheck.valid_tic_tac_toe, cells, answers)
    faster(
        ours, each("OpenSpiel", lambda state: bool(game.new_initial_state(state)), states, answers)
    )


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


def fens_in_a_column(positions: list[chess.Board]) -> None:
    picks = np.random.default_rng(1).integers(len(positions), size=1_000_000)
    texts = [board.fen() for board in positions]
    flat = np.array(["".join(str(board).split()) for board in positions], "S64")[picks]
    answers = np.array([with_python_chess(fen) for fen in texts])[picks]
    count = partial(batch.num_rook_captures, rook="white")
    ours = arrays.one_thread("1M FENs, PyArrow", count, pa.array(texts).take(picks), answers)
    within(ours, arrays.one_thread("the same as `S64`", count, flat, answers), 3)


def fens() -> None:
    rng = random.Random(1)
    positions = [board for _ in range(60) for board in seeded.chess_game(rng, 200)]
    fens_in_a_column(rng.sample(positions, boards.DISTINCT))
    # With one rook the peers do the least work, and boardcheck needs no option.
    texts = [board.fen() for board in positions if len(board.pieces(chess.ROOK, chess.WHITE)) == 1]
    texts = rng.sample(texts, boards.DISTINCT)
    answers = [with_python_chess(fen) for fen in texts]
    ours = each("rook, FEN", boardcheck.num_rook_captures, texts, answers)
    faster(ours, each("cozy-chess-py", with_cozy_chess, texts, answers), 3)
    faster(ours, each("python-chess", with_python_chess, texts, answers))
