//! Whether a line or a field is a board, a damaged one, a scrap of one, or none; and reading it.

use std::collections::HashSet;

use super::delimiter::{Delimiter, unwrapped};
use super::reading::CellsOrFault;
use super::titles::{is_date_or_range, is_numbering, is_ruled_number};
use crate::board::fault::{LayoutError, Problem};
use crate::board::notation::{Coding, EMPTY, Notation, PADDING, PackedCells};
use crate::board::quirks::SizeOption;
use crate::board::shape::is_sudoku_side;
use crate::board::text::{characters, quote};
use crate::parse::line::{bare, is_frame};
use crate::parse::tally::{Tally, is_most_of};
use crate::parse::tokens::{Style, Tokens, is_cell};
use crate::parse::visible::visible;
use crate::parse::{self, fen};

/// A word with this many slashes is a damaged FEN. Dates and addresses of pages have fewer.
const FEN_SLASHES: usize = 5;

/// A spreadsheet keeps this many digits of a number.
pub const SPREADSHEET_DIGITS: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BoardMatch {
    None,
    /// Nothing but cells, though far too few; or a board of another size.
    Scrap,
    /// Over two thirds of a board, of which three quarters are cells.
    Damaged,
    Exact,
}

pub fn judge(text: &str, notation: &Notation) -> BoardMatch {
    let exact_or_damaged =
        || if read(text, notation).is_ok() { BoardMatch::Exact } else { BoardMatch::Damaged };
    if plain(text, notation).is_some() {
        return BoardMatch::Exact;
    } else if is_rounded(text, notation) {
        return BoardMatch::Damaged;
    } else if let Some(ranks) = fen_ranks(text, notation) {
        return match ranks.iter().filter(|&&byte| byte == b'/').count() {
            FEN_SLASHES.. => exact_or_damaged(),
            _ if ranks.iter().any(u8::is_ascii_alphabetic) => BoardMatch::Scrap,
            _ => BoardMatch::None,
        };
    } else if is_most_of(text.len(), notation.shape.cells()) && is_nearly_a_board(text, notation) {
        return exact_or_damaged();
    }
    if is_scrap(text, notation) { BoardMatch::Scrap } else { BoardMatch::None }
}

/// A quick test that all but rules out short text. A FEN and a rounded number may be short.
#[inline]
pub fn may_be_board(text: &str, notation: &Notation) -> bool {
    let has = |sign: u8| text.bytes().fold(false, |has, byte| has | (byte == sign));
    is_most_of(text.len(), notation.shape.cells())
        || (notation.quirks.has_fen && has(b'/'))
        || (has(b'+') && (has(b'E') || has(b'e')))
}

/// Whether text is a board, sound or damaged.
#[inline]
pub fn is_board(text: &str, notation: &Notation) -> bool {
    let is_plain = || {
        text.len() == notation.shape.cells()
            && !notation.spaces_are_cells()
            && text.bytes().fold(EMPTY, |highest, byte| highest.max(notation.role(byte))) < PADDING
    };
    may_be_board(text, notation) && (is_plain() || judge(text, notation) >= BoardMatch::Damaged)
}

fn is_nearly_a_board(text: &str, notation: &Notation) -> bool {
    let cells = notation.shape.cells();
    if text.contains('\n') {
        let rows: Vec<_> = text.lines().filter(|line| !is_frame(line.as_bytes())).collect();
        return parse::read(&text.as_bytes(), notation).is_ok()
            || is_nearly_a_board(&rows.join(" "), notation);
    }
    // Prose need not be cut to see that it is none.
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() && notation.character(*byte).is_none();
    let is_mostly_letters = || {
        let text = bare(text.as_bytes(), notation);
        2 * text.iter().copied().filter(is_letter).count() > text.len()
    };
    let has_spaces = text.contains(' ');
    // A list that has `None` for its empty cells is mostly letters too.
    let is_a_list = || is_most_of(text.matches(',').count(), cells);
    if has_spaces && text.len() > 2 * cells && is_mostly_letters() && !is_a_list() {
        return false;
    }
    let tokens = parse::flat_tokens(text.as_bytes(), cells, notation);
    let tally = Tally::of_tokens(&tokens, notation);
    let count = tally.total();
    if tokens.words.iter().all(|word| word.trim_ascii().is_empty()) {
        return false;
    } else if count == cells && tally.strays == 0 {
        return true;
    }
    let is_rule =
        (count != cells || text.contains('+')) && tally.marks == 0 && !text.contains(['.', '0']);
    let is_near = (is_most_of(count, cells) && tally.has_few_strays())
        || (count == cells && have_one_unknown_sign(&tokens, notation))
        || has_spaces_for_cells(text, notation);
    // `------- Easy -------` and `--- 1 ---` are titles.
    is_near && !is_rule && !(has_spaces && (tally.words > 0 || is_ruled_number(text)))
}

/// Whether tokens are marks with some unknown sign for the rest, as in `53##7####` or `X0X`.
pub fn have_one_unknown_sign(tokens: &Tokens, notation: &Notation) -> bool {
    let is_known = |word: &&[u8]| matches!(word, &&[byte] if notation.character(byte).is_some());
    let is_symbol = |word: &&[u8]| {
        !word.is_ascii() && !String::from_utf8_lossy(word).contains(char::is_alphanumeric)
    };
    let (known, unknown): (Vec<&[u8]>, Vec<&[u8]>) =
        tokens.words.iter().copied().partition(is_known);
    let has_mark = known.iter().any(|word| word[0].is_ascii_alphanumeric());
    unknown.iter().all(|word| characters(word).count() == 1)
        && ((has_mark && unknown.iter().all(|word| *word == unknown[0]))
            || unknown.iter().all(is_symbol))
}

fn has_spaces_for_cells(text: &str, notation: &Notation) -> bool {
    text.len() == notation.shape.cells()
        && text.contains("  ")
        && text.bytes().all(|byte| byte == b' ' || notation.character(byte).is_some())
}

/// Whether text has as many cells as a board, with nothing between them but padding.
pub fn has_a_boards_worth(text: &str, notation: &Notation) -> bool {
    let is_of_a_fen = |c: char| {
        matches!(c, '1'..='8' | '/')
            || u8::try_from(c).is_ok_and(|byte| notation.character(byte).is_some())
    };
    let is_fen = |stretch: &str| stretch.matches('/').count() > FEN_SLASHES;
    let has_stretch = || {
        // Where dashes are not the game's own, they draw frames.
        let is_frame = |c: char| "-+=".contains(c) && notation.character(c as u8).is_none();
        let (cells, marks) = Tally::of_text(&text.replace(is_frame, ""), notation).longest_stretch;
        // With one mark, it is a leader of dots before the number of a page.
        cells >= notation.shape.cells() && marks > 1
    };
    (notation.quirks.has_fen && text.split(|c| !is_of_a_fen(c)).any(is_fen))
        || (text.len() >= notation.shape.cells() && (has_stretch() || lists_cells(text, notation)))
}

/// Whether text lists a board's cells with any word for the empty ones, as `c(5, NA, 3, ...)` does.
fn lists_cells(text: &str, notation: &Notation) -> bool {
    let items = text.split(',').filter(|item| !item.trim().is_empty());
    let items = items.map(|item| unwrapped(item).as_bytes());
    // Besides that word, code may stand before the first cell and after the last.
    items.clone().count() >= notation.shape.cells()
        && Tally::of(items.clone(), true, notation).marks > 1
        && items.filter(|item| !is_cell(item, notation)).collect::<HashSet<_>>().len() <= 3
}

/// Whether text is the start of a board, such as `53..7.`, or a board of another size.
fn is_scrap(text: &str, notation: &Notation) -> bool {
    let is_cut_short = || {
        let tally = Tally::of_text(text, notation);
        let has_gaps = text.trim_matches('*').contains(['.', '_', '*', '|']) && !is_numbering(text);
        // Digits alone are more likely an id or a time stamp, unless they fill over two rows.
        let rows = if notation.quirks.digits_are_marks { 2 } else { 1 };
        let is_long = |count| count > rows * notation.shape.width();
        tally.marks > 0
            && !is_date_or_range(text)
            && tally.only_cells().is_some_and(|count| has_gaps || is_long(count))
    };
    is_cut_short() || is_other_size(text, notation)
}

/// Whether text is a flat sudoku of another size.
pub fn is_other_size(text: &str, notation: &Notation) -> bool {
    let text = text.trim_ascii();
    let side = text.len().isqrt();
    let fits = |c: char| c == '.' || c.to_digit(36).is_some_and(|digit| digit as usize <= side);
    notation.quirks.size_option == SizeOption::Box
        && is_sudoku_side(side)
        && side * side == text.len()
        && text.len() != notation.shape.width()
        && text.chars().all(fits)
}

/// Whether text is a board that a spreadsheet took for a number, such as `5.3E+80`.
fn is_rounded(text: &str, notation: &Notation) -> bool {
    let cells = notation.shape.cells();
    let is_short = text.len() < 2 * SPREADSHEET_DIGITS && text.as_bytes().contains(&b'+');
    let parts = is_short.then(|| text.trim().split_once('+')).flatten();
    parts.is_some_and(|(digits, exponent)| {
        exponent.parse().is_ok_and(|exponent| (cells / 2..=cells).contains(&exponent))
            && digits.starts_with(|c: char| c.is_ascii_digit())
            && digits.ends_with(['E', 'e'])
    })
}

/// The start of text, if it looks like ranks of a FEN.
fn fen_ranks<'a>(text: &'a str, notation: &Notation) -> Option<&'a [u8]> {
    let ranks = notation.quirks.has_fen.then(|| fen::placement(text.as_bytes()))?;
    let is_stray = |&&byte: &&u8| {
        !byte.is_ascii_digit() && !b"/~".contains(&byte) && notation.character(byte).is_none()
    };
    let is_like = ranks.contains(&b'/')
        && ranks.iter().any(u8::is_ascii_alphanumeric)
        && 4 * ranks.iter().filter(is_stray).count() <= ranks.len();
    is_like.then_some(ranks)
}

/// The boards in text that may have words round them, sound or damaged.
pub fn boards_in<'a>(text: &'a str, notation: &Notation) -> Vec<&'a str> {
    if !may_be_board(text, notation) {
        return Vec::new();
    }
    let whole = judge(text, notation);
    // A FEN is judged by its first word, so another may follow it.
    if whole == BoardMatch::Exact && !notation.quirks.has_fen {
        return vec![text];
    }
    let mut words = Delimiter::Loose.split(text);
    words.retain(|word| is_board(word, notation));
    if words.is_empty() && whole >= BoardMatch::Damaged { vec![text] } else { words }
}

/// The cells of text that is a board and nothing else, in the game's own characters.
#[inline]
pub fn plain(text: &str, notation: &Notation) -> Option<Vec<u8>> {
    let (packed, mut cells) =
        (PackedCells { bytes: text.as_bytes(), coding: Coding::Text }, Vec::new());
    let is_plain = text.len() == notation.shape.cells() && notation.decode(packed, &mut cells);
    (is_plain && !has_padding_for_a_cell(text, notation)).then_some(cells)
}

/// Beside another mark for empty, a space in a line is more likely padding where a cell was lost.
fn has_padding_for_a_cell(text: &str, notation: &Notation) -> bool {
    let is_empty = |byte: u8| byte != b' ' && notation.character(byte) == Some(EMPTY);
    notation.spaces_are_cells()
        && text.contains(' ')
        && (text.bytes().any(is_empty) || text.trim().is_empty())
}

/// Reads text that should be one board.
///
/// This is what [`parse::read`] does, but for two doubts that only a file gives cause for: a space
/// may be the padding of a column, and a group of digits may be an id.
pub fn read(text: &str, notation: &Notation) -> CellsOrFault {
    let cells = notation.shape.cells();
    let unpadded = Some(text.trim_ascii())
        .filter(|trimmed| trimmed.len() < text.len() && !trimmed.contains(' '));
    if let Some(cells) = plain(text, notation).or_else(|| plain(unpadded?, notation)) {
        return Ok(cells);
    } else if text.trim().is_empty() {
        return Err(LayoutError::Blank.into());
    } else if has_spaces_for_cells(text, notation) {
        return Err(LayoutError::SpacesForCells.into());
    } else if is_rounded(text, notation) {
        return Err(LayoutError::Rounded(quote(text.trim().as_bytes())).into());
    } else if text.contains('\n') || (notation.quirks.has_fen && text.contains('/')) {
        return parse::read(&text.as_bytes(), notation);
    }
    let tokens = match text.len() == cells && has_padding_for_a_cell(text, notation) {
        true => visible(text.as_bytes(), cells, notation),
        false => parse::flat_tokens(text.as_bytes(), cells, notation),
    };
    if tokens.style == Style::Ragged && tokens.words.len() == cells {
        return Err(Problem::UnevenGroups.into());
    }
    parse::read_tokens(&tokens, notation)
}

/// Whether a board is full, and has every mark of a puzzle that is not.
pub fn completes(board: &[u8], puzzle: &[u8]) -> bool {
    !board.contains(&EMPTY)
        && puzzle.contains(&EMPTY)
        && board.iter().zip(puzzle).all(|(cell, given)| cell == given || *given == EMPTY)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::rook::NOTATION;
    use crate::parse::testing::{sudoku, tic_tac_toe};

    fn assert_all(texts: &[&str], expected: BoardMatch, notation: &Notation) {
        for text in texts {
            assert_eq!(judge(text, &notation.in_file()), expected, "{text}");
        }
    }

    #[test]
    fn a_sudoku_by_degrees() {
        let notation = sudoku(2, 2);
        assert_all(
            &["1..4.2....3.4..1", "1**4 *2** **3* 4**1", "1..4\n.2..\n..3.\n4..1"],
            BoardMatch::Exact,
            &notation,
        );
        assert_all(
            &["1..4.2....3.4..", "1##4#2####3#4##1", "7 ..4.2....3.4..1", "1.23E+15"],
            BoardMatch::Damaged,
            &notation,
        );
        assert_all(&["1..4.", "1 . 3 | ."], BoardMatch::Scrap, &notation);
        assert_all(
            &["", "12", "3.", "2.1", "...", "------ Easy ------", &"-".repeat(20)],
            BoardMatch::None,
            &notation,
        );
    }

    #[test]
    fn a_space_is_a_cell_only_where_nothing_else_marks_one() {
        assert_all(&["XO  X    "], BoardMatch::Exact, &tic_tac_toe());
        assert_all(&["XO..X... "], BoardMatch::Damaged, &tic_tac_toe());
    }

    #[test]
    fn a_fen_by_degrees() {
        assert_all(&["8/8/8/8/8/8/8/R7 w - - 0 1"], BoardMatch::Exact, &NOTATION);
        assert_all(&["8/8/8/8/8/8/R7"], BoardMatch::Damaged, &NOTATION);
        assert_all(&["4k3/3p"], BoardMatch::Scrap, &NOTATION);
        assert_all(&["1/2/2026", "https://example.org/a/b/c/d/e"], BoardMatch::None, &NOTATION);
    }
}
