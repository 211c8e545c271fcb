//! The entries of a file, as many at a time as are checked together.

use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::bindings::files::{Chunks, Entries, next_entry, refused};
use crate::board::fault::Origin;
use crate::board::notation::EMPTY;
use crate::files::{Entry, Refusal, Request, Solution};

/// Enough to share among threads, and few to hold.
const STRETCH: usize = 2048;

/// Says of the cells of a board whether it need only be counted.
pub type Unwanted<'a> = &'a dyn Fn(&[u8]) -> bool;

pub struct Stretches {
    pub entries: Entries,
    /// Whether a full board right after one that is not full is that puzzle's solution.
    with_solutions: bool,
    /// The last entry that was read, whose solution may come next.
    held: Option<Entry>,
    /// Raised once the entries before it have been handed out.
    refusal: Option<Refusal>,
}

impl Stretches {
    pub fn new(chunks: Bound<PyIterator>, request: Request, with_solutions: bool) -> Self {
        let entries = Entries::new(Chunks::new(chunks), request);
        Self { entries, with_solutions, held: None, refusal: None }
    }

    /// The next entries, which are none at the end of the file, and how many boards among them were
    /// passed over as `unwanted`.
    pub fn next(
        &mut self,
        py: Python,
        unwanted: Option<Unwanted>,
    ) -> PyResult<(Vec<Entry>, usize)> {
        let (mut entries, mut skipped) = (Vec::with_capacity(STRETCH + 1), 0);
        entries.extend(self.held.take());
        while entries.len() + skipped <= STRETCH && self.refusal.is_none() {
            if let Some(unwanted) = unwanted.filter(|_| !self.with_solutions) {
                skipped += self.entries.skip_boards(unwanted);
            }
            match next_entry(py, &mut self.entries) {
                // Lines may be long, and are not printed.
                Ok(Some(entry)) => self.add(Entry { text: String::new(), ..entry }, &mut entries),
                Ok(None) => break,
                Err(refusal) => self.refusal = Some(refusal),
            }
        }
        if entries.len() > STRETCH {
            self.held = entries.pop();
        }
        match self.refusal.take_if(|refusal| entries.is_empty() || refusal.is_urgent()) {
            Some(refusal) => Err(refused(py, refusal, Origin::Shell("file"))),
            None => Ok((entries, skipped)),
        }
    }

    fn add(&self, entry: Entry, entries: &mut Vec<Entry>) {
        let is_full = |entry: &Entry| Some(!entry.board.as_ref().ok()?.contains(&EMPTY));
        match entries.last_mut().filter(|last| self.with_solutions && last.solution.is_none()) {
            Some(last) if (is_full(last), is_full(&entry)) == (Some(false), Some(true)) => {
                last.solution = Some(Box::new(Solution { line: entry.line, board: entry.board }));
            }
            _ => entries.push(entry),
        }
    }
}
