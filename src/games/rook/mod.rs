//! The pawns that a rook can capture in one move.

pub mod bitboards;

use std::fmt;

use crate::board::cells::{EMPTY, PackedCells};
use crate::board::fault::{BadOption, Fault, Found, Problem};
use crate::board::notation::Notation;
use crate::board::quirks::Quirks;
use crate::board::shape::Shape;
use crate::board::text::quote;
use crate::cancel::Stop;
use crate::check::{BatchCheck, Failure};

/// A direct implementation of the problem "Available Captures for Rook": the single white rook can
/// capture a black pawn if that pawn is the first piece in one of its four directions.
///
/// The faster and more general implementations are all tested against this one.
pub fn num_rook_captures(board: &[[char; 8]; 8]) -> usize {
    let Some(rook) = board.iter().flatten().position(|&piece| piece == 'R') else { return 0 };
    let (row, column) = (rook / 8, rook % 8);
    let is_piece = |&piece: &char| piece != '.';
    let first_pieces = [
        (0..row).rev().map(|north| board[north][column]).find(is_piece),
        (row + 1..8).map(|south| board[south][column]).find(is_piece),
        (0..column).rev().map(|west| board[row][west]).find(is_piece),
        (column + 1..8).map(|east| board[row][east]).find(is_piece),
    ];
    first_pieces.into_iter().filter(|&piece| piece == Some('p')).count()
}

pub const NOTATION: Notation =
    Notation::new(&Quirks::CHESS, Shape::flat(8, 8), b"KQRBNPkqrbnp", false);

/// A square, numbered in reading order: a8 is 0 and h1 is 63.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square(usize);

impl Square {
    /// The squares that a rook here would cross in one direction, nearest first.
    fn ray(self, (down, right): (isize, isize)) -> impl Iterator<Item = Self> {
        let step = move |&Self(square): &Self| {
            let row = (square / 8).checked_add_signed(down).filter(|&row| row < 8)?;
            let file = (square % 8).checked_add_signed(right).filter(|&file| file < 8)?;
            Some(Self(8 * row + file))
        };
        std::iter::successors(Some(self), step).skip(1)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.0 as u8 % 8), 8 - self.0 / 8)
    }
}

/// Selects the rooks whose captures are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rooks {
    /// The white rook, of which there must be exactly one.
    OnlyWhite,
    /// The rook on this square, of either colour.
    On(Square),
    AllWhite,
    AllBlack,
}

/// The squares of the chosen rooks, and of the first piece that each meets in each direction.
#[derive(Clone, Debug, Default)]
pub struct Reach {
    pub rooks: Vec<Square>,
    pub captures: Vec<Square>,
    pub blockers: Vec<Square>,
    /// One pair for each rook and each direction that does not lead straight off the board: the
    /// rook's square, and the square where the ray ends, at a piece or at the edge.
    pub rays: Vec<(Square, Square)>,
}

impl Rooks {
    /// Parses the `rook` option.
    pub fn named(name: &[u8]) -> Result<Self, BadOption> {
        match name.to_ascii_lowercase()[..] {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => {
                Ok(Self::On(Square(usize::from(8 * (b'8' - rank) + (file - b'a')))))
            }
            ref colour if colour == b"white" => Ok(Self::AllWhite),
            ref colour if colour == b"black" => Ok(Self::AllBlack),
            _ => Err(BadOption(format!(
                "rook is {}; expected a square from 'a1' to 'h8', 'white' or 'black'",
                quote(name)
            ))),
        }
    }

    /// Follows each ray of each chosen rook to the first piece on it.
    pub fn reach(self, cells: &[u8]) -> Result<Reach, Fault> {
        let piece = |square: Square| NOTATION.symbol(cells[square.0]);
        let mut reach = Reach { rooks: self.squares(piece)?, ..Reach::default() };
        for &rook in &reach.rooks {
            let prey = if piece(rook) == b'R' { b'p' } else { b'P' };
            for direction in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                let met = rook.ray(direction).find(|square| cells[square.0] != EMPTY);
                reach
                    .rays
                    .extend(met.or_else(|| rook.ray(direction).last()).map(|end| (rook, end)));
                if let Some(end) = met {
                    let ends =
                        if piece(end) == prey { &mut reach.captures } else { &mut reach.blockers };
                    if !ends.contains(&end) {
                        ends.push(end);
                    }
                }
            }
        }
        Ok(reach)
    }

    fn squares(self, piece: impl Fn(Square) -> u8) -> Result<Vec<Square>, Fault> {
        let all = |rook| (0..64).map(Square).filter(|&square| piece(square) == rook).collect();
        match self {
            Self::AllWhite => Ok(all(b'R')),
            Self::AllBlack => Ok(all(b'r')),
            Self::OnlyWhite => match all(b'R') {
                rooks if Vec::len(&rooks) == 1 => Ok(rooks),
                rooks => Err(Problem::Rooks(rooks.len()).into()),
            },
            Self::On(square) if piece(square).eq_ignore_ascii_case(&b'r') => Ok(vec![square]),
            Self::On(square) => Err(Fault {
                position: NOTATION.shape.position(square.0),
                problem: Problem::NoRook(Found::text(&[piece(square)]), square.to_string()),
            }),
        }
    }

    /// How many distinct pawns the chosen rooks can capture.
    pub fn count(self, cells: &[u8]) -> Result<u8, Fault> {
        let text = std::array::from_fn(|square| NOTATION.symbol(cells[square]));
        match bitboards::count(&text, self) {
            Some(count) => Ok(count),
            None => Ok(self.reach(cells)?.captures.len() as u8),
        }
    }
}

impl BatchCheck<1> for Rooks {
    type Answer = i64;

    fn notation(&self) -> &Notation {
        &NOTATION
    }

    fn nanoseconds(&self) -> usize {
        8
    }

    fn answer(&self, [cells]: [&[u8]; 1], _: Stop) -> Result<i64, Failure> {
        Ok(self.count(cells)?.into())
    }

    fn check_tuned(&self, [boards]: [PackedCells; 1], verdicts: &mut [u8]) {
        bitboards::check_tuned(boards, *self, verdicts);
    }
}

/// The check that finds, for each board, the pawns that the rooks can capture and the pieces that
/// block them.
pub struct Explain(pub Rooks);

impl BatchCheck<1> for Explain {
    type Answer = Reach;

    fn notation(&self) -> &Notation {
        &NOTATION
    }

    fn nanoseconds(&self) -> usize {
        150
    }

    fn answer(&self, [cells]: [&[u8]; 1], _: Stop) -> Result<Reach, Failure> {
        Ok(self.0.reach(cells)?)
    }
}
