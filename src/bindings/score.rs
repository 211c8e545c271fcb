//! The Rust side of `score_sudoku` and `batch.score_sudoku`.

use pyo3::prelude::*;

use super::batch::Givens;
use super::batch_fields::{Arrays, Field, answer_fields};
use super::batch_loop::BatchOptions;
use super::explain::detached_answer;
use super::findings::{Facts, named, violations, with_sudoku_rules};
use super::input::feed::Batch;
use super::input::object::{self, ReadError};
use super::one_board::{GIVENS, read};
use super::options::{self, Keyword};
use super::rules::SudokuRules;
use crate::batch::one_puzzle::OnePuzzle;
use crate::check::BatchCheck;
use crate::games::sudoku::{Score, Scorer};
use crate::words;

#[pyfunction]
pub fn score_facts<'py>(
    board: &Bound<'py, PyAny>,
    givens: &Bound<PyAny>,
    timeout: Keyword,
    rules: &SudokuRules,
) -> Facts<'py> {
    let (py, scorer) = (board.py(), Scorer::new(rules.0.clone(), options::timeout(timeout)?));
    let givens = read(givens, GIVENS, scorer.notation())?;
    let (cells, fault) = match object::cells(board, scorer.notation()) {
        Ok(cells) => (cells, None),
        Err(ReadError::Fault(fault)) => (Vec::new(), Some(fault)),
        Err(ReadError::Python(error)) => return Err(error),
    };
    let score = detached_answer(py, &scorer, [&cells, &givens])?;
    let why = fault.map(|fault| fault.without_cure(words::sudoku::ANSWER, scorer.notation()));
    facts(py, &scorer, [&cells, &givens], &score, why)
}

/// Returns the fields of the report on a score. If the answer is malformed, `why` is the reason.
pub fn facts<'py>(
    py: Python<'py>,
    scorer: &Scorer,
    boards @ [cells, givens]: [&[u8]; 2],
    score: &Score,
    why: Option<String>,
) -> Facts<'py> {
    let (notation, slips) =
        (scorer.notation(), || words::sudoku::slips(&scorer.sudoku, boards, score));
    let worded = why.map_or_else(slips, |why| vec![words::sudoku::malformed(why)]);
    let facts = named!(py, {
        "solved": score.is_solved(),
        "malformed": score.is_malformed,
        "blanks": score.blanks,
        "right": score.right,
        "wrong": score.wrong.len(),
        "changed": score.changed.len(),
        "violations": violations(py, &worded, notation.shape)?,
        "_board": (!score.is_malformed).then(|| notation.write(cells)),
        "_givens": notation.write(givens),
    });
    with_sudoku_rules(facts, &scorer.sudoku)
}

#[pyfunction]
pub fn batch_score_sudoku<'py>(
    boards: Batch<'py>,
    givens: Givens<'py>,
    timeout: Keyword,
    rules: &SudokuRules,
    errors: Keyword,
    threads: Keyword,
) -> PyResult<Arrays<'py>> {
    const FLAGS: &[Field<Score, bool>] = &[
        Field { name: "solved", value_of: Score::is_solved, beneath_a_mask: false },
        Field { name: "malformed", value_of: |it| it.is_malformed, beneath_a_mask: true },
    ];
    const COUNTS: &[Field<Score, i64>] = &[
        Field { name: "blanks", value_of: |it| it.blanks as i64, beneath_a_mask: -1 },
        Field { name: "right", value_of: |it| it.right as i64, beneath_a_mask: 0 },
        Field { name: "wrong", value_of: |it| it.wrong.len() as i64, beneath_a_mask: 0 },
        Field { name: "changed", value_of: |it| it.changed.len() as i64, beneath_a_mask: 0 },
    ];
    let scorer = Scorer::new(rules.0.clone(), options::timeout(timeout)?);
    let options = BatchOptions { may_be_one_board: false, ..BatchOptions::new(errors, threads)? };
    match givens {
        Givens::One(puzzle) => {
            let puzzle = read(&puzzle, GIVENS, scorer.notation())?;
            answer_fields(&OnePuzzle::new(scorer, puzzle), [boards], options, FLAGS, COUNTS)
        }
        Givens::Many(givens) => answer_fields(&scorer, [boards, givens], options, FLAGS, COUNTS),
    }
}
