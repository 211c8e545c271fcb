//! Where the grids of a single stack lie, if they are evenly spaced.

use std::iter::successors;

use super::area::Area;
use super::plane::{Cell, Plane, Role};
use super::search::Grid;
use crate::board::notation::Notation;
use crate::files::grids::evenly_spaced;

/// The top rows of the grids that spacing places. `sure` are those that their marks have placed.
pub fn tops(plane: &Plane, sure: &[&Grid], notation: &Notation) -> Vec<i64> {
    let tops = filling_the_file(plane, notation).or_else(|| below_titles(plane));
    tops.unwrap_or_else(|| between_landmarks(plane, sure))
}

/// The blank rows above a grid's marks, or below them.
pub struct Margin {
    pub rows: i64,
    /// Whether a word comes then, and not a mark or the end of the sheet.
    pub ends_at_a_title: bool,
}

impl Margin {
    /// `None` if there are more rows than would matter.
    pub fn of(grid: &Grid, is_below: bool, plane: &Plane) -> Option<Self> {
        (0..2 * plane.height).find_map(|rows| {
            let top = if is_below { grid.marked.bottom + rows } else { grid.marked.top - 1 - rows };
            let row = grid.area.in_row(top);
            let next = plane.within(row).next().map(|cell| cell.role);
            let has_ended = next.is_some() || !plane.bounds.contains(row);
            has_ended.then_some(Self { rows, ends_at_a_title: next == Some(Role::Word) })
        })
    }
}

/// Evenly spaced or touching grids that fill a CSV from its first line to its last.
fn filling_the_file(plane: &Plane, notation: &Notation) -> Option<Vec<i64>> {
    let (bounds, height) = (plane.bounds, notation.shape.rows());
    let rows = bounds.top..=plane.last_line.filter(|_| plane.cells.iter().all(Cell::is_mark))?;
    let is_vacant: Vec<_> = rows.map(|top| !plane.has_marks(bounds.in_row(top))).collect();
    // If blank rows may have been left out at the end, those that are there may be margins.
    let are_all_rows = bounds.height() == is_vacant.len() as i64 || !is_vacant.contains(&true);
    let tight = || touching(&is_vacant, height).filter(|_| are_all_rows);
    let tops = evenly_spaced(&is_vacant, height).or_else(tight)?;
    // Blank rows are no board, except between the positions of a game that starts empty.
    let may_be_blank = |top: usize| {
        let is_inner = top > 0 && top + height + 1 < is_vacant.len();
        notation.spaces_are_cells() && tops[1] == height + 1 && is_inner
    };
    let is_grid = |&top: &usize| is_vacant[top..top + height].contains(&false) || may_be_blank(top);
    tops.iter().all(is_grid).then(|| tops.iter().map(|&top| bounds.top + top as i64).collect())
}

/// The top rows of grids with nothing between them, if two are seen to touch and no fewer grids
/// could hold the marks.
fn touching(is_vacant: &[bool], height: usize) -> Option<Vec<usize>> {
    let tops: Vec<_> = (0..is_vacant.len()).step_by(height).collect();
    let next_marked = |from: usize| (from..is_vacant.len()).find(|&row| !is_vacant[row]);
    let fewest = successors(next_marked(0), |top| next_marked(top + height)).count();
    let do_touch = tops.iter().skip(1).any(|&top| !is_vacant[top - 1] && !is_vacant[top]);
    (do_touch && fewest * height == is_vacant.len()).then_some(tops)
}

/// The grids below evenly spaced titles in a CSV, if just one distance from those suits them all.
fn below_titles(plane: &Plane) -> Option<Vec<i64>> {
    let words = plane.within(plane.bounds).filter(|cell| cell.is_word());
    let mut titles: Vec<_> = words.map(|word| word.area().top).collect();
    titles.dedup();
    let (&[first, second, ..], &last) = (&titles[..], titles.last()?) else { return None };
    let (pitch, end) = (second - first, plane.last_line? + 1);
    let fits = |&down: &i64| {
        let is_in_a_grid =
            |top: i64| (down..down + plane.height).contains(&((top - first) % pitch));
        last + down + plane.height <= end
            && plane.marks(plane.bounds).all(|it| is_in_a_grid(it.top))
    };
    let is_even = titles.windows(2).all(|pair| pair[1] - pair[0] == pitch) && end <= last + pitch;
    let mut distances =
        (1..=(pitch - plane.height).min(plane.height)).filter(|_| is_even).filter(fits);
    let down = distances.next().filter(|_| distances.next().is_none())?;
    // A blank last row may be a gap after a lost one, unless three titles show the spacing.
    let is_whole = |&top: &i64| {
        let grid = plane.grid_at(top, plane.bounds.left);
        let is_enclosed = titles.len() > 2 && top < last;
        plane.has_marks(if is_enclosed { grid } else { grid.in_row(grid.bottom - 1) })
    };
    Some(titles.iter().map(|title| title + down).filter(is_whole).collect())
}

/// The grids that keep step with those round them.
///
/// A landmark is where a sure grid starts, or where one would start below a title. The step is the
/// least from a sure grid to the next landmark.
fn between_landmarks(plane: &Plane, sure: &[&Grid]) -> Vec<i64> {
    let rows = |top, bottom| Area { top, bottom, ..plane.bounds };
    let rows_from_title = |grid: &&Grid| {
        let margin = Margin::of(grid, false, plane).filter(|margin| margin.ends_at_a_title)?;
        Some(margin.rows + 1 - (grid.marked.top - grid.area.top))
    };
    let mut landmarks: Vec<_> = sure.iter().map(|grid| grid.area.top).collect();
    if let Some(offset) = sure.iter().find_map(rows_from_title) {
        let words = plane.within(plane.bounds).filter(|cell| cell.role == Role::Word);
        let is_title = |&top: &i64| !plane.has_marks(plane.bounds.in_row(top));
        landmarks
            .extend(words.map(|word| word.area().top).filter(is_title).map(|top| top + offset));
    }
    landmarks.sort_unstable();
    landmarks.dedup();
    let step_after = |grid: &&Grid| {
        let next = *landmarks.get(landmarks.partition_point(|&top| top <= grid.area.top))?;
        (!plane.has_marks(rows(grid.area.bottom, next))).then_some(next - grid.area.top)
    };
    let step = sure.iter().filter_map(step_after).min();
    let Some(step) = step.filter(|&step| step > plane.height) else { return Vec::new() };
    let keeps_step = |pair: &&[i64]| {
        let is_in_a_grid = |cell: &Cell| (cell.area().top - pair[0]) % step < plane.height;
        let mut cells = plane.within(rows(pair[0], pair[1]));
        (pair[1] - pair[0]) % step == 0 && cells.all(|cell| is_in_a_grid(cell) == cell.is_mark())
    };
    let stretches = landmarks.windows(2).filter(keeps_step);
    let tops = stretches.flat_map(|pair| (pair[0]..pair[1]).step_by(step as usize));
    tops.filter(|&top| plane.has_marks(rows(top, top + plane.height))).collect()
}
