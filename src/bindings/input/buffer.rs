//! Reads an array's element type, axes and memory range from the buffer protocol.

#![allow(unsafe_code)]

use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ops::Range;

use pyo3::ffi;
use pyo3::prelude::*;

use crate::batch::elements::{Element, ElementKind};
use crate::batch::strided::{Axis, Subarray};

/// The most axes that one board has: layers, rows, columns and the characters of a string.
const MOST_AXES: usize = 4;

/// Returns the element type of an array, given the size of its items and their `format` in the
/// notation of Python's `struct` module. For strings, the element is one character. Returns `None`
/// unless the items are numbers or text of a supported type.
pub fn element(format: &[u8], item_size: usize) -> Option<Element> {
    let swapped = match format.first()? {
        b'<' => cfg!(target_endian = "big"),
        b'>' | b'!' => cfg!(target_endian = "little"),
        _ => false,
    };
    let (kind, size) = match format {
        [.., b'Z', _] => return None,
        [.., b'B' | b'H' | b'I' | b'L' | b'Q'] => (ElementKind::Unsigned, item_size),
        [.., b'b' | b'h' | b'i' | b'l' | b'q'] => (ElementKind::Signed, item_size),
        [.., b'f' | b'd'] => (ElementKind::Float, item_size),
        [.., b's'] => (ElementKind::Character, 1),
        [.., b'w'] => (ElementKind::Character, 4),
        _ => return None,
    };
    Element::new(kind, size, swapped)
}

/// Returns the extra axis that indexes the characters of each item, if the items are strings.
pub fn character_axis(element: Element, item_size: usize) -> Option<Axis> {
    (element.kind == ElementKind::Character)
        .then(|| Axis { len: item_size / element.size, stride: element.size as isize })
}

/// The range of memory that an array covers, as byte offsets from its first element. It runs from
/// the element with the lowest address to the end of the one with the highest, so it starts below 0
/// if a stride is negative.
pub fn span(axes: &[Axis], element: Element) -> Range<isize> {
    if axes.iter().any(|axis| axis.len == 0) {
        return 0..0;
    }
    let reaches = axes.iter().map(|axis| (axis.len as isize - 1) * axis.stride);
    reaches.fold(0..element.size as isize, |span, reach| {
        span.start + reach.min(0)..span.end + reach.max(0)
    })
}

/// Calls `read` on a small array, without copying it. Returns `None` if the array has no buffer, no
/// elements, more axes than a board, or items that are neither numbers nor text.
///
/// This does the job of `PyUntypedBuffer` without its allocation, which would cost more than
/// checking a board. Like [`super::array::ArrayMemory`], it requires that nothing writes to the
/// array, or to the array that it is a view of, during the call.
#[inline]
pub fn with_subarray<R>(array: &Bound<PyAny>, read: impl FnOnce(Subarray) -> R) -> Option<R> {
    let mut view = MaybeUninit::<ffi::Py_buffer>::uninit();
    // SAFETY: `array` is alive and this thread is attached to the interpreter. If
    // `PyObject_GetBuffer` returns 0, it has filled the view, which then meets the requirement of
    // `subarray`. The view is never moved, and is released exactly once, after its last use.
    unsafe {
        if ffi::PyObject_GetBuffer(array.as_ptr(), view.as_mut_ptr(), ffi::PyBUF_RECORDS_RO) != 0 {
            ffi::PyErr_Clear();
            return None;
        }
        let axes = &mut [Axis { len: 0, stride: 0 }; MOST_AXES];
        let result = subarray(view.assume_init_ref(), axes).map(read);
        ffi::PyBuffer_Release(view.as_mut_ptr());
        result
    }
}

/// Returns the array that `view` describes. `room` is the storage for its axes.
///
/// # Safety
///
/// `view` must have been filled for `PyBUF_RECORDS_RO`, and not released. Its elements must all be
/// in one allocation, as a NumPy array's are, and nothing may write to that allocation while the
/// result is alive.
#[inline]
unsafe fn subarray<'a>(
    view: &'a ffi::Py_buffer,
    room: &'a mut [Axis; MOST_AXES],
) -> Option<Subarray<'a>> {
    let (dimensions, item_size) = (view.ndim as usize, view.itemsize as usize);
    if dimensions >= MOST_AXES || view.len == 0 || view.format.is_null() {
        return None;
    }
    // SAFETY: a view's format is a C string, and it was checked above not to be null.
    let element = element(unsafe { CStr::from_ptr(view.format) }.to_bytes(), item_size)?;
    for (at, axis) in room[..dimensions].iter_mut().enumerate() {
        // SAFETY: a view filled for `PyBUF_RECORDS_RO` has a length and a stride for each
        // dimension.
        *axis =
            unsafe { Axis { len: *view.shape.add(at) as usize, stride: *view.strides.add(at) } };
    }
    let axes = match character_axis(element, item_size) {
        Some(characters) => {
            room[dimensions] = characters;
            &room[..=dimensions]
        }
        None => &room[..dimensions],
    };
    let span = span(axes, element);
    // SAFETY: the span runs from the lowest element to the highest, so it is inside their
    // allocation, which the view keeps alive. In a strided view it also covers the bytes between
    // the elements. Those are never read, and by this function's safety requirement nothing writes
    // to them while the result is alive.
    let memory =
        unsafe { std::slice::from_raw_parts(view.buf.cast::<u8>().offset(span.start), span.len()) };
    Some(Subarray { memory, origin: span.start.unsigned_abs(), element, axes })
}
