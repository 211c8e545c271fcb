//! What a person would call a board.

/// Titles are cut to this many characters, since a note of any length may stand above a grid.
const LONGEST: usize = 200;

/// Text without its decoration: `## Final`, `=== Final ===`, `"Final",,` and `Final = [` all give
/// `Final`. Returns `None` if the text cannot be a title.
pub fn cleaned(text: &str) -> Option<String> {
    let title = text
        .trim_start_matches(is_decoration)
        .trim_end_matches(|sign| is_decoration(sign) || "[{(".contains(sign));
    // A link may lead to a puzzle of its own, so it must be listed as passed over.
    if is_markup(title) || title.contains("://") || !title.contains(char::is_alphanumeric) {
        return None;
    }
    Some(of_field(title))
}

fn is_decoration(sign: char) -> bool {
    sign.is_whitespace() || "#*=-_~|:;,>/\"'`".contains(sign)
}

/// Such as `<game data=` or `[FEN`.
fn is_markup(text: &str) -> bool {
    text.starts_with('<') || (text.starts_with(['[', '{']) && !text.contains([']', '}']))
}

/// Makes a title of a field, which is changed only if it is too long.
pub fn of_field(text: &str) -> String {
    let text = text.trim();
    if text.len() <= LONGEST { text.into() } else { text.chars().take(LONGEST).collect() }
}

/// The title among the other fields of a board's row: the first that has a letter, or else a number
/// before the board.
pub fn among<'a>(
    mut before: impl Iterator<Item = &'a str> + Clone,
    after: impl Iterator<Item = &'a str>,
) -> Option<&'a str> {
    let mut with_letters =
        before.clone().chain(after).filter(|text| text.contains(char::is_alphabetic));
    with_letters.next().or_else(|| before.find(|text| text.contains(char::is_numeric)))
}

/// The `no. 3` of an EPD's `bm Rd7; id "no. 3";`.
pub fn of_epd(position: &str) -> Option<String> {
    let id = position[start_of_epd_id(position)?..].trim_start();
    cleaned(id.strip_prefix('"').map_or(id.split(';').next(), |quoted| quoted.split('"').next())?)
}

/// Where the operand of `id` starts. The word does not count inside another operation's quotes.
fn start_of_epd_id(position: &str) -> Option<usize> {
    const OPCODE: &str = "id ";
    let mut is_quoted = false;
    for (at, byte) in position.bytes().enumerate() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b' ' | b';' if !is_quoted && position[at + 1..].starts_with(OPCODE) => {
                return Some(at + 1 + OPCODE.len());
            }
            _ => {}
        }
    }
    None
}

/// In a workbook, a title starts with the name of its sheet.
pub fn in_sheet(sheet: &str, title: Option<String>) -> String {
    match title {
        Some(title) if title != sheet => format!("{sheet}: {title}"),
        _ => sheet.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_inside_the_quotes_of_another_operation_is_no_title() {
        assert_eq!(of_epd(r#"8/8 w - - c0 "sharp; id x"; id "no. 3";"#).unwrap(), "no. 3");
        assert_eq!(of_epd(r#"8/8 w - - c0 "sharp; id x";"#), None);
    }

    #[test]
    fn decoration_is_removed_and_markup_is_not_a_title() {
        for text in ["## Final", "=== Final ===", "\"Final\",,", "Final = ["] {
            assert_eq!(cleaned(text).as_deref(), Some("Final"));
        }
        assert!(
            ["<game data=", "[FEN", "https://example.org", "***"]
                .iter()
                .all(|it| cleaned(it).is_none())
        );
    }

    #[test]
    fn a_word_beats_a_number_and_a_number_counts_only_before_the_board() {
        assert_eq!(among(["17"].into_iter(), ["easy"].into_iter()), Some("easy"));
        assert_eq!(among(["17"].into_iter(), ["3.5"].into_iter()), Some("17"));
        assert_eq!(among([].into_iter(), ["3.5"].into_iter()), None);
    }
}
