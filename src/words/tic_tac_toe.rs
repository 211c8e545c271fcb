//! The messages that say why a tic-tac-toe position cannot occur in a real game.

use super::{Worded, abridged, cell_name, cell_names, counted, grouped};
use crate::board::shape::Shape;
use crate::board::violation::{Rule, Violation};
use crate::games::tic_tac_toe::{Findings, Mark, TicTacToe};

pub fn violations(game: &TicTacToe, cells: &[u8], found: &Findings) -> Vec<Worded> {
    let shape = game.notation().shape;
    let lines = || spans(&found.lines, shape);
    let sentence = |violation: &Violation| match (violation.rule, found.late_player) {
        (Rule::TurnOrder, _) => turn_order(game, cells),
        (Rule::TwoWinners, _) => {
            format!("X and O both have a line, but play stops at the first one: {}", lines())
        }
        (Rule::Floating, _) => floating(&violation.cells, shape),
        (Rule::MoveOrder, _) => no_order_of_drops(!found.lines.is_empty()).into(),
        (_, Some(late)) => format!(
            "{} has a line ({}), which ends the game, but the number of marks shows that {} \
             moved after it",
            late.other().name(),
            lines(),
            late.name()
        ),
        (_, None) => format!(
            "no single move completes all the lines ({}), so play continued after the game had ended",
            lines()
        ),
    };
    found.violations.iter().map(|violation| (violation.clone(), sentence(violation))).collect()
}

fn turn_order(game: &TicTacToe, cells: &[u8]) -> String {
    let ahead = if Mark::O.count(cells) > Mark::X.count(cells) { Mark::O } else { Mark::X };
    let reason = match ahead == game.first {
        true => "the players take turns".into(),
        false => format!("{} moves first", game.first.name()),
    };
    format!(
        "{} has {} and {} has {}, but {reason}",
        ahead.name(),
        counted(ahead.count(cells), "mark"),
        ahead.other().name(),
        grouped(ahead.other().count(cells))
    )
}

fn floating(cells: &[usize], shape: Shape) -> String {
    let (marks, verb) =
        (counted(cells.len(), "mark"), if cells.len() == 1 { "floats" } else { "float" });
    format!("{marks} {verb} above an empty cell: {}", cell_names(cells, shape))
}

fn no_order_of_drops(has_a_line: bool) -> &'static str {
    match has_a_line {
        true => {
            "taking turns to drop marks cannot produce this position without ending the game earlier"
        }
        false => "taking turns to drop marks cannot produce this position",
    }
}

/// `r1c1 to r1c3` for each line.
fn spans(lines: &[Vec<usize>], shape: Shape) -> String {
    abridged(lines.iter().map(|line| match line[..] {
        [first, .., last] => format!("{} to {}", cell_name(first, shape), cell_name(last, shape)),
        _ => cell_names(line, shape),
    }))
}
