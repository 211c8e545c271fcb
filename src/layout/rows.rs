//! A line that may be a row of a grid, and a grid's rows read as a board.

use super::lines::Line;
use super::words::{Style, Words, are_few, is_bar, is_cell, is_near};
use super::written::Written;
use super::{Board, muddle};
use crate::notation::{EMPTY, Game, Notation};
use crate::spelling::grid::is_frame;

/// What a line is, to a file of grids.
#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Blank,
    Frame,
    /// Blanks, commas or dashes of a row's width: an empty row, or else a blank line or a frame.
    Vacant(Vacancy),
    Row {
        is_exact: bool,
    },
    /// Cells, but too few or too many for a row: this many.
    Odd(usize),
    Title,
}

/// How an empty cell is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Vacancy {
    Space,
    Field,
    Dash,
    Other,
}

/// The part of a line that holds cells: without a comment, or the number of a rank.
fn cell_text<'a>(line: &'a str, notation: &Notation) -> &'a str {
    let text = line.split_once(" #").map_or(line, |(text, _)| text);
    match notation.game {
        Game::Rook => text.trim_matches(|c| matches!(c, '1'..='8' | ' ')),
        _ => text,
    }
}

fn words<'a>(line: &'a str, notation: &Notation) -> Words<'a> {
    Words::of(cell_text(line, notation), notation.shape.width(), notation)
}

pub fn classify(line: &str, notation: &Notation) -> Class {
    let row = words(line, notation);
    if let Some(class) = decoration(line, &row, notation) {
        return class;
    }
    let (width, is_tic_tac_toe) = (notation.shape.width(), notation.game == Game::TicTacToe);
    let (count, filled, strays) = (row.words.len(), row.filled(), row.strays(notation));
    let is_numbering = is_tic_tac_toe && strays > 0 && line.contains(|c: char| c.is_ascii_digit());
    let is_cells = are_few(strays, count)
        && (strays < filled || row.style == Style::Barred)
        && !is_numbering
        && !is_size(line)
        && (strays == 0 || !has_word(&row, |letter| !is_cell(letter, notation)));
    // Spaces are cells in tic-tac-toe, and are used so in sudoku. A sheet may have spare columns.
    let is_padded = strays == 0 && line.len() == width && (is_tic_tac_toe || line.contains("  "));
    let has_spare = row.style == Style::Delimited && count > width && filled <= width;
    let lost_spaces =
        is_tic_tac_toe && strays == 0 && count < width && line.contains(char::is_alphabetic);
    if is_cells && (is_near(count, width) || is_padded || has_spare || lost_spaces) {
        let fits = (count == width && !(is_tic_tac_toe && row.style == Style::Ragged))
            || is_padded
            || has_spare;
        Class::Row { is_exact: strays == 0 && fits }
    } else if filled >= 4 && (is_cells || is_of_a_wider_sudoku(&row, notation)) {
        Class::Odd(count)
    } else {
        Class::Title
    }
}

/// The class of a line without any mark.
fn decoration(line: &str, row: &Words, notation: &Notation) -> Option<Class> {
    let (count, width) = (row.words.len(), notation.shape.width());
    let is_spaces = notation.game == Game::TicTacToe && line.trim_matches('|').len() == width;
    Some(if row.are_all("") {
        match row.style {
            Style::Delimited if count >= width => Class::Vacant(Vacancy::Field),
            style if style == Style::Barred || is_spaces => Class::Vacant(Vacancy::Space),
            _ if line.contains('|') => Class::Frame,
            _ => Class::Blank,
        }
    } else if count == width && row.are_all("-") {
        Class::Vacant(Vacancy::Dash)
    } else if (count != width || line.contains(['+', '='])) && is_frame(line.as_bytes())
        || (count != width && ["_", "*", "~"].into_iter().any(|stroke| row.are_all(stroke)))
    {
        Class::Frame
    } else {
        return None;
    })
}

/// Whether two foreign letters stand side by side.
fn has_word(row: &Words, is_foreign: impl Fn(&str) -> bool) -> bool {
    let is_letter = |word: &&str| word.starts_with(char::is_alphabetic) && is_foreign(word);
    match row.style {
        Style::Packed | Style::Ragged => {
            row.words.windows(2).any(|pair| pair.iter().all(is_letter))
        }
        _ => row.words.iter().any(|word| word.chars().nth(1).is_some() && is_letter(word)),
    }
}

fn is_of_a_wider_sudoku(row: &Words, notation: &Notation) -> bool {
    let is_digits = |word: &&&str| word.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    notation.game == Game::Sudoku
        && 3 * row.words.iter().filter(is_digits).count() >= row.words.len()
        && row.words.iter().all(|word| word.len() <= 2 && !word.contains(['-', ':', '/']))
        && !has_word(row, |letter| !("A".."Q").contains(&letter))
}

/// `4x4`.
fn is_size(line: &str) -> bool {
    let is_side = |side: &str| side.trim().parse::<u8>().is_ok_and(|side| side > 1);
    line.len() < 8
        && line.split_once(['x', 'X']).is_some_and(|(a, b)| a.trim() == b.trim() && is_side(a))
}

/// Whether a line that is not quite a row could be a number or a date above a grid.
pub fn is_label(line: &str) -> bool {
    let text = line.trim_matches([' ', ',', ';', '\t', '"']);
    text.starts_with(|c: char| c.is_ascii_digit())
        && text.bytes().all(|byte| byte.is_ascii_digit() || b"-/.:)".contains(&byte))
        && text.matches('.').count() <= 2
}

/// The ways in which a row writes its empty cells.
pub fn vacancies(line: &str, notation: &Notation) -> Vec<Vacancy> {
    let row = words(line, notation);
    let is_mark = |word: &str| match *word.as_bytes() {
        [byte] if notation.character(byte) > Some(EMPTY) => true,
        _ => word.parse::<f64>().is_ok_and(|number| notation.number(number as i64) > Some(EMPTY)),
    };
    let vacancy = |&word: &&str| match word {
        "" if row.style == Style::Barred => Some(Vacancy::Space),
        "" => Some(Vacancy::Field),
        "-" => Some(Vacancy::Dash),
        _ => (is_cell(word, notation) && !is_mark(word)).then_some(Vacancy::Other),
    };
    let mut words = &row.words[..];
    while let [rest @ .., ""] = words
        && rest.len() >= notation.shape.width()
    {
        words = rest;
    }
    words.iter().filter_map(vacancy).collect()
}

/// Reads exactly a board's rows.
pub fn read(lines: &[&Line], notation: &Notation) -> Board {
    let [_, height, width] = notation.shape.extents();
    let mut rows: Vec<_> = lines.iter().map(|line| words(&line.text, notation)).collect();
    // Blanks between bars are cells, so a row with other bars must not pass by ignoring its own.
    let bars = |line: &Line| line.text.matches(is_bar).count();
    if let Some(model) =
        rows.iter().position(|row| row.style == Style::Barred && row.filled() < width)
        && let Some(row) = lines.iter().position(|line| bars(line) != bars(lines[model]))
    {
        return Err(muddle(format!(
            "has bars that do not line up, in rows {} and {}",
            model + 1,
            row + 1
        )));
    }
    let is_drawn = |row: &Words| {
        row.style != Style::Delimited && !row.words.iter().any(|w| w.contains(['0', '1', '2']))
    };
    if notation.game == Game::TicTacToe && rows.iter().all(is_drawn) {
        // Spaces may be cells here, and only the grid as a whole shows which.
        let rows: Vec<_> = lines
            .iter()
            .map(|line| cell_text(&line.text, notation).trim_end_matches(',').trim_matches('"'))
            .collect();
        return Written::Text((rows.join("\n") + "\n").into()).read(notation);
    }
    let ranks = lines.iter().filter_map(|line| line.text.chars().find(char::is_ascii_digit));
    if notation.game == Game::Rook && !ranks.is_sorted_by(|above, below| above > below) {
        return Err(muddle("has its ranks out of order; expected rank 8 at the top"));
    }
    drop_spare_columns(&mut rows, width);
    let mut parts: Vec<_> = rows.iter().map(|row| row.written(notation)).collect();
    if notation.shape.axes().len() == 3 {
        parts = parts.chunks(height).map(|layer| Written::List(layer.to_vec())).collect();
    }
    Written::List(parts).read(notation)
}

/// Drops the blank columns of a sheet beside a grid, if it is clear which those are.
fn drop_spare_columns(rows: &mut [Words], width: usize) {
    let count = rows[0].words.len();
    if count <= width || rows.iter().any(|row| row.words.len() != count) {
        return;
    }
    let is_blank = |&at: &usize| rows.iter().all(|row| row.words[at].is_empty());
    let (left, right) =
        ((0..count).take_while(is_blank).count(), (0..count).rev().take_while(is_blank).count());
    let spare = count - width;
    let start = match (left, right) {
        _ if left + right == spare => left,
        (0, _) if right > spare => 0,
        (_, 0) if left > spare => spare,
        _ => return,
    };
    rows.iter_mut().for_each(|row| row.words = row.words[start..][..width].to_vec());
}
