//! Accounting for the boards in a row other than its own, so that none is lost beside it.

use std::cell::OnceCell;

use super::fields::Fields;
use super::slot::{Part, Slot};
use crate::board::fault::LayoutError;
use crate::board::notation::EMPTY;
use crate::files::delimiter::Delimiter;
use crate::files::judge::{self, BoardMatch, has_a_boards_worth, judge};
use crate::files::reading::Reading;
use crate::parse;

impl Fields<'_> {
    /// Why a row has no board at `own`, if that is because the board is in another field.
    pub fn misplaced(&self, own: Slot) -> Option<LayoutError> {
        let is_lacking = self.table.delimiter.is_strict()
            && own.part == Part::Board
            && !self.is_board(self.field(own.start));
        let is_stray_board = |&at: &usize| {
            !self.table.has_slot_at(at)
                && judge(self.fields[at], self.notation) == BoardMatch::Exact
        };
        let found = is_lacking.then(|| (0..self.fields.len()).find(is_stray_board))??;
        Some(LayoutError::WrongField { found, usual: own.start })
    }

    /// Checks the rest of a row that has `cells` at `own`. A solution of `puzzle` may stand
    /// anywhere.
    pub fn check_other_boards(
        &self,
        own: Slot,
        cells: &[u8],
        puzzle: &[u8],
        reading: &mut Reading,
    ) -> Result<(), LayoutError> {
        let slots = self.table.slots.iter().filter(|&&slot| slot != self.table.board);
        let others: Vec<_> = slots.map(|&slot| self.place(slot)).collect();
        self.check_other_columns(own, cells, &others)?;
        let tail = self.fields.get(self.table.width..).unwrap_or_default();
        // In `,,,,, O       ,,,` the one field is a board, and so are all nine. Bars may be a grid.
        let may_be_one_board = (own.part == Part::Board && self.fields.len() >= cells.len())
            || (self.text.contains('|') && self.table.squares.is_none());
        let is_another_as_a_whole = may_be_one_board
            && parse::read(&self.text.as_bytes(), self.notation).is_ok_and(|whole| whole != cells);
        if is_another_as_a_whole || own.part.has_enough_in(tail, self.notation) {
            return Err(LayoutError::SecondBoard);
        }
        let quotes = OnceCell::new();
        let is_foreign = |board: &&str| {
            self.is_whole_board(board)
                && !self.is_solution(board, puzzle)
                && !self.is_epd_note(board, &quotes)
        };
        let field = self.field(own.start);
        let has_room = field.len() > self.notation.shape.cells() || self.notation.quirks.has_fen;
        if has_room && judge::boards_in(field, self.notation).iter().skip(1).any(is_foreign) {
            return Err(LayoutError::SecondBoard);
        }
        let is_free = |at: &usize| {
            !others.iter().chain(&self.table.regions).any(|slot| slot.fields().contains(at))
        };
        let outside = (0..own.start).chain(own.fields().end..self.fields.len());
        for at in outside.filter(is_free).filter(|&at| self.is_whole_board(self.field(at))) {
            let field = self.field(at);
            if !self.has_notes() {
                let boards = judge::boards_in(field, self.notation);
                if boards.is_empty() || boards.iter().any(is_foreign) {
                    return Err(LayoutError::SecondBoard);
                }
            } else if judge(field, self.notation) == BoardMatch::Exact {
                // On the left, it shows that the fields have moved. On the right, it is a column.
                if at < own.start {
                    return Err(LayoutError::WrongField { found: at, usual: own.start });
                }
                reading.add_unchecked(&self.table.name(at));
            }
        }
        Ok(())
    }

    /// The `others` are not read, but show whether the row's fields are where they belong.
    fn check_other_columns(
        &self,
        own: Slot,
        cells: &[u8],
        others: &[Slot],
    ) -> Result<(), LayoutError> {
        let (table, notation) = (self.table, self.notation);
        let is_full = || !cells.contains(&EMPTY);
        let is_there = |slot: &Slot| {
            slot.part != Part::Board
                || (slot.start != own.start && self.is_board(self.field(slot.start)))
        };
        let is_sound = |slot: &Slot| {
            self.field(slot.start).is_empty() || slot.read(&self.fields, notation).is_ok()
        };
        let may_be_a_pair = |slot: &Slot| match slot.read(&self.fields, notation) {
            Ok(other) => notation.quirks.has_solutions && other.contains(&EMPTY) == is_full(),
            Err(_) => !is_full(),
        };
        if table.has_puzzles && is_full() && !others.iter().all(is_there) {
            Err(LayoutError::SolutionForPuzzle)
        } else if self.is_long() && table.delimiter.is_strict() && !others.iter().all(is_sound) {
            Err(LayoutError::Fields { found: self.fields.len(), usual: table.width })
        } else if table.is_lone_row && !others.iter().all(may_be_a_pair) {
            Err(LayoutError::SecondBoard)
        } else {
            Ok(())
        }
    }

    fn is_long(&self) -> bool {
        self.fields.len() > self.table.width
    }

    /// Whether the other fields are notes, which may mention any board. In a row that is too long,
    /// they may as well be another row, and `{a: ..., b: ...}` has no columns.
    fn has_notes(&self) -> bool {
        let is_mapping = self.text.trim_end().ends_with('}') && self.field(0).contains('{');
        self.table.delimiter.is_strict() && !self.is_long() && !self.is_epd() && !is_mapping
    }

    /// EPD only looks like a table: its lines have any number of operations.
    pub fn is_epd(&self) -> bool {
        self.notation.quirks.has_fen
            && self.table.header.is_none()
            && self.table.delimiter == Delimiter::Strict(b';')
    }

    /// An id may be nearly a board, but it is not a whole one.
    fn is_whole_board(&self, text: &str) -> bool {
        let is_long = text.len() >= self.notation.shape.cells();
        has_a_boards_worth(text, self.notation)
            || (is_long && judge(text, self.notation) == BoardMatch::Exact)
    }

    fn is_solution(&self, text: &str, puzzle: &[u8]) -> bool {
        self.notation.quirks.has_solutions
            && judge::read(text, self.notation).is_ok_and(|board| judge::completes(&board, puzzle))
    }

    /// Whether a FEN in this line is what an operation says, as in `c0 "..."`. `quotes` keeps the
    /// places of the quotes that follow the line's own FEN.
    fn is_epd_note(&self, board: &str, quotes: &OnceCell<Vec<usize>>) -> bool {
        let find_quotes = || {
            let follows_fen =
                has_a_boards_worth(self.text.split('"').next().unwrap_or_default(), self.notation);
            self.text.match_indices('"').map(|(at, _)| at).filter(|_| follows_fen).collect()
        };
        let at = self.offset(board);
        let is_quoted =
            || quotes.get_or_init(find_quotes).partition_point(|&quote| quote < at) % 2 == 1;
        let has_opcode =
            matches!(self.text.as_bytes()[..at], [.., b' ' | b';', b'c' | b'v', b'0'..=b'9', b' ']);
        self.notation.quirks.has_fen && (has_opcode || is_quoted())
    }
}
