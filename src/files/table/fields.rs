//! A line cut as its table is: where its boards are, and whether it is a row at all.

use std::cmp::Ordering;

use super::Table;
use super::slot::{Part, Slot};
use crate::board::fault::{LayoutError, Problem, Unit};
use crate::board::notation::{EMPTY, Notation};
use crate::files::columns::{lists, names_a_solution, names_puzzles};
use crate::files::delimiter::Delimiter;
use crate::files::judge::{self, BoardMatch, judge};
use crate::files::reading::CellsOrFault;
use crate::files::titles::{is_index_entry, is_number};
use crate::parse::line::is_frame;
use crate::parse::tally::Tally;
use crate::parse::tokens::is_null;

/// The first field of a row that sums up a table.
const TOTAL_WORDS: &str = "total totals sum";

/// Whether a key of YAML, as in `- puzzle:`, is a word for boards.
pub fn names_boards(key: &str) -> bool {
    let key = key.trim_start_matches([' ', '-']);
    names_puzzles(key) || names_a_solution(key)
}

pub struct Fields<'a> {
    pub table: &'a Table,
    pub text: &'a str,
    pub fields: Vec<&'a str>,
    /// Which of them are boards, if the line has no delimiter that keeps them in their places.
    pub loose_boards: Vec<usize>,
    pub notation: &'a Notation,
}

impl<'a> Fields<'a> {
    pub fn new(table: &'a Table, text: &'a str, notation: &'a Notation) -> Self {
        let (mut fields, mut loose_boards) = (table.delimiter.split(text), Vec::new());
        if table.board.part == Part::Board && table.delimiter == Delimiter::Loose {
            loose_boards
                .extend((0..fields.len()).filter(|&at| judge::is_board(fields[at], notation)));
        } else if table.board.part == Part::Board && !table.has_spaces {
            fields.iter_mut().for_each(|field| *field = field.trim_ascii());
        }
        Self { table, text, fields, loose_boards, notation }
    }

    /// Blank if the row is too short.
    pub fn field(&self, at: usize) -> &'a str {
        self.fields.get(at).copied().unwrap_or_default()
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(|field| field.trim()).filter(|field| !field.is_empty())
    }

    pub fn is_board(&self, field: &str) -> bool {
        judge::is_board(field, self.notation)
    }

    /// Where a part of the line starts.
    pub fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Where a column is in this row. In a loose line, it is known by its rank among the boards.
    pub fn place(&self, slot: Slot) -> Slot {
        let (slots, boards) = (&self.table.slots, &self.loose_boards);
        let in_rank = || boards.get(slots.iter().position(|other| *other == slot)?);
        let at = match boards.len().cmp(&slots.len()) {
            Ordering::Equal => in_rank(),
            Ordering::Greater if boards.binary_search(&slot.start).is_err() => in_rank(),
            _ => None,
        };
        at.map_or(slot, |&at| Slot::field(at))
    }

    pub fn read(&self, slot: Slot) -> CellsOrFault {
        let (table, notation, field) = (self.table, self.notation, self.field(slot.start));
        let cells = notation.shape.cells();
        let has_no_piece = table.delimiter == Delimiter::Loose
            && table.slots.len() == 1
            && self.loose_boards.is_empty();
        if slot.part != Part::Board {
            if self.has_quoted_rows_to_spare(slot.part) {
                return Err(LayoutError::QuotedGrids.into());
            }
            self.check_count(slot)?;
        } else if table.has_spaces && field.len() == cells && field.bytes().all(|byte| byte == b' ')
        {
            return Ok(vec![EMPTY; cells]);
        } else if has_no_piece && judge(field, notation) == BoardMatch::None {
            // The board may have spaces in it.
            return judge::read(self.text, notation);
        }
        let cells = slot.read(&self.fields, notation)?;
        Ok(match table.squares.as_ref().filter(|_| slot == table.board) {
            Some(fields) => fields.iter().map(|&field| cells[field]).collect(),
            None => cells,
        })
    }

    /// Whether quotes gather loose fields from several lines, and a row of them is in no board.
    /// Such fields are no columns, so a board that is cut from them may be made of two grids.
    fn has_quoted_rows_to_spare(&self, part: Part) -> bool {
        let (table, notation) = (self.table, self.notation);
        if table.delimiter != Delimiter::Loose || !self.text.contains('\n') {
            return false;
        }
        let in_a_board = part.count(notation);
        let boards = table.slots.iter().filter(|slot| slot.len == in_a_board).count();
        let parts = self.fields.iter().filter(|field| part.may_be(field, notation)).count();
        parts >= boards * in_a_board + in_a_board / notation.shape.rows()
    }

    /// A row with another number of fields fits only if it is clear that the board's have not
    /// moved.
    fn check_count(&self, slot: Slot) -> Result<(), Problem> {
        let (count, usual, end) = (self.fields.len(), self.table.width, slot.fields().end);
        // A blank may be one more cell only where the board has other blanks.
        let is_blank = |field: &&str| is_null(field.trim_ascii().as_bytes());
        let belongs = |field: &&str| {
            slot.part.may_be(field, self.notation)
                && (!is_blank(field) || self.fields[slot.fields()].iter().any(is_blank))
        };
        let ends_clearly = || {
            count >= end
                && !self.table.has_cell_after_board
                && !self.fields.get(end).is_some_and(belongs)
        };
        if count == usual || ends_clearly() {
            return Ok(());
        }
        let (found, expected) =
            ((slot.len + count).saturating_sub(usual), slot.part.count(self.notation));
        if self.table.has_cell_after_board || found == expected {
            return Err(Problem::Layout(LayoutError::Fields { found: count, usual }));
        }
        let unit = if slot.part == Part::Cell { Unit::Cell } else { Unit::Row };
        Err(Problem::Count { unit, found, expected })
    }

    /// Whether a row is `,,,,` or `Week 1,,,,`. In any other, the blank fields are empty cells.
    pub fn is_blank_or_title(&self, line: usize) -> bool {
        let (table, mut filled) = (self.table, self.filled());
        let Some(first) = filled.next() else { return true };
        let is_above = table.header.as_ref().is_some_and(|header| line < header.line);
        let is_title = table.board.start > 0
            && first == self.field(0).trim()
            && !is_number(first)
            && !table.has_answers;
        (is_above && !self.has_board()) || (is_title && filled.next().is_none())
    }

    /// Whether there is something like a board anywhere in the line.
    pub fn has_board(&self) -> bool {
        let (part, notation) = (self.table.board.part, self.notation);
        let has_parts = || {
            part != Part::Board
                && part.has_enough_in(&self.fields, notation)
                && self.fields.len() + 1 >= self.table.width.min(part.count(notation))
        };
        // With no more than a row's worth of fields filled, it may be a row of a grid.
        let is_spread_out = self.filled().count() > notation.shape.width()
            && (has_parts() || self.is_board(self.text));
        is_spread_out
            || self.fields.iter().any(|field| !judge::boards_in(field, notation).is_empty())
    }

    /// Whether a line without a board stands where a row should, and is no title, header or total.
    pub fn is_due(&self, line: usize) -> bool {
        let (table, filled) = (self.table, self.filled());
        let Some(first) = filled.clone().next() else { return false };
        let is_header = table.header.as_ref().is_some_and(|header| {
            line <= header.line
                || filled.clone().eq(header.names.iter().filter(|name| !name.is_empty()))
        });
        let is_total = || lists(TOTAL_WORDS, first.trim_end_matches(':'));
        let is_of_an_index = self.fields.len() != table.width && is_index_entry(self.text);
        if self.text.len() > self.notation.shape.width() && table.is_all_empty(self.text) {
            true
        } else if is_header || is_frame(self.text.as_bytes()) || is_of_an_index {
            false
        } else if table.has_keys {
            names_boards(first) && filled.count() > 1
        } else {
            table.has_answers || (!is_total() && self.is_like_a_row(first))
        }
    }

    /// `first` is the first field that is filled.
    fn is_like_a_row(&self, first: &str) -> bool {
        let (table, notation) = (self.table, self.notation);
        let from_board = self.fields.get(table.board.start..).unwrap_or_default();
        let is_all_empty =
            |field: &str| field.len() > notation.shape.width() && table.is_all_empty(field);
        let has_scrap = from_board
            .iter()
            .any(|field| is_all_empty(field) || judge(field, notation) == BoardMatch::Scrap);
        let parts = self.filled().filter(|field| table.board.part.may_be(field, notation));
        let has_parts = match table.board.part {
            Part::Board => false,
            Part::Row => parts.count() > 0,
            Part::Cell => parts.count() > notation.shape.width(),
        };
        let has_id = table.board.start > 0 && is_number(first);
        let has_only_cells = |field| Tally::of_text(field, notation).only_cells().is_some();
        let is_cut_short =
            matches!(*from_board, [field] if field.len() > 1 && has_only_cells(field));
        // A spreadsheet pads a title with blank fields, so one word among many makes no row.
        let count = self.filled().count();
        let is_full_enough = self.fields.len() >= table.width
            && (count > 1 || count + 1 == table.used || is_number(first));
        let is_in_place = table.delimiter.is_strict() && (has_id || is_full_enough);
        self.fields.len() > 1 && (has_scrap || has_parts || (has_id && is_cut_short) || is_in_place)
    }
}
