//! The tuned path for an ordinary FEN. Ranks are too irregular for branch prediction, so the code
//! never branches on a character. Instead, each rank is loaded into eight lanes of a vector and
//! expanded to its eight squares there.

use fearless_simd::{Bytes as _, mask8x64, prelude::*, u8x64, u64x4};

use crate::simd::{Bytes, Vector, dispatch, look_up, pick};

/// The bit for each square of a rank, or 0 for its first square. The table covers two ranks.
const SQUARE_BITS: [u8; 16] = [0, 2, 4, 8, 16, 32, 64, 128, 0, 2, 4, 8, 16, 32, 64, 128];
/// For each lane of two ranks, the last lane of its rank.
const LAST_OF_RANK: [u8; 16] = [7, 7, 7, 7, 7, 7, 7, 7, 15, 15, 15, 15, 15, 15, 15, 15];

/// Expands a FEN into one character for each square, or returns `None` unless its ranks are clearly
/// well formed. The piece letters are copied without being validated.
///
/// It declines a FEN of over 128 bytes, or with over 63 before its first space.
#[inline]
pub fn expand_into(fen: &[u8], squares: &mut [u8; 64]) -> Option<()> {
    dispatch!(simd => expand_vector(simd, fen, squares), _ => None)
}

/// Expands a FEN as [`expand_into`] does, but returns the 64 characters in a new array.
#[inline]
pub fn expand(fen: &[u8]) -> Option<[u8; 64]> {
    let mut squares = [0; 64];
    expand_into(fen, &mut squares).map(|()| squares)
}

#[inline(always)]
fn expand_vector<V: Vector>(simd: V, text: &[u8], squares: &mut [u8; 64]) -> Option<()> {
    let mut fen = [b' '; 128];
    fen.get_mut(..text.len())?.copy_from_slice(text);
    // As signed bytes, non-ASCII bytes are negative, so they are treated like control codes.
    let start = u8x64::from_slice(simd, &fen[..64]).cast_signed();
    let rest = u8x64::from_slice(simd, &fen[64..]).cast_signed();
    let length = start.simd_lt(b'/' as i8).to_bitmask().trailing_zeros() % 64;
    let in_placement = |mask: mask8x64<V>| mask.to_bitmask() & !(u64::MAX << length);
    let gaps = in_placement(start.simd_le(b'8' as i8) & start.simd_ge(b'1' as i8));
    let slashes = start.simd_eq(b'/' as i8);
    let (mut ranks, mut starts) = ([0; 8], slashes.to_bitmask() << 1 | 1);
    for rank in &mut ranks {
        *rank = u64::from_le_bytes(*fen[starts.trailing_zeros() as usize..].first_chunk()?);
        starts &= starts.wrapping_sub(1);
    }
    let (upper, upper_ends) = spread(u64x4::from_slice(simd, &ranks[..4]).bitcast());
    let (lower, lower_ends) = spread(u64x4::from_slice(simd, &ranks[4..]).bitcast());
    let ends = upper_ends.combine(lower_ends);
    // Each rank must have a character that ends at its last square, and none after that one.
    let is_sound = (ends.simd_eq(8).to_bitmask().count_ones() == 8)
        & (ends.simd_le(8).to_bitmask().count_ones() + 7 == length)
        & (in_placement(slashes).count_ones() == 7)
        // Six slashes beyond the FEN's own seven could belong to a second FEN.
        & (slashes.to_bitmask().count_ones() + rest.simd_eq(b'/' as i8).to_bitmask().count_ones() < 13)
        & (gaps & gaps << 1 == 0)
        & (fen[length as usize] == b' ')
        & start.min(rest).simd_ge(b' ' as i8).all_true();
    is_sound.then(|| *squares = upper.combine(lower).to_array())
}

/// Expands four ranks, given the first eight bytes from the start of each. Returns their squares,
/// and for each byte the number of squares that its rank has covered by the end of that byte. The
/// comments below trace the first rank of `2p4R/8/8`.
#[inline(always)]
fn spread<V: Vector>(ranks: Bytes<V>) -> (Bytes<V>, Bytes<V>) {
    let (is_gap, one) = ((ranks - b'1').simd_lt(8), Bytes::splat(ranks.simd, 1));
    // The rank's characters end after 2, 3, 7 and 8 squares. A slash or a space counts as 9
    // squares, which puts it and all later bytes beyond the end of the rank.
    let others = ranks.simd_le(b'/').select(one + 8, one);
    let ends = running_totals(is_gap.select(ranks - b'0', others));
    // Counting from 0, the characters after the first therefore start at squares 2, 3 and 7.
    let starts = pick(running_totals(look_up(&SQUARE_BITS, ends.min(8))), LAST_OF_RANK);
    // The eight squares therefore come from characters 0, 0, 1, 2, 2, 2, 2 and 3.
    let lanes = Bytes::from_fn(ranks.simd, |lane| lane as u8 % 16);
    let sources = running_totals((starts & look_up(&SQUARE_BITS, lanes)).min(1)) + (lanes & 8);
    let characters = is_gap.select(Bytes::splat(ranks.simd, b'.'), ranks);
    (characters.swizzle_dyn_within_blocks(sources), ends)
}

/// Computes prefix sums within each rank: adds to each lane all the earlier lanes of its rank.
#[inline(always)]
fn running_totals<V: Vector>(mut lanes: Bytes<V>) -> Bytes<V> {
    for bits in [8, 16, 32] {
        lanes += (lanes.bitcast::<u64x4<V>>() << bits).bitcast::<Bytes<V>>();
    }
    lanes
}
