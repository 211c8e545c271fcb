//! What the command must learn from a file before it can check any board.

use pyo3::prelude::*;
use pyo3::types::PyIterator;

use super::columns::Columns;
use crate::bindings::errors::board_error;
use crate::bindings::files::{Chunks, Entries, next_entry, refused};
use crate::bindings::rules::SudokuRules;
use crate::board::fault::Origin;
use crate::board::shape::{MAX_SIDE, MIN_SIDE};
use crate::files::{self, Request};
use crate::games::sudoku::jigsaw::JigsawMap;
use crate::games::sudoku::{CLASSIC_NOTATION, Sudoku};

/// The board in the file of `--puzzle`, as a flat string. Raises `BoardError` unless there is
/// exactly one.
#[pyfunction]
pub fn only_board(chunks: Bound<PyIterator>, rules: &SudokuRules) -> PyResult<String> {
    let (py, notation) = (chunks.py(), rules.0.notation());
    let mut entries = Entries::new(Chunks::new(chunks), rules.request());
    let mut next = || {
        next_entry(py, &mut entries).map_err(|refusal| refused(py, refusal, Origin::Shell("file")))
    };
    let message = match (next()?, next()?) {
        (None, _) => "the file has no sudoku; --puzzle needs exactly one".into(),
        (Some(first), Some(second)) => format!(
            "the file has a board at line {} and another at line {}; --puzzle needs exactly one",
            first.line, second.line
        ),
        (Some(only), None) => match only.board {
            Ok(cells) => return Ok(notation.write(&cells)),
            Err(fault) => {
                format!("{} (line {})", fault.message(Origin::Shell("puzzle"), notation), only.line)
            }
        },
    };
    Err(board_error(py, &message, "layout", &[], None))
}

/// The commonest side in the column of maps, given the start of a file.
///
/// A table is found by its boards, whose size is not known yet. So each size is tried in turn.
#[pyfunction]
pub fn side_of_maps(py: Python, start: &[u8], columns: Columns) -> PyResult<Option<usize>> {
    /// Enough to outvote a few maps of another size.
    const MOST_ROWS: usize = 100;
    let mut request = columns.added_to(Request::new(CLASSIC_NOTATION));
    for side in [9].into_iter().chain(MIN_SIDE..=MAX_SIDE) {
        py.check_signals()?;
        request.notation = Sudoku::new(1, side, None)?.notation().clone();
        let entries = files::Entries::new(start, request.clone()).flatten().take(MOST_ROWS);
        let maps = entries.filter_map(|entry| JigsawMap::parse(entry.regions?.as_bytes()).ok());
        let sides: Vec<_> = maps.map(|map| map.side()).collect();
        let count = |side: &&usize| sides.iter().filter(|other| other == side).count();
        if let Some(&commonest) = sides.iter().rev().max_by_key(count) {
            return Ok(Some(commonest));
        }
    }
    Ok(None)
}
