//! The fixed-size elements of arrays, and how they narrow to one byte a cell.

use crate::board::cells::{Coding, PackedCells};
use crate::board::notation::Notation;
use crate::simd;

/// Stands for NaN or null between narrowing and [`settle_nulls`]. It is no cell either.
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
    /// Whether the bytes are in the other order from this machine's.
    pub swapped: bool,
}

trait Primitive: Copy {
    fn load(bytes: &[u8], swapped: bool) -> Self;
    fn widen(self) -> f64;
    /// The value as a signed byte if it is a whole number in [`PackedCells::SIGNED`].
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
    // Adding 1.5 times 2 to the mantissa's width leaves the nearest integer in the low bits.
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

    /// The default of NumPy and of dataframes.
    const INT64: Self = Self { kind: ElementKind::Signed, size: 8, swapped: false };

    /// `None` for a size that Rust has no type for.
    pub fn new(kind: ElementKind, size: usize, swapped: bool) -> Option<Self> {
        let element = Self { kind, size, swapped };
        with_type!(element, T => size_of::<T>()).and(Some(element))
    }

    /// The coding of narrowed elements.
    pub fn coding(self) -> Coding {
        if self.kind == ElementKind::Character { Coding::Text } else { Coding::Signed }
    }

    /// The value of the element that `bytes` starts with.
    pub fn number(self, bytes: &[u8]) -> f64 {
        with_type!(self, T => T::load(bytes, self.swapped).widen()).unwrap_or(f64::NAN)
    }

    /// Consecutive elements with one byte to a cell, in place if they are bytes already.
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

    /// Narrows consecutive elements.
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

    /// Narrows the elements that lie at `offsets` from `origin`.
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

/// Keeps the low byte of each integer, and says whether all were small enough for that to narrow
/// them. One test at the end takes half as long as a test of each.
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

/// Makes nulls empty cells. Where they meet zeros or fill a board, they may be a fault or a missing
/// board, so there they stay for the full reading to decide.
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
