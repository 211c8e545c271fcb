//! Strips the text that surrounds the cells in one line of a grid, and recognises lines that have
//! no cells.

use memchr::memchr2_iter;
use memchr::memmem::find;

use super::characters::{
    closes_bracket, is_bar, is_quote, is_space, is_wrapping, opens_bracket, trim_end, trim_start,
};
use super::cut::{Cut, Method};
use crate::board::notation::Notation;
use crate::board::shape::Shape;
use crate::board::text::characters;

/// Whether a line is only decoration: it draws a rule such as `+---+---+`, `* * *` or `|:-:|:-:|`,
/// or it has only spaces, delimiters and brackets.
pub fn is_frame(line: &[u8]) -> bool {
    // A tuned path for the most common kind of frame. It does not change the result.
    if line.iter().all(|byte| matches!(byte, b'+' | b'-')) {
        return true;
    }
    let (mut strokes, mut dots) = (0, 0);
    for character in characters(line) {
        match character {
            b"." => dots += 1,
            [b'-' | b'=' | b'+' | b'*' | b'_' | b'~' | b'#'] | [0xE2, 0x94 | 0x95, _]
                if !is_bar(character) =>
            {
                strokes += 1
            }
            [byte] if is_wrapping(*byte) || b",;:`".contains(byte) => {}
            _ if is_space(character) || is_bar(character) => {}
            _ => return false,
        }
    }
    // A dot can be a corner of a frame, as in `.-----.`, but it can also be an empty cell. So dots
    // count as corners only if there are over twice as many strokes.
    dots == 0 || strokes > 2 * dots
}

/// Whether a line is the `|---|:-:|` below the header of a table in Markdown. `| - | - |` is not,
/// since it is just as likely a row of empty cells.
pub fn is_table_rule(line: &[u8], notation: &Notation) -> bool {
    let columns = || line.split(|&byte| byte == b'|').filter(|column| column.contains(&b'-'));
    line.trim_ascii().starts_with(b"|")
        && line.iter().all(|byte| b"|-: ".contains(byte))
        && columns().count() >= notation.shape.width()
        && columns().any(|column| column != b" - ")
}

/// Whether a line is a comment, which starts with `#` or `//`. A row such as `# 4 # 7`, in which
/// each `#` is a cell, is not a comment.
pub fn is_comment(line: &[u8], notation: &Notation) -> bool {
    match line.trim_ascii_start() {
        [b'#', rest @ ..] => {
            let has_more =
                trim_start(rest, |byte| byte == b'#').contains(&b'#') || rest.starts_with(b"#");
            let may_be_row = has_more
                && !rest.iter().any(u8::is_ascii_lowercase)
                && is_as_wide_as_a_row(line, notation);
            notation.character(b'#').is_none() && !may_be_row
        }
        other => other.starts_with(b"//"),
    }
}

fn is_as_wide_as_a_row(line: &[u8], notation: &Notation) -> bool {
    let width = notation.shape.width();
    let fits = |cut: Cut| cut.fits(width) && cut.cells.iter().all(|cell| cell.len() <= 3);
    line.len() <= Shape::MAX_CELLS && fits(Method::Visible.cut(line, width, notation))
}

/// Whether a line opens or closes a block of code in Markdown.
pub fn is_fence(line: &[u8]) -> bool {
    let rest = without_mail_quoting(line).trim_ascii().strip_prefix(b"```");
    rest.is_some_and(|language| {
        language.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b'`')
    })
}

/// Returns the part of a line that may hold cells. This strips email quoting, a bullet, the start
/// of an assignment, a trailing comment, and quotes around the whole line.
///
/// ```
/// use boardcheck::{games::tic_tac_toe::TicTacToe, parse::line::bare};
///
/// let game = TicTacToe::CLASSIC;
/// assert_eq!(bare(b"> board = ['XO ',  # top row", game.notation()), b"XO ");
/// ```
pub fn bare<'a>(line: &'a [u8], notation: &Notation) -> &'a [u8] {
    let names_a_layer = notation.shape.axes().len() == 3
        && line.trim_ascii_start().get(..5).is_some_and(|word| word.eq_ignore_ascii_case(b"layer"));
    if is_fence(line) || names_a_layer {
        return &[];
    }
    let line = without_bullet(without_mail_quoting(line), notation.shape.width());
    if !line.iter().any(|byte| matches!(byte, b'#' | b'/' | b'=' | b'[' | b'"' | b'\'')) {
        return line;
    }
    // A list may be wrapped before its commas, so that a line starts with `,[`.
    let line = line.strip_prefix(b",").filter(|rest| rest.starts_with(b"[")).unwrap_or(line);
    let line = without_comment(line, notation);
    let line = assigned(line).unwrap_or(line);
    // NumPy may print the data type at the end of an array.
    let line = find(line, b", dtype=").map_or(line, |at| &line[..at]);
    unquoted(line).unwrap_or(line)
}

pub fn without_mail_quoting(mut line: &[u8]) -> &[u8] {
    while let [b'>', rest @ ..] = trim_start(line, |byte| byte == b' ') {
        line = rest.strip_prefix(b" ").unwrap_or(rest);
    }
    line
}

/// Strips a leading `- ` bullet. A dash can also be a cell, so it counts as a bullet only before
/// source code, or before a whole row without spaces, as in `- XO.`.
fn without_bullet(line: &[u8], width: usize) -> &[u8] {
    let [b'-', b' ', item @ ..] = line.trim_ascii_start() else { return line };
    let is_code = item.first().is_some_and(|&first| first != b' ' && is_wrapping(first))
        || assigned(item).is_some();
    if is_code || (item.len() >= width && !item.contains(&b' ')) { item } else { line }
}

/// Strips a trailing `#` or `//` comment. A row such as `4 # # 7`, in which each `#` is a cell, is
/// left unchanged.
pub fn without_comment<'a>(line: &'a [u8], notation: &Notation) -> &'a [u8] {
    let mut before_signs = memchr2_iter(b'#', b'/', line).filter_map(|at| at.checked_sub(1));
    let start =
        before_signs.find(|&at| matches!(line[at..], [b' ', b'#', ..] | [b' ', b'/', b'/', ..]));
    let is_one =
        |_: &usize| notation.character(b'#').is_none() && !is_as_wide_as_a_row(line, notation);
    start.filter(is_one).map_or(line, |at| &line[..at])
}

/// Returns the value from its opening bracket or quote onwards, for a line that starts like
/// `board = [`, `Input: grid[9][9] = {{` or `array([[`.
fn assigned(line: &[u8]) -> Option<&[u8]> {
    let line = line.trim_ascii_start();
    line.first().filter(|first| first.is_ascii_alphabetic())?;
    let value = match line.iter().position(|&byte| byte == b'=') {
        Some(at) if !line[..at].iter().any(|byte| b",|\t".contains(byte)) => {
            line[at + 1..].trim_ascii_start()
        }
        _ => line,
    };
    let call = trim_start(value, |byte| byte.is_ascii_alphabetic() || byte == b'.' || byte == b'!');
    let value = if matches!(call, [b'(' | b'[', b'[', ..]) { call } else { value };
    value.first().is_some_and(|&first| opens_bracket(first) || is_quote(first)).then_some(value)
}

/// Returns the text inside the quotes, if the line is a single string literal. Spaces in that text
/// are kept, because they may be cells.
fn unquoted(line: &[u8]) -> Option<&[u8]> {
    let line = trim_start(line, |byte| byte.is_ascii_whitespace() || opens_bracket(byte));
    let line = line.trim_ascii_end();
    // Strip only one trailing delimiter. Several would be the blank fields of a spreadsheet's row.
    let line = line.strip_suffix(b",").or(line.strip_suffix(b";")).unwrap_or(line);
    let line = trim_end(line, |byte| byte == b' ' || closes_bracket(byte));
    let [first, inside @ .., last] = line else { return None };
    (is_quote(*first) && first == last && !inside.contains(first) && !inside.is_empty())
        .then_some(inside)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::testing::tic_tac_toe;

    #[test]
    fn frames_are_told_from_rows_of_dots() {
        for line in ["+--+--+", ".-----.-----.", "|:-:|:-:|", "├──┼──┤", "_________", "  ],"]
        {
            assert!(is_frame(line.as_bytes()), "{line}");
        }
        assert!(!is_frame(b"....") && !is_frame(b". . | . -"));
    }

    #[test]
    fn a_dash_is_a_bullet_only_before_a_row_in_one_piece() {
        let notation = tic_tac_toe();
        assert_eq!(bare(b"- XO.", &notation), b"XO.");
        assert_eq!(bare(b"- X O", &notation), b"- X O");
    }
}
