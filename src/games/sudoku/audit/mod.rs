//! Audits a puzzle for an editor: rates its difficulty if it has exactly one solution, and
//! otherwise suggests how to repair it.

mod candidates;
mod difficulty;
mod edits;
mod subsets;
mod swaps;
mod symmetry;
mod techniques;

use std::time::{Duration, Instant};

use super::solver::Limits;
use super::{Explain, Findings, Sudoku, Uniqueness};
use crate::board::cells::EMPTY;
use crate::board::notation::Notation;
use crate::cancel::{Halt, Stop};
use crate::check::{BatchCheck, Failure};
pub use difficulty::{Difficulty, Rate, Rating};
pub use edits::Repair;
pub use symmetry::Symmetry;

/// The check that audits each puzzle. It also accepts puzzles that break the rules.
///
/// ```
/// use boardcheck::check::BatchCheck;
/// use boardcheck::games::sudoku::{Sudoku, audit::{Audit, Difficulty}};
///
/// let audit = Audit { sudoku: Sudoku::new(2, 2, None).unwrap(), timeout: None };
/// let puzzle = [1, 2, 0, 0, 0, 0, 1, 0, 0, 1, 0, 3, 4, 0, 0, 0];
/// let found = audit.answer([&puzzle], &|| false).unwrap();
/// assert!(found.is_unique());
/// assert_eq!((found.clues, found.difficulty), (6, Some(Difficulty::Easy)));
/// ```
pub struct Audit {
    pub sudoku: Sudoku,
    /// The time limit for all the work on one puzzle.
    pub timeout: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AuditFindings {
    /// The rules that the puzzle breaks or, if it breaks none, whether it has exactly one solution.
    pub findings: Findings,
    pub clues: usize,
    /// The symmetries of the pattern of clues, sorted by name.
    pub symmetry: Vec<Symmetry>,
    /// The cells of the redundant clues: removing any one of them leaves the solution unique. Empty
    /// unless the puzzle is unique.
    pub redundant: Vec<usize>,
    /// `None` unless the puzzle is unique.
    pub difficulty: Option<Difficulty>,
    /// The possible repairs, sorted by cell and then by symbol. Empty if the puzzle is unique.
    pub repairs: Vec<Repair>,
}

impl AuditFindings {
    /// Whether the puzzle has exactly one solution.
    pub fn is_unique(&self) -> bool {
        self.findings.is_valid()
    }
}

impl BatchCheck<1> for Audit {
    type Answer = AuditFindings;

    fn notation(&self) -> &Notation {
        self.sudoku.notation()
    }

    /// A deliberately high estimate, so that threads take one puzzle at a time, because any puzzle
    /// may be slow.
    fn nanoseconds(&self) -> usize {
        500_000
    }

    fn answer(&self, [puzzle]: [&[u8]; 1], stop: Stop) -> Result<AuditFindings, Failure> {
        self.timed(stop, |auditor| auditor.audit(puzzle))
    }
}

impl Audit {
    /// Runs `work` for one puzzle, with an [`Auditor`] that enforces the timeout.
    fn timed<T>(
        &self,
        stop: Stop,
        work: impl FnOnce(&Auditor) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let (sudoku, timeout) = (&self.sudoku, self.timeout);
        let outcome = work(&Auditor { sudoku, started: Instant::now(), timeout, stop });
        // A search gets only the remaining time as its timeout, but the error must report the full
        // timeout that the user set.
        outcome.map_err(|failure| match (failure, timeout) {
            (Failure::Halted(Halt::TimedOut(_)), Some(whole)) => Halt::TimedOut(whole).into(),
            (failure, _) => failure,
        })
    }
}

/// The state of one audit: the rules, and the time limit that its many searches share.
struct Auditor<'a> {
    sudoku: &'a Sudoku,
    started: Instant,
    timeout: Option<Duration>,
    stop: Stop<'a>,
}

impl Auditor<'_> {
    fn audit(&self, puzzle: &[u8]) -> Result<AuditFindings, Failure> {
        let explain = Explain { sudoku: self.sudoku.clone(), unique: Some(self.limits()?) };
        let findings = explain.answer([puzzle], self.stop)?;
        let mut audit = AuditFindings {
            findings,
            clues: clue_cells(puzzle).count(),
            symmetry: Symmetry::all_of(puzzle, self.sudoku.side()),
            redundant: Vec::new(),
            difficulty: None,
            repairs: Vec::new(),
        };
        match audit.findings.uniqueness.as_ref().map_or(&[][..], Uniqueness::solutions) {
            [solution] => {
                audit.difficulty = Some(self.difficulty(puzzle)?);
                audit.redundant = self.redundant_clues(puzzle, solution)?;
            }
            solutions => audit.repairs = self.repairs(puzzle, solutions)?,
        }
        Ok(audit)
    }

    /// Returns the remaining time, or an error if the audit was cancelled or has timed out. A short
    /// search never checks for either, so this is called before every search.
    fn time_left(&self) -> Result<Option<Duration>, Halt> {
        if (self.stop)() {
            return Err(Halt::Stopped);
        }
        let left = |whole: Duration| {
            whole.checked_sub(self.started.elapsed()).ok_or(Halt::TimedOut(whole))
        };
        self.timeout.map(left).transpose()
    }

    fn limits(&self) -> Result<Limits, Halt> {
        self.time_left().map(Limits::for_uniqueness)
    }

    /// Returns up to two solutions. Validity is checked first, because most edits break a rule, and
    /// the check detects that faster than a search does.
    fn solutions(&self, puzzle: &[u8]) -> Result<Vec<Vec<u8>>, Halt> {
        if !self.sudoku.is_valid(puzzle) {
            return Ok(Vec::new());
        }
        Ok(self.sudoku.solve(puzzle, self.limits()?, self.stop)?.first)
    }

    fn is_unique(&self, puzzle: &[u8]) -> Result<bool, Halt> {
        Ok(self.sudoku.is_valid(puzzle)
            && self.sudoku.count_solutions(puzzle, self.limits()?, self.stop)? == 1)
    }
}

fn clue_cells(puzzle: &[u8]) -> impl Iterator<Item = usize> {
    (0..puzzle.len()).filter(|&cell| puzzle[cell] != EMPTY)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// A puzzle whose audit needs a great many searches, all of them short.
    fn one_full_row() -> Vec<u8> {
        (1..=9).chain([EMPTY; 72]).collect()
    }

    fn halt(timeout: Option<Duration>, stop: Stop) -> Failure {
        Audit { sudoku: Sudoku::CLASSIC, timeout }.answer([&one_full_row()], stop).unwrap_err()
    }

    #[test]
    fn a_stop_is_obeyed_between_searches() {
        let asked = Cell::new(0);
        assert_eq!(halt(None, &|| asked.replace(asked.get() + 1) >= 10), Halt::Stopped.into());
        assert_eq!(asked.get(), 11);
    }

    #[test]
    fn the_timeout_is_for_all_the_searches_together() {
        let timeout = Duration::from_millis(20);
        let dawdle = || {
            std::thread::sleep(timeout / 10);
            false
        };
        assert_eq!(halt(Some(timeout), &dawdle), Halt::TimedOut(timeout).into());
    }
}
