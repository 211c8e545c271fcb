//! Parses a string, which may be a row, a whole board on one line, or a pasted grid.

use memchr::memchr2;

use super::characters::{closes_bracket, is_gap, is_quote};
use super::cut::{Cut, Method};
use super::line::bare;
use super::{MAX_TEXT, Reader, plain, regular};
use crate::board::fault::{Fault, Found, Problem, Unit};
use crate::board::notation::Notation;
use crate::board::text::{characters, offset_in, without_line_ending};

impl Reader<'_> {
    pub(super) fn string(&mut self, text: &[u8], depth: usize) -> Result<(), Fault> {
        if text.len() > MAX_TEXT {
            return Err(self.fault(depth, Problem::Overlong(text.len())));
        }
        let (text, shape) = (without_line_ending(text), self.notation.shape);
        if depth == self.row_depth() {
            self.row(text)
        } else if self.notation.quirks.has_fen && text.contains(&b'/') && is_meant_as_a_fen(text) {
            self.fen(text)
        } else if depth == 0 && regular::read(text, self.notation, &mut self.cells) {
            Ok(())
        } else if memchr2(b'\n', b'\r', text).is_none() {
            self.flat(text, depth)
        } else if depth == 0 && plain::grid(text, self.notation, &mut self.cells) {
            Ok(())
        } else {
            let cells: usize = shape.axes()[depth..].iter().product();
            self.pasted(text, depth, cells / shape.width())
        }
    }

    /// Reads one line that holds all the cells of a board or a layer.
    pub(super) fn flat(&mut self, line: &[u8], depth: usize) -> Result<(), Fault> {
        let (notation, width) = (self.notation, self.notation.shape.width());
        let count: usize = notation.shape.axes()[depth..].iter().product();
        // If the text has exactly one character per cell, treat every character as a cell. A comma
        // or a bracket in it has then replaced a cell, and must not be stripped as punctuation.
        let is_packed = |text: &&[u8]| {
            characters(text).count() == count
                && (notation.spaces_are_cells() || !text.contains(&b' '))
        };
        let text = Some(line).filter(is_packed).unwrap_or_else(|| bare(line, notation));
        // In a game where a space is an empty cell, spaces count as padding only if they separate
        // the other characters into equal groups that make up the whole board.
        let has_only_cells = notation.spaces_are_cells()
            && text.iter().all(|&byte| notation.character(byte).is_some());
        let visible = Method::Visible.cut(text, count, notation);
        if is_packed(&text)
            || (has_only_cells && !(visible.fits(count) && text.trim_ascii().contains(&b' ')))
        {
            self.expect(depth, Unit::Cell, characters(text).count(), count)?;
            return self.words(&characters(text).collect::<Vec<_>>());
        } else if let Some(rows) = rows_in_line(text, count / width, notation)
            && self.attempt(|reader| rows.iter().try_for_each(|row| reader.row(row))).is_ok()
        {
            return Ok(());
        }
        let others = Method::all_for(text).skip(1).map(|method| method.cut(text, count, notation));
        // In `1,2,,3,4` the blank field is a cell, even if that gives the board one cell too many.
        let visible = Cut {
            is_doubtful: visible.is_doubtful
                || (visible.blanks != 0 && !text.trim_ascii().starts_with(b"|")),
            ..visible
        };
        let cuts = [visible].into_iter().chain(others);
        let cut = cuts
            .min_by_key(|cut| (!cut.fits(count), cut.cells.len().abs_diff(count)))
            .unwrap_or_default();
        self.expect(depth, Unit::Cell, cut.cells.len(), count)?;
        if cut.is_doubtful || splits_a_row(text, &cut.cells, width) {
            return Err(self.fault(depth, Problem::UnevenGroups));
        }
        self.words(&cut.cells)
    }

    fn row(&mut self, text: &[u8]) -> Result<(), Fault> {
        let width = self.notation.shape.width();
        let numbers = text.split(|&byte| byte == b' ');
        let is_number = |word: &[u8]| matches!(word, [b'0'..=b'9'] | [b'1' | b'2', b'0'..=b'9']);
        if self.notation.is_wide_sudoku()
            && self.notation.numbered
            && numbers.clone().all(is_number)
            && numbers.clone().any(|number| number.len() > 1)
        {
            return self.row_of(numbers);
        }
        if !self.notation.reads_blanks() && numbers.clone().count() == width {
            return self.row_of(numbers);
        }
        // Web pages collapse a run of spaces into one. The lost spaces can be restored only if the
        // run was at the end of the row.
        let collapsed = self.notation.spaces_are_cells()
            && text.ends_with(b" ")
            && !text.windows(2).any(|pair| pair[0] == b' ' && pair[1].is_ascii_alphabetic());
        let lost = if collapsed { width.saturating_sub(characters(text).count()) } else { 0 };
        self.row_of(characters(text).chain(std::iter::repeat_n(&b" "[..], lost)))
    }

    /// Reads exactly a row of cells, one from each word.
    fn row_of<'a>(
        &mut self,
        mut words: impl Iterator<Item = &'a [u8]> + Clone,
    ) -> Result<(), Fault> {
        let (found, width) = (words.clone().count(), self.notation.shape.width());
        self.expect(self.row_depth(), Unit::Cell, found, width)?;
        words.try_for_each(|word| match word {
            b" " if self.notation.refuses_spaces() => {
                Err(self.cell_fault(Problem::Cell(Found::text(word))))
            }
            _ => self.word(word),
        })
    }
}

/// Whether text with slashes is meant as a FEN. It is, unless it has dots for its empty squares and
/// no digits in its first seven ranks.
fn is_meant_as_a_fen(text: &[u8]) -> bool {
    !text.contains(&b'.')
        || text.split(|&byte| byte == b'/').take(7).flatten().any(u8::is_ascii_digit)
}

/// Splits a one-line board such as `["XOX", "O O", "XOX"]` or `XOX/O O/XOX` into its rows. Spaces
/// within a row are kept, because they are cells.
fn rows_in_line<'a>(text: &'a [u8], height: usize, notation: &Notation) -> Option<Vec<&'a [u8]>> {
    let pieces: Vec<_> = text.split(|&byte| is_quote(byte)).collect();
    let rows: Vec<_> = if pieces.len() > 1 {
        let is_padding =
            |piece: &&[u8]| characters(piece).all(|character| is_gap(character, notation));
        pieces.iter().step_by(2).all(is_padding).then_some(())?;
        pieces.into_iter().skip(1).step_by(2).collect()
    } else {
        let separator = text
            .iter()
            .find(|byte| b"/|,;".contains(byte))
            .filter(|_| notation.spaces_are_cells())?;
        let rows: Vec<_> = text.split(|byte| byte == separator).collect();
        // In ` X | O | X `, each piece is one cell.
        let are_rows = *separator == b'/' || rows.iter().any(|row| row.trim_ascii().len() > 1);
        (are_rows && rows.iter().all(|row| row.len() == notation.shape.width())).then_some(rows)?
    };
    (rows.len() == height).then_some(rows)
}

/// Whether a bracket or a slash ends a row too early or too late, as in `[[1, 2, 3], [4], ...`.
fn splits_a_row(text: &[u8], cells: &[&[u8]], width: usize) -> bool {
    let start = |cell: &[u8]| offset_in(text, cell);
    cells.windows(2).zip(1..).any(|(pair, before): (_, usize)| {
        let gap = &text[start(pair[0]) + pair[0].len()..start(pair[1])];
        !before.is_multiple_of(width)
            && gap.iter().any(|&byte| closes_bracket(byte) || byte == b'/')
    })
}
