//! What a person would call a board.

/// No title is longer. A note of any length may stand above a grid, and is copied to its entry.
const LONGEST: usize = 200;

/// Text without what decorates it: `## Final`, `=== Final ===`, `"Final",,` and `Final = [` all
/// give `Final`. Markup, such as `<game data=` or `[FEN`, is no title.
/// Nor is a link, which may be a puzzle of its own, and so must be listed as passed over.
pub fn cleaned(text: &str) -> Option<String> {
    let is_decoration = |sign: char| sign.is_whitespace() || "#*=-_~|:;,>/\"'`".contains(sign);
    let title = text
        .trim_start_matches(is_decoration)
        .trim_end_matches(|sign| is_decoration(sign) || "[{(".contains(sign));
    let is_markup = title.starts_with('<')
        || title.contains("://")
        || (title.starts_with(['[', '{']) && !title.contains([']', '}']));
    (!is_markup && title.contains(char::is_alphanumeric)).then(|| of_field(title))
}

/// A field as it is, apart from its length.
pub fn of_field(text: &str) -> String {
    text.trim().chars().take(LONGEST).collect()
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
    let (_, id) = position.split_once(" id ").or_else(|| position.split_once(";id "))?;
    let id = id.trim_start();
    cleaned(id.strip_prefix('"').map_or(id.split(';').next(), |quoted| quoted.split('"').next())?)
}

/// In a workbook, a title starts with the name of its sheet.
pub fn in_sheet(sheet: &str, title: Option<String>) -> String {
    match title {
        Some(title) if title != sheet => format!("{sheet}: {title}"),
        _ => sheet.into(),
    }
}
