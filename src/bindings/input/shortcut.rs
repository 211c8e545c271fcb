//! Faster entry points for the single-board functions, for calls whose only argument is the board.
//!
//! pyo3 takes about as long to enter a function and parse its arguments as a tuned path takes to
//! check a board. So each of these functions gets a new entry point, which tries the tuned path
//! directly. Any other call, and any board that the tuned path declines, is forwarded to pyo3's
//! entry point.

#![allow(unsafe_code)]

use std::hint::select_unpredictable;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use pyo3::exceptions::PyImportError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyCFunction, PyInt};

use super::tuned;
use crate::games::rook::Rooks;

/// Computes a function's answer with the default options. It never raises: where the function would
/// raise, the shortcut declines by returning `None`.
type Shortcut = for<'py> fn(&Bound<'py, PyAny>) -> Option<Bound<'py, PyAny>>;

const SHORTCUTS: [(&str, Shortcut); 4] = [
    ("is_valid_sudoku", check_sudoku::<false>),
    ("is_solved_sudoku", check_sudoku::<true>),
    ("valid_tic_tac_toe", check_tic_tac_toe),
    ("num_rook_captures", count_captures),
];

type EntryPoint = ffi::PyCFunctionFastWithKeywords;

const ENTRY_POINTS: [EntryPoint; SHORTCUTS.len()] =
    [enter::<0>, enter::<1>, enter::<2>, enter::<3>];

/// The entry points that pyo3 made.
static GENERAL: [OnceLock<EntryPoint>; SHORTCUTS.len()] = [const { OnceLock::new() }; _];

#[inline(always)]
fn check_sudoku<'py, const FULL: bool>(board: &Bound<'py, PyAny>) -> Option<Bound<'py, PyAny>> {
    Some(boolean(board.py(), tuned::sudoku::<FULL>(board)?))
}

#[inline(always)]
fn check_tic_tac_toe<'py>(board: &Bound<'py, PyAny>) -> Option<Bound<'py, PyAny>> {
    Some(boolean(board.py(), tuned::tic_tac_toe(board)?))
}

#[inline(always)]
fn count_captures<'py>(board: &Bound<'py, PyAny>) -> Option<Bound<'py, PyAny>> {
    Some(PyInt::new(board.py(), tuned::rook(board, Rooks::OnlyWhite)?).into_any())
}

/// Returns Python's `True` or `False` without a branch. With a mix of valid and invalid boards, a
/// branch would often be mispredicted.
#[inline(always)]
fn boolean(py: Python<'_>, value: bool) -> Bound<'_, PyAny> {
    select_unpredictable(value, PyBool::new(py, true), PyBool::new(py, false)).to_owned().into_any()
}

/// Replaces each function named in `SHORTCUTS` with one that has the same name and docstring, but
/// uses our entry point.
pub fn install(module: &Bound<PyModule>) -> PyResult<()> {
    for (((name, _), entry_point), general) in SHORTCUTS.into_iter().zip(ENTRY_POINTS).zip(&GENERAL)
    {
        let function = module.getattr(name)?.cast_into::<PyCFunction>()?;
        // SAFETY: a built-in function has this layout, and points to its definition.
        let function = unsafe { &*function.as_ptr().cast::<ffi::PyCFunctionObject>() };
        // SAFETY: as above. pyo3's definitions are static, and so are their name and docs.
        let mut definition = unsafe { *function.m_ml };
        if definition.ml_flags != ffi::METH_FASTCALL | ffi::METH_KEYWORDS {
            let message =
                format!("pyo3 no longer calls {name} in the way that its shortcut expects");
            return Err(PyImportError::new_err(message));
        }
        // SAFETY: the flags say which member of the union is set.
        general.get_or_init(|| unsafe { definition.ml_meth.PyCFunctionFastWithKeywords });
        definition.ml_meth.PyCFunctionFastWithKeywords = entry_point;
        let definition = Box::leak(Box::new(definition));
        // SAFETY: the definition is leaked, so it is never freed, and `module` still holds the
        // function that owns the other two arguments. The result is a new reference, or null with
        // an exception set.
        let replacement = unsafe {
            let new = ffi::PyCFunction_NewEx(definition, function.m_self, function.m_module);
            Bound::from_owned_ptr_or_err(module.py(), new)?
        };
        module.setattr(name, replacement)?;
    }
    // A test uses these addresses to check that the public functions really use our entry points.
    module.add("SHORT_ENTRY_POINTS", ENTRY_POINTS.map(|entry_point| entry_point as usize))
}

/// The entry point of the function whose shortcut is `SHORTCUTS[N]`.
///
/// # Safety
///
/// Only the interpreter may call this, as it calls a `METH_FASTCALL | METH_KEYWORDS` function.
unsafe extern "C" fn enter<const N: usize>(
    receiver: *mut ffi::PyObject,
    arguments: *const *mut ffi::PyObject,
    positional: ffi::Py_ssize_t,
    keywords: *mut ffi::PyObject,
) -> *mut ffi::PyObject {
    if positional == 1 && keywords.is_null() {
        // SAFETY: the calling thread is attached to the interpreter, and the caller keeps its one
        // argument alive for the duration of the call.
        let board = unsafe { Borrowed::from_ptr(Python::assume_attached(), *arguments) };
        // pyo3 does not know that this thread is attached, so if a shortcut drops a Python error,
        // pyo3 defers releasing it. The shortcut declines that board, so pyo3's entry point runs
        // next and releases the error. If a shortcut panics, pyo3's entry point hits the same panic
        // and raises it as an exception.
        if let Ok(Some(answer)) = catch_unwind(AssertUnwindSafe(|| SHORTCUTS[N].1(&board))) {
            return answer.into_ptr();
        }
    }
    let general = GENERAL[N].get().expect("it is set before this entry point is installed");
    // SAFETY: pyo3's entry point has the same calling convention, and gets the arguments unchanged.
    unsafe { general(receiver, arguments, positional, keywords) }
}
