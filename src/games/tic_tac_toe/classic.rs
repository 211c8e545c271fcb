//! The tuned path for 3x3 boards where X moves first.
//!
//! A 3x3 position is reachable exactly when X has as many marks as O or one more, and any player
//! who has a line moved last. There is no need to check that a player's lines share a cell: two
//! disjoint lines take six marks, and a player has at most five.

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

/// Returns whether one board in the default notation is reachable, or `None` if it has a byte that
/// is not recognised.
#[inline]
pub fn check(board: &[u8; CELLS]) -> Option<bool> {
    /// Maps each character to the lowest bit of one of three 16-bit fields: for X, for O and for
    /// invalid characters. An empty cell maps to 0.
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

/// Like [`check`], but `symbols` gives the bytes for X, for O and for an empty cell. In text,
/// letters match in either case.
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

/// Given a reachable position, returns who moved last, whether that move completed a line, and
/// whether it filled the board.
#[inline]
pub fn after_the_last_move(cells: &[u8; CELLS]) -> (Mark, bool, bool) {
    /// Maps an X or an O to the lowest bit of that mark's 16-bit field, and an empty cell to 0.
    const PLACES: [usize; 4] = [0, 1, 1 << 16, 0];
    let sets = cells.iter().rfold(0, |sets, &cell| 2 * sets + PLACES[usize::from(cell & (X | O))]);
    let (xs, os) = (SUMMARIES[sets % SETS], SUMMARIES[(sets >> 16) % SETS]);
    let last_player = if xs.count > os.count { Mark::X } else { Mark::O };
    (last_player, xs.has_line | os.has_line, usize::from(xs.count + os.count) == CELLS)
}

/// The number of possible sets of cells, where a set is a 9-bit mask.
const SETS: usize = 1 << CELLS;

/// What the rules need to know about the set of cells that one player has marked.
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

/// Writes a verdict for each board that the tuned path can decide. It checks 32 boards at a time if
/// the CPU has vector instructions.
pub fn check_tuned(boards: PackedCells, stated: Option<Symbols>, verdicts: &mut [u8]) {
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

/// Builds the byte classes: one for X, one for O, and one or two for an empty cell.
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

/// Checks the boards in complete blocks of 32, and returns how many boards that covers.
#[inline(always)]
fn check_blocks<V: Vector>(
    simd: V,
    boards: &[u8],
    classes: &Classes,
    verdicts: &mut [u8],
) -> usize {
    // A 16-byte load of a block's last board reads beyond the block, so a block at the end of the
    // input is copied to a padded buffer.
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

/// Returns the verdicts for 32 boards, one in each lane.
#[inline(always)]
fn check_block<V: Vector>(simd: V, block: &[u8], classes: &Classes) -> Bytes<V> {
    /// Maps the bit of each class to a cell value. A byte that is in no class has index 0, and so
    /// maps to `STRAY`.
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
