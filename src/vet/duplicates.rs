//! Finding the boards that came before, even if they have been rearranged or relabelled.

use std::collections::BTreeMap;
use std::io::Read;

use super::{Outcome, Reader, Verdict};
use crate::batch::parallel;
use crate::board::cells::EMPTY;
use crate::board::fault::BadOption;
use crate::board::text::with_control_codes_escaped;
use crate::cancel::Stop;
use crate::check::BatchCheck;
use crate::files::{Account, Entry, Error, Refusal};
use crate::games::sudoku::{Canonical, Sudoku};

/// A canonical form as nine numbers of nine decimal digits, which is room for the cells of a 9x9.
type PackedForm = [u32; 9];

/// Where a board was found.
struct BoardLocation {
    file: u32,
    line: u32,
    /// Where its title starts in [`Duplicates::titles`].
    title: u32,
}

#[derive(Default)]
pub struct ArchiveCounts {
    pub read: usize,
    pub malformed: usize,
    /// The lines of the first few malformed boards.
    pub malformed_lines: Vec<usize>,
}

/// The first board of each canonical form, in all the files so far.
pub struct Duplicates {
    canonical: Canonical,
    /// A B-tree takes under 90 bytes for each board. A hash table would exceed 100 as it grew.
    firsts: BTreeMap<PackedForm, BoardLocation>,
    /// Their titles, each with a NUL after it. A `String` for each would take 40 bytes more.
    titles: String,
    /// The names of the files. The last one is being read.
    files: Vec<String>,
}

impl Duplicates {
    pub fn new(sudoku: &Sudoku) -> Result<Self, BadOption> {
        let canonical = Canonical::new(sudoku)?;
        Ok(Self { canonical, firsts: BTreeMap::new(), titles: String::new(), files: Vec::new() })
    }

    /// Says that the boards from now on are those of this file.
    pub fn begin_file(&mut self, name: String) {
        self.files.push(name);
    }

    /// Remembers the boards of an archive. If the job accepts `only_puzzles`, a full grid is
    /// invalid anyway, so the slow work of finding its canonical form is saved.
    pub fn remember_archive(
        &mut self,
        archive: &mut Reader<impl Read>,
        only_puzzles: bool,
        stop: Stop,
    ) -> Result<ArchiveCounts, Refusal> {
        let mut counts = ArchiveCounts::default();
        loop {
            let entries = archive.next(|_| false, stop)?.entries;
            if entries.is_empty() {
                return Ok(counts);
            }
            let mut boards: Vec<_> = entries.iter().filter(|entry| entry.board.is_ok()).collect();
            counts.read += boards.len();
            for entry in entries.iter().filter(|entry| is_damaged(entry)) {
                counts.malformed += 1;
                if counts.malformed_lines.len() < Account::MOST_LISTED {
                    counts.malformed_lines.push(entry.line);
                }
            }
            boards.retain(|entry| !only_puzzles || entry.cells().contains(&EMPTY));
            for (entry, form) in boards.iter().zip(self.forms(&boards, stop)?) {
                if !self.firsts.contains_key(&form) {
                    self.remember(form, entry);
                }
            }
        }
    }

    /// Marks the boards that came before, and remembers the new ones.
    ///
    /// A board that is invalid or unverified is not remembered, so that its author can send a
    /// corrected one.
    pub fn mark(&mut self, outcomes: &mut [Outcome], stop: Stop) -> Result<(), Refusal> {
        let mut outcomes: Vec<_> =
            outcomes.iter_mut().filter(|it| it.entry.board.is_ok()).collect();
        let entries: Vec<_> = outcomes.iter().map(|outcome| &outcome.entry).collect();
        let forms = self.forms(&entries, stop)?;
        for (outcome, form) in outcomes.iter_mut().zip(forms) {
            if let Some(first) = self.firsts.get(&form) {
                outcome.mark_as_duplicate(&self.name_of(first));
            } else if !needs_correcting(outcome) {
                self.remember(form, &outcome.entry);
            }
        }
        Ok(())
    }

    fn forms(&self, entries: &[&Entry], stop: Stop) -> Result<Vec<PackedForm>, Refusal> {
        let forms = parallel::map(entries, self.canonical.nanoseconds(), stop, |entry, _| {
            packed(&self.canonical.written_form(puzzle_of(entry)))
        });
        forms.ok_or_else(Refusal::interrupted)
    }

    fn remember(&mut self, form: PackedForm, entry: &Entry) {
        let [file, line, title] = [self.files.len() - 1, entry.line, self.titles.len()]
            .map(|number| number.try_into().unwrap_or(u32::MAX));
        self.titles += &with_control_codes_escaped(entry.title.as_deref().unwrap_or_default());
        self.titles.push('\0');
        self.firsts.insert(form, BoardLocation { file, line, title });
    }

    /// `FILE:LINE`, and the title if there is one.
    fn name_of(&self, place: &BoardLocation) -> String {
        let (file, line) = (&self.files[place.file as usize], place.line);
        let titles = self.titles.get(place.title as usize..).unwrap_or_default();
        match titles.split('\0').next() {
            None | Some("") => format!("{file}:{line}"),
            Some(title) => format!("{file}:{line} ({title})"),
        }
    }
}

/// If the board is an answer, it is the puzzle that may have been seen before.
fn puzzle_of(entry: &Entry) -> &[u8] {
    match entry.cells_of_givens() {
        [] => entry.cells(),
        givens => givens,
    }
}

fn needs_correcting(outcome: &Outcome) -> bool {
    matches!(outcome.verdict, Verdict::Invalid | Verdict::Malformed)
        || !outcome.more_violations.is_empty()
}

/// A blank field in an archive hides no board.
fn is_damaged(entry: &Entry) -> bool {
    entry.board.as_ref().is_err_and(|error| *error != Error::Blank)
}

fn packed(form: &str) -> PackedForm {
    let mut numbers = [0; _];
    for (number, digits) in numbers.iter_mut().zip(form.as_bytes().chunks(9)) {
        *number = digits
            .iter()
            .fold(0, |number, digit| 10 * number + u32::from(digit.saturating_sub(b'0')));
    }
    numbers
}
