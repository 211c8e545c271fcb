//! The tuned batch check for every size, and any list of regions.
//!
//! 32 boards are transposed, so that each vector holds one cell of every board, with one board in
//! each lane. A region of any shape can then be checked by visiting its cells one by one. A cell's
//! symbol is one bit in a bitmask of `N` bytes, and each of those bytes is in a separate vector.

use fearless_simd::prelude::*;

use crate::board::cells::{Coding, PackedCells};
use crate::board::shape::MAX_SIDE;
use crate::check::UNSURE;
use crate::games::sudoku::Sudoku;
use crate::games::sudoku::classic::{BITS, strays};
use crate::games::sudoku::regions::Region;
use crate::simd::{Bytes, LANES, Vector, dispatch, look_up, read_ahead, transpose, where_zero};

/// The number of cells that one transposition reads from each board. Every board has at least this
/// many.
const TILE: usize = 16;

/// Whether this kernel supports the sudoku. It needs the usual symbols, because it computes their
/// values from their character codes.
pub fn supports(sudoku: &Sudoku) -> bool {
    sudoku.notation().numbered
}

/// Checks the boards in complete blocks of 32, and does nothing if the CPU has no vector
/// instructions. With `FULL`, a board passes only if it also has no empty cell.
pub fn check_tuned<const FULL: bool>(
    sudoku: &Sudoku,
    boards: PackedCells,
    givens: Option<PackedCells>,
    verdicts: &mut [u8],
) {
    let blocks = Blocks::<FULL> { regions: sudoku.regions().list(), boards, givens };
    dispatch!(
        simd => match sudoku.side() {
            // A constant side lets the compiler unroll the loops, which helps the smallest boards
            // most.
            4 => blocks.check::<1, 16, _>(simd, 4, verdicts),
            6 => blocks.check::<1, 64, _>(simd, 6, verdicts),
            side @ ..=8 => blocks.check::<1, 64, _>(simd, side, verdicts),
            side @ ..=16 => blocks.check::<2, 256, _>(simd, side, verdicts),
            side => blocks.check::<4, { MAX_SIDE * MAX_SIDE }, _>(simd, side, verdicts),
        },
        _ => (),
    );
}

/// A set of symbols for each of 32 boards.
type SymbolSets<V, const N: usize> = [Bytes<V>; N];

struct Blocks<'a, const FULL: bool> {
    regions: &'a [Region],
    boards: PackedCells<'a>,
    givens: Option<PackedCells<'a>>,
}

impl<const FULL: bool> Blocks<'_, FULL> {
    /// Checks each complete block of boards. `ROOM` is the size of the working buffer, and must be
    /// at least the number of cells.
    #[inline(always)]
    fn check<const N: usize, const ROOM: usize, V: Vector>(
        &self,
        simd: V,
        side: usize,
        verdicts: &mut [u8],
    ) {
        let (size, zero) = (side * side, Bytes::splat(simd, 0));
        let symbols = &mut [[zero; N]; ROOM][..size];
        for (block, verdicts) in verdicts.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let (mut reader, mut broken) =
                (BlockReader { side: side as u8, block, stray: zero }, zero);
            for tile in 0..size.div_ceil(TILE) {
                // The last tile overlaps the one before it.
                let start = (tile * TILE).min(size - TILE);
                let cells = reader.tile(self.boards, start);
                for (&cell, symbol) in cells.iter().zip(&mut symbols[start..][..TILE]) {
                    for (passed, byte) in (0..).step_by(8).zip(symbol) {
                        // Index 9 gives 0, but the result for 16 or more depends on the CPU, so
                        // larger indices are clamped to 9.
                        let place = cell.saturating_sub(passed);
                        *byte = look_up(&BITS, if N == 1 { place } else { place.min(9) });
                    }
                    if FULL {
                        broken |= where_zero(cell);
                    }
                }
                if let Some(givens) = self.givens {
                    for (&given, &cell) in reader.tile(givens, start).iter().zip(&cells) {
                        broken |= (given ^ cell) & !where_zero(given);
                    }
                }
            }
            let judged = where_zero(broken | self.repeats(symbols, side)) & 1;
            reader.stray.simd_eq(0).select(judged, zero + UNSURE).store_array(verdicts);
        }
    }

    /// Returns a non-zero lane for each board that repeats a symbol in some region.
    #[inline(always)]
    fn repeats<const N: usize, V: Vector>(
        &self,
        symbols: &[SymbolSets<V, N>],
        side: usize,
    ) -> Bytes<V> {
        let zero = Bytes::splat(symbols[0][0].simd, 0);
        let (mut repeated, (boxes, others)) = ([zero; 3], self.regions[2 * side..].split_at(side));
        // Each step within a region depends on the previous one, so a row, a column and a box are
        // interleaved to let the CPU work on all three in parallel.
        for (nth, region) in boxes.iter().enumerate() {
            let mut seen = [[zero; N]; 3];
            for (at, &in_box) in region.cells[..side].iter().enumerate() {
                add(&mut seen[0], &mut repeated[0], &symbols[nth * side + at]);
                add(&mut seen[1], &mut repeated[1], &symbols[at * side + nth]);
                add(&mut seen[2], &mut repeated[2], &symbols[in_box]);
            }
        }
        for region in others {
            let mut seen = [zero; N];
            for &cell in &region.cells {
                add(&mut seen, &mut repeated[0], &symbols[cell]);
            }
        }
        repeated[0] | repeated[1] | repeated[2]
    }
}

/// Adds a cell's symbol to those `seen` in its region, and sets a bit in `repeated` if the symbol
/// was already there.
#[inline(always)]
fn add<const N: usize, V: Vector>(
    seen: &mut SymbolSets<V, N>,
    repeated: &mut Bytes<V>,
    symbol: &SymbolSets<V, N>,
) {
    for byte in 0..N {
        *repeated |= seen[byte] & symbol[byte];
        seen[byte] |= symbol[byte];
    }
}

/// Reads one block of 32 boards, or of their givens.
struct BlockReader<V: Vector> {
    side: u8,
    block: usize,
    /// Has a non-zero lane for each board in which an unrecognised byte has been found.
    stray: Bytes<V>,
}

impl<V: Vector> BlockReader<V> {
    /// Decodes [`TILE`] cells of each board, beginning at cell `start`, into one vector per cell.
    #[inline(always)]
    fn tile(&mut self, boards: PackedCells, start: usize) -> [Bytes<V>; TILE] {
        // The low nibbles of '.' and '_' are 14 and 15.
        const DIGITS: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0];
        let (zero, size) = (Bytes::splat(self.stray.simd, 0), usize::from(self.side).pow(2));
        let bytes = &boards.bytes[self.block * LANES * size..];
        read_ahead(bytes, (size + start) * LANES, TILE * LANES);
        let mut cells = transpose(zero.simd, &bytes[start..], size);
        if boards.coding == Coding::Text {
            for cell in &mut cells {
                let (mut stray, mut value) =
                    (strays(*cell, Coding::Text), look_up(&DIGITS, *cell & 15));
                if self.side > 9 {
                    let letter = (*cell | 0x20) - b'a';
                    let is_letter = letter.simd_lt(26);
                    // On boards larger than 9x9, '0' may be meant as a symbol. Decline the board,
                    // and leave that question to the parser.
                    stray = is_letter.select(zero, stray | where_zero(*cell ^ b'0'));
                    value = is_letter.select(letter + 10, value);
                }
                self.stray |= stray;
                *cell = value;
            }
        }
        let mut greatest = zero;
        for &cell in &cells {
            greatest = greatest.max(cell);
        }
        self.stray |= greatest.saturating_sub(self.side);
        cells
    }
}
