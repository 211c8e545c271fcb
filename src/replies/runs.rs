//! Finding the runs of cells among the words of a line.

use std::ops::Range;

use super::Context;
use super::labels::last_row_number;
use super::pieces::{Piece, is_like_a_colon, pieces};
use crate::board::notation::Notation;
use crate::board::text::characters;
use crate::parse::characters::{is_blank, is_gap, opens_bracket};
use crate::parse::tokens;

/// Consecutive cells and the padding around them, with no word among them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CellRun {
    pub span: Range<usize>,
    pub cells: usize,
    /// Signs such as `?` that stand where a cell could.
    pub strays: usize,
    pub follows_words: bool,
    pub precedes_words: bool,
}

impl CellRun {
    pub fn has_over_half_a_row(&self, notation: &Notation) -> bool {
        2 * (self.cells + self.strays) > notation.shape.width()
    }
}

/// The runs in a line that has no markup, from left to right.
pub fn cell_runs(line: &[u8], Context { notation, cancel }: Context) -> Vec<CellRun> {
    let mut runs = RunFinder::new(line, notation);
    for span in pieces(line, notation).take_while(|span| !cancel.is_requested(span.len())) {
        runs.add(span);
    }
    runs.start_again_at(line.len());
    runs.found
}

struct RunFinder<'a> {
    line: &'a [u8],
    notation: &'a Notation,
    found: Vec<CellRun>,
    current: CellRun,
    /// The signs since the last cell. They join the run only if another cell follows them.
    waiting_signs: usize,
    previous_piece: Range<usize>,
}

impl<'a> RunFinder<'a> {
    fn new(line: &'a [u8], notation: &'a Notation) -> Self {
        let (found, current) = (Vec::new(), CellRun::default());
        Self { line, notation, found, current, waiting_signs: 0, previous_piece: 0..0 }
    }

    fn add(&mut self, span: Range<usize>) {
        match Piece::of(&self.line[span.clone()], self.notation) {
            Piece::Cells { cells, strays } if !self.opens_an_aside(&span) => {
                self.add_cells(&span, cells, strays);
            }
            Piece::Sign if self.is_not_part_of_a_row(&span) => {
                self.current.span = span.end..span.end;
            }
            Piece::Sign if !self.ends_a_label(&span) => self.waiting_signs += 1,
            _ => {
                (self.current.precedes_words, self.waiting_signs) = (true, 0);
                self.start_again_at(span.end);
            }
        }
        self.previous_piece = span;
    }

    fn add_cells(&mut self, span: &Range<usize>, cells: usize, strays: usize) {
        self.current.cells += cells;
        self.current.strays += strays + std::mem::take(&mut self.waiting_signs);
        self.current.span.end = span.end;
        if self.ends_in_a_full_stop(span) {
            self.current.cells -= 1;
            self.current.span.end -= 1;
            self.current.precedes_words = !is_blank(&self.line[span.end..]);
            self.start_again_at(span.end);
        }
    }

    /// As the 2 does in `1 2 3 4 (2 were given)`.
    fn opens_an_aside(&self, span: &Range<usize>) -> bool {
        self.current.cells > 0 && self.line[self.current.span.end..span.start] == *b" ("
    }

    /// A letter at the start of a line may label its row, but a bullet or the "a" of a sentence does
    /// not.
    fn is_not_part_of_a_row(&self, sign: &Range<usize>) -> bool {
        self.current.cells == 0 && (self.current.follows_words || !self.line[sign.start].is_ascii())
    }

    /// As the dash does in `Row 2 - 3 4 1 2`.
    fn ends_a_label(&self, sign: &Range<usize>) -> bool {
        /// That of `Line 25 `.
        const LONGEST_LABEL: usize = 8;
        let label = &self.line[sign.start.saturating_sub(LONGEST_LABEL)..sign.start];
        ["-", "–", "—"].map(str::as_bytes).contains(&&self.line[sign.clone()])
            && self.current.follows_words
            && label.trim_ascii_end().last().is_some_and(u8::is_ascii_digit)
            && last_row_number(label).is_some()
    }

    /// Whether the last character of a piece is a dot that ends a sentence, and not an empty cell.
    fn ends_in_a_full_stop(&self, last: &Range<usize>) -> bool {
        let Some(before_the_dot) = self.line[last.clone()].strip_suffix(b".") else { return false };
        // In `1 2 3 4.`, a cell would stand apart as the others do.
        if self.previous_piece.start >= self.current.span.start
            && is_one_cell(&self.line[self.previous_piece.clone()], self.notation)
            && is_one_cell(before_the_dot, self.notation)
        {
            return true;
        }
        // If the run has other dots, this one is more likely a cell than a full stop.
        let earlier = &self.line[self.current.span.start..last.end - 1];
        self.may_end_a_sentence_at(last.end) && !earlier.iter().rev().any(|&byte| byte == b'.')
    }

    /// It may if a capitalised word follows, or if the line ends after words and more than a row.
    fn may_end_a_sentence_at(&self, end: usize) -> bool {
        match &self.line[end..] {
            [b' ', capital, rest @ ..] if capital.is_ascii_uppercase() => {
                self.notation.character(*capital).is_none()
                    || rest.first().is_some_and(u8::is_ascii_lowercase)
            }
            rest => {
                self.current.follows_words
                    && self.current.cells > self.notation.shape.width()
                    && is_blank(rest)
            }
        }
    }

    /// Keeps the current run if it has cells, and begins the next.
    fn start_again_at(&mut self, start: usize) {
        let next = CellRun { span: start..start, follows_words: true, ..CellRun::default() };
        let mut run = std::mem::replace(&mut self.current, next);
        if run.cells == 0 {
            return;
        }
        let after = characters(&self.line[run.span.end..]);
        let closing = after.take_while(|character| closes_a_row(character, self.notation));
        run.span.end += closing.map(<[u8]>::len).sum::<usize>();
        let text = &self.line[run.span.clone()];
        run.span.start += text.iter().take_while(|&&byte| is_left_from_the_words(byte)).count();
        self.found.push(run);
    }
}

pub fn is_one_cell(word: &[u8], notation: &Notation) -> bool {
    (word.len() == 1 || (word.len() == 2 && notation.is_wide_sudoku()))
        && tokens::cell(word, notation).is_some()
}

/// The bars and brackets after a row belong to it, since they may enclose empty cells.
fn closes_a_row(character: &[u8], notation: &Notation) -> bool {
    is_gap(character, notation)
        && !is_like_a_colon(character)
        && !opens_bracket(character[0])
        && !b"/,;".contains(&character[0])
}

/// Whether a byte at the start of a run is only the punctuation of the words before it.
fn is_left_from_the_words(byte: u8) -> bool {
    b" /,;)]}".contains(&byte)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replies::testing::context;

    fn found(line: &str) -> Vec<&str> {
        let runs = cell_runs(line.as_bytes(), context());
        runs.into_iter().map(|run| line[run.span].trim()).collect()
    }

    #[test]
    fn words_separate_the_runs() {
        assert_eq!(found("Step 3: it is [1, 2, 3, 4], or r2c1 = 4"), ["3", "[1, 2, 3, 4]", "4"]);
    }

    #[test]
    fn a_full_stop_is_not_a_cell_in_a_spaced_row() {
        assert_eq!(found("So 1 2 3 4. 2 more"), ["1 2 3 4", "2"]);
        assert_eq!(found("1. .4"), ["1. .4"]);
    }

    #[test]
    fn a_sign_counts_between_cells_or_at_the_start_of_the_line() {
        assert_eq!(found("A 1 ? 3 4 ✓"), ["A 1 ? 3 4"]);
        assert_eq!(found("is a 1 2 3 4 I think"), ["1 2 3 4"]);
    }

    #[test]
    fn an_aside_is_not_part_of_the_row() {
        assert_eq!(found("1 2 3 4 (2 were given)"), ["1 2 3 4"]);
    }
}
