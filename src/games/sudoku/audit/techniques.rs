//! The techniques that a human solver uses to eliminate candidates. Fish use only rows and columns,
//! and the other techniques use every region.

use super::candidates::Candidates;
use super::subsets::{self, Openings};
use crate::games::sudoku::bits::members;
use crate::games::sudoku::regions::Regions;

#[derive(Clone, Copy, Debug)]
pub enum Technique {
    NakedSingles,
    HiddenSingles,
    LockedCandidates,
    /// Naked and hidden subsets, from pairs up to `largest` cells.
    Subsets {
        largest: u32,
    },
    /// Fish, from X-wings (two rows or columns) up to `largest` rows or columns.
    Fish {
        largest: u32,
    },
    XyWings,
}

impl Technique {
    /// Applies the technique across the board once, and returns whether it eliminated any
    /// candidate.
    pub fn apply(self, candidates: &mut Candidates) -> bool {
        match self {
            Self::NakedSingles => candidates.naked_singles(),
            Self::HiddenSingles => candidates.hidden_singles(),
            Self::LockedCandidates => locked_candidates(candidates),
            Self::Subsets { largest } => subsets(candidates, largest),
            Self::Fish { largest } => fish(candidates, largest),
            Self::XyWings => xy_wings(candidates),
        }
        candidates.take_progress()
    }
}

/// If all of a region's candidates for a symbol are in its overlap with a second region, removes
/// that symbol from the rest of the second region.
fn locked_candidates(candidates: &mut Candidates) {
    let (regions, all_places) = (candidates.regions, (1 << candidates.side) - 1);
    let outside = |region: usize, other: usize| {
        let cells = &regions.list()[region].cells;
        members(all_places & !regions.overlap(region, other)).map(|place| cells[place])
    };
    // `one` starts after the rows and columns, which come first in the list, because any two of
    // those share at most one cell.
    for one in 2 * candidates.side..regions.list().len() {
        // Where two regions share only one cell, a locked symbol is a hidden single.
        let shares_cells = |&other: &usize| members(regions.overlap(one, other)).nth(1).is_some();
        for other in (0..one).filter(shares_cells) {
            let add = |symbols: u32, cell| symbols | candidates.of(cell);
            let locked = outside(one, other).fold(0, add) ^ outside(other, one).fold(0, add);
            if locked != 0 {
                let cells = outside(one, other).chain(outside(other, one));
                cells.for_each(|cell| candidates.remove(cell, locked));
            }
        }
    }
}

/// Finds naked and hidden subsets, by matching each region's cells with the symbols.
fn subsets(candidates: &mut Candidates, largest: u32) {
    // With five open cells, a triple eliminates the same candidates as the pair formed by the other
    // two cells, and pairs have already been tried.
    let least_open = if largest > 2 { 6 } else { 4 };
    for (number, region) in candidates.regions.list().iter().enumerate() {
        if candidates.open_cells_of(number) < least_open {
            continue;
        }
        let mut table = Openings::default();
        table.iter_mut().zip(&region.cells).for_each(|(row, &cell)| *row = candidates.of(cell));
        subsets::rule_out(&table, largest, |place, symbols| {
            candidates.remove(region.cells[place], symbols)
        });
    }
}

/// Finds fish, by matching the board's rows with its columns for each symbol.
fn fish(candidates: &mut Candidates, largest: u32) {
    let side = candidates.side;
    let mut tables = vec![Openings::default(); side];
    for (row, column) in (0..side).flat_map(|row| (0..side).map(move |column| (row, column))) {
        let symbols = members(candidates.of(row * side + column));
        symbols.for_each(|symbol| tables[symbol][row] |= 1 << column);
    }
    for (symbol, table) in tables.iter().enumerate() {
        subsets::rule_out(table, largest, |row, columns| {
            members(columns).for_each(|column| candidates.remove(row * side + column, 1 << symbol));
        });
    }
}

/// Finds XY-wings. A pivot cell with only the candidates X and Y sees two wing cells: one with only
/// X and Z, and one with only Y and Z. One of the wings must be Z, so Z is removed from every cell
/// that sees both.
fn xy_wings(candidates: &mut Candidates) {
    let (regions, cells) = (candidates.regions, 0..candidates.side.pow(2));
    let mut pairs = Vec::with_capacity(cells.len());
    let has_two = |&cell: &usize| candidates.of(cell).count_ones() == 2;
    pairs.extend(
        cells
            .clone()
            .filter(has_two)
            .map(|cell| (cell, candidates.of(cell), set_of_regions(regions, cell))),
    );
    let mut wings = Vec::with_capacity(pairs.len());
    for &(_, xy, of_pivot) in &pairs {
        let is_wing = |&(_, xz, of_wing): &(_, u32, u128)| {
            (xy & xz).is_power_of_two() & (of_pivot & of_wing != 0)
        };
        wings.clear();
        wings.extend(pairs.iter().copied().filter(is_wing));
        for (at, &(one, xz, of_one)) in wings.iter().enumerate() {
            for &(other, yz, of_other) in wings[..at].iter().filter(|&&(_, yz, _)| xz ^ yz == xy) {
                let z = xz & yz;
                let sees_both = |of_cell: u128| of_cell & of_one != 0 && of_cell & of_other != 0;
                for cell in cells.clone().filter(|&cell| cell != one && cell != other) {
                    if candidates.of(cell) & z != 0 && sees_both(set_of_regions(regions, cell)) {
                        candidates.remove(cell, z);
                    }
                }
            }
        }
    }
}

/// Returns a bitmask of the regions that contain a cell. Two cells "see" each other if they share a
/// region.
fn set_of_regions(regions: &Regions, cell: usize) -> u128 {
    regions.of_cell(cell).iter().fold(0, |set, its| set | 1 << its.region)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::board::cells::EMPTY;
    use crate::games::sudoku::seeded::{minimal_puzzle, solve};
    use crate::games::sudoku::{Sudoku, Variant, jigsaw::JigsawMap};

    /// The techniques, with a separate entry for each size. Each is tried only when the earlier
    /// ones make no progress, so a size counts as used only if it finds something new.
    const BY_SIZE: [Technique; 10] = [
        Technique::NakedSingles,
        Technique::HiddenSingles,
        Technique::LockedCandidates,
        Technique::Subsets { largest: 2 },
        Technique::Fish { largest: 2 },
        Technique::Subsets { largest: 3 },
        Technique::Fish { largest: 3 },
        Technique::Subsets { largest: 4 },
        Technique::Fish { largest: 4 },
        Technique::XyWings,
    ];

    fn every_kind_of_sudoku() -> Vec<(Sudoku, usize)> {
        let boxed = |rows, columns| Sudoku::new(rows, columns, None).unwrap();
        let map = JigsawMap::parse(b"AAABBB AACCBB ACCCCB DDDEEE DDFFEE DFFFFE").unwrap();
        vec![
            (Sudoku::CLASSIC, 1000),
            (boxed(2, 3), 100),
            (boxed(4, 2), 20),
            (boxed(3, 4), 3),
            (boxed(2, 3).with_variant(Variant::Diagonal).unwrap(), 100),
            (Sudoku::CLASSIC.with_variant(Variant::Diagonal).unwrap(), 10),
            (Sudoku::CLASSIC.with_variant(Variant::Windoku).unwrap(), 10),
            (Sudoku::jigsaw(map, None).unwrap(), 100),
        ]
    }

    /// Only one random puzzle in many thousands needs a jellyfish.
    const NEEDS_A_JELLYFISH: &[u8] =
        b"7.8.....9.4.1......6..9..281..2........7..3...9..6....426.8.1.3..7..128....6.....";

    #[test]
    fn no_technique_removes_the_true_symbol() {
        let (mut rng, mut uses) = (Rng::with_seed(1), [0; BY_SIZE.len()]);
        let mut check = |sudoku: &Sudoku, puzzle: &[u8]| {
            let solution = &solve(sudoku, puzzle).first[0];
            let mut candidates = Candidates::new(sudoku, puzzle);
            while let Some(used) = BY_SIZE.iter().position(|each| each.apply(&mut candidates)) {
                uses[used] += 1;
                let is_kept = |cell: usize| candidates.of(cell) >> (solution[cell] - 1) & 1 == 1;
                assert!((0..puzzle.len()).all(is_kept), "{:?} on {puzzle:?}", BY_SIZE[used]);
            }
        };
        for (sudoku, count) in every_kind_of_sudoku() {
            (0..count).for_each(|_| check(&sudoku, &minimal_puzzle(&sudoku, &mut rng)));
        }
        let rare = crate::parse::read(&NEEDS_A_JELLYFISH, Sudoku::CLASSIC.notation()).unwrap();
        check(&Sudoku::CLASSIC, &rare);
        assert!(!uses.contains(&0), "a technique was never tested: {uses:?}");
    }

    /// Returns the candidates of an empty 9x9, with the first symbol removed from all of `cells`
    /// except those in `kept`.
    fn confined<'a>(sudoku: &'a Sudoku, cells: &[usize], kept: &[usize]) -> Candidates<'a> {
        let mut candidates = Candidates::new(sudoku, &[EMPTY; 81]);
        for &cell in cells.iter().filter(|cell| !kept.contains(cell)) {
            candidates.remove(cell, 1);
        }
        candidates
    }

    /// The cells from which a technique removes the first symbol.
    fn removals(technique: Technique, mut candidates: Candidates) -> Vec<usize> {
        let mut holders: Vec<_> = (0..81).filter(|&cell| candidates.of(cell) & 1 == 1).collect();
        technique.apply(&mut candidates);
        holders.retain(|&cell| candidates.of(cell) & 1 == 0);
        holders
    }

    #[test]
    fn a_box_can_lock_a_symbol_on_a_diagonal() {
        let sudoku = Sudoku::CLASSIC.with_variant(Variant::Diagonal).unwrap();
        let candidates = confined(&sudoku, &[0, 1, 2, 9, 10, 11, 18, 19, 20], &[0, 20]);
        assert_eq!(removals(Technique::LockedCandidates, candidates), [30, 40, 50, 60, 70, 80]);
    }

    #[test]
    fn an_x_wing_clears_its_two_columns() {
        let (sudoku, rows) = (Sudoku::CLASSIC, Vec::from_iter((0..9).chain(72..81)));
        let candidates = confined(&sudoku, &rows, &[0, 8, 72, 80]);
        let columns: Vec<_> = (1..8).flat_map(|row| [9 * row, 9 * row + 8]).collect();
        assert_eq!(removals(Technique::Fish { largest: 2 }, candidates), columns);
    }

    #[test]
    fn an_xy_wing_clears_the_cell_that_sees_both_wings() {
        let sudoku = Sudoku::CLASSIC;
        let mut candidates = Candidates::new(&sudoku, &[EMPTY; 81]);
        for (cell, symbols) in [(0, 0b110), (8, 0b011), (72, 0b101)] {
            candidates.remove(cell, !symbols);
        }
        assert_eq!(removals(Technique::XyWings, candidates), [80]);
    }
}
