//! The native half of the command. Python hears only of the boards that it prints.

use std::sync::Arc;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator};

use super::errors::board_error;
use super::explain::uniqueness_limits;
use super::files::{Chunks, Entries, refused};
use super::findings::{Describe, Facts, named, violations};
use super::options::{self, Keyword};
use super::rules::{RookRules, SudokuRules, TicTacToeRules};
use super::{interrupt, one_board, score};
use crate::board::fault::Origin;
use crate::cancel::Stop;
use crate::files::{Column, Fate, Refusal, Request};
use crate::games::sudoku::{self, Scorer, audit::Audit};
use crate::games::{rook, tic_tac_toe};
use crate::vet::{self, Duplicates, Findings, Outcome, Reader, Settings};
use crate::words;

/// A job and its rules, which are settled before any file is opened, and what to look for in one.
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

    /// The board in the file of `--puzzle`, as a flat string.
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

/// The command's options that bear on reading a file.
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

/// Reads on in a file, without the GIL.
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

    /// Says that the boards from now on are those of this file.
    fn begin(&mut self, name: String) {
        self.0.begin_file(name);
    }

    /// Takes in an archive, and returns the fields of its `ArchiveCounts`.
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

    /// How many boards come next, which is 0 at the end of the file, and the results to print.
    fn next<'py>(
        &mut self,
        py: Python<'py>,
        history: Option<&mut History>,
        draws_solutions: bool,
    ) -> PyResult<(usize, Vec<Bound<'py, PyDict>>)> {
        let (boards, outcomes) = read(py, |stop| self.0.next(history.map(|it| &mut it.0), stop))?;
        let results = outcomes.iter().map(|outcome| result(py, outcome, draws_solutions));
        Ok((boards, results.collect::<PyResult<_>>()?))
    }

    /// What was passed over.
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

/// A `BoardResult`.
fn result<'py>(py: Python<'py>, outcome: &Outcome, draws_solutions: bool) -> Facts<'py> {
    let (Outcome { entry, findings, .. }, notation) = (outcome, outcome.job.notation());
    let solutions = findings.iter().filter_map(Findings::uniqueness).flat_map(|it| it.solutions());
    Ok(named!(py, {
        "line": entry.line,
        "title": &entry.title,
        "verdict": outcome.verdict.name(),
        "facts": findings.as_ref().ok().map(|found| facts(py, outcome, found)).transpose()?,
        "error": findings.as_ref().err().map(|it| (it.code, &it.message)),
        "faulty_solution": if draws_solutions { facts_of_a_faulty_solution(py, outcome)? } else { None },
        "hints": &outcome.hints,
        "board": entry.board.as_ref().ok().map(|cells| notation.write(cells)),
        "width": notation.shape.width(),
        "solutions": Vec::from_iter(solutions.map(|cells| notation.write_rows(cells))),
    }))
}

/// The facts of a `SudokuReport` on the solution, as an answer to its puzzle.
fn facts_of_a_faulty_solution<'py>(
    py: Python<'py>,
    outcome: &Outcome,
) -> PyResult<Option<Bound<'py, PyDict>>> {
    let (Some(sudoku), Ok(puzzle)) = (outcome.job.sudoku(), &outcome.entry.board) else {
        return Ok(None);
    };
    let Some(solution) = outcome.faulty_solution() else { return Ok(None) };
    let check = sudoku::Explain { sudoku: sudoku.clone(), unique: None };
    check.describe(py, [solution, puzzle], &sudoku.explain(solution, Some(puzzle))).map(Some)
}

fn facts<'py>(py: Python<'py>, outcome: &Outcome, findings: &Findings) -> Facts<'py> {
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
