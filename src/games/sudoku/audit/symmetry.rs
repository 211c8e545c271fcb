//! The reflections and rotations that leave a puzzle's pattern of clues unchanged.

use super::clue_cells;
use crate::board::cells::EMPTY;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// Reflection in the diagonal that starts at the top right corner.
    Antidiagonal,
    /// Reflection in the diagonal that starts at the top left corner.
    Diagonal,
    /// Reflection that swaps top and bottom.
    Flip,
    /// Reflection that swaps left and right.
    Mirror,
    Rotate180,
    Rotate90,
}

impl Symmetry {
    /// All the symmetries, sorted by name.
    const ALL: [Self; 6] = [
        Self::Antidiagonal,
        Self::Diagonal,
        Self::Flip,
        Self::Mirror,
        Self::Rotate180,
        Self::Rotate90,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Antidiagonal => "antidiagonal",
            Self::Diagonal => "diagonal",
            Self::Flip => "flip",
            Self::Mirror => "mirror",
            Self::Rotate180 => "rotate_180",
            Self::Rotate90 => "rotate_90",
        }
    }

    /// Returns the symmetries that map every clue's cell to a cell that also has a clue.
    pub(super) fn all_of(puzzle: &[u8], side: usize) -> Vec<Self> {
        let keeps_pattern = |symmetry: &Self| {
            clue_cells(puzzle).all(|cell| puzzle[symmetry.image(cell, side)] != EMPTY)
        };
        Self::ALL.into_iter().filter(keeps_pattern).collect()
    }

    const fn image(self, cell: usize, side: usize) -> usize {
        let (row, column, last) = (cell / side, cell % side, side - 1);
        let (row, column) = match self {
            Self::Antidiagonal => (last - column, last - row),
            Self::Diagonal => (column, row),
            Self::Flip => (last - row, column),
            Self::Mirror => (row, last - column),
            Self::Rotate180 => (last - row, last - column),
            Self::Rotate90 => (column, last - row),
        };
        row * side + column
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(pattern: &str) -> Vec<&'static str> {
        let cells = pattern.split(' ').flat_map(str::bytes).map(|cell| u8::from(cell == b'#'));
        Symmetry::all_of(&cells.collect::<Vec<_>>(), 4).into_iter().map(Symmetry::name).collect()
    }

    #[test]
    fn each_symmetry_is_told_from_the_others() {
        assert_eq!(names(".#.. .... ...# ...."), ["antidiagonal"]);
        assert_eq!(names(".#.. #... .... ...."), ["diagonal"]);
        assert_eq!(names(".#.. .... .... .#.."), ["flip"]);
        assert_eq!(names(".##. .... .... ...."), ["mirror"]);
        assert_eq!(names(".#.. .... .... ..#."), ["rotate_180"]);
        assert_eq!(names(".#.. ...# #... ..#."), ["rotate_180", "rotate_90"]);
        assert!(names(".#.. .... .... ....").is_empty());
    }

    #[test]
    fn an_empty_board_has_them_all_in_order() {
        let all = names(".... .... .... ....");
        assert!(all.len() == 6 && all.is_sorted());
    }
}
