"""pandas, Polars and Arrow. None of them is imported unless the caller has done so."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any

from .._native import arrow_chunks
from .arrays import Part, array_parts, part, windows


def arrow_parts(boards: Any, name: str) -> Iterator[Part]:
    is_table = hasattr(boards, "columns")
    columns = boards.get_columns() if hasattr(boards, "get_columns") else [boards]
    # Polars would export its Python objects as their addresses.
    has_objects = any(str(getattr(column, "dtype", "")) == "Object" for column in columns)
    if not has_objects and (chunks := arrow_chunks(boards)):
        yield chunks
        return
    if not hasattr(boards, "slice"):
        raise TypeError(f"{name} has an Arrow type that holds no boards; expected text or numbers")
    for rows in windows(len(boards), 1024):
        window = boards[rows]
        if not is_table:
            yield iter(_listed(window))
            continue
        columns = window.get_columns() if hasattr(window, "get_columns") else window.columns
        yield (
            None if all(cell is None or cell != cell for cell in row) else row
            for row in zip(*map(_listed, columns), strict=True)
        )


def _listed(column: Any) -> Iterable[object]:
    listed: list[object] = column.to_list() if hasattr(column, "to_list") else column.to_pylist()
    return listed


def pandas_column_parts(column: Any) -> Iterator[Part]:
    import numpy as np
    import pandas as pd

    if isinstance(column.dtype, np.dtype):
        yield from array_parts(np.asarray(column))
        return
    column = pd.Series(column, copy=False)
    values = column.cat.categories if column.dtype == "category" else column
    # Only what pandas keeps in Arrow is exported without a copy, and pyarrow may be absent.
    is_arrow = isinstance(values.array, pd.arrays.ArrowExtensionArray)
    if is_arrow and (chunks := arrow_chunks(sys.modules["pyarrow"].array(column.array))):
        yield chunks
        return
    for rows in windows(len(column), 4):
        yield part(np.asarray(column.array[rows], dtype=object))


def pandas_table_parts(table: Any) -> Iterator[Part]:
    """Not through Arrow, where pandas would add its index as a column."""
    import numpy as np

    is_numeric = all(dtype.kind in "iuf" for dtype in table.dtypes)
    is_nullable = not all(isinstance(dtype, np.dtype) for dtype in table.dtypes)
    for rows in windows(len(table), table.shape[1] // 4):
        window = table.iloc[rows]
        if is_numeric:
            cells = window.to_numpy(float, na_value=np.nan) if is_nullable else window.to_numpy()
            yield part(cells, np.isnan(cells).all(axis=1) if cells.dtype.kind == "f" else None)
        else:
            yield part(window.to_numpy(object), window.isna().to_numpy().all(axis=1))
