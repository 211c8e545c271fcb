//! The algorithm shared by naked subsets, hidden subsets and fish.
//!
//! Take a square table in which each row must be matched with a different column. A column is
//! *open* to a row if it is still a possible match. If some `n` rows have only `n` open columns
//! between them, no other row can use those columns.
//!
//! | rows                        | columns             | technique, for `n` of 2, 3 and 4 |
//! |-----------------------------|---------------------|----------------------------------|
//! | a region's cells            | symbols             | naked pair, triple and quad      |
//! | symbols                     | a region's cells    | hidden pair, triple and quad     |
//! | the board's rows, by symbol | the board's columns | X-wing, swordfish and jellyfish  |
//! | the board's columns         | the board's rows    | the same, turned on their side   |

use crate::board::shape::MAX_SIDE;
use crate::games::sudoku::bits::members;

/// For each row, a bitmask of the columns that are open to it. Rows beyond the sudoku's side are
/// unused, and hold 0.
pub type Openings = [u32; MAX_SIDE];

/// A row is unsettled if it has more than one open column. If a table has more unsettled rows than
/// this, transposing it is faster than trying its large subsets.
const MOST_ROWS_OF_A_SMALL_TABLE: u32 = 5;

/// Finds subsets of up to `largest` rows or columns, and calls `remove(row, columns)` with the
/// columns that they eliminate from each row.
pub fn rule_out(table: &Openings, largest: u32, mut remove: impl FnMut(usize, u32)) {
    // A subset of the unsettled rows eliminates the same candidates as the complementary subset of
    // the columns. So it is enough to find the smaller of the two or, in a small table, to search
    // only the subsets of rows.
    let unsettled = rows_where(table, |columns| columns & (columns - 1) != 0);
    let count = unsettled.count_ones();
    if count < 4 {
        return;
    }
    let is_small = count <= MOST_ROWS_OF_A_SMALL_TABLE;
    let largest = if is_small { count - 2 } else { largest.min(count / 2) };
    find_subsets(table, largest, &mut |rows, columns| {
        members(unsettled & !rows).for_each(|row| remove(row, table[row] & columns));
    });
    if is_small {
        return;
    }
    find_subsets(&transposed(table), largest, &mut |columns, rows| {
        members(rows).for_each(|row| remove(row, table[row] & !columns));
    });
}

fn transposed(table: &Openings) -> Openings {
    let mut transposed = [0; MAX_SIDE];
    for (row, columns) in rows(table).enumerate() {
        for (column, rows) in transposed.iter_mut().enumerate() {
            *rows |= if columns & 1 << column == 0 { 0 } else { 1 << row };
        }
    }
    transposed
}

/// Iterates over the rows in use. It can stop at the first 0, because in a solvable puzzle every
/// row has an open column.
fn rows(table: &Openings) -> impl Iterator<Item = u32> {
    table.iter().copied().take_while(|&columns| columns != 0)
}

fn rows_where(table: &Openings, test: impl Fn(u32) -> bool) -> u32 {
    rows(table).enumerate().fold(0, |rows, (row, columns)| rows | u32::from(test(columns)) << row)
}

/// Calls `found(rows, columns)` for sets of up to `largest` rows that have exactly as many open
/// columns between them as there are rows.
fn find_subsets(table: &Openings, largest: u32, found: &mut impl FnMut(u32, u32)) {
    // Skip rows with one open column. They are singles, which are handled before subsets are tried.
    let choices = rows_where(table, |columns| (2..=largest).contains(&columns.count_ones()));
    grow(table, largest, choices, (0, 0), found);
}

/// Recursively tries adding each row in `choices` to the set `rows`, whose open columns are
/// `columns`.
fn grow(
    table: &Openings,
    largest: u32,
    mut choices: u32,
    (rows, columns): (u32, u32),
    found: &mut impl FnMut(u32, u32),
) {
    for row in members(choices) {
        choices &= !(1 << row);
        let (rows, columns) = (rows | 1 << row, columns | table[row]);
        if columns.count_ones() == rows.count_ones() {
            found(rows, columns);
        } else if columns.count_ones() <= largest {
            grow(table, largest, choices, (rows, columns), found);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ruled_out(table: &Openings, largest: u32) -> Openings {
        let mut ruled_out = Openings::default();
        rule_out(table, largest, |row, columns| ruled_out[row] |= columns);
        ruled_out
    }

    fn table(rows: &[u32]) -> Openings {
        std::array::from_fn(|row| rows.get(row).copied().unwrap_or(0))
    }

    #[test]
    fn two_rows_with_two_columns_take_them_from_the_rest() {
        let open = table(&[0b00011, 0b00011, 0b11111, 0b11110, 0b11100]);
        assert_eq!(ruled_out(&open, 2), table(&[0, 0, 0b00011, 0b00010, 0]));
    }

    #[test]
    fn two_columns_in_two_rows_take_those_rows() {
        let open = table(&[0b11111, 0b00111, 0b11100, 0b11100, 0b11100]);
        assert_eq!(ruled_out(&open, 2), table(&[0b11100, 0b00100]));
    }

    #[test]
    fn a_triple_need_not_have_all_its_columns_in_any_row() {
        let open = table(&[0b011, 0b110, 0b101, 0b111_111, 0b111_000, 0b111_000]);
        assert_eq!(ruled_out(&open, 2), table(&[]));
        assert_eq!(ruled_out(&open, 3), table(&[0, 0, 0, 0b111]));
    }
}
