//! What one line of a reply is: a row, a whole board, or something that separates them.

use super::labels::{
    is_heading_of_other_regions, label, last_row_number, names_another_region,
    starts_with_another_region,
};
use super::markup::without_markup;
use super::pieces::is_only_a_letter;
use super::row::ReplyRow;
use super::runs::{CellRun, cell_runs};
use super::{Context, empties, pasted, reading, several};
use crate::board::notation::Notation;
use crate::parse::grid::RowStyle;
use crate::parse::labels::Name;
use crate::parse::line::{bare, is_fence, is_frame, is_table_rule};
use crate::parse::plain;
use crate::parse::tokens::is_most_of;

#[derive(Debug, PartialEq)]
pub enum ReplyLine<'a> {
    Blank,
    /// A drawn rule, or a line with only markup and brackets.
    Frame,
    /// `|---|:-:|`, which stands below the header of a table in Markdown.
    TableRule,
    Fence,
    /// Three dots, for rows that are left out.
    Ellipsis,
    Row(ReplyRow<'a>),
    /// Several rows, from the left, but fewer than a board has.
    Rows(Vec<ReplyRow<'a>>),
    /// The cells of a grid that has been read as pasted text. It stands for all the grid's lines.
    Grid(Vec<u8>),
    /// The parts of the line, from the left, that each have over two thirds of a board's cells.
    Boards(Vec<Vec<u8>>),
    /// Such as "Columns:", under which the lines are not rows.
    HeadingOfOtherRegions,
    Prose,
}

impl<'a> ReplyLine<'a> {
    pub fn of(line: &'a [u8], context: Context) -> Self {
        if line.trim_ascii().is_empty() {
            return Self::Blank;
        }
        if plain::is_row(line, context.notation) && !line.trim_ascii_end().ends_with(b".") {
            return Self::Row(ReplyRow::new(line));
        }
        if is_fence(line) {
            return Self::Fence;
        }
        if is_table_rule(line, context.notation) {
            return Self::TableRule;
        }
        let usual = Self::among_words(line, context);
        if usual.is_whole(context) {
            return usual.unless_part_of_a_board(line, context);
        }
        Self::with_another_sign_for_empty(line, context)
            .or_else(|| Self::as_pasted(line, &usual, context.notation))
            .unwrap_or(usual)
    }

    pub fn is_only_spacing(&self) -> bool {
        matches!(self, Self::Blank | Self::Frame | Self::TableRule)
    }

    /// Whether it has just the cells of a row, or ends with a sound board.
    fn is_whole(&self, context: Context) -> bool {
        match self {
            Self::Row(row) => matches!(
                cell_runs(&row.cells, context)[..],
                [CellRun { cells, strays: 0, .. }] if cells == context.notation.shape.width()
            ),
            Self::Boards(boards) => {
                boards.last().is_some_and(|last| reading::cells(last, context.notation).is_some())
            }
            Self::Rows(_) => true,
            _ => false,
        }
    }

    /// The end of `123x34122xxx4321` looks like a row after a word, but the line is a whole board.
    fn unless_part_of_a_board(self, line: &[u8], context: Context) -> Self {
        if matches!(self, Self::Boards(_)) || line.len() < context.notation.shape.cells() {
            return self;
        }
        match Self::with_another_sign_for_empty(line, context) {
            Some(boards @ Self::Boards(_)) => boards,
            _ => self,
        }
    }

    /// The row or the board that a line would be in pasted text, such as `5,,3,,`. `usual` is what
    /// it seems to be among words.
    fn as_pasted(line: &'a [u8], usual: &Self, notation: &Notation) -> Option<Self> {
        if *usual == Self::Ellipsis || !may_be_pasted(line, notation) {
            return None;
        }
        if line.len() >= notation.shape.cells() && pasted::cells(line, notation).is_some() {
            return Some(Self::Boards(vec![line.to_vec()]));
        }
        let row = bare(line, notation);
        let is_a_row = RowStyle::of(row, None, notation).is_some_and(|style| !style.is_vacant());
        (is_a_row && !pasted::ends_with_a_full_stop(row, notation))
            .then(|| Self::Row(ReplyRow::new(row)))
    }

    /// The whole row or board that a line is if some sign in it stands for an empty cell.
    fn with_another_sign_for_empty(line: &[u8], context: Context) -> Option<Self> {
        let may_be_a_divider = !line.iter().any(|&it| it.is_ascii_alphanumeric() || it == b'?');
        let (reading, sign) =
            empties::signs_in(line, context.notation).into_iter().find_map(|sign| {
                let replaced = empties::replaced(line, sign, context.notation)?;
                let reading = Self::among_words(&replaced, context);
                reading.is_whole(context).then_some((reading, sign))
            })?;
        match reading {
            // `1-4.` is not a row, since a board has only one sign for empty.
            Self::Row(row) if !row.cells.contains(&b'.') => {
                let cells = empties::restored(&row.cells, sign).into();
                Some(Self::Row(ReplyRow { cells, may_be_a_divider, ..row }))
            }
            Self::Rows(rows) if !may_be_a_divider => Some(Self::Rows(rows)),
            Self::Boards(boards) if !may_be_a_divider => {
                Some(Self::Boards(boards.iter().map(|it| empties::restored(it, sign)).collect()))
            }
            _ => None,
        }
    }

    /// What a line is that may have markup and words.
    fn among_words(line: &[u8], context: Context) -> Self {
        let (line, notation) = (without_markup(line), context.notation);
        if has_a_stroke(&line) && is_frame(&line) {
            return Self::Frame;
        }
        if ["...", "⋮"].map(str::as_bytes).contains(&line.trim_ascii()) {
            return Self::Ellipsis;
        }
        let runs = cell_runs(&line, context);
        several_rows(&line, &runs, notation)
            .or_else(|| whole_boards(&line, &runs, notation))
            .or_else(|| several::named_rows(&line, &runs, notation))
            .or_else(|| one_row(&line, &runs, notation).map(Self::Row))
            .unwrap_or_else(|| without_cells(&line, &runs))
    }
}

/// A line of underscores alone may be a row of empty cells, so it is not taken for a frame.
fn has_a_stroke(line: &[u8]) -> bool {
    line.iter().any(|byte| !byte.is_ascii() || b"-=+".contains(byte))
}

/// The boards that are each one run of cells.
fn whole_boards<'a>(line: &[u8], runs: &[CellRun], notation: &Notation) -> Option<ReplyLine<'a>> {
    let boards: Vec<_> = runs.iter().filter(|run| is_nearly_a_board(line, run, notation)).collect();
    if starts_with_another_region(&line[..boards.last()?.span.start]) {
        return Some(ReplyLine::Prose);
    }
    Some(ReplyLine::Boards(boards.iter().map(|run| line[run.span.clone()].to_vec()).collect()))
}

/// Neither a rule of dots nor a list such as "(1,3), (2,4)" is a board.
fn is_nearly_a_board(line: &[u8], run: &CellRun, notation: &Notation) -> bool {
    let text = &line[run.span.clone()];
    let has_few_strays = 4 * run.strays <= run.cells;
    // One of the cells may be a full stop.
    is_most_of(run.cells - 1, notation.shape.cells())
        && has_few_strays
        && has_writing(text)
        && !are_coordinates(text, run.cells)
}

fn are_coordinates(text: &[u8], cells: usize) -> bool {
    2 * text.iter().filter(|&&byte| byte == b')').count() == cells
}

fn has_writing(text: &[u8]) -> bool {
    text.iter().any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
}

/// Several rows in one run, if that is the only run of any length and no words name another region.
fn several_rows<'a>(line: &[u8], runs: &[CellRun], notation: &Notation) -> Option<ReplyLine<'a>> {
    let mut long = runs.iter().filter(|run| run.has_over_half_a_row(notation));
    let (Some(run), None) = (long.next(), long.next()) else { return None };
    let rows = several::unnamed_rows(line, run, notation)?;
    let (before, after) = (&line[..run.span.start], &line[run.span.end..]);
    let is_of_other_regions = names_another_region(before) || names_another_region(after);
    (!is_of_other_regions && has_writing(&line[run.span.clone()])).then_some(rows)
}

/// The row on a line. It is the first run that is long enough, or the last if words come first.
fn one_row<'a>(line: &[u8], runs: &[CellRun], notation: &Notation) -> Option<ReplyRow<'a>> {
    let mut rows = runs.iter().filter(|run| run.has_over_half_a_row(notation));
    let Some(first) = rows.next() else { return short_row(line, runs.last()?) };
    let label = if first.follows_words { label(&line[..first.span.start]) } else { None };
    let follows_words = first.follows_words && label.is_none();
    let run = if follows_words { rows.next_back().unwrap_or(first) } else { first };
    let (before, after) = (&line[..run.span.start], &line[run.span.end..]);
    let is_in_a_sentence = follows_words && (run.precedes_words || names_another_region(before));
    if is_in_a_sentence || names_another_region(after) {
        return None;
    }
    let may_be_corrected = starts_with_an_arrow(after) && rows.next().is_some();
    let may_be_a_column = label.is_some_and(|it| it.name == Name::Other);
    // A row that is in doubt is kept in a form that cannot be read, so that its grid is broken.
    let cells = if may_be_corrected || may_be_a_column {
        [b"?", line].concat()
    } else {
        line[run.span.clone()].to_vec()
    };
    Some(ReplyRow { number: label.map(|it| it.ordinal), follows_words, ..ReplyRow::new(cells) })
}

fn starts_with_an_arrow(text: &[u8]) -> bool {
    ["->", "=>", "→"].iter().any(|arrow| text.trim_ascii_start().starts_with(arrow.as_bytes()))
}

/// A few cells at the end of a line that has no words, or only a label.
fn short_row<'a>(line: &[u8], run: &CellRun) -> Option<ReplyRow<'a>> {
    let number = if run.follows_words { last_row_number(&line[..run.span.start]) } else { None };
    if run.precedes_words || (run.follows_words && number.is_none()) {
        return None;
    }
    let cells = &line[run.span.clone()];
    let is_an_item_of_a_list =
        run.cells == 1 && (line.trim_ascii_end().ends_with(b",") || cells.contains(&b'"'));
    if !is_an_item_of_a_list && !cells.iter().any(u8::is_ascii_alphanumeric) {
        return None;
    }
    // Between bars, the other cells may just be blank.
    let (is_short, lone_cells) = (!cells.contains(&b'|'), usize::from(run.cells == 1));
    Some(ReplyRow { number, is_short, lone_cells, ..ReplyRow::new(cells.to_vec()) })
}

fn without_cells<'a>(line: &[u8], runs: &[CellRun]) -> ReplyLine<'a> {
    if is_heading_of_other_regions(line) {
        ReplyLine::HeadingOfOtherRegions
    } else if !runs.is_empty() || has_writing(line) {
        ReplyLine::Prose
    } else {
        ReplyLine::Frame
    }
}

/// This only saves time. A pasted line has no more letters than a label, unless it is code.
fn may_be_pasted(line: &[u8], notation: &Notation) -> bool {
    let letters = line.iter().filter(|&&byte| is_only_a_letter(byte, notation)).count();
    letters <= "Line".len() || line.contains(&b'[')
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replies::testing::*;

    fn line(text: &str) -> ReplyLine<'_> {
        ReplyLine::of(text.as_bytes(), context())
    }

    fn row(text: &str) -> ReplyRow<'_> {
        let ReplyLine::Row(row) = line(text) else { panic!("not a row: {text}") };
        row
    }

    #[test]
    fn a_row_loses_its_label_its_markup_and_its_remark() {
        let row = row("- **Row 2:** 3, 4, 1, 2 is right");
        assert_eq!((as_text(&row.cells).trim(), row.number), ("3, 4, 1, 2", Some(2)));
    }

    #[test]
    fn cells_inside_a_sentence_or_in_a_column_are_prose() {
        assert_eq!(line("It has 1, 2, 3, 4 once."), ReplyLine::Prose);
        assert_eq!(line("Column 1: 1 3 2 4"), ReplyLine::Prose);
    }

    #[test]
    fn a_board_may_stand_in_a_sentence_but_coordinates_are_not_one() {
        assert_eq!(line(&format!("So {FLAT}, I think")), ReplyLine::Boards(vec![FLAT.into()]));
        assert_eq!(line("At (1,1), (1,2), (2,1), (2,2), (3,1), (3,2) only"), ReplyLine::Prose);
    }

    #[test]
    fn a_sign_is_an_empty_cell_only_if_that_makes_a_whole_row() {
        assert_eq!(as_text(&row("x 2 x x").cells), "x 2 x x");
        assert!(row("* * * *").may_be_a_divider);
        assert!(row("3 4").is_short);
    }
}
