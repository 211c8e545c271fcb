"""Cut whatever holds a batch into parts that the native loop can read."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

from .arrays import NO_MISSING_ROWS, Part, array_parts, as_array, is_instance, is_plain_array
from .arrow import arrow_parts, expect_known_types, is_arrow, is_frame, only_column, preloaded
from .frames import pandas_column_parts, pandas_table_parts


class Batch:
    """A batch argument, ready for the native module."""

    # This is made for every call, and a class with slots is the quickest to make.
    __slots__ = ("argument", "len", "parts")

    def __init__(self, argument: object, length: int, parts: Iterator[Part]) -> None:
        # What the caller passed, or None if it can be read only once.
        self.argument = argument
        # How many boards to expect, or 0 if that is not known.
        self.len = length
        self.parts = parts


_PANDAS_COLUMNS = (
    ("pandas", "Series"),
    ("pandas", "Index"),
    ("pandas.api.extensions", "ExtensionArray"),
)


def batch_of(boards: Any, name: str = "boards") -> Batch:
    """Prepare the argument called `name`, without reading any board yet."""
    if type(boards) in (list, tuple):
        return Batch(boards, len(boards), iter([iter(boards)]))
    if is_plain_array(boards):
        return Batch(boards, len(boards), iter([(boards, NO_MISSING_ROWS)]))
    if isinstance(boards, (str, bytes, bytearray)) or hasattr(type(boards), "board_fen"):
        raise TypeError(one_board_message(name))
    expect_known_types(boards, name)
    boards = only_column(boards)
    if is_instance(boards, "pandas", "DataFrame"):
        return Batch(boards, len(boards), pandas_table_parts(boards))
    if any(is_instance(boards, *name) for name in _PANDAS_COLUMNS):
        return Batch(boards, len(boards), pandas_column_parts(boards))
    if is_arrow(boards):
        parts = arrow_parts(boards, name)
        # A DuckDB connection gives one result at a time, and the boards may need it next.
        if name == "givens" and is_instance(boards, "duckdb", "DuckDBPyRelation"):
            parts = preloaded(parts)
        return Batch(boards, len(boards), parts) if is_frame(boards) else Batch(None, 0, parts)
    if hasattr(boards, "__array__") or isinstance(boards, memoryview):
        array = as_array(boards)
        if array.dtype.names:
            raise TypeError(
                f"{name} is an array of records; pass the field that holds the boards, "
                "or convert it with numpy.lib.recfunctions.structured_to_unstructured"
            )
        if array.ndim > 0:
            return Batch(boards, len(array), array_parts(array))
    elif is_instance(boards, "polars", "LazyFrame"):
        raise TypeError(f"{name} is a LazyFrame; collect() it, or check it with map_batches")
    elif not isinstance(boards, (Mapping, Set)):
        try:
            return Batch(boards, 0, iter([iter(boards)]))
        except TypeError:
            if isinstance(boards, Iterable):
                raise
    raise TypeError(
        f"{name} is of type {type(boards).__name__}; "
        "expected a list, an iterator, an array or a column of boards"
    )


def one_board_message(name: str) -> str:
    """The message for one board in place of a batch. The native module uses it too."""
    return (
        f"{name} is one board, but a batch function expects several; put it in a list, "
        "or use the function of the same name outside boardcheck.batch"
    )
