//! The tuned paths of the command, which count plain boards that are fine without making entries.
//!
//! Each may decline any line, and the stages then have the last word.

use std::io::Read;

use memchr::{memchr, memchr_iter, memchr3};

use super::account::{Account, Fate};
use super::pages::Pages;
use super::source::Source;
use super::table::Table;
use super::text::Text;
use crate::board::notation::{Coding, Notation, PackedCells};
use crate::parse::tokens::{is_most_of, is_sign};

impl Text {
    /// Passes over the next lines that each have a plain board and nothing to doubt, as long as
    /// those are `unwanted`. Says how many there were.
    pub fn skip_boards<R: Read>(
        &mut self,
        source: &mut Source<R>,
        notation: &Notation,
        account: &mut Account,
        mut unwanted: impl FnMut(&[u8]) -> bool,
    ) -> usize {
        let first = source.line_number();
        let listed = self.pages.last_listed.as_ref().filter(|(number, _)| number + 1 == first);
        if self.table.is_none() && !account.is_whole && !self.pages.is_empty() {
            return self.pages.skip_grids(source, notation, unwanted);
        } else if listed.is_none() || !self.pages.is_empty() {
            return 0;
        }
        let (mut rest, mut count, mut cells, mut fields) =
            (source.ahead(), 0, Vec::new(), Vec::new());
        while let Some(len) = memchr(b'\n', rest)
            && let Some(bytes) = match &self.table {
                Some((table, cutter)) => {
                    plain_fields(&rest[..len], table, cutter.delimiter, notation, &mut fields)
                }
                None => Some(&rest[..len]),
            }
            && bytes.len() == notation.shape.cells()
            // Spaces may be padding, and dashes or underscores a frame.
            && memchr3(b' ', b'-', b'_', bytes).is_none()
            && notation.decode(PackedCells { bytes, coding: Coding::Text }, &mut cells)
            && unwanted(&cells)
        {
            (rest, count) = (&rest[len + 1..], count + 1);
        }
        source.take(count, source.ahead().len() - rest.len());
        if let Some((number, _)) = self.pages.last_listed.as_mut().filter(|_| count > 0) {
            *number += count;
            account.note(first..=*number, Fate::Board, "");
            source.note_progress();
        }
        count
    }
}

/// The board's fields, joined, in a record that has no quotes, and whose other fields are known to
/// hold boards or are too short for one.
fn plain_fields<'a>(
    line: &[u8],
    table: &Table,
    delimiter: u8,
    notation: &Notation,
    board: &'a mut Vec<u8>,
) -> Option<&'a [u8]> {
    let is_plain = table.is_plain()
        && delimiter != b' '
        && !notation.quirks.has_fen
        && memchr3(b'"', b'#', b'/', line).is_none();
    let (mut start, mut column) = (0, 0);
    board.clear();
    for end in memchr_iter(delimiter, line).chain([line.len()]).take_while(|_| is_plain) {
        let is_harmless = match end - start {
            len if table.boards.contains(&column) => {
                board.extend_from_slice(&line[start..end]);
                len * table.boards.len() == notation.shape.cells()
            }
            0 => true,
            len => {
                table.own.contains(&column)
                    && (!is_most_of(len, notation.shape.cells())
                        || table.slots.iter().any(|it| it.contains(&column)))
            }
        };
        is_harmless.then_some(())?;
        (start, column) = (end + 1, column + 1);
    }
    (column == table.len).then_some(board)
}

impl Pages {
    /// The tuned path for sudokus that each have a title, and then rows such as `53..7....` or
    /// `5 3 . .`. If the page holds just a title, it passes over grids while they are `unwanted`,
    /// and says how many.
    fn skip_grids<R: Read>(
        &mut self,
        source: &mut Source<R>,
        notation: &Notation,
        mut unwanted: impl FnMut(&[u8]) -> bool,
    ) -> usize {
        let (width, [title]) = (notation.shape.width(), &mut self.lines[..]) else { return 0 };
        // It is too short for half a board, and has letters enough to be no row.
        let is_plain_title = |line: &[u8]| {
            let letters = line.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
            (4..width.pow(2) / 2).contains(&line.len())
                && letters >= 4
                && !line[..letters].iter().any(|&byte| is_sign(&[byte], notation))
                && !line[..letters].eq_ignore_ascii_case(b"line")
                && line[letters..].iter().all(|byte| byte.is_ascii_digit() || *byte == b' ')
                && line.len() - letters < width
        };
        let (mut count, mut packed, mut cells) = (0, Vec::new(), Vec::new());
        while width == 9
            && notation.numbered
            && is_plain_title(title.text.as_bytes())
            && let pitch = 1 + usize::from(source.ahead().get(1) == Some(&b' '))
            && let len = (width - 1) * pitch + 1
            && let Some((rows, rest)) = source.ahead().split_at_checked(width * (len + 1))
        {
            let blanks = rest.iter().take_while(|&&byte| byte == b'\n').count();
            let next = memchr(b'\n', &rest[blanks..]).map(|len| &rest[blanks..][..len]);
            let Some(next) = next.filter(|line| is_plain_title(line)) else { break };
            packed.clear();
            for row in rows.chunks(len + 1).filter(|row| row[len] == b'\n') {
                match pitch {
                    1 => packed.extend_from_slice(&row[..len]),
                    _ => packed.extend(row.as_chunks().0.iter().map(|&[cell, _]| cell)),
                }
            }
            // Underscores may be a frame, and a row with both 0 and a dot a date.
            let spaces = rows.iter().filter(|&&byte| byte == b' ').count();
            let is_plain = packed.len() == width * width
                && spaces == width * (len - width)
                && !packed.contains(&b'_')
                && !b"0.".iter().all(|sign| packed.contains(sign))
                && notation
                    .decode(PackedCells { bytes: &packed, coding: Coding::Text }, &mut cells);
            if !is_plain || !unwanted(&cells) {
                break;
            }
            title.text.clear();
            title.text.extend(next.iter().copied().map(char::from));
            title.number += width + blanks + 1;
            source.take(width + blanks + 1, rows.len() + blanks + next.len() + 1);
            source.note_progress();
            (self.above.row_len, count) = (len, count + 1);
        }
        count
    }
}
