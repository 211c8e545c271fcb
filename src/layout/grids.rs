//! Cutting runs of rows into grids, so that a damaged one never shifts the next.

use std::collections::VecDeque;
use std::ops::Range;

use super::lines::Line;
use super::rows::{self, Class, Vacancy};
use super::table::field;
use super::{Entry, MAX_HELD, muddle};
use crate::fault::{Fault, Problem, Unit};
use crate::notation::{Game, Notation};
use crate::text::counted;

/// What lies between two rows. A comment parts them more than blank lines, and those than frames.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Gap {
    comment: bool,
    blanks: u8,
    frames: u8,
}

impl Gap {
    fn widen(&mut self, class: Class) {
        let is_frame = matches!(class, Class::Frame | Class::Vacant(Vacancy::Dash));
        let count = if is_frame { &mut self.frames } else { &mut self.blanks };
        *count = (*count + 1).min(2);
    }

    fn is_open(self) -> bool {
        self.comment || self.blanks > 0
    }
}

struct Row {
    line: Line,
    class: Class,
    gap: Gap,
}

impl Row {
    fn is_vacant(&self) -> bool {
        matches!(self.class, Class::Vacant(_))
    }
}

/// The rows since the last clear break.
#[derive(Default)]
pub struct Grids {
    rows: Vec<Row>,
    bytes: usize,
    /// How many of the rows are not vacant: in all, and since the last open gap.
    sure: usize,
    in_paragraph: usize,
    gap: Gap,
    /// The first of some lines of cells that are no rows, their width, and their number.
    odd: Option<(Line, usize, usize)>,
}

type Out = VecDeque<Entry>;

impl Grids {
    pub fn push_comment(&mut self) {
        self.gap.comment = true;
    }

    pub fn push(
        &mut self,
        line: Line,
        class: Class,
        notation: &Notation,
        out: &mut Out,
    ) -> Result<(), Fault> {
        let height = notation.shape.rows();
        match class {
            Class::Title => self.finish(notation, out),
            Class::Blank | Class::Frame => self.gap.widen(class),
            Class::Odd(width) if self.sure.is_multiple_of(height) || self.gap.is_open() => {
                self.settle(notation, out);
                match &mut self.odd {
                    Some((_, same, count)) if *same == width && *count < width => *count += 1,
                    _ => {
                        self.settle_odd(notation, out);
                        self.odd = Some((line, width, 1));
                    }
                }
            }
            Class::Vacant(_) if self.odd.is_some() && !matches!(self.odd, Some((_, _, 1))) => {}
            _ => {
                self.settle_odd(notation, out);
                if self.gap.is_open() {
                    // A paragraph that is one whole grid is a clear break.
                    if self.in_paragraph == height {
                        self.settle(notation, out);
                    }
                    self.in_paragraph = 0;
                }
                self.bytes += line.text.len() + size_of::<Row>();
                let row = Row { line, class, gap: std::mem::take(&mut self.gap) };
                self.sure += usize::from(!row.is_vacant());
                self.in_paragraph += 1;
                self.rows.push(row);
            }
        }
        if self.bytes > MAX_HELD {
            return Err(muddle(format!(
                "has over {} MiB of rows from line {} on with no clear break; \
                 put a blank line or a title between the grids",
                MAX_HELD >> 20,
                self.rows[0].line.number
            )));
        }
        Ok(())
    }

    /// Ends the run, as a title does.
    #[inline]
    pub fn finish(&mut self, notation: &Notation, out: &mut Out) {
        if !self.rows.is_empty() || self.odd.is_some() {
            self.settle(notation, out);
            self.settle_odd(notation, out);
        }
    }

    /// A few odd lines of one width are a grid of another size. Fewer are titles.
    fn settle_odd(&mut self, notation: &Notation, out: &mut Out) {
        let Some((line, width, count)) = self.odd.take() else { return };
        if count != width && field::is_misfit(&line.text, false, notation) {
            out.push_back(entry(&line, field::read(&line.text, notation)));
        } else if count >= 3 {
            let expected = notation.shape.rows();
            let fault = match count == width {
                true => Problem::Count { unit: Unit::Row, found: count, expected }.into(),
                false => muddle(format!(
                    "has rows of {width} cells; expected {}",
                    notation.shape.width()
                )),
            };
            out.push_back(entry(&line, Err(fault)));
        }
    }

    fn settle(&mut self, notation: &Notation, out: &mut Out) {
        let rows = std::mem::take(&mut self.rows);
        (self.bytes, self.sure, self.in_paragraph) = (0, 0, 0);
        let height = notation.shape.rows();
        let Some(run) = Run::best(&rows, notation) else {
            let complaint = "is among lines that may be empty rows or may part the grids; \
                             write '.' in each empty cell";
            return out.push_back(entry(&rows[0].line, Err(muddle(complaint))));
        };
        for piece in run.pieces {
            let lines: Vec<_> = run.rows[piece].iter().map(|(row, _)| &row.line).collect();
            let board = match lines.len() {
                found if found == height => rows::read(&lines, notation),
                found if found < 2 * height => {
                    Err(Problem::Count { unit: Unit::Row, found, expected: height }.into())
                }
                found => Err(muddle(format!(
                    "starts a run of {}, down to line {}, which does not divide into grids of \
                     {height}; a blank line between the grids would show which is damaged",
                    counted(found, "row"),
                    lines[found - 1].number
                ))),
            };
            out.push_back(entry(lines[0], board));
        }
    }
}

fn entry(line: &Line, board: super::Board) -> Entry {
    Entry { line: line.number, text: line.text.clone(), board, givens: None }
}

/// Rows, each with the gap before it, cut into pieces. A piece of a board's height is a board.
struct Run<'a> {
    rows: Vec<(&'a Row, Gap)>,
    pieces: Vec<Range<usize>>,
}

impl<'a> Run<'a> {
    /// Decides which vacant lines are rows. `None` if that is ambiguous.
    fn best(rows: &'a [Row], notation: &Notation) -> Option<Self> {
        let height = notation.shape.rows();
        let without = Self::new(rows, height, |_| false);
        let Some(Class::Vacant(vacancy)) =
            rows.iter().find(|row| row.is_vacant()).map(|row| row.class)
        else {
            return Some(without);
        };
        // They can be rows only where the other rows write their empty cells in the same way.
        let sure = || rows.iter().enumerate().filter(|(_, row)| !row.is_vacant());
        let used: Vec<_> =
            sure().flat_map(|(_, row)| rows::vacancies(&row.line.text, notation)).collect();
        let may_be_full = notation.game == Game::TicTacToe
            || (without.rows.is_empty() && vacancy == Vacancy::Dash);
        if used.iter().any(|&other| other != vacancy)
            || (used.is_empty() && !may_be_full)
            || (without.rows.is_empty() && vacancy == Vacancy::Field)
        {
            return Some(without);
        }
        let inside = sure().next().zip(sure().next_back()).map_or(0..0, |((a, _), (b, _))| a..b);
        let is_parting = |at: usize| at % (height + 1) == height;
        let parted = Self::new(rows, height, |at| !is_parting(at));
        if parted.is_whole(height) && sure().all(|(at, _)| !is_parting(at)) {
            return Some(parted);
        }
        let mut whole: Vec<_> =
            [Self::new(rows, height, |at| inside.contains(&at)), Self::new(rows, height, |_| true)]
                .into_iter()
                // In a sheet, a blank row at the edge of one grid among others more likely parts them.
                .filter(|run| {
                    run.is_whole(height) && (vacancy != Vacancy::Field || run.pieces.len() == 1)
                })
                .collect();
        if without.is_whole(height) {
            let differs = whole.iter().any(|run| run.rows.len() != without.rows.len());
            return (!differs || vacancy == Vacancy::Field).then_some(without);
        }
        whole.dedup_by_key(|run| run.rows.len());
        match whole.len() {
            0 => Some(without),
            1 => whole.pop(),
            _ => None,
        }
    }

    /// `is_row` says which of the vacant lines to keep.
    fn new(all: &'a [Row], height: usize, is_row: impl Fn(usize) -> bool) -> Self {
        let (mut rows, mut gap) = (Vec::new(), Gap::default());
        for (at, row) in all.iter().enumerate() {
            gap = gap.max(row.gap);
            if row.is_vacant() && !is_row(at) {
                gap.widen(row.class);
            } else {
                rows.push((row, std::mem::take(&mut gap)));
            }
        }
        let pieces = cut(&rows, 0..rows.len(), height);
        Self { rows, pieces }
    }

    fn is_whole(&self, height: usize) -> bool {
        !self.pieces.is_empty() && self.pieces.iter().all(|piece| piece.len() == height)
    }
}

/// Cuts at the widest gaps first, and joins short pieces again where they add up to grids.
fn cut(rows: &[(&Row, Gap)], mut span: Range<usize>, height: usize) -> Vec<Range<usize>> {
    if let Some((first, _)) = rows[span.clone()].first()
        && span.len() % height == 1
        && first.class == (Class::Row { is_exact: false })
        && rows::is_label(&first.line.text)
    {
        span.start += 1;
    }
    let inner = span.start + 1..span.end;
    let widest = inner.clone().map(|at| rows[at].1).max().unwrap_or_default();
    if span.len() == height || widest == Gap::default() {
        let step = if span.len().is_multiple_of(height) { height } else { span.len() };
        return span.step_by(step).map(|start| start..start + step).collect();
    }
    let mut starts: Vec<_> = inner.filter(|&at| rows[at].1 == widest).collect();
    starts.insert(0, span.start);
    starts.push(span.end);
    let pieces: Vec<_> =
        starts.windows(2).flat_map(|ends| cut(rows, ends[0]..ends[1], height)).collect();
    let are_short = |a: &Range<usize>, b: &Range<usize>| {
        a.len() < height && b.len() < height && a.end == b.start
    };
    pieces.chunk_by(are_short).flat_map(|shorts| join(shorts, height)).collect()
}

/// Joins pieces into grids if every grid then ends where a piece does. If not, each large piece is
/// a damaged grid, and so is each stretch of small ones, since nothing marks where its grids end.
fn join(pieces: &[Range<usize>], height: usize) -> Vec<Range<usize>> {
    let span = |pieces: &[Range<usize>]| pieces[0].start..pieces[pieces.len() - 1].end;
    let whole = span(pieces);
    let ends = pieces.iter().filter(|piece| (piece.end - whole.start).is_multiple_of(height));
    if whole.len().is_multiple_of(height) && ends.count() == whole.len() / height {
        return whole.step_by(height).map(|start| start..start + height).collect();
    }
    pieces.chunk_by(|a, b| 2 * a.len().max(b.len()) <= height).map(span).collect()
}
