//! Making instances of the frozen dataclasses that are defined in Python.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyTuple};
use pyo3::{PyTypeInfo, intern};

/// A frozen dataclass whose instances are created as `pickle` creates them, by filling in
/// `__dict__` without calling `__init__`. The `__init__` of a frozen dataclass would take longer
/// than all the rest of the work.
pub struct Dataclass {
    module: &'static str,
    name: &'static str,
    /// `object.__new__`, and the tuple of arguments to call it with, which holds only the class.
    allocator: PyOnceLock<(Py<PyAny>, Py<PyTuple>)>,
}

impl Dataclass {
    pub const fn new(module: &'static str, name: &'static str) -> Self {
        Self { module, name, allocator: PyOnceLock::new() }
    }

    /// A new instance, and its `__dict__`, in which the caller must set every field.
    pub fn blank<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyDict>)> {
        let (allocate, class) = self.allocator.get_or_try_init(py, || {
            let class = PyTuple::new(py, [py.import(self.module)?.getattr(self.name)?])?;
            PyResult::Ok((PyAny::type_object(py).getattr("__new__")?.unbind(), class.unbind()))
        })?;
        let object = allocate.bind(py).call1(class.bind(py))?;
        let fields = object.getattr(intern!(py, "__dict__"))?.cast_into()?;
        Ok((object, fields))
    }
}
