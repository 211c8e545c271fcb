//! Placing grids: the fewest rectangles of the right size that hold the marks, and no words.
//!
//! Each mark that is still free, in reading order, gets the rectangle that suits it best. That
//! takes linear time, and may go astray. But then it leaves some rectangle that could lie
//! elsewhere, and the doubt spreads from there.

use std::collections::HashMap;

use super::area::Area;
use super::plane::{Cell, Plane, Role};
use crate::cancel::Cancel;
use crate::parse::labels::LEAST_LARGE_SIDE;

/// A word is a slip within a grid, and no title, if the grid has this many marks for each word.
const MARKS_FOR_A_WORD: usize = 8;

/// The most marks that are a stray few, such as a rating or the number of a puzzle.
const MOST_STRAY_MARKS: usize = 3;

/// What shows where a grid lies.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Evidence {
    #[default]
    Marks,
    /// It keeps step with the grids above and below.
    Spacing,
    /// A border, or the labels of its rows. No mark beside it casts doubt on that.
    Outline,
}

/// A rectangle, and what it would hold.
#[derive(Clone, Copy, Default)]
pub struct Grid {
    pub area: Area,
    /// The smallest area round its marks.
    pub marked: Area,
    /// The smallest area round all the places where it could lie.
    pub reach: Area,
    pub evidence: Evidence,
    marks: usize,
    has_pieces: bool,
    words: usize,
    crosses_a_title: bool,
    /// How many free marks stand just outside it.
    touching: usize,
    /// Whether it is within the bounds, and clear of titles and of the other grids.
    has_room: bool,
}

impl Grid {
    pub fn has_one_place(&self) -> bool {
        self.has_room && self.reach == self.area
    }

    /// Whether it has marks at all four edges, and no words.
    fn is_spanned(&self) -> bool {
        self.marked == self.area && self.words == 0
    }

    /// Whether it has marks at all four edges, and none next to them.
    fn is_clear(&self) -> bool {
        self.has_room && self.marked == self.area && self.touching == 0
    }

    /// Of two places for a grid, the better has the greater merit.
    fn merit(&self, bounds: Area) -> impl Ord + use<> {
        let fit = (self.has_room, bounds.contains(self.area), !self.crosses_a_title);
        // Those with marks at all four edges are equally good, however many they hold.
        let marks = if self.is_spanned() { 0 } else { self.marks };
        (fit, self.is_clear(), self.is_spanned(), self.touching == 0, marks, self.words == 0)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Nobody,
    /// The mark is one of a stray few.
    Stray,
    /// It is the number above a grid.
    Title,
    Grid(usize),
}

pub struct Placing<'a> {
    plane: &'a Plane,
    pub grids: Vec<Grid>,
    /// One for each cell of the plane.
    owners: Vec<Owner>,
    /// The grids whose first cell is in each tile of a grid's size.
    tiles: HashMap<(i64, i64), Vec<usize>>,
}

impl<'a> Placing<'a> {
    /// Places grids round the `given` ones.
    pub fn new(plane: &'a Plane, given: &[(Area, Evidence)], cancel: &Cancel) -> Self {
        let owners = vec![Owner::Nobody; plane.cells.len()];
        let mut placing = Self { plane, grids: Vec::new(), owners, tiles: HashMap::new() };
        let goes_on = || !cancel.is_requested((plane.height * plane.width).pow(2) as usize);
        for &(area, evidence) in given {
            if goes_on() && !placing.overlaps_a_grid(area) {
                placing.add(Grid { has_room: true, evidence, ..placing.measure(area, false) });
            }
        }
        // Marks are first set aside if they may be stray. Those that then are not get grids too.
        let mut waiting: Vec<_> = (0..plane.cells.len()).collect();
        for may_be_stray in [true, false] {
            for &at in &waiting {
                if plane.cells[at].is_mark() && placing.owners[at] == Owner::Nobody && goes_on() {
                    placing.place(at, may_be_stray);
                }
            }
            waiting.retain(|&at| {
                may_be_stray
                    && placing.owners[at] == Owner::Stray
                    && goes_on()
                    && !placing.is_stray(at)
            });
            waiting.iter().for_each(|&at| placing.owners[at] = Owner::Nobody);
        }
        placing
    }

    /// Gives the first free mark a grid, or sets it aside if it `may_be_stray`.
    fn place(&mut self, at: usize, may_be_stray: bool) {
        let (mark, bounds) = (self.plane.cells[at].area(), self.plane.bounds);
        let level = self.areas_round(mark).take(self.plane.width as usize);
        let mut level =
            level.filter(|&area| bounds.contains(area)).map(|it| self.measure(it, false));
        if let Some(grid) = level.find(|grid| grid.is_clear() && grid.words == 0) {
            return self.add(grid);
        }
        let options: Vec<_> =
            self.areas_round(mark).map(|area| self.measure(area, false)).collect();
        // Of equals, the lowest is best, and then the leftmost.
        let best = options.iter().rev().max_by_key(|grid| grid.merit(bounds));
        let best = *best.expect("a grid has cells");
        let is_crowded = best.touching > 0 && !self.is_one_of_two(&best);
        let is_poor = is_crowded || !best.has_room || self.are_few(&best);
        // A long column of numbers runs on below any one rectangle, so one more may touch it.
        let is_apart = |grid: &&Grid| {
            grid.touching <= usize::from(grid.marks > MOST_STRAY_MARKS)
                && !self.spans_a_title(grid.marked)
        };
        let few = options.iter().filter(|grid| self.are_few(grid)).filter(is_apart);
        match few.max_by_key(|grid| grid.marks) {
            _ if self.is_title_number(mark) && !best.is_clear() => self.owners[at] = Owner::Title,
            Some(few) if may_be_stray && is_poor && best.area != bounds => {
                self.hand_over(few.area, Owner::Stray)
            }
            _ => self.add(Grid { reach: self.reach(&best), ..best }),
        }
    }

    /// Whether a grid is whole, and so is the one just below or beside it. Small rectangles have
    /// marks at each edge all too often, and so do those that take in the number of a puzzle.
    fn is_one_of_two(&self, grid: &Grid) -> bool {
        let (plane, area) = (self.plane, grid.area);
        let neighbours = [area.moved(plane.height, 0), area.moved(0, plane.width)];
        grid.is_spanned()
            && plane.height as usize >= LEAST_LARGE_SIDE
            && ![area.top, area.bottom - 1]
                .iter()
                .any(|&row| plane.has_lone_number(area.in_row(row)))
            && neighbours.into_iter().any(|area| self.measure(area, false).is_spanned())
    }

    /// Whether a row without marks runs through an area, and has a word nearby.
    fn spans_a_title(&self, area: Area) -> bool {
        let mut rows = (area.top..area.bottom).map(|top| area.in_row(top));
        rows.any(|row| {
            !self.plane.has_marks(row) && self.plane.has_words(row.grown(0, self.plane.width))
        })
    }

    /// Whether a mark that was set aside may stay so, now that the grids are placed. It may not if
    /// it has many like it near, or could be a part of a grid beside it.
    fn is_stray(&self, at: usize) -> bool {
        let (plane, mark) = (self.plane, self.plane.cells[at].area());
        let near = plane.places(mark.grown(plane.height - 1, plane.width - 1));
        let strays = near.filter(|&at| self.owners[at] == Owner::Stray);
        let marked = strays.clone().map(|at| plane.cells[at].area()).fold(mark, Area::joined);
        // The last lines of a CSV with one stack of grids may be the start of another.
        let may_be_cut_off = plane.last_line.is_some_and(|last| last <= mark.bottom)
            && plane.bounds.width() == plane.width
            && !plane.has_words(plane.bounds.in_row(mark.top));
        let touches = |grid: &Grid| {
            // Beside a grid, the `3` below `Level` is a note.
            let above = mark.moved(-1, 0);
            grid.evidence != Evidence::Outline
                && !(plane.has_words(above)
                    && grid.marked == grid.area
                    && grid.area.grown(0, 1).contains(above))
                && grid.area.overlaps(mark.grown(1, 1))
        };
        self.are_few(&Grid { marks: strays.count(), marked, ..Grid::default() })
            && !may_be_cut_off
            && !self.near(mark.grown(1, 1)).any(|at| touches(&self.grids[at]))
            && !self.areas_round(mark).any(|area| self.measure(area, true).is_clear())
    }

    /// The grids that have marks in an area.
    pub fn marked_in(&self, area: Area) -> impl Iterator<Item = usize> {
        self.near(area).filter(move |&at| self.grids[at].marked.overlaps(area))
    }

    /// The areas of a grid's size that hold a cell, from the lowest, and from the left.
    fn areas_round(&self, cell: Area) -> impl Iterator<Item = Area> + use<'a> {
        let plane = self.plane;
        let lefts = cell.left + 1 - plane.width..=cell.left;
        let tops = (cell.top + 1 - plane.height..=cell.top).rev();
        tops.flat_map(move |top| lefts.clone().map(move |left| plane.grid_at(top, left)))
    }

    /// What an area would hold of the free marks, or with `takes_all` of any but a given grid's.
    fn measure(&self, area: Area, takes_all: bool) -> Grid {
        let (plane, mut grid) = (self.plane, Grid { area, reach: area, ..Grid::default() });
        for at in plane.places(area.grown(1, 1)) {
            let (cell, place) = (&plane.cells[at], plane.cells[at].area());
            let is_free = match self.owners[at] {
                Owner::Grid(owner) => takes_all && self.grids[owner].evidence == Evidence::Marks,
                Owner::Stray => takes_all,
                owner => owner == Owner::Nobody,
            };
            match (cell.is_mark() && is_free, area.contains(place)) {
                (true, true) => {
                    grid.marked = if grid.marks == 0 { place } else { grid.marked.joined(place) };
                    grid.marks += 1;
                    grid.has_pieces |= cell.role == Role::Piece;
                }
                (true, false) => grid.touching += 1,
                (false, is_inside) => grid.words += usize::from(is_inside && cell.is_word()),
            }
        }
        let is_title =
            |cell: &Cell| cell.is_word() && !plane.has_marks(area.in_row(cell.area().top));
        grid.crosses_a_title = MARKS_FOR_A_WORD * grid.words > grid.marks
            || (grid.words > 0 && plane.within(area).any(is_title));
        grid.has_room = plane.bounds.contains(area)
            && !grid.crosses_a_title
            && (takes_all || !self.overlaps_a_grid(area));
        grid
    }

    /// The smallest area round all the places that hold a grid's marks, if other grids made way.
    fn reach(&self, grid: &Grid) -> Area {
        let is_new_word = |cell: &Cell| cell.is_word() && !grid.area.contains(cell.area());
        let is_open = |&area: &Area| {
            area.contains(grid.marked)
                && self.plane.bounds.contains(area)
                && !self.plane.within(area).any(is_new_word)
        };
        // Marks that have no room may be a part of a grid beyond one blank line.
        let least = if grid.has_room { grid.area } else { grid.marked.grown(2, 2) };
        self.areas_round(grid.marked).filter(is_open).fold(least, Area::joined)
    }

    /// Whether marks are too few for a grid, or are one column of numbers, as scores are.
    fn are_few(&self, grid: &Grid) -> bool {
        let most = MOST_STRAY_MARKS.min(self.plane.width as usize / 2);
        !grid.has_pieces && (grid.marks <= most || grid.marked.width() == 1)
    }

    /// Whether a mark stands alone just above the first column of a whole grid.
    fn is_title_number(&self, mark: Area) -> bool {
        let plane = self.plane;
        let is_grid = |area: Area| {
            let grid = self.measure(area, false);
            let row =
                |top| plane.within(area.in_row(top)).map(|it| (it.area().left, plane.text(it)));
            // With a row twice, the mark may as well be the first row.
            let is_doubled = |top| row(top).next().is_some() && row(top).eq(row(top - 1));
            // The next grid's number may touch it too.
            grid.has_room
                && grid.marked == area
                && grid.touching <= 2
                && !(area.top + 1..area.bottom).any(is_doubled)
        };
        let mut offsets = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter();
        plane.within(mark).all(|cell| cell.role == Role::Mark)
            && plane.marks(mark.grown(0, plane.width)).count() == 1
            && offsets
                .any(|(down, right)| is_grid(plane.grid_at(mark.bottom + down, mark.left + right)))
    }

    fn add(&mut self, grid: Grid) {
        self.hand_over(grid.area, Owner::Grid(self.grids.len()));
        self.tiles
            .entry(self.tile(grid.area.top, grid.area.left))
            .or_default()
            .push(self.grids.len());
        self.grids.push(grid);
    }

    fn hand_over(&mut self, area: Area, owner: Owner) {
        for at in self.plane.places(area) {
            if self.plane.cells[at].is_mark() && self.owners[at] == Owner::Nobody {
                self.owners[at] = owner;
            }
        }
    }

    fn tile(&self, row: i64, column: i64) -> (i64, i64) {
        (row.div_euclid(self.plane.height), column.div_euclid(self.plane.width))
    }

    /// The grids that overlap an area, and some that are near it.
    fn near(&self, area: Area) -> impl Iterator<Item = usize> {
        let (top, left) = self.tile(area.top, area.left);
        let (bottom, right) = self.tile(area.bottom, area.right);
        let tiles =
            (top - 1..=bottom).flat_map(move |row| (left - 1..=right).map(move |at| (row, at)));
        tiles.filter_map(|tile| self.tiles.get(&tile)).flatten().copied()
    }

    fn overlaps_a_grid(&self, area: Area) -> bool {
        self.near(area).any(|at| self.grids[at].has_room && self.grids[at].area.overlaps(area))
    }
}
