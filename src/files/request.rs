//! What to look for in a file.

use super::refusal::Refusal;
use crate::board::notation::Notation;
use crate::cancel::Cancel;

#[derive(Clone, Debug)]
pub struct Request {
    pub notation: Notation,
    pub column: Option<Column>,
    pub givens: Option<Column>,
    /// One puzzle that is the givens of every board, instead of a column of givens.
    pub puzzle: Option<Vec<u8>>,
    /// The column of jigsaw maps.
    pub regions: Option<Column>,
    pub title: Option<Column>,
    /// Whether a file may lack that column, as an archive may.
    pub is_title_optional: bool,
    pub rules: RulesInForce,
    /// Whether the boards are answers, which may stand among words or be missing altogether.
    pub expects_answers: bool,
    /// Whether the solutions beside the puzzles will be checked, and so are not passed over.
    pub wants_solutions: bool,
    /// Whether each column of boards gives entries, as in an archive, and not just one column.
    pub wants_every_column: bool,
}

/// The rules that sudokus will be judged by. A file may state these, but no others.
#[derive(Clone, Debug, Default)]
pub struct RulesInForce {
    pub variant: Option<&'static str>,
    /// The label of each cell, if one map of regions serves all the boards.
    pub map: Option<Vec<u8>>,
    /// The cells of each region but the rows and the columns.
    pub regions: Vec<Vec<usize>>,
}

/// A column as the user names it.
#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    Named(String),
    /// The column's number, counted from 0.
    Numbered(usize),
}

impl Column {
    pub(super) fn is_named(&self, name: &str) -> bool {
        let plain = |name: &str| name.trim().to_lowercase();
        matches!(self, Self::Named(wanted) if plain(wanted) == plain(name))
    }
}

impl Request {
    /// A request for boards in this notation, with no other options.
    pub fn new(notation: Notation) -> Self {
        Self {
            notation,
            column: None,
            givens: None,
            puzzle: None,
            regions: None,
            title: None,
            is_title_optional: false,
            rules: RulesInForce::default(),
            expects_answers: false,
            wants_solutions: false,
            wants_every_column: false,
        }
    }

    /// The columns that a file must have. Asking for the first column needs no table, since even a
    /// plain list has that one.
    fn needed_columns(&self) -> impl Iterator<Item = &Column> {
        let column = self.column.iter().filter(|&column| *column != Column::Numbered(0));
        let title = self.title.iter().filter(|_| !self.is_title_optional);
        column.chain(&self.givens).chain(&self.regions).chain(title)
    }

    /// Whether the user has asked for a column of this name.
    pub(super) fn asks_for(&self, name: &str) -> bool {
        self.needed_columns().any(|column| column.is_named(name))
    }

    pub(super) fn needs_columns(&self) -> bool {
        self.needed_columns().next().is_some()
    }

    /// Refuses the file if a column was asked for. This is called when a board is not in a table.
    pub(super) fn expect_no_columns(&self) -> Result<(), Refusal> {
        if self.needs_columns() { Err(Refusal::NoColumns) } else { Ok(()) }
    }

    /// Whether these cells are the map of regions that the user has stated, and so not a board.
    pub(super) fn is_map(&self, cells: &[u8]) -> bool {
        let cell = |&label: &u8| self.notation.character(label);
        self.rules
            .map
            .as_ref()
            .is_some_and(|map| map.iter().map(cell).eq(cells.iter().copied().map(Some)))
    }
}

/// What every stage of the reader is handed.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub request: &'a Request,
    pub notation: &'a Notation,
    pub cancel: &'a Cancel<'a>,
}

impl Reading<'_> {
    /// Whether the user has pressed Ctrl-C. Whatever is found after that is thrown away, so a loop
    /// may simply end. Long loops must ask at each step.
    pub fn is_cancelled(self) -> bool {
        self.cancel.is_requested(0)
    }

    /// Whether the reading is cancelled, after work on `text`. Longer text brings the next poll closer.
    pub fn is_cancelled_after(self, text: &str) -> bool {
        self.cancel.is_requested(text.len())
    }

    /// Counts work on this many bytes, where the caller will ask about cancelling.
    pub fn count_work(self, bytes: usize) {
        self.cancel.is_requested(bytes);
    }
}
