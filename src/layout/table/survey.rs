//! Working out a table from its early lines.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::delimiter::Delimiter;
use super::field::{self, Likeness, is_fragment, is_like_a_board, likeness};
use super::{Header, Slot, Table, board_in, cells, is_number};
use crate::fault::Fault;
use crate::layout::lines::Line;
use crate::layout::words::is_cell;
use crate::layout::{Column, Request};
use crate::notation::{EMPTY, Notation};
use crate::spelling::grid::is_frame;

impl Table {
    /// The table among `early` lines, of which `candidates` may be its rows.
    pub fn survey(
        early: &[Line],
        candidates: &[&Line],
        request: &Request,
    ) -> Result<Option<Self>, Fault> {
        let notation = &request.notation;
        let Some(reading) = Reading::best(candidates, notation) else { return Ok(None) };
        let Reading { delimiter, has_cell_fields, .. } = reading;
        let width = commonest(reading.rows.iter().map(Vec::len));
        let header = reading.header(early, width, notation);
        let slots = reading.slots(width, &header.names, notation);
        let Some(&leftmost) = slots.first() else { return Ok(None) };

        let find = |column: &Column| {
            let start = column.among(&header.names, width)?;
            let len = if has_cell_fields { notation.shape.cells().min(width - start) } else { 1 };
            let known = slots.iter().find(|slot| (slot.start, slot.len) == (start, len));
            Ok::<_, Fault>(known.copied().unwrap_or(Slot { start, len, has_puzzles: false }))
        };
        let givens = request.givens.as_ref().map(find).transpose()?;
        let other = slots.iter().copied().find(|&slot| Some(slot) != givens);
        let board = request.column.as_ref().map(find).transpose()?.or(other).unwrap_or(leftmost);
        let has_dashes = reading.column(board.start).any(|field| field.contains('-'));
        let has_spaces = reading
            .column(board.start)
            .any(|field| field.trim().contains(' ') || field.ends_with("  "));
        Ok(Some(Self {
            delimiter,
            has_cell_fields,
            width,
            header,
            slots,
            board,
            givens,
            has_dashes,
            has_spaces,
        }))
    }

    /// The names of the columns of boards that are not read.
    pub fn unchecked(&self) -> Vec<String> {
        let is_read = |slot: &Slot| {
            let mut read = self.givens.iter().chain([&self.board]);
            read.any(|read| (slot.start..slot.start + slot.len).contains(&read.start))
        };
        let name = |slot: &Slot| {
            let name = self.header.names.get(slot.start).filter(|name| !name.is_empty());
            name.cloned().unwrap_or_else(|| format!("column {}", slot.start + 1))
        };
        self.slots.iter().filter(|slot| !is_read(slot)).map(name).collect()
    }
}

/// The most frequent count, and of equals the largest.
fn commonest(counts: impl Iterator<Item = usize>) -> usize {
    let mut tally = BTreeMap::new();
    counts.for_each(|count| *tally.entry(count).or_insert(0) += 1);
    tally.into_iter().max_by_key(|&(_, times)| times).map_or(0, |(count, _)| count)
}

/// The early lines that hold boards, if they are cut in one way.
struct Reading<'a> {
    delimiter: Delimiter,
    has_cell_fields: bool,
    first_line: usize,
    rows: Vec<Vec<&'a str>>,
}

impl<'a> Reading<'a> {
    /// The reading under which the most lines hold a board. A strict delimiter that most of them
    /// have comes first, since it keeps a blank field in its place.
    fn best(lines: &[&'a Line], notation: &Notation) -> Option<Self> {
        let ways = [false, true].map(|cells| Delimiter::ALL.map(|delimiter| (delimiter, cells)));
        let read = |&(delimiter, cells)| Self::new(lines, delimiter, cells, notation);
        let readings: Vec<_> = ways.as_flattened().iter().filter_map(read).collect();
        let most = readings.iter().map(|reading| reading.rows.len()).max()?;
        readings.into_iter().min_by_key(|reading| {
            let cut = reading.rows.iter().filter(|row| row.len() > 1).count();
            let rank = match reading.delimiter {
                Delimiter::Strict(_) if 2 * cut >= most => 0,
                Delimiter::Loose | Delimiter::None => 1,
                Delimiter::Strict(_) => 2,
            };
            (rank, Reverse(reading.rows.len()))
        })
    }

    fn new(
        lines: &[&'a Line],
        delimiter: Delimiter,
        has_cell_fields: bool,
        notation: &Notation,
    ) -> Option<Self> {
        // A field with more in it than a board does not speak for this delimiter.
        let is_board = |field: &&str| match likeness(field, notation) {
            Likeness::Near if delimiter != Delimiter::None && field.len() > 16 => {
                Delimiter::Loose.split(field).len() == 1
            }
            likeness => likeness > Likeness::None,
        };
        let holds_board = |fields: &[&str]| match has_cell_fields {
            true => cells::are_like_a_board(fields, notation),
            false => fields.iter().any(is_board),
        };
        let rows = lines.iter().map(|line| (line.number, delimiter.split(&line.text)));
        let (numbers, rows): (Vec<_>, _) = rows.filter(|(_, fields)| holds_board(fields)).unzip();
        Some(Self { delimiter, has_cell_fields, first_line: *numbers.first()?, rows })
    }

    fn column(&self, at: usize) -> impl Iterator<Item = &'a str> {
        self.rows.iter().filter_map(move |row| row.get(at).copied())
    }

    /// Of the lines before the boards that name the columns, the fullest and then the last.
    fn header(&self, early: &[Line], width: usize, notation: &Notation) -> Header {
        let before = early.iter().take_while(|line| line.number < self.first_line);
        let headers = before.filter_map(|line| {
            let text = line.text.strip_prefix("# ").unwrap_or(&line.text);
            let names: Vec<_> = self.delimiter.split(text).into_iter().map(str::trim).collect();
            let filled: Vec<_> = names.iter().filter(|name| !name.is_empty()).collect();
            // Other numbers belong to a row that lacks its board.
            let are_numbered = filled.iter().zip(0..).all(|(name, at)| name.parse() == Ok(at));
            let are_words =
                !filled.iter().any(|name| is_number(name) || is_fragment(name, notation));
            let cells = filled.iter().filter(|name| is_cell(name, notation)).count();
            let are_words = are_words && (cells < 3 || 2 * cells < filled.len());
            let is_header = 2 * filled.len() >= width
                && (are_words || (are_numbered && names.last() != Some(&"")))
                && !is_frame(text.as_bytes())
                && !is_fragment(text, notation);
            is_header.then(|| {
                ((!line.is_comment(), filled.len().min(width), line.number), names.clone())
            })
        });
        headers.max().map_or_else(Header::default, |((.., line), names)| Header {
            line,
            names: names.into_iter().map(str::to_owned).collect(),
        })
    }

    fn slots(&self, width: usize, names: &[String], notation: &Notation) -> Vec<Slot> {
        if self.has_cell_fields {
            let rows: Vec<_> = self.rows.iter().filter(|row| row.len() == width).collect();
            let spans = cells::spans(&rows, names, notation).into_iter();
            return spans
                .map(|span| Slot { start: span.start, len: span.len(), has_puzzles: false })
                .collect();
        }
        let starts = match self.delimiter {
            Delimiter::Loose => self.places_in_a_typical_row(notation),
            _ => self.columns_of_boards(notation),
        };
        let has_puzzles = |at| {
            self.column(at)
                .any(|field| field::read(field, notation).is_ok_and(|cells| cells.contains(&EMPTY)))
        };
        starts
            .into_iter()
            .map(|start| Slot { start, len: 1, has_puzzles: has_puzzles(start) })
            .collect()
    }

    fn columns_of_boards(&self, notation: &Notation) -> Vec<usize> {
        // An id of many digits may be nearly a board now and then, but not in most rows.
        let holds_boards = |&at: &usize| {
            let filled = self.column(at).filter(|field| !field.trim().is_empty());
            let likenesses: Vec<_> = filled.map(|field| board_in(field, notation).1).collect();
            let near = likenesses.iter().filter(|&&its| its == Likeness::Near).count();
            likenesses.contains(&Likeness::Exact) || 2 * near > likenesses.len()
        };
        (0..self.rows.iter().map(Vec::len).max().unwrap_or(0)).filter(holds_boards).collect()
    }

    /// A typical row has the usual number of boards, or more if some row has more sound ones.
    fn places_in_a_typical_row(&self, notation: &Notation) -> Vec<usize> {
        let count = |row: &[&str], least| {
            row.iter().filter(|field| likeness(field, notation) >= least).count()
        };
        let sound = self.rows.iter().map(|row| count(row, Likeness::Exact)).max().unwrap_or(0);
        let usual = commonest(self.rows.iter().map(|row| count(row, Likeness::Near))).max(sound);
        let typical = self.rows.iter().min_by_key(|row| count(row, Likeness::Near).abs_diff(usual));
        let fields = typical.into_iter().flatten().enumerate();
        fields.filter(|(_, field)| is_like_a_board(field, notation)).map(|(at, _)| at).collect()
    }
}
