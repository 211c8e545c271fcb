"""Boards drawn in SVG.

Several pictures may share a page, so none has an id or a style sheet. Each has an opaque
background for dark themes. Whatever a picture shows by colour, it also shows by shape.
"""

from .chess import rook
from .sudoku import sudoku
from .tic_tac_toe import tic_tac_toe

__all__ = ["rook", "sudoku", "tic_tac_toe"]
