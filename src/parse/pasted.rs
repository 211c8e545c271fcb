//! Which lines of pasted text are the rows of its grid.

use super::Reader;
use super::cut::{Separator, cut, fields};
use super::grid::is_heading;
use super::line::{LineKind, bare, without_comment};
use super::vacant::{Candidate, may_be_rows, only_make_room};
use crate::board::fault::{Fault, Problem, Unit};
use crate::board::notation::Notation;
use crate::board::text::lines;

impl Reader<'_> {
    /// Reads a board or a layer, of `height` rows, from text with frames, blank lines and headings.
    pub(super) fn pasted(&mut self, text: &[u8], depth: usize, height: usize) -> Result<(), Fault> {
        let notation = self.notation;
        let is_comment =
            |line: &[u8]| matches!(line.trim_ascii_start(), [b'#', b' ', ..] | [b'/', b'/', ..]);
        let all_lines = lines(text).filter(|line| !is_comment(line));
        let bare_lines = all_lines.clone().map(|line| bare(line, notation));
        let mut lines: Vec<_> =
            bare_lines.map(|line| (line, LineKind::of(line, notation))).collect();
        let heading = drop_headings(&mut lines, height, notation);
        let rows = rows_among(&lines, height, notation);
        // A flat board may have blank lines or a fence round it, and a list may be broken anywhere.
        let unbroken = || {
            let pieces = all_lines.map(|line| without_comment(line, notation));
            let spaced = |byte: &u8| if byte.is_ascii_whitespace() { b' ' } else { *byte };
            pieces.flat_map(|piece| piece.iter().chain(b" ")).map(spaced).collect()
        };
        // In `[X|O|⏎|X`, the break itself would pass for an empty cell.
        let has_no_barred_blank =
            |list: &Vec<u8>| !fields(list, Separator::Bar).words.contains(&&b""[..]);
        let flat = match rows[..] {
            _ if depth > 0 || rows.len() == height => None,
            [line] => Some(line.to_vec()),
            _ => text.trim_ascii().starts_with(b"[").then(unbroken).filter(has_no_barred_blank),
        };
        if let Some(flat) = flat {
            if self.flat(&flat, depth).is_ok() {
                return Ok(());
            }
            self.cells.clear();
        }
        let width = notation.shape.width();
        let first_width = || rows.first().map(|row| cut(row, width, notation).words.len());
        if rows.len() != height && self.miscounts_rows(rows.len(), first_width()) {
            return Err(Problem::Rows(rows.len()).into());
        }
        self.expect(depth, Unit::Row, rows.len(), height)?;
        self.rows(&rows, heading)
    }
}

/// Drops the lines above and below a grid that count its columns, and gives one of them.
fn drop_headings<'a>(
    lines: &mut [(&'a [u8], LineKind)],
    height: usize,
    notation: &Notation,
) -> Option<&'a [u8]> {
    let content: Vec<_> = (0..lines.len()).filter(|&at| lines[at].1 == LineKind::Content).collect();
    let (first, last, mut heading) = (*content.first()?, *content.last()?, None);
    let second = content.get(1).map_or(&[][..], |&second| lines[second].0);
    let rows = rows_among(lines, height + 1, notation);
    let has_spare_row = rows.len() == height + 1
        && rows[1..]
            .windows(2)
            .all(|pair| pair[0] != pair[1] || !pair[0].iter().any(u8::is_ascii_alphanumeric));
    for at in [last, first] {
        if is_heading(lines[at].0, second, at == first && has_spare_row, notation) {
            (heading, lines[at].1) = (Some(lines[at].0), LineKind::Blank);
        }
    }
    heading
}

/// The lines that are rows. Vacant ones only make room if the grid is whole without them.
fn rows_among<'a>(
    lines: &[(&'a [u8], LineKind)],
    height: usize,
    notation: &Notation,
) -> Vec<&'a [u8]> {
    let (mut candidates, mut is_below_rule) = (Vec::new(), false);
    for &(text, kind) in lines {
        match kind {
            LineKind::Blank | LineKind::Frame => {}
            _ => candidates.push(Candidate { text, vacancy: kind.vacancy(), is_below_rule }),
        }
        is_below_rule = kind == LineKind::Frame;
    }
    let kept = candidates.iter().zip(may_be_rows(&candidates, height, notation));
    let mut rows: Vec<_> =
        kept.filter_map(|(line, may_be_row)| may_be_row.then_some(*line)).collect();
    if only_make_room(&rows, height) {
        rows.retain(|row| row.vacancy.is_none());
    }
    rows.iter().map(|row| row.text).collect()
}
