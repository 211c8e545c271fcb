//! NEON, where the portable forms are the fast ones; and CPUs with no vector path.

use fearless_simd::prelude::*;

use super::Bytes;

#[cfg(target_arch = "aarch64")]
pub type Vector = fearless_simd::Neon;
#[cfg(not(target_arch = "aarch64"))]
pub type Vector = fearless_simd::Fallback;

pub const NAME: &str = "neon";

pub fn detect() -> Option<Vector> {
    #[cfg(target_arch = "aarch64")]
    return fearless_simd::Level::new().as_neon();
    #[cfg(not(target_arch = "aarch64"))]
    None
}

#[inline(always)]
pub fn interleave(_: Vector, a: Bytes, b: Bytes) -> [Bytes; 2] {
    let ((a0, a1), (b0, b1)) = (a.split(), b.split());
    [a0.zip_low(b0).combine(a1.zip_low(b1)), a0.zip_high(b0).combine(a1.zip_high(b1))]
}

#[inline(always)]
pub fn prefetch(_: Vector, _: *const u8) {}
