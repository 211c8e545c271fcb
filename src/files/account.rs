//! What became of each line of a file.

use std::ops::RangeInclusive;

use super::solution::FieldName;

/// What became of a line. If the cells in one row of a sheet have different fates, the row gets
/// the one that comes last here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Blank,
    /// A drawn rule, or the brackets and keys of JSON.
    Frame,
    /// It names the columns of a table, or the rows or columns of a grid.
    Header,
    Title,
    Board,
    Error,
    PassedOver,
}

/// Neighbouring lines that have the same fate.
#[derive(Clone, Debug)]
pub struct Run {
    /// The sheet whose rows they are, in a workbook.
    pub sheet: Option<String>,
    pub lines: RangeInclusive<usize>,
    pub fate: Fate,
    /// The text of each line that was passed over. It is kept only if the account is whole.
    pub texts: Vec<String>,
}

#[derive(Debug, Default)]
pub struct Account {
    /// A whole account has every line. A brief one has only the first runs that were passed over.
    pub runs: Vec<Run>,
    /// How many lines were passed over after those.
    pub more_lines: usize,
    /// The names of the columns of boards that are not read.
    pub columns: Vec<String>,
    /// The columns or keys that the reader chose by itself, although they hold only full grids.
    pub chosen_full_grids: Vec<FieldName>,
    /// The sheets that have cells, but no entry.
    pub sheets: Vec<String>,
    pub boards_in_comments: usize,
    /// The sheet that is being read.
    pub(super) sheet: Option<String>,
    pub(super) is_whole: bool,
}

impl Account {
    /// The most runs, and the most columns, that an account lists unless it is whole.
    pub const MOST_LISTED: usize = 12;

    /// Records the fate of the next lines. `text` is used only for a line that is passed over.
    pub(super) fn note(&mut self, lines: RangeInclusive<usize>, fate: Fate, text: &str) {
        if fate != Fate::PassedOver && !self.is_whole {
            return;
        }
        let text = (fate == Fate::PassedOver && self.is_whole).then(|| text.to_owned());
        let has_room = self.is_whole || self.runs.len() < Self::MOST_LISTED;
        match self.runs.last_mut() {
            Some(last)
                if last.fate == fate
                    && last.lines.end() + 1 == *lines.start()
                    && last.sheet == self.sheet =>
            {
                last.lines = *last.lines.start()..=*lines.end();
                last.texts.extend(text);
            }
            _ if has_room => self.runs.push(Run {
                sheet: self.sheet.clone(),
                lines,
                fate,
                texts: Vec::from_iter(text),
            }),
            _ => self.more_lines += lines.count(),
        }
    }

    pub(super) fn note_chosen_full_grids(&mut self, name: FieldName) {
        let names = &mut self.chosen_full_grids;
        if names.len() < Self::MOST_LISTED && !names.contains(&name) {
            names.push(name);
        }
    }

    pub(super) fn pass_over_column(&mut self, name: &str) {
        if self.columns.len() < Self::MOST_LISTED && !self.columns.iter().any(|known| known == name)
        {
            self.columns.push(name.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_brief_account_joins_neighbours_and_counts_what_it_has_no_room_for() {
        let mut account = Account::default();
        for line in (1..=60).filter(|line| line % 3 != 0) {
            account.note(line..=line, Fate::PassedOver, "");
        }
        assert_eq!((account.runs.len(), account.more_lines), (Account::MOST_LISTED, 16));
        assert_eq!(account.runs[1].lines, 4..=5);
    }
}
