//! Which columns make up a board, in a table with a field for each of its cells or rows.

use std::ops::Range;

use super::slot::{Part, Slot};
use crate::board::notation::{EMPTY, Notation};
use crate::files::columns::lists;
use crate::parse::tally::is_most_of;

/// The names of columns that hold small numbers, but no cell.
const LABEL_WORDS: &str = "# class difficulty id index label level no nr number rating result row \
                           score target valid winner";

/// The columns of each board in rows of equal width. Where that is unclear, a slot is not of a
/// board's length.
pub fn slots(rows: &[&[&str]], names: &[String], part: Part, notation: &Notation) -> Vec<Slot> {
    let columns = Columns { rows, names, part, notation };
    let (count, width) = (part.count(notation), rows[0].len());
    let slot = |span: Range<usize>| Slot { start: span.start, len: span.len(), part };
    if width == count && part == Part::Cell {
        // An id must not make up for a lost column.
        let has_id = names.first().is_some_and(|name| lists(LABEL_WORDS, name));
        return vec![slot(usize::from(has_id)..count)];
    }
    let mut runs: Vec<Range<usize>> = Vec::new();
    for at in (0..width).filter(|&at| columns.holds_parts(at)) {
        // One bad column within a board is damage, not its end.
        let is_unfinished = |run: &Range<usize>| run.len() > 1 && !run.len().is_multiple_of(count);
        match runs.last_mut() {
            Some(run) if at - run.end <= usize::from(is_unfinished(run)) => run.end = at + 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs.retain(|run| is_most_of(run.len(), count) && !run.clone().all(|at| columns.is_blank(at)));
    let mut slots = Vec::new();
    for run in runs.into_iter().map(|run| columns.without_extras(run)) {
        match run.len() % count {
            0 => slots.extend(run.step_by(count).map(|start| slot(start..start + count))),
            _ => slots.push(slot(run)),
        }
    }
    slots
}

struct Columns<'a> {
    rows: &'a [&'a [&'a str]],
    names: &'a [String],
    part: Part,
    notation: &'a Notation,
}

impl Columns<'_> {
    fn fields(&self, at: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().map(move |row| row[at].trim_ascii())
    }

    fn holds_parts(&self, at: usize) -> bool {
        let parts = || self.rows.iter().filter(|row| self.part.may_be(row[at], self.notation));
        // If just half of the fields could be cells, one of them must be filled: `5` and `easy`
        // make a column of cells, but a blank and `easy` do not.
        2 * parts().count() + usize::from(parts().any(|row| !row[at].is_empty())) > self.rows.len()
    }

    fn is_blank(&self, at: usize) -> bool {
        self.fields(at).all(str::is_empty)
    }

    /// A run of columns without the ids, labels and margins at its ends, as far as those are clear.
    fn without_extras(&self, mut run: Range<usize>) -> Range<usize> {
        let count = self.part.count(self.notation);
        let is_unnamed =
            |at: usize| self.is_blank(at) && self.names.get(at).is_none_or(String::is_empty);
        let start = run.clone().find(|&at| !is_unnamed(at)).unwrap_or(run.start);
        let end = run.clone().rfind(|&at| !is_unnamed(at)).map_or(run.end, |last| last + 1);
        // Blank columns are margins, unless the boards need them or leave empty cells blank.
        let inside = start + 1..end.saturating_sub(1);
        let has_blanks = inside.into_iter().any(|at| self.fields(at).any(str::is_empty));
        if end - start >= count
            && (!has_blanks || !self.names.is_empty() || (end - start) % count == 0)
        {
            run = start..end;
        }
        let has_letters =
            run.clone().any(|at| self.fields(at).any(|field| self.is_letter_mark(field)));
        while run.len() > count && !run.len().is_multiple_of(count) {
            let middle = run.start.midpoint(run.end);
            if self.is_extra(run.start, middle, has_letters) {
                run.start += 1;
            } else if self.is_extra(run.end - 1, middle, has_letters) {
                run.end -= 1;
            } else {
                break;
            }
        }
        run
    }

    fn is_letter_mark(&self, field: &str) -> bool {
        !self.notation.quirks.digits_are_marks
            && matches!(field.as_bytes(), &[byte] if self.notation.character(byte) > Some(EMPTY))
    }

    /// Whether a column is an id or a label, given one that is in the `middle` of the board.
    fn is_extra(&self, at: usize, middle: usize, has_letters: bool) -> bool {
        let has_digit = |name: &str| name.contains(|c: char| c.is_ascii_digit());
        let is_label = |(name, middle): (&String, &String)| {
            name.is_empty() || lists(LABEL_WORDS, name) || (has_digit(middle) && !has_digit(name))
        };
        let numbers: Option<Vec<u64>> = self.fields(at).map(|field| field.parse().ok()).collect();
        let counts_up = |numbers: &[u64]| {
            numbers.len() > 1 && numbers.is_sorted_by(|a, b| b.checked_sub(*a) == Some(1))
        };
        let names = self.names.get(at).zip(self.names.get(middle));
        let is_named_as_a_cell =
            names.is_some_and(|(name, middle)| has_digit(name) && has_digit(middle));
        names.is_some_and(is_label)
            || !self.holds_parts(at)
            || (!is_named_as_a_cell && numbers.is_some_and(|it| counts_up(&it) || has_letters))
    }
}
