//! Which lines without a mark are empty rows, and which only make room or draw a rule.
//!
//! Such a line is a row if it is written as the other rows would write an empty one:
//!
//! | the other rows | an empty row | no row |
//! |---|---|---|
//! | `X,,O` | `,,` | `- - -` |
//! | `X - O` | `- - -` | `,,` |
//! | `X.O` | | `---` |

use super::grid::Row;
use crate::board::text::characters;

impl Row {
    /// Whether this is `   `, `,,`, `| | |`, `---` or `* * *`. A row of dots is plainly a row.
    pub fn is_vacant(self) -> bool {
        !self.has_marks && !self.has_label && !b".0nNxXb".iter().any(|&sign| self.has_sign(sign))
    }
}

/// How the rows of a grid are written, apart from the vacant ones.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    /// The first row, and its length in characters.
    first: Option<(Row, usize)>,
    empties: u128,
}

impl Manner {
    pub fn of<'a>(rows: impl Iterator<Item = (&'a [u8], Row)>) -> Self {
        rows.filter(|(_, row)| !row.is_vacant()).fold(Self::default(), |so_far, (line, row)| Self {
            first: so_far.first.or_else(|| Some((row, characters(line).count()))),
            empties: so_far.empties | row.empties,
        })
    }

    /// Whether a vacant line is parted as the rows are. One of spaces must be as long as they are.
    pub fn parts_alike(self, line: &[u8], vacant: Row) -> bool {
        let is_spaces = vacant.separator.is_none() && vacant.empties == Row::BLANK;
        self.first.is_none_or(|(first, len)| {
            !first.has_label
                && first.separator == vacant.separator
                && (!is_spaces || len == characters(line).count())
        })
    }

    /// Whether the rows write their empty cells as a vacant line does. `None` if they have none.
    pub fn empties_alike(self, vacant: Row) -> Option<bool> {
        (self.empties != 0).then_some(vacant.empties & !self.empties == 0)
    }
}
