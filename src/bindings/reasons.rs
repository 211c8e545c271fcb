//! The Rust side of `batch.explain_*`.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyList, PyString};

use super::batch::Givens;
use super::batch_fields::Arrays;
use super::batch_loop::{Array, BatchOptions, OnFailure, answer_in_stretches};
use super::explain::uniqueness_limits;
use super::input::array::{Dtype, Output};
use super::input::feed::Batch;
use super::one_board::{GIVENS, read};
use super::options::{self, Keyword};
use super::rules::{RookRules, SudokuRules, TicTacToeRules};
use crate::batch::one_puzzle::OnePuzzle;
use crate::check::{Answer, BatchCheck};
use crate::games::sudoku;
use crate::games::tic_tac_toe::{self, Mark, Standing};
use crate::vet::{Reason, Reasons, Verdict};

/// If `are_answers` is true, `boards` is always treated as a batch, even if its entries together
/// could be read as a single board.
#[pyfunction]
pub fn batch_explain_sudoku<'py>(
    boards: Batch<'py>,
    givens: Option<Givens<'py>>,
    are_answers: bool,
    unique: Keyword,
    timeout: Keyword,
    rules: &SudokuRules,
    threads: Keyword,
) -> PyResult<Arrays<'py>> {
    let unique = uniqueness_limits(unique, timeout)?;
    let check = Reasons(sudoku::Explain { sudoku: rules.0.clone(), unique });
    let options = BatchOptions { may_be_one_board: !are_answers, ..explaining(threads)? };
    let (arrays, solved) = match givens {
        None => reasons(&check, [boards], options, bool::from)?,
        Some(Givens::One(puzzle)) => {
            let check = OnePuzzle::new(check, read(&puzzle, GIVENS, rules.0.notation())?);
            reasons(&check, [boards], options, bool::from)?
        }
        Some(Givens::Many(givens)) => reasons(&check, [boards, givens], options, bool::from)?,
    };
    arrays.set_item("solved", solved)?;
    Ok(arrays)
}

#[pyfunction]
pub fn batch_explain_tic_tac_toe<'py>(
    boards: Batch<'py>,
    rules: &TicTacToeRules,
    threads: Keyword,
) -> PyResult<Arrays<'py>> {
    let check = Reasons(tic_tac_toe::Explain(rules.0.clone()));
    let (arrays, standings) = reasons(&check, [boards], explaining(threads)?, |it| it as u8)?;
    let numpy = arrays.py().import("numpy")?;
    let winners = Standing::ALL.map(|standing| standing.winner().map_or("", Mark::name));
    let movers = Standing::ALL.map(|standing| standing.to_move().map_or("", Mark::name));
    arrays.set_item("winner", numpy.call_method1("take", (winners, &standings))?)?;
    arrays.set_item("to_move", numpy.call_method1("take", (movers, &standings))?)?;
    Ok(arrays)
}

#[pyfunction]
pub fn batch_explain_rook_captures<'py>(
    boards: Batch<'py>,
    rules: &RookRules,
    threads: Keyword,
) -> PyResult<Arrays<'py>> {
    let (arrays, counts) = reasons(&Reasons(rules.0), [boards], explaining(threads)?, i64::from)?;
    arrays.set_item("count", counts)?;
    Ok(arrays)
}

fn explaining(threads: Keyword) -> PyResult<BatchOptions> {
    let threads = options::threads(threads)?;
    Ok(BatchOptions { on_failure: OnFailure::Explain, threads, may_be_one_board: true })
}

/// Runs a check on a batch. Returns a dictionary of the arrays `verdict`, `rule` and `message`, and
/// a separate array with each board's game-specific detail, such as its number of captures.
fn reasons<'py, D: Answer + Copy, T: Dtype, const N: usize>(
    check: &impl BatchCheck<N, Answer = Reason<D>>,
    batches: [Batch<'py>; N],
    options: BatchOptions,
    as_element: impl Fn(D) -> T,
) -> PyResult<(Arrays<'py>, Bound<'py, PyAny>)> {
    let py = batches[0].argument.py();
    let (mut details, mut faulty) = (Output::zeros(py, batches[0].len)?, FaultyRows::new(py));
    let finished = answer_in_stretches(check, batches, options, |range, reasons| {
        for (detail, reason) in details.slice(range.clone())?.iter_mut().zip(reasons) {
            *detail = as_element(reason.detail);
        }
        for (row, reason) in range.zip(reasons).filter(|(_, it)| it.verdict != Verdict::Fine) {
            faulty.add(row, reason)?;
        }
        Ok(())
    })?;
    Ok((faulty.into_arrays(finished.boards)?, details.finish(finished.boards)?))
}

/// The rows whose verdict is not "fine". All the other rows have the same verdict, rule and
/// message, so nothing needs to be stored for them.
struct FaultyRows<'py> {
    rows: Bound<'py, PyList>,
    verdicts: Bound<'py, PyList>,
    rules: Bound<'py, PyList>,
    messages: Bound<'py, PyList>,
    /// The names of the verdicts and rules seen so far, so that rows with the same name can share
    /// one Python string.
    names: Vec<(&'static str, Bound<'py, PyString>)>,
}

impl<'py> FaultyRows<'py> {
    fn new(py: Python<'py>) -> Self {
        let [rows, verdicts, rules, messages] = std::array::from_fn(|_| PyList::empty(py));
        Self { rows, verdicts, rules, messages, names: Vec::new() }
    }

    fn add<D>(&mut self, row: usize, reason: &Reason<D>) -> PyResult<()> {
        let (rule, message) = reason.fault.as_ref().map_or(("", ""), |it| (it.code, &it.message));
        let (verdict, rule) = (self.shared(reason.verdict.name()), self.shared(rule));
        self.rows.append(row)?;
        self.verdicts.append(verdict)?;
        self.rules.append(rule)?;
        self.messages.append(message)
    }

    fn shared(&mut self, name: &'static str) -> Bound<'py, PyString> {
        if let Some((_, string)) = self.names.iter().find(|(known, _)| *known == name) {
            return string.clone();
        }
        let string = PyString::new(self.rows.py(), name);
        self.names.push((name, string.clone()));
        string
    }

    fn into_arrays(self, len: usize) -> PyResult<Arrays<'py>> {
        let py = self.rows.py();
        let rows = py.import("numpy")?.call_method1("array", (&self.rows, "intp"))?;
        let arrays = PyDict::new(py);
        arrays.set_item("verdict", strings(len, Verdict::Fine.name(), &rows, &self.verdicts)?)?;
        arrays.set_item("rule", strings(len, "", &rows, &self.rules)?)?;
        arrays.set_item("message", strings(len, "", &rows, &self.messages)?)?;
        Ok(arrays)
    }
}

/// Builds an array of `len` strings, with `others` at the indices in `rows`, and `usual` everywhere
/// else.
fn strings<'py>(
    len: usize,
    usual: &str,
    rows: &Bound<'py, PyAny>,
    others: &Bound<'py, PyList>,
) -> Array<'py> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    // An object array takes eight bytes per item, however long the longest message is. But a
    // dataframe cannot tell that an empty object array is meant to hold strings, so an empty result
    // gets a string dtype.
    let dtype = if len == 0 { "str" } else { "object" };
    let array = EMPTY.import(rows.py(), "numpy", "empty")?.call1((len, dtype))?;
    array.call_method1("fill", (usual,))?;
    array.set_item(rows, others)?;
    Ok(array)
}
