//! Telling small grids side by side from a table with a field for each cell of one board.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::notation::Notation;
use crate::files::delimiter::{SHEET_DELIMITERS, unwrapped};
use crate::files::lines::Line;
use crate::parse::labels::count_up;
use crate::parse::tokens::is_cell;
use crate::workbook::Sheet;

/// The fields of a line that are one cell of a board each, with their places. `[1, 2],` has none.
fn marked_fields<'a>(line: &'a str, notation: &Notation) -> impl Iterator<Item = (usize, &'a str)> {
    let is_list = line.trim_start().starts_with('[');
    let is_mark =
        move |field: &str| !is_list && !field.is_empty() && is_cell(field.as_bytes(), notation);
    let fields = line.split(SHEET_DELIMITERS).map(unwrapped).enumerate();
    fields.filter(move |(_, field)| is_mark(field))
}

pub fn has_marks(line: &str, notation: &Notation) -> bool {
    marked_fields(line, notation).next().is_some()
}

/// Lines are grids if borders say so, or if their marks lie in strips with a blank column after
/// each. A strip must be no wider than a grid, unless the table `is_ill_fitting`.
pub fn has_grids(
    lines: &[Line],
    sheet: Option<&Sheet>,
    is_ill_fitting: bool,
    notation: &Notation,
) -> bool {
    let (width, height) = (notation.shape.width(), notation.shape.rows());
    let span = lines[0].number as u32 - 1..=lines[lines.len() - 1].number as u32 - 1;
    if sheet
        .is_some_and(|it| it.borders.outlines(span, height as u32, width as u32).next().is_some())
    {
        return true;
    }
    let rows = lines.iter().map(|line| marked_fields(&line.text, notation).collect::<Vec<_>>());
    let rows: Vec<_> = rows.filter(|marks| !marks.is_empty()).take(4 * height).collect();
    let mut columns = BTreeMap::<_, Vec<_>>::new();
    for &(at, mark) in rows.iter().flatten() {
        columns.entry(at).or_default().push(mark.as_bytes());
    }
    // The labels of the rows belong to no strip.
    columns.retain(|_, marks| !marks.get(..height).is_some_and(count_up));
    let used: BTreeSet<_> = columns.into_keys().collect();
    let is_parted = used.iter().zip(used.iter().skip(1)).any(|(at, next)| at + 1 < *next);
    // Only the endless blank columns of a workbook would make these rows long enough for boards.
    let is_short =
        sheet.is_some() && used.last().is_some_and(|last| last + width <= notation.shape.cells());
    let has_strips = is_short || (is_ill_fitting && is_parted) || fit_strips(&used, width);
    let with_fields = lines.iter().filter(|line| line.text.contains(SHEET_DELIMITERS));
    has_strips && 2 * rows.len() > height && with_fields.count() >= height
}

/// Whether the `used` columns lie in strips of this width, with a blank column after each.
fn fit_strips(used: &BTreeSet<usize>, width: usize) -> bool {
    let end = used.last().map_or(0, |last| last + 1);
    // Whether the columns from each on do.
    let mut fit = vec![true; end + width + 1];
    for at in (0..end).rev() {
        fit[at] = (!used.contains(&at) && fit[at + 1])
            || (!used.contains(&(at + width)) && fit[at + width + 1]);
    }
    fit[0]
}
