//! Records: objects whose keys are columns, of which one is read.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashMap;

use super::boards::{first_board, holds_board, is_board, key_board};
use super::document::{Member, Value};
use crate::board::fault::{Fault, LayoutError};
use crate::board::text::quote;
use crate::files::columns::{self, Choice, Surveyed, names_a_solution};
use crate::files::limits::{EARLY_LINES, MAX_NAMED_COLUMNS};
use crate::files::reading::Reading;
use crate::files::request::{Column, Request};

/// The keys that are read in every record of a file.
#[derive(Default)]
pub struct Keys {
    board: Option<String>,
    givens: Option<String>,
    regions: Option<String>,
    title: Option<String>,
}

/// What a record has under those keys.
#[derive(Default)]
pub struct Picked<'a> {
    pub board: Option<Value<'a>>,
    pub givens: Option<Value<'a>>,
    pub regions: Option<Value<'a>>,
    /// The title that was asked for, or its first text that is no board, or else its first list of
    /// such texts.
    pub title: Option<Value<'a>>,
    pub error: Option<LayoutError>,
}

/// Whether a value is a list, or an object that stands for one.
pub fn is_listing(value: Value) -> bool {
    // pandas writes a table as an object of columns, each keyed by the numbers of the rows.
    let is_an_item = |member: Value| member.is_object() && member.get("0").is_none();
    value.is_list() || value.is_keyed_by_ids() || value.values().all(is_an_item)
}

/// Whether a value is a string with something in it.
pub fn is_text(value: Value) -> bool {
    value.is_string() && !value.text().trim_matches(['"', ' ']).is_empty()
}

impl Keys {
    /// Chooses among the keys of the records in the early `values` of a file.
    pub fn survey<'a>(
        values: impl Iterator<Item = Value<'a>>,
        are_listed: bool,
        request: &Request,
    ) -> Result<Self, Fault> {
        let mut records = Vec::new();
        let mut budget = 2 * EARLY_LINES;
        for value in values.take(EARLY_LINES) {
            collect(value, are_listed, request, &mut records, &mut budget);
        }
        if records.is_empty() {
            return request.expect_no_columns().map(|()| Self::default());
        }
        // The fullest record shows the order of the columns, since others may lack some.
        records.sort_by_cached_key(|record| Reverse(record.members().count()));
        let (mut columns, mut places) = (Vec::<Surveyed>::new(), HashMap::new());
        let mut rows_with_boards: Vec<Vec<usize>> = Vec::new();
        for (row, record) in records.iter().enumerate() {
            for (at, member) in record.members().enumerate() {
                let is_answer =
                    |text: Cow<str>| request.find_answer(&text, None, record.cancel).is_some();
                let (name, value) = (member.name(), member.value);
                let has_board = holds_board(value, &request.notation)
                    || (request.expects_answers && value.string().is_some_and(is_answer));
                let is_wanted = has_board || request.asks_for(&name);
                if !places.contains_key(&name)
                    && columns.len() < MAX_NAMED_COLUMNS * (1 + usize::from(is_wanted))
                    && (is_wanted || at < MAX_NAMED_COLUMNS)
                {
                    places.insert(name.clone(), columns.len());
                    rows_with_boards.push(Vec::new());
                    columns.push(Surveyed::named(&name));
                }
                if let Some(&place) = places.get(&name).filter(|_| has_board) {
                    let column = &mut columns[place];
                    rows_with_boards[place].push(row);
                    column.has_boards = true;
                    column.boards.resize(records.len(), None);
                    column.boards[row] = first_board(member.value, &request.notation);
                }
            }
        }
        outvote_rare_keys(&mut columns, &rows_with_boards, records.len());
        let Choice { board, givens, regions, title } = columns::choose(&columns, request)?;
        let name = |at: Option<usize>| at.map(|at| columns[at].name.clone());
        let [board, givens, regions, title] = [board, givens, regions, title].map(name);
        Ok(Self { board, givens, regions, title })
    }

    /// Other keys that hold boards are noted as unchecked.
    pub fn pick<'a>(&mut self, record: Value<'a>, reading: &mut Reading) -> Picked<'a> {
        let notation = reading.notation;
        let (mut picked, mut titles, mut asked_title) = (Picked::default(), None, None);
        for member in record.members() {
            let (name, value) = (member.name(), member.value);
            let is = |key: &Option<String>| key.as_deref() == Some(&name);
            picked.givens = is(&self.givens).then_some(value).or(picked.givens);
            asked_title = is(&self.title).then_some(value).or(asked_title);
            // In most files the same one or two keys are passed over, and need no second look.
            let is_noted = reading.output.unchecked.iter().take(2).any(|known| *known == name);
            if is(&self.regions) {
                picked.regions = Some(value);
            } else if is(&self.board) {
                if picked.board.replace(value).is_some() {
                    picked.error = Some(LayoutError::RepeatedKey(quote(name.as_bytes())));
                }
            } else if is(&self.givens) || is(&self.title) || is_noted {
                continue;
            } else if holds_board(value, notation) {
                match self.board {
                    None => (self.board, picked.board) = (Some(name.into()), Some(value)),
                    Some(_) => reading.add_unchecked(&name),
                }
            } else if picked.title.is_none() && is_text(value) {
                picked.title = Some(value);
            } else if titles.is_none() && value.values().next().is_some_and(is_text) {
                titles = Some(value);
            }
        }
        let Some(boards) = picked.board else {
            let key = quote(self.board.as_deref().unwrap_or("board").as_bytes());
            let title = if self.title.is_some() { asked_title } else { picked.title };
            return Picked { title, error: Some(LayoutError::MissingKey(key)), ..picked };
        };
        // In a record of whole columns, the titles are a column too.
        let is_a_column = |titles: &Value| {
            titles.values().count() == boards.values().count() && !is_board(boards, notation)
        };
        let title = if self.title.is_some() {
            asked_title
        } else {
            titles.filter(is_a_column).or(picked.title)
        };
        Picked { title, ..picked }
    }

    /// An object is a record if it has a key that was asked for or a solution, or if it has a board
    /// and a title or is one of several. Any other, such as `{"easy": ..., "hard": ...}`, is read
    /// whole.
    pub fn is_record(&self, value: Value, is_listed: bool, request: &Request) -> bool {
        let notation = &request.notation;
        let is_asked =
            |member: Member| request.columns().any(|column| column.is_named(&member.name()));
        let is_chosen = |member: Member| self.board.as_deref() == Some(&member.name());
        let is_column = |member: Member| {
            let is_bare_board =
                || is_board(member.value, notation) && key_board(&member, notation).is_none();
            (is_listed && is_bare_board())
                || (holds_board(member.value, notation) && names_a_solution(&member.name()))
        };
        let has_boards = |value: Value| {
            is_board(value, notation)
                || (value.is_list() && value.values().any(|it| is_board(it, notation)))
        };
        let is_titled = |title: &Column| {
            value.members().any(|member| title.is_named(&member.name()))
                && value.values().any(has_boards)
        };
        let has_columns =
            || (is_listed && value.members().any(is_chosen)) || value.members().any(is_column);
        value.is_object()
            && (request.title.as_ref().is_some_and(is_titled)
                || (request.has_columns() && value.members().any(is_asked))
                || (!value.is_keyed_by_ids() && has_columns()))
    }
}

/// A key that has boards only in records that lack the usual one is likely that key, mistyped.
fn outvote_rare_keys(columns: &mut [Surveyed], rows_with_boards: &[Vec<usize>], records: usize) {
    let Some(usual) = rows_with_boards.iter().find(|rows| 2 * rows.len() > records) else { return };
    for (column, rows) in columns.iter_mut().zip(rows_with_boards) {
        column.has_boards = rows.iter().any(|row| usual.binary_search(row).is_ok());
    }
}

/// Adds the records in a value, looking at no more members than the `budget` allows.
fn collect<'a>(
    value: Value<'a>,
    is_listed: bool,
    request: &Request,
    records: &mut Vec<Value<'a>>,
    budget: &mut usize,
) {
    if Keys::default().is_record(value, is_listed, request) {
        records.push(value);
    } else if !is_board(value, &request.notation) {
        let are_listed = is_listing(value);
        // Long lists of other things must not use up the budget before the records come.
        let is_worth_a_look = |&member: &Value| {
            member.has_members()
                && (request.has_columns() || holds_board(member, &request.notation))
        };
        for member in value.values().filter(is_worth_a_look) {
            let Some(left) = budget.checked_sub(1) else { return };
            *budget = left;
            collect(member, are_listed, request, records, budget);
        }
    }
}
