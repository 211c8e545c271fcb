//! The fixed-size elements of arrays, and how they are narrowed, that is, converted to one byte per
//! cell.

use crate::board::cells::{Coding, PackedCells};
use crate::board::notation::Notation;
use crate::simd;

/// The byte that NaN or null is narrowed to, until [`settle_nulls`] replaces it. Like
/// [`PackedCells::UNFIT`], it is never read as a cell.
pub const NULL: u8 = PackedCells::UNFIT + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElementKind {
    Unsigned,
    Signed,
    Float,
    /// One code unit of a string.
    Character,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Element {
    pub kind: ElementKind,
    pub size: usize,
    /// Whether the byte order is the opposite of this machine's.
    pub swapped: bool,
}

trait Primitive: Copy {
    fn load(bytes: &[u8], swapped: bool) -> Self;
    fn widen(self) -> f64;
    /// Returns the value as a signed byte if it is a whole number in [`PackedCells::SIGNED`]. NaN
    /// becomes [`NULL`], and any other value becomes [`PackedCells::UNFIT`].
    fn narrow(self) -> u8;
}

macro_rules! primitives {
    ($($type:ty),*: |$value:ident| $narrow:expr) => {$(
        impl Primitive for $type {
            #[inline(always)]
            fn load(bytes: &[u8], swapped: bool) -> Self {
                let mut bytes: [u8; size_of::<Self>()] = std::array::from_fn(|at| bytes[at]);
                if swapped {
                    bytes.reverse();
                }
                Self::from_ne_bytes(bytes)
            }

            fn widen(self) -> f64 {
                self as f64
            }

            #[inline(always)]
            fn narrow(self) -> u8 {
                let $value = self;
                $narrow
            }
        }
    )*};
}

primitives!(u8, u16, u32, u64: |value| value.min(PackedCells::UNFIT as Self).to_le_bytes()[0]);
primitives!(i8, i16, i32, i64: |value| match value {
    -126..=127 => value as u8,
    _ => PackedCells::UNFIT,
});
primitives!(f32, f64: |value| {
    // Adding 1.5 * 2^m, where m is the number of mantissa bits, rounds the value to the nearest
    // integer and leaves that integer in the low bits of the float.
    let shifted = value + 1.5 / Self::EPSILON;
    let is_whole = (shifted - 1.5 / Self::EPSILON == value) & (-126.0..=127.0).contains(&value);
    let other = if value.is_nan() { NULL } else { PackedCells::UNFIT };
    if is_whole { shifted.to_bits() as u8 } else { other }
});

/// Evaluates `$body` with `$T` as the element's Rust type.
macro_rules! with_type {
    ($element:expr, $T:ident => $body:expr) => {
        with_type!($element, $T => $body,
            Float 4 f32, Float 8 f64,
            Signed 1 i8, Signed 2 i16, Signed 4 i32, Signed 8 i64,
            Unsigned 1 u8, Unsigned 2 u16, Unsigned 4 u32, Unsigned 8 u64,
            Character 1 u8, Character 4 u32)
    };
    ($element:expr, $T:ident => $body:expr, $($kind:ident $size:literal $type:ty),*) => {
        match ($element.kind, $element.size) {
            $((ElementKind::$kind, $size) => {
                type $T = $type;
                Some($body)
            })*
            _ => None,
        }
    };
}

impl Element {
    /// A byte of text.
    pub const TEXT: Self = Self { kind: ElementKind::Character, size: 1, swapped: false };

    /// The default integer type of NumPy and of dataframes.
    const INT64: Self = Self { kind: ElementKind::Signed, size: 8, swapped: false };

    /// Returns `None` if there is no Rust type of this kind and size, as for a 16-bit float.
    pub fn new(kind: ElementKind, size: usize, swapped: bool) -> Option<Self> {
        let element = Self { kind, size, swapped };
        with_type!(element, T => size_of::<T>()).and(Some(element))
    }

    /// The coding that elements of this type have after narrowing.
    pub fn coding(self) -> Coding {
        if self.kind == ElementKind::Character { Coding::Text } else { Coding::Signed }
    }

    /// The value of the element that `bytes` starts with.
    pub fn number(self, bytes: &[u8]) -> f64 {
        with_type!(self, T => T::load(bytes, self.swapped).widen()).unwrap_or(f64::NAN)
    }

    /// Returns consecutive elements as packed cells. One-byte elements are borrowed in place, and
    /// wider ones are narrowed into `scratch`.
    pub fn packed_cells<'a>(
        self,
        bytes: &'a [u8],
        notation: &Notation,
        scratch: &'a mut Vec<u8>,
    ) -> PackedCells<'a> {
        match (self.kind, self.size) {
            (ElementKind::Unsigned, 1) => PackedCells { bytes, coding: Coding::Unsigned },
            (_, 1) => PackedCells { bytes, coding: self.coding() },
            _ => {
                scratch.resize(bytes.len() / self.size, 0);
                self.narrow(bytes, scratch);
                if self.kind == ElementKind::Float {
                    settle_nulls(scratch, Coding::Signed, notation);
                }
                PackedCells { bytes: scratch, coding: self.coding() }
            }
        }
    }

    /// Narrows the consecutive elements in `bytes` into `cells`.
    pub fn narrow(self, bytes: &[u8], cells: &mut [u8]) {
        if self == Self::INT64 && truncate_int64(bytes, cells) {
            return;
        }
        with_type!(self, T => simd::widened(
            #[inline(always)]
            || {
                let elements = bytes.as_chunks::<{ size_of::<T>() }>().0;
                for (cell, bytes) in cells.iter_mut().zip(elements) {
                    *cell = T::load(bytes, self.swapped).narrow();
                }
            }
        ));
    }

    /// Narrows into `cells` the elements that are at these byte `offsets` from `origin`.
    pub fn gather(
        self,
        bytes: &[u8],
        origin: usize,
        offsets: impl Iterator<Item = isize>,
        cells: &mut [u8],
    ) {
        with_type!(self, T => for (cell, offset) in cells.iter_mut().zip(offsets) {
            let bytes = &bytes[origin.wrapping_add_signed(offset)..][..size_of::<T>()];
            *cell = T::load(bytes, self.swapped).narrow();
        });
    }
}

/// Copies the low byte of each integer into `cells`. Returns whether all the integers were in
/// `-64..64`, where that gives the same result as narrowing. Testing the range once at the end
/// takes half as long as testing each integer.
fn truncate_int64(bytes: &[u8], cells: &mut [u8]) -> bool {
    simd::widened(
        #[inline(always)]
        || {
            let mut bits = 0;
            for (cell, &bytes) in cells.iter_mut().zip(bytes.as_chunks().0) {
                let value = i64::from_ne_bytes(bytes);
                *cell = value as u8;
                bits |= value.wrapping_add(64);
            }
            (0..128).contains(&bits)
        },
    )
}

/// One integer, narrowed like an element of an array.
#[inline]
pub fn narrow_integer(number: i64) -> u8 {
    number.narrow()
}

/// One float, narrowed like an element of an array.
#[inline]
pub fn narrow_float(number: f64) -> u8 {
    number.narrow()
}

/// Replaces each [`NULL`] with an empty cell, except in two kinds of board, which are left for the
/// full parser to judge. A board that has both nulls and zeros may be malformed, and a board that
/// has only nulls may be a missing board.
pub fn settle_nulls(boards: &mut [u8], coding: Coding, notation: &Notation) {
    let Some(empty) = memchr::memchr(NULL, boards).and_then(|_| notation.blank(coding)) else {
        return;
    };
    for board in boards.chunks_exact_mut(notation.shape.cells()) {
        if !board.contains(&0) && board.iter().any(|&byte| byte != NULL) {
            for byte in board {
                *byte = if *byte == NULL { empty } else { *byte };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_int64_never_wraps_to_a_cell_wherever_it_stands() {
        let unfit = [i64::MIN, -256, -127, 128, 255, 256, 261, 1 << 32, i64::MAX];
        let cases = [(-126, 130), (-1, 255), (0, 0), (126, 126), (127, 127)];
        for (value, byte) in unfit.map(|value| (value, PackedCells::UNFIT)).into_iter().chain(cases)
        {
            for at in 0..81 {
                let (mut values, mut expected, mut cells) = ([5; 81], [5; 81], [0; 81]);
                (values[at], expected[at]) = (value, byte);
                Element::INT64.narrow(values.map(i64::to_ne_bytes).as_flattened(), &mut cells);
                assert_eq!(cells, expected, "{value} at {at}");
            }
        }
    }

    #[test]
    fn nulls_become_empty_unless_they_meet_zeros_or_fill_the_board() {
        let board = |first: u8, others: u8| {
            std::array::from_fn::<_, 16, _>(|at| if at == 0 { first } else { others })
        };
        let mut boards = [board(1, NULL), board(0, NULL), board(NULL, NULL)];
        settle_nulls(
            boards.as_flattened_mut(),
            Coding::Signed,
            &crate::parse::testing::sudoku(2, 2),
        );
        assert_eq!(boards, [board(1, 0), board(0, NULL), board(NULL, NULL)]);
    }
}
