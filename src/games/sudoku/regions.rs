//! A sudoku's rules as data: a list of named regions, in each of which no symbol may repeat.

use std::sync::OnceLock;

use super::Variant;
use super::jigsaw::JigsawMap;
use crate::board::shape::MAX_SIDE;
use crate::board::violation::Rule;

/// Every cell is in a row, a column and a box, and in at most two more regions: both diagonals.
pub const MOST_REGIONS_OF_A_CELL: usize = 5;

/// The rows and columns of the top left corners of a windoku's four windows.
const WINDOW_CORNERS: [(usize, usize); 4] = [(1, 1), (1, 5), (5, 1), (5, 5)];

/// A row, column, box or other group of cells in which no symbol may repeat. It has as many cells
/// as there are symbols.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    /// The kind of region, which is also the rule that is broken if a symbol repeats in it.
    pub rule: Rule,
    /// Identifies the region among those of its kind: a number starting from 1, or its label in a
    /// jigsaw map.
    pub label: String,
    /// The region's cells in reading order. The index of a cell in this list is called its *place*
    /// in the region.
    pub cells: Vec<usize>,
}

/// One region that a cell belongs to, and the cell's place in that region.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Membership {
    pub region: u8,
    pub place: u8,
}

/// All the regions of a sudoku, in this order: rows, columns, boxes or jigsaw regions, and then any
/// diagonals or windows.
///
/// ```
/// use boardcheck::games::sudoku::Sudoku;
///
/// let regions = Sudoku::CLASSIC.regions().clone();
/// let (first_row, second_box) = (0, 19);
/// assert_eq!(regions.list()[second_box].cells[..4], [3, 4, 5, 12]);
/// assert_eq!(regions.overlap(first_row, second_box), 0b111_000);
/// ```
#[derive(Clone, Debug)]
pub struct Regions {
    list: Vec<Region>,
    /// For each cell, how many regions it is in, and which.
    memberships: Vec<(u8, [Membership; MOST_REGIONS_OF_A_CELL])>,
    /// The result of [`Self::overlap`] for every pair of regions, as a flattened square table.
    overlaps: Vec<u32>,
}

impl Regions {
    /// Returns the regions of a sudoku with rectangular boxes. Each list is built once and cached.
    pub(super) fn with_boxes(
        rows: usize,
        columns: usize,
        variant: Option<Variant>,
    ) -> &'static Self {
        type ByVariant = [OnceLock<Box<Regions>>; 1 + Variant::ALL.len()];
        static BUILT: [[ByVariant; MAX_SIDE]; MAX_SIDE] =
            [const { [const { [const { OnceLock::new() }; _] }; _] }; _];

        let slot = &BUILT[rows - 1][columns - 1][variant.map_or(0, |variant| 1 + variant as usize)];
        slot.get_or_init(|| {
            let side = rows * columns;
            let corner = |number: usize| (number / rows * rows, number % rows * columns);
            let boxes = (0..side).map(|number| rectangle(corner(number), (rows, columns), side));
            Box::new(Self::new(side, numbered(Rule::Box, boxes), variant))
        })
    }

    pub(super) fn with_map(map: &JigsawMap, variant: Option<Variant>) -> Self {
        let region = |label| Region {
            rule: Rule::Region,
            label: char::from(label).into(),
            cells: map.cells_labelled(label).collect(),
        };
        Self::new(map.side(), map.distinct_labels().into_iter().map(region), variant)
    }

    fn new(side: usize, boxes: impl Iterator<Item = Region>, variant: Option<Variant>) -> Self {
        let rows = (0..side).map(|row| rectangle((row, 0), (1, side), side));
        let columns = (0..side).map(|column| rectangle((0, column), (side, 1), side));
        let mut list: Vec<_> =
            numbered(Rule::Row, rows).chain(numbered(Rule::Column, columns)).chain(boxes).collect();
        match variant {
            None => {}
            Some(Variant::Diagonal) => {
                let falling = (0..side).map(|row| row * side + row).collect();
                let rising = (0..side).map(|row| row * side + side - 1 - row).collect();
                list.extend(numbered(Rule::Diagonal, [falling, rising]));
            }
            Some(Variant::Windoku) => {
                let windows = WINDOW_CORNERS.map(|corner| rectangle(corner, (3, 3), side));
                list.extend(numbered(Rule::Window, windows));
            }
        }
        Self::indexed(list, side)
    }

    /// Builds the look-up tables for [`Self::of_cell`] and [`Self::overlap`].
    fn indexed(list: Vec<Region>, side: usize) -> Self {
        let mut memberships = vec![(0, [Membership::default(); _]); side * side];
        for (region, Region { cells, .. }) in (0..).zip(&list) {
            for (place, &cell) in (0..).zip(cells) {
                let (count, regions) = &mut memberships[cell];
                regions[usize::from(*count)] = Membership { region, place };
                *count += 1;
            }
        }
        let mut overlaps = vec![0; list.len() * list.len()];
        for (count, regions) in &memberships {
            let regions = &regions[..usize::from(*count)];
            for one in regions {
                for other in regions {
                    let at = usize::from(one.region) * list.len() + usize::from(other.region);
                    overlaps[at] |= 1 << one.place;
                }
            }
        }
        Self { list, memberships, overlaps }
    }

    pub fn list(&self) -> &[Region] {
        &self.list
    }

    /// The regions that a cell is in, in the order of the list.
    #[inline]
    pub fn of_cell(&self, cell: usize) -> &[Membership] {
        let (count, regions) = &self.memberships[cell];
        &regions[..usize::from(*count)]
    }

    /// Returns a bitmask of the places in `region` whose cells are also in `other`.
    #[inline]
    pub fn overlap(&self, region: usize, other: usize) -> u32 {
        self.overlaps[region * self.list.len() + other]
    }
}

fn numbered(
    rule: Rule,
    regions: impl IntoIterator<Item = Vec<usize>>,
) -> impl Iterator<Item = Region> {
    let region =
        move |(number, cells): (usize, _)| Region { rule, label: number.to_string(), cells };
    (1..).zip(regions).map(region)
}

fn rectangle(
    (top, left): (usize, usize),
    (rows, columns): (usize, usize),
    side: usize,
) -> Vec<usize> {
    (0..rows * columns)
        .map(|place| (top + place / columns) * side + left + place % columns)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells_of(regions: &Regions, rule: Rule) -> Vec<&[usize]> {
        let of_the_kind = regions.list().iter().filter(|region| region.rule == rule);
        of_the_kind.map(|region| &region.cells[..]).collect()
    }

    #[test]
    fn boxes_are_numbered_in_reading_order() {
        let boxes = cells_of(Regions::with_boxes(2, 3, None), Rule::Box);
        assert_eq!(boxes[1..3], [[3, 4, 5, 9, 10, 11], [12, 13, 14, 18, 19, 20]]);
    }

    #[test]
    fn the_centre_is_on_both_diagonals() {
        let regions = Regions::with_boxes(3, 3, Some(Variant::Diagonal));
        let of_centre: Vec<_> = regions.of_cell(40).iter().map(|its| its.region).collect();
        assert_eq!(of_centre, [4, 13, 22, 27, 28]);
    }

    #[test]
    fn windows_start_one_cell_in_from_each_corner() {
        let windows = cells_of(Regions::with_boxes(3, 3, Some(Variant::Windoku)), Rule::Window);
        let corners: Vec<_> = windows.iter().map(|cells| (cells[0], cells[8])).collect();
        assert_eq!(corners, [(10, 30), (14, 34), (46, 66), (50, 70)]);
    }

    #[test]
    fn a_map_of_the_ordinary_boxes_gives_those_boxes() {
        let map = JigsawMap::parse(b"zzaa zzaa 1100 1100").unwrap();
        let (jigsaw, boxed) = (Regions::with_map(&map, None), Regions::with_boxes(2, 2, None));
        assert_eq!(cells_of(&jigsaw, Rule::Region), cells_of(boxed, Rule::Box));
    }
}
