//! Searches for an order in which the players, taking turns, could have dropped the marks of a
//! position.
//!
//! The search plays the game backwards. Each column is a pile, and the players take turns to remove
//! one of their own marks from the top of a pile. The heights of the piles fully describe a state,
//! so the search can record dead ends and never explores a state twice.
//!
//! Playing backwards quickly finds an impossible move near the top of the board, but tries nearly
//! every state before it finds one near the bottom. So a second search turns the piles upside down,
//! which plays the game forwards, and the two searches run alternately.

use super::Mark;
use crate::board::cells::EMPTY;
use crate::cancel::{Halt, Stop};

/// The maximum number of states (combinations of column heights) that a game may have. At one bit
/// for each state, this takes 16 MiB.
pub const MAX_STATES: usize = 1 << 27;

/// Each column has at least two possible heights, so [`MAX_STATES`] also limits the columns.
const MAX_COLUMNS: usize = MAX_STATES.ilog2() as usize;

/// How many steps one search runs before the other gets its turn. This takes some microseconds, and
/// is enough to finish nearly every position from a real game.
const STEPS_PER_TURN: usize = 512;

/// A set of columns, as a bitmask.
pub type Columns = u32;

/// A position in which the numbers of marks fit alternating turns, and no mark is above an empty
/// cell.
pub struct Position<'a> {
    pub cells: &'a [u8],
    pub width: usize,
    pub first_player: Mark,
    pub last_player: Mark,
    /// The columns in which the last mark may have been dropped.
    pub last_columns: Columns,
}

/// Whether the players can build the position by dropping their own marks in turn.
pub fn exists(position: &Position, stop: Stop) -> Result<bool, Halt> {
    let mut backwards = PileSearch::backwards(position);
    if let Some(exists) = backwards.advance() {
        return Ok(exists);
    }
    // The forward search ignores `last_columns`, so its result is conclusive only if it fails.
    let mut forwards = PileSearch::forwards(position);
    while !stop() {
        if forwards.advance() == Some(false) {
            return Ok(false);
        }
        if let Some(exists) = backwards.advance() {
            return Ok(exists);
        }
    }
    Err(Halt::Stopped)
}

#[derive(Clone, Copy, Default)]
struct Pile {
    /// The index of the pile's base in [`PileSearch::marks`].
    base: u16,
    height: u16,
    /// How much each mark in this pile adds to [`PileSearch::state`].
    weight: u32,
}

/// A resumable depth-first search for a way to empty the piles.
struct PileSearch {
    /// For each pile, an empty cell as its base, and then its marks from the bottom up.
    marks: Vec<u8>,
    piles: [Pile; MAX_COLUMNS],
    /// The heights of the piles, encoded as the digits of a mixed-radix number. It is 0 when all
    /// the piles are empty.
    state: u32,
    /// The number of states.
    states: u32,
    /// A bitset of the states from which the piles cannot be emptied. Most searches never reach
    /// such a state, so it is allocated only when the first is found.
    dead_ends: Vec<u64>,
    /// `own` is the set of piles whose top mark belongs to the player to move. `others` is the set
    /// whose top mark belongs to the opponent.
    own: Columns,
    others: Columns,
    /// The piles that the player to move has yet to try.
    untried: Columns,
    /// For each move so far, its pile and the alternative piles that have not been tried yet.
    path: Vec<(u8, Columns)>,
}

impl PileSearch {
    fn backwards(position: &Position) -> Self {
        let bottom_up = position.cells.chunks_exact(position.width).rev();
        let mut search = Self::new(position, bottom_up, position.last_player);
        search.untried &= position.last_columns;
        search
    }

    fn forwards(position: &Position) -> Self {
        Self::new(position, position.cells.chunks_exact(position.width), position.first_player)
    }

    /// Builds the piles from `rows`, with the first row at the bottom. `player` is the first to
    /// remove a mark.
    fn new<'a>(
        position: &Position,
        rows: impl Iterator<Item = &'a [u8]> + Clone,
        player: Mark,
    ) -> Self {
        let mut marks = vec![EMPTY; position.cells.len() + position.width + 1];
        let mut piles = [Pile::default(); MAX_COLUMNS];
        let (mut base, mut states, mut own, mut others) = (0, 1, 0, 0);
        for (column, pile) in piles[..position.width].iter_mut().enumerate() {
            let mut top = base;
            for row in rows.clone() {
                marks[top + 1] = row[column];
                top += usize::from(row[column] != EMPTY);
            }
            *pile = Pile { base: base as u16, height: (top - base) as u16, weight: states };
            own |= Columns::from(marks[top] == player as u8) << column;
            others |= Columns::from(marks[top] == player.other() as u8) << column;
            states *= u32::from(pile.height) + 1;
            base = top + 1;
        }
        let (dead_ends, path) = (Vec::new(), Vec::with_capacity(base));
        Self { marks, piles, state: states - 1, states, dead_ends, own, others, untried: own, path }
    }

    /// Runs up to [`STEPS_PER_TURN`] steps. Returns whether the piles can be emptied, or `None` if
    /// that is not known yet.
    fn advance(&mut self) -> Option<bool> {
        for _ in 0..STEPS_PER_TURN {
            if self.state == 0 {
                return Some(true);
            } else if let Some(column) = self.tallest_untried() {
                self.path.push((column as u8, self.untried & !(1 << column)));
                self.remove(column);
                self.untried = self.own;
            } else if let Some((column, untried)) = self.path.pop() {
                self.note_dead_end();
                self.put_back(column.into());
                self.untried = untried;
            } else {
                return Some(false);
            }
        }
        None
    }

    /// Returns the tallest untried pile that does not lead to a known dead end. Keeping the piles
    /// level leaves the most choices for later moves.
    fn tallest_untried(&self) -> Option<usize> {
        let (mut left, mut best) = (self.untried, 0);
        while left != 0 {
            let column = left.trailing_zeros();
            let Pile { height, weight, .. } = self.piles[column as usize];
            let next = self.state - weight;
            let is_new =
                self.dead_ends.get(next as usize / 64).unwrap_or(&0) >> (next % 64) & 1 == 0;
            best = best.max(u32::from(is_new) * (u32::from(height) << 8 | column));
            left &= left - 1;
        }
        (best != 0).then_some(best as usize & 0xFF)
    }

    fn note_dead_end(&mut self) {
        if self.dead_ends.is_empty() {
            self.dead_ends = vec![0; self.states.div_ceil(64) as usize];
        }
        self.dead_ends[self.state as usize / 64] |= 1 << (self.state % 64);
    }

    fn remove(&mut self, column: usize) {
        let pile = &mut self.piles[column];
        let top = usize::from(pile.base + pile.height);
        pile.height -= 1;
        self.state -= pile.weight;
        let (removed, uncovered) = (self.marks[top], self.marks[top - 1]);
        let is_same = Columns::from(uncovered == removed);
        let is_other = Columns::from(uncovered != EMPTY) ^ is_same;
        let movers = self.own & !(1 << column) | is_same << column;
        (self.own, self.others) = (self.others | is_other << column, movers);
    }

    fn put_back(&mut self, column: usize) {
        let pile = &mut self.piles[column];
        pile.height += 1;
        self.state += pile.weight;
        (self.own, self.others) = (self.others | 1 << column, self.own & !(1 << column));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Searches a position in which X moved first and O last.
    fn search(rows: &[&str], last_columns: Columns, stop: Stop) -> Result<bool, Halt> {
        let cell = |mark| ".XO".find(mark).unwrap() as u8;
        let cells = &rows.concat().chars().map(cell).collect::<Vec<_>>();
        let (width, first_player, last_player) = (rows[0].len(), Mark::X, Mark::O);
        exists(&Position { cells, width, first_player, last_player, last_columns }, stop)
    }

    #[test]
    fn the_empty_board_needs_no_move() {
        assert_eq!(search(&["...", "..."], Columns::MAX, &|| false), Ok(true));
    }

    #[test]
    fn the_last_move_keeps_to_its_columns() {
        assert_eq!(search(&["OO", "XX"], 0, &|| false), Ok(false));
        assert_eq!(search(&["O..", "XOX"], 0b010, &|| false), Ok(true));
    }

    /// A position in which only the first move is impossible. A backward search would have to try
    /// millions of states to discover that.
    const NO_FIRST_MOVE: [&str; 6] =
        ["XOXOXOXO", "OXOXOXOX", "XOXOXOXO", "OXOXOXOX", "XXXXXXXX", "OOOOOOOO"];

    #[test]
    fn a_fault_at_the_bottom_is_found_in_one_turn() {
        let turns = std::cell::Cell::new(0);
        let after_one_turn = || turns.replace(turns.get() + 1) > 0;
        assert_eq!(search(&NO_FIRST_MOVE, Columns::MAX, &after_one_turn), Ok(false));
    }

    #[test]
    fn a_long_search_can_be_stopped() {
        assert_eq!(search(&NO_FIRST_MOVE, Columns::MAX, &|| true), Err(Halt::Stopped));
    }
}
