//! The tuned path for 3x3 boards where X moves first.
//!
//! On this board the counts decide: X leads by one mark or none, and a player with a line moved
//! last. Two lines of one player cannot lie apart, since that takes six marks.

use fearless_simd::prelude::*;

use super::{Mark, TicTacToe};
use crate::board::cells::{Coding, EMPTY, PackedCells};
use crate::board::symbols::Symbols;
use crate::check::UNSURE;
use crate::simd::{Bytes, Classes, LANES, Vector, dispatch, look_up, transpose};

pub const CELLS: usize = 9;

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

const X: u8 = Mark::X as u8;
const O: u8 = Mark::O as u8;
const STRAY: u8 = 4;

/// Judges one board that is written as usual, or declines.
#[inline]
pub fn check(board: &[u8; CELLS]) -> Option<bool> {
    /// For each character, a bit in one of three sets of places, which have 16 bits each.
    static PLACES: [u64; 256] = {
        let (mut table, mut byte) = ([0; 256], 0);
        while byte < 256 {
            table[byte] = match TicTacToe::CLASSIC.notation().character(byte as u8) {
                Some(X) => 1,
                Some(O) => 1 << 16,
                Some(_) => 0,
                None => 1 << 32,
            };
            byte += 1;
        }
        table
    };
    let sets = board.iter().rfold(0, |sets, &byte| 2 * sets + PLACES[usize::from(byte)]);
    let [xs, os, strays] = [0, 16, 32].map(|shift| (sets >> shift) as usize % SETS);
    (strays == 0).then_some(is_reachable(xs, os))
}

/// The same for a board that has these bytes for X, for O and for an empty cell. Letters match in
/// either case.
#[inline]
pub fn check_spelled(
    board: &[u8; CELLS],
    symbols: [Option<u8>; 3],
    coding: Coding,
) -> Option<bool> {
    let fold = |byte: u8| if coding == Coding::Text { byte.to_ascii_lowercase() } else { byte };
    let (board, symbols) = (board.map(fold), symbols.map(|symbol| symbol.map(fold)));
    let places =
        |symbol| board.iter().rfold(0, |set, &byte| 2 * set + usize::from(Some(byte) == symbol));
    let [xs, os, empties] = symbols.map(places);
    (xs | os | empties == SETS - 1).then_some(is_reachable(xs, os))
}

#[inline]
fn is_reachable(xs: usize, os: usize) -> bool {
    let (xs, os) = (SUMMARIES[xs], SUMMARIES[os]);
    let lead = xs.count.wrapping_sub(os.count);
    ((lead == 0) & !xs.has_line) | ((lead == 1) & !os.has_line)
}

/// For the cells of a reachable position: who moved last, whether that completed a line, and whether
/// it filled the board.
#[inline]
pub fn after_the_last_move(cells: &[u8; CELLS]) -> (Mark, bool, bool) {
    /// For an empty cell, an X and an O, a bit in one of two sets of places, which have 16 bits each.
    const PLACES: [usize; 4] = [0, 1, 1 << 16, 0];
    let sets = cells.iter().rfold(0, |sets, &cell| 2 * sets + PLACES[usize::from(cell & (X | O))]);
    let (xs, os) = (SUMMARIES[sets % SETS], SUMMARIES[(sets >> 16) % SETS]);
    let last_player = if xs.count > os.count { Mark::X } else { Mark::O };
    (last_player, xs.has_line | os.has_line, usize::from(xs.count + os.count) == CELLS)
}

/// How many sets of places there are.
const SETS: usize = 1 << CELLS;

/// What matters about the places that one player has marked.
#[derive(Clone, Copy)]
struct Summary {
    count: u8,
    has_line: bool,
}

static SUMMARIES: [Summary; SETS] = {
    let (mut summaries, mut set) = ([Summary { count: 0, has_line: false }; SETS], 0);
    while set < SETS {
        summaries[set].count = set.count_ones() as u8;
        let mut lines: &[[usize; 3]] = &LINES;
        while let [[a, b, c], rest @ ..] = lines {
            summaries[set].has_line |= (set >> *a) & (set >> *b) & (set >> *c) & 1 == 1;
            lines = rest;
        }
        set += 1;
    }
    summaries
};

/// Judges each board that it can, 32 at a time where there are vector instructions.
pub fn check_fast(boards: PackedCells, stated: Option<Symbols>, verdicts: &mut [u8]) {
    let symbols = match (stated, boards.coding) {
        (Some(symbols), coding) => Some(symbols.bytes(coding)),
        (None, Coding::Cells) => Some(Symbols::CELLS.map(Some)),
        (None, Coding::Text) => None,
        (None, _) => return,
    };
    let classes = classes(symbols, boards.coding);
    let done = dispatch!(simd => check_blocks(simd, boards.bytes, &classes, verdicts), _ => 0);
    for (board, verdict) in boards.bytes.as_chunks().0.iter().zip(verdicts).skip(done) {
        let judged = symbols
            .map_or_else(|| check(board), |symbols| check_spelled(board, symbols, boards.coding));
        *verdict = judged.map_or(UNSURE, u8::from);
    }
}

/// The bytes for X, those for O, and one or two classes of those for an empty cell.
fn classes(symbols: Option<[Option<u8>; 3]>, coding: Coding) -> Classes {
    let Some(symbols) = symbols else {
        return const { Classes::new(&[b"Xx", b"Oo", b" .-", b"_"]) };
    };
    let cases = |byte: u8| match coding {
        Coding::Text => [byte.to_ascii_lowercase(), byte.to_ascii_uppercase()],
        _ => [byte; 2],
    };
    let spellings = symbols.map(|symbol| symbol.map(cases));
    Classes::new(&spellings.each_ref().map(|cases| cases.as_slice().as_flattened()))
}

/// Judges the boards that fill whole blocks, and says how many those are.
#[inline(always)]
fn check_blocks<V: Vector>(
    simd: V,
    boards: &[u8],
    classes: &Classes,
    verdicts: &mut [u8],
) -> usize {
    // Loading 16 bytes of a block's last board runs past it, so the last block is copied.
    let mut padded = [0; (LANES + 1) * CELLS];
    for (block, verdicts) in verdicts.as_chunks_mut().0.iter_mut().enumerate() {
        let mut bytes = &boards[block * LANES * CELLS..];
        if bytes.len() < padded.len() {
            padded[..bytes.len()].copy_from_slice(bytes);
            bytes = &padded;
        }
        check_block(simd, bytes, classes).store_array(verdicts);
    }
    verdicts.len() / LANES * LANES
}

/// Judges 32 boards, one in each lane.
#[inline(always)]
fn check_block<V: Vector>(simd: V, block: &[u8], classes: &Classes) -> Bytes<V> {
    /// The cell for the bit of each class. A byte in no class has no bit.
    const CELL_OF_CLASS: [u8; 16] = [STRAY, X, O, 0, EMPTY, 0, 0, 0, EMPTY, 0, 0, 0, 0, 0, 0, 0];
    let zero = Bytes::splat(simd, 0);
    let (mut flags, mut lined, mut lead) = (zero, zero, zero);
    let mut cells = transpose(simd, block, CELLS);
    for cell in &mut cells[..CELLS] {
        *cell = look_up(&CELL_OF_CLASS, classes.of(*cell));
        flags |= *cell;
        lead += look_up(&[0, 1, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0], *cell & (X | O));
    }
    for [a, b, c] in LINES {
        lined |= cells[a] & cells[b] & cells[c];
    }
    let broken = (lead & !1) | (lined & (lead + 1));
    let verdicts = broken.simd_eq(0).select(zero + 1, zero);
    (flags & STRAY).simd_eq(STRAY).select(zero + UNSURE, verdicts)
}
