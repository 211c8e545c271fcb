//! Leaving out a model's reasoning, whose grids are only drafts.

use std::ops::Range;

use super::markers::{Marker, Role};
use super::markup::without_special_tokens;

/// The parts of a reply that may hold its answer.
#[derive(Debug, Default, PartialEq)]
pub struct Parts {
    /// What the model says after its last closed reasoning.
    pub spoken: Range<usize>,
    /// Reasoning that follows that and never ends.
    pub unfinished_reasoning: Range<usize>,
    /// If the reply ends with closed reasoning, the last thing that the model said before it.
    pub spoken_earlier: Range<usize>,
}

impl Parts {
    /// A closing marker needs no opening one, since that is often in the prompt.
    pub fn of(text: &[u8], markers: &[Marker]) -> Self {
        let (mut spoken_earlier, mut speech_start, mut reasoning_start) = (0..0, 0, None);
        for marker in markers {
            if marker.role == Role::OpensReasoning {
                reasoning_start.get_or_insert(marker.span.start);
            } else if marker.role == Role::ClosesReasoning {
                match reasoning_start.take() {
                    Some(end) if says_nothing(&text[speech_start..end]) => {}
                    Some(end) => spoken_earlier = speech_start..end,
                    // Without an opening marker, all the text so far may have been reasoning.
                    None => spoken_earlier = 0..0,
                }
                speech_start = marker.span.end;
            }
        }
        if !spoken_earlier.is_empty() && !says_nothing(&text[speech_start..]) {
            spoken_earlier = 0..0;
        }
        let end = reasoning_start.unwrap_or(text.len());
        Self { spoken: speech_start..end, unfinished_reasoning: end..text.len(), spoken_earlier }
    }
}

fn says_nothing(text: &[u8]) -> bool {
    without_special_tokens(text).trim_ascii().is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replies::markers;

    fn parts(text: &str) -> [&str; 3] {
        let parts = Parts::of(text.as_bytes(), &markers::all_in(text.as_bytes()));
        [parts.spoken, parts.unfinished_reasoning, parts.spoken_earlier].map(|part| &text[part])
    }

    #[test]
    fn only_what_follows_the_reasoning_is_spoken() {
        assert_eq!(
            parts("a draft</think>the answer<think>more"),
            ["the answer", "<think>more", ""]
        );
    }

    #[test]
    fn what_was_said_earlier_is_kept_only_if_nothing_follows_the_reasoning() {
        assert_eq!(parts("said<think>why</think> <think>so</think>"), ["", "", "said"]);
        assert_eq!(parts("said<think>why</think>No."), ["No.", "", ""]);
    }
}
