//! Finding the answer that a reply announces, with a tag or with the words "final answer".

use std::ops::Range;

use memchr::memchr2_iter;

use super::Context;
use super::markers::{LONGEST_TAG, Marker};
use super::markup::without_markup;
use super::runs::cell_runs;
use crate::parse::characters::trim_start;
use crate::parse::line::is_fence;

/// How far after an announcement its first cell may be. This is room for a fence, or for the start
/// of an array in LaTeX, and then a row.
const REACH_OF_AN_ANNOUNCEMENT: usize = 400;

/// What is inside the last pair of answer tags.
pub fn last_closed_answer(text: &[u8]) -> Option<&[u8]> {
    let closing = Marker::ClosesAnswer.places(text).next_back()?;
    let opening = Marker::OpensAnswer.places(&text[..closing.start]).next_back()?;
    Some(up_to_its_end(&text[opening.end..]))
}

/// What follows the last `<answer>`, or the last "final answer" that has cells right after it.
pub fn last_answer<'a>(text: &'a [u8], context: Context) -> Option<&'a [u8]> {
    let first_closing = Marker::ClosesAnswer.places(text).next().map(|it| it.start);
    let after_the_tag = end_of_the_last_tag(text, first_closing, context);
    if let Some(rest) = after_the_last_words(text, after_the_tag.unwrap_or(0), context)
        // A reply that closes its answer, and then tries one grid after another, has settled on none.
        && (first_closing.is_none() || has_at_most_one_grid(rest, context))
    {
        return Some(up_to_its_end(rest));
    }
    Some(up_to_its_end(&text[after_the_tag?..]))
}

/// After a closed answer, a tag without cells is only a mention, as in "It is in <answer> tags".
fn end_of_the_last_tag(
    text: &[u8],
    first_closing: Option<usize>,
    context: Context,
) -> Option<usize> {
    let mut start_of_the_next = text.len();
    for tag in Marker::OpensAnswer.places(text).rev() {
        let inside = up_to_its_end(&text[tag.end..start_of_the_next]);
        if first_closing.is_none_or(|closing| tag.start < closing)
            || starts_with_cells(inside, context)
            || lines_with_marks(inside, context) > 0
        {
            return Some(tag.end);
        }
        start_of_the_next = tag.start;
    }
    None
}

/// What follows the last "final answer" from `start` on that has cells right after it.
fn after_the_last_words<'a>(text: &'a [u8], start: usize, context: Context) -> Option<&'a [u8]> {
    ends_of_final_answer(text)
        .take_while(|&at| at >= start && !context.cancel.is_requested(LONGEST_TAG))
        .map(|at| &text[at..])
        .find(|rest| starts_with_cells(rest, context))
        .map(without_is)
}

/// Where each "final answer" ends, from last to first.
fn ends_of_final_answer(text: &[u8]) -> impl Iterator<Item = usize> {
    const WORDS: &[u8] = b"final answer";
    memchr2_iter(b'f', b'F', text).rev().filter_map(|at| {
        text.get(at..at + WORDS.len())?.eq_ignore_ascii_case(WORDS).then_some(at + WORDS.len())
    })
}

fn up_to_its_end(answer: &[u8]) -> &[u8] {
    Marker::ClosesAnswer.places(answer).next().map_or(answer, |tag| &answer[..tag.start])
}

fn without_is(text: &[u8]) -> &[u8] {
    text.strip_prefix(b" is").unwrap_or(text)
}

/// Whether only signs, markup and "is" come before the first cells, as in ` is:** 1 2 3 4`. A full
/// stop ends the sentence instead.
fn starts_with_cells(text: &[u8], context: Context) -> bool {
    let text = without_is(text);
    let near = &text[..text.len().min(REACH_OF_AN_ANNOUNCEMENT)];
    let lines = trim_start(near, |byte| b":=*_ ".contains(&byte)).split(|&byte| byte == b'\n');
    let mut lines = lines.filter(|line| !is_fence(line)).map(without_markup);
    let Some(line) = lines.find(|line| line.iter().any(u8::is_ascii_alphanumeric)) else {
        return false;
    };
    let runs = cell_runs(&line, context);
    let Some(first) = runs.first() else { return false };
    !first.follows_words && (first.cells > 1 || !first.precedes_words) && !text.starts_with(b".")
}

fn has_at_most_one_grid(text: &[u8], context: Context) -> bool {
    lines_with_marks(text, context) <= context.notation.shape.rows()
}

fn lines_with_marks(text: &[u8], context: Context) -> usize {
    text.split(|&byte| byte == b'\n').filter(|line| has_marks(line, context)).count()
}

/// Whether a line has two marks or more with no word between them.
fn has_marks(line: &[u8], context: Context) -> bool {
    let line = without_markup(line);
    cell_runs(&line, context).into_iter().any(|run| marks_in(&line, run.span) > 1)
}

fn marks_in(line: &[u8], span: Range<usize>) -> usize {
    line[span].iter().filter(|byte| byte.is_ascii_alphanumeric()).count()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replies::testing::*;

    fn answer(text: &str) -> Option<&str> {
        last_answer(text.as_bytes(), context()).map(as_text)
    }

    #[test]
    fn the_last_tag_with_cells_counts() {
        assert_eq!(answer("<answer>12</answer> <answer>34</answer> 21"), Some("34"));
        assert_eq!(answer("<answer>12</answer> It is in <answer> tags."), Some("12"));
    }

    #[test]
    fn the_words_count_if_cells_follow_them() {
        assert_eq!(answer("The final answer is: 1 2 3"), Some(": 1 2 3"));
        assert_eq!(answer("The final answer is above, with 4 rows."), None);
    }
}
