//! Runs one check on many boards.
//!
//! Each board is answered by the first of three methods that can handle it. From fastest to
//! slowest, they are the game's tuned path on the packed cells, the game's general rule on those
//! same cells, and the full parser in [`crate::parse`] followed by the general rule.

pub mod arrow;
pub mod copied;
pub mod elements;
pub mod one_puzzle;
pub mod parallel;
pub mod strided;

use crate::board::cells::{Coding, PackedCells};
use crate::board::fault::Fault;
use crate::board::notation::Notation;
use crate::cancel::{Halt, Stop};
use crate::check::{Answer, BatchCheck, Failure, UNSURE};
use parallel::Threads;

/// How many boards are gathered and checked at a time. They should fit the first-level cache.
const BLOCK: usize = 256;

/// Boards in memory that any thread may read.
pub trait Boards: Sync {
    fn count(&self) -> usize;

    /// Returns `count` boards, starting at index `start`, with one byte per cell. They are borrowed
    /// in place if possible, and otherwise copied to `scratch`. A board that cannot be packed in
    /// this way has [`PackedCells::UNFIT`] among its bytes.
    fn packed_cells<'a>(
        &'a self,
        start: usize,
        count: usize,
        notation: &Notation,
        scratch: &'a mut Vec<u8>,
    ) -> PackedCells<'a>;

    /// Returns the cells of the board at `index`, in whichever format it is written.
    fn read(&self, index: usize, notation: &Notation) -> Result<Vec<u8>, Fault>;
}

/// Resets `scratch` to `len` bytes of [`PackedCells::UNFIT`], so that a byte which is never
/// overwritten cannot be mistaken for a cell.
pub(crate) fn unfit(scratch: &mut Vec<u8>, len: usize) -> &mut [u8] {
    scratch.clear();
    scratch.resize(len, PackedCells::UNFIT);
    scratch
}

/// Boards, and the index of the first one to use.
pub type Input<'a> = (&'a dyn Boards, usize);

/// Checks the boards and fills in `answers`. At the first board that has no answer, this stops and
/// returns the board's index in `answers`, with the failure.
///
/// If there is a `mask`, such a board is flagged in the mask and the run continues, unless the
/// failure means that the call itself is wrong or was interrupted (see `may_be_masked`).
pub fn run<C: BatchCheck<N, Answer: Answer>, const N: usize>(
    check: &C,
    inputs: [Input; N],
    answers: &mut [C::Answer],
    mask: Option<&mut [bool]>,
    threads: Threads,
    stop: Stop,
) -> Result<(), (usize, Failure)> {
    let piece = parallel::piece_len(check.nanoseconds());
    let threads = threads.for_work(answers.len().saturating_mul(check.nanoseconds()));
    let mut masks = mask.map(|mask| mask.chunks_mut(piece));
    let pieces = answers
        .chunks_mut(piece)
        .map(move |answers| (answers, masks.as_mut().and_then(Iterator::next)));
    parallel::try_for_each(pieces, threads, stop, |number, (answers, mask), stop| {
        let start = number * piece;
        let inputs = inputs.map(|(boards, first)| (boards, first + start));
        run_piece(check, inputs, answers, mask, stop)
            .map_err(|(index, failure)| (start + index, failure))
    })
    .map_err(|failure| failure.unwrap_or((0, Halt::Stopped.into())))
}

fn run_piece<C: BatchCheck<N, Answer: Answer>, const N: usize>(
    check: &C,
    inputs: [Input; N],
    answers: &mut [C::Answer],
    mut mask: Option<&mut [bool]>,
    stop: Stop,
) -> Result<(), (usize, Failure)> {
    let size = check.notation().shape.cells();
    let mut scratch = [const { Vec::new() }; N];
    let mut cells = [const { Vec::new() }; N];
    let mut answer = check.answerer();
    for (start, answers) in (0..).step_by(BLOCK).zip(answers.chunks_mut(BLOCK)) {
        let mut packed = [PackedCells { bytes: &[], coding: Coding::Text }; N];
        for ((packed, scratch), (boards, first)) in packed.iter_mut().zip(&mut scratch).zip(inputs)
        {
            *packed = boards.packed_cells(first + start, answers.len(), check.notation(), scratch);
        }
        let verdicts = &mut [UNSURE; BLOCK][..answers.len()];
        check.check_tuned(packed, verdicts);
        for (answer, &verdict) in answers.iter_mut().zip(&*verdicts) {
            *answer = Answer::from_verdict(verdict);
        }
        if !verdicts.contains(&UNSURE) {
            continue;
        }
        for at in (0..verdicts.len()).filter(|&at| verdicts[at] == UNSURE) {
            let inputs = inputs.map(|(boards, first)| (boards, first + start + at));
            let packed = packed.map(|packed| packed.slice(at * size, size));
            let outcome = read_cells(check, inputs, packed, &mut cells, stop)
                .and_then(|()| answer(cells.each_ref().map(Vec::as_slice), stop));
            answers[at] = match (outcome, &mut mask) {
                (Ok(answer), _) => answer,
                (Err(failure), Some(mask)) if may_be_masked(check, &failure) => {
                    mask[start + at] = true;
                    Answer::MASKED
                }
                (Err(failure), _) => {
                    check.answer_in_place_of(&failure).ok_or((start + at, failure))?
                }
            };
        }
    }
    Ok(())
}

/// Whether a failure may be recorded in the mask, rather than ending the run.
///
/// Malformed givens are masked only if the check has an answer for malformed boards, as scoring
/// does. Such a check never masks a malformed board, so the two cannot be confused in the mask.
fn may_be_masked<C: BatchCheck<N>, const N: usize>(check: &C, failure: &Failure) -> bool {
    match failure {
        Failure::Malformed(_, fault) if fault.spoils_its_batch(check.notation()) => false,
        Failure::Malformed(input, _) => *input == 0 || C::ANSWERS_MALFORMED,
        Failure::Halted(halt) => *halt != Halt::Stopped,
    }
}

/// Reads one board, and its givens, into `cells`.
fn read_cells<C: BatchCheck<N>, const N: usize>(
    check: &C,
    inputs: [Input; N],
    packed: [PackedCells; N],
    cells: &mut [Vec<u8>; N],
    stop: Stop,
) -> Result<(), Failure> {
    let notation = check.notation();
    // Read the givens first. An error in them may have to be raised, so it must not be hidden by a
    // malformed board, which would only be masked.
    for (input, (boards, index)) in inputs.into_iter().enumerate().rev() {
        if !notation.decode(packed[input], &mut cells[input]) {
            if stop() {
                return Err(Halt::Stopped.into());
            }
            cells[input] = match boards.read(index, notation) {
                Ok(cells) => cells,
                Err(fault) if fault.spoils_its_batch(notation) => {
                    return Err(Failure::Malformed(input, fault));
                }
                Err(_) if input == 0 && C::ANSWERS_MALFORMED => Vec::new(),
                Err(fault) => return Err(Failure::Malformed(input, fault)),
            };
        }
    }
    Ok(())
}
