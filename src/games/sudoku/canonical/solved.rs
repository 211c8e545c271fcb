//! The tuned path, for a full grid in which no row or column has a repeat.
//!
//! Once relabelled, every disguise of such a grid starts with `123456789`, so each label in the
//! second row is the position of that symbol in the first row. To make the second row as small as
//! possible, the column that has the next symbol in the first row must take the leftmost position
//! still available to it. Following these forced choices along the cycles of the permutation leaves
//! very few column orders to try.

use std::array;

use super::MAX_FORM_SIDE;
use super::columns::{CELL_BITS, CELL_MASK, PackedRow};

type Row = [u8; MAX_FORM_SIDE];
type Grid = [Row; MAX_FORM_SIDE];

const UNSET: u8 = u8::MAX;

/// Returns the minlex form of a board whose boxes are `HEIGHT` rows by `WIDTH` columns, or `None`
/// if the board has an empty cell or repeats a symbol in a row or a column.
pub fn least_disguise<const HEIGHT: usize, const WIDTH: usize>(cells: &[u8]) -> Option<Vec<u8>> {
    let side = HEIGHT * WIDTH;
    if cells.contains(&0) {
        return None;
    }
    let grid = |down: usize, across: usize| -> Grid {
        let cell = |row, column| cells.get(row * down + column * across).copied().unwrap_or(0);
        array::from_fn(|row| array::from_fn(|column| cell(row, column)))
    };
    let grids = [grid(side, 1), grid(1, side)];
    let symbols = |row: &Row| row[..side].iter().fold(0u32, |symbols, cell| symbols | 1 << cell);
    if grids
        .iter()
        .flat_map(|grid| &grid[..side])
        .any(|row| symbols(row).count_ones() as usize != side)
    {
        return None;
    }
    let mut search = Search::<HEIGHT, WIDTH> { least: PackedRow::MAX, best: Vec::new() };
    for grid in &grids[..if HEIGHT == WIDTH { 2 } else { 1 }] {
        for first in 0..side {
            let mut column_of = [0; MAX_FORM_SIDE + 1];
            (0..side).for_each(|column| column_of[usize::from(grid[first][column])] = column as u8);
            let band = first - first % HEIGHT;
            for second in (band..band + HEIGHT).filter(|&second| second != first) {
                let moves = grid[second].map(|symbol| column_of[usize::from(symbol)]);
                search.extend(&Start { grid, first, moves }, Order::EMPTY, 0, 0);
            }
        }
    }
    let rows = search.best.iter().map(|(start, order)| order.rows(start)).min()?;
    let unpack = |row: PackedRow| {
        (0..side).rev().map(move |at| (row >> (CELL_BITS * at)) as u8 & CELL_MASK as u8)
    };
    Some(rows.into_iter().flatten().flat_map(unpack).collect())
}

/// The first two rows of a disguise.
#[derive(Clone, Copy)]
struct Start<'a> {
    grid: &'a Grid,
    first: usize,
    /// For each column, the column of the first row that holds the same symbol as this column of
    /// the second row.
    moves: Row,
}

/// An ordering of the columns that is being built, so some columns may not have a place yet.
#[derive(Clone, Copy)]
struct Order<const HEIGHT: usize, const WIDTH: usize> {
    place_of: Row,
    column_at: Row,
    /// For each stack, the place for its next column, or `UNSET` if none of its columns has been
    /// placed yet.
    next_of_stack: [u8; HEIGHT],
    next_for_new_stack: u8,
}

impl<const HEIGHT: usize, const WIDTH: usize> Order<HEIGHT, WIDTH> {
    const EMPTY: Self = Self {
        place_of: [UNSET; _],
        column_at: [UNSET; _],
        next_of_stack: [UNSET; _],
        next_for_new_stack: 0,
    };

    /// Returns the column's place if it has one, and otherwise the first place available to it.
    fn place_for(&self, column: usize) -> usize {
        self.place_of[column]
            .min(self.next_of_stack[column / WIDTH])
            .min(self.next_for_new_stack)
            .into()
    }

    fn place(&mut self, column: usize) -> usize {
        let place = self.place_for(column);
        if self.place_of[column] == UNSET {
            (self.place_of[column], self.column_at[place]) = (place as u8, column as u8);
            self.next_of_stack[column / WIDTH] = place as u8 + 1;
            if place.is_multiple_of(WIDTH) {
                self.next_for_new_stack += WIDTH as u8;
            }
        }
        place
    }

    /// Returns the smallest arrangement of the rows, grouped by band. Every column must already
    /// have a place.
    fn rows(&self, Start { grid, first, .. }: &Start) -> [[PackedRow; HEIGHT]; WIDTH] {
        let columns = self.column_at[..HEIGHT * WIDTH].iter().map(|&column| usize::from(column));
        let mut labels = [0; MAX_FORM_SIDE + 1];
        columns
            .clone()
            .zip(1..)
            .for_each(|(column, label)| labels[usize::from(grid[*first][column])] = label);
        let pack = |row: &Row| {
            columns
                .clone()
                .fold(0, |packed, column| packed << CELL_BITS | labels[usize::from(row[column])])
        };
        // No row is smaller than the first, so sorting keeps that row and its band at the top.
        let mut bands: [[_; HEIGHT]; WIDTH] =
            array::from_fn(|band| array::from_fn(|row| pack(&grid[band * HEIGHT + row])));
        bands.iter_mut().for_each(|band| band.sort_unstable());
        bands.sort_unstable();
        bands
    }
}

/// The smallest second row found so far, and the disguises that produce it.
struct Search<'a, const HEIGHT: usize, const WIDTH: usize> {
    least: PackedRow,
    best: Vec<(Start<'a>, Order<HEIGHT, WIDTH>)>,
}

impl<'a, const HEIGHT: usize, const WIDTH: usize> Search<'a, HEIGHT, WIDTH> {
    /// Recursively tries each column that can go at `place`. `row` holds the cells of the second
    /// row before that place.
    fn extend(
        &mut self,
        start: &Start<'a>,
        order: Order<HEIGHT, WIDTH>,
        place: usize,
        row: PackedRow,
    ) {
        let side = HEIGHT * WIDTH;
        if place == side {
            if row < self.least {
                self.least = row;
                self.best.clear();
            }
            return self.best.push((*start, order));
        }
        let columns = match order.column_at[place] {
            UNSET => 0..side,
            column => column.into()..usize::from(column) + 1,
        };
        for column in columns.filter(|&column| order.place_for(column) == place) {
            let mut order = order;
            order.place(column);
            let row = row << CELL_BITS | order.place(start.moves[column].into()) as PackedRow;
            if row <= self.least >> (CELL_BITS * (side - 1 - place)) {
                self.extend(start, order, place + 1, row);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::search;
    use super::*;

    /// Compares the tuned path with the general search on Latin squares, some of which are sudokus.
    /// It starts from a simple patterned grid, and repeatedly swaps the cells of two rows or two
    /// columns along one cycle, which keeps the grid a Latin square.
    fn agrees<const HEIGHT: usize, const WIDTH: usize>() {
        let (side, mut seed) = (HEIGHT * WIDTH, 1usize);
        let cell = |at: usize| (at / side % HEIGHT * WIDTH + at / side / HEIGHT + at) % side + 1;
        let mut cells: Vec<_> = (0..side * side).map(|at| cell(at) as u8).collect();
        for round in 0..40 {
            let general = search::least_disguise::<HEIGHT, WIDTH>(&cells);
            assert_eq!(least_disguise::<HEIGHT, WIDTH>(&cells), Some(general), "{cells:?}");
            seed = (seed * 75 + 74) % 65_537;
            let (down, across) = if round % 2 == 0 { (side, 1) } else { (1, side) };
            let at = |line: usize, place: usize| line * down + place * across;
            let (one, other, before) = (seed % side, seed / side % side, cells.clone());
            let mut place = 0;
            loop {
                cells.swap(at(one, place), at(other, place));
                place = (0..side)
                    .find(|&next| before[at(one, next)] == before[at(other, place)])
                    .unwrap();
                if place == 0 {
                    break;
                }
            }
        }
        cells[0] = cells[1];
        assert_eq!(least_disguise::<HEIGHT, WIDTH>(&cells), None);
    }

    #[test]
    fn it_agrees_with_the_general_search() {
        agrees::<2, 2>();
        agrees::<2, 3>();
        agrees::<3, 2>();
        agrees::<2, 4>();
        agrees::<4, 2>();
        agrees::<3, 3>();
    }
}
