//! What the command does with each board.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::results::{FileCheck, Stretch};
use crate::batch::parallel::Threads;
use crate::bindings::explain::uniqueness_limits;
use crate::bindings::interrupt;
use crate::bindings::options::{self, Keyword};
use crate::bindings::rules::{RookRules, SudokuRules, TicTacToeRules};
use crate::files::Request;
use crate::games::sudoku::{self, Scorer, Sudoku, audit::Audit};
use crate::games::{rook, tic_tac_toe};
use crate::vet::{self, maps};

/// A check and its options, which are settled before any file is opened.
#[pyclass(frozen, module = "boardcheck._native")]
pub struct Check {
    pub(super) check: Box<dyn AnyCheck>,
    /// What to look for in a file, apart from the columns.
    pub(super) request: Request,
}

#[pymethods]
impl Check {
    #[staticmethod]
    fn explain_sudoku(
        rules: &SudokuRules,
        has_givens: bool,
        unique: Keyword,
        timeout: Keyword,
    ) -> PyResult<Self> {
        let unique = uniqueness_limits(unique, timeout)?;
        let build = move |sudoku| sudoku::Explain { sudoku, unique };
        Ok(if has_givens {
            Self::of_sudoku::<_, 2>(rules, build)
        } else {
            Self::of_sudoku::<_, 1>(rules, build)
        })
    }

    #[staticmethod]
    fn score_sudoku(rules: &SudokuRules, timeout: Keyword) -> PyResult<Self> {
        let timeout = options::timeout(timeout)?;
        let mut check = Self::of_sudoku(rules, move |sudoku| Scorer::new(sudoku, timeout));
        check.request.expects_answers = true;
        Ok(check)
    }

    #[staticmethod]
    fn audit_sudoku(rules: &SudokuRules, timeout: Keyword) -> PyResult<Self> {
        let timeout = options::timeout(timeout)?;
        Ok(Self::of_sudoku(rules, move |sudoku| Audit { sudoku, timeout }))
    }

    #[staticmethod]
    fn explain_tic_tac_toe(rules: &TicTacToeRules) -> Self {
        Self::new(tic_tac_toe::Explain(rules.0.clone()))
    }

    #[staticmethod]
    fn explain_rook(rules: &RookRules) -> Self {
        Self::new(rook::Explain(rules.0))
    }
}

impl Check {
    fn new<C: FileCheck<N>, const N: usize>(check: C) -> Self {
        Self {
            request: Request::new(check.notation().clone()),
            check: Box::new(SameForAll::<C, N>(check)),
        }
    }

    fn of_sudoku<C: FileCheck<N>, const N: usize>(
        rules: &SudokuRules,
        build: impl Fn(Sudoku) -> C + Send + Sync + 'static,
    ) -> Self {
        let usual = SameForAll::<C, N>(build(rules.0.clone()));
        let check = Box::new(OfSudoku { usual, sudoku: rules.0.clone(), build });
        Self { request: rules.request(), check }
    }
}

/// A check with its type hidden, since a Python class cannot be generic.
pub trait AnyCheck: Send + Sync {
    fn is_plainly_fine(&self, cells: &[u8]) -> bool;

    /// Checks all the entries, and gives the results of those that are wanted.
    fn results<'py>(&self, py: Python<'py>, stretch: &Stretch)
    -> PyResult<Vec<Bound<'py, PyDict>>>;
}

struct SameForAll<C, const N: usize>(C);

impl<C: FileCheck<N>, const N: usize> AnyCheck for SameForAll<C, N> {
    fn is_plainly_fine(&self, cells: &[u8]) -> bool {
        vet::is_plainly_fine(&self.0, cells)
    }

    fn results<'py>(
        &self,
        py: Python<'py>,
        stretch: &Stretch,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let outcomes = interrupt::detached(py, |stop| {
            vet::check_all(&self.0, &stretch.entries, Threads(None), stop)
        })?;
        stretch.results(py, outcomes.into_iter().map(|outcome| Ok((&self.0, outcome?))))
    }
}

/// A check of sudokus, which is built anew for each entry if they have maps of their own.
struct OfSudoku<C, Build, const N: usize> {
    usual: SameForAll<C, N>,
    sudoku: Sudoku,
    build: Build,
}

impl<C: FileCheck<N>, Build: Fn(Sudoku) -> C + Send + Sync, const N: usize> AnyCheck
    for OfSudoku<C, Build, N>
{
    fn is_plainly_fine(&self, cells: &[u8]) -> bool {
        self.usual.is_plainly_fine(cells)
    }

    fn results<'py>(
        &self,
        py: Python<'py>,
        stretch: &Stretch,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        if !stretch.has_maps {
            return self.usual.results(py, stretch);
        }
        let outcomes = interrupt::detached(py, |stop| {
            maps::check_by_map(&self.sudoku, &self.build, &stretch.entries, Threads(None), stop)
        })?;
        stretch.results(py, outcomes.into_iter())
    }
}
