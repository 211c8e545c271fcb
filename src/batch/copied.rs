//! Boards that arrive one at a time, copied into one buffer so that they can be checked together.

use std::collections::BTreeMap;

use super::Boards;
use crate::board::cells::{Coding, PackedCells};
use crate::board::fault::Fault;
use crate::board::notation::Notation;
use crate::parse;

/// The most boards in one buffer. This is enough to share among threads.
const MOST_BOARDS: usize = 1 << 14;
/// The size at which a buffer is full. This is small enough to stay in the cache.
const MOST_BYTES: usize = 1 << 20;

/// A buffer of boards, stored either all as text or all as decoded cells. The first board normally
/// decides which. Most batches have only one of the two forms, and so need no conversion.
pub struct CopiedBoards {
    /// The boards, one after another: flat text that has not been parsed yet, or decoded cells.
    bytes: Vec<u8>,
    coding: Coding,
    cells: usize,
    faults: BTreeMap<usize, Fault>,
}

impl CopiedBoards {
    pub fn new(notation: &Notation) -> Self {
        let cells = notation.shape.cells();
        // The user's own symbols may be numbers or non-ASCII characters, which do not fit in one
        // byte of text, so such boards are stored as cells.
        let coding = if notation.stated.is_some() { Coding::Cells } else { Coding::Text };
        Self { bytes: Vec::new(), coding, cells, faults: BTreeMap::new() }
    }

    pub fn is_full(&self) -> bool {
        self.bytes.len() >= MOST_BYTES.min(self.cells * MOST_BOARDS)
    }

    /// Adds a board given as flat text, which must have exactly one byte per cell. Returns false,
    /// and adds nothing, if the buffer stores cells rather than text.
    #[inline(always)]
    pub fn push_text(&mut self, text: &[u8]) -> bool {
        let is_text = self.coding == Coding::Text;
        if is_text {
            self.bytes.extend_from_slice(text);
        }
        is_text
    }

    /// Adds a packed board. Returns false, and adds nothing, if the board needs the full parser.
    /// `scratch` is temporary space for the decoded cells.
    #[inline(always)]
    pub fn push_packed(
        &mut self,
        board: PackedCells,
        notation: &Notation,
        scratch: &mut Vec<u8>,
    ) -> bool {
        let PackedCells { bytes, coding } = board;
        if coding == Coding::Text {
            if notation.reads_as_flat(bytes) && self.push_text(bytes) {
                return true;
            }
        } else if notation.numbered {
            if self.bytes.is_empty() {
                self.coding = Coding::Cells;
            }
            let highest = bytes.iter().fold(0, |highest, &byte| highest.max(byte));
            if usize::from(highest) <= notation.symbols().len() {
                self.push_cells(bytes, notation);
                return true;
            }
        }
        let is_board = notation.decode(board, scratch);
        if is_board {
            self.push_cells(scratch, notation);
        }
        is_board
    }

    #[inline(always)]
    pub fn push_cells(&mut self, cells: &[u8], notation: &Notation) {
        match self.coding {
            Coding::Text => self.bytes.extend(cells.iter().map(|&cell| notation.symbol(cell))),
            _ => self.bytes.extend_from_slice(cells),
        }
    }

    pub fn push_fault(&mut self, fault: Fault) {
        self.faults.insert(self.count(), fault);
        self.bytes.resize(self.bytes.len() + self.cells, PackedCells::UNFIT);
    }
}

impl Boards for CopiedBoards {
    fn count(&self) -> usize {
        self.bytes.len() / self.cells
    }

    fn packed_cells<'a>(
        &'a self,
        start: usize,
        count: usize,
        _: &Notation,
        _: &'a mut Vec<u8>,
    ) -> PackedCells<'a> {
        let bytes = &self.bytes[start * self.cells..][..count * self.cells];
        PackedCells { bytes, coding: self.coding }
    }

    fn read(&self, index: usize, notation: &Notation) -> Result<Vec<u8>, Fault> {
        let board = &self.bytes[index * self.cells..][..self.cells];
        match (self.faults.get(&index), self.coding) {
            (Some(fault), _) => Err(fault.clone()),
            (None, Coding::Text) => parse::read(&board, notation),
            (None, _) => Ok(board.to_vec()),
        }
    }
}
