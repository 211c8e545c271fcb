//! One value or token read as one cell, and the spellings that a board may not mix.

use super::characters::cell_of_character;
use super::tokens::{self, Meaning, Style};
use super::{Reader, View};
use crate::board::fault::{Fault, Found, Problem};
use crate::board::notation::{EMPTY, PADDING, STRAY};
use crate::board::quirks::SizeOption;

/// A word that only files may use for an empty cell, on trial until the board ends.
pub(super) struct FileEmpty {
    word: &'static str,
    count: usize,
    /// What is wrong with its first use, if it turns out to be a slip.
    fault: Fault,
}

impl Reader<'_> {
    /// The cells, once they have all been read.
    pub(super) fn finish(self) -> Result<Vec<u8>, Fault> {
        if let Some((position, number)) = self.unnumbered {
            // In `[1, "X", "O", 4, ...]`, the numbers are no numbering, and just no cells.
            let has_marks = self.cells.iter().any(|&cell| cell != EMPTY);
            let problem = match has_marks {
                true => Problem::Cell(Found::Number(number)),
                false => Problem::Unnumbered(number),
            };
            return Err(Fault { position, problem });
        }
        let Some(FileEmpty { count, fault, .. }) = self.file_empty else { return Ok(self.cells) };
        let empties = self.cells.iter().filter(|&&cell| cell == EMPTY).count();
        if count > 1 && count == empties { Ok(self.cells) } else { Err(fault) }
    }

    /// Reads a cell that stands on its own.
    pub(super) fn cell(&mut self, view: View) -> Result<(), Fault> {
        match view {
            View::Text(text) => self.word(&text),
            View::Number(number) if !number.is_nan() => self.number(number),
            View::Null | View::Number(_) => {
                self.exclude("missing", "0", || Found::Null)?;
                self.push(self.notation.reads_blanks().then_some(EMPTY), || Found::Null)
            }
            other => self.push(None, || other.into()),
        }
    }

    fn number(&mut self, number: f64) -> Result<(), Fault> {
        let (notation, found) = (self.notation, || Found::Number(number));
        if notation.quirks.size_option == SizeOption::Shape && notation.stated.is_none() {
            // Which fault this is depends on the cells that follow.
            self.unnumbered.get_or_insert((notation.shape.position(self.cells.len()), number));
            return self.push(Some(EMPTY), found);
        } else if notation.numbered && number == 0.0 {
            self.exclude("0", "missing", found)?;
        }
        match notation.number(number as i64).filter(|_| number.fract() == 0.0) {
            None if number == -1.0 => self.stray(b"-1", found),
            cell => self.push(cell, found),
        }
    }

    /// Reads text that is one cell: a character, a blank, or a number such as `12` or `-1`.
    #[inline]
    pub(super) fn word(&mut self, word: &[u8]) -> Result<(), Fault> {
        let (notation, found) = (self.notation, || Found::text(word));
        let cell = match *word {
            [] => notation.reads_blanks().then_some(EMPTY),
            [b' '] => notation.character(b' ').or(notation.reads_blanks().then_some(EMPTY)),
            [b'0'] if notation.zero_excludes_dot() => {
                self.exclude("'0'", "'.'", found).map(|()| Some(EMPTY))?
            }
            [b'.'] if notation.zero_excludes_dot() => {
                self.exclude("'.'", "'0'", found).map(|()| Some(EMPTY))?
            }
            [b'1'..=b'9' | b'-', _, ..] => {
                let number = str::from_utf8(word).ok().and_then(|word| word.parse().ok());
                number.and_then(|number| notation.number(number))
            }
            _ => cell_of_character(word, notation),
        };
        let Some(cell) = cell else { return self.stray(word, found) };
        self.cells.push(cell);
        Ok(())
    }

    /// Reads all the tokens of a board, or of a layer.
    pub(super) fn tokens(&mut self, words: &[&[u8]], style: Style) -> Result<(), Fault> {
        let (notation, quirks) = (self.notation, self.notation.quirks);
        if self.plain_tokens(words) {
            return Ok(());
        } else if !style.stands_apart() {
            return words.iter().try_for_each(|word| self.word(word));
        } else if style == Style::Delimited {
            self.refuse_lone_blanks(words)?;
        }
        let lone_empty = quirks.lone_file_empty.filter(|_| style == Style::Delimited);
        let lone_empty = lone_empty.filter(|it| notation.file_empty(it.as_bytes()).is_some());
        for &word in words {
            let is_number =
                word != b"00" && (word.len() > 1 || (word == b"0" && notation.numbered));
            match tokens::number(word).filter(|_| is_number) {
                _ if Some(word) == lone_empty.map(str::as_bytes) => self.word(b"")?,
                _ if tokens::is_null(word) && !word.is_empty() => self.cell(View::Null)?,
                Some(_) if word == b"0" && words.contains(&&b"."[..]) => self.word(word)?,
                Some(number) => self.number(number)?,
                None => self.word(word)?,
            }
        }
        Ok(())
    }

    /// The quick way, for a whole board whose tokens are each one of the game's own characters.
    fn plain_tokens(&mut self, words: &[&[u8]]) -> bool {
        let notation = self.notation;
        if words.len() != notation.shape.cells() || notation.is_wide_sudoku() {
            return false;
        }
        let role = |word: &&[u8]| if let [byte] = word { notation.role(*byte) } else { STRAY };
        self.cells.extend(words.iter().map(role));
        let is_plain = self.cells.iter().fold(EMPTY, |highest, &cell| highest.max(cell)) < PADDING;
        if !is_plain {
            self.cells.clear();
        }
        is_plain
    }

    /// A board that marks its empty cells, but has blank fields in one row, has lost something.
    fn refuse_lone_blanks(&self, words: &[&[u8]]) -> Result<(), Fault> {
        let Some(first) = words.iter().position(|word| word.is_empty()) else { return Ok(()) };
        let last = words.iter().rposition(|word| word.is_empty()).unwrap_or(first);
        let shape = self.notation.shape;
        let is_marked = |word: &&[u8]| Meaning::of(word, true, self.notation) == Meaning::Empty;
        if first / shape.width() == last / shape.width() && words.iter().any(is_marked) {
            let position = shape.position(self.cells.len() + first);
            return Err(Fault { position, problem: Problem::BlankField });
        }
        Ok(())
    }

    /// Refuses a word that is no cell, unless it may be a file's word for an empty one.
    fn stray(&mut self, word: &[u8], found: impl FnOnce() -> Found) -> Result<(), Fault> {
        match (self.notation.file_empty(word), &mut self.file_empty) {
            (Some(word), Some(known)) if known.word == word => known.count += 1,
            (Some(word), None) => {
                let fault = self.cell_fault(Problem::Cell(found()));
                self.file_empty = Some(FileEmpty { word, count: 1, fault });
            }
            _ => return Err(self.cell_fault(Problem::Cell(found()))),
        }
        self.cells.push(EMPTY);
        Ok(())
    }

    #[inline]
    fn push(&mut self, cell: Option<u8>, found: impl FnOnce() -> Found) -> Result<(), Fault> {
        self.cells.push(cell.ok_or_else(|| self.cell_fault(Problem::Cell(found())))?);
        Ok(())
    }

    /// Notes a spelling, and refuses it if its rival came before.
    fn exclude(
        &mut self,
        spelling: &'static str,
        rival: &'static str,
        found: impl FnOnce() -> Found,
    ) -> Result<(), Fault> {
        if self.seen.contains(&rival) {
            return Err(self.cell_fault(Problem::Mixed(found(), rival)));
        }
        if !self.seen.contains(&spelling) {
            self.seen.push(spelling);
        }
        Ok(())
    }
}
