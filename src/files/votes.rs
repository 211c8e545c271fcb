//! Letting most lines of a file decide, so that a few damaged ones do not.

use std::collections::BTreeMap;

/// The number that occurs most often. Of two that occur equally often, it is the greater.
pub fn commonest(numbers: impl Iterator<Item = usize>) -> Option<usize> {
    let mut counts = BTreeMap::new();
    numbers.for_each(|number| *counts.entry(number).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(number, _)| number)
}

/// Whether some votes are at least half of all. With no voters, they never are.
pub fn is_at_least_half(votes: usize, voters: usize) -> bool {
    2 * votes >= voters.max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tie_goes_to_the_greater_number() {
        assert_eq!(commonest([3, 9, 3, 4].into_iter()), Some(3));
        assert_eq!(commonest([3, 9].into_iter()), Some(9));
    }
}
