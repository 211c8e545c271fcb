"""What the board makers share.

They call only `Random.random()`, since that is the one method whose results Python keeps the same
in every version.
"""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TypeVar

_Item = TypeVar("_Item")


def put(board: str, cells: Mapping[int, str]) -> str:
    """A copy of the board with these symbols in these cells."""
    symbols = list(board)
    for cell, symbol in cells.items():
        symbols[cell] = symbol
    return "".join(symbols)


def shuffled(rng: Random, items: Iterable[_Item]) -> list[_Item]:
    return sorted(items, key=lambda _: rng.random())


def one_of(rng: Random, items: Sequence[_Item]) -> _Item:
    return items[int(rng.random() * len(items))]
