//! Lines that hold several rows of a grid.

use super::labels::last_row_number;
use super::line::ReplyLine;
use super::row::ReplyRow;
use super::runs::CellRun;
use crate::board::notation::Notation;
use crate::board::shape::Shape;
use crate::parse::loose;

/// The rows of a line such as `1 2 3 4 / 3 4 1 2`, whose last run of cells is a whole number of rows.
/// Words may stand before the cells or after them, but not both.
pub fn unnamed_rows<'a>(line: &[u8], run: &CellRun, notation: &Notation) -> Option<ReplyLine<'a>> {
    let (count, width) = (run.cells / notation.shape.width(), notation.shape.width());
    let text = match (run.cells % width, line[run.span.clone()].trim_ascii_end()) {
        (0, text) => text,
        // The cell too many is a full stop.
        (1, [text @ .., b'.']) => text,
        _ => return None,
    };
    if !(2..notation.shape.rows()).contains(&count)
        || (run.follows_words && run.precedes_words)
        || last_row_number(&line[..run.span.start]).is_some()
    {
        return None;
    }
    let band = notation.with_shape(Shape::flat(count, width));
    let cells = loose::line(text, &band).ok()?;
    let mut rows: Vec<_> = band.write_rows(&cells).into_iter().map(sharing_a_line).collect();
    rows[0].follows_words = run.follows_words;
    Some(ReplyLine::Rows(rows))
}

fn sharing_a_line<'a>(cells: impl Into<Vec<u8>>) -> ReplyRow<'a> {
    ReplyRow { shares_its_line: true, ..ReplyRow::new(cells.into()) }
}

/// The rows of a line such as "Row 3: 2143, Row 4: 4321", whose numbers count up.
pub fn named_rows<'a>(line: &[u8], runs: &[CellRun], notation: &Notation) -> Option<ReplyLine<'a>> {
    let (mut rows, mut end_of_last_row) = (Vec::<ReplyRow>::new(), 0);
    for run in runs.iter().filter(|run| run.has_over_half_a_row(notation)) {
        let number = last_row_number(&line[end_of_last_row..run.span.start]);
        let due = rows.last().and_then(|last| last.number).map(|last| last + 1);
        if number.is_some() && (due.is_none() || number == due) {
            rows.push(ReplyRow { number, ..sharing_a_line(&line[run.span.clone()]) });
        }
        end_of_last_row = run.span.end;
    }
    if rows.len() >= notation.shape.rows() {
        let texts: Vec<_> = rows.iter().map(|row| &row.cells[..]).collect();
        return Some(ReplyLine::Boards(vec![texts.join(&b'\n')]));
    }
    (rows.len() > 1).then_some(ReplyLine::Rows(rows))
}

#[cfg(test)]
mod tests {
    use crate::replies::testing::*;

    #[test]
    fn a_grid_may_have_any_number_of_rows_on_each_line() {
        assert_eq!(find("So: 1 2 3 4 / 3 4 1 2\n2143 4321").as_deref(), Some(FLAT));
        assert_eq!(find("1234 3412 2143\n4321").as_deref(), Some(FLAT));
        assert_eq!(find("R1: 1234, R2: 3412\nR3: 2143, R4: 4321").as_deref(), Some(FLAT));
    }

    #[test]
    fn two_grids_side_by_side_are_not_read() {
        assert_eq!(find("12.. 1234\n..1. 3412\n.1.3 2143\n4... 4321"), None);
    }
}
