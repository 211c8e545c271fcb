//! The dimensions of a board, and the position of a cell in it.

/// The minimum and maximum side length of a sudoku.
pub const MIN_SIDE: usize = 4;
pub const MAX_SIDE: usize = 25;

/// Whether a sudoku may have this side length.
pub const fn is_sudoku_side(side: usize) -> bool {
    MIN_SIDE <= side && side <= MAX_SIDE
}

/// `(rows, columns)` or `(layers, rows, columns)`. Cells are numbered row after row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    extents: [usize; 3],
    layered: bool,
}

impl Shape {
    /// The most cells that a board of any game may have.
    pub const MAX_CELLS: usize = 4096;

    pub const fn flat(rows: usize, columns: usize) -> Self {
        Self { extents: [1, rows, columns], layered: false }
    }

    pub const fn layered(layers: usize, rows: usize, columns: usize) -> Self {
        Self { extents: [layers, rows, columns], layered: true }
    }

    /// The two or three extents, as the user states them.
    pub fn axes(&self) -> &[usize] {
        &self.extents[usize::from(!self.layered)..]
    }

    /// Layers, rows and columns; a flat board has one layer.
    pub const fn extents(&self) -> [usize; 3] {
        self.extents
    }

    pub const fn width(&self) -> usize {
        self.extents[2]
    }

    /// The total number of rows in all layers.
    pub const fn rows(&self) -> usize {
        self.extents[0] * self.extents[1]
    }

    pub const fn cells(&self) -> usize {
        self.rows() * self.width()
    }

    /// The index of `cell` along each axis.
    ///
    /// ```
    /// assert_eq!(boardcheck::board::shape::Shape::flat(9, 9).position(22), [2, 4]);
    /// ```
    pub fn position(&self, cell: usize) -> Vec<usize> {
        let [_, rows, columns] = self.extents;
        let position = [cell / (rows * columns), cell / columns % rows, cell % columns];
        position[usize::from(!self.layered)..].to_vec()
    }
}
