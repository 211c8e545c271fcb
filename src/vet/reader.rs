//! The entries of a file, as many at a time as are checked together.

use std::io::Read;

use super::checker::Checker;
use super::pairing::Pairing;
use crate::cancel::Stop;
use crate::files::{Entries, Entry, Refusal};

/// This is enough entries to share among threads, and few enough to hold in memory.
const AT_A_TIME: usize = 2048;

/// The next part of a file. It is empty only at the end of the file.
#[derive(Default)]
pub struct Portion {
    pub entries: Vec<Entry>,
    /// How many more boards were found to be fine, and were only counted.
    pub skipped: usize,
}

impl Portion {
    pub fn boards(&self) -> usize {
        self.entries.len() + self.skipped
    }
}

pub struct Reader<R> {
    pub entries: Entries<R>,
    has_ended: bool,
    /// Why the file ended early. It is returned after the entries that came before it.
    refusal: Option<Refusal>,
}

impl<R: Read> Reader<R> {
    pub fn new(entries: Entries<R>) -> Self {
        Self { entries, has_ended: false, refusal: None }
    }

    /// The next entries. Some boards for which `may_skip` is true are only counted.
    pub fn next(
        &mut self,
        may_skip: impl Fn(&[u8]) -> bool,
        stop: Stop,
    ) -> Result<Portion, Refusal> {
        let request = self.entries.request();
        // Givens or a map would have to be checked too.
        let has_only_boards = request.givens.is_none() && request.regions.is_none();
        let mut portion = Portion::default();
        while portion.boards() < AT_A_TIME && !self.has_ended {
            portion.skipped += self.entries.skip_boards(&may_skip);
            match self.next_entry(stop)? {
                Some(entry)
                    if has_only_boards && entry.board.is_ok() && may_skip(entry.cells()) =>
                {
                    portion.skipped += 1;
                }
                // A line can be long, and the command does not print it.
                Some(entry) => portion.entries.push(Entry { text: String::new(), ..entry }),
                None => {}
            }
        }
        self.portion_or_refusal(portion)
    }

    /// The next entries, each with the solution that `pairing` has found for it.
    pub(super) fn next_paired(
        &mut self,
        pairing: &mut Pairing,
        checker: &Checker,
        stop: Stop,
    ) -> Result<Portion, Refusal> {
        let mut portion = Portion::default();
        while portion.boards() < AT_A_TIME {
            if let Some(entry) = pairing.pop() {
                portion.entries.push(entry);
            } else if self.has_ended {
                break;
            } else if let Some(entry) = self.next_entry(stop)? {
                pairing.push(entry, checker, stop)?;
            } else {
                pairing.end(checker, stop)?;
            }
        }
        self.portion_or_refusal(portion)
    }

    /// Returns `None` when the file ends, even if a refusal ends it.
    fn next_entry(&mut self, stop: Stop) -> Result<Option<Entry>, Refusal> {
        match self.entries.next_unless(stop) {
            Some(Ok(entry)) => return Ok(Some(entry)),
            Some(Err(refusal)) if refusal.is_urgent() => return Err(refusal),
            Some(Err(refusal)) => self.refusal = Some(refusal),
            None => {}
        }
        self.has_ended = true;
        Ok(None)
    }

    fn portion_or_refusal(&mut self, portion: Portion) -> Result<Portion, Refusal> {
        if portion.boards() == 0
            && let Some(refusal) = self.refusal.take()
        {
            return Err(refusal);
        }
        Ok(portion)
    }
}
