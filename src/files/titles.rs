//! What a person would call a board, and lines that are titles for all their digits.

use crate::board::notation::Notation;
use crate::parse::line::{assignment, without_mail_quoting};

/// A title is cut to this many characters, since a paragraph may stand where a title would.
const MAX_TITLE_CHARS: usize = 200;

/// How many blank lines may stand between a grid and its title.
pub const MAX_LINES_BELOW_TITLE: usize = 1;

/// The years that make eight digits a date.
const YEARS: std::ops::Range<u16> = 1990..2100;

/// Text as a title, without the punctuation, quotes and blank fields round it.
pub fn title(text: &str) -> Option<String> {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | ':' | '=');
    let mut text = text.trim_matches(is_padding);
    for mark in ["\"", "**"] {
        text = text.strip_prefix(mark).and_then(|text| text.strip_suffix(mark)).unwrap_or(text);
    }
    of_field(text)
}

/// Text as a title, just as it is written.
pub fn shortened(text: &str) -> Option<String> {
    let text = text.trim();
    let end = (text.len() > MAX_TITLE_CHARS).then(|| text.char_indices().nth(MAX_TITLE_CHARS));
    match end.flatten() {
        Some((end, _)) => Some(format!("{}...", &text[..end])),
        None => (!text.is_empty()).then(|| text.into()),
    }
}

/// A line without the `> ` of a mail that quotes it.
pub fn without_quoting(line: &str) -> &str {
    &line[line.len() - without_mail_quoting(line.as_bytes()).len()..]
}

/// The title that a line above a grid gives it.
pub fn of_line(line: &str) -> Option<String> {
    // The fields of a sheet after the first are notes.
    let first = without_quoting(line).trim_start().split('\t').next().unwrap_or_default();
    title(first.trim_matches(['-', '#', '=']))
}

/// The name in `board = [`.
pub fn of_assignment(line: &str) -> Option<String> {
    title(str::from_utf8(assignment(line.as_bytes())?.0).ok()?)
}

/// The title of a row that has these fields, less its boards, before and after its own board.
///
/// It is the first text. An id before the board will do too, but a number after it is a rating.
pub fn of_row<'a>(
    mut before: impl Iterator<Item = &'a str> + Clone,
    mut after: impl Iterator<Item = &'a str>,
) -> Option<String> {
    let is_text = |field: &&str| !field.trim().is_empty() && !is_number(field);
    let first =
        before.clone().find(is_text).or_else(|| before.find(|field| !field.trim().is_empty()));
    of_field(first.or_else(|| after.find(is_text))?)
}

/// A field of CSV as a title, with its doubled quotes made single.
pub fn of_field(field: &str) -> Option<String> {
    shortened(field)
        .map(|title| if title.contains('"') { title.replace("\"\"", "\"") } else { title })
}

/// What is left of the text after a board once a FEN's own fields are gone. Of the operations of
/// an EPD, only `id` is a title.
pub fn after_board<'a>(text: &'a str, notation: &Notation) -> &'a str {
    if !notation.quirks.has_fen {
        return text;
    }
    let is_own = |word: &str| {
        let is_square = matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8']);
        let is_castling =
            word.len() <= 4 && word.bytes().all(|byte| b"KQkqABCDEFGH-".contains(&byte));
        matches!(word, "w" | "b")
            || is_square
            || is_castling
            || is_number(word)
            || word.starts_with('[')
    };
    let mut rest = text.trim_start();
    while let Some(word) = rest.split_whitespace().next().filter(|word| is_own(word)) {
        rest = rest[word.len()..].trim_start();
    }
    let id = rest.split(';').find_map(|operation| operation.trim().strip_prefix("id "));
    id.unwrap_or(if rest.contains(';') || rest.starts_with("bm ") { "" } else { rest })
}

pub fn in_sheet(sheet: &str, title: Option<String>) -> String {
    match title {
        Some(title) if title != sheet => format!("{sheet}: {title}"),
        _ => sheet.into(),
    }
}

pub fn is_number(text: &str) -> bool {
    let text = text.trim_ascii();
    text.starts_with(|c: char| !c.is_alphabetic()) && text.parse::<f64>().is_ok()
}

/// A title without the quotes and blank fields that a spreadsheet puts round it.
fn unpadded(line: &str) -> &str {
    line.trim_matches([' ', '"', '\t', ',', ';'])
}

/// Whether a line is a number such as `12`, `3.`, `3)` or `2.1`.
pub fn is_numbering(line: &str) -> bool {
    let text = unpadded(line);
    let mut parts = text.strip_suffix(['.', ':', ')']).unwrap_or(text).split('.');
    parts.all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Whether a line is a number between two rules, as `--- 12 ---` is.
pub fn is_ruled_number(line: &str) -> bool {
    let Some((rule, rest)) = line.split_once(' ') else { return false };
    rule.len() > 1
        && !rule.contains(|c| !"-*_".contains(c))
        && rest
            .strip_suffix(rule)
            .is_some_and(|number| number.ends_with(' ') && is_numbering(number))
}

/// Whether a line is of a table of contents, as `Easy ...... 12` is.
pub fn is_index_entry(line: &str) -> bool {
    let mut words = line.split_whitespace().rev();
    let [page, dots, name] = [(); 3].map(|()| words.next().unwrap_or_default());
    name.starts_with(char::is_alphabetic)
        && dots.len() > page.len()
        && dots.bytes().all(|byte| byte == b'.')
        && is_numbering(page)
}

/// Whether a line is a size, such as `4x4`.
pub fn is_size(line: &str) -> bool {
    let is_side = |side: &str| side.parse::<u8>().is_ok_and(|side| side > 1);
    let sides = unpadded(line).split_once(['x', 'X', '×']);
    sides.is_some_and(|(rows, columns)| rows.trim() == columns.trim() && is_side(rows.trim()))
}

/// A sentence may end in `1-9.`, while no board has both of those signs for its empty cells.
pub fn is_date_or_range(text: &str) -> bool {
    is_date(text) || (text.contains('-') && text.contains('.'))
}

/// Whether a line is a date such as `2026-01-15`, `15.1.2026` or `20260115`.
pub fn is_date(line: &str) -> bool {
    let text = unpadded(line).trim_end_matches(':');
    if !(8..="2026-01-15".len()).contains(&text.len()) {
        return false;
    }
    let number = |part: Option<&str>| part?.parse::<u16>().ok();
    let mut parts = text.split(['-', '.', '/']);
    let numbers = match text.len() {
        8 if text.bytes().all(|byte| byte.is_ascii_digit()) => {
            [text.get(..4), text.get(4..6), text.get(6..)]
        }
        _ => [parts.next(), parts.next(), parts.next().filter(|_| parts.next().is_none())],
    };
    match numbers.map(number) {
        [Some(year), Some(1..=12), Some(1..=31)] | [Some(1..=31), Some(1..=31), Some(year)] => {
            YEARS.contains(&year)
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::rook::NOTATION;

    #[test]
    fn dates_are_told_from_rows() {
        assert_eq!(["2026-01-15", "15.1.2026", "20260115,,"].map(is_date), [true; 3]);
        assert_eq!(["1.2.34567", "20261315", "1.12.2026."].map(is_date), [false; 3]);
    }

    #[test]
    fn a_fen_s_own_fields_are_no_title() {
        assert_eq!(after_board(" w KQkq e3 0 1", &NOTATION), "");
        assert_eq!(after_board(" b - - 0 1 Lucena", &NOTATION), "Lucena");
        assert_eq!(after_board(" w - - bm Rd7; id first;", &NOTATION), "first");
    }
}
