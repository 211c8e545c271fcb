//! The final answer in free text, such as a language model's reply.
//!
//! [`reply`] says which part of the text counts. That is read from its end, a line at a time.
//! [`markup`] takes tags and bold marks off a line, [`stretches`] finds its cells among its words,
//! and [`lines`] says what kind of line that makes it. This module gathers rows into the last thing
//! that is nearly a board, which may be spelled in any way that a grid in a file may.

mod empties;
mod labels;
mod lines;
mod markup;
mod reply;
mod rows;
mod stretches;

use std::iter::Peekable;
use std::ops::ControlFlow::{self, Break, Continue};

use crate::board::notation::{EMPTY, Notation};
use crate::board::text::without_line_ending;
use crate::cancel::Cancel;
use lines::Line;
use rows::{Row, Rows};

/// The cells of the final answer, unless there is none or it is broken. A board that only restates
/// the `givens`, or that is another puzzle, is passed over.
///
/// ```
/// use boardcheck::{cancel::Cancel, games::sudoku::Sudoku, replies::find_sudoku};
///
/// let (sudoku, cancel) = (Sudoku::new(2, 2, None).unwrap(), Cancel::new(&|| false));
/// let find = |text: &str| find_sudoku(text.as_bytes(), None, sudoku.notation(), &cancel);
/// let draft = "Perhaps 1234/3412/2143/4321.";
/// assert_eq!(find(draft).unwrap()[..5], [1, 2, 3, 4, 3]);
/// assert_eq!(find(&format!("{draft} No, it is:\n4321\n2143\n3412")), None);
/// ```
pub fn find_sudoku(
    text: &[u8],
    givens: Option<&[u8]>,
    notation: &Notation,
    cancel: &Cancel,
) -> Option<Vec<u8>> {
    let text = reply::final_part(text, notation, cancel);
    let lines = text
        .rsplit(|&byte| byte == b'\n')
        .flat_map(|line| without_line_ending(line).rsplit(|&byte| byte == b'\r'))
        .take_while(|line| !cancel.is_requested(line.len()))
        .map(|line| Line::of(line, notation, cancel));
    let take = |board: Option<&[u8]>| match board.and_then(|board| rows::read(board, notation)) {
        Some(cells) if givens.is_some_and(|givens| is_a_puzzle(&cells, givens)) => Continue(()),
        cells => Break(cells),
    };
    search(&mut lines.peekable(), notation, take).break_value().flatten()
}

/// Whether a board is these givens, or another puzzle: it is not full, and keeps under half of
/// them.
fn is_a_puzzle(cells: &[u8], givens: &[u8]) -> bool {
    let pairs = || cells.iter().zip(givens).filter(|&(_, &given)| given != EMPTY);
    let kept = pairs().filter(|(cell, given)| cell == given).count();
    cells == givens || (cells.contains(&EMPTY) && 2 * kept < pairs().count())
}

/// A search ends with the answer, or with none.
type Step = ControlFlow<Option<Vec<u8>>>;

/// Offers the text of each thing that is nearly a board, until one is taken. `lines` come from the
/// bottom up.
fn search<'a>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    notation: &Notation,
    take: impl Fn(Option<&[u8]>) -> Step,
) -> Step {
    let (height, mut end_the_text) = (notation.shape.rows(), true);
    loop {
        let mut rows = Rows { list: Vec::new(), end_the_text };
        loop {
            let paragraph = paragraph(lines, height);
            if rows.list.last().is_some_and(|top| is_apart(&paragraph, top, height)) {
                offer_grids(std::mem::take(&mut rows), notation, &take)?;
            }
            if !add_paragraph(&mut rows, paragraph, lines, height) {
                break;
            }
        }
        let above = lines.peek();
        // A closing fence is not text that goes on after the grid.
        end_the_text =
            rows.end_the_text && rows.list.is_empty() && matches!(above, Some(Line::Fence));
        if !matches!(above, Some(Line::HeadingOfOtherRegions)) {
            offer_grids(rows, notation, &take)?;
        }
        match lines.next_if(|line| !matches!(line, Line::Row(_))) {
            Some(Line::Boards(boards)) => {
                boards.iter().rev().try_for_each(|board| take(Some(board)))?
            }
            None if lines.peek().is_none() => return Break(None),
            _ => {}
        }
    }
}

/// Whether a paragraph is of another grid than the row below it. Blank lines may part the bands of
/// a grid, but no band is as tall as a whole one.
fn is_apart(paragraph: &[Row], below: &Row, height: usize) -> bool {
    paragraph.len() >= height || paragraph.first().is_some_and(|above| above.is_unlike(below))
}

/// Adds a paragraph above some rows, and says whether their grid may go on further up.
fn add_paragraph<'a>(
    rows: &mut Rows<'a>,
    paragraph: Vec<Row<'a>>,
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    height: usize,
) -> bool {
    // In `Answer: 5 3 4`, the words show that this is the top row.
    let has_its_top =
        paragraph.len() >= height || paragraph.last().is_some_and(|row| row.follows_words);
    let is_double_spaced = paragraph.len() == 1;
    rows.list.extend(paragraph);
    while lines
        .next_if(|line| matches!(line, Line::Blank | Line::Frame | Line::TableRule))
        .is_some()
    {}
    let lacks_a_row = is_double_spaced && rows.list.len() + 1 == height;
    let has_a_row_above =
        matches!(lines.peek(), Some(Line::Row(row)) if !row.follows_words || lacks_a_row);
    (has_a_row_above && !has_its_top)
        || (rows.await_earlier_rows(height)
            && lines.next_if(|line| matches!(line, Line::Prose)).is_some())
}

/// Offers the last grid in some rows, if they are nearly a board. If that is passed over, each
/// above it is judged alone, to keep the time linear.
fn offer_grids(rows: Rows, notation: &Notation, take: impl Fn(Option<&[u8]>) -> Step) -> Step {
    let height = notation.shape.rows();
    if !rows.are_nearly_a_board(height) {
        return Continue(());
    }
    take(rows.last_grid(notation).as_deref())?;
    let mut above = rows.list.into_iter().skip(height).peekable();
    while above.peek().is_some() {
        let grid = Rows { list: above.by_ref().take(height).collect(), end_the_text: false };
        if grid.are_nearly_a_board(height) {
            take(grid.last_grid(notation).as_deref())?;
        }
    }
    Continue(())
}

/// The next rows that have no blank line between them, from the bottom up.
fn paragraph<'a>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
    side: usize,
) -> Vec<Row<'a>> {
    let mut rows: Vec<Row> = Vec::new();
    let goes_on = |line: &Line, below: Option<&Row>| match line {
        Line::Row(row) => !below.is_some_and(|below| below.follows_words || row.is_unlike(below)),
        other => matches!(other, Line::Frame | Line::TableRule | Line::Ellipsis),
    };
    // What stands between the line at hand and the row below it.
    let (mut is_parted, mut has_ellipsis) = (false, false);
    // How many rows stand below each of Markdown's rules.
    let mut table_rules = Vec::new();
    while let Some(line) = lines.next_if(|line| goes_on(line, rows.last())) {
        table_rules.extend(matches!(line, Line::TableRule).then_some(rows.len()));
        let Line::Row(row) = line else {
            (is_parted, has_ellipsis) = (true, has_ellipsis || matches!(line, Line::Ellipsis));
            continue;
        };
        if is_parted || !rows.last_mut().is_some_and(|below| below.takes(&row, side)) {
            rows.push(Row { precedes_ellipsis: has_ellipsis, ..row });
        }
        (is_parted, has_ellipsis) = (false, false);
    }
    // A Markdown table has one rule, and the line above that is its header.
    if rows.len() > 1 && table_rules == [rows.len() - 1] {
        rows.pop();
    }
    // `----` and `* * * *` only draw a line, unless the other rows lack one.
    let written = rows.iter().filter(|row| !row.may_be_rule).count();
    if written.is_multiple_of(side) {
        rows.retain(|row| !row.may_be_rule || (written == 0 && row.cells.contains(&b' ')));
    }
    // A number above a grid, or alone, is a title.
    while rows.pop_if(|row| row.is_scrap).is_some() {}
    rows
}
