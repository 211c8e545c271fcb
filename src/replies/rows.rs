//! Rows that stand together in a reply, and the grid that they end with.

use std::borrow::Cow;

use crate::board::notation::{EMPTY, Notation};
use crate::parse::loose;

#[derive(Default)]
pub struct Row<'a> {
    /// Without the words round them.
    pub cells: Cow<'a, [u8]>,
    /// The number in its label, if that is plainly a label.
    pub number: Option<usize>,
    /// Whether other words come before it, so that it can only be a grid's first row.
    pub follows_words: bool,
    /// Whether it has half a row's cells or fewer.
    pub is_scrap: bool,
    /// How many cells it has, if each stood on a line of its own.
    pub lone_cells: usize,
    /// Whether it is nothing but dashes or stars.
    pub may_be_rule: bool,
    /// Whether three dots stand below it.
    pub precedes_ellipsis: bool,
}

impl<'a> Row<'a> {
    pub fn new(cells: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { cells: cells.into(), ..Self::default() }
    }

    /// Takes in the cell on the line above, as indented JSON has them, unless this row is full.
    pub fn takes(&mut self, above: &Self, width: usize) -> bool {
        let takes = above.lone_cells == 1 && (1..width).contains(&self.lone_cells);
        if takes {
            self.cells = [&above.cells, &b","[..], &self.cells].concat().into();
            self.lone_cells += 1;
            self.is_scrap = 2 * self.lone_cells <= width;
        }
        takes
    }

    /// Whether this row has no label though the one below has, as when a check follows an answer.
    pub fn is_unlike(&self, below: &Self) -> bool {
        self.number.is_none() && below.number.is_some()
    }
}

#[derive(Default)]
pub struct Rows<'a> {
    /// From the bottom up.
    pub list: Vec<Row<'a>>,
    /// Whether no words come after them.
    pub end_the_text: bool,
}

impl Rows<'_> {
    pub fn are_nearly_a_board(&self, height: usize) -> bool {
        let count = self.list.len();
        if self.list.iter().all(|row| row.number.is_some()) {
            // After its answer, a reply may well go over a few rows by name, or say of every row
            // that it has 1, 2, 3 and 4.
            return 2 * count > height
                && self.list.iter().any(|row| row.cells != self.list[0].cells);
        }
        // One spoiled row can leave less than half of a grid on either side of it. And if the text
        // was cut off, there may be only the start of its final grid.
        let is_cut_short = self.end_the_text || self.list.iter().any(|row| row.precedes_ellipsis);
        count >= 2 && (2 * count + 1 >= height || is_cut_short)
    }

    /// Whether these are the last rows of a grid by name, so that the others may stand further up,
    /// with sentences between them.
    pub fn await_earlier_rows(&self, height: usize) -> bool {
        let numbers = self.list.iter().map(|row| row.number);
        (1..height).contains(&self.list.len())
            && numbers.zip((1..=height).rev()).all(|(number, due)| number == Some(due))
    }

    /// The text of the last grid among the rows, unless they are numbered out of order.
    pub fn last_grid(&self, notation: &Notation) -> Option<Vec<u8>> {
        let (count, height) = (self.list.len(), notation.shape.rows());
        let spare = count % height;
        // A draft, whole or nearly so, may stand right above the answer. But if the top rows make
        // a sound grid, it is the answer below them that is short of rows.
        let follows_a_draft = count > height
            && self.list[0].lone_cells == 0
            && (spare == 0
                || (2 * spare > height
                    && !has_sound_columns(&self.list[count - height..], notation)));
        let rows = &self.list[..if follows_a_draft { height } else { count }];

        let mut numbers = rows.iter().rev().filter_map(|row| row.number);
        let first = numbers.next().unwrap_or_default();
        (first <= 1 && numbers.zip(first + 1..).all(|(number, due)| number == due))
            .then(|| text_of(rows))
    }
}

/// The cells of a board's text, in any spelling that a file may have.
pub fn read(board: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    // What ends a sentence, or marks emphasis, may look like further cells.
    let around = [("", "."), ("", "?"), ("", "..."), ("_", "_"), ("__", "__"), ("__", "__.")];
    let inside = |(before, after): (&str, &str)| {
        board.trim_ascii().strip_prefix(before.as_bytes())?.strip_suffix(after.as_bytes())
    };
    let mut texts = [board].into_iter().chain(around.into_iter().filter_map(inside));
    texts
        .find_map(|text| loose::board(&text, notation).ok())
        .or_else(|| with_one_gap(board, notation))
}

/// The cells of a board that is full but for one `*` or `?`. In a file, that would be a slip.
fn with_one_gap(board: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    let mut text = board.to_vec();
    *text.iter_mut().find(|byte| b"*?".contains(byte))? = b'.';
    let cells = loose::board(&&text[..], notation).ok()?;
    (cells.iter().filter(|&&cell| cell == EMPTY).count() == 1).then_some(cells)
}

/// Rows, which come from the bottom up, as a pasted grid.
fn text_of(rows: &[Row]) -> Vec<u8> {
    let mut text = Vec::with_capacity(rows.iter().map(|row| row.cells.len() + 1).sum());
    for row in rows.iter().rev() {
        text.extend_from_slice(&row.cells);
        text.push(b'\n');
    }
    text
}

/// Whether the rows are a grid in which no symbol stands twice in a column.
fn has_sound_columns(rows: &[Row], notation: &Notation) -> bool {
    let Ok(cells) = loose::board(&&text_of(rows)[..], notation) else { return false };
    let width = notation.shape.width();
    (0..cells.len())
        .filter(|&at| cells[at] != EMPTY)
        .all(|at| !cells[at..].iter().step_by(width).skip(1).any(|&below| below == cells[at]))
}
