//! What is wrong with a sudoku, in words.

use super::{Worded, cell_name, cell_names, push_cell_name};
use crate::board::cells::EMPTY;
use crate::board::fault::Origin;
use crate::board::violation::{Rule, Violation};
use crate::games::sudoku::{Findings, Repeat, Score, Sudoku, Uniqueness, Variant};

/// Lists the repeats, then the changed givens, and then a lack of exactly one solution.
pub fn violations(sudoku: &Sudoku, cells: &[u8], givens: &[u8], found: &Findings) -> Vec<Worded> {
    let repeats = found.repeats.iter().map(|each| repeat(sudoku, cells, each));
    let changed = found.changed_givens.iter().map(|&at| changed_given(sudoku, cells, givens, at));
    let uniqueness = found.uniqueness.iter().filter_map(|each| not_unique(sudoku, each));
    repeats.chain(changed).chain(uniqueness).collect()
}

/// The changed givens of a scored answer, then its wrong entries. The solution is not given away.
pub fn slips(sudoku: &Sudoku, [cells, givens]: [&[u8]; 2], score: &Score) -> Vec<Worded> {
    let changed = score.changed.iter().map(|at| changed_given(sudoku, cells, givens, at));
    let wrong = (!score.wrong.is_empty()).then(|| {
        let cells: Vec<_> = score.wrong.iter().collect();
        let subject = if cells.len() == 1 { "entry is" } else { "entries are" };
        let names = cell_names(&cells, sudoku.notation().shape);
        let sentence = format!("{} {subject} wrong: {names}", cells.len());
        (Violation { rule: Rule::Wrong, cells }, sentence)
    });
    changed.chain(wrong).collect()
}

/// The subject of a sentence about an answer.
pub const ANSWER: Origin = Origin::Shell("answer");

/// The violation for a malformed answer. `sentence` gives the reason.
pub fn malformed(sentence: String) -> Worded {
    (Violation { rule: Rule::Malformed, cells: Vec::new() }, sentence)
}

/// What is wrong with a puzzle's solution, if anything. The words follow a subject such as "the
/// solution at line 3".
pub fn wrong_solution(sudoku: &Sudoku, [solution, puzzle]: [&[u8]; 2]) -> Option<Worded> {
    let faults = violations(sudoku, solution, puzzle, &sudoku.explain(solution, Some(puzzle)));
    let mut cells: Vec<_> = faults.iter().flat_map(|(fault, _)| &fault.cells).copied().collect();
    let complaint = match &faults[..] {
        [] => {
            cells.extend((0..solution.len()).filter(|&at| solution[at] == EMPTY));
            cells.first()?;
            format!(
                "is unfinished: it has no digit in {}",
                cell_names(&cells, sudoku.notation().shape)
            )
        }
        [(_, only)] => format!("does not solve the puzzle: {only}"),
        // A changed given is the likelier cause, and comes last.
        [others @ .., (_, last)] => {
            format!("does not solve the puzzle: {last} (and {} more)", others.len())
        }
    };
    cells.sort_unstable();
    cells.dedup();
    Some((Violation { rule: Rule::Solution, cells }, complaint))
}

pub fn missing_solution() -> Worded {
    let sentence =
        "the file does not give this puzzle's solution; add it, or leave out --with-solutions"
            .into();
    (Violation { rule: Rule::Solution, cells: Vec::new() }, sentence)
}

/// The violation for a puzzle's malformed solution. `sentence` gives the reason.
pub fn malformed_solution(sentence: String) -> Worded {
    (Violation { rule: Rule::Solution, cells: Vec::new() }, sentence)
}

pub fn full_grid() -> Worded {
    let sentence = "the grid is already complete, so it is not a puzzle".into();
    (Violation { rule: Rule::Full, cells: Vec::new() }, sentence)
}

/// The violation of [`full_grid`], with advice for a user of the command.
pub fn full_grid_in_a_file(has_looked_for_solutions: bool) -> Worded {
    let (violation, sentence) = full_grid();
    let advice = if has_looked_for_solutions {
        "its puzzle is missing or malformed"
    } else {
        "add --with-solutions"
    };
    (violation, format!("{sentence}; if it is a solution, {advice}"))
}

/// A hint for a classic puzzle with several solutions.
pub fn unique_as(variant: Variant) -> String {
    let (option, noun) =
        (variant.name(), if variant == Variant::Diagonal { " sudoku" } else { "" });
    format!(
        "it has exactly one solution as a {option}{noun}; if that was intended, use --variant {option}"
    )
}

/// The violation for a copy of the board at `original`, which is `FILE:LINE` and any title.
pub fn duplicate(original: &str) -> Worded {
    let sentence =
        format!("the board is a duplicate of {original}, possibly rearranged or relabelled");
    (Violation { rule: Rule::Duplicate, cells: Vec::new() }, sentence)
}

fn repeat(sudoku: &Sudoku, cells: &[u8], repeat: &Repeat) -> Worded {
    /// Enough for three cells, so that the sentence seldom has to grow.
    const USUAL_LENGTH: usize = 56;
    let (notation, region) = (sudoku.notation(), &sudoku.regions().list()[repeat.region]);
    let mut sentence = String::with_capacity(USUAL_LENGTH);
    sentence.push(notation.symbol(cells[repeat.cells[0]]).into());
    match repeat.cells.len() {
        2 => sentence.push_str(" appears twice in "),
        times => sentence.extend([" appears ", &times.to_string(), " times in "]),
    }
    sentence.extend([region.rule.name(), " ", &region.label]);
    for (at, &cell) in repeat.cells.iter().enumerate() {
        sentence.push_str(if at == 0 { ": " } else { ", " });
        push_cell_name(&mut sentence, cell, notation.shape);
    }
    (Violation { rule: region.rule, cells: repeat.cells.clone() }, sentence)
}

fn changed_given(sudoku: &Sudoku, cells: &[u8], givens: &[u8], at: usize) -> Worded {
    let symbol = |cell| char::from(sudoku.notation().symbol(cell));
    let (given, name) = (symbol(givens[at]), cell_name(at, sudoku.notation().shape));
    let sentence = match cells[at] {
        EMPTY => format!("the given {given} at {name} was erased"),
        entry => format!("the given {given} at {name} was changed to {}", symbol(entry)),
    };
    (Violation { rule: Rule::Given, cells: vec![at] }, sentence)
}

fn not_unique(sudoku: &Sudoku, uniqueness: &Uniqueness) -> Option<Worded> {
    match uniqueness {
        Uniqueness::Unique(_) => None,
        Uniqueness::NoSolution => Some((
            Violation { rule: Rule::NoSolution, cells: Vec::new() },
            "the puzzle has no solution, though no symbol repeats yet".into(),
        )),
        Uniqueness::Several([one, other]) => {
            let cells: Vec<_> = (0..one.len()).filter(|&cell| one[cell] != other[cell]).collect();
            let sentence = format!(
                "the puzzle has more than one solution; two of them differ at {}",
                cell_names(&cells, sudoku.notation().shape)
            );
            Some((Violation { rule: Rule::SeveralSolutions, cells }, sentence))
        }
    }
}
