//! A line that is a board, or has boards among its words.

use super::account::Fate;
use super::entry::{Entry, board_in};
use super::error::Error;
use super::likeness::{Stretch, has_half_a_board, has_most_of_a_board, longest_stretch};
use super::page::{Kind, Line};
use super::solution::solves;
use super::titles;
use crate::board::notation::Notation;
use crate::board::text::offset_in;
use crate::parse::characters::DELIMITERS;
use crate::parse::fen;
use crate::parse::line::{is_frame, without_comment};
use crate::parse::tokens::{cell, is_most_of, words};

/// A board, and its part of the line.
struct Found<'a> {
    text: &'a str,
    cells: Vec<u8>,
}

/// The entries that a line would give. [`take`] has the last word.
pub fn entries(number: usize, line: &str, notation: &Notation) -> Vec<Entry> {
    let is_long_enough =
        line.len() >= notation.shape.cells() || (notation.quirks.has_fen && line.contains('/'));
    if !is_long_enough || is_row_of_a_sheet(line, notation) {
        return Vec::new();
    }
    let entry = |part: &str, board| {
        Entry::new(number, if line.len() > Entry::LONGEST_TEXT { part } else { line }, board)
    };
    let found = boards(line, notation);
    if found.is_empty() {
        return Vec::new();
    }
    let start = |board: &Found| offset_in(line, board.text);
    let ends = [0].into_iter().chain(found.iter().map(|board| start(board) + board.text.len()));
    let rest: Vec<_> = ends
        .zip(found.iter().map(start).chain([line.len()]))
        .map(|(end, next)| &line[end..next])
        .collect();
    if rest.iter().any(|text| has_a_damaged_board(text, notation)) {
        return vec![entry(found[0].text, Err(Error::UnreadCells))];
    }
    // A board's own solution beside it is no entry.
    let solution_of = |at: usize| {
        let beside = [at + 1, at.wrapping_sub(1)].into_iter().filter(|&other| other < found.len());
        beside.into_iter().find(|&other| solves(&found[other].cells, &found[at].cells, notation))
    };
    let is_solution = |at: usize| {
        [at + 1, at.wrapping_sub(1)]
            .into_iter()
            .any(|it| it < found.len() && solution_of(it) == Some(at))
    };
    let puzzles: Vec<_> = (0..found.len()).filter(|&at| !is_solution(at)).collect();
    let are_merged_lines =
        notation.quirks.has_fen || rest.iter().all(|text| text.trim().is_empty());
    if puzzles.len() > 1 && are_merged_lines {
        return vec![entry(found[0].text, Err(Error::SecondBoard))];
    }
    let title = |at: usize| match notation.quirks.has_fen && found[at].text.contains('/') {
        // The fields after a FEN are its own.
        true => titles::of_epd(line).or_else(|| titles::cleaned(rest[at])),
        false if puzzles.len() == 1 => {
            titles::among(rest[..1].iter().copied(), rest[1..].iter().copied())
                .and_then(titles::cleaned)
        }
        false => titles::cleaned(rest[at]),
    };
    let entry = |at: usize| {
        let solution = solution_of(at).map(|other| Ok(found[other].cells.clone()));
        entry(found[at].text, Ok(found[at].cells.clone()))
            .with_title(title(at))
            .with_solution(solution, None)
    };
    puzzles.iter().copied().map(entry).collect()
}

/// The boards that are each one word; or else the one that fills the line, or all of it after a
/// label such as `Dawn:`.
fn boards<'a>(line: &'a str, notation: &Notation) -> Vec<Found<'a>> {
    let read = |text: &'a str| Some(Found { cells: board_in(text, notation).ok()?, text });
    // `Name: _________` has no board.
    let is_no_frame = |board: &Found| !is_frame(board.text.as_bytes());
    let mut found = Vec::new();
    if notation.quirks.has_fen {
        let fens = fen::words_with_ranks(line.as_bytes(), 8);
        found.extend(fens.filter_map(|word| read(str::from_utf8(word).ok()?)));
    }
    if found.is_empty() {
        let long_words =
            words(line.as_bytes(), notation).filter(|word| word.len() >= notation.shape.cells());
        found.extend(long_words.filter_map(|word| read(&line[word])).filter(is_no_frame));
    }
    if found.is_empty() && notation.spaces_are_cells() {
        let quoted =
            line.split('"').skip(1).step_by(2).filter(|it| it.len() == notation.shape.cells());
        found.extend(quoted.filter_map(read).filter(is_no_frame));
    }
    // In `XO.    .X.    ..O`, three grids may as well stand side by side.
    let has_wide_gaps = line.split_whitespace().all(|word| word.len() == notation.shape.width())
        && line.trim().contains("  ")
        && line.len() > notation.shape.cells();
    if found.is_empty() && !(has_wide_gaps && notation.spaces_are_cells()) {
        let code = &line[..without_comment(line.as_bytes(), notation).len()];
        let after_label = code.rfind([':', '=']).map(|at| &code[at + 1..]);
        found.extend(after_label.and_then(read).filter(is_no_frame).or_else(|| read(code)));
    }
    found
}

/// Beside a board, a shorter id is no other one, and nor is a list of numbers such as
/// `314 618 729`.
fn has_a_damaged_board(text: &str, notation: &Notation) -> bool {
    let Stretch { span, cells, marks } = longest_stretch(text, notation);
    let is_list = 10 * marks > 9 * cells && text[span.clone()].contains(' ');
    let is_id = is_most_of(cells, notation.shape.cells()) && 8 * cells < 7 * notation.shape.cells();
    let is_a_piece = text[span.clone()].contains('.') && has_half_a_board(&text[span], notation);
    is_a_piece || (has_most_of_a_board(text, notation) && !is_list && !is_id)
}

/// Whether a line has blank fields among cells, as `Dawn,,5,,3` has. Lists in code are not meant.
fn is_row_of_a_sheet(line: &str, notation: &Notation) -> bool {
    DELIMITERS.into_iter().map(char::from).filter(|&delimiter| line.contains(delimiter)).any(
        |delimiter| {
            // One delimiter at the end is only a habit, and tabs at the start are an indent.
            let line = line.trim_start_matches('\t').trim_end_matches(' ');
            let fields =
                line.strip_suffix(delimiter).unwrap_or(line).split(delimiter).map(str::trim);
            let (blanks, filled): (Vec<_>, Vec<_>) = fields.partition(|field| field.is_empty());
            !blanks.is_empty()
                && !line.contains('[')
                && (filled.is_empty()
                    || filled.iter().any(|field| cell(field.as_bytes(), notation).is_some()))
        },
    )
}

/// Takes the lines that hold boards. `above` is the line before these, if it held one.
///
/// `X   O   X` may be a row too, and `---------` a frame. Such a line is a board only in a list,
/// and one without marks only if its neighbour writes its empty cells so.
pub fn take(lines: &mut [Line], above: Option<&str>) {
    let is_listed = |line: &Line, neighbour: &str| {
        let sign = line.text.chars().next().filter(|_| line.kind.is_idle());
        sign.is_none_or(|sign| {
            neighbour.contains(sign) && neighbour.chars().count() == line.text.chars().count()
        })
    };
    let places = 0..lines.len();
    let downwards = places.clone().map(|at| (at, at.wrapping_sub(1)));
    for (at, beside) in downwards.chain(places.rev().map(|at| (at, at + 1))) {
        let neighbour = match lines.get(beside) {
            Some(line) => (line.fate == Some(Fate::Board)).then_some(&line.text[..]),
            None => above.filter(|_| beside == usize::MAX),
        };
        let line = &lines[at];
        let is_a_board = line.is_of_a_list()
            || (!line.entries.is_empty()
                && line.kind != Kind::Comment
                && neighbour.is_some_and(|it| is_listed(line, it)));
        if line.is_unread() && is_a_board {
            lines[at].fate =
                Some(if line.entries[0].board.is_ok() { Fate::Board } else { Fate::Error });
        }
    }
    let is_no_board = |line: &&mut Line| line.is_unread() && line.kind != Kind::Comment;
    lines.iter_mut().filter(is_no_board).for_each(|line| line.entries.clear());
}
