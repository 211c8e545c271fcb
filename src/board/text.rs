//! Helpers for text from users, which is held as bytes because it may not be valid UTF-8.

/// Splits text into its characters. An invalid UTF-8 sequence counts as one character.
pub fn characters(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.chunk_by(|byte, next| !byte.is_ascii() && next & 0xC0 == 0x80)
}

/// Splits text at `\n`, `\r\n` and `\r`.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| byte == b'\n')
        .flat_map(|line| without_line_ending(line).split(|&byte| byte == b'\r'))
}

pub fn without_line_ending(text: &[u8]) -> &[u8] {
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    text.strip_suffix(b"\r").unwrap_or(text)
}

/// Quotes text for a message. Long text is truncated, and unprintable characters are escaped as
/// Python would escape them.
///
/// ```
/// assert_eq!(boardcheck::board::text::quote("5\0é".as_bytes()), r"'5\x00é'");
/// ```
pub fn quote(text: &[u8]) -> String {
    const SHOWN: usize = 24;
    let mut quoted = String::from("'");
    let mut rest = characters(&text[..text.len().min(4 * (SHOWN + 1))]);
    for character in rest.by_ref().take(SHOWN) {
        match character {
            b"'" | b"\\" => quoted.extend(['\\', character[0].into()]),
            [b'"'] => quoted.push('"'),
            _ if is_printable(character) => quoted += &String::from_utf8_lossy(character),
            _ => quoted += &escaped(code_point(character)),
        }
    }
    quoted + if rest.next().is_some() { "...'" } else { "'" }
}

/// Escapes the characters that could control a terminal or reorder the text around them.
///
/// ```
/// assert_eq!(boardcheck::board::text::with_control_codes_escaped("\x1b[2Jé"), r"\x1b[2Jé");
/// ```
pub fn with_control_codes_escaped(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        let changes_direction =
            matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        if character.is_control() || changes_direction {
            shown += &escaped(character.into());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// The escape that Python writes for a code point.
fn escaped(code: u32) -> String {
    match code {
        0x09 => "\\t".into(),
        0x0A => "\\n".into(),
        0x0D => "\\r".into(),
        ..0x100 => format!("\\x{code:02x}"),
        0x100..0x1_0000 => format!("\\u{code:04x}"),
        _ => format!("\\U{code:08x}"),
    }
}

/// Returns false if the character is invalid UTF-8, is invisible, or would combine with its
/// neighbour.
fn is_printable(character: &[u8]) -> bool {
    str::from_utf8(character).is_ok_and(|text| text.chars().all(|c| c.escape_debug().len() == 1))
}

/// Decodes one character, which may be a lone surrogate. For any other invalid sequence, returns
/// its first byte.
fn code_point(character: &[u8]) -> u32 {
    let (first, tail) = (character[0], &character[1..]);
    if tail.len() > 3 || first.leading_ones() as usize != character.len() || tail.is_empty() {
        return first.into();
    }
    let lead = u32::from(first) & (0x7F >> character.len());
    tail.iter().fold(lead, |code, &byte| code << 6 | u32::from(byte & 0x3F))
}

/// Formats a number with thousands separators, such as `4,096`.
pub fn grouped(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// Formats a count with its noun, such as `1 row` or `2,048 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// The byte offset of `part` in `whole`, of which it must be a subslice.
pub fn offset_in<T: AsRef<[u8]> + ?Sized>(whole: &T, part: &T) -> usize {
    part.as_ref().as_ptr().addr() - whole.as_ref().as_ptr().addr()
}

/// Whether a text is one or more ASCII digits, and nothing else.
pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
