//! `.xlsx`, whose sheets `calamine` streams, so that a far-off cell costs no more than a near one.

use calamine::{
    DataRef, Reader, SheetType, Xlsx, XlsxCellFormulaMetadataRecord, XlsxFormulaMetadata,
};
use quick_xml::XmlVersion;

use super::archive::{Archive, attributes, visit_tags};
use super::background::InputReader;
use super::cell::{self, Kind};
use super::error::Error;
use super::limits::{Budget, MAX_SHEETS};
use super::sheet::{Sheet, Sheets};

/// The part that names the main part of any Office document.
pub const PACKAGE_PART: &str = "_rels/.rels";

/// The most memory that a byte of the shared strings takes: `<si/>` becomes a `String`.
const BYTES_PER_SHARED_BYTE: usize = size_of::<String>().div_ceil("<si/>".len());

/// The most that `calamine` makes of one tag outside the sheets, apart from text.
const BYTES_PER_TAG: usize = size_of::<calamine::Style>();

/// About what the four borders of a cell take.
const BYTES_PER_RULED_CELL: usize = 64;

pub fn read(archive: &mut Archive, mut budget: Budget) -> Result<Vec<Sheet>, Error> {
    archive.check_claims(budget)?;
    let workbook_part = workbook_part_name(archive)?;
    for part in archive.parts_ending("sharedStrings.xml") {
        budget.spend(archive.unpacked_size(part)?, BYTES_PER_SHARED_BYTE)?;
    }
    let relationships = format!("{workbook_part}.rels");
    spend_on_tags(archive, &["styles.xml"], &mut budget)?;
    spend_on_tags(archive, &[PACKAGE_PART, &workbook_part, &relationships], &mut budget)?;
    archive.check_checksums()?;
    let has_placeholders = is_calculated_on_load(archive, &workbook_part)?;

    let (mut book, mut sheets) = (Xlsx::new(archive.input.reader())?, Sheets::default());
    if book.sheets_metadata().len() > MAX_SHEETS {
        return Err(Error::TooLarge);
    }
    for listed in book.sheets_metadata().to_vec() {
        if listed.typ == SheetType::WorkSheet {
            let sheet = read_sheet(&mut book, &listed.name, has_placeholders, &mut budget)?;
            sheets.push(sheet, &mut budget)?;
        }
    }
    sheets.finish()
}

fn read_sheet(
    book: &mut Xlsx<InputReader>,
    name: &str,
    has_placeholders: bool,
    budget: &mut Budget,
) -> Result<Sheet, Error> {
    let mut sheet = Sheet::named(name);
    let mut cells = book.worksheet_cells_reader(name)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        sheet.add(cell.pos, describe(cell, has_placeholders), budget)?;
    }
    drop(cells);
    // `worksheet_style` would hold the whole rectangle round the styled cells.
    let mut cells = book.worksheet_cells_reader(name)?;
    while let Some((row, column, style)) = cells.next_style_id()? {
        let sides = cells.styles()[style].borders.as_ref();
        if let Some(sides) = sides.filter(|sides| sides.has_visible_borders()) {
            budget.spend(1, BYTES_PER_RULED_CELL)?;
            sheet.borders.draw((row, column), sides);
        }
    }
    drop(cells);
    for block in book.merge_cells_by_sheet_name(name)? {
        sheet.corrections.push((block.start, Kind::Merged));
        sheet.borders.hide_within(block.start, block.end);
    }
    Ok(sheet)
}

/// Whether the workbook asks for its formulas to be worked out when it is opened.
fn is_calculated_on_load(archive: &mut Archive, workbook_part: &str) -> Result<bool, Error> {
    let mut is_asked = false;
    for part in archive.parts_ending(workbook_part) {
        visit_tags(archive.reader(part)?, |tag| {
            let flag = tag.try_get_attribute("fullCalcOnLoad")?;
            is_asked |= flag.is_some_and(|flag| matches!(&*flag.value, "1" | "true"));
            Ok(())
        })?;
    }
    Ok(is_asked)
}

/// The name of the main part, without its folder. Refuses a document that is no workbook.
fn workbook_part_name(archive: &mut Archive) -> Result<String, Error> {
    let mut paths = Vec::new();
    for part in archive.parts_ending(PACKAGE_PART) {
        visit_tags(archive.reader(part)?, |tag| {
            let kind = tag.try_get_attribute("Type")?;
            if kind.is_some_and(|kind| kind.value.ends_with("/officeDocument"))
                && let Some(target) = tag.try_get_attribute("Target")?
            {
                paths.push(target.normalized_value(XmlVersion::Implicit1_0)?.into_owned());
            }
            Ok(())
        })?;
    }
    let [path] = paths.as_slice() else { return Err(Error::OtherDocument) };
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    match folder.trim_start_matches('/') {
        "word" => Err(Error::WordDocument),
        "ppt" => Err(Error::OtherDocument),
        _ if name.ends_with(".bin") => Err(Error::BinaryWorkbook),
        _ if name.is_empty() => Err(Error::damaged("it names no main part")),
        _ => Ok(name.into()),
    }
}

/// Spends what `calamine` may make of the parts with these endings. It copies an attribute's value
/// for each tag that refers to it, such as a font's name for each style.
fn spend_on_tags(
    archive: &mut Archive,
    endings: &[&str],
    budget: &mut Budget,
) -> Result<(), Error> {
    let (mut tags, mut longest_value) = (0, 0);
    for part in endings.iter().flat_map(|end| archive.parts_ending(end)).collect::<Vec<_>>() {
        visit_tags(archive.reader(part)?, |tag| {
            tags += 1;
            for attribute in attributes(tag) {
                longest_value = attribute?.value.len().max(longest_value);
            }
            budget.spend(1, BYTES_PER_TAG)
        })?;
    }
    budget.spend(tags, longest_value)
}

/// Programs that write formulas often save no results for them. XlsxWriter saves a 0 as a
/// placeholder, and asks for a calculation on loading.
fn describe(cell: XlsxCellFormulaMetadataRecord, has_placeholders: bool) -> (Kind, String) {
    use XlsxFormulaMetadata::{Normal, Shared};
    let (kind, text) = cell::describe(&cell.value.clone().into());
    let lacks_result = cell.value == DataRef::Empty || (has_placeholders && text == "0");
    match cell.formula.filter(|_| lacks_result) {
        Some(Normal { formula } | Shared { formula, .. }) => (Kind::Formula, format!("={formula}")),
        Some(_) => (Kind::Formula, "=".into()),
        None => (kind, text),
    }
}
