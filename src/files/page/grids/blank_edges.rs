//! Grids in CSV whose first or last row is blank.
//!
//! That row may really be a spacer, which has taken the place of a lost or damaged row. The grid
//! would then be read shifted by one row. So it is accepted only if another grid of the file shows
//! how many spacers there should be, and this one has them all.

use super::tiling::{Tiling, is_blank_fields};
use crate::files::page::line::{Line, LineKind};

/// How many spacers the grids of a file have had so far, on each side.
#[derive(Default)]
pub struct Spacers {
    above: Witnessed,
    below: Witnessed,
}

/// What the grids so far show about one of their sides.
#[derive(Default)]
struct Witnessed {
    most_spacers: usize,
    grids: usize,
}

/// The spacers on one side of one grid.
#[derive(Clone, Copy)]
struct Margin {
    spacers: usize,
    /// At the start or the end of a page, it is not known whether the file's usual spacers were
    /// written. Such a margin says nothing about other grids.
    is_a_witness: bool,
}

impl Witnessed {
    fn add(&mut self, margin: Margin) {
        if margin.is_a_witness {
            self.most_spacers = self.most_spacers.max(margin.spacers);
            self.grids += 1;
        }
    }

    fn confirms(&self, margin: Margin) -> bool {
        let other_grids = self.grids - usize::from(margin.is_a_witness);
        other_grids > 0 && margin.spacers >= self.most_spacers
    }
}

impl Spacers {
    pub fn add(&mut self, tiling: &Tiling, lines: &[Line]) {
        for grid in 0..tiling.starts.len() {
            self.above.add(margin_above(tiling, grid));
            self.below.add(margin_below(tiling, grid, lines));
        }
    }

    /// Whether a spacer may be standing in for a row in some grid of a tiling, which must have been
    /// [added](Self::add). The whole division is then in doubt.
    pub fn may_hide_a_lost_row(&self, tiling: &Tiling, page: &TiledPage) -> bool {
        let lines = page.lines;
        if !tiling.grids().flatten().any(|&at| is_blank_fields(&lines[at])) {
            return false;
        }
        let stands_alone = page.has_no_csv_line_next_to(tiling);
        // One grid on its own was typed or printed, and not saved from a sheet with spacers.
        if stands_alone && tiling.rows.len() == tiling.height {
            return false;
        }
        // Grids with nothing between them may be a shifted reading of grids with spacers.
        (tiling.has_no_gaps() && !stands_alone)
            || has_uneven_gaps(tiling)
            || (0..tiling.starts.len()).any(|grid| self.has_a_doubtful_edge(tiling, grid, lines))
    }

    fn has_a_doubtful_edge(&self, tiling: &Tiling, grid: usize, lines: &[Line]) -> bool {
        let start = tiling.starts[grid];
        let (first, last) = (tiling.rows[start], tiling.rows[start + tiling.height - 1]);
        (is_blank_fields(&lines[first]) && !self.above.confirms(margin_above(tiling, grid)))
            || (is_blank_fields(&lines[last])
                && !self.below.confirms(margin_below(tiling, grid, lines)))
    }
}

fn margin_above(tiling: &Tiling, grid: usize) -> Margin {
    let end_of_previous = if grid == 0 { 0 } else { tiling.starts[grid - 1] + tiling.height };
    Margin {
        spacers: tiling.starts[grid] - end_of_previous,
        is_a_witness: tiling.rows[end_of_previous] > 0,
    }
}

fn margin_below(tiling: &Tiling, grid: usize, lines: &[Line]) -> Margin {
    let start_of_next = tiling.starts.get(grid + 1).copied().unwrap_or(tiling.rows.len());
    Margin {
        spacers: start_of_next - (tiling.starts[grid] + tiling.height),
        is_a_witness: tiling.rows[start_of_next - 1] + 1 < lines.len(),
    }
}

/// How many rows there are from the start of each grid to the start of the next.
fn steps(tiling: &Tiling) -> impl Iterator<Item = usize> {
    tiling.starts.windows(2).map(|pair| pair[1] - pair[0])
}

/// If the grids are not evenly spaced, a blank row inside one of them may be the real gap.
fn has_uneven_gaps(tiling: &Tiling) -> bool {
    steps(tiling).min() != steps(tiling).max()
}

/// The lines of a page, and which of them are in some tiling.
pub struct TiledPage<'a> {
    lines: &'a [Line],
    is_tiled: Vec<bool>,
}

impl<'a> TiledPage<'a> {
    pub fn new(lines: &'a [Line], tilings: &[Tiling]) -> Self {
        let mut is_tiled = vec![false; lines.len()];
        tilings.iter().flat_map(|tiling| &tiling.rows).for_each(|&at| is_tiled[at] = true);
        Self { lines, is_tiled }
    }

    fn has_no_csv_line_next_to(&self, tiling: &Tiling) -> bool {
        let (first, last) = (tiling.rows[0], tiling.rows[tiling.rows.len() - 1]);
        let delimiter = self.lines[first].row().and_then(|row| row.separator).unwrap_or(b',');
        !self.is_a_csv_line((0..first).rev(), delimiter)
            && !self.is_a_csv_line(last + 1..self.lines.len(), delimiter)
    }

    /// Looks at the first of these lines. If that is a note or is blank, it may have been typed
    /// between the rows of a grid, so a leftover row beyond it counts too.
    fn is_a_csv_line(&self, mut places: impl Iterator<Item = usize>, delimiter: u8) -> bool {
        let Some(next) = places.next().map(|at| &self.lines[at]) else { return false };
        (next.kind != LineKind::Comment && next.text.as_bytes().contains(&delimiter))
            || places.next().is_some_and(|at| self.lines[at].is_row() && !self.is_tiled[at])
    }
}

#[cfg(test)]
mod tests {
    use crate::files::testing::*;

    const FULL: &str = "1,2,,\n,,1,\n,1,,3\n4,,,\n";
    const THREE_ROWS: &str = "1,2,,\n,,1,\n,1,,3\n";
    const BLANK: &str = ",,,\n";
    const TITLE: &str = "Dawn,,,\n";

    fn are_boards(parts: &[&str]) -> Vec<bool> {
        read(&parts.concat(), sudoku()).iter().map(Result::is_ok).collect()
    }

    #[test]
    fn a_grid_that_stands_alone_may_have_a_blank_edge() {
        assert_eq!(are_boards(&[THREE_ROWS, BLANK]), [true]);
        assert_eq!(
            are_boards(&["Dawn\n", THREE_ROWS, BLANK, "\n", BLANK, THREE_ROWS]),
            [true, true]
        );
    }

    #[test]
    fn on_a_sheet_a_blank_edge_needs_another_grid_to_show_that_it_is_not_a_spacer() {
        assert_eq!(are_boards(&[TITLE, THREE_ROWS, BLANK]), [false]);
        assert_eq!(are_boards(&[TITLE, FULL, TITLE, THREE_ROWS, BLANK]), [true, true]);
    }

    #[test]
    fn a_grid_with_fewer_spacers_than_another_may_have_lost_a_row() {
        let sound = [TITLE, FULL, BLANK].concat();
        assert_eq!(are_boards(&[TITLE, THREE_ROWS, BLANK, &sound, &sound]), [false, true, true]);
        assert_eq!(are_boards(&[TITLE, THREE_ROWS, BLANK, BLANK, &sound, &sound]), [true; 3]);
    }
}
