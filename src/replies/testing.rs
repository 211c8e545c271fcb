//! What the unit tests of replies share. They use 4x4 sudokus, which are short to write.

use super::line::ReplyLine;
use super::{Context, lines_from_the_bottom};
use crate::cancel::Cancel;
use crate::parse::testing::sudoku;

pub const FLAT: &str = "1234341221434321";
/// The rows of [`FLAT`].
pub const GRID: &str = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1";
pub const DRAFT: &str = "2 1 3 4\n3 4 2 1\n1 2 4 3\n4 3 1 2";

pub fn context() -> Context<'static> {
    let cancel = Box::leak(Box::new(Cancel::new(&|| false)));
    Context { notation: Box::leak(Box::new(sudoku(2, 2))), cancel }
}

/// The lines of a text, from the bottom up, each as it is on its own.
pub fn lines(text: &str) -> impl Iterator<Item = ReplyLine<'_>> {
    lines_from_the_bottom(text.as_bytes()).map(|line| ReplyLine::of(line, context()))
}

pub fn find(text: &str) -> Option<String> {
    let Context { notation, cancel } = context();
    Some(notation.write(&super::find_sudoku(text.as_bytes(), None, notation, cancel)?))
}

pub fn as_text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}
