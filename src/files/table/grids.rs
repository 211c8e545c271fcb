//! Grids that share their lines with a table, or that only look like one.

use std::collections::BTreeSet;

use super::Table;
use super::slot::Part;
use crate::board::notation::Notation;
use crate::files::columns::lists;
use crate::files::delimiter::Delimiter;
use crate::files::judge::is_board;
use crate::files::lines::Line;
use crate::files::titles::is_number;

/// What stands above each of several grids. A table would name the rows of its boards.
const GRID_WORDS: &str = "board game grid position puzzle round";

/// What parts text grids that stand side by side. The rows of a flat board are closer.
const AISLE: &str = "   ";

impl Table {
    /// Whether some of its rows also hold a row of a grid, as `5,3,,,7,,,,,,Solution:,5346...` does.
    ///
    /// The marks are then in a strip of a grid's width. They are no data of the table if most lines
    /// with marks have no board, or if a blank column parts them from it and they have no names.
    pub(super) fn shares_lines_with_grids(&self, early: &[Line], notation: &Notation) -> bool {
        let width = notation.shape.width();
        if self.board.part != Part::Board || !self.delimiter.is_strict() || self.width <= width {
            return false;
        }
        let is_mark = |field: &str| {
            Part::Cell.may_be(field, notation)
                && !field.trim().is_empty()
                && (notation.quirks.digits_are_marks || !is_number(field))
        };
        let rows: Vec<_> = early.iter().map(|line| self.delimiter.split(&line.text)).collect();
        let places = |is_such: &dyn Fn(&str) -> bool| -> BTreeSet<usize> {
            rows.iter().flat_map(|row| (0..row.len()).filter(|&at| is_such(row[at]))).collect()
        };
        let (marked, filled) = (places(&is_mark), places(&|field| !field.trim().is_empty()));
        let strips = marked.iter().map(|&left| left..left + width);
        let Some(strip) = strips.max_by_key(|strip| marked.range(strip.clone()).count()) else {
            return false;
        };
        let has_marks =
            |row: &[&str]| row.iter().take(strip.end).skip(strip.start).any(|it| is_mark(it));
        let lines = early.iter().zip(&rows).filter(|(_, row)| has_marks(row));
        let (with_board, without): (Vec<_>, Vec<_>) =
            lines.partition(|(line, _)| self.has_board_in(&line.text, notation));
        let mut between = self.board.start.min(strip.start)..self.board.start.max(strip.start);
        let names = self.names().iter().take(strip.end).skip(strip.start);
        let is_apart = between.any(|at| !filled.contains(&at))
            && names.filter(|name| name.len() > 1).count() <= 1;
        2 * marked.range(strip).count() > width
            && !with_board.is_empty()
            && (without.len() > with_board.len() || is_apart)
    }

    /// Whether a line has a board in its column, sound or damaged.
    pub fn has_board_in(&self, line: &str, notation: &Notation) -> bool {
        let fields = self.delimiter.split(line);
        fields.get(self.board.start).is_some_and(|field| is_board(field.trim(), notation))
    }

    /// Whether its `rows` are rather as many grids side by side as a grid has rows:
    ///
    /// ```text
    /// Game 1   Game 2   Game 3
    /// XO.      .O.      OOX
    /// .X.      .X.      XO.
    /// ..O      X.O      XXO
    /// ```
    pub(super) fn is_side_by_side(&self, rows: &[&Line], notation: &Notation) -> bool {
        let height = notation.shape.rows();
        let has_aisles = |line: &&Line| {
            let pieces = line.text.split(AISLE).map(str::trim).filter(|piece| !piece.is_empty());
            let lengths: Vec<_> = pieces.map(str::len).collect();
            lengths.len() == height
                && lengths.iter().all(|&it| it == lengths[0] && it >= notation.shape.width())
        };
        let is_a_title =
            |name: &String| name.split(' ').next().is_some_and(|word| lists(GRID_WORDS, word));
        let has_titles = self.board.part == Part::Row
            && self.delimiter != Delimiter::Loose
            && self.names().get(self.board.fields()).is_some_and(|it| it.iter().all(is_a_title));
        height > 1
            && rows.chunk_by(|a, b| a.number + 1 == b.number).all(|run| run.len() == height)
            && (has_titles || rows.iter().all(has_aisles))
    }
}
