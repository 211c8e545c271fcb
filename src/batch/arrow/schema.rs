//! What an Arrow schema says about a column: whether it can be read in place, and as what.

use arrow_schema::{DataType, Field};

use super::tensor::{self, TensorLayout};
use crate::batch::elements::{Element, ElementKind};

/// The extension type for booleans that are stored as bytes. They must not be read as cells.
const BOOL8: &str = "arrow.bool8";
/// The extension types whose meaning is known. JSON values are read as ordinary text.
const KNOWN_EXTENSIONS: [&str; 3] = [tensor::EXTENSION, BOOL8, "arrow.json"];

/// Returns the name of an unknown extension type in this column or table, if there is one. The
/// bytes of such a type could mean anything. For example, DuckDB may turn each sudoku into one huge
/// number and store it in an extension type.
pub fn unknown_extension(field: &Field) -> Option<&str> {
    use DataType::*;
    match (field.extension_type_name(), field.data_type()) {
        (Some(name), _) if !KNOWN_EXTENSIONS.contains(&name) => Some(name),
        (_, Struct(columns)) => columns.iter().find_map(|column| unknown_extension(column)),
        (_, List(item) | LargeList(item) | FixedSizeList(item, _)) => unknown_extension(item),
        _ => None,
    }
}

/// Whether this column or table can be read in place. If not, it has to be converted to Python
/// objects.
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

/// Returns the layout of a column of tensors, or `None` if the column does not hold tensors or the
/// layout does not match the length of its lists.
pub fn tensor_layout(field: &Field) -> Option<TensorLayout> {
    let (Some(tensor::EXTENSION), DataType::FixedSizeList(_, len)) =
        (field.extension_type_name(), field.data_type())
    else {
        return None;
    };
    let layout = TensorLayout::from_metadata(field.extension_type_metadata()?)?;
    (usize::try_from(*len) == Ok(layout.size)).then_some(layout)
}

/// Returns the element type of a column of numbers, or `None` for any other column.
pub fn element(data_type: &DataType) -> Option<Element> {
    let kind = match data_type {
        _ if data_type.is_signed_integer() => ElementKind::Signed,
        _ if data_type.is_unsigned_integer() => ElementKind::Unsigned,
        _ if data_type.is_floating() => ElementKind::Float,
        _ => return None,
    };
    Element::new(kind, data_type.primitive_width()?, false)
}
