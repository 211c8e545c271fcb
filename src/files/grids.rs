//! Runs of rows that can be cut into grids in just one way.
//!
//! A blank line or two frames in a row part the grids for certain, unless what they part is shorter
//! than a grid, and so a band of one. A damaged row or a heading parts them only if all the parts
//! are whole. So a lost row never shifts the grids after it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::account::Fate;
use super::entry::Entry;
use super::page::{Doubt, Kind, Line, runs};
use super::request::Reading;
use crate::board::notation::Notation;
use crate::parse::grid::is_heading;
use crate::parse::line::is_table_rule;
use crate::parse::loose;
use crate::parse::vacant::Manner;

/// Rows with nothing but blank lines and frames between them, and the grids that they make.
struct Tiling {
    /// The place of each row among the lines.
    rows: Vec<usize>,
    /// Where each grid starts among those.
    starts: Vec<usize>,
}

pub fn take(lines: &mut [Line], reading: Reading) {
    let (notation, height) = (reading.notation, reading.notation.shape.rows());
    let mut tilings = Vec::new();
    for run in runs(lines, |line| line.is_unread() && line.kind != Kind::Text) {
        for paragraph in runs(&lines[run.clone()], |line| line.kind != Kind::Blank) {
            let paragraph = &mut lines[run.start..][paragraph];
            settle_headings(paragraph, notation);
            settle_vacant_lines(paragraph, notation);
        }
        for block in blocks(lines, run, height) {
            let parts = lines[block.clone()]
                .split(|line| matches!(line.kind, Kind::NearRow | Kind::Heading));
            let mut start = block.start;
            let parts = parts.map(|part| {
                start += part.len() + 1;
                tile(lines, start - part.len() - 1..start - 1, height)
            });
            match parts.collect::<Option<Vec<_>>>() {
                Some(parts) => {
                    tilings.extend(parts.into_iter().filter(|part| !part.starts.is_empty()))
                }
                None => doubt(&mut lines[block]),
            }
        }
    }
    let usual_rows = usual_rows(&tilings);
    for (number, tiling) in tilings.iter().enumerate() {
        for &start in &tiling.starts {
            let rows = &tiling.rows[start..start + height];
            let has_blank_edge =
                [rows[0], rows[height - 1]].iter().any(|&at| is_blank_fields(&lines[at]));
            // Blank rows at the end of a file are not saved.
            let above = &lines[..tiling.rows[0]];
            let has_title =
                above.last().is_some_and(|it| it.text.matches(char::is_alphabetic).count() > 1);
            let is_last = number + 1 == tilings.len() && tiling.rows.len() == height && has_title;
            // A note may stand between two of a grid's rows.
            let follows_a_part =
                matches!(above, [.., row, _] if row.is_unread() && row.kind.is_written_row());
            let may_have_lost_a_row =
                has_blank_edge && (follows_a_part || (tiling.rows.len() < usual_rows && !is_last));
            if may_have_lost_a_row
                || !reading.goes_on(&lines[rows[0]].text)
                || !read(lines, rows, notation)
            {
                doubt(&mut lines[rows[0]..=rows[height - 1]]);
            }
        }
    }
}

/// Makes headings of the rows that only count the columns.
fn settle_headings(paragraph: &mut [Line], notation: &Notation) {
    let rows: Vec<_> =
        (0..paragraph.len()).filter(|&at| matches!(paragraph[at].kind, Kind::Row(_))).collect();
    for (number, pair) in rows.windows(2).enumerate() {
        let is_whole_without = number == 0 && rows.len() % notation.shape.rows() == 1;
        let [line, below] = [pair[0], pair[1]].map(|at| paragraph[at].bare(notation));
        if is_heading(line, below, is_whole_without, notation) {
            paragraph[pair[0]].kind = Kind::Heading;
        }
    }
}

/// Makes frames of the vacant lines that are not written as the rows would write an empty one.
fn settle_vacant_lines(paragraph: &mut [Line], notation: &Notation) {
    let row = |line: &Line| if let Kind::Row(row) = line.kind { Some(row) } else { None };
    // A table in Markdown may have a blank header.
    let is_rule = |line: &Line| is_table_rule(line.bare(notation), notation);
    if let [header, rule, rest @ ..] = paragraph
        && header.kind.is_idle()
        && is_rule(rule)
        && !rest.iter().any(is_rule)
    {
        header.kind = Kind::Frame;
    }
    let manner =
        Manner::of(paragraph.iter().filter_map(|line| Some((line.bare(notation), row(line)?))));
    let written = paragraph.iter().filter(|line| line.kind.is_written_row()).count();
    let lacks_rows = written == 0 || !written.is_multiple_of(notation.shape.rows());
    for line in paragraph {
        let Some(vacant) = row(line).filter(|row| row.is_vacant()) else { continue };
        // If the rows are full, only a sign that the game knows for an empty cell may be one.
        let is_known = vacant.has_sign(b' ')
            || b"-_".iter().any(|&it| vacant.has_sign(it) && notation.character(it).is_some());
        let is_alike = manner.empties_alike(vacant).unwrap_or(is_known && lacks_rows);
        if !is_alike || !manner.parts_alike(line.bare(notation), vacant) {
            line.kind = if line.text.trim().is_empty() { Kind::Blank } else { Kind::Frame };
        }
    }
}

/// The parts of a run that certain breaks set apart, each from its first row to its last.
fn blocks(lines: &[Line], run: Range<usize>, height: usize) -> Vec<Range<usize>> {
    struct Paragraph {
        lines: Range<usize>,
        rows: usize,
        /// How many of them stand above its first frame or comment.
        upper_rows: usize,
        blanks_above: usize,
    }
    let (mut paragraphs, mut blanks, mut frames) = (Vec::<Paragraph>::new(), 0, 0);
    for at in run {
        match (lines[at].kind, paragraphs.last_mut()) {
            (Kind::Blank, _) => blanks += 1,
            (Kind::Frame, _) => frames += 1,
            (Kind::Comment, _) => {}
            (kind, last) => {
                let rows = usize::from(matches!(kind, Kind::Row(_)));
                if let Some(last) = last.filter(|_| blanks == 0 && frames < 2) {
                    last.upper_rows += if at == last.lines.start + last.rows { rows } else { 0 };
                    (last.lines.end, last.rows) = (at + 1, last.rows + rows);
                } else {
                    paragraphs.push(Paragraph {
                        lines: at..at + 1,
                        rows,
                        upper_rows: rows,
                        blanks_above: blanks,
                    });
                }
                (blanks, frames) = (0, 0);
            }
        }
    }
    let is_band = |paragraph: &Paragraph| (1..height).contains(&paragraph.rows);
    let (mut blocks, mut rows) = (Vec::<Range<usize>>::new(), 0);
    for (at, below) in paragraphs.iter().enumerate() {
        // The lower half of one grid and the upper half of the next may have only a rule between
        // them.
        let is_lower_half = 2 * (rows % height) == height
            && 2 * below.upper_rows == height
            && blocks.last().is_some_and(|block| block.end + 1 == below.lines.start);
        let runs_on = is_lower_half || (at > 0 && is_band(&paragraphs[at - 1]) && is_band(below));
        match blocks.last_mut().filter(|_| runs_on && below.blanks_above < 2) {
            Some(block) => (block.end, rows) = (below.lines.end, rows + below.rows),
            None => {
                blocks.push(below.lines.clone());
                rows = below.rows;
            }
        }
    }
    blocks
}

/// The one way to cut the rows among these lines into grids, if there is just one. Rows of blank
/// fields may be left between the grids, and all the grids must have their gaps in the same places.
fn tile(lines: &[Line], part: Range<usize>, height: usize) -> Option<Tiling> {
    let rows: Vec<_> = part.filter(|&at| matches!(lines[at].kind, Kind::Row(_))).collect();
    let is_spare = |at: usize| is_blank_fields(&lines[rows[at]]);
    // Spaces or dashes alone are more likely room and rules than an empty board.
    let shows_a_grid = |at: usize| match lines[rows[at]].kind {
        Kind::Row(row) => !row.is_vacant() || row.separator == Some(b'|'),
        _ => false,
    };
    if !(0..rows.len()).any(shows_a_grid) {
        return Some(Tiling { rows, starts: Vec::new() });
    }
    // How many ways there are to tile the rows from each on, counting no further than 2.
    let mut ways = vec![0u8; rows.len() + height + 1];
    ways[rows.len()] = 1;
    let with_grid = |ways: &[u8], at: usize| {
        if ways[at + height] > 0 && !(at..at + height).all(is_spare) {
            ways[at + height]
        } else {
            0
        }
    };
    for at in (0..rows.len()).rev() {
        ways[at] = (with_grid(&ways, at) + if is_spare(at) { ways[at + 1] } else { 0 }).min(2);
    }
    let (mut starts, mut at) = (Vec::new(), Some(0).filter(|_| ways[0] == 1)?);
    while at < rows.len() {
        let is_grid = with_grid(&ways, at) == 1;
        starts.extend(is_grid.then_some(at));
        at += if is_grid { height } else { 1 };
    }
    let has_gap = |pair: &[usize]| {
        lines[pair[0]..pair[1]].iter().any(|line| matches!(line.kind, Kind::Blank | Kind::Frame))
    };
    let gaps = |start: usize| rows[start..start + height].windows(2).map(has_gap);
    starts.iter().all(|&start| gaps(start).eq(gaps(starts[0]))).then_some(Tiling { rows, starts })
}

fn is_blank_fields(line: &Line) -> bool {
    let Kind::Row(row) = line.kind else { return false };
    row.is_vacant() && row.has_sign(b' ') && row.separator.is_some_and(|it| it != b'|')
}

/// How many rows most lone grids have, with the blank ones round them. It is 0 unless several
/// agree. In one that has fewer, a blank edge looks just like a lost row.
fn usual_rows(tilings: &[Tiling]) -> usize {
    let mut counts = BTreeMap::new();
    for tiling in tilings.iter().filter(|tiling| tiling.starts.len() == 1) {
        *counts.entry(tiling.rows.len()).or_insert(0) += 1;
    }
    counts
        .into_iter()
        .filter(|&(_, count)| count > 1)
        .max_by_key(|&(_, count)| count)
        .map_or(0, |(rows, _)| rows)
}

/// Takes the grid in these rows, and says whether it could be read.
fn read(lines: &mut [Line], rows: &[usize], notation: &Notation) -> bool {
    let above =
        lines[..rows[0]].iter().rev().find(|line| !matches!(line.kind, Kind::Frame | Kind::Blank));
    let heading = above.filter(|line| line.kind == Kind::Heading).map(|line| line.bare(notation));
    let texts: Vec<_> = rows.iter().map(|&at| lines[at].bare(notation)).collect();
    let Ok(cells) = loose::grid(&texts, heading, notation) else { return false };
    rows.iter().for_each(|&at| lines[at].fate = Some(Fate::Board));
    let first = &mut lines[rows[0]];
    first.entries.push(Entry::new(first.number, &first.text, Ok(cells)));
    true
}

/// Leaves rows that make no grids to the later stages, or else to be one error. A lone row may be a
/// number, which is for the net to say.
fn doubt(block: &mut [Line]) {
    let is_cells = |line: &Line| line.kind.is_written_row() || line.kind == Kind::NearRow;
    if block.iter().filter(|line| matches!(line.kind, Kind::Row(_))).count() > 1 {
        for (number, line) in block.iter_mut().filter(|line| is_cells(line)).enumerate() {
            line.doubt = if number == 0 { Doubt::Cells } else { Doubt::AsAbove };
        }
    }
}
