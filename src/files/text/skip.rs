//! The command's tuned paths, which count plain boards that are fine without making entries.
//!
//! Each may decline any line, which is then read in the general way.

use std::io::Read;

use memchr::{memchr, memchr_iter, memchr3};

use super::{TextReader, TextTable};
use crate::board::notation::{Coding, Notation, PackedCells};
use crate::files::account::{Account, Fate};
use crate::files::board_text::was_rounded_and_padded;
use crate::files::buffer::LineBuffer;
use crate::files::page::Pager;
use crate::parse::tokens::{is_most_of, is_sign};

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
        if !self.pager.lines.is_empty() {
            let may_have_grids = self.table.is_none() && !account.is_whole;
            return if may_have_grids {
                skip_titled_grids(&mut self.pager, buffer, notation, may_skip)
            } else {
                0
            };
        }
        let first = buffer.line_number();
        if self.pager.so_far.listed_before(first).is_none() {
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

/// The tuned path for 9x9 sudokus that each have a title such as `Grid 7`, and then rows such as
/// `53..7....` or `5 3 . .`. It runs while the page holds just such a title.
fn skip_titled_grids<R: Read>(
    pager: &mut Pager,
    buffer: &mut LineBuffer<R>,
    notation: &Notation,
    mut may_skip: impl FnMut(&[u8]) -> bool,
) -> usize {
    let [title] = &mut pager.lines[..] else { return 0 };
    let (mut count, mut packed, mut cells) = (0, Vec::new(), Vec::new());
    while notation.shape.width() == SIDE
        && notation.numbered
        && is_plain_title(title.text.as_bytes(), notation)
        && let Some(grid) = TitledGrid::at_the_start_of(buffer.ahead(), notation)
        && grid.pack(&mut packed)
        && notation.decode(PackedCells { bytes: &packed, coding: Coding::Text }, &mut cells)
        && may_skip(&cells)
    {
        let lines = SIDE + grid.blank_lines + 1;
        let bytes = grid.rows.len() + grid.blank_lines + grid.next_title.len() + 1;
        title.text.clear();
        title.text.extend(grid.next_title.iter().copied().map(char::from));
        title.number += lines;
        pager.so_far.last_row.clear();
        pager.so_far.last_row.extend(grid.rows[..grid.row_len].iter().copied().map(char::from));
        buffer.take(lines, bytes);
        buffer.note_progress();
        count += 1;
    }
    count
}

const SIDE: usize = 9;

/// Nine rows of one length, and the title of the next grid.
struct TitledGrid<'a> {
    rows: &'a [u8],
    /// It is 9, or 17 if the cells have spaces between them.
    row_len: usize,
    blank_lines: usize,
    next_title: &'a [u8],
}

impl<'a> TitledGrid<'a> {
    fn at_the_start_of(text: &'a [u8], notation: &Notation) -> Option<Self> {
        let row_len = if text.get(1) == Some(&b' ') { 2 * SIDE - 1 } else { SIDE };
        let (rows, rest) = text.split_at_checked(SIDE * (row_len + 1))?;
        let blank_lines = rest.iter().take_while(|&&byte| byte == b'\n').count();
        let rest = &rest[blank_lines..];
        let next_title = &rest[..memchr(b'\n', rest)?];
        is_plain_title(next_title, notation).then_some(Self {
            rows,
            row_len,
            blank_lines,
            next_title,
        })
    }

    /// Copies the cells to `packed`, and says whether they are plainly a grid.
    fn pack(&self, packed: &mut Vec<u8>) -> bool {
        packed.clear();
        for row in self.rows.chunks(self.row_len + 1).filter(|row| row[self.row_len] == b'\n') {
            if self.row_len == SIDE {
                packed.extend_from_slice(&row[..SIDE]);
            } else {
                packed.extend(row.as_chunks().0.iter().map(|&[cell, _]| cell));
            }
        }
        let spaces = self.rows.iter().filter(|&&byte| byte == b' ').count();
        // Underscores may be a frame, and a row with both 0 and a dot may be a date.
        packed.len() == SIDE * SIDE
            && spaces == SIDE * (self.row_len - SIDE)
            && !packed.contains(&b'_')
            && !(packed.contains(&b'0') && packed.contains(&b'.'))
    }
}

/// A word and a number. It has too many letters to be a row, and is too short for half a board.
fn is_plain_title(line: &[u8], notation: &Notation) -> bool {
    const FEWEST_LETTERS: usize = 4;
    let letters = line.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let (word, number) = line.split_at(letters);
    word.len() >= FEWEST_LETTERS
        && line.len() < SIDE * SIDE / 2
        && !word.iter().any(|&byte| is_sign(&[byte], notation))
        && !word.eq_ignore_ascii_case(b"line")
        && number.len() < SIDE
        && number.iter().all(|byte| byte.is_ascii_digit() || *byte == b' ')
}

#[cfg(test)]
mod tests {
    use crate::files::Entries;
    use crate::files::testing::*;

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
    fn skipping_stops_at_a_field_that_could_hide_a_board() {
        let table = format!("a,{PUZZLE}\n").repeat(5);
        assert_eq!(skipped(&format!("{table}{OTHER_PUZZLE},{PUZZLE}\n{table}")), 3);
    }
}
