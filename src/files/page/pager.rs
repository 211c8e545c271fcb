//! Collecting lines into pages.
//!
//! A page ends only where no grid, sheet or title can run on into the next.

use std::borrow::Cow;

use super::line::{Line, LineKind};
use super::{FileSoFar, one_line};
use crate::board::notation::Notation;
use crate::files::likeness::has_most_of_a_board;
use crate::files::request::Reading;
use crate::parse::characters::DELIMITERS;
use crate::parse::labels::Heading;

/// Grids in CSV are compared with their neighbours, so a page of them has at least this many lines.
const LONG_PAGE: usize = 1000;

#[derive(Default)]
pub struct Pager {
    /// The lines of the page that is not yet complete.
    lines: Vec<Line>,
    /// This is `None` while the page has only blank lines, frames and comments.
    last_content: Option<LastContent>,
    pub so_far: FileSoFar,
}

/// The last line of a page that is not blank, a frame or a comment.
#[derive(Clone, Copy, Default)]
struct LastContent {
    is_listed: bool,
    /// How many written rows its paragraph has.
    rows_in_paragraph: usize,
    /// How many written rows there have been since the last line of text.
    rows_since_text: usize,
    /// Whether a comment has stood inside a grid since then, and so does not show where grids end.
    has_a_comment_inside_a_grid: bool,
}

impl Pager {
    pub fn for_a_column_of_a_sheet() -> Self {
        let so_far = FileSoFar { is_a_column_of_a_sheet: true, ..FileSoFar::default() };
        Self { so_far, ..Self::default() }
    }

    pub fn is_between_pages(&self) -> bool {
        self.lines.is_empty()
    }

    /// Makes a [`Line`] of some text, with the boards that it would hold if it were a list's item.
    pub fn classify(&mut self, number: usize, text: &str, reading: Reading) -> Line {
        let (notation, text) = (reading.notation, tidied(text));
        let kind = match self.lines.last() {
            // This only saves time, in a file of many equal lines.
            Some(last) if last.text == *text && last.is_unread() => last.kind,
            _ => LineKind::of(&text, self.so_far.heading.as_deref(), notation),
        };
        if kind == LineKind::Text {
            self.so_far.heading = None;
        } else if kind.may_count_columns() && Heading::of(text.as_bytes(), notation).is_some() {
            self.so_far.heading = Some(text.as_ref().into());
        }
        let content = match kind {
            LineKind::Comment => text.trim_start_matches(['#', '/']),
            _ => &text,
        };
        let entries = one_line::entries(number, content, notation);
        Line { entries, ..Line::new(number, &text, kind) }
    }

    /// Adds a line. If that completes a page, this reads the page as [`Self::finish`] does.
    pub fn push(&mut self, line: Line, reading: Reading, mut on_line_read: impl FnMut(Line)) {
        if self.ends_before(&line, reading.notation) {
            self.finish(reading, &mut on_line_read);
        }
        let ends_its_page = line.is_listed() && (self.follows_a_board(&line) || !line.is_unread());
        if !matches!(line.kind, LineKind::Blank | LineKind::Frame | LineKind::Comment) {
            self.last_content = Some(self.as_last_content(&line));
        }
        if let (LineKind::Comment, Some(content)) = (line.kind, &mut self.last_content) {
            content.has_a_comment_inside_a_grid |= !content.has_whole_grids(reading.notation);
        }
        self.lines.push(line);
        if ends_its_page {
            self.finish(reading, on_line_read);
        }
    }

    /// Reads the lines so far as a page, and passes each to `on_line_read`.
    pub fn finish(&mut self, reading: Reading, on_line_read: impl FnMut(Line)) {
        self.last_content = None;
        super::read(&mut self.lines, &mut self.so_far, reading);
        self.lines.drain(..).for_each(on_line_read);
    }

    fn follows_a_board(&self, line: &Line) -> bool {
        match self.lines.last() {
            Some(last) => last.is_listed(),
            None => self.so_far.listed_before(line.number).is_some(),
        }
    }

    fn as_last_content(&self, line: &Line) -> LastContent {
        let mut content = self.last_content.unwrap_or_default();
        if self.lines.last().is_none_or(|it| matches!(it.kind, LineKind::Blank | LineKind::Text)) {
            content.rows_in_paragraph = 0;
        }
        if line.kind == LineKind::Text {
            (content.rows_since_text, content.has_a_comment_inside_a_grid) = (0, false);
        }
        if line.kind.is_written_row() {
            content.rows_in_paragraph += 1;
            content.rows_since_text += 1;
        }
        LastContent { is_listed: line.is_listed(), ..content }
    }

    fn ends_before(&self, next: &Line, notation: &Notation) -> bool {
        let (Some(content), Some(last)) = (self.last_content, self.lines.last()) else {
            return false;
        };
        let is_long = self.lines.len() >= LONG_PAGE;
        // This only saves time: none of the rules below ends a short page here.
        if !is_long && last.kind != LineKind::Blank && next.kind != LineKind::Text {
            return false;
        }
        let next_is_a_title = next.kind == LineKind::Text && next.entries.is_empty();
        if share_a_delimiter(last, next) {
            // The lines may be a sheet, on which a grid can stand beside a title.
            return is_long && next_is_a_title && last.is_row();
        }
        if is_long && next.kind == LineKind::Comment && last.is_row() {
            return content.has_whole_grids(notation) && !content.has_a_comment_inside_a_grid;
        }
        let ends_a_board = content.ends_a_board(next, notation.shape.rows());
        if last.kind == LineKind::Blank {
            return ends_a_board && next.kind != LineKind::Blank;
        }
        (ends_a_board && next_is_a_title) || (is_long && has_most_of_a_board(&last.text, notation))
    }
}

impl LastContent {
    fn has_whole_grids(self, notation: &Notation) -> bool {
        self.rows_since_text.is_multiple_of(notation.shape.rows())
    }

    fn ends_a_board(self, next: &Line, height: usize) -> bool {
        // With a blank line in the middle of each grid and none between grids, a paragraph of full
        // height is the lower half of one grid and the upper half of the next.
        let is_halfway =
            2 * (self.rows_since_text % height) == height && next.kind != LineKind::Text;
        self.is_listed || (self.rows_in_paragraph >= height && !is_halfway)
    }
}

/// Some programs end a line with NUL or Ctrl-Z, and word processors turn three dots into `…`.
fn tidied(text: &str) -> Cow<'_, str> {
    let text = text.trim_end_matches(['\0', '\x1a']);
    if text.is_ascii() { text.into() } else { text.replace('…', "...").into() }
}

fn share_a_delimiter(one: &Line, other: &Line) -> bool {
    let (one, other) = (one.text.as_bytes(), other.text.as_bytes());
    DELIMITERS.iter().any(|delimiter| one.contains(delimiter) && other.contains(delimiter))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    /// The number of the line whose arrival completed each page.
    fn page_ends(text: &str) -> Vec<usize> {
        let mut pager = Pager::default();
        let ending = lines(text, sudoku()).into_iter().filter_map(|line| {
            let (number, mut has_ended) = (line.number, false);
            pager.push(line, sudoku(), |_| has_ended = true);
            has_ended.then_some(number)
        });
        ending.collect()
    }

    #[test]
    fn a_page_ends_after_a_whole_grid() {
        assert_eq!(page_ends(&format!("Dawn\n{GRID}\nDusk\n{GRID}\n\n{GRID}")), [6, 12]);
    }

    #[test]
    fn a_page_does_not_end_between_the_halves_of_a_grid() {
        assert_eq!(page_ends("12..\n..1.\n\n.1.3\n4...\n12..\n..1.\n\n.1.3\n4..."), [0; 0]);
    }

    #[test]
    fn each_later_item_of_a_list_is_a_page() {
        assert_eq!(page_ends(&[PUZZLE; 4].join("\n")), [2, 3, 4]);
    }

    #[test]
    fn a_long_page_ends_at_a_comment_if_comments_stand_only_between_grids() {
        assert_eq!(page_ends(&format!("# a\n{GRID}\n").repeat(300)), [LONG_PAGE + 1]);
        assert!(page_ends(&"# a\n12..\n# b\n..1.\n.1.3\n4...\n".repeat(300)).is_empty());
    }

    #[test]
    fn a_page_of_csv_is_long() {
        let titled_grid = "Dawn,,,\n1,2,,\n,,1,\n,1,,3\n4,,,\n";
        assert_eq!(page_ends(&titled_grid.repeat(300)), [LONG_PAGE + 1]);
    }
}
