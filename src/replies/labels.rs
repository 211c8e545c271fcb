//! The words with which a reply names its rows, and its columns and boxes.

use crate::parse::characters::{trim_end, trim_start};
use crate::parse::labels::{Label, Name};

const ORDINALS: [&str; 9] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
/// The other words of a label such as "So the second row is". "Row 2 lacks" is not a label.
const FILLER_WORDS: [&str; 8] = ["and", "becomes", "final", "is", "now", "so", "the", "then"];
/// What replies call the regions that are not rows. The plurals count too.
const OTHER_REGIONS: [&str; 8] =
    ["block", "box", "col", "column", "quadrant", "region", "square", "subgrid"];
/// The starts of the words by which a heading such as "Fill the last column:" announces a grid.
const GRID_WORDS: [&str; 8] = ["after", "answer", "fill", "final", "grid", "last", "sol", "with"];
/// A label or a heading has no more words than this.
const MOST_WORDS: usize = 4;

/// The label in the text before a row's cells: "Row 2:", "2:" or "So the second row is". A label
/// with an unknown word, such as "Fila 2:", could also name a column.
pub fn label(text: &[u8]) -> Option<Label> {
    let mut words = few_words(text)?;
    words.retain(|word| !FILLER_WORDS.contains(&word.as_str()));
    if let Some(at) = words.first().and_then(|first| ORDINALS.iter().position(|it| it == first)) {
        words.remove(0);
        words.push((at + 1).to_string());
    }
    if words.iter().any(|word| is_another_region(word)) {
        return None;
    }
    let label = Label::of(words.join(" ").as_bytes())?;
    let name = match label.name {
        Name::None if !text.is_ascii() => Name::Other,
        Name::None if text.iter().any(|byte| b":=)".contains(byte)) => Name::Row,
        Name::None => return None,
        Name::Other if label.is_letter || words.len() == 1 => return None,
        name => name,
    };
    Some(Label { name, ..label })
}

/// The number of the row whose label the text ends with.
pub fn last_row_number(text: &[u8]) -> Option<usize> {
    let word = text.windows(3).rposition(|word| word.eq_ignore_ascii_case(b"row"));
    let label = label(text).or_else(|| label(&text[word?..]))?;
    (label.name == Name::Row).then_some(label.ordinal)
}

/// Whether the digits in a word are part of it and not cells, as in `2nd`, `row3` or `box4`.
pub fn has_its_own_number(word: &[u8]) -> bool {
    let ending = trim_start(word, |byte| byte.is_ascii_digit());
    let name = trim_end(word, |byte| byte.is_ascii_digit());
    if ending.len() < word.len() {
        return word.len() <= "25th".len() && matches!(ending, b"st" | b"nd" | b"rd" | b"th");
    }
    name.len() < word.len()
        && Label::of(word).is_some_and(|it| it.name == Name::Row || names_another_region(name))
}

/// Whether a text is a label such as "Column 2:" or "(top left box)".
pub fn names_another_region(text: &[u8]) -> bool {
    few_words(text).is_some_and(|words| {
        words.iter().any(|word| is_another_region(word))
            && !words.iter().any(|word| word.starts_with("row"))
    })
}

/// Whether a line of any length has a word such as "column" or "boxes".
pub fn mentions_another_region(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line).to_ascii_lowercase();
    line.split(|it: char| !it.is_ascii_alphabetic()).any(is_another_region)
}

/// Whether it is one such as "Columns:" or "The columns are". "After column 4:" is not.
pub fn starts_with_another_region(text: &[u8]) -> bool {
    let words = few_words(text).unwrap_or_default();
    words.iter().find(|word| *word != "the").is_some_and(|word| is_another_region(word))
}

/// Whether a line is one such as "Column check:", under which the lines are not rows.
pub fn is_heading_of_other_regions(line: &[u8]) -> bool {
    names_another_region(line)
        && !few_words(line).unwrap_or_default().iter().any(|word| announces_a_grid(word))
}

/// A heading about one region, such as "Column 4:", stands above the grid in which it was filled. The
/// number in "2x2 blocks:" is only a size.
fn announces_a_grid(word: &str) -> bool {
    let numbers_a_region =
        word.ends_with(|last: char| last.is_ascii_digit()) && !word.contains('x');
    numbers_a_region || GRID_WORDS.iter().any(|start| word.starts_with(start))
}

fn is_another_region(word: &str) -> bool {
    let word = word.trim_end_matches(char::is_numeric);
    let singulars = ["", "s", "es"].map(|ending| word.strip_suffix(ending));
    singulars.iter().flatten().any(|word| OTHER_REGIONS.contains(word))
}

/// The words and numbers of a text, in lower case, unless there are more than a label has.
fn few_words(text: &[u8]) -> Option<Vec<String>> {
    let words = text.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let lower = words.clone().map(|word| String::from_utf8_lossy(word).to_lowercase());
    (words.take(MOST_WORDS + 1).count() <= MOST_WORDS).then(|| lower.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_names_a_row_and_says_no_more() {
        let label = |text: &str| label(text.as_bytes()).map(|label| (label.name, label.ordinal));
        for text in ["Row 2:", "R2:", "2:", "Line 2 =", "The second row is"] {
            assert_eq!(label(text), Some((Name::Row, 2)), "{text}");
        }
        assert_eq!([label("Fila 2:"), label("第2行：")], [Some((Name::Other, 2)); 2]);
        assert_eq!([label("Row 2 lacks"), label("Column 2:"), label("It is")], [None; 3]);
    }

    #[test]
    fn a_heading_over_a_grid_is_told_from_one_over_columns() {
        let is_heading = |line: &str| is_heading_of_other_regions(line.as_bytes());
        for line in ["Columns:", "Checking each box", "| Column | Values |", "2x2 blocks:"] {
            assert!(is_heading(line), "{line}");
        }
        for line in ["Fill column 4:", "With the boxes done:", "Rows and columns:"] {
            assert!(!is_heading(line), "{line}");
        }
    }
}
