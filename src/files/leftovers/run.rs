//! Unread lines one after another, each of which could be a row of some grid.

use super::skeleton::{Skeleton, is_about, language};
use crate::board::fault::{Fault, LayoutError, Problem, Unit};
use crate::board::notation::{EMPTY, Notation};
use crate::files::judge::is_other_size;
use crate::files::lines::Line;
use crate::parse::grid;
use crate::parse::tally::is_most_of;

/// This many like lines of cells are a grid of some size. Two may be a title and a date.
const LEAST_GRID_LINES: usize = 3;

#[derive(Default)]
pub struct Run {
    /// As many as a grid has.
    pub first_lines: Vec<Line>,
    last_number: usize,
    pub lines: usize,
    /// What stands between the cells, and how many places each line has if that is the same.
    between: String,
    places: Option<usize>,
    /// How many lines have about a row's width, and whether any has a letter or a digit.
    pub rows: usize,
    is_filled: bool,
    /// How many are one cell.
    lone_cells: usize,
    /// How many are just marks and spaces, and whether those spaces could be empty cells.
    sparse_rows: usize,
    has_gaps: bool,
    /// The first line that is a scrap of a board.
    pub scrap: Option<Line>,
}

impl Run {
    /// `text` is the line without its markup.
    pub fn push(
        &mut self,
        line: &Line,
        text: &str,
        skeleton: Option<Skeleton>,
        notation: &Notation,
    ) {
        let places = skeleton.as_ref().map(|skeleton| skeleton.places);
        self.places = places.filter(|_| self.lines == 0 || places == self.places);
        self.rows += usize::from(places.is_some_and(|its| is_about(its, notation.shape.width())));
        self.lone_cells += usize::from(places == Some(1));
        self.is_filled |= skeleton.as_ref().is_some_and(|skeleton| skeleton.is_filled);
        self.between = skeleton.map(|skeleton| skeleton.between).unwrap_or_default();
        self.first_lines.extend((self.lines < notation.shape.rows()).then(|| line.clone()));
        (self.last_number, self.lines) = (line.number, self.lines + 1);
        if is_marks_and_spaces(text, notation) {
            self.sparse_rows += 1;
            self.has_gaps |= text.trim_end().contains("  ");
        }
    }

    /// Whether a line has other signs between its cells than the last one had.
    pub fn is_unlike(&self, next: &Skeleton) -> bool {
        !next.between.is_empty() && !self.between.is_empty() && next.between != self.between
    }

    /// Whether it is as tall as a grid, or as tall as it is wide.
    pub fn is_whole(&self, notation: &Notation) -> bool {
        let is_square = self.places.is_some_and(|places| (2..=self.lines).contains(&places));
        is_square || self.rows >= notation.shape.rows()
    }

    /// What kind of unread grid these lines are, if any.
    pub fn fault(&self, notation: &Notation) -> Option<Fault> {
        let (width, height) = (notation.shape.width(), notation.shape.rows());
        let is_sparse = self.has_gaps && self.sparse_rows >= LEAST_GRID_LINES.max(height / 2);
        let has_rows = self.rows > 1 && (self.rows >= height || is_about(self.rows, height));
        let has_a_line_for_each_cell = is_most_of(self.lone_cells, notation.shape.cells());
        let is_even = self.is_filled && self.lines >= LEAST_GRID_LINES;
        let found = self.places.filter(|&places| is_even && places > 1);
        if (has_rows && self.is_filled)
            || has_a_line_for_each_cell
            || (is_sparse && found.is_none())
        {
            return Some(cause(&self.first_lines, self.last_number, notation));
        }
        Some(match found? {
            found if found == self.lines => {
                Problem::Count { unit: Unit::Row, found, expected: height }.into()
            }
            found if found == width || is_other_size(&self.first_lines[0].text, notation) => {
                return None;
            }
            found if found % width == 0 && self.lines >= height => LayoutError::SideBySide.into(),
            found => LayoutError::OtherWidth { found, expected: width }.into(),
        })
    }
}

/// Why lines of a grid's size were not read. More may follow them, up to the `last_line`.
pub fn cause(lines: &[Line], last_line: usize, notation: &Notation) -> Fault {
    let rows: Vec<_> = lines.iter().map(|line| line.text.as_bytes()).collect();
    match (language(&lines[0].text), grid::read(&rows, None, notation)) {
        (Some(name), _) => LayoutError::Markup(name).into(),
        (_, Err(fault @ Fault { problem: Problem::Cell(_), .. })) => fault,
        _ => LayoutError::UnreadGrid { first_line: lines[0].number, last_line }.into(),
    }
}

/// Whether a line could be a row with spaces for its empty cells, and perhaps a number before it.
pub fn is_marks_and_spaces(text: &str, notation: &Notation) -> bool {
    let is_mark = |byte: u8| byte.is_ascii_digit() || notation.character(byte) > Some(EMPTY);
    (1..=4 * (notation.shape.width() + 1)).contains(&text.trim().len())
        && text.trim().bytes().all(|byte| byte == b' ' || is_mark(byte))
}
