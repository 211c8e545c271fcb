//! AVX2, and the two steps that its portable forms would make slow.

#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use fearless_simd::{Avx2, Level, kernel, prelude::*, u8x32};

pub type Vector = Avx2;
pub const NAME: &str = "avx2";

pub fn detect() -> Option<Vector> {
    Level::new().as_avx2()
}

kernel!(
    #[inline(always)]
    pub fn interleave(simd: Avx2, a: u8x32<Avx2>, b: u8x32<Avx2>) -> [u8x32<Avx2>; 2] {
        let (a, b) = (a.into(), b.into());
        [_mm256_unpacklo_epi8(a, b).simd_into(simd), _mm256_unpackhi_epi8(a, b).simd_into(simd)]
    }
);

kernel!(
    #[inline(always)]
    pub fn prefetch(_simd: Avx2, address: *const u8) {
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
);
