//! Bitmasks used as sets of small numbers, such as symbols or places in a region.

/// Iterates over the indices of the set bits, in ascending order.
#[inline(always)]
pub fn members(mut set: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let least = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(least)
    })
}
