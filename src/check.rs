//! The trait for any question about a board, such as whether it is valid. Games implement it, and
//! the batch functions and the command run it.

use crate::board::cells::PackedCells;
use crate::board::fault::Fault;
use crate::board::notation::Notation;
use crate::cancel::{Halt, Stop};

/// The verdict that a tuned path gives when it declines a board, which means that it leaves the
/// board to the parser and the general rule.
pub const UNSURE: u8 = u8::MAX;

/// A check that computes one answer from `N` boards: either a single board, or a board and its
/// givens.
///
/// The batch functions use a game only through this trait.
pub trait BatchCheck<const N: usize>: Sync {
    type Answer: Send;

    /// Whether the check also gives an answer for a malformed board. If so, it receives such a
    /// board as an empty slice.
    const ANSWERS_MALFORMED: bool = false;

    fn notation(&self) -> &Notation;

    /// Roughly how long one answer takes. This decides how the work is divided between threads.
    fn nanoseconds(&self) -> usize;

    /// Computes the answer by the general rule, which handles any parsed board.
    fn answer(&self, boards: [&[u8]; N], stop: Stop) -> Result<Self::Answer, Failure>;

    /// Returns a function that acts like [`Self::answer`] for consecutive boards on one thread. It
    /// may keep state, so that the work on one board can be reused for the next.
    fn answerer(&self) -> impl FnMut([&[u8]; N], Stop) -> Result<Self::Answer, Failure> {
        |boards, stop| self.answer(boards, stop)
    }

    /// Returns a substitute answer for a board whose check failed, so that the batch can continue.
    /// Returns `None` if the failure must be reported as an error.
    fn answer_in_place_of(&self, _failure: &Failure) -> Option<Self::Answer> {
        None
    }

    /// Runs the tuned path, if the check has one. `verdicts` starts as all [`UNSURE`], and this
    /// overwrites the verdict of each board that it can decide.
    fn check_tuned(&self, _boards: [PackedCells; N], _verdicts: &mut [u8]) {}
}

/// An answer that a batch function returns.
pub trait Answer: Clone + Send {
    /// The placeholder value that is stored for a masked board, which has no answer.
    const MASKED: Self;

    /// Converts a tuned path's verdict to an answer. Only answer types whose check has a tuned path
    /// need to override this.
    fn from_verdict(_verdict: u8) -> Self {
        Self::MASKED
    }
}

impl Answer for bool {
    const MASKED: Self = false;

    fn from_verdict(verdict: u8) -> Self {
        verdict == 1
    }
}

impl Answer for i64 {
    const MASKED: Self = -1;

    fn from_verdict(verdict: u8) -> Self {
        verdict.into()
    }
}

/// The cells of a board, such as a solution.
impl Answer for Vec<u8> {
    const MASKED: Self = Vec::new();
}

/// Why a board has no answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// A board is malformed. The fields are its index among the check's `N` boards, and what is
    /// wrong with it.
    Malformed(usize, Fault),
    Halted(Halt),
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Malformed(0, fault)
    }
}
