//! What Python hears of each board that the command prints.

use std::ops::Deref;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::bindings::findings::{Describe, Facts, named, violations};
use crate::board::fault::Origin;
use crate::board::notation::Notation;
use crate::check::Failure;
use crate::files::Entry;
use crate::games::sudoku::Sudoku;
use crate::vet::{self, HasStatus, Status};
use crate::words::{self, Worded};

/// A check whose findings the command can count and print.
pub trait FileCheck<const N: usize>: Describe<N, Answer: HasStatus> + Send + 'static {}

impl<C: Describe<N, Answer: HasStatus> + Send + 'static, const N: usize> FileCheck<N> for C {}

/// Entries that are checked together.
pub struct Stretch<'a> {
    pub entries: Vec<Entry>,
    pub notation: &'a Notation,
    /// Whether each entry comes with the map of a jigsaw.
    pub has_maps: bool,
    /// Whether those that are fine are reported too.
    pub report_all: bool,
    /// With `--duplicates`, the place and the title of the board that each entry repeats.
    pub originals: Vec<Option<String>>,
}

impl Stretch<'_> {
    /// The findings of each entry come with the check that made them.
    pub fn results<'py, C: FileCheck<N>, const N: usize>(
        &self,
        py: Python<'py>,
        outcomes: impl Iterator<Item = Result<(impl Deref<Target = C>, C::Answer), Failure>>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let mut results = Vec::new();
        for (at, (entry, outcome)) in self.entries.iter().zip(outcomes).enumerate() {
            let original = self.originals.get(at).and_then(Option::as_deref);
            let wrong =
                outcome.as_ref().ok().and_then(|(check, _)| wrong_solution(entry, check.sudoku()?));
            let status = match &outcome {
                Err(failure) => failure.status(),
                Ok(_) if wrong.is_some() => Status::Invalid,
                Ok((_, found)) if original.is_some() => found.status().of_a_duplicate(),
                Ok((_, found)) => found.status(),
            };
            if status == Status::Fine && !self.report_all {
                continue;
            }
            let (facts, solutions, error) = match vet::boards::<C, N>(entry)
                .and_then(|boards| Ok((boards, outcome?)))
            {
                Ok((boards, (check, found))) => {
                    let facts = match &entry.board {
                        Ok(_) => check.describe(py, boards, &found)?,
                        Err(fault) => check.describe_malformed(
                            py,
                            boards,
                            &found,
                            fault.without_cure(words::sudoku::ANSWER, self.notation),
                        )?,
                    };
                    let more = wrong.into_iter().chain(original.map(words::sudoku::duplicate));
                    let solutions =
                        C::solutions(&found).iter().map(|cells| self.notation.write_rows(cells));
                    (
                        Some(with_violations(facts, more.collect(), self.notation)?),
                        solutions.collect(),
                        None,
                    )
                }
                Err(failure) => {
                    (None, Vec::new(), Some(code_and_message(entry, &failure, self.notation)))
                }
            };
            results.push(named!(py, {
                "line": entry.line,
                "title": entry.title.as_deref(),
                "status": status.name(),
                "facts": facts,
                "error": error,
                "board": entry.board.as_ref().ok().map(|cells| self.notation.write(cells)),
                "width": self.notation.shape.width(),
                "solutions": solutions,
            }));
        }
        Ok(results)
    }
}

fn wrong_solution(puzzle: &Entry, sudoku: &Sudoku) -> Option<Worded> {
    let solution = puzzle.solution.as_ref()?;
    let boards = [solution.board.as_deref().ok()?, puzzle.board.as_deref().ok()?];
    words::sudoku::wrong_solution(sudoku, boards, solution.line)
}

/// Adds violations after the others. A report that has one is not `valid`.
fn with_violations<'py>(
    facts: Bound<'py, PyDict>,
    more: Vec<Worded>,
    notation: &Notation,
) -> Facts<'py> {
    if more.is_empty() {
        return Ok(facts);
    }
    let (py, key) = (facts.py(), intern!(facts.py(), "violations"));
    let earlier = facts.as_any().get_item(key)?;
    facts.set_item(key, earlier.add(violations(py, &more, notation.shape)?)?)?;
    if facts.contains("valid")? {
        facts.set_item("valid", false)?;
    }
    Ok(facts)
}

fn code_and_message(
    entry: &Entry,
    failure: &Failure,
    notation: &Notation,
) -> (&'static str, String) {
    match failure {
        Failure::Malformed(input, fault) => {
            let origin = Origin::Shell(["board", "puzzle", "map of regions"][*input]);
            match [Some(&entry.board), entry.givens.as_deref(), None][*input] {
                Some(Err(error)) => (error.code().0, error.message(origin, notation)),
                _ => (fault.code(origin), fault.message(origin, notation)),
            }
        }
        Failure::Halted(halt) => ("timeout", halt.message(Origin::Shell("board"))),
    }
}
