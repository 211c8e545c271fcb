//! What to look for in a file.

use crate::board::fault::{Fault, LayoutError};
use crate::board::notation::Notation;
use crate::cancel::Cancel;
use crate::parse::free_text::find_sudoku;

#[derive(Clone, Debug)]
pub struct Request {
    pub notation: Notation,
    pub column: Option<Column>,
    pub givens: Option<Column>,
    /// The givens of every board, in place of such a column.
    pub puzzle: Option<Vec<u8>>,
    /// The column of jigsaw maps.
    pub regions: Option<Column>,
    pub title: Option<Column>,
    /// Whether a file may lack that column, as an archive may.
    pub is_title_optional: bool,
    pub rules: RulesInForce,
    /// Whether the boards are answers, so that a column of full ones is not passed over, and a row
    /// of a table counts whatever it holds.
    pub expects_answers: bool,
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
    /// From 0.
    Numbered(usize),
}

impl Column {
    pub(super) fn is_named(&self, name: &str) -> bool {
        let is_alike = |wanted: &str| {
            wanted.eq_ignore_ascii_case(name)
                || (!name.is_ascii() && wanted.to_lowercase() == name.to_lowercase())
        };
        matches!(self, Self::Named(wanted) if wanted == name || is_alike(wanted.trim()))
    }
}

impl Request {
    /// The default column of boards in this notation.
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
        }
    }

    /// The columns of boards and of maps that are asked for.
    pub(super) fn columns(&self) -> impl Iterator<Item = &Column> {
        self.column.iter().chain(&self.givens).chain(&self.regions)
    }

    pub(super) fn has_columns(&self) -> bool {
        self.columns().next().is_some()
    }

    /// Whether any column that is asked for has this name.
    pub(super) fn asks_for(&self, name: &str) -> bool {
        self.columns().chain(&self.title).any(|column| column.is_named(name))
    }

    /// The board in an answer that has words or markup round it, if answers are expected.
    pub(super) fn find_answer(
        &self,
        text: &str,
        givens: Option<&[u8]>,
        cancel: &Cancel,
    ) -> Option<Vec<u8>> {
        let givens = givens.or(self.puzzle.as_deref());
        self.expects_answers
            .then(|| find_sudoku(text.as_bytes(), givens, &self.notation, cancel))?
    }

    /// Refuses to choose a column in a file that has none. Such a file is its own first column.
    pub(super) fn expect_no_columns(&self) -> Result<(), Fault> {
        let title = self.title.as_ref().filter(|_| !self.is_title_optional);
        match (&self.column, &self.givens, &self.regions, title) {
            (None | Some(Column::Numbered(0)), None, None, None) => Ok(()),
            _ => Err(LayoutError::NoColumns.into()),
        }
    }
}
