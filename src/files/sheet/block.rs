//! The lines of one sheet, or of a stretch of CSV, held until their grids can be placed.

use memchr::memchr_iter;

use super::plane::Cell;
use super::strips::has_marks;
use crate::board::fault::{Fault, LayoutError};
use crate::board::notation::Notation;
use crate::files::comments::comment;
use crate::files::delimiter::{Delimiter, unwrapped};
use crate::files::limits::{EARLY_BYTES, MAX_HELD};
use crate::files::line_class::Class;
use crate::files::lines::Line;
use crate::files::titles::is_numbering;
use crate::parse::characters::DELIMITERS;
use crate::parse::labels::row_label;
use crate::parse::tally::Tally;
use crate::parse::tokens::is_cell;

#[derive(Default)]
pub struct Block {
    pub(super) rows: Vec<Row>,
    pub(super) delimiter: u8,
    has_blank_fields: bool,
    bytes: usize,
}

pub(super) struct Row {
    /// Its place on the plane.
    pub top: i64,
    pub line: Line,
    /// How many fields a line of CSV has.
    pub fields: usize,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// What parts the cells of a line, if it could be a row of a sheet.
    pub fn delimiter_of(&self, line: &str, is_workbook: bool, notation: &Notation) -> Option<u8> {
        let count = |delimiter| memchr_iter(delimiter, line.as_bytes()).count();
        let is_a_cell = |text: &str| is_cell(unwrapped(text).as_bytes(), notation);
        if notation.shape.width() == 1 || notation.shape.rows() == 1 {
            return None;
        } else if is_workbook {
            return Some(b'\t');
        }
        // A row that has lost its delimiters stays with the others, and spoils its grid.
        let is_damaged_row = |last: &Row| {
            let is_spaced =
                |tally: Tally| tally.marks > 1 && tally.strays == 0 && line.contains(' ');
            last.fields > 1
                && (matches!(Class::of(line, notation), Class::Row | Class::DamagedRow)
                    || is_spaced(Tally::of_text(line, notation)))
                && !is_numbering(line)
        };
        // A spreadsheet saves no blank columns at the end, so `,,X` and `8,,R` may be wider rows
        // too. But an indented ` 5,` is an item of a list.
        let parts_a_row = |&delimiter: &u8| match count(delimiter) {
            0 => false,
            count if count + 1 >= notation.shape.width() => true,
            _ if delimiter == b'\t' || line.starts_with([' ', '\t']) => false,
            _ => line.split(char::from(delimiter)).all(|it| is_a_cell(it) || is_numbering(it)),
        };
        let delimiter = match self.rows.last() {
            Some(last) if count(self.delimiter) > 0 || is_damaged_row(last) => self.delimiter,
            _ => DELIMITERS.into_iter().find(parts_a_row)?,
        };
        // `[5,3,,`, `> 5,3,,` and `R1: 5,3,,` are text, and `# 5,3,,` is a comment.
        let first = line.split(char::from(delimiter)).next().unwrap_or_default();
        // `VALUES (5,3,` opens a list, but `Week (1),,` is a title.
        let is_opening =
            |c: char| matches!(c, ':' | '=' | '[') || (c == '(' && !first.contains(')'));
        let after_label = first.rsplit_once(is_opening).filter(|_| !first.starts_with('"'));
        // `Time:,,` is a note, but `R1:,,` a row.
        let is_note = first.ends_with(':') && row_label(line.as_bytes(), notation).is_none();
        let is_text = first.trim_start().starts_with(['[', '{', '(', '|', '>'])
            || after_label.is_some_and(|(_, cell)| is_a_cell(cell) && !is_note)
            || (comment(line).is_some() && has_marks(line, notation));
        (!is_text).then_some(delimiter)
    }

    /// Whether a line of text belongs with those that are held. A long stretch ends at a title, so
    /// that a file of titled grids need not be held whole.
    pub fn goes_on_with(&self, line: &str, delimiter: Option<u8>, notation: &Notation) -> bool {
        let is_title = || line.contains(char::is_alphanumeric) && !has_marks(line, notation);
        delimiter == Some(self.delimiter) && !(self.bytes > EARLY_BYTES && is_title())
    }

    pub fn push(&mut self, line: Line, delimiter: u8, is_workbook: bool) -> Result<(), Fault> {
        let mut row = Row { top: line.number as i64 - 1, line, fields: 0 };
        if !is_workbook {
            let fields = Delimiter::Strict(delimiter).split(&row.line.text);
            let filled = fields.iter().filter(|field| !unwrapped(field).is_empty()).count();
            self.has_blank_fields |= filled < fields.len();
            self.bytes += row.line.text.len() + size_of::<Row>() + filled * size_of::<Cell>();
            // A field over several lines is still in one row.
            (row.top, row.fields) =
                (self.rows.last().map_or(row.top, |it| it.top + 1), fields.len());
        }
        self.delimiter = delimiter;
        self.rows.push(row);
        // Cells take about four times the room of their text.
        if self.bytes > 4 * MAX_HELD {
            let (line, mebibytes) = (self.rows[0].line.number, MAX_HELD >> 20);
            return Err(LayoutError::LongRun { line, mebibytes }.into());
        }
        Ok(())
    }

    pub(super) fn most_fields(&self) -> usize {
        self.rows.iter().map(|row| row.fields).max().unwrap_or(0)
    }

    /// Whether lines of CSV need no plane: they leave no cell blank and have nothing beside them,
    /// or they are only one band of a grid.
    pub(super) fn is_plain(&self, notation: &Notation) -> bool {
        let (fields, width) = (self.most_fields(), notation.shape.width());
        let is_a_band = self.rows.len() < notation.shape.rows() && fields >= width;
        is_a_band || (!self.has_blank_fields && fields <= width)
    }
}
