//! What can be asked of a board. Games implement this, and batches and the command run it.

use crate::board::cells::PackedCells;
use crate::board::fault::Fault;
use crate::board::notation::Notation;
use crate::cancel::{Halt, Stop};

/// The verdict of a tuned path on a board that it declines.
pub const UNSURE: u8 = u8::MAX;

/// Something to find out about `N` boards at a time: a board, or a board and its givens.
///
/// This is all that the batch functions know of a game.
pub trait BatchCheck<const N: usize>: Sync {
    type Answer: Send;

    /// Whether even a malformed board has an answer. It then comes with no cells.
    const ANSWERS_MALFORMED: bool = false;

    fn notation(&self) -> &Notation;

    /// Roughly how long one answer takes, to decide how to share out the work.
    fn nanoseconds(&self) -> usize;

    /// The general rule.
    fn answer(&self, boards: [&[u8]; N], stop: Stop) -> Result<Self::Answer, Failure>;

    /// The same for boards that follow each other on one thread, where one may help the next.
    fn answerer(&self) -> impl FnMut([&[u8]; N], Stop) -> Result<Self::Answer, Failure> {
        |boards, stop| self.answer(boards, stop)
    }

    /// The answer to give for a board that has failed, if the check can go on past it.
    fn answer_in_place_of(&self, _failure: &Failure) -> Option<Self::Answer> {
        None
    }

    /// The tuned path, if there is one. It overwrites the [`UNSURE`] verdicts that it can.
    fn check_fast(&self, _boards: [PackedCells; N], _verdicts: &mut [u8]) {}
}

/// An answer that a batch function returns.
pub trait Answer: Clone + Send {
    /// What lies under the mask.
    const MASKED: Self;

    /// Only the answer of a check with a tuned path needs this.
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
    /// Which of the check's `N` boards is malformed, and how.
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
