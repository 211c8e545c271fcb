"""Time two ways to get the same answers, and print the ratio as a row of a table."""

import gc
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

ROUNDS = 7
# A quick run is repeated until it takes this long, so that the clock's grain does not matter.
LEAST_SECONDS = 0.03

HEADER = "| work | boardcheck | baseline | its time | ratio | target |\n|---|--:|---|--:|--:|---|"


@dataclass(frozen=True)
class Run:
    """A way to deal with `count` boards."""

    name: str
    work: Callable[[], object]
    count: int

    def seconds(self, repeats: int = 1) -> float:
        gc.disable()
        start = time.perf_counter()
        for _ in range(repeats):
            self.work()
        elapsed = time.perf_counter() - start
        gc.enable()
        return elapsed / repeats


def each(name: str, function: Callable[[Any], object], boards: Sequence[Any], answers: Any) -> Run:
    """One call for each board in a plain loop, whose own cost is included."""

    def loop() -> None:
        for board in boards:
            function(board)

    _check(name, [function(board) for board in boards], answers)
    return Run(name, loop, len(boards))


def whole(name: str, work: Callable[[], Any], answers: Any) -> Run:
    """One call for all the boards."""
    _check(name, work(), answers)
    return Run(name, work, len(answers))


def _check(name: str, found: Any, answers: Any) -> None:
    if not np.array_equal(found, answers):
        raise AssertionError(f"wrong answers from: {name}")


def _nanoseconds(*runs: Run) -> list[float]:
    """Each run's best time for a board. The runs take turns, so that noise hits them alike."""
    first = [run.seconds() for run in runs]
    repeats = [1 + int(LEAST_SECONDS / seconds) for seconds in first]
    rounds = [
        [run.seconds(n) for run, n in zip(runs, repeats, strict=True)]
        for _ in range(ROUNDS if max(first) < 1 else 2)
    ]
    best = np.min(rounds, axis=0)
    return [1e9 * seconds / run.count for run, seconds in zip(runs, best, strict=True)]


def faster(ours: Run, baseline: Run, at_least: float | None = None) -> None:
    mine, theirs = _nanoseconds(ours, baseline)
    ratio = theirs / mine
    target = "" if at_least is None else verdict(f"≥ {at_least:,}x", ratio >= at_least)
    row(ours.name, _time(mine), baseline.name, _time(theirs), f"{_figure(ratio)}x as fast", target)


def within(ours: Run, baseline: Run, at_most: float | None = None) -> None:
    mine, theirs = _nanoseconds(ours, baseline)
    ratio = mine / theirs
    target = "" if at_most is None else verdict(f"≤ {at_most:,}x", ratio <= at_most)
    row(ours.name, _time(mine), baseline.name, _time(theirs), f"{ratio:.2f}x the time", target)


def under(name: str, work: Callable[[], object], seconds: float) -> None:
    taken = min(Run(name, work, 1).seconds() for _ in range(3))
    row(name, _time(1e9 * taken), "", "", "", verdict(f"< {seconds} s", taken < seconds))


def megabytes(name: str, size: int, at_most: int) -> None:
    row(name, f"{size / 1e6:.1f} MB", "", "", "", verdict(f"≤ {at_most} MB", size <= 1e6 * at_most))


def verdict(target: str, is_met: bool) -> str:
    return target if is_met else f"{target}, **missed**"


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 20 else f"{value:.1f}" if value >= 2 else f"{value:.2f}"


def _time(nanoseconds: float) -> str:
    if nanoseconds >= 1e7:
        return f"{_figure(nanoseconds / 1e6)} ms"
    return (
        f"{_figure(nanoseconds / 1e3)} µs" if nanoseconds >= 1e4 else f"{_figure(nanoseconds)} ns"
    )
