//! Which of a table's columns is read, and what the others are.

use super::candidates::Candidate;
use super::record::Slot;
use crate::board::cells::EMPTY;
use crate::files::refusal::Refusal;
use crate::files::request::Reading;
use crate::files::solution::{continues, solves};

/// The column of puzzles: the leftmost column of boards, unless those solve the boards of another.
/// `free` has the candidates that the user has not named for another purpose.
pub fn puzzles(free: &[&Candidate], reading: Reading) -> Option<Slot> {
    let first = free.iter().copied().find(|it| it.is_usual && it.has_a_board)?;
    let solved = free.iter().copied().find(|other| are_solutions_of(first, other, reading));
    let damaged = free.iter().copied().find(|other| are_damaged_puzzles_of(other, first, reading));
    Some(solved.or(damaged).unwrap_or(first).slot.clone())
}

/// Whether a column has damaged boards with empty cells, beside a column of full grids. Those are
/// then the puzzles, because a solution must never stand in for its puzzle.
fn are_damaged_puzzles_of(column: &Candidate, solutions: &Candidate, reading: Reading) -> bool {
    reading.notation.quirks.has_solutions
        && solutions.are_all_full()
        && column.is_usual
        && column.has_empty_cells
        && !column.has_a_board
}

/// Whether a column solves another in some record, and at most half of its own boards are unfinished.
fn are_solutions_of(column: &Candidate, puzzles: &Candidate, reading: Reading) -> bool {
    let unfinished = column.boards.iter().flatten().filter(|cells| cells.contains(&EMPTY)).count();
    2 * unfinished <= column.boards.len()
        && column.any_beside(puzzles, |board, puzzle| solves(board, puzzle, reading.notation))
}

/// The column of the puzzles' solutions: one that solves them, or else the only one that is
/// [meant to](is_meant_as_solutions).
pub fn solutions(puzzles: &Candidate, free: &[&Candidate], reading: Reading) -> Option<Slot> {
    if !reading.notation.quirks.has_solutions {
        return None;
    }
    let others = free.iter().filter(|other| other.slot != puzzles.slot);
    let solving = others.clone().find(|other| {
        other.any_beside(puzzles, |board, puzzle| solves(board, puzzle, reading.notation))
    });
    if let Some(solving) = solving {
        return Some(solving.slot.clone());
    }
    let meant: Vec<_> = others.filter(|it| is_meant_as_solutions(it, puzzles, reading)).collect();
    match meant[..] {
        [only] => Some(only.slot.clone()),
        _ => None,
    }
}

/// Whether a column holds full grids beside puzzles. If solutions were asked for, grids that are all
/// damaged count too, and so do grids that are all unfinished but keep their puzzles' clues.
fn is_meant_as_solutions(column: &Candidate, puzzles: &Candidate, reading: Reading) -> bool {
    if !column.is_usual || puzzles.are_all_full() {
        return false;
    }
    let are_damaged = !column.has_a_board && !column.has_empty_cells;
    let are_unfinished = column.any_beside(puzzles, continues)
        && !column.any_beside(puzzles, |board, puzzle| !continues(board, puzzle));
    column.are_all_full() || (reading.request.wants_solutions && (are_damaged || are_unfinished))
}

/// Whether a column that the user did not name may hold solutions, and not the boards that were
/// meant. Answers are supposed to be full, so they are in doubt only if another column is named as
/// answers are.
pub fn may_be_solutions(chosen: &Candidate, names: &[String], reading: Reading) -> bool {
    let request = reading.request;
    if request.column.is_some()
        || !reading.notation.quirks.has_solutions
        || !chosen.has_only_full_grids()
    {
        return false;
    }
    if request.expects_answers || request.givens.is_some() {
        return !is_named_as_answers(chosen, names) && names.iter().any(|it| names_answers(it));
    }
    true
}

/// The column of answers. It is the leftmost that holds boards, other than copies of the puzzle or
/// an answer key. If no column does, it is one whose name says that it holds answers, which are then
/// all malformed.
pub fn answers(
    free: &[&Candidate],
    names: &[String],
    unused: &[usize],
    reading: Reading,
) -> Result<Option<Slot>, Refusal> {
    let named = unused.iter().find(|&&at| names.get(at).is_some_and(|name| names_answers(name)));
    let with_boards: Vec<_> = free
        .iter()
        .copied()
        .filter(|it| it.has_a_board && !repeats_the_puzzle(it, reading))
        .collect();
    if let [first, others @ ..] = &with_boards[..] {
        let chosen = Ok(Some(first.slot.clone()));
        return match named {
            _ if is_named_as_answers(first, names) => chosen,
            _ if others.iter().any(|it| is_named_as_answers(it, names)) => Err(Refusal::NoAnswers),
            Some(&at) if is_an_answer_key(first, names) && at < first.slot.start => {
                Ok(Some(at..at + 1))
            }
            Some(_) if is_an_answer_key(first, names) => Err(Refusal::NoAnswers),
            _ => chosen,
        };
    }
    match (named, unused) {
        (Some(&at), _) => Ok(Some(at..at + 1)),
        (None, _) if reading.request.givens.is_none() => Ok(puzzles(free, reading)),
        (None, &[only]) => Ok(Some(only..only + 1)),
        (None, _) => Err(Refusal::NoAnswers),
    }
}

fn repeats_the_puzzle(column: &Candidate, reading: Reading) -> bool {
    column.boards.iter().flatten().all(|cells| Some(cells) == reading.request.puzzle.as_ref())
}

fn is_named_as_answers(column: &Candidate, names: &[String]) -> bool {
    column.slot.clone().any(|at| names.get(at).is_some_and(|name| names_answers(name)))
}

/// Whether a column has a full grid in every record, under a name such as `solution`. Scoring it in
/// place of replies that have no grid would give everybody full marks.
fn is_an_answer_key(column: &Candidate, names: &[String]) -> bool {
    const NAMES_OF_KEYS: [&str; 7] =
        ["solution", "solutions", "key", "target", "truth", "label", "expected"];
    let name = names.get(column.slot.start);
    column.are_all_full()
        && column.boards.iter().all(Option::is_some)
        && name.is_some_and(|name| ends_with_one_of(name, &NAMES_OF_KEYS))
}

/// Whether a name ends as `Your answer` and `model_reply` do.
pub fn names_answers(name: &str) -> bool {
    const NAMES_OF_ANSWERS: [&str; 7] =
        ["answer", "answers", "reply", "response", "completion", "prediction", "output"];
    ends_with_one_of(name, &NAMES_OF_ANSWERS)
}

/// Letter case is ignored, and so are any digits and punctuation at the end of the name.
fn ends_with_one_of(name: &str, words: &[&str]) -> bool {
    let name = name.trim_end_matches(|last: char| !last.is_alphabetic()).to_lowercase();
    words.iter().any(|word| name.ends_with(word))
}

#[cfg(test)]
mod tests {
    use crate::files::refusal::Refusal;
    use crate::files::request::Reading;
    use crate::files::table::Table;
    use crate::files::testing::*;

    /// The column that is read, or `None` if the file is refused because that is unclear.
    fn chosen(text: &str, reading: Reading) -> Option<usize> {
        match Table::find(&records(text), None, reading) {
            Err(Refusal::NoAnswers) => None,
            table => Some(table.unwrap().unwrap().boards.start),
        }
    }

    #[test]
    fn the_leftmost_column_is_read_unless_it_solves_another() {
        assert_eq!(chosen(&format!("{OTHER_PUZZLE},{PUZZLE}"), sudoku()), Some(0));
        assert_eq!(chosen(&format!("{SOLUTION},{PUZZLE}"), sudoku()), Some(1));
    }

    #[test]
    fn a_damaged_puzzle_is_read_and_not_its_solution() {
        assert_eq!(chosen(&format!("{},{SOLUTION}", &PUZZLE[1..]), sudoku()), Some(0));
        assert_eq!(chosen(&format!("{SOLUTION},{}", &PUZZLE[1..]), sudoku()), Some(1));
    }

    #[test]
    fn answers_are_boards_before_they_are_a_name_but_are_never_the_key() {
        let scoring = sudoku_with(|request| request.expects_answers = true);
        assert_eq!(chosen(&format!("Checked your answer?,grid\nYes,{SOLUTION}"), scoring), Some(1));
        assert_eq!(chosen(&format!("reply,solution\nNo,{SOLUTION}"), scoring), Some(0));
        assert_eq!(chosen(&format!("solution,reply\n{SOLUTION},No"), scoring), None);
    }
}
