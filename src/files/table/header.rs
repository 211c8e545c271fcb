//! The line that names a table's columns.

use super::slot::Part;
use crate::board::notation::Notation;
use crate::files::columns::{names_a_field_of_a_form, names_a_solution, names_puzzles};
use crate::files::comments::comment;
use crate::files::delimiter::Delimiter;
use crate::files::judge::{self, BoardMatch, judge};
use crate::files::lines::Line;
use crate::files::request::Request;
use crate::files::titles::is_number;
use crate::parse::labels::count_up;
use crate::parse::line::is_frame;

/// A line with this many fields that could be cells is no header.
const LEAST_CELLS_IN_ROW: usize = 3;

pub struct Header {
    pub line: usize,
    pub names: Vec<String>,
    /// Whether it has a word for boards, or a name that was asked for. If not, it may be a title.
    pub has_known_name: bool,
    pub is_comment: bool,
}

impl Header {
    /// The best of the lines above a table whose rows have `used` columns: one with a known name,
    /// then the fullest, and then the last. Among answers it is the first, since any junk may
    /// follow.
    pub fn find(
        above: &[Line],
        delimiter: Delimiter,
        rows: &[Vec<&str>],
        used: usize,
        request: &Request,
    ) -> Option<Self> {
        let are_answers = request.expects_answers && delimiter.is_strict();
        let headers = above.iter().filter_map(|line| Self::of(line, delimiter, request));
        let headers = headers.map(|header| Self {
            has_known_name: header.has_known_name
                || (are_answers && header.is_over_ids(rows, request)),
            ..header
        });
        let filled = |header: &Self| header.names.iter().filter(|name| !name.is_empty()).count();
        let is_full_enough = |header: &Self| {
            2 * filled(header) >= used || (header.has_known_name && filled(header) > 1)
        };
        // An answer may be any junk, so among answers only a known name makes a header.
        let headers = headers.filter(|header| header.has_known_name || !are_answers);
        headers.filter(is_full_enough).max_by_key(|header| {
            let place = if are_answers { usize::MAX - header.line } else { header.line };
            (header.has_known_name, !header.is_comment, filled(header).min(used), place)
        })
    }

    /// Whether it has a plain word above a first column of times, numbers or addresses.
    fn is_over_ids(&self, rows: &[Vec<&str>], request: &Request) -> bool {
        let is_id = |text: &str| {
            text.contains(|c: char| c.is_ascii_digit() || c == '@')
                && !judge::is_board(text, &request.notation)
        };
        self.names.len() > 1
            && !self.names[0].is_empty()
            && !is_id(&self.names[0])
            && rows.iter().all(|row| row.len() > 1 && is_id(row[0]))
    }

    pub fn of(line: &Line, delimiter: Delimiter, request: &Request) -> Option<Self> {
        let notation = &request.notation;
        let is_a_name = |rest: &&str| rest.starts_with(|c: char| c == ' ' || c.is_alphabetic());
        let text = line.text.strip_prefix('#').filter(is_a_name).unwrap_or(&line.text);
        // `Your answer` is one name, though spaces part the fields below it.
        let is_one_name =
            request.expects_answers && !delimiter.is_strict() && names_a_field_of_a_form(text);
        let delimiter = if is_one_name { Delimiter::None } else { delimiter };
        let names: Vec<_> = delimiter.split(text).into_iter().map(str::trim).collect();
        let filled = || names.iter().filter(|name| !name.is_empty());
        // Other numbers belong to a row that lacks its board.
        let are_numbered = count_from_zero(&names) || count_the_parts(&names, notation);
        let count = |part: Part| filled().filter(|name| part.may_be(name, notation)).count();
        let are_few = |parts: usize, least: usize| parts < least || 2 * parts < filled().count();
        let is_scrap = |name: &str| {
            judge(name, notation) > BoardMatch::None
                || (name.len() > notation.shape.width() && name.bytes().all(|byte| byte == b'.'))
        };
        let cells = count(Part::Cell);
        // `,,P,,` is a row of a grid, however few its marks are.
        let is_sparse_row = names.contains(&"")
            && names.len() >= notation.shape.width()
            && cells == filled().count()
            && !filled().any(|name| request.asks_for(name));
        let are_words = are_few(cells, LEAST_CELLS_IN_ROW)
            && !is_sparse_row
            && are_few(count(Part::Row), 2)
            && !filled().any(|name| is_number(name) || is_scrap(name))
            && match judge(text, notation) {
                BoardMatch::None => true,
                BoardMatch::Scrap | BoardMatch::Damaged => names.len() > notation.shape.width(),
                BoardMatch::Exact => false,
            }
            && !is_frame(text.as_bytes());
        let is_known = |name: &&str| {
            names_puzzles(name)
                || (!name.contains(' ') && names_a_solution(name))
                || request.asks_for(name)
                || (request.expects_answers && names_a_field_of_a_form(name))
        };
        let is_comment = comment(&line.text).is_some();
        // A sentence cut at its spaces has a known word all too often.
        let has_known_name = (delimiter.is_strict() || names.len() == 1)
            && (filled().any(is_known) || (are_numbered && names.len() > 1));
        let names = names.iter().map(|&name| name.into()).collect();
        let header = Self { line: line.number, names, has_known_name, is_comment };
        (filled().next().is_some() && (are_words || are_numbered)).then_some(header)
    }
}

/// Whether several fields are 0, 1, 2 and so on, as pandas names columns that have no names.
pub fn count_from_zero(fields: &[&str]) -> bool {
    let start = fields.iter().take_while(|field| field.is_empty()).count();
    let end =
        fields.len() - fields[start..].iter().rev().take_while(|field| field.is_empty()).count();
    (end - start > 1 || (end == fields.len() && start < end))
        && fields[start..end].iter().zip(0..).all(|(field, at)| field.parse() == Ok(at))
}

/// Whether fields are such as `id,1,2,3,rating`: words, and a number for each cell or row in turn.
pub fn count_the_parts(fields: &[&str], notation: &Notation) -> bool {
    let is_word = |field: &&&str| field.starts_with(char::is_alphabetic) && field.len() > 1;
    let numbers: Vec<_> =
        fields.iter().filter(|it| !it.is_empty() && !is_word(it)).map(|it| it.as_bytes()).collect();
    let has_words = fields.iter().any(|field| is_word(&field));
    let is_all = numbers.len() == notation.shape.cells()
        || (has_words && numbers.len() == notation.shape.rows());
    is_all && numbers.len() > 2 && numbers[0][0].is_ascii_digit() && count_up(&numbers)
}

/// For each cell, the place of its name, if every square has one: `a1` is at the bottom left.
///
/// In a sudoku the letter of `A1` names the row, so there the cells stay in their order.
pub fn squares(names: &[String], notation: &Notation) -> Option<Vec<usize>> {
    let &[height, width] = notation.shape.axes() else { return None };
    let place = |cell: usize| {
        let square =
            format!("{}{}", char::from(b'a' + (cell % width).min(26) as u8), height - cell / width);
        names.iter().position(|name| name.eq_ignore_ascii_case(&square))
    };
    (!notation.quirks.digits_are_marks).then(|| (0..height * width).map(place).collect())?
}
