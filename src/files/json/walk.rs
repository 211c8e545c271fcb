//! Searching one JSON value for boards. They are only noted here, and are read when their turn comes.

use std::ops::Range;

use super::ipuz;
use super::records::{self, MOST_COLUMNS};
use super::value::Value;
use crate::board::cells::EMPTY;
use crate::board::notation::Notation;
use crate::board::shape::Shape;
use crate::board::text::offset_in;
use crate::files::account::Account;
use crate::files::buffer::EARLY_LINES;
use crate::files::likeness::{
    has_encoded_data, has_most_of_a_board, is_a_decimal_fraction, is_number,
};
use crate::files::refusal::{MAX_JSON_ITEMS, Refusal};
use crate::files::request::Reading;
use crate::files::solution::{FieldName, solves};
use crate::files::table::Table;
use crate::parse::MAX_TEXT;
use crate::parse::tokens::{Tally, cell, is_most_of};

/// The place of a table in the list of a file's tables.
pub type TableId = u32;

/// Where a value lies in the text. A document may have millions of items, so this is kept small.
#[derive(Clone, Default, PartialEq)]
pub struct Location(Range<u32>);

impl Location {
    pub fn is_absent(&self) -> bool {
        self.0.is_empty()
    }

    pub fn value_in<'a>(&self, text: &'a str) -> Option<Value<'a>> {
        let text = &text[self.0.start as usize..self.0.end as usize];
        if text.is_empty() { None } else { Some(Value { text }) }
    }
}

/// A value that will be one entry.
pub struct Item {
    pub value: Location,
    pub title: Location,
    pub solution: Location,
    /// The table that the value is a record of, if any.
    pub table: Option<TableId>,
}

pub struct Walk<'a> {
    text: &'a str,
    pub items: Vec<Item>,
    tables: &'a mut Vec<Table>,
    account: &'a mut Account,
    reading: Reading<'a>,
}

/// What a value turned out to hold.
#[derive(Clone, Copy, Default)]
struct Content {
    has_entries: bool,
    /// What its other numbers and strings are made of.
    tally: Tally,
}

impl Content {
    const ENTRIES: Self = Self { has_entries: true, tally: Tally::NONE };

    /// The digits of a number such as `0.8461538461538461` are not cells. Those of a string such as
    /// `"3.41"` are, since it may be a row.
    fn of_leaf(value: Value, notation: &Notation) -> Self {
        let text = value.string().unwrap_or(value.text.into());
        let is_a_fraction = value.is_number() && is_a_decimal_fraction(&text);
        if is_a_fraction && cell(text.as_bytes(), notation).is_none() {
            return Self::default();
        }
        Self { has_entries: false, tally: Tally::of_line(text.as_bytes(), notation) }
    }

    fn add(&mut self, other: Self) {
        self.has_entries |= other.has_entries;
        self.tally = self.tally + other.tally;
    }
}

impl<'a> Walk<'a> {
    pub fn new(
        text: &'a str,
        tables: &'a mut Vec<Table>,
        account: &'a mut Account,
        reading: Reading<'a>,
    ) -> Self {
        Self { text, items: Vec::new(), tables, account, reading }
    }

    /// Searches values until one has entries, and says whether one had.
    pub fn finds_entries_in_any(&mut self, values: &[Value<'a>]) -> Result<bool, Refusal> {
        for &value in values {
            if self.search(value, None)?.has_entries {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `key` is the nearest key above the value, which becomes the title of its boards.
    fn search(&mut self, value: Value<'a>, key: Option<Value>) -> Result<Content, Refusal> {
        let notation = self.reading.notation;
        if self.reading.is_cancelled() {
            return Ok(Content::ENTRIES);
        }
        if !is_meant_as_a_board(value, notation) {
            let content = if value.is_object() {
                self.search_object(value, key)?
            } else if value.is_list() {
                self.search_list(value, key)?
            } else {
                Content::of_leaf(value, notation)
            };
            if content.has_entries || !adds_up_to_a_damaged_board(content.tally, notation) {
                return Ok(content);
            }
        }
        self.add_board(value, key)?;
        Ok(Content::ENTRIES)
    }

    /// If a list has any boards, each of its other items is an entry too, and will be an error.
    fn search_list(&mut self, list: Value<'a>, key: Option<Value>) -> Result<Content, Refusal> {
        if let Some(table) = self.table_of_records(list.values().take(EARLY_LINES))? {
            list.values().try_for_each(|record| self.add_record(record, None, table))?;
            return Ok(Content::ENTRIES);
        }
        let (first_item, mut whole) = (self.items.len(), Content::default());
        for value in list.values() {
            let content = self.search(value, key)?;
            if !content.has_entries {
                self.add_board(value, key)?;
            }
            whole.add(content);
        }
        if !whole.has_entries {
            self.items.truncate(first_item);
        }
        Ok(whole)
    }

    /// An object is an ipuz file, or one record, or records by their ids. Otherwise it is searched.
    fn search_object(&mut self, object: Value<'a>, key: Option<Value>) -> Result<Content, Refusal> {
        if self.add_if_ipuz(object)? {
            return Ok(Content::ENTRIES);
        }
        if is_one_record(object, self.reading)
            && let Some(table) = self.table_of_records([object].into_iter())?
        {
            self.add_record(object, key, table)?;
            return Ok(Content::ENTRIES);
        }
        if let Some(table) = self.table_of_records_by_id(object)? {
            object
                .members()
                .try_for_each(|(id, record)| self.add_record(record, Some(id), table))?;
            return Ok(Content::ENTRIES);
        }
        self.search_members(object)
    }

    fn add_if_ipuz(&mut self, object: Value<'a>) -> Result<bool, Refusal> {
        if !ipuz::is_ipuz(object) {
            return Ok(false);
        }
        let Some(puzzle) = object.get("puzzle") else { return Ok(false) };
        ipuz::check_rules(object, self.reading.request)?;
        if self.reading.request.column.is_some() {
            return Ok(false);
        }
        self.add(puzzle, object.get("title"), object.get("solution"), None)?;
        Ok(true)
    }

    /// If the object has any boards, a member with over a third of a board is an entry too, and
    /// will be an error.
    fn search_members(&mut self, object: Value<'a>) -> Result<Content, Refusal> {
        let (first_item, mut whole) = (self.items.len(), Content::default());
        let mut keys_with_entries = Vec::new();
        for (key, value) in object.members() {
            let content = self.search(value, Some(key))?;
            if content.has_entries {
                keys_with_entries.push(key);
            } else if is_a_piece_of_a_board(value, content.tally, self.reading.notation) {
                self.add_board(value, Some(key))?;
            }
            whole.add(content);
        }
        if !whole.has_entries {
            self.items.truncate(first_item);
        }
        if let [only_key] = keys_with_entries[..]
            && object.values().nth(1).is_some()
        {
            self.note_if_all_are_full(only_key, first_item);
        }
        if self.items.len() == first_item + 1 {
            self.name_the_only_board(object, first_item);
        }
        Ok(whole)
    }

    /// The only board in an object takes its title from the first other text there. If a member is
    /// null, the board keeps its key, which shows that it may not be the board that was meant.
    fn name_the_only_board(&mut self, object: Value, item: usize) {
        if self.items[item].table.is_some() || early_values(object).any(|it| it.text == "null") {
            return;
        }
        let mut names =
            early_values(object).filter(|&it| has_letters(it)).map(|it| self.locate(it));
        if let Some(name) = names.find(|name| *name != self.items[item].value) {
            self.items[item].title = name;
        }
    }

    /// Names a key in the account if its entries, which start at `first_item`, are all full grids.
    /// They may be solutions whose puzzles are missing, as in `{"puzzle": null, "key": ...}`.
    fn note_if_all_are_full(&mut self, key: Value, first_item: usize) {
        if self.reading.notation.quirks.has_solutions
            && !self.reading.request.expects_answers
            && self.items[first_item..].iter().all(|item| self.is_a_full_grid(item))
            && let Some(name) = key.string()
        {
            self.account.note_chosen_full_grids(FieldName::Key(name.into()));
        }
    }

    fn is_a_full_grid(&self, item: &Item) -> bool {
        let (None, Some(value)) = (item.table, item.value.value_in(self.text)) else {
            return false;
        };
        value.board(self.reading.notation).is_ok_and(|cells| !cells.contains(&EMPTY))
    }

    /// The table that these early values are the records of, if any.
    pub fn table_of_records(
        &mut self,
        early: impl Iterator<Item = Value<'a>>,
    ) -> Result<Option<TableId>, Refusal> {
        self.table_that(|_| true, early)
    }

    /// The table of an object such as `{"mon": {"grid": ...}, "tue": {"grid": ...}}`. Its values must
    /// each have one puzzle. If they have several, searching them finds all, which is safer.
    fn table_of_records_by_id(&mut self, object: Value<'a>) -> Result<Option<TableId>, Refusal> {
        if early_values(object).count() < 2 || !early_values(object).all(Value::is_object) {
            return Ok(None);
        }
        self.table_that(Table::has_one_puzzle, early_values(object))
    }

    fn table_that(
        &mut self,
        is_acceptable: fn(&Table) -> bool,
        early: impl Iterator<Item = Value<'a>>,
    ) -> Result<Option<TableId>, Refusal> {
        let objects: Vec<_> =
            early.filter(|it| it.is_object() && it.text.len() <= MAX_TEXT).collect();
        let keys = records::keys_of(&objects);
        if keys.is_empty() || objects.iter().copied().any(ipuz::is_ipuz) {
            return Ok(None);
        }
        let records: Vec<_> = objects.iter().map(|&it| records::of_object(it, &keys)).collect();
        let Some(table) = Table::find(&records, Some(&keys), self.reading)?.filter(is_acceptable)
        else {
            return Ok(None);
        };
        table.note_unchecked(&records, self.account, self.reading);
        if self.tables.last() != Some(&table) {
            self.tables.push(table);
        }
        Ok(Some(self.tables.len() as TableId - 1))
    }

    pub fn add_board(&mut self, value: Value, title: Option<Value>) -> Result<(), Refusal> {
        self.add(value, title, None, None)
    }

    pub fn add_record(
        &mut self,
        record: Value,
        title: Option<Value>,
        table: TableId,
    ) -> Result<(), Refusal> {
        self.add(record, title, None, Some(table))
    }

    fn add(
        &mut self,
        value: Value,
        title: Option<Value>,
        solution: Option<Value>,
        table: Option<TableId>,
    ) -> Result<(), Refusal> {
        self.items.push(Item {
            value: self.locate(value),
            title: title.map(|it| self.locate(it)).unwrap_or_default(),
            solution: solution.map(|it| self.locate(it)).unwrap_or_default(),
            table,
        });
        if self.items.len() > MAX_JSON_ITEMS { Err(Refusal::CrowdedJson) } else { Ok(()) }
    }

    fn locate(&self, value: Value) -> Location {
        let start = offset_in(self.text, value.text) as u32;
        Location(start..start + value.text.len() as u32)
    }
}

fn early_values(object: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    object.values().take(MOST_COLUMNS)
}

fn has_letters(value: Value) -> bool {
    value.string().is_some_and(|text| text.contains(char::is_alphabetic))
}

/// Whether a value reads as a board, or is a string that has most of one or may have one encoded.
fn is_meant_as_a_board(value: Value, notation: &Notation) -> bool {
    let is_long_enough = value.text.len() > notation.shape.cells() || notation.quirks.has_fen;
    if value.may_be_a_board() && is_long_enough && value.reads_as_board(notation) {
        return true;
    }
    value
        .string()
        .is_some_and(|text| has_most_of_a_board(&text, notation) || has_encoded_data(&text))
}

/// Whether the numbers and strings in a list or an object come to most of a board. A list that is
/// far longer than any board is other data.
fn adds_up_to_a_damaged_board(tally: Tally, notation: &Notation) -> bool {
    tally.has_few_strays()
        && tally.marks > 1
        && is_most_of(tally.total(), notation.shape.cells())
        && tally.total() <= 2 * Shape::MAX_CELLS
}

/// Whether a list, or a string with dots, has from a third of a board's cells to twice as many.
fn is_a_piece_of_a_board(value: Value, tally: Tally, notation: &Notation) -> bool {
    let size = notation.shape.cells();
    tally.has_few_strays()
        && tally.empties > 0
        && (size / 3 + 1..2 * size).contains(&tally.total())
        && value.text.contains(['.', '['])
        && !is_number(value.text, notation)
}

/// An object is a record if it has a puzzle and its solution, or has a board while a column has
/// been asked for.
fn is_one_record(object: Value, reading: Reading) -> bool {
    let notation = reading.notation;
    let candidates = early_values(object).filter(|value| value.may_be_a_board());
    let boards: Vec<_> =
        candidates.filter_map(|value| value.board(notation).ok()).take(3).collect();
    match &boards[..] {
        [] => false,
        _ if reading.request.needs_columns() => true,
        [one, other] => solves(one, other, notation) || solves(other, one, notation),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use crate::files::testing::*;

    /// Whether each entry is a board. `P`, `Q` and `S` stand for two puzzles and a solution.
    fn boards(json: &str) -> Vec<bool> {
        let mut text = json.to_owned();
        for (letter, board) in [("P", PUZZLE), ("Q", OTHER_PUZZLE), ("S", SOLUTION)] {
            text = text.replace(letter, &format!("\"{board}\""));
        }
        read(&text, sudoku()).iter().map(Result::is_ok).collect()
    }

    #[test]
    fn among_boards_any_other_item_is_an_error() {
        assert_eq!(boards(r#"{"all": [P, null, Q], "tags": ["a", null]}"#), [true, false, true]);
    }

    #[test]
    fn a_puzzle_and_its_solution_are_one_record_but_two_puzzles_are_two_boards() {
        assert_eq!(boards(r#"{"a": P, "b": S}"#), [true]);
        assert_eq!(boards(r#"{"a": P, "b": Q}"#), [true, true]);
    }

    #[test]
    fn records_by_id_are_a_table_only_if_each_has_one_puzzle() {
        assert_eq!(boards(r#"{"mon": {"grid": P}, "tue": {"grid": null}}"#), [true, false]);
        assert_eq!(boards(r#"{"mon": {"a": P, "b": Q}, "tue": {"a": P, "b": Q}}"#), [true; 4]);
    }

    #[test]
    fn a_list_with_a_lost_row_is_a_damaged_board() {
        assert_eq!(boards(r#"{"grid": [[1, 2, 0, 0], [0, 0, 1, 0], [0, 1, 0, 3]]}"#), [false]);
    }

    #[test]
    fn a_third_of_a_board_is_an_error_only_beside_a_board() {
        assert_eq!(boards(r#"{"a": P, "b": "12....1"}"#), [true, false]);
    }
}
