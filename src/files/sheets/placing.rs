//! Finding where the grids lie on a sheet.
//!
//! A blank cell is an empty cell, so something has to show where a grid's edges are: a border,
//! labels, or marks on the edges themselves.

use super::area::Area;
use super::cells::{Role, SheetCells};
use crate::files::request::Reading;
use crate::files::votes::is_at_least_half;
use crate::parse::labels::{Label, count_up};
use crate::workbook::Place;

/// A few leftover digits near a grid are ratings or page numbers. This many may be another grid.
const LEFTOVERS_THAT_MAY_BE_A_GRID: usize = 4;

/// The grids that have a border round exactly their cells.
pub fn with_borders(cells: &SheetCells) -> Vec<Area> {
    let shape = cells.notation.shape;
    let corners = cells.sheet.borders.outlines(shape.rows() as u32, shape.width() as u32);
    let areas = corners.map(|corner| Area::of_grid(corner, cells.notation));
    areas.filter(|area| holds_a_board(cells, area)).collect()
}

/// A box with mostly words in it is a note. A blank box is a board only in a game that starts empty.
fn holds_a_board(cells: &SheetCells, area: &Area) -> bool {
    let board_cells = cells.within(area).filter(|&at| cells.is_cell(at)).count();
    let texts = cells.within(area).count() - board_cells;
    if board_cells > 0 {
        return board_cells >= texts;
    }
    texts == 0 && cells.notation.quirks.starts_empty && cells.error_of_a_cell(area).is_none()
}

/// The grids that have no border, but whose place is certain all the same.
pub fn without_borders(cells: &SheetCells, reading: Reading) -> Vec<Area> {
    let corners = possible_corners(cells, reading);
    let alone = corners.iter().filter(|&&corner| !overlaps_another(corner, &corners, cells));
    let mut areas: Vec<_> = alone.map(|&corner| Area::of_grid(corner, cells.notation)).collect();
    let is_leftover = leftovers(cells, &areas);
    areas.retain(|area| !reading.is_cancelled() && !may_span_a_gap(cells, area, &is_leftover));
    areas
}

/// The top left corners, sorted, of the areas that [show their edges](shows_its_edges) and that no
/// other cells touch.
fn possible_corners(cells: &SheetCells, reading: Reading) -> Vec<Place> {
    let shape = cells.notation.shape;
    let unread = cells.all().filter(|&at| cells.fates[at].is_none());
    let cells_on_sheet = unread.clone().filter(|&at| cells.is_cell(at)).count();
    let mut corners = Vec::new();
    let mut try_corner = |corner| {
        let area = Area::of_grid(corner, cells.notation);
        if !is_touched(cells, &area) && shows_its_edges(cells, &area, cells_on_sheet) {
            corners.push(corner);
        }
    };
    let mut first_untried = (0, 0);
    for at in unread.take_while(|_| !reading.is_cancelled()) {
        let (row, column) = cells.place(at);
        // The cell may be anywhere in a grid's top row.
        if cells.is_cell(at) {
            let leftmost = (row, column.saturating_sub(shape.width() as u32 - 1));
            let (_, first) = leftmost.max(first_untried);
            (first..=column).for_each(|left| try_corner((row, left)));
            first_untried = (row, column + 1);
        }
        // The first label of the columns stands above a corner, and that of the rows to its left.
        if is_a_first_label(cells.text(at), shape.rows()) {
            try_corner((row + 1, column));
            try_corner((row, column + 1));
        }
    }
    corners.sort_unstable();
    corners.dedup();
    corners
}

/// Such as `A`, `1` or `0`, or the `8` of the top rank in chess.
fn is_a_first_label(text: &str, height: usize) -> bool {
    Label::of(text.as_bytes()).is_some_and(|label| label.ordinal <= 1 || label.ordinal == height)
}

/// If two possible grids overlap, neither is taken.
fn overlaps_another(corner: Place, corners: &[Place], cells: &SheetCells) -> bool {
    let (height, width) = (cells.notation.shape.rows() as u32, cells.notation.shape.width() as u32);
    let near = Area::around([corner].into_iter()).widened(height - 1, width - 1);
    near.rows.into_iter().any(|row| {
        let start = corners.partition_point(|&other| other < (row, near.columns.start));
        let mut in_row = corners[start..].iter().take_while(|&&it| it < (row, near.columns.end));
        in_row.any(|&other| other != corner)
    })
}

/// Whether a side of a grid is all labels that count, as `A B C` or the ranks `8 7 6` do.
pub fn is_labels(cells: &SheetCells, side: &Area) -> bool {
    if cells.within(side).count() != side.len() {
        return false;
    }
    let texts: Vec<_> = cells.within(side).map(|at| cells.text(at).as_bytes()).collect();
    count_up(texts.iter().copied())
        || (cells.notation.quirks.rows_count_down && count_up(texts.iter().copied().rev()))
}

/// Whether cells of a board, other than labels, stand just outside an area.
fn is_touched(cells: &SheetCells, area: &Area) -> bool {
    // Where digits are marks, a `1 2 3` below a grid or to its right is more likely cells.
    let may_have_labels_after = !cells.notation.quirks.digits_are_marks;
    let sides = [
        (area.above(), true),
        (area.left(), true),
        (area.below(), may_have_labels_after),
        (area.right(), may_have_labels_after),
    ];
    sides.iter().any(|(side, may_be_labels)| {
        cells.within(side).any(|at| cells.is_cell(at))
            && !(*may_be_labels && is_labels(cells, side))
    })
}

/// Which rows and columns of an area have something written in them.
struct Filled {
    rows: Vec<bool>,
    columns: Vec<bool>,
}

impl Filled {
    fn of(cells: &SheetCells, area: &Area) -> Self {
        let (mut rows, mut columns) =
            (vec![false; area.rows.len()], vec![false; area.columns.len()]);
        for (row, column) in cells.within(area).map(|at| cells.place(at)) {
            rows[(row - area.rows.start) as usize] = true;
            columns[(column - area.columns.start) as usize] = true;
        }
        Self { rows, columns }
    }

    fn has_every_row_and_column(&self) -> bool {
        !self.rows.contains(&false) && !self.columns.contains(&false)
    }

    fn has_all_four_edges(&self) -> bool {
        [&self.rows, &self.columns].iter().all(|lines| lines[0] && lines[lines.len() - 1])
    }
}

/// Whether an area holds only cells of a board, and they could not belong to a grid placed elsewhere.
fn shows_its_edges(cells: &SheetCells, area: &Area, cells_on_sheet: usize) -> bool {
    if !cells.within(area).all(|at| cells.is_cell(at)) {
        return false;
    }
    let count = cells.within(area).count();
    let has_a_mark = cells.within(area).any(|at| cells.roles[at] == Role::Mark);
    if !has_a_mark && count < area.len() {
        return false;
    }
    let filled = Filled::of(cells, area);
    // Tic-tac-toe and chess have few marks, so those on four edges may belong to different grids.
    let edges_suffice = cells.notation.quirks.digits_are_marks || count == cells_on_sheet;
    filled.has_every_row_and_column()
        || (edges_suffice && filled.has_all_four_edges())
        || is_placed_by_labels(cells, area, &filled)
}

/// Labels on both sides place a grid. Labels on one side do too, unless they could be cells, as
/// `1 2 3` could. Then the far edge must have a mark, to show that they are one line too many.
fn is_placed_by_labels(cells: &SheetCells, area: &Area, filled: &Filled) -> bool {
    let (above, left) = (area.above(), area.left());
    let has_column_labels = is_labels(cells, &above) && is_spread_out(cells, &filled.rows);
    let has_row_labels = is_labels(cells, &left) && is_spread_out(cells, &filled.columns);
    match (has_column_labels, has_row_labels) {
        (true, true) => true,
        (true, false) => has_text(cells, &above) || filled.rows.last() == Some(&true),
        (false, true) => has_text(cells, &left) || filled.columns.last() == Some(&true),
        (false, false) => false,
    }
}

/// One or two lines of digits beside labels are more likely scores than a sudoku.
fn is_spread_out(cells: &SheetCells, is_filled: &[bool]) -> bool {
    let filled = is_filled.iter().filter(|&&it| it).count();
    !cells.notation.quirks.digits_are_marks || is_at_least_half(filled, is_filled.len())
}

fn has_text(cells: &SheetCells, side: &Area) -> bool {
    cells.within(side).any(|at| !cells.is_cell(at))
}

/// For each cell of the sheet, whether it is outside all these grids and their labels.
fn leftovers(cells: &SheetCells, grids: &[Area]) -> Vec<bool> {
    let mut is_leftover = vec![true; cells.all().len()];
    for grid in grids {
        let labels = grid.sides().into_iter().filter(|side| is_labels(cells, side));
        for part in labels.chain([grid.clone()]) {
            cells.within(&part).for_each(|at| is_leftover[at] = false);
        }
    }
    is_leftover
}

/// Whether a blank row or column runs through an area while cells are left over near it. That blank
/// line may then be the gap between two other grids.
fn may_span_a_gap(cells: &SheetCells, area: &Area, is_leftover: &[bool]) -> bool {
    if Filled::of(cells, area).has_every_row_and_column() {
        return false;
    }
    let near = area.widened(area.rows.len() as u32 - 1, area.columns.len() as u32 - 1);
    let leftovers = cells.within(&near).filter(|&at| cells.is_cell(at) && is_leftover[at]);
    leftovers.count() >= LEFTOVERS_THAT_MAY_BE_A_GRID
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    fn grids(text: &str) -> Vec<String> {
        let sheet = sheet(text);
        let cells = SheetCells::new(&sheet, sudoku().notation);
        without_borders(&cells, sudoku()).iter().map(Area::name).collect()
    }

    #[test]
    fn marks_on_all_four_edges_place_a_grid() {
        assert_eq!(grids(",1,,,\n,,,,\n,,,,3\n,,4,,"), ["B1:E4"]);
        assert!(grids(",1,,,\n,,,,\n,,,2,\n,,4,,").is_empty());
    }

    #[test]
    fn labels_place_a_grid_with_a_blank_edge() {
        assert_eq!(grids("A,B,C,D\n1,,,\n,2,,\n,,3,"), ["A2:D5"]);
    }

    #[test]
    fn a_digit_that_touches_a_grid_makes_its_place_unclear() {
        assert!(grids("1,,,,2\n,2,,\n,,3,\n,,,4").is_empty());
    }

    #[test]
    fn a_blank_column_may_be_the_gap_between_two_grids() {
        let sheet = sheet("1,2,,,3,,4\n,1,,,2,,3\n,3,,,4,,1\n,4,,,1,,2");
        let cells = SheetCells::new(&sheet, sudoku().notation);
        let area = Area::of_grid((0, 1), sudoku().notation);
        assert!(may_span_a_gap(&cells, &area, &leftovers(&cells, std::slice::from_ref(&area))));
    }
}
