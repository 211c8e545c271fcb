"""Capturing what a solution prints, without touching what other threads print.

`contextlib.redirect_stdout` would take the output of every thread, and two comparisons running at
once would put back each other's streams. Instead, each of the standard streams is replaced by a
`_Switch`, which looks up the stream to use by the thread that is asking.
"""

import contextlib
import io
import logging
import sys
import threading
from collections.abc import Iterator
from typing import Any, TextIO

_MOST_BYTES_KEPT = 3000

_lock = threading.Lock()
# For each thread that is capturing, its replacements for "stdin", "stdout" and "stderr".
_streams_by_thread: dict[int, dict[str, TextIO]] = {}
_switches: dict[str, "_Switch"] = {}


class Capture:
    """Collects the output of one call at a time."""

    def __init__(self) -> None:
        self._bytes = _FirstBytes()
        self._text = io.TextIOWrapper(self._bytes, "utf-8", "backslashreplace", newline="\n")

    @contextlib.contextmanager
    def redirecting(self) -> Iterator[None]:
        """Send this thread's output here. Its input is empty, so that input() cannot block."""
        streams: dict[str, TextIO] = {
            "stdin": io.TextIOWrapper(io.BytesIO(), "utf-8"),
            "stdout": self._text,
            "stderr": self._text,
        }
        thread = threading.get_ident()
        with _lock:
            if not _streams_by_thread:
                _install_switches()
            outer = _streams_by_thread.get(thread)
            _streams_by_thread[thread] = streams
        try:
            yield
        finally:
            with _lock:
                if outer is None:
                    del _streams_by_thread[thread]
                else:
                    _streams_by_thread[thread] = outer
                if not _streams_by_thread:
                    _remove_switches()

    def take(self) -> str:
        """Return what was printed since the last time, and forget it."""
        self._text.flush()
        return self._bytes.take()


def uncaptured(stream: TextIO) -> TextIO:
    """The real stream behind sys.stdout or sys.stderr."""
    return stream.original if isinstance(stream, _Switch) else stream


def _install_switches() -> None:
    for name in ("stdin", "stdout", "stderr"):
        _switches[name] = _Switch(name, getattr(sys, name))
        setattr(sys, name, _switches[name])
        _move_log_handlers(_switches[name].original, _switches[name])


def _remove_switches() -> None:
    for name, switch in _switches.items():
        setattr(sys, name, switch.original)
        _move_log_handlers(switch, switch.original)
    _switches.clear()


def _move_log_handlers(old_stream: object, new_stream: object) -> None:
    """logging.basicConfig() keeps the stream that it found, so replacing sys.stderr misses it."""
    for handler in logging.getLogger().handlers:
        if type(handler) is logging.StreamHandler and handler.stream is old_stream:
            handler.setStream(new_stream)


class _Switch:
    """Stands in for a standard stream. A thread that is not capturing gets the original."""

    def __init__(self, name: str, original: TextIO) -> None:
        self._name = name
        self.original = original

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self._stream(), attribute)

    def __iter__(self) -> Iterator[str]:
        return iter(self._stream())

    def _stream(self) -> TextIO:
        streams = _streams_by_thread.get(threading.get_ident())
        return self.original if streams is None else streams[self._name]


class _FirstBytes(io.BytesIO):
    """Keeps only the start of what is written, so that an endless loop cannot fill the memory."""

    _is_cut = False

    def write(self, data: Any, /) -> int:
        room = _MOST_BYTES_KEPT - self.tell()
        if len(data) > room:
            self._is_cut = True
        super().write(data[:room])
        return len(data)

    def close(self) -> None:
        """Stay open, even if a solution closes sys.stdout."""

    def take(self) -> str:
        if not self.tell():
            return ""
        text = self.getvalue().decode("utf-8", "replace")
        if self._is_cut:
            text += "\n[the rest of the output was left out]\n"
        self.seek(0)
        self.truncate()
        self._is_cut = False
        return text
