//! Text, which is a table or else pages of lines.

use std::io::Read;

use memchr::{memchr, memchr_iter};

use super::account::Fate;
use super::entry::Output;
use super::error::{Error, MAX_LINE_BYTES, Refusal};
use super::likeness::has_half_a_board;
use super::page::{Doubt, Kind, Line};
use super::pages::{Pages, hand_over};
use super::request::Reading;
use super::source::Source;
use super::table::{Cutter, Record, Table};
use super::whole_sheet::read_sheet;
use crate::board::notation::Notation;
use crate::parse::line::{is_comment, is_frame};
use crate::workbook::Sheet;

/// The most lines that one quoted field may take. A quote that is open for longer is a stray one.
const MOST_LINES_IN_A_RECORD: usize = 10_000;

pub struct Text {
    pub(super) table: Option<(Table, Cutter)>,
    /// All the records so far, if grids stand beside the table. They are read together, as a sheet.
    sheet: Option<Sheet>,
    pub(super) pages: Pages,
}

impl Text {
    pub fn new<R: Read>(
        source: &mut Source<R>,
        reading: Reading,
        output: &mut Output,
    ) -> Result<Self, Refusal> {
        let (request, early) = (reading.request, String::from_utf8_lossy(source.early_bytes()?));
        let (mut text, mut refusal) =
            (Self { table: None, sheet: None, pages: Pages::default() }, None);
        let delimiters =
            b",;\t|: ".iter().copied().filter(|it| early.trim().as_bytes().contains(it));
        // `None` stands for a table of one column, which counts only if a column is looked for.
        let one_column = (request.needs_columns() || request.expects_answers).then_some(None);
        for delimiter in delimiters.map(Some).chain(one_column) {
            let mut cutter = Cutter::new(delimiter.unwrap_or(b','));
            let records = early_records(&early, &mut cutter, reading.notation);
            let table = Table::find(&records, None, reading).unwrap_or_else(|found| {
                refusal.get_or_insert(found);
                None
            });
            if let Some(table) = table.filter(|it| is_plausible(it, delimiter, &records, reading)) {
                let has_grids =
                    records.iter().any(|record| table.has_cell_beside(record, reading.notation));
                table.note_unchecked(&records, &mut output.account, reading);
                (text.sheet, text.table) = (has_grids.then(Sheet::default), Some((table, cutter)));
                return Ok(text);
            }
        }
        request.expect_no_columns().map_err(|lack| refusal.take().unwrap_or(lack))?;
        refusal.filter(|refusal| matches!(refusal, Refusal::NoAnswers)).map_or(Ok(text), Err)
    }

    /// Reads one line or record, and says whether there is more.
    pub fn step<R: Read>(
        &mut self,
        source: &mut Source<R>,
        reading: Reading,
        output: &mut Output,
    ) -> Result<bool, Refusal> {
        let len = match source.next_line_len(MAX_LINE_BYTES) {
            Ok(Some(len)) => len,
            Err(urgent) if urgent.is_urgent() => return Err(urgent),
            end => return self.end(reading, output).and(end).map(|_| false),
        };
        let number = source.line_number();
        let Some((table, cutter)) = &mut self.table else {
            let line = self.pages.line(number, &source.text(len), reading);
            reading.goes_on(&line.text);
            source.take(1, len + 1);
            hand_over(self.pages.push(line, reading), reading, output);
            return Ok(true);
        };
        // A record of several lines counts only if it fits, so a stray quote spoils just its own.
        let is_open = memchr_iter(b'"', &source.ahead()[..len]).count() % 2 == 1;
        let whole_len = if is_open {
            record_len(source.look_ahead(MOST_LINES_IN_A_RECORD, MAX_LINE_BYTES)?)
        } else {
            len
        };
        let (whole, first) = (source.text(whole_len), source.text(len));
        let is_sound =
            |record: &Record| record.len == table.len && table.has_no_stray_cells(record, reading);
        let several =
            (whole_len > len).then(|| cutter.record(number, &whole).filter(is_sound)).flatten();
        let (text, record) = several.map_or_else(
            || (&first, cutter.record(number, &first)),
            |record| (&whole, Some(record)),
        );
        reading.goes_on(text);
        let mut texts = text.split('\n');
        let first_text = texts.next().unwrap_or_default();
        let line = match (&mut self.sheet, record) {
            (Some(sheet), record) => {
                record.iter().for_each(|record| record.add_to(sheet));
                None
            }
            (None, Some(record)) => {
                Some(line_of(&record, first_text, table, &mut self.pages, reading))
            }
            (None, None) => Some(self.pages.line(number, first_text, reading)),
        };
        let (fate, more) = (line.as_ref().and_then(|line| line.fate), texts.count());
        if let Some(line) = line {
            hand_over(self.pages.push(line, reading), reading, output);
            if more > 0 {
                hand_over(self.pages.finish(reading), reading, output);
                output.account.note(
                    number + 1..=number + more,
                    fate.unwrap_or(Fate::PassedOver),
                    "",
                );
            }
        }
        let bytes = if more > 0 { whole_len } else { len };
        source.take(1 + more, bytes + 1);
        Ok(true)
    }

    /// Reads what is still held, since the file has ended or is refused.
    fn end(&mut self, reading: Reading, output: &mut Output) -> Result<(), Refusal> {
        hand_over(self.pages.finish(reading), reading, output);
        match (self.sheet.take(), &self.table) {
            (Some(sheet), Some((_, cutter))) => {
                read_sheet(&sheet, cutter.delimiter.into(), reading, output)
            }
            _ => Ok(()),
        }
    }
}

/// Whether text is better read as this table than line by line.
fn is_plausible(
    table: &Table,
    delimiter: Option<u8>,
    records: &[Record],
    reading: Reading,
) -> bool {
    let (request, has_header) = (reading.request, table.header_line.is_some());
    let tenths_that_fit =
        10 * records.iter().filter(|it| it.len == table.len).count() / records.len().max(1);
    let is_epd = reading.notation.quirks.has_fen && !has_header && table.boards.start == 0;
    match delimiter {
        None => table.len == 1 && has_header && table.is_named_or_full(records, reading),
        _ if table.len == 1 => false,
        _ if request.needs_columns() => true,
        // Its operations end in semicolons.
        Some(b';') if is_epd => false,
        // One line of boards is a list of them.
        Some(b',' | b';' | b'\t') => {
            records.len() > 1 || table.has_one_puzzle() || request.expects_answers
        }
        // Bars, colons and spaces stand in prose too. They make a table only of several columns of
        // boards.
        Some(_) => {
            let is_regular = tenths_that_fit >= if table.has_one_puzzle() { 5 } else { 9 };
            table.boards.len() == 1 && table.has_other_boards() && records.len() > 1 && is_regular
        }
    }
}

/// A record as a line of a page. One that the table does not take is left to the later stages.
fn line_of(
    record: &Record,
    text: &str,
    table: &Table,
    pages: &mut Pages,
    reading: Reading,
) -> Line {
    let (notation, number) = (reading.notation, record.line);
    let taken = |fate, entries| Line {
        fate: Some(fate),
        entries,
        ..Line::new(number, text.into(), Kind::Text)
    };
    if table.is_header(record) {
        return taken(Fate::Header, Vec::new());
    }
    let is_comment = is_comment(text.as_bytes(), notation);
    let is_an_answer =
        reading.request.expects_answers && table.header_line.is_some() && record.len < table.len;
    let is_a_record = number >= table.first_line
        && !is_frame(record.joined(',').as_bytes())
        && (table.fits(record) || is_an_answer);
    if is_a_record {
        let mut entry = table.entry(record, text, reading);
        if let Some(field) = record
            .fields
            .iter()
            .find(|it| !table.own.contains(&it.column))
            .filter(|_| table.has_cell_beside(record, notation))
        {
            entry.board = Err(Error::StrayField(field.column));
        }
        // `#53..7,hard` is a comment.
        let has_a_tag = table.header_line.is_some() && table.boards.start > 0 && is_tagged(text);
        let is_id = || Kind::of(text, None, notation) != Kind::Comment;
        let may_be_a_row = record.len != table.len && entry.board.is_err() && !is_an_answer;
        if (!is_comment || (has_a_tag && entry.board.is_ok()) || is_id()) && !may_be_a_row {
            let fate = if entry.board.is_ok() { Fate::Board } else { Fate::Error };
            let mut entries = vec![entry];
            entries.append(&mut table.entries_of_other_columns(record, reading));
            return taken(fate, entries);
        }
    }
    let mut line = pages.line(number, text, reading);
    let has_fields = record.fields.len() > 1 && number >= table.first_line;
    let may_be_a_solution = table.has_other_boards() && has_half_a_board(text, notation);
    if matches!(line.kind, Kind::Text | Kind::NearRow) && (has_fields || may_be_a_solution) {
        line.entries.clear();
        line.doubt = Doubt::Own(Box::new(Error::Fields { found: record.len, usual: table.len }));
    }
    line
}

/// Whether a line starts as `#hard,53..7` does, which below a header is a record and no comment.
fn is_tagged(line: &str) -> bool {
    line.strip_prefix('#').is_some_and(|tag| tag.starts_with(char::is_alphabetic))
}

/// The length of the text up to the first line ending that no quotes enclose, or else of its first
/// line.
fn record_len(text: &[u8]) -> usize {
    let mut is_open = false;
    let mut ends = memchr::memchr2_iter(b'"', b'\n', text).filter(|&at| {
        is_open ^= text[at] == b'"';
        !is_open && text[at] == b'\n'
    });
    ends.next()
        .or((!is_open).then_some(text.len()))
        .or_else(|| memchr(b'\n', text))
        .unwrap_or(text.len())
}

fn early_records<'a>(
    mut text: &'a str,
    cutter: &mut Cutter,
    notation: &Notation,
) -> Vec<Record<'a>> {
    let (mut records, mut number) = (Vec::new(), 1);
    while !text.is_empty() {
        let line = text.split('\n').next().unwrap_or_default();
        let is_a_comment = is_comment(line.as_bytes(), notation)
            && Kind::of(line, None, notation) == Kind::Comment
            && (records.is_empty() || !is_tagged(line));
        let whole = &text[..if is_a_comment || !line.contains('"') {
            line.len()
        } else {
            record_len(text.as_bytes())
        }];
        let several = cutter.record(number, whole).map(|record| (record, whole));
        let (record, taken) = several.map_or((None, line), |(record, whole)| (Some(record), whole));
        let is_a_list_in_code = b", ".contains(&cutter.delimiter)
            && (taken.starts_with('[') || (taken.ends_with(']') && !taken.contains('[')));
        records.extend(
            record.filter(|_| !is_a_comment && !is_a_list_in_code && !is_frame(taken.as_bytes())),
        );
        number += taken.split('\n').count();
        text = text.get(taken.len() + 1..).unwrap_or_default();
    }
    records
}
