//! Strings: a row, a flat board, or a pasted grid.

use super::characters::{closes_bracket, opens_bracket, trim_end, trim_start};
use super::cut::cut;
use super::line::{bare, unquoted};
use super::tokens::{Style, Tokens};
use super::{MAX_TEXT, Reader, plain};
use crate::board::fault::{Fault, Found, Problem, Unit};
use crate::board::notation::Notation;
use crate::board::text::{characters, without_line_ending};

/// Reads a board from tokens that the caller has cut, such as the fields of a table's row.
pub fn read_tokens(tokens: &Tokens, notation: &Notation) -> Result<Vec<u8>, Fault> {
    let mut reader = Reader::new(notation);
    reader.expect(0, Unit::Cell, tokens.words.len(), notation.shape.cells())?;
    reader.tokens(&tokens.words, tokens.style)?;
    reader.finish()
}

/// Cuts one line that should hold all the `cells` of a board or a layer.
pub fn flat_tokens<'a>(text: &'a [u8], cells: usize, notation: &Notation) -> Tokens<'a> {
    let each_character = |text| Tokens::new(characters(text).collect(), Style::Packed);
    // At just the right length, a comma or a bracket has taken the place of a cell.
    let is_flat =
        |text: &[u8]| text.len() == cells && (notation.spaces_are_cells() || !text.contains(&b' '));
    if is_flat(text) {
        return each_character(text);
    }
    let text = bare(text, notation);
    if !notation.spaces_are_cells() {
        return cut(text, cells, notation);
    } else if let Some(rows) = rows_in_line(text, notation.shape.width()) {
        return Tokens::new(rows.into_iter().flat_map(characters).collect(), Style::Packed);
    }
    // Spaces are padding here only if they part the cells evenly, and do nothing else.
    let tokens = cut(text, cells, notation);
    let is_only_cells = text.iter().all(|&byte| notation.character(byte).is_some());
    let is_even = tokens.words.len() == cells
        && tokens.style != Style::Ragged
        && text.trim_ascii().contains(&b' ');
    if is_only_cells && !is_even { each_character(text) } else { tokens }
}

/// The rows of `XOX/O O/XOX` or `["XOX", "O O", "XOX"]`, whose spaces are cells.
fn rows_in_line(text: &[u8], width: usize) -> Option<Vec<&[u8]>> {
    let text = trim_end(trim_start(text, opens_bracket), closes_bracket);
    let separator = text.iter().find(|byte| b"/|,;".contains(byte))?;
    let rows = text.split(|byte| byte == separator).map(|row| unquoted(row).unwrap_or(row));
    let is_row = |row: &&[u8]| row.len() == width && !row.iter().any(u8::is_ascii_digit);
    let rows: Vec<_> = rows.map(|row| Some(row).filter(is_row)).collect::<Option<_>>()?;
    // In ` X | O | X `, each piece is one cell.
    (width > 1 && (*separator == b'/' || rows.iter().any(|row| row.trim_ascii().len() > 1)))
        .then_some(rows)
}

impl Reader<'_> {
    pub(super) fn string(&mut self, text: &[u8], depth: usize) -> Result<(), Fault> {
        if text.len() > MAX_TEXT {
            return Err(self.fault(depth, Problem::Overlong(text.len())));
        }
        let (text, shape) = (without_line_ending(text), self.notation.shape);
        if depth == self.row_depth() {
            self.row(text)
        } else if self.notation.quirks.has_fen && text.contains(&b'/') {
            self.fen(text)
        } else if !text.iter().any(|byte| matches!(byte, b'\n' | b'\r')) {
            self.flat(text, depth)
        } else if depth == 0 && plain::grid(text, self.notation, &mut self.cells) {
            Ok(())
        } else {
            let cells: usize = shape.axes()[depth..].iter().product();
            self.pasted(text, depth, cells / shape.width())
        }
    }

    pub(super) fn flat(&mut self, text: &[u8], depth: usize) -> Result<(), Fault> {
        let cells = self.notation.shape.axes()[depth..].iter().product();
        let tokens = flat_tokens(text, cells, self.notation);
        self.expect(depth, Unit::Cell, tokens.words.len(), cells)?;
        // Spaces may stand anywhere, but brackets and commas show where rows were meant to end.
        if tokens.style == Style::Ragged && text.iter().any(|byte| b",;/])}".contains(byte)) {
            return Err(self.fault(depth, Problem::UnevenGroups));
        }
        self.tokens(&tokens.words, tokens.style)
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
        // Web pages collapse runs of spaces. Only a run that ends the row can be restored.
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
