//! The Rust side of `audit_sudoku` and `batch.audit_sudoku`.

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::batch_fields::{Arrays, Field, answer_fields};
use super::batch_loop::{BatchOptions, masked};
use super::explain::facts;
use super::findings::{Describe, Facts, named, positions, violations, with_sudoku_rules};
use super::input::feed::Batch;
use super::one_board::{BOARD, read};
use super::options::{self, Keyword};
use super::rules::SudokuRules;
use crate::games::sudoku::audit::{Audit, AuditFindings, Difficulty, Rate, Rating, Repair};
use crate::words;

#[pyfunction]
pub fn audit_facts<'py>(
    board: &Bound<'py, PyAny>,
    timeout: Keyword,
    rules: &SudokuRules,
) -> Facts<'py> {
    let audit = Audit { sudoku: rules.0.clone(), timeout: options::timeout(timeout)? };
    facts(board.py(), &audit, [&read(board, BOARD, rules.0.notation())?])
}

#[pyfunction]
pub fn batch_audit_sudoku<'py>(
    boards: Batch<'py>,
    timeout: Keyword,
    rules: &SudokuRules,
    errors: Keyword,
    threads: Keyword,
) -> PyResult<Arrays<'py>> {
    const FLAGS: &[Field<Rating, bool>] =
        &[Field { name: "unique", value_of: |it| it.difficulty.is_some(), beneath_a_mask: false }];
    const COUNTS: &[Field<Rating, i64>] = &[
        Field { name: "clues", value_of: |it| it.clues as i64, beneath_a_mask: -1 },
        Field {
            name: "difficulty",
            value_of: |it| it.difficulty.map_or(0, |level| level as i64 + 1),
            beneath_a_mask: -1,
        },
    ];
    let rate = Rate(Audit { sudoku: rules.0.clone(), timeout: options::timeout(timeout)? });
    let arrays =
        answer_fields(&rate, [boards], BatchOptions::new(errors, threads)?, FLAGS, COUNTS)?;
    // A masked entry has the level -1, which as a NumPy index selects the last name, "".
    let names: Vec<_> =
        [""].into_iter().chain(Difficulty::ALL.map(Difficulty::name)).chain([""]).collect();
    let (py, levels) = (arrays.py(), arrays.as_any().get_item("difficulty")?);
    let named =
        py.import("numpy")?.call_method1("take", (names, levels.call_method0("__array__")?))?;
    arrays.set_item("difficulty", masked(named, levels.getattr_opt("mask")?, "")?)?;
    Ok(arrays)
}

impl Describe<1> for Audit {
    fn describe<'py>(
        &self,
        py: Python<'py>,
        [puzzle]: [&[u8]; 1],
        found: &AuditFindings,
    ) -> Facts<'py> {
        let (notation, side) = (self.sudoku.notation(), self.sudoku.side());
        let worded = words::sudoku::violations(&self.sudoku, puzzle, &[], &found.findings);
        let repair = |&Repair { cell, symbol }: &Repair| {
            ((cell / side, cell % side), char::from(notation.symbol(symbol)))
        };
        let mut repairs: Vec<_> = found.repairs.iter().map(repair).collect();
        // Sort by cell and then by character, since the user's own symbols may be in any order.
        repairs.sort_unstable();
        let facts = named!(py, {
            "unique": found.is_unique(),
            "violations": violations(py, &worded, notation.shape)?,
            "clues": found.clues,
            "symmetry": PyTuple::new(py, found.symmetry.iter().map(|each| each.name()))?,
            "redundant": positions(py, &found.redundant, notation.shape)?,
            "difficulty": found.difficulty.map(Difficulty::name),
            "repairs": PyTuple::new(py, repairs)?,
            "_board": notation.write(puzzle),
        });
        with_sudoku_rules(facts, &self.sudoku)
    }
}
