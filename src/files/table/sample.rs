//! The early lines that hold boards, and the delimiter that suits them best.

use std::cmp::Reverse;

use super::header::{count_from_zero, count_the_parts};
use super::slot::Part;
use crate::board::notation::Notation;
use crate::cancel::Cancel;
use crate::files::columns;
use crate::files::delimiter::{Delimiter, SHEET_DELIMITERS};
use crate::files::judge::{self, BoardMatch, judge};
use crate::files::line_class::is_surely_of_a_grid;
use crate::files::lines::Line;
use crate::files::request::Request;
use crate::parse::line::is_frame;

/// Whether a line may be a row of a table, and is not better taken as a part of a grid.
pub fn may_be_a_row(early: &[Line], at: usize, notation: &Notation) -> bool {
    let (text, shape) = (early[at].text.as_str(), notation.shape);
    let is_grid_row = |text: &str| shape.rows() > 1 && is_surely_of_a_grid(text, notation);
    let is_blank = text.trim_ascii().is_empty();
    if is_blank
        || !judge::may_be_board(text, notation)
        || is_frame(text.as_bytes())
        || is_grid_row(text)
    {
        return false;
    }
    // `_________`, `X   O    ` and `    O X` are boards, unless they stand among the rows of grids.
    let is_rule = text.len() == shape.cells()
        && [b'_', b'*'].iter().any(|&sign| text.bytes().all(|byte| byte == sign));
    let has_gaps = text.len() <= shape.cells() && text.contains("  ");
    let lines_up_with =
        |row: &str| row.len() == text.len() && (row.len() < shape.cells() || row.contains('|'));
    let is_of_its_grid = |line: &Line| {
        (is_rule || (has_gaps && lines_up_with(&line.text))) && is_grid_row(&line.text)
    };
    let near = &early[at.saturating_sub(2)..early.len().min(at + 3)];
    // pandas names a column for each cell `0,1,2`.
    let fields: Vec<_> = text.split(SHEET_DELIMITERS).collect();
    let names = fields.iter().filter(|field| !field.is_empty()).count();
    let is_header =
        names >= shape.cells() && (count_from_zero(&fields) || count_the_parts(&fields, notation));
    !is_header && !near.iter().any(is_of_its_grid)
}

/// The delimiter that the file itself shows: it parts a name that was asked for from the others, or
/// a quoted field of several lines, or the names of a form.
pub fn known_delimiter(early: &[Line], request: &Request) -> Option<Delimiter> {
    let shows = |line: &Line, delimiter: Delimiter| {
        let fields = delimiter.split(&line.text);
        // Quotes within a field are doubled, so the `;` of `"a;","b⏎c"` starts no field.
        let is_quoted = |field: &&str| {
            field.contains('\n')
                && !field.replace("\"\"", "").contains('"')
                && line.text.contains(&format!("\"{field}\""))
        };
        let is_asked = |name: &&str| request.asks_for(name.trim());
        fields.len() > 1 && (fields.iter().any(is_asked) || fields.iter().any(is_quoted))
    };
    let is_any_asked = request.columns().chain(&request.title).next().is_some();
    let mut lines = early.iter().filter(|line| is_any_asked || line.text.contains('\n'));
    let delimiters = || Delimiter::ALL[..3].iter().copied();
    let shown = lines.find_map(|line| delimiters().find(|&delimiter| shows(line, delimiter)));
    shown.or_else(|| delimiters().find(|&delimiter| starts_a_form(early, delimiter, request)))
}

/// Whether answers are expected, and the first line is a form's header over a row as wide.
fn starts_a_form(early: &[Line], delimiter: Delimiter, request: &Request) -> bool {
    let [header, row, ..] = early else { return false };
    let names = delimiter.split(&header.text);
    request.expects_answers
        && names.len() > 1
        && names.len() == delimiter.split(&row.text).len()
        && names.iter().any(|name| columns::names_a_field_of_a_form(name))
}

/// The early lines that hold boards, if they are cut in one way.
pub struct Sample<'a> {
    pub delimiter: Delimiter,
    pub lines: Vec<&'a Line>,
    /// The fields of each.
    pub rows: Vec<Vec<&'a str>>,
}

impl<'a> Sample<'a> {
    /// The way under which the most lines hold a board. A strict delimiter that most of them have
    /// comes first, since it keeps a blank field in its place.
    pub fn best(
        lines: &[&'a Line],
        delimiters: &[Delimiter],
        notation: &Notation,
        cancel: &Cancel,
    ) -> Option<Self> {
        let is_used = |delimiter: &&Delimiter| match **delimiter {
            Delimiter::Strict(byte) => lines.iter().any(|it| it.text.as_bytes().contains(&byte)),
            _ => true,
        };
        let sample =
            |&delimiter| Self::new(lines, delimiter, delimiters.len() == 1, notation, cancel);
        let samples: Vec<_> = delimiters.iter().filter(is_used).filter_map(sample).collect();
        let most = samples.iter().map(|sample| sample.rows.len()).max()?;
        samples.into_iter().min_by_key(|sample| {
            let cut = sample.rows.iter().filter(|row| row.len() > 1).count();
            let is_usual = 2 * cut > most || (2 * cut == most && sample.has_parts(notation));
            let rank = match sample.delimiter {
                Delimiter::Strict(_) if is_usual => 0,
                Delimiter::Loose | Delimiter::None => 1,
                Delimiter::Strict(_) => 2,
            };
            (rank, Reverse(sample.rows.len()))
        })
    }

    fn new(
        lines: &[&'a Line],
        delimiter: Delimiter,
        is_known: bool,
        notation: &Notation,
        cancel: &Cancel,
    ) -> Option<Self> {
        // A field with more in it than a board is no sign of a delimiter that is not known.
        let is_board = |field: &&str| {
            judge::may_be_board(field, notation)
                && match judge(field, notation) {
                    // A leader of dots, as in a table of contents, starts no table.
                    BoardMatch::Damaged if field.bytes().all(|byte| byte == b'.') => false,
                    BoardMatch::Damaged if delimiter.is_strict() && !is_known => {
                        let mut words = Delimiter::Loose.split(field).into_iter();
                        words.len() == 1 || !words.any(|word| judge::is_board(word, notation))
                    }
                    found => found >= BoardMatch::Damaged,
                }
        };
        let holds_board = |fields: &[&str]| {
            // The commas of a list such as `[1, 0, 2]` part no columns.
            let is_list = fields.iter().any(|field| field.contains('['));
            fields.iter().any(is_board) || (!is_list && has_parts(fields, notation))
        };
        let lines = lines.iter().take_while(|line| !cancel.is_requested(line.text.len()));
        let rows =
            lines.map(|line| (*line, delimiter.split(delimiter.without_comment(&line.text).0)));
        let (lines, rows): (Vec<_>, _) = rows.filter(|(_, fields)| holds_board(fields)).unzip();
        (!lines.is_empty()).then_some(Self { delimiter, lines, rows })
    }

    /// The lines below a header that has the column that was asked for, though none has a board.
    pub fn under_asked_header(
        early: &'a [Line],
        delimiters: &[Delimiter],
        request: &Request,
    ) -> Option<Self> {
        let is_asked = |name: &str| match &request.column {
            Some(column) => column.is_named(name),
            None => {
                request.expects_answers && !name.contains(' ') && columns::names_a_solution(name)
            }
        };
        if request.column.is_none() && !request.expects_answers {
            return None;
        }
        early.iter().enumerate().find_map(|(at, line)| {
            let names_it = |delimiter: &&Delimiter| {
                let is_a_form = at == 0 && starts_a_form(early, **delimiter, request);
                **delimiter != Delimiter::Loose
                    && (is_a_form
                        || delimiter.split(&line.text).iter().any(|name| is_asked(name.trim())))
            };
            let (&delimiter, below) = (delimiters.iter().find(names_it)?, &early[at + 1..]);
            let rows = below.iter().map(|line| delimiter.split(&line.text)).collect();
            (!below.is_empty()).then(|| Self { delimiter, lines: below.iter().collect(), rows })
        })
    }

    pub fn has_parts(&self, notation: &Notation) -> bool {
        2 * self.rows.iter().filter(|row| has_parts(row, notation)).count() >= self.rows.len()
    }

    pub fn column(&self, at: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.rows.iter().filter_map(move |row| row.get(at).copied())
    }

    /// The fields of a column that are not blank.
    pub fn filled(&self, at: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.column(at).filter(|field| !field.trim_ascii().is_empty())
    }
}

/// Whether fields are most of a board's cells, or of its rows.
fn has_parts(fields: &[&str], notation: &Notation) -> bool {
    [Part::Cell, Part::Row].iter().any(|part| part.has_enough_in(fields, notation))
}
