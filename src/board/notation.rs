//! How a game's cells are written: which characters and numbers stand for which mark.

use std::hint::select_unpredictable;

use crate::board::cells::{Coding, EMPTY, PackedCells};
use crate::board::quirks::{Quirks, SizeOption};
use crate::board::shape::{MAX_SIDE, Shape};
use crate::board::symbols::Symbols;

/// The value that [`Notation::role`] returns for padding between cells: a space or a bar.
pub const PADDING: u8 = u8::MAX - 1;
/// The value that [`Notation::role`] returns for a byte that is neither a cell nor padding.
pub const STRAY: u8 = u8::MAX;

/// All that is needed to read a board of one game and size.
#[derive(Clone, Debug)]
pub struct Notation {
    pub quirks: &'static Quirks,
    pub shape: Shape,
    /// Whether the numbers from 1 stand for the marks, and 0 for an empty cell.
    pub numbered: bool,
    /// The symbols that the user gave with the `symbols` option, which replace the game's own.
    pub stated: Option<Symbols>,
    marks: u8,
    symbols: [u8; MAX_SIDE + 1],
    cells: [u8; 256],
}

impl Notation {
    /// `symbols` has the character for each mark, in order.
    pub const fn new(
        quirks: &'static Quirks,
        shape: Shape,
        symbols: &[u8],
        numbered: bool,
    ) -> Self {
        let mut notation = Self {
            quirks,
            shape,
            numbered,
            stated: None,
            marks: symbols.len() as u8,
            symbols: [b'.'; MAX_SIDE + 1],
            cells: [STRAY; 256],
        };
        let mut empties = quirks.empties;
        while let [empty, rest @ ..] = empties {
            notation.cells[*empty as usize] = EMPTY;
            empties = rest;
        }
        if !notation.spaces_are_cells() {
            notation.cells[b' ' as usize] = PADDING;
            notation.cells[b'|' as usize] = PADDING;
        }
        let mut mark = 1;
        while mark <= notation.marks {
            let symbol = symbols[mark as usize - 1];
            notation.symbols[mark as usize] = symbol;
            notation.cells[symbol as usize] = mark;
            if quirks.ignores_case {
                notation.cells[symbol.to_ascii_lowercase() as usize] = mark;
                notation.cells[symbol.to_ascii_uppercase() as usize] = mark;
            }
            mark += 1;
        }
        notation
    }

    /// Returns this notation, changed to accept only `symbols` as cells. Boards are still written
    /// out with the game's own symbols.
    pub fn with_symbols(mut self, symbols: Symbols) -> Self {
        (self.stated, self.cells) = (Some(symbols), [STRAY; 256]);
        self.cells[usize::from(b' ')] = PADDING;
        self.cells[usize::from(b'|')] = PADDING;
        for (byte, cell) in symbols.bytes(Coding::Text).into_iter().zip(Symbols::CELLS) {
            for byte in
                byte.iter().flat_map(|it| [it.to_ascii_lowercase(), it.to_ascii_uppercase()])
            {
                self.cells[usize::from(byte)] = cell;
            }
        }
        self
    }

    pub fn with_shape(&self, shape: Shape) -> Self {
        Self { shape, ..self.clone() }
    }

    /// Whether this is tic-tac-toe without the `symbols` option, where numbers are not accepted as
    /// cells.
    pub fn needs_symbols_for_numbers(&self) -> bool {
        self.quirks.size_option == SizeOption::Shape && self.stated.is_none()
    }

    /// Whether a blank field, `None` or NaN is read as an empty cell. This is false only if the
    /// user's `symbols` are numbers.
    pub const fn reads_blanks(&self) -> bool {
        !matches!(self.stated, Some(Symbols::Numbers(_)))
    }

    /// The byte that means the same as a blank field, if this coding has one.
    pub fn blank(&self, coding: Coding) -> Option<u8> {
        match (self.stated, coding) {
            (Some(symbols), Coding::Text) if self.reads_blanks() => symbols.bytes(coding)[2],
            (None, Coding::Text) => Some(b'.'),
            _ => self.numbered.then_some(0),
        }
    }

    /// Whether a space is one of the characters for an empty cell, rather than just padding.
    pub const fn spaces_are_cells(&self) -> bool {
        self.cells[b' ' as usize] == EMPTY
    }

    /// Whether a space is rejected even in the position of a cell, because the user's `symbols` do
    /// not include it.
    pub const fn refuses_spaces(&self) -> bool {
        self.stated.is_some() && self.cells[b' ' as usize] == PADDING
    }

    /// The symbols of the marks, in order.
    pub fn symbols(&self) -> &[u8] {
        &self.symbols[1..=usize::from(self.marks)]
    }

    /// The cell that a character stands for.
    pub const fn character(&self, byte: u8) -> Option<u8> {
        match self.cells[byte as usize] {
            PADDING | STRAY => None,
            cell => Some(cell),
        }
    }

    /// The cell that a character stands for, or else [`PADDING`] or [`STRAY`]. Branch-free loops
    /// use this in place of [`Self::character`].
    #[inline]
    pub const fn role(&self, byte: u8) -> u8 {
        self.cells[byte as usize]
    }

    /// The cell that a number stands for.
    #[inline]
    pub fn number(&self, number: i64) -> Option<u8> {
        match self.stated {
            Some(symbols) => symbols.cell_of_number(number),
            None => u8::try_from(number).ok().filter(|&cell| self.numbered && cell <= self.marks),
        }
    }

    /// The cell that a byte of a [`PackedCells`] board stands for.
    #[inline]
    pub fn byte(&self, byte: u8, coding: Coding) -> Option<u8> {
        match coding {
            Coding::Text => self.character(byte),
            Coding::Unsigned => self.number(byte.into()),
            Coding::Signed => {
                let number = byte.cast_signed().into();
                self.number(number).filter(|_| PackedCells::SIGNED.contains(&number))
            }
            Coding::Cells => (byte <= self.marks).then_some(byte),
        }
    }

    /// The character that a cell is written with.
    pub fn symbol(&self, cell: u8) -> u8 {
        self.symbols[usize::from(cell)]
    }

    /// Cells as flat text, with `.` for empty.
    pub fn write(&self, cells: &[u8]) -> String {
        let text = cells.iter().map(|&cell| self.symbol(cell)).collect();
        String::from_utf8(text).expect("symbols are ASCII")
    }

    pub fn write_rows(&self, cells: &[u8]) -> Vec<String> {
        cells.chunks(self.shape.width()).map(|row| self.write(row)).collect()
    }

    /// Whether this is a sudoku with more than 9 marks, so that some of its numbers have two
    /// digits.
    pub fn is_wide_sudoku(&self) -> bool {
        self.quirks.digits_are_marks && self.marks > 9
    }

    /// Whether a board may not contain both `0` and `.`. In a sudoku larger than 9x9, a `0` that
    /// appears together with `.` is probably meant as a mark.
    pub fn zero_excludes_other_empties(&self) -> bool {
        self.is_wide_sudoku() && self.numbered
    }

    /// Whether a list of rows or cells still means the same board when it is joined into the single
    /// string `text`. It does, unless `text` has a byte that could be parsed as padding, as a line
    /// break or as part of a FEN.
    #[inline]
    pub fn reads_as_flat(&self, text: &[u8]) -> bool {
        let least = if self.spaces_are_cells() { b' ' } else { b'!' };
        text.iter().fold(true, |same, &byte| same & (least..0x80).contains(&byte) & (byte != b'/'))
    }

    /// Whether the marks are the digits from 1, and `0`, `.` and `_` are the empty cells.
    fn has_plain_digits(&self) -> bool {
        self.numbered && self.quirks.digits_are_marks && !self.is_wide_sudoku()
    }

    /// Decodes one packed board into `cells`. Returns false if a byte is not a cell, or if the
    /// board mixes `0` and `.` where that is not allowed.
    pub fn decode(&self, PackedCells { bytes, coding }: PackedCells, cells: &mut Vec<u8>) -> bool {
        cells.clear();
        match coding {
            Coding::Text if self.has_plain_digits() => {
                // Arithmetic can be vectorised, whereas table lookups go one byte at a time.
                let cell = |byte: u8| {
                    let digit = byte.wrapping_sub(b'0');
                    let cell = select_unpredictable(digit <= self.marks, digit, STRAY);
                    select_unpredictable((byte == b'.') | (byte == b'_'), EMPTY, cell)
                };
                let (vectors, rest) = bytes.as_chunks::<16>();
                cells.reserve(bytes.len());
                vectors.iter().for_each(|vector| cells.extend_from_slice(&vector.map(cell)));
                cells.extend(rest.iter().copied().map(cell));
            }
            Coding::Text => cells.extend(bytes.iter().map(|&byte| self.cells[usize::from(byte)])),
            _ if self.stated.is_some() => {
                let [x, o, empty] = self.stated.map_or([None; 3], |symbols| symbols.bytes(coding));
                cells.extend(bytes.iter().map(|&byte| {
                    let cell = select_unpredictable(Some(byte) == empty, EMPTY, STRAY);
                    let cell = select_unpredictable(Some(byte) == o, Symbols::CELLS[1], cell);
                    select_unpredictable(Some(byte) == x, Symbols::CELLS[0], cell)
                }));
            }
            _ => cells.extend(bytes.iter().map(|&byte| self.byte(byte, coding).unwrap_or(STRAY))),
        }
        let is_mixed = coding == Coding::Text
            && self.zero_excludes_other_empties()
            && b"0.".iter().all(|sign| bytes.contains(sign));
        let highest = cells.iter().fold(EMPTY, |highest, &cell| highest.max(cell));
        highest < PADDING && !is_mixed
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::testing::sudoku;

    #[test]
    fn decoding_agrees_with_the_table_on_every_byte() {
        for notation in [sudoku(2, 2), sudoku(3, 3), sudoku(4, 4)] {
            for byte in 0..=u8::MAX {
                let (bytes, mut cells) = (&[byte; 17], Vec::new());
                let is_cell =
                    notation.decode(PackedCells { bytes, coding: Coding::Text }, &mut cells);
                let expected = notation.character(byte).map(|cell| vec![cell; bytes.len()]);
                assert_eq!(is_cell.then_some(cells), expected, "{byte}");
            }
        }
    }
}
