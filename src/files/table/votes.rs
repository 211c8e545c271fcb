//! How wide a table is, and which of its columns have boards. Most of the early rows decide.

use std::collections::BTreeMap;

use super::header::Header;
use super::sample::Sample;
use super::slot::{Part, Slot};
use super::spans;
use crate::board::notation::Notation;
use crate::files::delimiter::Delimiter;
use crate::files::judge::{self, BoardMatch, judge};
use crate::files::limits::MAX_NAMED_COLUMNS;

impl Sample<'_> {
    /// How many fields most rows have. A header settles a tie, and outweighs a single row.
    pub fn usual_width(&self, header: Option<&Header>, notation: &Notation) -> usize {
        let (tied, most) = commonest(self.rows.iter().map(Vec::len));
        if let Some(Header { names, has_known_name, .. }) =
            header.filter(|_| self.delimiter.is_strict())
        {
            let is_outweighed = most == 1 || self.rows.iter().all(|row| row.len() < names.len());
            if tied.contains(&names.len())
                || (*has_known_name && is_outweighed && !self.has_parts(notation))
            {
                return names.len();
            }
        }
        // A tie goes to the shorter rows, since a long one may be two that were merged. But where
        // each field is a cell, a short row may have lost one, and its id would pass for that.
        let is_plausible = |&width: &usize| self.has_parts(notation) && 2 * width < 3 * tied[0];
        tied.iter().copied().rfind(is_plausible).or(tied.first().copied()).unwrap_or(0)
    }

    pub(super) fn slots(&self, width: usize, names: &[String], notation: &Notation) -> Vec<Slot> {
        let has_parts = self.has_parts(notation);
        let starts = match self.delimiter {
            Delimiter::Loose => self.places_in_a_typical_row(notation),
            _ => self.columns_of_boards(width, has_parts, notation),
        };
        let mut slots: Vec<_> = starts.iter().copied().map(Slot::field).collect();
        let is_whole = |at| self.column(at).any(|field| judge::is_board(field.trim(), notation));
        for part in [Part::Cell, Part::Row] {
            let is_such = |row: &&[&str]| row.len() == width && part.has_enough_in(row, notation);
            let rows: Vec<_> = self.rows.iter().map(Vec::as_slice).filter(is_such).collect();
            if !rows.is_empty()
                && (slots.is_empty() || (has_parts && self.delimiter != Delimiter::Loose))
            {
                // A column of whole boards is no damaged cell of another.
                let mut spans = spans::slots(&rows, names, part, notation);
                spans.retain(|span| {
                    !starts.iter().any(|&at| span.fields().contains(&at) && is_whole(at))
                });
                slots.extend(spans);
            }
        }
        slots.sort_by_key(|slot| slot.start);
        slots.truncate(MAX_NAMED_COLUMNS);
        slots
    }

    /// The columns in which most rows have a board, and those in which some rows have one as well.
    fn columns_of_boards(&self, width: usize, has_parts: bool, notation: &Notation) -> Vec<usize> {
        let found = |field: &&str| match judge::boards_in(field, notation)[..] {
            [] => BoardMatch::None,
            _ if judge(field, notation) == BoardMatch::Exact => BoardMatch::Exact,
            _ => BoardMatch::Damaged,
        };
        let rows: Vec<Vec<_>> =
            self.rows.iter().map(|row| row.iter().map(found).collect()).collect();
        let has_board =
            |row: &[BoardMatch], at: usize| row.get(at).is_some_and(|&its| its > BoardMatch::None);
        let share = |at: usize| rows.iter().filter(|row| has_board(row, at)).count();
        // A field that is a board and nothing else outranks a note that mentions one.
        let is_bare = |at: usize| self.column(at).any(|field| judge::is_board(field, notation));
        let mut main: Vec<_> =
            (0..width).filter(|&at| 2 * share(at) > rows.len() && is_bare(at)).collect();
        if main.is_empty() && !has_parts {
            main.extend((0..width).filter(|&at| share(at) > 0).max_by_key(|&at| (share(at), at)));
        }
        // Where a main column lacks its board, that board may have moved.
        let is_complete =
            |row: &&Vec<_>| row.len() == width && main.iter().all(|&at| has_board(row, at));
        let complete: Vec<_> = rows.iter().filter(is_complete).collect();
        // A row that lost its first field has a board on the left, but no more boards than others.
        let count =
            |row: &&Vec<BoardMatch>| row.iter().filter(|&&its| its > BoardMatch::None).count();
        let is_further = |at: usize| {
            let with = complete.iter().filter(|row| row[at] == BoardMatch::Exact).map(count).max();
            let without = complete.iter().filter(|row| !has_board(row, at)).map(count).max();
            with.is_some() && (main.first().is_some_and(|&first| at > first) || with > without)
        };
        let places = (0..width).filter(|&at| main.binary_search(&at).is_ok() || is_further(at));
        places.take(MAX_NAMED_COLUMNS).collect()
    }

    /// A typical row has as many boards as most, or more if those are solutions.
    fn places_in_a_typical_row(&self, notation: &Notation) -> Vec<usize> {
        let places = |row: &Vec<&str>| -> Vec<usize> {
            (0..row.len()).filter(|&at| judge::is_board(row[at], notation)).collect()
        };
        let places: Vec<_> = self.rows.iter().map(places).collect();
        let mut counts: Vec<_> = places.iter().map(Vec::len).collect();
        counts.sort_unstable();
        let usual = counts[(counts.len() - 1) / 2];
        let has_solution = |(row, places): (&Vec<&str>, &Vec<usize>)| {
            let &[first, second] = &places[..] else { return false };
            let pair = judge::plain(row[first], notation).zip(judge::plain(row[second], notation));
            notation.quirks.has_solutions
                && pair.is_some_and(|(a, b)| judge::completes(&a, &b) || judge::completes(&b, &a))
        };
        let has_solutions = || self.rows.iter().zip(&places).any(has_solution);
        let usual = if usual == 1 && has_solutions() { 2 } else { usual };
        let (tied, _) = commonest(places.into_iter().filter(|places| places.len() == usual));
        tied.into_iter().next().unwrap_or_default()
    }
}

/// The values that come most often, from the least, and how often that is.
fn commonest<T: Ord>(values: impl Iterator<Item = T>) -> (Vec<T>, usize) {
    let mut tally = BTreeMap::new();
    values.for_each(|value| *tally.entry(value).or_insert(0) += 1);
    let most = tally.values().copied().max().unwrap_or(0);
    tally.retain(|_, times| *times == most);
    (tally.into_keys().collect(), most)
}
