//! Which columns of some early records hold boards.

use super::record::{Field, Record, Slot};
use crate::board::notation::{EMPTY, Notation};
use crate::files::entry::is_rounded;
use crate::files::likeness::has_most_of_a_board;
use crate::files::request::Reading;
use crate::parse::labels::count_up;
use crate::parse::tokens::{Tally, cell, is_sign};

/// A slot in which some record has a board, or most have something like one.
pub struct Candidate {
    pub slot: Slot,
    /// What each record has there.
    pub boards: Vec<Option<Vec<u8>>>,
    /// Whether most records have a board there, sound or damaged.
    pub is_usual: bool,
    /// Whether some record has a sound one, or one that a spreadsheet has rounded.
    pub is_real: bool,
    /// Whether some record has a sign for empty there, as a puzzle would and a hash would not.
    pub has_gaps: bool,
    /// How many fields in a row could be its cells, if that is more than it has.
    pub rivals: Option<usize>,
}

impl Candidate {
    pub fn of(slot: Slot, records: &[&Record], reading: Reading) -> Self {
        let notation = reading.notation;
        let (mut boards, mut alike, mut is_real) = (Vec::new(), 0, false);
        for record in records {
            let fields = record.within(&slot);
            let is_near = |field: &Field| has_most_of_a_board(&field.text, notation);
            let may_be_one = slot.len() > 1
                || fields.iter().any(|it| it.text.len() >= notation.shape.cells() || is_near(it));
            let board = may_be_one.then(|| record.board(&slot, None, reading).ok()).flatten();
            alike += usize::from(board.is_some() || slot.len() > 1 || fields.iter().any(is_near));
            is_real |=
                board.is_some() || fields.iter().any(|field| is_rounded(&field.text, notation));
            boards.push(board);
        }
        let is_gap = |field: &Field| {
            field.text.bytes().any(|byte| byte.is_ascii_punctuation() || byte == b'0')
        };
        let has_gaps = records.iter().flat_map(|record| record.within(&slot)).any(is_gap);
        Self {
            has_gaps,
            slot,
            boards,
            is_usual: 2 * alike >= records.len().max(1),
            is_real,
            rivals: None,
        }
    }

    /// Whether `test` holds for what this and another have in some record.
    pub fn any_beside(&self, other: &Self, test: impl Fn(&[u8], &[u8]) -> bool) -> bool {
        self.boards
            .iter()
            .zip(&other.boards)
            .any(|pair| matches!(pair, (Some(own), Some(its)) if test(own, its)))
    }

    /// Whether some record has a board there that can be read, and every such board is full.
    pub fn has_only_full_grids(&self) -> bool {
        self.are_all_full() && self.boards.iter().any(Option::is_some)
    }

    pub fn are_all_full(&self) -> bool {
        self.is_real && self.boards.iter().flatten().all(|cells| !cells.contains(&EMPTY))
    }
}

/// All the candidates, from the left. `names` are those in the header, if there is one.
pub fn candidates(
    records: &[&Record],
    names: &[String],
    len: usize,
    reading: Reading,
) -> Vec<Candidate> {
    let shape = reading.notation.shape;
    let is_long = |field: &&Field| 3 * field.text.len() >= shape.cells().min(21);
    let mut columns: Vec<_> =
        records.iter().flat_map(|it| &it.fields).filter(is_long).map(|it| it.column).collect();
    columns.sort_unstable();
    columns.dedup();
    columns.retain(|&column| column < len && !reading.cancel.is_requested(records.len()));
    let mut found: Vec<_> =
        columns.into_iter().map(|at| Candidate::of(at..at + 1, records, reading)).collect();
    found.retain(|candidate| candidate.is_usual || candidate.is_real);
    for span in [shape.rows(), shape.cells()].into_iter().filter(|span| (2..=len).contains(span)) {
        let slots = spans(
            &votes(records, span, len, reading.notation),
            span,
            records,
            names,
            reading.notation,
        );
        found.extend(
            slots.into_iter().map(|(slot, rivals)| Candidate {
                rivals,
                ..Candidate::of(slot, records, reading)
            }),
        );
    }
    found.sort_by_key(|candidate| candidate.slot.start);
    found
}

/// For each column, in how many records it starts `span` fields that are each a row, or each a
/// cell.
pub fn votes(records: &[&Record], span: usize, len: usize, notation: &Notation) -> Vec<usize> {
    let are_cells = span == notation.shape.cells();
    let is_empty = |word: &[u8]| {
        cell(word, notation).map_or_else(|| is_sign(word, notation), |it| it == EMPTY)
    };
    let fits = |field: &Field| match (are_cells, field.text.trim().as_bytes()) {
        (true, word) => cell(word, notation).is_some() || is_sign(word, notation),
        (false, word) => {
            Tally::of_line(word, notation).strays == 0
                && [word.len(), field.text.len()].contains(&notation.shape.width())
        }
    };
    // Each run of fitting fields adds one vote from its first start on, and takes it off after its
    // last.
    let mut changes = vec![0isize; len + 1];
    for record in records {
        let may_be_blank = are_cells
            && !record.fields.iter().any(|it| fits(it) && is_empty(it.text.trim().as_bytes()));
        let (mut start, mut next) = (0, 0);
        let fields = record.within(&(0..len)).iter().map(|field| (field.column, fits(field)));
        for (column, is_fitting) in fields.chain([(len, false)]) {
            let mut end_run = |end: usize, restart: usize| {
                if end >= start + span {
                    changes[start] += 1;
                    changes[end - span + 1] -= 1;
                }
                start = restart;
            };
            if column > next && !may_be_blank {
                end_run(next, column);
            }
            if !is_fitting {
                end_run(column, column + 1);
            }
            next = column + 1;
        }
    }
    let totals = changes.iter().scan(0, |total, change| {
        *total += change;
        Some(*total as usize)
    });
    totals.take(len + 1 - span).collect()
}

/// The slots of `span` fields that most records vote for. Where several overlap, a header whose
/// names count decides. Otherwise the first stands for them all, with the fields that they cover.
fn spans(
    votes: &[usize],
    span: usize,
    records: &[&Record],
    names: &[String],
    notation: &Notation,
) -> Vec<(Slot, Option<usize>)> {
    let is_voted = |start: &usize| 2 * votes[*start] >= records.len().max(1);
    let counts = |columns: Slot| {
        names.get(columns).is_some_and(|names| count_up(names.iter().map(String::as_bytes)))
    };
    let is_named = |&start: &usize| {
        let counts_on =
            counts(start..start + span + 1) || (start > 0 && counts(start - 1..start + span));
        (counts(start..start + span) && !counts_on)
            || squares(names.get(start..start + span).unwrap_or_default(), notation).is_some()
    };
    let named: Vec<_> = (0..votes.len())
        .filter(is_voted)
        .filter(is_named)
        .map(|at| (at..at + span, None))
        .collect();
    if !named.is_empty() {
        return named;
    }
    // A slip in a few records must not decide between two slots.
    let best = votes.iter().copied().max().unwrap_or(0);
    let mut starts: Vec<_> =
        (0..votes.len()).filter(is_voted).filter(|&at| 4 * votes[at] >= 3 * best).collect();
    // A first column that counts the records is an id.
    let column =
        |at: usize| records.iter().map(move |it| it.text_at(at).unwrap_or_default().as_bytes());
    if let [first, next, ..] = starts[..]
        && next == first + 1
        && records.len() > 3
        && count_up(column(first))
    {
        starts.remove(0);
    }
    let slots = starts.chunk_by(|one, next| one + 1 == *next).flat_map(|run| {
        let covered = run.len() + span - 1;
        // Two boards may stand end to end, as a puzzle and its solution do.
        let (count, rivals) =
            if covered == span || covered == 2 * span { (2, None) } else { (1, Some(covered)) };
        run.iter().step_by(span).take(count).map(move |&start| (start..start + span, rivals))
    });
    slots.collect()
}

/// For each cell, its place among names such as `a1` to `g6`, if they name every square. Rank 1 is
/// at the bottom. In a sudoku the letter of `A1` names the row, so there the cells keep their
/// order.
pub fn squares(names: &[String], notation: &Notation) -> Option<Vec<usize>> {
    let &[height, width @ 1..=26] = notation.shape.axes() else { return None };
    let place = |cell: usize| {
        let square =
            format!("{}{}", char::from(b'a' + (cell % width) as u8), height - cell / width);
        names.iter().position(|name| name.eq_ignore_ascii_case(&square))
    };
    (!notation.quirks.digits_are_marks).then(|| (0..height * width).map(place).collect())?
}
