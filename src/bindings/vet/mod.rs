//! Checking the boards of a file, for the command line. Python hears only of those that it prints.

mod check;
mod columns;
mod history;
mod peek;
mod results;
mod stretches;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator};

use super::one_board::read_givens;
pub use check::Check;
use columns::Columns;
pub use history::History;
pub use peek::{only_board, side_of_maps};
use results::Stretch;
use stretches::{Stretches, Unwanted};

/// Yields, for one stretch of a file after another, how many boards it has, and their results.
#[pyclass(module = "boardcheck._native")]
pub struct Vetting {
    check: Py<Check>,
    stretches: Stretches,
    history: Option<Py<History>>,
    has_maps: bool,
    report_all: bool,
}

#[pymethods]
impl Vetting {
    /// Unless `report_all`, boards that are fine are only counted.
    #[new]
    fn new(
        check: Py<Check>,
        chunks: Bound<PyIterator>,
        columns: Columns,
        puzzle: Option<&Bound<PyAny>>,
        history: Option<Py<History>>,
        with_solutions: bool,
        report_all: bool,
    ) -> PyResult<Self> {
        let mut request = columns.added_to(check.get().request.clone());
        request.puzzle = read_givens(puzzle, &request.notation)?;
        let has_maps = request.regions.is_some();
        let stretches = Stretches::new(chunks, request, with_solutions);
        Ok(Self { check, stretches, history, has_maps, report_all })
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(
        &mut self,
        py: Python<'py>,
    ) -> PyResult<Option<(usize, Vec<Bound<'py, PyDict>>)>> {
        let Check { check, request } = self.check.get();
        let is_fine: Unwanted = &|cells| check.is_plainly_fine(cells);
        let are_only_counted = !self.report_all && self.history.is_none();
        let (entries, fine) = self.stretches.next(py, are_only_counted.then_some(is_fine))?;
        if entries.is_empty() && fine == 0 {
            return Ok(None);
        }
        let originals = match &self.history {
            Some(history) => history.try_borrow_mut(py)?.originals(py, &entries)?,
            None => Vec::new(),
        };
        let Self { has_maps, report_all, .. } = *self;
        let stretch =
            Stretch { entries, notation: &request.notation, has_maps, report_all, originals };
        Ok(Some((fine + stretch.entries.len(), check.results(py, &stretch)?)))
    }

    /// The names of the columns of boards that were passed over.
    fn unchecked(&self) -> Vec<String> {
        self.stretches.entries.account().columns.clone()
    }

    fn boards_in_comments(&self) -> usize {
        self.stretches.entries.account().boards_in_comments
    }
}
