//! The Rust side of the `boardcheck` command. Only the boards that will be printed are passed to
//! Python.

use std::sync::Arc;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyIterator;

use super::errors::board_error;
use super::explain::uniqueness_limits;
use super::files::{Chunks, Entries, refused};
use super::findings::{Facts, named};
use super::options::{self, Keyword};
use super::outcome::Outcome;
use super::rules::{RookRules, SudokuRules, TicTacToeRules};
use super::{interrupt, one_board};
use crate::board::fault::Origin;
use crate::cancel::Stop;
use crate::files::{Column, Fate, Refusal, Request};
use crate::games::sudoku::{self, Scorer, audit::Audit};
use crate::games::{rook, tic_tac_toe};
use crate::vet::{self, Duplicates, Reader, Settings};

/// A job with its rules, and the request that tells the file reader what to look for. Both are
/// built before any file is opened.
#[pyclass(frozen, module = "boardcheck._native")]
pub struct Job(Arc<vet::Job>, Request);

#[pymethods]
impl Job {
    #[staticmethod]
    fn explain_sudoku(rules: &SudokuRules, unique: Keyword, timeout: Keyword) -> PyResult<Self> {
        let check = sudoku::Explain {
            sudoku: rules.0.clone(),
            unique: uniqueness_limits(unique, timeout)?,
        };
        Ok(Self(vet::Job::Sudoku(check).into(), rules.request()))
    }

    #[staticmethod]
    fn score_sudoku(rules: &SudokuRules, timeout: Keyword) -> PyResult<Self> {
        let scorer = Scorer::new(rules.0.clone(), options::timeout(timeout)?);
        Ok(Self(
            vet::Job::Score(scorer).into(),
            Request { expects_answers: true, ..rules.request() },
        ))
    }

    #[staticmethod]
    fn audit_sudoku(rules: &SudokuRules, timeout: Keyword) -> PyResult<Self> {
        let audit = Audit { sudoku: rules.0.clone(), timeout: options::timeout(timeout)? };
        Ok(Self(vet::Job::Audit(audit).into(), rules.request()))
    }

    #[staticmethod]
    fn explain_tic_tac_toe(rules: &TicTacToeRules) -> Self {
        let job = vet::Job::TicTacToe(tic_tac_toe::Explain(rules.0.clone()));
        Self(job.into(), Request::new(rules.0.notation().clone()))
    }

    #[staticmethod]
    fn explain_rook(rules: &RookRules) -> Self {
        Self(vet::Job::Rook(rook::Explain(rules.0)).into(), Request::new(rook::NOTATION))
    }

    /// Reads the one board in the file given to `--puzzle`, and returns it as a flat string.
    fn only_board(&self, chunks: Bound<PyIterator>) -> PyResult<String> {
        let (py, request) = (chunks.py(), Request { expects_answers: false, ..self.1.clone() });
        let mut reader = Reader::new(Entries::new(Chunks::new(chunks), request));
        let portion = read(py, |stop| reader.next(|_| false, stop))?;
        let cells = vet::only_board(&portion.entries, &self.1);
        Ok(self.1.notation.write(&cells.map_err(|why| board_error(py, &why, "layout", &[], None))?))
    }

    fn side_of_maps(
        &self,
        py: Python,
        start: &[u8],
        options: FileOptions,
    ) -> PyResult<Option<usize>> {
        let request = options.added_to(Request { expects_answers: false, ..self.1.clone() });
        interrupt::detached(py, |stop| vet::side_of_maps(start, &request, stop))
    }
}

/// The command's options that affect how a file is read.
#[derive(FromPyObject)]
pub struct FileOptions {
    #[pyo3(from_py_with = optional_column)]
    column: Option<Column>,
    #[pyo3(from_py_with = optional_column)]
    givens: Option<Column>,
    #[pyo3(from_py_with = optional_column)]
    maps: Option<Column>,
    #[pyo3(from_py_with = optional_column)]
    title: Option<Column>,
    with_solutions: bool,
    verbose: bool,
    #[pyo3(from_py_with = optional_timeout)]
    timeout: Option<Duration>,
}

fn optional_column(value: &Bound<PyAny>) -> PyResult<Option<Column>> {
    options::column("column", value.extract()?)
}

fn optional_timeout(value: &Bound<PyAny>) -> PyResult<Option<Duration>> {
    options::timeout(value.into())
}

impl FileOptions {
    fn added_to(self, request: Request) -> Request {
        let Self { column, givens, maps: regions, title, with_solutions, .. } = self;
        Request { column, givens, regions, title, wants_solutions: with_solutions, ..request }
    }
}

/// Runs `work`, which reads from a file, with the GIL released. A refusal becomes an exception.
fn read<T: Send>(py: Python, work: impl FnOnce(Stop) -> Result<T, Refusal> + Send) -> PyResult<T> {
    interrupt::detached(py, work)?.map_err(|refusal| refused(py, refusal, Origin::Shell("file")))
}

/// What `--duplicates` remembers from one file to the next.
#[pyclass(module = "boardcheck._native")]
pub struct History(Duplicates, Request);

#[pymethods]
impl History {
    #[new]
    fn new(rules: &SudokuRules) -> PyResult<Self> {
        Ok(Self(Duplicates::new(&rules.0)?, rules.request()))
    }

    /// Records that the boards which follow come from the file with this name.
    fn begin(&mut self, name: String) {
        self.0.begin_file(name);
    }

    /// Adds the boards in an archive file to the history, and returns the fields of its
    /// `ArchiveCounts`.
    fn remember(
        &mut self,
        job: &Job,
        chunks: Bound<PyIterator>,
        options: FileOptions,
    ) -> PyResult<(usize, usize, Vec<usize>)> {
        let request = options.added_to(self.1.clone());
        let only_puzzles = job.0.expects_puzzles(&request) || request.givens.is_some();
        let request = Request {
            column: None,
            givens: None,
            is_title_optional: true,
            wants_solutions: false,
            wants_every_column: true,
            ..request
        };
        let (py, mut reader) =
            (chunks.py(), Reader::new(Entries::new(Chunks::new(chunks), request)));
        let counts = read(py, |stop| self.0.remember_archive(&mut reader, only_puzzles, stop))?;
        Ok((counts.read, counts.malformed, counts.malformed_lines))
    }
}

#[pyclass(module = "boardcheck._native")]
pub struct Vetting(vet::Vetting<Chunks>);

#[pymethods]
impl Vetting {
    #[new]
    fn new(
        job: &Job,
        chunks: Bound<PyIterator>,
        options: FileOptions,
        puzzle: Option<&Bound<PyAny>>,
        reports_all: bool,
    ) -> PyResult<Self> {
        let settings = Settings { reports_all, timeout: options.timeout };
        let (is_verbose, puzzle) =
            (options.verbose, one_board::read_givens(puzzle, &job.1.notation)?);
        let mut entries = Entries::new(
            Chunks::new(chunks),
            Request { puzzle, ..options.added_to(job.1.clone()) },
        );
        if is_verbose {
            entries.account_for_every_line();
        }
        Ok(Self(vet::Vetting::new(job.0.clone(), entries, settings)))
    }

    /// Checks the next portion of the file. Returns how many boards it had, which is 0 at the end
    /// of the file, and the outcomes to print.
    fn next(
        &mut self,
        py: Python,
        history: Option<&mut History>,
    ) -> PyResult<(usize, Vec<Outcome>)> {
        let (boards, outcomes) = read(py, |stop| self.0.next(history.map(|it| &mut it.0), stop))?;
        Ok((boards, outcomes.into_iter().map(Outcome::from).collect()))
    }

    /// Describes what the reader skipped, such as lines, sheets and columns, with its other notes
    /// on the file.
    fn account<'py>(&self, py: Python<'py>) -> Facts<'py> {
        let account = self.0.account();
        let runs = account.runs.iter().filter(|run| run.fate == Fate::PassedOver);
        let runs = runs.map(|run| (&run.sheet, run.lines.start(), run.lines.end(), &run.texts));
        Ok(named!(py, {
            "runs": Vec::from_iter(runs),
            "more_lines": account.more_lines,
            "sheets": &account.sheets,
            "columns": &account.columns,
            "boards_in_comments": account.boards_in_comments,
            "chosen_full_grids": Vec::from_iter(self.0.chosen_full_grids().iter().map(ToString::to_string)),
            "solutions_out_of_order": self.0.has_solutions_out_of_order(),
        }))
    }
}
