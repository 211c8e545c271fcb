//! The tags, Markdown and LaTeX that a reply may put round its cells.

use crate::parse::line::without_mail_quoting;

/// The line without its bullet and its markup. What breaks a line within it becomes a slash.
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

/// The name that follows a backslash, with the braces after it if they hold no cells.
fn latex_command(text: &[u8]) -> &[u8] {
    let letters = |text: &[u8]| {
        text.iter().take_while(|byte| byte.is_ascii_alphabetic() || **byte == b'|').count()
    };
    let mut end = text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let name = &text[..end];
    if name == b"begin" || name == b"end" || name.ends_with(b"color") {
        while let [b'{', inside @ ..] = &text[end..]
            && inside.get(letters(inside)) == Some(&b'}')
        {
            end += letters(inside) + 2;
            if name.ends_with(b"color") {
                break;
            }
        }
    }
    &text[..end]
}

/// The `/b` of `/b>`, if the text starts with the rest of a tag.
fn tag_name(text: &[u8]) -> Option<&[u8]> {
    /// Room for a style. It also keeps a text full of `<` from being searched over and over.
    const LONGEST_TAG: usize = 80;
    let name = &text[..text.iter().take(LONGEST_TAG).position(|&byte| byte == b'>')?];
    name.strip_prefix(b"/").unwrap_or(name).first()?.is_ascii_alphabetic().then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_leaves_the_cells() {
        assert_eq!(without_markup(b"- **1** <b>2</b>`3`<br>"), b"1  2 3/");
        assert_eq!(without_markup(br"$\boxed{1&2\\3 \hline}$"), b" {1 2/3  }");
    }
}
