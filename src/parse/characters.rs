//! The characters that appear between and around cells, and the non-ASCII forms of cell characters.

use crate::board::notation::Notation;
use crate::board::text::characters;

/// The delimiters that can separate the fields of a spreadsheet's row, in order of preference.
pub const DELIMITERS: [u8; 3] = *b"\t;,";

#[inline]
pub fn is_space(character: &[u8]) -> bool {
    match character {
        [byte] => matches!(byte, b' ' | b'\t'),
        _ => ["\u{a0}", "\u{3000}"].iter().any(|space| space.as_bytes() == character),
    }
}

#[inline]
pub fn is_bar(character: &[u8]) -> bool {
    match character {
        [byte] => matches!(byte, b'|' | b'!'),
        _ => ["│", "┃", "║", "｜", "¦", "┆"].iter().any(|bar| bar.as_bytes() == character),
    }
}

#[inline]
pub fn count_bars(text: &[u8]) -> usize {
    if text.is_ascii() {
        text.chunks(1).filter(|byte| is_bar(byte)).count()
    } else {
        characters(text).filter(|character| is_bar(character)).count()
    }
}

pub const fn is_quote(byte: u8) -> bool {
    matches!(byte, b'"' | b'\'')
}

pub const fn opens_bracket(byte: u8) -> bool {
    matches!(byte, b'[' | b'{' | b'(')
}

pub const fn closes_bracket(byte: u8) -> bool {
    matches!(byte, b']' | b'}' | b')')
}

/// Whether a byte is one that source code puts around a cell or a row: a space, a quote or a
/// bracket.
pub const fn is_wrapping(byte: u8) -> bool {
    byte == b' ' || is_quote(byte) || opens_bracket(byte) || closes_bracket(byte)
}

/// Whether a character only separates words: a space, a bar, a delimiter, a quote, a bracket, or
/// markup such as `<` or `&`. An ASCII character that the notation uses for a cell is not a gap,
/// except for the space.
#[inline(always)]
pub fn is_gap(character: &[u8], notation: &Notation) -> bool {
    static GAPS: [bool; 256] = {
        let (mut table, mut gaps) = ([false; 256], b" \t\r\n|!,;'\"`()[]{}/:=<>&\\".as_slice());
        while let [gap, rest @ ..] = gaps {
            (table[*gap as usize], gaps) = (true, rest);
        }
        table
    };
    match *character {
        [byte] => GAPS[usize::from(byte)] && (byte == b' ' || notation.character(byte).is_none()),
        _ => is_a_non_ascii_gap(character),
    }
}

fn is_a_non_ascii_gap(character: &[u8]) -> bool {
    is_space(character) || is_bar(character) || ["：", "。"].map(str::as_bytes).contains(&character)
}

pub fn is_blank(text: &[u8]) -> bool {
    characters(text).all(is_space)
}

/// The text without the bytes at its start that are `unwanted`.
pub fn trim_start(text: &[u8], unwanted: impl Fn(u8) -> bool) -> &[u8] {
    &text[text.iter().take_while(|&&byte| unwanted(byte)).count()..]
}

/// The text without the bytes at its end that are `unwanted`.
pub fn trim_end(text: &[u8], unwanted: impl Fn(u8) -> bool) -> &[u8] {
    &text[..text.len() - text.iter().rev().take_while(|&&byte| unwanted(byte)).count()]
}

/// Splits text at each character for which `is_cut` is true, and keeps the empty pieces.
pub fn split(text: &[u8], is_cut: impl Fn(&[u8]) -> bool) -> Vec<&[u8]> {
    let (mut pieces, mut start, mut end) = (Vec::with_capacity(16), 0, 0);
    for character in characters(text) {
        if is_cut(character) {
            pieces.push(&text[start..end]);
            start = end + character.len();
        }
        end += character.len();
    }
    pieces.push(&text[start..]);
    pieces
}

/// The ASCII character that a word stands for, if it is one character.
///
/// Typeset puzzles have middle dots for empty cells, and East Asian ones have full-width digits.
#[inline]
pub fn ascii_form(word: &[u8], notation: &Notation) -> Option<u8> {
    if let [byte] = word {
        return Some(*byte);
    }
    match str::from_utf8(word).ok()?.parse().ok()? {
        '·' | '・' | '．' => Some(b'.'),
        digit @ '０'..='９' if notation.quirks.digits_are_marks => {
            Some(b'0' + (u32::from(digit) - u32::from('０')) as u8)
        }
        _ => None,
    }
}

/// The cell that a word stands for, if it is one character.
#[inline]
pub fn cell_of_character(word: &[u8], notation: &Notation) -> Option<u8> {
    match notation.stated {
        Some(symbols) if word.len() > 1 => {
            symbols.cell_of_character(str::from_utf8(word).ok()?.parse().ok()?)
        }
        _ => notation.character(ascii_form(word, notation)?),
    }
}
