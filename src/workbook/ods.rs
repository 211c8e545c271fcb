//! `.ods`, where one tag can stand for a million rows.
//!
//! It is read here, in one pass. `calamine` would write out all the repeats before they could be
//! measured, and takes a formula without a result, or text without a type, for an empty cell.

use std::io::BufRead;
use std::ops::Range;

use calamine::Data;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::archive::{Archive, attributes, visit_events, visit_tags};
use super::cell::{self, Kind};
use super::error::Error;
use super::limits::Budget;
use super::sheet::{Sheet, Sheets};

/// The part that says which kind of OpenDocument file this is.
pub const MIME_TYPE_PART: &str = "mimetype";
const MIME_TYPE: &[u8] = b"application/vnd.oasis.opendocument.spreadsheet";

/// The rows and columns of a sheet.
const SHEET_SIZE: (usize, usize) = (1 << 20, 1 << 14);

pub fn read(archive: &mut Archive, budget: Budget) -> Result<Vec<Sheet>, Error> {
    archive.check_claims(budget)?;
    if !archive.starts_with(archive.part_named(MIME_TYPE_PART)?, MIME_TYPE)? {
        return Err(Error::OtherDocument);
    }
    visit_tags(archive.reader(archive.part_named("META-INF/manifest.xml")?)?, |tag| {
        if tag.name().0 == "manifest:encryption-data" { Err(Error::Encrypted) } else { Ok(()) }
    })?;
    // This reads the content to its end, so its checksum is tested too.
    read_content(archive.reader(archive.part_named("content.xml")?)?, budget)
}

fn read_content(xml: impl BufRead, mut budget: Budget) -> Result<Vec<Sheet>, Error> {
    let (mut sheets, mut sheet, mut cell) = (Sheets::default(), None::<Sheet>, None::<Cell>);
    // The rows and columns that the latest tags stand for, and how many comments or drawings are
    // open.
    let (mut rows, mut columns, mut asides) = (0..0usize, 0..0usize, 0);
    let is_aside = |name: &str| {
        name.starts_with("draw:") || ["office:annotation", "table:dde-links"].contains(&name)
    };
    visit_events(xml, |event| {
        match (event, &mut sheet, &mut cell) {
            (Event::Start(tag), ..) if is_aside(tag.name().0) => asides += 1,
            (Event::End(tag), ..) if is_aside(tag.name().0) => asides -= 1,
            _ if asides > 0 => {}
            (Event::Start(tag), None, _) if tag.name().0 == "table:table" => {
                let name = tag.try_get_attribute("table:name")?;
                let name = name.ok_or_else(|| Error::damaged("a sheet has no name"))?;
                sheet = Some(Sheet::named(&name.normalized_value(XmlVersion::Implicit1_0)?));
                rows = 0..0;
            }
            (Event::Start(tag), Some(_), None) if tag.name().0 == "table:table-row" => {
                rows = rows.end..rows.end + repeats(tag, "table:number-rows-repeated")?;
                columns = 0..0;
            }
            (Event::Start(tag), Some(_), None) if tag.name().0.ends_with("table-cell") => {
                columns = columns.end..columns.end + repeats(tag, "table:number-columns-repeated")?;
                cell = Some(Cell::of(tag)?);
            }
            (Event::End(tag), Some(sheet), open @ Some(_))
                if tag.name().0.ends_with("table-cell") =>
            {
                if let Some(content) = open.take().and_then(Cell::content) {
                    fill(sheet, [&rows, &columns], content, &mut budget)?;
                }
            }
            (Event::End(tag), Some(_), None) if tag.name().0 == "table:table" => {
                let sheet = sheet.take().filter(|sheet| !sheet.is_too_sparse());
                sheets.push(sheet.ok_or(Error::TooSparse)?, &mut budget)?;
            }
            (_, _, Some(cell)) => cell.add_text(event, &mut budget)?,
            _ => {}
        }
        Ok(())
    })?;
    if sheet.is_some() { Err(Error::damaged("it ends within a sheet")) } else { sheets.finish() }
}

/// Writes the same content into each cell of these rows and columns.
fn fill(
    sheet: &mut Sheet,
    [rows, columns]: [&Range<usize>; 2],
    content: (Kind, String),
    budget: &mut Budget,
) -> Result<(), Error> {
    if rows.is_empty() || rows.end > SHEET_SIZE.0 || columns.end > SHEET_SIZE.1 {
        return Err(Error::damaged("a cell lies beyond the edge of its sheet"));
    }
    // Too many repeats are refused before any is written.
    budget.clone().spend(rows.len() * columns.len(), Sheet::CELL_BYTES + content.1.len())?;
    let mut places =
        rows.clone().flat_map(|row| columns.clone().map(move |at| (row as u32, at as u32)));
    places.try_for_each(|place| sheet.add(place, content.clone(), budget))
}

#[derive(Default)]
struct Cell {
    value: Option<(Kind, String)>,
    /// `None` without a paragraph. A formula whose result is `""` has an empty one.
    shown: Option<String>,
    has_formula: bool,
    is_merged: bool,
}

impl Cell {
    fn of(tag: &BytesStart) -> Result<Self, Error> {
        let mut cell = Self::default();
        for attribute in attributes(tag) {
            let attribute = attribute?;
            let text = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            match attribute.key.0 {
                "office:value" => {
                    cell.value =
                        Some(cell::describe(&Data::Float(text.parse().map_err(Error::damaged)?)))
                }
                "office:string-value" if !text.is_empty() => {
                    cell.value = Some((Kind::Plain, text.into()))
                }
                "office:boolean-value" | "office:date-value" | "office:time-value" => {
                    cell.value = Some((Kind::Special, text.to_uppercase()))
                }
                "table:formula" => cell.has_formula = true,
                "table:number-rows-spanned" | "table:number-columns-spanned" => {
                    cell.is_merged |= text != "1"
                }
                _ => {}
            }
        }
        Ok(cell)
    }

    fn add_text(&mut self, event: &Event, budget: &mut Budget) -> Result<(), Error> {
        match (event, &mut self.shown) {
            (Event::Start(tag), None) if tag.name().0 == "text:p" => {
                self.shown = Some(String::new())
            }
            (Event::Start(tag), Some(shown)) => match tag.name().0 {
                "text:p" | "text:line-break" => shown.push('\n'),
                "text:tab" => shown.push('\t'),
                "text:s" => {
                    budget.spend(repeats(tag, "text:c")?, 1)?;
                    shown.extend(std::iter::repeat_n(' ', repeats(tag, "text:c")?));
                }
                _ => {}
            },
            // The line breaks that indent the XML are no text.
            (Event::Text(text), Some(shown)) if !text.starts_with('\n') => shown.push_str(text),
            (Event::GeneralRef(name), Some(shown)) => {
                let reference = format!("&{};", &**name);
                shown.push_str(&quick_xml::escape::unescape(&reference).map_err(Error::damaged)?);
            }
            _ => {}
        }
        Ok(())
    }

    /// `None` if the cell is plainly empty.
    fn content(self) -> Option<(Kind, String)> {
        let is_word = |shown: &str| shown.len() > 1 && shown.chars().all(char::is_alphabetic);
        let (kind, text) = match (self.value, self.shown) {
            // LibreOffice may store `TRUE` as the number 1, and shows it in the user's language.
            (Some((Kind::Plain, text)), Some(shown)) if text.len() == 1 && is_word(&shown) => {
                (Kind::Special, shown)
            }
            (Some(value), _) => value,
            (None, None) if self.has_formula => (Kind::Formula, "=".into()),
            (None, shown) => (Kind::Plain, shown.unwrap_or_default()),
        };
        let kind = if self.is_merged { Kind::Merged } else { kind };
        (self.is_merged || !text.is_empty()).then_some((kind, text))
    }
}

/// The count in an attribute, which is 1 if it is absent.
fn repeats(tag: &BytesStart, name: &str) -> Result<usize, Error> {
    let Some(attribute) = tag.try_get_attribute(name)? else { return Ok(1) };
    let count = attribute.value.parse::<u32>().ok().filter(|&count| count > 0);
    Ok(count.ok_or_else(|| Error::damaged(format!("{name} is not a count")))? as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIVE: &str = r#"<table:table-cell office:value="5"/>"#;

    fn row(repeats: usize, cells: &str) -> String {
        let start = format!(r#"<table:table-row table:number-rows-repeated="{repeats}">"#);
        format!("{start}{cells}</table:table-row>")
    }

    fn repeated_cell(repeats: usize, attribute: &str) -> String {
        format!(r#"<table:table-cell table:number-columns-repeated="{repeats}" {attribute}/>"#)
    }

    fn measured(rows: &[String]) -> Result<(), Error> {
        let content = format!("<table:table table:name='A'>{}</table:table>", rows.concat());
        read_content(content.as_bytes(), Budget::for_file(0)).map(drop)
    }

    #[test]
    fn empty_cells_before_and_after_the_filled_ones_are_free() {
        let (margin, blank) = (repeated_cell(8000, ""), repeated_cell(SHEET_SIZE.1, ""));
        let filled = row(9, &format!("{margin}{FIVE}{margin}"));
        assert_eq!(measured(&[row(500_000, &blank), filled, row(500_000, &blank)]), Ok(()));
    }

    #[test]
    fn empty_cells_between_them_are_not() {
        let far_off = row(1, &(repeated_cell(8, "") + FIVE));
        assert_eq!(measured(&[row(1, FIVE), row(1_000_000, ""), far_off]), Err(Error::TooSparse));
    }

    #[test]
    fn repeats_multiply_cells_and_text() {
        let cells = repeated_cell(10_000, r#"office:value="5""#);
        assert_eq!(measured(&[row(10_000, &cells)]), Err(Error::TooLarge));
        let spaces = r#"<table:table-cell office:value-type="string">
            <text:p><text:s text:c="30000"/></text:p></table:table-cell>"#;
        assert_eq!(measured(&[row(10, spaces)]), Ok(()));
        assert_eq!(measured(&[row(10_000, spaces)]), Err(Error::TooLarge));
    }

    #[test]
    fn a_cell_out_of_place_is_damage() {
        let beyond_the_edge = [row(SHEET_SIZE.0, ""), row(1, FIVE)];
        for rows in [beyond_the_edge.as_slice(), &[row(0, FIVE)], &[FIVE.into()]] {
            assert!(matches!(measured(rows), Err(Error::Damaged(_))), "{rows:?}");
        }
    }
}
