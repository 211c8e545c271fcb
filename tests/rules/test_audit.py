"""audit_sudoku against its definitions. test_audit_report.py has its words and pictures."""

import csv
import math
import random
from collections import Counter

import pytest

import boardcheck
from boardcheck import audit_sudoku, explain_sudoku
from tests.reference import audit, sudoku
from tests.support import seeded
from tests.support.boards import ANSWER, PUZZLE, put
from tests.support.errors import where
from tests.support.processes import posix_only, run_python

# The box, the variant, whether it is a jigsaw, and how many puzzles it is quick to try.
SMALL_KINDS = [
    ((2, 2), None, False, 12),
    ((1, 5), None, False, 3),
    ((2, 3), None, False, 3),
    ((2, 2), "diagonal", False, 6),
    ((2, 2), None, True, 6),
]
LARGE_KINDS = [
    ((3, 2), "diagonal", False, 30),
    ((2, 3), None, True, 30),
    ((3, 3), None, False, 40),
    ((2, 4), None, False, 15),
    ((3, 4), None, False, 4),
    ((3, 3), "diagonal", False, 15),
    ((3, 3), "windoku", False, 15),
    ((3, 3), None, True, 15),
    ((3, 3), "diagonal", True, 6),
]

# Each is hard, but would be fiendish without the named techniques.
NEEDS = {
    "X-wing, swordfish, jellyfish": (
        "..6.8...55.......9..14..6..3...97..........387..3...1.9.5.7....2....6.....7.2.5.."
    ),
    "swordfish, jellyfish": (
        ".....638..1....4..39.18...71....9.4...2..7.....983..6...5...6.3.4..539..26.9....."
    ),
    "jellyfish": (
        "7.8.....9.4.1......6..9..281..2........7..3...9..6....426.8.1.3..7..128....6....."
    ),
    "triples, quads": (
        "................39.9.123..6....647.1.15...3..4..9....5..275......3...6....8.9...2"
    ),
    "quads": "..8..6......9..7..6354...9....2.8...18...7.....4.....9....1.4..5.7...2.1...5....7",
}


def rows(flat):
    return seeded.rows(flat, math.isqrt(len(flat)))


def regions(**options):
    return [cells for _, cells in sudoku.units(**options)]


def puzzles(box, variant, jigsaw, count):
    rng = random.Random(1)
    return [seeded.variant_puzzle(rng, box, variant, jigsaw) for _ in range(count)]


def near_misses(rng, puzzle, options):
    """The puzzle, with clues to spare, with too few, and with a wrong clue or two."""
    solution = "".join(boardcheck.solve_sudoku(puzzle, **options))
    symbols = sorted(set(solution))
    yield puzzle
    yield "".join(
        rng.choice([clue, clue, true]) for clue, true in zip(puzzle, solution, strict=True)
    )
    yield put(puzzle, rng.choice([at for at, clue in enumerate(puzzle) if clue != "."]), ".")
    yield seeded.erased(rng, puzzle, 0.25)
    yield seeded.changed(rng, puzzle, symbols)
    yield seeded.changed(rng, seeded.erased(rng, solution, 0.4), symbols)
    yield seeded.changed(rng, seeded.changed(rng, puzzle, symbols), symbols)


def assert_edits_match(kind, count_solutions):
    """Tries every edit of one cell, and counts what it leaves with count_solutions."""
    rng, outcomes = random.Random(2), set()
    for puzzle, options in puzzles(*kind):

        def is_unique(board, options=options):
            return count_solutions(board, limit=2, **options) == 1

        for board in map(rows, near_misses(rng, puzzle, options)):
            found = audit_sudoku(board, **options)
            assert found.violations == explain_sudoku(board, unique=True, **options).violations
            assert (found.unique, found.clues) == (is_unique(board), len(audit.clues(board)))
            if found.unique:
                assert (list(found.redundant), found.repairs) == (
                    audit.redundant(board, is_unique),
                    (),
                )
            else:
                assert list(found.repairs) == audit.repairs(board, is_unique)
                assert (found.redundant, found.difficulty) == ((), None)
            outcomes.add((bool(found.redundant), bool(found.repairs)))
    assert outcomes >= {(True, False), (False, True)}


@pytest.mark.parametrize("kind", SMALL_KINDS, ids=str)
def test_redundant_clues_and_repairs_match_a_plain_backtracker(kind):
    assert_edits_match(kind, sudoku.count_solutions)


@pytest.mark.parametrize("kind", LARGE_KINDS, ids=str)
def test_redundant_clues_and_repairs_match_counting_after_every_edit(kind):
    *rules, count = kind
    assert_edits_match((*rules, 1 + count // 10), boardcheck.count_sudoku_solutions)


def test_a_repair_can_lie_outside_the_cells_where_two_solutions_differ():
    rng, outside = random.Random(1), 0
    for _ in range(20):
        found = audit_sudoku(seeded.erased(rng, seeded.minimal_puzzle(rng), 0.04))
        shaded = {cell for violation in found.violations for cell in violation.cells}
        outside += any(cell not in shaded for cell, _ in found.repairs)
    assert outside > 0


@pytest.mark.parametrize("kind", SMALL_KINDS + LARGE_KINDS, ids=str)
def test_levels_match_the_plain_techniques(kind):
    for puzzle, options in puzzles(*kind):
        level = audit.difficulty(rows(puzzle), regions(**options))
        assert audit_sudoku(puzzle, **options).difficulty == level


@pytest.mark.parametrize("box", [(4, 4), (5, 5)])
def test_levels_of_large_boards(box):
    rng = random.Random(1)
    solution = seeded.solved_sudoku(rng, box)
    tries = (seeded.erased(rng, solution, 0.3) for _ in range(100))
    puzzle = next(p for p in tries if boardcheck.count_sudoku_solutions(p, limit=2, box=box) == 1)
    level = audit.difficulty(rows(puzzle), regions(box=box))
    assert audit_sudoku(puzzle, box=box).difficulty == level


@pytest.mark.parametrize("techniques", NEEDS)
def test_rare_techniques_are_known(techniques):
    puzzle = NEEDS[techniques]
    assert audit.difficulty(rows(puzzle), regions(), without=techniques.split(", ")) == "fiendish"
    assert audit_sudoku(puzzle).difficulty == audit.difficulty(rows(puzzle), regions()) == "hard"


def test_no_disguise_changes_the_level():
    rng, levels = random.Random(1), set()
    for puzzle in [*NEEDS.values(), *(seeded.minimal_puzzle(rng) for _ in range(100))]:
        transposed = "".join(puzzle[column::9] for column in range(9))
        disguises = [seeded.shuffled(rng, each) for each in (puzzle, transposed) * 2]
        (level,) = {audit_sudoku(each).difficulty for each in (puzzle, *disguises)}
        levels.add(level)
    assert levels == {"easy", "medium", "hard", "fiendish"}


def test_levels_agree_with_qqwing(shared):
    with (shared / "samples/sudoku/qqwing-levels.csv").open(encoding="utf-8") as file:
        records = list(csv.DictReader(file))
    pairs = Counter((r["Difficulty"], audit_sudoku(r["Puzzle"]).difficulty) for r in records)
    assert pairs == {
        ("Simple", "easy"): 6,
        ("Easy", "easy"): 131,
        ("Intermediate", "medium"): 54,
        ("Expert", "hard"): 12,
        ("Expert", "fiendish"): 97,
    }


def test_what_sudoku_exchange_rates_above_our_techniques_is_fiendish(shared):
    lines = (shared / "samples/sudoku/exchange-diabolical.txt").read_text("utf-8").splitlines()
    hardest = [puzzle for _, puzzle, rating in map(str.split, lines) if float(rating) > 5.4]
    assert {audit_sudoku(puzzle).difficulty for puzzle in hardest} == {"fiendish"}


def test_a_map_of_the_ordinary_boxes_gives_the_classic_audit():
    boxes = [str(row // 3 * 3 + column // 3) for row in range(9) for column in range(9)]
    for puzzle in [*NEEDS.values(), put(NEEDS["quads"], 0, "1")]:
        as_jigsaw = audit_sudoku(puzzle, regions="".join(boxes))
        assert as_jigsaw.to_dict() == audit_sudoku(puzzle).to_dict()


@pytest.mark.parametrize("box", [(2, 2), (1, 5), (2, 3)])
def test_symmetry_matches_turning_the_pattern(box):
    rng, side, seen = random.Random(1), math.prod(box), set()
    for _ in range(400):
        r, c, last = rng.randrange(side), rng.randrange(side), side - 1
        images = [(y, x) for a in (r, last - r) for b in (c, last - c) for y, x in [(a, b), (b, a)]]
        cells = rng.sample(images, rng.choice([1, 2, 2, 4, 8]))
        board = rows("".join(".1"[divmod(at, side) in cells] for at in range(side**2)))
        found = audit_sudoku(board, box=box).symmetry
        assert list(found) == audit.symmetry(board)
        seen.update(found)
    assert len(seen) == 6


def test_a_solved_grid_and_an_empty_one():
    full, empty = audit_sudoku(ANSWER), audit_sudoku("." * 625, box=(5, 5))
    assert (full.unique, full.difficulty, len(full.redundant)) == (True, "easy", 81)
    assert (empty.unique, empty.clues, empty.repairs, len(empty.symmetry)) == (False, 0, (), 6)


def test_repairs_are_sorted_by_the_symbols_as_written():
    found = audit_sudoku(["zy..", "xw..", "y.w.", "w.y."], box=(2, 2), symbols="zyxw")
    assert found.repairs[:2] == (((2, 1), "x"), ((2, 1), "z"))
    assert list(found.repairs) == sorted(found.repairs)


def test_bad_input_is_refused():
    assert where(audit_sudoku, "?" + PUZZLE[1:]) == ("cell", (0, 0))
    with pytest.raises(ValueError, match=r"^timeout"):
        audit_sudoku(PUZZLE, timeout=-1)


# A 25x25 whose repairs take thousands of slow searches.
SLOW = seeded.erased(random.Random(1), seeded.solved_sudoku(random.Random(1), (5, 5)), 0.58)


def test_the_timeout_is_for_the_whole_audit():
    with pytest.raises(TimeoutError, match=r"undecided after 0\.2 s"):
        audit_sudoku(SLOW, box=(5, 5), timeout=0.2)


@posix_only
def test_ctrl_c_ends_an_audit():
    code = f"""
        import signal, threading
        from boardcheck import audit_sudoku
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
            audit_sudoku({SLOW!r}, box=(5, 5), timeout=100)
        except KeyboardInterrupt as interrupt:
            print("interrupted", interrupt.__context__)
    """
    assert run_python(code) == "interrupted None"
