"""One run of the command: each file in turn, and then the summary."""

import contextlib
import errno
import itertools
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import BinaryIO

from .. import _native
from .._source import IN_THE_SHELL, check_encoding, utf8_chunks
from .._terminal import printable
from .account import account_lines, unread_in_archive
from .formats import format_named
from .jobs import job_for, sudoku_rules
from .progress import Progress
from .tally import Tally

_SIZE_HINTS = {
    "sudoku": "; any size but 9x9 needs --box, and other marks need --symbols",
    "tic-tac-toe": "; any size but 3x3 needs --shape and -k",
}
# How many chunks of a file, a few megabytes, are searched for the size of its jigsaw maps.
_CHUNKS_TO_FIND_MAPS = 64


class CannotRun(Exception):
    """A file could not be checked, or not to its end. The message starts with its name."""

    def __init__(self, path: str, reason: str) -> None:
        self.file, self.reason = _name(path), reason
        super().__init__(f"{self.file}: {reason}")


class Run:
    def __init__(self, options: Namespace) -> None:
        """Raises ValueError, starting with an option's name, if the options are bad."""
        check_encoding(options.encoding)
        self._options, self._job = options, job_for(options)
        self._history = _history(options) if options.duplicates else None
        self._puzzle = None
        if options.puzzle is not None:
            with _reading(options.puzzle), _opened(options.puzzle) as file:
                self._puzzle = self._job.native.only_board(self._chunks(file))
        self._tally = Tally(self._job)
        if self._history:
            for path in options.archive or []:
                self._remember(path, self._history)
        self._output = format_named(options.format)(options.game, self._job)

    def check_files(self) -> int:
        """Return the exit status."""
        for path in self._options.files or ["-"]:
            try:
                self._check(path)
            except CannotRun as error:
                self._tally.refusals.append(printable(str(error)))
                self._output.write_unreadable(error.file, error.reason)
                sys.stdout.flush()
                print(f"boardcheck: {self._tally.refusals[-1]}", file=sys.stderr)
        self._output.finish(self._tally)
        return 2 if self._tally.refusals else 1 if self._tally.findings else 0

    def _check(self, path: str) -> None:
        options, tally, name = self._options, self._tally, _name(path)
        before = tally.boards
        if self._history:
            self._history.begin(printable(name))
        with _opened(path) as file, contextlib.closing(Progress(file, printable(name))) as progress:
            with _reading(path):
                vetting = self._vetting(self._chunks(file))
            while True:
                with _reading(path):
                    count, outcomes = vetting.next(self._history)
                if not count:
                    break
                tally.boards += count
                for outcome in outcomes:
                    tally.add(outcome)
                if outcomes:
                    progress.make_room()
                    self._output.write(name, outcomes)
                progress.update(tally.boards - before)
        tally.account += map(printable, account_lines(name, vetting.account()))
        if tally.boards == before:
            raise _no_boards(path, options.game)

    def _remember(self, path: str, history: _native.History) -> None:
        """Remember the boards of an archive. If that fails, the whole run stops."""
        history.begin(printable(_name(path)))
        with _reading(path), _opened(path) as file:
            remembered, unread, lines = history.remember(
                self._job.native, self._chunks(file), self._options
            )
        if not remembered:
            reason = "the archive has no sudokus of the size that is being checked"
            raise CannotRun(path, f"{reason}; leave --archive out, or name another archive")
        if unread:
            self._tally.account.append(printable(unread_in_archive(_name(path), unread, lines)))
        self._tally.remembered += remembered
        self._tally.not_remembered += unread

    def _vetting(self, chunks: Iterator[bytes]) -> _native.Vetting:
        options, job = self._options, self._job.native
        if options.maps is not None and not options.box and not options.puzzle:
            # The size of the sudokus is that of the file's maps.
            start = list(itertools.islice(chunks, _CHUNKS_TO_FIND_MAPS))
            job = job_for(options, job.side_of_maps(b"".join(start), options)).native
            chunks = itertools.chain(start, chunks)
        reports_all = self._output.report_all or options.verbose
        return _native.Vetting(job, chunks, options, self._puzzle, reports_all)

    def _chunks(self, file: BinaryIO) -> Iterator[bytes]:
        return utf8_chunks(file, self._options.encoding, IN_THE_SHELL)


def _history(options: Namespace) -> _native.History:
    rules = sudoku_rules(options)
    try:
        return _native.History(rules)
    except ValueError as error:
        flag = "archive" if options.archive else "duplicates"
        raise ValueError(f"{error}. To check puzzles of this size, leave --{flag} out") from error


def _name(path: str) -> str:
    return "<stdin>" if path == "-" else path


def _opened(path: str) -> contextlib.AbstractContextManager[BinaryIO]:
    with _reading(path):
        if path != "-":
            return open(path, "rb")
        if sys.stdin is None:
            raise OSError(errno.EBADF, "standard input is closed")
        return contextlib.nullcontext(sys.stdin.buffer)


@contextlib.contextmanager
def _reading(path: str) -> Iterator[None]:
    """Report any error in the block as a fault of the file. The block must not write output."""
    try:
        yield
    except ValueError as error:
        raise CannotRun(path, str(error)) from error
    except FileNotFoundError as error:
        raise CannotRun(path, "no such file; check the name and the folder") from error
    except OSError as error:
        reason = f"cannot be read: {error.strerror or error}"
        reason = "is a folder; name the files in it" if os.path.isdir(path) else reason
        raise CannotRun(path, reason) from error


def _no_boards(path: str, game: str) -> CannotRun:
    return CannotRun(path, f"no {game} boards found{_SIZE_HINTS.get(game, '')}")
