//! The kinds of value that an option may have: words, whole numbers and sizes.

use std::borrow::Cow;
use std::fmt::Display;
use std::num::NonZero;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyList, PyString, PyTuple};

use crate::bindings::input::borrowed::small_integer;
use crate::bindings::input::interned::NUMBERS;
use crate::bindings::input::object::{describe, unless_refused, utf8};
use crate::board::text::quote;

/// The tuned path for reading a tuple of two small integers, such as `(2, 3)`.
#[inline(always)]
pub fn small_pair(value: &Bound<PyAny>) -> Option<[usize; 2]> {
    let (sizes, mut found) = (value.cast_exact::<PyTuple>().ok()?, [0; 2]);
    (sizes.len() == 2 && NUMBERS.copy(sizes.as_slice(), &mut found)).then(|| found.map(usize::from))
}

/// The tuned path for reading a tuple of three small integers, such as `(1, -1, 0)`.
#[inline(always)]
pub fn small_triple(value: &Bound<PyAny>) -> Option<[i64; 3]> {
    let [one, two, three] = value.cast_exact::<PyTuple>().ok()?.as_slice() else { return None };
    Some([small_integer(one)?, small_integer(two)?, small_integer(three)?].map(i64::from))
}

pub fn is_word(value: &Bound<PyAny>, word: &str) -> bool {
    value.cast_exact::<PyString>().is_ok_and(|value| value == word)
}

/// Returns the value as a `T`, or `None` if it cannot be converted to one.
pub fn converted<'py, T: FromPyObjectOwned<'py>>(value: &Bound<'py, PyAny>) -> PyResult<Option<T>> {
    unless_refused(value.py(), value.extract::<T>().map_err(Into::into))
}

pub fn wrong_type(name: impl Display, value: &Bound<PyAny>, expected: &str) -> PyErr {
    match describe(value) {
        Ok(found) => PyTypeError::new_err(format!("{name} is {found}; expected {expected}")),
        Err(error) => error,
    }
}

pub fn text<'a>(name: impl Display, value: &'a Bound<PyAny>) -> PyResult<Cow<'a, [u8]>> {
    utf8(value.cast::<PyString>().map_err(|_| wrong_type(name, value, "a string"))?)
}

pub fn choice<T: Copy>(name: &str, value: &Bound<PyAny>, choices: &[(&str, T)]) -> PyResult<T> {
    let text = text(name, value)?;
    let found = choices.iter().find(|(word, _)| word.as_bytes().eq_ignore_ascii_case(&text));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let words: Vec<_> = choices.iter().map(|(word, _)| format!("'{word}'")).collect();
        let (found, expected) = (quote(&text), words.join(" or "));
        PyValueError::new_err(format!("{name} is {found}; expected {expected}"))
    })
}

/// Reads an integer that must be 1 or more. An integer too large for `isize` becomes `isize::MAX`.
pub fn positive(name: impl Display, value: &Bound<PyAny>) -> PyResult<NonZero<usize>> {
    let is_bool = value.is_instance_of::<PyBool>();
    let number = match converted::<isize>(value)? {
        Some(number) if !is_bool => number,
        _ if is_bool || !value.is_instance_of::<PyInt>() => {
            return Err(wrong_type(name, value, "an integer"));
        }
        _ if value.lt(0)? => isize::MIN,
        _ => isize::MAX,
    };
    usize::try_from(number)
        .ok()
        .and_then(NonZero::new)
        .ok_or_else(|| PyValueError::new_err(format!("{name} is {number}; expected 1 or more")))
}

/// Reads a tuple or list of positive integers, which must have from two to `most` items.
pub fn sizes(name: &str, value: &Bound<PyAny>, most: usize, form: &str) -> PyResult<Vec<usize>> {
    let sizes = match value.cast::<PyList>() {
        Ok(list) => list.get_slice(0, most + 1).to_tuple(),
        _ => value.cast::<PyTuple>().map_err(|_| wrong_type(name, value, form))?.clone(),
    };
    if !(2..=most).contains(&sizes.len()) {
        let found = if sizes.len() < 2 { "few" } else { "many" };
        return Err(PyValueError::new_err(format!(
            "{name} has too {found} sizes; expected {form}"
        )));
    }
    let size = |(at, size)| Ok(positive(format_args!("{name}[{at}]"), &size)?.get());
    sizes.iter().enumerate().map(size).collect()
}
