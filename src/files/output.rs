//! Where the stages put what they find. Every entry passes through here.

use std::collections::VecDeque;

use super::account::Account;
use super::board_text::DIGITS_KEPT_BY_A_SPREADSHEET;
use super::entry::Entry;
use super::error::Error;
use super::request::Reading;
use crate::board::cells::EMPTY;

#[derive(Default)]
pub struct Output {
    /// The entries that have been found, but not yet handed to the caller.
    pub entries: VecDeque<Entry>,
    pub account: Account,
}

impl Output {
    /// Adds an entry, unless it is the jigsaw map that the user has stated.
    pub fn add(&mut self, mut entry: Entry, reading: Reading) {
        if !reading.request.wants_solutions
            && let Some(solution) = entry.solution.take()
        {
            if reading.request.wants_every_column {
                self.entries.push_back(Entry { board: solution.board, ..entry.clone() });
            } else {
                self.account.pass_over_column("solution");
            }
        }
        if let Some(digits) = digits_of_a_rounded_answer(&entry, reading) {
            entry.board = Err(Error::Rounded(digits));
        }
        if !is_the_map(&entry, reading) {
            self.entries.push_back(entry);
        }
    }
}

fn is_the_map(entry: &Entry, reading: Reading) -> bool {
    match &entry.board {
        Ok(cells) => reading.request.is_map(cells),
        Err(_) => reading.request.rules.map.as_deref() == Some(entry.text.trim().as_bytes()),
    }
}

/// The digits of an answer such as `1234341221434320`, which is full up to the 15th digit, and has
/// only zeros after that.
fn digits_of_a_rounded_answer(entry: &Entry, reading: Reading) -> Option<String> {
    if !reading.request.expects_answers {
        return None;
    }
    let (kept, lost) = entry.cells().split_at_checked(DIGITS_KEPT_BY_A_SPREADSHEET)?;
    if kept.contains(&EMPTY) || lost.is_empty() || lost.iter().any(|&cell| cell != EMPTY) {
        return None;
    }
    let digits = reading.notation.write(entry.cells()).replace('.', "0");
    entry.text.contains(&digits).then_some(digits)
}

#[cfg(test)]
mod tests {
    use crate::files::testing::*;

    #[test]
    fn an_answer_that_ends_in_zeros_was_rounded_but_one_that_ends_in_dots_was_not() {
        let reading = sudoku_with(|request| request.expects_answers = true);
        assert_eq!(read("1234341221434320", reading), [Err(1)]);
        assert!(read("123434122143432.", reading)[0].is_ok());
    }

    #[test]
    fn the_stated_map_is_not_a_board() {
        let reading = sudoku_with(|request| request.rules.map = Some(b"1122112233443344".into()));
        assert_eq!(read(&format!("1122112233443344\n{PUZZLE}"), reading), [Ok(PUZZLE.into())]);
    }
}
