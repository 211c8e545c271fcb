//! The run-time choice of vector instructions, and the steps that the kernels share.
//!
//! Kernels are written once, on 32 bytes at a time: one x86 register, or two NEON ones. They must
//! be `#[inline(always)]`, and entered by `dispatch!(simd => with_vectors(simd), _ => without())`.

#[cfg_attr(any(target_arch = "x86", target_arch = "x86_64"), path = "x86.rs")]
#[cfg_attr(not(any(target_arch = "x86", target_arch = "x86_64")), path = "portable.rs")]
mod arch;

use std::sync::LazyLock;

pub use arch::Path;
pub(crate) use arch::dispatch;
use fearless_simd::{prelude::*, u8x16, u8x32};

pub type Bytes<V> = u8x32<V>;

/// Proof that the CPU has a set of vector instructions, with the steps that have no quick
/// portable form.
pub trait Vector: Simd {
    const NAME: &str;

    /// Zips two vectors within each of their halves.
    fn interleave_halves(a: Bytes<Self>, b: Bytes<Self>) -> [Bytes<Self>; 2];

    /// Turns the first three quarters of a vector as a ring, by one place and by two. The last
    /// quarter stays.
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

/// The environment variable that caps the vector path.
const CAP: &str = "BOARDCHECK_SIMD";

/// The best path that the CPU has and `BOARDCHECK_SIMD` allows.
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

/// Runs plain code, compiled with the vector instructions where the CPU has them.
#[inline(always)]
pub fn widened<R>(work: impl FnOnce() -> R) -> R {
    dispatch!(_simd => work(), _ => work())
}

/// Looks up each lane in `table`. What a lane of 16 or more gives depends on the CPU.
#[inline(always)]
pub fn look_up<V: Vector>(table: &[u8; 16], lanes: Bytes<V>) -> Bytes<V> {
    Bytes::block_splat(u8x16::load_array_ref(lanes.simd, table)).swizzle_dyn_within_blocks(lanes)
}

/// Rearranges each half of `bytes`, taking its lanes in this order.
#[inline(always)]
pub fn pick<V: Vector>(bytes: Bytes<V>, order: [u8; 16]) -> Bytes<V> {
    bytes.swizzle_dyn_within_blocks(Bytes::block_splat(u8x16::load_array(bytes.simd, order)))
}

/// All ones in each lane that is zero, and zero in the others.
#[inline(always)]
pub fn where_zero<V: Vector, T: SimdInt<V>>(lanes: T) -> T {
    let zero = T::splat(lanes.token(), Default::default());
    lanes.simd_eq(zero).select(!zero, zero)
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
    pub fn of<V: Vector>(&self, bytes: Bytes<V>) -> Bytes<V> {
        look_up(&self.low, bytes & 15) & look_up(&self.high, bytes >> 4)
    }
}

/// Turns 16 bytes of each of 32 boards, `stride` apart, into 16 vectors with a board in each lane.
#[inline(always)]
pub fn transpose<V: Vector>(simd: V, bytes: &[u8], stride: usize) -> [Bytes<V>; 16] {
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
fn shuffle<V: Vector>(rows: [Bytes<V>; 16]) -> [Bytes<V>; 16] {
    let mut shuffled = rows;
    for (row, pair) in shuffled.as_chunks_mut().0.iter_mut().enumerate() {
        *pair = V::interleave_halves(rows[row], rows[row + 8]);
    }
    shuffled
}

/// Asks for the `len` bytes a page past `start`, which are likely to be wanted soon. The CPU's own
/// prefetcher stops at each page, and is misled by a transposed order of reading.
#[inline(always)]
pub fn read_ahead(bytes: &[u8], start: usize, len: usize) {
    for line in (0..len).step_by(64) {
        prefetch_index::prefetch_index(bytes, start + 4096 + line);
    }
}
