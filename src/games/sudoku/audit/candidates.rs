//! The candidates (pencil marks): the symbols that each cell can still hold. This module also finds
//! naked and hidden singles.

use crate::board::cells::EMPTY;
use crate::games::sudoku::Sudoku;
use crate::games::sudoku::regions::{MOST_REGIONS_OF_A_CELL, Regions};

/// A bitmask of symbols for each region. The array is longer than necessary, so that indexing it
/// with a `u8` needs no bounds check.
type ByRegion = [u32; 256];

pub struct Candidates<'a> {
    pub side: usize,
    pub regions: &'a Regions,
    /// For each cell, a bitmask of its candidates. Here the first symbol is bit 0.
    cells: Vec<u32>,
    open: Vec<OpenCell>,
    placed: ByRegion,
    /// Whether any candidate has been removed since [`Self::take_progress`] was last called.
    has_progressed: bool,
}

/// A cell whose symbol has not been placed yet.
#[derive(Clone, Copy)]
struct OpenCell {
    cell: u16,
    /// The cell's regions. The last one is repeated to fill the array, because a fixed-length loop
    /// is much faster.
    regions: [u8; MOST_REGIONS_OF_A_CELL],
}

impl OpenCell {
    fn regions(self) -> impl Iterator<Item = usize> {
        self.regions.into_iter().map(usize::from)
    }
}

impl<'a> Candidates<'a> {
    /// Creates the initial candidates: only its own symbol for a clue, and every symbol for an
    /// empty cell.
    pub fn new(sudoku: &'a Sudoku, puzzle: &[u8]) -> Self {
        let (side, regions) = (sudoku.side(), sudoku.regions());
        let symbols = |&cell: &u8| if cell == EMPTY { (1 << side) - 1 } else { 1 << (cell - 1) };
        let open = |cell: usize| {
            let its = regions.of_cell(cell);
            let regions = std::array::from_fn(|at| its[at.min(its.len() - 1)].region);
            OpenCell { cell: cell as u16, regions }
        };
        let (cells, open) =
            (puzzle.iter().map(symbols).collect(), (0..puzzle.len()).map(open).collect());
        Self { side, regions, cells, open, placed: [0; _], has_progressed: false }
    }

    pub fn of(&self, cell: usize) -> u32 {
        self.cells[cell]
    }

    pub fn open_cells_of(&self, region: usize) -> usize {
        self.side - self.placed[region].count_ones() as usize
    }

    pub fn remove(&mut self, cell: usize, symbols: u32) {
        self.has_progressed |= self.cells[cell] & symbols != 0;
        self.cells[cell] &= !symbols;
    }

    /// If a cell has only one candidate, removes that symbol from the other cells of its regions.
    pub fn naked_singles(&mut self) {
        let Self { cells, open, placed, .. } = self;
        let mut removed = 0;
        let mut has_singles =
            open.iter().any(|open| cells[usize::from(open.cell)].is_power_of_two());
        while has_singles {
            has_singles = false;
            open.retain(|open| {
                let symbols = &mut cells[usize::from(open.cell)];
                let taken = open.regions().fold(0, |taken, region| taken | placed[region]);
                removed |= *symbols & taken;
                *symbols &= !taken;
                if symbols.is_power_of_two() {
                    open.regions().for_each(|region| placed[region] |= *symbols);
                    has_singles = true;
                }
                !symbols.is_power_of_two()
            });
        }
        self.has_progressed |= removed != 0;
    }

    /// If a symbol fits in only one cell of a region, removes that cell's other candidates.
    pub fn hidden_singles(&mut self) {
        let (mut once, mut twice): (ByRegion, ByRegion) = ([0; _], [0; _]);
        for cell in self.open.iter().map(|open| usize::from(open.cell)) {
            for region in self.regions.of_cell(cell).iter().map(|its| usize::from(its.region)) {
                twice[region] |= once[region] & self.cells[cell];
                once[region] |= self.cells[cell];
            }
        }
        for open in &self.open {
            let symbols = &mut self.cells[usize::from(open.cell)];
            let lone = open.regions().fold(0, |lone, region| lone | *symbols & !twice[region]);
            if lone != 0 {
                self.has_progressed |= lone != std::mem::replace(symbols, lone);
            }
        }
    }

    pub fn take_progress(&mut self) -> bool {
        std::mem::take(&mut self.has_progressed)
    }

    pub fn is_solved(&self) -> bool {
        self.open.iter().all(|open| self.of(open.cell.into()).is_power_of_two())
    }
}
