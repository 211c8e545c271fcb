//! The stage for grids: lines that are rows, and that can be divided into grids in just one way.
//!
//! 1. `paragraph` decides which doubtful lines are headings or frames, and not rows.
//! 2. `blocks` cuts the rows at the breaks that are certain, such as blank lines.
//! 3. `tiling` divides each block into grids. If there is no way to do that, or several, the whole
//!    block is suspect. That is why a lost row never shifts the grids after it.
//! 4. A tiling is rejected if some of its empty rows may really be dividers between the grids, or if
//!    a blank first or last row may be standing in for a lost one (see `blank_edges`).
//!
//! `lone` recognises the commonest page, on which these steps have nothing to decide.

mod blank_edges;
mod blocks;
mod lone;
mod paragraph;
mod tiling;

use std::ops::Range;

use super::line::{Line, LineKind, Suspicion, runs};
use crate::board::fault::Fault;
use crate::board::notation::Notation;
use crate::files::account::Fate;
use crate::files::entry::Entry;
use crate::files::request::Reading;
use crate::parse::loose;
pub use blank_edges::Spacers;
use blank_edges::TiledPage;
use tiling::Tiling;
pub use tiling::shows_a_grid;

/// `spacers` has what earlier pages have shown, and this page is added to it.
pub fn take(lines: &mut [Line], spacers: &mut Spacers, reading: Reading) {
    if let Some(tiling) = lone::tiling(lines, reading.notation.shape.rows()) {
        spacers.add(&tiling, lines);
        take_grids(lines, &tiling, false, reading);
        return;
    }
    let tilings = tilings(lines, reading.notation);
    tilings.iter().for_each(|tiling| spacers.add(tiling, lines));
    let page = TiledPage::new(lines, &tilings);
    let doubts: Vec<_> = tilings
        .iter()
        .map(|it| it.may_have_dividers_as_rows(lines) || spacers.may_hide_a_lost_row(it, &page))
        .collect();
    for (tiling, is_in_doubt) in tilings.iter().zip(doubts) {
        take_grids(lines, tiling, is_in_doubt, reading);
    }
}

/// The grids that are in doubt, or whose cells cannot be read, become suspect instead.
fn take_grids(lines: &mut [Line], tiling: &Tiling, is_in_doubt: bool, reading: Reading) {
    for rows in tiling.grids() {
        if reading.is_cancelled_after(&lines[rows[0]].text) {
            return;
        }
        if is_in_doubt || !take_grid(lines, rows, reading.notation) {
            suspect(&mut lines[rows[0]..=rows[rows.len() - 1]]);
        }
    }
}

/// Steps 1 to 3. Each tiling that is returned has at least one grid.
fn tilings(lines: &mut [Line], notation: &Notation) -> Vec<Tiling> {
    let height = notation.shape.rows();
    let mut tilings = Vec::new();
    paragraph::settle_table_rules(lines, notation);
    for run in runs(lines, |line| line.is_unread() && line.kind != LineKind::Text) {
        for paragraph in lines[run.clone()].split_mut(|line| line.kind == LineKind::Blank) {
            paragraph::settle_doubtful_lines(paragraph, notation);
        }
        for block in blocks::of(lines, run, height) {
            match tilings_of_a_block(lines, block.clone(), height) {
                Some(parts) => tilings.extend(parts.into_iter().filter(Tiling::has_grids)),
                None => suspect(&mut lines[block]),
            }
        }
    }
    tilings
}

/// A heading, or a near row that may be a title such as `1001`, splits a block into parts. That is
/// accepted only if every part is whole grids, since the near row may also be a damaged row.
fn tilings_of_a_block(lines: &[Line], block: Range<usize>, height: usize) -> Option<Vec<Tiling>> {
    let (mut tilings, mut start) = (Vec::new(), block.start);
    for part in lines[block].split(|it| matches!(it.kind, LineKind::NearRow | LineKind::Heading)) {
        tilings.push(Tiling::of(lines, start..start + part.len(), height)?);
        start += part.len() + 1;
    }
    Some(tilings)
}

/// Takes the grid in these rows, and says whether its cells could be read.
fn take_grid(lines: &mut [Line], rows: &[usize], notation: &Notation) -> bool {
    let Ok(cells) = cells_of(lines, rows, notation) else { return false };
    rows.iter().for_each(|&at| lines[at].fate = Some(Fate::Board));
    let first = &mut lines[rows[0]];
    first.entries.push(Entry::new(first.number, &first.text, Ok(cells)));
    true
}

fn cells_of(lines: &[Line], rows: &[usize], notation: &Notation) -> Result<Vec<u8>, Fault> {
    let texts: Vec<_> = rows.iter().map(|&at| lines[at].bare(notation)).collect();
    let heading = heading_above(&lines[..rows[0]]).map(|line| line.bare(notation));
    loose::grid(&texts, heading, notation)
}

fn heading_above(above: &[Line]) -> Option<&Line> {
    let nearest = above.iter().rfind(|it| !matches!(it.kind, LineKind::Frame | LineKind::Blank))?;
    (nearest.kind == LineKind::Heading).then_some(nearest)
}

/// Marks rows that could not be read, so that they become one error unless a later stage takes them.
/// A lone row may be just a number, and is left for the net to judge.
fn suspect(block: &mut [Line]) {
    if block.iter().filter(|line| line.is_row()).count() < 2 {
        return;
    }
    // If no row has a mark, rows such as `|   |   |` are all that is left to show a damaged grid.
    let has_written_rows = block.iter().any(|line| line.kind.is_written_row());
    let with_cells = block.iter_mut().filter(|line| {
        line.kind.is_written_row()
            || line.kind == LineKind::NearRow
            || (!has_written_rows && shows_a_grid(line))
    });
    for (number, line) in with_cells.enumerate() {
        line.suspicion =
            Some(if number == 0 { Suspicion::PartOfAGrid } else { Suspicion::SameGridAsAbove });
    }
}

#[cfg(test)]
mod tests {
    use crate::files::testing::*;

    #[test]
    fn a_lost_row_spoils_its_block_and_no_other() {
        let short = &GRID[5..];
        assert_eq!(
            read(&format!("{short}\n{GRID}\n\n{GRID}"), sudoku()),
            [Err(1), Ok(PUZZLE.into())]
        );
    }

    #[test]
    fn a_near_row_parts_grids_only_if_they_are_whole() {
        let found = read(&format!("{GRID}\n1005\n{GRID}"), sudoku());
        assert_eq!(found, [Ok(PUZZLE.into()), Ok(PUZZLE.into())]);
        assert_eq!(read(&format!("{}\n1005\n{GRID}", &GRID[5..]), sudoku()), [Err(1)]);
    }
}
