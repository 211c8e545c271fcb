//! Decides which lines of pasted text are the rows of its grid.

use super::Reader;
use super::characters::{is_bar, is_blank, split};
use super::grid::{RowStyle, is_heading};
use super::line::{bare, is_comment, is_frame, without_comment};
use super::vacant::{GridStyle, has_blank_table_header};
use crate::board::fault::{Fault, Problem, Unit};
use crate::board::notation::Notation;
use crate::board::text::lines;

impl Reader<'_> {
    /// Reads a board or a layer, of `height` rows, from text with frames, blank lines and headings.
    pub(super) fn pasted(&mut self, text: &[u8], depth: usize, height: usize) -> Result<(), Fault> {
        let notation = self.notation;
        // Text copied from a problem statement may have `Input: board =` on a line of its own.
        let is_a_name = |line: &&[u8]| {
            line.trim_ascii_end().ends_with(b" =")
                && line.trim_ascii_start()[0].is_ascii_alphabetic()
        };
        let all_lines =
            lines(text).skip_while(is_a_name).filter(|line| !is_comment(line, notation));
        let mut lines: Vec<_> = all_lines.clone().map(|line| bare(line, notation)).collect();
        lines.retain(|line| !line.is_empty());
        let heading = take_headings(&mut lines, height, notation);
        let rows = rows_among(&lines, heading, height, notation);
        if depth == 0 && rows.len() != height {
            // Try the text as a one-line board. Such a board may be inside a Markdown code fence,
            // and a list may be wrapped at any point.
            let pieces: Vec<_> = all_lines.map(|line| without_comment(line, notation)).collect();
            let flat = match rows[..] {
                [line] => line.to_vec(),
                _ => pieces.join(&b' '),
            };
            // Do not join a list such as `[X|O|⏎|X`, where the line break would be read as an empty
            // cell.
            let is_list =
                lines.first().is_some_and(|first| first.trim_ascii_start().starts_with(b"["))
                    && !split(&flat, is_bar).into_iter().any(is_blank);
            if (rows.len() == 1 || is_list)
                && self.attempt(|reader| reader.flat(&flat, depth)).is_ok()
            {
                return Ok(());
            }
        }
        let has_right_width =
            rows.first().is_some_and(|row| RowStyle::of(row, heading, notation).is_some());
        if self.miscounts_rows(rows.len(), has_right_width.then_some(notation.shape.width())) {
            return Err(Problem::Rows(rows.len()).into());
        }
        self.expect(depth, Unit::Row, rows.len(), height)?;
        self.rows(&rows, heading)
    }
}

/// Removes the column headings above and below a grid from `lines`, and returns one of them.
fn take_headings<'a>(
    lines: &mut Vec<&'a [u8]>,
    height: usize,
    notation: &Notation,
) -> Option<&'a [u8]> {
    let is_written = |&at: &usize| lines[at].iter().any(u8::is_ascii_alphanumeric);
    let written: Vec<_> = (0..lines.len()).filter(is_written).collect();
    let (&first, &last) = written.first().zip(written.last())?;
    let below = lines[first + 1..].iter().copied().find(|line| !is_frame(line)).unwrap_or_default();
    let has_spare_row = rows_among(lines, None, height + 1, notation).len() == height + 1;
    let mut heading = None;
    for at in [last, first].into_iter().skip(usize::from(first == last)) {
        if is_heading(lines[at], below, at == first && has_spare_row, notation) {
            heading = Some(lines.remove(at));
        }
    }
    heading
}

/// Returns the lines that are rows or were meant to be. Vacant rows are included only if the grid
/// needs them.
fn rows_among<'a>(
    lines: &[&'a [u8]],
    heading: Option<&[u8]>,
    height: usize,
    notation: &Notation,
) -> Vec<&'a [u8]> {
    let mut lines: Vec<_> =
        lines.iter().map(|&line| (line, RowStyle::of(line, heading, notation))).collect();
    let starts_vacant = matches!(lines.first(), Some((_, Some(row))) if row.is_vacant());
    if starts_vacant && has_blank_table_header(lines.iter().map(|&(line, _)| line), notation) {
        lines.drain(..2);
    }
    lines.retain(|&(line, row)| row.is_some() || !is_frame(line));
    let style = GridStyle::of(lines.iter().filter_map(|&(line, row)| Some((line, row?))));
    let with_vacant = |is_wanted: &dyn Fn(RowStyle) -> bool| -> Vec<&[u8]> {
        let is_row = |&&(line, row): &&(&[u8], Option<RowStyle>)| match row {
            Some(row) if row.is_vacant() => style.is_separated_alike(line, row) && is_wanted(row),
            _ => true,
        };
        lines.iter().filter(is_row).map(|&(line, _)| line).collect()
    };
    let written = with_vacant(&|_| false);
    let with_fields = with_vacant(&|row| {
        row.separator.is_some()
            && row.empties == RowStyle::BLANK
            && style.empties_alike(row) != Some(false)
    });
    let alike = with_vacant(&|row| style.empties_alike(row) != Some(false));
    let mixed = with_vacant(&|_| notation.spaces_are_cells());
    match written.len() == height {
        // The grid is complete without vacant rows, so a line such as `  |   |  ` is an extra row,
        // and an error. But if such lines at least double the height, they only make the cells
        // taller, and are dropped.
        true if with_fields.len() < 2 * height => with_fields,
        true => written,
        false => [mixed, with_fields]
            .into_iter()
            .find(|rows| rows.len() == height && alike.len() != height)
            .unwrap_or(alike),
    }
}
