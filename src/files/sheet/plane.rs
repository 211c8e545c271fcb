//! The filled cells of a sheet, each at its row and column.

use std::ops::Range;

use super::area::Area;
use crate::board::notation::Notation;
use crate::files::delimiter::unwrapped;
use crate::files::titles::is_number;
use crate::parse::tokens::Meaning;
use crate::workbook::Kind;

/// What a cell means for where grids lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `X` or `R`, which can only be of a grid.
    Piece,
    /// `5`, `0`, `.`, `♜` or any other lone letter, which is of a grid unless it is one of a stray
    /// few.
    Mark,
    /// `45`, `?!` or a date. It may stand beside a grid, or be a slip within one.
    Stray,
    /// No grid lies across a word or a label.
    Word,
    Label,
}

pub struct Cell {
    row: u32,
    column: u32,
    pub role: Role,
    pub kind: Kind,
    text: Range<u32>,
}

impl Cell {
    pub fn area(&self) -> Area {
        Area::at(self.row.into(), self.column.into(), 1, 1)
    }

    pub fn is_mark(&self) -> bool {
        matches!(self.role, Role::Piece | Role::Mark)
    }

    pub fn is_word(&self) -> bool {
        matches!(self.role, Role::Word | Role::Label)
    }
}

#[derive(Default)]
pub struct Plane {
    /// In reading order.
    pub cells: Vec<Cell>,
    /// The text of all the cells, end to end.
    text: String,
    /// No grid lies outside these.
    pub bounds: Area,
    /// The row at which the lines of a CSV end, whether or not blank ones were left out after it.
    pub last_line: Option<i64>,
    /// The rows and the columns of a grid.
    pub height: i64,
    pub width: i64,
}

impl Plane {
    /// Adds a cell after all the others, unless it is blank.
    pub fn push(&mut self, (row, column): (u32, u32), kind: Kind, text: &str, notation: &Notation) {
        let (written, text) = (text.trim(), unwrapped(text));
        let is_letter = || text.parse().is_ok_and(char::is_alphabetic);
        let role = match (kind, Meaning::of(text.as_bytes(), true, notation)) {
            (Kind::Special | Kind::Formula, _) => Role::Stray,
            (Kind::Merged, Meaning::Blank | Meaning::Stray) => Role::Word,
            _ if text.is_empty() => return,
            (_, Meaning::Stray) if text.matches(char::is_alphabetic).nth(1).is_some() => Role::Word,
            (_, Meaning::Stray) if !is_letter() => Role::Stray,
            (_, Meaning::Mark) if !notation.quirks.digits_are_marks && is_letter() => Role::Piece,
            _ => Role::Mark,
        };
        let start = self.text.len() as u32;
        // The brackets of `(5)` are padding, but those of `Game (1)` belong to it.
        self.text.push_str(if role == Role::Word { written } else { text });
        self.cells.push(Cell { row, column, role, kind, text: start..self.text.len() as u32 });
    }

    pub fn text(&self, cell: &Cell) -> &str {
        &self.text[cell.text.start as usize..cell.text.end as usize]
    }

    /// The area of a grid that has its first cell here.
    pub fn grid_at(&self, top: i64, left: i64) -> Area {
        Area::at(top, left, self.height, self.width)
    }

    /// The places of the cells in an area, in reading order.
    pub fn places(&self, area: Area) -> impl Iterator<Item = usize> + Clone {
        let mut at = self.seek(0, area.top, area.left);
        std::iter::from_fn(move || {
            loop {
                let cell = self.cells.get(at)?.area();
                if cell.top >= area.bottom {
                    return None;
                } else if (area.left..area.right).contains(&cell.left) {
                    at += 1;
                    return Some(at - 1);
                }
                at = self.seek(at, cell.top + i64::from(cell.left >= area.right), area.left);
            }
        })
    }

    /// The place of the first cell at or after a row and column. It is often just after `from`.
    fn seek(&self, from: usize, row: i64, column: i64) -> usize {
        let is_before = |cell: &Cell| (cell.row.into(), cell.column.into()) < (row, column);
        let rest = &self.cells[from..];
        let near = rest.get(..16).filter(|near| !is_before(&near[15]));
        from + near.unwrap_or(rest).partition_point(is_before)
    }

    pub fn within(&self, area: Area) -> impl Iterator<Item = &Cell> + Clone {
        self.places(area).map(|at| &self.cells[at])
    }

    pub fn marks(&self, area: Area) -> impl Iterator<Item = Area> + Clone {
        self.within(area).filter(|cell| cell.is_mark()).map(Cell::area)
    }

    /// The smallest area round the marks in an area.
    pub fn marked(&self, area: Area) -> Option<Area> {
        self.marks(area).reduce(Area::joined)
    }

    pub fn has_marks(&self, area: Area) -> bool {
        self.within(area).any(Cell::is_mark)
    }

    /// Whether a row has a number in its first cell, and nothing else.
    pub fn has_lone_number(&self, row: Area) -> bool {
        let cells = self.within(row).map(|cell| (cell.area().left, is_number(self.text(cell))));
        cells.eq([(row.left, true)])
    }

    pub fn has_words(&self, area: Area) -> bool {
        self.within(area).any(Cell::is_word)
    }
}
