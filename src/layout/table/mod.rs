//! Files with a board on each line: in one field, or with a field for each cell.

mod cells;
mod delimiter;
pub mod field;
mod survey;

use std::io::BufRead;

use super::lines::{Line, Lines};
use super::words::{Style, Words};
use super::{Board, Entry, muddle};
use crate::fault::{Problem, Unit};
use crate::notation::{EMPTY, Notation};
use crate::spelling::grid::is_frame;
use delimiter::Delimiter;
use field::{Likeness, is_misfit, likeness};

/// How the early lines hold their boards. That then goes for the whole file.
pub struct Table {
    delimiter: Delimiter,
    has_cell_fields: bool,
    /// How many fields a row usually has.
    width: usize,
    /// The line and the fields of the header.
    header: Option<(usize, Vec<String>)>,
    /// Every column of boards, from the left.
    slots: Vec<Slot>,
    board: Slot,
    givens: Option<Slot>,
    /// Whether a line of nothing but dashes is an empty board, and not a rule.
    has_dashes: bool,
}

/// Where a column of boards is.
#[derive(Clone, Copy, PartialEq)]
struct Slot {
    /// Its field, or the field of its first cell.
    start: usize,
    /// How many fields it seems to take.
    len: usize,
    /// Whether its early boards have empty cells.
    has_puzzles: bool,
}

/// The part of a field that is most like a board, as when a comment follows it.
fn board_in<'a>(field: &'a str, notation: &Notation) -> (&'a str, Likeness) {
    let whole = (field, likeness(field, notation));
    if whole.1 == Likeness::Exact {
        return whole;
    }
    let pieces = Delimiter::Loose.split(field).into_iter();
    let mut pieces = pieces.map(|piece| (piece, likeness(piece, notation)));
    // Near pieces of a near whole are fragments, and say less about what is wrong.
    let is_better = |&(piece, its): &(&str, _)| {
        its > Likeness::None && (its > whole.1 || 8 * piece.len() > 7 * notation.shape.cells())
    };
    pieces.find(is_better).unwrap_or(whole)
}

fn is_number(field: &str) -> bool {
    field.trim().parse::<f64>().is_ok_and(f64::is_finite)
}

impl Table {
    /// Joins the lines of a quoted field to `line`, unless that would hide a board in it.
    pub fn complete(&self, line: &mut Line, lines: &mut Lines<impl BufRead>, notation: &Notation) {
        const MOST_LINES: usize = 100;
        if !self.delimiter.leaves_open(&line.text) {
            return;
        }
        let (mut joined, mut taken) = (line.text.clone(), Vec::new());
        for next in lines.by_ref().take(MOST_LINES) {
            joined = joined + "\n" + &next.text;
            let may_close = next.text.contains('"');
            taken.push(next);
            if may_close || joined.len() > 1 << 16 {
                break;
            }
        }
        let hides_board = |field: &&str| {
            let pieces = Delimiter::Loose.split(field);
            field.contains('\n') && pieces.iter().any(|p| likeness(p, notation) > Likeness::None)
        };
        if self.delimiter.leaves_open(&joined)
            || self.delimiter.split(&joined).iter().any(hides_board)
        {
            taken.into_iter().rev().for_each(|line| lines.put_back(line));
        } else {
            line.text = joined;
        }
    }

    /// The entry on a line, or the line again if it is no row of this table.
    pub fn entry(&self, line: Line, notation: &Notation) -> Result<Entry, Line> {
        match self.boards(&line, notation) {
            Some((board, givens)) => {
                Ok(Entry { line: line.number, text: line.text, board, givens })
            }
            None => Err(line),
        }
    }

    fn boards(&self, line: &Line, notation: &Notation) -> Option<(Board, Option<Board>)> {
        let text = line.text.as_str();
        if text.len() >= notation.shape.cells() && !self.has_dashes && is_frame(text.as_bytes()) {
            return None;
        } else if self.width == 1
            && self.givens.is_none()
            && let Some(cells) = field::plain(text, notation)
        {
            return Some((Ok(cells), None));
        }
        let fields = self.delimiter.split(text);
        let plain = |slot: Slot| field::plain(fields.get(slot.start)?, notation);
        if fields.len() == self.width
            && let Some(cells) = plain(self.board).filter(|cells| {
                self.slots.len() == 1
                    || self.delimiter != Delimiter::Loose
                    || cells.contains(&EMPTY) && self.board == self.slots[0]
            })
            && let givens @ (None | Some(Some(_))) = self.givens.map(plain)
        {
            return Some((Ok(cells), givens.flatten().map(Ok)));
        }
        let read = |slot| self.read(text, &fields, slot, notation);
        self.is_row(line, &fields, notation).then(|| (read(self.board), self.givens.map(read)))
    }

    /// Whether a line holds a board, or stands where one should.
    fn is_row(&self, line: &Line, fields: &[&str], notation: &Notation) -> bool {
        let is_like = |field: &&str| board_in(field, notation).1 > Likeness::None;
        let (header_line, names) = match &self.header {
            Some((number, names)) => (*number, &names[..]),
            None => (0, &[][..]),
        };
        if fields.iter().map(|field| field.trim()).eq(names) {
            return false;
        } else if fields.iter().any(is_like)
            || likeness(&line.text, notation) > Likeness::None
            || (self.has_cell_fields && cells::are_like_a_board(fields, notation))
        {
            return true;
        }
        let filled: Vec<_> = fields.iter().filter(|field| !field.trim().is_empty()).collect();
        let is_record = matches!(self.delimiter, Delimiter::Strict(_))
            && fields.len() >= self.width.max(2)
            && (filled.len() > 1 || filled.iter().any(|field| is_number(field)))
            && !is_frame(line.text.as_bytes());
        let own = Delimiter::Loose.split(&line.text);
        let has_misfit = [fields, &own].iter().any(|fields| {
            let field = fields.get(self.board.start).filter(|_| !self.has_cell_fields);
            field.is_some_and(|field| is_misfit(field, true, notation))
        });
        line.number > header_line && (is_record || has_misfit)
    }

    fn read(&self, line: &str, fields: &[&str], slot: Slot, notation: &Notation) -> Board {
        let cells = notation.shape.cells();
        if self.has_cell_fields {
            return self.read_cells(fields, slot, notation);
        }
        let at_start = fields.get(slot.start).copied().unwrap_or_default();
        if self.delimiter != Delimiter::Loose {
            return field::read(board_in(at_start, notation).0, notation);
        }
        // Without delimiters that keep their place, a column is known by its rank among the boards.
        let is_like = |field: &&str| likeness(field, notation) > Likeness::None;
        let boards: Vec<_> = fields.iter().copied().filter(is_like).collect();
        let rank = self.slots.iter().position(|other| *other == slot);
        let ranked = rank.and_then(|rank| boards.get(rank)).copied();
        let field = match boards.len().cmp(&self.slots.len()) {
            _ if boards.is_empty()
                && 3 * line.len() > 2 * cells
                && !is_misfit(at_start, true, notation) =>
            {
                line
            }
            std::cmp::Ordering::Equal => ranked.unwrap_or(at_start),
            std::cmp::Ordering::Greater if !is_like(&at_start) => ranked.unwrap_or(at_start),
            _ => at_start,
        };
        let board = field::read(field, notation)?;
        if boards.len() < self.slots.len() && slot.has_puzzles && !board.contains(&EMPTY) {
            return Err(muddle(
                "is missing: the row has a full grid where the others have puzzles",
            ));
        }
        Ok(board)
    }

    fn read_cells(&self, fields: &[&str], slot: Slot, notation: &Notation) -> Board {
        let expected = notation.shape.cells();
        let count = |found| Err(Problem::Count { unit: Unit::Cell, found, expected }.into());
        if fields.len() != self.width {
            let (found, usual) = (fields.len(), self.width);
            return match (slot.len + found).saturating_sub(usual) {
                found if found != expected => count(found),
                _ => Err(muddle(format!("is in a row of {found} fields; the others have {usual}"))),
            };
        } else if slot.len > expected {
            return Err(Problem::Unplaced(slot.len).into());
        } else if slot.len < expected {
            return count(slot.len);
        }
        let words = fields[slot.start..][..expected].iter().map(|field| field.trim()).collect();
        Words { words, style: Style::Delimited }.written(notation).read(notation)
    }
}
