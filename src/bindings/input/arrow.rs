//! Imports Arrow columns and tables through the C data and C stream interfaces.

#![allow(unsafe_code)]

use std::collections::VecDeque;
use std::ffi::{CStr, c_int};
use std::sync::{Mutex, MutexGuard, PoisonError};

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_schema::Field;
use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::batch::arrow::{ArrowChunk, is_readable, unknown_extension};
use crate::bindings::errors::board_error;
use crate::board::fault::READ_AS_TEXT;
use crate::board::text::quote;

/// The chunks of a column that have not been read yet.
#[pyclass(frozen, module = "boardcheck._native")]
pub struct ArrowChunks {
    field: Field,
    producer: Mutex<Producer>,
}

enum Producer {
    Arrays(VecDeque<FFI_ArrowArray>),
    Stream(FFI_ArrowArrayStream),
}

/// Opens an object that has `__arrow_c_stream__` or `__arrow_c_array__`. Returns `None` if its
/// Arrow type cannot be read in place. `name` is the argument's name, for error messages.
#[pyfunction]
pub fn arrow_chunks(column: &Bound<PyAny>, name: &str) -> PyResult<Option<ArrowChunks>> {
    let (field, producer) = if column.hasattr("__arrow_c_stream__")? {
        let capsule = column.call_method0("__arrow_c_stream__")?.cast_into::<PyCapsule>()?;
        let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
        // SAFETY: a capsule of this name holds a stream, which the consumer may move out.
        let mut stream = unsafe { FFI_ArrowArrayStream::from_raw(stream.cast().as_ptr()) };
        let (callback, mut schema) = (stream.get_schema(), FFI_ArrowSchema::empty());
        call(&mut stream, callback, &mut schema)?;
        (Field::try_from(&schema), Producer::Stream(stream))
    } else {
        let (schema, array): (Bound<PyCapsule>, Bound<PyCapsule>) =
            column.call_method0("__arrow_c_array__")?.extract()?;
        let schema = schema.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
        let array = array.pointer_checked(Some(c"arrow_array"))?.cast().as_ptr();
        // SAFETY: capsules of these names hold a schema and its array, and both are still alive.
        unsafe {
            (
                Field::try_from(schema.as_ref()),
                Producer::Arrays([FFI_ArrowArray::from_raw(array)].into()),
            )
        }
    };
    let Ok(field) = field else { return Ok(None) };
    refuse_unknown_extension(column.py(), &field, name)?;
    Ok(is_readable(&field).then(|| ArrowChunks { field, producer: Mutex::new(producer) }))
}

/// Raises `BoardError` if `schema`, an object with `__arrow_c_schema__`, includes an unknown
/// extension type.
#[pyfunction]
pub fn expect_known_arrow_types(schema: &Bound<PyAny>, name: &str) -> PyResult<()> {
    let capsule = schema.call_method0("__arrow_c_schema__")?.cast_into::<PyCapsule>()?;
    let pointer = capsule.pointer_checked(Some(c"arrow_schema"))?.cast::<FFI_ArrowSchema>();
    // SAFETY: a capsule of this name holds a schema, and it is still alive.
    match Field::try_from(unsafe { pointer.as_ref() }) {
        Ok(field) => refuse_unknown_extension(schema.py(), &field, name),
        Err(_) => Ok(()),
    }
}

fn refuse_unknown_extension(py: Python, field: &Field, name: &str) -> PyResult<()> {
    let Some(extension) = unknown_extension(field) else { return Ok(()) };
    let message = format!(
        "{name} has the Arrow extension type {}, which boardcheck cannot read; {READ_AS_TEXT}; \
         otherwise cast the column to strings or lists",
        quote(extension.as_bytes())
    );
    Err(board_error(py, &message, "shape", &[], Some(0)))
}

#[pymethods]
impl ArrowChunks {
    /// Reads the rest of the stream into memory, and closes the stream.
    fn preload(&self, py: Python) -> PyResult<()> {
        let mut arrays = VecDeque::new();
        while let Some(array) = self.next_array(py)? {
            arrays.push_back(array);
        }
        py.detach(|| *self.producer() = Producer::Arrays(arrays));
        Ok(())
    }
}

impl ArrowChunks {
    pub fn next(&self, py: Python) -> PyResult<Option<ArrowChunk>> {
        let Some(array) = self.next_array(py)? else { return Ok(None) };
        // SAFETY: the producer guarantees that the array has this type, and buffers that match it.
        let data = unsafe { from_ffi_and_data_type(array, self.field.data_type().clone()) };
        let chunk = data.ok().and_then(|data| ArrowChunk::new(&data, &self.field));
        chunk.map(Some).ok_or_else(|| PyValueError::new_err("the Arrow column is damaged"))
    }

    /// Returns the next array, or `None` at the end. The GIL is released meanwhile, because a
    /// stream may compute its next chunk on threads that need the GIL.
    fn next_array(&self, py: Python) -> PyResult<Option<FFI_ArrowArray>> {
        let array = py.detach(|| match &mut *self.producer() {
            Producer::Arrays(arrays) => Ok(arrays.pop_front()),
            Producer::Stream(stream) => {
                let mut array = FFI_ArrowArray::empty();
                call(stream, stream.get_next(), &mut array).map(|()| Some(array))
            }
        });
        // A producer that is interrupted by Ctrl-C reports its own error and leaves the signal
        // pending. Check for signals first, so that the user gets `KeyboardInterrupt` instead.
        py.check_signals()?;
        Ok(array?.filter(|array| !array.is_released()))
    }

    fn producer(&self) -> MutexGuard<'_, Producer> {
        self.producer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Calls one of the stream's own callbacks, which fills `out`.
fn call<T>(
    stream: &mut FFI_ArrowArrayStream,
    callback: Option<unsafe extern "C" fn(*mut FFI_ArrowArrayStream, *mut T) -> c_int>,
    out: &mut T,
) -> PyResult<()> {
    let callback = callback.filter(|_| stream.release().is_some());
    let callback = callback.ok_or_else(|| PyValueError::new_err("the Arrow stream is closed"))?;
    // SAFETY: the stream is live, and these are its callbacks. Its last error is null or a C
    // string, which is copied before the stream is used again.
    let reason = unsafe {
        if callback(stream, out) == 0 {
            return Ok(());
        }
        let reason = stream.get_last_error().map(|get| get(stream)).filter(|text| !text.is_null());
        reason.map(|text| CStr::from_ptr(text).to_string_lossy().into_owned())
    };
    Err(stream_error(&reason.unwrap_or_default()))
}

/// Converts a stream's error message to a Python exception. A stream can report a failure only as
/// text. If Python code feeds the stream, PyArrow ends that text with the Python exception or its
/// whole traceback, so a `KeyboardInterrupt` can be recognised from the last line.
fn stream_error(reason: &str) -> PyErr {
    let last_line = reason.trim_end().lines().next_back().unwrap_or_default();
    if last_line.rsplit("Python exception: ").next() == Some("KeyboardInterrupt") {
        return PyKeyboardInterrupt::new_err(());
    }
    PyOSError::new_err(format!("the Arrow stream failed: {reason}"))
}
