//! Which of the placed grids are read. Even spacing can settle a doubt, and damage can raise one.

use std::collections::BTreeSet;

use super::area::Area;
use super::plane::{Cell, Plane};
use super::search::{Evidence, Grid, Placing};
use super::spacing::{self, Margin};
use crate::board::notation::Notation;
use crate::cancel::Cancel;
use crate::parse::labels::LEAST_LARGE_SIDE;
use crate::parse::tokens::Meaning;

pub enum Found {
    Grid(Area),
    /// The area round some marks that show no certain grid.
    Doubt(Area),
}

/// What is on a plane, apart from stray marks. `outlines` are what borders or labels show.
pub fn settle(
    plane: &Plane,
    outlines: &[Area],
    notation: &Notation,
    cancel: &Cancel,
) -> Vec<Found> {
    let mut given: Vec<_> = outlines.iter().map(|&area| (area, Evidence::Outline)).collect();
    let mut placing = Placing::new(plane, &given, cancel);
    let mut is_sure = have_certain_places(plane, &placing.grids, notation);
    // Small grids that are evenly spaced can look certain in a wrong place.
    let are_small = notation.shape.rows() < LEAST_LARGE_SIDE;
    if plane.bounds.width() == plane.width && (is_sure.contains(&false) || are_small) {
        let grids = placing.grids.iter().zip(&is_sure);
        let grids: Vec<_> = grids.filter_map(|(grid, is_sure)| is_sure.then_some(grid)).collect();
        let tops = spacing::tops(plane, &grids, notation).into_iter();
        given.extend(tops.map(|top| (plane.grid_at(top, plane.bounds.left), Evidence::Spacing)));
        placing = Placing::new(plane, &given, cancel);
        is_sure = have_certain_places(plane, &placing.grids, notation);
    }
    // Where some grids have blank edges, `X.O / ... / O.X` may be the edges of two.
    if !notation.quirks.digits_are_marks && is_sure.contains(&false) {
        for (grid, is_sure) in placing.grids.iter().zip(&mut is_sure) {
            *is_sure &= !may_be_two(grid, plane);
        }
    }
    spread(plane, &placing, &is_sure)
}

/// Doubt spreads to the grids that touch, even at a blank edge, and to those within reach that a
/// blank line may part, or that could share their rows out with a third.
fn spread(plane: &Plane, placing: &Placing, is_sure: &[bool]) -> Vec<Found> {
    let (grids, mut found, mut is_done) = (&placing.grids, Vec::new(), vec![false; is_sure.len()]);
    for first in (0..grids.len()).filter(|&at| !is_sure[at]) {
        let (mut waiting, mut marked) = (vec![first], Vec::new());
        while let Some(at) = waiting.pop() {
            let grid = &grids[at];
            if grid.evidence != Evidence::Outline && !std::mem::replace(&mut is_done[at], true) {
                marked.push(grid.marked);
                // A lone digit that was taken for a title may be a row, so it parts no grids.
                let touching = plane.marks(grid.marked.grown(1, 0)).fold(grid.marked, Area::joined);
                waiting.extend(placing.marked_in(touching.grown(1, 1)));
                waiting.extend(placing.marked_in(grid.reach).filter(|&at| {
                    may_be_two(&grids[at], plane)
                        || grids[at].area.overlaps(grid.marked.grown(1, 1))
                        || placing.marked_in(grids[at].area.grown(1, 0)).any(|other| other != at)
                }));
            }
        }
        found.extend(marked.into_iter().reduce(Area::joined).map(Found::Doubt));
    }
    let others = grids.iter().zip(is_done).filter(|(_, is_done)| !is_done);
    found.extend(others.map(|(grid, _)| Found::Grid(grid.area)));
    found
}

/// Whether only its marks place a grid, and a blank row or column runs through them.
fn may_be_two(grid: &Grid, plane: &Plane) -> bool {
    let area = grid.marked;
    let mut columns = (area.left..area.right).map(|left| Area { left, right: left + 1, ..area });
    grid.evidence == Evidence::Marks
        && (has_blank_row(area, plane) || !columns.all(|column| plane.has_marks(column)))
}

fn has_blank_row(area: Area, plane: &Plane) -> bool {
    !(area.top..area.bottom).all(|top| plane.has_marks(area.in_row(top)))
}

/// Whether each grid has just one place, and blank edges that are no sign of damage.
fn have_certain_places(plane: &Plane, grids: &[Grid], notation: &Notation) -> Vec<bool> {
    let is_tall = |grid: &&Grid| grid.has_one_place() && grid.marked.height() == plane.height;
    let usual_margins = [false, true].map(|is_below| {
        let margins = grids.iter().filter(is_tall).filter_map(|it| Margin::of(it, is_below, plane));
        margins.map(|margin| margin.rows).collect()
    });
    let is_numbered = |grid: &Grid| plane.has_lone_number(grid.area.in_row(grid.area.top - 1));
    let are_numbered = grids.iter().any(|grid| grid.has_one_place() && is_numbered(grid));
    let is_sure = |grid: &Grid| {
        // Where grids have a number above them, this one's may have become its first row. If its
        // first row is blank, the next one's may have become its last.
        let (top, bottom) = (grid.area.top, grid.area.bottom);
        let is_a_number = |row| plane.has_lone_number(grid.area.in_row(row));
        let has_the_next_number = is_a_number(top - 2)
            && is_a_number(bottom - 1)
            && plane.has_marks(Area { top: bottom, bottom: bottom + 2, ..grid.area });
        let has_taken_a_number = grid.evidence == Evidence::Marks
            && !is_numbered(grid)
            && ((are_numbered && is_a_number(top)) || has_the_next_number);
        let has_blank_edge = grid.evidence == Evidence::Marks && grid.marked != grid.area;
        // Beside written empty cells, a blank row is a gap, as it is in text.
        let is_empty = |cell: &Cell| {
            Meaning::of(plane.text(cell).as_bytes(), true, notation) == Meaning::Empty
        };
        let has_gap = || {
            grid.evidence == Evidence::Marks
                && grid.area != plane.bounds
                && has_blank_row(grid.area, plane)
                && 2 * plane.within(grid.area).filter(|it| is_empty(it)).count()
                    > plane.width as usize
        };
        let is_damaged = || has_blank_edge && looks_damaged(grid, &usual_margins, plane, notation);
        grid.has_one_place() && !has_gap() && !has_taken_a_number && !is_damaged()
    };
    grids.iter().map(is_sure).collect()
}

/// Whether the blank edges of a grid may rather be rows that it has lost, or lie outside a smaller
/// one. The grids that have no blank rows leave the `usual` margins above and below them.
fn looks_damaged(
    grid: &Grid,
    usual: &[BTreeSet<i64>; 2],
    plane: &Plane,
    notation: &Notation,
) -> bool {
    let blank_rows = [grid.marked.top - grid.area.top, grid.area.bottom - grid.marked.bottom];
    let margins = [false, true].map(|is_below| Margin::of(grid, is_below, plane));
    let is_a_margin = |side: usize| {
        let Some(margin) = margins[side].as_ref().filter(|_| blank_rows[side] > 0) else {
            return false;
        };
        // With no other grid to go by, one blank row before the next title is a margin too.
        let is_before_a_title = side == 1 && margin.rows == 1 && margin.ends_at_a_title;
        usual[side].contains(&margin.rows)
            || (is_before_a_title
                && usual[1].is_empty()
                && notation.shape.rows() >= LEAST_LARGE_SIDE)
    };
    let is_walled_in =
        (0..2).all(|side| margins[side].as_ref().is_some_and(|it| it.rows == blank_rows[side]));
    let open_rows = if is_walled_in { 0 } else { plane.height - grid.marked.height() };
    let open_columns =
        if plane.bounds.width() == plane.width { 0 } else { plane.width - grid.marked.width() };
    // A 6x6 in a corner of the sheet is no 9x9 with blank edges.
    let may_be_smaller = notation.quirks.digits_are_marks && open_rows + open_columns > 1;
    // Blank rows may have been left out after the last line of a CSV.
    let may_be_cut_off =
        blank_rows[0] > 0 && !is_walled_in && plane.last_line == Some(grid.marked.bottom - 1);
    is_a_margin(0) || is_a_margin(1) || may_be_smaller || may_be_cut_off
}
