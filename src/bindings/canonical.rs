//! `canonical_sudoku`, and the Rust side of `batch.canonical_sudoku`.

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};

use super::batch_loop::{Array, BatchOptions, answer_in_stretches, masked};
use super::input::feed::Batch;
use super::one_board::{BOARD, read};
use super::options::{ABSENT, Keyword, SudokuOptions};
use super::rules::SudokuRules;
use crate::check::Answer;
use crate::games::sudoku::Canonical;

/// Return a sudoku's canonical (minlex) form, a flat string that all its disguises share.
///
/// A disguise is the same sudoku after any mix of these changes: relabelling the symbols,
/// reordering the bands, the stacks, or the rows and columns within them, and transposing the board
/// if its boxes are square. The canonical form is the disguise that sorts first, written with "."
/// and 1 to 9 whatever the symbols are. Forms never change between versions, so they can be stored.
///
/// Args:
///     board, symbols: As in is_valid_sudoku. The board need not be valid.
///     box: (2, 2), (2, 3), (3, 2), (2, 4), (4, 2) or (3, 3).
///
/// Raises:
///     BoardError: The board is malformed.
///     ValueError: The box has any other shape.
///
/// >>> canonical_sudoku(["4...", "....", "...4", ".3.."], box=(2, 2))
/// '.......1..2..1..'
#[pyfunction]
#[pyo3(
    signature = (board, *, r#box = ABSENT, symbols = ABSENT),
    text_signature = "(board, *, box=(3, 3), symbols=None)"
)]
pub fn canonical_sudoku(
    board: &Bound<PyAny>,
    r#box: Keyword,
    symbols: Keyword,
) -> PyResult<String> {
    let sudoku = SudokuOptions { r#box, symbols, ..SudokuOptions::default() }.rules()?;
    let canonical = Canonical::new(&sudoku)?;
    Ok(canonical.written_form(&read(board, BOARD, sudoku.notation())?))
}

#[pyfunction]
pub fn batch_canonical_sudoku<'py>(
    boards: Batch<'py>,
    rules: &SudokuRules,
    errors: Keyword,
    threads: Keyword,
) -> Array<'py> {
    let (py, canonical) = (boards.argument.py(), Canonical::new(&rules.0)?);
    let (options, width) = (BatchOptions::new(errors, threads)?, rules.0.notation().shape.cells());
    // NumPy's fixed-width strings have four bytes for each character, and are padded with zeros.
    let (buffer, mut stretch) = (PyByteArray::new(py, &[]), Vec::new());
    let finished = answer_in_stretches(&canonical, [boards], options, |_, forms| {
        stretch.clear();
        stretch.resize(forms.len() * width, [0; 4]);
        for (string, form) in stretch.chunks_mut(width).zip(forms) {
            for (character, byte) in string.iter_mut().zip(form.bytes()) {
                *character = u32::from(byte).to_ne_bytes();
            }
        }
        buffer.call_method1("extend", (PyBytes::new(py, stretch.as_flattened()),)).map(drop)
    })?;
    let array = py.import("numpy")?.call_method1("frombuffer", (buffer, format!("U{width}")))?;
    masked(array, finished.mask, String::MASKED)
}
