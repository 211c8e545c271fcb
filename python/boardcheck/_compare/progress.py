"""Showing how far a slow comparison has got, in a terminal or a notebook."""

import sys
from typing import TextIO

from .._terminal import StatusLine, bar
from .capture import uncaptured

_SECONDS_BEFORE_IT_SHOWS = 2.0


class Progress:
    def __init__(self, boards: int) -> None:
        self._boards = boards
        self._line = StatusLine(_watched_stream(), _SECONDS_BEFORE_IT_SHOWS)

    def update(self, done: int) -> None:
        if self._line.is_due():
            self._line.draw(f"{bar(done / self._boards)}  {done:,} of {self._boards:,} boards")

    def close(self) -> None:
        self._line.clear()


def _watched_stream() -> TextIO | None:
    """The stream that a person is looking at, if there is one."""
    stdout, stderr = uncaptured(sys.stdout), uncaptured(sys.stderr)
    # A notebook shows standard error in red, as if something had gone wrong.
    if type(stdout).__module__.startswith("ipykernel"):
        return stdout
    return stderr if stderr is not None and stderr.isatty() else None
