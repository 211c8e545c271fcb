//! Reading a grid that stands apart from the words of a reply, exactly as if it had been pasted.
//!
//! Only when that fails do its lines go on to be gathered one by one. So a reply may have any
//! spelling that pasted text may have, such as a grid in which an empty row is only `,,,`.

use std::collections::VecDeque;
use std::iter::Peekable;

use super::line::ReplyLine;
use super::runs::is_one_cell;
use super::{Context, lines_from_the_bottom};
use crate::board::notation::Notation;
use crate::board::text::offset_in;
use crate::parse::labels::Heading;
use crate::parse::line::{bare, is_comment, is_frame};
use crate::parse::{loose, tokens};

/// A line of a reply, and what it is on its own.
struct Classified<'a> {
    text: &'a [u8],
    line: ReplyLine<'a>,
}

/// The lines of a text from the bottom up. Those that make a pasted grid come as one
/// [`ReplyLine::Grid`], and a line of several rows comes as one [`ReplyLine::Row`] for each.
pub fn lines<'a>(text: &'a [u8], context: Context<'a>) -> impl Iterator<Item = ReplyLine<'a>> {
    let lines = lines_from_the_bottom(text)
        .take_while(move |line| !context.cancel.is_requested(line.len()))
        .map(move |text| Classified { text, line: ReplyLine::of(text, context) });
    Lines { text, notation: context.notation, unseen: lines.peekable(), block: VecDeque::new() }
}

struct Lines<'a, L: Iterator> {
    text: &'a [u8],
    notation: &'a Notation,
    unseen: Peekable<L>,
    /// What is left of the last block, which is a run of lines that may all belong to one grid.
    /// The bottom line comes first.
    block: VecDeque<Classified<'a>>,
}

impl<'a, L: Iterator<Item = Classified<'a>>> Iterator for Lines<'a, L> {
    type Item = ReplyLine<'a>;

    fn next(&mut self) -> Option<ReplyLine<'a>> {
        if self.block.is_empty() {
            let bottom = self.unseen.next()?;
            if !bottom.may_end_a_grid() {
                return Some(bottom.line);
            }
            self.take_the_block_above(bottom);
        }
        if let ReplyLine::Rows(rows) = &mut self.block.front_mut()?.line {
            let last = rows.pop().map(ReplyLine::Row);
            if rows.is_empty() {
                self.block.pop_front();
            }
            return last;
        }
        self.block.pop_front().map(|classified| classified.line)
    }
}

impl<'a, L: Iterator<Item = Classified<'a>>> Lines<'a, L> {
    fn take_the_block_above(&mut self, bottom: Classified<'a>) {
        self.block.push_back(bottom);
        while let Some(above) = self.unseen.next_if(|it| it.may_be_in_a_grid(self.notation)) {
            self.block.push_back(above);
        }
        put_grids_together(self.block.make_contiguous(), self.text, self.notation);
    }
}

impl Classified<'_> {
    fn may_end_a_grid(&self) -> bool {
        use ReplyLine::{Frame, Row, Rows, TableRule};
        matches!(self.line, Row(_) | Rows(_) | Frame | TableRule)
    }

    fn may_be_in_a_grid(&self, notation: &Notation) -> bool {
        match self.line {
            ReplyLine::Fence | ReplyLine::Boards(_) => false,
            ReplyLine::HeadingOfOtherRegions => Heading::of(self.text, notation).is_some(),
            ReplyLine::Prose => {
                is_comment(self.text, notation)
                    || is_frame(bare(self.text, notation))
                    || Heading::of(self.text, notation).is_some()
            }
            _ => true,
        }
    }
}

/// Reads a block of lines as one grid or, failing that, each of its paragraphs.
fn put_grids_together(block: &mut [Classified], text: &[u8], notation: &Notation) {
    let is_blank = |it: &Classified| it.line == ReplyLine::Blank;
    if !put_a_grid_together(block, text, notation) && block.iter().any(is_blank) {
        for paragraph in block.split_mut(is_blank) {
            put_a_grid_together(paragraph, text, notation);
        }
    }
}

/// If the lines are a grid, this makes the lowest of them that grid, and the others blank.
fn put_a_grid_together(lines: &mut [Classified], text: &[u8], notation: &Notation) -> bool {
    // A heading in Markdown looks like a comment. Above the grid, it is left as it is.
    let highest =
        lines.iter().rposition(|it| !is_comment(it.text, notation) && !it.text.is_empty());
    let lines = &mut lines[..highest.map_or(0, |at| at + 1)];
    let [bottom, .., top] = &*lines else { return false };
    let span = offset_in(text, top.text)..offset_in(text, bottom.text) + bottom.text.len();
    let Some(cells) = cells(&text[span], notation) else { return false };
    lines.iter_mut().for_each(|it| it.line = ReplyLine::Blank);
    lines[0].line = ReplyLine::Grid(cells);
    true
}

/// The cells of pasted text. It is `None` if all the rows are equal, as they are in a check that lists
/// 1, 2, 3 and 4 for each row. Those are left to be judged by their labels.
pub fn cells(text: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    let cells = loose::board(&text, notation).ok()?;
    let mut rows = cells.chunks(notation.shape.width());
    let first_row = rows.next()?;
    (rows.any(|row| row != first_row) && !ends_with_a_full_stop(text, notation)).then_some(cells)
}

/// In `4 3 2.`, the dot is not a cell, since it does not stand apart as the others do.
pub fn ends_with_a_full_stop(text: &[u8], notation: &Notation) -> bool {
    let Some(text) = text.trim_ascii_end().strip_suffix(b".") else { return false };
    let words: Vec<_> = tokens::words(text, notation).collect();
    let [.., before, last] = &words[..] else { return false };
    last.end == text.len()
        && [before, last].iter().all(|&it| is_one_cell(&text[it.clone()], notation))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replies::testing::{DRAFT, GRID, context};

    fn grids(text: &str) -> usize {
        lines(text.as_bytes(), context()).filter(|it| matches!(it, ReplyLine::Grid(_))).count()
    }

    #[test]
    fn a_grid_may_have_blank_lines_or_be_one_of_several_paragraphs() {
        assert_eq!(grids("So:\n1,,3,\n,,,\n\n2,1,,\n,,,1\nDone."), 1);
        assert_eq!(grids(&format!("{DRAFT}\n\n{GRID}")), 2);
    }

    #[test]
    fn a_grid_with_a_row_too_many_is_left_as_rows() {
        assert_eq!(grids(&format!("{GRID}\n**4 3**")), 0);
    }

    #[test]
    fn a_full_stop_does_not_make_up_for_a_lost_cell() {
        assert!(ends_with_a_full_stop(b"4 3 2.", context().notation));
        assert!(!ends_with_a_full_stop(b"4 3 2 .", context().notation));
        assert!(!ends_with_a_full_stop(b"43 2.", context().notation));
    }
}
