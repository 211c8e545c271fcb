//! Why the map of a jigsaw's regions cannot be used.

use std::fmt;

use crate::board::shape::{MAX_SIDE, MIN_SIDE};
use crate::board::text::{counted, quote};

/// Why a text is not a valid map. Its message follows a subject, such as "regions".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadMap {
    /// The map has this character, which is not a letter or a digit.
    Label(Vec<u8>),
    /// The map has this many cells, and no sudoku has that size.
    Length(usize),
    /// A row, counted from 0, has the wrong length.
    Row {
        row: usize,
        cells: usize,
        side: usize,
    },
    RegionSize {
        label: char,
        cells: usize,
        side: usize,
    },
    /// A record in a file has no map.
    Missing,
    /// The map is valid, but the boards in its file have another size.
    OtherSize {
        side: usize,
        expected: usize,
    },
}

impl fmt::Display for BadMap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Label(ref found) => write!(
                f,
                "has {}; expected a letter or digit that names the region of each cell",
                quote(found)
            ),
            Self::Length(cells) => write!(
                f,
                "has {}; expected a square from {MIN_SIDE}x{MIN_SIDE} to {MAX_SIDE}x{MAX_SIDE}, \
                 such as 81 cells for 9x9",
                counted(cells, "cell")
            ),
            Self::Missing => f.write_str("is missing"),
            Self::OtherSize { side, expected } => {
                write!(f, "is {side}x{side}, but the boards are {expected}x{expected}")
            }
            Self::Row { row, cells, side } => {
                write!(f, "has {} in row {}; expected {side}", counted(cells, "cell"), row + 1)
            }
            Self::RegionSize { label, cells, side } => {
                write!(f, "has {} in region {label}; expected {side}", counted(cells, "cell"))
            }
        }
    }
}
