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


def call(*command: str | Path, worst: int = 0, **variables: str) -> None:
    path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "VIRTUAL_ENV": str(VENV), "PATH": path, **variables}
    environment.pop("CONDA_PREFIX", None)  # maturin refuses to choose between two environments
    status = subprocess.call(command, cwd=ROOT, env=environment)
    if not 0 <= status <= worst:
        sys.exit(status)


def python(*arguments: str) -> None:
    call(BIN / "python", *arguments)


def set_up(*groups: str) -> None:
    if not VENV.exists():
        venv.create(VENV, with_pip=True)
    python("-m", "pip", "install", "--quiet", "pip>=25.1")  # the first with dependency groups
    python("-m", "pip", "install", "--quiet", *(f"--group={name}" for name in ("build", *groups)))
    python("-m", "maturin", "develop", "--release", "--quiet")


def run(arguments: list[str]) -> None:
    set_up()
    python("examples/three_functions.py")
    vet = arguments or ["sudoku", "examples/club.txt"]
    print("\n$ boardcheck", *vet, flush=True)
    # The example has faults on purpose, and the command exits with 1 when it finds some.
    call(BIN / "boardcheck", *vet, worst=1)


def test(arguments: list[str]) -> None:
    set_up("test")
    for cap in ("", "avx2", "scalar"):  # each path that this CPU has
        call("cargo", "test", "--quiet", BOARDCHECK_SIMD=cap)
    python("-m", "pytest", "--quiet", *arguments)


def lint(arguments: list[str]) -> None:
    set_up("lint")
    for manifest in ("--manifest-path=Cargo.toml", "--manifest-path=fuzz/Cargo.toml"):
        call("cargo", "fmt", manifest, "--check")
        call(
            "cargo", "clippy", manifest, "-q", "--all-targets", "--all-features", "--", "-Dwarnings"
        )
    python("-m", "ruff", "format", "--check")
    python("-m", "ruff", "check")
    python("-m", "mypy", "--strict", *arguments)


def bench(arguments: list[str]) -> None:
    set_up("bench")
    python("-m", "benchmarks", *arguments)


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (run, test, lint, bench)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="passed on to the task")
    chosen = parser.parse_args()
    tasks[chosen.task](chosen.arguments)
