//! The stage that gives each grid, and each board that stands alone, the text above it as a title.

use super::line::{Line, LineKind};
use crate::files::account::Fate;
use crate::files::titles;

/// Text that stands further above a board than this is a note.
const MOST_BLANK_LINES_BELOW_A_TITLE: usize = 1;

/// `follows_a_list` says whether the line before the page held a board.
pub fn take(page: &mut [Line], follows_a_list: bool) {
    for line in page.iter_mut().filter(|line| line.is_unread() && line.kind == LineKind::Heading) {
        line.fate = Some(Fate::Header);
    }
    for at in 0..page.len() {
        let lacks_a_title = matches!(&page[at].entries[..], [entry] if entry.title.is_none());
        if lacks_a_title && page[at].kind != LineKind::Comment {
            let title = take_text_above(page, at);
            // The text above a list belongs to the whole list, and not to its first board.
            if !is_in_a_list(page, at, follows_a_list) {
                page[at].entries[0].title = title;
            }
        }
    }
}

fn is_in_a_list(page: &[Line], at: usize, follows_a_list: bool) -> bool {
    let is_below_a_board = if at == 0 { follows_a_list } else { page[at - 1].is_listed() };
    let is_above_a_board = page.get(at + 1).is_some_and(Line::is_listed);
    page[at].is_listed() && (is_below_a_board || is_above_a_board)
}

/// Takes the nearest unread text above a board. Frames and headings may stand between the two.
fn take_text_above(page: &mut [Line], board: usize) -> Option<String> {
    let at = page[..board]
        .iter()
        .rposition(|line| !line.kind.has_no_content() && line.fate != Some(Fate::Header))?;
    let blank_lines = page[at..board].iter().filter(|line| line.kind == LineKind::Blank).count();
    let line = &mut page[at];
    if !line.is_unread() || !line.entries.is_empty() || blank_lines > MOST_BLANK_LINES_BELOW_A_TITLE
    {
        return None;
    }
    let title = titles::cleaned(&line.text)?;
    line.fate = Some(Fate::Title);
    Some(title)
}

#[cfg(test)]
mod tests {
    use crate::files::Entries;
    use crate::files::testing::*;

    fn first_title(text: &str) -> Option<String> {
        Entries::new(text.as_bytes(), sudoku().request.clone()).next()?.ok()?.title
    }

    #[test]
    fn a_title_stands_at_most_one_blank_line_above_its_board() {
        assert_eq!(first_title(&format!("Dawn\n\n+--+\n{GRID}")).as_deref(), Some("Dawn"));
        assert_eq!(first_title(&format!("Dawn\n\n\n{GRID}")), None);
    }

    #[test]
    fn the_text_above_a_list_is_not_the_title_of_its_first_board() {
        assert_eq!(first_title(&format!("Dawn\n{PUZZLE}")).as_deref(), Some("Dawn"));
        assert_eq!(first_title(&format!("Dawn\n{PUZZLE}\n{PUZZLE}")), None);
    }
}
