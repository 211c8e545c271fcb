//! The marks that belong to the words round them, and so to no grid.

use std::collections::{HashMap, HashSet};

use super::plane::{Cell, Plane, Role};
use crate::board::notation::Notation;
use crate::files::columns::lists;
use crate::files::titles::is_number;
use crate::parse::tokens::is_cell;

/// The words of a note that names a player, as `Winner,X` and `O,to move` do.
const PLAYER_WORDS: &str = "move next play player result start turn win winner won";

/// The words before a row of numbers that count something in a grid.
const COUNT_WORDS: &str = "clue count digit given sum total";

/// The places of the values in rows such as `Page,1,of,2`, `Level,,3`, `X,wins` or `Clues,4,2,5`.
pub fn values(plane: &Plane) -> Vec<usize> {
    let (cells, mut values) = (&plane.cells, HashSet::new());
    for word in cells.iter().filter(|cell| cell.role == Role::Word) {
        // `Monday,X` is rather a title beside a grid.
        let last = plane.text(word).trim_end_matches([':', '!']).rsplit(' ').next();
        let [asks_who, counts] =
            [PLAYER_WORDS, COUNT_WORDS].map(|list| last.is_some_and(|last| lists(list, last)));
        // A word in the columns of a grid is beside none of its rows, so its value may be far off.
        let word = word.area();
        let reach = if plane.has_marks(word.grown(plane.height, 0)) { plane.width } else { 1 };
        let after = plane.places(word.joined(word.moved(0, reach))).nth(1);
        let after = after.filter(|&at| asks_who || cells[at].role != Role::Piece);
        let is_alone = plane.marks(word.grown(0, plane.width)).count() == 1;
        let before = plane.places(word.moved(0, -1)).filter(|_| asks_who && is_alone);
        values.extend(after.into_iter().chain(before));
        // No grid fits between the words of `X,Ann,O,Bob`, so the `X` is a player too.
        if plane.has_words(word.moved(0, 2)) && plane.has_marks(word.moved(0, 1)) {
            let is_lone = !plane.has_marks(word.moved(0, -2));
            values.extend(plane.places(word.moved(0, 1)));
            values.extend(plane.places(word.moved(0, -1)).filter(|_| is_lone));
        }
        // With a row of a grid below it, `Givens,5,3,0` is a title and a first row.
        let (row, below) = (word.joined(word.moved(0, plane.width)), word.moved(1, 0));
        if counts && (plane.has_words(below) || !plane.has_marks(row.moved(1, 0))) {
            values.extend(plane.places(row).filter(|&at| is_number(plane.text(&cells[at]))));
        }
    }
    // In `Monday,5,3`, other marks follow.
    let is_among_values = |&at: &usize| {
        let rest = cells[at].area().joined(cells[at].area().moved(0, plane.width - 1));
        plane.places(rest).all(|at| !cells[at].is_mark() || values.contains(&at))
    };
    values.iter().copied().filter(is_among_values).collect()
}

/// The places of the numbers in tables that name their rows and their columns:
///
/// ```text
/// Pupil,Mon,Tue
/// Ann,6,4
/// Bob,,5
/// ```
pub fn scores(plane: &Plane) -> Vec<usize> {
    // For each column, the rows of its last words that stand one below another.
    let mut words = HashMap::<i64, (i64, i64)>::new();
    let (mut scores, mut name) = (Vec::new(), None::<&Cell>);
    for (at, cell) in plane.cells.iter().enumerate() {
        let (row, column, text) = (cell.area().top, cell.area().left, plane.text(cell));
        if cell.is_word() {
            let above = words.get(&column).filter(|&&(_, last)| last + 1 == row);
            words.insert(column, (above.map_or(row, |&(first, _)| first), row));
            name = (cell.role == Role::Word).then_some(cell);
        } else if let Some(name) = name.filter(|name| name.area().top == row && is_number(text)) {
            let (first, _) = words[&name.area().left];
            let has_heading = |column| {
                let last = words.get(&column).map(|&(_, last)| last);
                last.is_some_and(|last| (first - 1..=first).contains(&last) && last < row)
            };
            // With a grid's size, it may as well be one whose rows and columns are named in words.
            let has_a_grids_size = || {
                let grid = plane.grid_at(words[&column].1 + 1, name.area().right);
                let last_name = name.area().in_row(grid.bottom - 1);
                let mut below = plane.within(grid.in_row(grid.bottom));
                has_heading(grid.right - 1)
                    && plane.has_words(last_name)
                    && !below.any(|cell| is_number(plane.text(cell)))
            };
            let columns = [name.area().right, name.area().right + 1, column];
            scores.extend(
                (columns.into_iter().all(has_heading) && !has_a_grids_size()).then_some(at),
            );
        }
    }
    scores
}

/// Whether a letter that is no mark is a word, as those of `S,U,D,O,K,U`, `Name,W,D,L` and `第,1,题`
/// are. It is not if the rows near it have such letters too, for they may be a grid of those.
pub fn is_a_word(cell: &Cell, plane: &Plane, notation: &Notation) -> bool {
    let is_letter = |cell: &&Cell| {
        let text = plane.text(cell);
        text.parse().is_ok_and(char::is_alphabetic) && !is_cell(text.as_bytes(), notation)
    };
    let near = |rows| plane.within(cell.area().grown(rows, plane.width));
    let letters = |rows| near(rows).filter(is_letter).count();
    let has_case = plane.text(cell).contains(|c: char| c.is_uppercase() || c.is_lowercase());
    let is_spelt_out = || letters(0) > 2 && near(0).all(|it| is_letter(&it) || it.is_word());
    is_letter(&cell) && (!has_case || is_spelt_out()) && letters(plane.height) == letters(0)
}
