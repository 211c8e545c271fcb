//! The size limit for a workbook.

use super::error::Error;

/// The limit on a workbook's unpacked size and, separately, on the memory that its cells take. A
/// million rows of puzzles and their solutions come to about 350 MiB.
const MAX_MEBIBYTES: usize = 512;

/// The number of bytes that can still be used before the limit is reached.
#[derive(Clone, Copy, Debug)]
pub struct Budget(usize);

impl Budget {
    pub const WHOLE: Self = Self(MAX_MEBIBYTES << 20);

    /// Deducts `count` items of `size` bytes each, or fails if that would exceed the limit.
    pub fn spend(&mut self, count: usize, size: usize) -> Result<(), Error> {
        let too_large = Error::TooLarge { limit_in_mebibytes: MAX_MEBIBYTES };
        self.0 = self.0.checked_sub(count.saturating_mul(size)).ok_or(too_large)?;
        Ok(())
    }
}
