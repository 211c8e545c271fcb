//! The general solver, which treats a sudoku with any list of regions as an exact cover problem.
//!
//! A candidate is a symbol in a cell. It satisfies several constraints: that its cell needs a
//! symbol, and that each of the cell's regions needs that symbol. A solution satisfies every
//! constraint exactly once.
//!
//! The solver has a single deduction rule. If all the remaining candidates of one constraint also
//! satisfy a second constraint, the second constraint's other candidates are eliminated. Naked
//! singles, hidden singles and locked candidates are all special cases of this rule.

mod urgency;

use urgency::most_urgent;

use super::search::{End, Search};
use crate::board::cells::EMPTY;
use crate::games::sudoku::Sudoku;
use crate::games::sudoku::bits::members;
use crate::games::sudoku::regions::{Membership, Region, Regions};

/// The first attempt may make this many guesses per cell of the board without finding a solution.
/// Each restart raises the limit by a quarter.
const FIRST_GUESSES_PER_CELL: u64 = 4;

/// A symbol in a cell. Symbols are numbered from 0 here.
#[derive(Clone, Copy)]
struct Candidate {
    cell: u16,
    symbol: u8,
}

/// The index of a constraint, which a solution must satisfy exactly once. The first indices are
/// those of the cells, and mean "this cell needs a symbol". The rest mean "this region needs this
/// symbol", with [`REGION_STRIDE`] indices for each region. A region's indices beyond the last
/// symbol are unused, and never have a candidate.
type Constraint = usize;

/// The number of constraint indices for each region. It is at least the largest side, and is a
/// power of two so that no division is needed.
const REGION_STRIDE: usize = 32;

struct Cover<'a> {
    cell_count: usize,
    regions: &'a Regions,
    /// For each constraint, a bitmask of its remaining candidates: symbols for a cell's constraint,
    /// and places for a region's constraint.
    open: Vec<u32>,
    /// How often each constraint has caused a dead end, plus one. The solver prefers to guess at
    /// the constraints that fail most often.
    failures: Vec<u32>,
    /// The candidates ruled out so far, to be put back on backtracking.
    trail: Vec<Candidate>,
    /// The constraints whose candidates have changed, which `deduce` still has to examine.
    changed: Vec<u16>,
}

/// The error for a contradiction: some constraint has no candidate left.
struct DeadEnd;

pub fn solve(sudoku: &Sudoku, cells: &[u8], search: &mut Search) -> Result<(), End> {
    let Ok(mut cover) = Cover::new(sudoku, cells) else { return Ok(()) };
    // A bad early guess can make the search extremely slow, so restart with a higher limit until a
    // solution is found. The failure counts are kept, and guide the next attempt.
    let mut guess_limit = FIRST_GUESSES_PER_CELL * cells.len() as u64;
    loop {
        let start = cover.trail.len();
        match cover.explore(search, search.guesses + guess_limit) {
            Err(End::GuessLimit) => cover.undo(start),
            outcome => return outcome,
        }
        guess_limit += guess_limit / 4;
    }
}

/// Returns a bitmask of the allowed symbols for each cell: only its given if it has one, and
/// otherwise every symbol that is not a given in any of its regions.
fn allowed_symbols(sudoku: &Sudoku, cells: &[u8]) -> impl Iterator<Item = u32> {
    let (regions, all) = (sudoku.regions(), (1 << sudoku.side()) - 1);
    let given = |cell: usize| (1 << cells[cell]) >> 1;
    let given_in = |region: &Region| region.cells.iter().fold(0, |any, &cell| any | given(cell));
    let taken: Vec<u32> = regions.list().iter().map(given_in).collect();
    (0..cells.len()).map(move |cell| match cells[cell] {
        EMPTY => regions
            .of_cell(cell)
            .iter()
            .fold(all, |left, its| left & !taken[usize::from(its.region)]),
        _ => given(cell),
    })
}

impl<'a> Cover<'a> {
    /// Starts from the candidates that the givens allow, and deduces what follows.
    fn new(sudoku: &'a Sudoku, cells: &[u8]) -> Result<Self, DeadEnd> {
        let (side, regions) = (sudoku.side(), sudoku.regions());
        let constraints = cells.len() + regions.list().len() * REGION_STRIDE;
        let mut cover = Self {
            cell_count: cells.len(),
            regions,
            open: vec![0; constraints],
            failures: vec![1; constraints],
            trail: Vec::new(),
            changed: Vec::with_capacity(constraints),
        };
        for (cell, symbols) in allowed_symbols(sudoku, cells).enumerate() {
            for symbol in members(symbols) {
                cover.put_back(Candidate { cell: cell as u16, symbol: symbol as u8 });
            }
        }
        for constraint in 0..constraints {
            if cover.region_and_symbol(constraint).is_none_or(|(_, symbol)| symbol < side) {
                if cover.open[constraint] == 0 {
                    return Err(DeadEnd);
                }
                cover.changed.push(constraint as u16);
            }
        }
        cover.deduce().map(|()| cover)
    }

    /// The constraint that a region needs a symbol.
    fn constraint(&self, region: u8, symbol: u8) -> Constraint {
        self.cell_count + usize::from(region) * REGION_STRIDE + usize::from(symbol)
    }

    /// Returns the region and the symbol of a region's constraint, or `None` for a cell's
    /// constraint.
    fn region_and_symbol(&self, constraint: Constraint) -> Option<(usize, usize)> {
        let number = constraint.checked_sub(self.cell_count)?;
        Some((number / REGION_STRIDE, number % REGION_STRIDE))
    }

    /// Returns the candidate of `constraint` that corresponds to the lowest set bit of `bits`.
    fn candidate(&self, constraint: Constraint, bits: u32) -> Candidate {
        let bit = bits.trailing_zeros() as usize;
        let (cell, symbol) = match self.region_and_symbol(constraint) {
            None => (constraint, bit),
            Some((region, symbol)) => (self.regions.list()[region].cells[bit], symbol),
        };
        Candidate { cell: cell as u16, symbol: symbol as u8 }
    }

    /// Searches every branch from the current state. Fails with [`End::GuessLimit`] if the number
    /// of guesses exceeds `give_up` before any solution has been found.
    fn explore(&mut self, search: &mut Search, give_up: u64) -> Result<(), End> {
        while let Some(constraint) = most_urgent(&self.open, &self.failures) {
            search.note_guess()?;
            if search.guesses > give_up && search.found.count == 0 {
                return Err(End::GuessLimit);
            }
            let (guess, before) = (1 << self.open[constraint].trailing_zeros(), self.trail.len());
            if self.rule_out(constraint, !guess).and_then(|()| self.deduce()).is_ok() {
                self.explore(search, give_up)?;
            }
            self.undo(before);
            if self.rule_out(constraint, guess).and_then(|()| self.deduce()).is_err() {
                self.note_failure(constraint);
                return Ok(());
            }
        }
        let cells = &self.open[..self.cell_count];
        search.note_solution(|| cells.iter().map(|open| open.trailing_zeros() as u8 + 1).collect())
    }

    fn deduce(&mut self) -> Result<(), DeadEnd> {
        while let Some(constraint) = self.changed.pop().map(usize::from) {
            let open = self.open[constraint];
            let Candidate { cell, symbol } = self.candidate(constraint, open);
            let regions = self.regions.of_cell(cell.into());
            if let Some((own, _)) = self.region_and_symbol(constraint) {
                if open & (open - 1) == 0 {
                    self.rule_out(cell.into(), !(1 << symbol))?;
                }
                for &Membership { region, .. } in regions {
                    if open & !self.regions.overlap(own, region.into()) == 0 {
                        let shared = self.regions.overlap(region.into(), own);
                        self.rule_out(self.constraint(region, symbol), !shared)?;
                    }
                }
            } else if open & (open - 1) == 0 {
                for &Membership { region, place } in regions {
                    self.rule_out(self.constraint(region, symbol), !(1 << place))?;
                }
            }
        }
        Ok(())
    }

    /// Eliminates the candidates of `constraint` that are in `bits`, removing each from every
    /// constraint that it could satisfy.
    #[inline(always)]
    fn rule_out(&mut self, constraint: Constraint, bits: u32) -> Result<(), DeadEnd> {
        while let left @ 1.. = self.open[constraint] & bits {
            self.remove(self.candidate(constraint, left))?;
        }
        Ok(())
    }

    fn remove(&mut self, candidate: Candidate) -> Result<(), DeadEnd> {
        self.trail.push(candidate);
        let mut unmet = None;
        self.for_each_constraint(candidate, |cover, constraint, bit| {
            cover.open[constraint] &= !bit;
            cover.changed.push(constraint as u16);
            unmet = unmet.or((cover.open[constraint] == 0).then_some(constraint));
        });
        let Some(unmet) = unmet else { return Ok(()) };
        self.note_failure(unmet);
        Err(DeadEnd)
    }

    fn put_back(&mut self, candidate: Candidate) {
        self.for_each_constraint(candidate, |cover, constraint, bit| cover.open[constraint] |= bit);
    }

    fn note_failure(&mut self, constraint: Constraint) {
        self.failures[constraint] = self.failures[constraint].saturating_add(1);
    }

    fn undo(&mut self, trail_len: usize) {
        self.changed.clear();
        for at in trail_len..self.trail.len() {
            self.put_back(self.trail[at]);
        }
        self.trail.truncate(trail_len);
    }

    /// Calls `visit` with each constraint that a candidate could satisfy, and with the candidate's
    /// bit in that constraint's bitmask.
    #[inline(always)]
    fn for_each_constraint(
        &mut self,
        Candidate { cell, symbol }: Candidate,
        mut visit: impl FnMut(&mut Self, Constraint, u32),
    ) {
        visit(self, cell.into(), 1 << symbol);
        for &Membership { region, place } in self.regions.of_cell(cell.into()) {
            visit(self, self.constraint(region, symbol), 1 << place);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The symbols that deduction leaves in each cell of a 6x6, given its first rows.
    fn deduced(rows: &str) -> Option<Vec<u32>> {
        let sudoku = Sudoku::new(2, 3, None).unwrap();
        let mut cells: Vec<u8> =
            rows.bytes().filter_map(|byte| sudoku.notation().character(byte)).collect();
        cells.resize(36, EMPTY);
        Cover::new(&sudoku, &cells).ok().map(|cover| cover.open)
    }

    #[test]
    fn singles_follow_from_the_givens() {
        assert_eq!(deduced("12345.").unwrap()[35], 0b011_111);
        assert_eq!(deduced(".23... ...1..").unwrap()[0], 0b000_001);
    }

    #[test]
    fn symbols_locked_in_a_row_leave_the_rest_of_it() {
        assert_eq!(deduced("...... 123...").unwrap()[5], 0b000_111);
    }

    #[test]
    fn a_repeated_given_is_a_dead_end() {
        assert_eq!(deduced("1....1"), None);
    }
}
