//! Where the grids lie on a sheet. A blank cell is an empty cell, so something must show their
//! edges.

use std::ops::Range;

use super::plane::{Area, Plane, Role};
use crate::files::request::Reading;
use crate::parse::labels::{Label, count_up};
use crate::workbook::Place;

/// The grids that have a border round just their cells. A blank one is a board only in a game that
/// starts so, and a box of words is none.
pub fn with_borders(plane: &Plane) -> Vec<Area> {
    let shape = plane.notation.shape;
    let outlines = plane.sheet.borders.outlines(shape.rows() as u32, shape.width() as u32);
    let is_grid = |area: &Area| {
        let count = |role| plane.within(area).filter(|&at| plane.roles[at] == role).count();
        match count(Role::Mark) + count(Role::Empty) {
            0 => {
                count(Role::Other) == 0
                    && plane.notation.quirks.starts_empty
                    && plane.flaw(area).is_none()
            }
            cells => cells >= count(Role::Other),
        }
    };
    outlines.map(|corner| Area::of_grid(corner, plane.notation)).filter(is_grid).collect()
}

/// The grids of nothing but cells and blanks that are [pinned](is_pinned) and that no other cells
/// touch. Two that overlap are neither.
pub fn without_borders(plane: &Plane, reading: Reading) -> Vec<Area> {
    let (height, width) = (plane.notation.shape.rows() as u32, plane.notation.shape.width() as u32);
    let is_left = |at: &usize| plane.fates[*at].is_none();
    let cells = (0..plane.roles.len()).filter(is_left).filter(|&at| plane.is_cell(at)).count();
    let mut corners = Vec::new();
    // The first column that has not been tried as a corner in the row at hand.
    let mut untried = (0, 0);
    for at in (0..plane.roles.len()).filter(is_left).take_while(|_| reading.goes_on("")) {
        let (row, column) = plane.place(at);
        let mut consider = |corner: Place| {
            let area = Area::of_grid(corner, plane.notation);
            corners.extend(
                (!is_touched(plane, &area) && is_pinned(plane, &area, cells)).then_some(corner),
            );
        };
        if plane.is_cell(at) {
            let first = (row, column.saturating_sub(width - 1)).max(untried).1;
            (first..=column).for_each(|left| consider((row, left)));
            untried = (row, column + 1);
        }
        // The first label of the columns stands above a corner, and that of the rows before one.
        if Label::of(plane.text(at).as_bytes())
            .is_some_and(|label| label.ordinal <= 1 || label.ordinal == height as usize)
        {
            consider((row + 1, column));
            consider((row, column + 1));
        }
    }
    corners.sort_unstable();
    corners.dedup();
    let overlaps = |&(top, left): &Place| {
        (top.saturating_sub(height - 1)..top + height).any(|row| {
            let near = &corners
                [corners.partition_point(|&it| it < (row, left.saturating_sub(width - 1)))..];
            near.iter().take_while(|&&it| it < (row, left + width)).any(|&it| it != (top, left))
        })
    };
    corners
        .iter()
        .filter(|corner| !overlaps(corner))
        .map(|&corner| Area::of_grid(corner, plane.notation))
        .collect()
}

/// Whether a side of a grid is all labels that count, as `A B C` or the ranks `8 7 6` do.
pub fn counts(plane: &Plane, side: &Area) -> bool {
    let texts = || plane.within(side).map(|at| plane.text(at).as_bytes());
    let counts_down = || {
        plane.notation.quirks.rows_count_down
            && count_up(texts().collect::<Vec<_>>().into_iter().rev())
    };
    (count_up(texts()) || counts_down()) && texts().count() == side.len()
}

/// Whether cells other than labels stand just outside a grid.
fn is_touched(plane: &Plane, area: &Area) -> bool {
    area.sides().iter().enumerate().any(|(nth, side)| {
        // Labels that could be cells stand only above a grid, or before it.
        let may_be_labels = nth % 2 == 0 || !plane.notation.quirks.digits_are_marks;
        plane.within(side).any(|at| plane.is_cell(at)) && !(may_be_labels && counts(plane, side))
    })
}

/// Whether an area has only cells, and shows its edges: by labels, or by something written on each.
/// Where marks are few, each row and column needs one, unless the area has all the sheet's `cells`.
fn is_pinned(plane: &Plane, area: &Area, cells: usize) -> bool {
    let mut places = Vec::new();
    for at in plane.within(area) {
        if !plane.is_cell(at) {
            return false;
        }
        places.push((plane.place(at), plane.roles[at]));
    }
    let has_row = |row: u32| places.iter().any(|(place, _)| place.0 == row);
    let has_column = |column: u32| places.iter().any(|(place, _)| place.1 == column);
    let [above, _, before, _] = area.sides();
    // A row or a column of numbers with names that count is more likely scores.
    let is_spread = |lines: &Range<u32>, has: &dyn Fn(u32) -> bool| {
        !plane.notation.quirks.digits_are_marks
            || 2 * lines.clone().filter(|&it| has(it)).count() >= lines.len()
    };
    let has_names = counts(plane, &above) && is_spread(&area.rows, &has_row);
    let has_labels = counts(plane, &before) && is_spread(&area.columns, &has_column);
    // `1 2 3` may be a first row, unless the far edge shows that it is one too many.
    let is_certain = |side: &Area| plane.within(side).any(|at| !plane.is_cell(at));
    let (rows, columns) = (&area.rows, &area.columns);
    let is_solid = || rows.clone().all(has_row) && columns.clone().all(has_column);
    let has_edges = || {
        [rows.start, rows.end - 1].into_iter().all(has_row)
            && [columns.start, columns.end - 1].into_iter().all(has_column)
    };
    let is_alone = plane.notation.quirks.digits_are_marks || places.len() == cells;
    places.iter().any(|&(_, role)| role == Role::Mark || places.len() == area.len())
        && ((has_names && (has_labels || is_certain(&above) || has_row(rows.end - 1)))
            || (has_labels && (is_certain(&before) || has_column(columns.end - 1)))
            || is_solid()
            || (is_alone && has_edges()))
}

/// Whether a blank line runs through a grid while marks are left over near it. Then that line may
/// be the gap between two other grids.
pub fn may_span_a_gap(plane: &Plane, area: &Area, is_spare: impl Fn(usize) -> bool) -> bool {
    let places: Vec<_> = plane.within(area).map(|at| plane.place(at)).collect();
    let is_solid = area.rows.clone().all(|row| places.iter().any(|it| it.0 == row))
        && area.columns.clone().all(|column| places.iter().any(|it| it.1 == column));
    let near = area.widened(area.rows.len() as u32 - 1, area.columns.len() as u32 - 1);
    !is_solid
        && plane.within(&near).filter(|&at| plane.is_cell(at) && is_spare(at)).nth(3).is_some()
}
