//! Leaving out a model's reasoning, whose grids are only drafts.

use super::markers::Marker;

/// What the model says after its last closed reasoning, and then any reasoning that never ends.
///
/// A closing marker needs no opening one, since that is often in the prompt.
pub fn split(text: &[u8]) -> (&[u8], &[u8]) {
    let text = match Marker::ClosesReasoning.places(text).next_back() {
        Some(closing) => &text[closing.end..],
        None => text,
    };
    let opening = Marker::OpensReasoning.places(text).next();
    text.split_at(opening.map_or(text.len(), |it| it.start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_follows_the_reasoning_is_spoken() {
        let (spoken, unfinished) = split(b"a draft</think>the answer<think>more");
        assert_eq!((spoken, unfinished), (&b"the answer"[..], &b"<think>more"[..]));
    }
}
