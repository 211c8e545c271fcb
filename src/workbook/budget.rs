//! The one limit on a workbook.

use super::error::Error;

/// What a workbook may unpack to, and what its cells may then take in memory. A million rows of
/// puzzles and their solutions come to about 350 MiB.
const MAX_MEBIBYTES: usize = 512;

/// The bytes that are left of the limit.
#[derive(Clone, Copy, Debug)]
pub struct Budget(usize);

impl Budget {
    pub const WHOLE: Self = Self(MAX_MEBIBYTES << 20);

    /// Takes the room for `count` things of `size` bytes each.
    pub fn spend(&mut self, count: usize, size: usize) -> Result<(), Error> {
        let too_large = Error::TooLarge { limit_in_mebibytes: MAX_MEBIBYTES };
        self.0 = self.0.checked_sub(count.saturating_mul(size)).ok_or(too_large)?;
        Ok(())
    }
}
