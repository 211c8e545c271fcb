"""NumPy arrays. One that cannot be read in place is copied a window of rows at a time."""

import sys
from collections.abc import Iterator
from typing import Any, Protocol, TypeAlias

import numpy as np

from .._native import ArrowChunks


class Frame(Protocol):
    """A Polars or PyArrow column or table."""

    def slice(self, offset: int, length: int) -> "Frame": ...


# One of:
# - an array to read in place, and a byte for each row that flags it as missing
# - an Arrow column to read in place
# - an iterator of boards
# - a few rows of a frame, to read as Python values
Part: TypeAlias = tuple[Any, bytes] | ArrowChunks | Iterator[object] | Frame
# This takes the place of those bytes if no row is missing.
NO_MISSING_ROWS = b""

# A window has about this many values, so that copying takes little memory however large the batch.
_WINDOW = 1 << 18


def is_instance(value: object, module: str, name: str) -> bool:
    """Like isinstance, but without importing the module. If it is not imported, this is False."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def is_plain_array(value: Any) -> bool:
    """Whether it is a NumPy array, of no subclass, that can be read in place as it is."""
    return type(value) is np.ndarray and value.ndim > 0 and _is_native(value)


def as_array(boards: Any) -> Any:
    return boards if is_instance(boards, "numpy.ma", "MaskedArray") else np.asarray(boards)


def windows(count: int, values_each: int) -> Iterator[slice]:
    step = max(1, _WINDOW // max(1, values_each))
    return (slice(start, start + step) for start in range(0, count, step))


def array_parts(array: Any) -> Iterator[Part]:
    is_masked = is_instance(array, "numpy.ma", "MaskedArray")
    if not is_masked and _is_native(array):
        yield array, NO_MISSING_ROWS
        return
    for rows in windows(len(array), array[:1].size):
        window = array[rows]
        if is_masked:
            missing = np.ma.getmaskarray(window).any(axis=tuple(range(1, window.ndim)))
            yield part(np.asarray(window.data), missing)
        else:
            yield part(window)


def _is_native(array: Any) -> bool:
    # Floats are tested by type code, because even an 8-byte longdouble has its own buffer format.
    return array.dtype.kind in "iuSU" or array.dtype.char in "fd"


def part(window: Any, missing: Any = None) -> Part:
    """Make a part from a few rows of an array. `missing` flags the rows that are missing boards."""
    if window.dtype.kind == "f" and window.dtype.itemsize == 2 and window.size <= _WINDOW:
        window = window.astype("float32")
    if _is_native(window):
        return (
            window,
            missing.tobytes() if missing is not None and missing.any() else NO_MISSING_ROWS,
        )
    # tolist() is quickest, but would turn dates into integers, and copy a row of any size.
    is_listed = window.dtype.kind in "OT" and window.size <= _WINDOW
    rows: Iterator[object] = iter(window.tolist() if is_listed else window)
    if missing is None:
        return rows
    return (None if is_missing else row for row, is_missing in zip(rows, missing, strict=True))
