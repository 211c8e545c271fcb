//! The lines that are drawn between the cells of a sheet.

use std::collections::BTreeSet;

use super::cell::Place;

/// The greatest height, in rows, at which an outlined block below a boxed heading is likely to be a
/// box for notes rather than a grid.
const TALLEST_BOX: u32 = 5;

/// The sides of a cell on which its style draws a line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sides {
    pub top: bool,
    pub bottom: bool,
    pub left: bool,
    pub right: bool,
}

impl Sides {
    /// The approximate memory, in bytes, that the borders of one cell take.
    pub const BYTES: usize = 64;

    /// Sets the side with this name. Does nothing if `name` is not the name of a side.
    pub fn set(&mut self, name: &str, is_drawn: bool) {
        match name {
            "top" => self.top = is_drawn,
            "bottom" => self.bottom = is_drawn,
            "left" | "start" => self.left = is_drawn,
            "right" | "end" => self.right = is_drawn,
            _ => {}
        }
    }

    pub fn any(self) -> bool {
        self != Self::default()
    }
}

/// The border lines of a sheet. Each line is stored under the cell below it or to its right,
/// whichever cell's style drew it.
#[derive(Debug, Default)]
pub struct Borders {
    above: BTreeSet<Place>,
    on_the_left: BTreeSet<Place>,
}

impl Borders {
    pub(super) fn draw(&mut self, (row, column): Place, sides: Sides) {
        let (below, right) = ((row.saturating_add(1), column), (row, column.saturating_add(1)));
        self.above.extend(sides.top.then_some((row, column)));
        self.above.extend(sides.bottom.then_some(below));
        self.on_the_left.extend(sides.left.then_some((row, column)));
        self.on_the_left.extend(sides.right.then_some(right));
    }

    /// Removes the vertical lines inside a merged block, in its first and last rows. A spreadsheet
    /// does not show those lines.
    pub(super) fn hide_within(&mut self, first: Place, last: Place) {
        for row in [first.0, last.0].into_iter().filter(|_| first.1 < last.1) {
            let hidden = self.on_the_left.range((row, first.1 + 1)..=(row, last.1));
            for line in hidden.copied().collect::<Vec<_>>() {
                self.on_the_left.remove(&line);
            }
        }
    }

    /// The first cell of each block of this size that [is outlined](Self::is_outlined).
    pub fn outlines(&self, height: u32, width: u32) -> impl Iterator<Item = Place> {
        let corners = self.above.intersection(&self.on_the_left).copied();
        corners.filter(move |&corner| self.is_outlined(corner, height, width))
    }

    /// Whether a block has a border all around it, and no line continues outwards from that border.
    /// So a part of a larger ruled table does not count as outlined. As an exception, the outline
    /// itself may continue beyond a block that is taller than `TALLEST_BOX`, as it does when it
    /// also encloses a title.
    pub fn is_outlined(&self, (top, left): Place, height: u32, width: u32) -> bool {
        let (bottom, right) = (top.saturating_add(height), left.saturating_add(width));
        let (above, beside) = (&self.above, &self.on_the_left);
        let runs_on_sideways =
            |row| above.contains(&(row, left.wrapping_sub(1))) || above.contains(&(row, right));
        let runs_on_up_or_down =
            |at| beside.contains(&(top.wrapping_sub(1), at)) || beside.contains(&(bottom, at));
        // The exception does not apply if only the rows or only the columns are ruled, because then
        // nothing but the outline shows where the block ends.
        let has_rows = (top + 1..bottom).any(|row| above.contains(&(row, left)));
        let has_columns = (left + 1..right).any(|at| beside.contains(&(top, at)));
        let inset = u32::from(has_rows == has_columns && height > TALLEST_BOX);
        !(top + inset..=bottom - inset).any(runs_on_sideways)
            && !(left + inset..=right - inset).any(runs_on_up_or_down)
            && (left..right).all(|at| above.contains(&(top, at)) && above.contains(&(bottom, at)))
            && (top..bottom)
                .all(|row| beside.contains(&(row, left)) && beside.contains(&(row, right)))
    }
}
