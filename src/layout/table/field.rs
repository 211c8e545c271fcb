//! A field that may hold a whole board.

use crate::fault::{Problem, Unit};
use crate::layout::words::{Style, Words, is_cell};
use crate::layout::written::Written;
use crate::layout::{Board, muddle};
use crate::notation::{Coding, Game, Notation, Plain};
use crate::spelling::{self, fen};
use crate::text::quote;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Likeness {
    None,
    /// Over two thirds of the length, and three quarters of that is cells.
    Near,
    Exact,
}

pub fn likeness(field: &str, notation: &Notation) -> Likeness {
    let cells = notation.shape.cells();
    if is_rounded(field, cells) {
        return Likeness::Near;
    } else if let Some(placement) = placement(field, 5, notation) {
        let is_exact = fen::expand(placement.as_bytes()).is_some();
        return if is_exact { Likeness::Exact } else { Likeness::Near };
    } else if 3 * field.len() <= 2 * cells {
        return Likeness::None;
    } else if plain(field, notation).is_some() {
        return Likeness::Exact;
    }
    let words = Words::of(field, cells, notation);
    let (count, strays) = (words.words.len(), words.strays(notation));
    let is_all = |mark| words.words.iter().all(|word| *word == mark);
    let is_prose = |word: &str| {
        word.len() > 2
            && word.len() < 20
            && word.bytes().all(|b| b.is_ascii_alphabetic())
            && Words::of(word, cells, notation).strays(notation) > 1
    };
    if is_all("") {
        Likeness::None
    } else if count == cells && strays == 0 && words.style != Style::Ragged {
        Likeness::Exact
    } else if ["-", "*", "_"].into_iter().any(is_all)
        || (field.contains(' ') && field.split(' ').any(is_prose))
    {
        Likeness::None
    } else if (3 * count > 2 * cells || field.len() == cells && strays == 0 && field.contains("  "))
        && 4 * strays <= count
    {
        Likeness::Near
    } else {
        Likeness::None
    }
}

/// Whether a field is too unlike a board to mark a column of them, but is no title or id either:
/// a board of another size, or with `among_boards` a fragment.
pub fn is_misfit(field: &str, among_boards: bool, notation: &Notation) -> bool {
    let (field, width) = (field.trim(), notation.shape.width());
    let side = field.len().isqrt();
    let fits_side = |c: char| match notation.game {
        Game::Sudoku => c == '.' || c.to_digit(36).is_some_and(|digit| digit as usize <= side),
        _ => false,
    };
    let is_unlettered = 2 * field.matches(char::is_alphabetic).count() <= field.len() + side;
    let is_cells = || {
        field.split_inclusive(|_| true).all(|word| {
            is_cell(word, notation)
                && (notation.game == Game::Sudoku || word.parse::<u8>().is_err())
        })
    };
    (side >= 4
        && side * side == field.len()
        && field.len() != width
        && field.chars().all(fits_side)
        && is_unlettered)
        || (among_boards && field.len() > width + width / 4 + 1 && is_cells())
        || (among_boards
            && placement(field, 2, notation)
                .is_some_and(|ranks| ranks.contains(char::is_alphabetic)))
}

/// The cells of a field that is a board and nothing else, in the game's own characters.
#[inline]
pub fn plain(field: &str, notation: &Notation) -> Option<Vec<u8>> {
    let (plain, mut cells) = (Plain { bytes: field.as_bytes(), coding: Coding::Text }, Vec::new());
    // Beside another mark for empty, a space is more likely padding where a cell was lost.
    let is_padded = || {
        notation.game == Game::TicTacToe
            && field.contains(' ')
            && (field.contains(['.', '_', '-']) || field.trim().is_empty())
    };
    (field.len() == notation.shape.cells() && notation.decode(plain, &mut cells) && !is_padded())
        .then_some(cells)
}

pub fn read(field: &str, notation: &Notation) -> Board {
    let cells = notation.shape.cells();
    if let Some(cells) = plain(field, notation) {
        return Ok(cells);
    } else if field.trim().is_empty() {
        return Err(muddle("is blank; fill it in, or delete the row"));
    } else if is_rounded(field, cells) {
        return Err(muddle(format!(
            "is {}: a spreadsheet took it for a number, and lost its digits; \
             format the column as text, and enter or import the boards again",
            quote(field.trim().as_bytes())
        )));
    } else if notation.game == Game::Rook && field.contains('/') {
        return spelling::read(&field.as_bytes(), notation);
    } else if field.trim().contains('\n') {
        return Written::Text(field.into()).read(notation);
    }
    let words = Words::of(field, cells, notation);
    match words.words.len() {
        found if found != cells => {
            Err(Problem::Count { unit: Unit::Cell, found, expected: cells }.into())
        }
        // An id must not make up for a lost cell.
        _ if words.style == Style::Ragged => {
            Err(muddle("is in pieces of uneven length; expected one unbroken field"))
        }
        _ => words.written(notation).read(notation),
    }
}

/// `5.3E+80`.
fn is_rounded(field: &str, cells: usize) -> bool {
    field.len() < 40
        && field.trim().split_once(['E', 'e']).is_some_and(|(digits, exponent)| {
            let exponent = exponent.strip_prefix('+').and_then(|exponent| exponent.parse().ok());
            exponent.is_some_and(|exponent| (cells / 2..=cells).contains(&exponent))
                && digits.replace(',', ".").parse::<f64>().is_ok()
        })
}

/// The first word of a field, if it looks like ranks of a FEN with this many slashes.
fn placement<'a>(field: &'a str, slashes: usize, notation: &Notation) -> Option<&'a str> {
    let word = field.split_whitespace().next().filter(|_| notation.game == Game::Rook)?;
    let is_stray = |&b: &u8| !b.is_ascii_digit() && b != b'/' && notation.character(b).is_none();
    let is_like = word.matches('/').count() >= slashes
        && 4 * word.bytes().filter(is_stray).count() <= word.len()
        && word.contains(char::is_alphanumeric);
    is_like.then_some(word)
}
