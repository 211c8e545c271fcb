//! Copies the cells of a board out of built-in objects, without touching a reference count.
//!
//! Only lists, tuples, strings, bytes and integers are read, and not their subclasses. So no Python
//! code can run and change a list while its items are borrowed. Anything else is declined, and left
//! to [`super::numpy`].

#![allow(unsafe_code)]

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList, PyString, PyTuple};
use pyo3::{PyTypeInfo, ffi};

use super::interned::{CHARACTERS, NUMBERS};
use crate::board::cells::Coding;
use crate::board::shape::Shape;

/// Copies one byte for each cell of `board` into `bytes`, and returns their coding.
#[inline(always)]
pub fn copy_cells(board: &Bound<PyAny>, shape: Shape, bytes: &mut [u8]) -> Option<Coding> {
    let [layers, height, width] = shape.extents();
    if shape.axes().len() == 2 {
        return layer(board, height, width, bytes);
    }
    // SAFETY: `layer` only looks at exact built-in objects, and so runs no Python code.
    let Some(items) = (unsafe { items(board, layers) }) else { return flat(board, bytes) };
    let parts = items.as_slice().iter().zip(bytes.chunks_exact_mut(height * width));
    let mut codings = parts.map(|(item, bytes)| layer(item, height, width, bytes));
    let first = codings.next()?;
    first.filter(|_| codings.all(|coding| coding == first))
}

#[inline(always)]
fn layer(layer: &Bound<PyAny>, height: usize, width: usize, bytes: &mut [u8]) -> Option<Coding> {
    // SAFETY: `row_strings` and `flat` run no Python code.
    let Some(rows) = (unsafe { items(layer, height) }) else { return flat(layer, bytes) };
    let rows = rows.as_slice();
    if row_strings(rows, width, bytes).is_some() {
        return Some(Coding::Text);
    }
    let coding = flat(&rows[0], &mut bytes[..width])?;
    for row in 1..height {
        if flat(&rows[row], &mut bytes[row * width..][..width])? != coding {
            return None;
        }
    }
    Some(coding)
}

/// Calls `read` on the rows of a board that is a list or tuple of row strings, without copying
/// them. Returns `None` for any other board.
///
/// # Safety
///
/// `read` must not run any Python code, since that could change the list and free its strings.
#[inline(always)]
pub unsafe fn with_row_strings<const SIDE: usize, T>(
    board: &Bound<PyAny>,
    read: impl FnOnce(&[&[u8; SIDE]; SIDE]) -> T,
) -> Option<T> {
    // SAFETY: `ascii` runs no Python code, and the caller promises the same of `read`.
    let items = unsafe { items(board, SIDE) }?;
    let mut rows = [&[0; SIDE]; SIDE];
    for (row, item) in rows.iter_mut().zip(items.as_slice()) {
        *row = ascii(item, SIDE)?.try_into().ok()?;
    }
    Some(read(&rows))
}

/// Copies rows that are strings. This is the most common format, so it has its own loop, which is
/// short enough to be unrolled.
#[inline(always)]
fn row_strings(rows: &[Bound<PyAny>], width: usize, bytes: &mut [u8]) -> Option<()> {
    for (row, bytes) in rows.iter().zip(bytes.chunks_exact_mut(width)) {
        bytes.copy_from_slice(ascii(row, width)?);
    }
    Some(())
}

/// Reads one string, or one sequence of characters or of small integers.
#[inline(always)]
fn flat(object: &Bound<PyAny>, bytes: &mut [u8]) -> Option<Coding> {
    if let Some(text) = text(object, bytes.len()) {
        bytes.copy_from_slice(text);
        return Some(Coding::Text);
    }
    // SAFETY: looking at addresses, and at exact strings and integers, runs no Python code.
    let items = unsafe { items(object, bytes.len()) }?;
    let items = items.as_slice();
    if items[0].is_exact_instance_of::<PyString>() {
        if !CHARACTERS.copy(items, bytes) {
            for (item, byte) in items.iter().zip(bytes) {
                *byte = ascii(item, 1)?[0];
            }
        }
        return Some(Coding::Text);
    }
    if !NUMBERS.copy(items, bytes) {
        for (item, byte) in items.iter().zip(bytes) {
            *byte = small_integer(item)? as u8;
        }
    }
    Some(Coding::Signed)
}

/// The bytes of a `bytes` or an ASCII `str`, if there are exactly `len`.
#[inline(always)]
pub fn text<'a>(object: &'a Bound<PyAny>, len: usize) -> Option<&'a [u8]> {
    ascii(object, len)
        .or_else(|| Some(exact::<PyBytes>(object)?.as_bytes()).filter(|text| text.len() == len))
}

#[inline(always)]
fn ascii<'a>(object: &'a Bound<PyAny>, len: usize) -> Option<&'a [u8]> {
    let string = exact::<PyString>(object)?.as_ptr();
    // SAFETY: `string` is a live `str`, which cannot change. A compact ASCII string stores its
    // characters, one byte each, directly after its header.
    #[cfg(not(Py_3_14))]
    unsafe {
        (ffi::PyUnicode_IS_COMPACT_ASCII(string) != 0
            && ffi::PyUnicode_GET_LENGTH(string) as usize == len)
            .then(|| {
                std::slice::from_raw_parts(string.cast::<ffi::PyASCIIObject>().add(1).cast(), len)
            })
    }
    // SAFETY: `string` is a live `str`, which cannot change. A string of the one-byte kind has one
    // byte for each character. From 3.14 on, only the interpreter knows where a string's flags are,
    // so we ask it for the kind and the data.
    #[cfg(Py_3_14)]
    unsafe {
        (ffi::PyUnicode_GET_LENGTH(string) as usize == len
            && ffi::PyUnicode_KIND(string) == ffi::PyUnicode_1BYTE_KIND)
            .then(|| std::slice::from_raw_parts(ffi::PyUnicode_DATA(string).cast::<u8>(), len))
            .filter(|text| text.is_ascii())
    }
}

/// The value of an exact `int` that fits a byte.
#[inline(always)]
pub fn small_integer(object: &Bound<PyAny>) -> Option<i8> {
    let (int, mut overflow) = (exact::<PyInt>(object)?.as_ptr(), 0);
    // SAFETY: `int` is a live, exact `int`, for which this runs no Python code and cannot fail.
    let value = unsafe { ffi::PyLong_AsLongAndOverflow(int, &mut overflow) };
    value.try_into().ok().filter(|_| overflow == 0)
}

/// Casts the object to `T` if that is its exact type. The type is tested first, because a failed
/// cast spends time building an error.
#[inline(always)]
fn exact<'a, 'py, T: PyTypeInfo>(object: &'a Bound<'py, PyAny>) -> Option<&'a Bound<'py, T>> {
    if object.is_exact_instance_of::<T>() { object.cast_exact().ok() } else { None }
}

/// The items of a list or tuple.
pub enum Items<'a, 'py> {
    Borrowed(&'a [Bound<'py, PyAny>]),
    /// Without the GIL, another thread may change a list at any time, so we read a copy.
    #[cfg(Py_GIL_DISABLED)]
    Copied(Bound<'py, PyTuple>),
}

impl<'py> Items<'_, 'py> {
    #[inline(always)]
    pub fn as_slice(&self) -> &[Bound<'py, PyAny>] {
        match self {
            Self::Borrowed(items) => items,
            #[cfg(Py_GIL_DISABLED)]
            Self::Copied(tuple) => tuple.as_slice(),
        }
    }
}

/// The items of a list or tuple, if there are exactly `len`, which is not 0.
///
/// # Safety
///
/// No Python code may run while the result is alive, since it could resize the list and free its
/// storage. That rules out a call into Python, and dropping or allocating an object.
#[inline(always)]
pub unsafe fn items<'a, 'py>(object: &'a Bound<'py, PyAny>, len: usize) -> Option<Items<'a, 'py>> {
    let items = match exact::<PyList>(object) {
        Some(list) if list.len() != len => return None,
        #[cfg(Py_GIL_DISABLED)]
        Some(list) => Items::Copied(list.to_tuple()),
        // SAFETY: the list owns `len` non-null pointers, which have the layout of `Bound`. We hold
        // the GIL, and the caller runs no Python code, so the list stays as it is.
        #[cfg(not(Py_GIL_DISABLED))]
        Some(list) => Items::Borrowed(unsafe {
            let items = (*list.as_ptr().cast::<ffi::PyListObject>()).ob_item;
            std::slice::from_raw_parts(items.cast(), len)
        }),
        None => Items::Borrowed(exact::<PyTuple>(object)?.as_slice()),
    };
    (items.as_slice().len() == len).then_some(items)
}
