"""The boards in a file, for Python programs."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any

from . import _native
from ._errors import BoardError
from ._source import IN_PYTHON, check_encoding, utf8_chunks
from ._types import Box, Game, Regions, Shape, Symbols, Variant


@dataclass(frozen=True)
class Entry:
    """A board in a file, or something that was meant to be one.

    Attributes:
        line: The number of the line that has the board's first row, from 1.
        text: The text of that line, including any id or rating.
        board: The cells as one flat string, with '.' for empty, or None if there is an error.
        error: Why the board could not be read, or None.
        title: The board's title in the file, or None. == ignores it.
    """

    __module__ = "boardcheck"

    line: int
    text: str
    board: str | None
    error: BoardError | None
    title: str | None = field(default=None, compare=False)


def read_boards(
    source: str | os.PathLike[str] | IO[Any],
    game: Game,
    *,
    column: str | int | None = None,
    box: Box = (3, 3),
    symbols: Symbols | None = None,
    shape: Shape = (3, 3),
    variant: Variant | None = None,
    regions: Regions | None = None,
    title: str | int | None = None,
    encoding: str | None = None,
) -> Iterator[Entry]:
    r"""Yield an Entry for each board in a file, including the boards that are malformed.

    The layout is detected from the content. The file may have one board a line, grids, CSV, JSON
    or FENs, or be a workbook, and it may be gzipped.

    Args:
        source: A path, or an open file, which is left open.
        game: "sudoku", "tic-tac-toe" or "rook".
        column: Which of several boards in a row to read: a header name, a JSON key, or a
            field's number from 0. The default is the leftmost column of boards, unless that holds
            the solutions of a later column.
        box, symbols, shape, variant, regions: As in is_valid_sudoku and valid_tic_tac_toe.
        title: The column or key that holds each board's title, given in the same way as column.
        encoding: The file's encoding, such as "cp1252". UTF-8 needs none, and nor does a file with
            a byte order mark.

    Raises:
        OSError: The file cannot be read.
        BoardError: The file is neither text nor a workbook, exceeds a size limit, lacks the column
            that you named, or declares a variant that you did not ask for.

    >>> import io
    >>> [(e.line, e.board) for e in read_boards(io.StringIO("id,game\n7,x...o...."), "tic-tac-toe")]
    [(2, 'X...O....')]
    """
    check_encoding(encoding)
    if isinstance(source, (str, os.PathLike)):
        os.stat(source)  # a wrong path should fail here, not wherever the entries are used
        chunks = _path_chunks(source, encoding)
    elif hasattr(source, "read"):
        chunks = utf8_chunks(source, encoding, IN_PYTHON)
    else:
        raise TypeError(f"source is of type {type(source).__name__}; expected a path or a file")
    sudoku = (box, variant, regions)
    return _native.file_entries(chunks, game, (column, title), sudoku, shape, symbols)


def _path_chunks(path: str | os.PathLike[str], encoding: str | None) -> Iterator[bytes]:
    with open(path, "rb") as file:
        yield from utf8_chunks(file, encoding, IN_PYTHON)
