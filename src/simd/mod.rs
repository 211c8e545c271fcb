//! The run-time choice of vector instructions, and the steps that the kernels share.
//!
//! Kernels are written once, on 32 bytes at a time: one AVX2 register, or two NEON ones. They must
//! be `#[inline(always)]` and entered through `Vector::vectorize`.

#[cfg_attr(any(target_arch = "x86", target_arch = "x86_64"), path = "x86.rs")]
#[cfg_attr(not(any(target_arch = "x86", target_arch = "x86_64")), path = "portable.rs")]
mod arch;

use std::sync::LazyLock;

pub use arch::Vector;
use fearless_simd::{prelude::*, u8x16, u8x32};

pub type Bytes = u8x32<Vector>;

/// How many boards a transposed kernel checks at once.
pub const LANES: usize = 32;

/// The environment variable that caps the vector path.
pub const CAP: &str = "BOARDCHECK_SIMD";

/// Proof that the CPU has the vector instructions, unless it lacks them or [`CAP`] forbids them.
#[inline]
pub fn vector() -> Option<Vector> {
    static VECTOR: LazyLock<Option<Vector>> = LazyLock::new(|| {
        let scalar = std::env::var(CAP).is_ok_and(|cap| cap.trim().eq_ignore_ascii_case("scalar"));
        arch::detect().filter(|_| !scalar)
    });
    *VECTOR
}

/// The name of the path in use.
pub fn name() -> &'static str {
    if vector().is_some() { arch::NAME } else { "scalar" }
}

/// Runs plain code, compiled with the vector instructions where the CPU has them.
#[inline(always)]
pub fn widened<R>(work: impl FnOnce() -> R) -> R {
    match vector() {
        Some(simd) => simd.vectorize(work),
        None => work(),
    }
}

/// Looks up each lane, which must be below 16, in `table`.
#[inline(always)]
pub fn look_up(table: &[u8; 16], lanes: Bytes) -> Bytes {
    Bytes::block_splat(u8x16::load_array_ref(lanes.simd, table)).swizzle_dyn_within_blocks(lanes)
}

/// Rearranges each half of `bytes`, taking its lanes in this order.
#[inline(always)]
pub fn pick(bytes: Bytes, order: [u8; 16]) -> Bytes {
    bytes.swizzle_dyn_within_blocks(Bytes::block_splat(u8x16::load_array(bytes.simd, order)))
}

/// Up to eight sets of bytes, told apart by one look-up for each nibble.
pub struct Classes {
    low: [u8; 16],
    high: [u8; 16],
}

impl Classes {
    /// Each class must hold every pairing of its low nibbles with its high ones.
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

    /// The bit of each byte's class, or 0.
    #[inline(always)]
    pub fn of(&self, bytes: Bytes) -> Bytes {
        look_up(&self.low, bytes & 15) & look_up(&self.high, bytes >> 4)
    }
}

/// Turns 16 bytes of each of 32 boards, `stride` apart, into 16 vectors with a board in each lane.
#[inline(always)]
pub fn transpose(simd: Vector, bytes: &[u8], stride: usize) -> [Bytes; 16] {
    let bytes = &bytes[..(LANES - 1) * stride + 16];
    let mut rows = [Bytes::splat(simd, 0); 16];
    for (board, row) in rows.iter_mut().enumerate() {
        let low = u8x16::from_slice(simd, &bytes[board * stride..][..16]);
        let high = u8x16::from_slice(simd, &bytes[(board + 16) * stride..][..16]);
        *row = low.combine(high);
    }
    // Four perfect shuffles of a 16x16 matrix swap the four bits of row and of column.
    shuffle(shuffle(shuffle(shuffle(rows))))
}

#[inline(always)]
fn shuffle(rows: [Bytes; 16]) -> [Bytes; 16] {
    let mut shuffled = rows;
    for (row, pair) in shuffled.as_chunks_mut().0.iter_mut().enumerate() {
        *pair = arch::interleave(rows[row].simd, rows[row], rows[row + 8]);
    }
    shuffled
}

/// Asks for the `len` bytes a page past the start of `bytes`, which are likely to be wanted soon.
/// The CPU's own prefetcher stops at each page, and is misled by a transposed order of reading.
#[inline(always)]
pub fn read_ahead(simd: Vector, bytes: &[u8], len: usize) {
    for line in (0..len).step_by(64) {
        arch::prefetch(simd, bytes.as_ptr().wrapping_add(4096 + line));
    }
}
