//! What `--duplicates` remembers from one file to the next.

use pyo3::prelude::*;
use pyo3::types::PyIterator;

use super::stretches::Stretches;
use crate::batch::parallel::Threads;
use crate::bindings::interrupt;
use crate::bindings::options::{self, Keyword};
use crate::bindings::rules::SudokuRules;
use crate::files::{Entry, Request};
use crate::games::sudoku::Minlex;
use crate::vet::duplicates::{Duplicates, Place};

#[pyclass(module = "boardcheck._native")]
pub struct History {
    duplicates: Duplicates,
    /// What to look for in an archive, apart from its titles.
    request: Request,
    /// The names of the files so far. The last is being read.
    files: Vec<String>,
}

#[pymethods]
impl History {
    #[new]
    fn new(rules: &SudokuRules) -> PyResult<Self> {
        let duplicates = Duplicates::new(Minlex::new(&rules.0)?);
        let request = Request { is_title_optional: true, ..rules.request() };
        Ok(Self { duplicates, request, files: Vec::new() })
    }

    /// Says that the boards from now on are those of this file.
    fn begin(&mut self, name: String) {
        self.files.push(name);
    }

    /// Takes in an archive, and says how many boards were remembered and how many were unreadable.
    fn remember(
        &mut self,
        chunks: Bound<PyIterator>,
        title: Keyword,
        with_solutions: bool,
    ) -> PyResult<(usize, usize)> {
        let request = Request { title: options::column("title", title)?, ..self.request.clone() };
        let (py, mut stretches) = (chunks.py(), Stretches::new(chunks, request, with_solutions));
        let (mut all, mut unread) = (0, 0);
        loop {
            let (entries, _) = stretches.next(py, None)?;
            if entries.is_empty() {
                return Ok((all - unread, unread));
            }
            self.originals(py, &entries)?;
            all += entries.len();
            unread += entries.iter().filter(|entry| entry.board.is_err()).count();
        }
    }
}

impl History {
    /// For each entry, the `FILE:LINE` and the title of the earlier board that it repeats.
    pub fn originals(&mut self, py: Python, entries: &[Entry]) -> PyResult<Vec<Option<String>>> {
        let file = self.files.len() as u32 - 1;
        let places = interrupt::detached(py, |stop| {
            self.duplicates.originals(entries, file, Threads(None), stop)
        })?;
        let name = |place: Place| {
            let name = format!("{}:{}", self.files[place.file as usize], place.line);
            match self.duplicates.title(place) {
                "" => name,
                title => format!("{name} ({title})"),
            }
        };
        Ok(places.into_iter().map(|place| place.map(name)).collect())
    }
}
