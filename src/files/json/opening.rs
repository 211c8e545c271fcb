//! Telling JSON and JSON Lines from other text, and taking either in.

use std::io::BufRead;

use super::document::{Document, Parsed, parser};
use crate::board::notation::Notation;
use crate::cancel::Cancel;
use crate::files::comments::{comment, says_nothing};
use crate::files::judge::{BoardMatch, judge};
use crate::files::limits::{EARLY_BYTES, EARLY_LINES, MAX_LINE};
use crate::files::line_class::Class;
use crate::files::lines::{Line, Lines};

/// How many lines are looked at to tell JSON, JSON Lines and text apart.
const OPENING_LINES: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Text,
    Document,
    /// Each line is a document, so that a broken one spoils no other.
    Lines,
}

/// The form that the opening lines show.
pub fn form(lines: &mut Lines<impl BufRead>, notation: &Notation) -> Form {
    let (mut places, mut bytes) = (Vec::new(), 0);
    for at in 0..EARLY_LINES {
        let Some(line) = lines.peek(at) else { break };
        // The first line may be long, and still be one of many.
        bytes +=
            if places.is_empty() { line.text.len().min(EARLY_BYTES / 2) } else { line.text.len() };
        places.extend((!says_nothing(&line.text)).then_some(at));
        if places.len() == OPENING_LINES || bytes > EARLY_BYTES {
            break;
        }
    }
    let texts: Vec<_> = places.into_iter().map(|at| lines.peeked(at).text.trim_ascii()).collect();
    form_of(&texts, notation)
}

fn form_of(texts: &[&str], notation: &Notation) -> Form {
    let Some((first, others)) = texts.split_first() else { return Form::Text };
    let is_whole = |text: &&str| match text.len() {
        ..=MAX_LINE => text.starts_with(['[', '{', '"']) && syntax_error(text).is_none(),
        _ => text.ends_with([']', '}']),
    };
    let are_most = |is_such: &dyn Fn(&&str) -> bool| {
        2 * others.iter().filter(|text| is_such(text)).count() > others.len()
    };
    let characters = texts.iter().flat_map(|text| text.trim_start_matches(IPUZ_CALL).chars());
    let mut opening = characters.filter(|c| !c.is_whitespace());
    let has_spaced_numbers =
        || first.contains(|c: char| c.is_ascii_digit()) && !first.contains(',');
    let is_json = match (opening.next(), opening.next()) {
        _ if first.len() > MAX_LINE => true,
        // Quoted boards read as text, unless they have escapes.
        (Some('"'), _) => is_whole(first) && first.contains('\\'),
        // A program may print each row of a grid as a list.
        (Some('['), _) if is_whole(first) && is_row(first, notation) => false,
        // NumPy and Python print rows in brackets too.
        (Some('['), Some('[')) if has_spaced_numbers() => false,
        // TOML has headings such as `[[puzzle]]`.
        (Some('['), Some('['))
            if first.ends_with("]]") && !first.contains([',', '"']) && !is_whole(first) =>
        {
            false
        }
        (Some('['), _) if first.trim_start_matches(['[', ' ']).starts_with('\'') => false,
        (Some('{'), Some('"' | '}')) | (Some('['), Some('"' | '[' | '{' | ']')) => true,
        (Some('{'), _) if *first == "{" && others.iter().any(|text| text.contains("\":")) => true,
        // But `[1] Easy` and `[2026]` are titles.
        (Some('['), _) => syntax_error(first).map_or(first.contains(','), |at| at >= first.len()),
        _ => false,
    };
    match is_json {
        // The first of many lines may be damaged.
        false if are_most(&|text| text.starts_with("{\"") && is_whole(text)) => Form::Lines,
        false => Form::Text,
        // In one document, few lines are a whole value, and never the last.
        true if !others.is_empty() && (is_whole(first) || are_most(&is_whole)) => Form::Lines,
        true => Form::Document,
    }
}

/// An ipuz file may be wrapped in a call of this function.
const IPUZ_CALL: &str = "ipuz(";

/// Where text stops being one JSON value.
fn syntax_error(text: &str) -> Option<usize> {
    let mut parser = parser(text);
    parser.next_skip().and_then(|()| parser.finish()).err().map(|error| error.index)
}

fn is_row(line: &str, notation: &Notation) -> bool {
    notation.shape.rows() > 1 && line.len() <= MAX_LINE && Class::of(line, notation) == Class::Row
}

/// Whether text that is not valid JSON is boards in a program's code, with a comma too many, say.
pub fn is_code(text: &str, notation: &Notation) -> bool {
    let has_more =
        |line: &&str| !says_nothing(line) && !line.trim_matches(['[', ' ', '\t']).is_empty();
    let first = text.lines().find(has_more).unwrap_or_default();
    let count = |bracket: u8| text.bytes().filter(|&byte| byte == bracket).count();
    first.len() <= MAX_LINE
        && (is_row(first, notation) || judge(first, notation) == BoardMatch::Exact)
        && (count(b'[') == count(b']') || is_row(first, notation) && !text.contains('"'))
}

/// Parses JSON, once more with its comments and lone surrogates mended if it is not valid as it is.
pub fn parse(line: Line, comments: &mut Vec<String>, cancel: &Cancel) -> Parsed {
    Document::parse(line, cancel).or_else(|(line, error)| {
        let Some(text) = mended(&line.text, comments, cancel) else { return Err((line, error)) };
        Document::parse(Line { number: line.number, text }, cancel)
            .map_err(|(_, error)| (line, error))
    })
}

/// `None` if there is nothing to mend. The comments that are taken out are added to `comments`.
fn mended(text: &str, comments: &mut Vec<String>, cancel: &Cancel) -> Option<String> {
    let inside = text.trim_ascii().strip_prefix(IPUZ_CALL);
    let inside = inside.and_then(|call| call.trim_end_matches(';').strip_suffix(')'));
    let lines = inside.unwrap_or(text).split_inclusive('\n');
    let mut mended = String::with_capacity(text.len());
    for line in lines.take_while(|line| !cancel.is_requested(line.len())) {
        match comment(line.trim_end()).filter(|_| !line.trim_ascii_start().starts_with('"')) {
            Some(comment) => {
                comments.extend((comment.len() <= MAX_LINE).then(|| comment.to_owned()));
                mended.push('\n');
            }
            None => mend_surrogates(line, &mut mended),
        }
    }
    (mended != text).then_some(mended)
}

/// Copies a line, with the replacement character for each escape that is half of a pair. Python
/// writes those when a string was cut within an emoji.
fn mend_surrogates(mut rest: &str, mended: &mut String) {
    let unit = |escape: &str| u16::from_str_radix(escape.strip_prefix("\\u")?.get(..4)?, 16).ok();
    while let Some(at) = rest.find('\\') {
        let (before, escape) = rest.split_at(at);
        let (length, replacement) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => (12, None),
            (Some(0xD800..0xE000), _) => (6, Some("\\ufffd")),
            _ => (if escape.starts_with("\\\\") { 2 } else { 1 }, None),
        };
        mended.extend([before, replacement.unwrap_or(&escape[..length])]);
        rest = &escape[length..];
    }
    mended.push_str(rest);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parse::testing::sudoku;

    #[test]
    fn brackets_alone_do_not_make_json() {
        let form = |lines: &[&str]| form_of(lines, &sudoku(2, 2));
        for first in ["[1] Easy", "[2026]", "[[1 0 0 4]", "[1, 0, 0, 4]", "['1..4',", "{{1,0,0,4},"]
        {
            assert_eq!(form(&[first, "1..4"]), Form::Text, "{first}");
        }
        assert_eq!(form(&["[", "\"1..4\","]), Form::Document);
        assert_eq!(form(&["\"a\": 1}", "{\"a\": 2}"]), Form::Lines);
    }

    #[test]
    fn only_lone_surrogates_are_mended() {
        let mut mended = String::new();
        mend_surrogates(r"\ud83d \ud83d\ude00 \\ud83d \ude00\", &mut mended);
        assert_eq!(mended, r"\ufffd \ud83d\ude00 \\ud83d \ufffd\");
    }
}
