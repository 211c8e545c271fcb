//! The net under all the stages: whatever is left, and looks like cells, is an error.

use super::account::Fate;
use super::entry::{Entry, board_in, cause, is_rounded};
use super::error::Error;
use super::likeness::{
    fen_in, has_encoded_data, has_half_a_board, has_most_of_a_board, is_number, is_packed_row,
    longest_stretch, skeleton, unstated_numbers,
};
use super::page::{Doubt, Kind, Line, runs};
use super::request::Reading;
use super::titles;
use crate::board::notation::Notation;
use crate::parse::loose;
use crate::parse::tokens::{Tally, is_most_of, words};

/// What was read above a page.
#[derive(Clone, Copy, Default)]
pub struct Above {
    /// How many characters the last row of a grid had.
    pub row_len: usize,
    /// Whether the lines are a column of a sheet, where `Pupil 1` to `Pupil 9` is no grid.
    pub is_on_a_sheet: bool,
}

/// `last_listed` is the number of the last line above these that held a board.
pub fn take(lines: &mut [Line], last_listed: Option<usize>, above: &mut Above, reading: Reading) {
    let notation = reading.notation;
    for at in 0..lines.len() {
        let line = &lines[at];
        if line.fate == Some(Fate::Board) && line.kind.is_written_row() {
            above.row_len = line.text.chars().count();
        } else if is_left(line) && line.doubt == Doubt::None && reading.goes_on(&line.text) {
            // The pieces of a broken line stand within two lines of the rest of their list.
            let near = &lines[at.saturating_sub(2)..lines.len().min(at + 3)];
            let is_in_a_list = near.iter().any(Line::is_of_a_list)
                || last_listed.is_some_and(|it| it + 2 >= line.number);
            lines[at].doubt = doubt_of(line, is_in_a_list, above.row_len, notation);
        }
    }
    for run in runs(lines, |line| line.is_unread() && !above.is_on_a_sheet) {
        doubt_lines_that_look_alike(&mut lines[run], reading);
    }
    let mut at = 0;
    while at < lines.len() && reading.goes_on(&lines[at].text) {
        let len = if lines[at].is_unread() && lines[at].doubt != Doubt::None {
            report(&mut lines[at..], notation)
        } else {
            1
        };
        at += len;
    }
}

fn is_left(line: &Line) -> bool {
    line.is_unread() && !line.kind.is_idle() && !matches!(line.kind, Kind::Comment | Kind::Heading)
}

fn doubt_of(line: &Line, is_in_a_list: bool, row_len: usize, notation: &Notation) -> Doubt {
    let (text, tally) = (&line.text[..], Tally::of_line(line.bare(notation), notation));
    let is_only_cells =
        tally.strays == 0 && tally.signs != 1 && tally.marks > 0 && text.trim().len() > 1;
    let numbers = unstated_numbers(text, notation);
    let own = |error| Doubt::Own(Box::new(error));
    if line.kind.is_written_row() {
        // `407300082` is a number, unless the grids above write their rows so.
        if is_number(text, notation) && text.chars().count() != row_len && !text.contains(",,") {
            Doubt::None
        } else {
            Doubt::Cells
        }
    } else if has_most_of_a_board(text, notation)
        || (is_in_a_list && has_half_a_board(text, notation))
    {
        let part =
            fen_in(text, notation).unwrap_or_else(|| &text[longest_stretch(text, notation).span]);
        let part = if is_rounded(text, notation) { text } else { part };
        own(board_in(part, notation)
            .map_or_else(|error| cause(error, part, notation), |_| Error::UnreadCells))
    } else if let Some(word) =
        text.split([' ', ',', ';', '\t']).find(|word| is_rounded(word, notation))
    {
        own(Error::Rounded(word.into()))
    } else if tally.total() > notation.shape.cells()
        && 2 * tally.strays < tally.total()
        && let Err(size @ Error::OtherSize(_)) =
            board_in(text, notation).map_err(|error| cause(error, text, notation))
    {
        own(size)
    } else if is_only_cells && !is_number(text, notation) {
        Doubt::Cells
    } else if numbers >= notation.shape.cells() {
        own(Error::Numbers)
    } else if numbers == notation.shape.width()
        && !text.contains(|it: char| it.is_alphabetic() || it == '.')
    {
        Doubt::Cells
    } else if has_encoded_data(text) {
        own(Error::Encoded)
    } else {
        Doubt::None
    }
}

/// Doubts most of a grid's height of lines that differ only in their cells and digits.
fn doubt_lines_that_look_alike(lines: &mut [Line], reading: Reading) {
    let notation = reading.notation;
    let is_tall = |count: usize| count > 2 && is_most_of(count, notation.shape.rows());
    let mut left: Vec<_> =
        lines.iter_mut().filter(|line| is_left(line) || line.kind == Kind::Heading).collect();
    if !is_tall(left.len()) {
        return;
    }
    let skeletons = left
        .iter()
        .take_while(|line| reading.goes_on(&line.text))
        .map(|line| skeleton(&line.text, notation))
        .collect::<Vec<_>>();
    let mut rest = &mut left[..];
    for alike in skeletons.chunk_by(PartialEq::eq) {
        let lines = rest.split_off_mut(..alike.len()).unwrap_or_default();
        let has_marks = |line: &&mut Line| {
            let whole = Tally::of_line(line.text.as_bytes(), notation);
            let words = words(line.text.as_bytes(), notation)
                .flat_map(|word| line.text[word].split(['<', '>']));
            let mut tallies = words.map(|word| Tally::of_word(word.as_bytes(), notation));
            tallies.any(|it| it.strays == 0 && it.marks > 0)
                || (is_packed_row(&line.text, notation)
                    && 2 * (whole.marks + whole.empties) > whole.total())
        };
        let has_room = 9 * lines.iter().map(|line| line.text.chars().count()).sum::<usize>()
            >= 4 * notation.shape.cells();
        if is_tall(lines.len()) && has_room && lines.iter().any(has_marks) {
            lines
                .iter_mut()
                .filter(|line| line.doubt == Doubt::None)
                .for_each(|line| line.doubt = Doubt::Cells);
        }
    }
}

/// Makes one error of the first line, and of those that share its doubt. Says how many it spans.
fn report(lines: &mut [Line], notation: &Notation) -> usize {
    let (mut len, mut is_parted) = (1, false);
    for (at, line) in lines.iter().enumerate().skip(1).take_while(|(_, line)| line.is_unread()) {
        match (&lines[0].doubt, &line.doubt) {
            (Doubt::Own(first), Doubt::Own(next)) if **first == Error::Encoded && first == next => {
                len = at + 1
            }
            (Doubt::Own(_), _) | (_, Doubt::Own(_)) => break,
            (_, Doubt::Cells) if is_parted => break,
            (_, Doubt::Cells | Doubt::AsAbove) => (len, is_parted) = (at + 1, false),
            (_, Doubt::None) if is_left(line) => break,
            (_, Doubt::None) => is_parted |= line.kind == Kind::Blank,
        }
    }
    let lines = &mut lines[..len];
    let error = match &lines[0].doubt {
        Doubt::Own(error) => (**error).clone(),
        _ => why_unread(lines, notation),
    };
    lines
        .iter_mut()
        .filter(|line| !matches!(line.kind, Kind::Blank | Kind::Comment))
        .for_each(|line| line.fate = Some(Fate::Error));
    let Line { number, text, entries, .. } = &mut lines[0];
    let title =
        titles::cleaned(&text[..longest_stretch(text, notation).span.start]).filter(|_| len == 1);
    *entries = vec![Entry::new(*number, text, Err(error)).with_title(title)];
    len
}

/// What is wrong with these lines as a grid.
fn why_unread(lines: &[Line], notation: &Notation) -> Error {
    let (first_line, last_line) = (lines[0].number, lines[lines.len() - 1].number);
    let rows = lines.iter().filter(|line| matches!(line.kind, Kind::Row(_))).count();
    let is_cells = |line: &Line| {
        line.kind != Kind::Text || Tally::of_line(line.bare(notation), notation).strays == 0
    };
    if 2 * rows > 3 * notation.shape.rows() {
        return Error::WhichRows { rows, last_line };
    }
    let text = lines.iter().map(|line| &line.text[..]).collect::<Vec<_>>().join("\n");
    match loose::board(&text.as_bytes(), notation)
        .map_err(|fault| cause(fault.into(), &text, notation))
    {
        Err(size @ Error::OtherSize(_)) => size,
        Ok(_) if rows > 1 => Error::WhichRows { rows, last_line },
        _ if lines.len() == 1 => Error::UnreadCells,
        Err(error) if rows > 0 || lines.iter().all(is_cells) => error,
        _ => Error::UnreadGrid { first_line, last_line },
    }
}
