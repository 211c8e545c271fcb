//! Grids and a table anywhere among the cells of a spreadsheet, whether it is a workbook or CSV.

mod placing;
mod plane;
mod strays;

use std::ops::Range;

use super::account::{Account, Fate};
use super::entry::{Board, Entry};
use super::error::Refusal;
use super::likeness::has_most_of_a_board;
use super::request::Reading;
use super::source::EARLY_LINES;
use super::table::Table;
use super::titles;
use crate::workbook::Sheet;
use plane::{Area, Plane, Role};

/// A sheet that is being read.
pub struct Survey<'a> {
    plane: Plane<'a>,
    reading: Reading<'a>,
    /// What parts the cells in the text of an entry.
    delimiter: char,
    /// Each with the column in which it starts.
    entries: Vec<(u32, Entry)>,
}

/// A piece of text that is left on a sheet.
pub struct Note<'a> {
    /// Which of the sheet's cells it is.
    pub cell: usize,
    pub line: usize,
    pub column: u32,
    pub text: &'a str,
}

impl<'a> Survey<'a> {
    pub fn new(sheet: &'a Sheet, delimiter: char, reading: Reading<'a>) -> Self {
        Self { plane: Plane::new(sheet, reading.notation), reading, delimiter, entries: Vec::new() }
    }

    pub fn has_entries(&self) -> bool {
        !self.entries.is_empty()
    }

    pub fn take_grids_with_borders(&mut self) {
        placing::with_borders(&self.plane).iter().for_each(|area| self.take_grid(area));
    }

    /// Takes the records of a table, if the cells that are left make one and have a board in them.
    pub fn take_table(&mut self, account: &mut Account) -> Result<bool, Refusal> {
        let (plane, reading) = (&mut self.plane, self.reading);
        let len =
            plane.sheet.cells().iter().map(|cell| cell.place.1 as usize + 1).max().unwrap_or(0);
        let record = |plane: &Plane<'a>, row: &Range<usize>| {
            plane.record(row.clone(), plane.place(row.start).0, len)
        };
        let early: Vec<_> = plane.rows().take(EARLY_LINES).map(|row| record(plane, &row)).collect();
        let Some(table) = Table::find(&early, None, reading)? else { return Ok(false) };
        if !early.iter().any(|record| Table::has_cells(record, reading)) {
            return Ok(false);
        }
        table.note_unchecked(&early, account, reading);
        for row in plane.rows().take_while(|_| reading.goes_on("")) {
            let mut record = record(plane, &row);
            record.fields.retain(|field| table.own.contains(&field.column));
            let fate = match record.line {
                _ if table.is_header(&record) => Fate::Header,
                line if line < table.first_line || record.fields.is_empty() => continue,
                _ => {
                    let entry = table.entry(&record, &record.joined(self.delimiter), reading);
                    let others = table.entries_of_other_columns(&record, reading);
                    let entries = [entry].into_iter().chain(others);
                    self.entries.extend(entries.map(|entry| (table.own.start as u32, entry)));
                    Fate::Board
                }
            };
            let own = row.filter(|&at| table.own.contains(&(plane.place(at).1 as usize)));
            own.collect::<Vec<_>>()
                .into_iter()
                .for_each(|at| _ = plane.fates[at].get_or_insert(fate));
        }
        Ok(true)
    }

    pub fn take_grids_without_borders(&mut self) {
        let areas = placing::without_borders(&self.plane, self.reading);
        let mut is_spare = vec![true; self.plane.roles.len()];
        for area in &areas {
            let labels = area.sides().into_iter().filter(|side| placing::counts(&self.plane, side));
            labels
                .chain([area.clone()])
                .flat_map(|part| self.plane.within(&part))
                .for_each(|at| is_spare[at] = false);
        }
        let is_sure = |area: &&Area| {
            self.reading.goes_on("")
                && !placing::may_span_a_gap(&self.plane, area, |at| is_spare[at])
        };
        areas
            .iter()
            .filter(is_sure)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|area| self.take_grid(area));
    }

    pub fn take_strays(&mut self) {
        for (area, error) in strays::take(&mut self.plane, self.reading) {
            self.add(&area, Err(error), area.rows.start);
        }
    }

    fn take_grid(&mut self, area: &Area) {
        let board = self.plane.board(area);
        self.plane.take(area, if board.is_ok() { Fate::Board } else { Fate::Error });
        let sides = area.sides();
        let are_labels = sides.each_ref().map(|side| placing::counts(&self.plane, side));
        for (side, _) in sides.iter().zip(are_labels).filter(|&(_, are_labels)| are_labels) {
            self.plane.take(side, Fate::Header);
        }
        self.add(area, board, area.rows.start - u32::from(are_labels[0]));
    }

    /// Adds the entry of an area. Its title is the nearest text in the two rows above `top`.
    fn add(&mut self, area: &Area, board: Board, top: u32) {
        let plane = &mut self.plane;
        let row = |row: u32, columns| Area { rows: row..row + 1, columns };
        let is_text = |&at: &usize| plane.roles[at] == Role::Other;
        let texts_in = |above| {
            plane.within(&row(above, area.columns.clone())).filter(is_text).collect::<Vec<_>>()
        };
        let texts = (top.saturating_sub(2)..top)
            .rev()
            .map(texts_in)
            .find(|texts| !texts.is_empty())
            .unwrap_or_default();
        let words: Vec<_> = texts.iter().map(|&at| plane.text(at).trim()).collect();
        let text = Some(words.join(" ")).filter(|text| !has_most_of_a_board(text, plane.notation));
        let title = text.and_then(|text| titles::cleaned(&text));
        texts
            .iter()
            .filter(|_| title.is_some())
            .for_each(|&at| plane.fates[at] = Some(Fate::Title));
        let first_row = plane.all_within(&row(area.rows.start, area.columns.clone()));
        let mut fields = vec![""; area.columns.len()];
        first_row.for_each(|at| {
            fields[(plane.place(at).1 - area.columns.start) as usize] = plane.text(at)
        });
        let entry = Entry::new(
            area.rows.start as usize + 1,
            &fields.join(&self.delimiter.to_string()),
            board,
        );
        self.entries.push((area.columns.start, entry.with_title(title)));
    }

    /// The text that is left, column by column.
    pub fn notes(&self) -> Vec<Note<'a>> {
        let plane = &self.plane;
        let left = (0..plane.roles.len())
            .filter(|&at| plane.fates[at].is_none() && plane.roles[at] == Role::Other);
        let note = |cell| Note {
            cell,
            line: plane.place(cell).0 as usize + 1,
            column: plane.place(cell).1,
            text: plane.text(cell),
        };
        let mut notes: Vec<_> = left.map(note).collect();
        notes.sort_by_key(|note| note.column);
        notes
    }

    /// Says what the stages for text have made of a note.
    pub fn take_note(&mut self, note: &Note, fate: Fate, entries: Vec<Entry>) {
        self.plane.fates[note.cell] = self.plane.fates[note.cell].max(Some(fate));
        self.entries.extend(entries.into_iter().map(|entry| (note.column, entry)));
    }

    /// The line and the fate of each row that has cells, with the text of those that were passed
    /// over.
    pub fn fates(&self) -> impl Iterator<Item = (usize, Fate, String)> {
        let plane = &self.plane;
        let fate = |at: usize| {
            plane.fates[at].unwrap_or(if plane.roles[at] == Role::Nothing {
                Fate::Blank
            } else {
                Fate::PassedOver
            })
        };
        plane.rows().map(move |row| {
            let passed_over: Vec<_> = row
                .clone()
                .filter(|&at| fate(at) == Fate::PassedOver)
                .map(|at| plane.text(at))
                .collect();
            let line = plane.place(row.start).0 as usize + 1;
            (
                line,
                row.map(fate).max().unwrap_or(Fate::Blank),
                passed_over.join(&self.delimiter.to_string()),
            )
        })
    }

    /// By their top row, and then from the left.
    pub fn into_entries(mut self) -> impl Iterator<Item = Entry> {
        self.entries.sort_by_key(|(column, entry)| (entry.line, *column));
        self.entries.into_iter().map(|(_, entry)| entry)
    }
}
