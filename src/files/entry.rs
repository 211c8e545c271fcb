//! A board in a file, or something that was meant to be one.

use std::sync::Arc;

use super::error::Error;
use super::solution::{FieldName, Solution};

/// The cells of a board, or why there are none.
pub type Board = Result<Vec<u8>, Error>;

#[derive(Clone, Debug)]
pub struct Entry {
    /// The line of the board's first row, from 1. In a workbook, the row of its sheet.
    pub line: usize,
    /// The text of that line. If the line is long, it is only the board's part.
    pub text: String,
    pub board: Board,
    /// The board in the column of givens, if one was asked for.
    pub givens: Option<Box<Board>>,
    /// The text in the column of regions.
    pub regions: Option<String>,
    /// What a person would call the board.
    pub title: Option<String>,
    /// In a workbook, the name of its sheet.
    pub sheet: Option<Arc<str>>,
    pub solution: Option<Box<Solution>>,
}

impl Entry {
    /// The longest line that is copied into `text`. A longer one may have thousands of boards.
    pub(super) const LONGEST_TEXT: usize = 4096;

    pub(super) fn new(line: usize, text: &str, board: Board) -> Self {
        Self {
            line,
            text: text.into(),
            board,
            givens: None,
            regions: None,
            title: None,
            sheet: None,
            solution: None,
        }
    }

    /// The cells of the board. There are none if it is malformed.
    pub fn cells(&self) -> &[u8] {
        self.board.as_deref().unwrap_or_default()
    }

    /// The cells of the givens. There are none if the givens are absent or malformed.
    pub fn cells_of_givens(&self) -> &[u8] {
        match self.givens.as_deref() {
            Some(Ok(cells)) => cells,
            Some(Err(_)) | None => &[],
        }
    }

    pub(super) fn with_title(self, title: Option<String>) -> Self {
        Self { title, ..self }
    }

    /// The same entry, with a solution that stands on its own line or in its own record.
    pub(super) fn with_solution(
        self,
        board: Option<Board>,
        field: Option<&Arc<FieldName>>,
    ) -> Self {
        let Some(board) = board else { return self };
        let solution = Solution { board, line: self.line, sheet: None, field: field.cloned() };
        Self { solution: Some(Box::new(solution)), ..self }
    }

    /// Records which sheet of a workbook the entry is on.
    pub(super) fn set_sheet(&mut self, name: &Arc<str>) {
        self.sheet = Some(name.clone());
        if let Some(solution) = &mut self.solution {
            solution.sheet = Some(name.clone());
        }
    }
}
