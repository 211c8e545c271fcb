//! Decides whether a line without marks is an empty row, or is only spacing or a horizontal rule.
//!
//! Such a line is a row if it is written as the other rows would write an empty one:
//!
//! | the other rows | an empty row | not a row |
//! |---|---|---|
//! | `X,,O` | `,,` | `- - -` |
//! | `X - O` | `- - -` | `,,` |
//! | `X.O` | | `---` |

use super::grid::RowStyle;
use super::line::is_table_rule;
use crate::board::notation::Notation;
use crate::board::text::characters;

impl RowStyle {
    /// Whether this row has no marks and might be only spacing or a rule, like `   `, `,,`,
    /// `| | |`, `---` or `* * *`. A row of dots is clearly a row, so it is not vacant. Nor is a row
    /// of the symbol that the user has chosen for an empty cell.
    pub fn is_vacant(self) -> bool {
        let has_a_plain_sign = b".0nNxXb".iter().any(|&sign| self.has_sign(sign));
        !(self.has_marks || self.has_label || self.is_in_stated_symbols || has_a_plain_sign)
    }
}

/// Whether the vacant first line of a grid is the header of a Markdown table. It is if the second
/// line is a table rule such as `|---|---|---|`, and no later line is one.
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

    /// Whether a vacant line has the same separator as the grid's rows, which must not have labels.
    /// A line of only spaces must also be as long as the first row.
    pub fn is_separated_alike(self, line: &[u8], vacant: RowStyle) -> bool {
        let is_spaces = vacant.separator.is_none() && vacant.empties == RowStyle::BLANK;
        self.first.is_none_or(|(first, len)| {
            !first.has_label
                && first.separator == vacant.separator
                && (!is_spaces || len == characters(line).count())
        })
    }

    /// Whether the grid's rows write their empty cells in the same way as this vacant line. Returns
    /// `None` if the rows have no empty cells.
    pub fn empties_alike(self, vacant: RowStyle) -> Option<bool> {
        (self.empties != 0).then_some(vacant.empties & !self.empties == 0)
    }
}
