//! Everything that the command reports about one entry of a file.

use std::sync::Arc;

use super::checker::{Checked, Unchecked};
use super::job::{Findings, Job};
use super::verdict::Verdict;
use crate::board::cells::EMPTY;
use crate::board::fault::{Fault, Origin, Problem};
use crate::board::notation::Notation;
use crate::board::violation::Rule;
use crate::check::Failure;
use crate::files::{Entry, Error, Request, Solution};
use crate::games::sudoku::Sudoku;
use crate::words::{self, Worded};

pub struct Outcome {
    pub entry: Entry,
    pub verdict: Verdict,
    /// The job, with the entry's own map if it has one.
    pub job: Arc<Job>,
    pub findings: Result<Findings, Complaint>,
    /// The faults that only a file can show: a full grid, a wrong or missing solution, a duplicate.
    pub more_violations: Vec<Worded>,
    /// Remarks that may explain the findings, without changing the verdict.
    pub hints: Vec<String>,
}

/// Why a board could not be checked or is not fine, as a code for programs and a sentence for people.
#[derive(Clone)]
pub struct Complaint {
    pub code: &'static str,
    pub message: String,
}

impl Complaint {
    pub(super) const TIMEOUT: &str = "timeout";

    fn of_error(subject: &str, error: &Error, notation: &Notation) -> Self {
        Self { code: error.code().0, message: error.message(Origin::Shell(subject), notation) }
    }

    fn of_fault(subject: &str, fault: &Fault, notation: &Notation) -> Self {
        let origin = Origin::Shell(subject);
        Self { code: fault.code(origin), message: fault.message(origin, notation) }
    }

    fn of_unchecked(why: Unchecked, notation: &Notation) -> Self {
        match why {
            Unchecked::NoBoard => Self::of_error("puzzle", &Error::Blank, notation),
            Unchecked::BadMap(bad) => {
                Self::of_fault("map of regions", &Problem::Map(bad).into(), notation)
            }
            Unchecked::Failed(Failure::Malformed(input, fault)) => {
                Self::of_fault(if input == 0 { "board" } else { "puzzle" }, &fault, notation)
            }
            Unchecked::Failed(Failure::Halted(halt)) => {
                Self { code: Self::TIMEOUT, message: halt.message(Origin::Shell("board")) }
            }
        }
    }
}

impl Outcome {
    pub(super) fn new(entry: Entry, checked: Checked, request: &Request) -> Self {
        let Checked { job, findings, suitable_variants } = checked;
        let findings = match malformed_part(&entry, request) {
            Some(complaint) => Err(complaint),
            None => findings.map_err(|why| Complaint::of_unchecked(why, &request.notation)),
        };
        let verdict = match &findings {
            Ok(findings) => Verdict::of(findings),
            Err(complaint) if complaint.code == Complaint::TIMEOUT => Verdict::Undecided,
            Err(_) => Verdict::Malformed,
        };
        let hints = suitable_variants.into_iter().map(words::sudoku::unique_as).collect();
        let mut outcome =
            Self { entry, verdict, job, findings, more_violations: Vec::new(), hints };
        if let Some((verdict, violation)) = outcome.fault_as_a_puzzle(request) {
            outcome.more_violations.push(violation);
            if outcome.verdict == Verdict::Fine {
                outcome.verdict = verdict;
            }
        }
        outcome
    }

    /// Records that the board repeats the one at `original`.
    pub(super) fn mark_as_duplicate(&mut self, original: &str) {
        self.more_violations.push(words::sudoku::duplicate(original));
        if matches!(self.verdict, Verdict::Fine | Verdict::Unfinished | Verdict::Unverified) {
            self.verdict = Verdict::Duplicate;
        }
    }

    /// The cells of the solution, if it was read and is wrong or unfinished.
    pub fn faulty_solution(&self) -> Option<&[u8]> {
        let is_at_fault = |(violation, _): &Worded| violation.rule == Rule::Solution;
        if !self.more_violations.iter().any(is_at_fault) {
            return None;
        }
        self.entry.solution.as_ref()?.board.as_deref().ok()
    }

    /// Where a puzzle is expected, the board must have empty cells, and any solution that was asked
    /// for must be there and be right.
    fn fault_as_a_puzzle(&self, request: &Request) -> Option<(Verdict, Worded)> {
        let (sudoku, puzzle) = (self.job.sudoku()?, self.entry.board.as_deref().ok()?);
        if self.job.expects_puzzles(request) && !puzzle.contains(&EMPTY) {
            let violation = words::sudoku::full_grid_in_a_file(request.wants_solutions);
            return Some((Verdict::Invalid, violation));
        }
        if !request.wants_solutions {
            return None;
        }
        match &self.entry.solution {
            Some(solution) => fault_of(solution, puzzle, sudoku).map(|it| (Verdict::Invalid, it)),
            None => Some((Verdict::Unverified, words::sudoku::missing_solution())),
        }
    }
}

/// What is wrong with the board or its givens as text. A malformed answer is scored instead.
fn malformed_part(entry: &Entry, request: &Request) -> Option<Complaint> {
    match (&entry.board, entry.givens.as_deref()) {
        (Err(error), _) if !request.expects_answers => {
            Some(Complaint::of_error("board", error, &request.notation))
        }
        (_, Some(Err(error))) => Some(Complaint::of_error("puzzle", error, &request.notation)),
        _ => None,
    }
}

fn fault_of(solution: &Solution, puzzle: &[u8], sudoku: &Sudoku) -> Option<Worded> {
    let subject = || format!("solution {}", solution.location());
    match &solution.board {
        Ok(cells) => {
            let (violation, complaint) = words::sudoku::wrong_solution(sudoku, [cells, puzzle])?;
            Some((violation, format!("the {} {complaint}", subject())))
        }
        Err(error) => {
            let sentence = error.message(Origin::Shell(&subject()), sudoku.notation());
            Some(words::sudoku::malformed_solution(sentence))
        }
    }
}
