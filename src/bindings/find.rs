//! `find_sudoku`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::input::object::{describe, utf8};
use super::interrupt;
use super::one_board::read_givens;
use super::options::{ABSENT, Keyword, SudokuOptions};
use crate::cancel::{Cancel, Stop};
use crate::parse::{Source, View};
use crate::replies;

/// The length of text, in bytes, from which the GIL is released. Searching that much may take a
/// millisecond, which makes it worth letting other threads run.
const LONG_TEXT: usize = 1 << 16;

/// Return the final answer in free text as a flat string, with '.' for empty, or None.
///
/// The model's reasoning, such as text in <think> tags, is ignored. If the text announces an answer
/// with <answer>, <solution>, \boxed{} or the words "final answer", everything before the last
/// announcement is ignored too. The answer is the last part of the text that looks like a board,
/// even a damaged one. If that part cannot be parsed, the result is None, and never an earlier
/// draft. This function does not raise an exception, whatever the string contains.
///
/// Args:
///     text: Any text, such as a language model's reply. None, NaN and pd.NA give None.
///     box, symbols: As in is_valid_sudoku.
///     givens: The puzzle. A board in the text is skipped if it only repeats this puzzle, or is a
///         different puzzle.
///
/// >>> find_sudoku("So the answer is **1234 3412 2143 43_1**.", box=(2, 2))
/// '12343412214343.1'
#[pyfunction]
#[pyo3(
    signature = (text, *, r#box = ABSENT, symbols = ABSENT, givens = None),
    text_signature = "(text, *, box=(3, 3), symbols=None, givens=None)"
)]
pub fn find_sudoku(
    text: &Bound<PyAny>,
    r#box: Keyword,
    symbols: Keyword,
    givens: Option<&Bound<PyAny>>,
) -> PyResult<Option<String>> {
    let sudoku = SudokuOptions { r#box, symbols, ..SudokuOptions::default() }.rules()?;
    let notation = sudoku.notation();
    let givens = read_givens(givens, notation)?;
    if is_missing(text) {
        return Ok(None);
    }
    let Ok(string) = text.cast::<PyString>() else {
        return Err(PyTypeError::new_err(format!(
            "text is {}; expected a string",
            describe(text)?
        )));
    };
    let bytes = utf8(string)?;
    let find = |stop: Stop| {
        let cells = replies::find_sudoku(&bytes, givens.as_deref(), notation, &Cancel::new(stop));
        cells.map(|cells| notation.write(&cells))
    };
    if bytes.len() < LONG_TEXT { Ok(find(&|| false)) } else { interrupt::detached(text.py(), find) }
}

/// Whether the value is one that dataframes use for a missing reply: `None`, NaN or `pd.NA`.
fn is_missing(text: &Bound<PyAny>) -> bool {
    !text.is_instance_of::<PyString>()
        && match text.view() {
            Ok(View::Number(number)) => number.is_nan(),
            view => matches!(view, Ok(View::Null)),
        }
}
