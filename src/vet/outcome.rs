//! What the command makes of a board. This is the one definition of "fine".

use std::sync::Arc;

use super::checker::{Checked, Unchecked};
use super::job::{Findings, Job};
use super::verdict::Verdict;
use crate::board::fault::{Fault, Origin, Problem};
use crate::board::notation::EMPTY;
use crate::check::Failure;
use crate::files::{Entry, Error, Request};
use crate::words::{self, Worded};

pub struct Outcome {
    pub entry: Entry,
    pub verdict: Verdict,
    /// The job, with the entry's own map if it has one.
    pub job: Arc<Job>,
    /// Or else the code and the message of an error.
    pub findings: Result<Findings, (&'static str, String)>,
    /// What only a file can show: a full grid, a wrong solution, or a duplicate.
    pub more_violations: Vec<Worded>,
    /// What may explain the findings, without changing them.
    pub hints: Vec<String>,
}

impl Outcome {
    /// `original` names the earlier board that this one repeats.
    pub(super) fn new(
        entry: Entry,
        checked: Checked,
        original: Option<String>,
        request: &Request,
    ) -> Self {
        let Checked { job, findings, suitable_variants } = checked;
        let (verdict, findings) = verdict_and_findings(&entry, findings, request);
        let mut more_violations = Vec::from_iter(flaw(&entry, &job, request));
        let verdict = match verdict {
            Verdict::Fine if !more_violations.is_empty() => Verdict::Invalid,
            Verdict::Fine | Verdict::Unfinished if original.is_some() => Verdict::Duplicate,
            other => other,
        };
        more_violations.extend(original.as_deref().map(words::sudoku::duplicate));
        let hints = suitable_variants.into_iter().map(words::sudoku::unique_as).collect();
        Self { entry, verdict, job, findings, more_violations, hints }
    }
}

fn verdict_and_findings(
    entry: &Entry,
    findings: Result<Findings, Unchecked>,
    request: &Request,
) -> (Verdict, Result<Findings, (&'static str, String)>) {
    let notation = &request.notation;
    let malformed = |subject, error: &Error| {
        (Verdict::Malformed, Err((error.code().0, error.message(Origin::Shell(subject), notation))))
    };
    match (&entry.board, entry.givens.as_deref(), findings) {
        (Err(error), _, _) if !request.expects_answers => malformed("board", error),
        (_, Some(Err(error)), _) => malformed("puzzle", error),
        (_, _, Ok(findings)) => (Verdict::of(&findings), Ok(findings)),
        (_, _, Err(Unchecked::BadMap(bad))) => {
            let (fault, origin) = (Fault::from(Problem::Map(bad)), Origin::Shell("map of regions"));
            (Verdict::Malformed, Err((fault.code(origin), fault.message(origin, notation))))
        }
        (_, _, Err(Unchecked::Failed(Failure::Malformed(input, fault)))) => {
            let origin = Origin::Shell(["board", "puzzle"][input]);
            (Verdict::Malformed, Err((fault.code(origin), fault.message(origin, notation))))
        }
        (_, _, Err(Unchecked::Failed(Failure::Halted(halt)))) => {
            (Verdict::Undecided, Err(("timeout", halt.message(Origin::Shell("board")))))
        }
        (_, _, Err(Unchecked::NoBoard)) => malformed("puzzle", &Error::Blank),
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
