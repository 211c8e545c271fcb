"""A progress bar on standard error, for long runs at a terminal."""

import os
import sys
from typing import BinaryIO

from .._terminal import StatusLine, bar

_WAIT = 0.5


class Progress:
    def __init__(self, file: BinaryIO, name: str) -> None:
        self._file, self._name = file, name
        self._line = StatusLine(sys.stderr if sys.stderr.isatty() else None, _WAIT)

    def update(self, boards: int) -> None:
        if not self._line.is_due():
            return
        text = f"{boards:,} boards  {self._name}"
        # A pipe has no size, so it gets a count without a bar.
        if self._file.seekable() and (size := os.fstat(self._file.fileno()).st_size):
            text = f"{bar(min(1, self._file.tell() / size))}  {text}"
        self._line.draw(text)

    def make_room(self) -> None:
        """Clear the bar, if results are about to be printed over it."""
        if sys.stdout.isatty():
            self.close()

    def close(self) -> None:
        self._line.clear()
