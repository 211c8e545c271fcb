//! The tags with which a model marks its reasoning and its answer.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memchr2_iter;
use memchr::memmem::Finder;

/// No tag is longer than this. The limit keeps a text full of `<` from being searched over and over.
pub const LONGEST_TAG: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    OpensReasoning,
    ClosesReasoning,
    OpensAnswer,
    ClosesAnswer,
    /// It only looks like a tag that opens reasoning.
    Ignored,
}

/// A tag marks reasoning if its name contains one of these, as `<seed:thinking>` and `[/THINK]` do.
const REASONING_WORDS: [&str; 3] = ["think", "thought", "reasoning"];
/// A tag marks an answer if its whole name is one of these.
const ANSWER_NAMES: [&str; 3] = ["answer", "final_answer", "solution"];

/// The markers whose role does not follow from a name.
const LITERAL_MARKERS: [(&str, Role); 10] = [
    // gpt-oss. `assistantfinal` is what remains when a reply is decoded without special tokens.
    ("<|channel|>analysis", Role::OpensReasoning),
    ("<|channel|>final", Role::ClosesReasoning),
    ("assistantfinal", Role::ClosesReasoning),
    // Gemma 4. `<|think|>` stands in the prompt, where it switches reasoning on.
    ("<|channel>thought", Role::OpensReasoning),
    ("<channel|>", Role::ClosesReasoning),
    ("<|think|>", Role::Ignored),
    // Kimi.
    ("◁think▷", Role::OpensReasoning),
    ("◁/think▷", Role::ClosesReasoning),
    // Kimi K3.
    ("<|open|>think", Role::OpensReasoning),
    ("<|close|>think", Role::ClosesReasoning),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Marker {
    pub role: Role,
    pub span: Range<usize>,
}

/// All the markers in a text, from first to last.
pub fn all_in(text: &[u8]) -> Vec<Marker> {
    static FINDERS: LazyLock<[(Finder, Role); LITERAL_MARKERS.len()]> =
        LazyLock::new(|| LITERAL_MARKERS.map(|(literal, role)| (Finder::new(literal), role)));
    let mut markers = Vec::new();
    for &(ref finder, role) in FINDERS.iter() {
        let len = finder.needle().len();
        markers.extend(finder.find_iter(text).map(|at| Marker { role, span: at..at + len }));
    }
    markers.extend(memchr2_iter(b'<', b'[', text).filter_map(|at| tag_at(text, at)));
    // The sort is stable, so a literal is kept in place of a tag that starts where it does.
    markers.sort_by_key(|marker| marker.span.start);
    markers.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    markers
}

fn tag_at(text: &[u8], at: usize) -> Option<Marker> {
    let name = name_of_the_tag(&text[at..])?;
    let role = role_of(name.trim_matches('|'), text[at] == b'<')?;
    Some(Marker { role, span: at..at + name.len() + 2 })
}

/// An answer's tag must be in angle brackets, since `[answer]` is usually a blank to fill in.
fn role_of(name: &str, has_angle_brackets: bool) -> Option<Role> {
    let lower = name.to_ascii_lowercase();
    let has_a_slash = name.starts_with('/');
    if has_angle_brackets && ANSWER_NAMES.contains(&lower.trim_start_matches('/')) {
        Some(if has_a_slash { Role::ClosesAnswer } else { Role::OpensAnswer })
    } else if !REASONING_WORDS.iter().any(|word| lower.contains(word)) {
        None
    } else if has_a_slash || name.ends_with('/') || has_the_word_end(name) {
        Some(Role::ClosesReasoning)
    } else {
        Some(Role::OpensReasoning)
    }
}

/// `END_THINKING` and `EndOfThought` have it, but `extended_thinking` does not.
fn has_the_word_end(name: &str) -> bool {
    let mut words = name.as_bytes().chunk_by(|&one, &next| are_in_one_word(one, next));
    words.any(|word| word.eq_ignore_ascii_case(b"end"))
}

fn are_in_one_word(byte: u8, next: u8) -> bool {
    let starts_a_capitalised_word = byte.is_ascii_lowercase() && next.is_ascii_uppercase();
    byte.is_ascii_alphabetic() && next.is_ascii_alphabetic() && !starts_a_capitalised_word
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

    fn roles(text: &str) -> Vec<Role> {
        all_in(text.as_bytes()).iter().map(|marker| marker.role).collect()
    }

    #[test]
    fn a_tag_is_known_by_its_name() {
        assert_eq!(roles("<seed:Thinking> <extended_thinking>"), [Role::OpensReasoning; 2]);
        assert_eq!(roles("<|END_THINKING|> <EndOfThought>"), [Role::ClosesReasoning; 2]);
        assert_eq!(roles("</answer> </Solution>"), [Role::ClosesAnswer; 2]);
    }

    #[test]
    fn a_literal_overrules_a_name() {
        assert_eq!(roles("<|think|> ◁/think▷"), [Role::Ignored, Role::ClosesReasoning]);
    }

    #[test]
    fn words_in_brackets_are_not_tags() {
        assert_eq!(roles("[I think] [answer]"), []);
    }
}
