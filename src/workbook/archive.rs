//! The zip archive of XML parts that an `.xlsx` or `.ods` is.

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
    /// Refuses an archive that needs a password, or that claims to unpack to too much. Reading a
    /// part fails if it has more than it claims.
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

    /// The parts whose names end like this, in any case and with either kind of slash, which is
    /// how loosely `calamine` looks for them.
    pub fn parts_ending(&self, ending: &str) -> Vec<usize> {
        let plain = |name: &[u8]| String::from_utf8_lossy(name).to_lowercase().replace('\\', "/");
        let ending = plain(ending.as_bytes());
        let names = self.zip.file_names_raw().enumerate();
        names.filter(|(_, name)| plain(name).ends_with(&ending)).map(|(part, _)| part).collect()
    }

    /// Reads each part to its end, where its checksum is tested. `calamine` stops short of that,
    /// and would not notice a changed digit.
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
