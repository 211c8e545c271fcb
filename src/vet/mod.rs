//! Everything that the command decides.
//!
//! `reader` takes entries from a file, and has `pairing` attach each puzzle's solution. `checker`
//! does the [`Job`] on each entry, in parallel. `outcome` turns the findings into a [`Verdict`], and
//! `duplicates` compares the board with earlier ones.

mod checker;
mod duplicates;
mod job;
mod outcome;
mod pairing;
mod reader;
mod verdict;

use std::io::Read;
use std::sync::Arc;

use crate::batch::parallel;
use crate::cancel::Stop;
use crate::files::{Account, Refusal};
use checker::Checker;
pub use duplicates::Duplicates;
pub use job::{Findings, Job};
pub use outcome::Outcome;
pub use reader::{Reader, only_board, side_of_maps};
pub use verdict::Verdict;

/// One job, done on one file.
///
/// ```
/// use boardcheck::files::{Entries, Request};
/// use boardcheck::games::tic_tac_toe::{Explain, TicTacToe};
/// use boardcheck::vet::{Job, Reader, Verdict, Vetting};
///
/// let request = Request::new(TicTacToe::CLASSIC.notation().clone());
/// let reader = Reader::new(Entries::new("XO.......\nOO.......\n".as_bytes(), request));
/// let job = Job::TicTacToe(Explain(TicTacToe::CLASSIC)).into();
/// let (boards, outcomes) = Vetting::new(job, reader, false).next(None, &|| false).unwrap();
/// assert_eq!((boards, outcomes[0].entry.line, outcomes[0].verdict), (2, 2, Verdict::Invalid));
/// ```
pub struct Vetting<R> {
    checker: Checker,
    reader: Reader<R>,
    /// Whether the boards that are fine get an outcome too, and are not just counted.
    reports_all: bool,
}

impl<R: Read> Vetting<R> {
    pub fn new(job: Arc<Job>, reader: Reader<R>, reports_all: bool) -> Self {
        let has_maps = reader.entries.request().regions.is_some();
        Self { checker: Checker::new(job, has_maps), reader, reports_all }
    }

    pub fn account(&self) -> &Account {
        self.reader.entries.account()
    }

    /// Checks the next few thousand boards. Returns how many there were, which is 0 at the end of
    /// the file, and the outcomes to report.
    pub fn next(
        &mut self,
        duplicates: Option<&mut Duplicates>,
        stop: Stop,
    ) -> Result<(usize, Vec<Outcome>), Refusal> {
        let may_skip = !self.reports_all && duplicates.is_none();
        let is_unwanted = |cells: &[u8]| may_skip && self.checker.job().is_plainly_fine(cells);
        let (entries, skipped) = self.reader.next(is_unwanted, stop)?;
        let boards = skipped + entries.len();

        let checker = &self.checker;
        let checked = parallel::map(&entries, checker.nanoseconds(), stop, |it, stop| {
            checker.check(it, stop)
        })
        .ok_or_else(Refusal::interrupted)?;
        let originals = duplicates.map(|it| it.originals(&entries, stop)).transpose()?;
        let mut originals = originals.into_iter().flatten();

        let request = self.reader.entries.request();
        let mut outcomes = Vec::new();
        for (entry, checked) in entries.into_iter().zip(checked) {
            outcomes.push(Outcome::new(entry, checked, originals.next().flatten(), request));
        }
        outcomes.retain(|outcome| self.reports_all || outcome.verdict != Verdict::Fine);
        Ok((boards, outcomes))
    }
}
