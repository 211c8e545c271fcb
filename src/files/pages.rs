//! Dealing lines to the stages, a page at a time.
//!
//! A page ends only where no grid, sheet or title can run on, so its ending changes nothing.

use super::account::Fate;
use super::entry::{Entry, Output};
use super::error::Error;
use super::likeness::has_most_of_a_board;
use super::page::{Kind, Line, runs, take_title};
use super::request::Reading;
use super::sheets::{Note, Survey};
use super::table::Cutter;
use super::{grids, lines, net};
use crate::parse::characters::DELIMITERS;
use crate::parse::labels::Heading;
use crate::workbook::Sheet;

/// Grids in CSV are compared with their neighbours, so a page of them has at least this many lines.
const LONG_PAGE: usize = 1000;

#[derive(Default)]
pub struct Pages {
    pub(super) lines: Vec<Line>,
    /// The last line that counted columns, with no text after it.
    heading: Option<String>,
    /// The place of the last line that says something.
    last_solid: Option<usize>,
    /// How many rows that line's paragraph has, and how many there have been since the last text.
    rows: usize,
    rows_in_run: usize,
    pub(super) above: net::Above,
    /// The number and the text of the last line that held a board, on an earlier page.
    pub last_listed: Option<(usize, String)>,
}

impl Pages {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// A line of text, with the boards that it may hold.
    pub fn line(&mut self, number: usize, text: &str, reading: Reading) -> Line {
        let notation = reading.notation;
        // Some programs end each line with NUL, and word processors make one character of three
        // dots.
        let text = text.trim_end_matches(['\0', '\x1a']);
        let text = if text.is_ascii() { text.into() } else { text.replace('…', "...") };
        let kind = match self.lines.last() {
            Some(last) if last.text == text && last.is_unread() => last.kind,
            _ => Kind::of(&text, self.heading.as_deref(), notation),
        };
        match kind {
            Kind::Text => self.heading = None,
            Kind::Heading | Kind::Row(_) if Heading::of(text.as_bytes(), notation).is_some() => {
                self.heading = Some(text.clone())
            }
            _ => {}
        }
        let start = if kind == Kind::Comment { text.trim_start_matches(['#', '/']) } else { &text };
        Line { entries: lines::entries(number, start, notation), ..Line::new(number, text, kind) }
    }

    /// Adds a line, and gives the page before it or with it if that is complete.
    pub fn push(&mut self, line: Line, reading: Reading) -> Vec<Line> {
        let mut done =
            if self.ends_before(&line, reading) { self.finish(reading) } else { Vec::new() };
        let follows_a_board = match self.lines.last() {
            Some(last) => last.is_of_a_list(),
            None => self.last_listed.as_ref().is_some_and(|(number, _)| number + 1 == line.number),
        };
        let is_listed = line.is_of_a_list() && (follows_a_board || !line.is_unread());
        if !matches!(line.kind, Kind::Blank | Kind::Frame | Kind::Comment) {
            let starts_a_paragraph =
                self.lines.last().is_none_or(|last| matches!(last.kind, Kind::Blank | Kind::Text));
            let row = usize::from(line.kind.is_written_row());
            self.rows = if starts_a_paragraph { row } else { self.rows + row };
            self.rows_in_run = if line.kind == Kind::Text { 0 } else { self.rows_in_run + row };
            self.last_solid = Some(self.lines.len());
        }
        self.lines.push(line);
        if is_listed {
            done.append(&mut self.finish(reading));
        }
        done
    }

    fn ends_before(&self, next: &Line, reading: Reading) -> bool {
        let (Some(solid), Some(last)) =
            (self.last_solid.map(|at| &self.lines[at]), self.lines.last())
        else {
            return false;
        };
        let height = reading.notation.shape.rows();
        // The lower half of one grid and the upper half of the next may make a paragraph too.
        let is_halfway = 2 * (self.rows_in_run % height) == height && next.kind != Kind::Text;
        let is_whole = solid.is_of_a_list() || (self.rows >= height && !is_halfway);
        let is_long = self.lines.len() >= LONG_PAGE;
        let shares = |delimiter: &u8| {
            [next, last].iter().all(|line| line.text.as_bytes().contains(delimiter))
        };
        let is_title = next.kind == Kind::Text && next.entries.is_empty();
        match DELIMITERS.iter().any(shares) {
            true => is_long && is_title && matches!(last.kind, Kind::Row(_)),
            false if last.kind == Kind::Blank => is_whole && next.kind != Kind::Blank,
            false => {
                (is_whole && is_title)
                    || (is_long && has_most_of_a_board(&last.text, reading.notation))
            }
        }
    }

    /// Runs the stages over the lines so far, and gives them with their fates and entries.
    pub fn finish(&mut self, reading: Reading) -> Vec<Line> {
        let mut page = std::mem::take(&mut self.lines);
        (self.last_solid, self.rows, self.rows_in_run) = (None, 0, 0);
        let above = self
            .last_listed
            .as_ref()
            .filter(|(number, _)| page.first().is_some_and(|first| number + 1 == first.number));
        lines::take(&mut page, above.map(|(_, text)| &text[..]));
        let follows_a_list = above.is_some();
        if page.iter().any(Line::is_unread) {
            grids::take(&mut page, reading);
            take_sheets(&mut page, reading);
            let last_listed = self.last_listed.as_ref().map(|(number, _)| *number);
            net::take(&mut page, last_listed, &mut self.above, reading);
            settle_the_rest(&mut page, follows_a_list);
        }
        if let Some(line) =
            page.iter().rfind(|line| line.is_of_a_list() && line.fate == Some(Fate::Board))
        {
            self.last_listed = Some((line.number, line.text.clone()));
        }
        page
    }
}

/// Gives titles to the grids and the boards that stand alone, and a fate to all that is left.
fn settle_the_rest(page: &mut [Line], follows_a_list: bool) {
    for line in page.iter_mut().filter(|line| line.is_unread() && line.kind == Kind::Heading) {
        line.fate = Some(Fate::Header);
    }
    for at in 0..page.len() {
        let is_listed = |other: usize| {
            page.get(other).map_or(other == usize::MAX && follows_a_list, Line::is_of_a_list)
        };
        let is_in_a_list =
            page[at].is_of_a_list() && (is_listed(at.wrapping_sub(1)) || is_listed(at + 1));
        if page[at].kind != Kind::Comment
            && matches!(&page[at].entries[..], [entry] if entry.title.is_none())
        {
            let title = take_title(page, at);
            // Above a list, the text is a header, and no board's own.
            page[at].entries[0].title = title.filter(|_| !is_in_a_list);
        }
    }
    for line in page.iter_mut().filter(|line| line.is_unread()) {
        line.fate = Some(match line.kind {
            Kind::Blank => Fate::Blank,
            kind if kind.is_idle() => Fate::Frame,
            _ => Fate::PassedOver,
        });
    }
}

/// Takes each run of lines that have as many fields as each other, if it has grids on it as a
/// sheet.
fn take_sheets(page: &mut [Line], reading: Reading) {
    for delimiter in DELIMITERS {
        let is_row = |line: &Line| {
            line.is_unread()
                && line.kind != Kind::Comment
                && line.text.as_bytes().contains(&delimiter)
        };
        for run in
            runs(page, is_row).into_iter().filter(|run| run.len() >= reading.notation.shape.rows())
        {
            let lines = &mut page[run];
            let Some((sheet, has_blanks)) = sheet_of(lines, delimiter, reading) else { continue };
            let mut survey = Survey::new(&sheet, delimiter.into(), reading);
            survey.take_grids_without_borders();
            // Without blanks the rows are plain to see, and the net says better what is wrong.
            if survey.has_entries() || has_blanks {
                survey.take_strays();
            }
            if survey.has_entries() {
                take_notes(&mut survey, reading);
                let first = lines[0].number;
                lines.iter_mut().for_each(|line| line.fate = Some(Fate::Frame));
                survey
                    .fates()
                    .for_each(|(number, fate, _)| lines[number - first].fate = Some(fate));
                for entry in survey.into_entries() {
                    let line = &mut lines[entry.line - first];
                    let text = if line.text.len() <= Entry::LONGEST_TEXT {
                        line.text.clone()
                    } else {
                        entry.text
                    };
                    line.entries.push(Entry { text, ..entry });
                }
            }
        }
    }
}

/// The lines as a sheet, and whether it has blank cells. `None` unless all have as many fields.
fn sheet_of(lines: &[Line], delimiter: u8, reading: Reading) -> Option<(Sheet, bool)> {
    let (mut sheet, mut cutter, mut len) = (Sheet::default(), Cutter::new(delimiter), None);
    for (line, number) in lines.iter().zip(lines[0].number..) {
        let record =
            cutter.record(number, &line.text).filter(|it| *len.get_or_insert(it.len) == it.len)?;
        (number == line.number && reading.goes_on(&line.text)).then_some(())?;
        record.add_to(&mut sheet);
    }
    let has_blanks = sheet.cells().len() < lines.len() * len?;
    Some((sheet, has_blanks))
}

/// Reads the text that is left on a sheet. Each column is read as a file with a line for each cell.
pub fn take_notes(survey: &mut Survey, reading: Reading) {
    for column in survey.notes().chunk_by(|one, next| one.column == next.column) {
        let (mut pages, mut done) = (Pages::default(), Vec::new());
        pages.above.is_on_a_sheet = true;
        // The note that each line belongs to, if any. Lines count from 1.
        let mut owners: Vec<Option<&Note>> = vec![None];
        for (at, note) in
            column.iter().enumerate().take_while(|(_, note)| reading.goes_on(note.text))
        {
            let is_apart = note.text.contains('\n')
                || column[..at]
                    .last()
                    .is_some_and(|above| above.line + 1 < note.line || above.text.contains('\n'));
            let gap = is_apart.then_some((None, ""));
            for (owner, text) in
                gap.into_iter().chain(note.text.split('\n').map(|text| (Some(note), text)))
            {
                let line = pages.line(owners.len(), text, reading);
                done.append(&mut pages.push(line, reading));
                owners.push(owner);
            }
        }
        done.append(&mut pages.finish(reading));
        for line in done {
            let Some(note) = owners[line.number] else { continue };
            let in_its_row = |entry: Entry| {
                let board = entry.board.map_err(|error| match error {
                    Error::UnreadGrid { .. } | Error::WhichRows { .. } => Error::UnreadCells,
                    other => other,
                });
                Entry { line: note.line, board, ..entry }
            };
            let entries =
                line.entries.into_iter().filter(|_| line.kind != Kind::Comment).map(in_its_row);
            survey.take_note(note, line.fate.unwrap_or(Fate::PassedOver), entries.collect());
        }
    }
}

/// Hands over the entries of some lines, and accounts for the lines.
pub fn hand_over(lines: Vec<Line>, reading: Reading, output: &mut Output) {
    for line in lines {
        let fate = line.fate.unwrap_or(Fate::PassedOver);
        output.account.note(line.number..=line.number, fate, &line.text);
        if line.kind == Kind::Comment {
            output.account.boards_in_comments += line.entries.len();
            continue;
        }
        line.entries.into_iter().for_each(|entry| output.add(entry, reading));
    }
}
