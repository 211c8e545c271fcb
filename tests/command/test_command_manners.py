"""How the command behaves towards shells, pipes and people who ask for help."""

import errno
import os
import shlex
import subprocess

import pytest

from boardcheck import _cli
from tests.support.boards import PUZZLE
from tests.support.processes import COMMAND, linux_only, posix_only, run


def test_two_dashes_end_the_options(tmp_path):
    for name in ("--unique", "--", "-x", "plain"):
        (tmp_path / name).write_text(PUZZLE, encoding="utf-8")
    arguments = ["sudoku", "plain", "--box", "3x3", "--", "--unique", "--", "-x"]
    assert run(*arguments, cwd=tmp_path) == (0, "4 boards: 4 fine\n", "")


@posix_only
@pytest.mark.parametrize(
    ("closed", "status", "output", "errors"),
    [
        (
            0,
            2,
            '{"file": "<stdin>"',
            "boardcheck: <stdin>: cannot be read: standard input is closed\n",
        ),
        (1, 2, "", "boardcheck: cannot write the results: standard output is closed\n"),
        (2, 0, '{"file": "<stdin>"', ""),
    ],
)
def test_a_closed_stream_gives_no_traceback(closed, status, output, errors):
    done = subprocess.run(
        [*COMMAND, "sudoku", "--format=jsonl"],
        input=PUZZLE,
        capture_output=True,
        encoding="utf-8",
        preexec_fn=lambda: os.close(closed),
    )
    assert (done.returncode, done.stdout[:18], done.stderr) == (status, output, errors)
    assert "1 fine" not in done.stdout


def test_patterns_expand_as_a_shell_would(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.txt", "a.txt", "[a].txt", "c.csv"):
        (tmp_path / name).touch()
    assert _cli.arguments.expanded("*.txt") == ["[a].txt", "a.txt", "b.txt"]
    assert _cli.arguments.expanded("[a].t?t") == _cli.arguments.expanded("[a].txt") == ["[a].txt"]
    assert _cli.arguments.expanded("*.json") == ["*.json"]


@pytest.mark.parametrize("system", ["nt", "posix"])
def test_only_windows_expands_patterns_and_takes_einval_for_a_closed_pipe(
    system, tmp_path, monkeypatch
):
    (tmp_path / "a.txt").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["boardcheck", "sudoku", "*.txt"])
    with monkeypatch.context() as patch:
        patch.setattr(os, "name", system)
        files = _cli.arguments.parse()[0].files
        is_closed = _cli._is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert (files, is_closed) == ((["a.txt"], True) if system == "nt" else (["*.txt"], False))


def test_the_help_shows_an_example_of_each_job_and_each_can_be_typed(monkeypatch):
    examples = [line for line in run("--help")[1].splitlines() if line.startswith("  boardcheck ")]
    for flag in ("unique", "givens", "score", "puzzle", "audit", "duplicates", "gravity", "rook"):
        assert any(f"--{flag}" in example for example in examples)
    for example in examples:
        monkeypatch.setattr("sys.argv", shlex.split(example))
        assert _cli.arguments.parse()[0].files


def test_verbose_lists_the_boards_that_are_fine():
    assert run("sudoku", "--verbose", text=PUZZLE)[1] == "<stdin>:1: fine\n1 board: 1 fine\n"
    pages = [
        run("sudoku", "--format=html", *flags, text=PUZZLE)[1] for flags in ([], ["--verbose"])
    ]
    assert [page.count("<svg") for page in pages] == [0, 1]


@linux_only
@pytest.mark.parametrize("arguments", [["--format=csv"], ["missing.txt"], ["--no-such-flag"]])
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_standard_error_on_a_full_disk_means_that_the_check_could_not_run(arguments, unbuffered):
    with open("/dev/full", "w", encoding="utf-8") as full:
        done = subprocess.run(
            [*COMMAND, "sudoku", *arguments],
            input=PUZZLE.encode(),
            stdout=subprocess.DEVNULL,
            stderr=full,
            env={**os.environ, "PYTHONUNBUFFERED": unbuffered},
        )
    assert done.returncode == 2


def test_a_refused_argument_cannot_command_the_terminal():
    for arguments in (["sudoku", "-\x1b[2J.txt"], ["\x1b[2J.txt"], ["sudoku", "--box", "\x1b[2J"]):
        status, _, errors = run(*arguments)
        assert (status, "\x1b" in errors, r"\x1b[2J" in errors) == (2, False, True)
