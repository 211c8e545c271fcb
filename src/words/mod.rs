//! The messages of violations. They are written for non-programmers, and count cells from 1.
//!
//! A board can have dozens of violations, so their messages are built here and not in Python.

pub mod sudoku;
pub mod tic_tac_toe;

use crate::board::shape::Shape;
use crate::board::text::{counted, grouped};
use crate::board::violation::Violation;

/// A violation, and its message.
pub type Worded = (Violation, String);

/// A longer list ends in "and 5 more".
const MOST_NAMED: usize = 12;

/// Adds `r1c3` to a sentence, or with a layer `L2r1c3`.
fn push_cell_name(sentence: &mut String, cell: usize, shape: Shape) {
    let [_, rows, columns] = shape.extents();
    let (layer, row, column) = (cell / (rows * columns), cell / columns % rows, cell % columns);
    let all_axes = [('L', layer), ('r', row), ('c', column)];
    for &(axis, index) in &all_axes[3 - shape.axes().len()..] {
        sentence.push(axis);
        match char::from_digit(index as u32 + 1, 10) {
            Some(digit) => sentence.push(digit),
            None => sentence.push_str(&(index + 1).to_string()),
        }
    }
}

fn cell_name(cell: usize, shape: Shape) -> String {
    let mut name = String::new();
    push_cell_name(&mut name, cell, shape);
    name
}

/// The names of some cells, with commas between them.
pub fn cell_names(cells: &[usize], shape: Shape) -> String {
    abridged(cells.iter().map(|&cell| cell_name(cell, shape)))
}

fn abridged(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = names.len().saturating_sub(MOST_NAMED);
    let list = names.take(MOST_NAMED).collect::<Vec<_>>().join(", ");
    if more == 0 { list } else { format!("{list} and {} more", grouped(more)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_named_by_each_of_its_axes() {
        assert_eq!(cell_name(255, Shape::flat(16, 16)), "r16c16");
        assert_eq!(cell_name(11, Shape::layered(2, 3, 3)), "L2r1c3");
    }

    #[test]
    fn a_long_list_is_cut_short() {
        let names = cell_names(&Vec::from_iter(0..1024), Shape::flat(32, 32));
        assert!(names.ends_with("r1c11, r1c12 and 1,012 more"), "{names}");
    }
}
