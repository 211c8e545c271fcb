//! One line held against its table: its boards and its title.

use super::Table;
use super::fields::Fields;
use super::slot::{Part, Slot};
use crate::board::fault::{Fault, LayoutError};
use crate::board::notation::Notation;
use crate::files::comments;
use crate::files::delimiter::Delimiter;
use crate::files::judge::{self, BoardMatch, has_a_boards_worth, judge};
use crate::files::lines::Line;
use crate::files::reading::{Entry, Reading};
use crate::files::titles;
use crate::parse::line::is_frame;

impl Table {
    /// The entry in a line, without its text. `None` if the line is no row of this table.
    #[inline]
    pub fn row(&self, text: &str, number: usize, reading: &mut Reading) -> Option<Entry> {
        let line = Line { number, text: String::new() };
        let is_rule = text.starts_with(['-', '+', '|', ' ', '>']) && is_frame(text.as_bytes());
        if is_rule && !self.is_all_empty(text) {
            return None;
        }
        // A board alone on its line needs no cutting, in a list of those or among boards in parts.
        let is_unpadded = match self.board.part {
            Part::Board => self.width == 1 && !text.starts_with(' '),
            _ => !text.contains(' '),
        };
        match (is_unpadded && self.has_one_slot())
            .then(|| judge::plain(text, reading.notation))
            .flatten()
        {
            Some(cells) => Some(Entry::at(line, Ok(cells))),
            None => self.split_row(text, line, reading),
        }
    }

    /// Whether a line is nothing but the sign that this table has for an empty cell.
    pub(super) fn is_all_empty(&self, text: &str) -> bool {
        self.empty_signs.iter().any(|&sign| text.bytes().all(|byte| byte == sign))
    }

    /// Whether a line is no comment to this table.
    #[inline]
    pub fn may_have(&self, line: &Line, notation: &Notation) -> bool {
        comments::comment(&line.text).is_none()
            || self.has_record_with_hash(&line.text, notation)
            || self.is_an_answer(line)
    }

    /// Whether a line that starts with `#` is a row all the same.
    pub(super) fn has_record_with_hash(&self, line: &str, notation: &Notation) -> bool {
        let is_header = |header: &super::Header| {
            !header.is_comment && (self.delimiter.is_strict() || header.names.len() == self.width)
        };
        let after_hash = line.strip_prefix('"').unwrap_or(line).strip_prefix('#');
        let fields = self.delimiter.split(line);
        self.header.as_ref().is_some_and(is_header)
            && after_hash.is_some_and(|rest| !rest.starts_with(' '))
            && self.board.start > 0
            && fields.first().is_some_and(|first| {
                judge(first.trim_start_matches('#'), notation) < BoardMatch::Damaged
            })
            && ((fields.len() == self.width && self.delimiter.is_strict())
                || self.board.read(&fields, notation).is_ok())
    }

    fn split_row(&self, text: &str, line: Line, reading: &mut Reading) -> Option<Entry> {
        let notation = reading.notation;
        let (text, comment) = self.delimiter.without_comment(text);
        let row = Fields::new(self, text, notation);
        if self.board.part != Part::Board && row.is_blank_or_title(line.number) {
            return None;
        }
        let (own, givens) = (row.place(self.board), self.givens.map(|slot| row.place(slot)));
        let board = row.read(own);
        if board.is_err() && !row.has_board() && !row.is_due(line.number) {
            return None;
        }
        let givens = givens.map(|slot| row.read(slot));
        let puzzle = givens.as_ref().and_then(|givens| givens.as_deref().ok());
        let board = match (row.reply(own, reading), board) {
            (Some((reply, fault)), _) => {
                reading.request.find_answer(reply, puzzle, reading.cancel).ok_or(fault)
            }
            (None, Ok(_)) if self.is_side_by_side => Err(LayoutError::SideBySide.into()),
            (None, Ok(cells)) => {
                let alone = row.check_other_boards(own, &cells, puzzle.unwrap_or(&cells), reading);
                alone.map(|()| cells).map_err(Into::into)
            }
            (None, Err(fault)) => Err(row.misplaced(own).map_or(fault, Into::into)),
        };
        let in_comment = comment.get(1..).map_or(0, |text| judge::boards_in(text, notation).len());
        reading.output.boards_in_comments += in_comment;
        let title = row.title(own).or_else(|| titles::of_line(comment).filter(|_| in_comment == 0));
        Some(Entry { givens, regions: row.map(), title, ..Entry::at(line, board) })
    }
}

impl Fields<'_> {
    /// The text in the column of regions, with a line for each row if it has rows.
    fn map(&self) -> Option<String> {
        let parts = self.fields.get(self.table.regions?.fields())?;
        let map = parts.join(if parts.len() == self.notation.shape.cells() { "" } else { "\n" });
        Some(map.trim().to_owned()).filter(|map| !map.is_empty())
    }

    /// The text of an answer that is no board as it stands, and what is wrong with it as one.
    fn reply(&self, own: Slot, reading: &Reading) -> Option<(&str, Fault)> {
        if !reading.request.expects_answers || own.part != Part::Board {
            return None;
        }
        let text = match self.table.delimiter {
            Delimiter::Loose if !self.loose_boards.is_empty() && self.read(own).is_ok() => {
                return None;
            }
            Delimiter::Loose if self.table.slots.len() == 1 => self.text,
            _ => self.field(own.start),
        };
        let fault = judge::read(text, self.notation).err()?;
        let fault = self.read(own).err().unwrap_or(fault);
        Some((text, self.misplaced(own).map_or(fault, Into::into)))
    }

    /// The field that was asked for, or else the first that will do as a title for the board at
    /// `own`.
    fn title(&self, own: Slot) -> Option<String> {
        let table = self.table;
        let has_columns = table.delimiter.is_strict()
            && !table.has_keys
            && (own.start > 0 || (self.fields.len() > 1 && !self.is_epd()));
        if let Some(at) = table.title {
            return titles::of_field(self.field(at));
        } else if !has_columns {
            return self.words_beside_boards(own);
        }
        let text = |at: usize| {
            let is_text = |field: &&str| {
                let is_of_a_grid =
                    table.has_grids_beside && Part::Cell.may_be(field, self.notation);
                !is_of_a_grid && !self.is_board(field) && !has_a_boards_worth(field, self.notation)
            };
            Some(self.field(at)).filter(|_| !table.has_slot_at(at)).filter(is_text)
        };
        let (before, after) = (0..own.start, own.fields().end..self.fields.len());
        titles::of_row(before.filter_map(text), after.filter_map(text))
    }

    /// All the words before the boards, or else after them.
    fn words_beside_boards(&self, own: Slot) -> Option<String> {
        let (first, last) = match (own.part, &self.loose_boards[..]) {
            (Part::Board, []) => {
                let boards = judge::boards_in(self.text, self.notation);
                (*boards.first()?, *boards.last()?)
            }
            (Part::Board, places) => (self.field(places[0]), self.field(places[places.len() - 1])),
            _ => (*self.fields.get(own.start)?, *self.fields.get(own.fields().end - 1)?),
        };
        let before = self.text[..self.offset(first)].trim_end_matches(['"', '\'', '[', '(', '{']);
        let after =
            titles::after_board(&self.text[self.offset(last) + last.len()..], self.notation);
        let after = after.trim_start_matches(['"', '\'', ']', ')', '}']);
        let before = Some(before).filter(|text| text.contains(char::is_alphanumeric));
        let after = Some(after).filter(|text| text.contains(char::is_alphabetic));
        titles::title(before.or(after)?.trim().trim_matches('"'))
    }
}
