//! Reading the lines of a text file that are not records of a table.
//!
//! `pager` collects lines into a page, so that a file of any length streams. [`read`] then runs the
//! stages over that page. Each stage takes the lines that it can read, by giving them a
//! [`Fate`], and leaves the others to the next.

mod csv_sheets;
mod grids;
mod line;
mod net;
pub mod one_line;
mod pager;
mod titling;

use compact_str::CompactString;

use super::account::Fate;
use super::output::Output;
use super::request::Reading;
pub use line::{Line, LineKind, Suspicion};
pub use pager::Pager;

/// What the lines so far have shown about a file. It is all that one page passes on to the next.
#[derive(Default)]
pub struct FileSoFar {
    /// The last line that counted columns, such as `A B C`, unless text has come after it.
    heading: Option<CompactString>,
    /// The last line of an earlier page that held a whole board.
    pub last_listed: Option<ListedLine>,
    /// The text of the last row of a grid.
    last_row: CompactString,
    /// How many blank rows the grids in CSV have had above and below them.
    spacers: grids::Spacers,
    /// Whether the "file" is one column of a sheet, where `Pupil 1` to `Pupil 9` is not a grid.
    is_a_column_of_a_sheet: bool,
}

pub struct ListedLine {
    pub number: usize,
    text: CompactString,
}

impl FileSoFar {
    /// The text of the line before this one, if that is on an earlier page and held a board.
    pub fn listed_before(&self, number: usize) -> Option<&str> {
        let listed = self.last_listed.as_ref()?;
        (listed.number + 1 == number).then_some(&*listed.text)
    }
}

/// Runs the stages over a page. Afterwards each line has a fate, and holds the entries that start
/// on it.
fn read(page: &mut [Line], so_far: &mut FileSoFar, reading: Reading) {
    let Some(first) = page.first() else { return };
    let listed_above = so_far.listed_before(first.number);
    let follows_a_list = listed_above.is_some();
    one_line::take(page, listed_above, reading.notation);
    if page.iter().any(Line::is_unread) {
        grids::take(page, &mut so_far.spacers, reading);
        csv_sheets::take(page, reading);
        net::take(page, so_far, reading);
        titling::take(page, follows_a_list);
        page.iter_mut().filter(|line| line.is_unread()).for_each(leave_unread);
    }
    if let Some(line) = page.iter().rfind(|it| it.is_listed() && it.fate == Some(Fate::Board)) {
        so_far.last_listed = Some(ListedLine { number: line.number, text: line.text.clone() });
    }
}

/// Gives a fate to a line that no stage has taken.
fn leave_unread(line: &mut Line) {
    line.fate = Some(match line.kind {
        LineKind::Blank => Fate::Blank,
        kind if kind.has_no_content() => Fate::Frame,
        _ => Fate::PassedOver,
    });
}

/// Hands over the entries of a line that has been read, and records its fate.
pub fn hand_over(line: Line, reading: Reading, output: &mut Output) {
    let fate = line.fate.unwrap_or(Fate::PassedOver);
    output.account.note(line.number..=line.number, fate, &line.text);
    if line.kind == LineKind::Comment {
        output.account.boards_in_comments += line.entries.len();
    } else {
        line.entries.into_iter().for_each(|entry| output.add(entry, reading));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    #[test]
    fn every_line_gets_a_fate() {
        use Fate::*;
        let text = format!("Hello\n\n\nDawn\n+--+\n{GRID}\n\n1..\n{PUZZLE}");
        let mut page = lines(&text, sudoku());
        super::read(&mut page, &mut FileSoFar::default(), sudoku());
        let fates: Vec<_> = page.iter().filter_map(|line| line.fate).collect();
        let grid = [Board; 4];
        let expected =
            [&[PassedOver, Blank, Blank, Title, Frame], &grid[..], &[Blank, Error, Board]];
        assert_eq!(fates, expected.concat());
    }
}
