//! Lines that differ only in their cells. This finds rows that no line shows on its own:
//!
//! ```text
//! 12:00:01 INFO print("XO ")
//! 12:00:02 INFO print(" X ")
//! 12:00:03 INFO print("O X")
//! ```

use crate::board::notation::Notation;
use crate::files::lines::Line;

/// The most bytes from one cell of a row to the next. An HTML tag with its attributes takes fewer.
const LONGEST_PITCH: usize = 64;

/// The last unread lines, as far back as they are alike.
#[derive(Default)]
pub struct AlikeLines(Vec<Line>);

impl AlikeLines {
    /// Takes a line, and gives back the rows of a grid if it is the last of them.
    pub fn push(&mut self, line: &Line, notation: &Notation) -> Option<Vec<Line>> {
        let may_vary = |byte: u8| byte.is_ascii_digit() || is_cell_or_space(byte, notation);
        let is_like = |last: &Line| {
            let mut pairs = last.text.bytes().zip(line.text.bytes());
            last.text.len() == line.text.len()
                && pairs.all(|(its, own)| its == own || (may_vary(its) && may_vary(own)))
        };
        if !self.0.last().is_some_and(is_like) {
            self.clear();
        } else if self.0.len() == notation.shape.rows() {
            self.0.remove(0);
        }
        self.0.push(line.clone());
        let is_grid = self.0.len() == notation.shape.rows() && self.has_columns(notation);
        is_grid.then(|| std::mem::take(&mut self.0))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Whether just a grid's width of evenly spaced columns hold only cells, and enough vary.
    fn has_columns(&self, notation: &Notation) -> bool {
        let width = notation.shape.width();
        let length = self.0[0].text.len().min(LONGEST_PITCH * width);
        let columns: Vec<_> = (0..length).map(|at| self.column(at, notation)).collect();
        let has_cells = |at: usize| columns.get(at).is_some_and(|&it| it != Column::Other);
        let varies = |at: usize| columns.get(at) == Some(&Column::Cells);
        // Digits vary in times and phone numbers too, so a sudoku's must in nearly every column.
        let least = if notation.quirks.digits_are_marks { width - 1 } else { 2 };
        let is_grid = |start: usize, pitch: usize| {
            let places = (start..).step_by(pitch).take(width);
            places.clone().all(has_cells)
                && places.filter(|&at| varies(at)).count() >= least
                && !start.checked_sub(pitch).is_some_and(varies)
                && !varies(start + width * pitch)
                && (pitch == 1 || !varies(start + 1))
        };
        let mut starts = (0..length).filter(|&at| has_cells(at));
        starts.any(|start| (1..=LONGEST_PITCH).any(|pitch| is_grid(start, pitch)))
    }

    fn column(&self, at: usize, notation: &Notation) -> Column {
        let mut bytes = self.0.iter().map(|line| line.text.as_bytes()[at]);
        let first = self.0[0].text.as_bytes()[at];
        if !bytes.clone().all(|byte| is_cell_or_space(byte, notation)) {
            Column::Other
        } else if bytes.any(|byte| byte != first) {
            Column::Cells
        } else if first != b' ' || notation.spaces_are_cells() {
            Column::SameCell
        } else {
            Column::Other
        }
    }
}

/// What the lines have at one place.
#[derive(Clone, Copy, PartialEq)]
enum Column {
    Cells,
    SameCell,
    Other,
}

fn is_cell_or_space(byte: u8, notation: &Notation) -> bool {
    byte == b' ' || notation.character(byte).is_some() || notation.file_empty(&[byte]).is_some()
}
