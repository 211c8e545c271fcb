//! Finding the boards that came before, even if they have been rearranged or relabelled.

use std::collections::BTreeMap;
use std::io::Read;

use super::{Outcome, Reader, Verdict};
use crate::batch::parallel;
use crate::board::fault::BadOption;
use crate::board::notation::EMPTY;
use crate::board::text::without_control_codes;
use crate::cancel::Stop;
use crate::check::BatchCheck;
use crate::files::{Entry, Refusal};
use crate::games::sudoku::{Canonical, Sudoku};

/// A canonical form as nine numbers of nine decimal digits, which is room for the cells of a 9x9.
type PackedForm = [u32; 9];

/// Where a board stands.
struct Place {
    file: u32,
    line: u32,
    /// Where its title starts in [`Duplicates::titles`].
    title: u32,
}

/// How many boards of an archive were read, and how many were malformed.
#[derive(Default)]
pub struct ArchiveCounts {
    pub read: usize,
    pub malformed: usize,
}

/// The first board of each canonical form, in all the files so far.
pub struct Duplicates {
    canonical: Canonical,
    /// A tree stays under 90 bytes for each board. A hash table would pass 100 whenever it grew.
    firsts: BTreeMap<PackedForm, Place>,
    /// Their titles, each with a NUL after it. A `String` for each would take 40 bytes more.
    titles: String,
    /// The names of the files. The last one is being read.
    pub files: Vec<String>,
}

impl Duplicates {
    pub fn new(sudoku: &Sudoku) -> Result<Self, BadOption> {
        let canonical = Canonical::new(sudoku)?;
        Ok(Self { canonical, firsts: BTreeMap::new(), titles: String::new(), files: Vec::new() })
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
            counts.malformed += entries.len() - boards.len();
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
            } else if !matches!(outcome.verdict, Verdict::Invalid | Verdict::Unverified) {
                self.remember(form, &outcome.entry);
            }
        }
        Ok(())
    }

    fn forms(&self, entries: &[&Entry], stop: Stop) -> Result<Vec<PackedForm>, Refusal> {
        let forms = parallel::map(entries, self.canonical.nanoseconds(), stop, |entry, _| {
            packed(&self.canonical.written_form(entry.cells()))
        });
        forms.ok_or_else(Refusal::interrupted)
    }

    fn remember(&mut self, form: PackedForm, entry: &Entry) {
        let [file, line, title] = [self.files.len() - 1, entry.line, self.titles.len()]
            .map(|number| number.try_into().unwrap_or(u32::MAX));
        self.titles += &without_control_codes(entry.title.as_deref().unwrap_or_default());
        self.titles.push('\0');
        self.firsts.insert(form, Place { file, line, title });
    }

    /// `FILE:LINE`, and the title if there is one.
    fn name_of(&self, place: &Place) -> String {
        let (file, line) = (&self.files[place.file as usize], place.line);
        let titles = self.titles.get(place.title as usize..).unwrap_or_default();
        match titles.split('\0').next() {
            None | Some("") => format!("{file}:{line}"),
            Some(title) => format!("{file}:{line} ({title})"),
        }
    }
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
