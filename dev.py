"""Set up .venv, build boardcheck into it, and do one task. Needs only Python and Rust."""

import argparse
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")


def call(*command: str | Path, worst: int = 0, quiet: bool = False, **variables: str) -> None:
    """Run a command, and exit if its status is above `worst`. A quiet one is heard only then."""
    path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "VIRTUAL_ENV": str(VENV), "PATH": path, **variables}
    environment.pop("CONDA_PREFIX", None)  # maturin refuses to choose between two environments
    stdout, stderr = (subprocess.PIPE, subprocess.STDOUT) if quiet else (None, None)
    done = subprocess.run(command, cwd=ROOT, env=environment, stdout=stdout, stderr=stderr)
    if not 0 <= done.returncode <= worst:
        if quiet:
            sys.stderr.buffer.write(done.stdout)
        sys.exit(done.returncode)


def python(*arguments: str, quiet: bool = False) -> None:
    call(BIN / "python", *arguments, quiet=quiet)


def install(*groups: str) -> None:
    """Install these dependency groups into .venv, unless pyproject.toml is as it was last time."""
    if not VENV.exists():
        venv.create(VENV, with_pip=True)
    wanted, installed = (ROOT / "pyproject.toml").read_bytes(), VENV / "-".join(groups)
    if not installed.exists() or installed.read_bytes() != wanted:
        pip = ("-m", "pip", "install", "--quiet", "--no-compile")
        python(*pip, "pip>=25.1", quiet=True)  # the first with dependency groups
        python(*pip, *(f"--group={name}" for name in groups), quiet=True)
        installed.write_bytes(wanted)


def build(*groups: str, profile: str = "dev") -> None:
    """Build boardcheck into .venv. The "release" profile is the tuned one that users install."""
    if sys.stderr.isatty():
        print("Building boardcheck. The first time takes a few minutes.", file=sys.stderr)
    install("build", *groups)
    python("-m", "maturin", "develop", f"--profile={profile}", "--quiet", quiet=True)


def run(arguments: list[str]) -> None:
    build()
    python("examples/three_functions.py")
    vet = arguments or ["sudoku", "examples/club.txt"]
    print("\n$ boardcheck", *vet, flush=True)
    # The example has faults on purpose, and the command exits with 1 when it finds some.
    call(BIN / "boardcheck", *vet, worst=1)


def test(arguments: list[str]) -> None:
    """Run every test, or with arguments only the Python tests that pytest picks by them."""
    build("test")
    if not arguments:
        call("cargo", "test", "--quiet", BOARDCHECK_SIMD="")
        # Again on each lesser vector path, but for the long counts, which use no vectors.
        for cap in ("avx2", "scalar"):
            call("cargo", "test", "--quiet", "--", "--skip=reachable::", BOARDCHECK_SIMD=cap)
    # With this warning on, a test fails if it relies on the locale's encoding, which varies.
    pytest = ("-m", "pytest", "--quiet", *(arguments or ["--numprocesses=auto"]))
    call(BIN / "python", *pytest, PYTHONWARNDEFAULTENCODING="1")


def lint(arguments: list[str]) -> None:
    install("lint")
    call("cargo", "fmt", "--all", "--check")
    everything = ("--workspace", "--all-targets", "--no-default-features", "--features=python")
    call("cargo", "clippy", "--quiet", *everything, "--", "-Dwarnings")
    python("-m", "ruff", "format", "--check")
    python("-m", "ruff", "check")
    python("-m", "mypy", "--strict", *arguments)


def bench(arguments: list[str]) -> None:
    build("bench", profile="release")
    python("-m", "benchmarks", *arguments)


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (run, test, lint, bench)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="passed on to the task")
    chosen = parser.parse_args()
    tasks[chosen.task](chosen.arguments)
