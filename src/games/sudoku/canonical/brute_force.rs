//! Tests that compare the search with a brute-force search of every disguise, on boards chosen to
//! exercise each of its shortcuts.

use fastrand::Rng;

use super::Minlex;
use crate::games::sudoku::{Sudoku, seeded::solved_grid};

/// The height and width of each supported box, and how many boards of each kind can be tested
/// quickly.
const BOXES: [(usize, usize, usize); 6] =
    [(2, 2, 200), (2, 3, 50), (3, 2, 50), (2, 4, 4), (4, 2, 4), (3, 3, 3)];

/// Returns every permutation of `lines` (rows or columns) that keeps each band or stack of `size`
/// lines together.
fn orders(lines: &[usize], size: usize) -> Vec<Vec<usize>> {
    if lines.is_empty() {
        return vec![Vec::new()];
    }
    let unfinished =
        |&line: &usize| lines.iter().filter(|&other| other / size == line / size).count() < size;
    let next = lines.iter().filter(|line| lines.len().is_multiple_of(size) || unfinished(line));
    next.flat_map(|&first| {
        let rest: Vec<usize> = lines.iter().copied().filter(|&line| line != first).collect();
        orders(&rest, size).into_iter().map(move |rest| [vec![first], rest].concat())
    })
    .collect()
}

fn least_of_all(cells: &[u8], height: usize, width: usize) -> Vec<u8> {
    let side = height * width;
    let lines: Vec<usize> = (0..side).collect();
    let (row_orders, column_orders) = (orders(&lines, height), orders(&lines, width));
    let mut least = vec![u8::MAX; cells.len()];
    for (down, across) in [(side, 1), (1, side)].into_iter().take(1 + usize::from(height == width))
    {
        for rows in &row_orders {
            for columns in &column_orders {
                let disguise = || {
                    let (mut labels, mut used) = ([0; 10], 0);
                    (0..cells.len()).map(move |at| {
                        let symbol = cells[rows[at / side] * down + columns[at % side] * across];
                        let label = &mut labels[usize::from(symbol)];
                        if symbol != 0 && *label == 0 {
                            used += 1;
                            *label = used;
                        }
                        *label
                    })
                };
                if disguise().lt(least.iter().copied()) {
                    least = disguise().collect();
                }
            }
        }
    }
    least
}

fn assert_forms_are_least(board: impl Fn(&Sudoku, &mut Rng) -> Vec<u8>) {
    let mut rng = Rng::with_seed(1);
    for (height, width, count) in BOXES {
        let sudoku = Sudoku::new(height, width, None).unwrap();
        for _ in 0..count {
            let cells = board(&sudoku, &mut rng);
            let form = Minlex::new(&sudoku).unwrap().form(&cells);
            assert_eq!(form, least_of_all(&cells, height, width), "{height}x{width}: {cells:?}");
        }
    }
}

#[test]
fn solved_grids() {
    assert_forms_are_least(solved_grid);
}

#[test]
fn puzzles_from_sparse_to_nearly_full() {
    assert_forms_are_least(|sudoku, rng| {
        let (grid, kept) = (solved_grid(sudoku, rng), rng.f32());
        grid.into_iter().map(|cell| if rng.f32() < kept { cell } else { 0 }).collect()
    });
}

#[test]
fn boards_that_repeat_a_few_symbols() {
    assert_forms_are_least(|sudoku, rng| {
        let highest = rng.u8(1..=sudoku.side() as u8);
        (0..sudoku.side().pow(2)).map(|_| rng.u8(0..=highest)).collect()
    });
}

#[test]
fn boards_whose_bands_have_symmetries_of_their_own() {
    assert_forms_are_least(|sudoku, rng| {
        let ((height, width), side) = (sudoku.box_shape().unwrap(), sudoku.side());
        let latin_square_in_each_band = (0..side * side).map(|cell| {
            let (row, column) = (cell / side, cell % side);
            let stack = row / height % height;
            let symbol = stack * width + (row + column) % width + 1;
            if column / width == stack { symbol as u8 } else { 0 }
        });
        let mut cells: Vec<u8> = latin_square_in_each_band.collect();
        for _ in 0..rng.usize(..4) {
            cells[side * side - 1 - rng.usize(..side * height)] = rng.u8(1..=side as u8);
        }
        cells
    });
}
