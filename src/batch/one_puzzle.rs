//! Checks many answers against the same puzzle.

use super::BLOCK;
use crate::board::cells::{Coding, PackedCells};
use crate::board::notation::Notation;
use crate::cancel::Stop;
use crate::check::{BatchCheck, Failure};

/// Turns a check that takes a board and its givens into one that takes only the board, by supplying
/// the same givens every time.
pub struct OnePuzzle<C> {
    check: C,
    givens: Vec<u8>,
    /// The givens as text, repeated once for each board in a block, as the tuned path needs them.
    block: String,
}

impl<C: BatchCheck<2>> OnePuzzle<C> {
    pub fn new(check: C, givens: Vec<u8>) -> Self {
        Self { block: check.notation().write(&givens).repeat(BLOCK), check, givens }
    }
}

impl<C: BatchCheck<2>> BatchCheck<1> for OnePuzzle<C> {
    type Answer = C::Answer;

    const ANSWERS_MALFORMED: bool = C::ANSWERS_MALFORMED;

    fn notation(&self) -> &Notation {
        self.check.notation()
    }

    fn nanoseconds(&self) -> usize {
        self.check.nanoseconds()
    }

    fn answer(&self, [cells]: [&[u8]; 1], stop: Stop) -> Result<C::Answer, Failure> {
        self.check.answer([cells, &self.givens], stop)
    }

    fn answerer(&self) -> impl FnMut([&[u8]; 1], Stop) -> Result<C::Answer, Failure> {
        let mut answer = self.check.answerer();
        move |[cells], stop| answer([cells, &self.givens], stop)
    }

    fn answer_in_place_of(&self, failure: &Failure) -> Option<C::Answer> {
        self.check.answer_in_place_of(failure)
    }

    fn check_tuned(&self, [boards]: [PackedCells; 1], verdicts: &mut [u8]) {
        let bytes = &self.block.as_bytes()[..boards.bytes.len()];
        self.check.check_tuned([boards, PackedCells { bytes, coding: Coding::Text }], verdicts);
    }
}
