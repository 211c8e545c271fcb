//! Validates the keyword options and builds the games from them. Every error message starts with
//! the name of the option.

mod values;

use std::convert::Infallible;
use std::num::NonZero;
use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyList, PyString, PyTuple};

use super::input::borrowed;
use super::input::object::unless_refused;
use crate::batch::parallel::Threads;
use crate::board::shape::MAX_SIDE;
use crate::board::symbols::Symbols;
use crate::files::Column;
use crate::games::rook::Rooks;
use crate::games::sudoku::{Sudoku, Variant, jigsaw::JigsawMap, solver::Limits};
use crate::games::tic_tac_toe::{Mark, Rules, TicTacToe};
pub use values::choice;
use values::{converted, is_word, positive, sizes, small_pair, small_triple, text, wrong_type};

/// A keyword argument, which may be absent. It is not converted or validated until it is read, so
/// it costs nothing before then.
#[derive(Clone, Copy, Default)]
pub struct Keyword<'a, 'py>(Option<Borrowed<'a, 'py, PyAny>>);

pub const ABSENT: Keyword = Keyword(None);

impl<'a, 'py> FromPyObject<'a, 'py> for Keyword<'a, 'py> {
    type Error = Infallible;

    fn extract(object: Borrowed<'a, 'py, PyAny>) -> Result<Self, Infallible> {
        Ok(Self(Some(object)))
    }
}

impl<'a, 'py> From<&'a Bound<'py, PyAny>> for Keyword<'a, 'py> {
    fn from(value: &'a Bound<'py, PyAny>) -> Self {
        Self(Some(value.as_borrowed()))
    }
}

impl<'py> Keyword<'_, 'py> {
    pub fn is_absent(self) -> bool {
        self.0.is_none()
    }

    #[inline(always)]
    fn is_absent_or(self, test: impl FnOnce(&Bound<'py, PyAny>) -> bool) -> bool {
        self.0.as_deref().is_none_or(test)
    }

    fn read<T>(&self, read: impl FnOnce(&Bound<'py, PyAny>) -> PyResult<T>) -> PyResult<Option<T>> {
        self.0.as_deref().map(read).transpose()
    }

    /// Treats Python's `None` as an absent argument, for an option whose default is `None`.
    pub fn optional(self) -> Self {
        Self(self.0.filter(|value| !value.is_none()))
    }
}

/// The keywords that make up a sudoku's rules. This is the one place that reads them.
#[derive(Clone, Copy, Default)]
pub struct SudokuOptions<'a, 'py> {
    pub r#box: Keyword<'a, 'py>,
    pub symbols: Keyword<'a, 'py>,
    pub variant: Keyword<'a, 'py>,
    pub regions: Keyword<'a, 'py>,
}

impl SudokuOptions<'_, '_> {
    pub const DEFAULT_BOX: (usize, usize) = (3, 3);

    /// A cheap test of whether every option is absent or has its default value. It can miss a
    /// default that is written unusually, such as `box=[3, 3]`, so if it fails, use
    /// [`Self::rules`].
    #[inline(always)]
    pub fn are_defaults(self) -> bool {
        let (rows, columns) = Self::DEFAULT_BOX;
        self.r#box.is_absent_or(|value| small_pair(value) == Some([rows, columns]))
            && self.other_options_are_absent()
    }

    /// Returns cached rules if `box` is the only option given, and is a valid tuple of two small
    /// integers. Otherwise this returns `None`, and [`Self::rules`] must validate the options.
    #[inline(always)]
    pub fn ordinary_rules(self) -> Option<&'static Sudoku> {
        let [rows, columns] = small_pair(self.r#box.0.as_deref()?)?;
        Sudoku::ordinary(rows, columns).filter(|_| self.other_options_are_absent())
    }

    #[inline(always)]
    fn other_options_are_absent(self) -> bool {
        [self.symbols, self.variant, self.regions].iter().all(|it| it.optional().is_absent())
    }

    pub fn rules(self) -> PyResult<Sudoku> {
        let (rows, columns) = self.r#box.read(box_shape)?.unwrap_or(Self::DEFAULT_BOX);
        let symbols =
            self.symbols.optional().read(|value| Ok(text("symbols", value)?.into_owned()))?;
        let variants = Variant::ALL.map(|variant| (variant.name(), variant));
        let variant = self.variant.optional().read(|value| choice("variant", value, &variants))?;
        let sudoku = match self.regions.optional().read(jigsaw_map)? {
            None => Sudoku::new(rows, columns, symbols.as_deref())?,
            Some(map) if (rows, columns) == Self::DEFAULT_BOX => {
                Sudoku::jigsaw(map, symbols.as_deref())?
            }
            Some(_) => {
                return Err(PyValueError::new_err(format!(
                    "box is {rows}x{columns}, but a map of regions replaces the boxes; leave box out"
                )));
            }
        };
        Ok(match variant {
            Some(variant) => sudoku.with_variant(variant)?,
            None => sudoku,
        })
    }
}

fn box_shape(value: &Bound<PyAny>) -> PyResult<(usize, usize)> {
    let sizes = sizes("box", value, 2, "(rows, columns)")?;
    Ok((sizes[0], sizes[1]))
}

/// Parses the `regions` option, which is one string or a sequence of row strings.
fn jigsaw_map(value: &Bound<PyAny>) -> PyResult<JigsawMap> {
    const EXPECTED: &str = "row strings, or one flat string";
    /// The most items that a map can have, which is one for each cell of the largest board.
    const MOST_ITEMS: usize = MAX_SIDE * MAX_SIDE;
    let map = if value.is_instance_of::<PyString>() {
        JigsawMap::parse(&text("regions", value)?)
    } else if is_a_sequence(value)? {
        let mut lines = Vec::with_capacity(MOST_ITEMS);
        let items = unless_refused(value.py(), value.try_iter())?;
        let items = items.ok_or_else(|| wrong_type("regions", value, EXPECTED))?;
        for (at, row) in items.take(MOST_ITEMS + 1).enumerate() {
            lines.extend_from_slice(&text(format_args!("regions[{at}]"), &row?)?);
            lines.push(b'\n');
        }
        JigsawMap::parse(&lines)
    } else {
        return Err(wrong_type("regions", value, EXPECTED));
    };
    map.map_err(|reason| PyValueError::new_err(format!("regions {reason}")))
}

fn is_a_sequence(value: &Bound<PyAny>) -> PyResult<bool> {
    let is_builtin = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    Ok(is_builtin || (value.hasattr("__getitem__")? && !value.hasattr("items")?))
}

/// The keywords that make up a game of tic-tac-toe. This is the one place that reads them.
#[derive(Clone, Copy, Default)]
pub struct TicTacToeOptions<'a, 'py> {
    pub shape: Keyword<'a, 'py>,
    pub k: Keyword<'a, 'py>,
    pub first: Keyword<'a, 'py>,
    pub rules: Keyword<'a, 'py>,
    pub gravity: Keyword<'a, 'py>,
    pub symbols: Keyword<'a, 'py>,
}

impl TicTacToeOptions<'_, '_> {
    /// A cheap test of whether every option except `symbols` is absent or has its default value. It
    /// can miss a default that is written unusually, such as `first="x"`, so if it fails, use
    /// [`Self::rules`].
    #[inline(always)]
    pub fn are_classic(self) -> bool {
        let Self { shape, k, first, rules, gravity, .. } = self;
        shape.is_absent_or(|value| small_pair(value) == Some([3, 3]))
            && k.optional().is_absent_or(|value| borrowed::small_integer(value) == Some(3))
            && first.is_absent_or(|value| is_word(value, "X"))
            && rules.is_absent_or(|value| is_word(value, "standard"))
            && gravity.is_absent_or(|value| value.is(PyBool::new(value.py(), false)))
    }

    pub fn rules(self) -> PyResult<TicTacToe> {
        const MARKS: [(&str, Mark); 2] = [("X", Mark::X), ("O", Mark::O)];
        const RULES: [(&str, Rules); 3] =
            [("standard", Rules::Standard), ("misere", Rules::Misere), ("wild", Rules::Wild)];
        let k = self.k.optional().read(|value| positive("k", value))?;
        let first = self.first.read(|value| choice("first", value, &MARKS))?;
        let rules = self.rules.read(|value| choice("rules", value, &RULES))?;
        let (first, rules) = (first.unwrap_or(Mark::X), rules.unwrap_or(Rules::Standard));
        let game = TicTacToe::new(&axes(self.shape)?, k.map(NonZero::get), first, rules)?;
        let game = symbols(self.symbols)?.into_iter().fold(game, TicTacToe::with_symbols);
        Ok(if flag("gravity", self.gravity)? { game.with_gravity()? } else { game })
    }
}

/// Reads tic-tac-toe's `symbols` option, which gives the values for X, for O and for an empty cell:
/// `(1, -1, 0)`, `("x", "o", "b")` or `"xob"`.
#[inline]
pub fn symbols(symbols: Keyword) -> PyResult<Option<Symbols>> {
    const EXPECTED: &str = "three different whole numbers or characters, \
        for X, for O and for an empty cell";
    symbols.optional().read(|value| {
        let symbols = if let Some(numbers) = small_triple(value) {
            Symbols::numbers(numbers)
        } else if let Ok(text) = value.cast::<PyString>() {
            let characters = Vec::from_iter(text.to_str().unwrap_or_default().chars());
            characters.try_into().ok().and_then(Symbols::characters)
        } else {
            let items = converted::<Vec<Bound<PyAny>>>(value)?;
            let items = items.ok_or_else(|| wrong_type("symbols", value, EXPECTED))?;
            let has_bool = items.iter().any(|item| item.is_instance_of::<PyBool>());
            let numbers = converted(value)?.filter(|_| !has_bool).and_then(Symbols::numbers);
            numbers.or(converted(value)?.and_then(Symbols::characters))
        };
        symbols.ok_or_else(|| PyValueError::new_err(format!("symbols must be {EXPECTED}")))
    })
}

pub fn axes(shape: Keyword) -> PyResult<Vec<usize>> {
    let form = "(rows, columns) or (layers, rows, columns)";
    Ok(shape.read(|value| sizes("shape", value, 3, form))?.unwrap_or_else(|| vec![3, 3]))
}

pub fn rooks(rook: Keyword) -> PyResult<Rooks> {
    let rooks = rook.optional().read(|value| Ok(Rooks::named(&text("rook", value)?)?))?;
    Ok(rooks.unwrap_or(Rooks::OnlyWhite))
}

pub fn limits(limit: &Bound<PyAny>, seconds: Keyword) -> PyResult<Limits> {
    Ok(Limits { solutions: positive("limit", limit)?.get() as u64, timeout: timeout(seconds)? })
}

/// Reads the `timeout` option, in seconds. A value too large for a `Duration`, such as infinity,
/// means that there is no timeout.
pub fn timeout(timeout: Keyword) -> PyResult<Option<Duration>> {
    let timeout = timeout.optional().read(|value| match converted::<f64>(value)? {
        Some(seconds) if !value.is_instance_of::<PyBool>() => {
            (seconds > 0.0).then(|| Duration::try_from_secs_f64(seconds).ok()).ok_or_else(|| {
                PyValueError::new_err(format!(
                    "timeout is {seconds}; expected a positive number of seconds"
                ))
            })
        }
        _ => Err(wrong_type("timeout", value, "a number of seconds")),
    });
    Ok(timeout?.flatten())
}

pub fn flag(name: &str, flag: Keyword) -> PyResult<bool> {
    let flag =
        flag.read(|value| converted(value)?.ok_or_else(|| wrong_type(name, value, "a bool")))?;
    Ok(flag == Some(true))
}

pub fn column(name: &str, column: Keyword) -> PyResult<Option<Column>> {
    column.optional().read(|value| match converted::<isize>(value)? {
        _ if value.is_instance_of::<PyString>() => {
            Ok(Column::Named(String::from_utf8_lossy(&text(name, value)?).into()))
        }
        Some(number @ ..0) => {
            Err(PyValueError::new_err(format!("{name} is {number}; expected 0 or more")))
        }
        Some(number) if !value.is_instance_of::<PyBool>() => Ok(Column::Numbered(number as usize)),
        _ => Err(wrong_type(name, value, "a column's name or number")),
    })
}

pub fn threads(threads: Keyword) -> PyResult<Threads> {
    threads.optional().read(|value| positive("threads", value)).map(Threads)
}

/// Whether malformed boards are to be masked.
pub fn masks(errors: Keyword) -> PyResult<bool> {
    let masks =
        errors.read(|value| choice("errors", value, &[("raise", false), ("mask", true)]))?;
    Ok(masks == Some(true))
}
