"""Stopping a call that runs for too long.

The solution runs in the caller's own thread, so anything that is tied to that thread keeps working.
A second thread watches the clock, and raises an exception in the first when the time is up. Unlike
a signal, that works on Windows and outside the main thread. Python delivers the exception between
two bytecodes, so a call into C, such as time.sleep(), is stopped only when it returns.
"""

import contextlib
import ctypes
import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

_SECONDS_BETWEEN_CHECKS = 0.02
# How long a call gets to run its `finally` blocks after its time is up.
_SECONDS_TO_CLEAN_UP = 0.1


class Overdue(BaseException):
    """Raised in a call that is out of time. `except Exception` does not catch it."""


class _LongOverdue(Overdue):
    """Raised in a call that keeps catching Overdue, as a bare `except:` inside a loop does.

    Python creates this exception in the watched thread. It uses that moment to trace the
    solution's frames as a debugger would, so that the next line that runs raises again. That line
    is the `except:` itself, which is outside its own `try`.
    """

    def __init__(self) -> None:
        for frame in _frames_of_the_solution(sys._getframe(1)):
            frame.f_trace = _raise_at_the_next_line
        sys.settrace(_ignore_new_frames)


class Watchdog:
    """Limits the time of each call that is made from the thread that created it."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._watched_thread = threading.get_ident()
        # When the current call runs out of time. It is infinite between calls.
        self._deadline = math.inf
        # True while the watching thread checks the deadline and raises Overdue. A lock would not
        # do: if Overdue arrived just after the lock was taken, it would never be released.
        self._is_checking = False
        self._is_done = threading.Event()

    @contextlib.contextmanager
    def watching(self) -> Iterator[None]:
        thread = threading.Thread(target=self._watch, name="boardcheck watchdog", daemon=True)
        tracer = sys.gettrace()
        thread.start()
        try:
            yield
        finally:
            if sys.gettrace() is not tracer:
                sys.settrace(tracer)
            self._is_done.set()
            thread.join()

    def call(self, function: Callable[[Any], object], board: object) -> object:
        """Return the function's answer, or raise Overdue if the call took too long."""
        deadline = time.monotonic() + self._seconds
        try:
            answer = self._call_until(deadline, function, board)
        except Overdue:
            # The exception may have arrived just before _call_until could do this.
            self._disarm()
            raise
        except Exception as error:
            if time.monotonic() > deadline:
                raise Overdue from error
            raise
        # The solution may have caught Overdue with a bare `except`, or spent its time in C.
        if time.monotonic() > deadline:
            raise Overdue
        return answer

    def _call_until(
        self, deadline: float, function: Callable[[Any], object], board: object
    ) -> object:
        try:
            self._deadline = deadline
            return function(board)
        finally:
            self._disarm()

    def _disarm(self) -> None:
        """Stop raising. An Overdue that is already on its way arrives here, and not later."""
        self._deadline = math.inf
        while self._is_checking:
            time.sleep(0)
        # Python looks for a pending exception whenever a function starts.
        _do_nothing()

    def _watch(self) -> None:
        # This raises again at every check, in case the solution has caught the last exception.
        while not self._is_done.wait(_SECONDS_BETWEEN_CHECKS):
            self._is_checking = True
            seconds_late = time.monotonic() - self._deadline
            if seconds_late > _SECONDS_TO_CLEAN_UP:
                self._raise_in_the_watched_thread(_LongOverdue)
            elif seconds_late > 0:
                self._raise_in_the_watched_thread(Overdue)
            self._is_checking = False

    def _raise_in_the_watched_thread(self, exception: type[Overdue]) -> None:
        thread = ctypes.c_ulong(self._watched_thread)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(exception))


def _frames_of_the_solution(frame: FrameType | None) -> Iterator[FrameType]:
    """This frame and its callers, up to the first one that belongs to this module."""
    while frame is not None and frame.f_globals is not globals():
        yield frame
        frame = frame.f_back


def _raise_at_the_next_line(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise Overdue
    return _raise_at_the_next_line


def _ignore_new_frames(frame: FrameType, event: str, argument: object) -> None:
    return None


def _do_nothing() -> None:
    pass
