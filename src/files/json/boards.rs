//! Which JSON values are boards, or nearly. Strings are left to [`judge`], and lists go by the same
//! measures.

use std::borrow::Cow;

use super::document::{Member, Value};
use crate::board::fault::{Fault, Problem};
use crate::board::notation::{EMPTY, Notation};
use crate::board::shape::{Shape, is_sudoku_side};
use crate::board::text::characters;
use crate::files::judge::{self, BoardMatch, has_a_boards_worth};
use crate::files::reading::CellsOrFault;
use crate::parse::tally::{Tally, are_few, is_near};
use crate::parse::tokens::is_cell;
use crate::parse::{self, Source, View};

/// A list with this many items is far from any board, so no more are looked at.
const MOST_ITEMS: usize = 2 * Shape::MAX_CELLS;

/// The length of `"1..2"`. Nothing shorter is even a scrap of a board.
const SHORTEST_SCRAP: usize = 6;

impl Source for Value<'_> {
    type Error = Fault;

    #[inline]
    fn view(&self) -> Result<View<'_>, Fault> {
        let other = |description: &str| View::Other(description.into());
        Ok(match self.text().as_bytes() {
            &[digit @ b'0'..=b'9'] => View::Number((digit - b'0').into()),
            [b'"', ..] => View::Text(match self.string().unwrap_or_default() {
                Cow::Borrowed(text) => text.as_bytes().into(),
                Cow::Owned(text) => text.into_bytes().into(),
            }),
            [b'[', ..] => match self.values().take(MOST_ITEMS).count() {
                MOST_ITEMS => other("a long list"),
                count => View::Sequence(count),
            },
            [b'{', ..] => other("an object without a board"),
            b"null" => View::Null,
            b"true" | b"false" => other(self.text()),
            _ => self.text().parse().map_or_else(|_| other("a number"), View::Number),
        })
    }

    fn items(&self, len: usize) -> Result<Vec<Self>, Fault> {
        let mut items = Vec::with_capacity(len);
        items.extend(self.values());
        Ok(items)
    }
}

pub fn read(value: Value, notation: &Notation) -> CellsOrFault {
    let Some(text) = value.string() else {
        let cells = parse::read(&value, notation)?;
        return lone_blank(value.text(), &cells, notation).map_or(Ok(cells), Err);
    };
    // A string has no padding and no id beside it, so there is no cause for doubt.
    let cells =
        judge::plain(&text, notation).or_else(|| parse::read(&text.as_bytes(), notation).ok());
    cells.map_or_else(|| judge::read(&text, notation), Ok)
}

/// As in a table, one blank among empty cells that are written otherwise has lost its mark.
fn lone_blank(list: &str, cells: &[u8], notation: &Notation) -> Option<Fault> {
    let (before, after) = list.contains('"').then(|| list.split_once("\"\""))??;
    let commas = |text: &str| text.matches(',').count();
    let is_counted = commas(list) + 1 == cells.len();
    let position = if is_counted { notation.shape.position(commas(before)) } else { Vec::new() };
    let empties = cells.iter().filter(|&&cell| cell == EMPTY).count();
    (empties > 1 && !after.contains("\"\""))
        .then_some(Fault { position, problem: Problem::BlankField })
}

/// The cells, if a value is a sound board.
pub fn sound(value: Value, notation: &Notation) -> Option<Vec<u8>> {
    let is_long_enough = value.text().len() > notation.shape.cells()
        || (notation.quirks.has_fen && value.text().contains('/'));
    (is_long_enough && (value.is_list() || value.is_string()))
        .then(|| read(value, notation).ok())?
}

pub fn judge(value: Value, notation: &Notation) -> BoardMatch {
    sound(value, notation).map_or_else(|| judge_unsound(value, notation), |_| BoardMatch::Exact)
}

/// [`judge`] for a value that is known not to be [`sound`].
pub fn judge_unsound(value: Value, notation: &Notation) -> BoardMatch {
    if value.text().len() < SHORTEST_SCRAP {
        return BoardMatch::None;
    } else if let Some(text) = value.string() {
        // One row is no board, and may be a word.
        let is_one_row = text.len() <= notation.shape.width() && notation.spaces_are_cells();
        return match judge::judge(&text, notation) {
            BoardMatch::Scrap if is_one_row => BoardMatch::None,
            BoardMatch::None if has_a_boards_worth(&text, notation) => BoardMatch::Scrap,
            found => found.min(BoardMatch::Damaged),
        };
    }
    let Some(items) = items(value, notation) else { return BoardMatch::None };
    let (axes, side) = (notation.shape.axes(), items.len());
    let is_other_size = || {
        is_sudoku_side(side)
            && are_like(&items, &[side; 2], notation)
            && judge(items[0], notation) < BoardMatch::Damaged
    };
    let are_rows = || {
        items.iter().all(|&item| is_like_a_part(item, &axes[1..], notation))
            && (side > 1 || !notation.spaces_are_cells())
    };
    let are_cells = || {
        2 * side > notation.shape.cells() && items.iter().all(|&item| is_one_cell(item, notation))
    };
    if are_like(&items, axes, notation) || is_other_size() {
        BoardMatch::Damaged
    } else if !items.is_empty() && (are_rows() || are_cells()) {
        BoardMatch::Scrap
    } else {
        BoardMatch::None
    }
}

pub fn is_board(value: Value, notation: &Notation) -> bool {
    judge(value, notation) >= BoardMatch::Damaged
}

/// The best match anywhere in a value. The search ends at the first board, sound or damaged.
pub fn holds(value: Value, notation: &Notation) -> BoardMatch {
    value.holds(|| {
        let (mut best, mut members) = (judge(value, notation), value.members());
        while best < BoardMatch::Damaged
            && let Some(member) = members.next()
        {
            let in_key = key_board(&member, notation).map(|_| BoardMatch::Exact);
            best = best.max(in_key.unwrap_or_else(|| holds(member.value, notation)));
        }
        best
    })
}

pub fn holds_board(value: Value, notation: &Notation) -> bool {
    holds(value, notation) >= BoardMatch::Damaged
}

/// The board that a key is, as in an object that maps puzzles to their ratings.
pub fn key_board(member: &Member, notation: &Notation) -> Option<Vec<u8>> {
    sound(member.key?, notation)
}

/// The first sound board anywhere in a value, as far as its first members lead to one.
pub fn first_board(value: Value, notation: &Notation) -> Option<Vec<u8>> {
    sound(value, notation).or_else(|| first_board(value.values().next()?, notation))
}

fn items<'a>(value: Value<'a>, notation: &Notation) -> Option<Vec<Value<'a>>> {
    // pandas writes an object with a key for each cell or column, as in `{"id": 7, "0": 5, ...}`.
    // It is reported, and not read.
    let members = value.members().take(MOST_ITEMS).filter(|it| it.key.is_none() || it.has_id());
    let items: Vec<_> = members.map(|member| member.value).collect();
    let is_counted = [notation.shape.cells(), notation.shape.width()].contains(&items.len());
    ((value.is_list() || is_counted) && items.len() < MOST_ITEMS).then_some(items)
}

/// Whether `items` are nearly the cells, or nearly the rows or layers, of a part with these `axes`.
fn are_like(items: &[Value], axes: &[usize], notation: &Notation) -> bool {
    let most = |is_like: &dyn Fn(Value) -> bool| {
        !items.is_empty()
            && are_few(items.iter().filter(|&&item| !is_like(item)).count(), items.len())
    };
    (is_near(items.len(), axes.iter().product()) && most(&|item| is_one_cell(item, notation)))
        || (axes.len() > 1
            && is_near(items.len(), axes[0])
            && most(&|item| is_like_a_part(item, &axes[1..], notation)))
}

fn is_one_cell(item: Value, notation: &Notation) -> bool {
    is_cell(item.string().as_deref().map_or(item.text(), str::trim).as_bytes(), notation)
}

fn is_like_a_part(item: Value, axes: &[usize], notation: &Notation) -> bool {
    let Some(text) = item.string() else {
        return items(item, notation).is_some_and(|items| are_like(&items, axes, notation));
    };
    let characters = characters(text.as_bytes()).take(MOST_ITEMS).map(<[u8]>::trim_ascii);
    let (cells, tally) = (axes.iter().product(), Tally::of(characters, true, notation));
    let is_collapsed = notation.spaces_are_cells() && (1..cells).contains(&tally.total());
    (is_near(tally.total(), cells) || is_collapsed) && tally.has_few_strays()
}
