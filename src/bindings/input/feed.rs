//! The boards of a batch argument, as a series of chunks that can be read without the GIL.

use std::time::Instant;

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple};

use super::arrow::ArrowChunks;
use super::object::{self, ReadError};
use super::{array, borrowed, copy_cells, frame, with_constant_shape};
use crate::batch::copied::CopiedBoards;
use crate::batch::{Boards, Input};
use crate::bindings::interrupt;
use crate::board::cells::PackedCells;
use crate::board::notation::Notation;
use crate::board::shape::Shape;

/// A batch argument, as `boardcheck._containers` prepares it.
#[derive(FromPyObject)]
pub struct Batch<'py> {
    /// The object that the caller passed, or Python's `None` if that object can be read only once.
    pub argument: Bound<'py, PyAny>,
    /// How many boards to expect, or 0 if that is not known.
    pub len: usize,
    /// The parts of the batch. Each is one of the following: a tuple of an array and the flags for
    /// its missing rows, Arrow chunks, an iterator of boards, or a few rows of a Polars or PyArrow
    /// column or table.
    pub parts: Bound<'py, PyIterator>,
}

enum Part<'py> {
    Spent,
    Objects(Bound<'py, PyIterator>),
    Arrow(Bound<'py, ArrowChunks>),
}

pub struct Feed<'a, 'py> {
    notation: &'a Notation,
    /// Whether a malformed board ends the run, so that nothing after it need be read.
    strict: bool,
    parts: Bound<'py, PyIterator>,
    part: Part<'py>,
    chunk: Box<dyn Boards>,
    used: usize,
}

impl<'a, 'py> Feed<'a, 'py> {
    pub fn new(batch: &Batch<'py>, notation: &'a Notation, strict: bool) -> Self {
        let chunk = Box::new(CopiedBoards::new(notation));
        Self { notation, strict, parts: batch.parts.clone(), part: Part::Spent, chunk, used: 0 }
    }

    /// Returns how many boards are ready to be taken, loading the next chunk if necessary. The
    /// result is 0 only at the end of the batch.
    pub fn ready(&mut self) -> PyResult<usize> {
        while self.used == self.chunk.count() {
            self.parts.py().check_signals()?;
            let Some(chunk) = self.next_chunk()? else { break };
            (self.chunk, self.used) = (chunk, 0);
        }
        Ok(self.chunk.count() - self.used)
    }

    pub fn take(&mut self, count: usize) -> Input<'_> {
        self.used += count;
        (&*self.chunk, self.used - count)
    }

    fn next_chunk(&mut self) -> PyResult<Option<Box<dyn Boards>>> {
        loop {
            match &mut self.part {
                Part::Objects(objects) => {
                    let copied = with_constant_shape(
                        self.notation.shape,
                        #[inline(always)]
                        |shape| copy_boards(objects, self.notation, shape, self.strict),
                    )?;
                    if copied.count() > 0 {
                        return Ok(Some(Box::new(copied)));
                    }
                }
                Part::Arrow(chunks) => {
                    if let Some(chunk) = chunks.get().next(chunks.py())? {
                        return Ok(Some(Box::new(chunk)));
                    }
                }
                Part::Spent => {}
            }
            self.part = Part::Spent;
            let Some(part) = self.parts.next().transpose()? else { return Ok(None) };
            if part.is_exact_instance_of::<PyTuple>() {
                let (array, missing) = part.extract::<(Bound<PyAny>, Bound<PyAny>)>()?;
                let missing = missing.extract::<&[u8]>()?.iter().map(|&row| row != 0).collect();
                return Ok(Some(Box::new(array::boards(&array, missing, self.notation.shape)?)));
            }
            self.part = if let Ok(chunks) = part.cast_exact::<ArrowChunks>() {
                Part::Arrow(chunks.clone())
            } else if let Ok(objects) = part.cast::<PyIterator>() {
                Part::Objects(objects.clone())
            } else {
                Part::Objects(PyList::new(part.py(), frame::boards(&part)?)?.try_iter()?)
            };
        }
    }
}

/// Copies the next few thousand boards from the iterator. This holds the GIL, so it returns sooner,
/// with fewer boards, if they are slow to read.
#[inline(always)]
fn copy_boards(
    objects: &mut Bound<PyIterator>,
    notation: &Notation,
    shape: Shape,
    strict: bool,
) -> PyResult<CopiedBoards> {
    let mut copied = CopiedBoards::new(notation);
    let (bytes, mut scratch) = (&mut vec![0; shape.cells()][..], Vec::new());
    let started = Instant::now();
    while !copied.is_full() {
        let Some(board) = objects.next().transpose()? else { break };
        let is_copied = if let Some(text) = borrowed::text(&board, bytes.len()) {
            copied.push_text(text)
        } else if let Some(coding) = copy_cells(&board, shape, notation, bytes) {
            copied.push_packed(PackedCells { bytes, coding }, notation, &mut scratch)
        } else {
            false
        };
        if !is_copied {
            board.py().check_signals()?;
            match object::cells(&without_its_tuple(board, shape), notation) {
                Ok(cells) => copied.push_cells(&cells, notation),
                Err(ReadError::Python(error)) => return Err(error),
                Err(ReadError::Fault(fault)) => {
                    copied.push_fault(fault);
                    if strict {
                        break;
                    }
                }
            }
            if started.elapsed() >= interrupt::INTERVAL {
                break;
            }
        }
    }
    Ok(copied)
}

/// Unwraps `(board,)` to `board`, since a tuple of one item is a row of a table with one column. If
/// the boards themselves have only one row, the tuple may be the board, and is left as it is.
fn without_its_tuple(mut board: Bound<PyAny>, shape: Shape) -> Bound<PyAny> {
    while shape.axes()[0] > 1
        && let Ok(row) = board.cast::<PyTuple>()
        && let [only] = row.as_slice()
    {
        board = only.clone();
    }
    board
}
