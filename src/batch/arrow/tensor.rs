//! Arrow's fixed-shape tensors. Each is stored as a flat list, and only the schema records its
//! shape and the order of its axes.

use jiter::JsonValue;

use crate::batch::strided::Axis;

/// The name of the extension type.
pub const EXTENSION: &str = "arrow.fixed_shape_tensor";

/// Where each element of a tensor is in the flat list that stores it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TensorLayout {
    /// The axes, in the order in which the tensor is indexed. There is at least one, and none has
    /// length 0.
    pub axes: Vec<Axis>,
    /// How many elements there are.
    pub size: usize,
}

impl TensorLayout {
    /// Builds the layout from the `shape` in which the elements are stored. Axis `i` of the tensor
    /// is stored axis `permutation[i]`. Returns `None` if the arguments do not describe a tensor,
    /// or describe one with no elements.
    ///
    /// ```
    /// use boardcheck::batch::{arrow::tensor::TensorLayout, strided::Axis};
    ///
    /// let transposed = TensorLayout::new(&[2, 3], Some(vec![1, 0])).unwrap();
    /// assert_eq!(transposed.axes, [Axis { len: 3, stride: 1 }, Axis { len: 2, stride: 3 }]);
    /// ```
    pub fn new(shape: &[usize], permutation: Option<Vec<usize>>) -> Option<Self> {
        let size = shape.iter().try_fold(1usize, |size, &len| size.checked_mul(len))?;
        let order = permutation.unwrap_or_else(|| (0..shape.len()).collect());
        let is_permutation =
            order.len() == shape.len() && (0..shape.len()).all(|axis| order.contains(&axis));
        if shape.is_empty() || size == 0 || !is_permutation {
            return None;
        }
        let axis = |at: usize| {
            let stride = shape[at + 1..].iter().product::<usize>().try_into().ok()?;
            Some(Axis { len: shape[at], stride })
        };
        Some(Self { axes: order.into_iter().map(axis).collect::<Option<_>>()?, size })
    }

    /// Reads the extension type's metadata, such as `{"shape":[9,9],"permutation":[1,0]}`.
    pub fn from_metadata(json: &str) -> Option<Self> {
        let JsonValue::Object(members) = JsonValue::parse(json.as_bytes(), false).ok()? else {
            return None;
        };
        let member = |name: &str| {
            let (_, value) = members.iter().find(|(key, _)| key == name)?;
            (*value != JsonValue::Null).then_some(value)
        };
        // The format says "permutation", but Arrow's Rust library writes the plural.
        let permutation = match member("permutation").or_else(|| member("permutations")) {
            Some(order) => Some(whole_numbers(order)?),
            None => None,
        };
        Self::new(&whole_numbers(member("shape")?)?, permutation)
    }
}

fn whole_numbers(array: &JsonValue) -> Option<Vec<usize>> {
    let JsonValue::Array(items) = array else { return None };
    let number = |item: &JsonValue| match item {
        JsonValue::Int(number) => usize::try_from(*number).ok(),
        _ => None,
    };
    items.iter().map(number).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn axes(json: &str) -> Option<Vec<(usize, isize)>> {
        let layout = TensorLayout::from_metadata(json)?;
        Some(layout.axes.iter().map(|axis| (axis.len, axis.stride)).collect())
    }

    #[test]
    fn without_a_permutation_the_order_is_row_by_row() {
        for json in [r#"{"shape":[2,3]}"#, r#"{"shape":[2,3],"permutations":null}"#] {
            assert_eq!(axes(json), Some(vec![(2, 3), (3, 1)]));
        }
    }

    #[test]
    fn a_permutation_names_the_stored_axis_for_each_index() {
        for key in ["permutation", "permutations"] {
            let json = format!(r#"{{"shape": [2, 3, 4], "{key}": [2, 0, 1]}}"#);
            assert_eq!(axes(&json), Some(vec![(4, 1), (2, 12), (3, 4)]));
        }
    }

    #[test]
    fn metadata_that_describes_no_tensor_is_refused() {
        for json in [
            "",
            "{}",
            r#"{"shape":[]}"#,
            r#"{"shape":[3,0]}"#,
            r#"{"shape":[3,-3]}"#,
            r#"{"shape":[4294967296,4294967296]}"#,
            r#"{"shape":[3,3],"permutation":[0,0]}"#,
            r#"{"shape":[3,3],"permutation":[0,1,2]}"#,
            r#"{"shape":[3,3],"permutation":"10"}"#,
        ] {
            assert_eq!(axes(json), None, "{json}");
        }
    }
}
