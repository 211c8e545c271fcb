//! Text or a sheet, whose lines are dealt to a table, to a block of cells, or to the page.

use std::collections::VecDeque;
use std::io::BufRead;

use super::delimiter::SHEET_DELIMITERS;
use super::line_class::is_surely_of_a_grid;
use super::lines::{Line, Lines};
use super::mail::MailPart;
use super::page::Page;
use super::reading::{Entry, Reading};
use super::records::Records;
use super::sheet::{self, Block, OpenEnds, Part};
use super::table::Table;
use crate::board::fault::{Fault, Found, Problem};
use crate::board::notation::Notation;
use crate::workbook::{Kind, Sheet};

#[derive(Default)]
pub struct Text {
    records: Records,
    table: Option<Table>,
    /// The last line at which no table starts.
    surveyed: usize,
    /// Whether lines with a field for each cell are known to be rows of grids, and not boards.
    has_grids_in_fields: bool,
    block: Block,
    /// The rows of the table whose lines are in the block too, since grids stand beside them.
    rows_in_block: VecDeque<Entry>,
    page: Page,
    mail: MailPart,
    is_finished: bool,
}

impl Text {
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Whether the next line of the source is due to be a board and nothing else.
    pub fn is_in_a_list(&self) -> bool {
        self.table.as_ref().is_some_and(Table::is_a_list)
            && self.records.is_empty()
            && !self.mail.is_encoded()
    }

    /// Deals with lines until there is an entry to hand out, or they end.
    pub fn step(
        &mut self,
        lines: &mut Lines<impl BufRead>,
        reading: &mut Reading,
    ) -> Result<(), Fault> {
        let notation = reading.notation;
        while reading.output.entries.is_empty()
            && !self.is_finished
            && !reading.cancel.is_requested(0)
        {
            let Some(line) = self.records.next(lines, reading.request) else {
                self.end_block(lines.sheet(), lines.sheet().is_some(), reading)?;
                self.page.finish(lines.is_cut_off(), reading);
                self.is_finished = true;
                break;
            };
            reading.cancel.is_requested(line.text.len());
            if self.table.is_none() && line.number > self.surveyed {
                self.records.put_back(line);
                self.survey(lines, reading)?;
            } else if let Some(error) = self.mail.encoded(&line.text, notation) {
                self.end_block(lines.sheet(), false, reading)?;
                if let Some(error) = error {
                    self.page.push_entry(Entry::at(line, Err(error.into())), false, reading);
                }
            } else if !self.skip_map(&line, lines, reading) {
                self.push(line, lines.sheet(), reading)?;
            }
        }
        // A sheet of notes need not have the column that is asked for, but a sheet of boards must.
        let needs_columns =
            !reading.output.entries.is_empty() || (self.is_finished && lines.sheet().is_none());
        if self.table.is_none() && needs_columns {
            reading.request.expect_no_columns().inspect_err(|_| reading.output.entries.clear())?;
        }
        Ok(())
    }

    /// Looks for a table in the lines that come next.
    fn survey(
        &mut self,
        lines: &mut Lines<impl BufRead>,
        reading: &mut Reading,
    ) -> Result<(), Fault> {
        let (early, is_all) = self.records.early(lines, reading.request);
        let (sheet, notation) = (lines.sheet(), reading.notation);
        // A table that starts near the end is left for the next look, which sees more of it.
        let last_start =
            if is_all || early.len() < 4 { usize::MAX } else { early[early.len() * 3 / 4].number };
        self.table = Table::survey(early, last_start, sheet.is_some(), reading)?;
        // Small grids side by side have as many fields in a line as one board has.
        let has_grids = |table: &Table| {
            table.may_be_grids() && sheet::has_grids(early, sheet, table.is_ill_fitting, notation)
        };
        if self.table.as_ref().is_some_and(has_grids) {
            let mut others = early.to_vec();
            // Blank rows, and numbers above the grids, are no table either.
            let has_text = |line: &Line| line.text.split(SHEET_DELIMITERS).any(|it| it.len() > 2);
            others.retain(|line| has_text(line) && !sheet::has_marks(&line.text, notation));
            let table = Table::survey(&others, last_start, sheet.is_some(), reading)?;
            self.table = table.filter(|table| !(table.may_be_grids() && table.is_ill_fitting));
            self.has_grids_in_fields = true;
        }
        self.surveyed = if is_all { usize::MAX } else { early[(early.len() - 1) / 2].number };
        self.table.iter().flat_map(Table::unchecked).for_each(|name| reading.add_unchecked(&name));
        Ok(())
    }

    /// Passes over the map of regions, if it starts at this line. Its labels need be no marks.
    #[inline]
    fn skip_map(
        &mut self,
        line: &Line,
        lines: &mut Lines<impl BufRead>,
        reading: &Reading,
    ) -> bool {
        let Some(map) = &reading.request.rules.map else { return false };
        let labels =
            |line: &Line| line.text.bytes().filter(u8::is_ascii_alphanumeric).collect::<Vec<_>>();
        let (mut seen, mut ahead) = (labels(line), 0);
        while (reading.notation.shape.width()..map.len()).contains(&seen.len())
            && map.starts_with(&seen)
            && ahead < 2 * reading.notation.shape.rows()
            && let Some(next) = self.records.peek(ahead, lines, reading.request)
        {
            seen.extend(labels(next));
            ahead += 1;
        }
        if seen == *map {
            (0..ahead).for_each(|_| drop(self.records.next(lines, reading.request)));
        }
        seen == *map
    }

    #[inline]
    fn push(
        &mut self,
        mut line: Line,
        sheet: Option<&Sheet>,
        reading: &mut Reading,
    ) -> Result<(), Fault> {
        let notation = reading.notation;
        let has_grids_beside = self.table.as_ref().is_some_and(|table| table.has_grids_beside);
        let mut row = None;
        if let Some(table) = self.table.as_ref().filter(|table| table.may_have(&line, notation)) {
            if table.is_header(line.number) && !has_grids_beside {
                self.end_block(sheet, false, reading)?;
                self.page.push_break(reading);
                return Ok(());
            }
            row = table
                .row(&line.text, line.number, reading)
                .filter(|row| row.board.is_ok() || !self.is_of_a_grid(&line, table, notation));
        }
        if let Some(mut entry) = row.take_if(|_| !has_grids_beside) {
            entry.text = std::mem::take(&mut line.text);
            self.end_block(sheet, false, reading)?;
            self.page.push_entry(entry, true, reading);
            return Ok(());
        }
        let delimiter = self.block.delimiter_of(&line.text, sheet.is_some(), notation);
        if sheet.is_none() && !self.block.goes_on_with(&line.text, delimiter, notation) {
            self.end_block(sheet, false, reading)?;
        }
        self.rows_in_block.extend(row.map(|entry| Entry { text: line.text.clone(), ..entry }));
        match delimiter {
            Some(delimiter) => self.block.push(line, delimiter, sheet.is_some()),
            None if self.push_rows_above(line.number + 1, reading) => Ok(()),
            None => self.page.push(line, reading),
        }
    }

    /// Whether a damaged row of the table is rather a sound one of a grid.
    fn is_of_a_grid(&self, line: &Line, table: &Table, notation: &Notation) -> bool {
        let may_have_marks = self.has_grids_in_fields
            || (table.has_grids_beside && !table.has_board_in(&line.text, notation));
        !table.is_an_answer(line)
            && ((may_have_marks && sheet::has_marks(&line.text, notation))
                || is_surely_of_a_grid(&line.text, notation))
    }

    /// Adds the rows of the table that waited for the grids beside them, as far as they are above
    /// a line. Says whether the last of them is just above it.
    fn push_rows_above(&mut self, line: usize, reading: &mut Reading) -> bool {
        let mut last = None;
        while self.rows_in_block.front().is_some_and(|row| row.line < line)
            && let Some(row) = self.rows_in_block.pop_front()
        {
            last = Some(row.line + 1);
            self.page.push_entry(row, true, reading);
        }
        last == Some(line)
    }

    #[inline]
    fn end_block(
        &mut self,
        sheet: Option<&Sheet>,
        is_open_below: bool,
        reading: &mut Reading,
    ) -> Result<(), Fault> {
        if self.block.is_empty() {
            return Ok(());
        }
        let open = OpenEnds {
            above: reading.output.ends_in_error || self.page.is_within_a_grid(reading.notation),
            below: is_open_below,
        };
        for part in sheet::parts(std::mem::take(&mut self.block), sheet, open, reading) {
            match part {
                _ if reading.cancel.is_requested(0) => break,
                Part::Grid { mut entry, is_at_top } => {
                    self.push_rows_above(entry.line, reading);
                    entry.title = entry.title.or(self.page.take_title().filter(|_| is_at_top));
                    self.page.push_entry(*entry, false, reading);
                }
                Part::Line(line) if self.push_rows_above(line.number + 1, reading) => {}
                Part::Line(line) if self.page.is_board_due() && is_lone_value(&line, sheet) => {
                    let fault = Problem::Misplaced(Found::text(line.text.trim().as_bytes()));
                    self.page.push_entry(Entry::at(line, Err(fault.into())), true, reading);
                }
                Part::Line(line) => self.page.push(line, reading)?,
            }
        }
        self.push_rows_above(usize::MAX, reading);
        Ok(())
    }
}

/// Whether a row of a workbook has nothing but a date, a truth value, an error or a formula.
fn is_lone_value(line: &Line, sheet: Option<&Sheet>) -> bool {
    let cells = sheet.into_iter().flat_map(|sheet| sheet.row(line.number as u32 - 1));
    let kinds = cells.map(|(_, kind, _)| kind);
    matches!(kinds.collect::<Vec<_>>()[..], [Kind::Special | Kind::Formula])
}
