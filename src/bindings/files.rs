//! The entries of a file, for `read_boards`.

use std::cell::OnceCell;
use std::fmt::Debug;
use std::io::{self, Cursor, ErrorKind, Read};

use pyo3::exceptions::{PyException, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyIterator;

use super::dataclass::Dataclass;
use super::errors::board_error;
use super::options::{self, ABSENT, Keyword, SudokuOptions};
use super::rules::SudokuRules;
use crate::board::fault::Origin;
use crate::board::notation::Notation;
use crate::files::{self, Entry, Refusal, Request, Run};
use crate::games::rook;
use crate::games::tic_tac_toe::{Mark, Rules, TicTacToe};

pub type Entries = files::Entries<Chunks>;

/// Implements `Read` for a Python iterator of `bytes`, such as `boardcheck._source` provides.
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

impl Read for Chunks {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if self.current.position() == self.current.get_ref().len() as u64 {
            let chunk = Python::attach(|py| {
                // The reader reports an ordinary error only after the entries that precede it.
                // Ctrl-C is marked as `Interrupted`, so that it is reported at once.
                self.next(py).map_err(|error| match error.is_instance_of::<PyException>(py) {
                    true => io::Error::other(error),
                    false => io::Error::new(ErrorKind::Interrupted, error),
                })
            })?;
            self.current = Cursor::new(chunk);
        }
        self.current.read(bytes)
    }
}

fn next_entry(py: Python, entries: &mut Entries) -> Result<Option<Entry>, Refusal> {
    let raised = OnceCell::new();
    let stop = || py.check_signals().map_err(|error| raised.set(error)).is_err();
    let next = entries.next_unless(&stop).transpose();
    let interrupted = |error| Err(Refusal::Io(io::Error::new(ErrorKind::Interrupted, error)));
    raised.into_inner().map_or(next, interrupted)
}

/// Converts a refusal to a Python exception: the one that the source raised, if reading failed, and
/// otherwise a `BoardError`.
pub fn refused(py: Python, refusal: Refusal, origin: Origin) -> PyErr {
    match refusal {
        Refusal::Io(error) => error.into(),
        other => board_error(py, &other.message(origin), "layout", &[], None),
    }
}

/// Yields a `boardcheck.Entry` for each entry.
#[pyclass(module = "boardcheck._native")]
pub struct FileEntries(Entries);

/// Starts reading a file for `read_boards`. That function takes the options of all the games, and
/// `game` says which of them apply.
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
        "rook" if !symbols.optional().is_absent() => {
            Some("symbols is for sudoku and tic-tac-toe only")
        }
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

fn name_of_the_variant(value: &impl Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

#[pymethods]
impl FileEntries {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    /// Reads the whole file, and returns the name of the enum variant of each error and of any
    /// refusal. Tests compare these names, since the wording of a message may change.
    fn kinds_of_errors(&mut self) -> Vec<String> {
        let errors = self.0.by_ref().filter_map(|entry| match entry.map(|entry| entry.board) {
            Ok(Ok(_)) => None,
            Ok(Err(files::Error::Board(fault))) => Some(name_of_the_variant(&fault.problem)),
            Ok(Err(error)) => Some(name_of_the_variant(&error)),
            Err(Refusal::Workbook(error)) => Some(name_of_the_variant(&error)),
            Err(refusal) => Some(name_of_the_variant(&refusal)),
        });
        errors.collect()
    }

    /// Reads the whole file, and returns `(sheet, first line, last line, fate)` for each run of
    /// consecutive lines that have the same fate.
    fn fates(&mut self) -> Vec<(Option<String>, usize, usize, String)> {
        self.0.account_for_every_line();
        self.0.by_ref().for_each(drop);
        let fields = |run: &Run| {
            (run.sheet.clone(), *run.lines.start(), *run.lines.end(), format!("{:?}", run.fate))
        };
        self.0.account().runs.iter().map(fields).collect()
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let (next, notation) = (next_entry(py, &mut self.0), &self.0.request().notation);
        let next = next.map_err(|refusal| refused(py, refusal, Origin::Argument("source")))?;
        next.map(|entry| python_entry(py, &entry, notation)).transpose()
    }
}

fn python_entry<'py>(
    py: Python<'py>,
    entry: &Entry,
    notation: &Notation,
) -> PyResult<Bound<'py, PyAny>> {
    static ENTRY: Dataclass = Dataclass::new("boardcheck._files", "Entry");
    let error = entry.board.as_ref().err().map(|error| {
        let message = error.message(Origin::Argument("board"), notation);
        let (code, position) = error.code();
        board_error(py, &format!("{message} (line {})", entry.line), code, position, None)
    });
    let (object, fields) = ENTRY.blank(py)?;
    fields.set_item(intern!(py, "line"), entry.line)?;
    fields.set_item(intern!(py, "text"), &entry.text)?;
    fields
        .set_item(intern!(py, "board"), entry.board.as_ref().ok().map(|it| notation.write(it)))?;
    fields.set_item(intern!(py, "error"), error)?;
    fields.set_item(intern!(py, "title"), &entry.title)?;
    Ok(object)
}
