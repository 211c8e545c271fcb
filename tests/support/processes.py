"""Running the command or Python in a process of its own, and what only some systems can run."""

import contextlib
import io
import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path
from unittest import mock

import pytest

from boardcheck import _cli

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "boardcheck"]


def run(*arguments, text="", cwd=ROOT):
    """The command's exit status, output and errors."""
    done = subprocess.run(
        [*COMMAND, *arguments], input=text, cwd=cwd, capture_output=True, encoding="utf-8"
    )
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout, done.stderr


def run_here(*arguments):
    """The same as run, but in this process, which is much quicker. It has no standard input."""
    output, errors = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["boardcheck", *arguments]),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(errors),
    ):
        status = _cli.main()
    return status, output.getvalue(), errors.getvalue()


def run_python(code, **environment):
    """What the code prints in a new interpreter."""
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(code)],
        env={**os.environ, **environment},
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork, signals or terminals")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="measures or caps memory")


def read_under_a_memory_cap(content, folder, game="sudoku"):
    """The boards or the refusal, and how many megabytes the reading took."""
    (folder / "file").write_bytes(content)
    code = f"""
        import json, resource, boardcheck
        from benchmarks.memory import peak_rise
        # A free-threaded Python starts with a gigabyte of addresses that it has only reserved.
        with open("/proc/self/statm", encoding="utf-8") as sizes:
            cap = int(sizes.read().split()[0]) * resource.getpagesize() + (2 << 30)
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))

        def read():
            try:
                entries = boardcheck.read_boards({str(folder / "file")!r}, {game!r})
                print(json.dumps([entry.board for entry in entries]))
            except boardcheck.BoardError as error:
                print(json.dumps(str(error)))

        print(peak_rise(read) >> 20)
    """
    return map(json.loads, run_python(code, OPENBLAS_NUM_THREADS="1").splitlines())
