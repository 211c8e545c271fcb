"""The exception for a malformed board."""

from ._types import ErrorCode


class BoardError(ValueError):
    """A board is malformed, so its rules cannot be checked.

    Attributes:
        code: The kind of error. It is "shape" (the wrong number of rows or cells), "cell" (an
            unknown symbol), "rook" (the rook is missing or ambiguous), "null" (a missing board in a
            batch), "layout" (a file that cannot be read as boards) or "puzzle" (givens that no
            answer can be scored against).
        position: The indices, from 0, of the bad cell or row, or () for the whole board.
        index: The board's index in a batch, from 0, or None if it is not in a batch.
    """

    __module__ = "boardcheck"

    def __init__(
        self,
        message: str,
        code: ErrorCode = "shape",
        position: tuple[int, ...] = (),
        index: int | None = None,
    ) -> None:
        super().__init__(message)
        self.code: ErrorCode = code
        self.position = position
        self.index = index
