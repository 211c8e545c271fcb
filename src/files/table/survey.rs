//! Working out a table from its early lines. Most of them decide, so a damaged one spoils no other.

use super::Table;
use super::fields::names_boards;
use super::header::{Header, squares};
use super::sample::{Sample, known_delimiter, may_be_a_row};
use super::slot::{Part, Slot};
use crate::board::fault::Fault;
use crate::board::notation::{EMPTY, Notation};
use crate::files::columns::{self, Surveyed};
use crate::files::comments::comment;
use crate::files::delimiter::Delimiter;
use crate::files::judge::{BoardMatch, judge};
use crate::files::lines::Line;
use crate::files::reading::Reading;

impl Table {
    /// The table among `early` lines, unless its first row comes after line `last_start`.
    pub fn survey(
        early: &[Line],
        last_start: usize,
        is_sheet: bool,
        reading: &Reading,
    ) -> Result<Option<Self>, Fault> {
        let Reading { request, notation, cancel, .. } = *reading;
        let known = if is_sheet { Some(Delimiter::TAB) } else { known_delimiter(early, request) };
        let delimiters = if known.is_some() { known.as_slice() } else { &Delimiter::ALL };
        let sample_of = |is_wanted: fn(&str) -> bool| {
            let places = (0..early.len()).filter(|&at| is_wanted(&early[at].text));
            let lines = places.filter(|&at| may_be_a_row(early, at, notation)).map(|at| &early[at]);
            Sample::best(&lines.collect::<Vec<_>>(), delimiters, notation, cancel)
        };
        let sample = sample_of(|line| comment(line).is_none());
        match sample.or_else(|| Sample::under_asked_header(early, delimiters, request)) {
            Some(sample) if sample.lines[0].number > last_start => return Ok(None),
            Some(sample) => return sample.table(early, reading),
            None => {}
        }
        // Every row may start with `#`.
        let sample = sample_of(|line| line.starts_with('#') && !line.starts_with("# "));
        Ok(sample.and_then(|sample| {
            let table = sample.table(early, reading).ok()??;
            table.has_record_with_hash(&sample.lines[0].text, notation).then_some(table)
        }))
    }
}

impl Sample<'_> {
    fn table(&self, early: &[Line], reading: &Reading) -> Result<Option<Table>, Fault> {
        let Reading { request, notation, .. } = *reading;
        let usual = self.usual_width(None, notation);
        let used = (0..usual).filter(|&at| self.filled(at).next().is_some()).count();
        let above = &early[..early.partition_point(|line| line.number < self.lines[0].number)];
        let mut header = Header::find(above, self.delimiter, &self.rows, used, request);
        if let Some(header) = &mut header
            && self.lacks_first_name(&header.names, usual, notation)
        {
            header.names.insert(0, String::new());
        }
        let names = header.as_ref().map_or(&[][..], |header| &header.names);
        let width = self.usual_width(header.as_ref(), notation);
        let slots = self.slots(width, names, notation);
        if slots.is_empty() && request.column.is_none() && !request.expects_answers {
            return Ok(None);
        }
        let is_named = |at: usize| names.get(at).is_some_and(|name| !name.is_empty());
        let used =
            (0..width).filter(|&at| is_named(at) || self.filled(at).next().is_some()).count();
        let has_known_name = header.as_ref().is_some_and(|header| header.has_known_name);
        let lacks_names = header.as_ref().is_none_or(|header| header.names.len() != width);
        let mut table = Table {
            delimiter: self.delimiter,
            width,
            used,
            header,
            slots,
            has_answers: request.expects_answers && has_known_name,
            has_keys: self.delimiter == Delimiter::Strict(b':') && self.column(0).any(names_boards),
            is_lone_row: self.rows.len() == 1 && lacks_names && !request.has_columns(),
            ..Table::default()
        };
        self.choose_columns(&mut table, reading)?;
        self.note_habits(&mut table, notation);
        table.has_grids_beside = table.shares_lines_with_grids(early, notation);
        table.is_side_by_side = table.is_side_by_side(&self.lines, notation);
        Ok(Some(table))
    }

    /// Notes how the boards of the chosen column are written.
    fn note_habits(&self, table: &mut Table, notation: &Notation) {
        let (board, mut fields) = (table.board, self.column(table.board.start));
        let names = table.names().get(board.fields()).filter(|_| board.part == Part::Cell);
        table.squares = names.and_then(|names| squares(names, notation));
        let is_used = |&sign: &u8| {
            let has_it =
                |it: &str| it.contains(char::from(sign)) && it.bytes().any(|it| it != sign);
            self.has_board(board.start, has_it, notation)
        };
        table.empty_signs = b"-*_.".iter().copied().filter(is_used).collect();
        table.has_spaces = notation.spaces_are_cells()
            && fields.any(|field| field.trim().contains(' ') || field.ends_with("  "));
        let after = self.filled(board.fields().end);
        let parts = after.clone().filter(|field| board.part.may_be(field, notation));
        table.has_cell_after_board = 2 * parts.count() > after.count();
    }

    /// Whether a column has a sound board that `is_wanted`.
    fn has_board(&self, at: usize, is_wanted: impl Fn(&str) -> bool, notation: &Notation) -> bool {
        self.column(at).any(|field| is_wanted(field) && judge(field, notation) == BoardMatch::Exact)
    }

    /// Whether a header has no field above the ids, as when R writes a table.
    fn lacks_first_name(&self, names: &[String], width: usize, notation: &Notation) -> bool {
        let has_boards = |at: usize| self.has_board(at, |_| true, notation);
        let puzzles = names.iter().position(|name| columns::names_puzzles(name));
        self.rows.len() > 1
            && names.len() + 1 == width
            && puzzles.is_some_and(|at| !has_boards(at) && has_boards(at + 1))
    }

    fn choose_columns(&self, table: &mut Table, reading: &Reading) -> Result<(), Fault> {
        let Reading { request, notation, cancel, .. } = *reading;
        let mut surveyed: Vec<_> = table.names().iter().map(|name| Surveyed::named(name)).collect();
        let widest = self.rows.iter().map(Vec::len).fold(surveyed.len(), usize::max);
        surveyed.resize_with(widest, Surveyed::default);
        for &slot in &table.slots {
            surveyed[slot.start].has_boards = true;
            surveyed[slot.start].boards =
                self.rows.iter().map(|row| slot.read(row, notation).ok()).collect();
        }
        for (at, column) in surveyed.iter_mut().enumerate().filter(|_| request.expects_answers) {
            let has_answer = |field| request.find_answer(field, None, cancel).is_some();
            column.has_boards = column.has_boards || self.column(at).any(has_answer);
        }
        let choice = columns::choose(&surveyed, request)?;
        // A column that is asked for may start within a slot, and so cut a board from it.
        let slot = |start: usize| match table.slot_at(start) {
            Some(slot) if slot.start == start && !request.has_columns() => slot,
            Some(slot) => {
                let len = slot.part.count(notation).min(slot.fields().end - start);
                Slot { start, len, ..slot }
            }
            None => Slot::field(start),
        };
        let (board, givens) = (slot(choice.board.unwrap_or(0)), choice.givens.map(slot));
        (table.regions, table.title) = (choice.regions.map(slot), choice.title);
        (table.board, table.givens) = (board, givens);
        // A full board in a row that lacks another may be the solution, so it is not counted.
        let is_complete = |&row: &usize| {
            table.slots.iter().all(|slot| surveyed[slot.start].boards[row].is_some())
        };
        let own = &surveyed[board.start].boards;
        table.is_ill_fitting = 2 * own.iter().flatten().count() < self.rows.len();
        let mut boards =
            (0..own.len()).filter(is_complete).filter_map(|row| own[row].as_ref()).peekable();
        table.has_puzzles = boards.peek().is_some() && boards.all(|cells| cells.contains(&EMPTY));
        for slot in [Some(board), givens].into_iter().flatten() {
            if table.slot_at(slot.start).is_none() {
                table.slots.push(slot);
            }
        }
        table.slots.sort_by_key(|slot| slot.start);
        Ok(())
    }
}
