//! Cells as bytes.

use std::ops::RangeInclusive;

/// A cell is a byte: `EMPTY`, or the place of its mark among the symbols, from 1.
pub const EMPTY: u8 = 0;

/// What the bytes of a [`PackedCells`] board stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coding {
    Text,
    Unsigned,
    /// Numbers in two's complement, so that 255 is -1.
    Signed,
    /// Cells that have been read already.
    Cells,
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
    /// Stands in for what a byte cannot hold. It is no cell in any coding but `Unsigned`, which is
    /// only for bytes that are read in place.
    pub const UNFIT: u8 = 0x80;
    /// The numbers that [`Coding::Signed`] holds. The two bytes below them are no cells.
    pub const SIGNED: RangeInclusive<i64> = -126..=127;

    pub fn boards(self, cells: usize) -> impl Iterator<Item = PackedCells<'a>> {
        self.bytes.chunks_exact(cells).map(move |bytes| PackedCells { bytes, ..self })
    }

    pub fn slice(self, start: usize, len: usize) -> Self {
        Self { bytes: &self.bytes[start..start + len], ..self }
    }
}
