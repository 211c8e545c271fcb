//! Collects answers that have several fields into a dictionary with one array per field.

use std::ops::Range;

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::batch_loop::{BatchOptions, Finished, answer_in_stretches, masked};
use super::input::array::{Dtype, Output};
use super::input::feed::Batch;
use crate::check::{Answer, BatchCheck};

/// One array of the result.
pub struct Field<A, T> {
    pub name: &'static str,
    pub value_of: fn(&A) -> T,
    pub beneath_a_mask: T,
}

/// The arrays by name.
pub type Arrays<'py> = Bound<'py, PyDict>;

pub fn answer_fields<'py, C: BatchCheck<N, Answer: Answer>, const N: usize>(
    check: &C,
    batches: [Batch<'py>; N],
    options: BatchOptions,
    flags: &[Field<C::Answer, bool>],
    counts: &[Field<C::Answer, i64>],
) -> PyResult<Arrays<'py>> {
    let (py, expected) = (batches[0].argument.py(), batches[0].len);
    let (mut flags, mut counts) =
        (FieldArray::all(py, flags, expected)?, FieldArray::all(py, counts, expected)?);
    let finished = answer_in_stretches(check, batches, options, |range, answers| {
        flags.iter_mut().try_for_each(|column| column.fill(range.clone(), answers))?;
        counts.iter_mut().try_for_each(|column| column.fill(range.clone(), answers))
    })?;
    let arrays = PyDict::new(py);
    flags.into_iter().try_for_each(|column| column.finish(&finished, &arrays))?;
    counts.into_iter().try_for_each(|column| column.finish(&finished, &arrays))?;
    Ok(arrays)
}

/// One field of all the answers, as an array that is being filled.
struct FieldArray<'a, 'py, A, T: Dtype> {
    field: &'a Field<A, T>,
    array: Output<'py, T>,
}

impl<'a, 'py, A, T: Dtype + Copy + IntoPyObject<'py>> FieldArray<'a, 'py, A, T> {
    fn all(py: Python<'py>, fields: &'a [Field<A, T>], len: usize) -> PyResult<Vec<Self>> {
        fields.iter().map(|field| Ok(Self { field, array: Output::zeros(py, len)? })).collect()
    }

    fn fill(&mut self, range: Range<usize>, answers: &[A]) -> PyResult<()> {
        for (value, answer) in self.array.slice(range)?.iter_mut().zip(answers) {
            *value = (self.field.value_of)(answer);
        }
        Ok(())
    }

    fn finish(self, finished: &Finished<'py>, arrays: &Arrays) -> PyResult<()> {
        let array = self.array.finish(finished.boards)?;
        let mask = finished.mask.as_ref().map(|mask| mask.call_method0("copy")).transpose()?;
        let &Field { name, beneath_a_mask, .. } = self.field;
        mask.iter().try_for_each(|mask| array.set_item(mask, beneath_a_mask))?;
        arrays.set_item(name, masked(array, mask, beneath_a_mask)?)
    }
}
