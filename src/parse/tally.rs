//! What some text is made of. Whatever asks "is this a board, or a row of one?" counts here.

use super::characters::is_padding;
use super::tokens::{Meaning, Tokens};
use crate::board::notation::Notation;
use crate::board::text::characters;

/// In a sudoku, `5,.,,z,easy` has one mark, one empty cell, one blank, two strays and one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub marks: usize,
    /// The empty cells that are written, as `.` is.
    pub empties: usize,
    /// Those that are not.
    pub blanks: usize,
    pub strays: usize,
    /// The runs of two or more letters among the strays.
    pub words: usize,
    /// The most cells that follow each other with no stray between them, and their marks.
    pub longest_stretch: (usize, usize),
}

impl Tally {
    pub fn of_tokens(tokens: &Tokens, notation: &Notation) -> Self {
        Self::of(tokens.words.iter().copied(), tokens.style.stands_apart(), notation)
    }

    /// Counts each character but the padding.
    pub fn of_text(text: &str, notation: &Notation) -> Self {
        // Text in another encoding has control codes between its characters.
        let counts = |character: &&[u8]| !is_padding(character) && !character[0].is_ascii_control();
        Self::of(characters(text.as_bytes()).filter(counts), false, notation)
    }

    /// `stand_apart` says that each token stood on its own, so that it may be a number or a word.
    pub fn of<'a>(
        tokens: impl IntoIterator<Item = &'a [u8]>,
        stand_apart: bool,
        notation: &Notation,
    ) -> Self {
        let (mut tally, mut stretch, mut letters) = (Self::default(), (0, 0), 0);
        for token in tokens {
            let meaning = Meaning::of(token, stand_apart, notation);
            match meaning {
                Meaning::Mark => tally.marks += 1,
                Meaning::Empty => tally.empties += 1,
                Meaning::Blank => tally.blanks += 1,
                Meaning::Stray => tally.strays += 1,
            }
            if meaning == Meaning::Stray {
                let before = if stand_apart { 0 } else { letters };
                let text = String::from_utf8_lossy(token);
                letters = match text.starts_with(char::is_alphabetic) {
                    true => before + text.chars().take(2).count(),
                    false => 0,
                };
                tally.words += usize::from(before < 2 && letters >= 2);
                stretch = (0, 0);
            } else {
                stretch = (stretch.0 + 1, stretch.1 + usize::from(meaning == Meaning::Mark));
                (tally.longest_stretch, letters) = (tally.longest_stretch.max(stretch), 0);
            }
        }
        tally
    }

    pub fn total(self) -> usize {
        self.filled() + self.blanks
    }

    pub fn filled(self) -> usize {
        self.marks + self.empties + self.strays
    }

    /// How many cells there are, if there are some and nothing else.
    pub fn only_cells(self) -> Option<usize> {
        (self.strays == 0 && self.filled() > 0).then(|| self.total())
    }

    pub fn has_few_strays(self) -> bool {
        are_few(self.strays, self.total())
    }
}

/// Whether no more than a quarter of `count` things are strays, or just one among several.
pub fn are_few(strays: usize, count: usize) -> bool {
    strays <= count / 4 || (strays == 1 && count > 2)
}

/// Whether a count is within a quarter of the right one, or within one: what a slip leaves.
pub fn is_near(count: usize, expected: usize) -> bool {
    count.abs_diff(expected) <= (expected / 4).max(1)
}

/// Whether a count is over two thirds of the right one. Ids and dates are less of a board.
pub fn is_most_of(count: usize, expected: usize) -> bool {
    3 * count > 2 * expected
}
