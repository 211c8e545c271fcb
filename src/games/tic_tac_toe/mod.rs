//! Tic-tac-toe on a board of any size: checks whether a position can occur in a real game.

pub mod classic;
mod drop_order;
mod explain;
mod gravity;
mod lines;
mod standing;

use crate::board::cells::PackedCells;
use crate::board::fault::BadOption;
use crate::board::notation::Notation;
use crate::board::quirks::Quirks;
use crate::board::shape::Shape;
use crate::board::symbols::Symbols;
use crate::cancel::{Halt, Stop};
use crate::check::{BatchCheck, Failure};
pub use explain::{Explain, Findings};
use lines::CompletedLines;
pub use standing::Standing;

/// A direct implementation of the problem "Valid Tic-Tac-Toe State": X starts, the players take
/// turns, and three marks in a line end the game.
///
/// The faster and more general implementations are all tested against this one.
pub fn valid_tic_tac_toe(board: &[[char; 3]; 3]) -> bool {
    let count = |mark| board.iter().flatten().filter(|&&cell| cell == mark).count();
    let has_won = |mark| {
        let fills = |cell_at: &dyn Fn(usize) -> char| (0..3).all(|at| cell_at(at) == mark);
        (0..3).any(|nth| fills(&|at| board[nth][at]) || fills(&|at| board[at][nth]))
            || fills(&|at| board[at][at])
            || fills(&|at| board[at][2 - at])
    };
    let (x_moved_last, o_moved_last) = (count('X') == count('O') + 1, count('X') == count('O'));
    (x_moved_last && !has_won('O')) || (o_moved_last && !has_won('X'))
}

/// A mark, or the player of the same name. The discriminant is the value of a cell with that mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    X = 1,
    O = 2,
}

impl Mark {
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::X => "X",
            Self::O => "O",
        }
    }

    pub fn count(self, cells: &[u8]) -> usize {
        cells.iter().map(|&cell| u16::from(cell == self as u8)).sum::<u16>().into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Standard,
    /// Whoever completes a line loses.
    Misere,
    /// Either player places either mark.
    Wild,
}

#[derive(Clone, Debug)]
pub struct TicTacToe {
    k: usize,
    pub first: Mark,
    rules: Rules,
    gravity: bool,
    notation: Notation,
}

impl TicTacToe {
    const CLASSIC_SHAPE: Shape = Shape::flat(3, 3);
    pub const CLASSIC: Self = Self::with(Self::CLASSIC_SHAPE, 3, Mark::X, Rules::Standard);

    /// Creates a game on a board whose dimensions are `axes`, where `k` marks in a row make a line.
    pub fn new(
        axes: &[usize],
        k: Option<usize>,
        first: Mark,
        rules: Rules,
    ) -> Result<Self, BadOption> {
        let shape = Self::shape(axes)?;
        let longest = axes.iter().copied().max().unwrap_or_default();
        let found = match k.or((shape == Self::CLASSIC_SHAPE).then_some(3)) {
            Some(k) if (1..=longest).contains(&k) => return Ok(Self::with(shape, k, first, rules)),
            Some(k) => format!("k is {k}"),
            None => "k must be given for any shape but 3x3".into(),
        };
        Err(BadOption(format!("{found}; expected the length of a line, from 1 to {longest}")))
    }

    fn shape(axes: &[usize]) -> Result<Shape, BadOption> {
        let cells = axes.iter().fold(1usize, |cells, &axis| cells.saturating_mul(axis));
        match (axes, cells) {
            (&[rows, columns], 1..=Shape::MAX_CELLS) => Ok(Shape::flat(rows, columns)),
            (&[layers, rows, columns], 1..=Shape::MAX_CELLS) => {
                Ok(Shape::layered(layers, rows, columns))
            }
            _ => Err(BadOption(format!(
                "shape is {}; expected two or three sizes that give from 1 to {} cells",
                axes.iter().map(usize::to_string).collect::<Vec<_>>().join("x"),
                Shape::MAX_CELLS
            ))),
        }
    }

    const fn with(shape: Shape, k: usize, first: Mark, rules: Rules) -> Self {
        let notation = Notation::new(&Quirks::TIC_TAC_TOE, shape, b"XO", false);
        Self { k, first, rules, gravity: false, notation }
    }

    /// Returns this game, changed to parse boards that are written with `symbols`.
    pub fn with_symbols(self, symbols: Symbols) -> Self {
        Self { notation: self.notation.with_symbols(symbols), ..self }
    }

    pub const fn notation(&self) -> &Notation {
        &self.notation
    }

    /// Whether the tuned 3x3 path can check this game. That includes misère play, which reaches the
    /// same positions as standard play.
    fn is_classic(&self) -> bool {
        (self.notation.shape, self.k, self.first) == (Self::CLASSIC_SHAPE, 3, Mark::X)
            && self.rules != Rules::Wild
            && !self.gravity
    }

    /// Whether the position can occur in a real game.
    ///
    /// Marks that do not complete a line can be played in any order. So it is enough to check that
    /// the numbers of marks fit alternating turns, and that taking back one move of the last player
    /// removes every completed line. With gravity, there must also be a legal order in which to
    /// drop the marks, and the search for one can be slow on a large board.
    pub fn is_reachable(&self, cells: &[u8]) -> bool {
        self.try_is_reachable(cells, &|| false).expect("nothing stops the search")
    }

    /// Like [`Self::is_reachable`], but `stop` can cancel the search that gravity needs.
    pub fn try_is_reachable(&self, cells: &[u8], stop: Stop) -> Result<bool, Halt> {
        let Some(last_player) = self.last_player(cells) else { return Ok(false) };
        let lines = self.lines(cells);
        Ok(self.could_end(last_player, &lines)
            && (!self.gravity
                || self.gravity_violation(cells, last_player, &lines, stop)?.is_none()))
    }

    /// Returns the player who moved last, or `None` if the numbers of marks do not fit alternating
    /// turns. On an empty board it returns the second player.
    fn last_player(&self, cells: &[u8]) -> Option<Mark> {
        let (first, second) = (self.first.count(cells), self.first.other().count(cells));
        let lead = match self.rules {
            Rules::Wild => (first + second) % 2,
            _ => first.checked_sub(second)?,
        };
        [self.first.other(), self.first].get(lead).copied()
    }

    /// Whether one move by `player` could have completed all of `lines`.
    fn could_end(&self, player: Mark, lines: &CompletedLines) -> bool {
        (self.rules == Rules::Wild || !lines.has(player.other())) && lines.share_a_cell()
    }

    fn lines(&self, cells: &[u8]) -> CompletedLines {
        CompletedLines::find(cells, self.notation.shape, self.k)
    }
}

impl BatchCheck<1> for TicTacToe {
    type Answer = bool;

    fn notation(&self) -> &Notation {
        &self.notation
    }

    fn nanoseconds(&self) -> usize {
        let per_cell = if self.gravity { 20 } else { 2 };
        if self.is_classic() { 1 } else { 50 + per_cell * self.notation.shape.cells() }
    }

    fn answer(&self, [cells]: [&[u8]; 1], stop: Stop) -> Result<bool, Failure> {
        Ok(self.try_is_reachable(cells, stop)?)
    }

    fn check_tuned(&self, [boards]: [PackedCells; 1], verdicts: &mut [u8]) {
        if self.is_classic() {
            classic::check_tuned(boards, self.notation.stated, verdicts);
        }
    }
}
