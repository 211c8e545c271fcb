//! Converts the value of a spreadsheet's cell to text.

use calamine::{Data, ExcelDateTime};

/// The smallest number with 16 digits. A spreadsheet keeps only 15 significant digits, and replaces
/// the rest with zeros.
const MIN_ROUNDED: f64 = 1e15;

/// Numbers smaller than this are written with an exponent. Otherwise their leading zeros could be
/// mistaken for empty cells.
const MIN_PLAIN: f64 = 1e-4;

/// The exclusive limit on dates, which are stored as days since 1900 and end with the year 9999.
const DAYS_TO_LAST_DATE: f64 = 2_958_466.0;

const SECONDS_PER_DAY: f64 = 86_400.0;

/// A row and a column, both counted from 0.
pub type Place = (u32, u32);

/// The name that a spreadsheet gives to a cell, such as `B3` or `AA10`.
pub fn cell_name((row, column): Place) -> String {
    let places = std::iter::successors(Some(column), |column| (column / 26).checked_sub(1));
    let letters: Vec<_> = places.map(|place| char::from(b'A' + (place % 26) as u8)).collect();
    format!("{}{}", String::from_iter(letters.iter().rev()), row + 1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Text or a number.
    Plain,
    /// A date, a time or a boolean.
    Special,
    /// A formula that was saved without its result, or with an error such as `#DIV/0!`.
    Formula,
    /// A formula whose stored result is 0. Some programs store 0 as a placeholder for the result.
    FormulaOfZero,
    /// The first cell of a merged block. It may be empty.
    Merged,
}

/// The kind and the text of a value. The text of an empty cell is empty.
pub fn describe(value: &Data) -> (Kind, String) {
    match value {
        Data::Empty => (Kind::Plain, String::new()),
        Data::String(text) => (Kind::Plain, text.clone()),
        Data::Int(number) => (Kind::Plain, number_text(*number as f64)),
        Data::Float(number) => (Kind::Plain, number_text(*number)),
        Data::DateTime(date) => (Kind::Special, date_text(date)),
        Data::DateTimeIso(text) | Data::DurationIso(text) => (Kind::Special, text.clone()),
        Data::Bool(truth) => (Kind::Special, truth.to_string().to_uppercase()),
        Data::Error(error) => (Kind::Formula, error.to_string()),
    }
}

/// A number format with at least this many zeros, such as `000000000`, may be there to keep the
/// leading zeros of a sudoku's row. A shorter one only pads single cells.
pub const FEWEST_PADDED_DIGITS: usize = 4;

/// Formats a number, such as `5` or `-2.5`. A number whose last digits the spreadsheet has lost is
/// written with an exponent, such as `5.3007E+80`.
fn number_text(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        ..MIN_PLAIN => format!("{number:E}"),
        MIN_ROUNDED.. => format!("{number:E}").replace('E', "E+"),
        _ => number.to_string(),
    }
}

fn date_text(date: &ExcelDateTime) -> String {
    let days = date.as_f64();
    if !(0.0..DAYS_TO_LAST_DATE).contains(&days) {
        return number_text(days);
    }
    if date.is_duration() || days < 1.0 {
        let seconds = (days * SECONDS_PER_DAY).round() as u64;
        return format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }
    match date.to_ymd_hms_milli() {
        (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
        (year, month, day, hour, minute, second, _) => {
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
    }
}

#[cfg(test)]
mod tests {
    use calamine::ExcelDateTimeType::{DateTime, TimeDelta};

    use super::*;

    #[test]
    fn numbers_are_written_as_a_spreadsheet_shows_them() {
        for (number, text) in [(5.0, "5"), (-0.0, "0"), (-2.5, "-2.5"), (1e-79, "1E-79")] {
            assert_eq!(describe(&Data::Float(number)), (Kind::Plain, text.into()));
        }
    }

    #[test]
    fn sixteen_digits_are_rounded_and_fifteen_are_not() {
        assert_eq!(number_text(1_234_341_221_434_320.0), "1.23434122143432E+15");
        assert_eq!(number_text(999_999_999_999_999.0), "999999999999999");
    }

    #[test]
    fn dates_times_and_durations_are_all_dates() {
        for (days, kind, text) in [
            (45352.0, DateTime, "2024-03-01"),
            (45352.5, DateTime, "2024-03-01 12:00:00"),
            (0.25, DateTime, "06:00:00"),
            (1.5, TimeDelta, "36:00:00"),
            (5e80, DateTime, "5E+80"),
        ] {
            let date = Data::DateTime(ExcelDateTime::new(days, kind, false));
            assert_eq!(describe(&date), (Kind::Special, text.into()));
        }
    }
}
