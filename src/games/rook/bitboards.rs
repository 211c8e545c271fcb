//! The tuned path for rook captures. It represents a position as bitboards: 64-bit masks with one
//! bit for each square.

use fearless_simd::{Bytes as _, prelude::*, u8x64, u64x8};

use super::{NOTATION, Rooks};
use crate::board::cells::{Coding, PackedCells};
use crate::check::UNSURE;
use crate::simd::{Classes, Vector, dispatch, read_ahead};

pub const CELLS: usize = 64;

/// Counts the captures on one board written as text. Returns `None` if a byte is not recognised, or
/// if the board does not have the rook that `rooks` asks for.
#[inline]
pub fn count(board: &[u8; CELLS], rooks: Rooks) -> Option<u8> {
    dispatch!(simd => count_vector(u8x64::load_array_ref(simd, board), rooks), _ => count_scalar(board, rooks))
}

/// Counts the captures like [`count`], on a board whose ranks are stored separately in memory.
///
/// The ranks are loaded directly into a vector. Copying them to a buffer first would make the
/// vector load stall until eight small stores had completed.
#[inline]
pub fn count_in_ranks(ranks: &[&[u8; 8]; 8], rooks: Rooks) -> Option<u8> {
    dispatch!(
        simd => {
            let ranks = u64x8::from_fn(simd, |rank| u64::from_ne_bytes(*ranks[rank]));
            count_vector(ranks.bitcast(), rooks)
        },
        _ => count_scalar(&std::array::from_fn(|at| ranks[at / 8][at % 8]), rooks),
    )
}

/// Writes the number of captures on each board to `verdicts`. A declined board stays [`UNSURE`].
pub fn check_tuned(boards: PackedCells, rooks: Rooks, verdicts: &mut [u8]) {
    if boards.coding != Coding::Text {
        return;
    }
    let boards = boards.bytes.as_chunks().0.iter().zip(verdicts);
    dispatch!(
        simd => for (board, verdict) in boards {
            read_ahead(board, 0, CELLS);
            *verdict = count_vector(u8x64::load_array_ref(simd, board), rooks).unwrap_or(UNSURE);
        },
        _ => for (board, verdict) in boards {
            *verdict = count_scalar(board, rooks).unwrap_or(UNSURE);
        },
    );
}

pub fn count_scalar(board: &[u8; CELLS], rooks: Rooks) -> Option<u8> {
    board.iter().try_for_each(|&byte| NOTATION.character(byte).map(drop))?;
    let squares = |piece| board.iter().rfold(0, |set, &byte| set << 1 | u64::from(byte == piece));
    captures(rooks, squares)
}

#[inline(always)]
fn count_vector<V: Vector>(bytes: u8x64<V>, rooks: Rooks) -> Option<u8> {
    const CLASSES: Classes = Classes::new(&[b"BKNbkn", b"PQRpqr", b"."]);
    let (low, high) = bytes.split();
    if CLASSES.of(low).min(CLASSES.of(high)).simd_eq(0).any_true() {
        return None;
    }
    captures(
        rooks,
        #[inline(always)]
        |piece| bytes.simd_eq(piece).to_bitmask(),
    )
}

/// Counts the captures. `squares` returns the bitboard of the squares that hold a given character.
#[inline(always)]
fn captures(rooks: Rooks, squares: impl Fn(u8) -> u64) -> Option<u8> {
    let (mut rooks, prey) = match rooks {
        Rooks::OnlyWhite => (Some(squares(b'R')).filter(|set| set.is_power_of_two())?, b'p'),
        Rooks::AllWhite => (squares(b'R'), b'p'),
        Rooks::AllBlack => (squares(b'r'), b'P'),
        Rooks::On(square) if squares(b'R') >> square.0 & 1 == 1 => (1 << square.0, b'p'),
        Rooks::On(square) if squares(b'r') >> square.0 & 1 == 1 => (1 << square.0, b'P'),
        Rooks::On(_) => return None,
    };
    let (occupied, mut reached) = (!squares(b'.'), 0);
    while rooks != 0 {
        reached |= nearest(rooks.trailing_zeros(), occupied);
        rooks &= rooks - 1;
    }
    Some((reached & squares(prey)).count_ones() as u8)
}

/// The nearest occupied square in each of the four directions from `square`.
#[inline(always)]
fn nearest(square: u32, occupied: u64) -> u64 {
    let rank = occupied & 0xFF << (square & 56);
    let file = occupied & 0x0101_0101_0101_0101 << (square & 7);
    let (before, after) = ((1 << square) - 1, !1 << square);
    let lowest = |set: u64| set & set.wrapping_neg();
    let highest = |set: u64| set & 1 << (set | 1).ilog2();
    lowest(rank & after) | lowest(file & after) | highest(rank & before) | highest(file & before)
}
