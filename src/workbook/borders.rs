//! The lines that are drawn between the cells of a sheet.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::cell::Place;

/// Each line belongs to the cell below it or on its right, whichever cell drew it.
#[derive(Debug, Default)]
pub struct Borders {
    above: BTreeSet<Place>,
    on_the_left: BTreeSet<Place>,
}

impl Borders {
    pub(super) fn draw(&mut self, (row, column): Place, sides: &calamine::Borders) {
        let (below, right) = ((row.saturating_add(1), column), (row, column.saturating_add(1)));
        self.above.extend(sides.top.is_visible().then_some((row, column)));
        self.above.extend(sides.bottom.is_visible().then_some(below));
        self.on_the_left.extend(sides.left.is_visible().then_some((row, column)));
        self.on_the_left.extend(sides.right.is_visible().then_some(right));
    }

    /// The first cell of each block of this size that starts in these rows, has a line all round
    /// it, and has none that runs on from there. So a part of a larger ruled table is none.
    pub fn outlines(
        &self,
        rows: RangeInclusive<u32>,
        height: u32,
        width: u32,
    ) -> impl Iterator<Item = Place> {
        let is_outlined = move |&(top, left): &Place| {
            let (bottom, right) = (top.saturating_add(height), left.saturating_add(width));
            let (above, beside) = (&self.above, &self.on_the_left);
            let runs_on_sideways =
                |row| above.contains(&(row, left.wrapping_sub(1))) || above.contains(&(row, right));
            let runs_on_up_or_down =
                |at| beside.contains(&(top.wrapping_sub(1), at)) || beside.contains(&(bottom, at));
            !(top..=bottom).any(runs_on_sideways)
                && !(left..=right).any(runs_on_up_or_down)
                && (left..right)
                    .all(|at| above.contains(&(top, at)) && above.contains(&(bottom, at)))
                && (top..bottom)
                    .all(|row| beside.contains(&(row, left)) && beside.contains(&(row, right)))
        };
        let corners = self.above.range((*rows.start(), 0)..=(*rows.end(), u32::MAX));
        corners.copied().filter(|corner| self.on_the_left.contains(corner)).filter(is_outlined)
    }
}
