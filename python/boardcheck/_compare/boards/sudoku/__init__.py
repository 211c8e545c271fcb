"""Sudoku boards that catch the mistakes people make. A unit is a row, a column or a box.

A board that breaks two rules is rejected by a solution that gets either of them right. So most of
the invalid boards here break exactly one rule, which exposes a mistake in that one check.
"""

from collections.abc import Iterator
from random import Random

from ...._explain import explain_sudoku
from ..tools import put
from . import dense, sparse

GROUPS = ("valid", "row", "column", "box", "several_rules")

_STATEMENT_EXAMPLE = (
    "..4.6....7...2..1..9.....3.3..9....4..8...5..1....5..2.4.....8....1..9......3.2.."
)


def group_of(board: str) -> str:
    rules = {violation.rule for violation in explain_sudoku(board).violations}
    if not rules:
        return "valid"
    return rules.pop() if len(rules) == 1 else "several_rules"


def boards(rng: Random) -> Iterator[str]:
    yield _STATEMENT_EXAMPLE
    yield put(_STATEMENT_EXAMPLE, {8: "4"})
    yield put(_STATEMENT_EXAMPLE, {18: "4"})
    yield from sparse.boards(rng)
    yield from dense.boards(rng)
