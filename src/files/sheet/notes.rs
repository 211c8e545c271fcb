//! The marks that belong to the words round them, and so to no grid.

use std::collections::{HashMap, HashSet};

use super::area::Area;
use super::plane::{Cell, Plane, Role};
use crate::board::notation::Notation;
use crate::files::columns::lists;
use crate::files::titles::is_number;
use crate::parse::tokens::is_cell;

/// The last words before a player, as in `Winner,X`, and after one, as in `O,to move`.
const BEFORE_A_PLAYER: &str = "move next player result turn winner";
const AFTER_A_PLAYER: &str = "move play start win won";

/// The words before a row of numbers that count something in a grid.
const COUNT_WORDS: &str = "clue count digit given sum total";

/// The places of the values in rows such as `Page,1,of,2`, `X,wins` or `Clues,4,2,5`.
pub fn values(plane: &Plane) -> Vec<usize> {
    let (cells, mut values) = (&plane.cells, HashSet::new());
    for word in cells.iter().filter(|cell| cell.role == Role::Word) {
        values.extend(value_after(word, plane));
        values.extend(player_before(word, plane));
        values.extend(counts_after(word, plane));
    }
    // In `Monday,5,3`, other marks follow.
    let is_among_values = |&at: &usize| {
        let rest = cells[at].area().joined(cells[at].area().moved(0, plane.width - 1));
        plane.places(rest).all(|at| !cells[at].is_mark() || values.contains(&at))
    };
    values.iter().copied().filter(is_among_values).collect()
}

/// The `3` of `Level,,3`, or the `X` of `Winner,X` or `Ann,X,Bob`. `Monday,X` is rather a title
/// beside a grid.
fn value_after(word: &Cell, plane: &Plane) -> Option<usize> {
    let area = word.area();
    // A word in the columns of a grid is beside none of its rows, so its value may be far off.
    let reach = if plane.has_marks(area.grown(plane.height, 0)) { plane.width } else { 1 };
    plane.places(area.joined(area.moved(0, reach))).nth(1).filter(|&at| {
        plane.cells[at].role != Role::Piece
            || lacks_a_player(plane.text(word), BEFORE_A_PLAYER)
            || is_before_a_named_mark(area, plane)
    })
}

/// The `X` of `X,wins` or `X,Ann,O,Bob`.
fn player_before(word: &Cell, plane: &Plane) -> Option<usize> {
    let area = word.area();
    let is_alone = || plane.marks(area.grown(0, plane.width)).count() == 1;
    let is_a_player = (lacks_a_player(plane.text(word), AFTER_A_PLAYER) && is_alone())
        || (is_before_a_named_mark(area, plane) && !plane.has_marks(area.moved(0, -2)));
    plane.places(area.moved(0, -1)).find(|_| is_a_player)
}

/// Whether a mark and another word follow a word. No grid fits between the two.
fn is_before_a_named_mark(word: Area, plane: &Plane) -> bool {
    plane.has_marks(word.moved(0, 1)) && plane.has_words(word.moved(0, 2))
}

/// The numbers of `Clues,4,2,5`. With a row of a grid below, they are rather its first row.
fn counts_after(word: &Cell, plane: &Plane) -> impl Iterator<Item = usize> {
    let is_a_count = |word: &Cell| lists(COUNT_WORDS, plane.text(word).trim_end_matches(':'));
    let row = word.area().joined(word.area().moved(0, plane.width));
    let below = row.moved(1, 0);
    let counts =
        is_a_count(word) && (plane.within(below).any(is_a_count) || !plane.has_marks(below));
    plane.places(row).filter(move |&at| counts && is_number(plane.text(&plane.cells[at])))
}

/// Whether text has one of the `endings`, as `To move:` has. `O to move` has its player already.
fn lacks_a_player(text: &str, endings: &str) -> bool {
    let mut words = text.trim_end_matches([':', '!']).split(' ');
    words.clone().all(|word| word.len() > 1)
        && words.next_back().is_some_and(|last| lists(endings, last))
}

/// The places of the numbers in small tables that name their rows and their columns:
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
            // With room for a grid, it may be one whose rows and columns are named in words.
            let is_a_small_table = || {
                let grid = plane.grid_at(words[&column].1 + 1, name.area().right);
                let has_name = |row| plane.has_words(name.area().in_row(row));
                has_name(grid.top + 1)
                    && !(has_heading(grid.right - 1) && has_name(grid.bottom - 1))
            };
            let columns = [name.area().right, name.area().right + 1, column];
            scores
                .extend((columns.into_iter().all(has_heading) && is_a_small_table()).then_some(at));
        }
    }
    scores
}

/// Whether a letter that is no mark is a word, as in `S,U,D,O,K,U`, `Name,W,D,L` and `第,1,题`.
/// It is not if the rows near it have such letters too, for they may be a grid of those.
pub fn is_a_word(cell: &Cell, plane: &Plane, notation: &Notation) -> bool {
    let is_letter = |cell: &&Cell| {
        let text = plane.text(cell);
        text.parse().is_ok_and(char::is_alphabetic) && !is_cell(text.as_bytes(), notation)
    };
    if !is_letter(&cell) {
        return false;
    }
    let near = |rows| plane.within(cell.area().grown(rows, plane.width));
    let [in_row, in_all] = [0, plane.height].map(|rows| near(rows).filter(is_letter).count());
    let has_case = plane.text(cell).contains(|c: char| c.is_uppercase() || c.is_lowercase());
    let is_spelt_out = in_row > 2 && near(0).all(|it| is_letter(&it) || it.is_word());
    (!has_case || is_spelt_out) && in_all == in_row
}

/// Whether a figure is a mark of some grid. Beside a grid in letters, a `✗` is a comment.
pub fn is_a_mark(cell: &Cell, plane: &Plane, notation: &Notation) -> bool {
    let is_a_figure = |cell: &&Cell| is_a_piece(plane.text(cell));
    if notation.quirks.digits_are_marks || !is_a_figure(&cell) {
        return false;
    }
    let near = plane.within(cell.area().grown(plane.height, plane.width));
    near.clone().filter(is_a_figure).count() > near.filter(|it| it.role == Role::Piece).count()
}

/// Whether text is a piece in a spelling that is not read: `♜`, `✕`, or `wK` for the white king.
fn is_a_piece(text: &str) -> bool {
    matches!(text.parse(), Ok('♔'..='♟' | '×' | '✕'..='✘' | '❌' | '○' | '◯' | '⭕'))
        || matches!(text.as_bytes(), [b'w' | b'b', piece] if b"KQRBNP".contains(piece))
}
