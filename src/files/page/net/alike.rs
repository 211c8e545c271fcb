//! Noticing a grid in a spelling that cannot be read, such as HTML, because its lines look alike.

use super::is_unread_content;
use crate::board::notation::Notation;
use crate::board::shape::MAX_SIDE;
use crate::files::page::line::{Line, LineKind, Suspicion};
use crate::files::request::Reading;
use crate::parse::tokens::{Tally, is_most_of, words};

/// Two lines are often alike by chance.
const FEWEST_LINES: usize = 3;

/// What the rows of one grid have in common, in any spelling.
#[derive(Debug, PartialEq)]
enum Skeleton {
    /// The length of a row in unknown marks, such as `..t.v...`.
    Length(usize),
    /// The letters of the words that are not cells, sorted. So `<td>5</td><td></td>` is like
    /// `<td></td><td>3</td>`.
    Words(Vec<String>),
}

/// Suspects each run of lines that is about as tall as a grid, and whose lines differ only in their
/// cells and digits.
pub fn suspect_lines_that_look_alike(lines: &mut [Line], reading: Reading) {
    let notation = reading.notation;
    let mut unread: Vec<_> = lines
        .iter_mut()
        .filter(|it| is_unread_content(it) || it.kind == LineKind::Heading)
        .collect();
    if !is_about_as_tall_as_a_grid(unread.len(), notation) {
        return;
    }
    let (mut start, mut last) = (0, None);
    for at in 0..unread.len() {
        if reading.is_cancelled_after(&unread[at].text) {
            return;
        }
        let skeleton = Some(Skeleton::of(&unread[at].text, notation));
        if skeleton != last {
            suspect_if_a_grid(&mut unread[start..at], notation);
            (start, last) = (at, skeleton);
        }
    }
    suspect_if_a_grid(&mut unread[start..], notation);
}

fn suspect_if_a_grid(alike: &mut [&mut Line], notation: &Notation) {
    if is_about_as_tall_as_a_grid(alike.len(), notation)
        && has_room_for_a_grid(alike, notation)
        && alike.iter().any(|line| has_marks(&line.text, notation))
    {
        for line in alike {
            line.suspicion.get_or_insert(Suspicion::PartOfAGrid);
        }
    }
}

fn is_about_as_tall_as_a_grid(lines: usize, notation: &Notation) -> bool {
    lines >= FEWEST_LINES && is_most_of(lines, notation.shape.rows())
}

/// Two thirds of the rows, each with two thirds of its cells, make four ninths of a board. Lines with
/// fewer characters than that, such as a column of page numbers, cannot be a grid.
fn has_room_for_a_grid(lines: &[&mut Line], notation: &Notation) -> bool {
    let characters: usize = lines.iter().map(|line| line.text.chars().count()).sum();
    9 * characters >= 4 * notation.shape.cells()
}

/// Whether a line has a word of cells with a mark in it, or is a packed row of mostly known cells.
fn has_marks(line: &str, notation: &Notation) -> bool {
    let words = words(line.as_bytes(), notation).flat_map(|word| line[word].split(['<', '>']));
    let mut tallies = words.map(|word| Tally::of_word(word.as_bytes(), notation));
    if tallies.any(|word| word.strays == 0 && word.marks > 0) {
        return true;
    }
    let whole = Tally::of_line(line.as_bytes(), notation);
    is_packed_row(line, notation) && 2 * (whole.marks + whole.empties) > whole.total()
}

/// Whether a line may be a row of some grid in any marks, as `..t.v...` or `E 6 . C` may.
fn is_packed_row(line: &str, notation: &Notation) -> bool {
    let words = line.split_whitespace().count();
    let width = line.chars().filter(|it| !it.is_whitespace()).count();
    (words == 1 || words == width) && is_most_of(width, notation.shape.width()) && width <= MAX_SIDE
}

impl Skeleton {
    fn of(line: &str, notation: &Notation) -> Self {
        let has_strays = Tally::of_line(line.as_bytes(), notation).strays > 0;
        if has_strays && is_packed_row(line, notation) && !line.contains(['|', '<']) {
            return Self::Length(line.chars().count());
        }
        let mut others = Vec::new();
        for word in words(line.as_bytes(), notation).map(|word| &line[word]) {
            let tally = Tally::of_word(word.as_bytes(), notation);
            if tally.strays > 0 {
                others.push(word.replace(|sign: char| !sign.is_alphabetic(), ""));
            } else if tally.total() == notation.shape.width() {
                // A line that has a whole row in one word may have any other words beside it.
                return Self::Words(Vec::new());
            }
        }
        others.retain(|word| !word.is_empty());
        others.sort_unstable();
        others.dedup();
        Self::Words(others)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    #[test]
    fn rows_of_html_have_one_skeleton() {
        let skeleton = |line| Skeleton::of(line, sudoku().notation);
        assert_eq!(skeleton("<td>4</td><td></td>"), skeleton("<td></td><td>3</td>"));
        assert_ne!(skeleton("Dear Ann, here is 1"), skeleton("Dear Bob, here is 2"));
    }

    #[test]
    fn lines_that_look_alike_are_an_error_only_if_there_are_enough() {
        let row = "<tr><td>4</td><td></td><td></td><td>1</td></tr>\n";
        assert_eq!(read(&row.repeat(4), sudoku()), [Err(1)]);
        assert_eq!(read(&row.repeat(2), sudoku()), []);
    }
}
