//! Rates the difficulty of a puzzle: the lowest level whose techniques, together with those of the
//! easier levels, are enough to solve it.
//!
//! If a technique can remove a candidate, then that technique or an easier one can still remove it
//! after any other removals. So the level does not depend on the order in which the techniques are
//! tried.

use super::candidates::Candidates;
use super::techniques::Technique;
use super::{Audit, Auditor, clue_cells};
use crate::board::notation::Notation;
use crate::cancel::{Halt, Stop};
use crate::check::{Answer, BatchCheck, Failure};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    /// The techniques are not enough to solve the puzzle.
    Fiendish,
}

/// The techniques and their levels, easiest first.
const TECHNIQUES: [(Technique, Difficulty); 7] = [
    (Technique::NakedSingles, Difficulty::Easy),
    (Technique::HiddenSingles, Difficulty::Easy),
    (Technique::LockedCandidates, Difficulty::Medium),
    (Technique::Subsets { largest: 2 }, Difficulty::Medium),
    (Technique::XyWings, Difficulty::Hard),
    (Technique::Subsets { largest: 4 }, Difficulty::Hard),
    (Technique::Fish { largest: 4 }, Difficulty::Hard),
];

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Fiendish];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Fiendish => "fiendish",
        }
    }
}

/// The check that runs only the fast part of an audit: it counts each puzzle's clues and rates its
/// difficulty.
pub struct Rate(pub Audit);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub clues: usize,
    /// `None` unless the puzzle has exactly one solution.
    pub difficulty: Option<Difficulty>,
}

impl Answer for Rating {
    const MASKED: Self = Self { clues: 0, difficulty: None };
}

impl BatchCheck<1> for Rate {
    type Answer = Rating;

    fn notation(&self) -> &Notation {
        self.0.notation()
    }

    fn nanoseconds(&self) -> usize {
        if self.0.sudoku.side() <= 9 { 10_000 } else { self.0.nanoseconds() }
    }

    fn answer(&self, [puzzle]: [&[u8]; 1], stop: Stop) -> Result<Rating, Failure> {
        self.0.timed(stop, |auditor| {
            let difficulty = auditor.is_unique(puzzle)?.then(|| auditor.difficulty(puzzle));
            Ok(Rating { clues: clue_cells(puzzle).count(), difficulty: difficulty.transpose()? })
        })
    }
}

impl Auditor<'_> {
    /// Returns the difficulty of a puzzle, which must have exactly one solution.
    pub(super) fn difficulty(&self, puzzle: &[u8]) -> Result<Difficulty, Halt> {
        let mut candidates = Candidates::new(self.sudoku, puzzle);
        let mut hardest = Difficulty::Easy;
        while !candidates.is_solved() {
            match TECHNIQUES.iter().find(|(technique, _)| technique.apply(&mut candidates)) {
                // Singles are so fast that there is no need to check the time limit after them.
                Some((_, Difficulty::Easy)) => {}
                Some(&(_, level)) => {
                    hardest = hardest.max(level);
                    self.time_left()?;
                }
                None => return Ok(Difficulty::Fiendish),
            }
        }
        Ok(hardest)
    }
}
