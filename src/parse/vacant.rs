//! Which lines without a mark are empty rows, and which only make room or draw a rule.
//!
//! Such a line is a row if it is written as the other rows would write an empty one:
//!
//! | the other rows | an empty row | no row |
//! |---|---|---|
//! | `X,,O` | `,,` | `- - -` |
//! | `X - O` | `- - -` | `,,` |
//! | `X.O` | | `---` |

use super::grid::RowStyle;
use super::line::is_table_rule;
use crate::board::notation::Notation;
use crate::board::text::characters;

impl RowStyle {
    /// Whether this is `   `, `,,`, `| | |`, `---` or `* * *`. A row of dots is plainly a row,
    /// and so is a row of the symbol that the user has stated for an empty cell.
    pub fn is_vacant(self) -> bool {
        let has_a_plain_sign = b".0nNxXb".iter().any(|&sign| self.has_sign(sign));
        !(self.has_marks || self.has_label || self.is_in_stated_symbols || has_a_plain_sign)
    }
}

/// Whether the vacant first line of a grid is the header of a table in Markdown. It is if the second
/// line is such a table's rule, and no later line is.
pub fn has_blank_table_header<'a>(
    lines: impl Iterator<Item = &'a [u8]>,
    notation: &Notation,
) -> bool {
    let mut are_rules = lines.skip(1).map(|line| is_table_rule(line, notation));
    are_rules.next() == Some(true) && !are_rules.any(|is_a_rule| is_a_rule)
}

/// How the rows of a grid are written, apart from the vacant ones.
#[derive(Clone, Copy, Default)]
pub struct GridStyle {
    /// The first row, and its length in characters.
    first: Option<(RowStyle, usize)>,
    empties: u128,
}

impl GridStyle {
    pub fn of<'a>(rows: impl Iterator<Item = (&'a [u8], RowStyle)>) -> Self {
        rows.filter(|(_, row)| !row.is_vacant()).fold(Self::default(), |so_far, (line, row)| Self {
            first: so_far.first.or_else(|| Some((row, characters(line).count()))),
            empties: so_far.empties | row.empties,
        })
    }

    /// Whether a vacant line is parted as the rows are. One of spaces must be as long as they are.
    pub fn parts_alike(self, line: &[u8], vacant: RowStyle) -> bool {
        let is_spaces = vacant.separator.is_none() && vacant.empties == RowStyle::BLANK;
        self.first.is_none_or(|(first, len)| {
            !first.has_label
                && first.separator == vacant.separator
                && (!is_spaces || len == characters(line).count())
        })
    }

    /// Whether the rows write their empty cells as a vacant line does. `None` if they have none.
    pub fn empties_alike(self, vacant: RowStyle) -> Option<bool> {
        (self.empties != 0).then_some(vacant.empties & !self.empties == 0)
    }
}
