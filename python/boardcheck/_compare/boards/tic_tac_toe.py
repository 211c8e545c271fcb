"""Every one of the 19,683 tic-tac-toe boards."""

import itertools
from collections.abc import Iterator
from random import Random

from ..._explain import explain_tic_tac_toe

GROUPS = ("valid", "turn_order", "two_winners", "move_after_win")


def group_of(board: str) -> str:
    violations = explain_tic_tac_toe(board).violations
    return violations[0].rule if violations else "valid"


def boards(_: Random) -> Iterator[str]:
    return map("".join, itertools.product("XO.", repeat=9))
