//! The tuned path for an ordinary FEN. Ranks are too irregular to predict, so nothing branches on
//! a character: each rank takes eight lanes of a vector, and is spread out there.

use fearless_simd::{Bytes as _, mask8x64, prelude::*, u8x64, u64x4};

use crate::simd::{Bytes, Vector, dispatch, look_up, pick};

/// The bit of each square but the first, for two ranks.
const SQUARE_BITS: [u8; 16] = [0, 2, 4, 8, 16, 32, 64, 128, 0, 2, 4, 8, 16, 32, 64, 128];
/// For each lane of two ranks, the last lane of its rank.
const LAST_OF_RANK: [u8; 16] = [7, 7, 7, 7, 7, 7, 7, 7, 15, 15, 15, 15, 15, 15, 15, 15];

/// Writes the 64 characters of a FEN that is plainly right. Pieces are copied unread.
///
/// It declines a FEN of over 128 bytes, or with over 63 before its first space.
#[inline]
pub fn expand_into(fen: &[u8], squares: &mut [u8; 64]) -> Option<()> {
    dispatch!(simd => expand_vector(simd, fen, squares), _ => None)
}

/// The same, for a caller that has no place for the characters yet.
#[inline]
pub fn expand(fen: &[u8]) -> Option<[u8; 64]> {
    let mut squares = [0; 64];
    expand_into(fen, &mut squares).map(|()| squares)
}

#[inline(always)]
fn expand_vector<V: Vector>(simd: V, text: &[u8], squares: &mut [u8; 64]) -> Option<()> {
    let mut fen = [b' '; 128];
    fen.get_mut(..text.len())?.copy_from_slice(text);
    // As signed bytes, all that is not ASCII counts among the control codes.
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
        // Six more would be room for a second FEN.
        & (slashes.to_bitmask().count_ones() + rest.simd_eq(b'/' as i8).to_bitmask().count_ones() < 13)
        & (gaps & gaps << 1 == 0)
        & (fen[length as usize] == b' ')
        & start.min(rest).simd_ge(b' ' as i8).all_true();
    is_sound.then(|| *squares = upper.combine(lower).to_array())
}

/// The squares of four ranks, given the eight bytes from the start of each, and the square at which
/// each byte ends. The comments follow `2p4R/8/8`.
#[inline(always)]
fn spread<V: Vector>(ranks: Bytes<V>) -> (Bytes<V>, Bytes<V>) {
    let (is_gap, one) = ((ranks - b'1').simd_lt(8), Bytes::splat(ranks.simd, 1));
    // Its characters end at 2, 3, 7 and 8. A slash or a space puts all the rest beyond the rank.
    let others = ranks.simd_le(b'/').select(one + 8, one);
    let ends = running_totals(is_gap.select(ranks - b'0', others));
    // So new characters start at squares 2, 3 and 7.
    let starts = pick(running_totals(look_up(&SQUARE_BITS, ends.min(8))), LAST_OF_RANK);
    // And the squares come from characters 0, 0, 1, 2, 2, 2, 2 and 3.
    let lanes = Bytes::from_fn(ranks.simd, |lane| lane as u8 % 16);
    let sources = running_totals((starts & look_up(&SQUARE_BITS, lanes)).min(1)) + (lanes & 8);
    let characters = is_gap.select(Bytes::splat(ranks.simd, b'.'), ranks);
    (characters.swizzle_dyn_within_blocks(sources), ends)
}

/// Adds to each lane those before it in its rank.
#[inline(always)]
fn running_totals<V: Vector>(mut lanes: Bytes<V>) -> Bytes<V> {
    for bits in [8, 16, 32] {
        lanes += (lanes.bitcast::<u64x4<V>>() << bits).bitcast::<Bytes<V>>();
    }
    lanes
}
