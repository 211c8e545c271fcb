//! The net of a sheet: marks that no grid took.

use super::placing::counts;
use super::plane::{Area, Plane, Role};
use crate::board::shape::Shape;
use crate::files::account::Fate;
use crate::files::entry::{board_in, cause};
use crate::files::error::Error;
use crate::files::request::Reading;
use crate::parse::tokens::is_most_of;
use crate::workbook::Kind;

/// Takes each cluster of a row's worth of digits, or of any letters that are marks. One column of
/// numbers, or a line of labels, is none.
pub fn take(plane: &mut Plane, reading: Reading) -> Vec<(Area, Error)> {
    let (notation, mut found) = (plane.notation, Vec::new());
    let (height, width) = (notation.shape.rows() as u32, notation.shape.width() as u32);
    let are_digits = notation.symbols()[0].is_ascii_digit() || !notation.reads_blanks();
    for at in (0..plane.roles.len()).take_while(|_| reading.goes_on("")) {
        if plane.fates[at].is_some() || !is_stray(plane, at) {
            continue;
        }
        let (row, column) = plane.place(at);
        let near = Area {
            rows: row..row + height,
            columns: column.saturating_sub(width - 1)..column + width,
        };
        let marks: Vec<_> = plane.within(&near).filter(|&at| is_stray(plane, at)).collect();
        let area = bounds(plane, &marks);
        let is_a_line = area.columns.len() == 1 || (area.rows.len() == 1 && counts(plane, &area));
        // Formulas are more likely sums, unless they fill most of a grid.
        let written =
            marks.iter().filter(|&&at| plane.sheet.cells()[at].kind != Kind::Formula).count();
        let is_enough =
            if are_digits { written >= width as usize && !is_a_line } else { written > 0 };
        if is_enough || is_most_of(marks.len(), notation.shape.cells()) {
            let area = cluster(plane, marks);
            // Among answers, a list of the class with its marks is none.
            let is_near =
                |len: usize, side: u32| is_most_of(len, side as usize) && len <= side as usize + 1;
            let is_a_list = reading.request.expects_answers
                && !(is_near(area.rows.len(), height) && is_near(area.columns.len(), width));
            found.extend((!is_a_list).then(|| (area.clone(), why(plane, &area))));
            plane.take(&area, if is_a_list { Fate::PassedOver } else { Fate::Error });
        }
    }
    found
}

/// A mark, a formula that may be one, or a piece of chess such as `♜` or `wK`.
fn is_stray(plane: &Plane, at: usize) -> bool {
    let is_piece = || match plane.text(at).trim().as_bytes() {
        [b'w' | b'b', piece] => {
            piece.is_ascii_uppercase() && plane.notation.character(*piece).is_some()
        }
        figure => matches!(figure, [0xE2, 0x99, 0x94..=0x9F]),
    };
    plane.roles[at] == Role::Mark
        || plane.sheet.cells()[at].kind == Kind::Formula
        || (plane.notation.quirks.has_fen && is_piece())
}

/// The area of these cells, and of all that follow on from them without a gap.
fn cluster(plane: &mut Plane, mut members: Vec<usize>) -> Area {
    let mut next = 0;
    members.iter().for_each(|&at| plane.fates[at] = Some(Fate::Error));
    while let Some(&at) = members.get(next) {
        let near = bounds(plane, &[at]).widened(1, 1);
        let more: Vec<_> =
            plane.within(&near).filter(|&at| plane.is_cell(at) || is_stray(plane, at)).collect();
        more.iter().for_each(|&at| plane.fates[at] = Some(Fate::Error));
        members.extend(more);
        next += 1;
    }
    members.iter().for_each(|&at| plane.fates[at] = None);
    bounds(plane, &members)
}

fn bounds(plane: &Plane, cells: &[usize]) -> Area {
    let extent = |along: fn((u32, u32)) -> u32| {
        let all = cells.iter().map(|&at| along(plane.place(at)));
        all.clone().min().unwrap_or(0)..all.max().map_or(0, |last| last + 1)
    };
    Area { rows: extent(|place| place.0), columns: extent(|place| place.1) }
}

fn why(plane: &Plane, area: &Area) -> Error {
    let corner = (area.rows.start, area.columns.start);
    let unplaced = || plane.flaw(area).unwrap_or_else(|| Error::WhichCells(area.name()));
    if *area == Area::of_grid(corner, plane.notation) {
        return plane.board(area).err().unwrap_or_else(unplaced);
    }
    match other_size(plane, area) {
        Some(size @ Error::OtherSize(_)) => size,
        _ => unplaced(),
    }
}

/// What is wrong with a square area, taken for a grid.
fn other_size(plane: &Plane, area: &Area) -> Option<Error> {
    let is_square = area.rows.len() == area.columns.len() && area.len() <= Shape::MAX_CELLS;
    let mut rows = vec![
        vec!["."; area.columns.len()];
        Some(area.rows.len())
            .filter(|_| is_square && plane.notation.quirks.digits_are_marks)?
    ];
    for at in plane.within(area) {
        let (row, column) = plane.place(at);
        rows[(row - area.rows.start) as usize][(column - area.columns.start) as usize] =
            plane.text(at).trim();
    }
    let text = rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join("\n");
    Some(cause(board_in(&text, plane.notation).err()?, &text, plane.notation))
}
