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
from .._errors import BoardError
from .._source import IN_THE_SHELL, check_encoding, utf8_chunks
from .formats import format_named
from .jobs import job_for, sudoku_rules
from .outcomes import Outcome, Tally, printable
from .progress import Progress

_SIZE_HINTS = {
    "sudoku": "; any size but 9x9 needs --box, and other marks need --symbols",
    "tic-tac-toe": "; any size but 3x3 needs --shape and -k",
}
# How many chunks of a file, a few megabytes, are searched for the size of its jigsaw maps.
_CHUNKS_TO_FIND_MAPS = 64


class CannotRun(Exception):
    """A file could not be checked, or not to its end. The message starts with its name."""


class Run:
    def __init__(self, options: Namespace) -> None:
        """Raises ValueError, starting with an option's name, if the options are bad."""
        check_encoding(options.encoding)
        self._options, self._job = options, job_for(options)
        self._history = _native.History(sudoku_rules(options)) if options.duplicates else None
        self._puzzle = None if options.puzzle is None else self._only_board(options.puzzle)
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
            check, chunks = self._check_for(path, utf8_chunks(file, options.encoding, IN_THE_SHELL))
            vetting = _native.Vetting(
                check,
                chunks,
                columns=options.columns,
                puzzle=self._puzzle,
                history=self._history,
                with_solutions=options.with_solutions,
                report_all=self._output.report_all or options.verbose,
            )
            while True:
                # Only reading is guarded: an error in writing is no fault of this file.
                try:
                    count, results = next(vetting, (0, []))
                except (OSError, BoardError) as error:
                    raise _refusal(path, error) from error
                if not count:
                    break
                tally.boards += count
                if results:
                    progress.make_room()
                for result in results:
                    outcome = Outcome(name, result, self._job)
                    tally.add(outcome)
                    self._output.write(outcome)
                progress.update(tally.boards - before)
        tally.unchecked.update(dict.fromkeys(vetting.unchecked()))
        tally.in_comments += vetting.boards_in_comments()
        if tally.boards == before:
            raise _no_boards(path, options.game)

    def _remember(self, path: str, history: _native.History) -> None:
        """Take in the boards of an archive. Without them no file can be checked."""
        options = self._options
        history.begin(printable(_name(path)))
        with _chunks_of(path, self._options.encoding) as chunks:
            remembered, unread = history.remember(chunks, options.title, options.with_solutions)
        if not remembered:
            raise _no_boards(path, options.game)
        self._tally.remembered += remembered
        self._tally.not_remembered += unread

    def _check_for(
        self, path: str, chunks: Iterator[bytes]
    ) -> tuple[_native.Check, Iterator[bytes]]:
        """The check for one file, whose jigsaw maps may give the size, and all its chunks."""
        options = self._options
        if options.columns.maps is None or options.box or options.puzzle:
            return self._job.check, chunks
        try:
            start = list(itertools.islice(chunks, _CHUNKS_TO_FIND_MAPS))
            side = _native.side_of_maps(b"".join(start), options.columns)
            return job_for(options, side).check, itertools.chain(start, chunks)
        except (OSError, ValueError) as error:
            raise _refusal(path, error) from error

    def _only_board(self, path: str) -> str:
        """The one puzzle in the file that --puzzle names."""
        with _chunks_of(path, self._options.encoding) as chunks:
            return _native.only_board(chunks, sudoku_rules(self._options))


def _name(path: str) -> str:
    return "<stdin>" if path == "-" else path


def _opened(path: str) -> contextlib.AbstractContextManager[BinaryIO]:
    try:
        if path != "-":
            return open(path, "rb")
        if sys.stdin is None:
            raise OSError(errno.EBADF, "standard input is closed")
        return contextlib.nullcontext(sys.stdin.buffer)
    except OSError as error:
        raise _refusal(path, error) from error


@contextlib.contextmanager
def _chunks_of(path: str, encoding: str | None) -> Iterator[Iterator[bytes]]:
    """A file's text. The block must only read, since any error in it is laid to the file."""
    with _opened(path) as file:
        try:
            yield utf8_chunks(file, encoding, IN_THE_SHELL)
        except (OSError, BoardError) as error:
            raise _refusal(path, error) from error


def _no_boards(path: str, game: str) -> CannotRun:
    return CannotRun(f"{_name(path)}: no {game} boards found{_SIZE_HINTS.get(game, '')}")


def _refusal(path: str, error: OSError | ValueError) -> CannotRun:
    if isinstance(error, ValueError):
        reason = str(error)
    elif isinstance(error, FileNotFoundError):
        reason = "no such file; check the name and the folder"
    elif os.path.isdir(path):
        reason = "is a folder; name the files in it"
    else:
        reason = f"cannot be read: {error.strerror or error}"
    return CannotRun(f"{_name(path)}: {reason}")
