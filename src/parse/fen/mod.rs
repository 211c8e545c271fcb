//! Strictly parses the piece placement field of a FEN or EPD string.

mod vector;

use super::Reader;
use super::line::is_fence;
use crate::board::cells::{Coding, EMPTY, PackedCells};
use crate::board::fault::{Fault, Found, Problem, Unit};
use crate::board::text::{characters, lines};
pub use vector::{expand, expand_into};

/// The ranks of a FEN, without the fields that follow them or a pocket of captured pieces.
///
/// ```
/// use boardcheck::parse::fen::placement;
///
/// assert_eq!(placement(b"8/8/8/8/8/8/8/Q~7[Rp]_w_-_-"), b"8/8/8/8/8/8/8/Q~7");
/// ```
pub fn placement(fen: &[u8]) -> &[u8] {
    // A FEN in a URL has underscores in place of spaces.
    let mut fields = fen.trim_ascii().split(|&byte| byte.is_ascii_whitespace() || byte == b'_');
    let first = fields.next().unwrap_or_default();
    let pocket = first.strip_suffix(b"]").and_then(|open| {
        let start = open.iter().rposition(|byte| !byte.is_ascii_alphabetic() && *byte != b'-')?;
        (open[start] == b'[').then_some(start)
    });
    let ranks = &first[..pocket.unwrap_or(first.len())];
    // Some programs end every rank with a slash.
    let has_eight = |ranks: &&[u8]| ranks.split(|&byte| byte == b'/').count() == 8;
    ranks.strip_suffix(b"/").filter(has_eight).unwrap_or(ranks)
}

/// The words of a text that have at least `least` ranks separated by slashes. The first field of a
/// complete FEN has eight.
pub fn words_with_ranks(text: &[u8], least: usize) -> impl Iterator<Item = &[u8]> {
    let is_rank = |rank: &&[u8]| {
        !rank.is_empty() && rank.iter().all(|byte| b"12345678KQRBNPkqrbnp~".contains(byte))
    };
    text.split(|byte| !byte.is_ascii_alphanumeric() && !b"/~".contains(byte))
        .filter(move |word| word.split(|&byte| byte == b'/').filter(is_rank).count() >= least)
}

/// The characters of a rank, without the `~` that marks a promoted piece.
fn without_promotions(rank: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut follows_piece = false;
    characters(rank).filter(move |character| {
        let is_promotion = follows_piece && *character == b"~";
        follows_piece = character[0].is_ascii_alphabetic();
        !is_promotion
    })
}

impl Reader<'_> {
    pub(super) fn fen(&mut self, text: &[u8]) -> Result<(), Fault> {
        let plain = |bytes| PackedCells { bytes, coding: Coding::Text };
        if let Some(squares) = &expand(text)
            && self.notation.decode(plain(squares), &mut self.cells)
        {
            return Ok(());
        }
        self.cells.clear();
        let mut lines = lines(text.trim_ascii()).filter(|line| !is_fence(line));
        // If several positions are pasted together, report a fault rather than read only the first.
        self.expect(0, Unit::Line, lines.clone().count(), 1)?;
        let line = lines.next().unwrap_or_default();
        if words_with_ranks(line, 7).nth(1).is_some() {
            return Err(Problem::TwoFens.into());
        }
        let mut ranks = placement(line).split(|&byte| byte == b'/');
        self.expect(0, Unit::Rank, ranks.clone().count(), 8)?;
        ranks.try_for_each(|rank| self.rank(rank))
    }

    fn rank(&mut self, rank: &[u8]) -> Result<(), Fault> {
        let gap = |character: &[u8]| match *character {
            [digit @ b'1'..=b'9'] => Some(usize::from(digit - b'0')),
            _ => None,
        };
        let squares: usize =
            without_promotions(rank).map(|character| gap(character).unwrap_or(1)).sum();
        if squares != 8 || rank.windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit)) {
            return Err(self.fault(1, Problem::Rank(Found::text(rank))));
        }
        for character in without_promotions(rank) {
            match (gap(character), self.notation.character(character[0])) {
                (Some(gap), _) => self.cells.extend(std::iter::repeat_n(EMPTY, gap)),
                (None, Some(piece)) if piece != EMPTY => self.cells.push(piece),
                _ => {
                    let rank = 8 - self.cells.len() / 8;
                    return Err(self.cell_fault(Problem::Square(Found::text(character), rank)));
                }
            }
        }
        Ok(())
    }
}
