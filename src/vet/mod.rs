//! Making any check of the entries of a file.

pub mod duplicates;
pub mod maps;
mod status;

use std::convert::Infallible;

use crate::batch::parallel::{self, Threads};
use crate::board::fault::{Fault, Found, Problem};
use crate::cancel::{Halt, Stop};
use crate::check::{BatchCheck, Failure};
use crate::files::Entry;
pub use status::{HasStatus, Status};

pub type Outcome<C, const N: usize> = Result<<C as BatchCheck<N>>::Answer, Failure>;

/// The outcome for each entry, in order. Slow checks are shared among threads.
///
/// ```
/// use boardcheck::batch::parallel::Threads;
/// use boardcheck::files::{Entries, Request};
/// use boardcheck::games::tic_tac_toe::{Explain, TicTacToe};
/// use boardcheck::vet::{self, HasStatus, Status};
///
/// let request = Request::new(TicTacToe::CLASSIC.notation().clone());
/// let file = "XO.......\nOO.......\n".as_bytes();
/// let entries: Vec<_> = Entries::new(file, request).flatten().collect();
/// let outcomes = vet::check_all(&Explain(TicTacToe::CLASSIC), &entries, Threads(None), &|| false);
/// assert!(outcomes.iter().flatten().map(HasStatus::status).eq([Status::Fine, Status::Invalid]));
/// ```
pub fn check_all<C: BatchCheck<N>, const N: usize>(
    check: &C,
    entries: &[Entry],
    threads: Threads,
    stop: Stop,
) -> Vec<Outcome<C, N>> {
    in_parallel(entries, check.nanoseconds(), threads, stop, |entries, outcomes, stop| {
        let mut answer = check.answerer();
        for (entry, outcome) in entries.iter().zip(outcomes) {
            *outcome = boards::<C, N>(entry).and_then(|boards| answer(boards, stop));
        }
    })
}

/// Whether a board is fine, if that is quickly seen. A search that asks whether to stop is
/// given up.
pub fn is_plainly_fine<C: BatchCheck<N, Answer: HasStatus>, const N: usize>(
    check: &C,
    cells: &[u8],
) -> bool {
    /// Slower checks gain more from threads than they lose by an entry for each board.
    const MOST_NANOSECONDS: usize = 500;
    N == 1
        && check.nanoseconds() <= MOST_NANOSECONDS
        && check.answer([cells; N], &|| true).is_ok_and(|found| found.status() == Status::Fine)
}

/// Has `work` fill in the outcomes of one piece of the entries after another.
fn in_parallel<E: Sync, T: Send>(
    entries: &[E],
    nanoseconds_each: usize,
    threads: Threads,
    stop: Stop,
    work: impl Fn(&[E], &mut [Result<T, Failure>], Stop) + Sync,
) -> Vec<Result<T, Failure>> {
    let piece = parallel::piece_len(nanoseconds_each);
    let threads = threads.for_work(entries.len() * nanoseconds_each);
    let mut outcomes: Vec<_> = entries.iter().map(|_| Err(Halt::Stopped.into())).collect();
    let pieces = entries.chunks(piece).zip(outcomes.chunks_mut(piece));
    // If this is stopped, the outcomes that were not reached say so.
    let _ = parallel::try_for_each(pieces, threads, stop, |_, (entries, outcomes), stop| {
        work(entries, outcomes, stop);
        Ok::<_, Infallible>(())
    });
    outcomes
}

/// The cells of an entry's board, and of its givens if the check takes two boards.
pub fn boards<C: BatchCheck<N>, const N: usize>(entry: &Entry) -> Result<[&[u8]; N], Failure> {
    let missing = || Fault::from(Problem::Misplaced(Found::Null));
    let mut boards = [&[][..]; N];
    match &entry.board {
        Ok(cells) => boards[0] = cells,
        Err(_) if C::ANSWERS_MALFORMED => {}
        Err(_) => return Err(Failure::Malformed(0, missing())),
    }
    if let Some(givens) = boards.get_mut(1) {
        *givens = match entry.givens.as_deref() {
            Some(Ok(cells)) => cells,
            _ => return Err(Failure::Malformed(1, missing())),
        };
    }
    Ok(boards)
}
