//! A board in a file, or something that was meant to be one.

use std::collections::VecDeque;
use std::sync::Arc;

use super::account::Account;
use super::error::Error;
use super::request::Reading;
use super::solution::{FieldName, Solution};
use crate::board::fault::{Fault, Problem};
use crate::board::notation::{Coding, EMPTY, Notation, PackedCells};
use crate::board::quirks::SizeOption;
use crate::board::shape::Shape;
use crate::games::sudoku::Sudoku;
use crate::parse::line::{is_frame, without_comment};
use crate::parse::loose;
use crate::parse::tokens::Tally;

pub type Board = Result<Vec<u8>, Error>;

#[derive(Clone, Debug)]
pub struct Entry {
    /// The line of the board's first row, from 1. In a workbook, the row of its sheet.
    pub line: usize,
    /// That line. Of a long one, only the board's part.
    pub text: String,
    pub board: Board,
    /// The board in the column of givens, if one was asked for.
    pub givens: Option<Box<Board>>,
    /// The text in the column of regions.
    pub regions: Option<String>,
    /// What a person would call the board.
    pub title: Option<String>,
    /// In a workbook, the name of its sheet.
    pub sheet: Option<Arc<str>>,
    pub solution: Option<Box<Solution>>,
}

impl Entry {
    /// A longer line may have thousands of boards, and is not copied for each.
    pub(super) const LONGEST_TEXT: usize = 4096;

    pub(super) fn new(line: usize, text: &str, board: Board) -> Self {
        Self {
            line,
            text: text.into(),
            board,
            givens: None,
            regions: None,
            title: None,
            sheet: None,
            solution: None,
        }
    }

    /// The cells of the board. There are none if it is malformed.
    pub fn cells(&self) -> &[u8] {
        self.board.as_deref().unwrap_or_default()
    }

    /// The cells of the givens. There are none if the givens are absent or malformed.
    pub fn cells_of_givens(&self) -> &[u8] {
        match self.givens.as_deref() {
            Some(Ok(cells)) => cells,
            Some(Err(_)) | None => &[],
        }
    }

    pub(super) fn with_title(self, title: Option<String>) -> Self {
        Self { title, ..self }
    }

    /// The same entry, with a solution that stands on its own line or in its own record.
    pub(super) fn with_solution(self, board: Option<Board>, field: Option<Arc<FieldName>>) -> Self {
        let solution = board.map(|board| Solution { board, line: self.line, sheet: None, field });
        Self { solution: solution.map(Box::new), ..self }
    }

    /// Records which sheet of a workbook the entry is on.
    pub(super) fn set_sheet(&mut self, name: &Arc<str>) {
        self.sheet = Some(name.clone());
        if let Some(solution) = &mut self.solution {
            solution.sheet = Some(name.clone());
        }
    }
}

/// What has been found so far.
#[derive(Default)]
pub struct Output {
    pub entries: VecDeque<Entry>,
    pub account: Account,
}

impl Output {
    /// Adds an entry, unless it is the map of regions.
    pub fn add(&mut self, mut entry: Entry, reading: Reading) {
        if !reading.request.wants_solutions
            && let Some(solution) = entry.solution.take()
        {
            if reading.request.wants_every_column {
                self.entries.push_back(Entry { board: solution.board, ..entry.clone() });
            } else {
                self.account.pass_over_column("solution");
            }
        }
        if let Some(digits) = rounded_answer(&entry, reading) {
            entry.board = Err(Error::Rounded(digits));
        }
        let is_the_map = match &entry.board {
            Ok(cells) => reading.request.is_map(cells),
            Err(_) => reading.request.rules.map.as_deref() == Some(entry.text.trim().as_bytes()),
        };
        if !is_the_map {
            self.entries.push_back(entry);
        }
    }
}

/// The digits of an answer such as `1234341221434320`, if only those after the 15th are all 0.
fn rounded_answer(entry: &Entry, reading: Reading) -> Option<String> {
    const KEPT_BY_A_SPREADSHEET: usize = 15;
    let cells = entry.board.as_deref().ok().filter(|_| reading.request.expects_answers)?;
    let (kept, lost) = cells.split_at_checked(KEPT_BY_A_SPREADSHEET)?;
    let fits = !kept.contains(&EMPTY) && !lost.is_empty() && lost.iter().all(|&cell| cell == EMPTY);
    fits.then(|| reading.notation.write(cells).replace('.', "0"))
        .filter(|it| entry.text.contains(it))
}

/// The board that a field, a word or a line is.
pub fn board_in(text: &str, notation: &Notation) -> Board {
    let (bytes, mut cells) = (text.as_bytes(), Vec::new());
    if bytes.len() == notation.shape.cells()
        && notation.decode(PackedCells { bytes, coding: Coding::Text }, &mut cells)
    {
        // In `XO..X... `, the space is more likely padding after a lost cell.
        let spaces = bytes.iter().filter(|&&byte| byte == b' ').count();
        let is_sound = spaces == 0
            || notation.character(b' ') != Some(EMPTY)
            || spaces == cells.iter().filter(|&&cell| cell == EMPTY).count();
        return if is_sound { Ok(cells) } else { Err(Error::SpacesAmongSigns) };
    } else if text.contains('|') && !text.contains('\n') && is_frame(bytes) {
        return Err(Error::Blank);
    } else if is_rounded(text, notation) {
        return Err(Error::Rounded(text.trim().into()));
    }
    let code = without_comment(bytes, notation).len();
    if code < bytes.len() && !text.contains('\n') {
        return board_in(text[..code].trim_end(), notation);
    }
    let read = |text: &str| match text.contains('\n') {
        true => loose::board(&text.as_bytes(), notation),
        false => loose::line(text.as_bytes(), notation),
    };
    // HoDoKu writes `+` before each digit that a player has placed.
    let is_placed = |(at, _): (usize, &str)| bytes.get(at + 1).is_some_and(u8::is_ascii_digit);
    let has_pluses = || text.contains('+') && text.match_indices('+').all(is_placed);
    read(text)
        .or_else(|fault| match fault.problem {
            Problem::Count { .. } if has_pluses() => read(&text.replace('+', "")),
            Problem::Count { .. } if text.trim() != text => {
                board_in(text.trim(), notation).or(Err(fault))
            }
            _ => Err(fault),
        })
        .map_err(Error::Board)
}

/// Whether text is a number such as `5.3E+80`, with most of a board's digits.
pub fn is_rounded(text: &str, notation: &Notation) -> bool {
    let Some((digits, exponent)) = text.trim().split_once(['E', 'e']) else { return false };
    let size = notation.shape.cells();
    digits.replace(',', ".").parse::<f64>().is_ok()
        && exponent
            .strip_prefix('+')
            .and_then(|it| it.parse().ok())
            .is_some_and(|it| (size / 2..size).contains(&it))
}

/// Why text is no board. If it reads as one of another size, that is the cause.
pub fn cause(error: Error, text: &str, notation: &Notation) -> Error {
    let Error::Board(Fault { problem: Problem::Count { .. } | Problem::Rows(_), .. }) = error
    else {
        return error;
    };
    let lines = || text.lines().filter(|line| !is_frame(line.as_bytes()));
    let cells: usize = lines().map(|line| Tally::of_line(line.as_bytes(), notation).total()).sum();
    let (rows, side) = (lines().count().max(1), cells.isqrt());
    let resized = |(rows, columns): (usize, usize)| match notation.quirks.size_option {
        _ if columns == notation.shape.width()
            || rows.min(columns) < 3
            || cells > Shape::MAX_CELLS =>
        {
            None
        }
        SizeOption::Box => Some(Sudoku::new(1, rows, None).ok()?.notation().clone()),
        SizeOption::Shape => Some(notation.with_shape(Shape::flat(rows, columns))),
        SizeOption::None => None,
    };
    let mut others = [(rows, cells / rows), (side, side)].into_iter().filter_map(resized);
    let other = others.find(|other| {
        other.shape != notation.shape && loose::board(&text.as_bytes(), other).is_ok()
    });
    other.map_or(error, |other| Error::OtherSize(other.shape))
}
