//! A column of boards, each of which is one field, or has a field for each row or each cell.

use std::ops::Range;

use crate::board::fault::Problem;
use crate::board::notation::Notation;
use crate::files::judge;
use crate::files::reading::CellsOrFault;
use crate::parse::tally::{Tally, is_most_of, is_near};
use crate::parse::tokens::{Style, Tokens, is_cell};
use crate::parse::{self, grid};

/// Where a column of boards is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slot {
    /// Its first field.
    pub start: usize,
    /// How many fields it seems to take.
    pub len: usize,
    pub part: Part,
}

/// What each field of a slot holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Part {
    #[default]
    Board,
    Row,
    Cell,
}

impl Part {
    /// How many such parts a board has.
    pub fn count(self, notation: &Notation) -> usize {
        match self {
            Self::Board => 1,
            Self::Row => notation.shape.rows(),
            Self::Cell => notation.shape.cells(),
        }
    }

    /// Whether a field may be one cell, or one row.
    #[inline]
    pub fn may_be(self, field: &str, notation: &Notation) -> bool {
        let (text, width) = (field.trim_ascii().as_bytes(), notation.shape.width());
        if self == Self::Cell {
            return is_cell(text, notation);
        }
        let is_wide_enough = field.len() == width || (text.len() > 2 && is_near(text.len(), width));
        width > 1
            && is_wide_enough
            && Tally::of(text.chunks(1), true, notation).only_cells().is_some()
    }

    /// Whether a line's fields have most of a board's parts among them, and few other things.
    pub fn has_enough_in(self, fields: &[&str], notation: &Notation) -> bool {
        let is_enough = |count: usize| is_most_of(count, self.count(notation));
        if self.count(notation) == 1 || !is_enough(fields.len()) {
            return false;
        }
        let filled = fields.iter().filter(|field| !field.trim_ascii().is_empty());
        // ` X ` is a cell with room round it, and no row.
        let is_part = |field: &&&str| {
            self.may_be(field, notation) && (self == Self::Cell || field.trim_ascii().len() > 1)
        };
        let (count, parts) = (filled.clone().count(), filled.filter(is_part).count());
        let blanks = if self == Self::Cell { fields.len() - count } else { 0 };
        // In `Game 1,,,,,X,,,,,draw`, an id and a label outnumber the marks.
        let is_sparse = parts > 0 && count <= parts + 2 && parts + blanks >= self.count(notation);
        is_enough(parts) || is_sparse || (is_enough(parts + blanks) && 2 * parts > count)
    }
}

impl Slot {
    pub const fn field(start: usize) -> Self {
        Self { start, len: 1, part: Part::Board }
    }

    pub fn fields(self) -> Range<usize> {
        self.start..self.start + self.len
    }

    /// The board in these fields of a row.
    pub fn read(self, fields: &[&str], notation: &Notation) -> CellsOrFault {
        let own = fields.iter().skip(self.start).take(self.len).map(|field| field.as_bytes());
        match self.part {
            Part::Board => read_field(fields.get(self.start).unwrap_or(&""), notation),
            _ if self.len > self.part.count(notation) => Err(Problem::Unplaced(self.len).into()),
            Part::Row => grid::read(&own.collect::<Vec<_>>(), None, notation),
            Part::Cell => {
                let words = own.map(<[u8]>::trim_ascii).collect();
                parse::read_tokens(&Tokens::new(words, Style::Delimited), notation)
            }
        }
    }
}

/// A comment may follow a board within its field.
fn read_field(field: &str, notation: &Notation) -> CellsOrFault {
    judge::read(field, notation).or_else(|fault| {
        let board = judge::boards_in(field, notation).into_iter().find(|it| it.len() < field.len());
        board.and_then(|board| judge::read(board, notation).ok()).ok_or(fault)
    })
}
