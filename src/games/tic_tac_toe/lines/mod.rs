//! The completed lines of a position, in two or three dimensions.

mod bits;
mod bytes;

use super::Mark;
use crate::board::shape::Shape;

/// A maximal run of `k` or more equal marks. Any `k` consecutive marks in it form a line.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Streak {
    mark: Mark,
    start: usize,
    step: usize,
    len: usize,
}

/// All the streaks of a position. Their indices refer to a padded board, which has an empty cell
/// after each row and an empty row after each layer. On that board each direction is a constant
/// index step, and no line can wrap around an edge.
pub struct CompletedLines {
    streaks: Vec<Streak>,
    k: usize,
    padded: Shape,
}

impl CompletedLines {
    pub fn find(cells: &[u8], shape: Shape, k: usize) -> Self {
        let padded = padded(shape);
        let streaks = match padded.cells() <= bits::MAX_CELLS {
            true => bits::streaks(cells, shape, k),
            false => bytes::streaks(cells, shape, k),
        };
        Self { streaks, k, padded }
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.streaks.iter().any(|streak| streak.mark == mark)
    }

    pub fn is_empty(&self) -> bool {
        self.streaks.is_empty()
    }

    /// The cells of each streak, as indices into the unpadded board. The streaks are sorted.
    pub fn cells(&self) -> Vec<Vec<usize>> {
        let cells = |streak: &Streak| {
            (0..streak.len).map(|at| self.unpadded(streak.start + at * streak.step)).collect()
        };
        let mut streaks: Vec<Vec<usize>> = self.streaks.iter().map(cells).collect();
        streaks.sort_unstable();
        // With a `k` of 1, a lone mark is a streak in every direction.
        streaks.dedup();
        streaks
    }

    /// Whether some cell is part of every line. Returns true if there are no lines.
    pub fn share_a_cell(&self) -> bool {
        self.is_empty() || self.shared_cells().next().is_some()
    }

    /// The cells that are part of every line, as indices into the unpadded board. The iterator is
    /// empty if there are no lines.
    pub fn shared_cells(&self) -> impl Iterator<Item = usize> {
        // A streak's core is the cells that all its lines share: those among both its first `k` and
        // its last `k`. With a `k` of 3, the core of `XXXX` is the middle two cells.
        let core = |streak: &Streak| streak.len - self.k..self.k;
        let is_in_core = move |cell: usize, streak: &Streak| {
            let offset = cell.checked_sub(streak.start).filter(|offset| offset % streak.step == 0);
            offset.is_some_and(|offset| core(streak).contains(&(offset / streak.step)))
        };
        let first = self.streaks.first().into_iter();
        first
            .flat_map(move |first| core(first).map(|at| first.start + at * first.step))
            .filter(move |&cell| self.streaks.iter().all(|streak| is_in_core(cell, streak)))
            .map(|cell| self.unpadded(cell))
    }

    fn unpadded(&self, cell: usize) -> usize {
        let [_, rows, columns] = self.padded.extents();
        cell - cell / columns - cell / (rows * columns) * (columns - 1)
    }
}

fn padded(shape: Shape) -> Shape {
    let [layers, rows, columns] = shape.extents();
    Shape::layered(layers, rows + 1, columns + 1)
}

/// Returns the index step on the padded board for each direction in which a line of `k` cells fits.
/// There are at most 13 directions.
fn steps(shape: Shape, k: usize) -> impl Iterator<Item = usize> {
    let [layers, rows, columns] = shape.extents();
    let moves = move |extent: usize, stride: usize| {
        let moves = [0, stride as isize, -(stride as isize)];
        moves.into_iter().take(if extent >= k { 3 } else { 1 })
    };
    moves(layers, (rows + 1) * (columns + 1))
        .flat_map(move |layer| moves(rows, columns + 1).map(move |row| layer + row))
        .flat_map(move |row| moves(columns, 1).map(move |column| row + column))
        .filter_map(|step| usize::try_from(step).ok().filter(|&step| step > 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_do_not_wrap_around_an_edge() {
        assert!(CompletedLines::find(&[0, 1, 1, 1, 0, 0], Shape::flat(2, 3), 3).is_empty());
    }

    #[test]
    fn a_longer_streak_shares_only_its_middle() {
        let lines = CompletedLines::find(&[2, 1, 1, 1, 1], Shape::flat(1, 5), 3);
        assert_eq!(lines.cells(), [[1, 2, 3, 4]]);
        assert_eq!(lines.shared_cells().collect::<Vec<_>>(), [2, 3]);
    }

    #[test]
    fn bits_and_bytes_find_the_same_streaks() {
        let mut rng = fastrand::Rng::with_seed(1);
        let flat =
            [(6, 7), (7, 15), (1, 63), (63, 1)].map(|(rows, columns)| Shape::flat(rows, columns));
        for shape in flat.into_iter().chain([Shape::layered(4, 4, 4), Shape::layered(32, 1, 1)]) {
            for _ in 0..500 {
                let (k, most) =
                    (rng.usize(1..=shape.extents().into_iter().max().unwrap()), rng.u8(2..40));
                // The boards range from evenly mixed to nearly all X.
                let cells: Vec<u8> = (0..shape.cells())
                    .map(|_| [0, 2, 1][rng.u8(..=most).min(2) as usize])
                    .collect();
                let [bits, bytes] = [bits::streaks, bytes::streaks].map(|find| {
                    let mut streaks = find(&cells, shape, k);
                    streaks.sort_by_key(|streak| (streak.step, streak.start));
                    streaks
                });
                assert_eq!(bits, bytes);
            }
        }
    }
}
