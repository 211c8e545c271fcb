//! Finding the boards in one JSON value. They are only noted here, and read when their turn comes.

use std::ops::Range;

use super::ipuz;
use crate::board::notation::EMPTY;
use crate::board::shape::Shape;
use crate::board::text::offset_in;
use crate::files::account::Account;
use crate::files::error::{MAX_JSON_ITEMS, Refusal};
use crate::files::json_value::Value;
use crate::files::likeness::{has_encoded_data, has_most_of_a_board, is_number};
use crate::files::request::Reading;
use crate::files::solution::{FieldName, solves};
use crate::files::source::EARLY_LINES;
use crate::files::table::{Field, Record, Table};
use crate::parse::tokens::{Tally, is_most_of};

/// Keys beyond these are data, and no columns.
const MOST_COLUMNS: usize = 1000;

/// A value that is one entry. Its parts are given by their places in the text, and may be empty.
pub struct Item {
    pub value: Range<u32>,
    pub title: Range<u32>,
    pub solution: Range<u32>,
    /// Which of the tables it is a record of.
    pub table: Option<u32>,
}

pub struct Walk<'a> {
    pub text: &'a str,
    pub items: Vec<Item>,
    pub tables: &'a mut Vec<Table>,
    pub account: &'a mut Account,
    pub reading: Reading<'a>,
}

/// What a value turned out to hold.
#[derive(Clone, Copy, Default)]
pub struct Content {
    pub has_entries: bool,
    /// If it has none, what its numbers and strings are made of.
    tally: Tally,
}

const ENTRIES: Content = Content { has_entries: true, tally: Tally::NONE };

impl<'a> Walk<'a> {
    /// `title` is the nearest key.
    pub fn value(&mut self, value: Value<'a>, title: Option<Value>) -> Result<Content, Refusal> {
        let notation = self.reading.notation;
        if !self.reading.goes_on("") {
            return Ok(ENTRIES);
        } else if self.is_board(value) {
            return self.add(value, title, None, None);
        }
        let content = match value.string() {
            _ if value.is_object() => self.object(value, title)?,
            _ if value.is_list() => self.list(value, title)?,
            Some(text) if has_most_of_a_board(&text, notation) || has_encoded_data(&text) => {
                return self.add(value, title, None, None);
            }
            text => Content {
                has_entries: false,
                tally: Tally::of_line(text.as_deref().unwrap_or(value.text).as_bytes(), notation),
            },
        };
        let Content { has_entries, tally } = content;
        let is_damaged = tally.has_few_strays()
            && tally.marks > 1
            && tally.total() <= 2 * Shape::MAX_CELLS
            && is_most_of(tally.total(), notation.shape.cells());
        if !has_entries && is_damaged { self.add(value, title, None, None) } else { Ok(content) }
    }

    /// Among boards, an item that is none is an entry too, and will be an error.
    fn list(&mut self, list: Value<'a>, title: Option<Value>) -> Result<Content, Refusal> {
        if let Some(table) = self.table(list.values().take(EARLY_LINES), true)? {
            return list
                .values()
                .try_fold(ENTRIES, |_, record| self.add(record, None, None, Some(table)));
        }
        let (start, mut whole) = (self.items.len(), Content::default());
        for item in list.values() {
            let content = self.value(item, title)?;
            if !content.has_entries {
                self.add(item, title, None, None)?;
            }
            whole = whole.with(content);
        }
        if !whole.has_entries {
            self.items.truncate(start);
        }
        Ok(whole)
    }

    fn object(&mut self, object: Value<'a>, title: Option<Value>) -> Result<Content, Refusal> {
        let request = self.reading.request;
        if let Some(puzzle) = ipuz::is_ipuz(object).then(|| object.get("puzzle")).flatten() {
            ipuz::check_rules(object, request)?;
            if request.column.is_none() {
                return self.add(puzzle, object.get("title"), object.get("solution"), None);
            }
        }
        // One object is a record if it has a solution, or a column was asked for. So are the values
        // of an object, if they are all objects with one puzzle.
        let early = || object.values().take(MOST_COLUMNS);
        let boards: Vec<_> = early()
            .filter(|it| it.may_be_a_board())
            .filter_map(|it| it.board(self.reading.notation).ok())
            .take(8)
            .collect();
        let has_solution = boards
            .iter()
            .any(|board| boards.iter().any(|it| solves(board, it, self.reading.notation)));
        let is_record =
            (has_solution && boards.len() == 2) || (request.needs_columns() && !boards.is_empty());
        if is_record && let Some(table) = self.table([object].into_iter(), true)? {
            return self.add(object, title, None, Some(table));
        } else if early().count() > 1
            && early().all(Value::is_object)
            && let Some(table) = self.table(early(), false)?
        {
            return object.members().try_fold(ENTRIES, |_, (key, record)| {
                self.add(record, Some(key), None, Some(table))
            });
        }
        // Beside boards, a third of one is an entry too.
        let (start, mut whole, notation) =
            (self.items.len(), Content::default(), self.reading.notation);
        let mut keys_with_entries = Vec::new();
        for (key, value) in object.members() {
            let content @ Content { tally, .. } = self.value(value, Some(key))?;
            keys_with_entries.extend(content.has_entries.then_some(key));
            let size = notation.shape.cells();
            let is_a_part = tally.has_few_strays()
                && tally.empties > 0
                && (size / 3 + 1..2 * size).contains(&tally.total());
            if !content.has_entries
                && is_a_part
                && value.text.contains(['.', '['])
                && !is_number(value.text, notation)
            {
                self.add(value, Some(key), None, None)?;
            }
            whole = whole.with(content);
        }
        if !whole.has_entries {
            self.items.truncate(start);
        }
        if let [only_key] = keys_with_entries[..]
            && object.values().nth(1).is_some()
        {
            self.note_if_all_are_full(only_key, start);
        }
        // The only board in an object is called by the first other text there.
        let (text, is_a_name) = (self.text, |it: &Value| {
            it.string().is_some_and(|it| it.contains(char::is_alphabetic))
        });
        if let [only] = &mut self.items[start..]
            && only.table.is_none()
            && early().all(|it| it.text != "null")
        {
            let mut names = early().filter(is_a_name).map(|name| place(name, text));
            only.title = names.find(|name| *name != only.value).unwrap_or(only.title.clone());
        }
        Ok(whole)
    }

    /// The table that these early values are the records of, if any. Unless it `may_leave_out` a
    /// column of boards, it must have no more than a puzzle and its solution.
    pub fn table(
        &mut self,
        early: impl Iterator<Item = Value<'a>>,
        may_leave_out: bool,
    ) -> Result<Option<u32>, Refusal> {
        let objects: Vec<_> = early
            .filter(|value| value.is_object() && value.text.len() <= crate::parse::MAX_TEXT)
            .collect();
        let mut keys: Vec<String> = Vec::new();
        for key in
            objects.iter().flat_map(|object| object.members()).filter_map(|(key, _)| key.string())
        {
            if keys.len() < MOST_COLUMNS && !keys.iter().any(|known| *known == key) {
                keys.push(key.into());
            }
        }
        if keys.is_empty() || objects.iter().copied().any(ipuz::is_ipuz) {
            return Ok(None);
        }
        let records: Vec<_> = objects.iter().map(|&object| record(0, object, &keys)).collect();
        let table = Table::find(&records, Some(&keys), self.reading)?;
        let Some(table) = table.filter(|table| may_leave_out || table.has_one_puzzle()) else {
            return Ok(None);
        };
        table.note_unchecked(&records, self.account, self.reading);
        if self.tables.last().is_none_or(|last| *last != table) {
            self.tables.push(table);
        }
        Ok(Some(self.tables.len() as u32 - 1))
    }

    /// Names a key in the account if the entries from `start` on, which it holds, are all full
    /// grids. They may be solutions whose puzzles are missing, as in `{"puzzle": null, "key": ...}`.
    fn note_if_all_are_full(&mut self, key: Value, start: usize) {
        let notation = self.reading.notation;
        if !notation.quirks.has_solutions || self.reading.request.expects_answers {
            return;
        }
        let is_full = |item: &Item| {
            let text = &self.text[item.value.start as usize..item.value.end as usize];
            item.table.is_none()
                && Value { text }.board(notation).is_ok_and(|cells| !cells.contains(&EMPTY))
        };
        if self.items[start..].iter().all(is_full)
            && let Some(name) = key.string()
        {
            self.account.note_chosen_full_grids(FieldName::Key(name.into()));
        }
    }

    fn is_board(&self, value: Value) -> bool {
        let notation = self.reading.notation;
        let is_long_enough = value.text.len() > notation.shape.cells() || notation.quirks.has_fen;
        value.may_be_a_board() && is_long_enough && value.reads_as_board(notation)
    }

    pub fn add(
        &mut self,
        value: Value,
        title: Option<Value>,
        solution: Option<Value>,
        table: Option<u32>,
    ) -> Result<Content, Refusal> {
        let place = |part| place(part, self.text);
        let [title, solution] = [title, solution].map(|part| part.map_or(0..0, place));
        self.items.push(Item { value: place(value), title, solution, table });
        if self.items.len() > MAX_JSON_ITEMS { Err(Refusal::CrowdedJson) } else { Ok(ENTRIES) }
    }
}

fn place(part: Value, text: &str) -> Range<u32> {
    let start = offset_in(text, part.text) as u32;
    start..start + part.text.len() as u32
}

impl Content {
    fn with(self, other: Self) -> Self {
        Self {
            has_entries: self.has_entries || other.has_entries,
            tally: [self.tally, other.tally].into_iter().sum(),
        }
    }
}

/// An object as a record with these columns. Its other keys come after them.
pub fn record<'a>(line: usize, object: Value<'a>, keys: &[String]) -> Record<'a> {
    let field = |(at, (key, value)): (usize, (Value, Value<'a>))| {
        let key = key.string().unwrap_or_default();
        let known = if keys.get(at).is_some_and(|usual| *usual == key) {
            Some(at)
        } else {
            keys.iter().position(|it| *it == key)
        };
        let column = known.unwrap_or(keys.len() + at);
        value
            .string()
            .map_or(Field { json: Some(value), ..Field::plain(column, value.text) }, |text| {
                Field::plain(column, text)
            })
    };
    let mut fields: Vec<_> =
        object.members().enumerate().map(field).filter(|field| !field.text.is_empty()).collect();
    fields.sort_by_key(|field| field.column);
    Record { line, fields, len: keys.len() }
}
