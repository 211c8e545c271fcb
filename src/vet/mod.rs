//! Everything that the command decides.
//!
//! `reader` takes entries from a file, and has `pairing` attach each puzzle's solution. `checker`
//! does the [`Job`] on each entry, in parallel. `outcome` turns the findings into a [`Verdict`], and
//! `duplicates` compares the board with earlier ones.
//!
//! `reasons` gives the same verdicts to the boards of a batch.

mod checker;
mod duplicates;
#[cfg(test)]
mod examples;
mod job;
mod outcome;
mod pairing;
mod reader;
mod reasons;
mod setup;
#[cfg(test)]
mod tests;
mod verdict;

use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use crate::batch::parallel;
use crate::cancel::Stop;
use crate::files::{Account, Entries, FieldName, Refusal};
use checker::Checker;
pub use duplicates::Duplicates;
pub use job::{Findings, Job};
pub use outcome::Outcome;
use pairing::Pairing;
pub use reader::Reader;
pub use reasons::{Reason, Reasons};
pub use setup::{only_board, side_of_maps};
pub use verdict::Verdict;

#[derive(Clone, Copy, Default)]
pub struct Settings {
    /// Whether the boards that are fine get an outcome too, and are not just counted.
    pub reports_all: bool,
    /// The longest that solving one puzzle may take, when its solution is looked for.
    pub timeout: Option<Duration>,
}

/// One job, done on one file.
///
/// ```
/// use boardcheck::files::{Entries, Request};
/// use boardcheck::games::tic_tac_toe::{Explain, TicTacToe};
/// use boardcheck::vet::{Job, Settings, Verdict, Vetting};
///
/// let request = Request::new(TicTacToe::CLASSIC.notation().clone());
/// let entries = Entries::new("XO.......\nOO.......\n".as_bytes(), request);
/// let job = Job::TicTacToe(Explain(TicTacToe::CLASSIC)).into();
/// let mut vetting = Vetting::new(job, entries, Settings::default());
/// let (boards, outcomes) = vetting.next(None, &|| false).unwrap();
/// assert_eq!((boards, outcomes[0].entry.line, outcomes[0].verdict), (2, 2, Verdict::Invalid));
/// ```
pub struct Vetting<R> {
    checker: Checker,
    reader: Reader<R>,
    /// This is present if solutions were asked for.
    pairing: Option<Pairing>,
    reports_all: bool,
}

impl<R: Read> Vetting<R> {
    pub fn new(job: Arc<Job>, entries: Entries<R>, settings: Settings) -> Self {
        let request = entries.request();
        Self {
            checker: Checker::new(job, request.regions.is_some(), settings.timeout),
            pairing: request.wants_solutions.then(|| Pairing::new(request.notation.shape.cells())),
            reader: Reader::new(entries),
            reports_all: settings.reports_all,
        }
    }

    pub fn account(&self) -> &Account {
        self.reader.entries.account()
    }

    /// The columns of full grids that the reader chose by itself. If some boards have become
    /// solutions, such a column is an answer key, and needs no remark.
    pub fn chosen_full_grids(&self) -> &[FieldName] {
        if self.pairing.as_ref().is_some_and(Pairing::has_paired_any) {
            return &[];
        }
        &self.account().chosen_full_grids
    }

    /// Whether the solutions so far stand in another order than their puzzles.
    pub fn has_solutions_out_of_order(&self) -> bool {
        self.pairing.as_ref().is_some_and(|pairing| pairing.is_out_of_order)
    }

    /// Checks the next few thousand boards. Returns how many there were, which is 0 at the end of
    /// the file, and the outcomes to report.
    pub fn next(
        &mut self,
        duplicates: Option<&mut Duplicates>,
        stop: Stop,
    ) -> Result<(usize, Vec<Outcome>), Refusal> {
        let checker = &self.checker;
        let portion = match &mut self.pairing {
            Some(pairing) => self.reader.next_paired(pairing, checker, stop)?,
            None if self.reports_all || duplicates.is_some() => {
                self.reader.next(|_| false, stop)?
            }
            None => self.reader.next(|cells| checker.job().is_plainly_fine(cells), stop)?,
        };
        let boards = portion.boards();
        let checked =
            parallel::map(&portion.entries, checker.nanoseconds(), stop, |entry, stop| {
                checker.check(entry, stop)
            });
        let checked = checked.ok_or_else(Refusal::interrupted)?;

        let request = self.reader.entries.request();
        let mut outcomes = Vec::with_capacity(checked.len());
        for (entry, checked) in portion.entries.into_iter().zip(checked) {
            outcomes.push(Outcome::new(entry, checked, request));
        }
        if let Some(duplicates) = duplicates {
            duplicates.mark(&mut outcomes, stop)?;
        }
        outcomes.retain(|outcome| self.reports_all || outcome.verdict != Verdict::Fine);
        Ok((boards, outcomes))
    }
}
