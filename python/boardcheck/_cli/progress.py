"""A progress bar on standard error, for long runs at a terminal."""

import os
import shutil
import sys
import time
from typing import BinaryIO

_WAIT = 0.5
_INTERVAL = 0.1
_WIDTH = 20


class Progress:
    def __init__(self, file: BinaryIO, name: str) -> None:
        self._file, self._name = file, name
        self._due = time.monotonic() + _WAIT if sys.stderr.isatty() else float("inf")
        self._drawn = 0

    def update(self, boards: int) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _INTERVAL
        text = f"{boards:,} boards  {self._name}"
        # A pipe has no size, so there the count stands alone.
        if self._file.seekable() and (size := os.fstat(self._file.fileno()).st_size):
            share = min(1, self._file.tell() / size)
            text = f"[{'#' * int(share * _WIDTH):{_WIDTH}}] {share:4.0%}  {text}"
        self._draw(text[: shutil.get_terminal_size().columns - 1])

    def make_room(self) -> None:
        """Clear the bar, if results are about to be printed over it."""
        if sys.stdout.isatty():
            self.close()

    def close(self) -> None:
        if self._drawn:
            self._draw("")

    def _draw(self, text: str) -> None:
        print(text.ljust(self._drawn), end="\r", file=sys.stderr, flush=True)
        self._drawn = len(text)
