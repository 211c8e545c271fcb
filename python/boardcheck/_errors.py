"""The exception for a malformed board."""

from ._types import ErrorCode


class BoardError(ValueError):
    """Something inside a board is wrong, so that no rule can be checked.

    Attributes:
        code: "shape", "cell", "rook", "null" (a missing board in a batch), "layout" (a file) or
            "puzzle" (givens that no answer can be scored against).
        position: The indices, from 0, of the bad cell or row; () for the whole board.
        index: The board's place in a batch, from 0; otherwise None.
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
