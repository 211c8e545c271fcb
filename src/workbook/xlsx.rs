//! `.xlsx`, whose sheets `calamine` streams, so that a far-off cell costs no more than a near one.

use calamine::{DataRef, Reader, SheetType, Xlsx, XlsxCellFormulaMetadataRecord};

use super::archive::Archive;
use super::background::InputReader;
use super::borders::Sides;
use super::budget::Budget;
use super::cell::{self, Kind};
use super::error::Error;
use super::sheet::Sheet;
use super::xml::{self, Node, Tag};

/// The part that names the main part of any Office document.
pub const PACKAGE_PART: &str = "_rels/.rels";

/// What a tag of the main part counts for. `calamine` looks each sheet up in a list, so their
/// number must stay in the ten thousands.
const BYTES_PER_LISTED_TAG: usize = 1 << 13;

pub fn read(archive: &mut Archive) -> Result<Vec<Sheet>, Error> {
    let (main_part, mut budget) = (main_part(archive)?, Budget::WHOLE);
    archive.check_checksums()?;
    visit_tags(archive, "sharedStrings.xml", |_| budget.spend(1, size_of::<String>()))?;
    let mut trusts_zeros = true;
    visit_tags(archive, &main_part, |tag| {
        // Either way, no spreadsheet may ever have worked out the results that are stored.
        trusts_zeros &= !matches!(tag.get("fullCalcOnLoad")?.as_deref(), Some("1" | "true"))
            && tag.get("calcMode")?.as_deref() != Some("manual");
        budget.spend(1, BYTES_PER_LISTED_TAG)
    })?;
    let styles = sides_of_styles(archive, &mut budget)?;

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
    styles: &[Sides],
    trusts_zeros: bool,
    budget: &mut Budget,
) -> Result<Sheet, Error> {
    let mut sheet = Sheet::named(name);
    let mut cells = book.worksheet_cells_reader(name)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        sheet.add(cell.pos, &describe(cell, trusts_zeros), budget)?;
    }
    drop(cells);
    if styles.iter().any(|sides| sides.any()) {
        let mut cells = book.worksheet_cells_reader(name)?;
        while let Some((row, column, style)) = cells.next_style_id()? {
            if let Some(&sides) = styles.get(style).filter(|sides| sides.any()) {
                budget.spend(1, Sides::BYTES)?;
                sheet.borders.draw((row, column), sides);
            }
        }
    }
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

/// The borders of each style of cell. `calamine` knows nothing of `<start>` and `<end>`.
///
/// It also copies a value, such as a font's name, into each style that refers to it, which is paid
/// for here.
fn sides_of_styles(archive: &mut Archive, budget: &mut Budget) -> Result<Vec<Sides>, Error> {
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
                (_, name @ ("borders" | "cellXfs"), _) => list = name.into(),
                ("borders", "border", _) => borders.push(Sides::default()),
                ("borders", side, Some(sides)) => {
                    sides.set(side, tag.get("style")?.is_some_and(|style| style != "none"));
                }
                ("cellXfs", "xf", _) => {
                    let border = tag.get("borderId")?.and_then(|id| id.parse::<usize>().ok());
                    styles.push(border.and_then(|id| borders.get(id).copied()).unwrap_or_default());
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

/// The name of the main part, without its folder. Refuses a document that is no workbook.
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
