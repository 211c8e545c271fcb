//! Converts the games' findings to dictionaries of named facts, from which Python builds its
//! reports.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use super::dataclass::Dataclass;
use super::options::SudokuOptions;
use crate::board::shape::Shape;
use crate::check::BatchCheck;
use crate::games::rook::{self, Reach, Square};
use crate::games::sudoku::{self, Sudoku, Uniqueness};
use crate::games::tic_tac_toe::{self, Mark};
use crate::words::{self, Worded};

/// The facts for one report. The keys are the fields of the report's class, including the private
/// ones.
pub type Facts<'py> = PyResult<Bound<'py, PyDict>>;

type Tuple<'py> = PyResult<Bound<'py, PyTuple>>;

/// A check whose findings become a report.
pub trait Describe<const N: usize>: BatchCheck<N> {
    fn describe<'py>(
        &self,
        py: Python<'py>,
        boards: [&[u8]; N],
        found: &Self::Answer,
    ) -> Facts<'py>;
}

/// A dictionary of these names and values.
macro_rules! named {
    ($py:expr, { $($name:literal: $value:expr),* $(,)? }) => {{
        let facts = pyo3::types::PyDict::new($py);
        $(facts.set_item(pyo3::intern!($py, $name), $value)?;)*
        facts
    }};
}
pub(super) use named;

impl<const N: usize> Describe<N> for sudoku::Explain {
    fn describe<'py>(
        &self,
        py: Python<'py>,
        boards: [&[u8]; N],
        found: &sudoku::Findings,
    ) -> Facts<'py> {
        let (notation, cells, givens) = (self.sudoku.notation(), boards[0], boards.get(1).copied());
        let worded =
            words::sudoku::violations(&self.sudoku, cells, givens.unwrap_or_default(), found);
        let solutions = found.uniqueness.iter().flat_map(Uniqueness::solutions);
        let solutions = solutions.map(|solution| PyTuple::new(py, notation.write_rows(solution)));
        let facts = named!(py, {
            "valid": found.is_valid(),
            "solved": found.is_solved(),
            "violations": violations(py, &worded, notation.shape)?,
            "solutions": PyTuple::new(py, solutions.collect::<PyResult<Vec<_>>>()?)?,
            "_board": notation.write(cells),
            "_givens": givens.map(|givens| notation.write(givens)),
        });
        with_sudoku_rules(facts, &self.sudoku)
    }
}

/// Adds `_box` to the facts, and also `_options` if the sudoku has a variant or jigsaw regions.
/// These are plain values, so they can be pickled. Python rebuilds `SudokuRules` from them to draw
/// the board.
pub fn with_sudoku_rules<'py>(facts: Bound<'py, PyDict>, sudoku: &Sudoku) -> Facts<'py> {
    let py = facts.py();
    facts
        .set_item(intern!(py, "_box"), sudoku.box_shape().unwrap_or(SudokuOptions::DEFAULT_BOX))?;
    let variant = sudoku.variant().map(|variant| ("variant", variant.name().to_owned()));
    let regions = sudoku.map().map(|map| ("regions", map.to_string()));
    let options: Vec<_> = variant.into_iter().chain(regions).collect();
    if !options.is_empty() {
        facts.set_item(intern!(py, "_options"), PyTuple::new(py, options)?)?;
    }
    Ok(facts)
}

impl Describe<1> for tic_tac_toe::Explain {
    fn describe<'py>(
        &self,
        py: Python<'py>,
        [cells]: [&[u8]; 1],
        found: &tic_tac_toe::Findings,
    ) -> Facts<'py> {
        let (notation, shape) = (self.notation(), self.notation().shape);
        let lines = found.lines.iter().map(|line| positions(py, line, shape));
        let worded = words::tic_tac_toe::violations(&self.0, cells, found);
        Ok(named!(py, {
            "valid": found.violations.is_empty(),
            "violations": violations(py, &worded, shape)?,
            "winner": found.standing.winner().map(Mark::name),
            "to_move": found.standing.to_move().map(Mark::name),
            "_board": notation.write(cells),
            "_shape": PyTuple::new(py, shape.axes())?,
            "_lines": PyTuple::new(py, lines.collect::<PyResult<Vec<_>>>()?)?,
        }))
    }
}

impl Describe<1> for rook::Explain {
    fn describe<'py>(&self, py: Python<'py>, [cells]: [&[u8]; 1], reach: &Reach) -> Facts<'py> {
        let names = |squares: &[Square]| {
            let mut names: Vec<_> = squares.iter().map(Square::to_string).collect();
            names.sort_unstable();
            PyTuple::new(py, names)
        };
        let rays = reach.rays.iter().map(|(rook, end)| (rook.to_string(), end.to_string()));
        Ok(named!(py, {
            "count": reach.captures.len(),
            "rooks": names(&reach.rooks)?,
            "captures": names(&reach.captures)?,
            "blockers": names(&reach.blockers)?,
            "_board": rook::NOTATION.write(cells),
            "_rays": PyTuple::new(py, rays)?,
        }))
    }
}

/// A tuple of `Violation` objects.
pub fn violations<'py>(py: Python<'py>, worded: &[Worded], shape: Shape) -> Tuple<'py> {
    static VIOLATION: Dataclass = Dataclass::new("boardcheck._reports", "Violation");
    let object = |(violation, message): &Worded| {
        let (object, fields) = VIOLATION.blank(py)?;
        fields.set_item(intern!(py, "rule"), violation.rule.name())?;
        fields.set_item(intern!(py, "cells"), positions(py, &violation.cells, shape)?)?;
        fields.set_item(intern!(py, "message"), message)?;
        Ok(object)
    };
    PyTuple::new(py, worded.iter().map(object).collect::<PyResult<Vec<_>>>()?)
}

/// Converts flat cell indices to a tuple of positions, such as `((0, 2), (4, 7))`.
pub fn positions<'py>(py: Python<'py>, cells: &[usize], shape: Shape) -> Tuple<'py> {
    match *shape.axes() {
        [_, columns] => PyTuple::new(py, cells.iter().map(|cell| (cell / columns, cell % columns))),
        _ => {
            let positions = cells.iter().map(|&cell| PyTuple::new(py, shape.position(cell)));
            PyTuple::new(py, positions.collect::<PyResult<Vec<_>>>()?)
        }
    }
}
