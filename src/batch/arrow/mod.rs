//! Boards in one chunk of an Arrow column or table, read from its buffers.
//!
//! Nothing has validated those buffers, so every index found in one is checked before it is used.

mod chunk;
mod schema;
pub mod tensor;

use std::borrow::Cow;
use std::ops::Range;

use arrow_buffer::{Buffer, NullBuffer};
use arrow_data::ArrayData;
use arrow_schema::{DataType, Field};

use super::elements::Element;
use super::strided::Axis;
use crate::board::fault::Fault;
use crate::parse::{MAX_TEXT, Source, View};
pub use chunk::ArrowChunk;
use schema::{element, tensor_layout};
pub use schema::{is_readable, unknown_extension};
use tensor::TensorLayout;

#[derive(Clone)]
struct ArrowColumn {
    len: usize,
    /// The index in `buffers` of the first entry, if the column is a slice of a longer one. The
    /// offset has already been applied to `nulls`.
    offset: usize,
    nulls: Option<NullBuffer>,
    buffers: Buffers,
}

#[derive(Clone)]
enum Buffers {
    Nulls,
    Numbers(Element, Buffer),
    Text(Spans, Buffer),
    /// Sixteen bytes for each string: its length, then the string or where to find it.
    Views(Buffer, Vec<Buffer>),
    Lists(Spans, Box<ArrowColumn>),
    Tensors(TensorLayout, Box<ArrowColumn>),
    Dictionary(Element, Buffer, Box<ArrowColumn>),
    Table(Vec<ArrowColumn>),
}

/// Where each string or list starts and ends in the concatenated bytes or items of the column.
#[derive(Clone)]
enum Spans {
    Fixed(usize),
    Offsets32(Buffer),
    Offsets64(Buffer),
}

impl Spans {
    /// The range of bytes or items that these entries cover together.
    #[inline]
    fn of(&self, entries: Range<usize>) -> Option<Range<usize>> {
        let start = |at: usize| match self {
            Self::Fixed(len) => at.checked_mul(*len),
            Self::Offsets32(all) => i32::from_ne_bytes(*all.as_chunks().0.get(at)?).try_into().ok(),
            Self::Offsets64(all) => i64::from_ne_bytes(*all.as_chunks().0.get(at)?).try_into().ok(),
        };
        Some(start(entries.start)?..start(entries.end)?)
    }
}

impl ArrowColumn {
    /// `tensor` is the layout that the column's field gives it, if any.
    fn new(data: &ArrayData, tensor: Option<TensorLayout>) -> Option<Self> {
        use DataType::*;
        let buffer = |at: usize| data.buffers().get(at).cloned();
        let child = |tensor| Self::new(data.child_data().first()?, tensor).map(Box::new);
        let items = |item: &Field| child(tensor_layout(item));
        let buffers = match data.data_type() {
            Null => Buffers::Nulls,
            Utf8 | Binary => Buffers::Text(Spans::Offsets32(buffer(0)?), buffer(1)?),
            LargeUtf8 | LargeBinary => Buffers::Text(Spans::Offsets64(buffer(0)?), buffer(1)?),
            FixedSizeBinary(len) => Buffers::Text(Spans::Fixed(*len as usize), buffer(0)?),
            Utf8View | BinaryView => Buffers::Views(buffer(0)?, data.buffers()[1..].to_vec()),
            List(item) => Buffers::Lists(Spans::Offsets32(buffer(0)?), items(item)?),
            LargeList(item) => Buffers::Lists(Spans::Offsets64(buffer(0)?), items(item)?),
            FixedSizeList(item, len) => match tensor {
                Some(layout) => Buffers::Tensors(layout, items(item)?),
                None => Buffers::Lists(Spans::Fixed(*len as usize), items(item)?),
            },
            Dictionary(key, _) => Buffers::Dictionary(element(key)?, buffer(0)?, child(None)?),
            Struct(fields) => {
                let columns = data.child_data().iter().zip(fields);
                let columns = columns.map(|(data, field)| Self::new(data, tensor_layout(field)));
                Buffers::Table(columns.collect::<Option<_>>()?)
            }
            other => Buffers::Numbers(element(other)?, buffer(0)?),
        };
        let nulls = data.nulls().filter(|nulls| nulls.null_count() > 0).cloned();
        Some(Self { len: data.len(), offset: data.offset(), nulls, buffers })
    }

    /// Returns the value at `index`, or `None` if the index or an offset in the buffers is out of
    /// range.
    #[inline]
    fn get(&self, index: usize) -> Option<ArrowValue<'_>> {
        if index >= self.len {
            return None;
        } else if self.nulls.as_ref().is_some_and(|nulls| nulls.is_null(index)) {
            return Some(ArrowValue::Null);
        }
        let at = self.offset + index;
        let bytes = |element: &Element| at * element.size..(at + 1) * element.size;
        Some(match &self.buffers {
            Buffers::Nulls => ArrowValue::Null,
            Buffers::Numbers(element, all) => {
                ArrowValue::Number(*element, all.get(bytes(element))?)
            }
            Buffers::Text(spans, all) => ArrowValue::Text(all.get(spans.of(at..at + 1)?)?),
            Buffers::Views(views, buffers) => {
                let view = views.as_chunks().0.get(at)?;
                ArrowValue::Text(match view_fields(view) {
                    [len @ ..=12, ..] => &view[4..][..len],
                    [len, _, buffer, start] => buffers.get(buffer)?.get(start..)?.get(..len)?,
                })
            }
            Buffers::Lists(spans, items) => ArrowValue::List(items, spans.of(at..at + 1)?),
            Buffers::Tensors(layout, elements) => {
                ArrowValue::Tensor(elements, at.checked_mul(layout.size)?, &layout.axes)
            }
            Buffers::Dictionary(element, keys, values) => {
                let key = element.number(keys.get(bytes(element))?);
                values.get(usize::try_from(key as i64).ok()?)?
            }
            Buffers::Table(columns) if columns.iter().all(|column| column.is_null(at)) => {
                ArrowValue::Null
            }
            Buffers::Table(columns) => ArrowValue::Row(columns, at),
        })
    }

    /// Returns the part of a tensor that starts at the element `first` and has these remaining
    /// `axes`. If no axes remain, that is a single element.
    fn tensor_part<'a>(&'a self, first: usize, axes: &'a [Axis]) -> Option<ArrowValue<'a>> {
        if axes.is_empty() { self.get(first) } else { Some(ArrowValue::Tensor(self, first, axes)) }
    }

    fn is_null(&self, index: usize) -> bool {
        match self.get(index) {
            Some(ArrowValue::Number(element, bytes)) => element.number(bytes).is_nan(),
            value => matches!(value, Some(ArrowValue::Null)),
        }
    }
}

/// The four fields of a string view: its length, prefix, buffer index and start offset.
#[inline]
fn view_fields(view: &[u8; 16]) -> [usize; 4] {
    std::array::from_fn(|field| u32::from_ne_bytes(view.as_chunks().0[field]) as usize)
}

#[derive(Clone)]
enum ArrowValue<'a> {
    Null,
    Number(Element, &'a [u8]),
    Text(&'a [u8]),
    List(&'a ArrowColumn, Range<usize>),
    /// A tensor: the column that holds the elements of all the tensors, the index of this tensor's
    /// first element, and its axes.
    Tensor(&'a ArrowColumn, usize, &'a [Axis]),
    Row(&'a [ArrowColumn], usize),
}

impl Source for Option<ArrowValue<'_>> {
    type Error = Fault;

    fn view(&self) -> Result<View<'_>, Fault> {
        Ok(match self {
            None => View::Other("outside its Arrow buffer".into()),
            Some(ArrowValue::Null) => View::Null,
            Some(ArrowValue::Number(element, bytes)) => View::Number(element.number(bytes)),
            // The column's owner may write to the buffer while we read it, so the parser gets a
            // copy, which cannot change.
            Some(ArrowValue::Text(text)) => {
                View::Text(Cow::Owned(text[..text.len().min(MAX_TEXT + 1)].to_vec()))
            }
            Some(ArrowValue::List(_, items)) => View::Sequence(items.len()),
            Some(ArrowValue::Tensor(_, _, axes)) => View::Sequence(axes[0].len),
            Some(ArrowValue::Row(columns, _)) => View::Sequence(columns.len()),
        })
    }

    fn items(&self, _: usize) -> Result<Vec<Self>, Fault> {
        Ok(match self.clone() {
            Some(ArrowValue::List(column, items)) => items.map(|item| column.get(item)).collect(),
            Some(ArrowValue::Tensor(elements, first, axes)) => {
                let item = |offset| elements.tensor_part(first + offset as usize, &axes[1..]);
                axes[0].offsets().map(item).collect()
            }
            Some(ArrowValue::Row(columns, row)) => {
                columns.iter().map(|cells| cells.get(row)).collect()
            }
            _ => Vec::new(),
        })
    }
}
