//! Converts faults and other failures to Python exceptions.

use pyo3::exceptions::{PyKeyboardInterrupt, PyTimeoutError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};

use super::input::object::ReadError;
use crate::board::fault::{BadOption, Fault, Origin, Problem};
use crate::board::notation::Notation;
use crate::cancel::Halt;
use crate::check::Failure;

impl From<BadOption> for PyErr {
    fn from(BadOption(message): BadOption) -> Self {
        PyValueError::new_err(message)
    }
}

/// A `BoardError`.
pub fn board_error(
    py: Python,
    message: &str,
    code: &str,
    position: &[usize],
    index: Option<usize>,
) -> PyErr {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS
        .import(py, "boardcheck._errors", "BoardError")
        .and_then(|class| class.call1((message, code, PyTuple::new(py, position)?, index)))
        .map_or_else(|error| error, PyErr::from_value)
}

#[cold]
pub fn raise(
    py: Python,
    error: impl Into<ReadError>,
    origin: Origin,
    notation: &Notation,
) -> PyErr {
    let fault: Fault = match error.into() {
        ReadError::Fault(fault) => fault,
        ReadError::Python(error) => return error,
    };
    let message = fault.message(origin, notation);
    match (origin, &fault.problem) {
        (Origin::Argument(_), Problem::Misplaced(_)) if fault.position.is_empty() => {
            PyTypeError::new_err(message)
        }
        _ => board_error(py, &message, fault.code(origin), &fault.position, origin.index()),
    }
}

/// The exception for a board that has no answer. `index` is the board's index, if it is in a batch.
pub fn failed(py: Python, failure: Failure, index: Option<usize>, notation: &Notation) -> PyErr {
    let origin = |input: usize| match index {
        Some(index) => Origin::Batch(["boards", "givens"][input], index),
        None => Origin::Argument(["board", "givens"][input]),
    };
    match failure {
        Failure::Malformed(input, fault) => raise(py, fault, origin(input), notation),
        Failure::Halted(halt) => halted(halt, origin(0)),
    }
}

/// The exception for a search that was given up, which in practice is a `TimeoutError`. Only a
/// signal causes `Halt::Stopped`, and the signal handler's own exception is raised before this
/// function is reached.
pub fn halted(halt: Halt, origin: Origin) -> PyErr {
    match halt {
        Halt::TimedOut(_) => PyTimeoutError::new_err(halt.message(origin)),
        Halt::Stopped => PyKeyboardInterrupt::new_err(()),
    }
}
