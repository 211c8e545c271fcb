"""Batches of answers, whose entries may be any text, and the batches of their puzzles."""

from typing import Any

from .._errors import BoardError
from .._words import counted
from . import Batch, batch_of
from .arrays import as_array, is_instance


def givens_of(givens: Any, boards: Any) -> Batch | str:
    """Prepare the givens. One str serves every answer, and a batch is paired by position."""
    if _has_index(boards) and _has_index(givens) and not boards.index.equals(givens.index):
        raise ValueError(
            "givens and boards have different indexes, so an answer could be paired with the wrong "
            "puzzle; pass givens.reindex(boards.index) to pair them by label, "
            "or givens.to_numpy() to pair them by position"
        )
    return givens if isinstance(givens, str) else batch_of(givens, "givens")


def givens_for(boards: Any, givens: Any, side: int) -> tuple[Batch | str | None, bool]:
    """Prepare optional givens, and say whether the boards are answers that may hold any text."""
    if givens is None:
        return None, False
    puzzles, are_answers = givens_of(givens, boards), shape_of_numbers(boards) is None
    if are_answers:
        expect_width_of_answers(boards, side)
    return puzzles, are_answers


def _has_index(batch: object) -> bool:
    return is_instance(batch, "pandas", "Series") or is_instance(batch, "pandas", "DataFrame")


def shape_of_numbers(boards: Any) -> tuple[int, ...] | None:
    """The shape of an array, a column or a table of numbers, and None for anything else."""
    if is_instance(boards, "pandas", "DataFrame"):
        is_numeric = all(dtype.kind in "biuf" for dtype in boards.dtypes)
    elif is_instance(boards, "pandas", "Series"):
        # pandas keeps a column of nothing but missing answers as floats.
        is_numeric = boards.dtype.kind in "biuf" and boards.notna().any()
    elif is_instance(boards, "polars", "DataFrame"):
        is_numeric = all(dtype.is_numeric() for dtype in boards.dtypes)
    elif is_instance(boards, "polars", "Series"):
        is_numeric = boards.dtype.is_numeric()
    elif (
        hasattr(boards, "__array__")
        and not hasattr(boards, "to_pylist")
        and hasattr(boards, "ndim")
    ):
        kind = getattr(getattr(boards, "dtype", None), "kind", None) or as_array(boards).dtype.kind
        is_numeric = kind in "biuf"
    else:
        return None
    return tuple(boards.shape) if is_numeric else None


def expect_shape_of_answers(boards: Any, side: int) -> None:
    """Raise for numbers in the wrong shape. That is the caller's mistake, not a wrong answer."""
    shape = shape_of_numbers(boards)
    if shape and shape[0] > 0 and shape[1:] not in ((side * side,), (side, side)):
        raise BoardError(
            f"boards holds numbers in the shape {shape}; "
            f"expected (n, {side**2}) or (n, {side}, {side}). If the answers are one-hot, take "
            "argmax(-1) + 1. If they come from a CSV file, read them as text",
            "shape",
            index=0,
        )
    expect_width_of_answers(boards, side)


def expect_width_of_answers(boards: Any, side: int) -> None:
    """Raise unless a table has one column for each row or each cell, or one column of boards.

    A 2-D NumPy array must have one of the first two widths.
    """
    if is_instance(boards, "numpy", "ndarray"):
        width, fitting = boards.shape[1] if boards.ndim == 2 else side, [side, side * side]
    else:
        is_table = hasattr(type(boards), "columns") or is_instance(
            boards, "pyarrow", "RecordBatchReader"
        )
        names = getattr(boards, "columns", None) if is_table else [None]
        width, fitting = len(boards.schema if names is None else names), [1, side, side * side]
    if width not in fitting:
        raise BoardError(
            f"boards has {counted(width, 'column')}, which does not fit a {side}x{side} board; "
            "pass the column that holds the answers",
            "shape",
            index=0,
        )
