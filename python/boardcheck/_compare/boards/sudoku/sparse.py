"""Boards with one or two digits anywhere, and boards on which only one unit has digits."""

import itertools
from collections.abc import Iterator
from random import Random

from ..tools import one_of, put, shuffled
from . import checksums
from .units import DIGITS, EMPTY, UNITS, shared_units


def boards(rng: Random) -> Iterator[str]:
    yield EMPTY
    for cell, digit in itertools.product(range(81), DIGITS):
        yield put(EMPTY, {cell: digit})
    yield from _two_equal_digits()
    for unit in UNITS:
        for digits in _contents_of_a_unit(rng):
            yield _spread_over(rng, unit, digits)
        # More than three equal digits cannot be spread out, so these break two rules.
        for copies in range(4, 10):
            yield put(EMPTY, dict.fromkeys(shuffled(rng, unit)[:copies], one_of(rng, DIGITS)))


def _two_equal_digits() -> Iterator[str]:
    """Every pair of cells: with every digit if they share a unit, and otherwise with one."""
    for cell, other in itertools.combinations(range(81), 2):
        digits = DIGITS if shared_units(cell, other) else DIGITS[(cell + other) % 9]
        for digit in digits:
            yield put(EMPTY, {cell: digit, other: digit})


def _contents_of_a_unit(rng: Random) -> Iterator[str]:
    """The digits to put into one unit, in no particular order."""
    for digit in DIGITS:
        yield 3 * digit
    for digit, other in itertools.combinations(DIGITS, 2):
        yield 2 * digit + 2 * other
    # One pair among other digits. A solution that sorts the unit may miss a pair at some index.
    for digit, others in itertools.product(DIGITS, range(1, 8)):
        yield 2 * digit + "".join(shuffled(rng, DIGITS.replace(digit, ""))[:others])
    for counts in _patterns_of_repeats():
        yield "".join(n * digit for n, digit in zip(counts, shuffled(rng, DIGITS), strict=False))
    for alike in checksums.full_units_with_repeats():
        yield one_of(rng, alike)


def _patterns_of_repeats() -> Iterator[tuple[int, ...]]:
    """How often each digit occurs. (1, 2, 2) is a single digit and two pairs; (1, 1) is valid."""
    for different_digits in range(2, 10):
        for counts in itertools.combinations_with_replacement((1, 2, 3), different_digits):
            if sum(counts) <= 9:
                yield counts


def _spread_over(rng: Random, unit: list[int], digits: str) -> str:
    """Put the digits into the unit at random, so that equal ones share no other unit."""
    repeats = [
        (one, other)
        for one, other in itertools.combinations(range(len(digits)), 2)
        if digits[one] == digits[other]
    ]
    while True:
        cells = shuffled(rng, unit)
        if all(shared_units(cells[one], cells[other]) == 1 for one, other in repeats):
            return put(EMPTY, dict(zip(cells, digits, strict=False)))
