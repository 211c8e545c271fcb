//! Boards in an n-dimensional array with any strides, as NumPy lays them out.

use std::borrow::Cow;

use super::elements::{Element, ElementKind, settle_nulls};
use super::{Boards, unfit};
use crate::board::cells::{Coding, PackedCells};
use crate::board::fault::{Fault, Found, Problem};
use crate::board::notation::Notation;
use crate::board::shape::Shape;
use crate::parse::{self, MAX_TEXT, Source, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub len: usize,
    /// The step from one item to the next: bytes in an array, and elements in an Arrow tensor.
    /// It may be negative or zero, and need not keep elements aligned.
    pub stride: isize,
}

impl Axis {
    /// The offset of each item from the first.
    pub fn offsets(self) -> impl Iterator<Item = isize> {
        (0..self.len as isize).map(move |at| at * self.stride)
    }
}

/// Whether an array with these `axes` has one element for each cell of a part (a board, a layer or
/// a row) with these `extents`. It may have the same shape as the part, or be flat: for a 9x9
/// board, the lengths `[9, 9]` and `[81]` both match.
pub fn has_extents(axes: &[Axis], extents: &[usize]) -> bool {
    match axes {
        [flat] if !extents.is_empty() => flat.len == extents.iter().product::<usize>(),
        _ => axes.iter().map(|axis| &axis.len).eq(extents),
    }
}

/// Returns the extents of each item, if a part with these `extents` is given as `len` items. For
/// `[9, 9]`, 9 items are rows with the extents `[9]`, and 81 items are cells with the extents `[]`.
/// Any other `len` gives `None`.
pub fn item_extents(extents: &[usize], len: usize) -> Option<&[usize]> {
    let (&first, rest) = extents.split_first()?;
    if len == extents.iter().product::<usize>() {
        Some(&[])
    } else {
        (len == first).then_some(rest)
    }
}

/// Whether elements of this `size` are contiguous and in row-major order.
pub fn is_contiguous(axes: &[Axis], size: usize) -> bool {
    let enclose = |size: usize, axis: &Axis| {
        (axis.len == 1 || axis.stride == size as isize).then_some(size * axis.len)
    };
    axes.iter().rev().try_fold(size, enclose).is_some()
}

/// Whether an array has one element for each cell of a part with these `extents`. This accepts all
/// that [`has_extents`] does, and also an array in which each cell is a one-character string.
fn holds_cells(element: Element, axes: &[Axis], extents: &[usize]) -> bool {
    has_extents(axes, extents)
        || matches!(axes, [strings @ .., Axis { len: 1, .. }]
            if element.kind == ElementKind::Character && has_extents(strings, extents))
}

pub struct Strided<M> {
    /// Every byte from the array's lowest element to its highest.
    memory: M,
    /// Where in `memory` the first element is.
    origin: usize,
    element: Element,
    /// The first axis indexes the boards. In a string array, the last axis indexes the characters.
    axes: Vec<Axis>,
    /// The byte offset of each cell from the start of its board, or `None` if the boards do not
    /// have exactly one element per cell.
    offsets: Option<Vec<isize>>,
    cells: usize,
    /// For each board, whether it is missing, in which case its cells are ignored. The vector is
    /// empty if no board is missing.
    missing: Vec<bool>,
}

impl<M: AsRef<[u8]>> Strided<M> {
    pub fn new(
        memory: M,
        origin: usize,
        element: Element,
        axes: Vec<Axis>,
        missing: Vec<bool>,
        shape: Shape,
    ) -> Self {
        let offsets = holds_cells(element, &axes[1..], shape.axes()).then(|| {
            axes[1..].iter().fold(vec![0], |starts, axis| {
                let along = |start| axis.offsets().map(move |offset| start + offset);
                starts.into_iter().flat_map(along).collect()
            })
        });
        Self { memory, origin, element, axes, offsets, cells: shape.cells(), missing }
    }

    fn board(&self, index: usize) -> Subarray<'_> {
        let (memory, element) = (self.memory.as_ref(), self.element);
        Subarray { memory, element, origin: self.origin, axes: &self.axes }.item(index)
    }

    fn is_missing(&self, index: usize) -> bool {
        self.missing.get(index) == Some(&true)
    }
}

impl<M: AsRef<[u8]> + Sync> Boards for Strided<M> {
    fn count(&self) -> usize {
        self.axes[0].len
    }

    fn packed_cells<'a>(
        &'a self,
        start: usize,
        count: usize,
        notation: &Notation,
        scratch: &'a mut Vec<u8>,
    ) -> PackedCells<'a> {
        let (memory, element, cells) = (self.memory.as_ref(), self.element, self.cells);
        let Some(offsets) = &self.offsets else {
            return PackedCells { bytes: unfit(scratch, count * cells), coding: Coding::Text };
        };
        let size = cells * element.size;
        let is_contiguous = is_contiguous(&self.axes[1..], element.size);
        if is_contiguous && self.axes[0].stride == size as isize && self.missing.is_empty() {
            let bytes = &memory[self.board(start).origin..][..count * size];
            return element.packed_cells(bytes, notation, scratch);
        }
        for (index, board) in (start..).zip(unfit(scratch, count * cells).chunks_exact_mut(cells)) {
            let origin = self.board(index).origin;
            if self.is_missing(index) {
                continue;
            } else if is_contiguous {
                element.narrow(&memory[origin..][..size], board);
            } else {
                element.gather(memory, origin, offsets.iter().copied(), board);
            }
        }
        if element.kind == ElementKind::Float {
            settle_nulls(scratch, Coding::Signed, notation);
        }
        PackedCells { bytes: scratch, coding: element.coding() }
    }

    fn read(&self, index: usize, notation: &Notation) -> Result<Vec<u8>, Fault> {
        if self.is_missing(index) {
            return Err(Problem::Misplaced(Found::Null).into());
        }
        parse::read(&self.board(index), notation)
    }
}

/// The part of an array that is selected by its leading indices, as `array[i]` or `array[i, j]` is
/// in NumPy.
#[derive(Clone, Copy)]
pub struct Subarray<'a> {
    pub memory: &'a [u8],
    /// Where in `memory` the first element is.
    pub origin: usize,
    pub element: Element,
    pub axes: &'a [Axis],
}

impl Subarray<'_> {
    /// Narrows the elements into `cells` and returns their coding. Returns `None` unless there is
    /// one element for each cell of a part with these `extents`.
    #[inline]
    pub fn copy_cells(self, extents: &[usize], cells: &mut [u8]) -> Option<Coding> {
        holds_cells(self.element, self.axes, extents).then(|| {
            self.narrow(cells);
            self.element.coding()
        })
    }

    fn narrow(self, cells: &mut [u8]) {
        let Self { memory, origin, element, axes } = self;
        match axes {
            [axis, inner @ ..] if !is_contiguous(axes, element.size) => {
                if inner.is_empty() {
                    return element.gather(memory, origin, axis.offsets(), cells);
                }
                for (index, cells) in cells.chunks_exact_mut(cells.len() / axis.len).enumerate() {
                    self.item(index).narrow(cells);
                }
            }
            _ => element.narrow(&memory[origin..], cells),
        }
    }

    fn item(self, index: usize) -> Self {
        let origin = self.origin.wrapping_add_signed(index as isize * self.axes[0].stride);
        Self { origin, axes: &self.axes[1..], ..self }
    }

    /// Reads this subarray as a string of `len` characters, and returns it as UTF-8 without the
    /// NULs that pad its end.
    fn text(self, len: usize) -> Vec<u8> {
        let size = self.element.size;
        let units = self.memory[self.origin..][..len * size].chunks_exact(size);
        let len = units.clone().rposition(|unit| unit.iter().any(|&byte| byte != 0));
        let units = units.take(len.map_or(0, |last| last + 1).min(MAX_TEXT + 1));
        if size == 1 {
            return units.flatten().copied().collect();
        }
        let character = |unit| char::from_u32(self.element.number(unit) as u32);
        units.map(|unit| character(unit).unwrap_or('\u{fffd}')).collect::<String>().into()
    }
}

impl Source for Subarray<'_> {
    type Error = Fault;

    fn view(&self) -> Result<View<'_>, Fault> {
        Ok(match self.axes {
            [] => View::Number(self.element.number(&self.memory[self.origin..])),
            [characters] if self.element.kind == ElementKind::Character => {
                View::Text(Cow::Owned(self.text(characters.len)))
            }
            [axis, ..] => View::Sequence(axis.len),
        })
    }

    fn items(&self, len: usize) -> Result<Vec<Self>, Fault> {
        Ok((0..len).map(|index| self.item(index)).collect())
    }
}
