//! Support for NEON, where the portable operations are already fast, and for CPUs that have no
//! vector path.

#[cfg(not(target_arch = "aarch64"))]
use fearless_simd::Fallback as Neon;
#[cfg(target_arch = "aarch64")]
use fearless_simd::Neon;
use fearless_simd::{Bytes as _, prelude::*, u64x4};

use super::{Bytes, Vector};

#[derive(Clone, Copy)]
pub enum Path {
    Neon(Neon),
    Scalar,
}

pub fn detect(_cap: &str) -> Path {
    #[cfg(target_arch = "aarch64")]
    return fearless_simd::Level::new().as_neon().map_or(Path::Scalar, Path::Neon);
    #[cfg(not(target_arch = "aarch64"))]
    Path::Scalar
}

/// See the parent module.
macro_rules! dispatch {
    ($simd:ident => $vector:expr, _ => $scalar:expr $(,)?) => {
        match $crate::simd::path() {
            $crate::simd::Path::Neon($simd) => $crate::simd::enter!($simd, $vector),
            $crate::simd::Path::Scalar => $scalar,
        }
    };
}
pub(crate) use dispatch;

impl Vector for Neon {
    const NAME: &str = "neon";

    #[inline(always)]
    fn interleave_halves(a: Bytes<Self>, b: Bytes<Self>) -> [Bytes<Self>; 2] {
        let ((a0, a1), (b0, b1)) = (a.split(), b.split());
        [a0.zip_low(b0).combine(a1.zip_low(b1)), a0.zip_high(b0).combine(a1.zip_high(b1))]
    }

    #[inline(always)]
    fn rotate_three_quarters(bytes: Bytes<Self>) -> [Bytes<Self>; 2] {
        let [a, b, c, last] = bytes.bitcast::<u64x4<Self>>().to_array();
        let ring = |quarters| u64x4::load_array(bytes.simd, quarters).bitcast();
        [ring([b, c, a, last]), ring([c, a, b, last])]
    }
}
