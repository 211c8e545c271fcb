//! The labels of a grid's rows and columns, which are none of its marks.
//!
//! `A B C` can only be labels. `1 2 3` is if it meets other labels at a corner, or if a whole grid
//! lies beyond it.

use super::area::Area;
use super::plane::{Plane, Role};
use crate::parse::labels::{LEAST_LARGE_SIDE, count_up};

/// Gives the labels their role, and says where the grids lie whose rows have them.
pub fn set_aside(plane: &mut Plane) -> Vec<Area> {
    let (mut labels, mut grids) = (Vec::new(), Vec::new());
    for first in plane.cells.iter().filter(|it| plane.text(it).ends_with(['0', '1', '8', 'a', 'A']))
    {
        let Area { top, left, .. } = first.area();
        let across = Area::at(top, left, 1, plane.width);
        let down = Area::at(top, left, plane.height, 1);
        if counts(plane, across) && names_columns(plane, across, plane.text(first) == "0") {
            labels.extend(plane.places(across));
        }
        if counts(plane, down) && names_rows(plane, down) {
            labels.extend(plane.places(down));
            grids.push(plane.grid_at(top, left + 1));
        }
    }
    labels.into_iter().for_each(|at| plane.cells[at].role = Role::Label);
    grids.retain(|&grid| {
        let is_alone = plane.marks(grid.grown(1, 1)).all(|mark| grid.contains(mark));
        // `Pupil 1` to `Pupil 9` with one column of scores are no grid.
        let is_wide = plane.marks(grid).reduce(Area::joined).is_some_and(|it| it.width() > 1);
        let has_pieces = plane.within(grid).any(|cell| cell.role == Role::Piece);
        (is_wide || has_pieces) && is_alone && !plane.has_words(grid)
    });
    grids
}

fn names_columns(plane: &Plane, row: Area, is_from_zero: bool) -> bool {
    let has_marks = |down| plane.has_marks(row.moved(down, 0));
    let has_grid_below = has_marks(plane.height) && !has_marks(plane.height + 1) && !has_marks(-1);
    could_be_no_marks(plane, row)
        || counts(plane, Area::at(row.bottom, row.left - 1, plane.height, 1))
        || (has_grid_below && (is_from_zero || plane.width as usize >= LEAST_LARGE_SIDE))
}

fn names_rows(plane: &Plane, column: Area) -> bool {
    let has_marks = |right| plane.has_marks(column.moved(0, right));
    let grid = plane.grid_at(column.top, column.right);
    // The last column may be empty. But `1,5,3,4,` has no other blank, and just ends in a comma.
    let fills_the_lines = plane.height as usize >= LEAST_LARGE_SIDE
        && (column.left, grid.right) == (0, plane.bounds.right)
        && (plane.marks(grid).count() as i64) < plane.height * (plane.width - 1);
    let has_grid_beside = has_marks(plane.width) || fills_the_lines;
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
