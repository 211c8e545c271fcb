//! A rectangle of a sheet's cells.

/// Rows and columns count from 0, and `bottom` and `right` lie just outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Area {
    pub top: i64,
    pub left: i64,
    pub bottom: i64,
    pub right: i64,
}

impl Area {
    pub fn at(top: i64, left: i64, height: i64, width: i64) -> Self {
        Self { top, left, bottom: top + height, right: left + width }
    }

    pub fn height(self) -> i64 {
        self.bottom - self.top
    }

    pub fn width(self) -> i64 {
        self.right - self.left
    }

    /// The same columns in just this row.
    pub fn in_row(self, top: i64) -> Self {
        Self { top, bottom: top + 1, ..self }
    }

    pub fn moved(self, down: i64, right: i64) -> Self {
        Self::at(self.top + down, self.left + right, self.height(), self.width())
    }

    /// With this many more rows above and below, and columns on each side.
    pub fn grown(self, rows: i64, columns: i64) -> Self {
        self.moved(-rows, -columns).joined(self.moved(rows, columns))
    }

    /// The smallest area round both.
    pub fn joined(self, other: Self) -> Self {
        let (top, left) = (self.top.min(other.top), self.left.min(other.left));
        let (bottom, right) = (self.bottom.max(other.bottom), self.right.max(other.right));
        Self { top, left, bottom, right }
    }

    pub fn contains(self, other: Self) -> bool {
        self.joined(other) == self
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.top.max(other.top) < self.bottom.min(other.bottom)
            && self.left.max(other.left) < self.right.min(other.right)
    }

    /// `B3:J11`, or `B3` for one cell.
    pub fn name(self) -> String {
        let first = format!("{}{}", letters(self.left), self.top + 1);
        let last = format!("{}{}", letters(self.right - 1), self.bottom);
        if first == last { first } else { format!("{first}:{last}") }
    }
}

/// `A` for column 0, and `AA` for column 26.
fn letters(column: i64) -> String {
    let before = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + column.rem_euclid(26) as u8))
}
