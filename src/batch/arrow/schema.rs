//! What an Arrow schema says about a column: whether it can be read in place, and as what.

use arrow_schema::{DataType, Field};

use super::tensor::{self, TensorLayout};
use crate::batch::elements::{Element, ElementKind};

/// An extension for booleans, which are stored as bytes and must not pass for cells.
const BOOL8: &str = "arrow.bool8";
/// The extension types whose meaning is known. The values of JSON are ordinary text.
const KNOWN_EXTENSIONS: [&str; 3] = [tensor::EXTENSION, BOOL8, "arrow.json"];

/// The name of an extension type in this column or table whose meaning is not known. Its bytes could
/// stand for anything, such as the huge numbers that DuckDB makes of sudokus.
pub fn unknown_extension(field: &Field) -> Option<&str> {
    use DataType::*;
    match (field.extension_type_name(), field.data_type()) {
        (Some(name), _) if !KNOWN_EXTENSIONS.contains(&name) => Some(name),
        (_, Struct(columns)) => columns.iter().find_map(|column| unknown_extension(column)),
        (_, List(item) | LargeList(item) | FixedSizeList(item, _)) => unknown_extension(item),
        _ => None,
    }
}

/// Whether this column or table is read in place. The rest can only be read as Python objects.
pub fn is_readable(field: &Field) -> bool {
    match field.data_type() {
        DataType::Struct(columns) if columns.len() == 1 => is_readable(&columns[0]),
        DataType::Struct(columns) => columns.iter().all(|column| is_readable_column(column)),
        _ => is_readable_column(field),
    }
}

fn is_readable_column(field: &Field) -> bool {
    let is_understood = match field.extension_type_name() {
        Some(tensor::EXTENSION) => tensor_layout(field).is_some(),
        Some(BOOL8) => false,
        _ => true,
    };
    is_understood && is_readable_type(field.data_type())
}

fn is_readable_type(data_type: &DataType) -> bool {
    use DataType::*;
    match data_type {
        Null | Utf8 | LargeUtf8 | Utf8View | Binary | LargeBinary | BinaryView => true,
        FixedSizeBinary(len) => *len > 0,
        List(item) | LargeList(item) | FixedSizeList(item, _) => is_readable_column(item),
        Dictionary(_, values) => is_readable_type(values),
        other => element(other).is_some(),
    }
}

/// The layout of a column of tensors, if that is what it is and the layout fits its lists.
pub fn tensor_layout(field: &Field) -> Option<TensorLayout> {
    let (Some(tensor::EXTENSION), DataType::FixedSizeList(_, len)) =
        (field.extension_type_name(), field.data_type())
    else {
        return None;
    };
    let layout = TensorLayout::from_metadata(field.extension_type_metadata()?)?;
    (usize::try_from(*len) == Ok(layout.size)).then_some(layout)
}

/// The element of a column of numbers.
pub fn element(data_type: &DataType) -> Option<Element> {
    let kind = match data_type {
        _ if data_type.is_signed_integer() => ElementKind::Signed,
        _ if data_type.is_unsigned_integer() => ElementKind::Unsigned,
        _ if data_type.is_floating() => ElementKind::Float,
        _ => return None,
    };
    Element::new(kind, data_type.primitive_width()?, false)
}
