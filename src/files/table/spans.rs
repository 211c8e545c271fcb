//! Finding boards that span several columns, with a field for each row or for each cell.
//!
//! Each record votes for every column at which such a span could start.

use super::header::order_of_squares;
use super::record::{Field, Record, Slot};
use crate::board::cells::EMPTY;
use crate::board::notation::Notation;
use crate::files::votes::is_at_least_half;
use crate::parse::labels::count_up;
use crate::parse::tokens::{Tally, cell, is_sign};

/// A first column that counts 1, 2, 3 may be cells by chance. With this many records it is an id.
const FEWEST_RECORDS_WITH_AN_ID: usize = 4;

pub struct Span {
    pub slot: Slot,
    /// How many neighbouring fields could be its cells, if that is more than it has.
    pub too_many_cells: Option<usize>,
    /// Whether the header names its columns as those of a board.
    pub is_named: bool,
}

impl Span {
    /// Whether nothing but a run of blank fields suggests a board here. A spreadsheet writes such a
    /// run when some other row is wider.
    pub fn is_only_blanks(&self, records: &[&Record], notation: &Notation) -> bool {
        let start = self.slot.start;
        let covered = start..start + self.too_many_cells.unwrap_or(self.slot.len());
        let mut fields = records.iter().flat_map(|record| record.within(&covered));
        !self.is_named && !fields.any(|it| is_a_cell(it, notation) || is_a_row(it, notation))
    }
}

/// How many columns a span can have: one for each row, or one for each cell.
pub fn widths(notation: &Notation) -> impl DoubleEndedIterator<Item = usize> + use<> {
    [notation.shape.rows(), notation.shape.cells()].into_iter().filter(|&width| width > 1)
}

/// The spans of this width that most records vote for. Where several overlap, the header decides if
/// it can.
pub fn find(
    records: &[&Record],
    width: usize,
    names: &[String],
    len: usize,
    notation: &Notation,
) -> Vec<Span> {
    let votes = votes(records, width, len, notation);
    let mut starts: Vec<_> =
        (0..votes.len()).filter(|&start| is_at_least_half(votes[start], records.len())).collect();
    // The header counts even if a slip has moved the vote to the column next to the one it names, or
    // has left no record with as many fields as the header.
    let has_no_voters = records.is_empty() && width == notation.shape.cells();
    let slots = (0..votes.len())
        .filter(|&start| has_no_voters || is_near_one_of(start, &starts))
        .map(|start| start..start + width);
    let named: Vec<_> = slots.filter(|slot| is_named_as_a_span(slot, names, notation)).collect();
    if !named.is_empty() {
        return named
            .into_iter()
            .map(|slot| Span { slot, too_many_cells: None, is_named: true })
            .collect();
    }
    // A start stays unless it is clearly beaten, so that a few slips do not decide between two.
    let most_votes = votes.iter().copied().max().unwrap_or(0);
    starts.retain(|&start| 4 * votes[start] >= 3 * most_votes);
    if let [first, next, ..] = starts[..]
        && next == first + 1
        && is_an_id(first, records)
    {
        starts.remove(0);
    }
    let overlapping = starts.chunk_by(|one, next| one + 1 == *next);
    overlapping.flat_map(|starts| spans_among(starts, width)).collect()
}

/// The slot that starts at a column which the user has named: the widest that most records vote for.
pub fn slot_at(start: usize, records: &[&Record], len: usize, notation: &Notation) -> Slot {
    for width in widths(notation).rev().filter(|width| start + width <= len) {
        if is_at_least_half(votes(records, width, len, notation)[start], records.len()) {
            return start..start + width;
        }
    }
    start..start + 1
}

fn is_near_one_of(start: usize, sorted_starts: &[usize]) -> bool {
    (start.saturating_sub(1)..=start + 1).any(|near| sorted_starts.binary_search(&near).is_ok())
}

/// Whether a header has a name for each cell of a board.
pub fn names_every_cell(names: &[String], notation: &Notation) -> bool {
    let width = notation.shape.cells();
    (width..=names.len()).any(|end| is_named_as_a_span(&(end - width..end), names, notation))
}

/// Whether the names of a slot count up, as `c1` to `c81` do, or name the squares of a board.
fn is_named_as_a_span(slot: &Slot, names: &[String], notation: &Notation) -> bool {
    let is_part_of_a_longer_count = names_count_up(slot.start..slot.end + 1, names)
        || (slot.start > 0 && names_count_up(slot.start - 1..slot.end, names));
    (names_count_up(slot.clone(), names) && !is_part_of_a_longer_count)
        || order_of_squares(names.get(slot.clone()).unwrap_or_default(), notation).is_some()
}

fn names_count_up(columns: Slot, names: &[String]) -> bool {
    names.get(columns).is_some_and(|names| count_up(names.iter().map(String::as_bytes)))
}

fn is_an_id(column: usize, records: &[&Record]) -> bool {
    let texts = records.iter().map(|record| record.text_at(column).unwrap_or_default().as_bytes());
    records.len() >= FEWEST_RECORDS_WITH_AN_ID && count_up(texts)
}

/// The spans that some neighbouring starts stand for. They may cover exactly one board, or two end
/// to end such as a puzzle and its solution. Otherwise it is unclear where the board starts.
fn spans_among(starts: &[usize], width: usize) -> Vec<Span> {
    let (first, covered) = (starts[0], starts.len() + width - 1);
    let span = |start: usize, too_many_cells| Span {
        slot: start..start + width,
        too_many_cells,
        is_named: false,
    };
    if covered == width {
        vec![span(first, None)]
    } else if covered == 2 * width {
        vec![span(first, None), span(first + width, None)]
    } else {
        vec![span(first, Some(covered))]
    }
}

/// For each column at which a span of this width can start, how many records vote for it.
fn votes(records: &[&Record], width: usize, len: usize, notation: &Notation) -> Vec<usize> {
    // A run votes for all the starts in a range. Only the two ends of that range are recorded, so
    // that a wide sheet takes no longer than its filled cells do.
    let mut changes = vec![0isize; len + 1];
    for record in records {
        for run in fitting_runs(record, width, len, notation) {
            if run.len() >= width {
                changes[run.start] += 1;
                changes[run.end - width + 1] -= 1;
            }
        }
    }
    let (mut votes, mut total) = (Vec::with_capacity(len), 0);
    for change in &changes[..len + 1 - width] {
        total += change;
        votes.push(total as usize);
    }
    votes
}

/// The runs of columns in which a record's fields are all cells, or all rows.
fn fitting_runs(record: &Record, width: usize, len: usize, notation: &Notation) -> Vec<Slot> {
    let wants_cells = width == notation.shape.cells();
    // A blank field is an empty cell, unless the record writes its empty cells with a sign.
    let blanks_fit = wants_cells && !record.fields.iter().any(|it| is_an_empty_cell(it, notation));
    let fields = record.within(&(0..len)).iter().map(|field| {
        let fits = if wants_cells { is_a_cell(field, notation) } else { is_a_row(field, notation) };
        (field.column, fits)
    });
    let (mut runs, mut start, mut next_column) = (Vec::new(), 0, 0);
    for (column, fits) in fields.chain([(len, false)]) {
        if column > next_column && !blanks_fit {
            runs.push(start..next_column);
            start = column;
        }
        if !fits {
            runs.push(start..column);
            start = column + 1;
        }
        next_column = column + 1;
    }
    runs
}

fn is_a_cell(field: &Field, notation: &Notation) -> bool {
    let word = field.text.trim().as_bytes();
    cell(word, notation).is_some() || is_sign(word, notation)
}

fn is_an_empty_cell(field: &Field, notation: &Notation) -> bool {
    let word = field.text.trim().as_bytes();
    match cell(word, notation) {
        Some(cell) => cell == EMPTY,
        None => is_sign(word, notation),
    }
}

fn is_a_row(field: &Field, notation: &Notation) -> bool {
    let (word, width) = (field.text.trim(), notation.shape.width());
    (word.len() == width || field.text.len() == width)
        && Tally::of_line(word.as_bytes(), notation).strays == 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    const CELLS: &str = "1,2,0,0,0,0,1,0,0,1,0,3,4,0,0,0";

    /// The start of each span of 16 cells, and whether it is in doubt.
    fn starts(text: &str, names: &[String]) -> Vec<(usize, bool)> {
        let records = records(text);
        let records: Vec<_> = records.iter().collect();
        let spans = find(&records, 16, names, records[0].len, sudoku().notation);
        spans.iter().map(|span| (span.slot.start, span.too_many_cells.is_some())).collect()
    }

    #[test]
    fn one_board_or_two_end_to_end_are_clear() {
        assert_eq!(starts(&format!("Dawn,{CELLS}"), &[]), [(1, false)]);
        assert_eq!(starts(&format!("{CELLS},{CELLS}"), &[]), [(0, false), (16, false)]);
    }

    #[test]
    fn a_digit_beside_the_cells_is_in_doubt() {
        assert_eq!(starts(&format!("3,{CELLS}"), &[]), [(0, true)]);
    }

    #[test]
    fn a_header_or_a_column_that_counts_settles_the_doubt() {
        let names: Vec<_> =
            ["level".into()].into_iter().chain((1..=16).map(|n| format!("c{n}"))).collect();
        assert_eq!(starts(&format!("3,{CELLS}"), &names), [(1, false)]);
        let numbered: String = (1..=4).map(|id| format!("{id},{CELLS}\n")).collect();
        assert_eq!(starts(&numbered, &[]), [(1, false)]);
    }
}
