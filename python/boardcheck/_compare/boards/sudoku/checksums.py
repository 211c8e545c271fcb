"""Digits that fool a solution which computes a checksum instead of looking for repeats.

For example, 1 1 3 4 5 6 7 9 9 has repeats, but it adds up to 45 just as the digits 1 to 9 do.
"""

import functools
import itertools
import math
import operator
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

_ONE_TO_NINE = range(1, 10)


class Exchange(NamedTuple):
    """Two sets of digits. A unit that gives one away and takes the other keeps some checksum."""

    given: str
    taken: str


@functools.cache
def full_units_with_repeats() -> list[list[str]]:
    """Nine digits that repeat, in one list for each combination of checksums that they pass."""
    right = _checksums(_ONE_TO_NINE)
    by_checksums_passed = defaultdict(list)
    for digits in itertools.combinations_with_replacement(_ONE_TO_NINE, 9):
        if len(set(digits)) == 9 or _has_four_of_a_kind(digits):
            continue
        if passed := _equal_checksums(_checksums(digits), right):
            has_both_ends = digits[0] == 1 and digits[-1] == 9
            by_checksums_passed[passed, has_both_ends].append(_text(digits))
    return list(by_checksums_passed.values())


@functools.cache
def exchanges() -> list[list[Exchange]]:
    """Exchanges of two or three digits, in one list for each combination of checksums kept."""
    by_checksums_kept = defaultdict(list)
    for size in (2, 3):
        for given, taken in itertools.combinations(itertools.combinations(_ONE_TO_NINE, size), 2):
            if not set(given).isdisjoint(taken):
                continue
            if kept := _equal_checksums(_checksums(given), _checksums(taken)):
                by_checksums_kept[kept].append(Exchange(_text(given), _text(taken)))
    return list(by_checksums_kept.values())


def _checksums(digits: Sequence[int]) -> dict[str, int]:
    return {
        "sum": sum(digits),
        "product": math.prod(digits),
        "xor": functools.reduce(operator.xor, digits),
        "sum of squares": sum(digit * digit for digit in digits),
    }


def _equal_checksums(one: dict[str, int], other: dict[str, int]) -> tuple[str, ...]:
    return tuple(name for name in one if one[name] == other[name])


def _has_four_of_a_kind(sorted_digits: Sequence[int]) -> bool:
    """Four equal digits in a unit always break a second rule, so they are of no use here."""
    return any(map(operator.eq, sorted_digits, sorted_digits[3:]))


def _text(digits: Sequence[int]) -> str:
    return "".join(map(str, digits))
