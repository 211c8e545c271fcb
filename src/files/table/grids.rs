//! Grids that share their lines with a table, or that only look like one.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Table;
use super::slot::Part;
use crate::board::notation::Notation;
use crate::files::columns::lists;
use crate::files::delimiter::Delimiter;
use crate::files::judge::is_board;
use crate::files::lines::Line;
use crate::files::titles::is_number;
use crate::parse::tally::is_most_of;
use crate::parse::tokens::Meaning;

/// With a number, these name a grid, where `Row 1` would name a part of one.
const GRID_WORDS: &str = "board game grid position puzzle round";

/// What parts text grids that stand side by side. The rows of a flat board are closer.
const AISLE: &str = "   ";

impl Table {
    /// Whether some of its rows also hold a row of a grid, as `5,3,,,7,,,,,,Key:,5346...` does.
    ///
    /// The marks are then in a strip of a grid's width. They are no data of the table if most lines
    /// with marks have no board. Nor are they if a blank column parts them from it, they have at
    /// most one name, and they take about a grid's height of lines where the table takes others.
    pub(super) fn shares_lines_with_grids(&self, early: &[Line], notation: &Notation) -> bool {
        let width = notation.shape.width();
        if self.board.part != Part::Board || !self.delimiter.is_strict() || self.width <= width {
            return false;
        }
        let rows: Vec<_> = early.iter().map(|line| self.delimiter.split(&line.text)).collect();
        let Some(strip) = strip_of_marks(&rows, notation) else { return false };
        let (mut marked, mut shared, mut boards) = (Vec::new(), 0, 0);
        for (line, row) in early.iter().zip(&rows) {
            let mut fields = row.iter().take(strip.end).skip(strip.start);
            let has_marks = fields.any(|field| is_mark(field, notation));
            let has_board = self.has_board_among(row, notation);
            marked.extend(has_marks.then_some(line.number));
            shared += usize::from(has_board && has_marks);
            boards += usize::from(has_board);
        }
        let is_blank =
            |at| rows.iter().all(|row| row.get(at).is_none_or(|it: &&str| it.trim().is_empty()));
        let mut between = self.board.start.min(strip.start)..self.board.start.max(strip.start);
        let names = self.names().iter().take(strip.end).skip(strip.start);
        let is_apart = between.any(is_blank)
            && names.filter(|name| !name.is_empty()).count() <= 1
            && are_as_tall_as_a_grid(&marked, notation.shape.rows())
            && boards.max(marked.len()) > shared;
        shared > 0 && (marked.len() > 2 * shared || is_apart)
    }

    /// Whether a line has a board in its column, sound or damaged.
    pub fn has_board_in(&self, line: &str, notation: &Notation) -> bool {
        self.has_board_among(&self.delimiter.split(line), notation)
    }

    fn has_board_among(&self, fields: &[&str], notation: &Notation) -> bool {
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
        let is_a_title = |name: &String| {
            name.split_once(' ')
                .is_some_and(|(word, rest)| lists(GRID_WORDS, word) && is_number(rest))
        };
        let has_titles = self.board.part == Part::Row
            && self.delimiter != Delimiter::Loose
            && self.names().get(self.board.fields()).is_some_and(|it| it.iter().all(is_a_title));
        height > 1
            && rows.chunk_by(|a, b| a.number + 1 == b.number).all(|run| run.len() == height)
            && (has_titles || rows.iter().all(has_aisles))
    }
}

/// Beside X and O, a number is a score.
fn is_mark(field: &str, notation: &Notation) -> bool {
    Meaning::of(field.trim().as_bytes(), true, notation) == Meaning::Mark
        && (notation.quirks.digits_are_marks || !is_number(field))
}

/// A grid's width of columns, most of which have marks.
fn strip_of_marks(rows: &[Vec<&str>], notation: &Notation) -> Option<Range<usize>> {
    let fields = rows.iter().flat_map(|row| row.iter().enumerate());
    let marked: BTreeSet<_> =
        fields.filter(|(_, field)| is_mark(field, notation)).map(|(at, _)| at).collect();
    let count = |strip: &Range<usize>| marked.range(strip.clone()).count();
    let strips = marked.iter().map(|&left| left..left + notation.shape.width());
    strips.max_by_key(count).filter(|strip| 2 * count(strip) > strip.len())
}

/// Whether the longest run among the numbers of some lines has about a grid's height. A line that
/// is missing may be a blank row, or part two grids.
fn are_as_tall_as_a_grid(lines: &[usize], height: usize) -> bool {
    [1, 2].into_iter().any(|step| {
        let runs = lines.chunk_by(|above, below| below - above <= step);
        let tallest = runs.map(|run| run[run.len() - 1] + 1 - run[0]).max().unwrap_or(0);
        tallest <= height && is_most_of(tallest, height)
    })
}
