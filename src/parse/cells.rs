//! Parses one value or word as a cell, and rejects spellings that may not be mixed in one board.

use super::characters::{cell_of_character, is_space};
use super::{Reader, View, tokens};
use crate::board::cells::EMPTY;
use crate::board::fault::{Fault, Found, Problem};
use crate::board::notation::{PADDING, STRAY};

/// How to treat a sign for an empty cell that is not one of the game's own, such as `*` in a
/// sudoku.
#[derive(Clone)]
pub(super) enum OtherSign {
    Refused,
    Allowed,
    /// Such a sign has been seen. Whether to accept it is decided at the end of the board.
    Met {
        sign: Vec<u8>,
        count: usize,
        /// The fault to report at the sign's first occurrence, if it turns out to be a typing
        /// mistake.
        fault: Fault,
    },
}

impl Reader<'_> {
    /// Runs the checks that need the whole board, and returns its cells.
    pub(super) fn finish(self) -> Result<Vec<u8>, Fault> {
        if let Some((position, number)) = self.number_without_symbols {
            // If the board also has marks, as in `[1, "X", "O", 4, ...]`, its numbers do not encode
            // X and O. Report a bad cell in that case, rather than asking for `symbols`.
            let has_marks = self.cells.iter().any(|&cell| cell != EMPTY);
            let problem = match has_marks {
                true => Problem::Cell(Found::Number(number)),
                false => Problem::NumberWithoutSymbols(number),
            };
            return Err(Fault { position, problem });
        }
        let OtherSign::Met { sign, count, fault } = self.other_sign else { return Ok(self.cells) };
        let empties = self.cells.iter().filter(|&&cell| cell == EMPTY).count();
        // A sign that occurs only once, such as a single `x`, is probably a typing mistake. But
        // data sets of endgames write `b` for an empty cell, and a board there may have just one.
        let is_meant = count > 1 || matches!(&sign[..], b"b" | b"-1" | b"");
        if (is_meant && count == empties) || (sign.is_empty() && count > 1) {
            Ok(self.cells)
        } else {
            Err(fault)
        }
    }

    /// Reads a cell that is given as a separate value, such as an item of a list.
    pub(super) fn cell(&mut self, view: View) -> Result<(), Fault> {
        match view {
            View::Text(text)
                if text.is_empty() && !matches!(self.other_sign, OtherSign::Refused) =>
            {
                self.note_blank()?;
                self.stray(b"", || Found::text(b""))
            }
            View::Text(text)
                if *text == *b"00" && !matches!(self.other_sign, OtherSign::Refused) =>
            {
                self.number(0.0)
            }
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
        if notation.needs_symbols_for_numbers() {
            // This is a fault, but `finish` decides which one, since that depends on later cells.
            self.number_without_symbols
                .get_or_insert((notation.shape.position(self.cells.len()), number));
            return self.push(Some(EMPTY), found);
        } else if notation.numbered && number == 0.0 {
            self.exclude("0", "missing", found)?;
            self.note_zero(found)?;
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
            [] => {
                self.note_blank()?;
                notation.reads_blanks().then_some(EMPTY)
            }
            [b' '] => {
                self.note_blank()?;
                notation.character(b' ').or(notation.reads_blanks().then_some(EMPTY))
            }
            [b'0'] if notation.zero_excludes_other_empties() => {
                self.note_zero(found)?;
                self.exclude("'0'", "'.'", found).map(|()| Some(EMPTY))?
            }
            [b'.'] if notation.zero_excludes_other_empties() => {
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

    /// Reads all the words of a board, or of a layer.
    pub(super) fn words(&mut self, words: &[&[u8]]) -> Result<(), Fault> {
        if self.plain_words(words) {
            return Ok(());
        }
        self.refuse_lone_blanks(words)?;
        let is_zero_a_number = self.notation.numbered && !words.contains(&&b"."[..]);
        let may_be_number = |word: &[u8]| word.len() > 1 || (word == b"0" && is_zero_a_number);
        words.iter().try_for_each(|&word| match tokens::number(word) {
            Some(number) if may_be_number(word) => self.number(number),
            _ if tokens::is_null(word) => self.cell(View::Null),
            _ if word.len() > 1 && is_space(word) => self.word(b" "),
            _ => self.word(word),
        })
    }

    /// The tuned path for a whole board in which every word is one of the game's own characters.
    /// Returns false if it declines.
    fn plain_words(&mut self, words: &[&[u8]]) -> bool {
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

    /// Rejects a board that writes its empty cells explicitly, as `.` for example, but also has
    /// blank fields that are all in one row. Those fields have probably lost their values.
    fn refuse_lone_blanks(&self, words: &[&[u8]]) -> Result<(), Fault> {
        let Some(first) = words.iter().position(|word| word.is_empty()) else { return Ok(()) };
        let last = words.iter().rposition(|word| word.is_empty()).unwrap_or(first);
        let shape = self.notation.shape;
        let is_marked =
            |word: &&[u8]| !word.is_empty() && tokens::cell(word, self.notation) == Some(EMPTY);
        if first / shape.width() == last / shape.width() && words.iter().any(is_marked) {
            let position = shape.position(self.cells.len() + first);
            return Err(Fault { position, problem: Problem::BlankField });
        }
        Ok(())
    }

    /// Rejects a word that is not a cell, unless it may be this board's sign for an empty cell.
    fn stray(&mut self, word: &[u8], found: impl FnOnce() -> Found) -> Result<(), Fault> {
        match &mut self.other_sign {
            OtherSign::Met { sign, count, .. } if sign == word => *count += 1,
            OtherSign::Allowed
                if tokens::is_sign(word, self.notation)
                    || (word.is_empty() && self.notation.reads_blanks()) =>
            {
                let fault = self.cell_fault(Problem::Cell(found()));
                self.other_sign = OtherSign::Met { sign: word.to_vec(), count: 1, fault };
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

    /// Records a zero, and rejects it if a sudoku larger than 9x9 has already had a blank cell. In
    /// a board that has both, the zeros are probably marks, as when the symbols are `0` to `F`.
    fn note_zero(&mut self, found: impl FnOnce() -> Found) -> Result<(), Fault> {
        if self.notation.zero_excludes_other_empties() {
            self.exclude("zero", "blank", found)?;
        }
        Ok(())
    }

    /// Records a blank cell, and rejects it if a sudoku larger than 9x9 has already had a zero.
    /// [`Self::note_zero`] gives the reason.
    fn note_blank(&mut self) -> Result<(), Fault> {
        if self.notation.zero_excludes_other_empties() {
            self.exclude("blank", "zero", || Found::text(b""))?;
        }
        Ok(())
    }

    /// Records `spelling`, or rejects it if the conflicting spelling `rival` has already been seen.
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
