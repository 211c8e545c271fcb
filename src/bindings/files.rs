//! The entries of a file, for `read_boards`.

use std::cell::OnceCell;
use std::io::{self, BufRead, Cursor, Read};

use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyIterator;

use super::errors;
use super::options::{self, ABSENT, Keyword, SudokuOptions};
use super::rules::SudokuRules;
use crate::board::fault::Origin;
use crate::board::notation::Notation;
use crate::files::{self, Entry, Refusal, Request};
use crate::games::rook;
use crate::games::tic_tac_toe::{Mark, Rules, TicTacToe};

pub type Entries = files::Entries<Chunks>;

/// A Python iterator of bytes, as `boardcheck._source` makes them.
pub struct Chunks {
    chunks: Py<PyIterator>,
    current: Cursor<Vec<u8>>,
}

impl Chunks {
    pub fn new(chunks: Bound<PyIterator>) -> Self {
        Self { chunks: chunks.unbind(), current: Cursor::default() }
    }

    fn next(&self, py: Python) -> PyResult<Vec<u8>> {
        py.check_signals()?;
        match self.chunks.bind(py).clone().next().transpose()? {
            Some(chunk) => Ok(chunk.extract::<PyBackedBytes>()?.to_vec()),
            None => Ok(Vec::new()),
        }
    }
}

impl BufRead for Chunks {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.current.fill_buf()?.is_empty() {
            let chunk = Python::attach(|py| self.next(py)).map_err(io::Error::other)?;
            self.current = Cursor::new(chunk);
        }
        self.current.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.current.consume(amount);
    }
}

impl Read for Chunks {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.current.read(bytes)
    }
}

/// Errors wait for the entries before them, but Ctrl-C does not.
pub fn next_entry(py: Python, entries: &mut Entries) -> Result<Option<Entry>, Refusal> {
    let raised = OnceCell::new();
    let stop = || py.check_signals().map_err(|error| raised.set(error)).is_err();
    let next = entries.next_unless(&stop).transpose();
    if let Some(error) = raised.into_inner() {
        return Err(Refusal::Io(io::Error::other(error)));
    }
    entries.abort_if(|refusal| is_interrupt(py, refusal)).and(next)
}

pub fn is_interrupt(py: Python, refusal: &Refusal) -> bool {
    let Refusal::Io(error) = refusal else { return false };
    let raised = error.get_ref().and_then(|error| error.downcast_ref::<PyErr>());
    raised.is_some_and(|raised| !raised.is_instance_of::<PyException>(py))
}

/// The exception that the source raised, or a `BoardError`.
pub fn refused(py: Python, refusal: Refusal, origin: Origin, notation: &Notation) -> PyErr {
    match refusal {
        Refusal::Io(error) => error.into(),
        Refusal::Layout(fault) => errors::raise(py, fault, origin, notation),
    }
}

/// Yields the line, the text, the board or else the `BoardError`, and the title of each entry.
#[pyclass(module = "boardcheck._native")]
pub struct FileEntries(Entries);

/// `read_boards` takes the options of all games, and `game` says whose count.
#[pyfunction]
pub fn file_entries(
    chunks: Bound<PyIterator>,
    game: &Bound<PyAny>,
    columns: [Bound<PyAny>; 2],
    sudoku: [Bound<PyAny>; 3],
    shape: Keyword,
    symbols: Keyword,
) -> PyResult<FileEntries> {
    let games = ["sudoku", "tic-tac-toe", "rook"].map(|game| (game, game));
    let (axes, game) = (options::axes(shape)?, options::choice("game", game, &games)?);
    let [r#box, variant, regions] = sudoku.each_ref().map(Keyword::from);
    let sudoku = SudokuOptions { r#box, symbols: ABSENT, variant, regions };
    let misplaced = match game {
        "tic-tac-toe" | "rook" if !sudoku.rules()?.is_classic() => {
            Some("box, variant and regions are for sudoku only")
        }
        "sudoku" | "rook" if axes != [3, 3] => Some("shape is for tic-tac-toe only"),
        "rook" if !symbols.optional().is_absent() => Some("symbols is not for the rook"),
        _ => None,
    };
    if let Some(message) = misplaced {
        return Err(PyValueError::new_err(message));
    }
    let mut request = match game {
        "sudoku" => SudokuRules(SudokuOptions { symbols, ..sudoku }.rules()?).request(),
        "rook" => Request::new(rook::NOTATION),
        _ => {
            let game = TicTacToe::new(&axes, Some(1), Mark::X, Rules::Standard)?;
            let game = options::symbols(symbols)?.into_iter().fold(game, TicTacToe::with_symbols);
            Request::new(game.notation().clone())
        }
    };
    let [column, title] = columns.each_ref().map(Keyword::from);
    request.column = options::column("column", column)?;
    request.title = options::column("title", title)?;
    Ok(FileEntries(Entries::new(Chunks::new(chunks), request)))
}

type Fields = (usize, String, Option<String>, Option<PyErr>, Option<String>);

#[pymethods]
impl FileEntries {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Fields>> {
        let (next, notation) = (next_entry(py, &mut self.0), self.0.notation());
        let next =
            next.map_err(|refusal| refused(py, refusal, Origin::Argument("source"), notation))?;
        Ok(next.map(|entry| match entry.board {
            Ok(cells) => (entry.line, entry.text, Some(notation.write(&cells)), None, entry.title),
            Err(fault) => {
                let origin = Origin::Argument("board");
                let message = format!("{} (line {})", fault.message(origin, notation), entry.line);
                let error =
                    errors::board_error(py, &message, fault.code(origin), &fault.position, None);
                (entry.line, entry.text, None, Some(error), entry.title)
            }
        }))
    }
}
