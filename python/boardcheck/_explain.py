"""The explain_ functions: the native module finds the facts, and they are worded here."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native, _words
from ._reports import RookReport, SudokuReport, TicTacToeReport, Violation

if TYPE_CHECKING:
    from ._types import (
        Board,
        Box,
        Player,
        Position,
        RookFacts,
        Rules,
        Shape,
        SudokuFacts,
        TicTacToeFacts,
    )


def explain_sudoku(
    board: Board,
    *,
    givens: Board | None = None,
    unique: bool = False,
    timeout: float | None = None,
    box: Box = (3, 3),
    symbols: str | None = None,
) -> SudokuReport:
    """Return a report of everything that is wrong with a sudoku.

    Args:
        board, box, symbols: As in is_valid_sudoku.
        givens: The puzzle that was set. Each given that was changed or erased is a violation.
        unique: If nothing else is wrong, also require that the puzzle has exactly one solution.
            The puzzle is givens, or without them the board.
        timeout: The most seconds to search for solutions; past that, TimeoutError is raised.

    >>> explain_sudoku("4.......4" + "." * 72).violations[0].message
    '4 appears twice in row 1: r1c1, r1c9'
    """
    return sudoku_report(_native.sudoku_facts(board, givens, unique, timeout, box, symbols))


def explain_tic_tac_toe(
    board: Board,
    *,
    shape: Shape = (3, 3),
    k: int | None = None,
    first: Player = "X",
    rules: Rules = "standard",
) -> TicTacToeReport:
    """Return a report of why no game reaches a position, or else of how the game stands.

    The arguments are those of valid_tic_tac_toe.

    >>> explain_tic_tac_toe(["OO.", ".X.", "..."]).violations[0].message
    'O has 2 marks and X has 1, but X moves first'
    """
    return tic_tac_toe_report(_native.tic_tac_toe_facts(board, shape, k, first, rules))


def explain_rook_captures(board: Position, *, rook: str | None = None) -> RookReport:
    """Return a report of the pawns that the rook can capture, and the pieces in its way.

    The arguments are those of num_rook_captures.

    >>> explain_rook_captures("8/3p4/8/p2R1Bp1/8/8/8/8")
    RookReport(count=2, rooks=('d5',), captures=('a5', 'd7'), blockers=('f5',))
    """
    return rook_report(_native.rook_facts(board, rook))


def sudoku_report(facts: SudokuFacts) -> SudokuReport:
    board, givens, box, found, solved, solutions = facts
    violations = tuple(
        [Violation(rule, at, _words.sudoku(rule, at, board, givens, box)) for rule, at in found]
    )
    grids = tuple(map(tuple, solutions))
    # A frozen dataclass's __init__ would take as long as all the rest of explain_sudoku.
    report = object.__new__(SudokuReport)
    vars(report).update(
        valid=not found,
        solved=solved,
        violations=violations,
        solutions=grids,
        _board=board,
        _givens=givens,
        _box=box,
    )
    return report


def tic_tac_toe_report(facts: TicTacToeFacts) -> TicTacToeReport:
    board, shape, first, found, winner, to_move, late_player, lines = facts

    def message(rule: str) -> str:
        if rule == "turn_order":
            return _words.turn_order(board, first)
        if rule == "two_winners":
            return _words.two_winners(lines)
        return _words.move_after_win(lines, late_player)

    violations = tuple(Violation(rule, cells, message(rule)) for rule, cells in found)
    return TicTacToeReport(not found, violations, winner, to_move, board, shape, tuple(lines))


def rook_report(facts: RookFacts) -> RookReport:
    board, rooks, captures, blockers, rays = facts
    return RookReport(len(captures), rooks, captures, blockers, board, rays)
