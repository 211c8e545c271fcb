//! One line of a grid: what surrounds its cells, and whether it has any.

use memchr::memmem::find;

use super::characters::{
    closes_bracket, is_bar, is_quote, is_space, is_wrapping, opens_bracket, trim_end, trim_start,
};
use super::cut::cut;
use super::tokens::{self, Style};
use super::visible::visible;
use crate::board::notation::Notation;
use crate::board::shape::Shape;
use crate::board::text::characters;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// Nothing, or nothing but the brackets of code.
    Blank,
    /// A drawn rule.
    Frame,
    /// An empty row, or else a blank line or a frame. Only the grid as a whole can show which.
    Vacant(Vacancy),
    /// Anything else.
    Content,
}

/// What a line that may be an empty row consists of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vacancy {
    Spaces,
    /// Spaces between bars.
    Bars,
    /// Blank fields.
    Fields,
    Dashes,
}

impl LineKind {
    pub fn vacancy(self) -> Option<Vacancy> {
        if let Self::Vacant(vacancy) = self { Some(vacancy) } else { None }
    }

    /// The kind of a line that is already [`bare`].
    pub fn of(line: &[u8], notation: &Notation) -> Self {
        let width = notation.shape.width();
        if line.iter().any(u8::is_ascii_alphanumeric) {
            let word = line.trim_ascii_start().get(..5);
            let names_a_layer = notation.shape.axes().len() == 3
                && word.is_some_and(|word| word.eq_ignore_ascii_case(b"layer"));
            return if names_a_layer { Self::Blank } else { Self::Content };
        } else if line.iter().all(|&byte| byte == b' ') {
            return if line.len() < width { Self::Blank } else { Self::Vacant(Vacancy::Spaces) };
        }
        // The commonest frame is told without cutting the line.
        if line.contains(&b'+') && is_frame(line) {
            return Self::Frame;
        }
        let row = cut(line, width, notation);
        let is_wide_enough = row.words.len() == width;
        if is_wide_enough && line.iter().copied().any(opens_bracket) {
            // The brackets of `['-', '-', '-']` show that it is a row.
            Self::Content
        } else if row.are_all(b"") {
            match row.style {
                _ if characters(line).any(is_bar) && line.contains(&b' ') => {
                    Self::Vacant(Vacancy::Bars)
                }
                Style::Barred if is_wide_enough => Self::Vacant(Vacancy::Bars),
                Style::Delimited if row.words.len() >= width => Self::Vacant(Vacancy::Fields),
                _ => Self::Blank,
            }
        } else if is_wide_enough && row.are_all(b"-") && tokens::is_cell(b"-", notation) {
            Self::Vacant(Vacancy::Dashes)
        } else if is_frame(line)
            && !(is_wide_enough && row.words.iter().all(|word| tokens::is_cell(word, notation)))
            || (!is_wide_enough && [b"_", b"*", b"~"].iter().any(|&stroke| row.are_all(stroke)))
        {
            Self::Frame
        } else {
            Self::Content
        }
    }
}

/// Whether a line only draws a rule, such as `+---+---+`, `:-----+-----:` or `|:-:|:-:|`.
pub fn is_frame(line: &[u8]) -> bool {
    let line = without_mail_quoting(line);
    let is_drawing = |character: &[u8]| matches!(character, [0xE2, 0x94 | 0x95, _]);
    let is_stroke = |character: &[u8]| {
        matches!(character, b"-" | b"=" | b"+") || (is_drawing(character) && !is_bar(character))
    };
    let (mut strokes, mut corners) = (0, 0);
    if line.iter().fold(true, |all, byte| all & matches!(byte, b'-' | b'+')) {
        return !line.is_empty();
    }
    for character in characters(line) {
        if is_stroke(character) {
            strokes += 1;
        } else if matches!(character, b"." | b"'" | b"`" | b"*") {
            corners += 1;
        } else if !is_space(character) && !is_bar(character) && character != b":" {
            return false;
        }
    }
    // A dot is an empty cell too, so it passes for a corner only among many more strokes.
    strokes > 2 * corners
}

/// Whether a line opens or closes a block of code in Markdown.
pub fn is_fence(line: &[u8]) -> bool {
    let rest = without_mail_quoting(line).trim_ascii().strip_prefix(b"```");
    rest.is_some_and(|language| {
        language.iter().all(|&byte| byte.is_ascii_alphabetic() || byte == b'`')
    })
}

/// The part of a line that may hold cells: without mail quoting, a bullet, the start of an
/// assignment, a comment at its end, or quotes round the whole.
///
/// ```
/// use boardcheck::{games::tic_tac_toe::TicTacToe, parse::line::bare};
///
/// let game = TicTacToe::CLASSIC;
/// assert_eq!(bare(b"> board = ['XO ',  # top row", game.notation()), b"XO ");
/// ```
pub fn bare<'a>(line: &'a [u8], notation: &Notation) -> &'a [u8] {
    if is_fence(line) {
        return &[];
    }
    let line = without_bullet(without_mail_quoting(line), notation.shape.width());
    if !line.iter().any(|byte| matches!(byte, b'#' | b'/' | b'=' | b'[' | b'"' | b'\'')) {
        return line;
    }
    let line = without_comment(line, notation);
    let line = assignment(line).map_or(line, |(_, value)| value);
    // NumPy ends an array with its type.
    let line = find(line, b", dtype=").map_or(line, |at| &line[..at]);
    unquoted(line).unwrap_or(line)
}

pub fn without_mail_quoting(mut line: &[u8]) -> &[u8] {
    while let [b'>', rest @ ..] = trim_start(line, |byte| byte == b' ') {
        line = rest.strip_prefix(b" ").unwrap_or(rest);
    }
    line
}

/// A dash may also be a cell, so it is a bullet only before a row that is in one piece.
fn without_bullet(line: &[u8], width: usize) -> &[u8] {
    match line.trim_ascii_start() {
        [b'-', b' ', item @ ..]
            if item.first().is_some_and(|&first| first != b' ' && is_wrapping(first)) =>
        {
            item
        }
        [b'-', b' ', item @ ..] if item.len() >= width && !item.contains(&b' ') => item,
        _ => line,
    }
}

pub fn without_comment<'a>(line: &'a [u8], notation: &Notation) -> &'a [u8] {
    let Some(at) = [&b" #"[..], b" //"].iter().filter_map(|start| find(line, start)).min() else {
        return line;
    };
    let width = notation.shape.width();
    // In `4 # # 7`, the signs are meant as cells.
    let may_be_row = line.len() <= Shape::MAX_CELLS;
    if may_be_row && visible(line, width, notation).words.len() == width {
        line
    } else {
        &line[..at]
    }
}

/// The name and the value in `board = [`, `int grid[9][9] = {{` or `array([[`.
pub fn assignment(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let line = line.trim_ascii_start();
    line.first().filter(|first| first.is_ascii_alphabetic())?;
    let (name, value) = match line.iter().position(|&byte| byte == b'=') {
        Some(at) if !line[..at].contains(&b',') => (&line[..at], line[at + 1..].trim_ascii_start()),
        _ => (&line[..0], line),
    };
    let call = trim_start(value, |byte| byte.is_ascii_alphabetic() || byte == b'.' || byte == b'!');
    let value = if matches!(call, [b'(' | b'[', b'[', ..]) { call } else { value };
    let &first = value.first()?;
    (opens_bracket(first) || is_quote(first)).then_some((name.trim_ascii_end(), value))
}

/// What is inside the quotes, if the line is one string of a program. Its spaces may be cells.
pub fn unquoted(line: &[u8]) -> Option<&[u8]> {
    let line = trim_start(line, |byte| byte.is_ascii_whitespace() || opens_bracket(byte));
    let line = line.trim_ascii_end();
    // More than one comma after the string would be the blank fields of a spreadsheet.
    let line = line.strip_suffix(b",").or(line.strip_suffix(b";")).unwrap_or(line);
    let line = trim_end(line, |byte| byte == b' ' || closes_bracket(byte));
    let [first, inside @ .., last] = line else { return None };
    (is_quote(*first) && first == last && !inside.contains(first) && !inside.is_empty())
        .then_some(inside)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::testing::{sudoku, tic_tac_toe};

    #[test]
    fn frames_are_told_from_rows_of_empty_cells() {
        let notation = sudoku(2, 2);
        let kind = |line: &str| LineKind::of(line.as_bytes(), &notation);
        for line in ["+--+--+", ".-----.-----.", "|:-:|:-:|", "├──┼──┤", "----", "_________"]
        {
            assert_eq!(kind(line), LineKind::Frame, "{line}");
        }
        assert_eq!([kind("...."), kind("____")], [LineKind::Content; 2]);
    }

    #[test]
    fn a_line_without_marks_may_be_a_row() {
        let notation = tic_tac_toe();
        let kinds =
            ["   ", "  |   |", ",,", "- - -"].map(|line| LineKind::of(line.as_bytes(), &notation));
        let expected = [Vacancy::Spaces, Vacancy::Bars, Vacancy::Fields, Vacancy::Dashes];
        assert_eq!(kinds, expected.map(LineKind::Vacant));
    }

    #[test]
    fn a_dash_is_a_bullet_only_before_a_row_in_one_piece() {
        let notation = tic_tac_toe();
        assert_eq!(bare(b"- XO.", &notation), b"XO.");
        assert_eq!(bare(b"- X O", &notation), b"- X O");
    }
}
