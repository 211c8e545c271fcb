"""The built-in boards catch every wrong solution that can be made from a right one.

Some mutants are still right. One that passes the built-in boards must therefore also pass boards
that are made here in a different way.
"""

import functools
import itertools
import math
import operator
import random

import pytest

from boardcheck import compare, is_valid_sudoku, num_rook_captures, valid_tic_tac_toe
from boardcheck._compare.problems import built_in_cases, problem_of
from tests.compare import right_solutions
from tests.compare.mutation import mutants
from tests.reference import sudoku as reference

STYLES = {
    right_solutions.sudoku_with_sets: is_valid_sudoku,
    right_solutions.sudoku_with_lengths: is_valid_sudoku,
    right_solutions.sudoku_with_counts: is_valid_sudoku,
    right_solutions.sudoku_with_bit_masks: is_valid_sudoku,
    right_solutions.sudoku_with_sorting: is_valid_sudoku,
    right_solutions.tic_tac_toe_with_lines: valid_tic_tac_toe,
    right_solutions.rook_with_steps: num_rook_captures,
    right_solutions.rook_with_strings: num_rook_captures,
}
OTHER_BOARDS = 3000
UNITS = [(rule, [9 * row + column for row, column in cells]) for rule, cells in reference.units()]


def other_sudoku(rng):
    """A few digits from a small set, scattered over one or two units or over the whole board."""
    places = rng.choice(UNITS)[1] + rng.choice([[], rng.choice(UNITS)[1], list(range(81))])
    digits = rng.sample("123456789", rng.randint(1, 9))
    cells = {rng.choice(places): rng.choice(digits) for _ in range(rng.randint(2, 14))}
    return "".join(cells.get(at, ".") for at in range(81))


def other_tic_tac_toe(rng):
    return "".join(rng.choices("XO.", k=9))


def other_rook(rng):
    cells = rng.choices(".pB", [rng.randint(1, 20), 2, 1], k=64)
    cells[rng.randrange(64)] = "R"
    return "".join(cells)


@functools.cache
def other_cases(answer):
    make = {is_valid_sudoku: other_sudoku, valid_tic_tac_toe: other_tic_tac_toe}
    rng = random.Random(1)
    boards = (make.get(answer, other_rook)(rng) for _ in range(OTHER_BOARDS))
    return [problem_of(answer).case(board) for board in boards]


def first_wrong_board(function, answer, cases):
    """A quicker compare, which stops at the first failure."""
    rows = problem_of(answer).rows
    for case in cases:
        try:
            if function(rows(case.board)) != case.expected:
                return case.board
        except Exception:
            return case.board
    return None


@pytest.mark.parametrize("right", STYLES, ids=lambda function: function.__name__)
def test_every_mutant_that_is_wrong_is_caught(right):
    answer = STYLES[right]
    assert compare(right, answer)
    built_in = built_in_cases(problem_of(answer), 0)
    caught = 0
    for source, mutant in mutants(right):
        if first_wrong_board(mutant, answer, built_in):
            caught += 1
        else:
            assert first_wrong_board(mutant, answer, other_cases(answer)) is None, source
    assert caught >= 15


def has_no_repeat(digits):
    return len(set(digits)) == len(digits)


def counts(digits):
    return [digits.count(digit) for digit in set(digits)]


CHECKSUMS = {
    "sum": sum,
    "product": math.prod,
    "xor": lambda digits: functools.reduce(operator.xor, digits),
    "squares": lambda digits: sum(digit**2 for digit in digits),
}


def passes(checksums, digits):
    return all(CHECKSUMS[name](digits) == CHECKSUMS[name](range(1, 10)) for name in checksums)


def by_checksum_when_full(*checksums):
    return lambda digits: passes(checksums, digits) if len(digits) == 9 else has_no_repeat(digits)


WRONG_TESTS_OF_A_UNIT = {
    "a count of exactly two": lambda digits: 2 not in counts(digits),
    "only odd counts": lambda digits: all(count % 2 for count in counts(digits)),
    "exactly one digit too many": lambda digits: len(set(digits)) != len(digits) - 1,
    "exactly one repeated digit": lambda digits: sum(n > 1 for n in counts(digits)) != 1,
    "an even number of repeats": lambda digits: (len(digits) - len(set(digits))) % 2 == 0,
    "at most three repeats": lambda digits: not 0 < len(digits) - len(set(digits)) <= 3,
    "only the least digit": lambda digits: digits.count(min(digits)) == 1,
    "only the greatest digit": lambda digits: digits.count(max(digits)) == 1,
    "only the first digit": lambda digits: digits.count(digits[0]) == 1,
    "sorted, in pairs": lambda d: all(map(operator.ne, sorted(d)[::2], sorted(d)[1::2])),
    "only the first eight": lambda digits: has_no_repeat(digits[:8]),
    "eight digits are not checked": lambda digits: len(digits) == 8 or has_no_repeat(digits),
    "sum and both ends": lambda d: has_no_repeat(d) or (sum(d), min(d), max(d)) == (45, 1, 9),
    **{name: by_checksum_when_full(name) for name in CHECKSUMS},
    "sum and product": by_checksum_when_full("sum", "product"),
    "sum and squares": by_checksum_when_full("sum", "squares"),
    "sum and xor": by_checksum_when_full("sum", "xor"),
}
RULES = ["row", "column", "box"]


def with_one_wrong_test(rule, is_fine):
    """A solution that tests one kind of unit with is_fine, and the other kinds correctly."""

    def solution(board):
        cells = "".join(map("".join, board))
        for unit_rule, unit in UNITS:
            digits = [int(cells[at]) for at in unit if cells[at] != "."]
            if digits and not (is_fine if unit_rule == rule else has_no_repeat)(digits):
                return False
        return True

    return solution


def cases_of_group(group, seed):
    return [c for c in built_in_cases(problem_of(is_valid_sudoku), seed) if c.group == group]


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("name", WRONG_TESTS_OF_A_UNIT)
def test_a_wrong_test_of_one_kind_of_unit_is_caught_within_one_unit(name, seed):
    for rule in RULES:
        solution = with_one_wrong_test(rule, WRONG_TESTS_OF_A_UNIT[name])
        # The thousands of boards with two digits are skipped only to save time.
        cases = [case for case in cases_of_group(rule, seed) if case.board.count(".") < 79]
        assert first_wrong_board(solution, is_valid_sudoku, cases).count(".") >= 81 - 9


@pytest.mark.parametrize(("rule", "checksum"), list(itertools.product(RULES, CHECKSUMS)))
def test_a_checksum_that_is_used_only_on_full_grids_is_caught(rule, checksum):
    solution = with_one_wrong_test(rule, lambda digits: passes([checksum], digits))
    full_grids = [case for case in cases_of_group(rule, 0) if "." not in case.board]
    assert first_wrong_board(solution, is_valid_sudoku, full_grids)


def test_three_equal_digits_are_reported_as_three_cells():
    solution = with_one_wrong_test("box", WRONG_TESTS_OF_A_UNIT["a count of exactly two"])
    found = compare(solution, is_valid_sudoku)
    assert sum(cell != "." for row in found.board for cell in row) == 3
    assert [group for group, passed in found.groups.items() if not passed] == ["box"]
