//! What one line of a reply is: a row, a whole board, or something that parts them.

use super::empties;
use super::labels::{
    is_heading_of_other_regions, label, last_row_number, names_another_region,
    starts_with_another_region,
};
use super::markup::without_markup;
use super::rows::{Row, read};
use super::stretches::{Stretch, stretches};
use crate::board::notation::Notation;
use crate::cancel::Cancel;
use crate::parse::labels::Name;
use crate::parse::line::{is_fence, is_frame, is_table_rule};
use crate::parse::plain;
use crate::parse::tokens::is_most_of;

pub enum Line<'a> {
    Blank,
    Frame,
    /// `|---|:-:|`, which stands below the header of a table in Markdown.
    TableRule,
    Fence,
    /// Three dots, for rows that are left out.
    Ellipsis,
    Row(Row<'a>),
    /// The texts, from the left, that each have over two thirds of a board's cells.
    Boards(Vec<Vec<u8>>),
    /// "Columns:", under which the lines are no rows.
    HeadingOfOtherRegions,
    Prose,
}

impl<'a> Line<'a> {
    pub fn of(line: &'a [u8], notation: &Notation, cancel: &Cancel) -> Self {
        if line.trim_ascii().is_empty() {
            return Self::Blank;
        } else if plain::is_row(line, notation) && !line.trim_ascii_end().ends_with(b".") {
            return Self::Row(Row::new(line));
        } else if is_fence(line) {
            return Self::Fence;
        } else if is_table_rule(line, notation) {
            return Self::TableRule;
        }
        let plain = Self::with_markup(line, notation, cancel);
        let may_be_rule = !line.iter().any(|&byte| byte.is_ascii_alphanumeric() || byte == b'?');
        let mut others = empties::SIGNS.iter().filter_map(|mark| {
            let replaced = empties::replaced(line, mark.as_bytes(), notation)?;
            let other = Self::with_markup(&replaced, notation, cancel);
            (other.is_whole(notation, cancel)).then_some((other, mark.as_bytes()))
        });
        match others.next().filter(|_| !plain.is_whole(notation, cancel)) {
            // `1-4.` is no row, since a board has only one mark for empty.
            Some((Self::Row(row), mark)) if !row.cells.contains(&b'.') => Self::Row(Row {
                cells: empties::restored(&row.cells, mark).into(),
                may_be_rule,
                ..row
            }),
            Some((Self::Boards(boards), mark)) if !may_be_rule => {
                Self::Boards(boards.iter().map(|board| empties::restored(board, mark)).collect())
            }
            _ => plain,
        }
    }

    /// Whether it has just the cells of a row, or ends with a sound board.
    fn is_whole(&self, notation: &Notation, cancel: &Cancel) -> bool {
        match self {
            Self::Row(row) => matches!(
                stretches(&row.cells, notation, cancel)[..],
                [Stretch { cells, strays: 0, .. }] if cells == notation.shape.width()
            ),
            Self::Boards(boards) => {
                boards.last().is_some_and(|last| read(last, notation).is_some())
            }
            _ => false,
        }
    }

    fn with_markup(line: &[u8], notation: &Notation, cancel: &Cancel) -> Self {
        let line = without_markup(line);
        if line.iter().any(|byte| !byte.is_ascii() || b"-=+".contains(byte)) && is_frame(&line) {
            return Self::Frame;
        } else if ["...", "…", "⋮"].map(str::as_bytes).contains(&line.trim_ascii()) {
            return Self::Ellipsis;
        }
        let stretches = stretches(&line, notation, cancel);
        Self::boards(&line, &stretches, notation)
            .or_else(|| Self::named_rows(&line, &stretches, notation))
            .or_else(|| Self::row(&line, &stretches, notation))
            .unwrap_or_else(|| Self::without_cells(&line, !stretches.is_empty()))
    }

    /// Boards that are each one stretch.
    fn boards(line: &[u8], stretches: &[Stretch], notation: &Notation) -> Option<Self> {
        let is_board = |stretch: &&Stretch| {
            let text = &line[stretch.span.clone()];
            // Neither a rule of dots nor a list such as "(1,3), (2,4)" is one.
            let are_coordinates =
                2 * text.iter().filter(|&&byte| byte == b')').count() == stretch.cells;
            is_most_of(stretch.cells - 1, notation.shape.cells())
                && 4 * stretch.strays <= stretch.cells
                && text.iter().any(|&byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
                && !are_coordinates
        };
        let last = stretches.iter().rfind(is_board)?;
        Some(if starts_with_another_region(&line[..last.span.start]) {
            Self::Prose
        } else {
            let boards = stretches.iter().filter(is_board);
            Self::Boards(boards.map(|board| line[board.span.clone()].to_vec()).collect())
        })
    }

    /// A board as "Row 1: 1234, Row 2: 3412" and so on.
    fn named_rows(line: &[u8], stretches: &[Stretch], notation: &Notation) -> Option<Self> {
        let (mut rows, mut start) = (Vec::new(), 0);
        for stretch in stretches.iter().filter(|stretch| is_most_of_a_row(stretch, notation)) {
            if last_row_number(&line[start..stretch.span.start]) == Some(rows.len() + 1) {
                rows.push(&line[stretch.span.clone()]);
            }
            start = stretch.span.end;
        }
        (2 * rows.len() > notation.shape.rows()).then(|| Self::Boards(vec![rows.join(&b'\n')]))
    }

    fn row(line: &[u8], stretches: &[Stretch], notation: &Notation) -> Option<Self> {
        let mut rows = stretches.iter().filter(|stretch| is_most_of_a_row(stretch, notation));
        let Some(first) = rows.next() else { return Self::scrap(line, stretches) };
        let label = label(&line[..first.span.start]).filter(|_| first.follows_words);
        let follows_words = first.follows_words && label.is_none();
        let stretch = if follows_words { rows.next_back().unwrap_or(first) } else { first };
        let (before, after) = (&line[..stretch.span.start], &line[stretch.span.end..]);
        if (follows_words && (stretch.precedes_words || names_another_region(before)))
            || names_another_region(after)
        {
            return None;
        }
        // After an arrow, another row may be a correction. And under a name that we do not know,
        // the cells may be no row at all. In doubt the whole line is kept, and reads as no row.
        let starts_with = |arrow: &str| after.trim_ascii_start().starts_with(arrow.as_bytes());
        let has_arrow = ["->", "=>", "→"].into_iter().any(starts_with);
        let is_in_doubt =
            (has_arrow && rows.next().is_some()) || label.is_some_and(|it| it.name == Name::Other);
        let cells =
            if is_in_doubt { [b"?", line].concat() } else { line[stretch.span.clone()].to_vec() };
        Some(Self::Row(Row {
            number: label.map(|it| it.ordinal),
            follows_words,
            ..Row::new(cells)
        }))
    }

    /// A few cells with no words, or with only a label. A row that was cut short is such a line.
    fn scrap(line: &[u8], stretches: &[Stretch]) -> Option<Self> {
        let last = stretches.last().filter(|last| !last.precedes_words)?;
        let number = last_row_number(&line[..last.span.start]).filter(|_| last.follows_words);
        let cells = &line[last.span.clone()];
        let is_item =
            last.cells == 1 && (line.trim_ascii_end().ends_with(b",") || cells.contains(&b'"'));
        if (number.is_none() && last.follows_words)
            || !(is_item || cells.iter().any(u8::is_ascii_alphanumeric))
        {
            return None;
        }
        let (is_scrap, lone_cells) = (!cells.contains(&b'|'), usize::from(last.cells == 1));
        Some(Self::Row(Row { number, is_scrap, lone_cells, ..Row::new(cells.to_vec()) }))
    }

    fn without_cells(line: &[u8], has_stretches: bool) -> Self {
        let is_written = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
        if is_heading_of_other_regions(line) {
            Self::HeadingOfOtherRegions
        } else if has_stretches || line.iter().any(is_written) {
            Self::Prose
        } else {
            // Only markup and brackets, which part no rows.
            Self::Frame
        }
    }
}

fn is_most_of_a_row(stretch: &Stretch, notation: &Notation) -> bool {
    2 * (stretch.cells + stretch.strays) > notation.shape.width()
}
