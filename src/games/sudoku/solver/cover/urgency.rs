//! Chooses the constraint to guess at: the one with the most failures per remaining candidate.

use crate::simd;

/// Constraints are compared in groups of this many, with vector instructions and no branch.
const GROUP: usize = 64;

/// Returns the most urgent constraint, or the first of them if there is a tie. Returns `None` if no
/// constraint has more than one candidate.
pub fn most_urgent(open: &[u32], failures: &[u32]) -> Option<usize> {
    simd::widened(
        #[inline(always)]
        || {
            let (mut best_group, mut most) = (None, 0);
            for (group, (open, failures)) in
                open.chunks(GROUP).zip(failures.chunks(GROUP)).enumerate()
            {
                let mut most_in_group = 0;
                for (&open, &failures) in open.iter().zip(failures) {
                    most_in_group = most_in_group.max(urgency(open, failures));
                }
                if most_in_group > most {
                    (best_group, most) = (Some(group), most_in_group);
                }
            }
            (best_group? * GROUP..open.len()).find(|&at| urgency(open[at], failures[at]) == most)
        },
    )
}

/// Returns failures per candidate, or 0 if there are fewer than two candidates. The result is the
/// bit pattern of a non-negative float, which sorts in the same order as its value.
#[inline(always)]
fn urgency(open: u32, failures: u32) -> u32 {
    let candidates = open.count_ones();
    if candidates > 1 { (failures as f32 / candidates as f32).to_bits() } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn met_constraints_are_passed_over() {
        assert_eq!(most_urgent(&[0b100, 0, 0b001], &[9, 9, 9]), None);
    }

    #[test]
    fn failures_can_outweigh_candidates() {
        assert_eq!(most_urgent(&[0b111, 0b011], &[1, 1]), Some(1));
        assert_eq!(most_urgent(&[0b111, 0b011], &[2, 1]), Some(0));
    }

    #[test]
    fn the_first_of_equals_wins_across_groups() {
        let mut open = [0b111; 3 * GROUP];
        (open[GROUP + 5], open[2 * GROUP]) = (0b011, 0b110);
        assert_eq!(most_urgent(&open, &[1; 3 * GROUP]), Some(GROUP + 5));
    }
}
