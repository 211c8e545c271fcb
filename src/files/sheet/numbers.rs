//! The small numbers round a grid that only look like its marks: headings, notes and sums.

use std::iter::successors;

use super::area::Area;
use super::layout::ENDLESS;
use super::notes;
use super::plane::{Cell, Plane, Role};
use crate::files::titles::is_number;
use crate::parse::labels::count_up;

/// This many lone numbers above grids are no chance, even if they do not count up.
const LEAST_UNORDERED_HEADINGS: usize = 4;

/// Gives those numbers their roles. `ruled` are the grids that have borders.
pub fn set_aside(plane: &mut Plane, ruled: &[Area]) {
    sums(plane).into_iter().for_each(|at| plane.cells[at].role = Role::Label);
    let is_a_number = |&at: &usize| is_number(plane.text(&plane.cells[at]));
    let along = along_borders(plane, ruled).into_iter().filter(is_a_number);
    for at in along.chain(notes::values(plane)).chain(notes::scores(plane)).collect::<Vec<_>>() {
        if plane.cells[at].is_mark() {
            plane.cells[at].role = Role::Stray;
        }
    }
    for first in headings(plane).unwrap_or_default() {
        let places: Vec<_> = plane.places(near(first, plane)).collect();
        let role = if places.len() == 1 { Role::Word } else { Role::Label };
        places.into_iter().for_each(|at| plane.cells[at].role = role);
    }
}

fn rows(top: i64, count: i64) -> Area {
    Area::at(top, 0, count, ENDLESS)
}

/// The cells of the same row that one grid could hold together with this one.
fn near(cell: Area, plane: &Plane) -> Area {
    cell.grown(0, plane.width - 1)
}

/// A row that has a number and nothing near it, or that counts the columns.
#[derive(Clone, Copy)]
struct Heading {
    /// Its first cell.
    area: Area,
    number: u64,
    /// The number that the next heading should start with.
    next: u64,
}

impl Heading {
    fn at(area: Area, plane: &Plane) -> Option<Self> {
        let number = u64::from(plane.text(plane.within(area).next()?).parse::<u32>().ok()?);
        let texts = plane.within(near(area, plane)).map(|cell| plane.text(cell).as_bytes());
        let texts: Vec<_> = texts.collect();
        let counts_columns = texts.len() as i64 == plane.width && count_up(&texts);
        let next = number + u64::from(!counts_columns);
        (texts.len() == 1 || counts_columns).then_some(Self { area, number, next })
    }

    /// The heading below this one's grid. One that has the next number is better than a nearer one.
    fn below(&self, plane: &Plane) -> Option<Self> {
        let areas = (plane.height + 1..3 * plane.height).map(|down| self.area.moved(down, 0));
        let mut below = areas.filter_map(|area| Self::at(area, plane));
        below.clone().find(|its| its.number == self.next).or_else(|| below.next())
    }
}

/// The first cells of the rows that head the grids of a stack, if every grid has one.
fn headings(plane: &Plane) -> Option<Vec<Area>> {
    let (height, end) = (plane.height, plane.cells.last()?.area().bottom);
    let is_alone = |cell: &Cell| plane.within(near(cell.area(), plane)).nth(1).is_none();
    let first = plane.cells.iter().find(|it| it.is_mark() || (!it.is_word() && is_alone(it)))?;
    let headings = successors(Heading::at(first.area(), plane), |last| last.below(plane));
    let headings: Vec<_> = headings.take_while(|it| it.area.top + height <= end).collect();
    let are_in_order = headings.windows(2).all(|pair| pair[0].next == pair[1].number);
    let tops: Vec<_> = headings.iter().map(|heading| heading.area.top).collect();
    let mut is_proved = false;
    for (&top, next) in tops.iter().zip(tops.iter().skip(1).chain([&end])) {
        let marked = plane.marked(rows(top + 1, next - top - 1));
        let grid = marked.filter(|grid| grid.height() <= height)?;
        // Unless some grid is whole without its heading, each may as well be a first row.
        is_proved |= grid.bottom > top + height;
    }
    let least = if are_in_order { 2 } else { LEAST_UNORDERED_HEADINGS };
    (is_proved && tops.len() >= least).then(|| headings.iter().map(|it| it.area).collect())
}

/// The places of the numbers in lines of sums. Each number is that of the cells above it or before
/// it; or else, as in `7 21 4 13`, half are too large for cells and no other line lies beyond.
fn sums(plane: &Plane) -> Vec<usize> {
    let (cells, mut sums) = (&plane.cells, Vec::new());
    let value = |cell: &Cell| plane.text(cell).parse::<f64>().unwrap_or(0.0);
    let is_large = |at: &&usize| cells[**at].role == Role::Stray;
    let mut numbers: Vec<_> =
        (0..cells.len()).filter(|&at| is_number(plane.text(&cells[at]))).collect();
    // A line of sums is one row below a grid, or one column to its right.
    for ((down, right), (height, width)) in
        [((1, 0), (1, plane.width)), ((0, 1), (plane.height, 1))]
    {
        let length = height * width;
        // Sums come to more than one row of a sudoku, or than the labels of its rows.
        let sum_of_a_row = (1..=length).sum::<i64>() as f64;
        let adds_up = |&at: &usize| {
            let sum = cells[at].area();
            let first = sum.moved(-down * plane.height, -right * plane.width);
            let terms = plane.within(first.joined(sum.moved(-down, -right)));
            terms.map(value).sum::<f64>() == value(&cells[at])
        };
        for line in numbers.windows(length as usize) {
            let area = cells[line[0]].area().joined(cells[line[line.len() - 1]].area());
            let is_last =
                || plane.within(area.moved(down, right)).all(|it| !is_number(plane.text(it)));
            if (area.height(), area.width()) == (height, width)
                && line.iter().map(|&at| value(&cells[at])).sum::<f64>() > sum_of_a_row
                && (line.iter().all(adds_up)
                    || (2 * line.iter().filter(is_large).count() >= line.len() && is_last()))
            {
                sums.extend(line);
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
