//! Sets of cells stored as vectors with a lane for each region, and the precomputed sets that a
//! search needs.

use fearless_simd::{prelude::*, u16x32};

use crate::games::sudoku::regions::Regions;
use crate::simd::Vector;

/// A set of cells. Each lane is a bitmask of the places in one region, so a cell has a bit in the
/// lane of every region that contains it. The first lanes are the rows.
pub type CellSet<V> = u16x32<V>;

pub const LANES: usize = 32;
const PLACES: usize = u16::BITS as usize;

/// The largest side for which every row, column and box can have its own lane.
pub const MAX_SIDE_IN_LANES: usize = LANES / 3;

/// The precomputed sets for one cell.
#[derive(Clone, Copy)]
pub struct CellSets<V: Vector> {
    pub itself: CellSet<V>,
    /// The other cells that share a region with this cell.
    pub peers: CellSet<V>,
}

pub struct Tables<V: Vector> {
    pub side: usize,
    pub all_cells: CellSet<V>,
    /// The sets of each cell in reading order, followed by a sentinel entry with empty sets that
    /// means "no cell".
    pub cells: Vec<CellSets<V>>,
    /// The index of the cell at each place of each region. Unused places point to the sentinel.
    cell_at: [[u8; PLACES]; LANES],
}

impl<V: Vector> Tables<V> {
    /// Builds the tables. This takes only a few operations for each place of each region, which is
    /// cheap enough to repeat for every search.
    #[inline(always)]
    pub fn new(simd: V, regions: &Regions, side: usize) -> Self {
        let none = CellSet::splat(simd, 0);
        let mut cells = vec![CellSets { itself: none, peers: none }; side * side + 1];
        let mut cell_at = [[(side * side) as u8; PLACES]; LANES];
        for (lane, region) in regions.list().iter().enumerate() {
            for (place, &cell) in region.cells.iter().enumerate() {
                cells[cell].itself[lane] = 1 << place;
                cell_at[lane][place] = cell as u8;
            }
        }
        let mut all_cells = none;
        for region in regions.list() {
            let mut in_region = none;
            for &cell in &region.cells {
                in_region |= cells[cell].itself;
            }
            for &cell in &region.cells {
                let CellSets { itself, peers } = &mut cells[cell];
                *peers |= in_region ^ *itself;
            }
            all_cells |= in_region;
        }
        Self { side, all_cells, cells, cell_at }
    }

    /// Returns the cell of a region at the lowest set bit of `places`, or the sentinel if `places`
    /// is 0.
    #[inline(always)]
    pub fn at(&self, region: usize, places: u16) -> &CellSets<V> {
        let place = (places | 1 << (PLACES - 1)).trailing_zeros() as usize;
        &self.cells[usize::from(self.cell_at[region % LANES][place])]
    }

    /// Returns one cell of a set, or the sentinel if the set is empty. This does not branch.
    #[inline(always)]
    pub fn any_of(&self, set: CellSet<V>) -> &CellSets<V> {
        let region = occupied(set).trailing_zeros() as usize % LANES;
        self.at(region, set[region])
    }
}

/// Returns a bitmask of the regions that contain at least one cell of `set`.
#[inline(always)]
pub fn occupied<V: Vector>(set: CellSet<V>) -> u32 {
    !(set.simd_eq(0).to_bitmask() as u32)
}

/// Returns a bitmask of the regions that contain exactly `count` cells of `set`.
#[inline(always)]
pub fn holding<V: Vector>(set: CellSet<V>, count: u16) -> u32 {
    set.count_ones().simd_eq(count).to_bitmask() as u32
}
