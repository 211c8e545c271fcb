//! Cutting a run of rows into blocks, at the breaks that no grid can span.
//!
//! A blank line or two frames in a row make a break. But a grid may also have blank lines between
//! its bands of boxes, so pieces that are shorter than a grid are joined again.

use std::ops::Range;

use crate::files::page::line::{Line, LineKind};

/// The lines between two breaks, from the first that has cells to the last.
struct Piece {
    lines: Range<usize>,
    rows: usize,
    /// How many of its rows stand above its first frame or comment.
    upper_rows: usize,
    blank_lines_above: usize,
}

/// The blocks in a run of lines, each from its first row to its last.
pub fn of(lines: &[Line], run: Range<usize>, height: usize) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::new();
    let mut rows_in_block = 0;
    let mut previous: Option<Piece> = None;
    for piece in pieces(lines, run) {
        if let (Some(above), Some(block)) = (&previous, blocks.last_mut())
            && continues_the_block(&piece, above, rows_in_block, height)
        {
            block.end = piece.lines.end;
            rows_in_block += piece.rows;
        } else {
            blocks.push(piece.lines.clone());
            rows_in_block = piece.rows;
        }
        previous = Some(piece);
    }
    blocks
}

fn pieces(lines: &[Line], run: Range<usize>) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    // These count the lines since the last one that had cells.
    let (mut blank_lines, mut frames) = (0, 0);
    for at in run {
        match lines[at].kind {
            LineKind::Blank => blank_lines += 1,
            LineKind::Frame => frames += 1,
            LineKind::Comment => {}
            _ => {
                if blank_lines > 0 || frames > 1 || pieces.is_empty() {
                    pieces.push(Piece::starting_at(at, blank_lines));
                }
                if let Some(piece) = pieces.last_mut() {
                    piece.extend_to(at, lines[at].is_row());
                }
                (blank_lines, frames) = (0, 0);
            }
        }
    }
    pieces
}

impl Piece {
    fn starting_at(at: usize, blank_lines_above: usize) -> Self {
        Self { lines: at..at, rows: 0, upper_rows: 0, blank_lines_above }
    }

    fn extend_to(&mut self, at: usize, is_a_row: bool) {
        if is_a_row {
            let has_only_rows_so_far = at == self.lines.start + self.rows;
            self.upper_rows += usize::from(has_only_rows_so_far);
            self.rows += 1;
        }
        self.lines.end = at + 1;
    }

    /// Whether it has rows, but too few for a grid.
    fn is_a_band(&self, height: usize) -> bool {
        (1..height).contains(&self.rows)
    }
}

fn continues_the_block(piece: &Piece, above: &Piece, rows_in_block: usize, height: usize) -> bool {
    if piece.blank_lines_above > 1 {
        return false;
    }
    // If grids have a gap in the middle and only a frame between them, a piece of full height is
    // the lower half of one grid and the upper half of the next.
    let starts_with_a_lower_half = 2 * (rows_in_block % height) == height
        && 2 * piece.upper_rows == height
        && above.lines.end + 1 == piece.lines.start;
    starts_with_a_lower_half || (above.is_a_band(height) && piece.is_a_band(height))
}

#[cfg(test)]
mod tests {
    use crate::files::testing::*;

    /// The number of lines in each block.
    fn sizes(text: &str) -> Vec<usize> {
        let lines = lines(text, sudoku());
        super::of(&lines, 0..lines.len(), 4).iter().map(ExactSizeIterator::len).collect()
    }

    #[test]
    fn a_blank_line_or_two_frames_make_a_break() {
        assert_eq!(sizes(&format!("{GRID}\n\n{GRID}\n+--+\n+--+\n{GRID}")), [4, 4, 4]);
        assert_eq!(sizes(&format!("{GRID}\n+--+\n{GRID}")), [9]);
    }

    #[test]
    fn bands_are_joined_across_one_blank_line_but_not_two() {
        assert_eq!(sizes("12..\n..1.\n\n.1.3\n4..."), [5]);
        assert_eq!(sizes("12..\n..1.\n\n\n.1.3\n4..."), [2, 2]);
    }

    #[test]
    fn a_lower_half_may_be_joined_to_the_next_grid_by_a_frame() {
        assert_eq!(sizes("12..\n..1.\n\n.1.3\n4...\n+--+\n12..\n..1.\n\n.1.3\n4..."), [11]);
    }
}
