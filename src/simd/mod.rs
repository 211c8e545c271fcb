//! Run-time selection of vector instructions, and the operations that the kernels share.
//!
//! Each kernel is written once for all CPUs, mostly on 32-byte vectors: one x86 register, or two
//! NEON registers. A kernel must be `#[inline(always)]`, and must be called through
//! `dispatch!(simd => with_vectors(simd), _ => without())`.

#[cfg_attr(any(target_arch = "x86", target_arch = "x86_64"), path = "x86.rs")]
#[cfg_attr(not(any(target_arch = "x86", target_arch = "x86_64")), path = "portable.rs")]
mod arch;

use std::sync::LazyLock;

pub use arch::Path;
pub(crate) use arch::dispatch;
use fearless_simd::{prelude::*, u8x16, u8x32};

pub type Bytes<V> = u8x32<V>;

/// A token that proves that the CPU supports a set of vector instructions. The trait also provides
/// the operations that have no fast portable implementation.
pub trait Vector: Simd {
    const NAME: &str;

    /// Interleaves the bytes of two vectors, treating each 16-byte half separately.
    fn interleave_halves(a: Bytes<Self>, b: Bytes<Self>) -> [Bytes<Self>; 2];

    /// Rotates the first three quarters of a vector by one position and by two, leaving the last
    /// quarter in place: `[a, b, c, d]` gives `[b, c, a, d]` and `[c, a, b, d]`.
    fn rotate_three_quarters(bytes: Bytes<Self>) -> [Bytes<Self>; 2];
}

macro_rules! enter {
    ($simd:ident, $work:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use enter;

/// How many boards a transposed kernel checks at once.
pub const LANES: usize = 32;

/// The environment variable that limits which vector instructions may be used.
const CAP: &str = "BOARDCHECK_SIMD";

/// Returns the best vector path that the CPU supports and `BOARDCHECK_SIMD` allows.
#[inline]
pub fn path() -> Path {
    static PATH: LazyLock<Path> = LazyLock::new(|| match cap().as_str() {
        "scalar" => Path::Scalar,
        cap => arch::detect(cap),
    });
    *PATH
}

pub fn cap() -> String {
    std::env::var(CAP).unwrap_or_default().trim().to_ascii_lowercase()
}

/// The name of the path in use.
pub fn name() -> &'static str {
    fn of<V: Vector>(_: V) -> &'static str {
        V::NAME
    }
    dispatch!(simd => of(simd), _ => "scalar")
}

/// Runs scalar code with vector instructions enabled if the CPU has them, so that the compiler can
/// auto-vectorise it.
#[inline(always)]
pub fn widened<R>(work: impl FnOnce() -> R) -> R {
    dispatch!(_simd => work(), _ => work())
}

/// Uses each lane as an index into `table`. The result for an index of 16 or more depends on the
/// CPU.
#[inline(always)]
pub fn look_up<V: Vector>(table: &[u8; 16], lanes: Bytes<V>) -> Bytes<V> {
    Bytes::block_splat(u8x16::load_array_ref(lanes.simd, table)).swizzle_dyn_within_blocks(lanes)
}

/// Shuffles each 16-byte half of `bytes`: lane `i` of the result is lane `order[i]` of that half.
#[inline(always)]
pub fn pick<V: Vector>(bytes: Bytes<V>, order: [u8; 16]) -> Bytes<V> {
    bytes.swizzle_dyn_within_blocks(Bytes::block_splat(u8x16::load_array(bytes.simd, order)))
}

/// Returns a mask with all bits set in each lane that is zero, and no bits set in the other lanes.
#[inline(always)]
pub fn where_zero<V: Vector, T: SimdInt<V>>(lanes: T) -> T {
    let zero = T::splat(lanes.token(), Default::default());
    lanes.simd_eq(zero).select(!zero, zero)
}

/// Classifies bytes into up to eight classes, using one table look-up for each nibble.
pub struct Classes {
    low: [u8; 16],
    high: [u8; 16],
}

impl Classes {
    /// Each class must contain every combination of its low nibbles with its high nibbles. For
    /// example, a class that contains 0x42 and 0x6B must also contain 0x4B and 0x62.
    pub const fn new(classes: &[&[u8]]) -> Self {
        let (mut low, mut high, mut class) = ([0; 16], [0; 16], 0);
        while class < classes.len() {
            let mut bytes = classes[class];
            while let [byte, rest @ ..] = bytes {
                low[*byte as usize & 15] |= 1 << class;
                high[*byte as usize >> 4] |= 1 << class;
                bytes = rest;
            }
            class += 1;
        }
        Self { low, high }
    }

    /// Returns `1 << class` for each byte, or 0 for a byte that is in no class.
    #[inline(always)]
    pub fn of<V: Vector>(&self, bytes: Bytes<V>) -> Bytes<V> {
        look_up(&self.low, bytes & 15) & look_up(&self.high, bytes >> 4)
    }
}

/// Transposes 16 bytes from each of 32 boards, which start `stride` bytes apart. Vector `i` of the
/// result holds byte `i` of every board, with one board in each lane.
#[inline(always)]
pub fn transpose<V: Vector>(simd: V, bytes: &[u8], stride: usize) -> [Bytes<V>; 16] {
    let bytes = &bytes[..(LANES - 1) * stride + 16];
    let mut rows = [Bytes::splat(simd, 0); 16];
    for (board, row) in rows.iter_mut().enumerate() {
        let low = u8x16::from_slice(simd, &bytes[board * stride..][..16]);
        let high = u8x16::from_slice(simd, &bytes[(board + 16) * stride..][..16]);
        *row = low.combine(high);
    }
    // Four perfect shuffles transpose a 16x16 matrix, because they swap the four bits of the row
    // index with the four bits of the column index.
    shuffle(shuffle(shuffle(shuffle(rows))))
}

#[inline(always)]
fn shuffle<V: Vector>(rows: [Bytes<V>; 16]) -> [Bytes<V>; 16] {
    let mut shuffled = rows;
    for (row, pair) in shuffled.as_chunks_mut().0.iter_mut().enumerate() {
        *pair = V::interleave_halves(rows[row], rows[row + 8]);
    }
    shuffled
}

/// Prefetches the `len` bytes that are one memory page after `start`, as they are likely to be
/// needed soon. The CPU's own prefetcher stops at page boundaries, and is confused by the order in
/// which a transposition reads memory.
#[inline(always)]
pub fn read_ahead(bytes: &[u8], start: usize, len: usize) {
    for line in (0..len).step_by(64) {
        prefetch_index::prefetch_index(bytes, start + 4096 + line);
    }
}
