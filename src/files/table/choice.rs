//! Which of a table's columns is read, and what the others are.

use super::record::Slot;
use super::survey::Candidate;
use crate::board::notation::EMPTY;
use crate::files::error::Refusal;
use crate::files::request::{Column, Reading};
use crate::files::solution::{continues, solves};

/// The place of a column that the user has named. Its exact name counts before one in another case.
pub fn place(column: &Column, names: &[String], len: usize) -> Result<usize, Refusal> {
    match column {
        Column::Numbered(at) => {
            Some(*at).filter(|&at| at < len).ok_or(Refusal::NoColumnNumbered { columns: len })
        }
        Column::Named(wanted) => names
            .iter()
            .position(|name| name == wanted)
            .or_else(|| names.iter().position(|name| column.is_named(name)))
            .ok_or_else(|| Refusal::NoColumnNamed {
                wanted: wanted.clone(),
                known: names.to_vec(),
            }),
    }
}

/// The leftmost column of boards, unless those are the solutions of another. A column of damaged
/// boards counts if full ones follow it, since a solution never stands in for its puzzle.
pub fn puzzles(free: &[&Candidate], reading: Reading) -> Option<Slot> {
    let usual: Vec<_> = free.iter().filter(|candidate| candidate.is_usual).collect();
    let has_solutions = |at: usize| {
        reading.notation.quirks.has_solutions
            && usual.get(at + 1).is_some_and(|it| it.are_all_full())
    };
    let is_like_puzzles =
        |at: usize| usual[at].is_real || (has_solutions(at) && usual[at].has_gaps);
    let first = usual[(0..usual.len()).find(|&at| is_like_puzzles(at))?];
    let is_solved = |other: &&&Candidate| {
        2 * first.boards.iter().flatten().filter(|it| it.contains(&EMPTY)).count()
            <= first.boards.len()
            && first.any_beside(other, |board, puzzle| solves(board, puzzle, reading.notation))
    };
    Some(free.iter().find(is_solved).unwrap_or(first).slot.clone())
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
    let are_damaged = !column.is_real && !column.has_gaps;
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
    let with_boards: Vec<_> =
        free.iter().copied().filter(|it| it.is_real && !repeats_the_puzzle(it, reading)).collect();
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
