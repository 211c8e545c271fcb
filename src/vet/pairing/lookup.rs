//! Finding solutions anywhere in a file, by solving each puzzle and looking that grid up.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};

use super::{Pair, Waiting};
use crate::batch::parallel;
use crate::cancel::Stop;
use crate::files::Refusal;
use crate::vet::checker::Checker;

/// If a puzzle has several solutions, the file may give any of them. This many are looked up.
const MOST_SOLUTIONS: u64 = 32;

/// Gives each puzzle the earliest unclaimed grid that solves it. It fails only if it is stopped.
pub fn pairs(waiting: &mut [Waiting], checker: &Checker, stop: Stop) -> Result<Vec<Pair>, Refusal> {
    let mut grids = FullGrids::among(waiting);
    if grids.places.is_empty() {
        return Ok(Vec::new());
    }
    solve_new_puzzles(waiting, checker, stop)?;
    let mut pairs = Vec::new();
    for (puzzle, each) in waiting.iter().enumerate() {
        if let Some(fingerprints) = &each.fingerprints
            && let Some(solution) = grids.take_earliest(fingerprints)
        {
            pairs.push(Pair { puzzle, solution });
        }
    }
    Ok(pairs)
}

fn solve_new_puzzles(
    waiting: &mut [Waiting],
    checker: &Checker,
    stop: Stop,
) -> Result<(), Refusal> {
    let mut puzzles: Vec<_> = waiting
        .iter_mut()
        .filter(|each| each.fingerprints.is_none() && each.unpaired_puzzle().is_some())
        .collect();
    let found = parallel::map(&puzzles, checker.nanoseconds_to_solve(), stop, |puzzle, stop| {
        let solutions = checker.solutions(&puzzle.entry, MOST_SOLUTIONS, stop);
        solutions.iter().map(|cells| fingerprint(cells)).collect()
    });
    for (puzzle, fingerprints) in puzzles.iter_mut().zip(found.ok_or_else(Refusal::interrupted)?) {
        puzzle.fingerprints = Some(fingerprints);
    }
    Ok(())
}

/// A hash that stands for a grid. A collision cannot make a wrong solution pass, because every
/// solution is checked after it has been paired.
fn fingerprint(cells: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(cells);
    hasher.finish()
}

/// The full grids that no puzzle has claimed.
struct FullGrids {
    /// For each fingerprint, the places of the grids that have it, with the earliest last.
    places: HashMap<u64, Vec<usize>>,
}

impl FullGrids {
    fn among(waiting: &[Waiting]) -> Self {
        let mut places = HashMap::<u64, Vec<usize>>::new();
        for (place, each) in waiting.iter().enumerate().rev() {
            if let Some(cells) = each.unpaired_full_grid() {
                places.entry(fingerprint(cells)).or_default().push(place);
            }
        }
        Self { places }
    }

    /// Claims the earliest grid that has one of these fingerprints, and returns its place.
    fn take_earliest(&mut self, fingerprints: &[u64]) -> Option<usize> {
        let candidates = fingerprints
            .iter()
            .filter_map(|fingerprint| Some((*self.places.get(fingerprint)?.last()?, fingerprint)));
        let (_, fingerprint) = candidates.min()?;
        self.places.get_mut(fingerprint)?.pop()
    }
}
