//! The functions that check one board. Each tries its game's tuned path, then the general path.
//!
//! A call whose only argument is a classic board is usually answered by [`super::input::shortcut`],
//! and does not get here.

use pyo3::prelude::*;

use super::errors;
use super::input::tuned;
use super::one_board::{BOARD, read, read_givens, search};
use super::options::{self, ABSENT, Keyword, SudokuOptions, TicTacToeOptions};
use crate::games::rook::{self, Rooks};

/// Return whether no symbol repeats in a row, a column or a box.
///
/// This does not check whether the puzzle can be solved.
///
/// Args:
///     board: Row strings, rows of cells, one flat string or sequence, or a pasted
///         grid. An empty cell is '.', '0' or '_'.
///     box: The (rows, columns) of one box. Their product is the side of the board,
///         from 4 to 25.
///     symbols: The symbols for filled cells, if they are not 1-9 and then A-P.
///     variant: "diagonal" also forbids repeats on the two long diagonals, and
///         "windoku" also forbids them in the four windows of a 9x9.
///     regions: A jigsaw's map, which replaces the boxes: row strings or one flat
///         string, with a letter or digit that names the region of each cell.
///
/// Raises:
///     BoardError: The board has the wrong size, or something in it is not a cell.
///
/// >>> is_valid_sudoku(["12..", "34..", "....", "...1"], box=(2, 2))
/// True
/// >>> is_valid_sudoku("55" + "." * 79)
/// False
#[pyfunction]
#[pyo3(
    signature = (board, *, r#box = ABSENT, symbols = ABSENT, variant = ABSENT, regions = ABSENT),
    text_signature = "(board, *, box=(3, 3), symbols=None, variant=None, regions=None)"
)]
pub fn is_valid_sudoku(
    board: &Bound<PyAny>,
    r#box: Keyword,
    symbols: Keyword,
    variant: Keyword,
    regions: Keyword,
) -> PyResult<bool> {
    let options = SudokuOptions { r#box, symbols, variant, regions };
    if options.are_defaults()
        && let Some(valid) = tuned::sudoku::<false>(board)
    {
        return Ok(valid);
    }
    let sudoku = match options.ordinary_rules() {
        Some(sudoku) => sudoku,
        None => &options.rules()?,
    };
    Ok(sudoku.is_valid(&read(board, BOARD, sudoku.notation())?))
}

/// Return whether a sudoku is full, breaks no rule, and keeps its givens.
///
/// Args:
///     board, box, symbols, variant, regions: As in is_valid_sudoku.
///     givens: The original puzzle, as a board. Its filled cells must be unchanged.
///
/// Raises:
///     BoardError: The board or the givens are malformed.
///
/// >>> is_solved_sudoku("1234341221434321", box=(2, 2))
/// True
/// >>> is_solved_sudoku("1234341221434321", givens="2" + "." * 15, box=(2, 2))
/// False
#[pyfunction]
#[pyo3(
    signature = (board, *, givens = None, r#box = ABSENT, symbols = ABSENT, variant = ABSENT, regions = ABSENT),
    text_signature = "(board, *, givens=None, box=(3, 3), symbols=None, variant=None, regions=None)"
)]
pub fn is_solved_sudoku(
    board: &Bound<PyAny>,
    givens: Option<&Bound<PyAny>>,
    r#box: Keyword,
    symbols: Keyword,
    variant: Keyword,
    regions: Keyword,
) -> PyResult<bool> {
    let options = SudokuOptions { r#box, symbols, variant, regions };
    if options.are_defaults()
        && let Some(solved) = match givens {
            Some(givens) => tuned::sudoku_with_givens(board, givens),
            None => tuned::sudoku::<true>(board),
        }
    {
        return Ok(solved);
    }
    let sudoku = options.rules()?;
    let givens = read_givens(givens, sudoku.notation())?;
    Ok(sudoku.is_solved(&read(board, BOARD, sudoku.notation())?, givens.as_deref()))
}

/// Return whether the position can occur in a real game.
///
/// The players take turns, and the game ends as soon as a line is completed.
///
/// Args:
///     board: Row strings, rows of cells, one flat string or sequence, or a pasted
///         grid. The marks are X and O; an empty cell is ' ', '.', '_' or '-'.
///     shape: (rows, columns) or (layers, rows, columns), 4,096 cells at most.
///     k: How many marks in a row make a line. Required unless the shape is 3x3.
///     first: Who moves first, "X" or "O".
///     rules: "standard", "misere" (completing a line loses) or "wild" (either player
///         may place either mark).
///     gravity: Whether a mark falls to the lowest free cell of its column. Connect
///         Four is shape=(6, 7), k=4, gravity=True.
///     symbols: The values for X, for O and for an empty cell, such as (1, -1, 0) or
///         "xob". Required if the cells are numbers.
///
/// Raises:
///     BoardError: The board has the wrong size, or something in it is not a cell.
///
/// >>> valid_tic_tac_toe(["XOX", "O O", "XOX"])
/// True
/// >>> valid_tic_tac_toe(["OXXX", "XXXO", "O.OO"], shape=(3, 4), k=3)
/// False
#[pyfunction]
#[pyo3(
    signature = (board, *, shape = ABSENT, k = ABSENT, first = ABSENT, rules = ABSENT, gravity = ABSENT, symbols = ABSENT),
    text_signature = "(board, *, shape=(3, 3), k=None, first='X', rules='standard', gravity=False, symbols=None)"
)]
pub fn valid_tic_tac_toe(
    board: &Bound<PyAny>,
    shape: Keyword,
    k: Keyword,
    first: Keyword,
    rules: Keyword,
    gravity: Keyword,
    symbols: Keyword,
) -> PyResult<bool> {
    let options = TicTacToeOptions { shape, k, first, rules, gravity, symbols };
    if options.are_classic()
        && let Some(valid) = match options::symbols(symbols)? {
            Some(symbols) => tuned::tic_tac_toe_in(board, symbols),
            None => tuned::tic_tac_toe(board),
        }
    {
        return Ok(valid);
    }
    let game = options.rules()?;
    let cells = read(board, BOARD, game.notation())?;
    match game.has_gravity() {
        true => search(board.py(), |stop| game.try_is_reachable(&cells, stop)),
        false => Ok(game.is_reachable(&cells)),
    }
}

/// Return how many black pawns the white rook can capture in one move.
///
/// Any other piece blocks the rook. Pins, checks and the side to move are ignored.
///
/// Args:
///     board: Row strings from rank 8 down, rows of cells, one flat string, a pasted
///         grid, a FEN or EPD string, or an object with board_fen(), like chess.Board.
///     rook: A square such as "d4" selects the rook on it, of either colour.
///         "white" or "black" counts the pawns that any rook of that colour can take.
///
/// Raises:
///     BoardError: The board is malformed, or does not have the requested rook.
///
/// >>> num_rook_captures("8/3p4/8/p2R1Bp1/8/8/8/8")
/// 2
#[pyfunction]
#[pyo3(signature = (board, *, rook = ABSENT), text_signature = "(board, *, rook=None)")]
pub fn num_rook_captures(board: &Bound<PyAny>, rook: Keyword) -> PyResult<u8> {
    let rooks = if rook.is_absent() { Rooks::OnlyWhite } else { options::rooks(rook)? };
    if let Some(count) = tuned::rook(board, rooks) {
        return Ok(count);
    }
    let count = rooks.count(&read(board, BOARD, &rook::NOTATION)?);
    count.map_err(|fault| errors::raise(board.py(), fault, BOARD, &rook::NOTATION))
}
