//! Reads an `.ods`. In this format, a single tag can stand for a million repeated rows.
//!
//! The format is parsed here rather than by `calamine`, which does not expose borders, and which
//! treats a formula without a result, or text without a type, as an empty cell.

use std::collections::HashMap;
use std::io::Read;
use std::ops::Range;

use calamine::Data;

use super::archive::Archive;
use super::borders::Sides;
use super::budget::Budget;
use super::cell::{self, Kind, Place};
use super::error::Error;
use super::sheet::{EDGE, Sheet};
use super::xml::{self, Node, Tag};
use crate::board::text::is_digits;

/// The part that says which kind of OpenDocument file this is.
pub const MIME_TYPE_PART: &str = "mimetype";
const MIME_TYPE: &[u8] = b"application/vnd.oasis.opendocument.spreadsheet";

/// Borders that are repeated over more rows or columns than this are ignored. Such a style is
/// assumed to run to the edge of the sheet, rather than to outline a grid.
const LONGEST_BORDER: usize = 100;

pub fn read(archive: &mut Archive) -> Result<Vec<Sheet>, Error> {
    let mut kind = Vec::new();
    archive.part_named(MIME_TYPE_PART)?.take(MIME_TYPE.len() as u64).read_to_end(&mut kind)?;
    if kind != MIME_TYPE {
        return Err(Error::OtherDocument);
    }
    xml::visit_tags(archive.part_named("META-INF/manifest.xml")?, |tag| match tag.name.1 {
        "encryption-data" => Err(Error::Encrypted),
        _ => Ok(()),
    })?;
    let mut book = Book {
        budget: Budget::WHOLE,
        styles: HashMap::new(),
        style: String::new(),
        asides: 0,
        table: None,
        sheets: Vec::new(),
    };
    if archive.has_part("styles.xml") {
        xml::visit_tags(archive.part_named("styles.xml")?, |tag| book.read_style(&tag))?;
    }
    // This reads the content to its end, so its checksum is tested too.
    xml::visit(archive.part_named("content.xml")?, |node| book.read(node))?;
    book.table.map_or(Ok(book.sheets), |_| Err(Error::damaged("it ends within a sheet")))
}

struct Book {
    budget: Budget,
    styles: HashMap<String, Sides>,
    /// The name of the style that is being read.
    style: String,
    /// How many comment or drawing elements are open. Text inside them is not part of any cell.
    asides: usize,
    table: Option<OpenSheet>,
    sheets: Vec<Sheet>,
}

#[derive(Default)]
struct OpenSheet {
    sheet: Sheet,
    /// Whether this sheet is only a cached copy of another file's sheet, to which formulas refer.
    is_cache: bool,
    /// The first and last cell of each merged block.
    merged: Vec<(Place, Place)>,
    /// The borders of the cells that have no style of their own, for each column.
    column_sides: Vec<Sides>,
    /// The rows and columns that the latest row tag and cell tag cover, including their repeats.
    rows: Range<u32>,
    columns: Range<u32>,
    cell: Option<Cell>,
}

impl Book {
    fn read(&mut self, node: Node) -> Result<(), Error> {
        let is_aside = |name| {
            matches!(name, ("drawing", _) | ("office", "annotation") | ("table", "dde-links"))
        };
        match (&node, &mut self.table) {
            (Node::Open(tag), _) if is_aside(tag.name) => self.asides += 1,
            (Node::Close(name), _) if is_aside(*name) => self.asides -= 1,
            _ if self.asides > 0 => {}
            (Node::Open(tag), None) if tag.name == ("table", "table") => {
                self.budget.spend(1, size_of::<Sheet>())?;
                let sheet = Sheet::named(&tag.get("name")?.unwrap_or_default());
                self.table = Some(OpenSheet { sheet, ..OpenSheet::default() });
            }
            (Node::Open(tag), None) => self.read_style(tag)?,
            (Node::Close(("table", "table")), Some(_)) => {
                if let Some(table) = self.table.take().filter(|table| !table.is_cache) {
                    self.sheets.push(table.finished()?);
                }
            }
            (_, Some(table)) => table.read(&node, &self.styles, &mut self.budget)?,
            (_, None) => {}
        }
        Ok(())
    }

    fn read_style(&mut self, tag: &Tag) -> Result<(), Error> {
        if tag.name == ("style", "style") {
            let parent = tag.get("parent-style-name")?.and_then(|name| self.styles.get(&*name));
            let sides = parent.copied().unwrap_or_default();
            self.style = tag.get("name")?.unwrap_or_default().into();
            self.budget.spend(1, Sides::BYTES + self.style.len())?;
            self.styles.insert(self.style.clone(), sides);
        } else if let (("style", "table-cell-properties"), Some(sides)) =
            (tag.name, self.styles.get_mut(&self.style))
        {
            for ((_, name), value) in tag.attributes()? {
                let is_meant =
                    |side: &&str| name == "border" || name.strip_prefix("border-") == Some(side);
                ["top", "bottom", "left", "right"]
                    .into_iter()
                    .filter(is_meant)
                    .for_each(|side| sides.set(side, value != "none"));
            }
        }
        Ok(())
    }
}

/// Whether a number such as 80006 is shown as `000080006`.
fn is_padded_with_zeros(shown: &str, value: &str) -> bool {
    shown.len() >= cell::FEWEST_PADDED_DIGITS
        && is_digits(value)
        && shown.strip_suffix(value).is_some_and(|pad| pad.bytes().all(|byte| byte == b'0'))
}

/// How many more cells a merged cell covers, so a span of `"3"` gives 2. If the span cannot be read
/// as a number, this gives 1, so that the cell still counts as merged.
fn covered_by(span: &str) -> u32 {
    span.parse().map_or(1, |span: u32| span.saturating_sub(1))
}

/// Whether a sheet's name shows that it is a cached copy of another file's sheet. Such a copy is
/// named after its source, as in `'file:///puzzles.ods'#Sheet1`. A sheet that is merely linked to
/// another file is visible and has an ordinary name.
fn names_another_file(sheet_name: &str) -> bool {
    sheet_name.starts_with('\'') && sheet_name.contains("'#")
}

impl OpenSheet {
    fn read(
        &mut self,
        node: &Node,
        styles: &HashMap<String, Sides>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let sides = |tag: &Tag, name| {
            Ok::<_, Error>(tag.get(name)?.map(|it| styles.get(&*it).copied().unwrap_or_default()))
        };
        match (node, &mut self.cell) {
            (Node::Open(tag), None) => match tag.name {
                ("table", "table-source") => self.is_cache = names_another_file(&self.sheet.name),
                ("table", "table-column") => {
                    let count = repeated(0, tag, "number-columns-repeated")?.len();
                    budget.spend(count, size_of::<Sides>())?;
                    let sides = sides(tag, "default-cell-style-name")?.unwrap_or_default();
                    self.column_sides.extend(std::iter::repeat_n(sides, count));
                }
                ("table", "table-row") => {
                    (self.rows, self.columns) =
                        (repeated(self.rows.end, tag, "number-rows-repeated")?, 0..0);
                }
                ("table", "table-cell" | "covered-table-cell") => {
                    self.columns = repeated(self.columns.end, tag, "number-columns-repeated")?;
                    self.draw(sides(tag, "style-name")?, budget)?;
                    self.cell = Some(Cell::of(tag)?);
                }
                _ => {}
            },
            (Node::Close(("table", "table-cell" | "covered-table-cell")), open) => {
                let cell = open.take().unwrap_or_default();
                self.note_merged(&cell);
                self.fill(&cell.content(), budget)?;
            }
            (_, Some(cell)) => cell.read(node, budget)?,
            (_, None) => {}
        }
        Ok(())
    }

    fn note_merged(&mut self, cell: &Cell) {
        if cell.rows_covered > 0 || cell.columns_covered > 0 {
            let (top, left) = (self.rows.start, self.columns.start);
            let last =
                (top.saturating_add(cell.rows_covered), left.saturating_add(cell.columns_covered));
            self.merged.push(((top, left), last));
        }
    }

    fn finished(mut self) -> Result<Sheet, Error> {
        for &(first, last) in &self.merged {
            self.sheet.borders.hide_within(first, last);
        }
        self.sheet.finished(self.merged.iter().map(|&(first, _)| first))
    }

    fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let columns = self.columns.clone();
        self.rows.clone().flat_map(move |row| columns.clone().map(move |column| (row, column)))
    }

    fn draw(&mut self, own: Option<Sides>, budget: &mut Budget) -> Result<(), Error> {
        let is_short = self.rows.len().max(self.columns.len()) <= LONGEST_BORDER;
        for place in self.places().take_while(|_| is_short) {
            let sides =
                own.or(self.column_sides.get(place.1 as usize).copied()).unwrap_or_default();
            budget.spend(1, if sides.any() { Sides::BYTES } else { 1 })?;
            self.sheet.borders.draw(place, sides);
        }
        Ok(())
    }

    fn fill(&mut self, content: &(Kind, String), budget: &mut Budget) -> Result<(), Error> {
        if content.1.is_empty() {
            return Ok(());
        }
        // Check that all the repeats fit in the budget before adding any of them.
        budget.clone().spend(
            self.rows.len() * self.columns.len(),
            size_of::<super::Cell>() + content.1.len(),
        )?;
        self.places().try_for_each(|place| self.sheet.add(place, content, budget))
    }
}

#[derive(Default)]
struct Cell {
    value: Option<(Kind, String)>,
    /// The displayed text, or `None` if the cell has no paragraph. A formula whose result is `""`
    /// has an empty paragraph.
    shown: Option<String>,
    is_in_a_paragraph: bool,
    has_formula: bool,
    /// How many further rows and columns it covers, if it is the first of a merged block.
    rows_covered: u32,
    columns_covered: u32,
}

impl Cell {
    fn of(tag: &Tag) -> Result<Self, Error> {
        let (mut cell, attributes) = (Self::default(), tag.attributes()?);
        let is_text = attributes.contains(&(("office", "value-type"), "string".into()));
        for (name, text) in attributes {
            match name {
                ("office", "value") if !is_text => {
                    cell.value =
                        Some(cell::describe(&Data::Float(text.parse().map_err(Error::damaged)?)));
                }
                ("office", "string-value") if !text.is_empty() => {
                    cell.value = Some((Kind::Plain, text.into()))
                }
                ("office", "boolean-value" | "date-value" | "time-value") => {
                    cell.value = Some((Kind::Special, text.to_uppercase()));
                }
                ("table", "formula") => cell.has_formula = true,
                ("table", "number-rows-spanned") => cell.rows_covered = covered_by(&text),
                ("table", "number-columns-spanned") => cell.columns_covered = covered_by(&text),
                _ => {}
            }
        }
        Ok(cell)
    }

    /// Adds a node to the cell's displayed text. Text outside a paragraph is ignored, because it is
    /// only the indentation of the XML.
    fn read(&mut self, node: &Node, budget: &mut Budget) -> Result<(), Error> {
        match (node, &mut self.shown) {
            (Node::Open(tag), shown) if tag.name == ("text", "p") => {
                *shown = Some(shown.take().map_or_else(String::new, |above| above + "\n"));
                self.is_in_a_paragraph = true;
            }
            (Node::Close(("text", "p")), _) => self.is_in_a_paragraph = false,
            (Node::Text(text), Some(shown)) if self.is_in_a_paragraph => shown.push_str(text),
            (Node::Open(tag), Some(shown)) => match tag.name {
                ("text", "line-break") => shown.push('\n'),
                ("text", "tab") => shown.push('\t'),
                ("text", "s") => {
                    let count = repeated(0, tag, "c")?.len();
                    budget.spend(count, 1)?;
                    shown.extend(std::iter::repeat_n(' ', count));
                }
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    fn content(self) -> (Kind, String) {
        match (self.value, self.shown) {
            // The displayed text comes first, since an error may be stored as 0, and `TRUE` as 1.
            (_, Some(shown))
                if self.has_formula && (shown.starts_with('#') || shown.starts_with("Err:")) =>
            {
                (Kind::Formula, shown)
            }
            (Some((_, value)), Some(shown))
                if matches!(&*value, "0" | "1") && shown.starts_with(char::is_alphabetic) =>
            {
                (Kind::Special, shown)
            }
            (Some((_, value)), _) if self.has_formula && value == "0" => {
                (Kind::FormulaOfZero, value)
            }
            (Some((kind, value)), Some(shown)) if is_padded_with_zeros(&shown, &value) => {
                (kind, shown)
            }
            (Some(value), _) => value,
            (None, None) if self.has_formula => (Kind::Formula, "=".into()),
            (None, shown) => (Kind::Plain, shown.unwrap_or_default()),
        }
    }
}

/// Returns the range that begins at `start` and whose length is the repeat count in the attribute
/// `name`. The length is 1 if the attribute is absent.
fn repeated(start: u32, tag: &Tag, name: &str) -> Result<Range<u32>, Error> {
    let count = tag.get(name)?.map_or(Some(1), |count| count.parse().ok());
    let count = count.filter(|count| (1..EDGE - start).contains(count));
    Ok(start..start + count.ok_or_else(|| Error::damaged(format!("{name} is out of range")))?)
}
