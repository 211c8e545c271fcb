//! Grids that lie anywhere on a sheet, in a workbook or in CSV.
//!
//! `strips` tells grids from a table. `layout` puts a `block` of lines on a `plane`, where some
//! `notes` and `numbers` are set aside. Borders and `labels` show where some grids lie, the
//! `search` and their `spacing` place the others, and `doubts` says which of them are read.

mod area;
mod block;
mod doubts;
mod labels;
mod layout;
mod notes;
mod numbers;
mod plane;
mod search;
mod spacing;
mod strips;

use std::collections::HashSet;

use super::judge::has_a_boards_worth;
use super::line_class::Class;
use super::lines::Line;
use super::reading::{CellsOrFault, Entry, Reading};
use super::titles::{self, MAX_LINES_BELOW_TITLE};
use crate::board::fault::{self, Fault, LayoutError, Problem, Unit};
use crate::board::notation::Notation;
use crate::board::shape::is_sudoku_side;
use crate::parse;
use crate::parse::tokens::{Style, Tokens, is_cell};
use crate::workbook::{Kind, Sheet};
use area::Area;
pub use block::Block;
use block::Row;
use doubts::Found;
use layout::ENDLESS;
pub use layout::OpenEnds;
use plane::{Cell, Plane, Role};
pub use strips::{has_grids, has_marks};

/// What a block comes to.
pub enum Part {
    /// `is_at_top` says that a title above the block is this grid's.
    Grid { entry: Box<Entry>, is_at_top: bool },
    /// A line that no grid has a claim on.
    Line(Line),
}

/// The grids by their top rows and then from the left, among the lines that are left over.
pub fn parts(block: Block, sheet: Option<&Sheet>, open: OpenEnds, reading: &Reading) -> Vec<Part> {
    let Reading { notation, cancel, .. } = *reading;
    let Some((plane, found)) = place(&block, sheet, open, reading) else {
        return block.rows.into_iter().map(|row| Part::Line(row.line)).collect();
    };
    let top = block.rows[0].top;
    let (mut boards, mut is_free) = (Vec::new(), vec![true; plane.cells.len()]);
    for found in found.into_iter().take_while(|_| !cancel.is_requested(notation.shape.cells())) {
        let (area, board) = match found {
            // Its first rows would be lines that are no part of the sheet.
            Found::Grid(area) if area.top < top => {
                let area = Area { top, ..area };
                (area, Err(doubt(area, &plane, notation)))
            }
            Found::Grid(area) => (area, read(area, &plane, &block.rows, notation)),
            Found::Doubt(area) => (area, Err(doubt(area, &plane, notation))),
        };
        plane.places(area).for_each(|at| is_free[at] = false);
        boards.push((area, board));
    }
    boards.sort_by_key(|&(area, _)| area);
    let with_title =
        |(area, board)| (area, board, title(area, &plane, &is_free).unwrap_or_default());
    let boards: Vec<_> = boards.into_iter().map(with_title).collect();

    // Beside grids, a title such as `P10231` or a note such as `Page,1` is no damaged row.
    let its_titles = boards.iter().flat_map(|(_, _, title)| title).copied();
    let is_a_note = |cell: &&Cell| !cell.is_mark() && is_small_number(plane.text(cell));
    let notes = plane.cells.iter().filter(|_| !boards.is_empty()).filter(is_a_note);
    let noted_rows: HashSet<_> = its_titles.chain(notes).map(|cell| cell.area().top).collect();

    let (mut parts, mut boards, mut covered) = (Vec::new(), boards.into_iter().peekable(), 0);
    for (at, row) in block.rows.iter().enumerate().take_while(|_| !cancel.is_requested(0)) {
        let next = block.rows.get(at + 1).map_or(i64::MAX, |next| next.top);
        while let Some((area, board, title)) = boards.next_if(|(area, ..)| area.top < next) {
            // A ruled grid that is blank may lie in rows that have no lines.
            let blank = || Line { number: area.top as usize + 1, text: String::new() };
            let line = if area.top == row.top { row.line.clone() } else { blank() };
            let texts: Vec<_> = title.iter().map(|cell| plane.text(cell)).collect();
            let title = titles::of_line(&texts.join(&char::from(block.delimiter).to_string()));
            let entry = Box::new(Entry { title, ..Entry::at(line, board) });
            parts.push(Part::Grid { entry, is_at_top: at <= MAX_LINES_BELOW_TITLE });
            covered = covered.max(area.bottom);
        }
        let is_covered = row.top < covered || noted_rows.contains(&row.top);
        parts.extend(left_over(row, is_covered, &plane, notation).map(Part::Line));
    }
    parts
}

/// The plane of a block and what is on it, or `None` if its lines are better read as text.
fn place(
    block: &Block,
    sheet: Option<&Sheet>,
    open: OpenEnds,
    reading: &Reading,
) -> Option<(Plane, Vec<Found>)> {
    let notation = reading.notation;
    if sheet.is_none() && block.is_plain(notation) {
        return None;
    }
    let mut plane = layout::cells(block, sheet, reading);
    let mut outlines = sheet.map_or_else(Vec::new, |it| ruled(it, &block.rows, &plane, notation));
    layout::correct_roles(&mut plane, block, notation);
    layout::set_bounds(&mut plane, block, open);
    // What follows `Row 1` is no note, but notes must be gone before `1 2 3` can be judged.
    let ruled = outlines.len();
    outlines.extend(labels::set_aside(&mut plane, Cell::is_word));
    numbers::set_aside(&mut plane, &outlines);
    // `Week 1` to `Week 9` may have headed a table of scores.
    outlines.extract_if(ruled.., |&mut area| !plane.has_marks(area)).for_each(drop);
    outlines.extend(labels::set_aside(&mut plane, |_| true));
    if outlines.is_empty() && layout::has_parted_boxes(&plane, notation) {
        return None;
    }
    // Grids that stand one below another show each other's columns.
    let marked = plane.marks(plane.bounds).chain(outlines.iter().copied()).reduce(Area::joined);
    if let Some(stack) = marked.filter(|area| area.width() == plane.width) {
        (plane.bounds.left, plane.bounds.right) = (stack.left, stack.right);
    }
    let found = doubts::settle(&plane, &outlines, notation, reading.cancel);
    Some((plane, found))
}

/// The grids that have a border round them. A blank one is a form to fill in, unless the game
/// starts so, and one with more words than marks is a table.
fn ruled(sheet: &Sheet, rows: &[Row], plane: &Plane, notation: &Notation) -> Vec<Area> {
    let rows = rows[0].top as u32..=rows[rows.len() - 1].top as u32;
    let corners = sheet.borders.outlines(rows, plane.height as u32, plane.width as u32);
    let is_grid = |&area: &Area| match plane.marks(area).count() {
        0 => notation.spaces_are_cells() && plane.within(area).next().is_none(),
        marks => marks > plane.within(area).filter(|cell| cell.is_word()).count(),
    };
    corners.map(|(top, left)| plane.grid_at(top.into(), left.into())).filter(is_grid).collect()
}

fn read(grid: Area, plane: &Plane, rows: &[Row], notation: &Notation) -> CellsOrFault {
    let mut words = vec![&b""[..]; notation.shape.cells()];
    for cell in plane.within(grid) {
        let Area { top, left, .. } = cell.area().moved(-grid.top, -grid.left);
        words[(top * plane.width + left) as usize] = match cell.kind {
            Kind::Merged => return Err(LayoutError::Merged(cell.area().name()).into()),
            Kind::Formula => return Err(LayoutError::NoResult(cell.area().name()).into()),
            _ => plane.text(cell).as_bytes(),
        };
    }
    // In a line with a field more or less than the others, the cells may have moved. But a note
    // may have been added at the end of one.
    let ends_in_note = |row: &Row| {
        let mut last = plane.within(Area::at(row.top, row.fields as i64 - 1, 1, 1));
        last.any(|last| !is_cell(plane.text(last).as_bytes(), notation))
    };
    let [first, end] = [grid.top, grid.bottom].map(|top| rows.partition_point(|row| row.top < top));
    let rows = &rows[first..end];
    if rows.iter().any(|row| row.fields != rows[0].fields) {
        let mut counts: Vec<_> =
            rows.iter().filter(|row| !ends_in_note(row)).map(|row| row.fields).collect();
        counts.sort_unstable();
        if let Some(&found) = counts.iter().find(|&&count| count != counts[counts.len() / 2]) {
            return Err(LayoutError::Fields { found, usual: counts[counts.len() / 2] }.into());
        }
    }
    parse::read_tokens(&Tokens::new(words, Style::Delimited), notation)
}

/// The cells just above a grid, or else one on the left of those if no other grid stands there.
fn title<'a>(grid: Area, plane: &'a Plane, is_free: &[bool]) -> Option<Vec<&'a Cell>> {
    let is_label = |cell: &Cell| cell.role == Role::Label;
    let rows = (1..).map(|up| Area::at(grid.top - up, grid.left, 1, plane.width));
    let rows = rows.filter(|&row| !plane.within(row).any(is_label));
    let is_of_no_other = |&at: &usize| {
        !plane.has_marks(Area { left: plane.cells[at].area().left, right: grid.left, ..grid })
    };
    let places = rows.take(1 + MAX_LINES_BELOW_TITLE).find_map(|row| {
        let beside = Area { left: row.left - 2 * plane.width, right: row.left, ..row };
        let mut places: Vec<_> = plane.places(row).collect();
        if places.is_empty() {
            places.push(plane.places(beside).last().filter(is_of_no_other)?);
        }
        Some(places)
    })?;
    let cells = places.into_iter().map(|at| is_free[at].then(|| &plane.cells[at]));
    cells.map(|cell| cell.filter(|cell| !is_label(cell))).collect()
}

/// What else a row may hold. Beside marks or sums, only a cell with a board or a row in it counts.
fn left_over(row: &Row, is_covered: bool, plane: &Plane, notation: &Notation) -> Option<Line> {
    let cells = plane.within(Area::at(row.top, 0, 1, ENDLESS));
    let is_sum = |cell: &&Cell| cell.kind == Kind::Formula || is_small_number(plane.text(cell));
    let is_of_a_grid = |cell: &Cell| cell.is_mark() || cell.role == Role::Label;
    if !is_covered && !cells.clone().any(is_of_a_grid) && cells.clone().filter(is_sum).count() < 2 {
        return Some(row.line.clone());
    }
    let may_be_lost = |text: &&str| {
        let is_short = text.len() <= if titles::is_number(text) { 4 } else { 2 };
        !is_short && (Class::of(text, notation) == Class::Row || has_a_boards_worth(text, notation))
    };
    let texts = cells.filter(|cell| !cell.is_mark()).map(|cell| plane.text(cell));
    // Two rows in one line are of two grids, and stay together so that they do not pass for one's.
    let texts: Vec<_> = texts.filter(may_be_lost).collect();
    (!texts.is_empty()).then(|| Line { number: row.line.number, text: texts.join(" ") })
}

/// A sum or a title has up to three digits, while a row of a 4x4 has four.
fn is_small_number(text: &str) -> bool {
    text.len() <= 3 && titles::is_number(text)
}

/// The fault of marks that show no certain grid.
fn doubt(marked: Area, plane: &Plane, notation: &Notation) -> Fault {
    if let Some(cell) = plane.within(marked).find(|it| it.is_mark() && it.kind == Kind::Merged) {
        return LayoutError::Merged(cell.area().name()).into();
    }
    let (found, expected) = (marked.height() as usize, notation.shape.rows());
    // A 9x9 with a blank row and column at its edges is no 8x8.
    let is_other_size = notation.quirks.digits_are_marks
        && marked.width() == marked.height()
        && is_sudoku_side(found)
        && found.is_multiple_of(2)
        && found.abs_diff(expected) > 1;
    let marks = plane.within(marked).filter(|cell| cell.is_mark());
    match marks.map(|cell| plane.text(cell).as_bytes()).find(|text| !is_cell(text, notation)) {
        _ if is_other_size => Problem::Count { unit: Unit::Row, found, expected }.into(),
        Some(text) => Problem::Cell(fault::Found::text(text)).into(),
        None => LayoutError::WhichCells(marked.name()).into(),
    }
}
