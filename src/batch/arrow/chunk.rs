//! Packs the boards of an Arrow chunk into one byte per cell. Contiguous boards are read in place,
//! and others are copied.

use std::ops::Range;

use arrow_buffer::NullBuffer;
use arrow_data::ArrayData;
use arrow_schema::Field;

use super::{ArrowColumn, ArrowValue, Buffers, Spans, tensor_layout, view_fields};
use crate::batch::elements::{Element, NULL, settle_nulls};
use crate::batch::strided::{has_extents, is_contiguous, item_extents};
use crate::batch::{BLOCK, Boards, unfit};
use crate::board::cells::{Coding, PackedCells};
use crate::board::fault::Fault;
use crate::board::notation::Notation;
use crate::parse::{self, fen};
use crate::simd::read_ahead;

pub struct ArrowChunk {
    column: ArrowColumn,
}

impl ArrowChunk {
    /// Wraps a chunk whose type [is readable](super::is_readable). Returns `None` if the type is
    /// not supported or a buffer is missing.
    pub fn new(data: &ArrayData, field: &Field) -> Option<Self> {
        let column = ArrowColumn::new(data, tensor_layout(field))?;
        Some(Self { column: column.unwrap_table() })
    }
}

impl Boards for ArrowChunk {
    fn count(&self) -> usize {
        self.column.len
    }

    fn packed_cells<'a>(
        &'a self,
        start: usize,
        count: usize,
        notation: &Notation,
        scratch: &'a mut Vec<u8>,
    ) -> PackedCells<'a> {
        let (column, axes, cells) = (&self.column, notation.shape.axes(), notation.shape.cells());
        if let Some((element, bytes)) = column.contiguous(start..start + count, axes) {
            return element.packed_cells(bytes, notation, scratch);
        }
        let (boards, coding) = (unfit(scratch, count * cells), column.coding());
        match &column.buffers {
            Buffers::Table(columns) if columns.len() == cells && column.nulls.is_none() => {
                scatter(columns, column.offset + start, coding, boards);
            }
            _ => {
                for (index, board) in (start..).zip(boards.chunks_exact_mut(cells)) {
                    match column.get(index) {
                        Some(ArrowValue::Text(text)) if notation.quirks.has_fen => {
                            copy_position(text, board)
                        }
                        value => copy(value, axes, coding, board),
                    };
                }
            }
        }
        settle_nulls(boards, coding, notation);
        PackedCells { bytes: scratch, coding }
    }

    fn read(&self, index: usize, notation: &Notation) -> Result<Vec<u8>, Fault> {
        parse::read(&self.column.get(index), notation)
    }
}

/// Copies a board, a layer, a row or a cell, whose extents are `axes`, into `cells` with one byte
/// per cell. Stops and returns `None` at the first value that has the wrong type or length.
fn copy(value: Option<ArrowValue>, axes: &[usize], coding: Coding, cells: &mut [u8]) -> Option<()> {
    match value? {
        ArrowValue::Null if axes.is_empty() => cells[0] = NULL,
        ArrowValue::Text([]) if axes.is_empty() && coding == Coding::Text => cells[0] = NULL,
        // Non-ASCII bytes become `UNFIT`, so that none of them can be mistaken for `NULL`.
        ArrowValue::Text(text) if text.len() == cells.len() && coding == Coding::Text => {
            cells
                .iter_mut()
                .zip(text)
                .for_each(|(cell, &byte)| *cell = byte.min(PackedCells::UNFIT));
        }
        ArrowValue::Number(element, bytes) if axes.is_empty() && coding != Coding::Text => {
            element.narrow(bytes, cells);
        }
        ArrowValue::List(column, items) => {
            let axes = item_extents(axes, items.len())?;
            if let Some((element, bytes)) = column.contiguous(items.clone(), axes) {
                element.narrow(bytes, cells);
                return Some(());
            }
            for (part, item) in cells.chunks_mut(cells.len() / items.len()).zip(items) {
                copy(column.get(item), axes, coding, part)?;
            }
        }
        ArrowValue::Tensor(elements, first, [axis, inner @ ..]) => {
            let axes = item_extents(axes, axis.len)?;
            let last = first + (axis.len - 1) * axis.stride as usize;
            if inner.is_empty()
                && axes.is_empty()
                && let Some((element, bytes)) = elements.contiguous(first..last + 1, &[])
            {
                let offsets = axis.offsets().map(|offset| offset * element.size as isize);
                element.gather(bytes, 0, offsets, cells);
                return Some(());
            }
            for (part, offset) in cells.chunks_mut(cells.len() / axis.len).zip(axis.offsets()) {
                copy(elements.tensor_part(first + offset as usize, inner), axes, coding, part)?;
            }
        }
        _ => return None,
    }
    Some(())
}

/// Copies a chess position that is written as a FEN or as a flat string.
#[inline]
fn copy_position(text: &[u8], squares: &mut [u8]) -> Option<()> {
    read_ahead(text, 0, text.len());
    fen::expand_into(text, squares.try_into().ok()?)
        .or_else(|| copy(Some(ArrowValue::Text(text)), &[squares.len()], Coding::Text, squares))
}

/// Copies boards from a table that has one column per cell and one row per board, starting at row
/// `start`. The copying is done one column at a time.
fn scatter(columns: &[ArrowColumn], start: usize, coding: Coding, boards: &mut [u8]) {
    let narrowed = &mut [0; BLOCK][..boards.len() / columns.len()];
    for (cell, column) in columns.iter().enumerate() {
        match column.contiguous(start..start + narrowed.len(), &[]) {
            Some((element, bytes)) if element.coding() == coding => element.narrow(bytes, narrowed),
            _ => {
                narrowed.fill(PackedCells::UNFIT);
                for (row, byte) in (start..).zip(narrowed.chunks_mut(1)) {
                    copy(column.get(row), &[], coding, byte);
                }
            }
        }
        for (board, &byte) in boards.chunks_exact_mut(columns.len()).zip(&*narrowed) {
            board[cell] = byte;
        }
    }
}

impl ArrowColumn {
    /// If this is a table with only one column, and that column holds text or lists, returns that
    /// column as the column of boards. A column of numbers stays in its table.
    fn unwrap_table(self) -> Self {
        let Buffers::Table(columns) = &self.buffers else { return self };
        let [only] = &columns[..] else { return self };
        let Self { len, offset, .. } = self;
        if matches!(only.buffers, Buffers::Numbers(..)) || offset + len > only.len {
            return self;
        }
        let nulls = only.nulls.as_ref().map(|nulls| nulls.slice(offset, len));
        let nulls = NullBuffer::union(self.nulls.as_ref(), nulls.as_ref());
        Self { len, offset: offset + only.offset, nulls, buffers: only.buffers.clone() }
            .unwrap_table()
    }

    /// The coding of the first cell of a board.
    fn coding(&self) -> Coding {
        match &self.buffers {
            Buffers::Numbers(element, _) => element.coding(),
            Buffers::Nulls | Buffers::Text(..) | Buffers::Views(..) => Coding::Text,
            Buffers::Lists(_, inner)
            | Buffers::Tensors(_, inner)
            | Buffers::Dictionary(_, _, inner) => inner.coding(),
            Buffers::Table(columns) => {
                let typed = columns.iter().find(|column| !matches!(column.buffers, Buffers::Nulls));
                typed.map_or(Coding::Text, Self::coding)
            }
        }
    }

    /// Returns the element type and the raw bytes of these entries, if each entry has the extents
    /// `axes`, they are contiguous, and they have no nulls.
    fn contiguous(&self, entries: Range<usize>, axes: &[usize]) -> Option<(Element, &[u8])> {
        if entries.end > self.len
            || self.nulls.as_ref().is_some_and(|nulls| entries.clone().any(|at| nulls.is_null(at)))
        {
            return None;
        }
        let entries = self.offset + entries.start..self.offset + entries.end;
        let size: usize = axes.iter().product();
        match &self.buffers {
            Buffers::Numbers(element, all) if axes.is_empty() => {
                Some((*element, all.get(entries.start * element.size..entries.end * element.size)?))
            }
            Buffers::Text(spans, all) => {
                Some((Element::TEXT, all.get(spans.even(entries, size)?)?))
            }
            Buffers::Views(views, buffers) if size > 12 => {
                let views = views.as_chunks().0.get(entries)?;
                let [_, _, buffer, start] = view_fields(views.first()?);
                let is_next = |(at, view)| {
                    let [len, _, its_buffer, its_start] = view_fields(view);
                    (len == size) & (its_buffer == buffer) & (its_start == start + at * size)
                };
                let text = buffers.get(buffer)?.get(start..)?.get(..views.len() * size)?;
                views.iter().enumerate().all(is_next).then_some((Element::TEXT, text))
            }
            Buffers::Lists(spans, items) => {
                let len = spans.of(entries.start..entries.start + 1)?.len();
                let axes = item_extents(axes, len)?;
                items.contiguous(spans.even(entries, len)?, axes)
            }
            Buffers::Tensors(layout, elements)
                if has_extents(&layout.axes, axes) && is_contiguous(&layout.axes, 1) =>
            {
                elements.contiguous(entries.start * size..entries.end * size, &[])
            }
            _ => None,
        }
    }
}

impl Spans {
    /// The range of bytes or items that these entries cover together, or `None` unless each entry
    /// has the length `len`.
    fn even(&self, entries: Range<usize>, len: usize) -> Option<Range<usize>> {
        let whole = self.of(entries.clone()).filter(|whole| whole.len() == entries.len() * len)?;
        let is_in_step = |(count, at)| {
            self.of(at..at).is_some_and(|span| span.start == whole.start + count * len)
        };
        entries.enumerate().all(is_in_step).then_some(whole)
    }
}
