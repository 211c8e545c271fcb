//! The tags with which a model marks its reasoning and its answer.

use std::ops::Range;

use memchr::memchr2_iter;

/// No tag is longer than this. The limit keeps a text full of `<` from being searched over and over.
pub const LONGEST_TAG: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marker {
    /// Such as `<think>`, `[THINK]` or `<seed:thinking>`.
    OpensReasoning,
    /// Such as `</think>`, `[/THINK]` or `<|END_THINKING|>`.
    ClosesReasoning,
    OpensAnswer,
    ClosesAnswer,
}

/// The markers that are not simply tags with a telling name.
const LITERAL_MARKERS: [(&str, Marker); 2] = [
    ("<|channel|>analysis", Marker::OpensReasoning),
    ("<|channel|>final", Marker::ClosesReasoning),
];

impl Marker {
    /// Where this marker stands in a text, from first to last.
    pub fn places(self, text: &[u8]) -> impl DoubleEndedIterator<Item = Range<usize>> {
        memchr2_iter(b'<', b'[', text).filter_map(move |at| {
            let (marker, len) = Self::at_the_start_of(&text[at..])?;
            (marker == self).then_some(at..at + len)
        })
    }

    /// The marker that a text starts with, and its length.
    fn at_the_start_of(text: &[u8]) -> Option<(Self, usize)> {
        for (literal, marker) in LITERAL_MARKERS {
            if text.starts_with(literal.as_bytes()) {
                return Some((marker, literal.len()));
            }
        }
        let name = name_of_the_tag(text)?;
        Some((Self::named(name, text[0] == b'<')?, name.len() + 2))
    }

    /// An answer's tag must be in angle brackets, since `[answer]` is usually a blank to fill in.
    fn named(name: &str, has_angle_brackets: bool) -> Option<Self> {
        match name.to_lowercase().trim_matches('|') {
            "answer" if has_angle_brackets => Some(Self::OpensAnswer),
            "/answer" if has_angle_brackets => Some(Self::ClosesAnswer),
            name if !name.contains("think") => None,
            name if name.starts_with('/') || name.contains("end") => Some(Self::ClosesReasoning),
            _ => Some(Self::OpensReasoning),
        }
    }
}

/// The `/think` of a text that starts with `</think>` or `[/think]`.
fn name_of_the_tag(text: &[u8]) -> Option<&str> {
    let closing = if text[0] == b'<' { b'>' } else { b']' };
    let len = text[1..].iter().take(LONGEST_TAG).take_while(|&&byte| is_in_a_name(byte)).count();
    if text.get(len + 1) != Some(&closing) {
        return None;
    }
    str::from_utf8(&text[1..=len]).ok()
}

fn is_in_a_name(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || b"/|_:-".contains(&byte)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marker(text: &str) -> Option<Marker> {
        Some(Marker::at_the_start_of(text.as_bytes())?.0)
    }

    #[test]
    fn a_tag_is_known_by_its_name() {
        assert_eq!(marker("<seed:Thinking>"), Some(Marker::OpensReasoning));
        assert_eq!(marker("<|END_THINKING|>"), Some(Marker::ClosesReasoning));
        assert_eq!(marker("</answer>"), Some(Marker::ClosesAnswer));
    }

    #[test]
    fn words_in_brackets_are_not_tags() {
        assert_eq!([marker("[I think]"), marker("[answer]")], [None; 2]);
    }
}
