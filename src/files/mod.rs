//! Finding the boards in a file. `docs/architecture.md` has a glossary, and follows a small file
//! through the stages.
//!
//! The reader keeps these promises:
//!
//! 1. Every line is accounted for. It gets a [`Fate`], and lines that are passed over are listed.
//! 2. If text can be read in two ways, neither is taken. An [`Error`] names the cause.
//! 3. Text that has enough cells to be a board is never passed over.
//! 4. Text that is nearly a board is an error, and never a title or a note.
//!
//! Cells themselves are always read by [`crate::parse`].
//!
//! | module | reads |
//! |---|---|
//! | `buffer` | bytes, as numbered lines |
//! | `json` | a JSON document, or JSON Lines |
//! | `text` | any other text. It gives each line to `table` or to `page`. |
//! | `table` | records that each have a board in the same column, from CSV, JSON or a sheet |
//! | `page` | boards on one line, grids, and titles. Its `net` reports what is left. |
//! | `sheets` | grids anywhere among the cells of a spreadsheet |

mod account;
mod board_text;
mod buffer;
mod entry;
mod error;
mod json;
mod likeness;
mod output;
mod page;
mod refusal;
mod request;
mod sheets;
mod solution;
mod table;
#[cfg(test)]
mod testing;
mod text;
mod titles;
mod votes;

use std::io::Read;

use crate::cancel::{Cancel, Stop};
use crate::workbook::{self, Sheet};
pub use account::{Account, Fate, Run};
use buffer::LineBuffer;
pub use entry::{Board, Entry};
pub use error::Error;
use json::JsonReader;
use output::Output;
pub use refusal::Refusal;
use request::Reading;
pub use request::{Column, Request, RulesInForce};
pub use solution::{FieldName, Solution, clues_kept, continues};
use text::TextReader;

/// What kind of file is being read.
enum Format {
    Unknown,
    Text(Box<TextReader>),
    Json(Box<JsonReader>),
    Workbook(std::vec::IntoIter<Sheet>),
    /// Any refusal is returned after the entries that came before it.
    Ended(Option<Refusal>),
}

/// The entries of a file, in order. It ends after a refusal.
pub struct Entries<R> {
    request: Request,
    buffer: LineBuffer<R>,
    format: Format,
    output: Output,
    /// The work that has been done since the last check for Ctrl-C.
    work: usize,
}

impl<R: Read> Entries<R> {
    /// `source` is a workbook, or UTF-8 with `\n` at the end of each line.
    ///
    /// ```
    /// use boardcheck::files::{Entries, Request};
    /// use boardcheck::games::tic_tac_toe::TicTacToe;
    ///
    /// let request = Request::new(TicTacToe::CLASSIC.notation().clone());
    /// let mut entries = Entries::new("Game 1\nX..\n.O.\n...\n".as_bytes(), request);
    /// let entry = entries.next().unwrap().unwrap();
    /// assert_eq!((entry.line, entry.title.as_deref()), (2, Some("Game 1")));
    /// ```
    pub fn new(source: R, request: Request) -> Self {
        let output = Output::default();
        Self { request, buffer: LineBuffer::new(source), format: Format::Unknown, output, work: 0 }
    }

    pub fn request(&self) -> &Request {
        &self.request
    }

    /// From now on the account has every line, and not just the first that are passed over.
    pub fn account_for_every_line(&mut self) {
        self.output.account.is_whole = true;
    }

    /// What has become of the lines so far.
    pub fn account(&self) -> &Account {
        &self.output.account
    }

    /// The next entry. If `stop` returns true during the search for it, the entries end.
    pub fn next_unless(&mut self, stop: Stop) -> Option<Result<Entry, Refusal>> {
        let cancel = Cancel::new(stop);
        cancel.work.set(self.work);
        while self.output.entries.is_empty() && !matches!(self.format, Format::Ended(_)) {
            let step = self.step(&cancel);
            let is_stopped = cancel.is_requested(0) || step.as_ref().is_err_and(Refusal::is_urgent);
            if is_stopped {
                self.output.entries.clear();
            }
            if is_stopped || !matches!(step, Ok(true)) {
                self.format = Format::Ended(step.err());
            }
        }
        self.work = cancel.work.get();
        self.buffer.note_progress();
        if let Some(mut entry) = self.output.entries.pop_front() {
            if let Some(puzzle) = &self.request.puzzle {
                entry.givens = Some(Box::new(Ok(puzzle.clone())));
            }
            return Some(Ok(entry));
        }
        match &mut self.format {
            Format::Ended(refusal) => refusal.take().map(Err),
            _ => None,
        }
    }

    /// The tuned path for plain files. It may skip some of the next boards, if `may_skip` accepts
    /// their cells, without making entries of them. Returns how many it skipped.
    pub fn skip_boards(&mut self, may_skip: impl FnMut(&[u8]) -> bool) -> usize {
        let Self { request, buffer, format, output, .. } = self;
        match format {
            Format::Text(text) if output.entries.is_empty() && request.rules.map.is_none() => {
                text.skip_boards(buffer, &request.notation, &mut output.account, may_skip)
            }
            _ => 0,
        }
    }

    /// Reads a little more of the file, and returns whether any is left.
    fn step(&mut self, cancel: &Cancel) -> Result<bool, Refusal> {
        let Self { request, buffer, format, output, .. } = self;
        let reading = Reading { request, notation: &request.notation, cancel };
        match format {
            Format::Unknown if workbook::is_container(buffer.early_bytes()?) => {
                let stop = || cancel.is_requested(Cancel::BYTES_BETWEEN_POLLS);
                let sheets =
                    workbook::read(buffer.take_all()?, &stop).map_err(Refusal::Workbook)?;
                *format = Format::Workbook(sheets.into_iter());
            }
            Format::Unknown => {
                *format = match JsonReader::detect(buffer, reading, output)? {
                    Some(json) => Format::Json(Box::new(json)),
                    None => Format::Text(Box::new(TextReader::new(buffer, reading, output)?)),
                };
            }
            Format::Text(text) => return text.step(buffer, reading, output),
            Format::Json(json) => return json.step(buffer, reading, output),
            Format::Workbook(sheets) => {
                let Some(sheet) = sheets.next() else { return Ok(false) };
                sheets::read_sheet_of_workbook(&sheet, reading, output)?;
            }
            Format::Ended(_) => return Ok(false),
        }
        Ok(true)
    }
}

impl<R: Read> Iterator for Entries<R> {
    type Item = Result<Entry, Refusal>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_unless(&|| false)
    }
}
