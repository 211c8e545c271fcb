"""Print the table from which docs/speed.md takes its rows."""

import argparse
import os
import platform
import re
import subprocess
from importlib.metadata import version
from pathlib import Path

from benchmarks import (
    arrays,
    audit,
    columns,
    compare,
    files,
    general,
    harness,
    pairing,
    peers,
    scoring,
    single,
    solver,
    variants,
)
from boardcheck import _native

SECTIONS = {
    section.__name__: section
    for section in (
        single.classic,
        single.keywords,
        single.spellings,
        single.importing,
        single.larger,
        single.reports,
        compare.compare,
        peers.peers,
        arrays.arrays,
        arrays.sizes,
        arrays.reasons,
        arrays.lists,
        arrays.threads,
        columns.columns,
        general.general,
        files.grids,
        files.files,
        files.jobs,
        files.memory,
        pairing.pairing,
        solver.solver,
        scoring.scoring,
        audit.audit,
        variants.variants,
    )
}
PACKAGES = ["boardcheck", "numpy", "pandas", "polars", "pyarrow", "numba", *peers.PACKAGES]


def cpu() -> str:
    info = Path("/proc/cpuinfo")
    model = info.exists() and re.search(r"model name\s*: (.*)", info.read_text("utf-8"))
    return model[1] if model else platform.processor() or platform.machine()


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("puzzles", nargs="*", type=Path, help="more puzzles to solve and audit")
    arguments = parser.parse_args()
    rustc = subprocess.check_output(["rustc", "--version"], encoding="utf-8").split()[1]
    print(f"{cpu()}, {os.cpu_count()} CPUs, vector path {_native.VECTOR_PATH}.")
    print(f"CPython {platform.python_version()}, rustc {rustc},", end=" ")
    print(", ".join(f"{package} {version(package)}" for package in PACKAGES), end=".\n\n")
    print(harness.HEADER)
    for name in arguments.only:
        SECTIONS[name](*(arguments.puzzles if name in ("solver", "audit") else []))


main()
