//! Finding the boards in a file, as `docs/files.md` describes.
//!
//! Three rules hold. Every board that a person would see comes out as that board, or as an error
//! at its line. Where two readings fit, that is an error. And cells are read by [`crate::parse`]
//! alone, so that a file and pasted text agree.
//!
//! Each stage imports only those above it in this table.
//!
//! | stage | modules |
//! |---|---|
//! | bytes to numbered lines | `limits`, `sheet_lines`, `lines` |
//! | what is asked for, and what is found | `request`, `reading` |
//! | what one line or field is | `delimiter`, `titles`, `judge`, `line_class`, `comments` |
//! | which of several columns is read | `columns` |
//! | the net under all the layouts | `leftovers` |
//! | the layouts | `table`, `grids`, `sheet`, `json` |
//! | dealing lines to them | `page`, `mail`, `records`, `text` |

mod columns;
mod comments;
mod delimiter;
mod grids;
mod json;
mod judge;
mod leftovers;
mod limits;
mod line_class;
mod lines;
mod mail;
mod page;
mod reading;
mod records;
mod request;
mod sheet;
mod sheet_lines;
mod table;
mod text;
mod titles;

use std::io::BufRead;

use crate::board::fault::{Fault, Found, Problem};
use crate::board::notation::{Coding, Notation, PackedCells};
use crate::cancel::{Cancel, Stop};
use json::Json;
use lines::Lines;
pub use lines::Refusal;
pub use reading::{CellsOrFault, Entry};
use reading::{Output, Reading};
pub use request::{Column, Request, RulesInForce};
use text::Text;

enum Layout {
    Unknown,
    Text(Box<Text>),
    Json(Box<Json>),
    Done,
}

/// The entries of a file, in order. It ends after a refusal.
pub struct Entries<R> {
    request: Request,
    lines: Lines<R>,
    layout: Layout,
    output: Output,
    /// What the last [`Cancel`] had counted.
    work: usize,
}

impl<R: BufRead> Entries<R> {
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
        let request = Request { notation: request.notation.in_file(), ..request };
        let (lines, output) = (Lines::new(source), Output::default());
        Self { request, lines, layout: Layout::Unknown, output, work: 0 }
    }

    pub fn notation(&self) -> &Notation {
        &self.request.notation
    }

    /// The names of the columns of boards that have been passed over.
    pub fn unchecked(&self) -> &[String] {
        &self.output.unchecked
    }

    /// How many boards have been passed over because they stand in comments.
    pub fn boards_in_comments(&self) -> usize {
        self.output.boards_in_comments
    }

    /// Ends the entries at once if reading ahead met a refusal that is too urgent to wait its turn.
    pub fn abort_if(&mut self, is_urgent: impl FnOnce(&Refusal) -> bool) -> Result<(), Refusal> {
        let Some(refusal) = self.lines.refusal.take_if(|refusal| is_urgent(refusal)) else {
            return Ok(());
        };
        self.abort();
        Err(refusal)
    }

    /// The next entry. If `stop` says so while it is being looked for, the entries end.
    pub fn next_unless(&mut self, stop: Stop) -> Option<Result<Entry, Refusal>> {
        let cancel = Cancel::new(stop);
        cancel.work.set(self.work);
        while self.output.entries.is_empty() && !matches!(self.layout, Layout::Done) {
            let step = self.step(&cancel);
            if cancel.is_requested(0) {
                self.abort();
            } else if let Err(fault) = step {
                self.lines.fail(Refusal::Layout(fault));
                self.layout = Layout::Done;
            }
        }
        self.work = cancel.work.get();
        let Some(mut entry) = self.output.entries.pop_front() else {
            return self.lines.refusal.take().map(Err);
        };
        if let Some(puzzle) = &self.request.puzzle {
            entry.givens = Some(Ok(puzzle.clone()));
        } else if self.request.givens.is_some() {
            entry.givens.get_or_insert_with(|| Err(Problem::Misplaced(Found::Null).into()));
        }
        if let Some(sheet) = self.lines.sheet() {
            entry.title = Some(titles::in_sheet(&sheet.name, entry.title));
        }
        Some(Ok(entry))
    }

    /// The tuned path for a file with a board on each line. It passes over some of the next boards
    /// that are `unwanted`, or none, without making entries of them, and says how many.
    pub fn skip_boards(&mut self, mut unwanted: impl FnMut(&[u8]) -> bool) -> usize {
        let Request { notation, rules, .. } = &self.request;
        let is_in_a_list = matches!(&self.layout, Layout::Text(text) if text.is_in_a_list());
        if !is_in_a_list || !self.output.entries.is_empty() || rules.map.is_some() {
            return 0;
        }
        let mut cells = Vec::new();
        // Spaces may be padding, and dashes a rule.
        let is_in_doubt = |line: &[u8]| memchr::memchr2(b' ', b'-', line).is_some();
        self.lines.skip_run(notation.shape.cells(), |bytes| {
            notation.decode(PackedCells { bytes, coding: Coding::Text }, &mut cells)
                && !is_in_doubt(bytes)
                && unwanted(&cells)
        })
    }

    fn abort(&mut self) {
        self.output.entries.clear();
        self.layout = Layout::Done;
    }

    /// Reads on a little.
    fn step(&mut self, cancel: &Cancel) -> Result<(), Fault> {
        let Self { request, lines, layout, output, .. } = self;
        let reading = &mut Reading { request, notation: &request.notation, cancel, output };
        let text = || Layout::Text(Box::default());
        match layout {
            Layout::Unknown if lines.open_workbook(reading.notation, cancel)? => *layout = text(),
            Layout::Unknown => {
                *layout = Json::detect(lines, reading)?.map_or_else(text, Layout::Json)
            }
            // A sheet's entries are handed out before the next sheet's name takes its place.
            Layout::Text(last) if last.is_finished() => {
                *layout = if lines.next_sheet(reading.notation) { text() } else { Layout::Done };
            }
            Layout::Text(text) => text.step(lines, reading)?,
            Layout::Json(json) => {
                if !json.step(lines, reading)? {
                    *layout = Layout::Done;
                }
            }
            Layout::Done => {}
        }
        Ok(())
    }
}

impl<R: BufRead> Iterator for Entries<R> {
    type Item = Result<Entry, Refusal>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_unless(&|| false)
    }
}
