"""Writing to a terminal: text that cannot control it, and a line that is redrawn in place."""

import shutil
import time
from typing import TextIO

_SECONDS_BETWEEN_DRAWS = 0.1
_BAR_WIDTH = 20


def printable(text: str) -> str:
    """Spell out control codes, so that a user's text cannot send commands to a terminal."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def bar(share: float) -> str:
    """A progress bar and its percentage, for a share from 0 to 1."""
    return f"[{'#' * int(share * _BAR_WIDTH):{_BAR_WIDTH}}] {share:4.0%}"


class StatusLine:
    """A line of progress that first appears after `delay` seconds. It needs a stream to show."""

    def __init__(self, stream: TextIO | None, delay: float) -> None:
        self._stream = stream
        self._next_draw = time.monotonic() + delay
        self._drawn_length = 0

    def is_due(self) -> bool:
        return self._stream is not None and time.monotonic() >= self._next_draw

    def draw(self, text: str) -> None:
        self._next_draw = time.monotonic() + _SECONDS_BETWEEN_DRAWS
        self._overwrite(text[: shutil.get_terminal_size().columns - 1])

    def clear(self) -> None:
        if self._drawn_length:
            self._overwrite("")

    def _overwrite(self, text: str) -> None:
        print(text.ljust(self._drawn_length), end="\r", file=self._stream, flush=True)
        self._drawn_length = len(text)
