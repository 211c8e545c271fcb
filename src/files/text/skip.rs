//! The command's tuned path for a list or a table. It counts plain boards that are fine, without
//! making entries of them.
//!
//! It may decline any line, which is then read in the general way.

use std::io::Read;

use memchr::{memchr, memchr_iter, memchr3};

use super::{TextReader, TextTable};
use crate::board::cells::{Coding, PackedCells};
use crate::board::notation::Notation;
use crate::files::account::{Account, Fate};
use crate::files::board_text::was_rounded_and_padded;
use crate::files::buffer::LineBuffer;
use crate::parse::tokens::is_most_of;

impl TextReader {
    /// Skips the next boards for as long as they are plainly written and `may_skip` accepts them.
    /// Returns how many there were.
    pub fn skip_boards<R: Read>(
        &mut self,
        buffer: &mut LineBuffer<R>,
        notation: &Notation,
        account: &mut Account,
        mut may_skip: impl FnMut(&[u8]) -> bool,
    ) -> usize {
        let first = buffer.line_number();
        if !self.pager.is_between_pages() || self.pager.so_far.listed_before(first).is_none() {
            return 0;
        }
        let (mut rest, mut count) = (buffer.ahead(), 0);
        let (mut cells, mut scratch) = (Vec::new(), Vec::new());
        while let Some(len) = memchr(b'\n', rest)
            && let Some(board) = self.text_of_the_board(&rest[..len], notation, &mut scratch)
            && decode_plain(board, notation, &mut cells)
            && may_skip(&cells)
        {
            (rest, count) = (&rest[len + 1..], count + 1);
        }
        if count > 0
            && let Some(listed) = &mut self.pager.so_far.last_listed
        {
            buffer.take(count, buffer.ahead().len() - rest.len());
            listed.number += count;
            account.note(first..=listed.number, Fate::Board, "");
            buffer.note_progress();
        }
        count
    }

    fn text_of_the_board<'a>(
        &self,
        line: &'a [u8],
        notation: &Notation,
        scratch: &'a mut Vec<u8>,
    ) -> Option<&'a [u8]> {
        match &self.table {
            Some(table) => board_in_a_plain_record(line, table, notation, scratch),
            // A board of one row is read as a grid, and not as an item of a list.
            None if notation.shape.rows() == 1 => None,
            None => Some(line),
        }
    }
}

/// Decodes a board with one character for each cell. It declines spaces, which may be padding, and
/// dashes and underscores, which may be a frame.
fn decode_plain(bytes: &[u8], notation: &Notation, cells: &mut Vec<u8>) -> bool {
    bytes.len() == notation.shape.cells()
        && memchr3(b' ', b'-', b'_', bytes).is_none()
        && notation.decode(PackedCells { bytes, coding: Coding::Text }, cells)
}

/// The board's fields, joined. It declines a record that has quotes or may be a comment, and one
/// with another field that could hide a board.
fn board_in_a_plain_record<'a>(
    line: &[u8],
    TextTable { table, cutter, held }: &TextTable,
    notation: &Notation,
    board: &'a mut Vec<u8>,
) -> Option<&'a [u8]> {
    let is_plain = table.is_plain()
        && held.is_none()
        && cutter.delimiter != b' '
        && !notation.quirks.has_fen
        && memchr3(b'"', b'#', b'/', line).is_none();
    if !is_plain {
        return None;
    }
    let size = notation.shape.cells();
    let (mut start, mut column) = (0, 0);
    board.clear();
    for end in memchr_iter(cutter.delimiter, line).chain([line.len()]) {
        let field = &line[start..end];
        let is_harmless = if table.boards.contains(&column) {
            board.extend_from_slice(field);
            field.len() * table.boards.len() == size && !was_rounded_and_padded(field, notation)
        } else {
            let may_hide_a_board = is_most_of(field.len(), size) && !table.is_in_a_slot(column);
            field.is_empty() || (table.own.contains(&column) && !may_hide_a_board)
        };
        if !is_harmless {
            return None;
        }
        (start, column) = (end + 1, column + 1);
    }
    (column == table.len).then_some(board)
}

#[cfg(test)]
mod tests {
    use crate::board::shape::Shape;
    use crate::files::testing::*;
    use crate::files::{Entries, Request};

    /// How many boards are skipped after the first two have been read.
    fn skipped(text: &str) -> usize {
        let mut entries = Entries::new(text.as_bytes(), sudoku().request.clone());
        entries.nth(1).unwrap().unwrap();
        entries.skip_boards(|_| true)
    }

    #[test]
    fn skipping_stops_at_a_line_that_is_not_plain() {
        let list = format!("{PUZZLE}\n").repeat(5);
        assert_eq!(skipped(&format!("{list}{PUZZLE} # note\n{list}")), 3);
    }

    #[test]
    fn boards_of_one_row_are_not_skipped() {
        let notation = tic_tac_toe().notation.with_shape(Shape::flat(1, 4));
        let text = "Dawn XO..\nDusk XO..\nXO..\nXO..\n";
        let mut entries = Entries::new(text.as_bytes(), Request::new(notation));
        entries.nth(1).unwrap().unwrap();
        assert_eq!(entries.skip_boards(|_| true), 0);
    }

    #[test]
    fn skipping_stops_at_a_field_that_could_hide_a_board() {
        let table = format!("a,{PUZZLE}\n").repeat(5);
        assert_eq!(skipped(&format!("{table}{OTHER_PUZZLE},{PUZZLE}\n{table}")), 3);
    }
}
