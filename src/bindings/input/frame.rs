//! Converts Polars and PyArrow columns and tables to Python values.
//!
//! This is the slow way to read them, but it works for every type and every version. The libraries'
//! own conversions to NumPy cannot be used instead, because they turn booleans into numbers, and
//! nulls into ordinary values.

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyList, PyTuple};

use crate::batch::arrow::tensor::{self, TensorLayout};
use crate::batch::strided::Axis;

type Objects<'py> = PyResult<Vec<Bound<'py, PyAny>>>;

/// Whether this is a column or a table that [`rows`] can read.
pub fn is_frame(object: &Bound<PyAny>) -> PyResult<bool> {
    let (py, class) = (object.py(), object.get_type());
    Ok(class.hasattr(intern!(py, "slice"))?
        && (class.hasattr(intern!(py, "to_pylist"))?
            || class.hasattr(intern!(py, "to_list"))?
            || class.hasattr(intern!(py, "get_columns"))?))
}

/// The values of a column, or a tuple for each row of a table.
pub fn rows<'py>(frame: &Bound<'py, PyAny>) -> Objects<'py> {
    let class = frame.get_type();
    let columns = if class.hasattr("get_columns")? {
        frame.call_method0("get_columns")?
    } else if class.hasattr("columns")? {
        frame.getattr("columns")?
    } else {
        return values(frame);
    };
    let columns = columns.try_iter()?.map(|column| values(&column?));
    let columns = columns.collect::<PyResult<Vec<_>>>()?;
    let height = columns.iter().map(Vec::len).min().unwrap_or(0);
    let row = |row: usize| PyTuple::new(frame.py(), columns.iter().map(|column| &column[row]));
    (0..height).map(|at| Ok(row(at)?.into_any())).collect()
}

/// The boards of a batch, one per row.
pub fn boards<'py>(frame: &Bound<'py, PyAny>) -> Objects<'py> {
    Ok(rows(frame)?.into_iter().map(board_in_row).collect())
}

/// Returns the board in a row. A row that has only nulls becomes Python's `None`, because it is a
/// missing board and not an empty one.
fn board_in_row(row: Bound<PyAny>) -> Bound<PyAny> {
    let is_null = |cell: &Bound<PyAny>| {
        cell.is_none() || cell.cast::<PyFloat>().is_ok_and(|float| float.value().is_nan())
    };
    let is_missing = row.cast::<PyTuple>().is_ok_and(|cells| cells.as_slice().iter().all(is_null));
    if is_missing { row.py().None().into_bound(row.py()) } else { row }
}

/// The value of a PyArrow scalar.
pub fn scalar_value<'py>(scalar: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let py = scalar.py();
    let value = scalar.call_method0(intern!(py, "as_py"))?;
    if value.is_exact_instance_of::<PyList>()
        && let Some(data_type) = scalar.getattr_opt(intern!(py, "type"))?
        && let Some(layout) = tensor_layout(&data_type)?
    {
        return nested(&value, 0, &layout.axes);
    }
    Ok(value)
}

/// The values of a column. A struct becomes a tuple, like a row of a table.
fn values<'py>(column: &Bound<'py, PyAny>) -> Objects<'py> {
    let is_polars = column.get_type().hasattr("to_list")?;
    let values = column.call_method0(if is_polars { "to_list" } else { "to_pylist" })?;
    let data_type = column.getattr(if is_polars { "dtype" } else { "type" })?;
    let holds_objects = is_polars && data_type.str()? == "Object";
    let layout = tensor_layout(&data_type)?;
    let convert = |value: Bound<'py, PyAny>| match (value.cast::<PyDict>(), &layout) {
        (Ok(fields), _) if !holds_objects => Ok(fields.values().to_tuple().into_any()),
        (_, Some(layout)) if !value.is_none() => nested(&value, 0, &layout.axes),
        _ => Ok(value),
    };
    values.try_iter()?.map(|value| convert(value?)).collect()
}

/// The layout that a PyArrow or Polars type gives its values, if they are tensors.
fn tensor_layout(data_type: &Bound<PyAny>) -> PyResult<Option<TensorLayout>> {
    let py = data_type.py();
    let layout = if let Some(permutation) = data_type.getattr_opt(intern!(py, "permutation"))? {
        let shape: Vec<usize> = data_type.getattr("shape")?.extract()?;
        TensorLayout::new(&shape, permutation.extract()?)
    } else if let Some(name) = data_type.getattr_opt(intern!(py, "ext_name"))?
        && name.call0()?.eq(tensor::EXTENSION)?
    {
        let metadata: Option<String> = data_type.call_method0("ext_metadata")?.extract()?;
        metadata.as_deref().and_then(TensorLayout::from_metadata)
    } else {
        return Ok(None);
    };
    let complaint = "the Arrow tensors have no cells, or their shape or permutation is damaged";
    layout.map(Some).ok_or_else(|| PyValueError::new_err(complaint))
}

/// Converts a tensor to nested lists. Polars and PyArrow both return a tensor as the flat list that
/// stores it.
fn nested<'py>(
    flat: &Bound<'py, PyAny>,
    first: isize,
    axes: &[Axis],
) -> PyResult<Bound<'py, PyAny>> {
    let Some((axis, inner)) = axes.split_first() else { return flat.get_item(first) };
    let items = axis.offsets().map(|offset| nested(flat, first + offset, inner));
    Ok(PyList::new(flat.py(), items.collect::<PyResult<Vec<_>>>()?)?.into_any())
}
