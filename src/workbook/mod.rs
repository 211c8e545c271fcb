//! Reads the sheets of an `.xlsx`, `.xls` or `.ods` workbook.
//!
//! `calamine` reads the first two formats. It allocates as much memory as a file claims to need, so
//! everything that a workbook unpacks to is counted against the limit in [`budget`]. The work is
//! done in a [`background`] thread, because `calamine` cannot be interrupted, and panics on some
//! damaged files.

mod archive;
mod background;
mod borders;
mod budget;
mod cell;
mod error;
mod ods;
mod sheet;
mod xls;
mod xlsx;
mod xml;

use std::collections::HashSet;

use crate::cancel::Stop;
use background::Input;
pub use cell::{Kind, Place, cell_name};
pub use error::Error;
pub use sheet::{Cell, Sheet};

/// The magic bytes of a compound file, which is the container format of an `.xls`. A
/// password-protected `.xlsx` uses that container too.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// Whether a file that starts with these bytes is a zip archive or a compound file, which are the
/// containers that workbooks use.
pub fn is_container(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(COMPOUND_FILE)
}

/// Reads every sheet of a workbook. The format is detected from the content.
///
/// ```
/// use boardcheck::workbook;
///
/// let empty_zip = [b"PK\x05\x06".as_slice(), &[0; 18]].concat();
/// let error = workbook::read(empty_zip, &|| false).unwrap_err();
/// assert_eq!(error.to_string(), "is a zip archive, not a workbook; unpack it first");
/// ```
pub fn read(bytes: Vec<u8>, stop: Stop) -> Result<Vec<Sheet>, Error> {
    let sheets = background::run(bytes, stop, read_any_format)?;
    match sheets.iter().map(|sheet| &sheet.name).collect::<HashSet<_>>().len() {
        0 => Err(Error::damaged("it has no sheets")),
        names if names < sheets.len() => Err(Error::damaged("two sheets have the same name")),
        _ => Ok(sheets),
    }
}

fn read_any_format(input: Input) -> Result<Vec<Sheet>, Error> {
    if input.bytes.starts_with(COMPOUND_FILE) {
        return xls::read(input);
    }
    let mut archive = archive::Archive::open(input)?;
    if archive.has_part(ods::MIME_TYPE_PART) {
        ods::read(&mut archive)
    } else if archive.has_part(xlsx::PACKAGE_PART) {
        xlsx::read(&mut archive)
    } else {
        Err(Error::PlainZip)
    }
}
