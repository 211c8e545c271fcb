//! Deciding whether a line of a file that has a table is one of its records.

use crate::files::account::Fate;
use crate::files::entry::Entry;
use crate::files::error::Error;
use crate::files::likeness::has_half_a_board;
use crate::files::page::{Line, LineKind, Pager, Suspicion};
use crate::files::request::Reading;
use crate::files::table::{Record, Table};
use crate::parse::line::{is_comment, is_frame};

/// A record as a line of a page. If the table does not take it, it is left to the later stages.
pub fn line_of(
    record: &Record,
    text: &str,
    table: &Table,
    pager: &mut Pager,
    reading: Reading,
) -> Line {
    if table.is_header(record) {
        return taken(record, text, Fate::Header, Vec::new());
    }
    if let Some(entry) = entry_of(record, text, table, reading) {
        let fate = if entry.board.is_ok() { Fate::Board } else { Fate::Error };
        let mut entries = vec![entry];
        entries.append(&mut table.entries_of_other_columns(record, reading));
        return taken(record, text, fate, entries);
    }
    let mut line = pager.classify(record.line, text, reading);
    if is_a_broken_record(&line, record, table, reading) {
        let error = Error::Fields { found: record.len, usual: table.len };
        line.entries.clear();
        line.suspicion = Some(Suspicion::Alone(Box::new(error)));
    }
    line
}

/// A line that is one error.
pub fn error_at(number: usize, text: &str, error: Error) -> Line {
    let entries = vec![Entry::new(number, text, Err(error))];
    Line { fate: Some(Fate::Error), entries, ..Line::new(number, text, LineKind::Text) }
}

fn taken(record: &Record, text: &str, fate: Fate, entries: Vec<Entry>) -> Line {
    Line { fate: Some(fate), entries, ..Line::new(record.line, text, LineKind::Text) }
}

/// The entry of a record, or `None` if the line is something else, such as a comment.
fn entry_of(record: &Record, text: &str, table: &Table, reading: Reading) -> Option<Entry> {
    // A form has a row for each pupil, even for one who left out the last fields.
    let is_a_short_answer =
        reading.request.expects_answers && table.header_line.is_some() && record.len < table.len;
    let has_the_right_shape = table.fits(record) || is_a_short_answer;
    if record.line < table.first_line || !has_the_right_shape || is_a_frame(record) {
        return None;
    }
    let mut entry = table.entry(record, text, reading);
    if table.has_cell_beside(record, reading.notation)
        && let Some(field) = record.fields.iter().find(|it| !table.own.contains(&it.column))
    {
        entry.board = Err(Error::BoardInOtherField(field.column));
    }
    // A line with another number of fields and no board may be a row of a grid below the table.
    let may_be_a_row = record.len != table.len && entry.board.is_err() && !is_a_short_answer;
    if may_be_a_row || is_commented_out(text, &entry, table, reading) {
        return None;
    }
    Some(entry)
}

fn is_a_frame(record: &Record) -> bool {
    is_frame(record.joined(',').as_bytes())
}

/// `#53..7,hard` is a comment. But `#12,53..7` has an id, and below a header `#hard,53..7` has a tag.
fn is_commented_out(text: &str, entry: &Entry, table: &Table, reading: Reading) -> bool {
    if !is_comment(text.as_bytes(), reading.notation) {
        return false;
    }
    let has_a_tag = table.header_line.is_some() && table.boards.start > 0 && is_tagged(text);
    if has_a_tag && entry.board.is_ok() {
        return false;
    }
    LineKind::of(text, None, reading.notation) == LineKind::Comment
}

/// Whether a line starts with `#` and a letter.
pub fn is_tagged(line: &str) -> bool {
    line.strip_prefix('#').is_some_and(|tag| tag.starts_with(char::is_alphabetic))
}

/// Whether a line that the table did not take must be an error. It must if it has several fields.
/// It also must if it may be a solution that has broken off its record, and would pass for a puzzle.
fn is_a_broken_record(line: &Line, record: &Record, table: &Table, reading: Reading) -> bool {
    if !matches!(line.kind, LineKind::Text | LineKind::NearRow) {
        return false;
    }
    let has_fields = record.fields.len() > 1 && record.line >= table.first_line;
    has_fields || (table.has_other_boards() && has_half_a_board(&line.text, reading.notation))
}

#[cfg(test)]
mod tests {
    use crate::files::testing::*;

    /// What becomes of one more line below a table of puzzles and solutions.
    fn below_a_table(line: &str) -> Option<Result<String, usize>> {
        let table = format!("name,puzzle,key\n{}", format!("a,{PUZZLE},{SOLUTION}\n").repeat(2));
        read(&format!("{table}{line}"), sudoku()).get(2).cloned()
    }

    #[test]
    fn a_hash_starts_a_comment_unless_it_starts_a_tag_or_an_id() {
        assert_eq!(below_a_table(&format!("# a,{PUZZLE},")), None);
        assert_eq!(below_a_table(&format!("#hard,{PUZZLE},")), Some(Ok(PUZZLE.into())));
        assert_eq!(below_a_table(&format!("#12,{PUZZLE},")), Some(Ok(PUZZLE.into())));
    }

    #[test]
    fn a_solution_on_a_line_of_its_own_is_a_broken_record() {
        assert_eq!(below_a_table(SOLUTION), Some(Err(4)));
        assert_eq!(below_a_table("That is all"), None);
    }
}
