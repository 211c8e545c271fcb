"""The sentences of a comparison that fails."""

from collections.abc import Iterator, Mapping, Sequence

from .. import _native
from .._reports import RookReport, SudokuReport, TicTacToeReport
from .._terminal import printable
from .._words import counted, sentence
from .problems import AnyReport
from .runner import is_number

_MOST_CHARACTERS_OF_AN_ANSWER = 200
_MOST_REASONS = 3

STATE = (
    "It gave another answer for this same board in another call, so it keeps state between calls."
)
HOW_TO_FIX_AN_INSTANCE = (
    "Every board went to the same instance. Create your sets, lists and counters inside the "
    "method. If you create them in __init__, pass the class itself, as in compare(Solution)."
)
HOW_TO_FIX_STATE = (
    "Create your sets, lists and counters inside the function, instead of in a global variable, "
    "a class attribute or a default argument."
)


def shown(value: object) -> str:
    """The repr of whatever a solution returned, on one line of bounded length."""
    try:
        text = repr(value)
    except Exception:
        text = f"<{type(value).__name__} object>"
    if len(text) > _MOST_CHARACTERS_OF_AN_ANSWER:
        text = text[:_MOST_CHARACTERS_OF_AN_ANSWER] + "..."
    return printable(text)


def answers(got: object, expected: object) -> Iterator[str]:
    """The two answers, and a hint if the solution's is not the right kind of thing."""
    right = f"but the right answer is {expected}."
    if isinstance(got, BaseException):
        yield f"It raised {shown(got)}, {right}"
    else:
        yield f"It returned {shown(got)}, {right}"
        if got is None:
            yield "A function returns None when it ends without a return statement. Is one missing?"
        elif not is_number(got):
            wanted = "True or False" if isinstance(expected, bool) else "a number"
            yield f"Its answer has the wrong type, {type(got).__name__}. It should be {wanted}."


def timeout(error: object, expected: object) -> Iterator[str]:
    yield f"It was stopped, because it gave {error}. The right answer is {expected}."
    yield "Look for a loop that never ends. If it only needs more time, pass a larger timeout."


def reasons(report: AnyReport) -> list[str]:
    """Why the right answer is what it is."""
    if isinstance(report, RookReport):
        found = report._caption().findings
    elif report.violations:
        found = [sentence(violation.message) for violation in report.violations]
    elif isinstance(report, SudokuReport):
        found = _why_a_sudoku_is_valid(report)
    else:
        found = _why_a_position_is_valid(report)
    if len(found) > _MOST_REASONS:
        return [*found[:_MOST_REASONS], f"And {len(found) - _MOST_REASONS} more."]
    return found


def _why_a_sudoku_is_valid(report: SudokuReport) -> list[str]:
    found = ["No digit repeats in any row, column or box."]
    if _native.count_sudoku_solutions(report._board, limit=1) == 0:
        found.append("The board has no solution, but a valid board does not need one.")
    return found


def _why_a_position_is_valid(report: TicTacToeReport) -> list[str]:
    x_marks, o_marks = report._board.count("X"), report._board.count("O")
    if x_marks == 0:
        return ["The empty board is valid, because every game starts with it."]
    turns = f"X has {counted(x_marks, 'mark')} and O has {o_marks}, which fits X moving first"
    ending = f"{report.winner} won with the last move" if report.winner else "nobody has a line"
    return [f"This position can occur in a real game: {turns}, and {ending}."]


def groups(results: Mapping[str, bool], unfinished: Sequence[str]) -> str:
    """One line for the groups that passed, one for those that failed, and one for the rest."""
    names_by_outcome = {
        "passed": [group for group, passed in results.items() if passed],
        "failed": [group for group, passed in results.items() if not passed],
        "not finished, because of timeouts": unfinished,
    }
    lines = [
        f"{outcome}: {', '.join(names)}" for outcome, names in names_by_outcome.items() if names
    ]
    return "\n".join(lines)
