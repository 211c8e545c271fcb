//! Finding each puzzle's solution among the other boards of its file.
//!
//! A solution is looked for in these steps. A puzzle for which none is found is unverified, so a
//! failure here is never silent.
//!
//! 1. The puzzle's own row or record. The file reader has already attached that solution.
//! 2. A full grid next to it, if that keeps all the puzzle's clues. See [`neighbours`].
//! 3. Any full grid that equals one of the puzzle's solutions. See [`lookup`].
//! 4. The full grid that keeps most of its clues. See [`closest`].
//! 5. A leftover grid right after it, which is then a wrong, damaged or unfinished solution.
//!
//! Step 2 is done as the boards arrive, so a file of neighbouring pairs streams. A board that is
//! still unpaired has to wait, and so do all those after it, because the results keep the order of
//! the file.

mod closest;
mod lookup;
mod neighbours;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use super::checker::Checker;
use crate::board::cells::EMPTY;
use crate::cancel::Stop;
use crate::files::{Entry, Refusal, Solution};

/// The most boards that wait, for a 9x9 or smaller. Each takes up to about 500 bytes.
const MOST_WAITING: usize = 500_000;
/// Step 3 runs this many times while that many boards arrive. More often would save little memory.
const LOOKUPS_PER_WINDOW: usize = 5;

/// An entry that has not been handed on yet.
struct Waiting {
    entry: Entry,
    /// The number of entries before it in the file.
    position: usize,
    /// The position of the entry that has become its solution.
    position_of_solution: Option<usize>,
    /// Whether it is malformed, but starts as a full grid does.
    is_a_damaged_solution: bool,
    /// The fingerprints of its solutions, once step 3 has solved it.
    fingerprints: Option<Box<[u64]>>,
}

/// The places, among the waiting entries, of a puzzle and of its solution.
struct Pair {
    puzzle: usize,
    solution: usize,
}

pub struct Pairing {
    waiting: VecDeque<Waiting>,
    most_waiting: usize,
    /// How many entries have arrived, in all and since step 3 last ran.
    arrived: usize,
    arrived_since_lookup: usize,
    /// The entries before this position wait no longer, whether or not they are paired.
    released_before: usize,
    /// The position of the last solution that was handed on.
    last_solution: Option<usize>,
    /// Whether some solution stands before that of an earlier puzzle.
    pub is_out_of_order: bool,
}

impl Pairing {
    /// `cells` is the size of a board. Fewer large boards may wait, so that memory stays bounded.
    pub fn new(cells: usize) -> Self {
        Self::with_limit(MOST_WAITING * 81 / cells.max(81))
    }

    fn with_limit(most_waiting: usize) -> Self {
        Self {
            waiting: VecDeque::new(),
            most_waiting,
            arrived: 0,
            arrived_since_lookup: 0,
            released_before: 0,
            last_solution: None,
            is_out_of_order: false,
        }
    }

    /// Takes the next entry of the file. It fails only if it is stopped.
    pub fn push(&mut self, mut entry: Entry, checker: &Checker, stop: Stop) -> Result<(), Refusal> {
        let is_a_damaged_solution = neighbours::is_a_damaged_solution(&entry, checker.job());
        // A line can be long, and the command does not print it.
        entry.text = String::new();
        self.add(Waiting {
            entry,
            position: self.arrived,
            position_of_solution: None,
            is_a_damaged_solution,
            fingerprints: None,
        });
        self.arrived += 1;
        self.arrived_since_lookup += 1;
        if self.arrived_since_lookup * LOOKUPS_PER_WINDOW >= self.most_waiting {
            self.look_up_solutions(checker, stop)?;
            self.release_the_oldest();
        }
        Ok(())
    }

    /// Pairs whatever still waits, since the file has ended. It fails only if it is stopped.
    pub fn end(&mut self, checker: &Checker, stop: Stop) -> Result<(), Refusal> {
        self.look_up_solutions(checker, stop)?;
        let pairs = closest::pairs(self.waiting.make_contiguous(), stop)?;
        self.join_all(&pairs);
        self.released_before = self.arrived;
        Ok(())
    }

    /// The next entry, if nothing later in the file can change it. On its way out it goes through
    /// step 5, and the place of its solution is compared with that of the last one.
    pub fn pop(&mut self) -> Option<Entry> {
        let oldest = self.waiting.front()?;
        let is_settled = oldest.unpaired_cells().is_none();
        if !is_settled && oldest.position >= self.released_before {
            return None;
        }
        let mut oldest = self.waiting.pop_front()?;
        if let Some(next) = self.waiting.front()
            && neighbours::is_a_leftover_solution(next, &oldest)
        {
            oldest.take_solution(self.waiting.pop_front()?);
        }
        if let Some(position) = oldest.position_of_solution {
            self.is_out_of_order |= Some(position) < self.last_solution;
            self.last_solution = Some(position);
        }
        Some(oldest.entry)
    }

    /// Whether some board of the file has become another's solution.
    pub fn has_paired_any(&self) -> bool {
        self.last_solution.is_some()
    }

    /// Step 2: pairs an entry with the one before it, or else makes it wait.
    fn add(&mut self, new: Waiting) {
        match self.waiting.back_mut() {
            Some(last) if neighbours::is_solution_of(&new, last) => last.take_solution(new),
            Some(last) if neighbours::is_solution_of(last, &new) => {
                let solution = std::mem::replace(last, new);
                last.take_solution(solution);
            }
            _ => self.waiting.push_back(new),
        }
    }

    fn look_up_solutions(&mut self, checker: &Checker, stop: Stop) -> Result<(), Refusal> {
        self.arrived_since_lookup = 0;
        let pairs = lookup::pairs(self.waiting.make_contiguous(), checker, stop)?;
        self.join_all(&pairs);
        Ok(())
    }

    fn release_the_oldest(&mut self) {
        let too_many = self.waiting.len().saturating_sub(self.most_waiting);
        if too_many > 0 {
            self.released_before = self.waiting[too_many - 1].position + 1;
        }
    }

    /// Gives each of these puzzles its solution, and removes the solutions from the queue.
    fn join_all(&mut self, pairs: &[Pair]) {
        if pairs.is_empty() {
            return;
        }
        let mut is_taken = vec![false; self.waiting.len()];
        for pair in pairs {
            let solution = &mut self.waiting[pair.solution];
            let (position, solution) =
                (solution.position, Solution::taken_from(&mut solution.entry));
            self.waiting[pair.puzzle].set_solution(solution, position);
            is_taken[pair.solution] = true;
        }
        let mut is_taken = is_taken.into_iter();
        self.waiting.retain(|_| is_taken.next() == Some(false));
    }
}

impl Waiting {
    /// The cells of a board that may still become a puzzle with a solution, or a solution.
    fn unpaired_cells(&self) -> Option<&[u8]> {
        if self.entry.solution.is_some() {
            return None;
        }
        self.entry.board.as_deref().ok()
    }

    fn unpaired_puzzle(&self) -> Option<&[u8]> {
        self.unpaired_cells().filter(|cells| cells.contains(&EMPTY))
    }

    fn unpaired_full_grid(&self) -> Option<&[u8]> {
        self.unpaired_cells().filter(|cells| !cells.contains(&EMPTY))
    }

    fn take_solution(&mut self, mut other: Self) {
        self.set_solution(Solution::taken_from(&mut other.entry), other.position);
    }

    fn set_solution(&mut self, solution: Solution, position: usize) {
        self.entry.solution = Some(Box::new(solution));
        self.position_of_solution = Some(position);
        self.fingerprints = None;
    }
}
