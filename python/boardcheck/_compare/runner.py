"""Calling a solution on one board, and recording what it did."""

import contextlib
import numbers
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .capture import Capture
from .problems import Case
from .solution import Solution
from .watchdog import Overdue, Watchdog

# The deepest frames are kept. A RecursionError has about a thousand.
_MOST_FRAMES = 8
_OUR_FOLDER = Path(__file__).parent


class Failure(NamedTuple):
    """A call that did not give the right answer."""

    case: Case
    # The wrong answer, or the exception.
    got: object
    output: str
    traceback: str = ""
    timed_out: bool = False


class Runner:
    def __init__(self, solution: Solution, timeout: float | None) -> None:
        self._solution = solution
        self._timeout = timeout
        self._watchdog = None if timeout is None else Watchdog(timeout)
        self._capture = Capture()
        self.timeouts = 0

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        """Make calls within this. Without a timeout it does nothing, so that a debugger works."""
        if self._watchdog is None:
            yield
        else:
            with self._capture.redirecting(), self._watchdog.watching():
                yield

    def failure_on(self, case: Case) -> Failure | None:
        try:
            got = self._call(case.board)
        except KeyboardInterrupt:
            raise
        except Overdue as overdue:
            self.timeouts += 1
            error = TimeoutError(f"no answer within {self._timeout:g} s")
            lines = _users_traceback(overdue, shown_as=error)
            return Failure(case, error, self._capture.take(), lines, timed_out=True)
        except BaseException as error:
            return Failure(case, error, self._capture.take(), _users_traceback(error))
        output = self._capture.take()
        if is_number(got) and got == case.expected:
            return None
        return Failure(case, got, output)

    def _call(self, board: str) -> object:
        rows = self._solution.problem.rows(board)
        if self._watchdog is None:
            return self._solution.call(rows)
        return self._watchdog.call(self._solution.call, rows)


def is_number(value: object) -> bool:
    """Whether a value can be an answer. NumPy's booleans are not Numbers, but have a shape."""
    return isinstance(value, (int, numbers.Number)) or getattr(value, "shape", None) == ()


def _users_traceback(error: BaseException, shown_as: BaseException | None = None) -> str:
    """The traceback without boardcheck's own frames, or "" if no others are left.

    Its last line describes the error, or `shown_as` if that is given.
    """
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if Path(frame.filename).parent != _OUR_FOLDER
    ]
    if not frames:
        return ""
    for frame in frames:
        # Jupyter gives each cell the name of a temporary file, which would tell the user nothing.
        if Path(frame.filename).parent.name.startswith("ipykernel_"):
            frame.filename = "<notebook cell>"
    lines = traceback.format_list(frames[-_MOST_FRAMES:])
    return "".join([*lines, *traceback.format_exception_only(shown_as or error)]).rstrip()
