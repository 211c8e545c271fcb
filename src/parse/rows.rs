//! The rows of a grid, cut into tokens.
//!
//! One way of cutting must fit every row. Otherwise a row that lost a cell could pass under
//! another.

use super::aligned;
use super::characters::{DELIMITERS, is_space};
use super::cut::{Separator, fields};
use super::tally::Tally;
use super::tokens::{Style, Tokens, is_cell};
use super::visible::visible;
use crate::board::notation::Notation;

/// Why rows cannot be cut in some way.
pub enum Misfit {
    /// The first row that has the wrong number of cells, that number, and how many rows are right.
    Row {
        at: usize,
        found: usize,
        right: usize,
    },
    WhichColumns,
}

/// The tokens of all the rows, cut in the first way that fits each. `is_labelled` says that labels
/// were taken off.
pub fn cut<'a>(
    rows: &[&'a [u8]],
    is_labelled: bool,
    notation: &Notation,
) -> Result<Tokens<'a>, Misfit> {
    let width = notation.shape.width();
    let seen: Vec<_> = rows.iter().map(|row| visible(row, width, notation)).collect();
    let misfit = match joined(&seen, width) {
        Ok(cut) if bars_line_up(rows, &seen, notation) && blanks_line_up(rows, notation) => {
            return Ok(cut);
        }
        Ok(_) => None,
        Err(misfit) => Some(misfit),
    };
    if let Some(cut) = with_spaces_for_empty(rows, notation) {
        return Ok(cut);
    }
    let separated = rows.iter().find_map(|row| Separator::of(row)).map(|separator| {
        let mut fields: Vec<_> = rows.iter().map(|row| fields(row, separator)).collect();
        drop_spare_columns(&mut fields, is_labelled, width)?;
        joined(&fields, width)
    });
    // The fault is told in the way that fits the most rows.
    match (misfit, separated) {
        (Some(Misfit::Row { at, found, right }), Some(Err(Misfit::Row { right: other, .. })))
            if right >= other =>
        {
            Err(Misfit::Row { at, found, right })
        }
        (_, Some(separated)) => separated,
        (misfit, None) => Err(misfit.unwrap_or(Misfit::WhichColumns)),
    }
}

fn joined<'a>(rows: &[Tokens<'a>], width: usize) -> Result<Tokens<'a>, Misfit> {
    if let Some(at) = rows.iter().position(|row| row.words.len() != width) {
        let right = rows.iter().filter(|row| row.words.len() == width).count();
        return Err(Misfit::Row { at, found: rows[at].words.len(), right });
    }
    let has_long_words =
        |row: &Tokens| row.style.stands_apart() && row.words.iter().any(|word| word.len() > 1);
    let style = match rows.iter().find(|row| !row.style.stands_apart()) {
        Some(packed) if !rows.iter().any(has_long_words) => packed.style,
        Some(_) => Style::Spaced,
        None => rows[0].style,
    };
    let mut words = Vec::with_capacity(rows.len() * width);
    rows.iter().for_each(|row| words.extend(&row.words));
    Ok(Tokens::new(words, style))
}

/// Where a blank between bars may be a cell, another mark in its row must not make up for it.
fn bars_line_up(rows: &[&[u8]], seen: &[Tokens], notation: &Notation) -> bool {
    if seen.iter().all(|row| row.bars == 0) {
        return true;
    }
    let fields: Vec<_> = rows.iter().map(|row| fields(row, Separator::Bar).words).collect();
    if fields.iter().all(|row| row.len() == fields[0].len()) {
        return !notation.spaces_are_cells() || seen.iter().all(|row| row.bars == seen[0].bars);
    }
    // With a bar more or less, it is unclear which blanks are cells.
    let has_blank_cell = |row: &Vec<&[u8]>| {
        row.len() >= notation.shape.width().max(2) && row[1..row.len() - 1].contains(&&b""[..])
    };
    !fields.iter().any(has_blank_cell)
}

/// Blank fields are padding only if they are the same columns in every row. Tabs often just indent.
fn blanks_line_up(rows: &[&[u8]], notation: &Notation) -> bool {
    let Some(separator @ Separator::Delimiter(delimiter)) = Separator::of(rows[0]) else {
        return true;
    };
    let has_inner_blank = |row: &&[u8]| {
        let words = fields(row, separator).words;
        words.windows(2).any(|pair| pair[0].is_empty() && !pair[1].is_empty())
    };
    let filled = |row: &[u8]| -> Vec<usize> {
        let fields = fields(row, separator).words.into_iter().enumerate();
        fields.filter(|(_, field)| !field.is_empty()).map(|(at, _)| at).collect()
    };
    let is_padding =
        delimiter == b'\t' && fields(rows[0], separator).words.len() < notation.shape.cells();
    is_padding
        || !rows.iter().any(has_inner_blank)
        || rows.iter().all(|row| filled(row) == filled(rows[0]))
}

/// Cuts rows by the columns that their bars or their length show.
fn with_spaces_for_empty<'a>(rows: &[&'a [u8]], notation: &Notation) -> Option<Tokens<'a>> {
    let has_fields = |row: &&[u8]| row.trim_ascii_start().iter().any(|it| DELIMITERS.contains(it));
    if rows.iter().any(has_fields) || notation.refuses_spaces() {
        return None;
    }
    spaces_as_cells(aligned::rows(rows, notation.shape.width())?, notation)
}

/// Cuts rows by the columns that a heading shows.
pub fn under_heading<'a>(
    rows: &[&'a [u8]],
    heading: Option<&[u8]>,
    notation: &Notation,
) -> Option<Tokens<'a>> {
    let width = notation.shape.width();
    let under = rows.iter().map(|row| aligned::under(heading?, row, width));
    let under = spaces_as_cells(under.collect::<Option<_>>()?, notation)?;
    // `  a b c d` over rows such as `3 4 1 2` is merely out of line, and shows no empty column.
    let is_blank_column = |at| under.words.chunks(width).all(|row| row[at] == b"");
    let is_mark = |word: &&[u8]| !word.is_empty() && is_cell(word, notation);
    let is_out_of_line = (is_blank_column(0) || is_blank_column(width - 1))
        && cut(rows, false, notation).is_ok_and(|whole| whole.words.iter().all(is_mark));
    // Beside dots, or alone, a space is where a mark was lost.
    let tally = Tally::of(under.words.iter().copied(), false, notation);
    (tally.empties == 0 && tally.blanks > 1 && !is_out_of_line).then_some(under)
}

/// Where a space is padding, it is a cell only if it repeats and there is no other mark for empty.
fn spaces_as_cells<'a>(rows: Vec<Vec<&'a [u8]>>, notation: &Notation) -> Option<Tokens<'a>> {
    let cells = rows.iter().flatten().map(|&cell| if is_space(cell) { b"" } else { cell });
    let tally = Tally::of(cells.clone(), false, notation);
    (notation.spaces_are_cells() || rows.len() == 1 || (tally.blanks > 1 && tally.empties == 0))
        .then(|| Tokens::new(cells.collect(), Style::Packed))
}

/// Drops a frame's border, or the blank columns of a sheet beside a grid.
fn drop_spare_columns(rows: &mut [Tokens], is_labelled: bool, width: usize) -> Result<(), Misfit> {
    let count = rows[0].words.len();
    if rows[0].style == Style::Barred {
        drop_borders(rows, is_labelled, width);
        return Ok(());
    } else if count <= width || rows.iter().any(|row| row.words.len() != count) {
        return Ok(());
    }
    let is_blank = |&at: &usize| rows.iter().all(|row| row.words[at].is_empty());
    let left = (0..count).take_while(is_blank).count();
    let right = (0..count).rev().take_while(is_blank).count();
    let spare = count - width;
    let start = match (left, right) {
        _ if left + right < spare => return Ok(()),
        _ if left + right == spare => left,
        (0, _) => 0,
        _ if is_labelled && right >= spare => 0,
        (_, 0) => spare,
        _ => return Err(Misfit::WhichColumns),
    };
    for row in rows {
        row.words.truncate(start + width);
        row.words.drain(..start);
    }
    Ok(())
}

fn drop_borders(rows: &mut [Tokens], is_labelled: bool, width: usize) {
    // Rows with borders are longer than a grid is wide, unless a bar was lost.
    let is_bordered = |row: &Tokens| {
        row.words.len() > width + usize::from(is_labelled)
            && matches!(row.words[..], [b"", .., b""])
    };
    let has_border = 2 * rows.iter().filter(|row| is_bordered(row)).count() > rows.len();
    for row in rows {
        match row.words[..] {
            [b"", ref inner @ .., b""] if has_border => row.words = inner.to_vec(),
            // Without its border, a row has lost a bar or a cell.
            _ if has_border => row.words.retain(|word| !word.is_empty()),
            // The first bar is the one after the label.
            [b"", ref rest @ ..] if is_labelled => row.words = rest.to_vec(),
            _ => {}
        }
    }
}
