//! Escapes such as `\ud83d` that are only half of a character. Python writes them when a string was
//! cut within an emoji, but our JSON parser refuses them.

use std::ops::RangeInclusive;

use memchr::memchr;

/// The replacement character, which takes as many bytes as any other escape of this kind.
const REPLACEMENT: &[u8; 6] = b"\\ufffd";
const FIRST_HALVES: RangeInclusive<u16> = 0xD800..=0xDBFF;
const SECOND_HALVES: RangeInclusive<u16> = 0xDC00..=0xDFFF;

/// Replaces each half that lacks its partner. The text may be just the start of a file.
pub fn repair(mut text: &mut [u8]) {
    while let Some(start) = memchr(b'\\', text) {
        text = &mut text[start..];
        let after = text.get(REPLACEMENT.len()..).unwrap_or_default();
        let len = match escaped_unit(text) {
            Some(unit) if FIRST_HALVES.contains(&unit) && may_start_with_a_second_half(after) => {
                2 * REPLACEMENT.len()
            }
            Some(unit) if FIRST_HALVES.contains(&unit) || SECOND_HALVES.contains(&unit) => {
                text[..REPLACEMENT.len()].copy_from_slice(REPLACEMENT);
                REPLACEMENT.len()
            }
            // The escaped character is skipped too, since it may be a backslash.
            _ => 2,
        };
        let end = len.min(text.len());
        text = &mut text[end..];
    }
}

fn may_start_with_a_second_half(text: &[u8]) -> bool {
    let is_cut_short =
        text.len() < REPLACEMENT.len() && (b"\\u".starts_with(text) || text.starts_with(b"\\u"));
    is_cut_short || escaped_unit(text).is_some_and(|unit| SECOND_HALVES.contains(&unit))
}

/// The number in the `\uXXXX` that the text starts with.
fn escaped_unit(text: &[u8]) -> Option<u16> {
    let digits = text.get(..REPLACEMENT.len())?.strip_prefix(b"\\u")?;
    u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

#[cfg(test)]
mod tests {
    fn repaired(text: &str) -> String {
        let mut bytes = text.as_bytes().to_vec();
        super::repair(&mut bytes);
        String::from_utf8(bytes).unwrap()
    }

    #[test]
    fn only_a_half_without_its_partner_is_replaced() {
        assert_eq!(repaired(r#""\ude00 \ud83d""#), r#""\ufffd \ufffd""#);
        for sound in [r#""\ud83d\ude00""#, r#""\\ud83d""#, r#""\ud83d"#, r#""\ud83d\ud"#] {
            assert_eq!(repaired(sound), sound);
        }
    }
}
