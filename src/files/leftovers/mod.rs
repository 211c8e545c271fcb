//! The net under all the layouts: a check of the lines that none has read.
//!
//! It knows no layout. It only asks whether a person would have seen a board here: a board's worth
//! of cells in one line, a run of lines that look alike, or a scrap that is written as the boards
//! round it are.

mod alike;
mod run;
mod skeleton;

use super::judge::{self, BoardMatch, SPREADSHEET_DIGITS};
use super::lines::Line;
use super::reading::Reading;
use super::titles::{is_date_or_range, is_numbering};
use crate::board::fault::{Fault, LayoutError};
use crate::board::notation::{EMPTY, Notation};
use crate::board::shape::MIN_SIDE;
use crate::parse::tally::Tally;
use alike::AlikeLines;
use run::{Run, cause, is_marks_and_spaces};
pub use skeleton::list_item;
use skeleton::{Skeleton, language, without_markup};

/// The unread lines since the last one that was read.
#[derive(Default)]
pub struct Leftovers {
    run: Option<Run>,
    alike: AlikeLines,
    /// The last line that a layout has read, and whether it was a whole board.
    last_read: String,
    was_whole_board: bool,
    /// Whether such a board came just before, so that another is due.
    pub is_board_due: bool,
    /// The last line, if it ends as a board starts. It is a scrap if the file is cut off there.
    last_start: Option<Line>,
}

impl Leftovers {
    /// Takes an unread line, and says whether it may be a title.
    pub fn push(&mut self, line: &Line, reading: &mut Reading) -> bool {
        let may_be_title = self.judge_line(line, reading);
        let Some(rows) = self.alike.push(line, reading.notation) else { return may_be_title };
        // If they are also a run, that may know the cause better.
        if !self.end_run(reading) {
            self.report(rows[0].clone(), cause(&rows, line.number, reading.notation), reading);
        }
        false
    }

    /// The same, as far as the line shows what it is on its own.
    fn judge_line(&mut self, line: &Line, reading: &mut Reading) -> bool {
        let (text, notation) = (&*without_markup(&line.text), reading.notation);
        if text.trim().is_empty() {
            return false;
        }
        let (found, skeleton) = (judge::judge(text, notation), Skeleton::of(text, notation));
        let is_due = std::mem::take(&mut self.is_board_due);
        self.last_start = None;
        let is_other_size = judge::is_other_size(text, notation);
        let has_all_places = |it: &Skeleton| {
            it.is_filled && !it.between.is_empty() && it.places == notation.shape.cells()
        };
        let is_hidden = || {
            skeleton.as_ref().is_some_and(has_all_places)
                || hides_a_board(text, notation)
                // What was taken for markup may have been padding between the cells.
                || (text != line.text && judge::read(&line.text, notation).is_ok())
        };
        if found >= BoardMatch::Damaged || (!is_other_size && is_hidden()) {
            self.end_run(reading);
            let fault = match language(&line.text) {
                Some(name) => LayoutError::Markup(name).into(),
                None if found >= BoardMatch::Damaged => fault_of(line, notation),
                None => LayoutError::UnreadCells.into(),
            };
            self.report(line.clone(), fault, reading);
            return false;
        }
        let is_scrap = is_other_size
            || (found == BoardMatch::Scrap && notation.quirks.has_fen && text.contains('/'))
            || ((is_due || found == BoardMatch::Scrap)
                && self.is_written_as_the_boards(text, notation));
        let last_word =
            text.rsplit([' ', '\t', ',', ';', ':', '|', '"']).next().unwrap_or_default();
        if !self.last_read.is_empty() && self.is_written_as_the_boards(last_word, notation) {
            self.last_start = Some(line.clone());
        }
        let may_be_row = skeleton.is_some() || is_scrap || is_marks_and_spaces(text, notation);
        let is_unlike =
            self.run.as_ref().zip(skeleton.as_ref()).is_some_and(|(run, it)| run.is_unlike(it));
        if is_unlike || !may_be_row {
            self.end_run(reading);
        }
        if may_be_row {
            let run = self.run.get_or_insert_default();
            run.push(line, text, skeleton, notation);
            run.scrap = run.scrap.take().or_else(|| is_scrap.then(|| line.clone()));
        }
        !is_scrap
    }

    /// Whether text could be a part of a board like the last one: `..4.6` after one with dots, but
    /// not `0.013`, `0 0` or `2026`.
    fn is_written_as_the_boards(&self, text: &str, notation: &Notation) -> bool {
        let (text, tally) = (text.trim(), Tally::of_text(text, notation));
        let is_mark = |byte: u8| notation.character(byte) > Some(EMPTY);
        let is_known = |byte: u8| {
            is_mark(byte) || self.last_read.is_empty() || self.last_read.as_bytes().contains(&byte)
        };
        let is_checksum = || {
            tally.empties == 0
                && tally.total() > notation.shape.width()
                && Tally::of_text(&self.last_read, notation).empties > 0
        };
        let is_number = is_numbering(text)
            && !text.starts_with("00")
            && text.matches('.').count() < 2
            && text.len() <= SPREADSHEET_DIGITS.min(notation.shape.cells() / 2);
        tally.marks > 0
            && tally.total() >= notation.shape.width().min(MIN_SIDE)
            && tally.strays == 0
            && text.bytes().all(is_known)
            && !is_number
            && !is_checksum()
            && !is_date_or_range(text)
    }

    /// Whether a line is only cells, but is written unlike the board that was read last. After a
    /// grid, that is so only of figures such as `555-0194`, `0.013` or `12/03/26`, since a row may
    /// have lost anything.
    pub fn is_unlike_the_boards(&self, text: &str, notation: &Notation) -> bool {
        let are_figures = || {
            text.contains(|c: char| c.is_ascii_digit()) && (!is_numbering(text) || is_decimal(text))
        };
        let is_time = text.matches(['/', ':']).count() == 2;
        (self.was_whole_board || (!self.last_read.is_empty() && are_figures()))
            && Tally::of_text(text, notation).strays == if is_time { 2 } else { 0 }
            && !self.is_written_as_the_boards(text, notation)
    }

    /// Notes a blank line or a frame. A grid may have those between its bands.
    pub fn push_gap(&mut self, reading: &mut Reading) {
        if self.run.as_ref().is_some_and(|run| run.is_whole(reading.notation)) {
            self.end_run(reading);
        }
    }

    /// Notes a line that a layout has read: a whole board, or a row of one.
    #[inline]
    pub fn push_read(&mut self, line: &str, is_whole_board: bool, reading: &mut Reading) {
        (self.was_whole_board, self.is_board_due, self.last_start) =
            (is_whole_board, is_whole_board, None);
        line.clone_into(&mut self.last_read);
        self.alike.clear();
        if self.run.is_some() {
            self.end_run(reading);
        }
    }

    /// `is_cut_off` says that the last line has no line ending.
    pub fn finish(&mut self, is_cut_off: bool, reading: &mut Reading) {
        let is_reported = self.end_run(reading);
        if let Some(line) = self.last_start.take().filter(|_| is_cut_off && !is_reported) {
            reading.add_error(line.clone(), fault_of(&line, reading.notation));
        }
    }

    /// Whether the last lines all have about a row's width, and are no mere numbers.
    pub fn has_rows(&self) -> bool {
        let run = self.run.as_ref().filter(|run| run.rows == run.lines);
        run.is_some_and(|run| !is_numbering(&run.first_lines[0].text))
    }

    /// Whether the last lines are several that look alike.
    pub fn is_in_run(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.rows > 1 && run.rows == run.lines)
    }

    /// Ends the run, and says whether it was an error.
    pub fn end_run(&mut self, reading: &mut Reading) -> bool {
        let Some(mut run) = self.run.take() else { return false };
        match (run.fault(reading.notation), run.scrap) {
            (Some(fault), _) => self.report(run.first_lines.swap_remove(0), fault, reading),
            (None, Some(line)) => {
                self.report(line.clone(), fault_of(&line, reading.notation), reading)
            }
            (None, None) => return false,
        }
        true
    }

    fn report(&mut self, line: Line, fault: Fault, reading: &mut Reading) {
        self.alike.clear();
        reading.add_error(line, fault);
    }
}

fn fault_of(line: &Line, notation: &Notation) -> Fault {
    judge::read(&line.text, notation).err().unwrap_or(LayoutError::UnreadCells.into())
}

/// Whether a word is a number such as `0.013`. No board has both a zero and a dot for empty cells.
fn is_decimal(word: &str) -> bool {
    word.contains('0') && word.contains('.') && is_numbering(word)
}

/// Whether text has a board's worth of cells, apart from numbers such as `20240312101112.123`.
/// Between quotes, spaces may be some of them.
fn hides_a_board(text: &str, notation: &Notation) -> bool {
    if text.split(['"', '\'']).any(|piece| judge::plain(piece, notation).is_some()) {
        return true;
    }
    let decimals =
        text.split(|c: char| !c.is_ascii_digit() && c != '.').filter(|it| is_decimal(it));
    let has_enough = |text: &str| judge::has_a_boards_worth(text, notation);
    let longest = decimals.max_by_key(|number| number.len());
    has_enough(text) && longest.is_none_or(|number| has_enough(&text.replace(number, "%")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cancel::Cancel;
    use crate::files::reading::Output;
    use crate::files::request::Request;
    use crate::parse::testing::sudoku;

    /// The line of each error in lines that no layout has read.
    fn errors(text: &str) -> Vec<usize> {
        let (request, cancel) = (&Request::new(sudoku(2, 2)), &Cancel::new(&|| false));
        let (mut leftovers, output) = (Leftovers::default(), &mut Output::default());
        let reading = &mut Reading { request, notation: &request.notation, cancel, output };
        for (text, number) in text.lines().zip(1..) {
            leftovers.push(&Line { number, text: text.into() }, reading);
        }
        leftovers.finish(false, reading);
        reading.output.entries.iter().map(|entry| entry.line).collect()
    }

    #[test]
    fn a_block_of_like_lines_is_one_error_whatever_its_characters() {
        assert_eq!(errors("Week 1\na??d\n?b??\n??c?\nd??a"), [2]);
        assert_eq!(errors("12 3 24 1\n1 23 4 2\n4 1 23 23\n3 2 1 4"), [1]);
        assert_eq!(errors("1..4 ok\n.2.. ok\n..3. check\n4..1 ok"), [1]);
    }

    #[test]
    fn a_board_s_worth_of_cells_is_an_error_whatever_stands_round_it() {
        assert_eq!(errors("the puzzle was1..4.2....3.4..1and it was hard"), [1]);
    }

    #[test]
    fn prose_and_titles_are_silent() {
        assert_eq!(
            errors("Anna\nBert\nCara\nDirk\none two three four\nby the way, see\n12\n2026-01-15"),
            [0; 0]
        );
    }
}
