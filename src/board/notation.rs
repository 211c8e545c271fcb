//! How a game's cells are written: which characters and numbers stand for which mark.

use std::hint::select_unpredictable;

use crate::board::quirks::Quirks;
use crate::board::shape::{MAX_SIDE, Shape};

/// A cell is a byte: `EMPTY`, or the place of its mark among the symbols, from 1.
pub const EMPTY: u8 = 0;

/// What [`Notation::role`] says of a byte that stands between cells: a space or a bar.
pub const PADDING: u8 = u8::MAX - 1;
/// What it says of any other byte that is no cell.
pub const STRAY: u8 = u8::MAX;

/// What the bytes of a [`PackedCells`] board stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coding {
    Text,
    Unsigned,
    /// Numbers in two's complement, so that 255 is -1.
    Signed,
}

/// Boards written one byte to a cell, end to end: the form that the tuned paths take.
///
/// The bytes are not vouched for. A tuned path declines a board that it does not wholly
/// understand, and [`crate::parse`] then has the last word.
#[derive(Clone, Copy, Debug)]
pub struct PackedCells<'a> {
    pub bytes: &'a [u8],
    pub coding: Coding,
}

impl<'a> PackedCells<'a> {
    /// A byte that is no cell in any game or coding. It stands in for what a byte cannot hold.
    pub const UNFIT: u8 = 0x80;

    pub fn boards(self, cells: usize) -> impl Iterator<Item = PackedCells<'a>> {
        self.bytes.chunks_exact(cells).map(move |bytes| PackedCells { bytes, ..self })
    }

    pub fn slice(self, start: usize, len: usize) -> Self {
        Self { bytes: &self.bytes[start..start + len], ..self }
    }
}

/// All that is needed to read a board of one game and size.
#[derive(Clone, Debug)]
pub struct Notation {
    pub quirks: &'static Quirks,
    pub shape: Shape,
    /// Whether a number may stand for a cell.
    pub numbered: bool,
    /// Whether the spellings that only files may use are read.
    pub is_in_file: bool,
    marks: u8,
    symbols: [u8; MAX_SIDE + 1],
    cells: [u8; 256],
}

impl Notation {
    /// `symbols` are the marks in order.
    pub const fn new(
        quirks: &'static Quirks,
        shape: Shape,
        symbols: &[u8],
        numbered: bool,
    ) -> Self {
        let mut notation = Self {
            quirks,
            is_in_file: false,
            shape,
            numbered,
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

    /// The same notation, with the further spellings that files may use.
    pub fn in_file(&self) -> Self {
        Self { is_in_file: true, ..self.clone() }
    }

    /// Whether a space is an empty cell wherever it stands, and not mere padding.
    pub const fn spaces_are_cells(&self) -> bool {
        self.cells[b' ' as usize] == EMPTY
    }

    /// This word, if it is one that a file may use for an empty cell beyond the game's own.
    pub fn file_empty(&self, word: &[u8]) -> Option<&'static str> {
        let known = if self.is_in_file { self.quirks.file_empties } else { &[] };
        known.iter().copied().find(|empty| empty.as_bytes() == word)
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

    /// The same for loops without branches: the cell, or else [`PADDING`] or [`STRAY`].
    #[inline]
    pub const fn role(&self, byte: u8) -> u8 {
        self.cells[byte as usize]
    }

    /// The cell that a number stands for.
    pub const fn number(&self, number: i64) -> Option<u8> {
        match number {
            _ if !self.numbered => None,
            -1 => self.quirks.minus_one,
            0.. if number <= self.marks as i64 => Some(number as u8),
            _ => None,
        }
    }

    /// The cell that a byte of a [`PackedCells`] board stands for.
    pub const fn byte(&self, byte: u8, coding: Coding) -> Option<u8> {
        match coding {
            Coding::Text => self.character(byte),
            Coding::Unsigned => self.number(byte as i64),
            Coding::Signed => self.number(byte as i8 as i64),
        }
    }

    /// The character that a cell is written with.
    pub fn symbol(&self, cell: u8) -> u8 {
        self.symbols[usize::from(cell)]
    }

    /// Cells as flat text, with `.` for empty.
    pub fn write(&self, cells: &[u8]) -> String {
        cells.iter().map(|&cell| char::from(self.symbol(cell))).collect()
    }

    pub fn write_rows(&self, cells: &[u8]) -> Vec<String> {
        cells.chunks(self.shape.width()).map(|row| self.write(row)).collect()
    }

    /// Whether this is a sudoku with marks past 9, whose numbers take two digits.
    pub fn is_wide_sudoku(&self) -> bool {
        self.quirks.digits_are_marks && self.marks > 9
    }

    /// Two bytes that are cells each, but together betray some other numbering.
    pub fn conflicting_spellings(&self, coding: Coding) -> Option<[u8; 2]> {
        match coding {
            Coding::Text if self.is_wide_sudoku() && self.numbered => Some(*b"0."),
            Coding::Signed => self.quirks.minus_one.map(|cell| [-1i8 as u8, cell]),
            _ => None,
        }
    }

    /// Whether rows or cells that come to this text mean the same when joined into one string.
    /// They do unless it has what a string would take for padding, a line break or a FEN.
    #[inline]
    pub fn reads_as_flat(&self, text: &[u8]) -> bool {
        let least = if self.spaces_are_cells() { b' ' } else { b'!' };
        text.iter().fold(true, |same, &byte| same & (least..0x80).contains(&byte) & (byte != b'/'))
    }

    /// Whether the marks are the digits from 1, and `0`, `.` and `_` are the empty cells.
    fn has_plain_digits(&self) -> bool {
        self.numbered && self.quirks.digits_are_marks && !self.is_wide_sudoku()
    }

    /// Decodes one plain board into `cells`, or declines.
    pub fn decode(&self, PackedCells { bytes, coding }: PackedCells, cells: &mut Vec<u8>) -> bool {
        cells.clear();
        match coding {
            Coding::Text if self.has_plain_digits() => {
                // Arithmetic is done on many bytes at once, but a table is looked up one by one.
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
            _ => cells.extend(bytes.iter().map(|&byte| self.byte(byte, coding).unwrap_or(STRAY))),
        }
        let mixed = |pair: [u8; 2]| pair.iter().all(|spelling| bytes.contains(spelling));
        let highest = cells.iter().fold(EMPTY, |highest, &cell| highest.max(cell));
        highest < PADDING && !self.conflicting_spellings(coding).is_some_and(mixed)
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
