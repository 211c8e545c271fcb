//! The backtracking search that the tuned solvers share. Their state is small enough to copy at
//! each guess.

use super::search::{End, Search};

/// The search gives up after this many guesses without a new solution, which take a millisecond or
/// two.
const GUESS_LIMIT: u64 = 5_000;

/// How much the stack of untried alternatives reserves at a time. This depth is enough for nearly
/// every puzzle.
const USUAL_DEPTH: usize = 16;

/// A solver's state: the symbols that each cell can still hold.
pub trait Candidates: Copy {
    type Guess;

    /// Eliminates candidates until nothing changes. Returns false if it finds a contradiction.
    fn deduce(&mut self) -> bool;

    /// The candidate to try next, or `None` if the board is solved.
    fn choose(&self) -> Option<Self::Guess>;

    fn assume(&mut self, guess: &Self::Guess);

    fn rule_out(&mut self, guess: &Self::Guess);

    /// The cells of a solved board.
    fn cells(&self) -> Vec<u8>;
}

#[inline(always)]
pub fn solve<C: Candidates>(mut candidates: C, search: &mut Search) -> Result<(), End> {
    let (mut untried, mut give_up) = (Vec::new(), GUESS_LIMIT);
    loop {
        if candidates.deduce() {
            if let Some(guess) = candidates.choose() {
                search.note_guess()?;
                if search.guesses > give_up {
                    return Err(End::GuessLimit);
                }
                if untried.len() == untried.capacity() {
                    untried.reserve(USUAL_DEPTH);
                }
                let depth = untried.len();
                untried.push(candidates);
                untried[depth].rule_out(&guess);
                candidates.assume(&guess);
                continue;
            }
            search.note_solution(
                #[inline(always)]
                || candidates.cells(),
            )?;
            give_up = search.guesses + GUESS_LIMIT;
        }
        let Some(next) = untried.pop() else { return Ok(()) };
        candidates = next;
    }
}
