//! The net of a sheet: marks that no grid has taken become errors.

use super::area::Area;
use super::cells::{Role, SheetCells};
use super::placing::is_labels;
use crate::board::shape::Shape;
use crate::files::account::Fate;
use crate::files::board_text::{board_in, with_likely_cause};
use crate::files::error::Error;
use crate::files::request::Reading;
use crate::parse::tokens::is_most_of;
use crate::workbook::Kind;

/// Takes each cluster of leftover marks that may be a grid, and returns its area and its error.
pub fn take(cells: &mut SheetCells, reading: Reading) -> Vec<(Area, Error)> {
    let mut errors = Vec::new();
    for at in cells.all().take_while(|_| !reading.is_cancelled()) {
        if cells.fates[at].is_some() || !is_leftover_mark(cells, at) {
            continue;
        }
        let leftovers = leftovers_that_may_share_a_grid_with(cells, at);
        if !may_be_a_grid(cells, &leftovers) {
            continue;
        }
        let area = area_of_the_cluster(cells, leftovers);
        // When scoring, digits that do not form a grid-sized block are probably grades. Skip them.
        if reading.request.expects_answers && !has_about_the_size_of_a_grid(cells, &area) {
            cells.take(&area, Fate::PassedOver);
        } else {
            errors.push((area.clone(), error_of(cells, &area)));
            cells.take(&area, Fate::Error);
        }
    }
    errors
}

/// A mark, or a formula that may stand for one, or a chess piece in a spelling that is not read.
fn is_leftover_mark(cells: &SheetCells, at: usize) -> bool {
    cells.roles[at] == Role::Mark
        || cells.kind(at) == Kind::Formula
        || (cells.notation.quirks.has_fen && is_a_chess_piece(cells, at))
}

/// Such as `♜` or `wK`.
fn is_a_chess_piece(cells: &SheetCells, at: usize) -> bool {
    let text = cells.text(at).trim();
    match text.as_bytes() {
        [b'w' | b'b', piece] => {
            piece.is_ascii_uppercase() && cells.notation.character(*piece).is_some()
        }
        _ => text.parse().is_ok_and(|figure| matches!(figure, '♔'..='♟')),
    }
}

/// The leftovers that could be in one grid with this one, if it were in that grid's top row.
fn leftovers_that_may_share_a_grid_with(cells: &SheetCells, at: usize) -> Vec<usize> {
    let (height, width) = (cells.notation.shape.rows() as u32, cells.notation.shape.width() as u32);
    let (row, column) = cells.place(at);
    let columns = column.saturating_sub(width - 1)..column + width;
    let near = Area { rows: row..row + height, columns };
    cells.within(&near).filter(|&at| is_leftover_mark(cells, at)).collect()
}

/// Any letter that is a mark may be a grid. Digits are common on a sheet, so there must be a row's
/// worth of them, and not just one column of numbers or a line of labels.
fn may_be_a_grid(cells: &SheetCells, leftovers: &[usize]) -> bool {
    let notation = cells.notation;
    // Formulas are more likely sums, so they count only if they fill most of a grid.
    if is_most_of(leftovers.len(), notation.shape.cells()) {
        return true;
    }
    let typed = leftovers.iter().filter(|&&at| cells.kind(at) != Kind::Formula).count();
    let marks_are_numbers = notation.symbols()[0].is_ascii_digit() || !notation.reads_blanks();
    if !marks_are_numbers {
        return typed > 0;
    }
    let area = bounds(cells, leftovers);
    let is_one_line = area.columns.len() == 1 || (area.rows.len() == 1 && is_labels(cells, &area));
    typed >= notation.shape.width() && !is_one_line
}

/// The area of these cells, and of all that follow on from them without a gap.
fn area_of_the_cluster(cells: &mut SheetCells, mut members: Vec<usize>) -> Area {
    // The members are marked as taken for a moment, so that none is visited twice.
    members.iter().for_each(|&at| cells.fates[at] = Some(Fate::Error));
    let mut visited = 0;
    while let Some(&member) = members.get(visited) {
        let known = members.len();
        let near = bounds(cells, &[member]).widened(1, 1);
        members.extend(
            cells.within(&near).filter(|&at| cells.is_cell(at) || is_leftover_mark(cells, at)),
        );
        members[known..].iter().for_each(|&at| cells.fates[at] = Some(Fate::Error));
        visited += 1;
    }
    members.iter().for_each(|&at| cells.fates[at] = None);
    bounds(cells, &members)
}

fn bounds(cells: &SheetCells, members: &[usize]) -> Area {
    Area::around(members.iter().map(|&at| cells.place(at)))
}

/// It may lack a third of a grid's rows and columns, or have one too many.
fn has_about_the_size_of_a_grid(cells: &SheetCells, area: &Area) -> bool {
    let shape = cells.notation.shape;
    [(area.rows.len(), shape.rows()), (area.columns.len(), shape.width())]
        .into_iter()
        .all(|(len, side)| is_most_of(len, side) && len <= side + 1)
}

/// The most specific thing that is wrong with an area as a grid.
fn error_of(cells: &SheetCells, area: &Area) -> Error {
    let has_the_right_size =
        *area == Area::of_grid((area.rows.start, area.columns.start), cells.notation);
    let specific = if has_the_right_size {
        cells.board(area).err()
    } else {
        other_size(cells, outlined_square_around(cells, area).as_ref().unwrap_or(area))
    };
    specific
        .or_else(|| cells.error_of_a_cell(area))
        .unwrap_or_else(|| Error::WhichCells(area.name()))
}

/// A square with a border that holds an area of marks. It is larger if the grid has blank edges.
fn outlined_square_around(cells: &SheetCells, area: &Area) -> Option<Area> {
    const MOST_BLANK_EDGES: u32 = 2;
    let longest = area.rows.len().max(area.columns.len());
    if longest > Shape::MAX_CELLS.isqrt() {
        return None;
    }
    for side in longest as u32..=longest as u32 + MOST_BLANK_EDGES {
        for top in area.rows.end.saturating_sub(side)..=area.rows.start {
            for left in area.columns.end.saturating_sub(side)..=area.columns.start {
                if cells.sheet.borders.is_outlined((top, left), side, side) {
                    return Some(Area { rows: top..top + side, columns: left..left + side });
                }
            }
        }
    }
    None
}

/// The error for a square area that is a sudoku of another size.
fn other_size(cells: &SheetCells, area: &Area) -> Option<Error> {
    let is_square = area.rows.len() == area.columns.len() && area.len() <= Shape::MAX_CELLS;
    if !is_square || !cells.notation.quirks.digits_are_marks {
        return None;
    }
    let texts = cells.texts(area, ".");
    let rows: Vec<_> = texts.chunks(area.columns.len()).map(|row| row.join(" ")).collect();
    let text = rows.join("\n");
    let error = with_likely_cause(board_in(&text, cells.notation).err()?, &text, cells.notation);
    matches!(error, Error::OtherSize(_)).then_some(error)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    fn errors(text: &str, reading: Reading) -> Vec<Error> {
        let sheet = sheet(text);
        let found = take(&mut SheetCells::new(&sheet, reading.notation), reading);
        found.into_iter().map(|(_, error)| error).collect()
    }

    #[test]
    fn a_rows_worth_of_digits_is_an_error_unless_it_is_one_column_or_labels() {
        assert_eq!(errors("1,,2\n,3,4", sudoku()), [Error::WhichCells("A1:C2".into())]);
        assert_eq!(errors("1\n3\n2\n4", sudoku()), []);
        assert_eq!(errors("1,2,3,4", sudoku()), []);
    }

    #[test]
    fn one_mark_of_tic_tac_toe_is_enough() {
        assert_eq!(errors("note,X", tic_tac_toe()).len(), 1);
    }

    #[test]
    fn a_smaller_square_of_digits_is_another_size() {
        let error = Error::OtherSize(Shape::flat(4, 4));
        assert_eq!(errors("1,2,3,4\n3,4,,\n,1,,3\n4,,,1", classic_sudoku()), [error]);
    }

    #[test]
    fn when_scoring_a_long_list_of_grades_is_passed_over() {
        let scoring = sudoku_with(|request| request.expects_answers = true);
        assert_eq!(errors(&"1,2,3\n".repeat(20), scoring), []);
    }
}
