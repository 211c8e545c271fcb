//! Reads an `.xlsx`. `calamine` streams its sheets, so a cell far from the others costs nothing
//! extra.

use std::collections::HashMap;

use calamine::{DataRef, Reader, SheetType, Xlsx, XlsxCellFormulaMetadataRecord};

use super::Place;
use super::archive::Archive;
use super::background::InputReader;
use super::borders::Sides;
use super::budget::Budget;
use super::cell::{self, Kind};
use super::error::Error;
use super::sheet::Sheet;
use super::xml::{self, Node, Tag};
use crate::board::text::is_digits;

/// The part that names the main part of any Office document.
pub const PACKAGE_PART: &str = "_rels/.rels";

/// The bytes charged to the budget for each tag of the main part. `calamine` finds each sheet by a
/// linear search, so this charge limits the number of sheets to tens of thousands.
const BYTES_PER_LISTED_TAG: usize = 1 << 13;

/// The properties of a cell style that we use.
#[derive(Clone, Copy)]
struct Style {
    sides: Sides,
    /// How many digits its number format pads a number to, if it is a format such as `000000000`.
    digits: Option<u8>,
}

pub fn read(archive: &mut Archive) -> Result<Vec<Sheet>, Error> {
    let (main_part, mut budget) = (main_part(archive)?, Budget::WHOLE);
    archive.check_checksums()?;
    visit_tags(archive, "sharedStrings.xml", |_| budget.spend(1, size_of::<String>()))?;
    let mut trusts_zeros = true;
    visit_tags(archive, &main_part, |tag| {
        // With either of these settings, the stored results of formulas may never have been
        // calculated.
        trusts_zeros &= !matches!(tag.get("fullCalcOnLoad")?.as_deref(), Some("1" | "true"))
            && tag.get("calcMode")?.as_deref() != Some("manual");
        budget.spend(1, BYTES_PER_LISTED_TAG)
    })?;
    let styles = styles_of_cells(archive, &mut budget)?;

    let (mut book, mut sheets) = (Xlsx::new(archive.input.reader())?, Vec::new());
    for listed in book.sheets_metadata().to_vec().iter().filter(|it| it.typ == SheetType::WorkSheet)
    {
        sheets.push(read_sheet(&mut book, &listed.name, &styles, trusts_zeros, &mut budget)?);
    }
    Ok(sheets)
}

fn read_sheet(
    book: &mut Xlsx<InputReader>,
    name: &str,
    styles: &[Style],
    trusts_zeros: bool,
    budget: &mut Budget,
) -> Result<Sheet, Error> {
    let mut sheet = Sheet::named(name);
    let mut padded = HashMap::new();
    if styles.iter().any(|style| style.sides.any() || style.digits.is_some()) {
        let mut cells = book.worksheet_cells_reader(name)?;
        while let Some((row, column, style)) = cells.next_style_id()? {
            let Some(&Style { sides, digits }) = styles.get(style) else { continue };
            if sides.any() {
                budget.spend(1, Sides::BYTES)?;
                sheet.borders.draw((row, column), sides);
            }
            if let Some(digits) = digits {
                budget.spend(1, size_of::<(Place, u8)>())?;
                padded.insert((row, column), usize::from(digits));
            }
        }
    }
    let mut cells = book.worksheet_cells_reader(name)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        let (place, is_number) =
            (cell.pos, matches!(cell.value, DataRef::Int(_) | DataRef::Float(_)));
        let (kind, mut text) = describe(cell, trusts_zeros);
        if let Some(&digits) = padded.get(&place)
            && is_number
            && kind == Kind::Plain
            && is_digits(&text)
        {
            text = format!("{text:0>digits$}");
        }
        sheet.add(place, &(kind, text), budget)?;
    }
    drop(cells);
    let merged = book.merge_cells_by_sheet_name(name)?;
    merged.iter().for_each(|block| sheet.borders.hide_within(block.start, block.end));
    sheet.finished(merged.iter().map(|block| block.start))
}

/// Programs that write formulas often save no results for them, or a 0 as a placeholder.
fn describe(cell: XlsxCellFormulaMetadataRecord, trusts_zeros: bool) -> (Kind, String) {
    let (kind, text) = cell::describe(&cell.value.clone().into());
    match (&cell.formula, text == "0") {
        (Some(_), true) if trusts_zeros => (Kind::FormulaOfZero, text),
        (Some(_), is_zero) if is_zero || cell.value == DataRef::Empty => {
            (Kind::Formula, "=".into())
        }
        _ => (kind, text),
    }
}

/// Reads all the cell styles. They are parsed here because `calamine` does not support the borders
/// `<start>` and `<end>`.
///
/// `calamine` also copies a value, such as a font's name, into each style that refers to it. This
/// function charges those copies to the budget.
fn styles_of_cells(archive: &mut Archive, budget: &mut Budget) -> Result<Vec<Style>, Error> {
    let mut digits_of_formats = HashMap::new();
    let (mut borders, mut styles) = (Vec::<Sides>::new(), Vec::new());
    let (mut list, mut tags, mut longest_value) = (String::new(), 0, 0);
    for part in archive.parts_ending("styles.xml") {
        xml::visit(archive.part(part)?, |node| {
            let tag = match node {
                Node::Open(tag) => tag,
                Node::Close((_, name)) if name == list => {
                    list.clear();
                    return Ok(());
                }
                _ => return Ok(()),
            };
            match (list.as_str(), tag.name.1, borders.last_mut()) {
                (_, name @ ("numFmts" | "borders" | "cellXfs"), _) => list = name.into(),
                ("numFmts", "numFmt", _) => {
                    let digits = tag.get("formatCode")?.and_then(|code| padded_digits(&code));
                    digits_of_formats.extend(number_in(&tag, "numFmtId")?.zip(digits));
                }
                ("borders", "border", _) => borders.push(Sides::default()),
                ("borders", side, Some(sides)) => {
                    sides.set(side, tag.get("style")?.is_some_and(|style| style != "none"));
                }
                ("cellXfs", "xf", _) => {
                    let sides = number_in(&tag, "borderId")?.and_then(|id| borders.get(id));
                    let digits =
                        number_in(&tag, "numFmtId")?.and_then(|id| digits_of_formats.get(&id));
                    styles.push(Style {
                        sides: sides.copied().unwrap_or_default(),
                        digits: digits.copied(),
                    });
                }
                _ => {}
            }
            tags += 1;
            longest_value =
                tag.attributes()?.iter().fold(longest_value, |most, it| it.1.len().max(most));
            budget.spend(1, size_of::<calamine::Style>())
        })?;
    }
    budget.spend(tags, longest_value).map(|()| styles)
}

fn number_in(tag: &Tag, attribute: &str) -> Result<Option<usize>, Error> {
    Ok(tag.get(attribute)?.and_then(|text| text.parse().ok()))
}

/// The number of digits that a format of only zeros pads to, such as 9 for `000000000`. Returns
/// `None` for any other format, and for one with too few or too many zeros.
fn padded_digits(code: &str) -> Option<u8> {
    if code.len() < cell::FEWEST_PADDED_DIGITS || code.bytes().any(|byte| byte != b'0') {
        return None;
    }
    u8::try_from(code.len()).ok()
}

/// Returns the name of the main part, without its folder. Fails if the document is not a workbook
/// that we can read.
fn main_part(archive: &mut Archive) -> Result<String, Error> {
    let mut path = None;
    visit_tags(archive, PACKAGE_PART, |tag| {
        if tag.get("Type")?.is_some_and(|kind| kind.ends_with("/officeDocument")) {
            path = tag.get("Target")?.map(String::from);
        }
        Ok(())
    })?;
    let path = path.ok_or(Error::OtherDocument)?;
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
    match folder.trim_start_matches('/') {
        "word" => Err(Error::WordDocument),
        "ppt" => Err(Error::OtherDocument),
        _ if name.ends_with(".bin") => Err(Error::BinaryWorkbook),
        _ if name.is_empty() => Err(Error::damaged("it names no main part")),
        _ => Ok(name.into()),
    }
}

fn visit_tags(
    archive: &mut Archive,
    ending: &str,
    mut visit: impl FnMut(Tag) -> Result<(), Error>,
) -> Result<(), Error> {
    archive
        .parts_ending(ending)
        .into_iter()
        .try_for_each(|part| xml::visit_tags(archive.part(part)?, &mut visit))
}
