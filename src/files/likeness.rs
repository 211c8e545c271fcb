//! How much a piece of text looks like cells, whether or not it can be read.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

use super::entry::is_rounded;
use crate::board::notation::Notation;
use crate::board::shape::MAX_SIDE;
use crate::parse::characters::DELIMITERS;
use crate::parse::fen;
use crate::parse::tokens::{Tally, is_most_of, number, words};

/// Words in a row that are all mostly cells, such as the middle of `id7 53..7.z.. 6..195... easy`.
#[derive(Clone, Debug, Default)]
pub struct Stretch {
    pub span: Range<usize>,
    pub cells: usize,
    pub marks: usize,
}

/// One digit among dots is more likely a number in a table of contents.
fn least_marks(notation: &Notation) -> usize {
    1 + usize::from(notation.quirks.digits_are_marks)
}

/// The stretch with the most cells, among those that have marks if any has. A blank field counts as
/// a cell.
pub fn longest_stretch(text: &str, notation: &Notation) -> Stretch {
    let bytes = text.as_bytes();
    let (mut longest, mut current, mut end) = (Stretch::default(), Stretch::default(), 0);
    let mut last_other: &[u8] = &[];
    for word in words(bytes, notation).chain(Some(bytes.len()..bytes.len())) {
        let gap = &bytes[std::mem::replace(&mut end, word.end)..word.start];
        current.cells += gap
            .iter()
            .filter(|byte| DELIMITERS.contains(byte) || **byte == b'|')
            .count()
            .saturating_sub(1);
        // A word that comes again among cells may stand for the empty ones, as `NA` does.
        let tally = match &bytes[word.clone()] {
            again if again == last_other && gap.contains(&b',') => {
                Tally { empties: 1, ..Tally::NONE }
            }
            word => Tally::of_word(word, notation),
        };
        let is_cells = word.start < bytes.len()
            && tally.has_few_strays()
            && (tally.signs <= 2 || tally.marks > 0);
        if is_cells {
            let start = if current.span.is_empty() { word.start } else { current.span.start };
            current = Stretch {
                span: start..word.end,
                cells: current.cells + tally.total(),
                marks: current.marks + tally.marks,
            };
        }
        let rank = |it: &Stretch| (it.marks >= least_marks(notation), it.cells);
        if !current.span.is_empty() && rank(&current) > rank(&longest) {
            longest = current.clone();
        }
        if !is_cells {
            (current, last_other) = (Stretch::default(), &bytes[word]);
        }
    }
    longest
}

/// Whether some part of a text has two thirds of a board's cells, with a slip or two.
pub fn has_most_of_a_board(text: &str, notation: &Notation) -> bool {
    let size = notation.shape.cells();
    let is_most = |it: Stretch| is_most_of(it.cells, size) && it.marks >= least_marks(notation);
    // It may have the wrong marks, as `X0X0X0X0X` has, or words may touch it, as in `easy53..7...`.
    let is_mistyped = |Tally { marks, strays, .. }| marks > 1 && 2 * strays < size;
    let is_a_board = |run: &[u8]| run.len() >= size && Tally::of_word(run, notation).marks > 1;
    fen_in(text, notation).is_some()
        || (text.len() == size
            && !text.contains(' ')
            && is_mistyped(Tally::of_word(text.as_bytes(), notation)))
        || text
            .as_bytes()
            .split(|&byte| byte == b' ' || notation.character(byte).is_none())
            .any(is_a_board)
        || is_rounded(text, notation)
        || (is_most_of(text.len(), size) && is_most(longest_stretch(text, notation)))
}

/// Whether it has half of them, as one piece of a board has when its line is broken.
pub fn has_half_a_board(text: &str, notation: &Notation) -> bool {
    2 * longest_stretch(text, notation).cells >= notation.shape.cells()
        && !is_number(text, notation)
}

/// The first word that has at least half the ranks of a FEN.
pub fn fen_in<'a>(text: &'a str, notation: &Notation) -> Option<&'a str> {
    let word =
        notation.quirks.has_fen.then(|| fen::words_with_ranks(text.as_bytes(), 4).next())??;
    str::from_utf8(word).ok()
}

/// Whether a line is a number, a date or the like: `12`, `- 3 -`, `15.01.2026` or `555 123 4567`.
/// Where letters are marks, it may be hexadecimal.
pub fn is_number(line: &str, notation: &Notation) -> bool {
    let is_digit =
        |byte: u8| byte.is_ascii_digit() || (byte.is_ascii_hexdigit() && notation.is_wide_sudoku());
    let inside =
        line.trim_matches(|sign: char| !sign.is_alphanumeric() && sign != '.' && sign != '_');
    let mut groups =
        inside.strip_suffix('.').unwrap_or(inside).split([' ', '.', ',', ':', '/', '-']);
    let is_a_row_with_zeros =
        inside.starts_with('0') && inside.bytes().take_while(u8::is_ascii_digit).count() > 3;
    let longest = if inside.matches('.').count() > 1 { 4 } else { usize::MAX };
    inside.bytes().filter(|&byte| is_digit(byte)).count() <= (2 * notation.shape.width()).max(10)
        && !is_a_row_with_zeros
        && groups.all(|group| (1..=longest).contains(&group.len()) && group.bytes().all(is_digit))
}

/// How many words could be cells of tic-tac-toe, if only `symbols` said what they stand for.
pub fn unstated_numbers(line: &str, notation: &Notation) -> usize {
    let is_small = |word: &Range<usize>| {
        number(line[word.clone()].as_bytes()).is_some_and(|it| it.abs() <= 2.0)
    };
    if notation.wants_numbers_stated() {
        words(line.as_bytes(), notation).filter(is_small).count()
    } else {
        0
    }
}

/// Whether a line has 72 characters of encoded data, as a link or a mail's attachment has.
pub fn has_encoded_data(line: &str) -> bool {
    line.as_bytes().split(|byte| !byte.is_ascii_alphanumeric() && !b"_+/=%".contains(byte)).any(
        |word| {
            word.len() >= 72
                && word.iter().filter(|byte| byte.is_ascii_alphabetic()).count() > word.len() / 8
        },
    )
}

/// Whether a line may be a row of some grid in any marks, as `..t.v...` or `E 6 . C` may.
pub fn is_packed_row(line: &str, notation: &Notation) -> bool {
    let (words, width) =
        (line.split_whitespace().count(), line.chars().filter(|it| !it.is_whitespace()).count());
    (words == 1 || words == width) && is_most_of(width, notation.shape.width()) && width <= MAX_SIDE
}

/// What rows in any spelling have in common: their words that are not cells, without any digits. So
/// `<td>5</td><td></td>` is like `<td></td><td>3</td>`. A line with a packed row may have any
/// words.
pub fn skeleton(line: &str, notation: &Notation) -> u64 {
    let (mut others, hasher) = (Vec::new(), BuildHasherDefault::<DefaultHasher>::default());
    if is_packed_row(line, notation)
        && Tally::of_line(line.as_bytes(), notation).strays > 0
        && !line.contains(['|', '<'])
    {
        return hasher.hash_one(line.chars().count());
    }
    for word in words(line.as_bytes(), notation).map(|word| &line[word]) {
        match Tally::of_word(word.as_bytes(), notation) {
            tally if tally.strays == 0 && tally.total() == notation.shape.width() => {
                others.clear();
                break;
            }
            tally if tally.strays == 0 => {}
            _ => others.push(word.replace(|sign: char| !sign.is_alphabetic(), "")),
        }
    }
    others.retain(|word| !word.is_empty());
    others.sort_unstable();
    others.dedup();
    hasher.hash_one(others)
}
