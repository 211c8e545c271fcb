//! Gravity, as in Connect Four: a mark falls to the lowest free cell of its column.

use super::drop_order::{self, Columns, MAX_STATES, Position};
use super::lines::CompletedLines;
use super::{Mark, Rules, TicTacToe};
use crate::board::cells::EMPTY;
use crate::board::fault::BadOption;
use crate::board::violation::{Rule, Violation};
use crate::cancel::{Halt, Stop};

impl TicTacToe {
    /// Returns this game with gravity turned on. The first row is the top of the board.
    ///
    /// ```
    /// use boardcheck::games::tic_tac_toe::{Mark, Rules, TicTacToe};
    ///
    /// let game = TicTacToe::new(&[2, 2], Some(2), Mark::X, Rules::Standard).unwrap();
    /// let game = game.with_gravity().unwrap();
    /// assert!(game.is_reachable(&[2, 0, 1, 0]));
    /// // X moves first, so O cannot lie under the only X.
    /// assert!(!game.is_reachable(&[1, 0, 2, 0]));
    /// ```
    pub fn with_gravity(self) -> Result<Self, BadOption> {
        let &[rows, columns] = self.notation.shape.axes() else {
            return Err(BadOption(
                "gravity needs a two-dimensional board; give the shape as rows and columns".into(),
            ));
        };
        if (rows + 1).checked_pow(columns as u32).is_none_or(|states| states > MAX_STATES) {
            return Err(BadOption(format!(
                "gravity cannot be checked on a shape of {rows}x{columns}; expected \
                 (rows + 1) ** columns to be at most 2**{}",
                MAX_STATES.ilog2()
            )));
        }
        Ok(Self { gravity: true, ..self })
    }

    pub const fn has_gravity(&self) -> bool {
        self.gravity
    }

    /// Returns the violation of the gravity rules, if there is one, in a position that is reachable
    /// without gravity.
    pub(super) fn gravity_violation(
        &self,
        cells: &[u8],
        last_player: Mark,
        lines: &CompletedLines,
        stop: Stop,
    ) -> Result<Option<Violation>, Halt> {
        let width = self.notation.shape.width();
        let floating = floating_marks(cells, width);
        if !floating.is_empty() {
            return Ok(Some(Violation { rule: Rule::Floating, cells: floating }));
        }
        let last_columns = last_columns(cells, width, lines);
        let has_order = if self.rules == Rules::Wild {
            // Either player drops either mark, so only the last move is constrained.
            last_columns != 0
        } else {
            let position =
                Position { cells, width, first_player: self.first, last_player, last_columns };
            drop_order::exists(&position, stop)?
        };
        Ok((!has_order).then(|| Violation { rule: Rule::MoveOrder, cells: Vec::new() }))
    }
}

/// The marks that have an empty cell anywhere below them, in reading order.
fn floating_marks(cells: &[u8], width: usize) -> Vec<usize> {
    let below = &cells[width..];
    let rests = |(&cell, &below): (&u8, &u8)| (cell == EMPTY) | (below != EMPTY);
    if cells.iter().zip(below).fold(true, |all, pair| all & rests(pair)) {
        return Vec::new();
    }
    let mut has_gap = vec![false; width];
    let mut floating = Vec::new();
    for (at, &cell) in cells.iter().enumerate().rev() {
        if cell == EMPTY {
            has_gap[at % width] = true;
        } else if has_gap[at % width] {
            floating.push(at);
        }
    }
    floating.reverse();
    floating
}

/// Returns the columns in which the last move could have been played. Its mark must be the top one
/// in its column, and must be part of every completed line.
fn last_columns(cells: &[u8], width: usize, lines: &CompletedLines) -> Columns {
    if lines.is_empty() {
        return Columns::MAX;
    }
    let on_top = lines.shared_cells().filter(|&cell| cell < width || cells[cell - width] == EMPTY);
    on_top.fold(0, |columns, cell| columns | 1 << (cell % width))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(axes: &[usize], k: usize, rules: Rules) -> Result<TicTacToe, BadOption> {
        TicTacToe::new(axes, Some(k), Mark::X, rules)?.with_gravity()
    }

    fn violations(rows: &[&str], k: usize, rules: Rules) -> Vec<(Rule, Vec<usize>)> {
        let game = game(&[rows.len(), rows[0].len()], k, rules).unwrap();
        let cell = |byte| game.notation().character(byte).unwrap();
        let cells: Vec<u8> = rows.concat().bytes().map(cell).collect();
        let found = game.explain(&cells).violations;
        assert_eq!(game.is_reachable(&cells), found.is_empty());
        found.into_iter().map(|violation| (violation.rule, violation.cells)).collect()
    }

    #[test]
    fn every_mark_above_a_gap_floats() {
        let found = violations(&["O..", "X..", "..X"], 3, Rules::Standard);
        assert_eq!(found, [(Rule::Floating, vec![0, 3])]);
    }

    #[test]
    fn wrong_turns_hide_floating_marks() {
        let found = violations(&["O..", "...", "..."], 3, Rules::Standard);
        assert_eq!(found, [(Rule::TurnOrder, vec![])]);
    }

    #[test]
    fn the_winning_mark_must_be_on_top() {
        for rules in [Rules::Standard, Rules::Misere, Rules::Wild] {
            assert_eq!(violations(&["OO...", "XXX.."], 3, rules), []);
            assert_eq!(violations(&["OOXO.", "XXXOX"], 3, rules), [(Rule::MoveOrder, vec![])]);
        }
    }

    #[test]
    fn wild_players_drop_either_mark() {
        assert_eq!(violations(&["X..", "O.."], 3, Rules::Standard), [(Rule::MoveOrder, vec![])]);
        assert_eq!(violations(&["X..", "O.."], 3, Rules::Wild), []);
    }

    #[test]
    fn a_long_search_can_be_stopped() {
        let game = game(&[6, 7], 4, Rules::Standard).unwrap();
        let board = b"OXXXOXXXXOOXOOOXXXOXXXOOOXOOOOXXOXXXOOOXOO";
        let cells = board.map(|byte| game.notation().character(byte).unwrap());
        assert_eq!(game.try_is_reachable(&cells, &|| true), Err(Halt::Stopped));
        assert_eq!(game.try_explain(&cells, &|| true).err(), Some(Halt::Stopped));
    }

    #[test]
    fn shapes_with_too_many_states_or_layers_are_refused() {
        for axes in [[7, 9], [1, 27], [511, 3], [4096, 1]] {
            assert!(game(&axes, 4, Rules::Standard).is_ok());
        }
        for axes in [&[8, 9][..], &[1, 28], &[512, 3], &[1, 4096], &[4, 4, 4], &[1, 6, 7]] {
            assert!(game(axes, 4, Rules::Standard).unwrap_err().0.starts_with("gravity"));
        }
    }
}
