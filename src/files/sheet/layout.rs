//! Laying the lines of a block out on a plane, and saying how far that plane reaches.

use super::area::Area;
use super::block::Block;
use super::notes;
use super::plane::{Cell, Plane, Role};
use crate::board::notation::Notation;
use crate::files::delimiter::Delimiter;
use crate::files::reading::Reading;
use crate::files::titles::is_date;
use crate::workbook::{Kind, Sheet};

/// A row or a column that no sheet reaches.
pub const ENDLESS: i64 = 1 << 40;

/// Where a grid may run on beyond the lines of a block: up into the rest of a damaged grid,
/// or down into the blank rows that end a workbook's sheet.
#[derive(Clone, Copy)]
pub struct OpenEnds {
    pub above: bool,
    pub below: bool,
}

/// The cells of a block: those of its `sheet` in a workbook, or else the fields of its lines.
pub fn cells(block: &Block, sheet: Option<&Sheet>, reading: &Reading) -> Plane {
    let (mut plane, notation) = (Plane::default(), reading.notation);
    (plane.height, plane.width) = (notation.shape.rows() as i64, notation.shape.width() as i64);
    for row in block.rows.iter().take_while(|row| !reading.cancel.is_requested(row.line.text.len()))
    {
        let top = row.top as u32;
        if let Some(sheet) = sheet {
            sheet.row(top).for_each(|(place, kind, text)| plane.push(place, kind, text, notation));
        } else {
            for (at, field) in (0..).zip(Delimiter::Strict(block.delimiter).split(&row.line.text)) {
                plane.push((top, at), Kind::Plain, field, notation);
            }
        }
    }
    plane
}

/// Corrects the roles that only the cells round them show to be wrong.
pub fn correct_roles(plane: &mut Plane, block: &Block, notation: &Notation) {
    let has_pieces = plane.cells.iter().any(|cell| cell.role == Role::Piece);
    let is_formula = |cell: &&Cell| cell.kind == Kind::Formula;
    for at in 0..plane.cells.len() {
        let cell = &plane.cells[at];
        let is_digit = || plane.text(cell).ends_with(|c: char| c.is_ascii_digit());
        let formulas_near = || plane.within(cell.area().grown(1, 1)).filter(is_formula).count();
        plane.cells[at].role = match cell.role {
            // Beside X and O, a number is a title or a score. So is a date anywhere.
            Role::Mark | Role::Stray if (has_pieces && is_digit()) || is_date(plane.text(cell)) => {
                let is_alone = plane.within(cell.area().grown(0, plane.width - 1)).count() == 1;
                if is_alone { Role::Word } else { Role::Stray }
            }
            Role::Mark if notes::is_a_word(cell, plane, notation) => Role::Word,
            Role::Stray | Role::Word if notes::is_a_mark(cell, plane, notation) => Role::Mark,
            // Sums stand in a row or a column. Formulas in a block are a grid.
            Role::Stray if is_formula(&cell) && formulas_near() > 4 => Role::Mark,
            role => role,
        };
    }
    // A line that is longer than those round it spoils its grid, and starts no other beside it.
    for rows in block.rows.windows(3) {
        let usual = rows[0].fields;
        if rows[1].fields > usual && rows[2].fields == usual {
            let excess = plane.places(Area::at(rows[1].top, usual as i64, 1, ENDLESS));
            let marks: Vec<_> = excess.filter(|&at| plane.cells[at].is_mark()).collect();
            marks.into_iter().for_each(|at| plane.cells[at].role = Role::Stray);
        }
    }
}

/// Says where grids may lie.
pub fn set_bounds(plane: &mut Plane, block: &Block, open: OpenEnds) {
    let (top, bottom) = (block.rows[0].top, block.rows[block.rows.len() - 1].top + 1);
    let fields = block.most_fields() as i64;
    let filled = plane.cells.iter().map(Cell::area).reduce(Area::joined).unwrap_or_default();
    // A spreadsheet saves no blank rows or columns after its last cell. So where a CSV ends says
    // nothing, unless it is just as wide as a grid and its label, with no title that is indented.
    let is_first_word = |cell: &Cell| cell.is_word() && cell.area().left == filled.left;
    let has_margin = (filled.left > 0 && plane.cells.iter().any(is_first_word))
        || fields > plane.width + i64::from(filled.left == 0);
    let is_cut_below = has_margin && bottom == filled.bottom;
    let is_cut_beside = has_margin && fields == filled.right;
    plane.last_line = (!open.below).then_some(bottom - 1);
    plane.bounds = Area {
        top: if open.above { (top - plane.height).max(0) } else { top },
        left: 0,
        bottom: if open.below || is_cut_below { ENDLESS } else { bottom },
        right: if fields == 0 || is_cut_beside { ENDLESS } else { fields },
    };
}

/// Whether the grids have blank lines between their boxes, which a plane has no room for.
pub fn has_parted_boxes(plane: &Plane, notation: &Notation) -> bool {
    let (height, width) = (notation.shape.rows(), notation.shape.width());
    let marks: Vec<_> = plane.cells.iter().filter(|cell| cell.is_mark()).map(Cell::area).collect();
    let rows: Vec<_> = marks.chunk_by(|a, b| a.top == b.top).collect();
    let mut bands = rows.chunk_by(|a, b| a[0].top + 1 == b[0].top).map(<[_]>::len);
    let Some(band) = bands.next() else { return false };
    let is_like_the_first = |row: &[Area]| row.iter().zip(rows[0]).all(|(a, b)| a.left == b.left);
    let is_written_out = rows.iter().all(|row| row.len() == width && is_like_the_first(row));
    let has_bands = band < height
        && height % band == 0
        && rows.len() % height == 0
        && bands.all(|its| its == band);
    let span = marks.iter().copied().fold(marks[0], Area::joined).width() as usize;
    (is_written_out && (has_bands || span > width))
        || (has_bands && band > 1 && span == width && notation.quirks.digits_are_marks)
}
