//! What the command can do with each board.

use crate::board::cells::EMPTY;
use crate::board::fault::BadMap;
use crate::board::notation::Notation;
use crate::cancel::Stop;
use crate::check::{BatchCheck, Failure};
use crate::files::Request;
use crate::games::sudoku::audit::{Audit, AuditFindings};
use crate::games::sudoku::jigsaw::JigsawMap;
use crate::games::sudoku::solver::Limits;
use crate::games::sudoku::{self, Score, Scorer, Sudoku, Uniqueness, Variant};
use crate::games::{rook, tic_tac_toe};

pub enum Job {
    Sudoku(sudoku::Explain),
    Audit(Audit),
    Score(Scorer),
    TicTacToe(tic_tac_toe::Explain),
    Rook(rook::Explain),
}

/// What each job finds.
pub enum Findings {
    Sudoku(sudoku::Findings),
    Audit(AuditFindings),
    Score(Score),
    TicTacToe(tic_tac_toe::Findings),
    Rook(rook::Reach),
}

impl Job {
    pub fn notation(&self) -> &Notation {
        match self {
            Self::TicTacToe(explain) => explain.notation(),
            Self::Rook(explain) => explain.notation(),
            Self::Sudoku(sudoku::Explain { sudoku, .. })
            | Self::Audit(Audit { sudoku, .. })
            | Self::Score(Scorer { sudoku, .. }) => sudoku.notation(),
        }
    }

    pub fn sudoku(&self) -> Option<&Sudoku> {
        match self {
            Self::Sudoku(sudoku::Explain { sudoku, .. })
            | Self::Audit(Audit { sudoku, .. })
            | Self::Score(Scorer { sudoku, .. }) => Some(sudoku),
            Self::TicTacToe(_) | Self::Rook(_) => None,
        }
    }

    /// The limits of its search, if it asks whether each puzzle has just one solution.
    pub fn limits_of_uniqueness(&self) -> Option<Limits> {
        match self {
            Self::Sudoku(explain) => explain.unique,
            Self::Audit(audit) => Some(Limits::for_uniqueness(audit.timeout)),
            _ => None,
        }
    }

    /// Whether the boards must be puzzles, so that a full grid is a fault.
    pub fn expects_puzzles(&self, request: &Request) -> bool {
        let are_answers = request.givens.is_some() || request.puzzle.is_some();
        !are_answers && (request.wants_solutions || self.limits_of_uniqueness().is_some())
    }

    /// Whether a quick check shows that a board is fine. `false` means that the full check is
    /// needed, as it is for any board that takes a long search.
    pub(super) fn is_plainly_fine(&self, cells: &[u8]) -> bool {
        match self {
            Self::Sudoku(sudoku::Explain { sudoku, unique: None }) => {
                sudoku.passes_the_tuned_check(cells)
            }
            // A long search asks whether to stop, and the answer here is always yes.
            Self::TicTacToe(explain) => explain.0.try_is_reachable(cells, &|| true) == Ok(true),
            _ => false,
        }
    }

    /// Roughly how long one board takes.
    pub(super) fn nanoseconds(&self) -> usize {
        match self {
            Self::Sudoku(check) => BatchCheck::<1>::nanoseconds(check),
            Self::Audit(check) => check.nanoseconds(),
            Self::Score(check) => check.nanoseconds(),
            Self::TicTacToe(check) => check.nanoseconds(),
            Self::Rook(check) => check.nanoseconds(),
        }
    }

    /// Checks one board. `givens` is empty if the board is not an answer to a puzzle.
    pub(super) fn find(
        &self,
        cells: &[u8],
        givens: &[u8],
        stop: Stop,
    ) -> Result<Findings, Failure> {
        match (self, givens) {
            (Self::Sudoku(check), []) => check.answer([cells], stop).map(Findings::Sudoku),
            (Self::Sudoku(check), _) => check.answer([cells, givens], stop).map(Findings::Sudoku),
            // A full grid is not a puzzle, so it is not rated.
            (Self::Audit(check), _) if !cells.contains(&EMPTY) => {
                let found = check.answer([cells], stop)?;
                Ok(Findings::Audit(AuditFindings {
                    difficulty: None,
                    redundant: Vec::new(),
                    repairs: Vec::new(),
                    ..found
                }))
            }
            (Self::Audit(check), _) => check.answer([cells], stop).map(Findings::Audit),
            (Self::Score(check), _) => check.answer([cells, givens], stop).map(Findings::Score),
            (Self::TicTacToe(check), _) => check.answer([cells], stop).map(Findings::TicTacToe),
            (Self::Rook(check), _) => check.answer([cells], stop).map(Findings::Rook),
        }
    }

    /// The same job for a jigsaw, whose map replaces the boxes.
    pub(super) fn with_map(&self, map: &[u8]) -> Result<Self, BadMap> {
        if map.is_empty() {
            return Err(BadMap::Missing);
        }
        let usual = self.sudoku().ok_or(BadMap::Missing)?;
        let map = JigsawMap::parse(map)?;
        let other_size = BadMap::OtherSize { side: map.side(), expected: usual.side() };
        let sudoku = usual.with_map(map).ok_or(other_size)?;
        Ok(match *self {
            Self::Audit(Audit { timeout, .. }) => Self::Audit(Audit { sudoku, timeout }),
            Self::Score(Scorer { timeout, .. }) => Self::Score(Scorer::new(sudoku, timeout)),
            _ => Self::Sudoku(sudoku::Explain { sudoku, unique: self.limits_of_uniqueness() }),
        })
    }

    /// The variants under whose rules a classic puzzle has exactly one solution.
    pub(super) fn variants_that_suit(&self, puzzle: &[u8], stop: Stop) -> Vec<Variant> {
        let classic = self.sudoku().filter(|sudoku| sudoku.has_classic_rules());
        let Some((classic, limits)) = classic.zip(self.limits_of_uniqueness()) else {
            return Vec::new();
        };
        let suits = |&variant: &Variant| {
            let sudoku = classic.clone().with_variant(variant);
            sudoku.is_ok_and(|sudoku| sudoku.count_solutions(puzzle, limits, stop) == Ok(1))
        };
        Variant::ALL.into_iter().filter(suits).collect()
    }
}

impl Findings {
    pub fn uniqueness(&self) -> Option<&Uniqueness> {
        match self {
            Self::Sudoku(findings) | Self::Audit(AuditFindings { findings, .. }) => {
                findings.uniqueness.as_ref()
            }
            _ => None,
        }
    }
}
