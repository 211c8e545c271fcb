//! The tuned path for a board that a program has written on one line, with one character for each
//! cell: `5,3,0,...`, `5 3 . ...`, `[[5, 3, 0, ...], ...]` or `[["5","3",".",...],...]`.
//!
//! Like every tuned path, it may decline a board. The general path in [`super::strings`] then
//! parses it.

use super::characters::is_quote;
use crate::board::notation::{Notation, PADDING};

/// The separators that are allowed between two cells, not counting the cells' quotes.
const SEPARATORS: [&[u8]; 5] = [b", ", b",", b" ", b";", b"\t"];
/// The minimum board width for this path. In a narrower board, a quoted cell could also be read as
/// a row.
const MIN_WIDTH: usize = 3;

/// The punctuation around the cells of a line.
struct Layout<'a> {
    /// The number of opening brackets at the start of the line: 0, 1 or 2.
    brackets: usize,
    /// The quote character around each cell, or an empty slice if the cells are not quoted.
    quote: &'a [u8],
    separator: &'a [u8],
}

/// Parses the line into `cells`. If it declines, it returns false and leaves `cells` empty.
pub fn read(line: &[u8], notation: &Notation, cells: &mut Vec<u8>) -> bool {
    let shape = notation.shape;
    let may_be_regular = line.len() + 1 >= 2 * shape.cells()
        && shape.width() >= MIN_WIDTH
        && !notation.is_wide_sudoku()
        && notation.stated.is_none();
    let is_read = may_be_regular && copy_cells(line, notation, cells).is_some();
    if !is_read {
        cells.clear();
    }
    is_read
}

fn copy_cells(line: &[u8], notation: &Notation, cells: &mut Vec<u8>) -> Option<()> {
    let Layout { brackets, quote, separator } = Layout::of(line)?;
    let (rows, width) = (notation.shape.rows(), notation.shape.width());
    let gap = [quote, separator, quote].concat();
    let between_rows = match brackets {
        2 => [quote, b"]", separator, b"[", quote].concat(),
        _ => gap.clone(),
    };
    let row_len = width + (width - 1) * gap.len();
    let mut rest = &line[brackets + quote.len()..];
    cells.reserve(rows * width);
    for number in 1..=rows {
        let (row, after) = rest.split_at_checked(row_len)?;
        copy_row(row, &gap, notation, cells)?;
        rest = if number < rows { after.strip_prefix(&between_rows[..])? } else { after };
    }
    rest.iter().eq(quote.iter().chain(&b"]]"[..brackets])).then_some(())
}

/// Appends the cells of a row. Returns `None` unless the row consists of one-byte cells with
/// exactly `gap` between them.
fn copy_row(row: &[u8], gap: &[u8], notation: &Notation, cells: &mut Vec<u8>) -> Option<()> {
    let mut is_valid = true;
    cells.extend(row.chunks(1 + gap.len()).map(|field| {
        let (cell, after) = (notation.role(field[0]), &field[1..]);
        is_valid &= (cell < PADDING) & (field[0] != b' ');
        is_valid &= after.iter().zip(gap).all(|(found, expected)| found == expected);
        cell
    }));
    is_valid.then_some(())
}

impl<'a> Layout<'a> {
    /// Infers the layout from the start of a line.
    fn of(line: &'a [u8]) -> Option<Self> {
        let brackets = line.iter().take(2).take_while(|&&byte| byte == b'[').count();
        let rest = &line[brackets..];
        let quote = &rest[..usize::from(is_quote(*rest.first()?))];
        let after_the_first_cell = rest.get(2 * quote.len() + 1..)?;
        let separator = SEPARATORS.into_iter().find(|it| after_the_first_cell.starts_with(it))?;
        Some(Self { brackets, quote, separator })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::Reader;
    use crate::parse::testing::{sudoku, tic_tac_toe};

    fn written(cells: &[&str], brackets: usize, quote: &str, separator: &str) -> String {
        let cells: Vec<_> = cells.iter().map(|cell| format!("{quote}{cell}{quote}")).collect();
        let rows: Vec<_> = cells.chunks(cells.len().isqrt()).map(|it| it.join(separator)).collect();
        let between = if brackets == 2 { format!("]{separator}[") } else { separator.into() };
        format!("{}{}{}", &"[["[..brackets], rows.join(&between), &"]]"[..brackets])
    }

    #[test]
    fn whatever_it_reads_is_read_alike_in_the_general_way() {
        let (mut rng, mut accepted) = (fastrand::Rng::with_seed(1), 0);
        let games =
            [(sudoku(2, 2), ["1", "4", "0", ".", "_"]), (tic_tac_toe(), ["X", "o", "-", ".", " "])];
        for _ in 0..20_000 {
            let (notation, marks) = &games[rng.usize(..2)];
            let marks = &marks[..rng.usize(2..=marks.len())];
            let cells: Vec<_> =
                (0..notation.shape.cells()).map(|_| *rng.choice(marks).unwrap()).collect();
            let quote = rng.choice(["", "'", "\""]).unwrap();
            let separator = str::from_utf8(rng.choice(SEPARATORS).unwrap()).unwrap();
            let mut line = written(&cells, rng.usize(..3), quote, separator).into_bytes();
            if rng.bool() {
                *rng.choice(&mut line).unwrap() = *rng.choice(b"1X ,[]'").unwrap();
            }
            let (mut tuned, mut general) = (Vec::new(), Reader::new(notation));
            if read(&line, notation, &mut tuned) {
                assert_eq!(general.flat(&line, 0), Ok(()), "{}", line.escape_ascii());
                assert_eq!(general.finish(), Ok(tuned));
                accepted += 1;
            }
        }
        assert!(accepted > 5000);
    }
}
