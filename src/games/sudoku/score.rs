//! Scores an answer by comparing its cells with the solution that is closest to it.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Sudoku;
use super::cell_set::CellSet;
use super::solver::Limits;
use crate::board::cells::EMPTY;
use crate::board::fault::Problem;
use crate::board::notation::Notation;
use crate::cancel::{Halt, Stop};
use crate::check::{Answer, BatchCheck, Failure};

/// A puzzle with more solutions than this is rejected, because each answer is compared with every
/// solution.
pub const MOST_SOLUTIONS: u64 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// Whether the answer could not be parsed as a board. If so, only `blanks` is filled in.
    pub is_malformed: bool,
    /// How many cells the puzzle leaves empty.
    pub blanks: usize,
    /// How many of the blanks the answer fills with the solution's symbol.
    pub right: usize,
    /// The blanks that the answer fills with a wrong symbol.
    pub wrong: CellSet,
    /// The givens that the answer changed or erased.
    pub changed: CellSet,
}

impl Score {
    pub fn is_solved(&self) -> bool {
        !self.is_malformed && self.right == self.blanks && self.changed.is_empty()
    }
}

impl Answer for Score {
    const MASKED: Self = Self {
        is_malformed: true,
        blanks: 0,
        right: 0,
        wrong: CellSet::EMPTY,
        changed: CellSet::EMPTY,
    };
}

/// Scores answers against their givens. Any solution of the puzzle earns full marks.
///
/// ```
/// use boardcheck::check::BatchCheck;
/// use boardcheck::games::sudoku::{Scorer, Sudoku};
///
/// let puzzle = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 0, 0, 0, 0];
/// let answer = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 2, 3, 0];
/// let scorer = Scorer::new(Sudoku::new(2, 2, None).unwrap(), None);
/// let score = scorer.answer([&answer, &puzzle], &|| false).unwrap();
/// assert_eq!((score.blanks, score.right), (4, 1));
/// assert!(score.wrong.iter().eq([13, 14]));
/// ```
pub struct Scorer {
    pub sudoku: Sudoku,
    /// The time limit for solving one puzzle.
    pub timeout: Option<Duration>,
    /// A pool of the answer keys that no thread is using. Reusing them means that each thread
    /// solves a puzzle only once for a run of answers to it, however the batch is split into
    /// pieces.
    idle_keys: Mutex<Vec<AnswerKey>>,
}

/// A puzzle, with either all its solutions or the reason why it cannot be used for scoring.
struct AnswerKey {
    puzzle: Vec<u8>,
    solutions: Result<Vec<Vec<u8>>, Failure>,
}

/// One thread's handle on a [`Scorer`]. It caches the answer key of the latest puzzle.
struct ThreadScorer<'a> {
    scorer: &'a Scorer,
    latest: Option<AnswerKey>,
}

impl Scorer {
    pub const fn new(sudoku: Sudoku, timeout: Option<Duration>) -> Self {
        Self { sudoku, timeout, idle_keys: Mutex::new(Vec::new()) }
    }

    fn idle_keys(&self) -> MutexGuard<'_, Vec<AnswerKey>> {
        self.idle_keys.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_a_solution(&self, answer: &[u8], puzzle: &[u8]) -> bool {
        !answer.is_empty()
            && !answer.contains(&EMPTY)
            && (CellSet::differing(answer, puzzle) & CellSet::filled(puzzle)).is_empty()
            && self.sudoku.passes_the_tuned_check(answer)
    }

    fn solutions(&self, puzzle: &[u8], stop: Stop) -> Result<Vec<Vec<u8>>, Failure> {
        if !puzzle.contains(&EMPTY) {
            return Err(Failure::Malformed(1, Problem::FullPuzzle.into()));
        }
        let limits = Limits { solutions: MOST_SOLUTIONS + 1, timeout: self.timeout };
        let found = self.sudoku.list_solutions(puzzle, limits, stop)?;
        let problem = match found.count {
            0 => Problem::NoSolution,
            1..=MOST_SOLUTIONS => return Ok(found.first),
            _ => Problem::TooManySolutions(MOST_SOLUTIONS),
        };
        Err(Failure::Malformed(1, problem.into()))
    }

    /// Returns the solution that matches the answer in the most cells. A tie goes to the solution
    /// that sorts first when written as a flat string.
    fn closest<'a>(&self, solutions: &'a [Vec<u8>], answer: &[u8]) -> &'a [u8] {
        if let [only] = solutions {
            return only;
        }
        let notation = self.sudoku.notation();
        let text = |solution: &'a [u8]| solution.iter().map(|&cell| notation.symbol(cell));
        let (mut best, mut most) = (&solutions[0][..], agreements(&solutions[0], answer));
        for solution in &solutions[1..] {
            let count = agreements(solution, answer);
            if count > most || (count == most && text(solution).lt(text(best))) {
                (best, most) = (solution, count);
            }
        }
        best
    }
}

fn agreements(one: &[u8], other: &[u8]) -> u16 {
    one.iter().zip(other).map(|(one, other)| u16::from(one == other)).sum()
}

impl ThreadScorer<'_> {
    fn score(&mut self, [answer, puzzle]: [&[u8]; 2], stop: Stop) -> Result<Score, Failure> {
        let givens = CellSet::filled(puzzle);
        let blanks = puzzle.len() - givens.len();
        // A solved answer needs no search, however many solutions its puzzle has.
        if blanks > 0 && self.scorer.is_a_solution(answer, puzzle) {
            return Ok(Score { is_malformed: false, blanks, right: blanks, ..Score::MASKED });
        }
        let key = match &mut self.latest {
            Some(key) if key.puzzle == puzzle => key,
            latest => match self.scorer.solutions(puzzle, stop) {
                Err(Failure::Halted(Halt::Stopped)) => return Err(Halt::Stopped.into()),
                solutions => latest.insert(AnswerKey { puzzle: puzzle.to_vec(), solutions }),
            },
        };
        let solutions = key.solutions.as_ref().map_err(Clone::clone)?;
        if answer.is_empty() {
            return Ok(Score { blanks, ..Score::MASKED });
        }
        let differing = CellSet::differing(answer, self.scorer.closest(solutions, answer));
        let missed = differing - givens;
        Ok(Score {
            is_malformed: false,
            blanks,
            right: blanks - missed.len(),
            wrong: missed & CellSet::filled(answer),
            changed: differing & givens,
        })
    }
}

impl Drop for ThreadScorer<'_> {
    fn drop(&mut self) {
        self.scorer.idle_keys().extend(self.latest.take());
    }
}

impl BatchCheck<2> for Scorer {
    type Answer = Score;

    const ANSWERS_MALFORMED: bool = true;

    fn notation(&self) -> &Notation {
        self.sudoku.notation()
    }

    /// The time that an easy search takes. A larger estimate would split the answers to one puzzle
    /// into more pieces than necessary.
    fn nanoseconds(&self) -> usize {
        if self.sudoku.side() <= 9 { 2_000 } else { 100_000 }
    }

    fn answer(&self, boards: [&[u8]; 2], stop: Stop) -> Result<Score, Failure> {
        self.answerer()(boards, stop)
    }

    fn answerer(&self) -> impl FnMut([&[u8]; 2], Stop) -> Result<Score, Failure> {
        let mut scorer = ThreadScorer { scorer: self, latest: self.idle_keys().pop() };
        move |boards, stop| scorer.score(boards, stop)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_run_of_answers_solves_its_puzzle_once() {
        // Solving the empty 4x4 takes enough guesses for the solver to poll `stop`.
        let (scorer, asked) = (Scorer::new(Sudoku::new(2, 2, None).unwrap(), None), Cell::new(0));
        let stop = || asked.replace(asked.get() + 1) == usize::MAX;
        scorer.answer([&[0; 16], &[0; 16]], &stop).unwrap();
        assert!(asked.take() > 0);
        scorer.answer([&[1; 16], &[0; 16]], &stop).unwrap();
        assert_eq!(asked.get(), 0);
    }

    #[test]
    fn a_search_that_was_stopped_is_not_remembered() {
        let scorer = Scorer::new(Sudoku::new(2, 2, None).unwrap(), None);
        assert_eq!(scorer.answer([&[0; 16], &[0; 16]], &|| true), Err(Halt::Stopped.into()));
        assert_eq!(scorer.answer([&[0; 16], &[0; 16]], &|| false).unwrap().blanks, 16);
    }
}
