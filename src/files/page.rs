//! Lines that are in no table and on no sheet: comments, titles, rows of grids, and leftovers.

use super::comments::{BoardCounter, comment, has_hashes_for_cells};
use super::grids::Grids;
use super::leftovers::{Leftovers, list_item};
use super::line_class::{Class, is_surely_of_a_grid};
use super::lines::Line;
use super::reading::{Entry, Reading};
use super::titles::{self, MAX_LINES_BELOW_TITLE};
use crate::board::fault::{Fault, LayoutError};
use crate::board::notation::Notation;
use crate::parse::tally::is_most_of;

#[derive(Default)]
pub struct Page {
    grids: Grids,
    leftovers: Leftovers,
    comments: BoardCounter,
    /// The title for a grid that starts here, and how many blank lines have come since.
    title: Option<(String, usize)>,
}

impl Page {
    pub fn push(&mut self, line: Line, reading: &mut Reading) -> Result<(), Fault> {
        let notation = reading.notation;
        if line.text.contains('\n') && has_quoted_grids(&line.text, notation) {
            let error = Err(LayoutError::QuotedGrids.into());
            self.push_entry(Entry::at(line, error), false, reading);
            return Ok(());
        }
        let comment = comment(&line.text).filter(|_| !has_hashes_for_cells(&line.text, notation));
        if let Some(comment) = comment {
            if !self.comments.push(comment, reading) {
                self.title = titles::of_line(comment).map(|title| (title, 0));
            }
            self.grids.push_comment();
            return Ok(());
        }
        self.comments.interrupt();
        let class = match Class::of(&line.text, notation) {
            Class::DamagedRow | Class::Cells | Class::Text
                if self.grids.is_under_heading(&line.text, notation) =>
            {
                Class::Row
            }
            // After a board, `555 123 4567` starts no grid.
            Class::DamagedRow
                if !self.grids.lacks_rows(notation)
                    && self.leftovers.is_unlike_the_boards(&line.text, notation) =>
            {
                Class::Cells
            }
            class => class,
        };
        match class {
            Class::Blank | Class::Frame => self.push_gap(&line, class, reading),
            Class::Heading => {
                self.leftovers.push_gap(reading);
                self.grids.push_heading(line.text, reading);
            }
            Class::Vacant(_) if self.leftovers.is_in_run() => {
                self.push_gap(&line, Class::Blank, reading)
            }
            // One line of an unread grid may happen to be nearly a row.
            Class::DamagedRow if self.leftovers.has_rows() => {
                self.leftovers.push(&line, reading);
            }
            Class::Row | Class::DamagedRow | Class::Vacant(_) => {
                return self.push_row(line, class, reading);
            }
            Class::Cells if self.grids.lacks_rows(notation) => {
                return self.push_row(line, class, reading);
            }
            Class::Cells | Class::Text => {
                self.grids.finish(reading);
                let may_be_title = self.leftovers.push(&line, reading);
                self.title =
                    titles::of_line(&line.text).filter(|_| may_be_title).map(|title| (title, 0));
            }
        }
        Ok(())
    }

    /// Adds an entry of a table or a sheet, after whatever stands above it.
    #[inline]
    pub fn push_entry(&mut self, entry: Entry, is_one_line: bool, reading: &mut Reading) {
        self.comments.interrupt();
        self.grids.finish(reading);
        self.leftovers.push_read(&entry.text, is_one_line, reading);
        self.title = None;
        reading.add(entry);
    }

    /// Ends the grids above a line that is accounted for, such as a header.
    pub fn push_break(&mut self, reading: &mut Reading) {
        self.grids.finish(reading);
    }

    /// `is_cut_off` says that the last line has no line ending.
    pub fn finish(&mut self, is_cut_off: bool, reading: &mut Reading) {
        self.grids.finish(reading);
        self.leftovers.finish(is_cut_off, reading);
    }

    /// Whether a board stood alone on the last line, so that another is due.
    pub fn is_board_due(&self) -> bool {
        self.leftovers.is_board_due
    }

    /// Whether the next line stands where a grid needs another row.
    pub fn is_within_a_grid(&self, notation: &Notation) -> bool {
        self.grids.lacks_rows(notation) && !self.grids.is_lone_number()
    }

    /// The title for a grid of a sheet that starts here.
    pub fn take_title(&mut self) -> Option<String> {
        self.grids.take_number().or(self.title.take().map(|(title, _)| title))
    }

    fn push_gap(&mut self, line: &Line, class: Class, reading: &mut Reading) {
        self.grids.push_gap(class);
        let blanks = usize::from(line.text.trim_ascii().is_empty());
        // `[ ][ ][ ]` and `- ' '` are blank to the tokeniser, but may be parts of an unread grid.
        let brackets = || line.text.matches(['[', '(', '{']).count();
        if class == Class::Blank
            && (brackets() >= reading.notation.shape.width() || list_item(&line.text).is_some())
        {
            self.grids.finish(reading);
            self.leftovers.push(line, reading);
        } else {
            self.leftovers.push_gap(reading);
        }
        let title = self.title.take().map(|(title, before)| (title, before + blanks));
        self.title = title.filter(|(_, blanks)| *blanks <= MAX_LINES_BELOW_TITLE);
        if self.title.is_none() && class == Class::Blank && blanks == 0 {
            self.title = titles::of_assignment(&line.text).map(|title| (title, 0));
        }
    }

    #[inline]
    fn push_row(&mut self, line: Line, class: Class, reading: &mut Reading) -> Result<(), Fault> {
        if let Class::Vacant(_) = class {
            self.leftovers.end_run(reading);
        } else {
            self.leftovers.push_read(&line.text, false, reading);
        }
        let title = self.title.take().map(|(title, _)| title);
        self.grids.push(line, class, title, reading)
    }
}

/// Whether a pair of quotes encloses most of a grid's rows, as in `"Puzzle 1⏎XO.⏎.X.⏎..O"`.
fn has_quoted_grids(record: &str, notation: &Notation) -> bool {
    let is_row = |line: &&str| comment(line).is_none() && is_surely_of_a_grid(line, notation);
    // One sign makes a comment of a whole row of a table, as in `# 3,"XO.⏎.X.⏎..O"`.
    let is_meant = |text: &&str| comment(record).is_none() || comment(text).is_some();
    let mut quoted = record.split('"').filter(|text| text.contains('\n')).filter(is_meant);
    quoted.any(|text| is_most_of(text.lines().filter(is_row).count(), notation.shape.rows()))
}
