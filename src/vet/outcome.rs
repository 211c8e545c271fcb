//! What the command makes of a board. This is the one definition of "fine".

use std::sync::Arc;

use super::job::{Checked, Findings, Job};
use crate::board::fault::Origin;
use crate::board::notation::EMPTY;
use crate::check::Failure;
use crate::files::{Entry, Error, Request};
use crate::words::{self, Worded};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Fine,
    /// It breaks a rule.
    Invalid,
    /// It is an answer with nothing wrong, but with cells left empty.
    Unfinished,
    /// Nothing else is wrong with it, but it is an earlier board over again.
    Duplicate,
    Malformed,
    /// Its search ran out of time.
    Undecided,
}

pub struct Verdict {
    pub entry: Entry,
    pub status: Status,
    /// The job, with the entry's own map if it has one.
    pub job: Arc<Job>,
    /// Or else the code and the message of an error.
    pub findings: Result<Findings, (&'static str, String)>,
    /// What only a file can show: a full grid, a wrong solution, or a duplicate.
    pub more_violations: Vec<Worded>,
    /// What may explain the findings, without changing them.
    pub hints: Vec<String>,
}

impl Verdict {
    /// `original` names the earlier board that this one repeats.
    pub(super) fn new(
        entry: Entry,
        checked: Checked,
        original: Option<String>,
        request: &Request,
    ) -> Self {
        let Checked { job, findings, suitable_variants } = checked;
        let (status, findings) = status_and_findings(&entry, findings, request);
        let mut more_violations = Vec::from_iter(flaw(&entry, &job, request));
        let status = match status {
            Status::Fine if !more_violations.is_empty() => Status::Invalid,
            Status::Fine | Status::Unfinished if original.is_some() => Status::Duplicate,
            other => other,
        };
        more_violations.extend(original.as_deref().map(words::sudoku::duplicate));
        let hints = suitable_variants.into_iter().map(words::sudoku::unique_as).collect();
        Self { entry, status, job, findings, more_violations, hints }
    }
}

fn status_and_findings(
    entry: &Entry,
    findings: Option<Result<Findings, Failure>>,
    request: &Request,
) -> (Status, Result<Findings, (&'static str, String)>) {
    let notation = &request.notation;
    let malformed = |subject, error: &Error| {
        (Status::Malformed, Err((error.code().0, error.message(Origin::Shell(subject), notation))))
    };
    match (&entry.board, entry.givens.as_deref(), findings) {
        (Err(error), _, _) if !request.expects_answers => malformed("board", error),
        (_, Some(Err(error)), _) => malformed("puzzle", error),
        (_, _, Some(Ok(findings))) => (findings.status(), Ok(findings)),
        (_, _, Some(Err(Failure::Malformed(input, fault)))) => {
            let origin = Origin::Shell(["board", "puzzle", "map of regions"][input]);
            (Status::Malformed, Err((fault.code(origin), fault.message(origin, notation))))
        }
        (_, _, Some(Err(Failure::Halted(halt)))) => {
            (Status::Undecided, Err(("timeout", halt.message(Origin::Shell("board")))))
        }
        (_, _, None) => malformed("puzzle", &Error::Blank),
    }
}

/// What is wrong with a puzzle's solution, or that it is a full grid where a puzzle is due.
fn flaw(entry: &Entry, job: &Job, request: &Request) -> Option<Worded> {
    let (sudoku, puzzle) = (job.sudoku()?, entry.board.as_deref().ok()?);
    let is_due = entry.givens.is_none() && (request.wants_solutions || job.uniqueness().is_some());
    if is_due && !puzzle.contains(&EMPTY) {
        return Some(words::sudoku::full_grid());
    }
    let solution = entry.solution.as_ref()?;
    match &solution.board {
        Ok(cells) => words::sudoku::wrong_solution(sudoku, [cells, puzzle], solution.line),
        Err(error) => {
            let sentence = error.message(Origin::Shell("solution"), sudoku.notation());
            Some(words::sudoku::malformed_solution(sentence))
        }
    }
}

impl Findings {
    fn status(&self) -> Status {
        match self {
            Self::Sudoku(found) if !found.is_valid() => Status::Invalid,
            Self::Sudoku(found) if found.is_answer && !found.is_solved() => Status::Unfinished,
            Self::Audit(found) if !found.findings.is_valid() => Status::Invalid,
            Self::Score(score) if score.is_malformed => Status::Malformed,
            Self::Score(score) if !score.wrong.is_empty() || !score.changed.is_empty() => {
                Status::Invalid
            }
            Self::Score(score) if !score.is_solved() => Status::Unfinished,
            Self::TicTacToe(found) if !found.violations.is_empty() => Status::Invalid,
            // A count of captures is never a fault.
            _ => Status::Fine,
        }
    }
}
