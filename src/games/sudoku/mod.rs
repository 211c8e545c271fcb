//! Sudoku: no symbol may repeat in a row, a column, a box or any other region.

pub mod audit;
mod bits;
mod canonical;
pub mod cell_set;
mod check;
pub mod classic;
mod explain;
pub mod jigsaw;
pub mod regions;
mod score;
#[cfg(test)]
mod seeded;
pub mod solver;

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use crate::board::fault::BadOption;
use crate::board::notation::Notation;
use crate::board::quirks::Quirks;
use crate::board::shape::{MAX_SIDE, MIN_SIDE, Shape, is_sudoku_side};
use crate::board::text::quote;
pub use canonical::{Canonical, Minlex};
pub use check::Solved;
pub use explain::{Explain, Findings, Repeat, Uniqueness};
use jigsaw::JigsawMap;
use regions::Regions;
pub use score::{Score, Scorer};

/// A direct implementation of the problem "Valid Sudoku": no digit may appear twice in a row, a
/// column or a 3x3 box.
///
/// The faster and more general implementations are all tested against this one.
pub fn is_valid_sudoku(board: &[[char; 9]; 9]) -> bool {
    let has_no_repeat = |cell_at: &dyn Fn(usize) -> char| {
        let mut seen = HashSet::new();
        (0..9).map(cell_at).filter(|&cell| cell != '.').all(|digit| seen.insert(digit))
    };
    (0..9).all(|nth| {
        let (top, left) = (nth / 3 * 3, nth % 3 * 3);
        has_no_repeat(&|column| board[nth][column])
            && has_no_repeat(&|row| board[row][nth])
            && has_no_repeat(&|at| board[top + at / 3][left + at % 3])
    })
}

const SYMBOLS: &[u8; MAX_SIDE] = b"123456789ABCDEFGHIJKLMNOP";

/// The notation of an ordinary 9x9 sudoku.
pub const CLASSIC_NOTATION: Notation = notation(9, None);

/// The rules of one kind of sudoku, and how its boards are written.
///
/// ```
/// use boardcheck::games::sudoku::{Sudoku, Variant};
///
/// let mut cells = [0; 81];
/// (cells[0], cells[80]) = (7, 7);
/// assert!(Sudoku::CLASSIC.is_valid(&cells));
/// assert!(!Sudoku::CLASSIC.with_variant(Variant::Diagonal)?.is_valid(&cells));
/// # Ok::<(), boardcheck::board::fault::BadOption>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sudoku {
    boxes: Boxes,
    variant: Option<Variant>,
    notation: Notation,
}

#[derive(Clone, Debug)]
enum Boxes {
    Rectangles {
        rows: usize,
        columns: usize,
    },
    /// A jigsaw's map, and the list of all regions derived from it. Building the list takes ten
    /// times as long as checking a board, so it is built on first use.
    Jigsaw(Arc<(JigsawMap, OnceLock<Regions>)>),
}

/// A variant that adds regions to the usual rows, columns and boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Diagonal,
    Windoku,
}

impl Variant {
    pub const ALL: [Self; 2] = [Self::Diagonal, Self::Windoku];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Diagonal => "diagonal",
            Self::Windoku => "windoku",
        }
    }
}

impl Sudoku {
    pub const CLASSIC: Self = Self {
        boxes: Boxes::Rectangles { rows: 3, columns: 3 },
        variant: None,
        notation: CLASSIC_NOTATION,
    };

    /// A sudoku with boxes of `rows` by `columns`, written with `symbols` or the usual ones.
    pub fn new(rows: usize, columns: usize, symbols: Option<&[u8]>) -> Result<Self, BadOption> {
        let side = rows.saturating_mul(columns);
        if !is_sudoku_side(side) {
            return Err(BadOption(format!(
                "box is {rows}x{columns}; expected the size of one box, with {MIN_SIDE} to \
                 {MAX_SIDE} cells, such as 3x3 for a 9x9 sudoku"
            )));
        }
        Self::with_boxes(Boxes::Rectangles { rows, columns }, side, symbols)
    }

    /// Returns the sudoku with boxes of `rows` by `columns` and the usual symbols, or `None` if the
    /// size is invalid. The result is cached, because building it takes longer than checking a
    /// small board.
    pub fn ordinary(rows: usize, columns: usize) -> Option<&'static Self> {
        static BUILT: [[OnceLock<Option<Box<Sudoku>>>; MAX_SIDE + 1]; MAX_SIDE + 1] =
            [const { [const { OnceLock::new() }; _] }; _];
        let slot = BUILT.get(rows)?.get(columns)?;
        slot.get_or_init(|| Self::new(rows, columns, None).ok().map(Box::new)).as_deref()
    }

    /// A sudoku whose boxes are the regions of a map.
    pub fn jigsaw(map: JigsawMap, symbols: Option<&[u8]>) -> Result<Self, BadOption> {
        let side = map.side();
        Self::with_boxes(Boxes::jigsaw(map), side, symbols)
    }

    fn with_boxes(boxes: Boxes, side: usize, symbols: Option<&[u8]>) -> Result<Self, BadOption> {
        if let Some(symbols) = symbols {
            let is_new = |(at, symbol): (usize, &u8)| {
                !symbols[..at].iter().any(|earlier| earlier.eq_ignore_ascii_case(symbol))
            };
            if symbols.len() != side
                || !symbols.iter().all(u8::is_ascii_alphanumeric)
                || !symbols.iter().enumerate().all(is_new)
            {
                return Err(BadOption(format!(
                    "symbols is {}; expected {side} ASCII letters and digits for a sudoku of \
                     {side}x{side}, none repeated in either case",
                    quote(symbols)
                )));
            }
        }
        Ok(Self { boxes, variant: None, notation: notation(side, symbols) })
    }

    pub fn with_variant(self, variant: Variant) -> Result<Self, BadOption> {
        let side = self.side();
        if variant == Variant::Windoku && side != 9 {
            return Err(BadOption(format!(
                "variant is 'windoku', which needs a 9x9 sudoku, not {side}x{side}"
            )));
        }
        let boxes = match self.boxes {
            Boxes::Jigsaw(jigsaw) => Boxes::jigsaw(jigsaw.0.clone()),
            rectangles => rectangles,
        };
        Ok(Self { boxes, variant: Some(variant), ..self })
    }

    /// Returns a copy of this sudoku that uses the regions of `map` as its boxes, or `None` if the
    /// map has a different size.
    pub fn with_map(&self, map: JigsawMap) -> Option<Self> {
        (map.side() == self.side()).then(|| Self { boxes: Boxes::jigsaw(map), ..self.clone() })
    }

    pub const fn notation(&self) -> &Notation {
        &self.notation
    }

    pub const fn side(&self) -> usize {
        self.notation.shape.width()
    }

    pub const fn variant(&self) -> Option<Variant> {
        self.variant
    }

    pub fn regions(&self) -> &Regions {
        match self.boxes {
            Boxes::Rectangles { rows, columns } => Regions::with_boxes(rows, columns, self.variant),
            Boxes::Jigsaw(ref jigsaw) => {
                jigsaw.1.get_or_init(|| Regions::with_map(&jigsaw.0, self.variant))
            }
        }
    }

    pub fn map(&self) -> Option<&JigsawMap> {
        match &self.boxes {
            Boxes::Rectangles { .. } => None,
            Boxes::Jigsaw(jigsaw) => Some(&jigsaw.0),
        }
    }

    /// The number of rows and columns in one box, or `None` for a jigsaw.
    pub const fn box_shape(&self) -> Option<(usize, usize)> {
        match self.boxes {
            Boxes::Rectangles { rows, columns } => Some((rows, columns)),
            Boxes::Jigsaw(_) => None,
        }
    }

    /// The number of rows and columns in one box, or `None` for a jigsaw or a variant.
    pub const fn ordinary_box_shape(&self) -> Option<(usize, usize)> {
        if self.variant.is_none() { self.box_shape() } else { None }
    }

    /// Whether the rules are those of an ordinary 9x9, which the `classic` solver requires.
    pub const fn has_classic_rules(&self) -> bool {
        matches!(self.ordinary_box_shape(), Some((3, 3)))
    }

    /// Whether both the rules and the symbols are those of an ordinary 9x9, so that the tuned 9x9
    /// path can read the boards.
    pub const fn is_classic(&self) -> bool {
        self.has_classic_rules() && self.notation.numbered
    }
}

impl Boxes {
    fn jigsaw(map: JigsawMap) -> Self {
        Self::Jigsaw(Arc::new((map, OnceLock::new())))
    }
}

const fn notation(side: usize, symbols: Option<&[u8]>) -> Notation {
    let (symbols, numbered) = match symbols {
        Some(symbols) => (symbols, false),
        None => (SYMBOLS.split_at(side).0, true),
    };
    Notation::new(&Quirks::SUDOKU, Shape::flat(side, side), symbols, numbered)
}
