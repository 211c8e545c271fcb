//! JSON objects as the records of a table, whose columns are their keys.

use super::value::Value;
use crate::files::table::{Field, Record};

/// An object with more keys than this is data, such as boards by their ids, and not a record.
pub const MOST_COLUMNS: usize = 1000;

/// The keys of some objects, in the order in which they first appear.
pub fn keys_of(objects: &[Value]) -> Vec<String> {
    let mut keys: Vec<String> = Vec::new();
    for (key, _) in objects.iter().flat_map(|object| object.members()) {
        if let Some(key) = key.string()
            && keys.len() < MOST_COLUMNS
            && !keys.iter().any(|known| *known == key)
        {
            keys.push(key.into());
        }
    }
    keys
}

/// An object as a record with these columns. Any other keys become fields after those columns.
pub fn of_object<'a>(object: Value<'a>, keys: &[String]) -> Record<'a> {
    let mut fields = Vec::new();
    for (position, (key, value)) in object.members().enumerate() {
        let key = key.string().unwrap_or_default();
        let column = column_of(&key, position, keys).unwrap_or(keys.len() + position);
        fields.push(match value.string() {
            Some(text) => Field::plain(column, text),
            None => Field { json: Some(value), ..Field::plain(column, value.text) },
        });
    }
    fields.retain(|field| !field.text.is_empty());
    fields.sort_by_key(|field| field.column);
    Record { line: 0, fields, len: keys.len() }
}

/// Most records have their keys in the same order, so the key's own position is tried first.
fn column_of(key: &str, position: usize, keys: &[String]) -> Option<usize> {
    if keys.get(position).is_some_and(|usual| usual == key) {
        return Some(position);
    }
    keys.iter().position(|known| known == key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_may_come_in_any_order() {
        let objects = [r#"{"a": 1, "b": 2}"#, r#"{"c": 3, "a": "x"}"#].map(|text| Value { text });
        let keys = keys_of(&objects);
        assert_eq!(keys, ["a", "b", "c"]);
        let record = of_object(objects[1], &keys);
        assert_eq!([0, 1, 2].map(|column| record.text_at(column)), [Some("x"), None, Some("3")]);
    }
}
