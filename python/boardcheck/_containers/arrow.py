"""Polars, PyArrow, DuckDB and whatever else exports Arrow. None of them is imported here."""

import re
import sys
from collections.abc import Iterator, Sized
from typing import Any

from .._native import arrow_chunks, expect_known_arrow_types
from .arrays import Part, is_instance, windows

_FRAMES = {
    "polars": ("Series", "DataFrame"),
    "pyarrow": ("Array", "ChunkedArray", "RecordBatch", "Table"),
}
# Earlier versions export some columns wrongly or not at all, so theirs are read as Python values.
_FIRST_TO_EXPORT = {"polars": 2, "pyarrow": 16}
# When a window's size is chosen, a row of Python objects counts as this many values.
_LISTED_ROW = 1024


def is_arrow(boards: object) -> bool:
    """Whether `arrow_parts` reads this."""
    return _has_capsule(boards) or _is_frame_stream(boards) or _library_of(boards) is not None


def is_frame(boards: object) -> bool:
    """Whether these Arrow boards are in memory, so that they can be counted and read again.

    The others are a stream or a query. Asking DuckDB for the length of one would run it.
    """
    return hasattr(type(boards), "slice") and isinstance(boards, Sized)


def expect_known_types(boards: Any, name: str) -> None:
    """Refuse a PyArrow object with an extension type that boardcheck does not know.

    This must come first, since a column that is taken out of its table may lose such a type.
    """
    if _library_of(boards) == "pyarrow" or is_instance(boards, "pyarrow", "RecordBatchReader"):
        types = boards.schema if hasattr(boards, "schema") else boards.type
        if hasattr(types, "__arrow_c_schema__"):
            expect_known_arrow_types(types, name)


def only_column(table: Any) -> Any:
    """The column of a pandas, Polars or PyArrow table that has just one, or else the table.

    A table with one column of numbers stays a table, since a row could be a board of one cell.
    """
    is_pandas, library = is_instance(table, "pandas", "DataFrame"), _library_of(table)
    if not (is_pandas or library) or getattr(table, "shape", ())[1:] != (1,):
        return table
    column = table.iloc[:, 0] if is_pandas else table[:, 0] if library == "polars" else table[0]
    kind = str(column.type if library == "pyarrow" else column.dtype)
    return table if re.match("(?i)u?int|float|double", kind) else column


def arrow_parts(boards: Any, name: str) -> Iterator[Part]:
    library = _library_of(boards)
    if _is_frame_stream(boards):
        for frame in boards:
            yield from arrow_parts(only_column(frame), name)
    elif library == "polars" and re.search(r"\b(Object|Null)\b", str(_polars_types(boards))):
        # Polars exports objects as their addresses, and its Null type in a non-standard form.
        yield boards
    elif not _is_old(library) and _has_capsule(boards) and (chunks := arrow_chunks(boards, name)):
        yield chunks
    elif is_frame(boards):
        yield from (boards[rows] for rows in windows(len(boards), _LISTED_ROW))
    else:
        raise TypeError(
            f"{name} has an Arrow type that cannot hold boards; expected text or numbers. "
            "If it comes from a CSV file, read it as text, such as with all_varchar=True in DuckDB"
        )


def preloaded(parts: Iterator[Any]) -> Iterator[Part]:
    """The parts of an exported stream, after all of it has been taken into memory."""
    [chunks] = parts
    chunks.preload()
    return iter([chunks])


def _library_of(frame: object) -> str | None:
    classes = ((library, name) for library, names in _FRAMES.items() for name in names)
    return next((library for library, name in classes if is_instance(frame, library, name)), None)


def _is_old(library: str | None) -> bool:
    if library is None:
        return False
    return int(sys.modules[library].__version__.split(".")[0]) < _FIRST_TO_EXPORT[library]


def _polars_types(frame: Any) -> object:
    return frame.dtypes if hasattr(frame, "dtypes") else frame.dtype


def _has_capsule(boards: object) -> bool:
    return hasattr(type(boards), "__arrow_c_stream__") or hasattr(type(boards), "__arrow_c_array__")


def _is_frame_stream(boards: object) -> bool:
    """Whether this iterates over tables that are best taken one by one.

    Polars' collect_batches() is one, since its types are not known until a table has been taken.
    """
    if is_instance(boards, "pyarrow", "RecordBatchReader"):
        return _is_old("pyarrow")
    return type(boards).__module__.startswith("polars.") and isinstance(boards, Iterator)
