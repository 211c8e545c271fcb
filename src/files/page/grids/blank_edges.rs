//! Grids in CSV whose first or last row is blank. That row may really be a spacer, which has taken
//! the place of a lost row.

use super::tiling::{Tiling, is_blank_fields};
use crate::files::page::line::Line;
use crate::files::votes::commonest;

/// How many rows most lone grids of a page have, counting their spacers. It is 0 unless at least
/// two grids agree.
pub fn usual_rows(tilings: &[Tiling]) -> usize {
    let rows = tilings.iter().filter(|it| it.starts.len() == 1).map(|it| it.rows.len());
    match commonest(rows.clone()) {
        Some(usual) if rows.filter(|&count| count == usual).count() > 1 => usual,
        _ => 0,
    }
}

/// `rows` is one grid of the tiling, and `is_last` says whether the tiling is the last of its page.
pub fn may_hide_a_lost_row(
    lines: &[Line],
    tiling: &Tiling,
    rows: &[usize],
    usual_rows: usize,
    is_last: bool,
) -> bool {
    if !is_blank_fields(&lines[rows[0]]) && !is_blank_fields(&lines[rows[rows.len() - 1]]) {
        return false;
    }
    let above = &lines[..tiling.rows[0]];
    // A spreadsheet does not save the spacers after its last grid.
    let may_lack_spacers = is_last && tiling.rows.len() == rows.len() && ends_with_a_title(above);
    ends_with_a_row_and_a_note(above) || (tiling.rows.len() < usual_rows && !may_lack_spacers)
}

fn ends_with_a_title(lines: &[Line]) -> bool {
    lines.last().is_some_and(|line| line.text.matches(char::is_alphabetic).count() > 1)
}

/// A note between two rows of a grid cuts off the upper one, which then looks lost.
fn ends_with_a_row_and_a_note(lines: &[Line]) -> bool {
    matches!(lines, [.., row, _] if row.is_unread() && row.kind.is_written_row())
}
