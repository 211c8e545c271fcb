use super::examples::*;
use super::*;
use Verdict::*;

/// The verdicts of `--with-solutions --duplicates` on a file with these lines.
fn verdicts(lines: &[&str]) -> Vec<Verdict> {
    let mut duplicates = Duplicates::new(job().sudoku().unwrap()).unwrap();
    duplicates.begin_file("file".into());
    let settings = Settings { reports_all: true, timeout: None };
    let mut vetting = Vetting::new(job(), entries(lines), settings);
    let (_, outcomes) = vetting.next(Some(&mut duplicates), &|| false).unwrap();
    outcomes.iter().map(|outcome| outcome.verdict).collect()
}

#[test]
fn a_puzzle_is_fine_only_with_a_right_solution() {
    assert_eq!(verdicts(&[PUZZLE_A, SOLUTION_A]), [Fine]);
    assert_eq!(verdicts(&[PUZZLE_A]), [Unverified]);
    for bad in [SOLUTION_C, A_WITH_A_CHANGED_CLUE, A_UNFINISHED, A_CUT_SHORT] {
        assert_eq!(verdicts(&[PUZZLE_A, bad]), [Invalid], "{bad}");
        assert_eq!(verdicts(&["puzzle,key", &format!("{PUZZLE_A},{bad}")]), [Invalid], "{bad}");
    }
}

#[test]
fn a_fault_of_the_board_itself_outranks_a_missing_solution() {
    let lines = [SOLUTION_C, "11..............", "12..", "12....1..1.34.."];
    assert_eq!(verdicts(&lines), [Invalid, Invalid, Malformed, Malformed]);
}

#[test]
fn a_copy_of_an_accepted_puzzle_is_a_duplicate_unless_it_is_invalid() {
    let lines = [PUZZLE_A, SOLUTION_A, PUZZLE_B, SOLUTION_B, PUZZLE_C, PUZZLE_A, A_CUT_SHORT];
    assert_eq!(verdicts(&lines), [Fine, Duplicate, Duplicate, Invalid]);
}

#[test]
fn a_corrected_second_try_is_accepted() {
    assert_eq!(verdicts(&[PUZZLE_A, A_CUT_SHORT, PUZZLE_A, SOLUTION_A]), [Invalid, Fine]);
    assert_eq!(verdicts(&[PUZZLE_A, PUZZLE_A, SOLUTION_A]), [Unverified, Fine]);
}

#[test]
fn a_stop_is_never_taken_for_the_end_of_the_file() {
    let mut vetting = Vetting::new(job(), entries(&[PUZZLE_A, SOLUTION_A]), Settings::default());
    assert!(vetting.next(None, &|| true).is_err_and(|refusal| refusal.is_urgent()));
}
