"""The boardcheck command."""

import contextlib
import errno
import io
import os
import sys
from typing import TextIO

from .._terminal import printable
from . import arguments
from .run import CannotRun, Run


def main() -> int:
    """Return the exit status. After Ctrl-C or a closed pipe it is what the shell would give."""
    # Python has None for a stream that was closed before it started.
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        return _fail("cannot write the results: standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            return _start().check_files()
        finally:
            sys.stdout.flush()
            sys.stderr.flush()
    except KeyboardInterrupt:
        return 130
    except CannotRun as error:
        return _fail(str(error))
    except OSError as error:
        _silence(sys.stdout)
        if _is_closed_pipe(error):
            _silence(sys.stderr)
            return 141
        return _fail(f"cannot write the results: {error.strerror}")


def _start() -> Run:
    options, parser = arguments.parse()
    try:
        return Run(options)
    except ValueError as error:
        # The message starts with the option's name.
        option = str(error).split()[0]
        parser.error(f"{'-' if len(option) == 1 else '--'}{error}")


def _is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)


def _fail(reason: str) -> int:
    try:
        print(f"boardcheck: {printable(reason)}", file=sys.stderr, flush=True)
    except OSError:
        _silence(sys.stderr)
    return 2


def _silence(stream: TextIO) -> None:
    """Python flushes once more at exit, where another failure would change the exit status."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
