"""Peak memory, as Linux counts it."""

import re
from collections.abc import Callable
from pathlib import Path

SELF = Path("/proc/self")


def peak() -> int:
    """The most bytes that this process has held."""
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", (SELF / "status").read_text("utf-8"))[0])


def peak_rise(work: Callable[[], object]) -> int:
    """How many bytes more than now the process holds at the height of `work`."""
    (SELF / "clear_refs").write_text("5", encoding="utf-8")  # resets the peak
    before = peak()
    work()
    return peak() - before
