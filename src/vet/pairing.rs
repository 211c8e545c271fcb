//! Which board of a file is the solution of which puzzle. Their content decides, and not their
//! order.
//!
//! Two neighbours that plainly belong together are paired as they come, so that such a file
//! streams. Any other board waits, with all those after it, until the end of the file.

use std::cmp::Reverse;
use std::collections::VecDeque;

use crate::board::notation::EMPTY;
use crate::cancel::{Cancel, Stop};
use crate::files::{Entry, Solution, clues_kept};

/// After this many pairs of neighbours, the file is taken to have each solution beside its puzzle.
const PLAIN_LAYOUT: usize = 1000;

/// How well a board solves a puzzle: the thousandths of the clues that it keeps, and whether it is
/// full.
type Fit = (usize, bool);
const PERFECT: Fit = (1000, true);

#[derive(Default)]
pub struct Pairing {
    waiting: VecDeque<Entry>,
    /// How many of those have their solution.
    paired: usize,
    has_ended: bool,
}

impl Pairing {
    pub fn push(&mut self, entry: Entry) {
        self.paired += usize::from(entry.solution.is_some());
        self.waiting.push_back(entry);
        if let Some(before) = self.waiting.len().checked_sub(2) {
            self.pair_neighbours(before, PERFECT);
        }
    }

    /// The next entry, if nothing that may follow could change it.
    pub fn pop(&mut self) -> Option<Entry> {
        if self.paired >= PLAIN_LAYOUT && !self.has_ended && !self.pair_neighbours(0, (0, false)) {
            self.pair_a_stray(0);
        }
        let is_settled = self.has_ended || free(self.waiting.front()?).is_none();
        let entry = is_settled.then(|| self.waiting.pop_front())??;
        self.paired = self.paired.saturating_sub(entry.solution.is_some().into());
        Some(entry)
    }

    /// Pairs all that still waits, since the file has ended.
    pub fn end(&mut self, stop: Stop) {
        self.has_ended = true;
        let boards: Vec<_> = self.waiting.iter().map(free).collect();
        let partners = best_pairs(&boards, &Cancel::new(stop));
        let mut entries: Vec<_> = self.waiting.drain(..).map(Some).collect();
        for (puzzle, solution) in partners {
            let solution = entries[solution].take();
            entries[puzzle].iter_mut().zip(solution).for_each(|(puzzle, it)| join(puzzle, it));
        }
        for entry in entries.into_iter().flatten() {
            self.waiting.push_back(entry);
            self.pair_a_stray(self.waiting.len().wrapping_sub(2));
        }
    }

    /// Pairs an entry with the next, in either order, if they fit at least this well.
    fn pair_neighbours(&mut self, at: usize, least: Fit) -> bool {
        let boards = [at, at + 1].map(|at| self.waiting.get(at).and_then(free));
        let [Some(first), Some(second)] = boards else { return false };
        let is_solution_first = fit(first, second) >= Some(least);
        let belong_together = is_solution_first || fit(second, first) >= Some(least);
        if belong_together {
            self.merge(at, at + usize::from(!is_solution_first));
        }
        belong_together
    }

    /// A full grid that matches no puzzle is the wrong solution of the one right before it.
    fn pair_a_stray(&mut self, at: usize) {
        let is_full = |at: usize| Some(!free(self.waiting.get(at)?)?.contains(&EMPTY));
        if is_full(at) == Some(false) && is_full(at + 1) == Some(true) {
            self.merge(at, at + 1);
        }
    }

    /// Takes the solution out. Its puzzle is then at `at`.
    fn merge(&mut self, at: usize, solution: usize) {
        if let Some(solution) = self.waiting.remove(solution) {
            join(&mut self.waiting[at], solution);
            self.paired += 1;
        }
    }
}

/// The cells of an entry that may still become a puzzle or a solution.
fn free(entry: &Entry) -> Option<&[u8]> {
    entry.board.as_deref().ok().filter(|_| entry.solution.is_none())
}

fn join(puzzle: &mut Entry, solution: Entry) {
    puzzle.solution = Some(Box::new(Solution { line: solution.line, board: solution.board }));
}

fn clues(cells: &[u8]) -> usize {
    cells.iter().filter(|&&cell| cell != EMPTY).count()
}

fn fit(board: &[u8], puzzle: &[u8]) -> Option<Fit> {
    let kept = clues_kept(board, puzzle)?;
    Some(((1000 * kept).checked_div(clues(puzzle)).unwrap_or(1000), !board.contains(&EMPTY)))
}

/// The places of each puzzle and its solution. The boards that fit best choose first.
fn best_pairs(boards: &[Option<&[u8]>], cancel: &Cancel) -> Vec<(usize, usize)> {
    let having = |is_wanted: &dyn Fn(usize, usize) -> bool| -> Vec<(usize, &[u8])> {
        let all = boards.iter().enumerate().filter_map(|(at, cells)| Some((at, (*cells)?)));
        all.filter(|(_, cells)| is_wanted(clues(cells), cells.len())).collect()
    };
    let puzzles = having(&|clues, cells| clues < cells);
    // A solution keeps most of some puzzle's clues and fills half the rest, which few puzzles do.
    let fewest = puzzles.iter().map(|(_, puzzle)| clues(puzzle)).min().unwrap_or(0);
    let solutions = having(&|clues, cells| 4 * clues > 2 * cells + fewest);
    let (mut is_taken, mut pairs) = (vec![false; boards.len()], Vec::new());
    // The search starts at the last match, so it is short if the solutions are in the puzzles'
    // order.
    let mut start = 0;
    let mut best_for = |(at, board): (usize, &[u8]), is_taken: &[bool]| {
        let mut best = None;
        for nth in (start..puzzles.len()).chain(0..start).take_while(|_| !cancel.is_requested(0)) {
            let (place, puzzle) = puzzles[nth];
            let Some(fit) = fit(board, puzzle).filter(|_| !is_taken[place]) else { continue };
            best = best.max(Some((fit, Reverse(place.abs_diff(at)), Reverse(place))));
            if fit == PERFECT {
                start = nth;
                break;
            }
        }
        best.map(|(fit, _, Reverse(place))| (fit, place))
    };
    let mut imperfect = Vec::new();
    for solution @ (at, _) in solutions {
        match best_for(solution, &is_taken) {
            Some((PERFECT, puzzle)) => {
                (is_taken[puzzle], is_taken[at]) = (true, true);
                pairs.push((puzzle, at));
            }
            best => imperfect.extend(best.map(|(fit, _)| (Reverse(fit), solution))),
        }
    }
    imperfect.sort_unstable();
    for (_, solution @ (at, _)) in imperfect {
        if let Some((_, puzzle)) = best_for(solution, &is_taken).filter(|_| !is_taken[at]) {
            (is_taken[puzzle], is_taken[at]) = (true, true);
            pairs.push((puzzle, at));
        }
    }
    pairs
}
