"""Cut whatever holds a batch into parts that the native loop can read."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any, TypeAlias

# An array to read in place, with a byte for each row that says if it is missing (none if no row
# is); or else an iterator of boards.
Part: TypeAlias = tuple[Any, bytes] | Iterator[object]
# What the caller passed, how many boards to expect (0 if unknown), and its parts.
Batch: TypeAlias = tuple[object, int, Iterator[Part]]

# What must be copied is copied about this many values at a time, so that memory stays flat.
_WINDOW = 1 << 18


def batch_of(boards: Any, name: str = "boards") -> Batch:
    """Prepare the argument called `name`, without reading any board yet."""
    if type(boards) in (list, tuple):
        return boards, len(boards), iter([iter(boards)])
    if isinstance(boards, (str, bytes, bytearray)) or hasattr(type(boards), "board_fen"):
        raise TypeError(
            f"{name} is one board; expected many, so put it in a list, "
            "or use the function of the same name outside boardcheck.batch"
        )
    if hasattr(boards, "__array__"):
        array = _as_array(boards)
        if array.ndim > 0:
            return boards, len(array), _array_parts(array)
    elif not isinstance(boards, (Mapping, Set)):
        try:
            return boards, 0, iter([iter(boards)])
        except TypeError:
            if isinstance(boards, Iterable):
                raise
    raise TypeError(
        f"{name} is of type {type(boards).__name__}; "
        "expected a list, an iterator, an array or a column of boards"
    )


def _is_instance(value: object, module: str, name: str) -> bool:
    """isinstance, for a library that cannot have made the value unless it is already imported."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _as_array(boards: Any) -> Any:
    import numpy as np

    return boards if _is_instance(boards, "numpy.ma", "MaskedArray") else np.asarray(boards)


def _windows(count: int, values_each: int) -> Iterator[slice]:
    step = max(1, _WINDOW // max(1, values_each))
    return (slice(start, start + step) for start in range(0, count, step))


def _array_parts(array: Any) -> Iterator[Part]:
    is_masked = _is_instance(array, "numpy.ma", "MaskedArray")
    if not is_masked and _is_native(array):
        yield array, b""
        return
    for rows in _windows(len(array), array[:1].size):
        window = array[rows]
        if is_masked:
            import numpy as np

            missing = np.ma.getmaskarray(window).any(axis=tuple(range(1, window.ndim)))
            yield _part(np.asarray(window.data), missing)
        else:
            yield _part(window)


def _is_native(array: Any) -> bool:
    kind, size = array.dtype.kind, array.dtype.itemsize
    return kind in "iuSU" or (kind == "f" and size in (4, 8))


def _part(window: Any, missing: Any = None) -> Part:
    """A few rows of an array, of which those flagged in `missing` are no boards."""
    if window.dtype.kind == "f" and window.dtype.itemsize == 2 and window.size <= _WINDOW:
        window = window.astype("float32")
    if _is_native(window):
        return window, missing.tobytes() if missing is not None and missing.any() else b""
    # tolist() is quickest, but would turn dates into integers, and copy a row of any size.
    is_listed = window.dtype.kind in "OT" and window.size <= _WINDOW
    rows: Iterator[object] = iter(window.tolist() if is_listed else window)
    if missing is None:
        return rows
    return (None if is_missing else row for row, is_missing in zip(rows, missing, strict=True))
