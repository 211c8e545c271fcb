//! The message for each fault.

use std::fmt;

use super::{Fault, Found, Origin, Problem, Unit};
use crate::board::notation::Notation;
use crate::board::quirks::SizeOption;
use crate::board::shape::{MIN_SIDE, is_sudoku_side};
use crate::board::symbols::Symbols;
use crate::board::text::{counted, quote};

/// The advice for boards that may have been read as numbers.
pub const READ_AS_TEXT: &str = "if a CSV reader turned the boards into numbers, read them as text: \
    dtype=str in pandas, infer_schema=False in Polars, all_varchar=True in DuckDB";

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(words) | Self::Other(words) => f.write_str(words),
            Self::Number(f64::MAX) => f.write_str("a huge number"),
            Self::Number(number) if (1e-9..1e16).contains(&number.abs()) || *number == 0.0 => {
                write!(f, "{number}")
            }
            Self::Number(number) => write!(f, "{number:e}"),
            Self::Null => f.write_str("missing"),
            Self::Masked => f.write_str("masked"),
            Self::Sequence(len) => write!(f, "a sequence of {}", counted(*len, "item")),
        }
    }
}

impl Origin<'_> {
    /// An option as the reader of the message would type it.
    pub fn option(self, python: impl Into<String>, shell: impl Into<String>) -> String {
        if matches!(self, Self::Shell(_)) { shell.into() } else { python.into() }
    }

    /// What a message calls the board, or the part of it at `position`.
    pub fn subject(self, position: &[usize], axes: usize) -> String {
        let indices = || position.iter().map(|index| format!("[{index}]")).collect::<String>();
        match self {
            Self::Argument(name) => format!("{name}{}", indices()),
            Self::Batch(name, index) => format!("{name}[{index}]{}", indices()),
            Self::Shell(name) if position.is_empty() => format!("the {name}"),
            Self::Shell(name) => {
                let steps = ["layer", "row", "column"][3 - axes..].iter().zip(position);
                let steps: Vec<_> = steps.map(|(axis, at)| format!("{axis} {}", at + 1)).collect();
                format!("{} of the {name}", steps.join(", "))
            }
        }
    }
}

impl Fault {
    /// Says where the fault is, what was found, what was expected, and the likely cure.
    pub fn message(&self, origin: Origin, notation: &Notation) -> String {
        let message = self.without_cure(origin, notation);
        match self.cure(origin, notation) {
            Some(cure) => format!("{message}; {cure}"),
            None => message,
        }
    }

    /// The message without its advice, for someone who did not choose the options, such as a pupil.
    pub fn without_cure(&self, origin: Origin, notation: &Notation) -> String {
        let subject = origin.subject(&self.position, notation.shape.axes().len());
        format!("{subject} {}", self.complaint(notation))
    }

    fn complaint(&self, notation: &Notation) -> String {
        let axes = &notation.shape.axes()[self.position.len()..];
        match &self.problem {
            Problem::Misplaced(found) => {
                format!("is {found}; expected a string, or a sequence of {}", parts(axes))
            }
            Problem::Count { unit: Unit::Item, found, .. } => {
                format!("has {}; expected {}", counted(*found, "item"), parts(axes))
            }
            Problem::Count { unit, found, expected } => {
                let noun = format!("{unit:?}").to_lowercase();
                format!("has {}; expected {expected}", counted(*found, &noun))
            }
            Problem::Rows(found) => {
                format!("has {}; expected {}", counted(*found, "row"), notation.shape.rows())
            }
            Problem::Inconsistent(len) => {
                format!("has the length {len}, but yields a different number of items; pass a list")
            }
            Problem::Overlong(len) => format!("has {len} bytes of text, which is too long for one board"),
            Problem::Rank(found) => format!(
                "is {found}, rank {} of the FEN; expected 8 squares, without two digits in a row",
                8 - self.position[0]
            ),
            Problem::Square(found, rank) => {
                format!("is {found}, in rank {rank} of the FEN; expected KQRBNP, kqrbnp or 1-8")
            }
            Problem::Cell(found) => format!("is {found}; expected {}", cells(notation, found)),
            Problem::TwoFens => "has a second FEN after the first; expected one position".into(),
            Problem::NumberWithoutSymbols(number) => {
                format!("is {}, a number", Found::Number(*number))
            }
            Problem::Mixed(found, rival) => format!("is {found}, but an earlier cell is {rival}"),
            Problem::BlankField => "is blank, but the other empty cells are written out; write them all in the same way".into(),
            Problem::UnevenGroups => "is split into groups of different lengths; expected whole rows".into(),
            Problem::LabelOrder if notation.quirks.rows_count_down => {
                "has its label out of order; expected rank 8 at the top, and 1 at the bottom".into()
            }
            Problem::LabelOrder => "has its label out of order; expected each row once, from the top".into(),
            Problem::UnlikeRow => "is written differently from the other rows; use the same separators in every row".into(),
            Problem::WhichColumns => {
                "has one column too many, and either the first or the last could be the labels; remove the labels".into()
            }
            Problem::Rooks(count) => format!("has {}; expected 1", counted(*count, "white rook")),
            Problem::NoRook(found, square) => format!("is {found}; expected a rook on {square}"),
            Problem::Map(reason) => reason.to_string(),
            Problem::NoSolution => "has no solution, so answers to it cannot be scored; check its clues".into(),
            Problem::FullPuzzle => "has no empty cell, so there is nothing to score; \
                were the answer and the puzzle swapped?"
                .into(),
            Problem::TooManySolutions(most) => {
                format!("has over {most} solutions, which is too many for scoring; check whether some clues are missing")
            }
        }
    }

    pub fn cure(&self, origin: Origin, notation: &Notation) -> Option<String> {
        let whole = self.position.is_empty();
        Some(match (&self.problem, notation.quirks.size_option) {
            (Problem::Misplaced(Found::Number(_)), _) if whole && origin.index().is_some() => {
                READ_AS_TEXT.into()
            }
            (Problem::Misplaced(Found::Null), _)
                if whole && matches!(origin, Origin::Batch("boards", _)) =>
            {
                "drop it, or pass errors='mask'".into()
            }
            (Problem::Count { unit: Unit::Item, found: 1, .. }, _)
                if whole && origin.index().is_some() =>
            {
                "if this is a table with a column of boards, read it as text and pass that column: \
                 dtype=str in pandas, infer_schema=False in Polars, all_varchar=True in DuckDB"
                    .into()
            }
            (Problem::Count { unit: Unit::Item, found: 2..=3, .. }, _)
                if whole && origin.index().is_some() =>
            {
                "if this is a table with a column of boards, pass that column".into()
            }
            (&Problem::Count { unit, found, .. }, SizeOption::Box) if whole => {
                box_for(unit, found, origin)?
            }
            (&Problem::Count { found, expected, .. }, SizeOption::Shape) => {
                if found < expected && self.position.len() + 1 == notation.shape.axes().len() {
                    "write '.' for an empty cell, since spaces are easily lost".into()
                } else {
                    let options = origin.option("shape= and k=", "--shape and -k");
                    format!("a board of another size needs {options}")
                }
            }
            (Problem::Mixed(_, "0" | "missing"), _) => {
                "write every empty cell in the same way, or add 1 to each number if 0 is a symbol"
                    .into()
            }
            (Problem::Mixed(..), _) => format!(
                "if 0 is a mark, list the marks, as in {}",
                origin.option("symbols='0123456789ABCDEF'", "--symbols 0123456789ABCDEF")
            ),
            (Problem::NumberWithoutSymbols(_), _) => state_the_numbers(origin),
            (Problem::Cell(Found::Text(quoted)), SizeOption::Shape)
                if notation.stated.is_none() && quoted == "'0'" =>
            {
                format!("change the zero to the letter O, or {}", state_the_numbers(origin))
            }
            (Problem::Cell(Found::Text(quoted)), SizeOption::Shape)
                if notation.stated.is_none()
                    && quoted.trim_matches('\'').parse::<f64>().is_ok() =>
            {
                state_the_numbers(origin)
            }
            (Problem::Cell(Found::Text(quoted)), _) => foreign_letter(quoted)?,
            (Problem::Rooks(0), _) => format!(
                "write the white rook as a capital R, or allow any number of them with {}",
                origin.option("rook='white'", "--rook white")
            ),
            (Problem::Rooks(_), _) => origin.option(
                "choose a rook with rook='d4', or use all the white rooks with rook='white'",
                "choose a rook with --rook d4, or use all the white rooks with --rook white",
            ),
            (Problem::NoRook(..), _) => {
                format!("{} must name a rook's square", origin.option("rook=", "--rook"))
            }
            _ => return None,
        })
    }
}

/// What a sequence with these extents may consist of.
fn parts(axes: &[usize]) -> String {
    let cells = counted(axes.iter().product(), "cell");
    match *axes {
        [layers, _, _] => format!("{} or {cells}", counted(layers, "layer")),
        [rows, _] => format!("{} or {cells}", counted(rows, "row")),
        _ => cells,
    }
}

/// Lists the valid cells, as numbers if a number was found and otherwise as characters.
fn cells(notation: &Notation, found: &Found) -> String {
    if let Some(stated) = notation.stated {
        let [x, o, empty] = match stated {
            Symbols::Numbers(numbers) => numbers.map(|number| number.to_string()),
            Symbols::Characters(all) => all.map(|each| quote(each.to_string().as_bytes())),
        };
        return format!("{x} for X, {o} for O, or {empty} for an empty cell");
    }
    let symbols = String::from_utf8_lossy(notation.symbols());
    let side = symbols.len();
    let number = notation.numbered && matches!(found, Found::Number(_));
    let marks = match notation.quirks.marks_in_words {
        Some(words) => words.into(),
        None if !notation.numbered => format!("one of the symbols '{symbols}'"),
        None if number || side <= 9 => format!("1-{side}"),
        None => format!("1-9, A-{}", &symbols[side - 1..]),
    };
    format!("{marks}, or {} for an empty cell", if number { "0" } else { "'.'" })
}

pub fn state_the_numbers(origin: Origin) -> String {
    let example = origin.option("symbols=(1, -1, 0)", "--symbols 1,-1,0");
    format!("give the numbers for X, O and empty, as in {example}")
}

/// A letter of another script may look just like a mark, so its code point is given too.
fn foreign_letter(quoted: &str) -> Option<String> {
    let letter: char = quoted.trim_matches('\'').parse().ok()?;
    (!letter.is_ascii() && letter.is_alphanumeric())
        .then(|| format!("that character is U+{:04X}", u32::from(letter)))
}

/// The `box` option under which a sudoku would have this many rows or cells.
fn box_for(unit: Unit, found: usize, origin: Origin) -> Option<String> {
    let is_square = found.isqrt().pow(2) == found && found >= MIN_SIDE.pow(2);
    let side = match unit {
        Unit::Item if found == 16 => {
            let [small, large] = [box_option(4, origin)?, box_option(16, origin)?];
            return Some(format!("a 4x4 sudoku needs {small}, and a 16x16 {large}"));
        }
        Unit::Cell | Unit::Item if is_square => found.isqrt(),
        Unit::Row | Unit::Item => found,
        _ => return None,
    };
    Some(format!("a {side}x{side} sudoku needs {}", box_option(side, origin)?))
}

/// The usual `box` option for a sudoku with this side, or `None` if the side is prime.
pub fn box_option(side: usize, origin: Origin) -> Option<String> {
    let rows =
        (2..=side.isqrt()).rfind(|&rows| is_sudoku_side(side) && side.is_multiple_of(rows))?;
    let columns = side / rows;
    Some(origin.option(format!("box=({rows}, {columns})"), format!("--box {rows}x{columns}")))
}
