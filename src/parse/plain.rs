//! The quick way through ordinary grids: a character for each cell, with spaces, bars and frames,
//! or with a delimiter after each.
//!
//! Like every tuned path it may decline, and [`super::grid`] then has the last word.

use memchr::memchr_iter;

use super::characters::DELIMITERS;
use super::line::is_frame;
use crate::board::notation::{Notation, PADDING, STRAY};

/// Room for the cells of a line, which a byte can count. A longer line is not plain.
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

/// Whether a row of a wide sudoku has a zero, or digits side by side among spaces.
fn may_have_numbers(line: &[u8]) -> bool {
    line.contains(&b'0')
        || (line.contains(&b' ') && line.windows(2).any(|pair| pair.iter().all(u8::is_ascii_digit)))
}

/// Reads a whole plain grid into `cells`, or declines.
pub fn grid(mut text: &[u8], notation: &Notation, cells: &mut Vec<u8>) -> bool {
    // Each row is read straight into its place, so the last needs room after it.
    let (mut board, mut filled, width) = ([0; 2 * size_of::<Room>()], 0, notation.shape.width());
    while !text.is_empty()
        && !notation.is_wide_sudoku()
        && let Some(room) = board[filled..].first_chunk_mut()
    {
        let (end, count) = scan(&text[..text.len().min(size_of::<Room>() - 1)], notation, room);
        let rest = text[end..].iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
        let line = &text[..end + rest];
        if notation.spaces_are_cells() && is_frame(line) {
            // Dashes are cells here too, so this may be a row or a rule.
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

/// Reads rows that are all plain into `cells`, or declines.
pub fn rows(rows: &[&[u8]], notation: &Notation, cells: &mut Vec<u8>) -> bool {
    let (mut room, width): (Room, _) = ([0; 256], notation.shape.width());
    for row in rows {
        if notation.is_wide_sudoku() || !read_row(row, notation, &mut room) {
            cells.clear();
            return false;
        }
        cells.extend_from_slice(&room[..width]);
    }
    true
}

/// Whether a line is blank, or a frame that is too short or too mixed to be a row of empty cells.
fn is_rule(line: &[u8], width: usize) -> bool {
    let is_mixed = line.contains(&b'-') && line.iter().any(|byte| b"+|".contains(byte));
    (line.len() < width || is_mixed) && is_frame(line)
}

/// Whether a row has a bar for each cell, so that a blank between two is no mere padding.
#[inline]
fn may_have_blank(line: &[u8], width: usize) -> bool {
    line.len() + 1 >= 2 * width && memchr_iter(b'|', line).count() + 1 >= width
}

/// Copies cells to `row` up to the first byte that is neither a cell nor padding, such as the end
/// of a line. Says where that is, and how many cells came before it.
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
        // Padding is written too, and then written over, which is quicker than a branch.
        row[usize::from(count)] = role;
        count += u8::from(role != PADDING);
    }
    (text.len(), count.into())
}

/// The same for a row such as `5,3,.,0`, which has just one character in each field.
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
    use crate::parse::testing::{sudoku, tic_tac_toe};

    #[test]
    fn the_quick_way_agrees_with_the_general_one() {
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
                let (mut quick, mut general) = (Vec::new(), Reader::new(&notation));
                if super::grid(&text, &notation, &mut quick) {
                    general.pasted(&text, 0, side).unwrap();
                    assert_eq!(quick, general.cells, "{:?}", String::from_utf8_lossy(&text));
                    read += 1;
                }
            }
            assert!(read > 20, "only {read} grids were plain");
        }
    }
}
