//! Reading the text that is left on a sheet, such as a board that was typed into one cell.
//!
//! Each column is read as if it were a text file, with a line for each line of its cells.

use super::SheetReader;
use super::cells::Role;
use crate::files::account::Fate;
use crate::files::entry::Entry;
use crate::files::error::Error;
use crate::files::page::{Line, LineKind, Pager};

impl SheetReader<'_> {
    pub fn take_notes(&mut self) {
        let cells = &self.cells;
        let unread = cells.all().filter(|&at| cells.fates[at].is_none());
        let mut notes: Vec<_> = unread.filter(|&at| cells.roles[at] == Role::Text).collect();
        notes.sort_by_key(|&at| cells.place(at).1);
        let columns: Vec<_> =
            notes.chunk_by(|&one, &next| cells.place(one).1 == cells.place(next).1).collect();
        for column in columns {
            self.take_column_of_notes(column);
        }
    }

    fn take_column_of_notes(&mut self, notes: &[usize]) {
        let texts = self.as_lines(notes);
        let (mut pager, mut lines) = (Pager::for_a_column_of_a_sheet(), Vec::new());
        for (&(text, _), number) in texts.iter().zip(1..) {
            if self.reading.is_cancelled_after(text) {
                return;
            }
            let line = pager.classify(number, text, self.reading);
            pager.push(line, self.reading, |line| lines.push(line));
        }
        pager.finish(self.reading, |line| lines.push(line));
        for line in lines {
            if let (_, Some(note)) = texts[line.number - 1] {
                self.take_line_of_a_note(note, line);
            }
        }
    }

    /// The lines of some notes, each with the cell that it comes from. A blank line, which has no
    /// cell, separates notes that cannot be rows of one grid.
    fn as_lines<'a>(&self, notes: &[usize]) -> Vec<(&'a str, Option<usize>)>
    where
        Self: 'a,
    {
        let cells = &self.cells;
        let (mut lines, mut above) = (Vec::new(), None);
        for &note in notes {
            let text = cells.text(note);
            let is_apart_from_above = above.is_some_and(|above| {
                cells.line(above) + 1 < cells.line(note) || cells.text(above).contains('\n')
            });
            if is_apart_from_above || text.contains('\n') {
                lines.push(("", None));
            }
            lines.extend(text.split('\n').map(|line| (line, Some(note))));
            above = Some(note);
        }
        lines
    }

    fn take_line_of_a_note(&mut self, note: usize, line: Line) {
        let fate = &mut self.cells.fates[note];
        *fate = (*fate).max(Some(line.fate.unwrap_or(Fate::PassedOver)));
        if line.kind == LineKind::Comment {
            return;
        }
        for entry in line.entries {
            let board = entry.board.map_err(without_line_numbers);
            let entry = Entry { line: self.cells.line(note), board, ..entry };
            self.entries.push((self.cells.place(note).1, entry));
        }
    }
}

/// The numbers of the lines in a column of notes would mean nothing to the user.
fn without_line_numbers(error: Error) -> Error {
    match error {
        Error::UnreadGrid { .. } | Error::WhichRows { .. } => Error::UnreadCells,
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    fn boards(text: &str) -> Vec<bool> {
        let sheet = sheet(text);
        let mut reader = SheetReader::new(&sheet, ',', sudoku());
        reader.take_notes();
        reader.into_entries().map(|entry| entry.board.is_ok()).collect()
    }

    #[test]
    fn rows_in_neighbouring_cells_of_a_column_are_a_grid() {
        assert_eq!(boards("a,12..\nb,..1.\nc,.1.3\nd,4..."), [true]);
        assert_eq!(boards("a,12..\nb,..1.\nc,.1.3"), [false]);
    }
}
