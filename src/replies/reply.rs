//! Which part of a language model's reply may hold its final answer.

use std::borrow::Cow;
use std::ops::Range;

use memchr::{memchr_iter, memchr2_iter, memmem};

use super::markup::without_markup;
use super::stretches::stretches;
use crate::board::notation::Notation;
use crate::cancel::Cancel;
use crate::parse::line::is_fence;

/// The longest tag or special token. It keeps a text full of `<` from being searched over and over.
const LONGEST_TAG: usize = 80;

#[derive(Clone, Copy, PartialEq)]
enum Tag {
    /// `<think>`, `[THINK]`, `<seed:thinking>` or `<|channel|>analysis`.
    Think,
    /// `</think>`, `[/THINK]`, `<|END_THINKING|>` or `<|channel|>final`.
    EndThink,
    Answer,
    EndAnswer,
}

impl Tag {
    /// The tag that the text starts with, and its length.
    fn starting(text: &[u8]) -> Option<(Self, usize)> {
        let channels = [("<|channel|>final", Self::EndThink), ("<|channel|>analysis", Self::Think)];
        if let Some((name, tag)) = channels.iter().find(|it| text.starts_with(it.0.as_bytes())) {
            return Some((*tag, name.len()));
        }
        let closing = if text[0] == b'<' { b'>' } else { b']' };
        let is_in_name = |byte: &&u8| byte.is_ascii_alphabetic() || b"/|_:-".contains(byte);
        let len = text[1..].iter().take(LONGEST_TAG).take_while(is_in_name).count();
        let name = (text.get(len + 1) == Some(&closing)).then(|| &text[1..=len])?;
        let name = String::from_utf8_lossy(name).to_lowercase();
        let tag = match name.trim_matches('|') {
            "answer" if closing == b'>' => Self::Answer,
            "/answer" if closing == b'>' => Self::EndAnswer,
            name if !name.contains("think") => return None,
            name if name.starts_with('/') || name.contains("end") => Self::EndThink,
            _ => Self::Think,
        };
        Some((tag, len + 2))
    }

    /// Where this tag stands in the text, from first to last.
    fn places(self, text: &[u8]) -> impl DoubleEndedIterator<Item = Range<usize>> {
        memchr2_iter(b'<', b'[', text).filter_map(move |at| {
            let (tag, len) = Self::starting(&text[at..])?;
            (tag == self).then_some(at..at + len)
        })
    }
}

/// What is left without the model's reasoning, and of that the last answer if one is announced.
pub fn final_part<'a>(text: &'a [u8], notation: &Notation, cancel: &Cancel) -> Cow<'a, [u8]> {
    let text = Tag::EndThink.places(text).next_back().map_or(text, |tag| &text[tag.end..]);
    let (spoken, thoughts) =
        text.split_at(Tag::Think.places(text).next().map_or(text.len(), |it| it.start));
    // In reasoning that never ends, only an answer that was closed counts.
    let closed = Tag::EndAnswer.places(thoughts).next_back().and_then(|end| {
        let start = Tag::Answer.places(&thoughts[..end.start]).next_back()?;
        Some(up_to_its_end(&thoughts[start.end..]))
    });
    let part = closed.or_else(|| last_answer(spoken, notation, cancel)).unwrap_or(spoken);
    without_special_tokens(part)
}

/// What follows the last `<answer>`, or the last "final answer" that has cells right after it.
fn last_answer<'a>(text: &'a [u8], notation: &Notation, cancel: &Cancel) -> Option<&'a [u8]> {
    let first_closed = Tag::EndAnswer.places(text).next().map_or(text.len(), |tag| tag.start);
    let mut end = text.len();
    let tag = Tag::Answer.places(text).rfind(|tag| {
        // "It is in <answer> tags, as asked" only mentions the tag.
        let after = up_to_its_end(&text[tag.end..std::mem::replace(&mut end, tag.start)]);
        tag.start < first_closed
            || starting_with_cells(after, notation, cancel).is_some()
            || lines_with_marks(after, notation, cancel) > 0
    });
    let start = tag.as_ref().map_or(0, |tag| tag.end);
    let announced = announcements(text)
        .take_while(|&at| at >= start && !cancel.is_requested(LONGEST_TAG))
        .find_map(|at| starting_with_cells(&text[at..], notation, cancel));
    // A reply that closes its answer, and then tries one grid after another, has settled on none.
    let is_one_grid =
        |rest: &&[u8]| lines_with_marks(rest, notation, cancel) <= notation.shape.rows();
    let announced = announced.filter(|rest| first_closed == text.len() || is_one_grid(rest));
    announced.or(tag.map(|tag| &text[tag.end..])).map(up_to_its_end)
}

fn up_to_its_end(answer: &[u8]) -> &[u8] {
    Tag::EndAnswer.places(answer).next().map_or(answer, |tag| &answer[..tag.start])
}

/// Where each "final answer" ends, from last to first.
fn announcements(text: &[u8]) -> impl Iterator<Item = usize> {
    const WORDS: &[u8] = b"final answer";
    memchr2_iter(b'f', b'F', text).rev().filter_map(|at| {
        text.get(at..at + WORDS.len())?.eq_ignore_ascii_case(WORDS).then_some(at + WORDS.len())
    })
}

/// The text from its first cell's line or word on, if only signs, markup and "is" come before that,
/// as in ` is:** 1 2 3 4`. A full stop ends the sentence instead.
fn starting_with_cells<'a>(
    text: &'a [u8],
    notation: &Notation,
    cancel: &Cancel,
) -> Option<&'a [u8]> {
    /// Room for a fence, or for the start of an array in LaTeX, and then a row.
    const NEAR: usize = 400;
    let is_sign = |byte: &&u8| b":=*_ ".contains(byte);
    let skip_signs = |text: &'a [u8]| &text[text.iter().take_while(is_sign).count()..];
    let text = text.strip_prefix(b" is").unwrap_or(text);
    let near = skip_signs(&text[..text.len().min(NEAR)]);
    let lines = near.split(|&byte| byte == b'\n').filter(|line| !is_fence(line));
    let line = lines.map(without_markup).find(|line| line.iter().any(u8::is_ascii_alphanumeric))?;
    let first = stretches(&line, notation, cancel).into_iter().next()?;
    let is_cells = !first.follows_words && (first.cells > 1 || !first.precedes_words);
    (is_cells && !text.starts_with(b".")).then_some(text)
}

/// How many lines have two marks or more with no word between them.
fn lines_with_marks(text: &[u8], notation: &Notation, cancel: &Cancel) -> usize {
    let has_marks = |line: &&[u8]| {
        let line = without_markup(line);
        let marks =
            |span: Range<usize>| line[span].iter().filter(|it| it.is_ascii_alphanumeric()).count();
        stretches(&line, notation, cancel).into_iter().any(|stretch| marks(stretch.span) > 1)
    };
    text.split(|&byte| byte == b'\n').filter(has_marks).count()
}

/// The text with a space for each special token, such as `<|im_end|>` or `<｜end▁of▁sentence｜>`.
fn without_special_tokens(text: &[u8]) -> Cow<'_, [u8]> {
    let (mut plain, mut done) = (Vec::new(), 0);
    for start in memchr_iter(b'<', text) {
        if start >= done
            && let Some(len) = special_token_len(&text[start..])
        {
            plain.extend_from_slice(&text[done..start]);
            plain.push(b' ');
            done = start + len;
        }
    }
    if done == 0 { text.into() } else { [&plain, &text[done..]].concat().into() }
}

fn special_token_len(text: &[u8]) -> Option<usize> {
    [("<|", "|>"), ("<｜", "｜>")].into_iter().find_map(|(opening, closing)| {
        let rest = text.strip_prefix(opening.as_bytes())?;
        let len = memmem::find(&rest[..rest.len().min(LONGEST_TAG)], closing.as_bytes())?;
        (!rest[..len].contains(&b'\n')).then_some(opening.len() + len + closing.len())
    })
}
