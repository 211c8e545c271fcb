//! What the command found out about one board, for Python to print.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;

use super::findings::{Describe, Facts, violations};
use super::score;
use crate::games::sudoku;
use crate::vet::{self, Findings};
use crate::words;

/// The outcome for one board. Each attribute is converted to a Python value only when it is read,
/// since most output formats need only a few of them.
#[pyclass(frozen, module = "boardcheck._native")]
pub struct Outcome {
    outcome: vet::Outcome,
    facts: PyOnceLock<Py<PyDict>>,
}

impl From<vet::Outcome> for Outcome {
    fn from(outcome: vet::Outcome) -> Self {
        Self { outcome, facts: PyOnceLock::new() }
    }
}

#[pymethods]
impl Outcome {
    #[getter]
    fn line(&self) -> usize {
        self.outcome.entry.line
    }

    #[getter]
    fn title(&self) -> Option<&str> {
        self.outcome.entry.title.as_deref()
    }

    #[getter]
    fn verdict(&self) -> &'static str {
        self.outcome.verdict.name()
    }

    /// The fields of the board's report, or `None` if the board has an error instead.
    #[getter]
    fn facts(&self, py: Python) -> PyResult<Option<&Py<PyDict>>> {
        let Ok(findings) = &self.outcome.findings else { return Ok(None) };
        let describe = || facts(py, &self.outcome, findings).map(Bound::unbind);
        self.facts.get_or_try_init(py, describe).map(Some)
    }

    /// The code and the message of the board's error, if it has one.
    #[getter]
    fn error(&self) -> Option<(&str, &str)> {
        self.outcome.findings.as_ref().err().map(|it| (it.code, &*it.message))
    }

    /// Remarks that may explain the findings.
    #[getter]
    fn hints(&self) -> &[String] {
        &self.outcome.hints
    }

    /// The board as a flat string, if one was read.
    #[getter]
    fn board(&self) -> Option<String> {
        let cells = self.outcome.entry.board.as_ref().ok()?;
        Some(self.outcome.job.notation().write(cells))
    }

    /// The board as a string with slashes between its rows, if one was read.
    #[getter]
    fn board_with_slashes(&self) -> Option<String> {
        let (flat, width) = (self.board()?, self.outcome.job.notation().shape.width());
        let rows: Vec<_> = (0..flat.len()).step_by(width).map(|at| &flat[at..at + width]).collect();
        Some(rows.join("/"))
    }

    /// The rows of each solution that a search found.
    #[getter]
    fn solutions(&self) -> Vec<Vec<String>> {
        let vet::Outcome { findings, job, .. } = &self.outcome;
        let found = findings.iter().filter_map(Findings::uniqueness).flat_map(|it| it.solutions());
        found.map(|cells| job.notation().write_rows(cells)).collect()
    }

    /// The fields of a `SudokuReport` on the file's solution, if that is wrong or unfinished.
    fn facts_of_a_faulty_solution<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<Option<Bound<'py, PyDict>>> {
        let outcome = &self.outcome;
        let (Some(sudoku), Ok(puzzle)) = (outcome.job.sudoku(), &outcome.entry.board) else {
            return Ok(None);
        };
        let Some(solution) = outcome.faulty_solution() else { return Ok(None) };
        let check = sudoku::Explain { sudoku: sudoku.clone(), unique: None };
        check.describe(py, [solution, puzzle], &sudoku.explain(solution, Some(puzzle))).map(Some)
    }
}

fn facts<'py>(py: Python<'py>, outcome: &vet::Outcome, findings: &Findings) -> Facts<'py> {
    let (entry, notation) = (&outcome.entry, outcome.job.notation());
    let (cells, givens) = (entry.cells(), entry.cells_of_givens());
    let facts = match (&*outcome.job, findings) {
        (vet::Job::Sudoku(job), Findings::Sudoku(found)) if givens.is_empty() => {
            job.describe(py, [cells], found)
        }
        (vet::Job::Sudoku(job), Findings::Sudoku(found)) => {
            job.describe(py, [cells, givens], found)
        }
        (vet::Job::Audit(job), Findings::Audit(found)) => job.describe(py, [cells], found),
        (vet::Job::Score(job), Findings::Score(found)) => {
            let why = entry
                .board
                .as_ref()
                .err()
                .map(|it| it.without_cure(words::sudoku::ANSWER, notation));
            score::facts(py, job, [cells, givens], found, why)
        }
        (vet::Job::TicTacToe(job), Findings::TicTacToe(found)) => job.describe(py, [cells], found),
        (vet::Job::Rook(job), Findings::Rook(found)) => job.describe(py, [cells], found),
        _ => unreachable!("each job has findings of its own kind"),
    }?;
    if !outcome.more_violations.is_empty() {
        let more = violations(py, &outcome.more_violations, notation.shape)?;
        facts.set_item("violations", facts.as_any().get_item("violations")?.add(more)?)?;
        if facts.contains("valid")? {
            facts.set_item("valid", false)?;
        }
    }
    Ok(facts)
}
