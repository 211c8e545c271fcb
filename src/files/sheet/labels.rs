//! The labels of a grid's rows and columns, which are none of its marks.
//!
//! `A B C` can only be labels. `1 2 3` is if it meets other labels at a corner, or if a whole grid
//! lies beyond it.

use std::collections::HashSet;

use super::area::Area;
use super::plane::{Cell, Plane, Role};
use crate::parse::labels::{LEAST_LARGE_SIDE, count_up};

/// Gives the labels their role, and says where their grids lie. A line of labels is looked for only
/// from a cell that `may_be_label` accepts.
pub fn set_aside(plane: &mut Plane, may_be_label: fn(&Cell) -> bool) -> Vec<Area> {
    let (mut labels, mut grids, mut are_above) = (Vec::new(), Vec::new(), None);
    // The columns in which some grid has labels, so that those below it have too.
    let mut columns = HashSet::new();
    let may_be_first =
        |cell: &&Cell| may_be_label(cell) && plane.text(cell).ends_with(['0', '1', '8', 'a', 'A']);
    // Each grid comes with the area in which any further mark would put it in doubt.
    for first in plane.cells.iter().filter(may_be_first) {
        let Area { top, left, .. } = first.area();
        let (across, below) = (Area::at(top, left, 1, plane.width), plane.grid_at(top + 1, left));
        let (down, beside) = (Area::at(top, left, plane.height, 1), plane.grid_at(top, left + 1));
        if counts(plane, across) && names_columns(plane, across, plane.text(first) == "0") {
            labels.extend(plane.places(across));
            // The names stand above every grid, unless the first of them have marks above them.
            let above = Area { top: 0, bottom: top, ..across };
            let is_above = *are_above.get_or_insert_with(|| !plane.has_marks(above));
            let rows = plane.marked(below).map_or(0, Area::height);
            let is_tall = rows + i64::from(is_above) >= plane.height;
            grids.extend(is_tall.then_some((below, below.grown(1, 1))));
        }
        if counts(plane, down) && (columns.contains(&left) || names_rows(plane, down)) {
            columns.insert(left);
            labels.extend(plane.places(down));
            let goes_on = plane.has_marks(down.in_row(down.bottom))
                || [-1, 1].iter().any(|&rows| counts(plane, down.joined(down.moved(rows, 0))));
            grids.push((beside, beside.grown(goes_on.into(), 1)));
        }
    }
    labels.into_iter().for_each(|at| plane.cells[at].role = Role::Label);
    let is_clear = |&(grid, round): &(Area, Area)| {
        // `Pupil 1` to `Pupil 9` with one column of scores are no grid.
        let is_wide = plane.marked(grid).is_some_and(|it| it.width() > 1);
        (is_wide || plane.within(grid).any(|cell| cell.role == Role::Piece))
            && plane.marks(round).all(|mark| grid.contains(mark))
            && !plane.has_words(grid)
    };
    grids.into_iter().filter(is_clear).map(|(grid, _)| grid).collect()
}

fn names_columns(plane: &Plane, row: Area, is_from_zero: bool) -> bool {
    let has_marks = |down| plane.has_marks(row.moved(down, 0));
    // One mark above it may be the number of the puzzle.
    let is_first = plane.marks(row.moved(-1, 0)).count() <= 1;
    let has_grid_below = is_first && has_marks(plane.height) && !has_marks(plane.height + 1);
    // Where empty cells are blank, the `0` of `0,1,2` is none.
    let leaves_blanks = || {
        let below = plane.within(Area::at(row.bottom, row.left, plane.height - 1, plane.width));
        (below.clone().count() as i64) < plane.width * (plane.height - 1)
            && below.map(|cell| plane.text(cell)).all(|text| text != "0")
    };
    could_be_no_marks(plane, row)
        || counts(plane, Area::at(row.bottom, row.left - 1, plane.height, 1))
        || (has_grid_below && (is_from_zero || plane.width as usize >= LEAST_LARGE_SIDE))
        || (is_from_zero && is_first && leaves_blanks())
}

fn names_rows(plane: &Plane, column: Area) -> bool {
    let has_marks = |right| plane.has_marks(column.moved(0, right));
    let grid = plane.grid_at(column.top, column.right);
    // The last column may be empty. But `1,5,3,4,` has no other blank, and just ends in a comma.
    let has_blank_edge = plane.height as usize >= LEAST_LARGE_SIDE
        && grid.right <= plane.bounds.right
        && (plane.marks(grid).count() as i64) < plane.height * (plane.width - 1);
    let has_grid_beside = has_marks(plane.width) || has_blank_edge;
    could_be_no_marks(plane, column)
        || counts(plane, Area::at(column.top - 1, column.right, 1, plane.width))
        || (has_grid_beside && !has_marks(plane.width + 1) && !has_marks(-1))
}

fn could_be_no_marks(plane: &Plane, area: Area) -> bool {
    let mut cells = plane.within(area).filter(|it| it.role != Role::Label);
    cells.any(|it| !it.is_mark() || plane.text(it).starts_with(char::is_alphabetic))
}

/// Whether the cells of a row or a column count up, or down as the ranks of a chessboard do.
fn counts(plane: &Plane, area: Area) -> bool {
    let mut cells = plane.within(area);
    let (Some(first), Some(second)) = (cells.next(), cells.next()) else { return false };
    let are_ranks = !first.is_mark() && plane.text(first) == "8";
    if !are_ranks && !count_up(&[first, second].map(|cell| plane.text(cell).as_bytes())) {
        return false;
    }
    let mut names: Vec<_> = plane.within(area).map(|cell| plane.text(cell).as_bytes()).collect();
    if are_ranks {
        names.reverse();
    }
    names.len() as i64 == area.height() * area.width() && count_up(&names)
}
