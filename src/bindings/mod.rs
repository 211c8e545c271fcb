//! The crate's Python extension module, `boardcheck._native`.

mod audit;
mod batch;
mod batch_fields;
mod batch_loop;
mod canonical;
mod dataclass;
mod errors;
mod explain;
mod files;
mod find;
mod findings;
mod input;
mod interrupt;
mod one_board;
mod options;
mod outcome;
mod reasons;
mod rules;
mod score;
mod single;
mod solve;
mod vet;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::sync::OnceLock;

    use pyo3::exceptions::{PyImportError, PyRuntimeWarning};
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        audit::{audit_facts, batch_audit_sudoku},
        batch::{
            batch_count_sudoku_solutions, batch_is_solved_sudoku, batch_is_valid_sudoku,
            batch_num_rook_captures, batch_solve_sudoku, batch_valid_tic_tac_toe,
        },
        canonical::{batch_canonical_sudoku, canonical_sudoku},
        explain::{rook_facts, sudoku_facts, tic_tac_toe_facts},
        files::{FileEntries, file_entries},
        find::find_sudoku,
        input::arrow::{ArrowChunks, arrow_chunks, expect_known_arrow_types},
        outcome::Outcome,
        reasons::{batch_explain_rook_captures, batch_explain_sudoku, batch_explain_tic_tac_toe},
        rules::{RookRules, SudokuRules, TicTacToeRules},
        score::{batch_score_sudoku, score_facts},
        single::{is_solved_sudoku, is_valid_sudoku, num_rook_captures, valid_tic_tac_toe},
        solve::{count_sudoku_solutions, solve_sudoku},
        vet::{History, Job, Vetting},
    };
    use crate::simd;

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        refuse_a_second_interpreter(module.py())?;
        super::input::interned::learn(module.py());
        super::input::row_lists::learn(module.py());
        super::input::numpy::watch_imports(module.py())?;
        super::input::shortcut::install(module)?;
        if !["", "scalar", "avx2", "avx512", "neon"].contains(&simd::cap().as_str()) {
            let py = module.py();
            let message = c"BOARDCHECK_SIMD has an unknown value, and is ignored; expected 'scalar' or 'avx2'";
            PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), message, 1)?;
        }
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add("VECTOR_PATH", simd::name())
    }

    /// Raises `ImportError` in any interpreter but the first to import this module. Python classes
    /// and the objects for cells are cached for the whole process, and they belong to that first
    /// interpreter. Interpreters are told apart by their `sys` modules, since each has its own.
    fn refuse_a_second_interpreter(py: Python) -> PyResult<()> {
        static FIRST: OnceLock<Py<PyModule>> = OnceLock::new();
        let sys = py.import("sys")?;
        if sys.is(FIRST.get_or_init(|| sys.clone().unbind())) {
            return Ok(());
        }
        Err(PyImportError::new_err(
            "boardcheck can be imported by only one interpreter in a process",
        ))
    }
}
