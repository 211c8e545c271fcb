//! The one word that sums up a board.

use super::job::Findings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every check that was asked for has been done, and the board passed.
    Fine,
    /// The board breaks a rule, or its solution is wrong, unfinished or damaged.
    Invalid,
    /// The board is an answer that has no mistake, but some of its cells are still empty.
    Unfinished,
    /// The board is a copy of an earlier one.
    Duplicate,
    /// The input is not a board.
    Malformed,
    /// A search ran out of time.
    Undecided,
    /// The puzzle's solution was to be checked, but none was found.
    Unverified,
}

impl Verdict {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fine => "fine",
            Self::Invalid => "invalid",
            Self::Unfinished => "unfinished",
            Self::Duplicate => "duplicate",
            Self::Malformed => "malformed",
            Self::Undecided => "undecided",
            Self::Unverified => "unverified",
        }
    }

    /// The verdict on a board by itself, before its solution and earlier boards are considered.
    pub fn of(findings: &Findings) -> Self {
        match findings {
            Findings::Sudoku(found) if !found.is_valid() => Self::Invalid,
            Findings::Sudoku(found) if found.is_answer && !found.is_solved() => Self::Unfinished,
            Findings::Audit(found) if !found.findings.is_valid() => Self::Invalid,
            Findings::Score(score) if score.is_malformed => Self::Malformed,
            Findings::Score(score) if !score.wrong.is_empty() || !score.changed.is_empty() => {
                Self::Invalid
            }
            Findings::Score(score) if !score.is_solved() => Self::Unfinished,
            Findings::TicTacToe(found) if !found.violations.is_empty() => Self::Invalid,
            // A count of captures is never a fault.
            Findings::Sudoku(_)
            | Findings::Audit(_)
            | Findings::Score(_)
            | Findings::TicTacToe(_)
            | Findings::Rook(_) => Self::Fine,
        }
    }
}
