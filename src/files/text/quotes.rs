//! Finding the end of a CSV record whose quoted fields may have line breaks in them.

use memchr::{memchr, memchr_iter, memchr2_iter};

/// The most lines that one quoted field may take. A quote that is open for longer is a stray one.
pub const MOST_LINES_IN_A_RECORD: usize = 10_000;

pub fn leaves_a_quote_open(line: &[u8]) -> bool {
    memchr_iter(b'"', line).count() % 2 == 1
}

/// The length of the text up to the first line ending that is outside quotes. If the quotes never
/// close, it is the length of the first line.
pub fn record_len(text: &[u8]) -> usize {
    let mut is_open = false;
    for at in memchr2_iter(b'"', b'\n', text) {
        if text[at] == b'"' {
            is_open = !is_open;
        } else if !is_open {
            return at;
        }
    }
    if is_open { memchr(b'\n', text).unwrap_or(text.len()) } else { text.len() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_ends_at_a_line_break_outside_quotes() {
        assert_eq!(record_len(b"a,\"b\nc\"\nd"), 7);
        assert_eq!(record_len(b"a,\"b\nc\nd"), 4);
    }
}
