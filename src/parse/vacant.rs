//! Which lines without a mark are empty rows, and which only make room or draw a rule.
//!
//! Such a line is a row if it is written as the other rows would write an empty one:
//!
//! | the other rows | an empty row | no row |
//! |---|---|---|
//! | `X,,O` | `,,` | `- - -` |
//! | `X - O` | `- - -` | `,,` |
//! | `X.O` | | `---` |

use super::cut::{Separator, cut};
use super::line::Vacancy;
use super::tally::Tally;
use super::tokens::Style;
use crate::board::notation::Notation;

/// A line that is a row, or may be one.
#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    /// Already [bare](super::line::bare).
    pub text: &'a [u8],
    /// `None` if it has something in it.
    pub vacancy: Option<Vacancy>,
    pub is_below_rule: bool,
}

/// Whether each line may be a row, in a grid or several with this `height`.
pub fn may_be_rows(lines: &[Candidate], height: usize, notation: &Notation) -> Vec<bool> {
    let written = lines.iter().filter(|line| line.vacancy.is_none()).map(|line| line.text);
    let (model, width) = (written.clone().next(), notation.shape.width());
    let (mut has_blanks, mut has_dashes, mut has_others) = (false, false, false);
    for row in written.map(|row| cut(row, width, notation)) {
        let tally = Tally::of_tokens(&row, notation);
        let count = |sign: &[u8]| row.words.iter().filter(|word| **word == sign).count();
        // In `_X_|___|_O_`, the underscores are the line below the cells.
        let underlines = if row.style == Style::Barred { count(b"_") } else { 0 };
        has_blanks |= tally.blanks > 0 || (tally.total() < width && row.style != Style::Delimited);
        has_dashes |= count(b"-") > 0;
        has_others |= tally.empties > count(b"-") + underlines;
    }
    let indent = |text: &[u8]| text.len() - text.trim_ascii_start().len();
    let is_parted_alike = |line: &Candidate| match (line.vacancy, model) {
        (Some(Vacancy::Spaces), _) => {
            line.text.len() == model.map_or(width, <[u8]>::len)
                && model.is_none_or(|model| Separator::of(model).is_none())
        }
        (vacancy, model) => model.is_none_or(|model| {
            Separator::of(model) == Separator::of(line.text)
                && (vacancy != Some(Vacancy::Dashes) || indent(model) == indent(line.text))
        }),
    };
    // If they make up just one grid, they may mix the game's own marks for empty.
    let may_mix = notation.spaces_are_cells()
        && lines.iter().filter(|line| line.vacancy.is_none() || is_parted_alike(line)).count()
            == height;
    let is_written_alike = |vacancy| match vacancy {
        Vacancy::Dashes => {
            !has_blanks
                && !has_others
                && (has_dashes || notation.spaces_are_cells() || lines.len() == height)
        }
        _ => !has_dashes && !has_others,
    };
    let mut rows = 0usize;
    let may_be_row = |(at, line): (usize, &Candidate)| {
        let may_be_row = line.vacancy.is_none_or(|vacancy| {
            is_parted_alike(line)
                && (may_mix || is_written_alike(vacancy))
                && !(rows.is_multiple_of(height) && is_markdown_header(&lines[at..], height))
        });
        rows += usize::from(may_be_row);
        may_be_row
    };
    lines.iter().enumerate().map(may_be_row).collect()
}

/// Whether the vacant ones among lines that may be rows only make room, since the others are whole
/// grids: they stand outside those or between even bands, or make every cell tall.
pub fn only_make_room(lines: &[Candidate], height: usize) -> bool {
    let bands = lines.split(|line| line.vacancy.is_some()).map(<[_]>::len).filter(|&rows| rows > 0);
    let (written, first) = (bands.clone().sum::<usize>(), bands.clone().next());
    let has_bars = lines.iter().any(|line| line.vacancy == Some(Vacancy::Bars));
    written > 0
        && written.is_multiple_of(height)
        && (!has_bars || lines.len() >= 2 * written)
        && bands.clone().all(|rows| Some(rows) == first || rows.is_multiple_of(height))
}

/// Whether lines start with the blank header of a Markdown table, whose one rule has a grid below
/// it.
fn is_markdown_header(lines: &[Candidate], height: usize) -> bool {
    let [header, first, ..] = lines else { return false };
    let start = if first.vacancy == Some(Vacancy::Dashes) { 2 } else { 1 };
    header.vacancy == Some(Vacancy::Bars)
        && (start == 2 || first.is_below_rule)
        && lines.get(start..start + height).is_some_and(|grid| {
            grid[1..].iter().all(|row| !row.is_below_rule && row.vacancy != Some(Vacancy::Dashes))
        })
}
