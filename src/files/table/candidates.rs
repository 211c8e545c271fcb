//! Which slots of the early records hold boards.

use super::record::{Field, Record, Slot};
use super::spans;
use crate::board::cells::EMPTY;
use crate::board::notation::Notation;
use crate::files::board_text::is_rounded;
use crate::files::error::Error;
use crate::files::likeness::has_most_of_a_board;
use crate::files::request::Reading;
use crate::files::votes::is_at_least_half;

/// A slot in which some record has a board, or in which most have something like one.
pub struct Candidate {
    pub slot: Slot,
    /// The board that each record has there, if it can be read.
    pub boards: Vec<Option<Vec<u8>>>,
    /// Whether at least half the records have a board there, sound or damaged.
    pub is_usual: bool,
    /// Whether at least two records have such a board, which a single slip cannot bring about.
    pub is_repeated: bool,
    /// Whether some record has a sound board there, or one that a spreadsheet has rounded. A header
    /// that names the cells of a board is proof enough too.
    pub has_a_board: bool,
    /// Whether some record has a sign for an empty cell there, as a puzzle would.
    pub has_empty_cells: bool,
    /// How many neighbouring fields could be its cells, if that is more than it has.
    pub too_many_cells: Option<usize>,
}

/// All the candidates, from the left. `names` are those in the header, if there is one.
pub fn all(records: &[&Record], names: &[String], len: usize, reading: Reading) -> Vec<Candidate> {
    let mut found = Vec::new();
    for column in columns_with_long_fields(records, reading.notation) {
        if column < len && !reading.cancel.is_requested(records.len()) {
            found.push(Candidate::of(column..column + 1, records, reading));
        }
    }
    found.retain(|candidate| candidate.is_usual || candidate.has_a_board);
    let mut blank_spans = Vec::new();
    for width in spans::widths(reading.notation).filter(|&width| width <= len) {
        for span in spans::find(records, width, names, len, reading.notation) {
            let is_only_blanks = span.is_only_blanks(records, reading.notation);
            let mut candidate = Candidate::of(span.slot, records, reading);
            candidate.too_many_cells = span.too_many_cells;
            candidate.has_a_board |= span.is_named;
            candidate.is_usual |= span.is_named && records.is_empty();
            if is_only_blanks {
                blank_spans.push(candidate);
            } else {
                found.push(candidate);
            }
        }
    }
    // Blank fields may be an empty board, but they must not be read in place of a written one.
    if found.is_empty() {
        found = blank_spans;
    }
    found.sort_by_key(|candidate| candidate.slot.start);
    found
}

/// The columns that are worth a closer look. A field is long enough if it has a third of a board's
/// cells, or is as long as the shortest text that can stand for a large board.
fn columns_with_long_fields(records: &[&Record], notation: &Notation) -> Vec<usize> {
    const SHORTEST_STAND_IN: usize = "5.3E+80".len();
    let long_enough = notation.shape.cells().div_ceil(3).min(SHORTEST_STAND_IN);
    let fields = records.iter().flat_map(|record| &record.fields);
    let mut columns: Vec<_> =
        fields.filter(|field| field.text.len() >= long_enough).map(|field| field.column).collect();
    columns.sort_unstable();
    columns.dedup();
    columns
}

impl Candidate {
    fn of(slot: Slot, records: &[&Record], reading: Reading) -> Self {
        let notation = reading.notation;
        let mut boards = Vec::with_capacity(records.len());
        let (mut like_boards, mut has_a_board, mut has_empty_cells) = (0, false, false);
        for record in records {
            let fields = record.within(&slot);
            let looks_like_one =
                slot.len() > 1 || fields.iter().any(|it| has_most_of_a_board(&it.text, notation));
            let is_long = fields.iter().any(|field| field.text.len() >= notation.shape.cells());
            let result = (looks_like_one || is_long).then(|| record.board(&slot, None, reading));
            let was_rounded = matches!(result, Some(Err(Error::Rounded(_))))
                || fields.iter().any(|field| is_rounded(&field.text, notation));
            let board = result.and_then(Result::ok);
            like_boards += usize::from(looks_like_one || board.is_some());
            has_a_board |= board.is_some() || was_rounded;
            has_empty_cells = has_empty_cells || fields.iter().any(has_a_sign_for_empty);
            boards.push(board);
        }
        let is_usual = is_at_least_half(like_boards, records.len());
        Self {
            slot,
            boards,
            is_usual,
            is_repeated: like_boards > 1,
            has_a_board,
            has_empty_cells,
            too_many_cells: None,
        }
    }

    /// Whether `test` holds for this candidate's board and the other's, in some record.
    pub fn any_beside(&self, other: &Self, test: impl Fn(&[u8], &[u8]) -> bool) -> bool {
        let mut pairs = self.boards.iter().zip(&other.boards);
        pairs.any(|pair| matches!(pair, (Some(own), Some(its)) if test(own, its)))
    }

    /// Whether it has boards, and none that can be read has an empty cell.
    pub fn are_all_full(&self) -> bool {
        self.has_a_board && self.boards.iter().flatten().all(|cells| !cells.contains(&EMPTY))
    }

    /// Like [`Self::are_all_full`], but at least one board must be readable, and not just rounded.
    pub fn has_only_full_grids(&self) -> bool {
        self.are_all_full() && self.boards.iter().any(Option::is_some)
    }
}

fn has_a_sign_for_empty(field: &Field) -> bool {
    field.text.bytes().any(|byte| byte.is_ascii_punctuation() || byte == b'0')
}

#[cfg(test)]
mod tests {
    use crate::files::testing::*;

    #[test]
    fn a_column_is_a_candidate_if_it_has_one_board_or_mostly_damaged_ones() {
        let short = &PUZZLE[1..];
        let text = format!("a name,{PUZZLE},{short}\na name,,{short}\na name,,{short}");
        let records = records(&text);
        let found = super::all(&records.iter().collect::<Vec<_>>(), &[], 3, sudoku());
        let summary: Vec<_> =
            found.iter().map(|it| (it.slot.start, it.has_a_board, it.is_usual)).collect();
        assert_eq!(summary, [(1, true, false), (2, false, true)]);
    }

    #[test]
    fn blank_fields_beside_a_board_are_not_an_empty_board() {
        let cells: Vec<_> = SOLUTION.chars().map(String::from).collect();
        let blanks = ",".repeat(16);
        for text in [
            format!("{SOLUTION}{blanks}"),
            format!("{SOLUTION}{blanks},,,"),
            format!("{blanks}{SOLUTION}"),
            format!("{}{blanks}", cells.join(",")),
        ] {
            assert_eq!(read(&text, sudoku()), [Ok(SOLUTION.into())], "{text}");
        }
    }
}
