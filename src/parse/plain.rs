//! The tuned path for plain grids. These have either one character for each cell, with optional
//! spaces, bars and frames, or one field for each cell, as in CSV.
//!
//! Like every tuned path, it may decline a board. The general path in [`super::grid`] then parses
//! it.

use memchr::memchr_iter;

use super::characters::DELIMITERS;
use super::line::is_frame;
use crate::board::cells::EMPTY;
use crate::board::notation::{Notation, PADDING, STRAY};

/// A buffer for the cells of one line, sized so that a `u8` can index it. Longer lines are left to
/// the general path.
type Room = [u8; 256];

/// Whether a line is a row of nothing but cells and padding.
pub fn is_row(line: &[u8], notation: &Notation) -> bool {
    read_row(line, notation, &mut [0; 256])
        && !(notation.is_wide_sudoku() && may_have_numbers(line))
}

#[inline]
fn read_row(line: &[u8], notation: &Notation, room: &mut Room) -> bool {
    let width = notation.shape.width();
    line.len() < room.len()
        && scan(line, notation, room) == (line.len(), width)
        && !may_have_blank(line, width)
}

/// Whether a row of a sudoku larger than 9x9 may be written as numbers, rather than one character
/// per cell: it has a zero, or it has both spaces and adjacent digits.
fn may_have_numbers(line: &[u8]) -> bool {
    line.contains(&b'0')
        || (line.contains(&b' ') && line.windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit)))
}

/// Parses a whole plain grid into `cells`. Returns false if it declines.
pub fn grid(mut text: &[u8], notation: &Notation, cells: &mut Vec<u8>) -> bool {
    // Each row is parsed directly into `board`, so even the last row needs a whole `Room` there.
    let (mut board, mut filled, width) = ([0; 2 * size_of::<Room>()], 0, notation.shape.width());
    while !text.is_empty()
        && !notation.is_wide_sudoku()
        && let Some(room) = board[filled..].first_chunk_mut()
    {
        let (end, count) = scan(&text[..text.len().min(size_of::<Room>() - 1)], notation, room);
        let rest = text[end..].iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
        let line = &text[..end + rest];
        if notation.spaces_are_cells() && is_frame(line) {
            // In this game a dash is an empty cell, so the line could be either a row or a rule.
            break;
        } else if rest == 0 && count == width && !may_have_blank(line, width) {
            filled += width;
        } else if count > 0 || !is_rule(line, width) {
            break;
        }
        text = text.get(line.len() + 1..).unwrap_or_default();
    }
    let is_whole = text.is_empty() && filled == notation.shape.cells();
    if is_whole {
        cells.extend_from_slice(&board[..filled]);
    }
    is_whole
}

/// Parses the rows into `cells` if they are all plain. Returns false if it declines.
pub fn rows(rows: &[&[u8]], notation: &Notation, cells: &mut Vec<u8>) -> bool {
    if notation.is_wide_sudoku() {
        return false;
    }
    let width = notation.shape.width();
    if read_each(rows, width, cells, |row, room| read_row(row, notation, room)) {
        return true;
    }
    // Try blank fields as empty cells. For that, every row must use the same delimiter.
    let Some(delimiter) = rows.first().and_then(|row| first_delimiter(row)) else { return false };
    read_each(rows, width, cells, |row, room| read_fields(row, delimiter, notation, room))
}

#[inline]
fn read_each(
    rows: &[&[u8]],
    width: usize,
    cells: &mut Vec<u8>,
    read: impl Fn(&[u8], &mut Room) -> bool,
) -> bool {
    let mut room = [0; 256];
    for row in rows {
        if !read(row, &mut room) {
            cells.clear();
            return false;
        }
        cells.extend_from_slice(&room[..width]);
    }
    true
}

/// Whether a line is a row such as `5,3,,,7,,,,`, in which each field is one mark or is blank.
pub fn is_row_of_fields(line: &[u8], notation: &Notation) -> bool {
    first_delimiter(line).is_some_and(|it| read_fields(line, it, notation, &mut [0; 256]))
}

/// Finds the delimiter of a row in which each field is one character or is blank. In such a row, it
/// must be one of the first two characters.
fn first_delimiter(line: &[u8]) -> Option<u8> {
    line.iter().take(2).copied().find(|byte| DELIMITERS.contains(byte))
}

fn read_fields(line: &[u8], delimiter: u8, notation: &Notation, room: &mut Room) -> bool {
    let width = notation.shape.width();
    if line.len() >= (2 * width).min(room.len()) {
        return false;
    }
    // This loop is branch-free, because the CPU cannot predict which fields are blank.
    let (mut field, mut is_plain, mut follows_content) = (0, true, false);
    room[..width].fill(EMPTY);
    for &byte in line {
        let (role, is_content) = (notation.role(byte), byte != delimiter);
        let is_a_mark = (role != EMPTY) & (role < PADDING);
        is_plain &= !is_content | (is_a_mark & !follows_content);
        room[field] |= role * u8::from(is_content);
        field += usize::from(!is_content);
        follows_content = is_content;
    }
    is_plain && field + 1 == width
}

/// Whether a line is blank, or is a frame that cannot be a row of empty cells because it is too
/// short or mixes `-` with `+` or `|`.
fn is_rule(line: &[u8], width: usize) -> bool {
    let is_mixed = line.contains(&b'-') && line.iter().any(|byte| b"+|".contains(byte));
    (line.len() < width || is_mixed) && is_frame(line)
}

/// Whether a row has enough bars to separate all its cells. If so, a blank between two bars may be
/// an empty cell rather than padding.
#[inline]
fn may_have_blank(line: &[u8], width: usize) -> bool {
    line.len() + 1 >= 2 * width && memchr_iter(b'|', line).count() + 1 >= width
}

/// Copies cells to `row` up to the first byte that is neither a cell nor padding, such as the end
/// of a line. Returns the offset at which it stopped, and the number of cells copied.
#[inline]
fn scan(text: &[u8], notation: &Notation, row: &mut Room) -> (usize, usize) {
    if let Some(end) = scan_fields(text, notation, row) {
        return (end, notation.shape.width());
    }
    let mut count = 0u8;
    for (at, &byte) in text.iter().enumerate() {
        let role = notation.role(byte);
        if role == STRAY {
            return (at, count.into());
        }
        // Padding is stored too and then overwritten, which is faster than a branch.
        row[usize::from(count)] = role;
        count += u8::from(role != PADDING);
    }
    (text.len(), count.into())
}

/// Copies to `row` the cells of a delimited row with exactly one character in each field, such as
/// `5,3,.,0`. Returns the row's length in bytes, or `None` if the text does not start with one.
#[inline]
fn scan_fields(text: &[u8], notation: &Notation, row: &mut Room) -> Option<usize> {
    let delimiter = text.get(1).filter(|second| DELIMITERS.contains(second))?;
    let line = text.get(..2 * notation.shape.width() - 1)?;
    for (field, cell) in line.chunks(2).zip(row) {
        *cell = notation.character(field[0]).filter(|_| field[0] != b' ')?;
        field.get(1).is_none_or(|next| next == delimiter).then_some(())?;
    }
    Some(line.len())
}

#[cfg(test)]
mod tests {
    use crate::parse::Reader;
    use crate::parse::grid::RowStyle;
    use crate::parse::testing::{sudoku, tic_tac_toe};

    #[test]
    fn the_tuned_path_agrees_with_the_general_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        let games: [(_, &[u8]); 2] = [(sudoku(2, 2), b"1234.. |"), (tic_tac_toe(), b"XO.- ")];
        for (notation, signs) in games {
            let (mut read, side) = (0, notation.shape.width());
            for _ in 0..40_000 {
                let (mut text, between) = (Vec::new(), rng.choice(["", "", ",", "\t"]).unwrap());
                for _ in 0..side + rng.usize(..2) {
                    let row = (0..side + rng.usize(..3) / 2)
                        .map(|_| vec![signs[rng.usize(..signs.len())]]);
                    text.extend(row.collect::<Vec<_>>().join(between.as_bytes()));
                    text.extend(rng.choice(["\n", "\r\n", "\n\n", "\n-+-\n"]).unwrap().bytes());
                }
                let (mut tuned, mut general) = (Vec::new(), Reader::new(&notation));
                if super::grid(&text, &notation, &mut tuned) {
                    general.pasted(&text, 0, side).unwrap();
                    assert_eq!(tuned, general.cells, "{:?}", String::from_utf8_lossy(&text));
                    read += 1;
                }
            }
            assert!(read > 20, "only {read} grids were plain");
        }
    }

    #[test]
    fn rows_with_blank_fields_are_read_as_in_the_general_way() {
        const FIELDS: [&str; 12] = ["", "", "", "", "1", "2", "3", "4", "1", "2", "0", "12"];
        let (mut rng, notation, mut read) = (fastrand::Rng::with_seed(1), sudoku(2, 2), 0);
        for _ in 0..20_000 {
            let delimiter = rng.choice([",", ";", "\t"]).unwrap();
            let mut rows = Vec::new();
            for _ in 0..4 {
                let count = rng.choice([3, 4, 4, 4, 4, 4, 4, 5]).unwrap();
                let fields: Vec<_> = (0..count).map(|_| rng.choice(FIELDS).unwrap()).collect();
                rows.push(fields.join(delimiter));
            }
            let rows: Vec<_> = rows.iter().map(String::as_bytes).collect();
            if let Some(tuned) = RowStyle::of_plain(rows[0], &notation) {
                let general = RowStyle::of(rows[0], None, &notation);
                assert_eq!(Some(RowStyle { is_plain: false, ..tuned }), general, "{rows:?}");
            }
            let (mut tuned, mut general) = (Vec::new(), Reader::new(&notation));
            if super::rows(&rows, &notation, &mut tuned) {
                general.rows(&rows, None).unwrap();
                assert_eq!(tuned, general.cells, "{rows:?}");
                read += 1;
            }
        }
        assert!(read > 200, "only {read} grids were plain");
    }
}
