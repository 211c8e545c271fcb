//! All that the command decides. It reads a file, [pairs](pairing) its puzzles with their
//! solutions, checks them through [`crate::batch`], and gives each a [`Verdict`].

mod duplicates;
mod job;
mod pairing;
mod reader;
mod verdict;

use std::io::Read;
use std::sync::Arc;

use crate::batch::parallel::Threads;
use crate::batch::{self, Boards, Input};
use crate::board::fault::Fault;
use crate::board::notation::{Coding, Notation, PackedCells};
use crate::cancel::Stop;
use crate::check::{Answer, BatchCheck};
use crate::files::{Entry, Refusal};
pub use duplicates::Duplicates;
use job::Checker;
pub use job::{Findings, Job};
pub use reader::{Reader, only_board, side_of_maps};
pub use verdict::{Status, Verdict};

/// One job, done on one file.
///
/// ```
/// use boardcheck::files::{Entries, Request};
/// use boardcheck::games::tic_tac_toe::{Explain, TicTacToe};
/// use boardcheck::vet::{Job, Reader, Status, Vetting};
///
/// let request = Request::new(TicTacToe::CLASSIC.notation().clone());
/// let reader = Reader::new(Entries::new("XO.......\nOO.......\n".as_bytes(), request));
/// let job = Job::TicTacToe(Explain(TicTacToe::CLASSIC)).into();
/// let mut vetting = Vetting { job, reader, reports_all: false };
/// let (boards, verdicts) = vetting.next(None, &|| false).unwrap();
/// assert_eq!((boards, verdicts[0].entry.line, verdicts[0].status), (2, 2, Status::Invalid));
/// ```
pub struct Vetting<R> {
    pub job: Arc<Job>,
    pub reader: Reader<R>,
    /// Whether the boards that are fine get a verdict too, and are not just counted.
    pub reports_all: bool,
}

impl<R: Read> Vetting<R> {
    /// Goes on for some thousand boards. Says how many there were, which is 0 at the end of the
    /// file.
    pub fn next(
        &mut self,
        duplicates: Option<&mut Duplicates>,
        stop: Stop,
    ) -> Result<(usize, Vec<Verdict>), Refusal> {
        let may_skip = !self.reports_all && duplicates.is_none();
        let is_unwanted = |cells: &[u8]| may_skip && self.job.is_plainly_fine(cells);
        let (entries, skipped) = self.reader.next(is_unwanted, stop)?;
        let request = self.reader.entries.request();

        let checker = Checker::new(&self.job, request.regions.is_some());
        let checked = answers(&checker, &entries, [board, givens, map], stop);
        let mut originals = duplicates.map(|it| it.originals(&entries, stop)).into_iter().flatten();

        let boards = skipped + entries.len();
        let verdicts = entries.into_iter().zip(checked).filter_map(|(entry, checked)| {
            Some(Verdict::new(entry, checked?, originals.next().flatten(), request))
        });
        Ok((boards, verdicts.filter(|it| self.reports_all || it.status != Status::Fine).collect()))
    }
}

/// Gives a part of an entry, which is empty if it is absent or malformed.
type Part = fn(&Entry) -> &[u8];

pub fn board(entry: &Entry) -> &[u8] {
    entry.board.as_deref().unwrap_or_default()
}

pub fn givens(entry: &Entry) -> &[u8] {
    entry.givens.as_deref().and_then(|givens| givens.as_deref().ok()).unwrap_or_default()
}

/// The text of a jigsaw's map.
fn map(entry: &Entry) -> &[u8] {
    entry.regions.as_deref().unwrap_or_default().as_bytes()
}

/// A check's answer for each entry. It must fail only if it is stopped.
fn answers<C: BatchCheck<N, Answer: Answer>, const N: usize>(
    check: &C,
    entries: &[Entry],
    parts: [Part; N],
    stop: Stop,
) -> Vec<C::Answer> {
    let mut answers = vec![Answer::MASKED; entries.len()];
    let columns = parts.map(|part| Parts(entries, part));
    let inputs = columns.each_ref().map(|column| -> Input { (column, 0) });
    // Whoever stops the work throws its results away.
    let _ = batch::run(check, inputs, &mut answers, None, Threads(None), stop);
    answers
}

/// The same part of each entry, as a batch.
struct Parts<'a>(&'a [Entry], Part);

impl Boards for Parts<'_> {
    fn count(&self) -> usize {
        self.0.len()
    }

    /// They have been read already, so there is nothing to gain by packing them.
    fn packed_cells<'a>(
        &'a self,
        _: usize,
        count: usize,
        notation: &Notation,
        scratch: &'a mut Vec<u8>,
    ) -> PackedCells<'a> {
        let bytes = batch::unfit(scratch, count * notation.shape.cells());
        PackedCells { bytes, coding: Coding::Text }
    }

    fn read(&self, index: usize, _: &Notation) -> Result<Vec<u8>, Fault> {
        Ok(self.1(&self.0[index]).to_vec())
    }
}
