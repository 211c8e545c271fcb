//! The one idea behind naked subsets, hidden subsets and fish.
//!
//! Take a square table in which each row must be paired with a column of its own. If some `n` rows
//! have only `n` columns open between them, no other row can have those columns.
//!
//! | rows                        | columns             | technique, for `n` of 2, 3 and 4 |
//! |-----------------------------|---------------------|----------------------------------|
//! | a region's cells            | symbols             | naked pair, triple and quad      |
//! | symbols                     | a region's cells    | hidden pair, triple and quad     |
//! | the board's rows, by symbol | the board's columns | X-wing, swordfish and jellyfish  |
//! | the board's columns         | the board's rows    | the same, turned on their side   |

use crate::board::shape::MAX_SIDE;
use crate::games::sudoku::bits::members;

/// For each row, a bit for each column that is open to it. Rows beyond the side have none.
pub type Openings = [u32; MAX_SIDE];

/// With more unsettled rows than this, transposing a table is quicker than trying its large
/// subsets.
const MOST_ROWS_OF_A_SMALL_TABLE: u32 = 5;

/// Calls `remove` with rows, and the columns that subsets of up to `largest` rows or columns take
/// from them.
pub fn rule_out(table: &Openings, largest: u32, mut remove: impl FnMut(usize, u32)) {
    // A subset of the unsettled rows says the same as the subset of the columns that it leaves.
    // So it is enough to find the smaller of the two, or in a small table those of the rows alone.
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

/// The rows within the side. In a puzzle with a solution, each has some column open.
fn rows(table: &Openings) -> impl Iterator<Item = u32> {
    table.iter().copied().take_while(|&columns| columns != 0)
}

fn rows_where(table: &Openings, test: impl Fn(u32) -> bool) -> u32 {
    rows(table).enumerate().fold(0, |rows, (row, columns)| rows | u32::from(test(columns)) << row)
}

/// Calls `found` with sets of rows, and the equally many columns that are open to them.
fn find_subsets(table: &Openings, largest: u32, found: &mut impl FnMut(u32, u32)) {
    // A row with one column is a single, which is found before any subset is looked for.
    let choices = rows_where(table, |columns| (2..=largest).contains(&columns.count_ones()));
    grow(table, largest, choices, (0, 0), found);
}

/// Tries adding each of `choices` to a set of rows, which has these columns open.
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
