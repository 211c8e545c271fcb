//! Numbered lines, from text or from the sheets of a workbook, with a look ahead.

use std::collections::VecDeque;
use std::io::{self, BufRead, Cursor, Read};

use super::limits::{MAX_HELD, MAX_LINE};
use super::sheet_lines::SheetLines;
use crate::board::fault::{Fault, LayoutError};
use crate::board::notation::Notation;
use crate::cancel::Cancel;
use crate::workbook::{self, Sheet};

/// Some programs end each line with NUL, and DOS a file with Ctrl-Z. Files that were joined
/// together have a byte order mark in the middle.
const LINE_DEBRIS: [char; 4] = ['\n', '\0', '\x1a', '\u{feff}'];

#[derive(Clone, Debug)]
pub struct Line {
    pub number: usize,
    pub text: String,
}

/// Why the rest of a file cannot be read.
#[derive(Debug)]
pub enum Refusal {
    Io(io::Error),
    Layout(Fault),
}

/// The lines end early if the source fails. The reason is kept until they have all been used.
pub struct Lines<R> {
    source: Option<R>,
    /// Text that was taken in one piece and given back. It comes before the rest of the source.
    returned: Option<Cursor<Vec<u8>>>,
    sheet: Option<SheetLines>,
    later_sheets: std::vec::IntoIter<Sheet>,
    count: usize,
    buffer: Vec<u8>,
    is_cut_off: bool,
    ahead: VecDeque<Line>,
    pub refusal: Option<Refusal>,
}

impl<R: BufRead> Lines<R> {
    pub fn new(source: R) -> Self {
        let (returned, sheet, later_sheets, count, buffer, is_cut_off, ahead, refusal) =
            Default::default();
        let source = Some(source);
        Self { source, returned, sheet, later_sheets, count, buffer, is_cut_off, ahead, refusal }
    }

    /// If the source is a workbook, reads it. The lines are then those of its first sheet.
    pub fn open_workbook(&mut self, notation: &Notation, cancel: &Cancel) -> Result<bool, Fault> {
        let Some(source) = &mut self.source else { return Ok(false) };
        let is_workbook = source.fill_buf().map(workbook::is_container);
        if is_workbook.map_err(|error| self.fail(Refusal::Io(error))) != Ok(true) {
            return Ok(false);
        }
        let mut bytes = Vec::new();
        let sheets = match self.read_rest(&mut bytes) {
            true => workbook::read(bytes, &|| cancel.is_requested(Cancel::BYTES_BETWEEN_LOOKS)),
            false => Err(workbook::Error::TooLarge),
        };
        self.later_sheets =
            sheets.map_err(|error| LayoutError::Workbook(error.to_string()))?.into_iter();
        self.next_sheet(notation);
        Ok(true)
    }

    /// The sheet of a workbook whose rows the lines are.
    pub fn sheet(&self) -> Option<&Sheet> {
        self.sheet.as_ref().map(|lines| &lines.sheet)
    }

    /// Goes on to the next sheet once the lines have ended, if there is one.
    pub fn next_sheet(&mut self, notation: &Notation) -> bool {
        self.sheet = self.later_sheets.next().map(|sheet| SheetLines::new(sheet, notation.shape));
        self.sheet.is_some()
    }

    /// The line that is this many ahead, which stays to be read.
    pub fn peek(&mut self, ahead: usize) -> Option<&Line> {
        while self.ahead.len() <= ahead {
            let line = self.read()?;
            self.ahead.push_back(line);
        }
        self.ahead.get(ahead)
    }

    /// A line that has been [peeked](Self::peek) at.
    pub fn peeked(&self, ahead: usize) -> &Line {
        &self.ahead[ahead]
    }

    /// Passes over a run of lines of one `length` that are `unwanted`, and says how many. The last
    /// of the run stays to be read, since the next line may be judged by it.
    pub fn skip_run(&mut self, length: usize, mut unwanted: impl FnMut(&[u8]) -> bool) -> usize {
        let Some(source) = self.source.as_mut().filter(|_| self.ahead.is_empty()) else { return 0 };
        let lines = match source.fill_buf() {
            Ok(bytes) => bytes.chunks_exact(length + 1),
            Err(error) => {
                self.fail(Refusal::Io(error));
                return 0;
            }
        };
        let run = lines.take_while(|line| line[length] == b'\n' && unwanted(&line[..length]));
        let count = run.count().saturating_sub(1);
        source.consume(count * (length + 1));
        self.count += count;
        count
    }

    /// Whether the last line that was read has no line ending.
    pub fn is_cut_off(&self) -> bool {
        self.is_cut_off
    }

    /// All the rest as one text, or `None` if that is more than may be held.
    pub fn take_rest(&mut self) -> Option<Line> {
        let first = self.ahead.pop_front()?;
        let mut bytes = first.text.into_bytes();
        append(&mut bytes, b"\n");
        for line in self.ahead.drain(..) {
            append(&mut bytes, line.text.as_bytes());
            append(&mut bytes, b"\n");
        }
        self.read_rest(&mut bytes).then(|| Line { number: first.number, text: into_text(bytes) })
    }

    /// Undoes [`Self::take_rest`].
    pub fn give_back(&mut self, rest: Line) {
        self.count = rest.number - 1;
        self.returned = Some(Cursor::new(rest.text.into_bytes()));
    }

    /// Ends the lines. An earlier refusal stands, since it may be the cause of this one.
    pub fn fail(&mut self, refusal: Refusal) {
        (self.source, self.returned) = (None, None);
        self.refusal.get_or_insert(refusal);
    }

    /// Adds the rest of the source to `bytes`, and says whether that may all be held.
    fn read_rest(&mut self, bytes: &mut Vec<u8>) -> bool {
        let Some(mut source) = self.source.take() else { return bytes.len() <= MAX_HELD };
        while bytes.len() <= MAX_HELD {
            let length = match source.fill_buf() {
                Ok([]) => return true,
                Ok(chunk) => {
                    append(bytes, chunk);
                    chunk.len()
                }
                Err(error) => {
                    self.fail(Refusal::Io(error));
                    return true;
                }
            };
            source.consume(length);
        }
        false
    }

    fn read(&mut self) -> Option<Line> {
        self.count += 1;
        let outcome = match (&mut self.sheet, &mut self.returned) {
            (Some(sheet), _) => return sheet.next().map(|(number, text)| Line { number, text }),
            (_, Some(returned)) => read_line(returned, &mut self.buffer, self.count),
            _ => read_line(self.source.as_mut()?, &mut self.buffer, self.count),
        };
        match outcome {
            Err(refusal) => self.fail(refusal),
            Ok(()) if self.buffer.is_empty() => (self.source, self.returned) = (None, None),
            Ok(()) => return Some(Line { number: self.count, text: self.take_buffer() }),
        }
        None
    }

    fn take_buffer(&mut self) -> String {
        self.is_cut_off = !self.buffer.ends_with(b"\n");
        if self.buffer.len() > MAX_LINE {
            // A long line is moved, since a copy would double the memory.
            return into_text(std::mem::take(&mut self.buffer));
        }
        let text = match str::from_utf8(&self.buffer) {
            Ok(text) => without_debris(text).to_owned(),
            Err(_) => without_debris(&String::from_utf8_lossy(&self.buffer)).to_owned(),
        };
        self.buffer.clear();
        text
    }
}

#[inline]
fn without_debris(line: &str) -> &str {
    match line.as_bytes() {
        [b' '..=b'~', .., b' '..=b'~', b'\n'] => &line[..line.len() - 1],
        _ => line.trim_matches(LINE_DEBRIS),
    }
}

/// Grows by a quarter at a time, since doubling would set aside far more than a large file needs.
fn append(bytes: &mut Vec<u8>, chunk: &[u8]) {
    if bytes.capacity() - bytes.len() <= chunk.len() {
        bytes.reserve_exact(chunk.len() + 1 + bytes.len() / 4);
    }
    bytes.extend_from_slice(chunk);
}

fn into_text(bytes: Vec<u8>) -> String {
    let mut text = String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    text.truncate(text.trim_end_matches(LINE_DEBRIS).len());
    text
}

fn read_line(source: &mut impl BufRead, line: &mut Vec<u8>, number: usize) -> Result<(), Refusal> {
    let mut ends = |line: &mut Vec<u8>| {
        let read = source.take(MAX_LINE as u64 + 1).read_until(b'\n', line).map_err(Refusal::Io)?;
        Ok(read <= MAX_LINE || line.ends_with(b"\n"))
    };
    while !ends(line)? {
        let is_json = matches!(line[..MAX_LINE].trim_ascii_start(), [b'[' | b'{' | b'"', ..]);
        let limit = if is_json { MAX_HELD } else { MAX_LINE };
        if line.len() > limit {
            let error = LayoutError::LongLine { line: number, mebibytes: limit >> 20 };
            return Err(Refusal::Layout(error.into()));
        }
    }
    Ok(())
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        self.ahead.pop_front().or_else(|| self.read())
    }
}
