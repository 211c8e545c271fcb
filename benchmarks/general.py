"""Input that is a little different from the quickest kind, against its nearest quick neighbour."""

import json
import random
from functools import partial

import chess
import pyarrow as pa

import boardcheck
from benchmarks import boards, layouts
from benchmarks.arrays import one_thread
from benchmarks.harness import each, whole, within
from boardcheck import batch
from tests.reference import sudoku
from tests.support import seeded

COLUMN = 200_000


def general() -> None:
    _spelled_columns()
    _keywords()
    _chess_boards()
    _small_batches()


def _spelled_columns() -> None:
    sample = boards.sudokus()
    picks, answers = sample.picks(COLUMN)
    spaced = ["\n".join(map(" ".join, rows)) for rows in sample.rows]
    commas = [",".join(flat.replace(".", "0")) for flat in sample.flat]
    lists = [json.dumps(layouts.numbers(flat)) for flat in sample.flat]
    baseline = one_thread(
        "the same as spaced grids", batch.is_valid_sudoku, pa.array(spaced).take(picks), answers
    )
    for spelling, texts, at_most in [("5,3,0,...", commas, 2), ("[[5, 3, 0, ...", lists, 3)]:
        column = pa.array(texts).take(picks)
        name = f"an Arrow column of `{spelling}`"
        within(one_thread(name, batch.is_valid_sudoku, column, answers), baseline, at_most)


def _keywords() -> None:
    """Every call goes through a lambda, whose cost is in both sides."""
    is_valid, sample = boardcheck.is_valid_sudoku, boards.sudokus()
    rng = random.Random(1)
    solved, options = seeded.solved_variant(rng, jigsaw=True)
    regions = options["regions"]
    jigsaws = [seeded.rows(seeded.erased(rng, solved, 0.6), 9) for _ in sample.rows]
    solved, _ = seeded.solved_variant(rng, variant="diagonal")
    diagonals = [seeded.rows(seeded.erased(rng, solved, 0.6), 9) for _ in sample.rows]
    valid = [True] * len(jigsaws)
    diagonal = each(
        'with `variant="diagonal"`', lambda it: is_valid(it, variant="diagonal"), diagonals, valid
    )
    name = "one call with `regions=`"
    within(each(name, lambda it: is_valid(it, regions=regions), jigsaws, valid), diagonal, 2)

    own = boards.generate(partial(seeded.solved_variant, jigsaw=True), 300)
    pairs = [(solved, options["regions"]) for solved, options in own]
    name = "one call with `regions=`, and another map each time"
    within(each(name, lambda it: is_valid(it[0], regions=it[1]), pairs, valid[:300]), diagonal)

    small = [seeded.rows(flat, 4) for flat in boards.generate(partial(seeded.sudoku, box=(2, 2)))]
    answers = [sudoku.is_valid(rows, (2, 2)) for rows in small]
    ours = each("one call on a 4x4", lambda it: is_valid(it, box=(2, 2)), small, answers)
    within(ours, each("on a 9x9", lambda it: is_valid(it), sample.rows, sample.answers), 2.5)


def _with_attacks_mask(board: chess.Board) -> int:
    rook = chess.lsb(board.rooks & board.occupied_co[chess.WHITE])
    return chess.popcount(board.attacks_mask(rook) & board.pawns & board.occupied_co[chess.BLACK])


def _chess_boards() -> None:
    rng = random.Random(1)
    positions = [board for _ in range(30) for board in seeded.chess_game(rng, 200)]
    positions = [board for board in positions if len(board.pieces(chess.ROOK, chess.WHITE)) == 1]
    answers = [_with_attacks_mask(board) for board in positions]
    ours = each("rook, `chess.Board`", boardcheck.num_rook_captures, positions, answers)
    within(ours, each("python-chess's `attacks_mask`", _with_attacks_mask, positions, answers), 1)


def _small_batches() -> None:
    flats, answers = boards.sudokus().flat[:10], boards.sudokus().answers[:10]
    in_an_array = partial(batch.is_valid_sudoku, seeded.numbers(flats))
    in_a_list = whole("in a list", partial(batch.is_valid_sudoku, flats), answers)
    within(whole("a batch of ten boards in an array", in_an_array, answers), in_a_list, 2)
