"""Scoring answers, singly and in batches, against a plain enumeration of all solutions."""

import math
import pickle
import random

import numpy as np
import pytest

from boardcheck import batch, explain_sudoku, is_solved_sudoku, score_sudoku, solve_sudoku
from tests.reference import sudoku as reference
from tests.support import seeded
from tests.support.boards import ANSWER, PUZZLE, ROWS, put
from tests.support.errors import refusal

FIELDS = ["solved", "malformed", "blanks", "right", "wrong", "changed"]
JUNK = [None, "", "I give up", 7, float("nan"), {"grid": 1}, ["12"], b"\xff", "?" * 16, "\ud800"]
PROPER = seeded.minimal_puzzle(random.Random(1))
SOLUTION = "".join(solve_sudoku(PROPER))


def answers_of_every_sort(rng, givens, solutions, box):
    """Each as it is passed, and as the flat board that it is, if it is one."""
    symbols, right = seeded.SYMBOLS[: math.prod(box)], rng.choice(solutions)
    boards = [
        right,
        givens,
        seeded.erased(rng, right, 0.3),
        seeded.changed(rng, seeded.changed(rng, right, symbols), symbols),
        "".join(rng.choice(f".{symbols}") if given == "." else given for given in givens),
        "".join(map(rng.choice, zip(right, rng.choice(solutions), strict=True))),
        seeded.solved_sudoku(rng, box),
        "." * len(givens),
    ]
    return [(board, board) for board in boards] + [(rng.choice(JUNK), None), (right[1:], None)]


def fields(score):
    found = {name: getattr(score, name) for name in FIELDS}
    return found | {"violations": [(each.rule, each.cells) for each in score.violations]}


@pytest.mark.parametrize(
    ("box", "kind"),
    [
        ((2, 2), {}),
        ((2, 3), {}),
        ((2, 2), {"variant": "diagonal"}),
        ((2, 3), {"jigsaw": True}),
    ],
    ids=["4x4", "6x6", "diagonal", "jigsaw"],
)
def test_every_field_agrees_with_an_enumeration(box, kind):
    rng, side, counts = random.Random(1), math.prod(box), set()
    for _ in range(40):
        full, options = seeded.solved_variant(rng, box, **kind)
        givens = seeded.erased(rng, full, rng.uniform(0.3, 0.9 if side == 4 else 0.7))
        solutions = list(reference.solutions(seeded.rows(givens, side), **options))
        counts.add(min(len(solutions), 3))
        answers, boards = zip(*answers_of_every_sort(rng, givens, solutions, box), strict=True)
        expected = [reference.score(board, givens, solutions) for board in boards]
        assert [fields(score_sudoku(a, givens=givens, **options)) for a in answers] == expected
        for puzzles in (givens, [givens] * len(answers)):
            arrays = batch.score_sudoku(answers, givens=puzzles, **options)
            assert {name: array.tolist() for name, array in arrays.items()} == {
                name: [each[name] for each in expected] for name in FIELDS
            }
            solved = batch.is_solved_sudoku(answers, givens=puzzles, errors="mask", **options)
            assert solved.filled(False).tolist() == arrays["solved"].tolist()
    assert counts >= {1, 3}


def test_of_equally_close_solutions_the_least_as_text_counts():
    # The solutions have 1 2 or 2 1 in the first two cells, so either entry is right in one of them.
    givens, answer = "..343412..434321", "11343412..434321"
    assert score_sudoku(answer, givens=givens, box=(2, 2)).violations[0].cells == ((0, 1),)
    renamed = str.maketrans("1234", "DCBA")
    score = score_sudoku(
        answer.translate(renamed), givens=givens.translate(renamed), box=(2, 2), symbols="DCBA"
    )
    assert score.violations[0].cells == ((0, 0),)


def test_a_wrong_entry_is_found_before_it_breaks_a_rule():
    at = PROPER.index(".")
    entries = (put(PROPER, at, symbol) for symbol in "123456789" if symbol != SOLUTION[at])
    answer = next(entry for entry in entries if explain_sudoku(entry).valid)
    assert fields(score_sudoku(answer, givens=PROPER))["violations"] == [
        ("wrong", (divmod(at, 9),))
    ]
    report = explain_sudoku(answer, givens=PROPER)
    assert "No rule is broken so far" in str(report)
    assert "Valid" not in str(report) + report.to_svg()


@pytest.mark.parametrize("answer", [put(ANSWER, 80, "."), None])
@pytest.mark.parametrize(
    ("givens", "words"),
    [("55" + "." * 79, "no solution"), (seeded.IMPOSSIBLE, "no solution"), ("." * 81, "over 100")],
)
def test_a_puzzle_that_cannot_be_scored_raises(givens, words, answer):
    error = refusal(score_sudoku, answer, givens=givens)
    assert (error.code, error.index, words in str(error)) == ("puzzle", None, True)
    error = refusal(batch.score_sudoku, [answer] * 300, givens=[PUZZLE] * 200 + [givens] * 100)
    assert (error.code, error.index, str(error)[:11]) == ("puzzle", 200, "givens[200]")
    assert refusal(batch.score_sudoku, [answer], givens=givens).index == 0


def test_malformed_givens_raise():
    assert refusal(score_sudoku, None, givens=PUZZLE[1:]).code == "shape"
    assert refusal(batch.score_sudoku, [ANSWER] * 2, givens=[PUZZLE, None]).index == 1
    assert refusal(batch.score_sudoku, [ANSWER], givens=put(PUZZLE, 3, "?")).code == "cell"
    assert "one board" in str(refusal(batch.score_sudoku, [ANSWER] * 9, givens=ROWS))
    with pytest.raises(ValueError, match="as long as"):
        batch.score_sudoku([ANSWER] * 2, givens=[PUZZLE])


def test_a_search_that_runs_out_of_time_raises():
    options = {"box": (5, 5), "timeout": 1e-9}
    with pytest.raises(TimeoutError):
        score_sudoku(None, givens="." * 625, **options)
    with pytest.raises(TimeoutError):
        batch.score_sudoku([None], givens="." * 625, **options)


@pytest.mark.parametrize("answers", [ROWS, list(PUZZLE), [None] * 80 + ["5"]])
def test_answers_that_happen_to_spell_a_board_are_still_answers(answers):
    for givens in (PUZZLE, [PUZZLE] * len(answers)):
        assert batch.score_sudoku(answers, givens=givens)["malformed"].all()
        assert batch.is_solved_sudoku(answers, givens=givens, errors="mask").mask.all()


@pytest.mark.parametrize("shape", [(9, 9), (81,), (3, 80), (3, 81, 9)])
def test_numbers_in_the_wrong_shape_raise(shape):
    error = refusal(batch.score_sudoku, np.ones(shape, int), givens=PUZZLE)
    assert (error.code, str(shape) in str(error)) == ("shape", True)


def test_a_long_batch_gives_the_same_on_any_threads_and_from_any_container():
    rng = random.Random(2)
    puzzles = [seeded.shuffled(rng, PROPER) for _ in range(40)]
    pairs = [(seeded.changed(rng, "".join(solve_sudoku(p)), ".123"), p) for p in puzzles]
    picks = sorted(rng.choices(range(40), k=20_000))
    answers, givens = ([pairs[pick][side] for pick in picks] for side in (0, 1))
    singly = [score_sudoku(answer, givens=puzzle).right for answer, puzzle in pairs]
    for spell, threads in ((list, 1), (seeded.numbers, 3), (iter, None)):
        arrays = batch.score_sudoku(spell(answers), givens=spell(givens), threads=threads)
        assert arrays["right"].tolist() == [singly[pick] for pick in picks]
    assert list(arrays) == FIELDS
    assert [array.dtype for array in arrays.values()] == [bool] * 2 + [np.int64] * 4


def test_one_puzzle_for_every_answer_on_the_tuned_path():
    rng = random.Random(3)
    answers = [
        rng.choice([SOLUTION, ANSWER, seeded.changed(rng, SOLUTION, ".1")]) for _ in range(700)
    ]
    expected = [is_solved_sudoku(answer, givens=PROPER) for answer in answers]
    for spell in (list, seeded.numbers):
        grid = "\n".join(seeded.rows(PROPER, 9))
        assert batch.is_solved_sudoku(spell(answers), givens=grid).tolist() == expected


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_dataframe_takes_the_scores_as_they_are(library):
    library = pytest.importorskip(library)
    frame = library.DataFrame(batch.score_sudoku(library.Series([ANSWER, None]), givens=PUZZLE))
    assert (list(frame.columns), frame["solved"].mean()) == (FIELDS, 0.5)
    assert refusal(batch.score_sudoku, library.Series([5.3e80]), givens=PUZZLE).code == "shape"


def test_solving_a_batch():
    rng = random.Random(4)
    for box in ((2, 2), (3, 3), (4, 4)):
        boards = [seeded.sudoku(rng, box) for _ in range(60)]
        solved = [solve_sudoku(board, box=box) or "." * len(board) for board in boards]
        found = batch.solve_sudoku(iter(boards), box=box)
        assert found.dtype == np.uint8
        assert found.tolist() == seeded.numbers(list(map("".join, solved))).tolist()
        assert 0 < found.all(axis=1).sum() < 60
    assert batch.solve_sudoku([]).shape == (0, 81)
    assert refusal(batch.solve_sudoku, [PROPER, "?"]).index == 1
    masked = batch.solve_sudoku([PROPER, "?"], errors="mask")
    assert masked.tolist() == [list(map(int, SOLUTION)), [None] * 81]


def test_a_score_is_a_value_that_does_not_give_the_solution_away():
    givens, answer = "12..34..2143....", "2243341.21..4..."
    score = score_sudoku(answer, givens=givens, box=(2, 2))
    assert pickle.loads(pickle.dumps(score)) == score
    assert list(score.to_dict()) == [*FIELDS, "violations"]
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(score)
    untouched = score_sudoku(PROPER, givens=PROPER)
    assert SOLUTION.encode() not in pickle.dumps(untouched)
    assert untouched.to_svg().count("font-style") == 0
    assert str(score).splitlines() == [
        "     1  2   3  4",
        "   +------+------+",
        " 1 |<2> 2*|[4][3]|",
        " 2 | 3* 4*| 1  . |",
        "   +------+------+",
        " 3 | 2* 1*|<.><.>|",
        " 4 | 4  . | .  . |",
        "   +------+------+",
        "* given   [ ] wrong   < > changed given   other entries are right",
        "",
        "2 of 8 right",
        "The given 1 at r1c1 was changed to 2.",
        "The given 4 at r3c3 was erased.",
        "The given 3 at r3c4 was erased.",
        "2 entries are wrong: r1c3, r1c4.",
        "4 cells are still empty.",
    ]


def test_an_answer_to_a_different_puzzle_is_summed_up_in_one_sentence():
    score = score_sudoku(ANSWER, givens=PROPER)
    assert len(score.violations) == score.changed + 1 > 15
    assert str(score).splitlines()[-2:] == [
        f"{score.right} of {score.blanks} right",
        f"The answer changes {score.changed} of the {81 - score.blanks} givens, "
        "so it seems to be for a different puzzle.",
    ]


def test_a_blank_grid_is_not_taken_for_a_different_puzzle():
    assert "givens were changed or erased: r1c" in str(score_sudoku("." * 81, givens=PUZZLE))


def test_a_malformed_answer_says_why_and_stays_text():
    score = score_sudoku(put(ANSWER, 10, "<"), givens=PUZZLE)
    assert score.violations[0].message.startswith("row 2, column 2 of the answer is '<'")
    assert "'<'" not in score.to_svg()


def test_a_solution_is_solved_however_many_others_the_puzzle_has():
    puzzle = ANSWER[0] + "." * 80
    assert score_sudoku(ANSWER, givens=puzzle).right == 80
    assert batch.score_sudoku([ANSWER] * 3, givens=puzzle)["solved"].tolist() == [True] * 3
