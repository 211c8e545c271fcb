//! Cutting text into the fields of a record.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::record::{Field, Record};

pub struct Cutter {
    /// A space stands for any amount of white space.
    pub delimiter: u8,
    csv: csv_core::Reader,
}

impl Cutter {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, csv: ReaderBuilder::new().delimiter(delimiter).build() }
    }

    /// Returns `None` if the text is not exactly one record.
    pub fn record<'a>(&mut self, line: usize, text: &'a str) -> Option<Record<'a>> {
        let texts: Vec<Cow<str>> = match self.delimiter {
            b' ' => text.split_whitespace().map(Cow::from).collect(),
            _ if text.contains('"') => self.quoted_fields(text)?,
            delimiter => text.split(char::from(delimiter)).map(Cow::from).collect(),
        };
        let len = texts.len();
        let filled = texts.into_iter().enumerate().filter(|(_, text)| !text.trim().is_empty());
        let fields = filled.map(|(column, text)| Field::plain(column, text)).collect();
        Some(Record { line, len, fields })
    }

    fn quoted_fields<'a>(&mut self, text: &str) -> Option<Vec<Cow<'a, str>>> {
        let mut rest = text.as_bytes();
        let (mut field, mut field_len) = (vec![0; text.len() + 1], 0);
        let mut fields = Vec::new();
        self.csv.reset();
        loop {
            let (result, read, written) = self.csv.read_field(rest, &mut field[field_len..]);
            rest = &rest[read..];
            field_len += written;
            match result {
                // The next call has no input, which tells the parser that the record has ended.
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { record_end } => {
                    fields.push(String::from_utf8_lossy(&field[..field_len]).into_owned().into());
                    field_len = 0;
                    if record_end {
                        return rest.is_empty().then_some(fields);
                    }
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return None,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blank_fields_are_counted_but_not_kept() {
        let record = Cutter::new(b',').record(1, r#"a,, ,"b, ""c""""#).unwrap();
        assert_eq!((record.len, record.fields.len()), (4, 2));
        assert_eq!(record.text_at(3), Some(r#"b, "c""#));
    }

    #[test]
    fn two_lines_are_one_record_only_within_quotes() {
        assert!(Cutter::new(b',').record(1, "a,\"b\nc\"").is_some());
        assert!(Cutter::new(b',').record(1, "a,\"b\"\nc").is_none());
    }
}
