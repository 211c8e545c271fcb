//! The small numbers round a grid that only look like its marks: headings and sums.

use super::area::Area;
use super::layout::ENDLESS;
use super::plane::{Plane, Role};
use crate::files::titles::is_number;
use crate::parse::labels::count_up;

/// This many lone numbers at an even distance are no chance, even if they do not count up.
const LEAST_UNORDERED_HEADINGS: usize = 4;

/// Gives those numbers their roles. `ruled` are the grids that have borders.
pub fn set_aside(plane: &mut Plane, ruled: &[Area]) {
    let headings = (plane.height + 1..=2 * plane.height).find_map(|pitch| headings(plane, pitch));
    for top in headings.unwrap_or_default() {
        let places: Vec<_> = plane.places(rows(top, 1)).collect();
        let role = if places.len() == 1 { Role::Word } else { Role::Label };
        places.into_iter().for_each(|at| plane.cells[at].role = role);
    }
    for at in [among_large_sums(plane), along_borders(plane, ruled)].concat() {
        if plane.cells[at].role == Role::Mark && is_number(plane.text(&plane.cells[at])) {
            plane.cells[at].role = Role::Stray;
        }
    }
}

fn rows(top: i64, count: i64) -> Area {
    Area::at(top, 0, count, ENDLESS)
}

/// The rows that head each grid of a stack, if they come `pitch` apart from its top to its bottom.
/// Each has the next number and nothing else, or each counts the columns.
fn headings(plane: &Plane, pitch: i64) -> Option<Vec<i64>> {
    let (first, end) = (plane.cells.iter().find(|it| !it.is_word())?, plane.cells.last()?.area());
    let (start, number) = (first.area(), plane.text(first).parse::<u32>().ok()?);
    let tops: Vec<_> = (start.top..end.bottom).step_by(pitch as usize).collect();
    let is_heading = |(&top, due): (&i64, u64)| {
        let texts: Vec<_> =
            plane.within(rows(top, 1)).map(|it| plane.text(it).as_bytes()).collect();
        let is_due = |its| its == due || tops.len() >= LEAST_UNORDERED_HEADINGS;
        plane.within(start.in_row(top)).any(|cell| match texts.len() {
            1 => plane.text(cell).parse::<u64>().is_ok_and(is_due),
            count => count as i64 == plane.width && count_up(&texts),
        })
    };
    let marked = |top: i64| plane.marks(rows(top + 1, pitch - 1)).reduce(Area::joined);
    let has_a_grid = |&top: &i64| marked(top).is_some_and(|area| area.height() <= plane.height);
    // Unless some grid is whole without its heading, each may as well be a first row.
    let is_proof = |&top: &i64| marked(top).is_some_and(|area| area.bottom > top + plane.height);
    let are_headings = matches!(tops[..], [_, .., last] if last + plane.height <= end.bottom)
        && tops.iter().zip(u64::from(number)..).all(is_heading)
        && tops.iter().all(has_a_grid)
        && tops.iter().any(is_proof);
    are_headings.then_some(tops)
}

/// The places of the numbers in lines such as `7 21 4 13`, of which half are too large for cells,
/// and which have no other line beyond them.
fn among_large_sums(plane: &Plane) -> Vec<usize> {
    let (cells, mut sums) = (&plane.cells, Vec::new());
    let is_large = |at: &&usize| cells[**at].role == Role::Stray;
    if cells.iter().all(|cell| cell.role != Role::Stray) {
        return sums;
    }
    let mut numbers: Vec<_> =
        (0..cells.len()).filter(|&at| is_number(plane.text(&cells[at]))).collect();
    for (down, right) in [(0, plane.width - 1), (plane.height - 1, 0)] {
        for line in numbers.windows((down + right + 1) as usize) {
            let (first, last) = (cells[line[0]].area(), cells[line[line.len() - 1]].area());
            let beyond = first.joined(last).moved(right.signum(), down.signum());
            if first.moved(down, right) == last
                && 2 * line.iter().filter(is_large).count() >= line.len()
                && plane.within(beyond).all(|cell| !is_number(plane.text(cell)))
            {
                sums.extend(line.iter().filter(|at| !is_large(at)));
            }
        }
        // After the rows come the columns.
        numbers.sort_by_key(|&at| cells[at].area().left);
    }
    sums
}

/// The places of the cells just below and just beside ruled grids, where no marks lie beyond them.
fn along_borders(plane: &Plane, ruled: &[Area]) -> Vec<usize> {
    let lines = ruled.iter().flat_map(|grid| {
        let below = grid.in_row(grid.bottom);
        let beside = Area::at(grid.top, grid.right, grid.height(), 1);
        [(below, below.moved(1, 0)), (beside, beside.moved(0, 1))]
    });
    let lines = lines.filter(|&(_, beyond)| !plane.has_marks(beyond));
    lines.flat_map(|(line, _)| plane.places(line)).collect()
}
