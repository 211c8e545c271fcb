//! Cells as bytes.

use std::ops::RangeInclusive;

/// The value of an empty cell. Every other cell is stored as the 1-based index of its mark among
/// the game's symbols.
pub const EMPTY: u8 = 0;

/// What the bytes of a [`PackedCells`] board stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coding {
    Text,
    Unsigned,
    /// Numbers in two's complement, so that 255 is -1.
    Signed,
    /// Cells that have already been parsed.
    Cells,
}

/// One or more consecutive boards, with one byte for each cell. The tuned paths take this form.
///
/// The bytes have not been validated. A tuned path declines any board that it does not fully
/// understand, and [`crate::parse`] then parses that board or reports it as malformed.
#[derive(Clone, Copy, Debug)]
pub struct PackedCells<'a> {
    pub bytes: &'a [u8],
    pub coding: Coding,
}

impl<'a> PackedCells<'a> {
    /// A placeholder for a value that does not fit in a byte. `Unsigned` is the only coding in
    /// which this byte can be a cell, and that coding is only used for bytes that are read in
    /// place.
    pub const UNFIT: u8 = 0x80;
    /// The numbers that [`Coding::Signed`] can hold. The bytes for -128 and -127 are reserved, and
    /// are never cells.
    pub const SIGNED: RangeInclusive<i64> = -126..=127;

    pub fn boards(self, cells: usize) -> impl Iterator<Item = PackedCells<'a>> {
        self.bytes.chunks_exact(cells).map(move |bytes| PackedCells { bytes, ..self })
    }

    pub fn slice(self, start: usize, len: usize) -> Self {
        Self { bytes: &self.bytes[start..start + len], ..self }
    }
}
