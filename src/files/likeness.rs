//! How much a piece of text looks like cells, whether or not it can be read.

use std::collections::VecDeque;
use std::ops::Range;

use super::board_text::{board_in, is_rounded};
use crate::board::notation::Notation;
use crate::board::text::is_digits;
use crate::parse::characters::DELIMITERS;
use crate::parse::fen;
use crate::parse::tokens::{Tally, is_most_of, number, words};

/// Words in a row that are all mostly cells, such as the middle of `id7 53..7.z.. 6..195... easy`.
#[derive(Clone, Debug, Default)]
pub struct Stretch {
    /// Where it lies in the text.
    pub span: Range<usize>,
    pub cells: usize,
    pub marks: usize,
}

impl Stretch {
    fn add(&mut self, word: Range<usize>, tally: Tally) {
        let start = if self.span.is_empty() { word.start } else { self.span.start };
        self.span = start..word.end;
        self.cells += tally.total();
        self.marks += tally.marks;
    }

    fn has_enough_marks(&self, notation: &Notation) -> bool {
        self.marks >= fewest_marks(notation)
    }

    fn is_better_than(&self, other: &Self, notation: &Notation) -> bool {
        !self.span.is_empty()
            && (self.has_enough_marks(notation), self.cells)
                > (other.has_enough_marks(notation), other.cells)
    }
}

/// Where digits are marks, one digit among dots is more likely a number in a table of contents.
fn fewest_marks(notation: &Notation) -> usize {
    if notation.quirks.digits_are_marks { 2 } else { 1 }
}

/// The stretch with the most cells. One that has marks beats any that has none.
pub fn longest_stretch(text: &str, notation: &Notation) -> Stretch {
    let bytes = text.as_bytes();
    let (mut longest, mut current) = (Stretch::default(), Stretch::default());
    let mut end_of_last_word = 0;
    let mut last_other_word: &[u8] = &[];
    // The empty word at the end lets blank fields after the last real word count.
    for span in words(bytes, notation).chain(std::iter::once(bytes.len()..bytes.len())) {
        let (gap, word) = (&bytes[end_of_last_word..span.start], &bytes[span.clone()]);
        end_of_last_word = span.end;
        current.cells += blank_fields_in(gap);
        // A word that comes again between commas may stand for the empty cells, as `NA` does.
        let tally = if word == last_other_word && gap.contains(&b',') {
            Tally { empties: 1, ..Tally::NONE }
        } else {
            Tally::of_word(word, notation)
        };
        let is_cells = span.start < bytes.len() && is_mostly_cells(tally);
        if is_cells {
            current.add(span, tally);
        }
        if current.is_better_than(&longest, notation) {
            longest = current.clone();
        }
        if !is_cells {
            (current, last_other_word) = (Stretch::default(), word);
        }
    }
    longest
}

/// How many blank fields lie between two words: `,,,` has two.
fn blank_fields_in(gap: &[u8]) -> usize {
    let delimiters = gap.iter().filter(|&byte| DELIMITERS.contains(byte) || *byte == b'|');
    delimiters.count().saturating_sub(1)
}

/// A longer word of signs alone, such as `---`, is decoration.
fn is_mostly_cells(word: Tally) -> bool {
    const MOST_SIGNS_WITHOUT_A_MARK: usize = 2;
    word.has_few_strays() && (word.signs <= MOST_SIGNS_WITHOUT_A_MARK || word.marks > 0)
}

/// Whether some part of a text has two thirds of a board's cells, allowing for a slip or two.
pub fn has_most_of_a_board(text: &str, notation: &Notation) -> bool {
    // These two can be much shorter than a board. In all the others, a cell takes at least a byte.
    if fen_in(text, notation).is_some() || is_rounded(text, notation) {
        return true;
    }
    is_most_of(text.len(), notation.shape.cells())
        && (is_a_board_in_wrong_marks(text, notation)
            || has_a_board_that_touches_words(text, notation)
            || has_a_long_stretch(text, notation)
            || is_one_slip_from_a_board(text, notation))
}

/// Whether some neighbouring words would be a board but for one character that is lost, added or
/// mistyped, as in `X../.0./..X`. This is strict enough for an id or a timestamp not to pass.
pub fn is_one_slip_from_a_board(text: &str, notation: &Notation) -> bool {
    let size = notation.shape.cells();
    if text.len() + 1 < size || is_a_decimal_fraction(text) {
        return false;
    }
    let (mut window, mut sum) = (VecDeque::new(), Tally::NONE);
    for word in words(text.as_bytes(), notation) {
        let tally = Tally::of_word(text[word].as_bytes(), notation);
        window.push_back(tally);
        sum = sum + tally;
        while (sum.total() > size + 1 || slips_in(sum) > 1)
            && let Some(first) = window.pop_front()
        {
            sum = sum - first;
        }
        let cells = sum.total() - slips_in(sum);
        if (size - 1..=size + 1).contains(&cells) && sum.marks >= fewest_marks(notation) {
            return true;
        }
    }
    false
}

/// A board writes its empty cells in one way, so beside the game's own, any other sign is a slip.
fn slips_in(tally: Tally) -> usize {
    tally.strays + if tally.empties > 0 { tally.signs } else { 0 }
}

/// Such as `0.8461538461538461`, which has many digits but is just one number.
pub fn is_a_decimal_fraction(text: &str) -> bool {
    let Some((whole, fraction)) = text.trim().trim_start_matches('-').split_once('.') else {
        return false;
    };
    is_digits(whole) && is_digits(fraction)
}

/// Such as `X0X0X0X0X`, which has zeros for the letter O.
fn is_a_board_in_wrong_marks(text: &str, notation: &Notation) -> bool {
    let size = notation.shape.cells();
    if text.len() != size || text.contains(' ') {
        return false;
    }
    let tally = Tally::of_word(text.as_bytes(), notation);
    tally.marks > 1 && 2 * tally.strays < size
}

/// Such as `easy53..7...`.
fn has_a_board_that_touches_words(text: &str, notation: &Notation) -> bool {
    let mut runs =
        text.as_bytes().split(|&byte| byte == b' ' || notation.character(byte).is_none());
    runs.any(|run| run.len() >= notation.shape.cells() && Tally::of_word(run, notation).marks > 1)
}

fn has_a_long_stretch(text: &str, notation: &Notation) -> bool {
    let stretch = longest_stretch(text, notation);
    is_most_of(stretch.cells, notation.shape.cells()) && stretch.has_enough_marks(notation)
}

/// Whether a text has half a board's cells, as one piece of a board has when its line is broken.
pub fn has_half_a_board(text: &str, notation: &Notation) -> bool {
    2 * longest_stretch(text, notation).cells >= notation.shape.cells()
        && !is_number(text, notation)
}

/// Whether a text has at least a row of cells and nothing else, and is not a number or a date. That
/// is what is left when a stray delimiter has split a board.
pub fn is_a_piece_of_a_board(text: &str, notation: &Notation) -> bool {
    let tally = Tally::of_line(text.as_bytes(), notation);
    // A word such as `OXO` is more likely a name.
    let is_a_short_word =
        tally.marks == notation.shape.width() && tally.empties == 0 && !text.trim().contains(' ');
    tally.strays + tally.signs == 0
        && !is_a_short_word
        && tally.marks > 0
        && tally.total() >= notation.shape.width()
        && (text.contains('.') || !notation.quirks.digits_are_marks)
        && !is_number(text, notation)
        && !is_a_decimal_fraction(text)
}

/// Whether the last word of one line and the first word of the next make a board. The pieces of a
/// small board can each look like a number.
pub fn has_a_board_across_the_break(above: &str, below: &str, notation: &Notation) -> bool {
    if above.len() + below.len() < notation.shape.cells() {
        return false;
    }
    let Some(first) = words(below.as_bytes(), notation).next() else { return false };
    if first.len() >= notation.shape.cells() {
        return false;
    }
    let Some(last) = words(above.as_bytes(), notation).last() else { return false };
    last.len() + first.len() == notation.shape.cells()
        && board_in(&[&above[last], &below[first]].concat(), notation).is_ok()
}

/// Such as `hard: 53..7....6`, or `530070000600` alone on its line, or the `8/3k4/` of a FEN.
pub fn has_the_start_of_a_board(text: &str, notation: &Notation) -> bool {
    if notation.quirks.has_fen && text.split_whitespace().any(starts_with_a_rank) {
        return true;
    }
    let stretch = longest_stretch(text, notation);
    let cells = &text[stretch.span];
    stretch.cells >= notation.shape.width()
        && stretch.marks > 0
        && (cells.contains("..")
            || (cells == text.trim() && cells.bytes().all(|it| it.is_ascii_digit())))
}

/// Whether a word starts with the eight squares of a rank, and then a slash.
fn starts_with_a_rank(word: &str) -> bool {
    let Some((rank, _)) = word.split_once('/') else { return false };
    let squares =
        rank.chars().map(|it| it.to_digit(10).or("KQRBNPkqrbnp".contains(it).then_some(1)));
    squares.sum::<Option<u32>>() == Some(8)
}

/// The first word that has at least half the ranks of a FEN.
pub fn fen_in<'a>(text: &'a str, notation: &Notation) -> Option<&'a str> {
    const HALF_THE_RANKS: usize = 4;
    if !notation.quirks.has_fen {
        return None;
    }
    str::from_utf8(fen::words_with_ranks(text.as_bytes(), HALF_THE_RANKS).next()?).ok()
}

/// Whether a line is a number, a date or the like: `12`, `- 3 -`, `15.01.2026` or `555 123 4567`.
/// Where letters are marks, the number may be hexadecimal.
pub fn is_number(line: &str, notation: &Notation) -> bool {
    const DIGITS_OF_A_PHONE_NUMBER: usize = 10;
    const DIGITS_OF_A_YEAR: usize = 4;
    let number = line.trim_matches(|it: char| !it.is_alphanumeric() && it != '.' && it != '_');
    let digits = number.bytes().filter(|&byte| is_digit(byte, notation)).count();
    if digits > DIGITS_OF_A_PHONE_NUMBER.max(2 * notation.shape.width()) || is_zero_padded(number) {
        return false;
    }
    // With several dots it can only be a date, which has no long groups.
    let longest_group = if number.matches('.').count() > 1 { DIGITS_OF_A_YEAR } else { usize::MAX };
    let mut groups =
        number.strip_suffix('.').unwrap_or(number).split([' ', '.', ',', ':', '/', '-']);
    groups.all(|group| {
        (1..=longest_group).contains(&group.len()) && group.bytes().all(|it| is_digit(it, notation))
    })
}

fn is_digit(byte: u8, notation: &Notation) -> bool {
    byte.is_ascii_digit() || (byte.is_ascii_hexdigit() && notation.is_wide_sudoku())
}

/// `007` is a number, but `0070` is more likely a row that has zeros for its empty cells.
fn is_zero_padded(number: &str) -> bool {
    const MOST_DIGITS_AFTER_PADDING: usize = 3;
    number.starts_with('0')
        && number.bytes().take_while(u8::is_ascii_digit).count() > MOST_DIGITS_AFTER_PADDING
}

/// How many words could be cells of tic-tac-toe, if only `symbols` said what they stand for.
pub fn unstated_numbers(line: &str, notation: &Notation) -> usize {
    /// Data sets number their cells from -1 to 1, or from 0 to 2.
    const LARGEST: f64 = 2.0;
    if !notation.needs_symbols_for_numbers() {
        return 0;
    }
    let numbers = words(line.as_bytes(), notation).filter_map(|it| number(line[it].as_bytes()));
    numbers.filter(|number| number.abs() <= LARGEST).count()
}

/// Whether a line has enough encoded data to hold a board, as a link or a mail's attachment may.
pub fn has_encoded_data(line: &str) -> bool {
    /// Mail programs wrap Base64 at 72 or 76 characters, and a SHA-256 hash has only 64.
    const SHORTEST: usize = 72;
    /// A long number has no letters. In encoded data, more than one character in this many is one.
    const CHARACTERS_PER_LETTER: usize = 8;
    if line.len() < SHORTEST {
        return false;
    }
    let mut words =
        line.as_bytes().split(|byte| !byte.is_ascii_alphanumeric() && !b"_+/=%".contains(byte));
    words.any(|word| {
        let letters = word.iter().filter(|byte| byte.is_ascii_alphabetic());
        word.len() >= SHORTEST && letters.count() > word.len() / CHARACTERS_PER_LETTER
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    #[test]
    fn a_stretch_ends_at_words_and_counts_blank_fields() {
        let text = "id7 12.. ..z. easy 1";
        assert_eq!(&text[longest_stretch(text, sudoku().notation).span], "12.. ..z.");
        assert_eq!(longest_stretch("1,,,4,,", sudoku().notation).cells, 5);
    }

    #[test]
    fn most_of_a_board_may_be_short_mistyped_or_joined_to_a_word() {
        for text in ["12....1..1.", "12....1..z.34...", "easy12....1..1.34...", "1.2E+15"] {
            assert!(has_most_of_a_board(text, sudoku().notation), "{text}");
        }
        assert!(has_most_of_a_board("X0X0X0X0X", tic_tac_toe().notation));
        assert!(has_most_of_a_board("8/8/3k4/8", chess().notation));
        assert!(!has_most_of_a_board("Preface ............ 3", sudoku().notation));
    }

    #[test]
    fn one_slip_is_a_character_that_is_lost_added_or_mistyped() {
        for text in ["X../.0./..X", "game 7: X.. .O. .X", "X..,.O.,..XX"] {
            assert!(is_one_slip_from_a_board(text, tic_tac_toe().notation), "{text}");
        }
        for text in ["2024-01-12 10:30:21", "0.333333333333333", "12.. ..1. .1.3 4"] {
            assert!(!is_one_slip_from_a_board(text, sudoku().notation), "{text}");
        }
    }

    #[test]
    fn dates_and_page_numbers_are_numbers_but_rows_are_not() {
        let notation = classic_sudoku().notation;
        assert!(
            ["12", "- 3 -", "15.01.2026", "555 123 4567"].iter().all(|it| is_number(it, notation))
        );
        assert!(!["003020600", "53..7....", "1.23456.7"].iter().any(|it| is_number(it, notation)));
    }

    #[test]
    fn small_numbers_may_be_cells_of_tic_tac_toe() {
        assert_eq!(unstated_numbers("game 17: 1 -1 0", tic_tac_toe().notation), 3);
    }

    #[test]
    fn encoded_data_is_long_and_has_letters() {
        assert!(has_encoded_data(&"NTMuLjcu".repeat(9)));
        assert!(!has_encoded_data(&"53007000".repeat(9)));
    }
}
