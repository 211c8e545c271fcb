//! The counters and limits of one search. Every solver reports its guesses and solutions here.

use std::time::Instant;

use super::{Limits, Solutions};
use crate::cancel::{Halt, Stop};

/// How many guesses are made between checks for timeout and cancellation. Reading the clock costs
/// about as much as one guess in the fastest solver.
const GUESSES_PER_CHECK: u64 = 64;

/// Why a search ended before it had tried everything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Enough,
    /// Too many guesses in a row led to no solution.
    GuessLimit,
    Halted(Halt),
}

pub struct Search<'a> {
    limits: Limits,
    stop: Stop<'a>,
    /// When the search started. It is recorded only if there is a timeout.
    started: Option<Instant>,
    /// The maximum number of solutions whose cells are stored.
    kept: u64,
    pub found: Solutions,
    pub guesses: u64,
}

impl<'a> Search<'a> {
    pub fn new(limits: Limits, kept: u64, stop: Stop<'a>) -> Self {
        let started = limits.timeout.map(|_| Instant::now());
        Self { limits, stop, started, kept, found: Solutions::default(), guesses: 0 }
    }

    #[inline]
    pub fn note_guess(&mut self) -> Result<(), End> {
        self.guesses += 1;
        if self.guesses.is_multiple_of(GUESSES_PER_CHECK) { self.check_halt() } else { Ok(()) }
    }

    fn check_halt(&self) -> Result<(), End> {
        match self.started.zip(self.limits.timeout) {
            _ if (self.stop)() => Err(End::Halted(Halt::Stopped)),
            Some((started, timeout)) if started.elapsed() > timeout => {
                Err(End::Halted(Halt::TimedOut(timeout)))
            }
            _ => Ok(()),
        }
    }

    #[inline(always)]
    pub fn note_solution(&mut self, cells: impl FnOnce() -> Vec<u8>) -> Result<(), End> {
        self.found.count += 1;
        if self.found.count <= self.kept {
            self.found.first.push(cells());
        }
        if self.found.count < self.limits.solutions { Ok(()) } else { Err(End::Enough) }
    }

    pub fn finish(self, outcome: Result<(), End>) -> Result<Solutions, Halt> {
        match outcome {
            Err(End::Halted(halt)) => Err(halt),
            _ => Ok(self.found),
        }
    }
}
