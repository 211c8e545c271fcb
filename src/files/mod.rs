//! Finding the boards in a file: cut, read, and account for the rest.
//!
//! 1. Every line is accounted for. It has a [`Fate`], and those that are passed over are listed.
//! 2. Two readings are no reading, but an [`Error`] that names the cause.
//! 3. What has cells enough to be a board is never passed over.
//!
//! Each stage hands what it did not take to the next. Cells are read by [`crate::parse`] alone.
//!
//! | stage | takes |
//! |---|---|
//! | `source` | bytes, as lines or as a workbook |
//! | `json` | a document, or JSON Lines |
//! | `table` | records that each have a board in the same column |
//! | `lines` | a line that is a board, or has boards among its words |
//! | `grids` | runs of rows that can be cut into grids in just one way |
//! | `sheets` | grids anywhere among the cells of a spreadsheet |
//! | `net` | whatever is left and looks like cells, as an error |
//!
//! The last four work on a `page` of lines at a time, so that a file of any length streams.

mod account;
mod entry;
mod error;
mod grids;
mod json;
mod json_value;
mod likeness;
mod lines;
mod net;
mod page;
mod pages;
mod request;
mod sheets;
mod skip;
mod solution;
mod source;
mod table;
mod text;
mod titles;
mod whole_sheet;

use std::io::Read;

use crate::cancel::{Cancel, Stop};
use crate::workbook::{self, Sheet};
pub use account::{Account, Fate, Run};
use entry::Output;
pub use entry::{Board, Entry};
pub use error::{Error, Refusal};
use json::Json;
use request::Reading;
pub use request::{Column, Request, RulesInForce};
pub use solution::{FieldName, Solution, clues_kept, continues};
use source::Source;
use text::Text;

enum Layout {
    Unknown,
    Text(Box<Text>),
    Json(Box<Json>),
    Workbook(std::vec::IntoIter<Sheet>),
    /// The refusal waits for the entries before it.
    Ended(Option<Refusal>),
}

/// The entries of a file, in order. It ends after a refusal.
pub struct Entries<R> {
    request: Request,
    source: Source<R>,
    layout: Layout,
    output: Output,
    /// What the last [`Cancel`] had counted.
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
        Self { request, source: Source::new(source), layout: Layout::Unknown, output, work: 0 }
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

    /// The next entry. If `stop` says so while it is being looked for, the entries end.
    pub fn next_unless(&mut self, stop: Stop) -> Option<Result<Entry, Refusal>> {
        let cancel = Cancel::new(stop);
        cancel.work.set(self.work);
        while self.output.entries.is_empty() && !matches!(self.layout, Layout::Ended(_)) {
            let step = self.step(&cancel);
            if cancel.is_requested(0) || step.as_ref().is_err_and(Refusal::is_urgent) {
                self.output.entries.clear();
                self.layout = Layout::Ended(step.err());
            } else if !matches!(step, Ok(true)) {
                self.layout = Layout::Ended(step.err());
            }
        }
        self.work = cancel.work.get();
        self.source.note_progress();
        match (self.output.entries.pop_front(), &mut self.layout) {
            (Some(mut entry), _) => {
                entry.givens =
                    self.request.puzzle.clone().map(|cells| Box::new(Ok(cells))).or(entry.givens);
                Some(Ok(entry))
            }
            (None, Layout::Ended(refusal)) => refusal.take().map(Err),
            (None, _) => None,
        }
    }

    /// The tuned path for plain files. It passes over some of the next boards that are `unwanted`,
    /// or none, without making entries of them, and says how many.
    pub fn skip_boards(&mut self, unwanted: impl FnMut(&[u8]) -> bool) -> usize {
        let Self { request, source, layout, output, .. } = self;
        match layout {
            Layout::Text(text) if output.entries.is_empty() && request.rules.map.is_none() => {
                text.skip_boards(source, &request.notation, &mut output.account, unwanted)
            }
            _ => 0,
        }
    }

    /// Reads on a little, and says whether there is more.
    fn step(&mut self, cancel: &Cancel) -> Result<bool, Refusal> {
        let Self { request, source, layout, output, .. } = self;
        let reading = Reading { request, notation: &request.notation, cancel };
        match layout {
            Layout::Unknown if workbook::is_container(source.early_bytes()?) => {
                let stop = || cancel.is_requested(Cancel::BYTES_BETWEEN_LOOKS);
                let sheets =
                    workbook::read(source.take_all()?, &stop).map_err(Refusal::Workbook)?;
                *layout = Layout::Workbook(sheets.into_iter());
            }
            Layout::Unknown => {
                *layout = match Json::detect(source, reading, output)? {
                    Some(json) => Layout::Json(Box::new(json)),
                    None => Layout::Text(Box::new(Text::new(source, reading, output)?)),
                };
            }
            Layout::Text(text) => return text.step(source, reading, output),
            Layout::Json(json) => return json.step(source, reading, output),
            Layout::Workbook(sheets) => {
                let Some(sheet) = sheets.next() else { return Ok(false) };
                whole_sheet::read_sheet_of_workbook(&sheet, reading, output)?;
            }
            Layout::Ended(_) => return Ok(false),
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
