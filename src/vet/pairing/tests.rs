use super::*;
use crate::vet::examples::*;

/// The line of each entry that comes out, with the line of its solution.
type Lines = Vec<(usize, Option<usize>)>;

fn run(pairing: &mut Pairing, lines: &[&str]) -> Lines {
    let checker = Checker::new(job(), false, None);
    let mut out = Vec::new();
    for entry in entries(lines) {
        pairing.push(entry.unwrap(), &checker, &|| false).unwrap();
        out.extend(std::iter::from_fn(|| pairing.pop()));
        let room_between_lookups = pairing.most_waiting.div_ceil(LOOKUPS_PER_WINDOW);
        assert!(pairing.waiting.len() <= pairing.most_waiting + room_between_lookups);
    }
    pairing.end(&checker, &|| false).unwrap();
    out.extend(std::iter::from_fn(|| pairing.pop()));
    out.iter().map(|entry| (entry.line, entry.solution.as_ref().map(|it| it.line))).collect()
}

fn paired(lines: &[&str]) -> Lines {
    run(&mut Pairing::new(16), lines)
}

#[test]
fn a_full_grid_may_stand_on_either_side_of_its_puzzle() {
    assert_eq!(paired(&[PUZZLE_A, SOLUTION_A, SOLUTION_B, PUZZLE_B]), [(1, Some(2)), (4, Some(3))]);
}

#[test]
fn an_unfinished_solution_counts_only_right_after_its_puzzle() {
    assert_eq!(paired(&[PUZZLE_A, A_UNFINISHED]), [(1, Some(2))]);
    assert_eq!(paired(&[A_UNFINISHED, PUZZLE_A]), [(1, None), (2, None)]);
    assert_eq!(paired(&[PUZZLE_A, PUZZLE_B, A_UNFINISHED]), [(1, None), (2, None), (3, None)]);
}

#[test]
fn an_easier_version_with_its_own_solution_is_a_puzzle() {
    let lines = [PUZZLE_A, A_UNFINISHED, PUZZLE_B, SOLUTION_A, SOLUTION_A, SOLUTION_B];
    assert_eq!(paired(&lines), [(1, Some(4)), (2, Some(5)), (3, Some(6))]);
}

#[test]
fn a_copy_of_a_puzzle_is_not_its_solution() {
    assert_eq!(paired(&[PUZZLE_A, PUZZLE_A]), [(1, None), (2, None)]);
}

#[test]
fn each_solution_serves_one_puzzle() {
    let lines = [PUZZLE_A, PUZZLE_A, PUZZLE_A, PUZZLE_B, SOLUTION_A, SOLUTION_A];
    assert_eq!(paired(&lines), [(1, Some(5)), (2, Some(6)), (3, None), (4, None)]);
}

#[test]
fn a_right_solution_far_away_beats_a_close_one_nearby() {
    let lines = [PUZZLE_A, A_WITH_A_CHANGED_CLUE, PUZZLE_B, SOLUTION_B, SOLUTION_A];
    assert_eq!(paired(&lines), [(1, Some(5)), (2, None), (3, Some(4))]);
}

#[test]
fn a_solution_with_a_slip_finds_its_puzzle() {
    let lines = [PUZZLE_A, PUZZLE_B, A_WITH_A_CHANGED_CLUE, SOLUTION_B];
    assert_eq!(paired(&lines), [(1, Some(3)), (2, Some(4))]);
}

#[test]
fn a_leftover_grid_belongs_to_the_puzzle_right_before_it() {
    assert_eq!(paired(&[PUZZLE_A, SOLUTION_C]), [(1, Some(2))]);
    assert_eq!(paired(&[PUZZLE_A, A_CUT_SHORT]), [(1, Some(2))]);
    assert_eq!(paired(&[SOLUTION_C, PUZZLE_A]), [(1, None), (2, None)]);
}

#[test]
fn a_damaged_puzzle_is_not_taken_for_a_solution() {
    assert_eq!(paired(&[PUZZLE_A, &PUZZLE_B[1..]]), [(1, None), (2, None)]);
}

#[test]
fn solutions_that_are_out_of_order_are_noticed() {
    for (lines, expected) in [
        ([PUZZLE_A, SOLUTION_B, PUZZLE_B, SOLUTION_C, PUZZLE_C, SOLUTION_A], true),
        ([PUZZLE_A, PUZZLE_B, PUZZLE_C, SOLUTION_A, SOLUTION_C, SOLUTION_B], true),
        ([PUZZLE_A, PUZZLE_B, PUZZLE_C, SOLUTION_A, SOLUTION_B, SOLUTION_C], false),
        ([SOLUTION_A, PUZZLE_A, SOLUTION_B, PUZZLE_B, SOLUTION_C, PUZZLE_C], false),
    ] {
        let mut pairing = Pairing::new(16);
        assert_eq!(run(&mut pairing, &lines).len(), 3);
        assert_eq!(pairing.is_out_of_order, expected, "{lines:?}");
    }
}

#[test]
fn past_the_limit_the_oldest_puzzle_goes_without_its_solution() {
    let file = |between| [vec![PUZZLE_A], vec![PUZZLE_B; between], vec![SOLUTION_A]].concat();
    assert_eq!(run(&mut Pairing::with_limit(10), &file(9))[0], (1, Some(11)));
    assert_eq!(run(&mut Pairing::with_limit(10), &file(100))[0], (1, None));
}

#[test]
fn as_many_puzzles_as_may_wait_all_get_their_solutions() {
    let lines = [[PUZZLE_A, PUZZLE_B].repeat(5), [SOLUTION_A, SOLUTION_B].repeat(5)].concat();
    let expected: Lines = (1..=10).map(|line| (line, Some(line + 10))).collect();
    assert_eq!(run(&mut Pairing::with_limit(10), &lines), expected);
}
