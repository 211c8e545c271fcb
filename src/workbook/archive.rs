//! Reads the container of an `.xlsx` or `.ods`, which is a zip archive of XML files, called parts.

use std::io::{self, BufRead, BufReader};

use zip::ZipArchive;

use super::background::{Input, InputReader};
use super::budget::Budget;
use super::error::Error;

pub struct Archive<'a> {
    pub input: Input<'a>,
    zip: ZipArchive<InputReader<'a>>,
}

impl<'a> Archive<'a> {
    /// Opens an archive, unless it needs a password or its declared unpacked size is over the
    /// limit. Reading a part later fails if it is larger than it was declared to be.
    pub fn open(input: Input<'a>) -> Result<Self, Error> {
        let (zip, mut budget) = (ZipArchive::new(input.reader())?, Budget::WHOLE);
        for part in 0..zip.len() {
            let part = zip.by_index_data(part)?;
            if part.encrypted() {
                return Err(Error::Encrypted);
            }
            budget.spend(1, part.size().try_into().unwrap_or(usize::MAX))?;
        }
        Ok(Self { input, zip })
    }

    pub fn has_part(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    /// The indices of the parts whose names end with `ending`, ignoring case and treating `\` as
    /// `/`. `calamine` matches names just as loosely.
    pub fn parts_ending(&self, ending: &str) -> Vec<usize> {
        let plain = |name: &[u8]| String::from_utf8_lossy(name).to_lowercase().replace('\\', "/");
        let ending = plain(ending.as_bytes());
        let names = self.zip.file_names_raw().enumerate();
        names.filter(|(_, name)| plain(name).ends_with(&ending)).map(|(part, _)| part).collect()
    }

    /// Reads each part to its end, which is when its checksum is verified. `calamine` stops before
    /// the end, so it would not notice a corrupted digit.
    pub fn check_checksums(&mut self) -> Result<(), Error> {
        for part in 0..self.zip.len() {
            io::copy(&mut self.zip.by_index(part)?, &mut io::sink())?;
        }
        Ok(())
    }

    pub fn part(&mut self, part: usize) -> Result<impl BufRead, Error> {
        Ok(BufReader::new(self.zip.by_index(part)?))
    }

    pub fn part_named(&mut self, name: &str) -> Result<impl BufRead, Error> {
        let part = self.zip.index_for_name(name);
        self.part(part.ok_or_else(|| Error::damaged(format!("it has no {name}")))?)
    }
}
