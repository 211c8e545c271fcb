//! Support for AVX2 and AVX-512. Both run the same kernels, which are faster on AVX-512 because of
//! its extra registers and ternary logic instructions.

#[cfg(target_arch = "x86")]
use std::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use fearless_simd::{Avx2, Avx512, Level, kernel, prelude::*};

use super::{Bytes, Vector};

#[derive(Clone, Copy)]
pub enum Path {
    Avx512(Avx512),
    Avx2(Avx2),
    Scalar,
}

pub fn detect(cap: &str) -> Path {
    let best = Level::new().as_avx512().filter(|_| cap != "avx2").map(Path::Avx512);
    best.or_else(|| Level::new().as_avx2().map(Path::Avx2)).unwrap_or(Path::Scalar)
}

/// See the parent module.
macro_rules! dispatch {
    ($simd:ident => $vector:expr, _ => $scalar:expr $(,)?) => {
        match $crate::simd::path() {
            $crate::simd::Path::Avx512($simd) => $crate::simd::enter!($simd, $vector),
            $crate::simd::Path::Avx2($simd) => $crate::simd::enter!($simd, $vector),
            $crate::simd::Path::Scalar => $scalar,
        }
    };
}
pub(crate) use dispatch;

macro_rules! vectors {
    ($($level:ident $name:literal),*) => {$(
        impl Vector for $level {
            const NAME: &str = $name;

            #[inline(always)]
            fn interleave_halves(a: Bytes<Self>, b: Bytes<Self>) -> [Bytes<Self>; 2] {
                kernel!(
                    #[inline(always)]
                    fn unpack(_simd: $level, a: __m256i, b: __m256i) -> [__m256i; 2] {
                        [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)]
                    }
                );
                let [low, high] = unpack(a.simd, a.into(), b.into());
                [low.simd_into(a.simd), high.simd_into(a.simd)]
            }

            #[inline(always)]
            fn rotate_three_quarters(bytes: Bytes<Self>) -> [Bytes<Self>; 2] {
                kernel!(
                    #[inline(always)]
                    fn rotations(_simd: $level, a: __m256i) -> [__m256i; 2] {
                        [
                            _mm256_permute4x64_epi64::<0b11_00_10_01>(a),
                            _mm256_permute4x64_epi64::<0b11_01_00_10>(a),
                        ]
                    }
                );
                let [once, twice] = rotations(bytes.simd, bytes.into());
                [once.simd_into(bytes.simd), twice.simd_into(bytes.simd)]
            }
        }
    )*};
}

vectors!(Avx2 "avx2", Avx512 "avx512");
