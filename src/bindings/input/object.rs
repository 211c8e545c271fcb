//! Any Python object as a [`Source`] of cells.

use std::borrow::Cow;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyFloat, PyInt, PyList, PyMemoryView, PyString, PyTuple, PyType,
};

use super::{copy_cells, frame, with_constant_shape};
use crate::board::cells::PackedCells;
use crate::board::fault::Fault;
use crate::board::notation::Notation;
use crate::board::shape::Shape;
use crate::parse::{self, Source, View};

pub enum ReadError {
    Fault(Fault),
    /// The object's own Python code raised an exception.
    Python(PyErr),
}

impl From<Fault> for ReadError {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<PyErr> for ReadError {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

/// Returns the cells of a board in any supported format. The tuned paths are tried first, and then
/// the full parser.
pub fn cells(board: &Bound<PyAny>, notation: &Notation) -> Result<Vec<u8>, ReadError> {
    /// A board of up to 9x9 is copied to the stack, which is quicker than allocating.
    const MOST_ON_THE_STACK: usize = 81;
    let (size, mut cells) = (notation.shape.cells(), Vec::new());
    let bytes: &mut [u8] = match size {
        ..=MOST_ON_THE_STACK => &mut [0; MOST_ON_THE_STACK][..size],
        _ => &mut vec![0; size],
    };
    let coding = with_constant_shape(
        notation.shape,
        #[inline(always)]
        |shape| copy_cells(board, shape, notation, &mut bytes[..shape.cells()]),
    );
    if let Some(coding) = coding
        && notation.decode(PackedCells { bytes, coding }, &mut cells)
    {
        return Ok(cells);
    }
    let board_fen = intern!(board.py(), "board_fen");
    if notation.quirks.has_fen
        && builtin(board)?.is_none()
        && board.get_type().hasattr(board_fen)?
    {
        return parse::read(&board.call_method0(board_fen)?, notation);
    }
    parse::read(board, notation)
}

impl Source for Bound<'_, PyAny> {
    type Error = ReadError;

    fn view(&self) -> Result<View<'_>, ReadError> {
        Ok(builtin(self)?.map_or_else(|| foreign(self), Ok)?)
    }

    fn items(&self, len: usize) -> Result<Vec<Self>, ReadError> {
        let is_builtin = self.is_instance_of::<PyList>() || self.is_instance_of::<PyTuple>();
        let rows = if is_builtin { None } else { array_rows(self)? };
        let items = rows.as_ref().unwrap_or(self).try_iter()?;
        // `collect` would allocate according to the iterator's length hint, which may be wrong.
        let mut taken = Vec::with_capacity(len + 1);
        for item in items.take(len + 1) {
            taken.push(item?);
        }
        Ok(taken)
    }
}

/// Returns a `str` as UTF-8. Lone surrogates are encoded too, in which case the result is not valid
/// UTF-8.
pub fn utf8<'a>(string: &'a Bound<PyString>) -> PyResult<Cow<'a, [u8]>> {
    if let Ok(text) = string.to_str() {
        return Ok(Cow::Borrowed(text.as_bytes()));
    }
    let str_type = string.py().get_type::<PyString>();
    Ok(Cow::Owned(str_type.call_method1("encode", (string, "utf-8", "surrogatepass"))?.extract()?))
}

/// Describes an object's type for an error message, as in `of type dict`.
pub fn describe(object: &Bound<PyAny>) -> PyResult<String> {
    let name = object.get_type().name()?;
    let name = name.to_string_lossy();
    Ok(format!("of type {}", name.escape_default().take(40).collect::<String>()))
}

fn builtin<'a>(object: &'a Bound<PyAny>) -> PyResult<Option<View<'a>>> {
    Ok(Some(if let Ok(string) = object.cast::<PyString>() {
        View::Text(utf8(string)?)
    } else if let Ok(list) = object.cast_exact::<PyList>() {
        View::Sequence(list.len())
    } else if let Ok(tuple) = object.cast_exact::<PyTuple>() {
        View::Sequence(tuple.len())
    } else if object.is_none() {
        View::Null
    } else if let Ok(flag) = object.cast::<PyBool>() {
        View::Other(if flag.is_true() { "True" } else { "False" }.into())
    } else if object.is_instance_of::<PyInt>() {
        // An integer too large for a float becomes `f64::MAX`. It may be a large board whose digits
        // were read as one number.
        View::Number(unless_refused(object.py(), object.extract())?.unwrap_or(f64::MAX))
    } else if let Ok(bytes) = object.cast::<PyBytes>() {
        View::Text(Cow::Borrowed(bytes.as_bytes()))
    } else if let Ok(float) = object.cast::<PyFloat>() {
        View::Number(float.value())
    } else if let Ok(bytes) = object.cast::<PyByteArray>() {
        View::Text(Cow::Owned(bytes.to_vec()))
    } else {
        return Ok(None);
    }))
}

/// Returns the view of an object that is not of a plain built-in type. The types of other libraries
/// are recognised without importing those libraries.
fn foreign(object: &Bound<PyAny>) -> PyResult<View<'static>> {
    let (py, class) = (object.py(), object.get_type());
    match class.name()?.to_str()? {
        "NAType" => return Ok(View::Null),
        "MaskedConstant" => return Ok(View::Masked),
        "void" | "record" | "mvoid" => return Ok(View::Other("a NumPy record".into())),
        _ => {}
    }
    if class.hasattr(intern!(py, "as_py"))? {
        return scalar_view(&frame::scalar_value(object)?, object);
    }
    let is_array = class.hasattr(intern!(py, "__array__"))?;
    if class.hasattr(intern!(py, "__getitem__"))?
        && !is_mapping(object)?
        && let Some(len) = unless_refused(py, object.len())?
    {
        return Ok(View::Sequence(len));
    }
    let mut scalar = object.clone();
    if is_array {
        let array = object.call_method0(intern!(py, "__array__"))?;
        if let Some(len) = unless_refused(py, array.len())? {
            return Ok(View::Sequence(len));
        } else if !has_a_dtype_of_cells(&array)? {
            return Ok(View::Other(describe(object)?));
        }
        scalar = array.call_method0(intern!(py, "item"))?;
    }
    scalar_view(&scalar, object)
}

/// Returns the view of a NumPy or Arrow scalar. `object` is the scalar, and `value` is the plain
/// Python value that it holds.
fn scalar_view(value: &Bound<PyAny>, object: &Bound<PyAny>) -> PyResult<View<'static>> {
    Ok(match builtin(value)? {
        Some(View::Sequence(len)) if object.hasattr("as_py")? => View::Sequence(len),
        Some(View::Text(text)) => View::Text(Cow::Owned(text.into_owned())),
        Some(View::Number(number)) => View::Number(number),
        Some(View::Null) => View::Null,
        Some(View::Other(description)) => View::Other(description),
        _ => number(value)?.map_or_else(|| describe(object).map(View::Other), Ok)?,
    })
}

/// Returns the view of a number such as a `Decimal`, a `Fraction` or a long double. Returns `None`
/// if the object is not a real number, or if converting it to a float would round it.
fn number(object: &Bound<PyAny>) -> PyResult<Option<View<'static>>> {
    let class = object.get_type();
    if class.name()?.to_str()? == "clongdouble" {
        return Ok(None);
    }
    let Some(number) = unless_refused(object.py(), object.extract::<f64>())? else {
        return Ok(None);
    };
    let is_exact = number.is_nan() || class.hasattr("__index__")? || object.eq(number)?;
    // A number this large is accepted even if it was rounded. It can never be a cell, but it may be
    // a board whose digits were read as one number.
    let is_huge = number >= 2f64.powi(f64::MANTISSA_DIGITS as i32);
    Ok((is_exact || is_huge).then_some(View::Number(number)))
}

/// Whether the object is a `collections.abc.Mapping`. The test runs Python code, so Ctrl-C can
/// raise `KeyboardInterrupt` during it. A cast to `PyMapping` would discard that exception.
fn is_mapping(object: &Bound<PyAny>) -> PyResult<bool> {
    static MAPPING: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    object.is_instance(MAPPING.import(object.py(), "collections.abc", "Mapping")?)
}

/// Returns the result of a conversion, or `None` if it failed with a `TypeError`, `ValueError` or
/// `OverflowError`. Any other exception, such as `KeyboardInterrupt`, is propagated.
pub fn unless_refused<T>(py: Python, conversion: PyResult<T>) -> PyResult<Option<T>> {
    let is_refusal = |error: &PyErr| {
        error.is_instance_of::<PyTypeError>(py)
            || error.is_instance_of::<PyValueError>(py)
            || error.is_instance_of::<PyOverflowError>(py)
    };
    conversion.map(Some).or_else(|error| if is_refusal(&error) { Ok(None) } else { Err(error) })
}

/// Returns an iterable over the rows of an array or a dataframe, or `None` if the object should be
/// iterated directly. Iterating a dataframe directly may give its columns rather than its rows.
fn array_rows<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    let (py, class) = (object.py(), object.get_type());
    if class.hasattr(intern!(py, "as_py"))? {
        return frame::scalar_value(object).map(Some);
    } else if frame::is_frame(object)? {
        return Ok(Some(PyList::new(py, frame::rows(object)?)?.into_any()));
    } else if object.is_instance_of::<PyMemoryView>() {
        return array_rows(&py.import("numpy")?.call_method1("asarray", (object,))?);
    }
    // Only masked arrays have `harden_mask`. Calling `__array__` on one would lose its mask.
    if !class.hasattr(intern!(py, "__array__"))? || class.hasattr(intern!(py, "harden_mask"))? {
        return Ok(None);
    }
    let array = object.call_method0(intern!(py, "__array__"))?;
    let is_small = array.getattr(intern!(py, "size"))?.le(Shape::MAX_CELLS)?;
    if is_small && has_a_dtype_of_cells(&array)? {
        return array.call_method0(intern!(py, "tolist")).map(Some);
    }
    Ok(Some(array))
}

/// Whether an array's dtype can hold cells, which dates, durations and records cannot. NumPy may
/// convert dates and durations to plain integers, which must not be mistaken for cells.
fn has_a_dtype_of_cells(array: &Bound<PyAny>) -> PyResult<bool> {
    let dtype = array.getattr(intern!(array.py(), "dtype"))?;
    Ok(!matches!(dtype.getattr(intern!(array.py(), "kind"))?.extract()?, 'm' | 'M' | 'V'))
}
