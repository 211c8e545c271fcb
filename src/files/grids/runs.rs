//! Cutting a run of rows into grids, so that a damaged one never shifts the next.

use std::ops::Range;

use crate::board::notation::Notation;
use crate::files::line_class::Class;
use crate::files::lines::Line;
use crate::files::titles::is_numbering;
use crate::parse::grid::is_heading;
use crate::parse::labels::Heading;
use crate::parse::line::{Vacancy, bare};
use crate::parse::vacant::{Candidate, may_be_rows, only_make_room};

/// What lies between two rows. A comment parts them more than blank lines, and those than frames.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap {
    pub has_comment: bool,
    blanks: u8,
    frames: u8,
}

impl Gap {
    pub fn widen(&mut self, class: Class) {
        let is_frame = matches!(class, Class::Frame | Class::Vacant(Vacancy::Dashes));
        let count = if is_frame { &mut self.frames } else { &mut self.blanks };
        // One blank line may part the bands of a grid, and two the grids. Three say no more.
        *count = (*count + 1).min(2);
    }

    pub fn is_open(self) -> bool {
        self.has_comment || self.has_blank()
    }

    pub fn has_blank(self) -> bool {
        self.blanks > 0
    }
}

pub struct Row {
    pub line: Line,
    pub class: Class,
    /// What stands above it.
    pub gap: Gap,
    pub title: Option<Box<str>>,
}

impl Row {
    fn vacancy(&self) -> Option<Vacancy> {
        if let Class::Vacant(vacancy) = self.class { Some(vacancy) } else { None }
    }

    /// Whether it is a number that is only nearly a row, and so may be a title.
    pub fn is_number(&self) -> bool {
        self.class == Class::DamagedRow && is_numbering(&self.line.text)
    }
}

pub fn has_doubled_row(rows: &[Row]) -> bool {
    rows.windows(2)
        .any(|pair| pair[0].vacancy().is_none() && pair[0].line.text == pair[1].line.text)
}

/// The places of some rows in their run. With a board's height, they are a board.
pub struct Piece {
    pub rows: Vec<usize>,
    /// Whether the run can be cut in another way too.
    pub is_in_doubt: bool,
}

impl Piece {
    fn of(rows: impl IntoIterator<Item = usize>, is_in_doubt: bool) -> Self {
        Self { rows: rows.into_iter().collect(), is_in_doubt }
    }
}

/// Cuts a run into grids, and into pieces that are damaged grids.
pub fn pieces(rows: &[Row], notation: &Notation) -> Vec<Piece> {
    let height = notation.shape.rows();
    let is_vacant: Vec<_> = rows.iter().map(|row| row.vacancy().is_some()).collect();
    if !is_vacant.contains(&true) && rows.len() == height {
        return vec![Piece::of(0..height, false)];
    }
    let without = pieces_of(rows, |at| !is_vacant[at], notation);
    if !is_vacant.contains(&true) {
        return without;
    }
    let lines = rows.iter().map(|row| Candidate {
        text: bare(row.line.text.as_bytes(), notation),
        vacancy: row.vacancy(),
        is_below_rule: row.gap.frames > 0,
    });
    let mut lines: Vec<_> = lines.collect();
    let may_be_row = may_be_rows(&lines, height, notation);
    let mut kept = may_be_row.iter();
    lines.retain(|_| kept.next() == Some(&true));
    let has = |vacancy| lines.iter().any(|line| line.vacancy == Some(vacancy));
    let with = pieces_of(rows, |at| may_be_row[at], notation);
    let are_whole = |pieces: &[Piece]| pieces.iter().all(|piece| piece.rows.len() == height);
    let is_unbroken = rows.iter().skip(1).all(|row| row.gap == Gap::default());
    if lines.iter().all(|line| line.vacancy.is_none()) {
        without
    } else if without.is_empty() {
        // Nothing but vacant lines is an empty board only if it is drawn as one.
        let is_drawn = are_whole(&with) || (has(Vacancy::Bars) && 2 * rows.len() > height);
        if is_drawn && !has(Vacancy::Fields) { with } else { without }
    } else if let Some(tops) =
        evenly_spaced(&is_vacant, height).filter(|_| is_unbroken && !has(Vacancy::Bars))
    {
        tops.into_iter().map(|top| Piece::of(top..top + height, false)).collect()
    } else if !(are_whole(&without) && only_make_room(&lines, height)) {
        with
    } else if are_whole(&with) || (rows.len() == height + 1 && has_doubled_row(rows)) {
        vec![Piece::of(0..rows.len(), true)]
    } else {
        without
    }
}

/// The top rows of several grids, if just one spacing fits: the same number of vacant lines after
/// each grid, or after each but the last.
pub fn evenly_spaced(is_vacant: &[bool], height: usize) -> Option<Vec<usize>> {
    let count = is_vacant.len();
    let mut pitches = (height + 1..=2 * height).filter(|&pitch| {
        count > pitch
            && [0, height].contains(&(count % pitch))
            && (0..count).all(|at| at % pitch < height || is_vacant[at])
    });
    let pitch = pitches.next().filter(|_| pitches.next().is_none())?;
    Some((0..count).step_by(pitch).collect())
}

/// The pieces of a run whose other lines are gaps.
fn pieces_of(all: &[Row], is_row: impl Fn(usize) -> bool, notation: &Notation) -> Vec<Piece> {
    let (mut kept, mut gaps, mut gap) = (Vec::new(), Vec::new(), Gap::default());
    for (at, row) in all.iter().enumerate() {
        gap = gap.max(row.gap);
        if is_row(at) {
            kept.push(at);
            gaps.push(std::mem::take(&mut gap));
        } else {
            gap.widen(row.class);
        }
    }
    let height = notation.shape.rows();
    // A number such as `10231`, or the `0,1,2` of pandas, may stand above whole grids.
    let has_title = |span: Range<usize>| {
        let rows = &all[kept[span.start]..=kept[span.end.min(span.start + height + 1) - 1]];
        let [first, second, ..] = rows else { return false };
        let (heading, row) = (first.line.text.as_bytes(), second.line.text.as_bytes());
        first.is_number() || is_heading(heading, row, !has_doubled_row(&rows[1..]), notation)
    };
    // Four 4x4s that each have `1,2,3,4` above them must not pass for five.
    let mut headings = kept.iter().step_by(height + 1).map(|&at| all[at].line.text.as_bytes());
    let has_headings = kept.len().is_multiple_of(height + 1)
        && kept.len() > height + 1
        && gaps.iter().enumerate().all(|(at, gap)| at % (height + 1) == 0 || !gap.is_open())
        && headings.all(|line| Heading::of(line, notation).is_some());
    let spans = match has_headings {
        true => (1..kept.len()).step_by(height + 1).map(|top| top..top + height).collect(),
        false => cut(&gaps, 0..kept.len(), height, &has_title),
    };
    // In `rr|rrrr|rr`, the grids may as well start two rows earlier.
    let mut is_in_doubt = vec![false; spans.len()];
    let short: Vec<_> = (0..spans.len()).filter(|&at| spans[at].len() != height).collect();
    for pair in
        short.windows(2).filter(|pair| spans[pair[0]].len() + spans[pair[1]].len() <= height + 1)
    {
        is_in_doubt[pair[0] + 1..pair[1]].fill(true);
    }
    let piece = |(span, doubt): (Range<usize>, bool)| Piece::of(kept[span].iter().copied(), doubt);
    spans.into_iter().zip(is_in_doubt).map(piece).collect()
}

/// Cuts at the widest gaps first, and joins short pieces again where they add up to grids.
fn cut(
    gaps: &[Gap],
    mut span: Range<usize>,
    height: usize,
    has_title: &dyn Fn(Range<usize>) -> bool,
) -> Vec<Range<usize>> {
    if span.is_empty() {
        return Vec::new();
    } else if span.len() % height == 1 && has_title(span.clone()) {
        span.start += 1;
    }
    let inner = span.start + 1..span.end;
    let widest = inner.clone().map(|at| gaps[at]).max().unwrap_or_default();
    // Frames and comments may stand within a grid, so a row too many is not cut off at one.
    let has_extra_row = span.len() == height + 1 && !widest.has_blank() && widest.frames < 2;
    let is_at_an_end = |at: usize| (at - span.start).is_multiple_of(height);
    let is_cut_by_blanks =
        is_at_an_end(span.end) && inner.clone().all(|at| gaps[at].has_blank() == is_at_an_end(at));
    if span.len() == height || is_cut_by_blanks || has_extra_row || widest == Gap::default() {
        let step = if span.len().is_multiple_of(height) { height } else { span.len() };
        return span.step_by(step).map(|start| start..start + step).collect();
    }
    let mut starts: Vec<_> = inner.filter(|&at| gaps[at] == widest).collect();
    starts.insert(0, span.start);
    starts.push(span.end);
    let pieces: Vec<_> =
        starts.windows(2).flat_map(|ends| cut(gaps, ends[0]..ends[1], height, has_title)).collect();
    let are_short = |a: &Range<usize>, b: &Range<usize>| {
        a.len() < height && b.len() < height && a.end == b.start
    };
    pieces.chunk_by(are_short).flat_map(|shorts| join(shorts, height)).collect()
}

/// Joins pieces into grids if every grid then ends where a piece does. If not, they are a damaged
/// grid each if all are large, and otherwise one piece, since nothing marks where its grids end.
fn join(pieces: &[Range<usize>], height: usize) -> Vec<Range<usize>> {
    let whole = pieces[0].start..pieces[pieces.len() - 1].end;
    let ends = pieces.iter().filter(|piece| (piece.end - whole.start).is_multiple_of(height));
    if whole.len().is_multiple_of(height) && ends.count() == whole.len() / height {
        return whole.step_by(height).map(|start| start..start + height).collect();
    }
    if pieces.iter().all(|piece| 2 * piece.len() > height) { pieces.to_vec() } else { vec![whole] }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lengths of the pieces of a run, drawn with `r` for a row, `-` for a frame, and a space
    /// for a blank line. A grid has four rows.
    fn lengths(drawing: &str) -> Vec<usize> {
        let (mut gaps, mut gap) = (Vec::new(), Gap::default());
        for sign in drawing.chars() {
            match sign {
                'r' => gaps.push(std::mem::take(&mut gap)),
                '-' => gap.widen(Class::Frame),
                _ => gap.widen(Class::Blank),
            }
        }
        cut(&gaps, 0..gaps.len(), 4, &|_| false).iter().map(Range::len).collect()
    }

    #[test]
    fn bands_are_joined_into_grids() {
        assert_eq!(lengths("rr rr rr rr"), [4, 4]);
        assert_eq!(lengths("rr-rr--rr-rr"), [4, 4]);
    }

    #[test]
    fn a_lost_row_spoils_only_as_far_as_the_next_wider_gap() {
        assert_eq!(lengths("rr-rr rr-r rr-rr"), [4, 3, 4]);
        assert_eq!(lengths("rr rr rr r rr rr"), [11]);
    }
}
