//! Small sudokus for the tests of this module. Each puzzle has exactly one solution.

use std::sync::Arc;

use super::Job;
use crate::files::{Entries, Request};
use crate::games::sudoku::{Explain, Sudoku};

pub const PUZZLE_A: &str = "12....1..1.34...";
pub const SOLUTION_A: &str = "1234341221434321";
pub const PUZZLE_B: &str = "23....2..2.41...";
pub const SOLUTION_B: &str = "2341412332141432";
pub const PUZZLE_C: &str = "34....3..3.12...";
pub const SOLUTION_C: &str = "3412123443212143";
/// `SOLUTION_A` with its first cell changed, which is a clue.
pub const A_WITH_A_CHANGED_CLUE: &str = "4234341221434321";
pub const A_UNFINISHED: &str = "123...1..1.34...";
pub const A_CUT_SHORT: &str = "123434122143432";

fn sudoku() -> Sudoku {
    Sudoku::new(2, 2, None).unwrap()
}

pub fn job() -> Arc<Job> {
    Arc::new(Job::Sudoku(Explain { sudoku: sudoku(), unique: None }))
}

/// The entries of a file with these lines, read as `--with-solutions` reads them.
pub fn entries(lines: &[&str]) -> Entries<std::io::Cursor<String>> {
    let request = Request { wants_solutions: true, ..Request::new(sudoku().notation().clone()) };
    Entries::new(std::io::Cursor::new(lines.join("\n")), request)
}
