//! Copies the cells out of a board that is made of NumPy's arrays and scalars, or of floats.
//!
//! These may be nested in lists, tuples and object arrays in any way. Anything else is declined and
//! left to [`super::object`], whose full parser also reports why a board is malformed.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyFloat, PyInt, PyList, PyString, PyTuple, PyType};

use super::buffer;
use crate::batch::elements::{NULL, narrow_float, narrow_integer, settle_nulls};
use crate::batch::strided::item_extents;
use crate::board::cells::Coding;
use crate::board::notation::Notation;

/// `sys.modules`. We keep a reference, because it can no longer be looked up late in the
/// interpreter's shutdown.
static IMPORTED_MODULES: PyOnceLock<Py<PyDict>> = PyOnceLock::new();

/// Saves `sys.modules`, so that NumPy can be found there if it is imported at any later time.
pub fn watch_imports(py: Python) -> PyResult<()> {
    IMPORTED_MODULES.import(py, "sys", "modules").map(drop)
}

/// Copies one byte for each cell of `board` into `cells`, and returns their coding.
#[inline(never)]
pub fn copy_cells(board: &Bound<PyAny>, notation: &Notation, cells: &mut [u8]) -> Option<Coding> {
    // Pasted grids and FENs also reach this function. Decline them at once, so as not to slow them
    // down.
    if board.is_instance_of::<PyString>() {
        return None;
    }
    let coding = Copier { numpy: NumpyClasses::get(board.py()) }.container(
        board,
        notation.shape.axes(),
        cells,
    )?;
    if coding != Coding::Text {
        settle_nulls(cells, coding, notation);
    }
    Some(coding)
}

#[derive(Clone, Copy)]
struct Copier<'a> {
    numpy: Option<&'a NumpyClasses>,
}

impl Copier<'_> {
    /// Copies a board, a layer or a row with these `extents`, or a single cell if `extents` is
    /// empty.
    #[inline(always)]
    fn part(self, part: &Bound<PyAny>, extents: &[usize], cells: &mut [u8]) -> Option<Coding> {
        if extents.is_empty()
            && let Some(number) = self.number(part)
        {
            cells[0] = number;
            return Some(Coding::Signed);
        }
        self.container(part, extents, cells)
    }

    /// Copies a list, a tuple, a string or an array.
    #[inline(never)]
    fn container(self, part: &Bound<PyAny>, extents: &[usize], cells: &mut [u8]) -> Option<Coding> {
        if let Ok(list) = part.cast_exact::<PyList>() {
            return self.items(list.iter(), list.len(), extents, cells);
        } else if let Ok(tuple) = part.cast_exact::<PyTuple>() {
            return self.items(tuple.iter(), tuple.len(), extents, cells);
        } else if let Ok(text) = part.cast::<PyString>() {
            let text = text.to_str().ok().filter(|text| text.len() == cells.len())?;
            cells.copy_from_slice(text.as_bytes());
            return Some(Coding::Text);
        } else if !is_exactly(part, &self.numpy?.array) {
            return None;
        }
        // An array whose buffer we cannot read may still hold objects that we can.
        buffer::with_subarray(part, |array| array.copy_cells(extents, cells)).unwrap_or_else(|| {
            self.items(
                part.try_iter().ok()?.map_while(Result::ok),
                part.len().ok()?,
                extents,
                cells,
            )
        })
    }

    /// Copies the `len` items of a part, which must all be text or all be numbers.
    fn items<'py>(
        self,
        mut items: impl Iterator<Item = Bound<'py, PyAny>>,
        len: usize,
        extents: &[usize],
        cells: &mut [u8],
    ) -> Option<Coding> {
        let extents = item_extents(extents, len)?;
        let parts = cells.chunks_exact_mut(cells.len() / len);
        let mut codings = parts.map(|cells| self.part(&items.next()?, extents, cells));
        let first = codings.next()?;
        first.filter(|_| codings.all(|coding| coding == first))
    }

    /// Narrows a cell that is a number or Python's `None` to one byte, like an element of an array.
    #[inline(always)]
    fn number(self, cell: &Bound<PyAny>) -> Option<u8> {
        let is_among = |classes: &[Py<PyType>]| classes.iter().any(|class| is_exactly(cell, class));
        let numpy = self.numpy;
        if cell.is_exact_instance_of::<PyInt>()
            || numpy.is_some_and(|numpy| is_among(&numpy.integers))
        {
            cell.extract().ok().map(narrow_integer)
        } else if cell.is_exact_instance_of::<PyFloat>()
            || numpy.is_some_and(|numpy| is_among(&numpy.floats))
        {
            cell.extract().ok().map(narrow_float)
        } else {
            cell.is_none().then_some(NULL)
        }
    }
}

fn is_exactly(object: &Bound<PyAny>, class: &Py<PyType>) -> bool {
    object.get_type_ptr().cast() == class.as_ptr()
}

/// The NumPy classes that this module reads. Reading their instances runs no Python code.
/// Subclasses are not accepted, because they may run Python code, or have a mask or a unit.
struct NumpyClasses {
    array: Py<PyType>,
    integers: Vec<Py<PyType>>,
    floats: Vec<Py<PyType>>,
}

impl NumpyClasses {
    /// Returns `None` if NumPy has not been imported, in which case no board can contain its
    /// objects.
    #[inline]
    fn get(py: Python<'_>) -> Option<&Self> {
        static CLASSES: PyOnceLock<NumpyClasses> = PyOnceLock::new();
        CLASSES.get(py).or_else(|| {
            let classes = Self::look_up(py)?;
            Some(CLASSES.get_or_init(py, || classes))
        })
    }

    /// Finds the classes using only dictionary lookups. An import or an attribute access could run
    /// Python code and be interrupted by Ctrl-C, and this function has no way to report that.
    #[cold]
    fn look_up(py: Python) -> Option<Self> {
        // The most common types come first, since they are tested in this order.
        const INTEGERS: [&str; 10] = [
            "int64",
            "uint8",
            "int8",
            "int32",
            "int16",
            "uint16",
            "uint32",
            "uint64",
            "longlong",
            "ulonglong",
        ];
        const FLOATS: [&str; 3] = ["float64", "float32", "float16"];
        let numpy = IMPORTED_MODULES.get(py)?.bind(py).get_item("numpy").ok()??;
        let members = numpy.cast::<PyModule>().ok()?.dict();
        let class = |name| Some(members.get_item(name).ok()??.cast_into::<PyType>().ok()?.unbind());
        Some(Self {
            array: class("ndarray")?,
            integers: INTEGERS.into_iter().map(class).collect::<Option<_>>()?,
            floats: FLOATS.into_iter().map(class).collect::<Option<_>>()?,
        })
    }
}
