//! Working out a table from its early lines.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::delimiter::Delimiter;
use super::field::{self, Likeness, likeness};
use super::{Slot, Table, board_in, cells, is_number};
use crate::fault::Fault;
use crate::layout::lines::Line;
use crate::layout::{Column, Request, muddle};
use crate::notation::{EMPTY, Notation};
use crate::spelling::grid::is_frame;
use crate::text::quote;

/// The early lines that hold boards, if they are cut in one way.
struct Reading<'a> {
    delimiter: Delimiter,
    has_cell_fields: bool,
    first_line: usize,
    rows: Vec<Vec<&'a str>>,
}

impl Table {
    /// The table among `early` lines, of which `candidates` may be its rows; and the names of the
    /// columns of boards that it leaves unread.
    pub fn survey(
        early: &[Line],
        candidates: &[&Line],
        request: &Request,
    ) -> Result<Option<(Self, Vec<String>)>, Fault> {
        let notation = &request.notation;
        let Some(reading) = Reading::best(candidates, notation) else { return Ok(None) };
        let width = commonest(reading.rows.iter().map(Vec::len));
        let header = reading.header(early, width);
        let names = header.as_ref().map_or(&[][..], |(_, names)| names);
        let slots = reading.slots(width, names, notation);
        let Some(&leftmost) = slots.first() else { return Ok(None) };

        let find = |column: &Column| {
            let start = column.among(names, width)?;
            let len =
                if reading.has_cell_fields { notation.shape.cells().min(width - start) } else { 1 };
            let known = slots.iter().find(|slot| (slot.start, slot.len) == (start, len));
            Ok::<_, Fault>(known.copied().unwrap_or(Slot { start, len, has_puzzles: false }))
        };
        let givens = request.givens.as_ref().map(find).transpose()?;
        let other = slots.iter().copied().find(|&slot| Some(slot) != givens);
        let board = request.column.as_ref().map(find).transpose()?.or(other).unwrap_or(leftmost);

        let is_read = |slot: &&Slot| {
            givens
                .iter()
                .chain([&board])
                .any(|read| (slot.start..slot.start + slot.len).contains(&read.start))
        };
        let name = |slot: &Slot| {
            let name = names.get(slot.start).filter(|name| !name.is_empty());
            name.cloned().unwrap_or_else(|| format!("column {}", slot.start + 1))
        };
        let unchecked = slots.iter().filter(|slot| !is_read(slot)).map(name).collect();
        let has_dashes =
            reading.rows.iter().any(|row| row.get(board.start).is_some_and(|f| f.contains('-')));
        let Reading { delimiter, has_cell_fields, .. } = reading;
        let table =
            Self { delimiter, has_cell_fields, width, header, slots, board, givens, has_dashes };
        Ok(Some((table, unchecked)))
    }
}

impl Column {
    /// The place of this column among `width` of them, which may have `names`.
    pub(in crate::layout) fn among(&self, names: &[String], width: usize) -> Result<usize, Fault> {
        let wanted = match self {
            &Self::Numbered(at) if at < width => return Ok(at),
            Self::Numbered(_) => {
                return Err(muddle(format!("has no column of that number, only {width} in all")));
            }
            Self::Named(wanted) => wanted,
        };
        let alike = |name: &String| name.to_lowercase() == wanted.trim().to_lowercase();
        let found = names.iter().position(|name| name == wanted);
        found.or_else(|| names.iter().position(alike)).ok_or_else(|| {
            let known: Vec<_> = names.iter().take(10).map(|name| quote(name.as_bytes())).collect();
            let known = match known.join(", ") {
                none if none.is_empty() => "it has no header, so give the column's number".into(),
                known => format!("it has {known}"),
            };
            muddle(format!("has no column named {}; {known}", quote(wanted.as_bytes())))
        })
    }
}

/// The most frequent count, and of equals the largest.
fn commonest(counts: impl Iterator<Item = usize>) -> usize {
    let mut tally = BTreeMap::new();
    counts.for_each(|count| *tally.entry(count).or_insert(0) += 1);
    tally.into_iter().max_by_key(|&(_, times)| times).map_or(0, |(count, _)| count)
}

impl<'a> Reading<'a> {
    /// The reading under which the most lines hold a board. A strict delimiter that most of them
    /// have is preferred, since it keeps a blank field in its place.
    fn best(lines: &[&'a Line], notation: &Notation) -> Option<Self> {
        let ways =
            [false, true].into_iter().flat_map(|cells| Delimiter::ALL.map(|cut| (cut, cells)));
        let readings: Vec<_> =
            ways.filter_map(|(cut, cells)| Self::new(lines, cut, cells, notation)).collect();
        let most = readings.iter().map(|reading| reading.rows.len()).max()?;
        readings.into_iter().min_by_key(|reading| {
            let cut = reading.rows.iter().filter(|row| row.len() > 1).count();
            let is_strict = matches!(reading.delimiter, Delimiter::Strict(_));
            let rank = if is_strict { if 2 * cut >= most { 0 } else { 2 } } else { 1 };
            (rank, reading.rows.len() * 2 <= most, Reverse(reading.rows.len()))
        })
    }

    fn new(
        lines: &[&'a Line],
        delimiter: Delimiter,
        has_cell_fields: bool,
        notation: &Notation,
    ) -> Option<Self> {
        // A field that another delimiter would cut further does not speak for this one.
        let is_board = |field: &&str| {
            let (board, likeness) = board_in(field, notation);
            likeness > Likeness::None
                && (board.len() == field.len() || board == field.trim())
                && (likeness == Likeness::Exact
                    || delimiter == Delimiter::None
                    || field.trim().len() < 16
                    || Delimiter::Loose.split(field).len() == 1)
        };
        let holds_board = |fields: &[&str]| match has_cell_fields {
            true => cells::are_like_a_board(fields, notation),
            false => fields.iter().any(is_board),
        };
        let rows = lines.iter().map(|line| (line.number, delimiter.split(&line.text)));
        let (numbers, rows): (Vec<_>, _) = rows.filter(|(_, fields)| holds_board(fields)).unzip();
        Some(Self { delimiter, has_cell_fields, first_line: *numbers.first()?, rows })
    }

    /// The last line before the boards that has names for them. A row that lacks its board is told
    /// from it by its blank field, or by having numbers beside words.
    fn header(&self, early: &[Line], width: usize) -> Option<(usize, Vec<String>)> {
        let before = early.iter().take_while(|line| line.number < self.first_line);
        let headers = before.filter_map(|line| {
            let text = line.text.strip_prefix("# ").unwrap_or(&line.text);
            let names: Vec<_> =
                self.delimiter.split(text).iter().map(|name| name.trim().to_owned()).collect();
            let filled = names.iter().filter(|name| !name.is_empty());
            let numbers = filled.clone().filter(|name| is_number(name)).count();
            let count = filled.count();
            let is_whole = 2 * count >= width && !is_frame(text.as_bytes());
            let counts_from_0 = names
                .iter()
                .filter(|name| is_number(name))
                .zip(0..)
                .all(|(name, at)| name.parse() == Ok(at));
            (is_whole
                && (numbers == 0
                    || (counts_from_0 && 2 * numbers >= count && names[0] != "0"
                        || numbers == width)))
                .then_some((!line.is_comment(), count.min(width), line.number, names))
        });
        headers.max().map(|(_, _, number, names)| (number, names))
    }

    fn slots(&self, width: usize, names: &[String], notation: &Notation) -> Vec<Slot> {
        if self.has_cell_fields {
            let rows: Vec<_> = self.rows.iter().filter(|row| row.len() == width).collect();
            let spans = cells::spans(&rows, names, notation).into_iter();
            return spans
                .map(|span| Slot { start: span.start, len: span.len(), has_puzzles: false })
                .collect();
        }
        let column = |at: usize| self.rows.iter().filter_map(move |row| row.get(at).copied());
        // An id of many digits may be nearly a board now and then, but not in most rows.
        let holds_boards = |&at: &usize| {
            let filled = column(at).filter(|field| !field.trim().is_empty());
            let likenesses: Vec<_> = filled.map(|field| board_in(field, notation).1).collect();
            let near = likenesses.iter().filter(|&&its| its == Likeness::Near).count();
            likenesses.contains(&Likeness::Exact) || 2 * near > likenesses.len()
        };
        let starts: Vec<usize> = if self.delimiter == Delimiter::Loose {
            let count =
                |row: &[&str], least| row.iter().filter(|f| likeness(f, notation) >= least).count();
            let exact = self.rows.iter().map(|row| count(row, Likeness::Exact)).max().unwrap_or(0);
            let usual =
                commonest(self.rows.iter().map(|row| count(row, Likeness::Near))).max(exact);
            let model =
                self.rows.iter().min_by_key(|row| count(row, Likeness::Near).abs_diff(usual));
            let fields = model.into_iter().flatten().enumerate();
            fields
                .filter(|(_, field)| likeness(field, notation) > Likeness::None)
                .map(|(at, _)| at)
                .collect()
        } else {
            (0..self.rows.iter().map(Vec::len).max().unwrap_or(0)).filter(holds_boards).collect()
        };
        let has_puzzles = |at| {
            column(at)
                .filter_map(|f| field::read(f, notation).ok())
                .any(|cells| cells.contains(&EMPTY))
        };
        starts
            .into_iter()
            .map(|start| Slot { start, len: 1, has_puzzles: has_puzzles(start) })
            .collect()
    }
}
