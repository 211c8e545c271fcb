//! Which of a table's columns is read, and what the others are.

use super::record::Slot;
use super::survey::Candidate;
use crate::board::notation::EMPTY;
use crate::files::entry::solves;
use crate::files::error::Refusal;
use crate::files::request::{Column, Reading};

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

/// The column of their solutions: one that solves them, or else the only one of full boards.
pub fn solutions(puzzles: &Candidate, free: &[&Candidate], reading: Reading) -> Option<Slot> {
    let others = free
        .iter()
        .filter(|other| other.slot != puzzles.slot && reading.notation.quirks.has_solutions);
    let solving = others.clone().find(|other| {
        other.any_beside(puzzles, |board, puzzle| solves(board, puzzle, reading.notation))
    });
    let full: Vec<_> = others
        .filter(|other| other.is_usual && other.are_all_full() && !puzzles.are_all_full())
        .collect();
    solving
        .or(full.first().copied().filter(|_| full.len() == 1))
        .map(|candidate| candidate.slot.clone())
}

/// The leftmost column that holds boards, or whose name says that it holds answers. It may well
/// have no board at all. One that only repeats the puzzle counts last.
pub fn answers(
    free: &[&Candidate],
    names: &[String],
    unused: &[usize],
    reading: Reading,
) -> Result<Option<Slot>, Refusal> {
    let repeats_the_puzzle = |it: &Candidate| {
        it.boards.iter().flatten().all(|cells| Some(cells) == reading.request.puzzle.as_ref())
    };
    let with_boards =
        free.iter().find(|it| it.is_real && !repeats_the_puzzle(it)).map(|it| it.slot.clone());
    let named = unused
        .iter()
        .find(|&&at| names.get(at).is_some_and(|name| names_answers(name)))
        .map(|&at| at..at + 1);
    Ok(match (with_boards, named, unused) {
        (Some(boards), Some(named), _) if boards.contains(&named.start) => Some(boards),
        // The boards may be the key, and the answers all be wrong.
        (Some(boards), Some(named), _)
            if boards.start < named.start
                && !names.get(boards.start).is_some_and(|it| names_answers(it)) =>
        {
            return Err(Refusal::NoAnswers);
        }
        (_, Some(slot), _) | (Some(slot), None, _) => Some(slot),
        (None, None, _) if reading.request.givens.is_none() => puzzles(free, reading),
        (None, None, &[only]) => Some(only..only + 1),
        (None, None, _) => return Err(Refusal::NoAnswers),
    })
}

/// Whether a name ends as `Your answer` and `model_reply` do.
pub fn names_answers(name: &str) -> bool {
    let name = name.trim_end_matches(|last: char| !last.is_alphabetic()).to_lowercase();
    ["answer", "answers", "reply", "response", "completion", "prediction", "output"]
        .iter()
        .any(|word| name.ends_with(word))
}
