//! The rules of each game as one Python object, which is built once from the keywords and then
//! passed to the other native functions.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::findings::positions;
use super::options::{self, ABSENT, Keyword, SudokuOptions, TicTacToeOptions};
use crate::board::violation::Rule;
use crate::files::{Request, RulesInForce};
use crate::games::rook::Rooks;
use crate::games::sudoku::{Sudoku, Variant};
use crate::games::tic_tac_toe::TicTacToe;

#[pyclass(frozen, module = "boardcheck._native")]
pub struct SudokuRules(pub Sudoku);

#[pymethods]
impl SudokuRules {
    #[new]
    #[pyo3(signature = (r#box = ABSENT, symbols = ABSENT, variant = ABSENT, regions = ABSENT))]
    fn new(r#box: Keyword, symbols: Keyword, variant: Keyword, regions: Keyword) -> PyResult<Self> {
        SudokuOptions { r#box, symbols, variant, regions }.rules().map(Self)
    }

    #[getter]
    fn side(&self) -> usize {
        self.0.side()
    }

    /// The cells of each region, under the name of its rule, such as "row" or "window".
    fn regions<'py>(&self, py: Python<'py>) -> PyResult<BTreeMap<&str, Vec<Bound<'py, PyTuple>>>> {
        let mut regions = BTreeMap::<_, Vec<_>>::new();
        for region in self.0.regions().list() {
            let cells = positions(py, &region.cells, self.0.notation().shape)?;
            regions.entry(region.rule.name()).or_default().push(cells);
        }
        Ok(regions)
    }
}

impl SudokuRules {
    /// The request that tells the file reader to look for sudokus with these rules.
    pub fn request(&self) -> Request {
        let others = self
            .0
            .regions()
            .list()
            .iter()
            .filter(|region| !matches!(region.rule, Rule::Row | Rule::Column));
        let rules = RulesInForce {
            variant: self.0.variant().map(Variant::name),
            map: self.0.map().map(|map| map.labels().to_vec()),
            regions: others.map(|region| region.cells.clone()).collect(),
        };
        Request { rules, ..Request::new(self.0.notation().clone()) }
    }
}

#[pyclass(frozen, module = "boardcheck._native")]
pub struct TicTacToeRules(pub TicTacToe);

#[pymethods]
impl TicTacToeRules {
    #[new]
    fn new(
        shape: Keyword,
        k: Keyword,
        first: Keyword,
        rules: Keyword,
        gravity: Keyword,
        symbols: Keyword,
    ) -> PyResult<Self> {
        TicTacToeOptions { shape, k, first, rules, gravity, symbols }.rules().map(Self)
    }
}

#[pyclass(frozen, module = "boardcheck._native")]
pub struct RookRules(pub Rooks);

#[pymethods]
impl RookRules {
    #[new]
    fn new(rook: Keyword) -> PyResult<Self> {
        options::rooks(rook).map(Self)
    }
}
