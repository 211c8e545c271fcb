//! Finding the boards that came before, as they are or in disguise.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry as Slot;
use std::io::Read;

use super::Reader;
use crate::batch::parallel;
use crate::board::fault::BadOption;
use crate::cancel::Stop;
use crate::check::BatchCheck;
use crate::files::{Entry, Refusal};
use crate::games::sudoku::{Canonical, Sudoku};

/// A form as nine numbers of nine decimal digits, which is room for the cells of a 9x9.
type PackedForm = [u32; 9];

/// Where a board stands.
struct Place {
    file: u32,
    line: u32,
    /// Where its title starts among them all.
    title: u32,
}

/// The first board of each form, in all the files so far.
pub struct Duplicates {
    canonical: Canonical,
    /// A tree stays under 90 bytes for each board. A hash table would pass 100 whenever it grew.
    firsts: BTreeMap<PackedForm, Place>,
    /// Their titles, each with a NUL after it. A `String` for each would take 40 bytes more.
    titles: String,
    /// The names of the files. The last is being read.
    pub files: Vec<String>,
}

impl Duplicates {
    pub fn new(sudoku: &Sudoku) -> Result<Self, BadOption> {
        let canonical = Canonical::new(sudoku)?;
        Ok(Self { canonical, firsts: BTreeMap::new(), titles: String::new(), files: Vec::new() })
    }

    /// Takes in an archive, and says how many boards were remembered and how many were unreadable.
    pub fn remember(
        &mut self,
        archive: &mut Reader<impl Read>,
        stop: Stop,
    ) -> Result<(usize, usize), Refusal> {
        let (mut all, mut unread) = (0, 0);
        while let (entries, _) = archive.next(|_| false, stop)?
            && !entries.is_empty()
        {
            self.originals(&entries, stop)?;
            all += entries.len();
            unread += entries.iter().filter(|entry| entry.board.is_err()).count();
        }
        Ok((all - unread, unread))
    }

    /// For each entry, the `FILE:LINE` and the title of the earlier board that it repeats. The
    /// others are remembered.
    pub fn originals(
        &mut self,
        entries: &[Entry],
        stop: Stop,
    ) -> Result<Vec<Option<String>>, Refusal> {
        let canonical = &self.canonical;
        let forms = parallel::map(entries, canonical.nanoseconds(), stop, |entry, _| {
            entry.board.as_deref().map(|cells| canonical.written_form(cells)).unwrap_or_default()
        })
        .ok_or_else(Refusal::interrupted)?;
        let original = |(entry, form): (&Entry, String)| match self
            .firsts
            .entry(entry.board.is_ok().then(|| packed(&form))?)
        {
            Slot::Vacant(slot) => {
                let [file, line, title] = [self.files.len() - 1, entry.line, self.titles.len()]
                    .map(|at| at.try_into().unwrap_or(u32::MAX));
                self.titles.extend([entry.title.as_deref().unwrap_or_default(), "\0"]);
                slot.insert(Place { file, line, title });
                None
            }
            Slot::Occupied(first) => {
                let &Place { file, line, title } = first.get();
                let (file, titles) =
                    (&self.files[file as usize], self.titles.get(title as usize..));
                Some(match titles.and_then(|titles| titles.split('\0').next()) {
                    None | Some("") => format!("{file}:{line}"),
                    Some(title) => format!("{file}:{line} ({title})"),
                })
            }
        };
        Ok(entries.iter().zip(forms).map(original).collect())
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
