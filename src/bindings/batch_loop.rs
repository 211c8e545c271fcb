//! The loop behind every batch function. It reads the arguments one chunk at a time, checks the
//! boards, and collects the answers in NumPy arrays.

use std::ops::Range;

use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use super::input::array::{Dtype, Output};
use super::input::feed::{Batch, Feed};
use super::input::object::{self, ReadError};
use super::options::{self, Keyword};
use super::{errors, interrupt};
use crate::batch::parallel::Threads;
use crate::batch::{self, Boards};
use crate::board::cells::EMPTY;
use crate::board::fault::Problem;
use crate::board::notation::Notation;
use crate::check::{Answer, BatchCheck, Failure};

pub type Array<'py> = PyResult<Bound<'py, PyAny>>;

/// The names of a check's inputs.
const ARGUMENTS: [&str; 2] = ["boards", "givens"];

/// How many answers [`answer_in_stretches`] holds at once: enough to keep many threads busy, and
/// few enough to stay in the cache.
const STRETCH: usize = 1 << 12;

/// What happens to a board that is malformed, or whose search runs out of time.
#[derive(Clone, Copy, PartialEq)]
pub enum OnFailure {
    Raise,
    Mask,
    /// The check gives the board an answer that says what went wrong.
    Explain,
}

#[derive(Clone, Copy)]
pub struct BatchOptions {
    pub on_failure: OnFailure,
    pub threads: Threads,
    /// Whether to raise an error if `boards` turns out to be a single board, passed by mistake in
    /// place of a batch.
    pub may_be_one_board: bool,
}

impl BatchOptions {
    pub fn new(errors: Keyword, threads: Keyword) -> PyResult<Self> {
        Ok(Self {
            on_failure: if options::masks(errors)? { OnFailure::Mask } else { OnFailure::Raise },
            threads: options::threads(threads)?,
            may_be_one_board: true,
        })
    }
}

/// The number of boards and the mask, after a batch has been checked to its end.
pub struct Finished<'py> {
    pub boards: usize,
    /// With `errors="mask"`, an array that is true for each board without an answer.
    pub mask: Option<Bound<'py, PyAny>>,
}

/// Runs a check on a batch, and returns the answers as one NumPy array. They are written directly
/// into that array.
pub fn answer_array<'py, C, const N: usize>(
    check: &C,
    batches: [Batch<'py>; N],
    options: BatchOptions,
) -> Array<'py>
where
    C: BatchCheck<N, Answer: Answer + Dtype + IntoPyObject<'py>>,
{
    let mut answers = Output::<C::Answer>::zeros(batches[0].argument.py(), batches[0].len)?;
    let mut run = BatchCall::new(check, batches, options)?;
    while let Some(range) = run.next_range(usize::MAX)? {
        run.fill(answers.slice(range)?)?;
    }
    let finished = run.finish()?;
    masked(answers.finish(finished.boards)?, finished.mask, C::Answer::MASKED)
}

/// Runs a check whose answers cannot be written directly into a NumPy array. `keep` is called for
/// each stretch of up to [`STRETCH`] boards, with their indices in the batch and their answers.
pub fn answer_in_stretches<'py, C: BatchCheck<N, Answer: Answer>, const N: usize>(
    check: &C,
    batches: [Batch<'py>; N],
    options: BatchOptions,
    mut keep: impl FnMut(Range<usize>, &[C::Answer]) -> PyResult<()>,
) -> PyResult<Finished<'py>> {
    let (mut run, mut answers) = (BatchCall::new(check, batches, options)?, Vec::new());
    while let Some(range) = run.next_range(STRETCH)? {
        answers.resize(range.len(), C::Answer::MASKED);
        run.fill(&mut answers)?;
        keep(range, &answers)?;
    }
    run.finish()
}

/// Returns a masked array if there is a mask, and otherwise the array unchanged.
pub fn masked<'py>(
    array: Bound<'py, PyAny>,
    mask: Option<Bound<'py, PyAny>>,
    fill_value: impl IntoPyObject<'py>,
) -> Array<'py> {
    let Some(mask) = mask else { return Ok(array) };
    let py = array.py();
    let fill_value = [("fill_value", fill_value)].into_py_dict(py)?;
    py.import("numpy.ma")?.call_method("MaskedArray", (array, mask), Some(&fill_value))
}

/// A batch call that is under way.
struct BatchCall<'a, 'py, C, const N: usize> {
    check: &'a C,
    options: BatchOptions,
    batches: [Batch<'py>; N],
    feeds: [Feed<'a, 'py>; N],
    mask: Option<Output<'py, bool>>,
    /// How many boards have been answered.
    done: usize,
}

impl<'a, 'py, C: BatchCheck<N, Answer: Answer>, const N: usize> BatchCall<'a, 'py, C, N> {
    fn new(check: &'a C, batches: [Batch<'py>; N], options: BatchOptions) -> PyResult<Self> {
        expect_equal_lengths(&batches)?;
        let mask = (options.on_failure == OnFailure::Mask)
            .then(|| Output::zeros(batches[0].argument.py(), batches[0].len))
            .transpose()?;
        let is_strict = options.on_failure == OnFailure::Raise;
        let feeds = batches.each_ref().map(|batch| Feed::new(batch, check.notation(), is_strict));
        Ok(Self { check, options, batches, feeds, mask, done: 0 })
    }

    /// Returns the indices of the next boards, up to `most` of them, or `None` at the end.
    fn next_range(&mut self, most: usize) -> PyResult<Option<Range<usize>>> {
        let count = ready(&mut self.feeds, self.done)?.min(most);
        Ok((count > 0).then_some(self.done..self.done + count))
    }

    /// Checks the boards that [`Self::next_range`] has just returned, and writes their answers.
    fn fill(&mut self, answers: &mut [C::Answer]) -> PyResult<()> {
        let (check, options, done) = (self.check, self.options, self.done);
        let (py, notation) = (self.batches[0].argument.py(), check.notation());
        self.done += answers.len();
        let inputs = self.feeds.each_mut().map(|feed| feed.take(answers.len()));
        let mut mask = self.mask.as_mut().map(|mask| mask.slice(done..self.done)).transpose()?;
        let outcome = interrupt::detached(py, |stop| {
            batch::run(check, inputs, answers, mask.as_deref_mut(), options.threads, stop)
        })?;
        // If the very first entry of an argument is malformed, the caller may have passed a single
        // board in place of a batch. These are the arguments to test for that mistake.
        let suspects = match outcome {
            _ if done > 0 => 0..0,
            Err((0, Failure::Malformed(input, _))) => input..input + 1,
            _ if options.on_failure == OnFailure::Explain => 0..N,
            _ if !mask.is_some_and(|mask| mask[0]) => 0..0,
            _ if C::ANSWERS_MALFORMED => N - 1..N,
            _ => 0..1,
        };
        for input in suspects.filter(|&input| input < N && (options.may_be_one_board || input > 0))
        {
            refuse_one_board(&self.batches[input], inputs[input].0, ARGUMENTS[input], notation)?;
        }
        outcome
            .map_err(|(index, failure)| errors::failed(py, failure, Some(done + index), notation))
    }

    fn finish(self) -> PyResult<Finished<'py>> {
        Ok(Finished {
            boards: self.done,
            mask: self.mask.map(|it| it.finish(self.done)).transpose()?,
        })
    }
}

/// Raises before any work is done if `boards` and `givens` have known lengths that differ.
fn expect_equal_lengths(batches: &[Batch]) -> PyResult<()> {
    match *batches {
        [Batch { len: boards @ 1.., .. }, Batch { len: givens @ 1.., .. }] if boards != givens => {
            Err(PyValueError::new_err(format!(
                "givens must be as long as boards, but givens has length {givens} and boards has length {boards}"
            )))
        }
        _ => Ok(()),
    }
}

/// Returns how many boards can be taken from every feed. Raises if one feed ends before the other.
fn ready(feeds: &mut [Feed], done: usize) -> PyResult<usize> {
    let mut counts = feeds.iter_mut().map(Feed::ready);
    let boards = counts.next().unwrap_or(Ok(0))?;
    let givens = counts.next().unwrap_or(Ok(boards))?;
    if (boards == 0) != (givens == 0) {
        let (short, long) = if givens == 0 { ("givens", "boards") } else { ("boards", "givens") };
        return Err(PyValueError::new_err(format!(
            "givens must be as long as boards, but {short} ends after {done} and {long} has more"
        )));
    }
    Ok(boards.min(givens))
}

/// Raises if the first entry of a batch is malformed and the argument as a whole is a board, as
/// with nine row strings passed in place of a list of sudokus. Masking the entries would hide that
/// mistake.
fn refuse_one_board(
    batch: &Batch,
    entries: &dyn Boards,
    name: &str,
    notation: &Notation,
) -> PyResult<()> {
    let Err(fault) = entries.read(0, notation) else { return Ok(()) };
    let cells = match object::cells(&batch.argument, notation) {
        Ok(cells) => cells,
        // `KeyboardInterrupt` is not an `Exception`. Propagate it, since it does not tell us
        // whether the argument is a board.
        Err(ReadError::Python(error))
            if !error.is_instance_of::<PyException>(batch.argument.py()) =>
        {
            return Err(error);
        }
        Err(_) => return Ok(()),
    };
    // A short column of nulls or blanks also parses as an empty board. So an empty board is only
    // reported if its first entry looks like a row, with two or more cells.
    let is_row = matches!(fault.problem, Problem::Count { found: 2.., .. });
    if !is_row && cells.iter().all(|&cell| cell == EMPTY) {
        return Ok(());
    }
    let containers = batch.argument.py().import("boardcheck._containers")?;
    let message: String = containers.call_method1("one_board_message", (name,))?.extract()?;
    Err(errors::board_error(batch.argument.py(), &message, "shape", &[], Some(0)))
}
