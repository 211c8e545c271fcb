//! One row of a table, whether it comes from CSV, a sheet or JSON.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::files::entry::{Board, board_in, cause};
use crate::files::error::Error;
use crate::files::json_value::Value;
use crate::files::request::Reading;
use crate::parse::loose;
use crate::replies::find_sudoku;
use crate::workbook::{Kind, Sheet, cell_name};

pub struct Field<'a> {
    pub column: usize,
    pub text: Cow<'a, str>,
    pub kind: Kind,
    /// The value, if it is JSON and no string.
    pub json: Option<Value<'a>>,
}

pub struct Record<'a> {
    pub line: usize,
    /// Those that are not blank, from the left.
    pub fields: Vec<Field<'a>>,
    /// How many there are, with the blank ones.
    pub len: usize,
}

/// The columns that hold one board: one, or one for each row, or one for each cell.
pub type Slot = Range<usize>;

impl<'a> Field<'a> {
    /// Its text, with a line for each row if it is a list of them.
    pub fn rows(&self) -> String {
        let Some(list) = self.json else { return self.text.to_string() };
        let row = |row: Value| {
            row.string()
                .map_or_else(|| row.text.replace(['[', ']', ',', '"', '\n'], ""), String::from)
        };
        list.values().map(row).collect::<Vec<_>>().join("\n")
    }

    pub fn plain(column: usize, text: impl Into<Cow<'a, str>>) -> Self {
        Self { column, text: text.into(), kind: Kind::Plain, json: None }
    }
}

impl<'a> Record<'a> {
    pub fn within(&self, slot: &Slot) -> &[Field<'a>] {
        let first = |column| self.fields.partition_point(|field| field.column < column);
        &self.fields[first(slot.start)..first(slot.end)]
    }

    pub fn text_at(&self, column: usize) -> Option<&str> {
        self.within(&(column..column + 1)).first().map(|field| &*field.text)
    }

    /// Writes the fields into a sheet, in the row of the record's line.
    pub fn add_to(&self, sheet: &mut Sheet) {
        for field in &self.fields {
            sheet.push((self.line as u32 - 1, field.column as u32), Kind::Plain, &field.text);
        }
    }

    /// The fields as one line. Long runs of blank ones are cut short.
    pub fn joined(&self, delimiter: char) -> String {
        const MOST_BLANKS: usize = 256;
        let (mut line, mut last) = (String::new(), 0);
        for (column, text) in
            self.fields.iter().map(|it| (it.column, &*it.text)).chain([(self.len.max(1) - 1, "")])
        {
            line.extend(std::iter::repeat_n(
                delimiter,
                column.saturating_sub(last).min(MOST_BLANKS),
            ));
            line.push_str(text);
            last = column;
        }
        line
    }

    /// The board in a slot. `givens` are its puzzle, if it is an answer.
    pub fn board(&self, slot: &Slot, givens: Option<&[u8]>, reading: Reading) -> Board {
        let (fields, notation) = (self.within(slot), reading.notation);
        if let Some(field) =
            fields.iter().find(|field| matches!(field.kind, Kind::Formula | Kind::Merged))
        {
            let name = cell_name((self.line as u32 - 1, field.column as u32));
            return Err(if field.kind == Kind::Merged {
                Error::Merged(name)
            } else {
                Error::NoResult(name)
            });
        }
        let mut texts = vec![""; slot.len()];
        fields.iter().for_each(|field| texts[field.column - slot.start] = &field.text);
        match fields {
            [] if slot.len() != notation.shape.cells() || slot.len() == 1 => Err(Error::Blank),
            [Field { json: Some(value), .. }] if slot.len() == 1 => value.board(notation),
            [Field { text, .. }] if slot.len() == 1 => board_in(text, notation).or_else(|error| {
                let find = || find_sudoku(text.as_bytes(), givens, notation, reading.cancel);
                reading
                    .request
                    .expects_answers
                    .then(find)
                    .flatten()
                    .ok_or_else(|| cause(error, text, notation))
            }),
            _ if slot.len() == notation.shape.cells() => Ok(loose::cells(
                &texts.iter().map(|text| text.trim().as_bytes()).collect::<Vec<_>>(),
                notation,
            )?),
            _ => Ok(loose::grid(
                &texts.iter().map(|text| text.as_bytes()).collect::<Vec<_>>(),
                None,
                notation,
            )?),
        }
    }
}

/// Cuts text into fields.
pub struct Cutter {
    pub delimiter: u8,
    csv: csv_core::Reader,
}

impl Cutter {
    pub fn new(delimiter: u8) -> Self {
        Self { delimiter, csv: ReaderBuilder::new().delimiter(delimiter).build() }
    }

    /// `None` if the text is not just one record. A space as the delimiter stands for any number.
    pub fn record<'a>(&mut self, line: usize, text: &'a str) -> Option<Record<'a>> {
        let texts: Vec<Cow<str>> = match self.delimiter {
            b' ' => text.split_whitespace().map(Cow::from).collect(),
            _ if text.contains('"') => self.quoted_fields(text)?,
            delimiter => text.split(char::from(delimiter)).map(Cow::from).collect(),
        };
        let (len, fields) = (texts.len(), texts.into_iter().enumerate());
        let filled = fields.filter(|(_, text)| !text.trim().is_empty());
        Some(Record {
            line,
            len,
            fields: filled.map(|(column, text)| Field::plain(column, text)).collect(),
        })
    }

    fn quoted_fields<'a>(&mut self, text: &str) -> Option<Vec<Cow<'a, str>>> {
        let (mut rest, mut room, mut len, mut fields) =
            (text.as_bytes(), vec![0; text.len() + 1], 0, Vec::new());
        self.csv.reset();
        loop {
            let (result, read, written) = self.csv.read_field(rest, &mut room[len..]);
            (rest, len) = (&rest[read..], len + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { record_end } => {
                    fields.push(
                        String::from_utf8_lossy(&room[..std::mem::take(&mut len)])
                            .into_owned()
                            .into(),
                    );
                    if record_end {
                        return rest.is_empty().then_some(fields);
                    }
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => return None,
            }
        }
    }
}
