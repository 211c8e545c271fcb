//! Counting and finding the solutions of a sudoku.
//!
//! All three solvers deduce what they can, guess where there are the fewest choices, and backtrack.
//! Two are tuned, and need vector instructions: [`classic`] for the ordinary 9x9, and [`by_region`]
//! for the small sizes and the variants. [`cover`] handles every sudoku and learns from its dead
//! ends where to guess, so it also takes over on the rare puzzle where a tuned solver makes too
//! many guesses.

mod backtrack;
mod by_region;
mod classic;
mod cover;
mod search;

use std::time::Duration;

use super::Sudoku;
use crate::board::notation::Notation;
use crate::cancel::{Halt, Stop};
use crate::check::{BatchCheck, Failure};
use crate::simd::dispatch;
use search::{End, Search};

/// The limits at which a search stops: a number of solutions, and an optional timeout.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub solutions: u64,
    pub timeout: Option<Duration>,
}

impl Limits {
    /// Limits that stop at two solutions, which is enough to tell whether there is exactly one.
    pub const fn for_uniqueness(timeout: Option<Duration>) -> Self {
        Self { solutions: 2, timeout }
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Solutions {
    pub count: u64,
    /// The cells of the solutions that were kept: the first two for [`Sudoku::solve`], and all of
    /// them for [`Sudoku::list_solutions`].
    pub first: Vec<Vec<u8>>,
}

impl Sudoku {
    /// Finds solutions, up to the limit. A board that breaks a rule has none.
    ///
    /// ```
    /// use boardcheck::games::sudoku::{Sudoku, solver::Limits};
    ///
    /// let limits = Limits { solutions: 1000, timeout: None };
    /// let found = Sudoku::new(2, 2, None).unwrap().solve(&[0; 16], limits, &|| false);
    /// assert_eq!(found.unwrap().count, 288);
    /// ```
    pub fn solve(&self, cells: &[u8], limits: Limits, stop: Stop) -> Result<Solutions, Halt> {
        self.search(cells, Search::new(limits, 2, stop))
    }

    /// Like [`Self::solve`], but keeps the cells of every solution that it counts.
    pub fn list_solutions(
        &self,
        cells: &[u8],
        limits: Limits,
        stop: Stop,
    ) -> Result<Solutions, Halt> {
        self.search(cells, Search::new(limits, limits.solutions, stop))
    }

    /// Counts solutions up to the limit. This is faster than [`Self::solve`], as it keeps no cells.
    pub fn count_solutions(&self, cells: &[u8], limits: Limits, stop: Stop) -> Result<u64, Halt> {
        Ok(self.search(cells, Search::new(limits, 0, stop))?.count)
    }

    /// Solves with the general solver only. The tuned solvers are tested against this.
    pub fn solve_generally(&self, cells: &[u8], limits: Limits) -> Result<Solutions, Halt> {
        let mut search = Search::new(limits, 2, &|| false);
        let outcome = cover::solve(self, cells, &mut search);
        search.finish(outcome)
    }

    fn search(&self, cells: &[u8], mut search: Search) -> Result<Solutions, Halt> {
        let outcome = match self.search_tuned(cells, &mut search) {
            None | Some(Err(End::GuessLimit)) => {
                search.found = Solutions::default();
                cover::solve(self, cells, &mut search)
            }
            Some(outcome) => outcome,
        };
        search.finish(outcome)
    }

    /// Runs a tuned solver, or returns `None` if there is none for this sudoku on this CPU.
    fn search_tuned(&self, cells: &[u8], search: &mut Search) -> Option<Result<(), End>> {
        if self.has_classic_rules() {
            dispatch!(simd => Some(classic::solve(simd, cells, search)), _ => None)
        } else if by_region::supports(self) {
            dispatch!(simd => Some(by_region::solve(simd, self, cells, search)), _ => None)
        } else {
            None
        }
    }
}

/// The check that counts the solutions of each board.
pub struct Count<'a>(pub &'a Sudoku, pub Limits);

impl BatchCheck<1> for Count<'_> {
    type Answer = i64;

    fn notation(&self) -> &Notation {
        self.0.notation()
    }

    /// A deliberately high estimate, so that threads take only a few boards at a time, because any
    /// board may be slow.
    fn nanoseconds(&self) -> usize {
        match self.0.side() {
            side if side > 9 || self.1.solutions > 100 => 500_000,
            side if side <= 6 || self.0.has_classic_rules() => 5_000,
            _ => 50_000,
        }
    }

    fn answer(&self, [cells]: [&[u8]; 1], stop: Stop) -> Result<i64, Failure> {
        Ok(self.0.count_solutions(cells, self.1, stop)? as i64)
    }
}

/// The check that finds one solution of each board, or an empty vector if there is none. The
/// timeout applies to each board separately.
pub struct Solve<'a>(pub &'a Sudoku, pub Option<Duration>);

impl Solve<'_> {
    fn limits(&self) -> Limits {
        Limits { solutions: 1, timeout: self.1 }
    }
}

impl BatchCheck<1> for Solve<'_> {
    type Answer = Vec<u8>;

    fn notation(&self) -> &Notation {
        self.0.notation()
    }

    fn nanoseconds(&self) -> usize {
        Count(self.0, self.limits()).nanoseconds()
    }

    fn answer(&self, [cells]: [&[u8]; 1], stop: Stop) -> Result<Vec<u8>, Failure> {
        Ok(self.0.solve(cells, self.limits(), stop)?.first.pop().unwrap_or_default())
    }
}
