//! The state of the game in a reachable position: who has won, or who moves next.

use std::hint::select_unpredictable;

use super::{Mark, Rules, TicTacToe, classic};
use crate::board::cells::PackedCells;
use crate::check::{Answer, BatchCheck, UNSURE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The game is drawn, or the position cannot occur.
    Neither,
    XToMove,
    OToMove,
    XHasWon,
    OHasWon,
}

impl Standing {
    /// All the variants, in the order of their discriminants.
    pub const ALL: [Self; 5] =
        [Self::Neither, Self::XToMove, Self::OToMove, Self::XHasWon, Self::OHasWon];

    pub const fn winner(self) -> Option<Mark> {
        match self {
            Self::XHasWon => Some(Mark::X),
            Self::OHasWon => Some(Mark::O),
            _ => None,
        }
    }

    pub const fn to_move(self) -> Option<Mark> {
        match self {
            Self::XToMove => Some(Mark::X),
            Self::OToMove => Some(Mark::O),
            _ => None,
        }
    }
}

impl Answer for Standing {
    const MASKED: Self = Self::Neither;

    fn from_verdict(verdict: u8) -> Self {
        Self::ALL.get(usize::from(verdict)).copied().unwrap_or(Self::MASKED)
    }
}

impl TicTacToe {
    pub(super) fn standing(&self, last_player: Mark, has_a_line: bool, is_full: bool) -> Standing {
        let winner = if self.rules == Rules::Misere { last_player.other() } else { last_player };
        let won = if winner == Mark::X { Standing::XHasWon } else { Standing::OHasWon };
        let open = if last_player == Mark::X { Standing::OToMove } else { Standing::XToMove };
        select_unpredictable(has_a_line, won, if is_full { Standing::Neither } else { open })
    }

    /// The tuned path for standings. It writes the [`Standing`] of each position that it finds to
    /// be reachable, and [`UNSURE`] for the others.
    pub fn standings_tuned(&self, boards: PackedCells, standings: &mut [u8]) {
        // Only the classic game has a tuned path. For any other game, every verdict stays `UNSURE`.
        self.check_tuned([boards], standings);
        if !self.is_classic() {
            return;
        }
        let mut cells = Vec::new();
        // Decoding errors can be ignored: a board with an invalid byte is already `UNSURE`, so the
        // loop below never uses its cells.
        self.notation.decode(boards, &mut cells);
        for (cells, standing) in cells.as_chunks().0.iter().zip(standings) {
            *standing = if *standing == u8::from(true) {
                let (last_player, has_a_line, is_full) = classic::after_the_last_move(cells);
                self.standing(last_player, has_a_line, is_full) as u8
            } else {
                UNSURE
            };
        }
    }
}
