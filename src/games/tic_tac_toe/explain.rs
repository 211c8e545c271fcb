//! Explains why a position cannot occur in a real game or, if it can, gives the state of the game.

use super::{Mark, Rules, Standing, TicTacToe};
use crate::board::cells::EMPTY;
use crate::board::notation::Notation;
use crate::board::violation::{Rule, Violation};
use crate::cancel::{Halt, Stop};
use crate::check::{BatchCheck, Failure};

#[derive(Clone, Debug)]
pub struct Findings {
    pub violations: Vec<Violation>,
    pub standing: Standing,
    /// The player who must have moved after the opponent had completed a line, if there is one.
    pub late_player: Option<Mark>,
    /// The cells of each completed line, from end to end. Overlapping lines in the same direction
    /// are merged, so `XXXX` is one entry even if three marks make a line.
    pub lines: Vec<Vec<usize>>,
}

impl TicTacToe {
    pub fn explain(&self, cells: &[u8]) -> Findings {
        self.try_explain(cells, &|| false).expect("nothing stops the search")
    }

    /// Like [`Self::explain`], but `stop` can cancel the search that gravity needs.
    pub fn try_explain(&self, cells: &[u8], stop: Stop) -> Result<Findings, Halt> {
        let (last_player, lines) = (self.last_player(cells), self.lines(cells));
        let streaks = lines.cells();
        let mut lined = streaks.concat();
        lined.sort_unstable();
        lined.dedup();

        let mut violations = Vec::new();
        if last_player.is_none() {
            violations.push(Violation { rule: Rule::TurnOrder, cells: Vec::new() });
        }
        if self.rules != Rules::Wild && lines.has(Mark::X) && lines.has(Mark::O) {
            violations.push(Violation { rule: Rule::TwoWinners, cells: lined });
        } else if last_player.is_some_and(|player| !self.could_end(player, &lines)) {
            violations.push(Violation { rule: Rule::MoveAfterWin, cells: lined });
        }
        if let Some(player) = last_player.filter(|_| self.gravity && violations.is_empty()) {
            violations.extend(self.gravity_violation(cells, player, &lines, stop)?);
        }

        let standing = match last_player.filter(|_| violations.is_empty()) {
            Some(last) => self.standing(last, !streaks.is_empty(), !cells.contains(&EMPTY)),
            None => Standing::Neither,
        };
        let late_player =
            last_player.filter(|last| self.rules != Rules::Wild && lines.has(last.other()));
        Ok(Findings { violations, standing, late_player, lines: streaks })
    }
}

/// The check that returns the [`Findings`] for each position.
pub struct Explain(pub TicTacToe);

impl BatchCheck<1> for Explain {
    type Answer = Findings;

    fn notation(&self) -> &Notation {
        self.0.notation()
    }

    fn nanoseconds(&self) -> usize {
        100 + self.0.nanoseconds()
    }

    fn answer(&self, [cells]: [&[u8]; 1], stop: Stop) -> Result<Findings, Failure> {
        Ok(self.0.try_explain(cells, stop)?)
    }
}
