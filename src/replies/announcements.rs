//! Finding the answer that a reply announces: with a tag, with `\boxed{}`, or with the words "final
//! answer". Nothing before the last announcement counts, even if what follows cannot be read.

use std::ops::Range;

use memchr::memchr2_iter;

use super::labels::{is_heading_of_other_regions, mentions_another_region};
use super::markers::{LONGEST_TAG, Marker, Role};
use super::markup::without_markup;
use super::runs::cell_runs;
use super::{Context, boxed};
use crate::board::notation::Notation;
use crate::parse::characters::trim_start;
use crate::parse::line::is_fence;

/// How far after an announcement its first cell may be. This is room for a fence, or for the start
/// of an array in LaTeX, and then a row.
const REACH_OF_AN_ANNOUNCEMENT: usize = 400;

/// A place where an answer may begin.
#[derive(Debug)]
struct Announcement {
    is_in_words: bool,
    start: usize,
    /// Where the next closing tag stands, or the brace that closes the answer's box.
    closing: Option<usize>,
}

/// One part of a reply, and the announcements in it from first to last.
pub struct Announcements<'a> {
    text: &'a [u8],
    all: Vec<Announcement>,
    /// Where the first closed answer ends.
    first_closing: Option<usize>,
    context: Context<'a>,
}

impl<'a> Announcements<'a> {
    /// `markers` are those of the whole reply.
    pub fn within(
        part: Range<usize>,
        reply: &'a [u8],
        markers: &[Marker],
        context: Context<'a>,
    ) -> Self {
        let text = &reply[part.clone()];
        let mut all = Vec::new();
        let mut closing_tags = Vec::new();
        for marker in markers.iter().filter(|marker| part.contains(&marker.span.start)) {
            match marker.role {
                Role::OpensAnswer => all.push(Announcement::new(marker.span.end - part.start)),
                Role::ClosesAnswer => closing_tags.push(marker.span.start - part.start),
                _ => {}
            }
        }
        all.extend(ends_of_final_answer(text).map(Announcement::in_words));
        all.extend(boxes(text, context));
        all.sort_by_key(|it| it.start);
        for announcement in all.iter_mut().filter(|it| it.closing.is_none()) {
            let next = closing_tags.partition_point(|&tag| tag < announcement.start);
            announcement.closing = closing_tags.get(next).copied();
        }
        let first_closing =
            all.iter().filter(|it| it.is_closed()).filter_map(|it| it.closing).min();
        Self { text, all, first_closing, context }
    }

    /// What follows the last announcement that is not just a mention, up to its end.
    pub fn last_answer(&self) -> Option<&'a [u8]> {
        let at = self.last_that_is_not_a_mention()?;
        let (announcement, answer) = (&self.all[at], self.answer_after(&self.all[at]));
        if !announcement.is_in_words {
            Some(answer)
        } else if self.gives_up_after_a_closed_answer(at) {
            self.last_closed_answer()
        } else {
            Some(without_is(answer))
        }
    }

    fn last_that_is_not_a_mention(&self) -> Option<usize> {
        let mut start_of_the_next = self.text.len();
        for (at, announcement) in self.all.iter().enumerate().rev() {
            let answer = self.answer_after(announcement);
            let own_text = &answer[..answer.len().min(start_of_the_next - announcement.start)];
            if self.context.cancel.is_requested(own_text.len() + LONGEST_TAG) {
                break;
            }
            let follows_an_answer = self.follows_an_answer(announcement);
            if !announcement.is_only_a_mention(own_text, follows_an_answer, self.context) {
                return Some(at);
            }
            start_of_the_next = announcement.start;
        }
        None
    }

    /// Some replies close an answer, doubt it, try one grid after another, and give no grid when they
    /// last speak of a final answer. Then the closed answer stands.
    fn gives_up_after_a_closed_answer(&self, at: usize) -> bool {
        let (announcement, rows_of_two_grids) =
            (&self.all[at], 2 * self.context.notation.shape.rows());
        self.follows_an_answer(announcement)
            && self.all[at + 1..].iter().any(|later| later.is_in_words)
            && lines_with_filled_cells(self.answer_after(announcement), self.context)
                >= rows_of_two_grids
    }

    fn follows_an_answer(&self, announcement: &Announcement) -> bool {
        self.first_closing.is_some_and(|closing| closing < announcement.start)
    }

    /// The last answer that is between tags or in a box.
    pub fn last_closed_answer(&self) -> Option<&'a [u8]> {
        let last = self.all.iter().rfind(|it| it.is_closed())?;
        Some(self.answer_after(last))
    }

    fn answer_after(&self, announcement: &Announcement) -> &'a [u8] {
        &self.text[announcement.start..announcement.closing.unwrap_or(self.text.len())]
    }
}

impl Announcement {
    fn new(start: usize) -> Self {
        Self { is_in_words: false, start, closing: None }
    }

    fn in_words(start: usize) -> Self {
        Self { is_in_words: true, ..Self::new(start) }
    }

    /// Words may stand inside a pair of tags, but they have no closing of their own.
    fn is_closed(&self) -> bool {
        self.closing.is_some() && !self.is_in_words
    }

    /// "That is my final answer" announces nothing. Nor does "It is in <answer> tags", once there has
    /// been an answer. `own_text` is what follows, up to the next announcement.
    fn is_only_a_mention(
        &self,
        own_text: &[u8],
        follows_an_answer: bool,
        context: Context,
    ) -> bool {
        let is_a_tag_that_counts = !self.is_in_words
            && (!follows_an_answer || lines_with_filled_cells(own_text, context) > 0);
        if is_a_tag_that_counts || starts_with_cells(own_text, context) {
            return false;
        }
        !has_digits_for_half_a_board(&without_checks(own_text), context.notation)
    }
}

/// A text without the lines that go over columns or boxes, and without any list below such a line. A
/// reply often checks those after it has said "This is my final answer".
fn without_checks(text: &[u8]) -> Vec<u8> {
    let (mut kept, mut is_below_a_heading) = (Vec::with_capacity(text.len()), false);
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        if line.iter().any(u8::is_ascii_lowercase) {
            is_below_a_heading = is_heading_of_other_regions(line);
        }
        if !is_below_a_heading && !mentions_another_region(line) {
            kept.extend_from_slice(line);
        }
    }
    kept
}

/// A box with too few digits for a board may be one step of a solution, as in `r1c1 = \boxed{3}`. So
/// it does not end the answer, and a grid may still follow it.
fn boxes(text: &[u8], context: Context) -> Vec<Announcement> {
    let mut boxes = Vec::new();
    for inside in boxed::insides(text) {
        if has_digits_for_half_a_board(&text[inside.clone()], context.notation) {
            let closing = (inside.end < text.len()).then_some(inside.end);
            boxes.push(Announcement { closing, ..Announcement::new(inside.start) });
        } else if !boxed::is_part_of_a_grid(text, inside.clone(), context) {
            boxes.push(Announcement::new(inside.start));
        }
    }
    boxes
}

fn ends_of_final_answer(text: &[u8]) -> impl Iterator<Item = usize> {
    const WORDS: &[u8] = b"final answer";
    memchr2_iter(b'f', b'F', text).filter_map(|at| {
        text.get(at..at + WORDS.len())?.eq_ignore_ascii_case(WORDS).then_some(at + WORDS.len())
    })
}

fn without_is(text: &[u8]) -> &[u8] {
    text.strip_prefix(b" is").unwrap_or(text)
}

/// Whether a text has over half as many digits as a board has cells, however they are written. Where
/// letters are symbols too, those in words that have nothing but symbols count as digits.
fn has_digits_for_half_a_board(text: &[u8], notation: &Notation) -> bool {
    let mut digits = 0;
    for word in String::from_utf8_lossy(text).split(|it: char| !it.is_alphanumeric()) {
        if word.bytes().all(|byte| notation.character(byte).is_some()) {
            digits += word.len();
        } else {
            digits += word.chars().filter(|it| it.is_numeric()).count();
        }
    }
    2 * digits > notation.shape.cells()
}

/// Whether only signs, markup and "is" come before the first cells, as in ` is:** 1 2 3 4`. A full
/// stop ends the sentence instead.
fn starts_with_cells(text: &[u8], context: Context) -> bool {
    let text = without_is(text);
    if text.starts_with(b".") {
        return false;
    }
    let near = &text[..text.len().min(REACH_OF_AN_ANNOUNCEMENT)];
    let lines = trim_start(near, |byte| b":=*_ ".contains(&byte)).split(|&byte| byte == b'\n');
    let mut lines = lines.filter(|line| !is_fence(line)).map(without_markup);
    let Some(line) = lines.find(|line| line.iter().any(u8::is_ascii_alphanumeric)) else {
        return false;
    };
    let runs = cell_runs(&line, context);
    let Some(first) = runs.first() else { return false };
    let is_a_number_in_a_sentence = first.cells == 1 && first.precedes_words;
    !first.follows_words && !is_a_number_in_a_sentence
}

fn lines_with_filled_cells(text: &[u8], context: Context) -> usize {
    text.split(|&byte| byte == b'\n').filter(|line| has_filled_cells(line, context)).count()
}

/// Whether a line has two filled cells or more with no word between them.
fn has_filled_cells(line: &[u8], context: Context) -> bool {
    let line = without_markup(line);
    cell_runs(&line, context).into_iter().any(|run| filled_cells_in(&line, run.span) > 1)
}

fn filled_cells_in(line: &[u8], span: Range<usize>) -> usize {
    line[span].iter().filter(|byte| byte.is_ascii_alphanumeric()).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replies::markers;
    use crate::replies::testing::*;

    fn answer(text: &str) -> Option<&str> {
        let (text, markers) = (text.as_bytes(), markers::all_in(text.as_bytes()));
        Announcements::within(0..text.len(), text, &markers, context()).last_answer().map(as_text)
    }

    #[test]
    fn the_last_tag_with_cells_counts() {
        assert_eq!(answer("<answer>12</answer> <solution>34</solution> 21"), Some("34"));
        assert_eq!(answer("<answer>12</answer> It is in <answer> tags."), Some("12"));
    }

    #[test]
    fn the_words_count_if_cells_or_most_of_a_boards_digits_follow_them() {
        assert_eq!(answer("The final answer is: 1 2 3"), Some(": 1 2 3"));
        assert_eq!(answer("final answer, with 123a456b789"), Some(", with 123a456b789"));
        assert_eq!(answer("The final answer is above, with 4 rows."), None);
    }

    #[test]
    fn a_closed_answer_stands_if_the_reply_settles_on_no_other() {
        let tries = format!("<answer>12</answer> Final answer:\n{DRAFT}\nOr:\n{GRID}");
        assert!(answer(&tries).unwrap().ends_with(GRID));
        assert_eq!(answer(&format!("{tries}\nI have no final answer.")), Some("12"));
    }

    #[test]
    fn only_a_box_with_most_of_a_board_ends_the_answer() {
        assert_eq!(answer(&format!(r"\boxed{{{FLAT}}} or 12")), Some(FLAT));
        assert_eq!(answer(r"It is \boxed{3}, so"), Some("3}, so"));
    }
}
