"""pandas columns and tables. pandas is imported only if the caller has done so."""

import sys
from collections.abc import Iterator
from typing import Any

from .arrays import Part, array_parts, part, windows
from .arrow import arrow_parts


def pandas_column_parts(column: Any) -> Iterator[Part]:
    import numpy as np
    import pandas as pd

    if isinstance(column.dtype, np.dtype):
        yield from array_parts(np.asarray(column))
        return
    column = pd.Series(column, copy=False)
    values = column.cat.categories if column.dtype == "category" else column
    # Only what pandas keeps in Arrow is exported without a copy, and pyarrow may be absent.
    if isinstance(values.array, pd.arrays.ArrowExtensionArray):
        yield from arrow_parts(sys.modules["pyarrow"].array(column.array), "boards")
        return
    for rows in windows(len(column), 4):
        yield part(np.asarray(column.array[rows], dtype=object))


def pandas_table_parts(table: Any) -> Iterator[Part]:
    """This avoids Arrow, because pandas would export its index as one more column."""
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
