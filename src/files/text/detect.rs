//! Deciding from the early lines of a text file whether it has a table, and with which delimiter.

use super::TextTable;
use super::held::HeldRecords;
use super::quotes::len_of_first_record;
use super::records::is_tagged;
use crate::board::notation::Notation;
use crate::files::account::Account;
use crate::files::page::LineKind;
use crate::files::refusal::Refusal;
use crate::files::request::Reading;
use crate::files::table::{Cutter, Record, Table};
use crate::parse::line::{is_comment, is_frame};

/// What separates the fields of a table that is being tried.
#[derive(Clone, Copy)]
enum Separator {
    /// A delimiter that spreadsheets write.
    Delimiter(u8),
    /// A character that is also common in ordinary text.
    Punctuation(u8),
    /// The table has only one column.
    Nothing,
}

/// These are tried in this order.
const SEPARATORS: [Separator; 7] = [
    Separator::Delimiter(b','),
    Separator::Delimiter(b';'),
    Separator::Delimiter(b'\t'),
    Separator::Punctuation(b'|'),
    Separator::Punctuation(b':'),
    Separator::Punctuation(b' '),
    Separator::Nothing,
];

impl Separator {
    /// One column is a table only if a column is being looked for. Otherwise it is just a list.
    fn is_worth_trying(self, early: &str, reading: Reading) -> bool {
        match self {
            Self::Delimiter(byte) | Self::Punctuation(byte) => {
                early.trim().as_bytes().contains(&byte)
            }
            Self::Nothing => reading.request.needs_columns() || reading.request.expects_answers,
        }
    }

    fn cutter(self) -> Cutter {
        match self {
            Self::Delimiter(byte) | Self::Punctuation(byte) => Cutter::new(byte),
            // This still takes the quotes off a field.
            Self::Nothing => Cutter::new(b','),
        }
    }
}

/// The first plausible table in the early lines. The file is refused if it needs one and has none.
///
/// A table that only one record shows may come from a mistyped delimiter, so it is taken only if no
/// other separator gives a table that is confirmed.
pub fn table_in(
    early: &str,
    reading: Reading,
    account: &mut Account,
) -> Result<Option<TextTable>, Refusal> {
    let (mut best, mut first_refusal) = (None, None);
    for separator in SEPARATORS.into_iter().filter(|it| it.is_worth_trying(early, reading)) {
        let mut cutter = separator.cutter();
        let records = early_records(early, &mut cutter, reading.notation);
        match Table::find(&records, None, reading) {
            Ok(Some(table)) if is_plausible(&table, separator, &records, reading) => {
                if table.is_confirmed {
                    best = Some((table, cutter, records));
                    break;
                }
                best.get_or_insert((table, cutter, records));
            }
            Ok(_) => {}
            Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
        }
    }
    if let Some((table, cutter, records)) = best {
        let has_grids = records.iter().any(|it| table.has_cell_beside(it, reading.notation));
        table.note_unchecked(&records, account, reading);
        return Ok(Some(TextTable { table, cutter, held: has_grids.then(HeldRecords::default) }));
    }
    if reading.request.needs_columns() {
        return Err(first_refusal.unwrap_or(Refusal::NoColumns));
    }
    match first_refusal {
        Some(Refusal::NoAnswers) => Err(Refusal::NoAnswers),
        _ => Ok(None),
    }
}

/// Whether the text is better read as this table than line by line.
fn is_plausible(table: &Table, separator: Separator, records: &[Record], reading: Reading) -> bool {
    let request = reading.request;
    match separator {
        Separator::Nothing => {
            table.len == 1
                && table.header_line.is_some()
                && table.is_named_or_full(records, reading)
        }
        _ if table.len == 1 => false,
        _ if request.needs_columns() => true,
        Separator::Delimiter(b';') if is_epd(table, reading.notation) => false,
        Separator::Delimiter(_) => {
            request.expects_answers || !is_a_list_on_one_line(table, records, reading)
        }
        // With one column of boards, reading line by line gives the same boards at less risk.
        Separator::Punctuation(_) => {
            table.boards.len() == 1
                && table.has_other_boards()
                && records.len() > 1
                && is_regular(table, records)
        }
    }
}

/// A single line with several puzzles is a list of them, and not a table with one record.
fn is_a_list_on_one_line(table: &Table, records: &[Record], reading: Reading) -> bool {
    let [only] = records else { return false };
    !table.has_one_puzzle() || !table.has_no_stray_cells(only, reading)
}

/// A line of EPD starts with a position, and each of its operations ends in a semicolon.
fn is_epd(table: &Table, notation: &Notation) -> bool {
    notation.quirks.has_fen && table.header_line.is_none() && table.boards.start == 0
}

/// Whether enough records have the usual number of fields. More must if a column of puzzles would
/// go unread.
fn is_regular(table: &Table, records: &[Record]) -> bool {
    let tenths_needed = if table.has_one_puzzle() { 5 } else { 9 };
    let fitting = records.iter().filter(|record| record.len == table.len).count();
    10 * fitting >= tenths_needed * records.len()
}

/// The records of a text, leaving out comments, frames and lists in code.
fn early_records<'a>(
    mut text: &'a str,
    cutter: &mut Cutter,
    notation: &Notation,
) -> Vec<Record<'a>> {
    let (mut records, mut number) = (Vec::new(), 1);
    while !text.is_empty() {
        let mut taken = text.split('\n').next().unwrap_or_default();
        let may_be_tagged = !records.is_empty() && is_tagged(taken);
        if may_be_tagged || !is_just_a_comment(taken, notation) {
            let whole = &text[..len_of_first_record(text.as_bytes(), cutter.delimiter)];
            if let Some(record) = cutter.record(number, whole) {
                taken = whole;
                if !is_a_list_in_code(whole, cutter.delimiter) && !is_frame(whole.as_bytes()) {
                    records.push(record);
                }
            }
        }
        number += taken.split('\n').count();
        text = text.get(taken.len() + 1..).unwrap_or_default();
    }
    records
}

/// The first test is only there because it is much quicker than the second.
fn is_just_a_comment(line: &str, notation: &Notation) -> bool {
    is_comment(line.as_bytes(), notation) && LineKind::of(line, None, notation) == LineKind::Comment
}

/// Such as `[5, 3, 0,` or `0, 7, 9]`.
fn is_a_list_in_code(line: &str, delimiter: u8) -> bool {
    matches!(delimiter, b',' | b' ')
        && (line.starts_with('[') || (line.ends_with(']') && !line.contains('[')))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::testing::*;

    fn delimiter(text: &str) -> Option<char> {
        let table = table_in(text, sudoku(), &mut Account::default()).unwrap()?;
        Some(table.cutter.delimiter.into())
    }

    #[test]
    fn a_delimiter_makes_a_table_of_one_column_of_boards() {
        assert_eq!(delimiter(&format!("a;{PUZZLE}\nb;{OTHER_PUZZLE}")), Some(';'));
    }

    #[test]
    fn spaces_make_a_table_only_of_several_columns_of_boards() {
        assert_eq!(delimiter(&format!("a {PUZZLE}\nb {OTHER_PUZZLE}")), None);
        assert_eq!(delimiter(&format!("{PUZZLE} {SOLUTION}\n").repeat(2)), Some(' '));
    }

    #[test]
    fn one_line_of_boards_is_a_list() {
        assert_eq!(delimiter(&format!("{PUZZLE},{OTHER_PUZZLE}")), None);
    }

    #[test]
    fn comments_frames_and_code_do_not_vote() {
        let text = "# a,b\nname,grid\n---,---\n[1, 2],\n#hard,x";
        let records = early_records(text, &mut Cutter::new(b','), sudoku().notation);
        assert_eq!(records.iter().map(|record| record.line).collect::<Vec<_>>(), [2, 5]);
    }

    #[test]
    fn one_mistyped_comma_does_not_make_a_table() {
        let text = "a;1;2;.;.;.;.;1;.;.;1;.;3;4;.;.;.\n2;1;2;.;.;.;.;1;.;.;1;.;3;4;.;.;,";
        assert_eq!(read(text, sudoku())[1], Err(2));
    }
}
