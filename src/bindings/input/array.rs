//! NumPy arrays, read and written in place through the buffer protocol.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Range;

use pyo3::buffer::PyUntypedBuffer;
use pyo3::exceptions::{PyBufferError, PyTypeError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyByteArray;

use super::buffer::{character_axis, element, span};
use crate::batch::strided::{Axis, Strided};
use crate::board::shape::Shape;

/// The memory of an array, from its element with the lowest address to the end of the one with the
/// highest.
///
/// # Precondition
///
/// While this value is alive, nothing may write to the array, or to the array that it is a view of.
/// The memory is borrowed as one `&[u8]`, including any gaps between the elements, so a write from
/// another thread is a data race, which is undefined behaviour. Python has no way to lock an array,
/// so `docs/batches.md` asks the caller to avoid such writes.
///
/// To keep such a write harmless in practice, the code never assumes that a byte still has the
/// value that it had when it was last read: cells and text are copied before the general path looks
/// at them.
pub struct ArrayMemory {
    buffer: PyUntypedBuffer,
    /// The range of the memory, as byte offsets from the array's first element.
    span: Range<isize>,
}

impl AsRef<[u8]> for ArrayMemory {
    fn as_ref(&self) -> &[u8] {
        if self.span.is_empty() {
            return &[];
        }
        // SAFETY: an array's elements are all in one allocation, which the buffer keeps alive. By
        // the precondition of `ArrayMemory`, nothing writes to it while it is borrowed.
        unsafe {
            let lowest = self.buffer.buf_ptr().cast::<u8>().offset(self.span.start);
            std::slice::from_raw_parts(lowest, self.span.len())
        }
    }
}

/// The boards in an array of integers, floats or fixed-width strings.
pub fn boards(
    array: &Bound<PyAny>,
    missing: Vec<bool>,
    shape: Shape,
) -> PyResult<Strided<ArrayMemory>> {
    let buffer = PyUntypedBuffer::get(array)?;
    let element = element(buffer.format().to_bytes(), buffer.item_size())
        .filter(|_| buffer.dimensions() > 0)
        .ok_or_else(|| {
            PyTypeError::new_err("this array cannot be read in place; pass a copy of it")
        })?;
    let axes = buffer.shape().iter().zip(buffer.strides());
    let mut axes: Vec<_> = axes.map(|(&len, &stride)| Axis { len, stride }).collect();
    axes.extend(character_axis(element, buffer.item_size()));
    let span = span(&axes, element);
    if span.is_empty() {
        axes.iter_mut().for_each(|axis| axis.stride = 0);
    }
    let origin = span.start.unsigned_abs();
    Ok(Strided::new(ArrayMemory { buffer, span }, origin, element, axes, missing, shape))
}

/// A Rust type that can be written straight into a NumPy array.
///
/// # Safety
///
/// `NAME` must be a NumPy dtype with the size and the representation of `Self`, and bytes that are
/// all zero must be a valid `Self`.
pub unsafe trait Dtype {
    const NAME: &str;
}

// SAFETY: NumPy's `bool` is one byte that holds 0 or 1, as Rust's is.
unsafe impl Dtype for bool {
    const NAME: &str = "bool";
}

// SAFETY: `uint8` and `u8` are both one byte, and every bit pattern is a valid value.
unsafe impl Dtype for u8 {
    const NAME: &str = "uint8";
}

// SAFETY: `int64` and `i64` are both eight bytes in native byte order, and every bit pattern is a
// valid value.
unsafe impl Dtype for i64 {
    const NAME: &str = "int64";
}

/// A 1-D array being filled. No Python code sees it until it is finished.
pub struct Output<'py, T> {
    /// This is a NumPy array as long as the expected length turns out to be right. NumPy does not
    /// resize in place, so if the length changes this becomes a `bytearray`, which can grow without
    /// a second copy of the data.
    storage: Bound<'py, PyAny>,
    len: usize,
    element: PhantomData<T>,
}

impl<'py, T: Dtype> Output<'py, T> {
    /// Creates an array of `len` zeros. NumPy does the allocation, so a result that is too large
    /// for memory raises `MemoryError`.
    pub fn zeros(py: Python<'py>, len: usize) -> PyResult<Self> {
        static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let storage = ZEROS.import(py, "numpy", "zeros")?.call1((len, T::NAME))?;
        Ok(Self { storage, len, element: PhantomData })
    }

    /// Returns the elements in `range`, growing the array first if it is too short.
    pub fn slice(&mut self, range: Range<usize>) -> PyResult<&mut [T]> {
        if range.end > self.len {
            self.resize(range.end)?;
        }
        let buffer = PyUntypedBuffer::get(&self.storage)?;
        let data = buffer.buf_ptr().cast::<T>();
        if buffer.readonly()
            || !data.is_aligned()
            || buffer.len_bytes() != self.len * size_of::<T>()
        {
            return Err(PyBufferError::new_err("the array for the answers cannot be filled"));
        }
        // SAFETY: the storage owns `len` aligned elements, zeroed or written as `T`. We hold the
        // only reference to it, and `&mut self` keeps it from being resized or dropped.
        Ok(&mut unsafe { std::slice::from_raw_parts_mut(data, self.len) }[range])
    }

    /// Returns the first `len` elements as a NumPy array.
    pub fn finish(mut self, len: usize) -> PyResult<Bound<'py, PyAny>> {
        static FROM_BUFFER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        if len != self.len {
            self.resize(len)?;
        }
        if !self.storage.is_exact_instance_of::<PyByteArray>() {
            return Ok(self.storage);
        }
        FROM_BUFFER.import(self.storage.py(), "numpy", "frombuffer")?.call1((self.storage, T::NAME))
    }

    fn resize(&mut self, len: usize) -> PyResult<()> {
        let bytes = match self.storage.cast_exact::<PyByteArray>() {
            Ok(bytes) => bytes.clone(),
            Err(_) => PyByteArray::from(&self.storage)?,
        };
        let kept = len.min(self.len) * size_of::<T>();
        bytes.resize(len * size_of::<T>())?;
        // SAFETY: no Python code has seen this `bytearray`, and no slice of it is alive.
        unsafe { bytes.as_bytes_mut()[kept..].fill(0) };
        (self.storage, self.len) = (bytes.into_any(), len);
        Ok(())
    }
}
