//! What the unit tests of the reader share. Most use 4x4 sudokus, which are short to write.

use super::page::{Line, Pager};
use super::request::{Reading, Request};
use super::table::{Cutter, Record};
use super::{Entries, Error};
use crate::board::notation::Notation;
use crate::cancel::Cancel;
use crate::games::rook;
use crate::parse::testing;
use crate::workbook::Sheet;

pub const PUZZLE: &str = "12....1..1.34...";
pub const SOLUTION: &str = "1234341221434321";
pub const OTHER_PUZZLE: &str = "23....2..2.41...";
/// The rows of [`PUZZLE`].
pub const GRID: &str = "12..\n..1.\n.1.3\n4...";

pub fn sudoku() -> Reading<'static> {
    reading_of(Request::new(testing::sudoku(2, 2)))
}

pub fn classic_sudoku() -> Reading<'static> {
    reading_of(Request::new(testing::sudoku(3, 3)))
}

pub fn tic_tac_toe() -> Reading<'static> {
    reading_of(Request::new(testing::tic_tac_toe()))
}

pub fn chess() -> Reading<'static> {
    reading_of(Request::new(rook::NOTATION))
}

/// A 4x4 sudoku, with a change to the request.
pub fn sudoku_with(change: impl FnOnce(&mut Request)) -> Reading<'static> {
    let mut request = sudoku().request.clone();
    change(&mut request);
    reading_of(request)
}

fn reading_of(request: Request) -> Reading<'static> {
    let request: &Request = Box::leak(Box::new(request));
    let cancel = Box::leak(Box::new(Cancel::new(&|| false)));
    Reading { request, notation: &request.notation, cancel }
}

/// The lines of a text, before any stage has taken them.
pub fn lines(text: &str, reading: Reading) -> Vec<Line> {
    let mut pager = Pager::default();
    text.lines().zip(1..).map(|(text, number)| pager.classify(number, text, reading)).collect()
}

/// The records of CSV.
pub fn records(text: &str) -> Vec<Record<'_>> {
    let mut cutter = Cutter::new(b',');
    text.lines().zip(1..).map(|(text, number)| cutter.record(number, text).unwrap()).collect()
}

/// A sheet with the cells of CSV.
pub fn sheet(text: &str) -> Sheet {
    let mut sheet = Sheet::default();
    records(text).iter().for_each(|record| record.add_to(&mut sheet));
    sheet
}

/// What the whole reader makes of a file: each board as text, or the line of each error.
pub fn read(text: &str, reading: Reading) -> Vec<Result<String, usize>> {
    let entries = Entries::new(text.as_bytes(), reading.request.clone()).map(Result::unwrap);
    entries.map(|it| written(it.board, reading.notation).map_err(|_| it.line)).collect()
}

pub fn written(board: Result<Vec<u8>, Error>, notation: &Notation) -> Result<String, Error> {
    board.map(|cells| notation.write(&cells))
}
