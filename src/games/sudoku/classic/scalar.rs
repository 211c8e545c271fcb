//! Checks a single board without vector instructions, using one table look-up and three additions
//! for each cell.

use super::CELLS;
use crate::board::cells::Coding;
use crate::games::sudoku::CLASSIC_NOTATION;

pub fn check<const FULL: bool>(board: &[u8; CELLS], coding: Coding) -> Option<bool> {
    // A tally packs 4-bit counters: one for each digit, then one for empty cells, then one for
    // invalid bytes (strays).
    const REPEATS: u64 = 0xE_EEEE_EEEE;
    const EMPTIES: u64 = 0xF << 36;
    const STRAYS: u64 = 0xF << 40;
    const fn tallies(coding: Coding) -> [u64; 256] {
        let (mut tallies, mut byte) = ([0; 256], 0);
        while byte < 256 {
            let cell = match coding {
                Coding::Text => CLASSIC_NOTATION.character(byte as u8),
                _ if byte <= 9 => Some(byte as u8),
                _ => None,
            };
            tallies[byte] = match cell {
                None => 1 << 40,
                Some(0) => 1 << 36,
                Some(digit) => 1 << (4 * (digit - 1)),
            };
            byte += 1;
        }
        tallies
    }
    let tallies = match coding {
        Coding::Text => const { &tallies(Coding::Text) },
        _ => const { &tallies(Coding::Unsigned) },
    };

    let (mut columns, mut units) = ([0; 9], 0);
    for band in board.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut in_row = 0;
            for (column, &byte) in row.iter().enumerate() {
                let tally = tallies[usize::from(byte)];
                in_row += tally;
                columns[column] += tally;
                boxes[column / 3] += tally;
            }
            units |= in_row;
        }
        units |= boxes[0] | boxes[1] | boxes[2];
    }
    units = columns.iter().fold(units, |units, column| units | column);
    (units & STRAYS == 0).then_some(units & (REPEATS | if FULL { EMPTIES } else { 0 }) == 0)
}
