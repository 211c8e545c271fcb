//! Cutting a line into fields.

use crate::parse::characters::{DELIMITERS, is_wrapping};

/// The [`DELIMITERS`] as a pattern for strings, for where it is not yet known which is in use.
pub const SHEET_DELIMITERS: [char; 3] = {
    let [first, second, third] = DELIMITERS;
    [first as char, second as char, third as char]
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Delimiter {
    /// As in CSV: fields may be blank or quoted, and each keeps its place.
    Strict(u8),
    /// Any run of spaces and punctuation, so that no field is blank.
    Loose,
    /// The whole line is one field.
    #[default]
    None,
}

const IS_LOOSE_CUT: [bool; 256] = {
    let (mut table, mut cuts) = ([false; 256], b" \t\n\x0b\x0c\r,;:|=`\"'()[]{}".as_slice());
    while let [cut, rest @ ..] = cuts {
        table[*cut as usize] = true;
        cuts = rest;
    }
    table
};

impl Delimiter {
    pub const TAB: Self = Self::Strict(b'\t');

    /// In order of preference.
    pub const ALL: [Self; 7] = [
        Self::TAB,
        Self::Strict(b';'),
        Self::Strict(b','),
        Self::Strict(b'|'),
        Self::Strict(b':'),
        Self::Loose,
        Self::None,
    ];

    pub fn is_strict(self) -> bool {
        matches!(self, Self::Strict(_))
    }

    pub fn split(self, line: &str) -> Vec<&str> {
        match self {
            Self::Strict(delimiter) if line.as_bytes().contains(&b'"') => {
                quoted_fields(line, delimiter.into()).0
            }
            Self::Strict(delimiter) => split_at_each(line, |byte| byte == delimiter),
            Self::Loose => {
                let mut fields = split_at_each(line, |byte| IS_LOOSE_CUT[usize::from(byte)]);
                if !line.is_ascii() {
                    fields = fields.into_iter().flat_map(str::split_whitespace).collect();
                }
                fields.retain(|field| !field.is_empty());
                fields
            }
            Self::None => vec![line],
        }
    }

    /// A row of a table, and the comment at its end. CSV has none.
    ///
    /// Only the last `#` starts one. So when two such rows are merged, no board is hidden.
    pub fn without_comment(self, line: &str) -> (&str, &str) {
        let start = if self.is_strict() { None } else { line.rfind(" #") };
        // `Puzzle #12` is a title.
        let is_comment = |&at: &usize| !line[at + 2..].starts_with(|c: char| c.is_ascii_digit());
        start.filter(is_comment).map_or((line, ""), |at| line.split_at(at + 1))
    }

    /// Whether a quoted field is still open at the end of the line.
    pub fn leaves_open(self, line: &str) -> bool {
        matches!(self, Self::Strict(cut) if line.contains('"') && quoted_fields(line, cut.into()).1)
    }
}

/// A field without the spaces, quotes and brackets round it.
pub fn unwrapped(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || u8::try_from(c).is_ok_and(is_wrapping))
}

/// Room is made at once for this many fields: those of two 9x9 boards, with an id.
const USUAL_MOST_FIELDS: usize = 2 * 81 + 1;

/// Splits at ASCII bytes. For short fields this is several times as quick as `str::split`.
#[inline]
fn split_at_each(line: &str, is_cut: impl Fn(u8) -> bool) -> Vec<&str> {
    let (mut fields, mut start) =
        (Vec::with_capacity((line.len() / 2 + 2).min(USUAL_MOST_FIELDS)), 0);
    for (at, byte) in line.bytes().enumerate() {
        if is_cut(byte) {
            fields.push(&line[start..at]);
            start = at + 1;
        }
    }
    fields.push(&line[start..]);
    fields
}

/// The fields without their quotes, and whether a quote was never closed. Such a one is just text.
fn quoted_fields(line: &str, delimiter: char) -> (Vec<&str>, bool) {
    let (mut fields, mut rest, mut is_open) = (Vec::with_capacity(4), Some(line), false);
    while let Some(text) = rest {
        // `="0012"` is how a spreadsheet is told to keep digits as text.
        let opened = text.trim_start_matches([' ', '=']).strip_prefix('"').filter(|_| !is_open);
        let quoted = opened.and_then(|inside| closed(inside, delimiter));
        is_open |= opened.is_some() && quoted.is_none();
        let (field, after) = quoted.unwrap_or_else(|| match text.split_once(delimiter) {
            Some((field, after)) => (field, Some(after)),
            None => (text, None),
        });
        fields.push(field);
        rest = after;
    }
    (fields, is_open)
}

/// What comes before the closing quote, and what comes after the delimiter that follows it.
fn closed(inside: &str, delimiter: char) -> Option<(&str, Option<&str>)> {
    let mut quotes = inside.match_indices('"').map(|(at, _)| at);
    loop {
        let at = quotes.next()?;
        let (field, after) = (&inside[..at], &inside[at + 1..]);
        match after.trim_start_matches(' ') {
            _ if after.starts_with('"') => drop(quotes.next()),
            "" => return Some((field, None)),
            after if after.starts_with(delimiter) => return Some((field, Some(&after[1..]))),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COMMA: Delimiter = Delimiter::Strict(b',');

    #[test]
    fn quotes_protect_delimiters() {
        assert_eq!(COMMA.split(r#"a,"b,""c""",,="012""#), ["a", r#"b,""c"""#, "", "012"]);
    }

    #[test]
    fn a_quote_that_is_never_closed_is_just_text() {
        assert_eq!(COMMA.split(r#"a,"b,c"#), ["a", "\"b", "c"]);
        assert!(COMMA.leaves_open(r#"a,"b,c"#) && !COMMA.leaves_open(r#"a,5" disk,c"#));
    }

    #[test]
    fn only_the_last_sign_starts_a_trailing_comment() {
        assert_eq!(Delimiter::Loose.without_comment("a # one b # two"), ("a # one b ", "# two"));
        assert_eq!(Delimiter::Loose.without_comment("Puzzle #12 a"), ("Puzzle #12 a", ""));
    }

    #[test]
    fn a_loose_line_has_no_blank_fields() {
        assert_eq!(Delimiter::Loose.split("easy:  [a],\u{a0}'b'"), ["easy", "a", "b"]);
    }
}
