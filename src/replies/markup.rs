//! The tags, Markdown and LaTeX that a reply may put around its cells.

use std::borrow::Cow;

use memchr::{memchr_iter, memmem};

use super::markers::LONGEST_TAG;
use crate::parse::line::without_mail_quoting;

/// The line without its bullet and its markup. Markup for a line break becomes a slash.
pub fn without_markup(line: &[u8]) -> Vec<u8> {
    let line = without_mail_quoting(line).trim_ascii_start();
    let mut rest = line.strip_prefix(b"- ").unwrap_or(line);
    let mut plain = Vec::with_capacity(rest.len());
    while let [byte, after @ ..] = rest {
        let (replacement, skipped): (&[u8], _) = match (byte, after) {
            (b'*' | b'`' | b'$', _) => (b"", 0),
            (b'&', _) => (b" ", 0),
            (b'<', _) => match tag_name(after) {
                Some(name) if name.starts_with(b"br") => (b"/", name.len() + 1),
                Some(name) => (b" ", name.len() + 1),
                None => (b"<", 0),
            },
            // LaTeX ends a row with two backslashes, and a string in JSON has \n.
            (b'\\', [b'\\' | b'n', ..]) => (b"/", 1),
            (b'\\', _) => (b" ", latex_command(after).len()),
            _ => (&rest[..1], 0),
        };
        plain.extend_from_slice(replacement);
        rest = &after[skipped..];
    }
    plain
}

/// The name that follows a backslash, with the braces after it if they hold no cells, as in
/// `begin{array}{|c|c|}` and `textcolor{red}`.
fn latex_command(text: &[u8]) -> &[u8] {
    let mut end = text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let name = &text[..end];
    if name.ends_with(b"color") {
        end += len_of_an_argument(&text[end..]);
    } else if name == b"begin" || name == b"end" {
        while let len @ 1.. = len_of_an_argument(&text[end..]) {
            end += len;
        }
    }
    &text[..end]
}

/// The length of a `{red}` or a `{|c|c|}` at the start of a text, or 0 if there is none.
fn len_of_an_argument(text: &[u8]) -> usize {
    let [b'{', inside @ ..] = text else { return 0 };
    let len = inside.iter().take_while(|&&byte| byte.is_ascii_alphabetic() || byte == b'|').count();
    if inside.get(len) == Some(&b'}') { len + 2 } else { 0 }
}

/// The `/b` of `/b>`, if the text starts with the rest of a tag.
fn tag_name(text: &[u8]) -> Option<&[u8]> {
    let name = &text[..text.iter().take(LONGEST_TAG).position(|&byte| byte == b'>')?];
    name.strip_prefix(b"/").unwrap_or(name).first()?.is_ascii_alphabetic().then_some(name)
}

/// The text with a space for each special token, such as `<|im_end|>`.
pub fn without_special_tokens(text: &[u8]) -> Cow<'_, [u8]> {
    let (mut plain, mut done) = (Vec::new(), 0);
    for start in memchr_iter(b'<', text) {
        if start >= done
            && let Some(len) = len_of_a_special_token(&text[start..])
        {
            plain.extend_from_slice(&text[done..start]);
            plain.push(b' ');
            done = start + len;
        }
    }
    if done == 0 { text.into() } else { [&plain, &text[done..]].concat().into() }
}

fn len_of_a_special_token(text: &[u8]) -> Option<usize> {
    let rest = text.strip_prefix(b"<|")?;
    let len = memmem::find(&rest[..rest.len().min(LONGEST_TAG)], b"|>")?;
    (!rest[..len].contains(&b'\n')).then_some(len + "<||>".len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_leaves_the_cells() {
        assert_eq!(without_markup(b"- **1** <b>2</b>`3`<br>"), b"1  2 3/");
        assert_eq!(without_markup(br"$\boxed{1&2\\3 \hline}$"), b" {1 2/3  }");
    }

    #[test]
    fn a_special_token_becomes_a_space() {
        assert_eq!(*without_special_tokens(b"12<|im_end|>34"), *b"12 34");
    }
}
