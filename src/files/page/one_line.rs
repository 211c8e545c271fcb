//! The stage for a line that is a board, or has boards among its words.

use super::line::{Line, LineKind};
use crate::board::notation::Notation;
use crate::board::text::offset_in;
use crate::files::account::Fate;
use crate::files::board_text::{board_in, one_character_for_each_cell};
use crate::files::entry::{Board, Entry};
use crate::files::error::Error;
use crate::files::likeness::{
    Stretch, has_a_board_across_the_break, has_half_a_board, has_most_of_a_board,
    is_a_piece_of_a_board, longest_stretch,
};
use crate::files::solution::solves;
use crate::files::titles;
use crate::parse::characters::DELIMITERS;
use crate::parse::fen;
use crate::parse::line::{is_frame, without_comment};
use crate::parse::tokens::{cell, is_most_of, words};

/// A board, and its part of the line.
struct Found<'a> {
    text: &'a str,
    cells: Vec<u8>,
}

/// Takes the lines that hold boards. `listed_above` is the line before the page, if it held one.
pub(super) fn take(lines: &mut [Line], listed_above: Option<&str>, notation: &Notation) {
    for at in 0..lines.len() {
        if may_be_a_row_of_spaces(lines, at) {
            lines[at].entries.clear();
        }
        let above = if at == 0 { listed_above } else { text_if_a_board(&lines[at - 1]) };
        if holds_a_board(&lines[at], above) {
            if may_be_a_piece_of_spaced_cells(lines, at, listed_above) {
                lines[at].entries[0].board = Err(Error::CutOff);
            } else if starts_with_the_end_of_a_board(lines, at, listed_above, notation) {
                let line = &mut lines[at];
                line.entries.insert(0, Entry::new(line.number, &line.text, Err(Error::CutOff)));
            }
            take_line(&mut lines[at]);
        }
    }
    for at in (1..lines.len()).rev() {
        if holds_a_board(&lines[at - 1], text_if_a_board(&lines[at])) {
            take_line(&mut lines[at - 1]);
        }
    }
    // A comment keeps its entries, so that the account can count them.
    for line in lines.iter_mut().filter(|it| it.is_unread() && it.kind != LineKind::Comment) {
        line.entries.clear();
    }
}

/// `    O    ` reads as a board, but next to `  | X |  ` it is more likely a row that has lost its
/// bars.
fn may_be_a_row_of_spaces(lines: &[Line], at: usize) -> bool {
    let line = &lines[at];
    let neighbours = &lines[at.saturating_sub(1)..lines.len().min(at + 2)];
    line.is_unread()
        && line.is_listed()
        && neighbours.iter().any(|other| {
            other.text.len() == line.text.len()
                && other.row().is_some_and(|it| it.separator.is_some())
        })
        && line.text.contains("   ")
}

/// `X O O O X` is a board with four empty cells. But next to `X . . X X O . X O` or `X . X`, it is
/// more likely five cells of a board that was cut off or broken in two.
fn may_be_a_piece_of_spaced_cells(lines: &[Line], at: usize, listed_above: Option<&str>) -> bool {
    let text = &lines[at].text;
    let has_spaces_as_cells = text.len() <= lines[at].entries[0].cells().len() + 1;
    let below = lines.get(at + 1).map(|line| &*line.text);
    let mut neighbours = text_above(lines, at, listed_above).into_iter().chain(below);
    has_spaces_as_cells
        && is_spaced(text)
        && neighbours.any(|other| other.len() != text.len() && is_spaced(other))
}

/// A line that lists several boards may have been broken in the middle of one of them.
fn starts_with_the_end_of_a_board(
    lines: &[Line],
    at: usize,
    listed_above: Option<&str>,
    notation: &Notation,
) -> bool {
    let Some(above) = text_above(lines, at, listed_above) else { return false };
    if !has_a_board_across_the_break(above, &lines[at].text, notation) {
        return false;
    }
    // A damaged board above gets its own error, and this line may just start with an id.
    let is_unread_above = at > 0 && lines[at - 1].is_unread();
    !(is_unread_above && has_most_of_a_board(above, notation))
}

fn text_above<'a>(lines: &'a [Line], at: usize, listed_above: Option<&'a str>) -> Option<&'a str> {
    if at == 0 { listed_above } else { Some(&lines[at - 1].text) }
}

/// Whether a text is several single characters with one space between each two.
fn is_spaced(text: &str) -> bool {
    text.trim().contains(' ') && text.trim().split(' ').all(|word| word.len() == 1)
}

fn text_if_a_board(line: &Line) -> Option<&str> {
    (line.fate == Some(Fate::Board)).then_some(&line.text)
}

fn take_line(line: &mut Line) {
    line.fate = Some(if line.entries[0].board.is_ok() { Fate::Board } else { Fate::Error });
}

/// `X   O   X` may be a board or a row, and `---------` a board or a frame. Such a line is a board
/// only if its `neighbour` is one. If it has no marks, the neighbour must also be written like it.
fn holds_a_board(line: &Line, neighbour: Option<&str>) -> bool {
    if !line.is_unread() || line.entries.is_empty() || line.kind == LineKind::Comment {
        return false;
    }
    if line.is_listed() {
        return true;
    }
    let Some(neighbour) = neighbour else { return false };
    match line.text.chars().next() {
        Some(sign) if line.kind.has_no_content() => {
            neighbour.contains(sign) && neighbour.chars().count() == line.text.chars().count()
        }
        _ => true,
    }
}

/// The entries that a line gives, if [`take`] decides that it is not a row or a frame.
pub fn entries(number: usize, line: &str, notation: &Notation) -> Vec<Entry> {
    let is_long_enough =
        line.len() >= notation.shape.cells() || (notation.quirks.has_fen && line.contains('/'));
    if !is_long_enough || is_row_of_a_sheet(line, notation) {
        return Vec::new();
    }
    // This only saves time. A line with spaces may be several words, and needs the steps below.
    if !line.contains(' ')
        && let Some(cells) = one_character_for_each_cell(line, notation)
    {
        return vec![Entry::new(number, line, Ok(cells))];
    }
    let found = boards(line, notation);
    if found.is_empty() {
        return Vec::new();
    }
    let others = text_around(&found, line);
    if others.iter().any(|text| has_a_damaged_board(text, notation)) {
        return vec![entry(number, line, &found[0], Err(Error::UnreadCells))];
    }
    let puzzles: Vec<_> =
        (0..found.len()).filter(|&at| !is_a_solution(&found, at, notation)).collect();
    // Boards with names between them may share a line, but bare ones are more likely merged lines.
    let has_no_names = notation.quirks.has_fen || others.iter().all(|text| text.trim().is_empty());
    if puzzles.len() > 1 && has_no_names {
        return vec![entry(number, line, &found[0], Err(Error::SecondBoard))];
    }
    let mut entries = Vec::with_capacity(puzzles.len());
    for &at in &puzzles {
        let title = if notation.quirks.has_fen && found[at].text.contains('/') {
            // The fields after a FEN are its own, and not a title.
            titles::of_epd(line).or_else(|| titles::cleaned(others[at]))
        } else if puzzles.len() == 1 {
            titles::among(others[..1].iter().copied(), others[1..].iter().copied())
                .and_then(titles::cleaned)
        } else {
            titles::cleaned(others[at])
        };
        let solution = solution_of(&found, at, notation).map(|it| Ok(found[it].cells.clone()));
        let entry = entry(number, line, &found[at], Ok(found[at].cells.clone()));
        entries.push(entry.with_title(title).with_solution(solution, None));
    }
    entries
}

fn entry(number: usize, line: &str, found: &Found, board: Board) -> Entry {
    Entry::new(number, if line.len() > Entry::LONGEST_TEXT { found.text } else { line }, board)
}

/// The text before each board, and then the text after the last.
fn text_around<'a>(found: &[Found], line: &'a str) -> Vec<&'a str> {
    let (mut pieces, mut end) = (Vec::with_capacity(found.len() + 1), 0);
    for board in found {
        let start = offset_in(line, board.text);
        pieces.push(&line[end..start]);
        end = start + board.text.len();
    }
    pieces.push(&line[end..]);
    pieces
}

/// The places of the boards on either side of one, with the later first.
fn neighbours(found: &[Found], at: usize) -> impl Iterator<Item = usize> {
    let after = (at + 1 < found.len()).then_some(at + 1);
    after.into_iter().chain(at.checked_sub(1))
}

fn solution_of(found: &[Found], puzzle: usize, notation: &Notation) -> Option<usize> {
    neighbours(found, puzzle).find(|&it| solves(&found[it].cells, &found[puzzle].cells, notation))
}

fn is_a_solution(found: &[Found], at: usize, notation: &Notation) -> bool {
    neighbours(found, at).any(|puzzle| solution_of(found, puzzle, notation) == Some(at))
}

/// The boards on a line, found in the first of several ways that finds any.
fn boards<'a>(line: &'a str, notation: &Notation) -> Vec<Found<'a>> {
    for find in [fens, single_words, quoted_strings, whole_line] {
        let found = find(line, notation);
        if !found.is_empty() {
            return found;
        }
    }
    Vec::new()
}

fn fens<'a>(line: &'a str, notation: &Notation) -> Vec<Found<'a>> {
    if !notation.quirks.has_fen {
        return Vec::new();
    }
    let words = fen::words_with_ranks(line.as_bytes(), 8);
    words.filter_map(|word| read(str::from_utf8(word).ok()?, notation)).collect()
}

fn single_words<'a>(line: &'a str, notation: &Notation) -> Vec<Found<'a>> {
    let long = words(line.as_bytes(), notation).filter(|word| word.len() >= notation.shape.cells());
    long.filter_map(|word| read_unless_a_frame(&line[word], notation)).collect()
}

/// Such as the board in `game: "XO  X    "`, whose spaces are cells.
fn quoted_strings<'a>(line: &'a str, notation: &Notation) -> Vec<Found<'a>> {
    if !notation.spaces_are_cells() {
        return Vec::new();
    }
    let quoted = line.split('"').skip(1).step_by(2).filter(|it| it.len() == notation.shape.cells());
    quoted.filter_map(|text| read_unless_a_frame(text, notation)).collect()
}

/// The board that fills the line, or all of the line after a label such as `Dawn:`.
fn whole_line<'a>(line: &'a str, notation: &Notation) -> Vec<Found<'a>> {
    if may_be_rows_side_by_side(line, notation) {
        return Vec::new();
    }
    let text = &line[..without_comment(line.as_bytes(), notation).len()];
    if let Some(end_of_label) = text.rfind([':', '='])
        && let Some(found) = read_unless_a_frame(&text[end_of_label + 1..], notation)
    {
        return vec![found];
    }
    Vec::from_iter(read(text, notation))
}

fn read<'a>(text: &'a str, notation: &Notation) -> Option<Found<'a>> {
    Some(Found { cells: board_in(text, notation).ok()?, text })
}

/// `Name: _________` has a blank to fill in, and not an empty board.
fn read_unless_a_frame<'a>(text: &'a str, notation: &Notation) -> Option<Found<'a>> {
    read(text, notation).filter(|found| !is_frame(found.text.as_bytes()))
}

/// `XO.    .X.    ..O` may be one board, or the top rows of three grids.
fn may_be_rows_side_by_side(line: &str, notation: &Notation) -> bool {
    notation.spaces_are_cells()
        && line.len() > notation.shape.cells()
        && line.trim().contains("  ")
        && line.split_whitespace().all(|word| word.len() == notation.shape.width())
}

/// Whether the text beside a board has another, which is damaged or is a piece of one.
fn has_a_damaged_board(text: &str, notation: &Notation) -> bool {
    let stretch = longest_stretch(text, notation);
    let cells = &text[stretch.span.clone()];
    if is_a_piece_of_a_board(text, notation)
        || (cells.contains('.') && has_half_a_board(cells, notation))
    {
        return true;
    }
    has_most_of_a_board(text, notation)
        && !is_a_list_of_numbers(&stretch, cells)
        && !is_as_short_as_an_id(&stretch, notation)
}

/// Such as `314 618 729`, which has spaces, and in which over nine cells in ten are marks.
fn is_a_list_of_numbers(stretch: &Stretch, text: &str) -> bool {
    10 * stretch.marks > 9 * stretch.cells && text.contains(' ')
}

/// A slip takes few cells from a board. A word that lacks over an eighth of them is more likely an
/// id, such as 12 hexadecimal digits beside a 4x4.
fn is_as_short_as_an_id(stretch: &Stretch, notation: &Notation) -> bool {
    let size = notation.shape.cells();
    is_most_of(stretch.cells, size) && 8 * stretch.cells < 7 * size
}

/// Whether a line has blank fields among cells, as `Dawn,,5,,3` has. A list in code does not count.
fn is_row_of_a_sheet(line: &str, notation: &Notation) -> bool {
    let mut delimiters = DELIMITERS.into_iter().map(char::from).filter(|&it| line.contains(it));
    delimiters.any(|it| has_blanks_among_cells(line, it, notation)) && !line.contains('[')
}

fn has_blanks_among_cells(line: &str, delimiter: char, notation: &Notation) -> bool {
    // Tabs at the start are an indent, and one delimiter at the end is only a habit.
    let line = line.trim_start_matches('\t').trim_end_matches(' ');
    let fields = line.strip_suffix(delimiter).unwrap_or(line).split(delimiter).map(str::trim);
    let mut filled = fields.clone().filter(|field| !field.is_empty()).peekable();
    fields.clone().any(str::is_empty)
        && (filled.peek().is_none() || filled.any(|it| cell(it.as_bytes(), notation).is_some()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::{self, *};

    fn only_entry(line: &str) -> Entry {
        let [entry] = entries(1, line, sudoku().notation).try_into().unwrap();
        entry
    }

    #[test]
    fn a_board_may_stand_among_words_or_after_a_label() {
        assert_eq!(only_entry(&format!("17 {PUZZLE} easy")).title.as_deref(), Some("easy"));
        assert_eq!(only_entry("Dawn: 12.. ..1. .1.3 4...").title.as_deref(), Some("Dawn"));
    }

    #[test]
    fn a_second_board_must_be_the_solution_or_have_a_name() {
        assert!(only_entry(&format!("{SOLUTION} {PUZZLE}")).solution.is_some());
        assert_eq!(only_entry(&format!("{PUZZLE} {OTHER_PUZZLE}")).board, Err(Error::SecondBoard));
        let named = format!("easy {PUZZLE} hard {OTHER_PUZZLE}");
        assert_eq!(entries(1, &named, sudoku().notation).len(), 2);
    }

    #[test]
    fn a_damaged_board_beside_a_sound_one_is_an_error_but_an_id_is_not() {
        assert!(has_a_damaged_board(&OTHER_PUZZLE[1..], sudoku().notation));
        assert!(!has_a_damaged_board("123412341234", sudoku().notation));
        assert!(!has_a_damaged_board("3142 1234 4321 2413", sudoku().notation));
    }

    #[test]
    fn blank_fields_among_cells_are_left_to_the_sheets() {
        assert!(is_row_of_a_sheet("Dawn,,4,,3", sudoku().notation));
        assert!(!is_row_of_a_sheet("1,2,3,4,", sudoku().notation));
    }

    #[test]
    fn dashes_are_a_board_only_beside_boards_that_have_dashes() {
        assert_eq!(testing::read("XO--X----\n---------", tic_tac_toe()).len(), 2);
        assert_eq!(testing::read("XO..X....\n---------", tic_tac_toe()).len(), 1);
    }

    #[test]
    fn five_spaced_cells_are_not_a_board_in_a_list_of_spaced_cells() {
        let entries = |text| crate::files::testing::read(text, tic_tac_toe());
        assert_eq!(entries("X . . X X O . X O\nX O O O X")[1], Err(2));
        assert_eq!(entries("XO  X   O\nX O O O X")[1], Ok("X.O.O.O.X".into()));
    }
}
