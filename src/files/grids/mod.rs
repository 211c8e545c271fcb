//! Grids in text: rows are held until it is clear where their grids end.

mod runs;

use super::leftovers::list_item;
use super::limits::MAX_HELD;
use super::line_class::Class;
use super::lines::Line;
use super::reading::{CellsOrFault, Entry, Reading};
use super::titles;
use crate::board::fault::{Fault, LayoutError, Problem, Unit};
use crate::board::notation::Notation;
use crate::parse::cut::cut;
use crate::parse::labels::Heading;
use crate::parse::line::bare;
use crate::parse::tokens::is_cell;
use crate::parse::{aligned, grid, plain};
pub use runs::evenly_spaced;
use runs::{Gap, Piece, Row};

/// The rows since the last clear break.
#[derive(Default)]
pub struct Grids {
    rows: Vec<Row>,
    bytes: usize,
    /// How many of the rows are not vacant.
    written: usize,
    /// How many have come since the last blank line or comment.
    in_paragraph: usize,
    /// What has come since the last row, and the widest gap between those that are held.
    gap: Gap,
    widest: Gap,
    /// A title that is waiting for the next row.
    title: Option<String>,
    /// The last line that counted the columns.
    heading: Option<String>,
}

impl Grids {
    pub fn push_comment(&mut self) {
        self.gap.has_comment = true;
    }

    pub fn push_gap(&mut self, class: Class) {
        self.gap.widen(class);
    }

    /// Takes a line that counts the columns, above a grid or below it.
    pub fn push_heading(&mut self, heading: String, reading: &mut Reading) {
        if self.rows.len() == reading.notation.shape.rows() {
            self.finish(reading);
        } else {
            self.heading = Some(heading);
        }
        self.gap = if self.rows.is_empty() { Gap::default() } else { self.gap };
        self.gap.widen(Class::Frame);
    }

    /// Whether the next line stands where a grid needs another row.
    pub fn lacks_rows(&self, notation: &Notation) -> bool {
        let height = notation.shape.rows();
        // `001` is nearly a row of a 4x4, but above four others it is their title.
        let is_titled = self.in_paragraph == height + 1
            && self.rows[self.rows.len() - self.in_paragraph].is_number();
        !self.gap.is_open()
            && !is_titled
            && !self.written.is_multiple_of(height)
            && !self.in_paragraph.is_multiple_of(height)
    }

    /// Whether the next line is a row such as `2     X`, which only the heading shows to be one.
    pub fn is_under_heading(&self, line: &str, notation: &Notation) -> bool {
        let last = self.rows.last().map(|row| &row.line.text).filter(|text| {
            starts_to_count(text) && Heading::of(text.as_bytes(), notation).is_some()
        });
        let heading = self.heading.as_ref().filter(|_| self.rows.len() < notation.shape.rows());
        let is_row = |heading: &String| {
            let cells = aligned::under(heading.as_bytes(), line.as_bytes(), notation.shape.width());
            cells.is_some_and(|cells| cells.iter().all(|cell| is_cell(cell.trim_ascii(), notation)))
        };
        // A number alone is more likely a title than the label of an empty first row.
        let is_title = self.rows.is_empty() && !line.trim_start().contains(' ');
        !self.gap.is_open() && !is_title && heading.into_iter().chain(last).any(is_row)
    }

    pub fn push(
        &mut self,
        line: Line,
        class: Class,
        title: Option<String>,
        reading: &mut Reading,
    ) -> Result<(), Fault> {
        let (notation, height) = (reading.notation, reading.notation.shape.rows());
        self.title = title.or(self.title.take());
        // `1 2 3 4` may be a row. The line next to it shows whether it counts the columns.
        let is_heading_of = |heading: &Line, row: &Line| {
            starts_to_count(&heading.text) && {
                let [heading, row] =
                    [heading, row].map(|line| bare(line.text.as_bytes(), notation));
                grid::is_heading(heading, row, false, notation)
            }
        };
        let last = self.rows.last().filter(|_| !self.gap.is_open());
        if last.is_some_and(|last| is_heading_of(&line, &last.line)) {
            self.push_heading(line.text, reading);
            return Ok(());
        } else if let Some(heading) = self.rows.pop_if(|last| is_heading_of(&last.line, &line)) {
            (self.written, self.in_paragraph) = (self.written - 1, self.in_paragraph - 1);
            self.settle(reading);
            self.title = self.title.take().or(heading.title.map(String::from));
            self.heading = Some(heading.line.text);
        }
        // A whole grid with a wider gap after it than within it is a clear break.
        let has_bands =
            self.rows.len() == height && self.written == height && self.widest != Gap::default();
        if (has_bands && self.gap > self.widest)
            || (self.gap.is_open() && self.in_paragraph == height && !self.is_in_band(height))
        {
            self.settle(reading);
        }
        self.in_paragraph = if self.gap.is_open() { 1 } else { self.in_paragraph + 1 };
        if !self.rows.is_empty() {
            self.widest = self.widest.max(self.gap);
        }
        self.bytes += line.text.len() + size_of::<Row>();
        let (gap, title) = (std::mem::take(&mut self.gap), self.title.take().map(Box::from));
        self.written += usize::from(!matches!(class, Class::Vacant(_)));
        self.rows.push(Row { line, class, gap, title });
        if self.bytes > MAX_HELD {
            let line = self.rows[0].line.number;
            return Err(LayoutError::LongRun { line, mebibytes: MAX_HELD >> 20 }.into());
        }
        Ok(())
    }

    /// Whether the last paragraph may be no grid, for all its height: a mere comment ends it, and
    /// the grid seems to go on; or the short grid before it would end at a rule within it.
    fn is_in_band(&self, height: usize) -> bool {
        let paragraph = &self.rows[self.rows.len() - height..];
        let lacking = height - (self.rows.len() - height) % height;
        (!self.gap.has_blank()
            && (paragraph[0].gap.has_blank() || runs::has_doubled_row(paragraph)))
            || paragraph.get(lacking).is_some_and(|row| row.gap != Gap::default())
    }

    pub fn is_lone_number(&self) -> bool {
        matches!(&self.rows[..], [row] if row.is_number())
    }

    /// Takes back a lone number such as `10231`, which is nearly a row, as the title of what
    /// follows.
    pub fn take_number(&mut self) -> Option<String> {
        let row = self.is_lone_number().then(|| self.rows.pop())??;
        (self.bytes, self.written, self.in_paragraph) = (0, 0, 0);
        titles::of_line(&row.line.text)
    }

    /// Ends the run, as a title or the end of the file does.
    #[inline]
    pub fn finish(&mut self, reading: &mut Reading) {
        if !self.rows.is_empty() {
            self.settle(reading);
        }
        (self.title, self.heading) = (None, None);
    }

    fn settle(&mut self, reading: &mut Reading) {
        let mut rows = std::mem::take(&mut self.rows);
        // A paragraph that is one whole grid is a clear break, before it and after.
        let is_whole = self.in_paragraph == reading.notation.shape.rows();
        let start = if is_whole { rows.len() - self.in_paragraph } else { 0 };
        let (earlier, last) = rows.split_at_mut(start);
        (self.bytes, self.written, self.in_paragraph, self.widest) = (0, 0, 0, Gap::default());
        match earlier {
            [] => {}
            [lone] if lone.is_number() => {
                last[0].title = titles::of_line(&lone.line.text).map(Box::from)
            }
            _ => self.read(earlier, reading),
        }
        self.read(last, reading);
        rows.clear();
        self.rows = rows;
    }

    fn read(&self, rows: &mut [Row], reading: &mut Reading) {
        let mut done = 0;
        for piece in runs::pieces(rows, reading.notation) {
            let (first, last) = (piece.rows[0], piece.rows[piece.rows.len() - 1]);
            if reading.cancel.is_requested(piece.rows.len() * rows[first].line.text.len()) {
                return;
            }
            let board = self.board(&piece, rows, reading.notation);
            // A title may stand above vacant lines, or have been taken for a row.
            let title_of = |(at, row): (usize, &mut Row)| {
                let is_number = done + at < first && row.is_number();
                let own = is_number.then(|| titles::of_line(&row.line.text)).flatten();
                own.or(row.title.take().map(String::from))
            };
            let title = rows[done..=first].iter_mut().enumerate().rev().find_map(title_of);
            let Line { number, text } = &mut rows[first].line;
            let title = title.or_else(|| titles::of_assignment(text));
            let line = Line { number: *number, text: std::mem::take(text) };
            reading.add(Entry { title, ..Entry::at(line, board) });
            done = last + 1;
        }
    }

    fn board(&self, piece: &Piece, rows: &[Row], notation: &Notation) -> CellsOrFault {
        let lines: Vec<_> = piece.rows.iter().map(|&at| rows[at].line.text.as_bytes()).collect();
        let (found, height, mut cells) = (lines.len(), notation.shape.rows(), Vec::new());
        if piece.is_in_doubt {
            Err(LayoutError::WhichRows.into())
        } else if piece.rows.iter().all(|&at| is_one_item(&rows[at].line.text, notation)) {
            Err(LayoutError::UnreadCells.into())
        } else if found == height && plain::grid(&lines.join(&b'\n'), notation, &mut cells) {
            Ok(cells)
        } else if found == height {
            grid::read(&lines, self.heading.as_deref().map(str::as_bytes), notation)
        } else if found >= 2 * height {
            let last_line = rows[piece.rows[found - 1]].line.number;
            Err(LayoutError::UndividedRun { rows: found, last_line, height }.into())
        } else if cut(lines[0], found, notation).words.len() == found {
            // A square grid is likely to be of another size.
            Err(Problem::Count { unit: Unit::Row, found, expected: height }.into())
        } else {
            Err(Problem::Rows(found).into())
        }
    }
}

/// Whether a line is one cell in a list, as `- X` is, though a dash and a space may be empty cells.
fn is_one_item(line: &str, notation: &Notation) -> bool {
    list_item(line).is_some_and(|item| item.len() == 1)
        && line.split_whitespace().count() < notation.shape.width()
}

/// The quick test for a heading: whether a line starts as `0 1`, `1 2` or `A B` does.
#[inline]
fn starts_to_count(line: &str) -> bool {
    let mut signs = line.bytes().filter(|&byte| byte.is_ascii_alphanumeric() || byte == b'.');
    matches!((signs.next(), signs.next()), (Some(a), Some(b)) if b == a + 1 && b"01aA".contains(&a))
}
