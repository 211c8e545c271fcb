//! Copies the cells out of a board that is made of NumPy's arrays and scalars, or of floats.
//!
//! They may be nested in lists, tuples and arrays of objects in any way. Anything else is declined,
//! and read by [`super::object`], which also words the faults.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyFloat, PyInt, PyList, PyString, PyTuple, PyType};

use super::buffer;
use crate::batch::elements::{NULL, narrow_float, narrow_integer, settle_nulls};
use crate::batch::strided::item_extents;
use crate::board::cells::Coding;
use crate::board::notation::Notation;

/// `sys.modules`. We keep it, since late in shutdown the interpreter can no longer be asked for it.
static IMPORTED_MODULES: PyOnceLock<Py<PyDict>> = PyOnceLock::new();

/// Notes where to look for NumPy, which may be imported at any later time.
pub fn watch_imports(py: Python) -> PyResult<()> {
    IMPORTED_MODULES.import(py, "sys", "modules").map(drop)
}

/// Copies one byte for each cell of `board` into `cells`, and says what they stand for.
#[inline(never)]
pub fn copy_cells(board: &Bound<PyAny>, notation: &Notation, cells: &mut [u8]) -> Option<Coding> {
    // A pasted grid or a FEN comes this way too, and should not wait.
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
    /// Copies a board, a layer or a row with these `extents`, or a cell if there are none.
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

    /// A cell that is a number or `None`, narrowed like an element of an array.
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

/// The classes that are read here. They run no Python code. Their subclasses may, or may have a
/// mask or a unit, and so are left out.
struct NumpyClasses {
    array: Py<PyType>,
    integers: Vec<Py<PyType>>,
    floats: Vec<Py<PyType>>,
}

impl NumpyClasses {
    /// `None` while NumPy is not imported, and so cannot have made the board.
    #[inline]
    fn get(py: Python<'_>) -> Option<&Self> {
        static CLASSES: PyOnceLock<NumpyClasses> = PyOnceLock::new();
        CLASSES.get(py).or_else(|| {
            let classes = Self::look_up(py)?;
            Some(CLASSES.get_or_init(py, || classes))
        })
    }

    /// This reads dictionaries alone. An import or an attribute could run Python code, and be
    /// interrupted where we have no way to say so.
    #[cold]
    fn look_up(py: Python) -> Option<Self> {
        // The commonest come first.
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
