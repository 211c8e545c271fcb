//! Dividing rows into grids, if there is just one way to do it.
//!
//! In CSV, a row of blank fields may be an empty row of a grid, or a spacer between two grids. That
//! is what can give the rows more than one division.

use std::ops::Range;

use crate::files::page::line::{Line, LineKind};
use crate::parse::line::is_frame;

/// Some rows, and the grids that they make.
#[derive(Debug, PartialEq)]
pub struct Tiling {
    /// The place of each row among the lines of the page.
    pub rows: Vec<usize>,
    /// The place in `rows` at which each grid starts.
    pub starts: Vec<usize>,
    /// How many rows a grid has.
    pub height: usize,
}

/// How many ways there are to divide some rows.
#[derive(Clone, Copy, PartialEq)]
enum Ways {
    None,
    One,
    Several,
}

impl Ways {
    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::None, ways) | (ways, Self::None) => ways,
            _ => Self::Several,
        }
    }
}

impl Tiling {
    /// Divides the rows among these lines. `None` if there is no way to do that, or several.
    pub fn of(lines: &[Line], part: Range<usize>, height: usize) -> Option<Self> {
        let rows: Vec<_> = part.filter(|&at| lines[at].is_row()).collect();
        if !rows.iter().any(|&at| shows_a_grid(&lines[at])) {
            return Some(Self { rows, starts: Vec::new(), height });
        }
        let may_be_spacer: Vec<_> = rows.iter().map(|&at| is_blank_fields(&lines[at])).collect();
        let tiling = Self { starts: only_division(&may_be_spacer, height)?, rows, height };
        tiling.has_the_same_gaps_in_each_grid(lines).then_some(tiling)
    }

    pub fn has_grids(&self) -> bool {
        !self.starts.is_empty()
    }

    /// For each grid, the places of its rows among the lines.
    pub fn grids(&self) -> impl Iterator<Item = &[usize]> {
        self.starts.iter().map(move |&start| &self.rows[start..start + self.height])
    }

    /// Whether there are several grids, and no spacer stands between the first two.
    pub fn has_no_gaps(&self) -> bool {
        matches!(self.starts[..], [first, second, ..] if second - first == self.height)
    }

    /// Whether grids that seem to have nothing between them may really be separated by lines such as
    /// `---` or `,,,`, which were read as empty rows. They may if there are never more rows between
    /// two such lines than a grid has, allowing for one row that a slip has added.
    pub fn may_have_dividers_as_rows(&self, lines: &[Line]) -> bool {
        let mut stretches = self.rows.split(|&at| is_frame(lines[at].text.as_bytes()));
        let mut later_starts = self.starts.iter().skip(1);
        let grids_touch = later_starts.any(|&start| self.rows[start - 1] + 1 == self.rows[start]);
        self.has_no_gaps() && grids_touch && stretches.all(|rows| rows.len() <= self.height + 1)
    }

    /// If one grid had lost a row and a later one had gained one, the frames of the grids between
    /// them would fall in other places.
    fn has_the_same_gaps_in_each_grid(&self, lines: &[Line]) -> bool {
        let mut grids = self.grids();
        let Some(first) = grids.next() else { return true };
        grids.all(|rows| gaps(lines, rows).eq(gaps(lines, first)))
    }
}

/// For each row but the last, whether a blank line or a frame comes before the next.
fn gaps(lines: &[Line], rows: &[usize]) -> impl Iterator<Item = bool> {
    rows.windows(2).map(|pair| {
        lines[pair[0]..pair[1]]
            .iter()
            .any(|it| matches!(it.kind, LineKind::Blank | LineKind::Frame))
    })
}

/// Rows of spaces or dashes alone are more likely space and rules than an empty board. Rows with
/// bars, such as `|   |   |`, do show a grid.
pub fn shows_a_grid(line: &Line) -> bool {
    line.row().is_some_and(|row| !row.is_vacant() || row.separator == Some(b'|'))
}

/// Whether a line is a row of blank fields, such as `,,,`.
pub fn is_blank_fields(line: &Line) -> bool {
    let Some(row) = line.row() else { return false };
    row.is_vacant() && row.has_sign(b' ') && row.separator.is_some_and(|it| it != b'|')
}

/// Where each grid starts, if there is exactly one way to make every row part of a grid or a spacer.
fn only_division(may_be_spacer: &[bool], height: usize) -> Option<Vec<usize>> {
    // `ways[at]` counts the divisions of the rows from `at` on.
    let mut ways = vec![Ways::None; may_be_spacer.len() + 1];
    ways[may_be_spacer.len()] = Ways::One;
    for at in (0..may_be_spacer.len()).rev() {
        let as_a_spacer = if may_be_spacer[at] { ways[at + 1] } else { Ways::None };
        ways[at] = as_a_spacer.plus(ways_with_a_grid_at(at, may_be_spacer, &ways, height));
    }
    if ways[0] != Ways::One {
        return None;
    }
    let (mut starts, mut at) = (Vec::new(), 0);
    while at < may_be_spacer.len() {
        if ways_with_a_grid_at(at, may_be_spacer, &ways, height) == Ways::One {
            starts.push(at);
            at += height;
        } else {
            at += 1;
        }
    }
    Some(starts)
}

/// A grid needs enough rows, and they must not all be blank.
fn ways_with_a_grid_at(at: usize, may_be_spacer: &[bool], ways: &[Ways], height: usize) -> Ways {
    match may_be_spacer.get(at..at + height) {
        Some(rows) if ways[at + height] != Ways::None && rows.contains(&false) => ways[at + height],
        _ => Ways::None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    /// In the picture, `#` is a written row and `_` is a row of blank fields.
    fn starts(picture: &str) -> Option<Vec<usize>> {
        only_division(&picture.chars().map(|row| row == '_').collect::<Vec<_>>(), 3)
    }

    #[test]
    fn blank_rows_are_spacers_or_part_of_a_grid() {
        assert_eq!(starts("###_#_#"), Some(vec![0, 4]));
        assert_eq!(starts("##_"), Some(vec![0]));
    }

    #[test]
    fn rows_with_no_division_or_several_are_refused() {
        assert_eq!(starts("####"), None);
        assert_eq!(starts("_##_"), None);
    }

    #[test]
    fn the_grids_of_a_block_must_have_their_frames_in_the_same_places() {
        let lines = lines("12..\n..1.\n+--+\n.1.3\n4...\n12..\n+--+\n..1.\n.1.3\n4...", sudoku());
        assert!(Tiling::of(&lines, 0..5, 4).is_some());
        assert!(Tiling::of(&lines, 0..10, 4).is_none());
    }

    #[test]
    fn a_divider_between_grids_is_never_read_as_a_row() {
        let dashes = ["XO-\n-X-\n--O\n"; 4].join("---\n");
        assert_eq!(read(&dashes, tic_tac_toe()), [Err(1)]);
        let with_a_note = "1,2,,\n,,1,\n,1,,3\n4,,,\n,,,\n1,2,,\n,,1,\n,1,,3\na note\n4,,,";
        assert!(read(with_a_note, sudoku())[1..].iter().all(Result::is_err));
    }
}
