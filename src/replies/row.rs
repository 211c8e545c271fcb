//! One row of a grid in a reply.

use std::borrow::Cow;

#[derive(Debug, Default, PartialEq)]
pub struct ReplyRow<'a> {
    /// The text of its cells, without the words round them.
    pub cells: Cow<'a, [u8]>,
    /// The number in its label, if it plainly has a label.
    pub number: Option<usize>,
    /// Whether other words come before it, so that it can only be a grid's first row.
    pub follows_words: bool,
    /// Whether it has half a row's cells or fewer, as a row that was cut short has.
    pub is_short: bool,
    /// How many cells it has, if each stood on a line of its own.
    pub lone_cells: usize,
    /// Whether its line has other rows too.
    pub shares_its_line: bool,
    /// Whether it is nothing but dashes or stars, and so may only be a divider.
    pub may_be_a_divider: bool,
    /// Whether three dots stand below it.
    pub precedes_ellipsis: bool,
}

impl<'a> ReplyRow<'a> {
    pub fn new(cells: impl Into<Cow<'a, [u8]>>) -> Self {
        Self { cells: cells.into(), ..Self::default() }
    }

    /// Whether the line above has one more cell of this row, as it does in indented JSON.
    pub fn continues(&self, above: &Self, width: usize) -> bool {
        above.lone_cells == 1 && (1..width).contains(&self.lone_cells)
    }

    /// Puts the cell of the line above in front of this row's own.
    pub fn prepend(&mut self, above: &Self, width: usize) {
        self.cells = [&above.cells, &b","[..], &self.cells].concat().into();
        self.lone_cells += 1;
        self.is_short = 2 * self.lone_cells <= width;
    }

    /// Whether this row has no label though the one below has, as when a check follows an answer.
    pub fn is_unlike(&self, below: &Self) -> bool {
        self.number.is_none() && below.number.is_some()
    }
}
